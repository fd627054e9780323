"""A stack of small charts that follow a run, with a mark wherever a knob was turned."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, MaxNLocator, PercentFormatter
from PIL import Image

from course_lib.experiments.history import History
from course_lib.views.canvas import Canvas
from course_lib.views.style import GRID, LINE_STYLES, NIGHT, PALE, PURPLE

MAX_POINTS = 300  # about one for each pixel
MAX_MARKS = 30
_THOUSANDS = EngFormatter(sep="")


class Chart(NamedTuple):
    title: str
    colours: Mapping[str, str]  # of each column of the history that it plots
    is_share: bool = False


class Mark(NamedTuple):
    generation: int
    knob: str
    value: object


class LiveCurves:
    def __init__(
        self, figure: Figure, left: float, charts: Sequence[Chart], unit: str = "generation"
    ) -> None:
        right = 1 - 20 / figure.bbox.width  # pixels, for half of the last tick's label
        grid = figure.add_gridspec(
            len(charts), left=left, right=right, top=0.94, bottom=0.11, hspace=0.38
        )
        self._charts = [(figure.add_subplot(grid[i]), chart) for i, chart in enumerate(charts)]
        self._lines, self._rules, self._rows = {}, [], 0
        for ax, chart in self._charts:
            _dress(ax, chart)
            across = ax.get_xaxis_transform()
            self._rules += ax.plot([], [], color=PURPLE, lw=1, ls=":", transform=across)
            for (name, colour), style in zip(chart.colours.items(), LINE_STYLES, strict=False):
                label = name.removeprefix("w_").removeprefix("vs_").replace("_", " ")
                [self._lines[name]] = ax.plot([], [], color=colour, lw=1.5, ls=style, label=label)
            if len(chart.colours) > 1:
                ax.legend(
                    loc="lower right", bbox_to_anchor=(1, 1), ncols=6, fontsize=8, frameon=False,
                    labelcolor=PALE, borderpad=0, borderaxespad=0.2, columnspacing=1,
                )  # fmt: skip
        bottom = self._charts[-1][0]
        bottom.set_xlabel(unit, color=PALE, fontsize=9, labelpad=2)
        bottom.tick_params(labelbottom=True)
        self._label = bottom.text(
            0, 0.93, "", color=PURPLE, fontsize=8, va="top", transform=bottom.get_xaxis_transform()
        )
        self.artists: list[Artist] = [*self._rules, *self._lines.values(), self._label]

    def show(self, history: History, marks: Sequence[Mark]) -> bool:
        """Bring the curves up to date. True if an axis had to change, and so the background."""
        before = self._limits()
        every = math.ceil(max(len(history), 1) / MAX_POINTS)
        span = 50 * 2 ** math.ceil(math.log2(max(len(history), 50) / 50))
        generations = history.column("generation", every)
        afresh, self._rows = len(history) <= max(self._rows - 1, 1), len(history)
        for ax, chart in self._charts:
            columns = [history.column(name, every) for name in chart.colours]
            for name, values in zip(chart.colours, columns, strict=True):
                self._lines[name].set_data(generations, values)
            ax.set_xlim(0, span)
            if len(history) and not chart.is_share:
                _make_room(ax, np.min(columns), np.max(columns), afresh)

        places = [mark.generation for mark in marks[-MAX_MARKS:]]
        for rule in self._rules:
            rule.set_visible(bool(places))
            rule.set_data(np.repeat(places, 3), np.tile([0, 1, np.nan], len(places)))
        self._label.set_text(f" {marks[-1].knob} → {marks[-1].value} " if marks else "")
        if marks:
            self._label.set_x(places[-1])
            self._label.set_horizontalalignment("right" if places[-1] > span / 2 else "left")
        return self._limits() != before

    def _limits(self) -> list[object]:
        return [(ax.get_xlim(), ax.get_ylim()) for ax, _ in self._charts]


class CurvePanel:
    """The charts as a picture of their own, to put beside a game's."""

    def __init__(
        self, charts: Sequence[Chart], height: int, width: int = 312, unit: str = "generation"
    ) -> None:
        self._canvas = Canvas(width, height)
        self._curves = LiveCurves(self._canvas.figure, 48 / width, charts, unit)
        self._canvas.add_layer("charts", self._curves.artists)
        self._frame: Image.Image | None = None

    def show(self, history: History, marks: Sequence[Mark]) -> None:
        self._canvas.stale("background" if self._curves.show(history, marks) else "charts")
        self._frame = None

    def frame(self) -> Image.Image:
        self._frame = self._frame or self._canvas.frame()
        return self._frame


def _dress(ax: Axes, chart: Chart) -> None:
    ax.set(facecolor=NIGHT, axisbelow=True)
    ax.set_title(chart.title, color=PALE, fontsize=9, loc="left", pad=3)
    ax.tick_params(colors=PALE, labelsize=8, length=0, labelbottom=False)
    ax.grid(True, color=GRID, lw=0.6)
    ax.spines[:].set_visible(False)
    ax.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 4, 5, 10]))
    if chart.is_share:
        ax.set(ylim=(-0.04, 1.04), yticks=(0, 0.5, 1))
        ax.yaxis.set_major_formatter(PercentFormatter(1))
    else:
        ax.set_ylim(0, 1)
        ax.yaxis.set_major_locator(MaxNLocator(3))
        ax.yaxis.set_major_formatter(lambda y, _: f"{y:g}" if abs(y) < 1000 else _THOUSANDS(y))


def _make_room(ax: Axes, low: float, high: float, afresh: bool) -> None:
    """Widen the axis generously but seldom, because each change repaints the background."""
    bottom, top = ax.get_ylim()
    if afresh or low < bottom or high > top:
        margin = 0.25 * max(high - low, abs(high), abs(low)) or 1
        ax.set_ylim(0 if low >= 0 else low - margin, high + margin)
