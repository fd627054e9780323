"""A chess evaluation in pictures: its tables as heat maps, and what a search made of it."""

import math
import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.figure import Figure
from PIL import Image

from course_lib.games.chess import KINDS, NAMES
from course_lib.search import plies_to_end
from course_lib.views.boards.chess import paint_piece
from course_lib.views.boards.view import HEIGHT
from course_lib.views.pen import Pen, Point, around
from course_lib.views.style import GRID, NIGHT, PALE, PANEL, ROCK, YELLOW

REPORT_WIDTH, TABLE_WIDTH = 224, 256
CELL, LEFT, TOP, TABS = 28, 22, 92, 62
HOTTEST = 60  # centipawns that get the strongest colour
HEAT = colormaps["RdBu"]


def score_text(value: float) -> str:
    """For the side that the value is for."""
    if (plies := plies_to_end(value)) is None:
        return f"{value:+,.0f}" if round(value) else "0"
    return f"{'mates' if value > 0 else 'is mated'} in {(plies + 1) // 2}"


def report_panel(paragraphs: Sequence[str], terms: Mapping[str, Sequence[float]]) -> Image.Image:
    """The first paragraph is the heading. Each term has its value now, and at the line's end."""
    pen, y = Pen(REPORT_WIDTH, HEIGHT, NIGHT), 20
    for number, paragraph in enumerate(paragraphs):
        for line in textwrap.wrap(paragraph, 29, max_lines=4, placeholder=" ..."):
            pen.text(10, y, line, 13, PALE if number else YELLOW, "lm")
            y += 17
        y += 5
    rows = [(name, *map(score_text, values)) for name, values in terms.items()]
    y = HEIGHT - 16 - 17 * max(len(rows), 10)
    for number, row in enumerate([("for White", "now", "line's end"), *rows] if rows else ()):
        colour = YELLOW if number in (0, len(rows)) else PALE
        for x, text, at in zip((10, 132, 214), row, ("lm", "rm", "rm"), strict=True):
            pen.text(x, y + 17 * number, text, 13, colour, at)
    return pen.picture()


def tab_centre(kind: int) -> Point:
    return LEFT + 8 * CELL * (kind - 0.5) / len(KINDS), TABS


def tab_at(x: float, y: float) -> int | None:
    return next((kind for kind in KINDS if math.dist(tab_centre(kind), (x, y)) < 19), None)


def cell_at(x: float, y: float) -> tuple[int, int] | None:
    row, column = math.floor((y - TOP) / CELL), math.floor((x - LEFT) / CELL)
    return (row, column) if 0 <= row < 8 and 0 <= column < 8 else None


def table_panel(table: Any, kind: int, caption: str) -> Image.Image:
    """One kind's table as White has it, under a tab for each kind."""
    pen = Pen(TABLE_WIDTH, HEIGHT, PANEL)
    pen.text(LEFT, 20, f"White's {NAMES[kind]} table", 13, YELLOW, "lm")
    for each in KINDS:
        pen.box(around(*tab_centre(each), 17), *((ROCK, YELLOW) if each == kind else (GRID, None)))
        paint_piece(pen, tab_centre(each), each, True, 28)
    for (row, column), value in np.ndenumerate(table):
        x, y = LEFT + CELL * (column + 0.5), TOP + CELL * (row + 0.5)
        shade = tuple(HEAT(0.5 + value / HOTTEST / 2, bytes=True)[:3])
        pen.box(around(x, y, CELL / 2 - 0.5), shade, radius=0)
        pen.text(x, y, round(value), 11, _ink(value))
    for n in range(8):
        pen.text(LEFT - 10, TOP + CELL * (n + 0.5), 8 - n, 11)
        pen.text(LEFT + CELL * (n + 0.5), TOP + 8 * CELL + 9, "abcdefgh"[n], 11)
    for number, line in enumerate(textwrap.wrap(caption, 35)):
        pen.text(LEFT, TOP + 8 * CELL + 32 + 16 * number, line, 12, at="lm")
    return pen.picture()


def draw_tables(tables: Any) -> Figure:
    """`tables[kind]` for each kind. Blue is good, and the owner's own side is at the bottom."""
    figure = Figure((9, 6.2), layout="constrained")
    for kind, ax in zip(KINDS, figure.subplots(2, 3).flat, strict=True):
        ax.imshow(table := np.asarray(tables[kind], float), HEAT, vmin=-HOTTEST, vmax=HOTTEST)
        for (row, column), value in np.ndenumerate(table):
            ax.text(column, row, round(value), ha="center", va="center", size=8, color=_ink(value))
        ax.set(title=NAMES[kind], xticks=range(8), yticks=range(8))
        ax.set(xlabel="column" * (kind > 3), ylabel="row" * (kind in (1, 4)))
        ax.grid(False)
    return figure


def _ink(value: float) -> str:
    return "white" if abs(value) > 0.6 * HOTTEST else NIGHT
