"""AlphaZero's loss, for a network whose outputs are a logit for each action and then a value."""

from typing import NamedTuple

import numpy as np

from course_lib.learning.mlp import Floats

ILLEGAL = -1.0  # In a policy target, this marks an action that the position does not allow.


class Examples(NamedTuple):
    """Positions with their targets. Each array has a row for each position."""

    inputs: Floats
    policies: Floats
    values: Floats


def policy_value_loss(
    outputs: Floats, policies: Floats, values: Floats
) -> tuple[float, float, Floats]:
    """Return the mean cross-entropy, the mean squared error, and the gradient of their sum.

    The softmax covers only the legal actions. The value is the tanh of the last output.
    """
    is_legal, targets = policies != ILLEGAL, np.maximum(policies, 0)
    logits = np.where(is_legal, outputs[:, :-1], np.float32(-1e9))
    logits -= logits.max(axis=1, keepdims=True)
    priors = np.exp(logits)
    totals = priors.sum(axis=1, keepdims=True)
    predicted = np.tanh(outputs[:, -1])
    errors, gradient = predicted - values, np.empty_like(outputs)
    gradient[:, :-1] = priors / totals - targets
    gradient[:, -1] = 2 * errors * (1 - predicted**2)
    cross_entropy = np.log(totals).sum() - np.vdot(targets, logits)
    count = len(outputs)
    gradient /= count
    return float(cross_entropy) / count, float(errors @ errors) / count, gradient
