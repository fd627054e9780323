"""A network's priors beside a search's visits, for each move of a position."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from course_lib.views.boards.view import HEIGHT
from course_lib.views.pen import Pen
from course_lib.views.style import GRID, NIGHT, SKY, STONE, YELLOW
from course_lib.views.text import shortened

WIDTH, MAX_MOVES = 200, 9


class MoveShares(NamedTuple):
    name: str
    prior: float
    visits: float  # a share of all the visits
    proof: str  # "win", "draw" or "loss" if the search has proven the move's result


def priors_picture(
    title: str, moves: Sequence[MoveShares], values: Sequence[tuple[str, float]]
) -> Image.Image:
    """Draw a pair of bars for each move, and a scale from -1 to 1 for each of the named values."""
    pen, left, right = Pen(WIDTH, HEIGHT), 62, WIDTH - 40
    pen.text(8, 14, title, 12, at="lm")
    if moves:
        pen.box((8, 31, 22, 39), NIGHT, SKY, radius=0)
        pen.text(27, 35, "prior", 11, at="lm")
        pen.box((72, 31, 86, 39), YELLOW, radius=0)
        pen.text(91, 35, "share of visits", 11, at="lm")
    most = sorted(moves, key=lambda move: (move.visits, move.prior), reverse=True)[:MAX_MOVES]
    for row, move in enumerate(sorted(most, key=lambda move: (len(move.name), move.name))):
        y = 52 + row * 240 / max(len(most), 7)
        pen.text(left - 6, y + 10, shortened(move.name, 11, left - 8), 11, at="rm")
        pen.box((left, y, left + 1 + move.prior * (right - left), y + 9), NIGHT, SKY, radius=0)
        end = left + 1 + move.visits * (right - left)
        pen.box((left, y + 11, end, y + 20), YELLOW, radius=0)
        pen.text(end + 4, y + 15, move.proof or f"{move.visits:.0%}", 10, at="lm")
    for row, (name, value) in enumerate(values):
        y, middle = 310 + 44 * row, WIDTH / 2
        pen.text(8, y, f"{name}: {value:+.2f}", 11, at="lm")
        pen.line((34, y + 18), (WIDTH - 34, y + 18), GRID, 4)
        pen.line((middle, y + 12), (middle, y + 24), STONE)
        pen.disc(middle + value * (middle - 34), y + 18, 5, YELLOW if row else SKY)
        pen.text(28, y + 18, "loss", 10, at="rm")
        pen.text(WIDTH - 28, y + 18, "win", 10, at="lm")
    return pen.picture()
