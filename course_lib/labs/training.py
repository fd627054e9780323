"""A lab that runs a recipe just as `train` does, with knobs for some of its settings."""

import math
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from course_lib.experiments import configure
from course_lib.experiments.recipes import settings_of
from course_lib.experiments.training import record_step
from course_lib.labs import controls
from course_lib.labs.charted import ChartedLab
from course_lib.labs.logbook import Logbook
from course_lib.support.files import FilePath
from course_lib.support.validation import one_of
from course_lib.views.live_curves import CurvePanel

SPEEDS = {"1 a second": 1, "3 a second": 3, "10 a second": 10, "30 a second": 30, "flat out": 1000}
WORK_SECONDS = 0.02  # of each frame, after which no new generation is begun


class TrainingLab(ChartedLab):
    """A subclass names the kinds of recipe that it can show, and calls `_open_training`."""

    _recipes: tuple[type, ...]
    _saved_as: str

    def __init__(self, recipe: Any, settings: Mapping[str, Any], seed: int, playing: bool) -> None:
        self.recipe = configure(recipe, **settings)
        if not isinstance(self.recipe, self._recipes):
            raise ValueError(
                f"{type(self).__name__} cannot show the recipe {self.recipe.name}. "
                "Leave the name out for one that it can."
            )
        super().__init__(seed, playing)

    @property
    def champion(self) -> Any:
        """Of the latest generation."""
        return self._trainer.champion

    def save(self, path: FilePath | None = None) -> Path:
        """Save the champion. With no `path`, a name is chosen that is not yet taken."""
        target = self._target(path, f"{self._saved_as}.json")
        self.champion.save(target)
        return target

    def _open_training(
        self, description: str, curves: CurvePanel, knobs: dict[str, Any], speed: str
    ) -> None:
        self._curves = curves
        self._numbers = [name for name, knob in knobs.items() if not isinstance(knob.value, str)]
        self._use_knobs(knobs)
        self.knobs["speed"] = controls.speed_slider(one_of("speed", speed, SPEEDS), SPEEDS)
        save = self._save_button(f"Save {self._saved_as}", self.save)
        self._open(description, tools=[save, self.knobs["speed"]])

    def _turn(self, name: str, value: Any) -> None:
        self.recipe = self._trainer.recipe = configure(self.recipe, **{name: value})

    def _restart(self, seed: int) -> None:
        self._log, self._owed = Logbook(), 0.0
        self._trainer = self.recipe.start(seed)
        self._step()

    def _train(self) -> None:
        if self._has_room():
            now = settings_of(self.recipe)
            knobs = {name: np.ravel(now[name])[0] for name in self._numbers}
            record_step(self._trainer, self._log.history, **knobs)

    def _step(self) -> None:
        self._train()

    def _advance(self, seconds: float) -> None:
        self._owed += seconds * SPEEDS[self.knobs["speed"].value]
        deadline = time.perf_counter() + WORK_SECONDS
        while self._owed >= 1 and self._playing and time.perf_counter() < deadline:
            self._owed -= 1
            self._train()
        self._owed = math.fmod(self._owed, 1)

    def _charts(self) -> Any:
        if self._log.chart_is_due(self._playing):
            self._curves.show(self._log.history, self.marks)
        return self._curves.frame()


def sizes(name: str, now: float, *usual: float) -> Any:
    """A slider for a setting that ranges over powers of ten."""
    return controls.choice_slider(name, now, sorted({now, *usual}))
