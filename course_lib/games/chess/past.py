"""Enough of a game's past to see a repetition, in a tuple of ints that compiled code can hold.

It is the moves since the last one that cannot be undone, newest first: five to an int, twelve bits
each. After a hundred of them the game is drawn anyway.
"""

from typing import Any

from course_lib.games.chess.bitboards import bit
from course_lib.games.chess.position import Position, kind_at, replaced, turned
from course_lib.support.compiling import inlined, lean

Past = tuple[int, ...]
NO_PAST: Past = (0,) * 20


@inlined
def extended(past: Past, move: int) -> Past:
    if past[0] >> 48:
        return (move,) + past[:-1]  # noqa: RUF005 (Numba cannot unpack into a tuple)
    return (past[0] << 12 | move,) + past[1:]  # noqa: RUF005


@inlined
def walk_back(p: Position, past: Past) -> Any:
    """Each earlier position, the latest first."""
    for moves in past:
        while moves:
            start, end, p = moves & 63, moves >> 6 & 63, turned(p)
            p = replaced(p, bit(end), bit(start), kind_at(p, end))
            moves >>= 12
            yield p


@lean
def occurrences(p: Position, past: Past) -> int:
    """How many times this position has stood on the board, counting now."""
    count = 1
    for earlier in walk_back(p, past):
        count += earlier == p
    return count
