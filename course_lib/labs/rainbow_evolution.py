"""Evolve a climber, while a recent champion plays beside its network and the curves."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from PIL import Image

from course_lib.experiments import RainbowRecipe, configure
from course_lib.games import rainbow
from course_lib.games.rainbow import State
from course_lib.games.rainbow.rules import TICKS_A_SECOND
from course_lib.labs import controls
from course_lib.labs.rainbow_watch import climb_picture
from course_lib.labs.training import TrainingLab
from course_lib.learning import Network, genome_length
from course_lib.players.rainbow import Climber
from course_lib.players.rainbow.climber import Think
from course_lib.views.images import beside
from course_lib.views.live_curves import Chart, CurvePanel
from course_lib.views.rainbow import HEIGHT
from course_lib.views.style import GREEN, ORANGE, SKY, YELLOW

PACE = 2 * TICKS_A_SECOND
LINGER = 30  # ticks that are shown after a climb's highest point
CHARTS = (
    Chart("fitness", {"best": YELLOW, "mean": SKY}),
    Chart("the best", {"height": ORANGE, "fruit": GREEN}),
)


class RainbowEvolution(TrainingLab):
    """Keywords are the recipe's settings. `think`, your own network, plays the climb on show."""

    _recipes, _saved_as = (RainbowRecipe,), "climber"

    def __init__(
        self,
        recipe: str | RainbowRecipe = "rainbow",
        *,
        think: Think | None = None,
        seed: int = 0,
        speed: str = "3 gen/s",
        playing: bool = False,
        **settings: Any,
    ) -> None:
        super().__init__(recipe, settings, seed, playing)
        self._think = think
        self._open_training(
            "The best network so far climbs, beside its lit neurons and curves of its fitness.",
            CurvePanel(CHARTS, HEIGHT, 290),
            _knobs(self.recipe),
            speed,
        )

    def _turn(self, name: str, value: Any) -> None:
        setting = (value, *self.recipe.hidden[1:]) if name == "hidden" else value
        self.recipe = configure(self.recipe, **{name: setting})
        self._trainer.change(self.recipe)

    def _restart(self, seed: int) -> None:
        blank = Network(self.recipe.sizes, np.zeros(genome_length(self.recipe.sizes), np.float32))
        self._climber, self._level = Climber(blank, self.recipe.senses), self.recipe.tower
        self._state, self._title, self._ticks = rainbow.start(self._level), "", 0.0
        self._replay: Iterator[State] = iter(())
        self._heights: list[float] = []
        super()._restart(seed)

    def _train(self) -> None:
        super()._train()
        self._heights = self._trainer.climbs.height[:, 0].tolist()

    def _step(self) -> None:
        super()._step()
        self._next_climb()

    def _next_climb(self) -> None:
        self._climber, self._level = self.champion, self._trainer.levels[0]
        self._title, self._replay = f"best of gen. {self._log.generation}", self._best_part()
        self._state = next(self._replay)

    def _best_part(self) -> Iterator[State]:
        """Without the long wait after it has got stuck."""
        peak, left = self._climber.climb(self._level)["height"][0], LINGER
        for state in self._climber.replay(self._level, self._think):
            yield state
            left -= rainbow.facts(self._level, state).height >= peak
            if left == 0:
                return
        yield from [state] * left

    def _advance(self, seconds: float) -> None:
        super()._advance(seconds)
        ticks, self._ticks = divmod(self._ticks + seconds * PACE, 1)
        for _ in range(min(int(ticks), PACE // 4)):
            if state := next(self._replay, None):
                self._state = state
            elif len(self._log.history):
                self._next_climb()

    def _draw(self) -> Image.Image:
        climb = climb_picture(self._climber, self._level, self._state, self._title, self._heights)
        return beside(climb, self._charts())

    def _status(self) -> str:
        if len(history := self._log.history) == 0:
            return ""
        return (
            f"Generation {self._log.generation}: the best gains {history.last('height'):.0f} "
            f"tiles, and {history.last('topped'):.0%} reach the top. Orange marks are heights."
        )


def _knobs(recipe: RainbowRecipe) -> dict[str, Any]:
    search = recipe.search
    knobs = {
        "mutation_rate": controls.ladder(
            "mutation rate", search.mutation_rate, 0, 0.01, 0.03, 0.1, 0.3, 1
        ),
        "sigma": controls.ladder("mutation size", search.sigma, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30),
    }
    if recipe.hidden:
        knobs["hidden"] = controls.slider("hidden neurons", recipe.hidden[0], 1, 32)
    return knobs | {
        "height_weight": controls.slider("height price", recipe.height_weight, 0, 5, 0.1),
        "fruit_weight": controls.slider("fruit price", recipe.fruit_weight, 0, 20, 0.5),
        "time_weight": controls.slider("time price", recipe.time_weight, 0, 5, 0.1),
    }
