"""The checks of the two losses, of `win_chance` and of `fit`."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from course_lib.exercises.learning_from_games.stand_ins import log_loss, squared_error, win_chance
from course_lib.exercises.results import as_numbers, require
from course_lib.exercises.trial import Trial, brief
from course_lib.learning import fit_linear, fit_logistic


def _cases(rng: Generator) -> Iterator[tuple[Any, Any, Any]]:
    """Weights, features and results."""
    yield np.array([0.5, -1.0]), np.array([[2.0, 0], [1, 2], [0, -1]]), np.array([1, -1, -1])
    for rows, columns in ((4, 1), (5, 3), (6, 6), (40, 6)):
        features = 1.0 * rng.integers(-3, 4, (rows, columns))
        yield rng.uniform(-0.7, 0.7, columns).round(2), features, rng.integers(-1, 2, rows)


def judge_squared_error(trial: Trial, rng: Generator) -> str:
    for weights, features, results in _cases(rng):
        misses = features @ weights - results
        suspects = [
            (np.sum(misses**2), "sums", "That is the total. Take the mean, over the rows."),
            (np.mean(misses) ** 2, "squares the mean", "Square each miss, and then take the mean."),
            (np.mean(misses), "no square", "Square each miss, or they cancel one another."),
            (np.mean(abs(misses)), "no square", "Square each miss, in place of abs."),
            (np.mean(misses**2) ** 0.5, "takes the root", "Leave out the square root."),
        ]
        got = trial(weights=weights, features=features, results=results)
        require(trial, got, np.mean(misses**2), suspects, "A miss is prediction - result.")
    return "It is the mean squared miss, on tables of every shape."


def judge_fit(trial: Trial, rng: Generator) -> str:
    cases = [(squared_error, fit_linear, np.array([[2.0], [-1], [1]]), np.array([1, -1, -1]))]
    for loss, best in ((squared_error, fit_linear), (log_loss, fit_logistic)):
        features = rng.normal(size=(200, 3)).round(1)
        results = np.sign(features @ [1.5, -1, 0.5] + rng.normal(size=200))
        cases.append((loss, best, features, results))
    for loss, best, features, results in cases:
        result = trial(loss=trial.excused(loss), features=features, results=results)
        expected, linear = best(features, results), fit_linear(features, results)
        if hasattr(result, "x"):
            why = "returns the report", "That is all of minimize's report. The weights are its .x"
        elif (got := as_numbers(result, expected.shape)) is None:
            why = "wrong shape", "It should return one weight for each column of `features`."
        elif np.allclose(got, expected, atol=0.01):
            continue
        elif np.allclose(got, linear, atol=0.01):
            why = "ignores loss", "That fits the squared error. Use the `loss` that is passed in."
        else:
            why = "not the least", "Other weights have a smaller loss. Give minimize the loss."
        raise trial.mistake(*why, expected=brief(expected))
    return "It finds the best weights, for whichever loss it is given."


def judge_win_chance(trial: Trial, rng: Generator) -> str:
    for weights, features, _ in _cases(rng):
        sums, chance = features @ weights, win_chance(weights, features)
        suspects = [
            (1 - chance, "upside down", "A high sum should give a high chance: it is exp(-sum)."),
            (sums, "not squashed", "Those are the sums. Now put each through the sigmoid."),
            (1 + np.exp(-sums), "missing brackets", "Put brackets round all of 1 + exp(-sum)."),
        ]
        got = trial(weights=weights, features=features)
        require(trial, got, chance, suspects, "Each row's chance is 1 / (1 + exp(-sum)).")
    return "Every sum becomes a chance between 0 and 1."


def judge_log_loss(trial: Trial, rng: Generator) -> str:
    trial.supply(win_chance=win_chance)
    for weights, features, results in _cases(rng):
        chance, points = win_chance(weights, features), (results + 1) / 2
        won, lost = -np.log(chance), -np.log(1 - chance)
        right, raw = log_loss(weights, features, results), results * won + (1 - results) * lost
        suspects = [
            (-right, "negative", "The log of a chance is negative. A cost should be positive."),
            (right * len(results), "sums", "That is the total. Take the mean, over the rows."),
            (raw.mean(), "results for points", "First turn -1, 0 and 1 into 0, 0.5 and 1."),
            (np.mean(points * won), "wins only", "A lost game costs something too."),
            (log_loss(weights, features, 2 * (results > 0) - 1), "draws", "A draw is 0.5 points."),
        ]
        got = trial(weights=weights, features=features, results=results)
        require(trial, got, right, suspects, "A win costs -log(chance), a defeat -log(1 - chance).")
    with np.errstate(all="ignore"):
        got = trial(weights=np.ones(1), features=np.full((2, 1), 50.0), results=np.array([1, -1]))
    if (number := as_numbers(got, ())) is None or number < 3:
        message = "This chance rounds to exactly 1, and log(0) is infinite. Use np.clip on it."
        raise trial.mistake("log of zero", message)
    return "Confident mistakes cost the most, and nothing is ever infinite."
