"""A search's bookkeeping: its count of nodes, its order to stop, and its best line so far.

Compiled, `work` is one NumPy record. Plain, it is an object with the same fields, so that moves
can be anything at all.
"""

from collections import defaultdict
from types import SimpleNamespace
from typing import Any

import numpy as np
from numba import types

from course_lib.search.results import MAX_ESTIMATE, WIN
from course_lib.search.states import NO_MOVES
from course_lib.support.compilable import call, when_compiled
from course_lib.support.compiling import inlined

MAX_DEPTH = 200
MAX_MOVES = 256  # in one position, for compiled code
NO_MOVE = -(2**63)
BAD_ESTIMATE = (
    "An evaluation must return a number between -100,000,000 and 100,000,000, and never NaN or "
    "infinity. The search scores finished games itself."
)
TOO_MANY_MOVES = f"A compiled search takes {MAX_MOVES} moves in a position. Use compiled=False."

_COUNTERS = ("nodes", "limit", "estimates", "slots", "pass_number", "uses_values", "uses_moves")
_RECORD = np.dtype(
    (
        np.record,
        [
            *((name, np.int64) for name in _COUNTERS),
            ("length", np.int64, MAX_DEPTH + 1),  # of the best line from each depth
            ("line", np.int64, (MAX_DEPTH + 1, MAX_DEPTH + 1)),
            ("room", np.int64, (MAX_DEPTH + 1, MAX_MOVES)),
        ],
    )
)


def new_workspace(compiled: bool) -> Any:
    if compiled:
        return np.zeros(1, _RECORD)[0]
    return SimpleNamespace(**dict.fromkeys(_COUNTERS, 0), length=defaultdict(int), line={})


@inlined
def visit(work: Any, depth: int) -> bool:
    """Count a node, unless the search must stop. Then its values mean nothing."""
    work.length[depth] = 0
    work.nodes += 1
    return work.nodes <= work.limit


@inlined
def final_value(state: Any, depth: int) -> float:
    """The more depth is left, the sooner it came: so a win is hurried, and a loss put off."""
    outcome = state.outcome()
    return outcome * (WIN + depth) if abs(outcome) == 1 else float(outcome)


@inlined
def extend_line(work: Any, depth: int, move: Any) -> None:
    """The best line from here is now `move`, and then the line just found after it."""
    work.line[depth, 0] = move
    for i in range(work.length[depth - 1]):
        work.line[depth, i + 1] = work.line[depth - 1, i]
    work.length[depth] = work.length[depth - 1] + 1


def estimate(state: Any, evaluate: Any, work: Any) -> float:
    work.estimates += 1
    return checked_estimate(state, evaluate)


def checked_estimate(state: Any, evaluate: Any) -> float:
    value = 0.0 if evaluate is None else evaluate(state)
    is_number = isinstance(value, int | float | np.number | np.bool_)
    if not (is_number and abs(value) <= MAX_ESTIMATE):
        raise ValueError(f"{BAD_ESTIMATE} It gave {value!r:.60} for:\n{state}")
    return float(value)


@when_compiled(estimate)
def _estimate(state: Any, evaluate: Any, work: Any) -> Any:
    def nothing(state: Any, evaluate: Any, work: Any) -> float:
        work.estimates += 1
        return 0.0

    def checked(state: Any, evaluate: Any, work: Any) -> float:
        work.estimates += 1
        value = float(call(evaluate, state))
        if not abs(value) <= MAX_ESTIMATE:
            raise ValueError(BAD_ESTIMATE)
        return value

    return nothing if isinstance(evaluate, types.NoneType) else checked


def moves_of(state: Any, work: Any, depth: int, favourite: Any = NO_MOVE) -> Any:
    """The moves in their own order, but with `favourite` first."""
    if not (moves := list(state.moves())):
        raise ValueError(f"{NO_MOVES}\n{state}")
    return moves if favourite is NO_MOVE else sorted(moves, key=lambda move: move != favourite)


@when_compiled(moves_of, _nrt=True)  # or Numba refuses to return a slice
def _moves_of(state: Any, work: Any, depth: Any, favourite: Any = NO_MOVE) -> Any:
    def in_place(state: Any, work: Any, depth: int, favourite: int = NO_MOVE) -> Any:
        return work.room[depth, : _write_moves(state, work.room[depth], favourite)]

    return in_place


@inlined
def _write_moves(state: Any, room: Any, favourite: int) -> int:
    """Making a list would take longer than all the rest of a node's work."""
    count = 0
    for move in state.moves():
        if count == MAX_MOVES:
            raise ValueError(TOO_MANY_MOVES)
        room[count] = move | 0  # which refuses to compile unless moves are ints
        if move == favourite:
            for i in range(count, 0, -1):
                room[i] = room[i - 1]
            room[0] = move
        count += 1
    if count == 0:
        raise ValueError(NO_MOVES)
    return count
