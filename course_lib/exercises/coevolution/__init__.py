"""The exercises of lesson 15."""

from functools import partial
from types import SimpleNamespace
from typing import Any

from course_lib.exercises.coevolution import playing, scoring, stand_ins
from course_lib.exercises.exercise import Exercise, together

__all__ = ["ex1", "ex2", "ex3", "ex4", "ex5", "my_code"]

_exercise = partial(
    Exercise,
    "15_coevolution",
    banned=("course_lib.experiments", "course_lib.players", stand_ins.__name__),
)

ex1 = _exercise(
    "encode",
    ("state",),
    playing.judge_encode,
    hints=(
        "state.grid().flat goes through the 42 cells, row by row from the top.",
        "For each cell, add three things to a list: cell == 1, cell == -1 and cell == 0. "
        "np.array(that list, float) turns True into 1.0.",
    ),
    stand_in=stand_ins.encode,
)
ex2 = _exercise(
    "strongest_column",
    ("outputs", "state"),
    playing.judge_strongest_column,
    hints=(
        "state.moves() gives the columns that are not full, numbered from 0.",
        "max(state.moves(), key=...) picks one of them. The key looks up that column's output.",
    ),
    stand_in=stand_ins.strongest_column,
)
ex3 = _exercise(
    "survival",
    ("games",),
    scoring.judge_survival,
    hints=(
        "bonus = {-1: 0, 0: 25, 1: 50} looks a result up.",
        "Take np.mean of a list with turns + bonus[result], for each turns, result in games.",
    ),
    stand_in=stand_ins.survival,
)
ex4 = _exercise(
    "pick_rivals",
    ("population", "hall", "peers", "famous", "rng"),
    scoring.judge_pick_rivals,
    hints=(
        "Pick numbers, and not the players: rng.permutation(len(hall)) shuffles 0, 1, 2...",
        "[:famous] takes the first few of those, or all of them if there are too few.",
        "[hall[i] for i in those numbers] is one list. Make the other in the same way, and use +.",
    ),
    stand_in=stand_ins.pick_rivals,
)
ex5 = _exercise(
    "grade",
    ("choose", "positions"),
    scoring.judge_grade,
    hints=(
        "Loop with `for state, outcomes in positions`. The move is worth outcomes[choose(state)].",
        "It is right if that equals max(outcomes.values()). Then take np.mean of those.",
    ),
    stand_in=stand_ins.grade,
)


def my_code(*answers: Any) -> SimpleNamespace:
    """Your functions. The library's stands in for any unwritten one, and a line says so."""
    return together((ex1, ex2, ex3, ex4, ex5), answers)
