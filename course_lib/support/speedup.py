"""Compile a learner's function if that can be done safely. If not, it runs as it is."""

import dis
import warnings
from collections.abc import Callable, Hashable, Iterable, Sequence
from copy import deepcopy
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np

from course_lib.support.garbage import no_sweeps

MAX_REMEMBERED = 64
_remembered: dict[Hashable, Any] = {}


def fastest(function: Callable[[Any], Any], samples: Sequence[Any]) -> tuple[Any, bool]:
    """A function of one array that gives a number, and whether it is now compiled.

    The compiled one is used only if it agrees with the plain one on every sample.
    """
    function(samples[0].copy())  # so that a fault shows as their own
    fast = try_compiling(function, (numba.typeof(samples[0].copy()),), numba.float64)
    return (fast, True) if fast and agrees(fast, function, zip(samples)) else (function, False)


def agrees(fast: Any, plain: Any, calls: Iterable[tuple[Any, ...]]) -> bool:
    """Some Python compiles to something else: str(state), say, or an index that overflows."""
    try:
        return all(np.isclose(plain(*deepcopy(call)), fast(*deepcopy(call))) for call in calls)
    except Exception:  # running it plain will report that, with the learner's own line
        return False


def try_compiling(function: Any, arguments: tuple[Any, ...], result: Any) -> Any:
    """`function` compiled for these Numba types, or None.

    Compiling freezes the globals that it reads, so it is compiled again when one has changed.
    """
    if not isinstance(function, FunctionType):
        return None
    key = _snapshot(function, set()), arguments, result
    if key not in _remembered:
        if len(_remembered) >= MAX_REMEMBERED:
            _remembered.clear()
        try:
            with warnings.catch_warnings(), no_sweeps():
                warnings.simplefilter("ignore")
                fast = _with_helpers(function, {}, ())
                fast.compile(result(*arguments))
            fast.disable_compile()
        except Exception:  # Numba has many ways to say no, and none of them matters here
            fast = None
        _remembered[key] = fast
    return _remembered[key]


def _with_helpers(function: FunctionType, done: dict[Any, Any], callers: tuple[Any, ...]) -> Any:
    """Compiled code can call only compiled code, so its helpers are compiled too."""
    if function in callers:
        raise ValueError("Once compiled, a recursion that never ended would crash the kernel.")
    if function not in done:
        if not _is_ours(function) and _has_while(function.__code__):
            raise ValueError("Once compiled, a loop that never ended could not be interrupted.")
        scope = dict(function.__globals__)
        code, defaults, closure = function.__code__, function.__defaults__, function.__closure__
        twin = FunctionType(code, scope, function.__name__, defaults, closure)
        done[function] = numba.njit(boundscheck=True, nogil=True)(twin)
        for name in _names(code):
            if _is_helper(helper := scope.get(name)):
                scope[name] = _with_helpers(helper, done, (*callers, function))  # type: ignore[arg-type]
    return done[function]


def _is_ours(function: FunctionType) -> bool:
    """An exercise's stand-in takes a learner's place, and is compiled as theirs would be."""
    module = str(function.__module__)
    return module.startswith(("numpy", "course_lib")) and not module.endswith("stand_ins")


def _is_helper(value: Any) -> bool:
    """Numba already knows those of NumPy's functions, and of ours, that it can use."""
    return isinstance(value, FunctionType) and not _is_ours(value)


def _has_while(code: CodeType) -> bool:
    """Only a `while` jumps back to anything but the next turn of a `for`."""
    steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
    for step in steps:
        if "BACKWARD" in step.opname:
            target = next(later for later in steps if later.offset >= step.argval)
            if target.opname != "FOR_ITER":
                return True
    return any(map(_has_while, _inner(code)))


def _snapshot(value: Any, seen: set[FunctionType]) -> Hashable:
    """All that compiling would freeze."""
    if isinstance(value, FunctionType) and value not in seen:
        seen.add(value)
        names, scope = sorted(_names(value.__code__)), value.__globals__
        read = [scope[name] for name in names if name in scope]
        modules = [vars(each) for each in read if isinstance(each, ModuleType)]
        read += [module[name] for module in modules for name in names if name in module]
        read += [cell.cell_contents for cell in value.__closure__ or ()]
        frozen = (r for r in read if not isinstance(r, FunctionType) or _is_helper(r))
        return value.__code__, _snapshot((*frozen, value.__defaults__), seen)
    if isinstance(value, tuple):
        return tuple(_snapshot(part, seen) for part in value)
    if isinstance(value, np.ndarray):
        return value.shape, value.dtype, hash(value.tobytes())
    return repr(value) if isinstance(value, int | float | str | np.generic) else str(type(value))


def _names(code: CodeType) -> set[str]:
    return set(code.co_names).union(*map(_names, _inner(code)))


def _inner(code: CodeType) -> list[CodeType]:
    return [constant for constant in code.co_consts if isinstance(constant, CodeType)]
