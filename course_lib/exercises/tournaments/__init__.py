"""The exercises of lesson 18."""

from functools import partial
from types import SimpleNamespace
from typing import Any

from course_lib.exercises.exercise import Exercise, together
from course_lib.exercises.tournaments import matches, stand_ins, standings

__all__ = ["ex1", "ex2", "ex3", "ex4", "ex5", "ex6", "my_code"]

_exercise = partial(
    Exercise, "18_tournaments", banned=("course_lib.experiments.ratings", stand_ins.__name__)
)

ex1 = _exercise(
    "paired_match",
    ("play", "a", "b", "openings"),
    matches.judge_paired_match,
    hints=(
        "For each opening, call play twice: once with a first, and once with b first.",
        "When b goes first, play gives b's score. So a's is 1 - play(b, a, opening).",
    ),
    stand_in=stand_ins.paired_match,
)
ex2 = _exercise(
    "interval",
    ("points", "games"),
    matches.judge_interval,
    hints=(
        "Pad first: n = games + 4, and p = (points + 2) / n.",
        "margin = 2 * np.sqrt(p * (1 - p) / n). Return p - margin and p + margin.",
    ),
    stand_in=stand_ins.interval,
)
ex3 = _exercise(
    "expected_score",
    ("rating", "rival"),
    standings.judge_expected_score,
    hints=(
        "In Python a power is **, and not ^.",
        "1 / (1 + 10 ** ((rival - rating) / 400)). Mind all the brackets.",
    ),
    stand_in=stand_ins.expected_score,
)
ex4 = _exercise(
    "fit_ratings",
    ("points",),
    standings.judge_fit_ratings,
    hints=(
        "games = points + points.T says how often each pair met. Start from np.zeros(len(points)).",
        "expected_score(ratings[:, None], ratings) is the whole table of expected shares at once.",
        "surprise = (points - games * that table).sum(axis=1) / games.sum(axis=1).",
    ),
    stand_in=stand_ins.fit_ratings,
)
ex5 = _exercise(
    "find_circles",
    ("points",),
    standings.judge_find_circles,
    hints=(
        "beats = points > points.T is True at [i, j] where i beat j.",
        "Try every (i, j, k) from itertools.permutations(range(len(points)), 3).",
        "Each circle turns up three times. Keep the one in which i is the smallest.",
    ),
    stand_in=stand_ins.find_circles,
)
ex6 = _exercise(
    "agent",
    ("state",),
    matches.judge_agent,
    hints=(
        "Anything in course_lib is allowed here. Lesson 07's search is in course_lib.search.",
        "alphabeta(state, 4, connect_four.evaluate).move is a start, and is the same as `medium`.",
    ),
    stand_in=stand_ins.agent,
)


def my_code(*answers: Any) -> SimpleNamespace:
    """Your functions. The library's stands in for any unwritten one, and a line says so."""
    return together((ex1, ex2, ex3, ex4, ex5, ex6), answers)
