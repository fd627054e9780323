import re
import shutil
import subprocess
import sys

import pandas as pd
import pytest

from course_lib.support.paths import course_root


@pytest.mark.slow
def test_the_guides_lesson_is_built_and_marked(tmp_path):
    root, guide = course_root(), (course_root() / "docs/extending.md").read_text("utf-8")
    _, exercise, lesson = re.findall(r"```py\w*\n(.*?)```", guide, re.DOTALL)
    for name in ("course_lib", "solutions/src"):
        shutil.copytree(root / name, tmp_path / name)
    (tmp_path / "course_lib/exercises/races.py").write_text(exercise, "utf-8")
    (tmp_path / "solutions/src/19_races.py").write_text(lesson, "utf-8")
    with (tmp_path / "course_lib/kit/course.py").open("a") as file:
        file.write('LESSONS += ("19_races",)\n')
    gamelab = f"import os; os.environ['PYTHONPATH'] = {str(tmp_path)!r};"
    gamelab += "import course_lib.cli; course_lib.cli.main()"
    for line in ("build 19", "grade solutions/19_races.ipynb"):
        subprocess.run([sys.executable, "-c", gamelab, *line.split()], cwd=tmp_path, check=True)
    row = pd.read_csv(tmp_path / "grades.csv").iloc[0]
    assert row[["lesson", "score", "possible", "can_win"]].tolist() == ["19_races", 1, 1, 1]
