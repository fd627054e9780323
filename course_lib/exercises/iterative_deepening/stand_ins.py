"""The library's versions, in the shapes that the exercises ask for."""

import contextlib
from typing import Any

import numpy as np

from course_lib.games import OutOfTime


def steps_left(grid: Any, side: int, goes_right: bool) -> int:
    rows, columns = np.nonzero(grid == side)
    return int(np.sum(len(grid) - columns if goes_right else rows + 1))


def forward_first(state: Any) -> list[Any]:
    return sorted(state.moves(), key=state.is_forward, reverse=True)


def promote(moves: Any, best: Any) -> list[Any]:
    return sorted(moves, key=lambda move: move != best)


def deepen(moves: Any, search: Any) -> Any:
    with contextlib.suppress(OutOfTime):
        for depth in range(1, 100):
            result = search(depth, moves)
            moves = promote(moves, result.move)
            if abs(result.value) > 1_000_000:
                break
    return moves[0]


def score_and_margin(scores: Any) -> tuple[float, float]:
    return float(np.mean(scores)), float(2 * np.sqrt(np.var(scores) / len(scores)))
