"""Grade Connect Four moves against the exact solver."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from course_lib.games import ConnectFour
from course_lib.support.paths import course_root

Solved = tuple[ConnectFour, Mapping[int, int]]
SOLVED_FILE = "data/connect4/solved.csv"


def solved_positions() -> list[Solved]:
    """Each with every legal column's outcome under perfect play: -1, 0 or 1, for the mover."""
    table = pd.read_csv(course_root() / SOLVED_FILE, dtype={"moves": str}, index_col="moves")
    positions: list[Solved] = []
    for moves, scores in zip(table.index, table.to_numpy(), strict=True):
        state = ConnectFour.parse(moves)
        positions.append((state, {c: int(np.sign(scores[c])) for c in sorted(state.moves())}))
    return positions


def grade(choose: Callable[[ConnectFour], Any], positions: Sequence[Solved] | None = None) -> float:
    """The share of the positions in which no column is better than the one chosen."""
    right = []
    for state, outcomes in solved_positions() if positions is None else positions:
        answer = choose(state)
        if (column := getattr(answer, "move", answer)) not in list(outcomes):
            raise ValueError(f"A player chose {column!r:.60}, and the moves are {list(outcomes)}.")
        right.append(outcomes[column] == max(outcomes.values()))
    return float(np.mean(right))
