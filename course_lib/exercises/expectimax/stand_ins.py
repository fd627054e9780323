"""The library's versions, in the shapes that the exercises ask for."""

from typing import Any

import numpy as np


def expectation(outcomes: Any) -> float:
    return float(np.prod(list(outcomes), axis=1).sum())


def pot_after_roll(pot: int) -> float:
    return (5 * pot + 20) / 6


def expected_value(state: Any, depth: int, evaluate: Any) -> float:
    if state.is_over() or depth == 0:
        return state.outcome() if state.is_over() else evaluate(state)
    values = {m: -expected_value(state.play(m), depth - 1, evaluate) for m in state.moves()}
    if not state.is_chance():
        return max(values.values())
    return expectation([(state.probability(move), value) for move, value in values.items()])


def disorder(line: Any) -> int:
    a, b, c, d = line[0], line[1], line[2], line[3]
    return (abs(b - a) + abs(c - b) + abs(d - c) - abs(d - a)) // 2


def tidiness(grid: Any) -> int:
    rows = disorder(grid[0]) + disorder(grid[1]) + disorder(grid[2]) + disorder(grid[3])
    columns = disorder(grid.T[0]) + disorder(grid.T[1]) + disorder(grid.T[2]) + disorder(grid.T[3])
    return int(20 * (16 - np.count_nonzero(grid)) - rows - columns)
