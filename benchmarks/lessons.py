"""What a learner waits for: a second start, Run All, the slowest cell and the slowest check.

python -m benchmarks.lessons [NN ...]
"""

import sys
import tempfile
import time
from datetime import datetime
from pathlib import Path
from typing import Any

from nbclient import NotebookClient

from course_lib.kit.build import sources
from course_lib.kit.lesson import solution_notebook
from course_lib.support.paths import course_root
from tests.browser.driver import Server
from tests.notebooks.brief import BAR


def seconds(cell: Any) -> float:
    times = cell.metadata["execution"]
    busy, idle = (datetime.fromisoformat(times[f"iopub.status.{s}"]) for s in ("busy", "idle"))
    return (idle - busy).total_seconds()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(3):
            started = time.perf_counter()
            with Server(Path(folder), [sys.executable, str(course_root() / "launch.py")]):
                print(f"launch.py serves after {time.perf_counter() - started:.1f} s")

    for source in sources(course_root(), sys.argv[1:]):
        started = time.perf_counter()
        notebook = NotebookClient(solution_notebook(source)).execute()
        print(f"{source.stem}: Run All {time.perf_counter() - started:.1f} s")
        code = [cell for cell in notebook.cells if cell.cell_type == "code"]
        for kind, cells in {
            "cell with no progress bar": [c for c in code if not BAR.search(c.source)],
            "check": [c for c in code if c.id.startswith("exercise-")],
        }.items():
            print(f"  slowest {kind}: {max(map(seconds, cells)):.1f} s")
