"""Watch a cloud of points climb a landscape, by the cross-entropy method or by CMA-ES."""

import time
from dataclasses import replace
from typing import Any

import numpy as np
from PIL import Image

from course_lib.evolution import CMA, CMASettings, CrossEntropy, CrossEntropySettings
from course_lib.experiments.protocols import summary
from course_lib.games.landscapes import EXTENT, LANDSCAPES
from course_lib.labs import controls
from course_lib.labs.charted import ChartedLab
from course_lib.labs.logbook import Logbook
from course_lib.support.validation import number, one_of, whole_number
from course_lib.views.canvas import Canvas
from course_lib.views.cloud import CloudScene
from course_lib.views.images import beside
from course_lib.views.live_curves import Chart, CurvePanel
from course_lib.views.style import NIGHT, ORANGE, PALE, SKY, YELLOW

SIDE = 400  # pixels
MAX_TRAIL = 200
METHODS = ("cross-entropy", "CMA-ES")
CEM_KNOBS = ("noise", "elite_share", "population")
NOISES = (0, 0.001, 0.01, 0.03, 0.1, 0.3, 1, 3, 10)
SPEEDS = controls.rates("gen", 1, 3, 10, 30)
CHARTS = (
    Chart("height (the summit is 100)", {"best": YELLOW, "centre": SKY}),
    Chart("spread (standard deviation)", {"diversity": ORANGE}),
)


class CloudLab(ChartedLab):
    """`luck` is the standard deviation of an error in every score. A click moves the start.

    Other keywords are CrossEntropySettings, such as `noise=` or your own `refit=`.
    """

    def __init__(
        self,
        landscape: str = "hill",
        *,
        method: str = "cross-entropy",
        luck: float = 0,
        seed: int = 0,
        speed: str = "3 gen/s",
        playing: bool = False,
        **settings: Any,
    ) -> None:
        for name in settings:
            one_of("setting", name, list(CrossEntropySettings.__dataclass_fields__))
        defaults: dict[str, Any] = {"spread": 1, "noise": 0}
        self._settings = now = CrossEntropySettings(**defaults | settings)
        whole_number("population in a lab", now.population, 10, 2000)
        one_of("landscape", landscape, LANDSCAPES)
        one_of("method", method, METHODS)
        luck = number("luck", luck, 0, 1000)
        super().__init__(seed, playing)
        self._start, self._drawn_for = (-7.0, -7.0), ""
        self._curves = CurvePanel(CHARTS, SIDE, width=420)
        self._use_knobs(
            {
                "noise": controls.ladder("added noise", now.noise, *NOISES),
                "elite_share": controls.slider("elite share", now.elite_share, 0.05, 1, 0.05, 2),
                "population": controls.slider("population", now.population, 10, 300, 10),
                "luck": controls.slider("luck in scores", luck, 0, 50, 1.0, 0),
                "landscape": controls.menu("landscape", landscape, LANDSCAPES),
                "method": controls.menu("method", method, METHODS),
            }
        )
        self._use_speeds(speed, SPEEDS)
        self._open(
            "A cloud of points on a contour map, beside curves of its height and its spread.",
            uses_pointer=True,
        )

    def _turn(self, name: str, value: Any) -> None:
        if hasattr(self._settings, name):
            self._settings = replace(self._settings, **{name: value})
        elif name != "luck":
            self.reset()

    def _on_pointer(self, x: float, y: float, pressed: bool) -> None:
        if pressed and x < SIDE:
            self._start = EXTENT * (2 * x / SIDE - 1), EXTENT * (1 - 2 * y / SIDE)
            self.reset()

    def _restart(self, seed: int) -> None:
        self._log, self._centres = Logbook(), [np.array(self._start)]
        search_rng, self._luck_rng = np.random.default_rng(seed).spawn(2)
        is_cma, now = self.knobs["method"].value == "CMA-ES", self._settings
        for name in CEM_KNOBS:
            self.knobs[name].disabled = is_cma
        self.optimiser: CrossEntropy | CMA = (
            CMA(self._start, CMASettings(now.population, now.spread or 1), search_rng)
            if is_cma
            else CrossEntropy(self._start, now, search_rng)
        )
        if self._drawn_for != self.knobs["landscape"].value:
            self._draw_landscape(self.knobs["landscape"].value)
        self._step()

    def _draw_landscape(self, name: str) -> None:
        self._drawn_for, self._canvas = name, Canvas(SIDE, SIDE)
        ax = self._canvas.figure.add_axes((0, 0, 1, 1), xticks=[], yticks=[])
        self._scene = CloudScene(ax, LANDSCAPES[name])
        look: dict[str, Any] = {"facecolor": NIGHT, "edgecolor": NIGHT, "labelcolor": PALE}
        ax.legend(loc="lower right", fontsize=8, frameon=True, **look)
        self._canvas.add_layer("cloud", self._scene.artists)

    def _step(self) -> None:
        if not self._has_room():
            return
        started = time.perf_counter()
        optimiser, landscape = self.optimiser, LANDSCAPES[self._drawn_for]
        if isinstance(optimiser, CrossEntropy):
            optimiser.settings = self._settings
        points = optimiser.population if optimiser.waiting else optimiser.ask()
        scores = self._luck_rng.normal(landscape(points), self.knobs["luck"].value)
        optimiser.tell(scores)
        row = summary(len(points), scores, optimiser.diversity)
        row |= {"centre": landscape(optimiser.mean), "x": optimiser.mean[0], "y": optimiser.mean[1]}
        row |= {name: self.knobs[name].value for name in (*CEM_KNOBS, "luck")}
        self._log.history.append(row, time.perf_counter() - started)

        self._centres = [*self._centres[-MAX_TRAIL:], optimiser.mean]
        self._scene.show_points(points, getattr(optimiser, "elites", ()))
        self._scene.show_cloud(self._centres, optimiser.covariance)
        self._canvas.stale("cloud")

    def _draw(self) -> Image.Image:
        return beside(self._canvas.frame(), self._charts())

    def _status(self) -> str:
        history = self._log.history
        if not len(history):
            return ""
        return (
            f"Generation {self._log.generation}. The centre is {history.last('centre'):.1f} high, "
            f"and the spread is {history.last('diversity'):.2g}. Click the map to start elsewhere."
        )
