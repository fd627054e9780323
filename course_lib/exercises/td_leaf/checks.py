"""The checks of lesson 13."""

from functools import reduce
from typing import Any

import numpy as np
from numpy.random import Generator

from course_lib.exercises.results import as_pair, require
from course_lib.exercises.td_leaf.stand_ins import credit, forecast, learn, surprises
from course_lib.exercises.trial import Trial, brief
from course_lib.games import Slider
from course_lib.players import random_player
from course_lib.players.slider import features


def judge_surprises(trial: Trial, rng: Generator) -> str:
    cases = [(np.array([0.5, 0.7, 0.4]), 1.0), (np.array([0.25]), -1.0)]
    cases += [(rng.uniform(-1, 1, count).round(2), end) for count, end in ((2, 0.0), (9, -1.0))]
    for forecasts, result in cases:
        got, right = trial(forecasts=forecasts, result=result), surprises(forecasts, result)
        if isinstance(got, list | np.ndarray) and np.size(got) == len(forecasts) - 1:
            raise trial.mistake("forgets the result", "One short: the result is a surprise too.")
        suspects = [
            (-right, "backwards", "Later minus earlier, so that good news is positive."),
            (result - forecasts, "all from the result", "Compare each with the next forecast."),
        ]
        require(trial, got, right, suspects, "Each is what came next, minus the forecast.")
    return "Each forecast is compared with the next, and the last with the result."


def judge_credit(trial: Trial, rng: Generator) -> str:
    cases = [(np.array([0.2, -0.4, 0.8]), lam) for lam in (0.5, 0.0, 1.0)]
    cases += [(rng.uniform(-1, 1, count).round(2), 0.7) for count in (1, 5, 30)]
    for differences, lam in cases:
        fading, later = lam ** np.arange(len(differences)), np.append(differences[1:], 0)
        from_start = (fading * differences)[::-1].cumsum()[::-1]
        suspects = [
            (credit(differences[::-1], lam)[::-1], "looks back", "Add the later surprises."),
            (differences + lam * later, "one step only", "Every later one counts. Work backwards."),
            (credit(differences, 1), "ignores lam", "Each later surprise fades by `lam` a step."),
            (from_start, "fades from the start", "The power is the distance from this step."),
            (credit(differences, lam)[::-1], "reversed", "The right numbers, last step first."),
        ]
        got, rule = trial(differences=differences, lam=lam), "Each is its own + lam × the next's."
        require(trial, got, credit(differences, lam), suspects, rule)
    return "Every surprise reaches back, fading as it goes."


def _positions(rng: Generator) -> list[tuple[Any, Any]]:
    """Weights, and rows of features."""
    cases = [(np.array([2.0, 1]), np.array([[1.0, 2], [0, -3], [4, 1]]))]
    for shape in ((1, 6), (6, 6), (20, 6)):
        cases.append((rng.uniform(0.2, 2, 6).round(1), 1.0 * rng.integers(-3, 4, shape)))
    return cases


def judge_forecast(trial: Trial, rng: Generator) -> str:
    for weights, rows in _positions(rng):
        values, gradients = as_pair(trial(weights=weights, rows=rows))
        if values is None:
            raise trial.mistake("not a pair", "Return two things: the values, and the gradients.")
        (right, slopes), sums = forecast(weights, rows), rows @ weights
        if np.ndim(values) != 1:
            message = "The values come first, one for each row, from the sums `rows @ weights`."
            raise trial.mistake("values are a table", message, expected=brief((right, slopes)))
        suspects = [
            (np.tanh(sums), "no scale", "Multiply the sums by 0.1, inside the tanh."),
            (0.1 * sums, "not squashed", "Put those through np.tanh."),
        ]
        require(trial, values, right, suspects, "First come the values: tanh(0.1 × each sum).")
        twice = 0.1 * (1 - np.tanh(right) ** 2)[:, None] * rows
        suspects = [
            (10 * slopes, "gradient without the scale", "The 0.1 is in the gradient too."),
            (0.1 * rows, "ignores the tanh", "Multiply each row by 1 - its value squared."),
            (twice, "tanh twice", "The values have been through the tanh already."),
        ]
        require(trial, gradients, slopes, suspects, "A gradient is 0.1 × (1 - value²) × its row.")
    return "The values are right, and so are their gradients."


def judge_leaf_features(trial: Trial, rng: Generator) -> str:
    for size, plies, length in [(4, 2, 2), (4, 2, 1), (4, 3, 0), *((6, 12, n) for n in (3, 4, 5))]:
        states, moves = [Slider.start(size)], []
        for _ in range(plies + length):
            moves.append(random_player(states[-1], rng))
            states.append(states[-1].play(moves[-1]))
        state, line = states[plies], moves[plies:]
        root, leaf = (np.array(features(s)) for s in (state, reduce(Slider.play, line, state)))
        sign, walk = (-1) ** length, "Play the line first: state = state.play(move), for each move."
        suspects = [
            (-sign * leaf, "wrong side", "Turn them round after an odd number of moves, only."),
            (leaf * [sign, sign, sign, sign, 1, sign], "spares one", "Change moves_made's too."),
            (root, "stays at the root", walk),
            (sign * root, "stays at the root", walk),
        ]
        got = trial(state=state, line=line)
        require(trial, got, sign * leaf, suspects, "Take the features after the whole line.")
    return "They are the leaf's features, as the player at the root sees them."


def judge_learn(trial: Trial, rng: Generator) -> str:
    trial.supply(surprises=surprises, credit=credit, forecast=forecast)
    for (weights, rows), result in zip(_positions(rng), (1, -1, 0, -1), strict=True):
        lam, rate = (0.5, 2.0) if result == 1 else (0.8, 0.3)
        change = learn(weights, rows, result, lam, rate) - weights
        values, gradients = forecast(weights, rows)
        credits = credit(surprises(values, result), lam)
        suspects = [
            (change, "only the change", "That is the change. Add it to the weights."),
            (weights - change, "wrong way", "Add the change: good news should raise a forecast."),
            (weights + change / rate, "ignores rate", "Multiply the change by `rate`."),
            (weights + change / len(rows), "takes the mean", "Add up the turns; do not average."),
            (weights + change.sum(), "one total", "Every weight moved alike. Sum with axis=0."),
            (learn(weights, rows, result, 0, rate), "ignores lam", "Use each turn's credit."),
            (weights + rate * credits @ rows, "rows for gradients", "Use the gradients."),
        ]
        got = trial(weights=weights, rows=rows, result=result, lam=lam, rate=rate)
        rule = "Add rate × credit × gradient, for every turn."
        require(trial, got, weights + rate * credits @ gradients, suspects, rule)
    return "That is TD(λ)."
