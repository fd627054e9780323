"""The library's versions, in the shapes that the exercises ask for."""

from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.optimize import minimize

from course_lib.learning import log_loss, win_chance

__all__ = ["fit", "log_loss", "split_by_game", "squared_error", "win_chance"]


def squared_error(weights: Any, features: Any, results: Any) -> float:
    return float(np.mean((features @ weights - results) ** 2))


def fit(loss: Any, features: Any, results: Any) -> Any:
    return minimize(loss, np.zeros(features.shape[1]), (features, results)).x


def split_by_game(table: Any, share: float, rng: Generator) -> tuple[Any, Any]:
    games = table["game"].unique()
    is_held = table["game"].isin(rng.permutation(games)[: round(share * len(games))])
    return table[~is_held], table[is_held]
