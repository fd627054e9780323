"""Life to play with: draw cells, stamp patterns, and change the rule while it runs."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from course_lib.games import life
from course_lib.games.life.bitwise import Cells
from course_lib.games.life.grid import as_cells, on_its_grid
from course_lib.games.life.rules import Rule
from course_lib.labs import controls
from course_lib.labs.charted import ChartedLab
from course_lib.labs.logbook import Logbook
from course_lib.support.files import FilePath
from course_lib.support.validation import number
from course_lib.views.images import beside
from course_lib.views.life import GridPicture
from course_lib.views.live_curves import Chart, CurvePanel
from course_lib.views.style import SKY, YELLOW

SIZE = (608, 384)  # pixels
SHAPE = (64, 101)  # cells, of six pixels each
MAX_SIDE = 1500
SPEEDS = controls.rates("gen", 1, 3, 10, 30, 100, 300, 1000)
CHARTS = (Chart("population (cells)", {"population": SKY}), Chart("births", {"births": YELLOW}))
OTHER = "other"


class LifeLab(ChartedLab):
    """`start` is a Pattern, a pattern's name, or a whole grid. With none, it is a random soup.

    `step(grid)` is your own Life. It is used for as long as the rule is B3/S23 with dead edges.
    """

    def __init__(
        self,
        start: life.Pattern | str | ArrayLike | None = None,
        *,
        rule: str | None = None,
        wrap: bool = False,
        density: float = 0.3,
        shape: tuple[int, int] | None = None,
        step: Callable[[Cells], ArrayLike] | None = None,
        seed: int = 0,
        speed: str = "30 gen/s",
        playing: bool = False,
    ) -> None:
        start = life.pattern(start) if isinstance(start, str) else start
        parsed = Rule.parse(rule or getattr(start, "rule", "Life"))
        self._first, wrap = _first_grid(start, parsed, wrap, shape)
        self._is_soup, self._own_step = start is None, step
        self._rule = str(parsed._replace(bounds=""))
        density = number("density", density, 0, 1)
        super().__init__(seed, playing)
        self._scene = GridPicture(self._first.shape, SIZE)
        self._curves = CurvePanel(CHARTS, SIZE[1])
        self._pen = (0, 0)  # the cell where the mouse last drew
        self._use_knobs(
            {
                "density": controls.slider("soup density", density, 0, 1, 0.01, 2),
                "wrap": controls.switch("wrap edges", wrap),
            }
        )
        self.knobs |= {
            "mouse": controls.menu("mouse", "draw", ("draw", "erase", *life.PATTERNS)),
            "named_rule": controls.menu("named rule", self._rule_name, (*life.RULES, OTHER)),
            "rule": controls.text_box("rule", self._rule),
        }
        self._use_speeds(speed, SPEEDS)
        self._watch(self.knobs["rule"], self._on_rule)
        self._watch(
            self.knobs["named_rule"], lambda n: self._on_rule(life.RULES.get(n, self._rule))
        )
        clear = controls.button("Clear", "eraser", lambda: self._later(self.clear))
        self._open(
            "A grid of living cells, beside a curve of their number. Draw on it with the mouse.",
            tools=[clear, self._save_button("Save RLE", self.save)],
            uses_pointer=True,
        )

    @property
    def cells(self) -> Cells:
        """The grid on show."""
        self._catch_up()
        return self._cells.copy()

    def clear(self) -> None:
        """Kill every cell and pause, ready for drawing."""
        self._first, self._is_soup = np.zeros_like(self._first), False
        self._begin(self._first)
        self.pause()

    def stamp(self, name: str, row: int, column: int) -> None:
        """Put one of `life.PATTERNS` with its middle here. What falls off the grid is lost."""
        cells = life.pattern(name).cells
        self._paint(np.argwhere(cells) - np.array(cells.shape) // 2 + np.array([row, column]), 1)

    def save(self, path: FilePath | None = None) -> Path:
        """Save the live cells as RLE. With no `path`, a name is chosen that is not yet taken."""
        target = self._target(path, "pattern.rle")
        life.write_pattern(target, self._cells, self._rule)
        return target

    @property
    def _rule_name(self) -> str:
        return next((name for name, rule in life.RULES.items() if rule == self._rule), OTHER)

    def _on_rule(self, text: str) -> None:
        try:
            rule = Rule.parse(text)
            if rule.bounds:
                raise ValueError(f"This lab's grid is fixed, so leave out :{rule.bounds[:40]}.")
        except ValueError as error:
            self._note = f"Still running {self._rule}. {error}"
            return
        self._note = ""
        if str(rule) != self._rule:
            self._rule = str(rule)
            self._log.mark("rule", self._rule)
        if not self._pending:  # or two quick changes would go on undoing each other
            self.knobs["rule"].value, self.knobs["named_rule"].value = self._rule, self._rule_name

    def _turn(self, name: str, value: Any) -> None:
        if name == "density":
            self._is_soup = True
            self._cells = self._before = life.soup(self._first.shape, value, self.seed)

    def _on_pointer(self, x: float, y: float, pressed: bool) -> None:
        cell, tool = self._scene.cell_at(x, y), self.knobs["mouse"].value
        if tool in ("draw", "erase"):
            start = cell if pressed else self._pen  # a quick drag skips cells, so join them up
            line = np.linspace(start, cell, 1 + abs(np.subtract(cell, start)).max())
            self._paint(line.round().astype(int), int(tool == "draw"))
        elif pressed:
            self.stamp(tool, *cell)
        self._pen = cell

    def _paint(self, places: Any, state: int) -> None:
        inside = ((places >= 0) & (places < self._cells.shape)).all(axis=1)
        self._cells = self._cells.copy()
        self._cells[tuple(places[inside].T)] = state
        if self._log.generation == 0 and not self._is_soup:
            self._first = self._cells  # so that Reset brings a drawing back
        self._dirty = True

    def _restart(self, seed: int) -> None:
        shape: Any = self._first.shape
        density = self.knobs["density"].value
        self._begin(life.soup(shape, density, seed) if self._is_soup else self._first)

    def _begin(self, cells: Cells) -> None:
        self._cells = self._before = cells
        self._log = Logbook()
        self._record(0)

    def _record(self, seconds: float) -> None:
        population, births = map(np.count_nonzero, (self._cells, self._cells > self._before))
        self._log.history.append({"population": population, "births": births}, seconds)

    @property
    def _runs_own_step(self) -> bool:
        return bool(self._own_step) and self._rule == "B3/S23" and not self.knobs["wrap"].value

    def _step(self) -> None:
        if not self._has_room():
            return
        started, cells = time.perf_counter(), self._cells
        if self._own_step and self._runs_own_step:
            after = self._own_step(cells.astype(int))
            if np.shape(after) != cells.shape:
                raise ValueError("step must return a grid of the shape that it was given.")
        else:
            after = life.run(cells, 1, self._rule, self.knobs["wrap"].value)
        self._before, self._cells = cells, as_cells(after)
        self._record(seconds := time.perf_counter() - started)
        if seconds > 0.1 and self._runs_own_step:
            self._note = f"A generation takes {seconds:.1f} s, so the lab cannot keep up."

    def _draw(self) -> Image.Image:
        return beside(self._scene.frame(self._cells, self._before), self._charts())

    def _status(self) -> str:
        edges = "wrapped" if self.knobs["wrap"].value else "dead"
        whose = ""
        if self._own_step and not self._runs_own_step:
            whose = " Our step runs this, not yours."
        return (
            f"Generation {self._log.generation}. {np.count_nonzero(self._cells):,} alive; the "
            f"newborn are yellow. {self._rule}, {edges} edges.{whose}"
        )


def _first_grid(start: Any, rule: Rule, wrap: bool, shape: Any) -> tuple[Cells, bool]:
    cells = as_cells(np.zeros((0, 0)) if start is None else getattr(start, "cells", start))
    if rule.bounds:
        shape = rule.grid()[0]
    elif shape is None and (start is None or isinstance(start, life.Pattern)):
        shape = tuple(np.maximum(SHAPE, np.add(cells.shape, 40)))
    if not 0 < np.min(size := shape or cells.shape) <= np.max(size) <= MAX_SIDE:
        raise ValueError(f"A lab's grid is 1 to {MAX_SIDE:,} cells a side. For more, use life.run.")
    return on_its_grid(cells if rule.bounds else life.centred(cells, size), rule, wrap)
