"""Learn the weights of a Slider evaluation: from a table of games, or by TD-Leaf."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np
from numpy.random import Generator

from course_lib.experiments.exams import LATEST, USUAL_DEPTH, Yardstick
from course_lib.experiments.openings import openings
from course_lib.experiments.protocols import generation_rng, summary
from course_lib.experiments.workers import ALONE, Workers
from course_lib.games import Slider
from course_lib.learning import fit_linear, fit_logistic, temporal_difference
from course_lib.players.slider import EQUAL, FEATURES, Weights, as_weights, features, record_games
from course_lib.players.slider.evaluation import MAX_WEIGHT
from course_lib.players.slider.self_play import MAX_DEPTH, PLAYERS, Referee, leaf_features
from course_lib.support.validation import flag, function, number, one_of, settle, whole_number

MODELS = {"linear": fit_linear, "logistic": fit_logistic}
GOAL = 0.7  # against equal weights, to count as solved


@dataclass(frozen=True)
class RegressionRecipe:
    """Each generation is a fit to a fresh table, so a history shows how much fits differ."""

    name: str
    players: str = "random"
    games: int = 100
    model: str | Callable[..., Any] = "logistic"  # or your own fit(features, results)
    depth: int = USUAL_DEPTH  # in the exam

    def __post_init__(self) -> None:
        one_of("players", self.players, PLAYERS)
        if not callable(self.model):
            one_of("model", self.model, MODELS)
        games = whole_number("games", self.games, 1, 10_000)
        settle(self, games=games, depth=whole_number("depth", self.depth, 1, MAX_DEPTH))

    def start(self, seed: int) -> "RegressionTrainer":
        return RegressionTrainer(self, seed)


@dataclass(frozen=True)
class TDRecipe:
    """Each generation is one game against itself, from which both sides learn."""

    name: str
    lam: float = 0.7
    rate: float = 0.1
    depth: int = USUAL_DEPTH
    leaf: bool = True  # without it, plain TD: the features of the position on the board
    # This one changes no move, and only ever grows: its weight can run away and flatten the tanh.
    ignored: tuple[str, ...] = ("moves_made",)
    leaf_features: Callable[..., Any] = leaf_features
    learn: Callable[..., Any] = temporal_difference.learn

    def __post_init__(self) -> None:
        names = self.ignored if isinstance(self.ignored, list | tuple) else [self.ignored]
        settle(
            self,
            ignored=tuple(one_of("ignored feature", name, FEATURES) for name in names),
            lam=number("lam", self.lam, 0, 1),
            rate=number("rate", self.rate, 0, 100),
            depth=whole_number("depth", self.depth, 1, MAX_DEPTH),
            leaf=flag("leaf", self.leaf),
            leaf_features=function("leaf_features", self.leaf_features),
            learn=function("learn", self.learn),
        )

    def start(self, seed: int) -> "TDTrainer":
        return TDTrainer(self, seed)


class WeightsTrainer:
    """One player, so its `best`, `mean` and `worst` are all its score against equal weights."""

    exam_openings: int  # in each generation

    def __init__(self, recipe: Any, seed: int) -> None:
        self.recipe, self.seed = recipe, seed
        self.champion: Weights = EQUAL
        self._generation, self._yardstick = 0, Yardstick(Slider)

    def step(self, workers: Workers = ALONE) -> dict[str, Any]:
        referee = Referee(self.recipe.depth)
        weights, games = self._learn(referee, generation_rng(self.seed, self._generation))
        try:
            self.champion = as_weights(np.clip(weights, -MAX_WEIGHT, MAX_WEIGHT))
        except (TypeError, ValueError):
            raise ValueError(f"Learning must give six numbers, not {weights!r:.80}.") from None
        count = self.exam_openings if self._generation else LATEST
        exam = referee.result, self.champion, EQUAL, self._generation, count
        score = self._yardstick.measure(*exam)
        self._generation += 1
        return {
            **summary(games, np.array([score]), 0.0),
            "solved": score >= GOAL,
            **{f"w_{name}": weight for name, weight in self.champion._asdict().items()},
        }

    def snapshot(self) -> dict[str, Any]:
        scores = self._yardstick.scores
        return {"weights": self.champion, "generation": self._generation, "scores": scores}

    def restore(self, snapshot: Mapping[str, Any]) -> None:
        self.champion, self._generation = as_weights(snapshot["weights"]), snapshot["generation"]
        self._yardstick.scores = snapshot["scores"]

    def _learn(self, referee: Referee, rng: Generator) -> tuple[Any, int]:
        """The new weights, and how many games they took."""
        raise NotImplementedError


class RegressionTrainer(WeightsTrainer):
    exam_openings = LATEST

    def _learn(self, referee: Referee, rng: Generator) -> tuple[Any, int]:
        recipe = self.recipe
        table = record_games(recipe.games, recipe.players, rng)
        fit = recipe.model if callable(recipe.model) else MODELS[recipe.model]
        return fit(table[[*FEATURES]].to_numpy(float), table["result"].to_numpy()), recipe.games


class TDTrainer(WeightsTrainer):
    exam_openings = 3

    def _learn(self, referee: Referee, rng: Generator) -> tuple[Any, int]:
        recipe, starts = self.recipe, openings(Slider, unseen=False)
        turns, result = referee.self_play(starts[rng.integers(len(starts))], self.champion)
        before = np.array(self.champion)
        after, is_used = before.copy(), [name not in recipe.ignored for name in FEATURES]
        for side, outcome in enumerate((result, -result)):
            rows = [self._features(*turn) for turn in turns[side::2] if not self._sees_end(*turn)]
            if rows:
                table = np.array(rows) * is_used
                learned = recipe.learn(before.copy(), table, outcome, recipe.lam, recipe.rate)
                if np.shape(learned) != before.shape:
                    return learned, 1  # for `step` to refuse
                after += learned - before
        return after, 1

    def _features(self, state: Slider, line: list[int]) -> Any:
        row = self.recipe.leaf_features(state, line) if self.recipe.leaf else features(state)
        if np.shape(row) != (len(FEATURES),):
            raise ValueError(f"leaf_features must give six numbers, not {row!r:.80}.")
        return row

    def _sees_end(self, state: Slider, line: list[int]) -> bool:
        """Then the search's forecast is the result itself, and owes nothing to the weights."""
        return self.recipe.leaf and reduce(Slider.play, line, state).is_over()


REGRESSION = RegressionRecipe("slider-regression")
TD = TDRecipe("slider-td")
