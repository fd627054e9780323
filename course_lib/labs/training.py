"""A lab that runs a recipe just as `train` does, with knobs for some of its settings."""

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
from course_lib.views.live_curves import CurvePanel


class TrainingLab(ChartedLab):
    """A subclass names the kinds of recipe that it can show, and calls `_open_training`."""

    _recipes: tuple[type, ...]
    _saved_as: str
    _steps_are = "gen"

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
        self._use_speeds(speed, controls.rates(self._steps_are, 1, 3, 10, 30) | {"flat out": 1000})
        save = self._save_button(f"Save {self._saved_as}", self.save)
        self._open(description, tools=[save])

    def _turn(self, name: str, value: Any) -> None:
        self.recipe = self._trainer.recipe = configure(self.recipe, **{name: value})

    def _restart(self, seed: int) -> None:
        self._log = Logbook()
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
        self._repeat(self._train, seconds * self._rate)
