"""The check of `piece_table`. Any numbers pass, if they follow the lesson's advice."""

import numpy as np
from numpy.random import Generator

from course_lib.exercises.results import as_numbers
from course_lib.exercises.trial import Trial
from course_lib.games.chess import BISHOP, KING, KNIGHT, NAMES, PAWN, QUEEN, ROOK

MOST = 100
_ROW, _COLUMN = np.indices((8, 8))
PLACES = {
    "the four middle squares": np.isin(_ROW, (3, 4)) & np.isin(_COLUMN, (3, 4)),
    "the edge": np.isin(_ROW, (0, 7)) | np.isin(_COLUMN, (0, 7)),
    "rows 0 to 5": _ROW < 6,
    "rows 2 to 7": _ROW > 1,
    **{f"row {n}": n == _ROW for n in (1, 6, 7)},
}
_CENTRAL = "the four middle squares", "the edge"
ADVICE = {  # where a piece is better, and where it is worse
    PAWN: ("row 1", "row 6"),
    KNIGHT: _CENTRAL,
    BISHOP: _CENTRAL,
    ROOK: ("row 1", "rows 2 to 7"),
    QUEEN: _CENTRAL,
    KING: ("row 7", "rows 0 to 5"),
}


def judge_piece_table(trial: Trial, rng: Generator) -> str:
    trial.drawn["kind"] = lambda kind: f"{kind}, the {NAMES[kind]}"
    for kind, (good, bad) in ADVICE.items():
        if (table := as_numbers(trial(kind=kind), (8, 8))) is None:
            raise trial.mistake("not a table", "It should return an 8 × 8 array of numbers.")
        got = "\n".join(" ".join(f"{n:4.3g}" for n in row) for row in table)
        if table.min() == table.max():
            raise trial.mistake("flat", "Every square is alike, so it gives no advice.", got=got)
        if not 1 <= abs(table).max() <= MOST:
            message = f"The unit is a centipawn. Use numbers like 10 or -30, and within ±{MOST}."
            raise trial.mistake("wrong size", message, got=got)
        better, worse = (table[PLACES[place]].mean() for place in (good, bad))
        if better <= worse:
            if table[::-1][PLACES[good]].mean() > table[::-1][PLACES[bad]].mean():
                message = "It looks upside down. Your pieces start in rows 6 and 7, at the bottom."
                raise trial.mistake("upside down", message, got=got)
            message = (
                f"A {NAMES[kind]} should score more on {good} than on {bad}. "
                f"Yours average {better:.3g} and {worse:.3g}."
            )
            raise trial.mistake("against the advice", message, got=got)
    return "All six point the right way. Whether they win games is for a match to say."
