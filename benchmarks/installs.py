"""Each way to install the course, away from the checkout."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import Row
from course_lib import __version__
from course_lib.support.paths import course_root

LESSON = "02_genetic_algorithms"


def _works(what: str, install: list[list[object]], folder: Path) -> Row:
    """`install` makes the environment `folder/env`."""
    own = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    own["PATH"] = f"{folder / 'env/bin'}{os.pathsep}{own['PATH']}"
    use = [
        ["gamelab", "release", "course", "--lessons", "02"],
        ["jupyter", "execute", f"course/solutions/{LESSON}.ipynb"],
        ["gamelab", "train", "lander", "--out", "run"],
    ]
    started = time.perf_counter()
    for command in install + use:
        step = subprocess.run(list(map(str, command)), cwd=folder, env=own, capture_output=True)
        if step.returncode:
            print(command, step.stderr.decode(errors="replace")[-2000:])
            return Row(what, "fails", "", "both run", False)
    assert (folder / "run/champion.json").exists()
    return Row(what, f"both run, {time.perf_counter() - started:.0f} s in all", "", "both run")


def installs() -> Iterator[Row]:
    """The last commit is installed in a new environment, with the newest packages that it allows.
    Then lesson 02's solution is run whole, and so is `gamelab train lander`. The last row needs
    `micromamba`, `mamba` or `conda`.
    """
    uv = [sys.executable, "-m", "uv"]
    pip = [*uv, "pip", "install", "--python", "env"]
    venv, clone = [*uv, "venv", "env"], ["git", "clone", course_root(), "clone"]
    conda = next(filter(shutil.which, ("micromamba", "mamba")), "conda")
    ways = {
        "A wheel": [
            clone,
            [*uv, "build", "--wheel", "clone", "--out-dir", "wheels"],
            venv,
            [*pip, f"wheels/game_ai_lab-{__version__}-py3-none-any.whl"],
        ],
        "A git URL": [venv, [*pip, f"git+{course_root().as_uri()}"]],
        "`environment.yml`": [
            clone,
            [conda, "env", "create", "--yes", "--file", "clone/environment.yml", "-p", "./env"],
        ],
    }
    for what, install in ways.items():
        with tempfile.TemporaryDirectory() as folder:
            yield _works(what, install, Path(folder))


BENCHMARKS = (installs,)
