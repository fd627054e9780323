"""The exercises of lesson 13."""

from functools import partial
from types import SimpleNamespace
from typing import Any

from course_lib.exercises.exercise import Exercise, together
from course_lib.exercises.td_leaf import checks, stand_ins

__all__ = ["ex1", "ex2", "ex3", "ex4", "ex5", "my_code"]

_exercise = partial(
    Exercise,
    "13_td_leaf",
    banned=("course_lib.learning", "course_lib.players.slider.self_play", stand_ins.__name__),
)

ex1 = _exercise(
    "surprises",
    ("forecasts", "result"),
    checks.judge_surprises,
    hints=(
        "np.append(forecasts[1:], result) holds what came after each forecast.",
        "Subtract the forecasts from that. Later minus earlier, so that good news is positive.",
    ),
    stand_in=stand_ins.surprises,
)
ex2 = _exercise(
    "credit",
    ("differences", "lam"),
    checks.judge_credit,
    hints=(
        "Work backwards. A step's credit is its surprise, plus lam times the next step's credit.",
        "totals = np.array(differences, float) is a copy that you may change. Then loop with "
        "`for t in reversed(range(len(totals) - 1))`.",
    ),
    stand_in=stand_ins.credit,
)
ex3 = _exercise(
    "forecast",
    ("weights", "rows"),
    checks.judge_forecast,
    hints=(
        "values = np.tanh(0.1 * rows @ weights) has a number for each row.",
        "slopes = 0.1 * (1 - values**2) does too. Each row must be multiplied by its own slope.",
        "slopes[:, None] stands them in a column, so slopes[:, None] * rows does that.",
    ),
    stand_in=stand_ins.forecast,
)
ex4 = _exercise(
    "leaf_features",
    ("state", "line"),
    checks.judge_leaf_features,
    hints=(
        "Loop over the line, with state = state.play(move). Then take np.array(features(state)).",
        "After an odd number of moves it is the opponent's turn. Multiply by (-1) ** len(line).",
    ),
    stand_in=stand_ins.leaf_features,
)
ex5 = _exercise(
    "learn",
    ("weights", "rows", "result", "lam", "rate"),
    checks.judge_learn,
    hints=(
        "Call forecast, give its values to surprises, and give those to credit.",
        "credits @ gradients multiplies each row by its credit, and adds the rows up.",
        "Return weights + rate * that. Do not use +=, which would change the caller's array.",
    ),
    stand_in=stand_ins.learn,
)


def my_code(*answers: Any) -> SimpleNamespace:
    """Your functions. The library's stands in for any unwritten one, and a line says so."""
    return together((ex1, ex2, ex3, ex4, ex5), answers)
