"""A network and an optimiser that are simple enough for a check to follow by hand."""

from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray

from course_lib.exercises.trial import brief
from course_lib.exercises.verdict import Mistake

Array = NDArray[Any]


def small_numbers(rng: Generator, *shape: int) -> Array:
    """Return an array of numbers from -2 to 2, which are easy to read."""
    return rng.uniform(-2, 2, shape).round(1)


class Linear:
    """A network with the methods of `MLP`, whose outputs are `inputs @ weights`."""

    def __init__(self, weights: ArrayLike) -> None:
        self.parameters = np.array(weights, float).ravel()
        self.sizes, self._given = np.shape(weights), brief(np.array(weights))

    def __call__(self, inputs: ArrayLike) -> Array:
        return self.forward(inputs)[-1]

    def forward(self, inputs: ArrayLike) -> list[Array]:
        rows = np.asarray(inputs, float)
        if rows.shape[1:] != self.sizes[:1]:
            raise Mistake(
                "not a table of inputs",
                f"A network takes a row of {self.sizes[0]} inputs for each example, and it was "
                f"given the shape {rows.shape}. For one example x, use network([x])[0].",
            )
        # The middle item stands for a hidden layer, so that only [-1] finds the outputs.
        return [rows, rows + 7, rows @ self.parameters.reshape(self.sizes)]

    def backward(self, activations: list[Array], output_gradient: ArrayLike) -> Array:
        if not (isinstance(activations, list | tuple) and len(activations) == 3):
            message = "Give backward the whole list that network.forward returned, and a gradient."
            raise Mistake("not the activations", message)
        return (activations[0].T @ np.asarray(output_gradient, float)).ravel()

    def __repr__(self) -> str:
        return f"one layer, whose weights were {self._given} before the call"


class Descent:
    """Plain gradient descent, which records the gradient of each step."""

    def __init__(self, network: Linear, rate: float) -> None:
        self._network, self._rate, self.gradients = network, rate, list[Array]()

    def step(self, gradient: ArrayLike) -> None:
        if np.shape(gradient) != self._network.parameters.shape:
            raise Mistake(
                "skips backward",
                "optimiser.step needs the gradient for the weights. Get it from the gradient for "
                "the outputs, with backward(activations, gradient).",
            )
        self.gradients.append(np.array(gradient, float))
        self._network.parameters -= self._rate * self.gradients[-1]

    def __repr__(self) -> str:
        return f"gradient descent, with the rate {self._rate}"
