"""What a Connect Four network is told. Both kinds describe the board for the player to move."""

from course_lib.games.connect_four import BOTTOM, COLUMNS, FULL, ROWS, ConnectFour
from course_lib.learning.network import Floats
from course_lib.players.connect_four.evaluation import open_lines
from course_lib.players.connect_four.solver import ODD_ROWS, threats
from course_lib.support.bits import bit_count
from course_lib.support.compiling import inlined

SENSES = {"cells": 3 * ROWS * COLUMNS, "lines": 14}  # and how many inputs each has
CENTRE = 0b111111 << 7 * 3


@inlined
def cells(state: ConnectFour, inputs: Floats) -> None:
    """Row by row from the top, three for each cell: is it mine, theirs, or empty?"""
    for row in range(ROWS):
        for column in range(COLUMNS):
            bit, first = 7 * column + 5 - row, 3 * (COLUMNS * row + column)
            mine, theirs = state.mine >> bit & 1, state.theirs >> bit & 1
            inputs[first], inputs[first + 1], inputs[first + 2] = mine, theirs, 1 - mine - theirs


@inlined
def lines(state: ConnectFour, inputs: Floats) -> None:
    """Seven counts for each side, scaled to about 1. A threat is a gap that would make four."""
    taken = state.mine | state.theirs
    playable = taken + BOTTOM & FULL
    # As the board fills, the first player tends to get the odd rows, and the second the even.
    my_rows = FULL ^ ODD_ROWS if bit_count(taken) % 2 else ODD_ROWS
    for side in range(2):
        discs, rows = (state.theirs, FULL ^ my_rows) if side else (state.mine, my_rows)
        ones, twos, threes = open_lines(discs, taken ^ discs)
        gaps, i = threats(discs, taken), 7 * side
        inputs[i], inputs[i + 1], inputs[i + 2] = ones / 16, twos / 4, threes / 2
        inputs[i + 3], inputs[i + 4] = bit_count(discs & CENTRE) / 2, bit_count(gaps & playable)
        inputs[i + 5] = bit_count(gaps & ~playable & rows)
        inputs[i + 6] = bit_count(gaps & ~playable & ~rows)
