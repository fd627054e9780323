"""Call a learner's answer, and catch the faults that any answer can have."""

import copy
import functools
import sys
import time
from collections.abc import Callable, Mapping
from types import FrameType, FunctionType
from typing import Any

import numpy as np
import pandas as pd

from course_lib.exercises.verdict import Mistake
from course_lib.support.learner_code import FAULTS, their_line, what_happened
from course_lib.support.watchdog import Watchdog

CHECK_SECONDS = 15.0  # for all the calls of one check together
WATCHED_CALLS = 10  # looking for calls into the library is slow, so only the first few are watched


class Trial:
    """Call it as you would the answer, giving the arguments by name and in order."""

    def __init__(
        self, answer: Callable[..., Any], watchdog: Watchdog, banned: tuple[str, ...]
    ) -> None:
        self.answer, self._watchdog, self._banned = answer, watchdog, banned
        self._deadline = time.monotonic() + CHECK_SECONDS
        self._arguments: dict[str, Any] = {}
        self._result: Any = None
        self._calls = 0
        self._borrowed, self._excusing = "", False
        self.drawn: dict[str, Callable[[Any], str]] = {}  # how to show an argument, by its name
        watchdog.rest()  # it times the answer, and not the check

    def __call__(self, **arguments: Any) -> Any:
        self._arguments, self._result = arguments, None
        lent = {name: _copy(value) for name, value in arguments.items()}
        try:
            self._result = self._call(lent)
        except Mistake:
            if not self._borrowed:
                raise
        if self._borrowed:
            raise Mistake(
                "calls the library",
                f"This uses the library's {self._borrowed}(). The exercise is to write your own.",
            )
        for name, value in arguments.items():
            if lent[name] is not value and not _same(lent[name], value):
                raise self.mistake(
                    "changes its input",
                    f"It changed the {name} that it was given, which the caller still needs. "
                    "Work on a .copy()."
                    + " A slice of an array is not a copy."
                    * isinstance(value, np.ndarray),
                    afterwards=f"{name} = {brief(lent[name])}",
                )
        if self._result is None:
            raise self.mistake(
                "no return", "It returned nothing. Does every path through it end in a return?"
            )
        if time.monotonic() > self._deadline:
            raise Mistake(
                "too slow",
                f"{self._calls:,} calls took over {CHECK_SECONDS:.0f} s, which is too slow to use.",
            )
        return self._result

    def supply(self, **helpers: Callable[..., Any]) -> None:
        """Where the answer calls an earlier exercise by name, give it these instead."""
        self.answer = rebound(self.answer, **{name: self.excused(f) for name, f in helpers.items()})

    def asking(self, function: Callable[..., Any], **arguments: Any) -> Any:
        """Make one call to something other than the answer itself, such as one of its methods."""
        answer, self.answer = self.answer, function
        try:
            return self(**arguments)
        finally:
            self.answer = answer

    def excused(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """A function of ours that the answer may call, without that counting as borrowing."""

        @functools.wraps(function)
        def lent(*arguments: Any, **named: Any) -> Any:
            self._excusing = True
            try:
                return function(*arguments, **named)
            finally:
                self._excusing = False

        return lent

    def mistake(self, name: str, message: str, **lines: str) -> Mistake:
        """A Mistake whose evidence is the latest call, and then `lines`."""
        shown = {k: self.drawn.get(k, brief)(v) for k, v in self._arguments.items() if k != "rng"}
        if self._result is not None and "got" not in lines:
            shown["got"] = brief(self._result)
        shown |= lines
        width = max(map(len, shown), default=0)
        indent = "\n" + " " * (width + 2)
        rows = (f"{key:>{width}}: {indent.join(text.splitlines())}" for key, text in shown.items())
        return Mistake(name, message, "\n".join(rows))

    def _call(self, arguments: Mapping[str, Any]) -> Any:
        self._calls += 1
        self._watchdog.kick()
        profiler = sys.getprofile()
        try:
            if self._calls <= WATCHED_CALLS:
                sys.setprofile(self._notice_borrowing)
            return self.answer(*arguments.values())
        except Mistake:
            raise
        except FAULTS as fault:
            mistake = self.mistake(fault_name(fault), what_happened(fault))
            if line := their_line(fault):
                mistake.evidence = f"{line}\n\n{mistake.evidence}"
            raise mistake from fault
        finally:
            self._watchdog.rest()
            sys.setprofile(profiler)

    def _notice_borrowing(self, frame: FrameType, event: str, _: object) -> None:
        if self._borrowed or self._excusing:
            return
        if frame.f_globals.get("__name__", "").startswith(self._banned):
            self._borrowed = frame.f_code.co_name


def fault_name(fault: BaseException) -> str:
    names = {"TooSlow": "endless loop", "RecursionError": "endless recursion"}
    return names.get(type(fault).__name__, "exception")


def rebound(function: Any, **names: Any) -> Any:
    """A copy of `function` in which it, and the functions beside it, see these global names."""
    if not isinstance(function, FunctionType):
        return function
    scope = dict(function.__globals__)

    def moved(old: FunctionType) -> FunctionType:
        new = FunctionType(old.__code__, scope, old.__name__, old.__defaults__, old.__closure__)
        new.__kwdefaults__ = old.__kwdefaults__
        return new

    for name, value in scope.items():
        if isinstance(value, FunctionType) and value.__globals__ is function.__globals__:
            scope[name] = moved(value)
    scope |= names
    return moved(function)


def brief(value: Any) -> str:
    """A value as a learner would type it, cut short if it is long."""
    if isinstance(value, pd.DataFrame | pd.Series):
        return value.to_string(max_rows=16)
    if hasattr(value, "is_over") and "__str__" in vars(type(value)):
        return str(value)
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return ", ".join(f"{k}={brief(v)}" for k, v in zip(value._fields, value, strict=True))
    if isinstance(value, tuple) and "__repr__" in vars(type(value)) and type(value) is not tuple:
        return repr(value)
    if isinstance(value, FunctionType):
        return f"the function {value.__name__}"
    if isinstance(value, np.generic | np.ndarray):
        value = value.tolist()
    if isinstance(value, list | tuple):
        inside = ", ".join(map(brief, value[:12])) + (", ..." if len(value) > 12 else "")
        return (f"[{inside}]" if isinstance(value, list) else f"({inside})")[:600]
    return repr(round(value, 4) if isinstance(value, float) else value)[:300]


def as_row(value: Any) -> Any:
    """`value` as a flat array of numbers, or None if it is not one."""
    try:
        row = np.asarray(value)
    except ValueError:
        return None
    return row if row.ndim == 1 and row.dtype.kind in "iuf" else None


def _copy(value: Any) -> Any:
    is_mutable = isinstance(value, np.ndarray | list | dict | set | pd.DataFrame)
    return copy.deepcopy(value) if is_mutable else value


def _same(a: Any, b: Any) -> bool:
    if isinstance(a, pd.DataFrame):
        return a.equals(b)
    if isinstance(a, list):
        return len(a) == len(b) and all(map(_same, a, b))
    return np.array_equal(a, b) if isinstance(a, np.ndarray) else a == b
