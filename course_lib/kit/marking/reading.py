"""From a file that was handed in to its cells, its lesson and its written answers."""

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from course_lib.kit.course import LESSONS, blank_notebook, text_of
from course_lib.support.files import decoded

MAX_CODE, MAX_WRITING = 1_000_000, 20_000  # characters


class Cell(NamedTuple):
    kind: str
    text: str


def read_cells(content: bytes, name: str) -> tuple[list[Cell], str]:
    """The cells, whatever the file is called, and a problem or "". No cells: it is no notebook."""
    text = decoded(content, name, len(content))
    if name.lower().endswith(".py"):
        blocks = re.split(r"^# (?:%%|In\[.*\]:).*$", text, flags=re.MULTILINE)
        return [Cell("code", block) for block in blocks], ""
    try:
        return _cells(json.loads(text)), ""
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as fault:
        cells = list(_salvaged(text))
        if not cells and not name.lower().endswith(".ipynb"):
            return [], "It is not a notebook. Hand in the .ipynb file."
        cause = str(fault) if isinstance(fault, ValueError) else "it has no cells"
        return cells, f"Its JSON is broken ({cause}). {len(cells)} cells could be read."


def _cells(notebook: Any) -> list[Cell]:
    return [Cell(str(cell["cell_type"]), text_of(cell)) for cell in notebook["cells"]]


def _salvaged(text: str) -> Iterator[Cell]:
    kind, decoder = "code", json.JSONDecoder(strict=False)
    for found in re.finditer(r'"cell_type":\s*"(\w+)"|"source":\s*(?=[\["])', text):
        if found[1]:
            kind = found[1]
            continue
        try:
            yield Cell(kind, text_of({"source": decoder.raw_decode(text, found.end())[0]}))
        except (ValueError, RecursionError):
            continue


@cache
def blank_cells(lesson: str) -> list[Cell]:
    return _cells(blank_notebook(lesson))


def lesson_of(cells: list[Cell]) -> str | None:
    """The lesson whose exercises it defines. Failing that, whose lines it shares."""
    names = defined_in("\n".join(cell.text for cell in cells if cell.kind == "code"))
    lines = _lines(cells)

    def likeness(lesson: str) -> tuple[int, int]:
        ours = blank_cells(lesson)
        checked = re.findall(r"^ex\d\.check\((\w+)\)", "\n".join(c.text for c in ours), re.M)
        return len(names.intersection(checked)), len(lines & _lines(ours))

    best = max(LESSONS, key=likeness)
    return best if likeness(best) >= (0, 10) else None


def defined_in(code: str) -> set[str]:
    return set(re.findall(r"^(?:def|class) +(\w+)", code, re.MULTILINE))


def _lines(cells: list[Cell]) -> set[str]:
    return {_plain(line) for cell in cells for line in cell.text.splitlines()} - {""}


def _plain(line: str) -> str:
    """A release may have taken the links out, and a link may run over two lines."""
    return re.sub(r"\(\d\d_\w+\.ipynb\)|[\[\]]", "", line).strip()


def written_answers(cells: list[Cell], lesson: str) -> list[tuple[str, str]]:
    """The prose that the student added, each piece with its question or heading."""
    ours, heading, found, room = _lines(blank_cells(lesson)), "", [], MAX_WRITING
    for cell in cells:
        added = []
        for line in cell.text.splitlines() if cell.kind != "code" else ():
            if _plain(line) not in ours:
                added.append(line)
            elif line.startswith(("#", "**Question")):
                heading = line.lstrip("# ").replace("**", "")
        if (text := re.sub(r"\n{3,}", "\n\n", "\n".join(added)).strip()) and room > 0:
            found.append((heading, text[:room] + " [cut short]" * (len(text) > room)))
            room -= len(text)
    return found
