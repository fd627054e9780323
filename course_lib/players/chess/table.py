"""The engine's transposition table. Unlike lesson 07's, it trusts a deeper search's value too."""

from typing import Any

import numpy as np

from course_lib.players.chess.workspace import MAX_ESTIMATE, WIN
from course_lib.support.bits import signed
from course_lib.support.compiling import inlined

MAX_MEGABYTES = 4096
AT_LEAST, AT_MOST = 1, 2  # an exact value is both
_FIELDS = [("key", "i8"), ("value", "i4"), ("move", "i2"), ("depth", "i1"), ("marks", "u1")]
_ENTRY = np.dtype((np.record, _FIELDS))


def new_table(megabytes: float) -> Any:
    """The most slots that fit, and are a power of two."""
    return np.zeros(2 ** (int(megabytes * 2**20 / _ENTRY.itemsize).bit_length() - 1), _ENTRY)


@inlined
def recall(table: Any, key: int, depth: int, ply: int) -> tuple[int, int, int]:
    """The least and the most that the position is known to be worth, and its best move."""
    entry = table[key & len(table) - 1]
    if entry.key != key:
        return -WIN, WIN, 0
    value, known = (
        _counted_from(signed(entry.value), -ply),
        entry.marks if entry.depth >= depth else 0,
    )
    return (
        value if known & AT_LEAST else -WIN,
        value if known & AT_MOST else WIN,
        signed(entry.move),
    )


@inlined
def remember(
    table: Any, key: int, depth: int, ply: int, value: int, known: int, move: int, age: int
) -> None:
    """A much deeper result keeps its slot, unless it is left from an earlier move's search."""
    entry = table[key & len(table) - 1]
    if entry.marks >> 2 != age or depth + 3 >= entry.depth:
        if move or entry.key != key:
            entry.move = move
        entry.key, entry.value, entry.depth = key, _counted_from(value, ply), depth
        entry.marks = age << 2 | known


@inlined
def _counted_from(value: int, ply: int) -> int:
    """A mate is stored by its distance from the position, which may be met again at another ply."""
    return value + ply * ((value > MAX_ESTIMATE) - (value < -MAX_ESTIMATE))
