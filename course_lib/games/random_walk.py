"""Sutton's random walk: five squares in a row. Leaving by the right pays 1, and by the left 0."""

import numpy as np
from numpy.random import Generator

__all__ = ["SQUARES", "TRUE_VALUES", "walk"]

SQUARES = 5
TRUE_VALUES = np.arange(1, SQUARES + 1) / (SQUARES + 1)  # the chance of leaving by the right


def walk(rng: Generator) -> tuple[list[int], int]:
    """The squares visited, from the middle one, and what the walk paid."""
    squares = [SQUARES // 2]
    while 0 <= squares[-1] < SQUARES:
        squares.append(squares[-1] + (1 if rng.random() < 0.5 else -1))
    return squares[:-1], int(squares[-1] == SQUARES)
