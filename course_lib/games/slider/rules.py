"""The rules of Slider, on bitboards.

H's pieces go right, up or down, and leave by the right edge. V's go up, left or right, and leave
by the top. The first player with none left wins. The square at column x and row y, counting
from the bottom left, is bit 8y + x. A move is 4 times its square, plus its direction.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from course_lib.games.slider import board_text
from course_lib.games.slider.board_text import MAX_SIZE, MIN_SIZE
from course_lib.games.turns import move_as_int, raise_illegal_move
from course_lib.support import files
from course_lib.support.bits import bit_length
from course_lib.support.compilable import compilable
from course_lib.support.compiling import inlined
from course_lib.support.validation import generator, one_of, whole_number

RIGHT, UP, LEFT, DOWN = range(4)
OFFSETS = (1, 8, -1, -8)
H, V = RIGHT, UP  # each player is identified by their forward direction
PASS = 256
FIRST_COLUMN = 0x01010101010101


@inlined
def move_limit(size: int) -> int:
    """Return the plies after which a game is drawn: over four times the length of a direct race."""
    return 8 * size * size


@inlined
def shifted(bits: int, direction: int) -> int:
    """Return the bitboard with every piece moved one step."""
    offset = OFFSETS[direction]
    return bits << offset if offset > 0 else bits >> -offset


@compilable
class Slider(NamedTuple):
    """A position. `Slider()` is the start on 5 x 5. See also `Slider.start` and `Slider.parse`."""

    mine: int = 0x0101010100  # the pieces of the player to move
    theirs: int = 0b11110
    blocked: int = 0
    size: int = 5
    player: int = H
    plies: int = 0
    passes: int = 0  # consecutive passes

    @classmethod
    def start(cls, size: int = 5, blocks: int = 0, seed: int = 0, to_move: str = "H") -> "Slider":
        """Return a starting position.

        `blocks` cells are blocked at random, none of them on the first or last row or column.
        """
        size = whole_number("size", size, MIN_SIZE, MAX_SIZE)
        inner = [8 * y + x for y in range(1, size - 1) for x in range(1, size - 1)]
        chosen = generator(seed).choice(inner, whole_number("blocks", blocks, 0, size - 2), False)
        squares = {"H": range(8, 8 * size, 8), "V": range(1, size), "B": chosen.tolist()}
        return cls._from_squares(size, squares, to_move)

    @classmethod
    def parse(cls, board: str, to_move: str = "H") -> "Slider":
        """Return the position in a text: the size, and then the rows, with the top row first.

        A cell is H, V, B (blocked) or + (free).
        """
        return cls._from_squares(*board_text.parse(board), to_move)

    @classmethod
    def read(cls, path: files.FilePath, to_move: str = "H") -> "Slider":
        return cls.parse(files.read_text(path), to_move)

    @classmethod
    def _from_squares(cls, size: int, squares: board_text.Squares, to_move: str) -> "Slider":
        h, v, blocked = (sum(1 << square for square in squares[symbol]) for symbol in "HVB")
        if one_of("player", str(to_move).strip().upper(), ("H", "V")) == "H":
            return cls(h, v, blocked, size, H)
        return cls(v, h, blocked, size, V)

    def moves(self) -> Iterator[int]:
        """Yield the moves: forward ones first, starting with the pieces furthest up or right."""
        if self.is_over():
            return
        can_move = False
        for turn in (0, 1, 3):  # straight on, and then to each side
            direction = (self.player + turn) % 4
            pieces = self.movers(self.mine, self.player, direction)
            while pieces:
                square = bit_length(pieces) - 1
                pieces ^= 1 << square
                can_move = True
                yield 4 * square + direction
        if not can_move:
            yield PASS

    def movers(self, pieces: int, player: int, direction: int) -> int:
        """Return those of a player's pieces that can step in this direction."""
        board = self.board()
        targets = board & ~(self.mine | self.theirs | self.blocked)
        if direction == player:
            targets |= shifted(board, direction) & ~board  # just off the far edge
        return pieces & shifted(targets, direction ^ 2) if direction != player ^ 2 else 0

    def board(self) -> int:
        return ((1 << self.size) - 1) * (FIRST_COLUMN >> 8 * (7 - self.size))

    def play(self, move: int) -> "Slider":
        choice, (mine, theirs, blocked, size, player, plies, passes) = move_as_int(move), self
        if choice == PASS and not self.is_over() and not self.can_move():
            return Slider(theirs, mine, blocked, size, 1 - player, plies + 1, passes + 1)
        piece, direction = 1 << (choice >> 2) if 0 <= choice < 4 * 56 else 0, choice & 3
        if not self.movers(mine & piece, player, direction) or self.is_over():
            raise_illegal_move(self, move)
        after = mine ^ piece | shifted(piece, direction) & self.board()
        return Slider(theirs, after, blocked, size, 1 - player, plies + 1, 0)

    def can_move(self) -> bool:
        pieces = 0
        for direction in range(4):
            pieces |= self.movers(self.mine, self.player, direction)
        return pieces != 0

    def is_over(self) -> bool:
        is_drawn = self.passes == 2 or self.plies >= move_limit(self.size)
        return self.mine == 0 or self.theirs == 0 or is_drawn

    def outcome(self) -> int:
        return int(self.mine == 0) - int(self.theirs == 0)

    def is_forward(self, move: int) -> bool:
        return move != PASS and move & 3 == self.player

    def to_move(self) -> str:
        return "HV"[self.player]

    def move_name(self, move: int) -> str:
        """Return a name such as "a2 right". Columns run from the left, and rows from the bottom."""
        if move == PASS:
            return "pass"
        y, x = divmod(move >> 2, 8)
        return f"{'abcdefg'[x]}{y + 1} {('right', 'up', 'left', 'down')[move & 3]}"

    def cell(self, row: int, column: int) -> int:
        """Return 1 for the player to move, -1 for the opponent, 2 if blocked, or 0 if free.

        Row 0 is the top.
        """
        if not (0 <= row < self.size and 0 <= column < self.size):
            raise IndexError("Rows and columns go from 0 to size - 1.")
        bit = 8 * (self.size - 1 - int(row)) + int(column)
        return (self.mine >> bit & 1) - (self.theirs >> bit & 1) + 2 * (self.blocked >> bit & 1)

    def grid(self) -> NDArray[np.int64]:
        cells = np.empty((self.size, self.size), np.int64)
        for row in range(self.size):
            for column in range(self.size):
                cells[row, column] = self.cell(row, column)
        return cells

    def __str__(self) -> str:
        """Return the board as text that `parse` can read."""
        symbols = "+HBV" if self.player == H else "+VBH"
        return "\n".join([str(self.size), *(" ".join(symbols[c] for c in r) for r in self.grid())])
