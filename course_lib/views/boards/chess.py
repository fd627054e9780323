"""Chess as a picture. A move takes two clicks, and a promotion a third."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from PIL import Image

from course_lib.games.chess import KING, KNIGHT, QUEEN, Chess
from course_lib.games.chess.rules import unpacked
from course_lib.views.boards.view import HEIGHT, WIDTH, BoardView
from course_lib.views.pen import Box, Pen, Point, around, middle
from course_lib.views.style import BLUE, GREEN, NIGHT, PALE, VERMILION, YELLOW

CELL, LEFT, TOP = 46, 30, 10
PLAIN, MARKED = ("#B58863", "#F0D9B5"), ("#AAA23A", "#CDD26A")  # dark and light squares
SOLID, OUTLINED = " ♟♞♝♜♛♚", " ♙♘♗♖♕♔"


class Grip(NamedTuple):
    """A piece that has been picked up. With an `end`, it is a pawn that waits to be promoted."""

    start: int
    end: int | None = None


def paint_piece(pen: Pen, centre: Point, kind: int, is_white: bool, size: int = CELL) -> None:
    pen.text(*centre, SOLID[kind], size, "white" if is_white else NIGHT)
    if is_white:
        pen.text(*centre, OUTLINED[kind], size, NIGHT)


class ChessView(BoardView):
    sides = ("White", "Black")
    how = "Click a piece and then a square, or choose with ← → and Enter."

    def __init__(self, flipped: bool = False) -> None:
        self.flipped = flipped

    def side_to_move(self, state: Chess, plies: int) -> int:
        return state.player()

    def centre(self, square: int) -> Point:
        rank, file = divmod(square ^ 63 * self.flipped, 8)
        return LEFT + CELL * (file + 0.5), TOP + CELL * (7.5 - rank)

    def places(self, state: Chess) -> dict[Any, Box]:
        """From the piece's square to its new one, so that the keys go through a piece at a time."""
        ends = {move: unpacked(move)[:2] for move in state.moves()}
        return {move: (*self.centre(a), *self.centre(b)) for move, (a, b) in ends.items()}

    def clicked(self, state: Chess, x: float, y: float, cursor: Any) -> tuple[Any, Any]:
        file, rank = math.floor((x - LEFT) / CELL), 7 - math.floor((y - TOP) / CELL)
        if not (0 <= file < 8 and 0 <= rank < 8):
            return None, None
        square, moves = 8 * rank + file ^ 63 * self.flipped, state.moves()
        if isinstance(cursor, Grip) and cursor.end is not None:
            return _offers(cursor).get(square), None
        if isinstance(cursor, Grip) and (move := cursor.start + 64 * square) in moves:
            return move, None
        if isinstance(cursor, Grip) and cursor.start + 64 * square + 4096 * QUEEN in moves:
            return None, Grip(cursor.start, square)
        return None, Grip(square) if _at(state, square) > 0 and cursor != Grip(square) else None

    def picture(
        self,
        state: Chess,
        plies: int = 0,
        last: Any = None,
        choosing: bool = False,
        cursor: Any = None,
        labels: Mapping[Any, str] | None = None,
        best: Any = None,
    ) -> Image.Image:
        """`best` gets an arrow. Only it, and the moves of a piece in hand, show their labels."""
        pen, grip = Pen(WIDTH, HEIGHT), cursor if isinstance(cursor, Grip) else Grip(-1)
        self._paint_board(pen, state, {grip.start, *(unpacked(last)[:2] if last else ())})
        held = (
            [move for move in state.moves() if move & 63 == grip.start] if grip.start >= 0 else []
        )
        for move, colour in ((None if held else best, BLUE), (cursor, GREEN)):
            if isinstance(move, int):
                self._paint_arrow(pen, move, colour)
        for end in {unpacked(move)[1] for move in held}:
            look = (CELL / 2 - 2, None, GREEN, 4) if _at(state, end) else (7, GREEN, NIGHT, 1)
            pen.disc(*self.centre(end), *look)
        for move in held or [best]:
            if label := (labels or {}).get(move):
                (x, y), half = self.centre(unpacked(move)[1]), 3.7 * len(label) + 4
                pen.box((x - half, y + 5, x + half, y + 23), YELLOW if move == best else NIGHT)
                pen.text(x, y + 14, label, 12, NIGHT if move == best else PALE)
        for square, move in _offers(grip).items():
            pen.box(around(*self.centre(square), CELL / 2), PALE, GREEN)
            paint_piece(pen, self.centre(square), unpacked(move)[2], not state.player())
        home = self.centre(56 * state.player())[1]
        pen.disc(LEFT + 8 * CELL + 20, home, 9, NIGHT if state.player() else "white", PALE)
        return pen.picture()

    def _paint_board(self, pen: Pen, state: Chess, marked: set[int]) -> None:
        for square in range(64):
            (x, y), held = self.centre(square), _at(state, square)
            shade = (MARKED if square in marked else PLAIN)[(square // 8 + square) % 2]
            pen.box(around(x, y, CELL / 2), shade, radius=0)
            if held == KING and state.is_check():
                pen.disc(x, y, CELL / 2 - 1, VERMILION)
            if held:
                paint_piece(pen, (x, y), abs(held), (held > 0) != state.player())
        for n in range(8):
            pen.text(LEFT - 12, self.centre(8 * n)[1], n + 1)
            pen.text(self.centre(n)[0], TOP + 8 * CELL + 11, "abcdefgh"[n])

    def _paint_arrow(self, pen: Pen, move: int, colour: str) -> None:
        (x, y), (to_x, to_y) = map(self.centre, unpacked(move)[:2])
        length = math.hypot(to_x - x, to_y - y)
        dx, dy = (to_x - x) / length, (to_y - y) / length
        head = to_x - 8 * dx, to_y - 8 * dy
        pen.line((x + 14 * dx, y + 14 * dy), head, colour, 6)
        pen.arrow(*head, 11, (dx, dy), colour)
        if promotion := unpacked(move)[2]:
            pen.disc(*(corner := middle((to_x, to_y, to_x + 26, to_y - 26))), 11, PALE, colour)
            paint_piece(pen, corner, promotion, False, 18)


def _at(state: Chess, square: int) -> int:
    return state.cell(square // 8 if state.player() else 7 - square // 8, square % 8)


def _offers(grip: Grip) -> dict[int, int]:
    """Each promotion, by the square that shows it: a column that hangs from the pawn's new one."""
    if grip.end is None:
        return {}
    step, move = -8 if grip.end > grip.start else 8, grip.start + 64 * grip.end
    return {grip.end + step * (QUEEN - k): move + 4096 * k for k in range(KNIGHT, QUEEN + 1)}
