"""Marking: a class of 100 with every kind of trouble, every solution, and every blank notebook."""

import itertools
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from benchmarks.measuring import (
    Row,
    at_least,
    at_most,
    timed,
)
from course_lib.kit.course import LESSONS, blank_notebook
from tests.kit.papers import KINDS, worked


def graded(files: dict[str, str]) -> pd.DataFrame:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "class").mkdir()
        for name, text in files.items():
            Path(folder, "class", name).write_text(text, encoding="utf-8")
        command = [sys.executable, "-m", "course_lib", "grade", "class", "--workers", "2"]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        return pd.read_csv(Path(folder, "grades.csv"), keep_default_na=False, index_col="student")


def marking() -> Iterator[Row]:
    """`gamelab grade` marks 100 submissions of lesson 02 with two workers. They are right, partly
    right, and each kind of [trouble](marking.md#marking), in turn. Then it marks every lesson's
    solution, and its untouched notebook. The loop that takes ever more memory may be stopped for
    its time instead, on a machine that is slow to hand memory out.
    """
    kinds = {f"s{i}": kind for i, kind in zip(range(100), itertools.cycle(KINDS))}
    files = {f"{name}_100_200_a.ipynb": KINDS[kind][0]() for name, kind in kinds.items()}
    table, seconds = timed(lambda: graded(files))
    yield at_most("100 submissions", seconds, 300)
    as_expected = 0
    for name, kind in kinds.items():
        (_, lost, cause), row = KINDS[kind], table.loc[name]
        score = 0 if lost is None else row["possible"] - lost
        causes = (cause, "too long") if kind == "runaway memory" else (cause,)
        as_expected += row["score"] == score and any(each in row["problems"] for each in causes)
    yield at_least("Marks and causes that are as expected", as_expected, 100)

    makers = {"solution": worked, "blank": blank_notebook}
    pairs = itertools.product(makers, LESSONS)
    table = graded({f"{who}_{name}.ipynb": json.dumps(makers[who](name)) for who, name in pairs})
    totals = table.groupby("student")[["score", "possible"]].sum()
    (blank, _), (full, possible) = totals.loc["blank"], totals.loc["solution"]
    yield at_least("The solutions' marks", full, possible, f"{{}} of {possible}")
    yield at_most("The untouched notebooks' marks", blank, 0, "{}")


BENCHMARKS = (marking,)
