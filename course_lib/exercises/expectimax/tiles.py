"""The checks of `disorder` and `tidiness`."""

import numpy as np
from numpy.random import Generator

from course_lib.exercises.expectimax.stand_ins import disorder, tidiness
from course_lib.exercises.results import diagnose
from course_lib.exercises.searching import search_value, wandered
from course_lib.exercises.trial import Trial
from course_lib.games import Game2048


def judge_disorder(trial: Trial, rng: Generator) -> str:
    lines = [[2, 32, 4, 8], [64, 8, 8, 0], [0, 2, 4, 16], [4, 0, 8, 2], [16, 2, 4, 64]]
    for line in np.array([*lines, *2 ** rng.integers(1, 9, (20, 4))]):
        if (got := search_value(trial, trial(line=line))) != (expected := disorder(line)):
            steps = np.diff(line)
            rises, falls = steps[steps > 0].sum(), -steps[steps < 0].sum()
            suspects = [
                (-falls, "negative falls", "Add up the sizes of the falls, as positive numbers."),
                (rises + falls, "adds both", "Return the smaller of the two totals."),
                (max(rises, falls), "takes the larger", "Return the smaller of the two totals."),
                (min(sum(steps > 0), sum(steps < 0)), "counts steps", "Add up the steps' sizes."),
            ]
            why = diagnose(got, suspects, "Total the rises and the falls of all three steps.")
            raise trial.mistake(*why, expected=str(expected))
    return "A line that only rises or only falls gets 0, and a jumble gets more."


def judge_tidiness(trial: Trial, rng: Generator) -> str:
    trial.supply(disorder=disorder)
    trial.drawn["grid"] = str
    grids = [np.array([[2, 8, 2, 0], [16, 0, 0, 0], [4, 0, 0, 0], [0, 0, 0, 0]])]
    grids += [wandered(Game2048.start(rng), plies, rng).grid() for plies in (20, 60, 100, 140)]
    for grid in grids:
        if (got := search_value(trial, trial(grid=grid))) != (expected := tidiness(grid)):
            room, rows = 20 * np.sum(grid == 0), sum(map(disorder, grid))
            suspects = [
                (room - rows, "rows only", "Count the columns too: grid[:, i]."),
                (room - 2 * rows, "rows only", "Count the columns too: grid[:, i]."),
                (2 * room - expected, "adds disorder", "Disorder is bad. Subtract it."),
                (expected - room * 19 // 20, "cheap room", "Each empty cell is worth 20."),
            ]
            why = diagnose(got, suspects, "It is 20 an empty cell, less eight lines' disorder.")
            raise trial.mistake(*why, expected=str(expected))
    return f"It judged all {len(grids)} boards correctly."
