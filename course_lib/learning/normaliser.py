"""Give a network inputs of about 1, whatever the units of the observations are."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from course_lib.learning.mlp import MLP, Floats
from course_lib.learning.network import Network, tables

SMALLEST_SPREAD = 1e-4  # relative to the mean, since float32 cannot resolve much less


class Normaliser:
    """The running mean and standard deviation of each number in an observation.

    A number that has only been 0 or 1 is left unchanged, since a rare 1 would become huge.
    """

    def __init__(self, width: int) -> None:
        self._count, self._is_flag = 0, np.ones(width, bool)
        self._mean, self._variance = np.zeros(width), np.zeros(width)
        self._refresh()

    def __call__(self, observations: Floats) -> Floats:
        return (observations - self._shift) * self._scale

    def update(self, observations: Floats) -> None:
        total, values = self._count + len(observations), observations.astype(float)
        share, change = len(values) / total, values.mean(axis=0) - self._mean
        self._variance += share * (values.var(axis=0) - self._variance + (1 - share) * change**2)
        self._mean += share * change
        self._is_flag &= ((values == 0) | (values == 1)).all(axis=0)
        self._count = total
        self._refresh()

    def folded_into(self, network: MLP) -> Network:
        """Return a network that gives the same outputs from the observations themselves."""
        parameters = network.parameters.astype(float)
        first = tables(parameters, network.sizes)[0]
        first[:-1] *= self._scale[:, None]
        first[-1] -= self._shift @ first[:-1]
        return Network(network.sizes, parameters, "relu")

    def snapshot(self) -> dict[str, Any]:
        arrays = {"mean": self._mean, "variance": self._variance, "is_flag": self._is_flag}
        return {"count": self._count} | {name: each.copy() for name, each in arrays.items()}

    def restore(self, snapshot: Mapping[str, Any]) -> None:
        self._mean[:], self._variance[:] = snapshot["mean"], snapshot["variance"]
        self._count, self._is_flag[:] = snapshot["count"], snapshot["is_flag"]
        self._refresh()

    def _refresh(self) -> None:
        spread = np.sqrt(self._variance)
        is_constant = spread <= SMALLEST_SPREAD * abs(self._mean) + 1e-7
        spread = np.where(is_constant, np.maximum(abs(self._mean), 1), spread)
        self._shift = np.where(self._is_flag, 0, self._mean).astype(np.float32)
        self._scale = np.where(self._is_flag, 1, 1 / spread).astype(np.float32)
