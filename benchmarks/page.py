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
    *(
        "lander",
        "genetic_algorithm",
        "life",
        "tetris",
        "search_speed",
        "search_strength",
        "own_games",
    ),
    *("chess_rules", "chess_strength", "learning", "neat", "battle"),
    *("reinforcement", "backprop", "deep_rl", "alphazero"),
    *("checks", "marking", "exports", "gradescope", "tournament", "release", "installs"),
    *("assessed", "slides"),
    *("labs", "waiting", "next_day", "scale"),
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
machine can vary twofold from one hour to the next, so a peer is timed in turns with ours. Each \
method ends with the machine that its rows are from. ± is two standard errors.

| Method | What | Result | Peer | Target |
|---|---|---|---|---|
{rows}

## Methods
{methods}"""


def machine() -> str:
    facts = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", facts.read_text()) if facts.exists() else None
    python = ".".join(platform.python_version_tuple()[:2])
    processor = re.sub(r"\((R|TM)\)| Processor.*", "", named[1] if named else platform.processor())
    return f"{os.cpu_count()} cores of {processor}, {platform.system()}, Python {python}"


def line(name: str, row: Row) -> str:
    target = row.target + ("" if row.is_met else ": **missed**")
    return f"| [{name}](#{name}) | {row.what} | {row.result} | {row.peer} | {target} |"


def with_rows(text: str, measured: dict[str, list[Row]]) -> str:
    """The page made afresh. Any other benchmark keeps the rows and the machine that it had."""
    lines, methods = [], []
    for name, run in BENCHMARKS.items():
        if name in measured:
            lines += [line(name, row) for row in measured[name]]
            where = f"*{machine()}*"
        else:
            lines += re.findall(rf"^\| \[{name}\].*", text, re.MULTILINE)
            where = "".join(re.findall(rf"^### {name}\n\n.* (\*.+\*)$", text, re.MULTILINE))
        methods.append(f"\n### {name}\n\n{' '.join(inspect.getdoc(run).split())} {where}\n")
    return TEXT.format(rows="\n".join(lines), methods="".join(methods))


def record(name: str, rows: list[Row]) -> None:
    write_atomically(PAGE, with_rows(PAGE.read_text(encoding="utf-8"), {name: rows}).encode())
