"""Release the course into an empty folder, start it as a student would, and Run All in each lesson.

python -m benchmarks.release
"""

import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from course_lib.kit.course import LESSONS
from course_lib.kit.release import release
from tests.browser.driver import Server

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        release(copy := Path(folder), LESSONS, solutions=False)
        own = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        own["PATH"] = f"{copy / '.venv/bin'}{os.pathsep}{own['PATH']}"
        started = time.perf_counter()
        with Server(copy, [getattr(sys, "_base_executable", sys.executable), "launch.py"], own):
            print(f"Installed and serving after {time.perf_counter() - started:.0f} s", flush=True)

        def run_all(lesson: str) -> bool:
            command = [copy / ".venv/bin/jupyter", "execute", f"notebooks/{lesson}.ipynb"]
            result = subprocess.run(command, cwd=copy, env=own, capture_output=True, text=True)
            print(lesson, result.stderr[-2000:] if result.returncode else "finished", flush=True)
            return result.returncode == 0

        with ThreadPoolExecutor(2) as threads:
            print(f"{sum(threads.map(run_all, LESSONS))} of {len(LESSONS)} lessons finished")
