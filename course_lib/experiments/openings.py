"""Two sets of openings with none in common: one to train on, and one kept back for exams."""

from functools import cache
from typing import Any

from course_lib.games import ConnectFour
from course_lib.search.table import fingerprint

PLIES = 5


@cache
def openings(game: Any, unseen: bool) -> tuple[Any, ...]:
    """About half of all the positions after five plies, in a fixed and jumbled order.

    A Connect Four position and its mirror image are always in the same half. Only one of the two
    is among the unseen, so that an exam asks nothing twice.
    """
    states: set[Any] = {game()}
    for _ in range(PLIES):
        states = {state.play(move) for state in states for move in state.moves()}
    half = []
    for state in states:
        twins = [state, _mirrored(state)] if isinstance(state, ConnectFour) else [state]
        first = min(twins, key=fingerprint)
        if fingerprint(first) % 2 == unseen and (state == first or not unseen):
            half.append(state)
    return tuple(sorted(half, key=fingerprint))


def _mirrored(state: ConnectFour) -> ConnectFour:
    return ConnectFour(*(sum((s >> 7 * c & 63) << 42 - 7 * c for c in range(7)) for s in state))
