"""The check of `split_by_game`."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator

from course_lib.exercises.chance import SAME_EVERY_TIME, plausible, require_repeatable
from course_lib.exercises.trial import Trial, brief

DRAWS = 120


def judge_split_by_game(trial: Trial, rng: Generator) -> str:
    small = _table([0, 1, 2, 3], [2, 3, 2, 3])
    for _ in range(10):
        _held_out(trial, small, 0.25, rng)
    for share in (0.1, 0.49, 0.8) * 3:
        _held_out(trial, _table(rng.permutation(99)[:20], rng.integers(1, 9, 20)), share, rng)
    require_repeatable(partial(_held_out, trial, small, 0.25))
    picks = np.bincount([_held_out(trial, small, 0.25, rng)[0] for _ in range(DRAWS)], minlength=4)
    if not plausible(picks, DRAWS, 0.25):
        message = f"Any game should be as likely as another to be held out. {SAME_EVERY_TIME}"
        raise trial.mistake("not random", message, got=f"held out {brief(picks)} times")
    return "Every game is wholly on one side, and the right number are held out."


def _table(games: Any, lengths: Any) -> pd.DataFrame:
    column = np.repeat(games, lengths)
    return pd.DataFrame({"game": column, "progress": np.arange(len(column))})


def _held_out(trial: Trial, table: pd.DataFrame, share: float, rng: Generator) -> list[int]:
    parts = trial(table=table, share=share, rng=rng)
    is_pair = isinstance(parts, tuple | list) and len(parts) == 2
    if not is_pair or not all(isinstance(p, pd.DataFrame) and {*p} == {*table} for p in parts):
        message = "Return two tables, with all the columns: the rows to fit to, and those held out."
        raise trial.mistake("not two tables", message)
    kept, held = (sorted(set(part["game"])) for part in parts)
    wanted = round(share * table["game"].nunique())
    if {*kept} & {*held}:
        why = "splits a game", f"Game {min({*kept} & {*held})} has rows on both sides."
    elif sorted(pd.concat(parts)["progress"]) != list(table["progress"]):
        why = "loses rows", "Each row should be in exactly one of the two tables."
    elif len(held) == wanted:
        return held
    elif len(kept) == wanted:
        why = "wrong order", "The held-out table comes second."
    else:
        why = "wrong count", f"Hold out {wanted}: round the count, and pick no game twice."
    raise trial.mistake(*why, got=f"games {brief(kept)}, and games {brief(held)}")
