"""The exercises of lesson 08."""

from functools import partial
from types import SimpleNamespace
from typing import Any

from course_lib.exercises.evaluation_functions import captures, counting, stand_ins, tables
from course_lib.exercises.exercise import Exercise, together
from course_lib.exercises.searching import SEARCHES

__all__ = ["ex1", "ex2", "ex3", "ex4", "ex5", "my_code"]

BANNED = (*SEARCHES, "course_lib.players.chess", stand_ins.__name__)
_exercise = partial(Exercise, "08_evaluation_functions", banned=BANNED)

ex1 = _exercise(
    "material",
    ("grid", "values"),
    counting.judge_material,
    hints=(
        "`for piece in grid.flat` goes through all 64 squares. Keep a running total.",
        "If piece > 0, add values[piece]. If piece < 0, subtract values[-piece].",
    ),
    stand_in=stand_ins.material,
)
ex2 = _exercise(
    "piece_table",
    ("kind",),
    tables.judge_piece_table,
    hints=(
        "Copy the two lines that make `row`, `column` and `central` into your function. Then write "
        "an `if kind == ...: return ...` for each kind.",
        "A comparison is an array of 0s and 1s, so 20 * (row == 1) is a whole table. Your pawns go "
        "towards row 0, so 6 - row is how far one has come.",
        "10 * central - 30 suits a knight, and smaller multiples suit a bishop and a queen. The "
        "king could have 30 * (row == 7).",
    ),
    stand_in=stand_ins.piece_table,
)
ex3 = _exercise(
    "placement",
    ("grid", "tables"),
    counting.judge_placement,
    hints=(
        "It is `material` again, but you need to know where each piece is. So loop over "
        "`row in range(8)` and `column in range(8)`, with piece = grid[row, column].",
        "Add tables[piece, row, column] for one of yours. For one of theirs the kind is -piece, "
        "and their row 7 is your row 0.",
        "For one of theirs, subtract tables[-piece, 7 - row, column].",
    ),
    stand_in=stand_ins.placement,
)
ex4 = _exercise(
    "best_captures",
    ("state",),
    captures.judge_best_captures,
    hints=(
        "First keep the moves for which state.victim(move) is not 0.",
        "sorted puts the lowest key first. A key can be a pair, whose second part breaks ties.",
        "Use key=lambda move: (-state.victim(move), state.attacker(move)).",
    ),
    stand_in=stand_ins.best_captures,
)
ex5 = _exercise(
    "quiesce",
    ("state", "alpha", "beta", "evaluate"),
    captures.judge_quiesce,
    hints=(
        "Copy `alpha_beta` from above, and take out `depth`. Loop over best_captures(state).",
        "Standing pat is like a first move that has already been searched: `best` starts at "
        "evaluate(state), and not at -math.inf.",
        "So raise alpha, and test `alpha >= beta`, before each capture, including the first. A "
        "capture is worth -quiesce(state.play(move), -beta, -alpha, evaluate).",
    ),
    stand_in=stand_ins.quiesce,
)


def my_code(*answers: Any) -> SimpleNamespace:
    """Your functions. The library's stands in for any unwritten one, and a line says so."""
    return together((ex1, ex2, ex3, ex4, ex5), answers)
