"""The checks of `count_neighbours` and `next_state`."""

import contextlib
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from course_lib.exercises.cellular_automata.stand_ins import count_neighbours, next_state
from course_lib.exercises.results import Suspect, as_numbers, diagnose, one_number, picture
from course_lib.exercises.trial import Trial
from course_lib.exercises.verdict import Mistake

BLINKER = np.array([[0, 0, 0], [1, 1, 1], [0, 0, 0]])


def judge_count(trial: Trial, rng: Generator) -> str:
    trial.drawn["grid"] = picture
    full = np.ones((3, 3), int)
    cases = [(BLINKER, 1, 1), (full, 1, 1), (full, 0, 0), (full, 2, 2)]
    for shape in ((4, 4), (3, 6), (6, 3), (1, 1), (7, 7)):
        grid = rng.integers(2, size=shape)
        cases += [(grid, row, column) for row, column in np.ndindex(shape)]
    for grid, row, column in cases:
        got = one_number(trial, trial(grid=grid, row=row, column=column), ", from 0 to 8.")
        if got != (expected := count_neighbours(grid, row, column)):
            otherwise = "Count the live ones among the cells that touch it and are on the grid."
            mistake = trial.mistake("wrong answer", otherwise, expected=str(expected))
            suspects = _consistent(trial, cases, _miscounts(grid, row, column))
            raise Mistake(*diagnose(got, suspects, otherwise), mistake.evidence)
    return f"It counted round all {len(cases)} cells correctly, edges and corners included."


def _consistent(trial: Trial, cases: list[Any], suspects: Iterator[Suspect]) -> list[Suspect]:
    """Counts are small, so one match may be chance. Keep the mistakes that fit every case."""
    kept = list(suspects)
    for grid, row, column in cases:
        with contextlib.suppress(Mistake):
            got = as_numbers(trial(grid=grid, row=row, column=column), ())
            fitting = {name for count, name, _ in _miscounts(grid, row, column) if count == got}
            kept = [suspect for suspect in kept if suspect[1] in fitting]
    return kept


def _miscounts(grid: Any, row: int, column: int) -> Iterator[Suspect]:
    right, own = count_neighbours(grid, row, column), grid[row, column]
    itself = "This cell is alive, and the count is one too high: are you counting the cell itself?"
    yield right + own, "counts itself", itself
    sliced = grid[row - 1 : row + 2, column - 1 : column + 2].sum()
    empty = "At an edge, a slice that starts at -1 comes out empty. Start it at max(0, ...)."
    for count in (sliced, sliced - own):
        yield count, "negative slice", empty
    block = np.pad(grid, 1)[row : row + 3, column : column + 3]
    yield block.flat[1::2].sum(), "no diagonals", "The four diagonal cells are neighbours too."
    short = "The row below and the column to the right are missed: a range stops before its end."
    yield block[:2, :2].sum() - own, "stops short", short
    wraps = "Beyond the edge is dead. But to Python, index -1 means the far side: leave it out."
    for wrapped in (np.pad(np.pad(grid, (1, 0), "wrap"), (0, 1)), np.pad(grid, 1, "wrap")):
        yield wrapped[row : row + 3, column : column + 3].sum() - own, "wraps round", wraps
    rows, columns = np.indices(grid.shape)
    first = "Row 0 and column 0 are on the grid too: test with 0 <= r, not 0 < r."
    yield count_neighbours(grid * (rows * columns > 0), row, column), "skips the first", first
    square = "This grid is not square. len(grid) is only its number of rows: use grid.shape."
    yield count_neighbours(grid * (columns < len(grid)), row, column), "assumes a square", square


def judge_next_state(trial: Trial, rng: Generator) -> str:
    for alive, neighbours in np.ndindex(2, 9):
        got = as_numbers(trial(alive=alive, neighbours=neighbours), ())
        if got is None or got not in (0, 1):
            raise trial.mistake("not a state", "It should return 1 for alive or 0 for dead.")
        if got != (expected := next_state(alive, neighbours)):
            if not alive:
                why = ("birth", "A dead cell comes alive only with exactly three neighbours.")
            elif neighbours < 2:
                why = "loneliness", "A live cell with fewer than two neighbours dies."
            elif neighbours > 3:
                why = "overcrowding", "A live cell with more than three neighbours dies."
            else:
                why = "survival", "A live cell with two or three neighbours lives on."
            raise trial.mistake(*why, expected=str(expected))
    return "All 18 cases follow the four rules."
