"""The parts of deep Q-learning (DQN). The readable version is textbook/deep_q_learning.py."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from course_lib.learning.mlp import Floats


class Transitions(NamedTuple):
    """Steps of experience. Each array has a row for each step."""

    states: Floats
    actions: NDArray[Any]
    rewards: Floats
    next_states: Floats
    terminated: NDArray[np.bool_]  # It is false when only a time limit ended the episode.


class ReplayBuffer:
    """The newest `capacity` transitions, whose states have `width` numbers."""

    def __init__(self, capacity: int, width: int) -> None:
        self.capacity, self.added = capacity, 0
        states, next_states = np.zeros((2, capacity, width), np.float32)
        actions, rewards = np.zeros(capacity, np.int32), np.zeros(capacity, np.float32)
        self._rows = Transitions(states, actions, rewards, next_states, np.zeros(capacity, bool))

    def __len__(self) -> int:
        return min(self.added, self.capacity)

    def add(self, new: Transitions) -> None:
        rows = np.arange(self.added, self.added + len(new.rewards)) % self.capacity
        for stored, values in zip(self._rows, new, strict=True):
            stored[rows] = values
        self.added += len(rows)

    def sample(self, count: int, rng: Generator) -> Transitions:
        """Return transitions that are drawn uniformly, with replacement."""
        rows = (rng.random(count) * len(self)).astype(int)  # This is faster than rng.integers.
        return Transitions._make([stored.take(rows, axis=0) for stored in self._rows])

    def snapshot(self) -> dict[str, Any]:
        used = {name: rows[: len(self)].copy() for name, rows in self._rows._asdict().items()}
        return {"added": self.added, **used}

    def restore(self, snapshot: Mapping[str, Any]) -> None:
        self.added = snapshot["added"]
        for name, rows in self._rows._asdict().items():
            rows[: len(self)] = snapshot[name]


def td_targets(
    rewards: Floats, next_q: Floats, terminated: NDArray[np.bool_], gamma: float
) -> Floats:
    """Return r + γ max Q(s′, a′) for each transition, or only r if its episode terminated."""
    return double_targets(rewards, next_q, next_q, terminated, gamma)


def double_targets(
    rewards: Floats, online_q: Floats, target_q: Floats, terminated: NDArray[np.bool_], gamma: float
) -> Floats:
    """Return TD targets in which `online_q` chooses the next action, and `target_q` values it."""
    next_values = target_q[np.arange(len(rewards)), online_q.argmax(axis=1)]
    return rewards + np.float32(gamma) * next_values * ~terminated


def q_loss_gradient(q: Floats, actions: NDArray[Any], targets: Floats) -> Floats:
    """Return the gradient for `q` of the mean squared TD error of the actions that were taken."""
    rows, gradient = np.arange(len(q)), np.zeros_like(q)
    gradient[rows, actions] = 2 / len(q) * (q[rows, actions] - targets)
    return gradient
