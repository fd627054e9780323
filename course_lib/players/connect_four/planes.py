"""The inputs of an AlphaZero network for Connect Four. Each is 0 or 1."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from course_lib.games.connect_four import BOTTOM, COLUMNS, FULL, ROWS, STEPS, ConnectFour
from course_lib.players.connect_four.solver import ODD_ROWS, threats
from course_lib.support.bits import bit_count, lowest_bit
from course_lib.support.compilable import compilable
from course_lib.support.compiling import inlined

CELLS = ROWS * COLUMNS
DISC_PLANES, ALL_PLANES = 2, 7
COUNTS = 8 * 3  # For eight kinds of threat: whether there is at least 1, at least 2, at least 3.

Floats = NDArray[np.float32]


@compilable
class Planes(NamedTuple):
    """An encoding, from the view of the player to move. A plane goes up each column in turn.

    Two planes hold my discs and theirs. Any others are hand-made: the playable cells, each side's
    threats (empty cells that would complete a four), and each side's cells that would make a
    threat. After the planes, one input says whether I am the second player. Hand-made counts of
    the threats follow, in a separate place for each player, since they want different rows.
    """

    planes: int

    def __call__(self, state: ConnectFour, inputs: Floats) -> None:
        for i in range(len(inputs)):
            inputs[i] = 0
        taken, rest = state.mine | state.theirs, inputs[self.planes * CELLS :]
        is_second = bit_count(taken) % 2
        _mark(state.mine, 0, inputs)
        _mark(state.theirs, 1, inputs)
        rest[0] = is_second
        if self.planes == ALL_PLANES:
            mine, theirs = threats(state.mine, taken), threats(state.theirs, taken)
            _mark(taken + BOTTOM & FULL, 2, inputs)
            _mark(mine, 3, inputs)
            _mark(theirs, 4, inputs)
            _mark(_threat_makers(state.mine, taken), 5, inputs)
            _mark(_threat_makers(state.theirs, taken), 6, inputs)
            _count_threats(mine, theirs, rest[1 + is_second * COUNTS :])

    @property
    def input_count(self) -> int:
        return self.planes * CELLS + 1 + 2 * COUNTS * (self.planes == ALL_PLANES)

    @property
    def mirror_order(self) -> NDArray[np.int64]:
        """The order of a position's inputs that gives those of its mirror image."""
        order, end = np.arange(self.input_count), self.planes * CELLS
        order[:end] = order[:end].reshape(-1, COLUMNS, ROWS)[:, ::-1].flatten()
        return order


PLANES = {"discs": Planes(DISC_PLANES), "threats": Planes(ALL_PLANES)}


@inlined
def _mark(bits: int, plane: int, inputs: Floats) -> None:
    while bits:
        bit = lowest_bit(bits)
        inputs[plane * CELLS + bit - bit // 7] = 1  # A bitboard has one spare bit in each column.
        bits &= bits - 1


@inlined
def _threat_makers(discs: int, taken: int) -> int:
    """Return the empty cells of every line that has two of these discs and no other disc."""
    empty, cells = FULL & ~taken, 0
    free = empty | discs
    for step in STEPS:  # Each bit stands for the line that starts there, in this direction.
        is_open = free & free >> step & free >> 2 * step & free >> 3 * step
        a, b, c, d = discs, discs >> step, discs >> 2 * step, discs >> 3 * step
        lines = is_open & ~(a ^ b ^ c ^ d) & (a | b | c | d)
        cells |= lines | lines << step | lines << 2 * step | lines << 3 * step
    return cells & empty


@inlined
def _count_threats(mine: int, theirs: int, inputs: Floats) -> None:
    """Count each side's threats, by odd or even row and by whether they are lowest in a column."""
    both, first = mine | theirs, 0
    lowest = both & ~((both | FULL + BOTTOM) - BOTTOM)
    for side in (mine, theirs):
        for rows in (ODD_ROWS, ~ODD_ROWS):
            for height in (lowest, ~lowest):
                for i in range(3):
                    inputs[first + i] = bit_count(side & rows & height) > i
                first += 3
