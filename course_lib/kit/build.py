"""Make notebooks/ and solutions/ from solutions/src/, or check that they match it."""

import re
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from course_lib.kit.lesson import fingerprint, solution_notebook, student_notebook
from course_lib.support.files import write_atomically
from course_lib.support.validation import one_of

WIDGET = "application/vnd.jupyter.widget-view+json"
CELL_SECONDS = 300


def sources(root: Path, lessons: Sequence[str] = ()) -> list[Path]:
    """The sources of the lessons with these numbers or names, or of all of them."""
    found = {path.name[:2]: path for path in sorted(root.glob("solutions/src/[0-9][0-9]_*.py"))}
    if not found:
        raise ValueError(f"There are no lessons in {root / 'solutions/src'}. Run this in a clone.")
    numbers = [one_of("lesson", name.partition("_")[0].zfill(2), found) for name in lessons]
    return [found[number] for number in numbers or found]


def build(root: Path, lessons: Sequence[str] = (), force: bool = False) -> Iterator[Path]:
    """Write both notebooks of each lesson, and yield each path when it is done."""
    chosen = sources(root, lessons)
    for source in chosen:
        for path, is_student in zip(_targets(root, source), (True, False), strict=True):
            if not force and _holds_work(path, is_student):
                raise ValueError(
                    f"{path} has been worked in since it was built, so nothing was written. "
                    "Move it somewhere safe, or use --force to overwrite it."
                )
    for source in chosen:
        notebooks = student_notebook(source), execute(solution_notebook(source))
        for path, notebook in zip(_targets(root, source), notebooks, strict=True):
            write_atomically(path, f"{nbformat.writes(notebook)}\n".encode())
            yield path


def stale(root: Path, lessons: Sequence[str] = ()) -> Iterator[str]:
    """A line for each built notebook that is not what its source would give."""
    for source in sources(root, lessons):
        student, solution = _targets(root, source)
        for path, make in ((student, student_notebook), (solution, solution_notebook)):
            name, built = path.relative_to(root).as_posix(), _read(path)
            if built is None:
                yield f"{name} is missing or unreadable."
            elif fingerprint(built) != fingerprint(make(source)):
                yield f"{name} does not match its source."
            elif path == student and _outputs(built):
                yield f"{name} has outputs in it."
            elif path == solution and not _ran_cleanly(built):
                yield f"{name} has not been run from top to bottom without an error."


def execute(notebook: NotebookNode) -> NotebookNode:
    """Run All in an empty folder, keeping the outputs that can be read with no kernel."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        client = NotebookClient(
            notebook,
            timeout=CELL_SECONDS,
            extra_arguments=["--log-level=ERROR"],
            store_widget_state=False,
            record_timing=False,
            coalesce_streams=True,
            resources={"metadata": {"path": folder}},
        )
        try:
            client.execute()
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            report = re.sub(r"\x1b\[[0-9;]*m", "", str(error))
            raise ValueError(f"{notebook.metadata.gamelab.lesson} failed.\n{report}") from None
    notebook.metadata["language_info"] = {"name": "python"}  # not this machine's version
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if _keep_still(output)]
    return notebook


def _keep_still(output: Any) -> bool:
    """A widget is replaced by its still picture; one that has none is dropped."""
    data = output.get("data", {})
    if data.pop(WIDGET, None):
        return any(kind.startswith("image/") for kind in data)
    return data != {"text/plain": ""}


def _targets(root: Path, source: Path) -> tuple[Path, Path]:
    name = f"{source.stem}.ipynb"
    return root / "notebooks" / name, root / "solutions" / name


def _read(path: Path) -> NotebookNode | None:
    try:
        return nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
    except (OSError, ValueError, AttributeError, nbformat.ValidationError):
        return None


def _holds_work(path: Path, is_student: bool) -> bool:
    if not path.exists():
        return False
    notebook = _read(path)
    if notebook is None or (is_student and _outputs(notebook)):
        return True
    return fingerprint(notebook) != notebook.metadata.get("gamelab", {}).get("built")


def _outputs(notebook: NotebookNode) -> list[Any]:
    return [output for cell in notebook.cells for output in cell.get("outputs", ())]


def _ran_cleanly(notebook: NotebookNode) -> bool:
    counts = [cell.execution_count for cell in notebook.cells if cell.cell_type == "code"]
    failed = any(output.output_type == "error" for output in _outputs(notebook))
    return counts == list(range(1, len(counts) + 1)) and not failed
