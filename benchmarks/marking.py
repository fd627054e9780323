"""Mark a class of 100 with every kind of trouble; then every solution, and every blank notebook.

python -m benchmarks.marking
"""

import itertools
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd

from course_lib.kit.course import LESSONS, blank_notebook
from tests.kit.papers import KINDS, worked


def graded(files: dict[str, str]) -> pd.DataFrame:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "class").mkdir()
        for name, text in files.items():
            Path(folder, "class", name).write_text(text, encoding="utf-8")
        started = time.perf_counter()
        command = [sys.executable, "-m", "course_lib", "grade", "class", "--workers", "2"]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        print(f"{len(files)} submissions in {time.perf_counter() - started:.0f} s")
        return pd.read_csv(Path(folder, "grades.csv"), keep_default_na=False, index_col="student")


if __name__ == "__main__":
    kinds = {f"s{i}": kind for i, kind in zip(range(100), itertools.cycle(KINDS))}
    table = graded({f"{name}_100_200_a.ipynb": KINDS[kind][0]() for name, kind in kinds.items()})
    as_expected = 0
    for name, kind in kinds.items():
        (_, lost, cause), row = KINDS[kind], table.loc[name]
        score = 0 if lost is None else row["possible"] - lost
        as_expected += row["score"] == score and cause in row["problems"]
    print(f"{as_expected} of 100 marks and causes as expected")

    makers = {"solution": worked, "blank": blank_notebook}
    pairs = itertools.product(makers, LESSONS)
    table = graded({f"{who}_{name}.ipynb": json.dumps(makers[who](name)) for who, name in pairs})
    print(table.groupby("student")[["score", "possible"]].sum(), set(table["problems"]))
