"""Evolve battle bots, while the two best of a recent generation fight."""

import time
from typing import Any

from PIL import Image

from course_lib.experiments import BattleRecipe
from course_lib.experiments.workers import ALONE
from course_lib.labs import controls
from course_lib.labs.bout import Bout
from course_lib.labs.training import TrainingLab
from course_lib.views.battle import HEIGHT, SENSES_WIDTH, WIDTH
from course_lib.views.images import beside
from course_lib.views.live_curves import Chart, CurvePanel
from course_lib.views.style import GREEN, ORANGE, PANEL, SKY, YELLOW

PACE, LONGEST, REST = 2, 8.0, 1.0  # times real time; and seconds on show, and after the end
TICKS_AT_A_TIME = 20_000  # of training, between looks at the clock
FITNESS = Chart("fitness", {"best": YELLOW, "mean": SKY})
LADDER = Chart("wins", {"vs_random": GREEN, "vs_hunter": ORANGE}, is_share=True)


class BattleEvolution(TrainingLab):
    """Keywords are the recipe's settings."""

    _recipes, _saved_as = (BattleRecipe,), "bot"

    def __init__(
        self,
        recipe: str | BattleRecipe = "battle",
        *,
        seed: int = 0,
        speed: str = "10 gen/s",
        playing: bool = False,
        **settings: Any,
    ) -> None:
        super().__init__(recipe, settings, seed, playing)
        self._open_training(
            "The two best bots fight, beside what one of them senses and curves of their fitness.",
            CurvePanel((FITNESS, LADDER), HEIGHT, 262),
            _knobs(self.recipe),
            speed,
        )

    def _restart(self, seed: int) -> None:
        self._bout: Bout | None = None
        super()._restart(seed)

    def _step(self) -> None:
        super()._step()
        self._next_bout()

    def _next_bout(self) -> None:
        roster = self._trainer.roster
        self._bout = Bout.of_roster(roster, (0, min(1, len(roster) - 1)), roster.generation)
        self._shown, self._seconds_left = roster.generation, LONGEST

    def _advance(self, seconds: float) -> None:
        """A generation is too long for one frame, so its battles are spread over several."""
        self._owed = min(self._owed + seconds * self._rate, 1)
        deadline = time.perf_counter() + self._work_seconds
        while self._owed >= 1 and time.perf_counter() < deadline:
            if not self._trainer.play_on(ALONE, TICKS_AT_A_TIME):
                self._owed = 0
                self._train()
        if self._bout:
            self._bout.advance(PACE * seconds)
            self._seconds_left -= seconds
            if self._bout.battle.is_over():
                self._seconds_left = min(self._seconds_left, REST)
        if len(self._log.history) and (self._bout is None or self._seconds_left <= 0):
            self._next_bout()

    def _draw(self) -> Image.Image:
        blank = Image.new("RGB", (WIDTH + SENSES_WIDTH, HEIGHT), PANEL)
        return beside(self._bout.picture() if self._bout else blank, self._charts())

    def _status(self) -> str:
        if len(history := self._log.history) == 0 or self._bout is None:
            return ""
        return (
            f"Generation {self._log.generation}, best fitness {history.last('best'):,.0f}, "
            f"{history.last('species'):.0f} species. The arena shows generation {self._shown}."
        )


def _knobs(recipe: BattleRecipe) -> dict[str, Any]:
    return {
        "battles": controls.slider("battles each", recipe.battles, 1, 30),
        "famous_share": controls.slider(
            "from the hall", recipe.famous_share, 0, round(1 - recipe.random_share, 9), 0.1
        ),
        "sigma": controls.ladder("mutation size", recipe.search.sigma, 0.01, 0.1, 0.25, 0.5, 1, 3),
        "bullet_speed": controls.ladder(
            "bullet speed", recipe.arena.bullet_speed, 10, 20, 30, 60, 120
        ),
        "generation_bonus": controls.switch("add the generation", recipe.generation_bonus),
        "blind": controls.switch("breed blindly", recipe.blind),
    }
