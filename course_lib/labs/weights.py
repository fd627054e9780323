"""Watch the weights of a Slider evaluation being learned, beside how well they play."""

from typing import Any

from PIL import Image

from course_lib.experiments import RegressionRecipe, TDRecipe
from course_lib.experiments.slider import MODELS
from course_lib.labs import controls
from course_lib.labs.training import TrainingLab
from course_lib.players.slider import FEATURES
from course_lib.players.slider.self_play import PLAYERS
from course_lib.views.images import beside
from course_lib.views.live_curves import Chart, CurvePanel
from course_lib.views.style import GREEN, ORANGE, PALE, PURPLE, SKY, VERMILION, YELLOW
from course_lib.views.weights import HEIGHT, weights_picture

REST_AFTER = 500  # games
COLOURS = (YELLOW, SKY, ORANGE, GREEN, PURPLE, VERMILION)
CHARTS = (
    Chart("weights", {f"w_{name}": c for name, c in zip(FEATURES, COLOURS, strict=True)}),
    Chart("score against equal weights, on 50 unseen openings", {"best": PALE}, is_share=True),
)


class WeightsLab(TrainingLab):
    """For "slider-td" and "slider-regression". Keywords are the recipe's settings."""

    _recipes, _saved_as = (TDRecipe, RegressionRecipe), "weights"

    def __init__(
        self,
        recipe: str | TDRecipe | RegressionRecipe = "slider-td",
        *,
        seed: int = 0,
        speed: str | None = None,
        playing: bool = False,
        **settings: Any,
    ) -> None:
        super().__init__(recipe, settings, seed, playing)
        is_td = isinstance(self.recipe, TDRecipe)
        self._unit = "game" if is_td else "fit"
        self._steps_are = f"{self._unit}s"
        self._open_training(
            "Six weights as bars and as curves, over a curve of their score against equal weights.",
            CurvePanel(CHARTS, HEIGHT, 700, self._unit),
            _td_knobs(self.recipe) if is_td else _regression_knobs(self.recipe),
            speed or ("30 games/s" if is_td else "3 fits/s"),
        )

    def _train(self) -> None:
        super()._train()
        if len(self._log.history) == REST_AFTER:
            self.pause()

    def _draw(self) -> Image.Image:
        return beside(
            weights_picture(self.champion._asdict(), "the weights now", 212), self._charts()
        )

    def _status(self) -> str:
        count = len(self._log.history)
        if count == 0:
            return ""
        said = f"{self._unit.title()} {count}: it scores {self._log.history.last('best'):.0%}."
        return f"Done. {said} Press Run for more." if count == REST_AFTER else said


def _td_knobs(recipe: TDRecipe) -> dict[str, Any]:
    return {
        "lam": controls.slider("lambda", recipe.lam, 0, 1, 0.05, 2),
        "rate": controls.ladder(
            "learning rate", recipe.rate, 0, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10
        ),
        "depth": controls.slider("depth", recipe.depth, 1, 4),
        "leaf": controls.switch("use the leaf", recipe.leaf),
    }


def _regression_knobs(recipe: RegressionRecipe) -> dict[str, Any]:
    knobs = {
        "games": controls.ladder("games per fit", recipe.games, 1, 3, 10, 30, 100, 300),
        "players": controls.menu("played by", recipe.players, PLAYERS),
    }
    if isinstance(recipe.model, str):
        knobs["model"] = controls.menu("model", recipe.model, MODELS)
    return knobs
