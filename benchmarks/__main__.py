"""Run benchmarks, each in a process of its own, and write their rows in docs/benchmarks.md."""

import argparse
import subprocess
import sys

from benchmarks import page


def run(name: str) -> None:
    found = []
    for row in page.BENCHMARKS[name]():
        found.append(page.line(name, row))
        print(found[-1], flush=True)
    where, lines = page.written()
    if where == page.machine():
        page.write(lines | {name: found})
    else:
        print("The page is from another machine, so it is left as it is. Run all, to replace it.")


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
        if not asked.names:
            page.write({})
        command = [sys.executable, "-m", "benchmarks", *["--save"] * asked.save]
        names = asked.names or page.BENCHMARKS
        if failed := [name for name in names if subprocess.run([*command, name]).returncode]:
            sys.exit(f"These failed: {' '.join(failed)}")
