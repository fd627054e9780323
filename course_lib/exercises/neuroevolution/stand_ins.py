"""The library's versions, in the shapes that the exercises ask for."""

from typing import Any

import numpy as np
from scipy.special import expit

from course_lib.learning.network import tables
from course_lib.players.rainbow import fitness as climb_fitness

__all__ = ["climb_fitness", "layer", "neuron", "think", "unpack"]


def neuron(inputs: Any, weights: Any, bias: float) -> float:
    return float(layer(inputs, weights, bias))


def layer(inputs: Any, weights: Any, biases: Any) -> Any:
    return expit(np.dot(inputs, weights) + biases)


def unpack(genome: Any, sizes: Any) -> list[tuple[Any, Any]]:
    return [(table[:-1], table[-1]) for table in tables(genome, sizes)]


def think(genome: Any, sizes: Any, inputs: Any) -> Any:
    for weights, biases in unpack(genome, sizes):
        inputs = layer(inputs, weights, biases)
    return inputs
