"""Evolve a Tetris brain, while the champion so far plays beside the curves."""

import time
from typing import Any

from PIL import Image

from course_lib.evolution import CrossEntropySettings, GeneticSettings
from course_lib.experiments import TetrisRecipe
from course_lib.experiments.recipes import settings_of
from course_lib.games.tetris import Game
from course_lib.labs import controls
from course_lib.labs.logbook import Logbook
from course_lib.labs.training import TrainingLab
from course_lib.players.tetris import Autopilot
from course_lib.players.tetris.batch import Batch
from course_lib.players.tetris.brain import name_of
from course_lib.views.images import beside
from course_lib.views.live_curves import Chart, CurvePanel
from course_lib.views.style import ORANGE, PANEL, SKY, YELLOW
from course_lib.views.tetris import HEIGHT, game_picture
from course_lib.views.weights import weights_picture

WEIGHTS_WIDTH = 290
CHARTS = (
    Chart("fitness (lines)", {"best": YELLOW, "mean": SKY}),
    Chart("spread of the weights", {"diversity": ORANGE}),
)


class TetrisEvolution(TrainingLab):
    """Keywords are the recipe's settings, such as `height=10`, `features=` or `make_child=`."""

    _recipes, _saved_as = (TetrisRecipe,), "brain"

    def __init__(
        self,
        recipe: str | TetrisRecipe = "tetris",
        *,
        seed: int = 0,
        speed: str = "3 gen/s",
        playing: bool = False,
        **settings: Any,
    ) -> None:
        super().__init__(recipe, settings, seed, playing)
        self._open_training(
            "The best brain so far plays Tetris, beside its weights and curves of lines cleared.",
            CurvePanel(CHARTS, HEIGHT),
            _knobs(self.recipe),
            speed,
        )

    def run(self) -> None:
        self._just_one = False
        super().run()

    def _on_step(self) -> None:
        """A generation can take many seconds, so the button runs the lab until one has ended."""
        self.run()
        self._just_one = True

    def _restart(self, seed: int) -> None:
        self._log, self._just_one, self._next_start = Logbook(), False, 0.0
        self._batch: Batch | None = None
        self._pilot, self._games_shown = Autopilot(Game.start(seed, self.recipe.height)), 0
        self._weights = Image.new("RGB", (WEIGHTS_WIDTH, HEIGHT), PANEL)
        self._trainer = self.recipe.start(seed)
        if plain := ", ".join(self._trainer.uncompiled):
            self._note = f"Could not compile {plain}, so it runs as plain Python, which is slower."
        elif not any(map(callable, self.recipe.features)):
            self._step()

    def _step(self) -> None:
        rows = len(self._log.history)
        while len(self._log.history) == rows and self._has_room():
            self._train()
            self._still_alive()

    def _train(self) -> None:
        started = time.perf_counter()
        if self._batch is None:
            self._batch, self._spent = self._trainer.begin(), 0.0
            self._knobs_then = {name: settings_of(self.recipe)[name] for name in self._numbers}
            self._next_start = started + 1 / self._rate
        self._batch.advance(self._work_seconds)
        self._spent += time.perf_counter() - started
        if len(self._batch.unfinished) == 0:
            row, self._batch = self._trainer.conclude(self._batch), None
            self._log.history.append(row | self._knobs_then, self._spent)
            named = {name_of(feature): w for feature, w in self.champion.weights.items()}
            self._weights = weights_picture(named, "the champion's weights", WEIGHTS_WIDTH)
            self._pilot.use(self.champion)
            if self._just_one:
                self.pause()

    def _advance(self, seconds: float) -> None:
        if (self._batch or time.perf_counter() > self._next_start) and self._has_room():
            self._train()
        if self._pilot.game.is_over():
            self._games_shown += 1
            self._pilot = Autopilot(Game.start(self.seed + self._games_shown, self.recipe.height))
            self._pilot.use(self.champion)
        elif self._pilot.plan:
            self._pilot.tick()

    def _draw(self) -> Image.Image:
        game = game_picture(self._pilot.game, "champion", self._pilot.plan)
        return beside(game, self._weights, self._charts())

    def _status(self) -> str:
        history, said = self._log.history, []
        if len(history):
            best, mean, capped = (history.last(name) for name in ("best", "mean", "capped"))
            said.append(f"Generation {self._log.generation}: best {best:,.0f}, mean {mean:,.0f}.")
            if capped:
                said.append(f"{capped:.0%} of games capped at {self.recipe.max_pieces:,} pieces.")
        if self._batch:
            said.append(f"{len(self._batch.unfinished)} games to go in generation {len(history)}.")
        return " ".join(said) or "Press Run."


def _knobs(recipe: TetrisRecipe) -> dict[str, Any]:
    knobs, now = {}, recipe.search
    if isinstance(now, GeneticSettings):
        smallest = max(20, now.elites + 1)
        knobs["population"] = controls.slider("population", now.population, smallest, 300, 10)
        knobs["mutation_rate"] = controls.slider("mutation rate", now.mutation_rate, 0, 1, 0.05, 2)
        knobs["sigma"] = controls.ladder("mutation size", now.sigma, 0, 0.03, 0.1, 0.3, 1, 2, 5, 10)
    elif isinstance(now, CrossEntropySettings):
        knobs["population"] = controls.slider("population", now.population, 20, 300, 10)
        knobs["elite_share"] = controls.slider("elite share", now.elite_share, 0.05, 1, 0.05, 2)
        knobs["noise"] = controls.ladder(
            "added noise", now.noise, 0, 0.1, 0.3, 1, 2, 4, 10, 30, 100
        )
    return knobs | {
        "games": controls.slider("games each", recipe.games, 1, 20),
        "same_pieces": controls.switch("same pieces", recipe.same_pieces),
    }
