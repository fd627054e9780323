"""The exercises of lesson 17."""

from functools import partial
from types import SimpleNamespace
from typing import Any

from course_lib.exercises.exercise import Exercise, together
from course_lib.exercises.neat_self_play import bots, measures, stand_ins

__all__ = ["ex1", "ex2", "ex3", "ex4", "ex5", "ex6", "my_code"]

_exercise = partial(
    Exercise, "17_neat_self_play", banned=("course_lib.players", stand_ins.__name__)
)

ex1 = _exercise(
    "my_bot",
    ("me", "opponent"),
    bots.judge_my_bot,
    hints=(
        "right, ahead = relative(me, opponent.x, opponent.y). If right > 0, turn to the right.",
        "np.degrees(np.arctan2(right, ahead)) is the exact turn that would face it.",
        "Return (abs(turn) < 10, 0, 0, turn). Then try moving too.",
    ),
    stand_in=stand_ins.my_bot,
)
ex2 = _exercise(
    "see_grid",
    ("me", "opponent", "squares", "square"),
    bots.judge_see_grid,
    hints=(
        "Start with np.zeros((squares, squares)). Then `for x, y, dx, dy in opponent.bullets`.",
        "Mark the bullets first and the opponent last, so that it is on top.",
        "Use int(np.floor(...)), and mark a square only if 0 <= row < squares, and the column too.",
    ),
    stand_in=stand_ins.see_grid,
)
ex3 = _exercise(
    "battle_score",
    ("result",),
    measures.judge_battle_score,
    hints=(
        "Start with 20 * result.hits, whatever the outcome.",
        "Then add one thing if result.outcome == -1, and three if it is 1. A draw adds nothing.",
    ),
    stand_in=stand_ins.battle_score,
)
ex4 = _exercise(
    "climb_ladder",
    ("bot", "rivals", "battles"),
    measures.judge_climb_ladder,
    hints=(
        'fight(bot, rival, battles)["outcome"] has -1, 0 or 1 for each battle.',
        "np.mean(outcomes == 1) is the share won. Put that in a dict, under the rival's name.",
    ),
    stand_in=stand_ins.climb_ladder,
)
ex5 = _exercise(
    "cross_table",
    ("bots", "score"),
    measures.judge_cross_table,
    hints=(
        "Start with np.full((n, n), 0.5), which settles the diagonal.",
        "Loop over i, and over j in range(i). Call score once, and fill in [i, j] and [j, i].",
    ),
    stand_in=stand_ins.cross_table,
)
ex6 = _exercise(
    "against_the_hall",
    ("table",),
    measures.judge_against_the_hall,
    hints=(
        "Champion i is row i, and those before it are the columns 0 to i - 1.",
        "Take table[i, :i].mean(), for each i from 1.",
    ),
    stand_in=stand_ins.against_the_hall,
)


def my_code(*answers: Any) -> SimpleNamespace:
    """Your functions. The library's stands in for any unwritten one, and a line says so."""
    return together((ex1, ex2, ex3, ex4, ex5, ex6), answers)
