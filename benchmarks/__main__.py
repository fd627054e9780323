"""Run benchmarks, each in a process of its own, and write their rows in docs/benchmarks.md."""

import argparse
import subprocess
import sys

from benchmarks import page


def run(name: str) -> None:
    rows = []
    for row in page.BENCHMARKS[name]():
        rows.append(row)
        print(page.line(name, row), flush=True)
    page.record(name, rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m benchmarks", epilog=", ".join(page.BENCHMARKS))
    parser.add_argument("names", nargs="*", help="of those below; by default, all")
    parser.add_argument("--save", action="store_true", help="renew their files in data/results")
    asked = parser.parse_args()
    if unknown := [name for name in asked.names if name not in page.BENCHMARKS]:
        parser.error(f"There is no benchmark {unknown[0]}. See --help.")
    if len(asked.names) == 1:
        run(*asked.names)
    else:
        command = [sys.executable, "-m", "benchmarks", *["--save"] * asked.save]
        names = asked.names or page.BENCHMARKS
        if failed := [name for name in names if subprocess.run([*command, name]).returncode]:
            sys.exit(f"These failed: {' '.join(failed)}")
