"""Smooth shapes and text on a small picture: drawn at twice the size, and then shrunk."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from PIL import Image, ImageDraw

from course_lib.views.canvas import font
from course_lib.views.style import PALE, PANEL

Box = tuple[float, float, float, float]  # left, top, right, bottom
Point = tuple[float, float]


class Pen:
    def __init__(self, width: int, height: int, colour: str = PANEL) -> None:
        self._picture = Image.new("RGB", (2 * width, 2 * height), colour)
        self._draw = ImageDraw.Draw(self._picture)

    def box(self, box: Box, fill: Any = None, edge: Any = None, radius: int = 6) -> None:
        self._draw.rounded_rectangle(_doubled(box), 2 * radius, fill, edge, 4)

    def disc(
        self, x: float, y: float, r: float, fill: Any, edge: Any = None, width: int = 2
    ) -> None:
        self._draw.ellipse(_doubled((x - r, y - r, x + r, y + r)), fill, edge, 2 * width)

    def line(self, start: Point, end: Point, colour: Any, width: float = 1) -> None:
        self._draw.line(_doubled((*start, *end)), colour, max(1, round(2 * width)))

    def polygon(self, corners: Iterable[Point], fill: Any, edge: Any = None) -> None:
        self._draw.polygon(_doubled(v for corner in corners for v in corner), fill, edge, 3)

    def arrow(self, x: float, y: float, r: float, towards: Point, colour: Any) -> None:
        """A triangle that points along a unit vector."""
        (dx, dy), back = towards, 0.7 * r
        base = [(x - back * dx + side * r * dy, y - back * dy - side * r * dx) for side in (-1, 1)]
        self.polygon([(x + r * dx, y + r * dy), *base], colour)

    def text(
        self, x: float, y: float, text: object, size: int = 13, colour: Any = PALE, at: str = "mm"
    ) -> None:
        mask, left, top = _lettering(str(text), 2 * size, at)
        self._draw.bitmap((round(2 * x) + left, round(2 * y) + top), mask, colour)

    def picture(self) -> Image.Image:
        return self._picture.reduce(2)


def around(x: float, y: float, r: float) -> Box:
    return x - r, y - r, x + r, y + r


def middle(box: Box) -> Point:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def as_figure(pictures: Mapping[str, Image.Image], inches: float) -> Figure:
    """Side by side, with their titles, each up to this wide."""
    first, width = next(iter(pictures.values())), min(inches, 9 / len(pictures))
    size = width * len(pictures), width * first.height / first.width + 0.4 * any(pictures)
    figure = Figure(size, layout="constrained")
    for ax, title in zip(
        figure.subplots(1, len(pictures), squeeze=False)[0], pictures, strict=True
    ):
        ax.imshow(np.asarray(pictures[title]), interpolation="lanczos")
        ax.set_title(title, fontsize=10, parse_math=False)
        ax.set_axis_off()
    return figure


@lru_cache(2048)
def _lettering(text: str, size: int, at: str) -> tuple[Image.Image, int, int]:
    """Setting text is slow, and most of a frame's is as it was in the last."""
    box = ImageDraw.Draw(Image.new("L", (0, 0))).textbbox((0, 0), text, font(size), at)
    left, top, right, bottom = map(round, box)
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, font(size), at)
    return mask, left, top


def _doubled(values: Iterable[float]) -> list[float]:
    return [2 * value for value in values]
