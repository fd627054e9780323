"""Tic-tac-toe. A move is a square, from 0 to 8 in reading order; its name is from "1" to "9"."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from course_lib.games.turns import digits, move_as_int, picture, play_named, raise_illegal_move
from course_lib.support.bits import bit_count
from course_lib.support.compilable import compilable

FULL = 0o777
LINES = (0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124)  # an octal digit is a row


@compilable
class TicTacToe(NamedTuple):
    mine: int = 0  # a bit for each square that the player to move has taken
    theirs: int = 0

    @classmethod
    def parse(cls, moves: str) -> "TicTacToe":
        return play_named(cls(), digits(moves), "square")

    def moves(self) -> Iterator[int]:
        taken = FULL if self.is_lost() else self.mine | self.theirs
        for square in range(9):
            if not taken >> square & 1:
                yield square

    def play(self, move: int) -> "TicTacToe":
        square = move_as_int(move)
        if not 0 <= square < 9 or (self.mine | self.theirs) >> square & 1 or self.is_lost():
            raise_illegal_move(self, move)
        return TicTacToe(self.theirs, self.mine | 1 << square)

    def is_lost(self) -> bool:
        for line in LINES:  # noqa: SIM110, since Numba cannot compile any()
            if self.theirs & line == line:
                return True
        return False

    def is_over(self) -> bool:
        return self.is_lost() or self.mine | self.theirs == FULL

    def outcome(self) -> int:
        return -1 if self.is_lost() else 0

    def plies(self) -> int:
        return bit_count(self.mine | self.theirs)

    def move_name(self, move: int) -> str:
        return str(move + 1)

    def cell(self, row: int, column: int) -> int:
        """Return 1 for the player to move, -1 for the opponent, or 0 if empty. Row 0 is the top."""
        if not (0 <= row < 3 and 0 <= column < 3):
            raise IndexError("Rows and columns go from 0 to 2.")
        square = 3 * row + column
        return (self.mine >> square & 1) - (self.theirs >> square & 1)

    def grid(self) -> NDArray[np.int64]:
        cells = np.empty((3, 3), np.int64)
        for row in range(3):
            for column in range(3):
                cells[row, column] = self.cell(row, column)
        return cells

    def __str__(self) -> str:
        return picture(self, self.plies() % 2 == 0)
