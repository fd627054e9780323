"""TD(λ): move each forecast towards the ones that came after it.

TD-Leaf(λ) is the same update. Its forecasts and gradients are those of the position at the end
of each search's principal variation, since that is where the search's value came from.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from course_lib.support.validation import number

Floats = NDArray[np.float64]

SCALE = 0.1  # an evaluation of 10 forecasts a result of 0.76


def surprises(forecasts: ArrayLike, result: float) -> Floats:
    """The temporal differences: how much better things looked one step later."""
    return np.diff(forecasts, append=result)


def credit(surprises: ArrayLike, lam: float) -> Floats:
    """For each step, its own surprise and all later ones, which fade by `lam` a step."""
    totals = np.array(surprises, float)
    for step in reversed(range(len(totals) - 1)):
        totals[step] += lam * totals[step + 1]
    return totals


def forecast(weights: ArrayLike, features: ArrayLike) -> tuple[Floats, Floats]:
    """The expected result, from -1 to 1, and its gradient: for one position, or a row each."""
    counts = np.asarray(features, float)
    value = np.tanh(SCALE * counts @ np.asarray(weights, float))
    return value, SCALE * (1 - value**2)[..., None] * counts


def td_update(
    forecasts: ArrayLike, gradients: ArrayLike, result: float, lam: float, rate: float
) -> Floats:
    """What to add to the weights after one game. `gradients` has a row for each forecast."""
    if np.ndim(forecasts) != 1 or np.ndim(gradients) != 2 or len(gradients) != len(forecasts):  # type: ignore[arg-type]
        raise ValueError("Give a list of forecasts, and a row of gradients for each.")
    credits = credit(surprises(forecasts, number("result", result)), number("lam", lam, 0, 1))
    return number("rate", rate) * credits @ np.asarray(gradients, float)


def learn(
    weights: ArrayLike, features: ArrayLike, result: float, lam: float, rate: float
) -> Floats:
    """The weights after one game. `features` has a row for each of one player's turns."""
    return np.add(weights, td_update(*forecast(weights, features), result, lam, rate))
