"""One exercise: its check, its hints and its worked answer."""

import contextlib
import dis
import inspect
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.random import Generator

from course_lib.exercises.trial import Trial, rebound
from course_lib.exercises.verdict import Mistake, Verdict, notice, show_rich
from course_lib.support.learner_code import Printout
from course_lib.support.paths import course_root
from course_lib.support.validation import one_of
from course_lib.support.watchdog import Watchdog
from course_lib.views.style import VERMILION

CALL_SECONDS = 2.0


@dataclass(repr=False)
class Exercise:
    """`judge` calls the answer through a Trial. It raises a Mistake, or says what it verified."""

    lesson: str  # the notebook's name
    name: str  # of the function to write
    parameters: tuple[str, ...]
    judge: Callable[[Trial, Generator], str]
    hints: tuple[str, ...]
    stand_in: Callable[..., Any]  # the library's version, used until the learner has written one
    banned: tuple[str, ...] = ()  # modules that would do the exercise for them
    _hints_shown: int = field(default=0, init=False)
    _last_failure: Any = field(default=None, init=False)

    def __repr__(self) -> str:
        return f"Exercise {self._signature}: it has .check({self.name}), .hint() and .solution()"

    def check(self, answer: Any) -> None:
        """Test `answer`, and say what was found."""
        verdict = self.mark(answer)
        self._last_failure = answer if verdict.status == "failed" else None
        verdict.show()

    def mark(self, answer: Any, seed: int = 0) -> Verdict:
        """The result of a check, without showing it. Each seed gives other generated cases."""
        if is_blank(answer):
            return Verdict(
                "not attempted", f"Replace the ... in {self.name}, then run this cell again."
            )
        printout = Printout()
        try:
            self._check_signature(answer)
            with contextlib.redirect_stdout(printout), Watchdog(CALL_SECONDS) as watchdog:
                trial = Trial(answer, watchdog, self.banned)
                verdict = Verdict("passed", self._judged(trial, seed))
        except Mistake as mistake:
            verdict = Verdict("failed", mistake.message, mistake.name, mistake.evidence)
        if printout.text:
            printed = f"Your code began by printing:\n{printout.text}"
            verdict = replace(verdict, evidence=f"{verdict.evidence}\n\n{printed}".strip("\n"))
        return verdict

    def hint(self) -> None:
        """Show one more hint than last time."""
        self._hints_shown = min(self._hints_shown + 1, len(self.hints))
        for number, text in enumerate(self.hints[: self._hints_shown], 1):
            notice(f"Hint {number} of {len(self.hints)}.", text)

    def solution(self) -> None:
        """Show the worked answer, and why it works."""
        path = course_root() / "solutions" / f"{self.lesson}.ipynb"
        cells = json.loads(path.read_text(encoding="utf-8"))["cells"] if path.exists() else []
        tagged = {t: "".join(c["source"]) for c in cells for t in c["metadata"].get("tags", ())}
        if f"exercise:{self.name}" not in tagged:
            notice("No solution.", "This copy of the course has no worked answers. Try .hint().")
            return
        lines = tagged[f"exercise:{self.name}"].splitlines()
        code = "\n".join(line for line in lines if ".check(" not in line).strip()
        text = f"```python\n{code}\n```\n\n{tagged[f'explains:{self.name}']}"
        show_rich(text, "text/markdown", text)

    def use(self, answer: Any) -> Any:
        """`answer` if it has been written. If not, the library's version, with a line to say so."""
        return use_all([(self, answer)])[self.name]

    @property
    def _signature(self) -> str:
        return f"{self.name}({', '.join(self.parameters)})"

    def _judged(self, trial: Trial, seed: int) -> str:
        try:
            return self.judge(trial, np.random.default_rng(seed))
        except (TypeError, ValueError, OverflowError) as error:
            message = f"The check cannot make sense of what it returned ({error})."
            raise trial.mistake("unreadable result", message) from error

    def _check_signature(self, answer: Any) -> None:
        if not callable(answer):
            raise Mistake(
                "not a function",
                f"Pass the function itself, with no brackets after it: check({self.name}).",
            )
        try:
            inspect.signature(answer).bind(*self.parameters)
        except TypeError:
            raise Mistake("wrong parameters", f"It must be written as {self._signature}.") from None
        except ValueError:
            pass  # a built-in may not say what it takes


def is_blank(answer: Any) -> bool:
    """Whether the body is still only a docstring, `...` or `pass`. For a class, every method's."""
    if inspect.isclass(answer):
        own = [value for name, value in vars(answer).items() if not name.startswith("_")]
        methods = list(filter(inspect.isfunction, own))
        return bool(methods) and all(map(is_blank, methods))
    if not inspect.isfunction(answer):
        return False
    idle = ("RESUME", "NOP", "RETURN_VALUE")
    return all(
        step.opname in idle
        or (step.opname.endswith(("_CONST", "_CONSTANT")) and step.argval is None)
        for step in dis.get_instructions(answer)
    )


def use_all(answers: Sequence[tuple[Exercise, Any]]) -> dict[str, Any]:
    """Each answer by name, or its stand-in; with a line on any that is missing or known wrong."""
    if blank := [exercise.name for exercise, answer in answers if is_blank(answer)]:
        notice("Not your code yet.", f"This runs the library's version of: {', '.join(blank)}.")
    if wrong := [exercise.name for exercise, answer in answers if answer is exercise._last_failure]:
        warning = f"This runs code of yours that failed its check: {', '.join(wrong)}."
        notice("Do not trust this result.", warning, colour=VERMILION)
    return {ex.name: ex.stand_in if ex.name in blank else answer for ex, answer in answers}


class MyCode(SimpleNamespace):
    def __getattr__(self, name: str) -> Any:
        raise AttributeError(
            f"{name} has not been gathered. Were the cells run out of order? "
            f"Run the nearest cell above that has my_code(... {name} ...), and then this one."
        )


def together(exercises: Sequence[Exercise], answers: Sequence[Any]) -> SimpleNamespace:
    """Some of a lesson's answers, by name, each calling the earlier ones or their stand-ins."""
    given = {getattr(answer, "__name__", repr(answer)): answer for answer in answers}
    for name in given:
        one_of("exercise called", name, [exercise.name for exercise in exercises])
    code: dict[str, Any] = {}
    for name, answer in use_all(
        [(ex, given[ex.name]) for ex in exercises if ex.name in given]
    ).items():
        code[name] = rebound(answer, **code)
    return MyCode(**code)
