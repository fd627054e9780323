"""The exercises of lesson 12."""

from functools import partial
from types import SimpleNamespace
from typing import Any

from course_lib.exercises.exercise import Exercise, together
from course_lib.exercises.learning_from_games import models, splitting, stand_ins

__all__ = ["ex1", "ex2", "ex3", "ex4", "ex5", "my_code"]

_exercise = partial(
    Exercise, "12_learning_from_games", banned=("course_lib.learning", stand_ins.__name__)
)

ex1 = _exercise(
    "squared_error",
    ("weights", "features", "results"),
    models.judge_squared_error,
    hints=(
        "features @ weights is an array with one prediction for each row.",
        "Subtract `results` from that, square it with ** 2, and take np.mean.",
    ),
    stand_in=stand_ins.squared_error,
)
ex2 = _exercise(
    "fit",
    ("loss", "features", "results"),
    models.judge_fit,
    hints=(
        "Start from np.zeros(features.shape[1]): one weight for each column.",
        "minimize(f, start) wants an f that takes only the weights. Define one inside fit, "
        "which returns loss(weights, features, results).",
        "minimize returns a report. The weights are its .x",
    ),
    stand_in=stand_ins.fit,
)
ex3 = _exercise(
    "win_chance",
    ("weights", "features"),
    models.judge_win_chance,
    hints=(
        "Begin with the same sums as before, features @ weights. np.exp works on a whole array.",
        "1 / (1 + np.exp(-sums)). Mind the minus sign, and the brackets.",
    ),
    stand_in=stand_ins.win_chance,
)
ex4 = _exercise(
    "log_loss",
    ("weights", "features", "results"),
    models.judge_log_loss,
    hints=(
        "points = (results + 1) / 2 turns -1, 0 and 1 into 0, 0.5 and 1.",
        "chance = np.clip(win_chance(weights, features), 1e-9, 1 - 1e-9)",
        "Each row costs -points * np.log(chance) - (1 - points) * np.log(1 - chance).",
    ),
    stand_in=stand_ins.log_loss,
)
ex5 = _exercise(
    "split_by_game",
    ("table", "share", "rng"),
    splitting.judge_split_by_game,
    hints=(
        'games = table["game"].unique() lists each game once. They need not be 0, 1, 2...',
        "rng.permutation(games)[:count] picks `count` different games.",
        'is_held = table["game"].isin(held) is True for their rows, and ~is_held for the rest.',
    ),
    stand_in=stand_ins.split_by_game,
)


def my_code(*answers: Any) -> SimpleNamespace:
    """Your functions. The library's stands in for any unwritten one, and a line says so."""
    return together((ex1, ex2, ex3, ex4, ex5), answers)
