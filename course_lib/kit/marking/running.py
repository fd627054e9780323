"""Mark one notebook: start an examiner, keep it to its limits, and replace it if it dies."""

import contextlib
import json
import tempfile
import threading
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from course_lib.exercises import Verdict
from course_lib.kit import limits
from course_lib.kit.course import exercises_of
from course_lib.kit.marking import examiner
from course_lib.kit.marking.reading import MAX_CODE, Cell, blank_cells

# Longer than the examiner's own limits, which cannot break into one long call to C.
STATEMENT_SECONDS, CHECK_SECONDS, START_SECONDS = 10, 25, 120
POLL_SECONDS, MAX_PROBLEMS = 0.05, 20
# Faults that an instructor should hear of, though a check has caught them.
FAULTS = ("endless loop", "endless recursion", "too slow", "stopped")
SIGNS = ("input()", "exit()", "MemoryError")


@dataclass(frozen=True)
class Conditions:
    seed: int
    seconds: float = 120  # for a whole notebook, compiling aside
    megabytes: int = 2048
    stopping: threading.Event = field(default_factory=threading.Event)


@dataclass
class Marks:
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)

    @property
    def score(self) -> int:
        return sum(map(bool, self.verdicts.values()))

    def note(self, problem: str) -> None:
        if problem and problem not in self.problems and len(self.problems) < MAX_PROBLEMS:
            self.problems.append(problem)


def mark(cells: list[Cell], lesson: str, conditions: Conditions) -> Marks:
    marks, seconds_left = Marks(), conditions.seconds
    theirs, ours = (
        [c.text for c in some if c.kind == "code"] for some in (cells, blank_cells(lesson))
    )
    for number, text in enumerate(theirs):
        if len(text) > MAX_CODE:
            marks.note(f"Code cell {number + 1} is over {MAX_CODE:,} characters, and was left out.")
            theirs[number] = ""
    job = {"lesson": lesson, "cells": theirs, "blank": ours, "skip": []}
    job |= {"seed": conditions.seed, "megabytes": conditions.megabytes}  # type: ignore[dict-item]
    while seconds_left is not None:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            seconds_left = _attempt(Path(folder), job, marks, seconds_left, conditions)
    unreached = Verdict("failed", "It was not reached in the time allowed.", "not reached")
    marks.verdicts = {name: marks.verdicts.get(name, unreached) for name in exercises_of(lesson)}
    for name, verdict in marks.verdicts.items():
        if verdict.mistake in FAULTS or any(sign in verdict.message for sign in SIGNS):
            marks.note(f"In {name} ({verdict.mistake}): {verdict.message}")
    return marks


def _attempt(folder: Path, job: Any, marks: Marks, seconds: float, limit: Conditions) -> Any:
    """The seconds that are left for another attempt, or None if there is no need or no time."""
    (folder / examiner.JOB).write_text(json.dumps(job), encoding="utf-8")
    (folder / examiner.JOURNAL).touch()
    (folder / "work").mkdir()
    process = limits.start(examiner.__name__, folder / "work")
    step, allowed, is_compiling, unread = "", float(START_SECONDS), False, ""
    with contextlib.ExitStack() as held:
        held.callback(limits.end, process)
        journal = held.enter_context((folder / examiner.JOURNAL).open(encoding="utf-8"))
        while True:
            started, has_died = time.monotonic(), process.poll() is not None
            *lines, unread = (unread + journal.read()).split("\n")
            for news in map(json.loads, lines):
                is_compiling = news.get("compiling", is_compiling)
                marks.note(news.get("problem", ""))
                if "begin" in news:
                    step = news["begin"]
                    allowed = CHECK_SECONDS if "check" in step else STATEMENT_SECONDS
                elif "verdict" in news:
                    marks.verdicts[news["exercise"]] = Verdict(**news["verdict"])
                    job["skip"].append(news["step"])
                elif "done" in news:
                    return None
            if cause := _cause(has_died, allowed, limits.megabytes_used(process), limit):
                break
            if limit.stopping.wait(POLL_SECONDS):
                return None
            # Compiling counts for little, but must not be able to go on for ever.
            spent = (time.monotonic() - started) * (0.1 if is_compiling else 1)
            allowed, seconds = allowed - spent, seconds - spent * bool(step)
            if seconds <= 0:
                marks.note(f"It was stopped after {limit.seconds:g} s in all, in {step}.")
                return None
    if not step:
        raise ValueError(f"The marker could not start: {cause} Try a larger --memory.")
    if step.startswith(prefix := "the check of "):
        marks.verdicts.setdefault(step.removeprefix(prefix), Verdict("failed", cause, "stopped"))
    else:
        marks.note(f"In {step}: {cause}")
    is_stuck = step in job["skip"]
    job["skip"].append(step)
    return None if is_stuck else seconds


def _cause(has_died: bool, seconds_left: float, megabytes: float, limit: Conditions) -> str:
    if has_died:
        return "It ended the whole program, by a crash or an exit."
    if megabytes > limit.megabytes:
        return f"It used over {limit.megabytes:,} MB of memory, so it was stopped."
    return "" if seconds_left > 0 else "It ran for too long, so it was stopped."
