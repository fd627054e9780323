"""The parts of proximal policy optimisation (PPO).

The readable version is textbook/policy_gradients.py. Every gradient here is that of a loss, so a
step against it improves the policy.
"""

import numpy as np
from numpy.typing import NDArray

from course_lib.learning.mlp import Floats
from course_lib.support.compiling import compiled


def softmax(logits: Floats) -> Floats:
    """Return a row of probabilities for each row of logits."""
    # NumPy reduces short rows slowly, and long columns quickly.
    weights = np.ascontiguousarray(logits.T)
    weights = np.exp(weights - weights.max(axis=0))
    return (weights / weights.sum(axis=0)).T


@compiled
def advantages(td_errors: Floats, is_last: NDArray[np.bool_], decay: float) -> Floats:
    """Return the generalised advantage estimates, for `decay` = γλ.

    The arrays have a row for each step, and a column for each environment. `is_last` marks the last
    step of an episode.
    """
    found = td_errors.copy()
    for step in range(len(found) - 2, -1, -1):
        for env in range(found.shape[1]):
            if not is_last[step, env]:
                found[step, env] += decay * found[step + 1, env]
    return found


def clipped_weights(ratios: Floats, advantages: Floats, clip: float) -> Floats:
    """Return the weight of each action's log-probability in the gradient of PPO's objective."""
    return ratios * advantages * ((ratios - 1) * np.sign(advantages) <= clip)


def policy_gradient(probabilities: Floats, actions: NDArray[np.int64], weights: Floats) -> Floats:
    """Return the gradient for the logits of minus the mean of weight × log π(action)."""
    gradient = probabilities.copy(order="K")
    gradient[np.arange(len(actions)), actions] -= 1
    gradient *= weights[:, None] / len(actions)
    return gradient


def entropy_and_gradient(probabilities: Floats) -> tuple[float, Floats]:
    """Return the mean entropy of the rows, and the gradient for the logits of minus that mean."""
    terms = probabilities * np.log(probabilities + np.float32(1e-30))
    negated = terms.sum(axis=1, keepdims=True)
    return -float(negated.mean()), (terms - probabilities * negated) / len(terms)


def gaussian_log_density(means: Floats, log_spreads: Floats, actions: Floats) -> Floats:
    """Return each action's log-density, without the constant that cancels in a ratio."""
    return -(((actions - means) * np.exp(-log_spreads)) ** 2 / 2 + log_spreads).sum(axis=1)


def gaussian_gradients(
    means: Floats, log_spreads: Floats, actions: Floats, weights: Floats
) -> tuple[Floats, Floats]:
    """Return the gradients of minus the mean of weight × log-density, for both parameters.

    `log_spreads` are the logarithms of the standard deviations.
    """
    scores, shares = (actions - means) * np.exp(-log_spreads), weights[:, None] / len(actions)
    return -shares * scores * np.exp(-log_spreads), (shares * (1 - scores**2)).sum(axis=0)
