"""The library's versions, in the shapes that the exercises ask for."""

from typing import Any

import numpy as np

from course_lib.experiments.coevolution import pick_rivals, survival
from course_lib.experiments.grading import grade
from course_lib.players.connect_four.senses import SENSES, cells

__all__ = ["encode", "grade", "pick_rivals", "strongest_column", "survival"]


def encode(state: Any) -> Any:
    inputs = np.zeros(SENSES["cells"])
    cells(state, inputs)
    return inputs


def strongest_column(outputs: Any, state: Any) -> int:
    return max(state.moves(), key=outputs.__getitem__)
