"""The library's versions, in the shapes that the exercises ask for."""

import itertools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from scipy.optimize import root

from course_lib.experiments.ratings import ELO
from course_lib.players import connect_four

__all__ = ["agent", "expected_score", "find_circles", "fit_ratings", "interval", "paired_match"]


def paired_match(
    play: Callable[..., float], a: Any, b: Any, openings: Sequence[Any]
) -> list[float]:
    return [score for each in openings for score in (play(a, b, each), 1 - play(b, a, each))]


def interval(points: float, games: int) -> tuple[float, float]:
    wins, losses = points + 2, games - points + 2
    return tuple(
        (wins + side * 2 * (wins * losses / (games + 4)) ** 0.5) / (games + 4) for side in (-1, 1)
    )


def expected_score(rating: Any, rival: Any) -> Any:
    return 0.5 + np.tanh((rating - rival) / ELO / 2) / 2


def fit_ratings(points: Any) -> Any:
    def surprises(ratings: Any) -> Any:
        expected = (points + points.T) * expected_score(ratings[:, None], ratings)
        return (points - expected).sum(axis=1) + ratings.mean()

    return root(surprises, np.zeros(len(points))).x


def find_circles(points: Any) -> list[tuple[int, ...]]:
    trios = (trio for trio in itertools.permutations(range(len(points)), 3) if trio[0] == min(trio))
    return [
        t for t in trios if all(points[t[i - 1], t[i]] > points[t[i], t[i - 1]] for i in range(3))
    ]


def agent(state: Any) -> int:
    return connect_four.medium(state).move
