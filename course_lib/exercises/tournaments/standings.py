"""The checks of the ratings, and of the circles that they cannot show."""

from typing import Any

import numpy as np
from numpy.random import Generator

from course_lib.exercises.results import as_numbers, require
from course_lib.exercises.tournaments.stand_ins import expected_score, find_circles, fit_ratings
from course_lib.exercises.trial import Trial, brief


def judge_expected_score(trial: Trial, rng: Generator) -> str:
    cases: Any = [(400.0, 0.0), (50.0, 150.0), (rng.uniform(0, 900, 3).round(), 300.0)]
    for rating, rival in cases:
        right, lead = expected_score(rating, rival), (rating - rival) / 400
        suspects = [
            (1 - right, "backwards", "The higher rating should expect more than a half."),
            (1 / (1 + np.exp(-lead)), "base e", "This scale uses powers of 10."),
        ]
        got = trial(rating=rating, rival=rival)
        require(trial, got, right, suspects, "The power of 10 is all of (rival - rating) / 400.")
    return "Only the gap matters, and 400 points is ten to one."


def _points(rng: Generator, players: int) -> Any:
    """Some pairs meet more often than others."""
    wins = 1.0 * rng.integers(2, 12, (players, players))
    return wins * (1 - np.eye(players))


def judge_fit_ratings(trial: Trial, rng: Generator) -> str:
    trial.supply(expected_score=expected_score)
    chain = np.array([[0.0, 30, 0], [10, 0, 3], [0, 1, 0]])
    for points in (np.array([[0.0, 10], [1, 0]]), chain, _points(rng, 5)):
        right, got = fit_ratings(points), as_numbers(trial(points=points), (len(points),))
        if got is None:
            why = "wrong shape", "Return one finite rating for each player."
        elif np.allclose(got, right, atol=2):
            continue
        elif np.allclose(got - got.mean(), right, atol=2):
            why = "not centred", "Take away their mean at the end, so that they add up to 0."
        elif np.ptp(got) > 3 * np.ptp(right):
            why = "overshoots", "They are far too wide. Divide each surprise by all their games."
        elif got @ right < 0:
            why = "wrong way", "More points than expected should raise a rating. Sum along axis=1."
        elif np.ptp(got) < np.ptp(right):
            why = "stops early", "They are still too close together. Repeat the step 1,000 times."
        else:
            why = "wrong ratings", "Expected points are the games of a pair × the expected score."
        raise trial.mistake(*why, expected=brief(right.round()))
    return "Everybody's expected points now equal the points that they won."


def judge_find_circles(trial: Trial, rng: Generator) -> str:
    circle, level = np.array([[0.0, 2, 0], [0, 0, 2], [2, 0, 0]]), 1 - np.eye(3)
    for points in (circle, circle.T, np.tri(3, k=-1), level, _points(rng, 5), _points(rng, 6)):
        result, right = trial(points=points), find_circles(points)
        is_list = isinstance(result, list | set | tuple)
        if not is_list or any(as_numbers(trio, (3,)) is None for trio in result):
            raise trial.mistake(
                "not a list of triples", "Return a list of (i, j, k). It may be empty."
            )
        got = sorted(tuple(np.roll(trio, -np.argmin(trio)).tolist()) for trio in result)
        if got == right:
            continue
        if sorted(set(got)) == right:
            why = "repeats", "(0, 1, 2) and (1, 2, 0) are one circle. Keep it once."
        elif got == find_circles(points.T):
            why = "backwards", "In (i, j, k), i beats j: points[i, j] > points[j, i]."
        elif points is level:
            why = "counts ties", "A level match is not a win."
        elif set(got) < set(right):
            why = "one way only", "It misses some. In a circle, k may be a lower number than j."
        else:
            why = "not a circle", "All three must hold: i beats j, j beats k, and k beats i."
        raise trial.mistake(*why, expected=brief(right))
    return "It finds each circle once."
