"""The process that runs one notebook's code and marks it. It reports a line at a time.

It says what it is about to do, so that if it dies, the next one can leave that step out.
"""

import builtins
import contextlib
import io
import json
import linecache
import sys
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any

from course_lib.exercises import Verdict
from course_lib.kit import limits
from course_lib.kit.course import exercises_of
from course_lib.kit.marking import planning
from course_lib.kit.marking.reading import defined_in
from course_lib.support.compiling import on_compiling
from course_lib.support.learner_code import FAULTS, their_line, what_happened
from course_lib.support.watchdog import Watchdog

JOB, JOURNAL = "job.json", "journal.jsonl"
STATEMENT_SECONDS, MAX_PRINTED = 5.0, 1_000_000  # characters


class Sink(io.TextIOBase):
    printed = 0

    def write(self, text: str) -> int:
        self.printed += len(text)
        return len(text)


def examine(job: dict[str, Any], say: Any) -> None:
    # Our own copies, taken before any of their code can change the library's.
    checks = {name: replace(each).mark for name, each in exercises_of(job["lesson"]).items()}
    ours = [
        each for cell in job["blank"] for each in planning.statements(planning.python_of(cell), 0)
    ]
    theirs = []
    unparsed: dict[str, str] = {}
    for number, cell in enumerate(job["cells"], 1):
        if (step := f"reading code cell {number}") not in job["skip"]:
            say(begin=step)
            found, problem = _parsed(cell, number)
            theirs += found
            if problem:
                say(problem=problem)
                unparsed |= dict.fromkeys(defined_in(cell), problem)
    scope = {"__name__": "__main__", "display": lambda *_, **__: None}
    waiting = planning.plan(theirs, ours, set(checks))
    for is_last_try in (False, True):  # a cell may have been moved above one that it needs
        waiting = [each for each in waiting if not _run(each, scope, job, say, is_last_try)]

    for name, mark in checks.items():
        if (step := f"the check of {name}") not in job["skip"]:
            say(begin=step)
            verdict = mark(scope.get(name, _unwritten), job["seed"])
            if verdict.status == "not attempted" and name in unparsed:
                verdict = Verdict("failed", unparsed[name], "syntax error")
            say(exercise=name, step=step, verdict=asdict(verdict))
    say(done=True)


def _parsed(cell: str, number: int) -> tuple[list[planning.Statement], str]:
    """Its statements, or else what is wrong with it."""
    try:
        python, file = planning.python_of(cell), planning.file_name(number)
        linecache.cache[file] = len(python), None, python.splitlines(True), file
        return planning.statements(python, number), ""
    except SyntaxError as fault:
        line = f"line {fault.lineno}: {(fault.text or '').strip()[:80]}"
        return [], f"Code cell {number} has a syntax error ({fault.msg}), in {line}"
    except (ValueError, RecursionError, MemoryError) as fault:
        return [], f"Code cell {number} cannot be read ({type(fault).__name__})."


def _run(statement: planning.Statement, scope: Any, job: Any, say: Any, is_last_try: bool) -> bool:
    """False if it should be tried again later."""
    step, sink = f"code cell {statement.cell}, line {statement.tree.lineno}", Sink()
    if step in job["skip"]:
        return True
    say(begin=step)
    try:
        with contextlib.redirect_stdout(sink), Watchdog(STATEMENT_SECONDS):
            exec(statement.code, scope)
    except (*FAULTS, KeyboardInterrupt) as fault:
        if isinstance(fault, NameError) and not is_last_try:
            return False
        where = their_line(fault).partition(":  ")[2]
        say(problem=f"In {step} ({where[:80]}): {what_happened(fault)}")
    if sink.printed > MAX_PRINTED:
        say(problem=f"In {step}: it printed over {MAX_PRINTED:,} characters of output.")
    return True


def _unwritten() -> None:
    pass


def _no_input(*_: Any) -> str:
    raise EOFError("it calls input(), and nobody is there to answer")


def _say(journal: Any, **news: Any) -> None:
    print(json.dumps(news), file=journal, flush=True)


if __name__ == "__main__":
    job = json.loads(Path("..", JOB).read_text(encoding="utf-8"))
    limits.confine(job["megabytes"])
    with Path("..", JOURNAL).open("a", encoding="utf-8") as journal:
        builtins.input = _no_input
        builtins.exit = builtins.quit = sys.exit  # type: ignore[assignment]
        on_compiling(lambda is_busy: _say(journal, compiling=is_busy))
        examine(job, partial(_say, journal))
