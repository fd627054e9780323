"""Make a copy of the course to hand out, which starts with the same one command."""

import re
import shutil
from collections.abc import Sequence
from pathlib import Path

import nbformat

from course_lib.kit.course import blank_notebook, text_of
from course_lib.support.paths import STARTERS, course_root

README = """\
# Game AI Lab

A JupyterLab course on how programs play games. It needs Python 3.11 or later. In this folder:

```sh
python launch.py
```

On some systems the command is `python3` or `py`. The first start needs the network, and about \
1 GB of disk. If it does not work, `python launch.py doctor` says why.

{lessons}

Write your answers in those notebooks, and save before you hand one in. {solutions} The library's \
own algorithms, in `course_lib/`, can be read by anyone. Calling them does not pass a check.
"""


def release(folder: Path, lessons: Sequence[str], solutions: bool = True) -> None:
    """`folder` appears whole or not at all."""
    folder, package = folder.resolve(), Path(__file__).resolve().parents[1]
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise ValueError(f"{folder} is in use. Give a folder that is new or empty.")
    if folder.is_relative_to(package) or folder.is_relative_to(course_root() / "data"):
        raise ValueError(f"{folder} is inside what is to be copied. Choose another place.")
    draft = folder.with_name(f".{folder.name}.draft")
    shutil.rmtree(draft, ignore_errors=True)
    try:
        _write(draft, package, lessons, solutions)
        if folder.exists():  # it may be somebody's working directory, so it is filled and kept
            for entry in list(draft.iterdir()):
                entry.rename(folder / entry.name)
        else:
            draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _write(folder: Path, package: Path, lessons: Sequence[str], solutions: bool) -> None:
    root, junk = course_root(), shutil.ignore_patterns("__pycache__", "_course", ".*", "update.py")
    shutil.copytree(package, folder / "course_lib", ignore=junk)
    for name in ("data", "requirements"):
        shutil.copytree(root / name, folder / name, ignore=junk)
    for name in STARTERS:
        shutil.copy(root / name, folder)
    for lesson in lessons:
        _write_notebook(blank_notebook(lesson), folder / f"notebooks/{lesson}.ipynb", lessons)
        if solutions:
            worked = nbformat.read(root / f"solutions/{lesson}.ipynb", 4)
            _write_notebook(worked, folder / f"solutions/{lesson}.ipynb", lessons)
    links = "\n".join(f"- [{lesson}](notebooks/{lesson}.ipynb)" for lesson in lessons)
    said = (
        "Worked answers are in `solutions/`." if solutions else "This copy has no worked answers."
    )
    (folder / "README.md").write_text(README.format(lessons=links, solutions=said), "utf-8")


def _write_notebook(content: dict[str, object], path: Path, lessons: Sequence[str]) -> None:
    """A link to a lesson that was left out becomes plain words."""
    notebook = nbformat.from_dict(content)
    for cell in notebook.cells:
        cell.source = text_of(cell)
        if cell.cell_type == "markdown":
            cell.source = re.sub(
                r"\[([^\]]*)\]\((\d\d_\w+)\.ipynb\)",
                lambda link: link[0] if link[2] in lessons else link[1],
                cell.source,
            )
    path.parent.mkdir(exist_ok=True)
    nbformat.write(notebook, path)
