"""One text, two speeds: compile a search for a game if that can be done, or run it as it is."""

import gc
import hashlib
import threading
import warnings
from collections.abc import Iterator
from functools import cache
from types import FunctionType
from typing import Any
from weakref import WeakKeyDictionary

import numba
from numba import types

from course_lib.search.states import random_move
from course_lib.support.compiling import recursive_copy
from course_lib.support.garbage import no_sweeps
from course_lib.support.speedup import agrees, try_compiling

ENABLED = not numba.config.DISABLE_JIT
TRIAL_PLIES = 20

_trusted: WeakKeyDictionary[Any, bool] = WeakKeyDictionary()
_this_thread = threading.local()
_alive: list[Any] = []  # machine code is freed with its dispatcher


def compiled_helper(helper: Any, state: Any, *others: Any, gives: Any) -> tuple[Any, Any] | None:
    """`helper(state, *others)` in a form that compiled code can call, and its Numba type.

    A function is passed by its address, so editing one does not compile the search again.
    """
    if not (ENABLED and getattr(state, "is_compilable", False)):
        return None
    try:
        arguments = tuple(map(numba.typeof, (state, *others)))
        if helper is None or getattr(helper, "is_compilable", False):
            return helper, numba.typeof(helper)
    except ValueError:  # a field that Numba has no type for
        return None
    fast = try_compiling(helper, arguments, gives)
    if fast is not None and fast not in _trusted:
        _trusted[fast] = agrees(fast, helper, ((each, *others) for each in _short_game(state)))
    if fast and _trusted[fast]:
        return fast, types.FunctionType(gives(*arguments))
    _this_thread.plain = getattr(helper, "__name__", "your function")
    return None


def left_plain() -> str:
    """The name of a function that this thread has had to leave uncompiled, or ""."""
    return getattr(_this_thread, "plain", "")


def _short_game(state: Any) -> Iterator[Any]:
    for ply in range(TRIAL_PLIES):
        if not state.is_over():
            yield state
            state = state.play(random_move(state, 0.618 * ply % 1))


@cache
def twin(function: FunctionType, signature: tuple[Any, ...]) -> Any:
    """`function`, compiled for these types. None if that cannot be done.

    It is kept on disk if all the code is ours. We could not tell when a learner's had changed.
    """
    if not ENABLED:
        return function
    homes = sorted({function.__module__, *_homes(signature)})
    is_ours = all(home.startswith("course_lib.") for home in homes)
    label = hashlib.sha256(repr((signature, homes)).encode()).hexdigest()[:12]
    # Counting references to arrays is costly, and only a game that makes lists needs it.
    for allocates in (False, True):
        name = f"{label}_{allocates}"
        made = recursive_copy(function, name, homes if is_ours else (), _nrt=allocates)
        try:
            with warnings.catch_warnings(), no_sweeps():
                warnings.simplefilter("ignore")
                made.compile(signature)
        except Exception:  # Numba has many ways to say no
            continue
        made.disable_compile()
        gc.collect(1)  # or the sweep of what compiling left, 0.05 s, would make a later search late
        _alive.append(made)
        return made.get_overload(signature)  # which skips working out the types at every call
    return None


def _homes(kinds: Any) -> Iterator[str]:
    """The module of each NamedTuple among these Numba types."""
    for kind in kinds:
        if isinstance(kind, types.BaseNamedTuple):
            yield kind.instance_class.__module__
        if isinstance(kind, types.BaseTuple):
            yield from _homes(kind)
