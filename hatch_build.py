"""Put the course's files inside a wheel. An editable install reads them from the checkout."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PATTERNS = ("notebooks/[0-9][0-9]_*.ipynb", "solutions/[0-9][0-9]_*.ipynb", "data/**/*.*")
# `gamelab release` hands these out.
STARTERS = ("*.py", "*.toml", "*.yml", "LICENSE", "requirements/*.txt")


class CourseFiles(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        root = Path(self.root)
        for pattern in (*PATTERNS, *STARTERS):
            for path in root.glob(pattern):
                name = path.relative_to(root).as_posix()
                if "/." not in name:
                    build_data["force_include"][str(path)] = f"course_lib/_course/{name}"
