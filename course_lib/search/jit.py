"""Compile a search for a particular game if possible. Otherwise the same code runs as Python.

A learner's compiled code stops wherever it could differ from plain Python. The search is then
repeated in plain Python, which either gives the right answer or raises at the learner's own line.
"""

import gc
import hashlib
import threading
import warnings
from collections.abc import Callable, Iterator
from functools import cache
from types import FunctionType
from typing import Any, TypeVar

import numpy as np

from course_lib.search.checking import check_quickly
from course_lib.search.own_games import OwnGame, own_game
from course_lib.search.sampling import sample
from course_lib.search.states import BrokenRule, check_state, is_chance, move_key
from course_lib.support.compilable import is_trusted
from course_lib.support.compiling import ENABLED, learners, recursive_copy, typeof, types, uncached
from course_lib.support.compiling.callbacks import Role
from course_lib.support.compiling.refusals import CannotCompile
from course_lib.support.garbage import gc_paused
from course_lib.support.validation import flag
from course_lib.support.watchdog import unwrapped_interrupt

Result = TypeVar("Result")

TRIAL_GAMES, TRIAL_PLIES = 2, 40  # on which an evaluation of one of the library's games is tried
TRIAL_SAMPLE = 0.618  # given to a policy in its trial
MAX_INPUTS = 2048  # of an encoding

_this_thread = threading.local()
_alive: list[Any] = []  # machine code is freed with its dispatcher


class Compiled:
    """A game, and its evaluation, policy or encoding, as a compiled search takes them.

    Making one raises CannotCompile if that is not possible.
    """

    def __init__(self, state: Any, helper: Any, role: Role = Role.EVALUATION) -> None:
        if not ENABLED:
            raise CannotCompile(learners.COMPILER_OFF)
        self._own: OwnGame | None = None
        self._function: learners.CompiledFunction | None = None
        if is_trusted(type(state)):
            self.state_kind = _type_of(state)
        else:
            self._own = own_game(state)
            self.state_kind, self._scratch = self._own.code.kind, self._own.code.new_scratch()
            self._scratch_address = self._scratch.ctypes.data
        if helper is None or (is_trusted(type(helper)) and not self._own):
            self.helper, self.helper_kind = helper, _type_of(helper)
        else:
            self._function = self._compile_helper(state, helper, role)
            self.helper = role.value(self._function.code.address, self._function.data)
            self.helper_kind = types.NamedUniTuple(types.int64, 2, role.value)

    @property
    def has_learners_code(self) -> bool:
        return bool(self._own or self._function)

    def root(self, state: Any) -> Any:
        """Return a position of this game as the compiled search takes it."""
        return self._own.code.root(state, self._scratch_address) if self._own else state

    def move(self, code: int) -> Any:
        """Return the game's own form of a move that the compiled search has found."""
        return self._own.code.move_of(int(code)) if self._own else int(code)

    def code(self, move: Any) -> int:
        """Return the int that stands for a move in the compiled search."""
        return self._own.code.code_of(move) if self._own else int(move)

    def search(self, function: Any, kinds: tuple[types.Type, ...]) -> Any:
        """Return a search function compiled for these argument types."""
        options = self._own.code.search_options if self._own else None
        if (fast := compile_for_types(function, kinds, options)) is None:
            raise CannotCompile("the search cannot be compiled for a position with these fields.")
        return fast

    def failure_at(self, state: Any) -> CannotCompile:
        """Return why the compiled evaluation of one of the library's games fails in a position."""
        try:
            if self._function:
                self._function(state)
        except Exception as error:
            return learners.as_refusal(error)
        return CannotCompile(learners.DIFFERENT_RESULT)

    def give_up(self, refusal: CannotCompile) -> None:
        """Run as plain Python from now on, until the code is changed."""
        if self._function:
            self._function.give_up(refusal)
        elif self._own:
            self._own.refusal = refusal

    def _compile_helper(self, state: Any, helper: Any, role: Role) -> learners.CompiledFunction:
        code = self._own and self._own.code

        def trial(fast: learners.CompiledFunction) -> None:
            games = self._own.positions if self._own else sample(state, TRIAL_GAMES, TRIAL_PLIES)[0]
            states = [each for each in games if _is_undecided(each, role) and self._takes(each)]

            def run(each: Any, *more: object) -> Any:
                return fast(code.position(each) if code else each, *more)

            if role is Role.ENCODING:
                _compare_encodings(run, helper, states)
            elif role is Role.POLICY:
                learners.compare(
                    lambda each: run(each, TRIAL_SAMPLE),
                    lambda each: helper(each, TRIAL_SAMPLE),
                    states,
                    self._is_same_move,
                )
            else:
                learners.compare(run, helper, states, learners.are_close)

        kind, program = (code.position_kind, code.program) if code else (self.state_kind, None)
        function = helper
        if not code and isinstance(helper, FunctionType) and _is_ready_made(helper):
            function = _without_checks(helper, role is Role.POLICY)
        return learners.compile_function(function, kind, trial, role=role, program=program)

    def _takes(self, state: Any) -> bool:
        return self._own is not None or typeof(state) == self.state_kind

    def _is_same_move(self, code: int, move: Any) -> bool:
        return move_key(self.move(code)) == move_key(move)


def _compare_encodings(
    write: Callable[..., int], encode: Callable[[Any], Any], states: list[Any]
) -> None:
    """Raise CannotCompile unless `write(state, address, size)` writes what `encode` returns."""
    room = np.empty(MAX_INPUTS, np.float32)
    learners.compare(
        lambda state: room[: write(state, room.ctypes.data, len(room))],
        lambda state: np.ravel(np.asarray(encode(state), np.float32)),
        states,
        lambda found, expected: len(found) == len(expected) and np.allclose(found, expected),
    )


def _is_ready_made(function: FunctionType) -> bool:
    """Return whether this is one of the library's own evaluations or policies."""
    return str(function.__module__).startswith("course_lib.players.") and not function.__closure__


@cache
def _without_checks(function: FunctionType, is_policy: bool) -> Callable[..., Any]:
    """Return a caller of the function as Numba compiles it, since the checks would cost a fifth."""
    fast = uncached(function)
    return (lambda state, sample: fast(state, sample)) if is_policy else lambda state: fast(state)


def _is_undecided(state: Any, role: Role) -> bool:
    """Return whether a search could give this position to a function that has this role."""
    try:
        return not (state.is_over() or (role is not Role.EVALUATION and is_chance(state)))
    except Exception:
        return False


def _type_of(value: object) -> types.Type:
    try:
        return typeof(value)
    except ValueError:
        raise CannotCompile(f"a field of this {type(value).__name__} is not a number.") from None


def run_search(
    search: Callable[[Compiled | None], Result],
    state: Any,
    helper: Any,
    compiled: bool,
    role: Role = Role.EVALUATION,
) -> Result:
    """Return `search(form)` for the compiled form of the game, or else `search(None)`."""
    check_state(state)
    check_quickly(state)
    _this_thread.uncompiled = "", ""
    if not flag("compiled", compiled):
        return search(None)
    try:
        form = Compiled(state, helper, role)
    except CannotCompile as refusal:
        _report(refusal, state, helper)
        form = None
    if form is None:
        return search(None)
    try:
        return search(form)
    except Exception as error:
        is_final = isinstance(error, BrokenRule) or unwrapped_interrupt(error) is not error
        if is_final or not (form.has_learners_code or isinstance(error, CannotCompile)):
            raise
        reason = learners.as_refusal(error)
        if isinstance(error, CannotCompile):  # plain Python may take long, so explain that first
            _report(reason, state, helper)
    result = search(None)
    form.give_up(reason)
    _report(reason, state, helper)
    return result


def last_uncompiled() -> tuple[str, str]:
    """Return what made this thread's last search run as plain Python, and why. Both may be ""."""
    return getattr(_this_thread, "uncompiled", ("", ""))


def _report(refusal: CannotCompile, state: Any, helper: object) -> None:
    cls = type(state)
    is_ours = cls.__module__.startswith("course_lib.")
    is_meant_to_be_plain = is_ours and not hasattr(cls, "is_compilable")
    if ENABLED and not is_meant_to_be_plain:
        name = getattr(helper, "__name__", "your function") if is_trusted(cls) else "your code"
        _this_thread.uncompiled = name, str(refusal)
        learners.report_once(refusal)


@cache
def compile_for_types(
    function: FunctionType, signature: tuple[Any, ...], options: tuple[Any, ...] | None = None
) -> Any:
    """Return `function` compiled for these types, or None if it cannot be compiled.

    `options` are those of a learner's game. Only searches of the library's games are cached on
    disk, because a change to a learner's code could not be detected there.
    """
    if not ENABLED:
        return function
    modules = sorted({function.__module__, *_modules_of(signature)}) if options is None else []
    label = hashlib.sha256(repr((signature, modules)).encode()).hexdigest()[:12]
    # Counting references to arrays is costly, and only a game that makes some needs it.
    for settings in [dict(options)] if options else [{"_nrt": False}, {"_nrt": True}]:
        made = recursive_copy(function, f"{label}_{settings['_nrt']}", modules, **settings)
        try:
            with warnings.catch_warnings(), gc_paused():
                warnings.simplefilter("ignore")
                made.compile(signature)
        except Exception:  # Numba raises many kinds of exception
            continue
        made.disable_compile()
        # Collect the compiler's garbage now. It takes 0.05 s, which would make a later search late.
        gc.collect(1)
        _alive.append(made)
        return made.get_overload(signature)  # calling this skips type dispatch
    return None


def _modules_of(kinds: Any) -> Iterator[str]:
    """Yield the module of each NamedTuple among these Numba types."""
    for kind in kinds:
        if isinstance(kind, types.BaseNamedTuple):
            yield kind.instance_class.__module__
        if isinstance(kind, types.BaseTuple):
            yield from _modules_of(kind)
