"""The check of `success_rate`."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator

from course_lib.exercises.genetic_algorithms.stand_ins import success_rate
from course_lib.exercises.trial import Trial, brief

KEYS = ["mutation_rate", "seed", "generation"]


def judge_success_rate(trial: Trial, rng: Generator) -> str:
    tables = [_table([0.01, 0.1], 2, 3, [0, 0, 0, 0, 0.2, 0.6, 0, 0.1, 0, 0, 0, 0.3])]
    for seeds in rng.integers(3, 9, size=5):
        shape = 3 * seeds * 4
        landed = rng.integers(1, 100, shape) / 100 * (rng.random(shape) < 0.2)
        tables.append(_table([0.0, 0.03, 0.2], seeds, 4, landed))

    for runs in tables:
        got, expected = trial(runs=runs), success_rate(runs)
        lines = {"expected": brief(expected.to_dict())}
        if isinstance(got, pd.DataFrame):
            message = 'That is a whole table. Pick one column, with ["landed"], to get a Series.'
            raise trial.mistake("returns a table", message, **lines)
        try:
            shares = pd.Series(got, dtype=float).sort_index()
        except (TypeError, ValueError):
            shares = pd.Series()
        if list(shares.index) != list(expected.index):
            message = "Give one number for each mutation rate, as a Series or a dict."
            raise trial.mistake("wrong shape", message, **lines)
        if not np.allclose(shares, expected):
            name, message = next(
                (why for values, *why in _suspects(runs) if np.allclose(shares, values)),
                (
                    "wrong answer",
                    "It should be the runs with a landing, over all the runs of that rate. "
                    "This table may not have 20 seeds.",
                ),
            )
            raise trial.mistake(name, message, got=brief(shares.to_dict()), **lines)
    return f"It summed up all {len(tables)} tables correctly."


def _table(rates: list[float], seeds: int, generations: int, landed: Any) -> pd.DataFrame:
    index = pd.MultiIndex.from_product([rates, range(seeds), range(generations)], names=KEYS)
    runs = pd.DataFrame({"landed": landed}, index=index).reset_index()
    # An answer may fairly tell a landing by these, as it could in the lesson's own table.
    return runs.assign(solved=runs["landed"] > 0, best=np.where(runs["landed"] > 0, 8600.0, 2900.0))


def _suspects(runs: pd.DataFrame) -> Iterator[tuple[Any, str, str]]:
    landed = runs.set_index(KEYS)["landed"]
    each_run = landed.groupby(KEYS[:2])

    def by_rate(values: pd.Series) -> Any:
        return values.groupby(KEYS[0])

    rows = "This averages over rows. First reduce each run (a rate and a seed) to True or False."
    most = "That averages each run's largest share landed. First make it True or False, with > 0."
    yield by_rate(landed).mean(), "averages rows", rows
    yield by_rate(landed > 0).mean(), "averages rows", rows
    yield by_rate(each_run.max()).mean(), "averages shares", most
    yield by_rate(each_run.max() > 0).sum(), "counts runs", "That is a count. A share is the mean."
    yield success_rate(runs).round(), "rounds", "Do not round: a share lies between 0 and 1."
    last = "This looks at the last generation only. A landing in any generation counts."
    yield by_rate(each_run.last() > 0).mean(), "last generation only", last
