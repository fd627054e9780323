"""The checks of `steps_left` and `forward_first`."""

import itertools

import numpy as np
from numpy.random import Generator

from course_lib.exercises.iterative_deepening.stand_ins import steps_left
from course_lib.exercises.results import diagnose
from course_lib.exercises.searching import as_moves, search_value, wandered
from course_lib.exercises.trial import Trial
from course_lib.games import Counted, Slider

SMALL = Slider.parse("+ + + + \n + + B V \n H + + + \n V + + H")


def judge_steps_left(trial: Trial, rng: Generator) -> str:
    trial.drawn["grid"] = str
    states = [SMALL, *(wandered(Slider.start(size, 2), 5 * size, rng) for size in (4, 5, 6, 7))]
    for state, side, goes_right in itertools.product(states, (1, -1), (True, False)):
        grid = state.grid()
        got = search_value(trial, trial(grid=grid, side=side, goes_right=goes_right))
        if got != (expected := steps_left(grid, side, goes_right)):
            pieces, backwards = np.sum(grid == side), steps_left(grid[::-1, ::-1], side, goes_right)
            suspects = [
                (
                    expected - pieces,
                    "forgets the last step",
                    "Stepping off the board is a step too.",
                ),
                (backwards, "wrong way", "Right is towards the last column, and up towards row 0."),
                (steps_left(grid, -side, goes_right), "wrong side", "Count cells equal to `side`."),
                (steps_left(np.sign(grid), side, goes_right), "counts blocks", "A 2 is no piece."),
                (steps_left(grid, side, not goes_right), "wrong direction", "Use `goes_right`."),
            ]
            why = diagnose(got, suspects, "Add up each of that side's steps to leave the board.")
            raise trial.mistake(*why, expected=str(expected))
    return "It counts the steps for either side, going either way."


def judge_forward_first(trial: Trial, rng: Generator) -> str:
    for size in (4, 4, 5, 6, 7):
        position = wandered(Slider.start(size), 2 * size, rng)
        state = Counted(position).with_moves(rng.permutation(list(position.moves())).tolist())
        moves = as_moves(trial, trial(state=state), state.moves())
        flags = [state.is_forward(move) for move in moves]
        if flags != sorted(flags, reverse=True):
            got = ", ".join(map(state.move_name, moves))
            if flags == sorted(flags):
                raise trial.mistake(
                    "forward last", "The forward moves are last. Turn it round.", got=got
                )
            raise trial.mistake("not sorted", "Every forward move should come first.", got=got)
    return "The forward moves come first, and none is lost."
