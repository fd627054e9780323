"""Compile a learner's game or function if that can be done safely, and otherwise say why not."""

import contextlib
import logging
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import cache, update_wrapper
from typing import TYPE_CHECKING, Any

import numba
import numpy as np
from numba import types

from course_lib.support.compiling.callbacks import Role
from course_lib.support.compiling.functions import ENABLED
from course_lib.support.compiling.refusals import CannotCompile, Inexact, LongLoop, place_of

if TYPE_CHECKING:
    from course_lib.support.compiling.checked.functions import MachineCode
    from course_lib.support.compiling.checked.games import CheckedGame
    from course_lib.support.compiling.checked.values import Program

log = logging.getLogger(__name__)

COMPILER_OFF = "the compiler is switched off. Unset NUMBA_DISABLE_JIT, and start Python again."
DIFFERENT_RESULT = (
    "the compiled version gives another result than plain Python in a trial. Text, `~` on True or "
    "False, and values that change between calls can cause that. Write it with numbers alone."
)

_lock = threading.RLock()
_code: dict[object, "MachineCode | CannotCompile"] = {}
_reported: set[str] = set()


@dataclass(frozen=True)
class CompiledFunction:
    """Machine code, with the data of one function. Only one thread may use it at a time."""

    code: "MachineCode"
    data: int  # an address
    owner: object  # which keeps that data in memory

    def __call__(self, *arguments: object) -> Any:
        return self.code.form.entry_point(*arguments, self.data)

    def give_up(self, refusal: CannotCompile) -> None:
        """From now on, refuse this function for that reason."""
        with _lock:
            _code.update({key: refusal for key, code in _code.items() if code is self.code})


def compile_game(
    positions: Sequence[Any], moves: Sequence[Any], own_text: tuple[object, ...]
) -> "CheckedGame":
    """Return a game compiled for the types of these samples, or raise CannotCompile."""
    with _using_internals():
        from course_lib.support.compiling.checked.games import CheckedGame

        return CheckedGame(positions, moves, own_text)


def compile_function(
    function: Callable[..., Any],
    argument: types.Type,
    trial: Callable[[CompiledFunction], None],
    *,
    role: Role = Role.EVALUATION,
    program: "Program | None" = None,
) -> CompiledFunction:
    """Return a function compiled for this type of argument, or raise CannotCompile.

    Functions that differ only in the numbers that they capture share their machine code. `trial` is
    called when that code is new, and raises CannotCompile if it gives a wrong result.
    """
    with _lock, _using_internals():
        from course_lib.support.compiling.checked.functions import machine_code

        program = program or _shared_program()
        kind = program.closure_kind(function, holds_data=True)
        key = kind, argument, role
        if key not in _code:
            try:
                code = machine_code(program, kind, argument, role)
            except CannotCompile as refusal:
                _code[key] = refusal
                raise
            compiled = _with_data(code, function)
            try:
                trial(compiled)
            except CannotCompile as refusal:
                _code[key] = refusal.at(place_of(kind.source.code))
            else:
                _code[key] = code
        if isinstance(found := _code[key], CannotCompile):
            raise CannotCompile(found.problem, found.place)
        return _with_data(found, function)


def _with_data(code: "MachineCode", function: object) -> CompiledFunction:
    owner, data = code.data_of(function)
    return CompiledFunction(code, data, owner)


def compare(
    fast: Callable[[Any], Any],
    plain: Callable[[Any], Any],
    samples: Iterable[Any],
    agree: Callable[[Any, Any], bool],
) -> None:
    """Raise CannotCompile unless the two functions agree wherever plain Python has an answer."""
    for sample in samples:
        try:
            found, failure = fast(sample), None
        except LongLoop:
            raise  # plain Python might never return
        except Exception as error:
            found, failure = None, error
        try:
            expected = plain(sample)
        except Exception:  # a search will raise this at the learner's line, if it gets this far
            if failure:
                continue
            raise CannotCompile(DIFFERENT_RESULT) from None
        if failure:
            raise as_refusal(failure)
        if not agree(found, expected):
            raise CannotCompile(DIFFERENT_RESULT)


def are_close(found: float, expected: object) -> bool:
    """Return whether two results differ by no more than rounding."""
    try:
        return bool(np.isclose(found, float(expected), 1e-6, 1e-9, equal_nan=True))  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError):
        return False


def as_refusal(error: Exception) -> CannotCompile:
    """Return the reason to run plain Python, given an error that only compiled code raised."""
    if isinstance(error, CannotCompile):
        return error
    return Inexact(f"the compiled version stopped with {type(error).__name__}: {error}")


def report_once(refusal: CannotCompile) -> None:
    """Say that something runs as plain Python, and why, unless that has been said before."""
    if ENABLED and (reason := str(refusal)) not in _reported:
        _reported.add(reason)
        log.warning("This runs as plain Python, which is much slower. %s", reason)


def compile_if_safe(function: Callable[[Any], Any], samples: Sequence[Any]) -> tuple[Any, bool]:
    """Return the fastest safe version of a function, and whether that version is compiled.

    The function takes one array like the samples, and returns a number.
    """
    function(samples[0].copy())  # so that an error is reported from the learner's own code

    def trial(fast: CompiledFunction) -> None:
        compare(lambda s: fast(s.copy()), lambda s: function(deepcopy(s)), samples, are_close)

    try:
        fast = compile_function(function, numba.typeof(samples[0].copy()), trial)
    except CannotCompile as refusal:
        report_once(refusal)
        return function, False
    return _OfArray(function, fast, samples[0]), True


class _OfArray:
    """A compiled function of an array, which calls the plain one whenever it has to stop."""

    def __init__(self, plain: Callable[[Any], Any], fast: CompiledFunction, sample: Any) -> None:
        update_wrapper(self, plain)
        self._plain, self._fast, self._sample = plain, fast, sample
        self._lock = threading.Lock()  # threads must not share the function's data

    def __call__(self, array: Any) -> Any:
        if array.dtype == self._sample.dtype and array.ndim == self._sample.ndim:
            with self._lock, contextlib.suppress(Exception):
                return self._fast(array.copy())
        return self._plain(array)

    def __reduce__(self) -> tuple[Any, ...]:
        return _compiled_again, (self._plain, self._sample)


def _compiled_again(function: Callable[[Any], Any], sample: Any) -> Any:
    return compile_if_safe(function, [sample])[0]


@cache
def _shared_program() -> "Program":
    from course_lib.support.compiling.checked.pipeline import new_program

    return new_program()


@contextlib.contextmanager
def _using_internals() -> Iterator[None]:
    """Turn the absence of a compiler, or a change in Numba's internals, into CannotCompile."""
    if not ENABLED:
        raise CannotCompile(COMPILER_OFF)
    try:
        yield
    except (ImportError, AttributeError) as error:
        raise CannotCompile(
            f"Numba {numba.__version__} cannot be used to compile your code ({error}). "
            "Start the course with `python launch.py`, which installs a version that can."
        ) from error
