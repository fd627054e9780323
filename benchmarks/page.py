"""docs/benchmarks.md: one table of results, and each benchmark's method."""

import importlib
import inspect
import os
import platform
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from benchmarks.measuring import Row
from course_lib.support.files import write_atomically
from course_lib.support.paths import course_root

MODULES = (
    *("lander", "genetic_algorithm", "life", "tetris", "search_speed", "search_strength"),
    *("chess_rules", "chess_strength", "learning", "neat", "battle"),
    *("marking", "tournament", "release", "labs", "waiting", "scale"),
)
BENCHMARKS: dict[str, Callable[[], Iterable[Row]]] = {
    each.__name__.replace("_", "-"): each
    for module in MODULES
    for each in importlib.import_module(f"benchmarks.{module}").BENCHMARKS
}
PAGE = course_root() / "docs/benchmarks.md"
TEXT = """\
# Benchmarks

```sh
python launch.py test --version && source .venv/bin/activate && uv pip install --group peers
python -m benchmarks              # all of them, which takes hours; it writes this page
python -m benchmarks life perft   # or only these rows
```

They need Chromium, Stockfish and [the public test sets](developing.md#tests). Timings on a shared \
machine vary by a fifth or so between runs. ± is two standard errors.

Measured on {machine}.

| Method | What | Result | Peer | Target |
|---|---|---|---|---|
{rows}

## Methods
{methods}"""


def machine() -> str:
    facts = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", facts.read_text()) if facts.exists() else None
    python = ".".join(platform.python_version_tuple()[:2])
    processor = named[1] if named else platform.processor()
    return f"{os.cpu_count()} cores of {processor}, with {platform.system()} and Python {python}"


def line(name: str, row: Row) -> str:
    target = row.target + ("" if row.is_met else ": **missed**")
    return f"| [{name}](#{name}) | {row.what} | {row.result} | {row.peer} | {target} |"


def written() -> tuple[str, dict[str, list[str]]]:
    """The machine that the page names, and each benchmark's lines on it."""
    text = PAGE.read_text(encoding="utf-8")
    lines = {name: re.findall(rf"^\| \[{name}\].*", text, re.MULTILINE) for name in BENCHMARKS}
    return "".join(re.findall(r"^Measured on (.*)\.$", text, re.MULTILINE)), lines


def rendered(where: str, lines: dict[str, list[str]]) -> str:
    rows = "\n".join(each for name in BENCHMARKS for each in lines.get(name, ()))
    methods = (
        f"\n### {name}\n\n{' '.join(inspect.getdoc(run).split())}\n"
        for name, run in BENCHMARKS.items()
    )
    return TEXT.format(machine=where, rows=rows, methods="".join(methods))


def write(lines: dict[str, list[str]]) -> None:
    write_atomically(PAGE, rendered(machine(), lines).encode())
