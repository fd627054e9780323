"""A learner's progress, read from the checks' results in their saved notebooks."""

import json
import re
from pathlib import Path
from typing import Any

from course_lib.kit.course import text_of

MARKS = {"Passed.": "✓", "Not yet.": "✗"}


def progress(folder: Path | str = ".") -> Any:
    """A row for each lesson in the folder. ✓ is passed, ✗ is not yet, and · is not checked."""
    import pandas as pd

    rows = {}
    for file in sorted(Path(folder).glob("[0-9][0-9]_*.ipynb")):
        try:
            marks = _marks(json.loads(file.read_text(encoding="utf-8-sig"))["cells"])
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            rows[file.stem] = "cannot be read", 0, 0, ""
            continue
        left = [name for name, mark in marks.items() if mark != "✓"]
        rows[file.stem] = (
            " ".join(marks.values()),
            len(marks) - len(left),
            len(marks),
            [*left, ""][0],
        )
    columns = ["exercises", "passed", "of", "next"]
    return pd.DataFrame(rows.values(), pd.Index(rows, name="lesson"), columns)


def _marks(cells: list[Any]) -> dict[str, str]:
    marks = {}
    for cell in cells:
        checked = re.findall(r"^ex\d\.check\((\w+)\)", text_of(cell), re.MULTILINE)
        said = json.dumps(cell.get("outputs", []))
        for name in checked if cell["cell_type"] == "code" else ():
            marks[name] = next((mark for word, mark in MARKS.items() if word in said), "·")
    return marks
