"""Compile a learner's game, behind an adapter that the library's compiled searches can use."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import carray, types
from numba.extending import intrinsic
from numpy.typing import NDArray

from course_lib.support.compiling.checked import moves as packing
from course_lib.support.compiling.checked.functions import as_float
from course_lib.support.compiling.checked.libraries import SingleThreadedCompiler
from course_lib.support.compiling.checked.pipeline import (
    Entry,
    address_of,
    entry_point,
    new_program,
    while_compiling,
)
from course_lib.support.compiling.checked.records import RecordType
from course_lib.support.compiling.checked.replacements import folded
from course_lib.support.compiling.checked.sequences import FrozenType
from course_lib.support.compiling.checked.values import INTS, as_kind
from course_lib.support.compiling.checked.wrappers import (
    Intrinsic,
    first_argument,
    refuse,
    types_within,
    wrapped,
)
from course_lib.support.compiling.functions import uncached
from course_lib.support.compiling.instructions import call_address
from course_lib.support.compiling.methods import register_methods
from course_lib.support.compiling.refusals import CannotCompile, place_of

MAX_MOVES = 4096
_INTS = FrozenType(types.int64)


class CheckedGame:
    """A game whose types are those of these sample positions and moves.

    `own_text` are library functions that the learner's code may call with a position.
    """

    def __init__(
        self, positions: Sequence[Any], moves: Sequence[Any], own_text: tuple[object, ...]
    ) -> None:
        cls = self._class = type(positions[0])
        if any(type(position) is not cls for position in positions):
            raise CannotCompile(
                f"play returns another class than this position's. If you have run the cell that "
                f"defines {cls.__name__} again, make the position again too."
            )
        self.program = new_program(own_text)
        self.position_kind = self.program.lay_out(positions)
        self.move_of, self.code_of = self._unpacker(moves), packing.packed
        try:
            while_compiling(cls.__name__, self._compile)
        except CannotCompile as refusal:
            raise refusal.at(cls.__name__) from refusal.__cause__

    @property
    def search_options(self) -> tuple[tuple[str, object], ...]:
        """Numba's options for compiling a search of this game."""
        kinds = types_within(self.position_kind)
        if any(isinstance(kind, types.Array | types.UnicodeType) for kind in kinds):
            return ("_nrt", True), ("pipeline_class", SingleThreadedCompiler)
        return (("_nrt", False),)

    def position(self, state: Any) -> Any:
        """Return a position as compiled functions take it, or raise CannotCompile."""
        return as_kind(state, self.position_kind)

    def root(self, state: Any, scratch: int) -> Any:
        """Return a position as a compiled search takes it.

        `scratch` is the address of memory from `new_scratch`. Each thread needs its own.
        """
        return self._adapter(self.position(state), scratch)

    @staticmethod
    def new_scratch() -> NDArray[np.int64]:
        """Return the memory to which the moves of a position are written."""
        return np.empty(MAX_MOVES, np.int64)

    def examine(self, state: Any) -> tuple[Any, ...]:
        """Return what the compiled rules say about a position, to compare with plain Python's.

        That is its player, whether it is over, its outcome, whether it is a chance node, and a list
        with each move, its probability and the fields of the position after it.
        """
        scratch = self.new_scratch()
        *facts, children = self._examine(self.root(state, scratch.ctypes.data))
        return *facts, [(self.move_of(move), *rest) for move, *rest in children]

    def _unpacker(self, moves: Sequence[Any]) -> Callable[[int], Any]:
        sizes = {None if isinstance(move, INTS) else np.size(move) for move in moves} or {None}
        is_whole = all(np.asarray(move).dtype.kind in "biu" for move in moves)
        if len(sizes) > 1 or not is_whole or (count := sizes.pop() or 0) > packing.MAX_PARTS:
            raise CannotCompile(packing.WRONG_KIND, place_of(self._class.moves.__code__))
        return packing.unpacker(self.program.lay_out(moves), count)

    def _compile(self) -> None:
        """Compile each rule, and the adapter and the trial that call the rules by address."""
        position, rules = self.position_kind, _rules(self.move_of)
        if not callable(getattr(self._class, "player", None)):
            rules["player"] = lambda state: 0
        self._forms = [  # machine code is freed with these
            entry_point(
                self.program,
                rule,
                (position, types.int64)[: rule.__code__.co_argcount],
                Entry.ADDRESS,
            )
            for rule in rules.values()
        ]
        self._adapter = _adapter(
            self._class, *((address_of(f), f.signature.return_type) for f in self._forms)
        )
        self.kind = types.NamedTuple([position, types.int64], self._adapter)
        self._examine = uncached(_examine, pipeline_class=SingleThreadedCompiler).compile(
            (self.kind,)
        )


def _adapter(game: type, *rules: tuple[int, types.Type]) -> Any:
    """Return a class with the methods of a game, given the address and result type of each rule."""
    addresses, results = zip(*rules, strict=True)
    moves, play, is_over, outcome, player, is_chance, probability = addresses
    codes, position, _, _, side, _, _ = results

    class Adapter(NamedTuple):
        position: Any
        scratch: int

        def moves(self) -> Any:
            return call_address(moves, codes, (self.position, self.scratch))

        def play(self, move: int) -> Any:
            return Adapter(call_address(play, position, (self.position, move | 0)), self.scratch)

        def is_over(self) -> bool:
            return call_address(is_over, types.boolean, (self.position,))

        def outcome(self) -> float:
            return call_address(outcome, types.float64, (self.position,))

        def player(self) -> Any:
            return call_address(player, side, (self.position,))

        def is_chance(self) -> bool:
            return call_address(is_chance, types.boolean, (self.position,))

        def probability(self, move: int) -> float:
            return call_address(probability, types.float64, (self.position, move | 0))

    register_methods(Adapter)
    if not hasattr(game, "is_chance"):
        Adapter.is_chance = lambda self: False  # type: ignore[method-assign]
    Adapter.takes_turns = not callable(getattr(game, "player", None))  # type: ignore[attr-defined]
    Adapter.is_adapter = True  # type: ignore[attr-defined]
    return Adapter


def _examine(state: Any) -> tuple[Any, ...]:
    has_ended = state.is_over()
    by_chance = not has_ended and state.is_chance()
    children = []
    if not has_ended:
        for code in state.moves():
            weight = state.probability(code) if by_chance else 0.0
            children.append((code, weight, _fields(state.play(code).position)))
    return state.player(), has_ended, state.outcome() if has_ended else 0.0, by_chance, children


def _rules(move_of: Callable[[int], Any]) -> dict[str, Callable[..., Any]]:
    """Return a function for each rule, which takes and gives the types that a search expects."""

    def moves(state: Any, scratch: int) -> Any:
        codes = carray(_pointer(scratch), MAX_MOVES)

        def write(count: int, move: Any) -> int:
            codes[count] = packing.packed(move)
            return count + 1

        return wrapped(codes[: folded(state.moves(), 0, write, None)], _INTS)

    return {
        "moves": moves,
        "play": lambda state, code: _like(state.play(move_of(code)), state),
        "is_over": lambda state: bool(state.is_over()),
        "outcome": lambda state: as_float(state.outcome()),
        "player": lambda state: state.player(),
        "is_chance": lambda state: bool(state.is_chance()),
        "probability": lambda state, code: as_float(state.probability(move_of(code))),
    }


@intrinsic
def _pointer(_: object, address: types.Integer) -> Intrinsic:
    pointer = ir.IntType(64).as_pointer()
    return types.CPointer(types.int64)(address), lambda _, code, __, given: code.inttoptr(
        given[0], pointer
    )


@intrinsic
def _like(_: object, child: types.Type, parent: RecordType) -> Intrinsic:
    """Return the result of `play`, which must be a position of the same class."""
    if getattr(child, "type", child) != parent:
        refuse(f"play must always return a {parent.instance_class.__name__}.")
    return parent(parent, parent), first_argument


def _without_classes(kind: types.Type) -> types.Type:
    if isinstance(kind, RecordType):
        parts = [_without_classes(part) for part in kind]
        return (
            types.UniTuple(parts[0], len(parts))
            if isinstance(kind, types.NamedUniTuple)
            else types.Tuple.from_types(parts)
        )
    return kind


@intrinsic
def _fields(_: object, position: RecordType) -> Intrinsic:
    """Return a position as a plain tuple, so that Python gets it without looking up its class."""
    return _without_classes(position)(position), first_argument
