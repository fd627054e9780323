"""Thirty agents and our ladder at Connect Four, each thinking for all of its 10 ms a move.

python -m benchmarks.tournament [DIR]
"""

import sys
import tempfile
import time
from pathlib import Path

from course_lib.kit.tournament.round_robin import Settings, hold

SEARCHER = """
from course_lib.players.connect_four import evaluate
from course_lib.search import iterative_deepening
def agent(state, seconds):  # number {}
    return iterative_deepening(state, seconds=seconds, evaluate=evaluate)
"""
PLAIN = """
import time
def agent(state, rng, seconds):  # number {}
    deadline, wins = time.perf_counter() + seconds, dict.fromkeys(state.moves(), 0)
    while time.perf_counter() < deadline:
        for move in wins:
            after, sign = state.play(move), -1
            while not after.is_over():
                moves = list(after.moves())
                after, sign = after.play(moves[int(rng.random() * len(moves))]), -sign
            wins[move] += sign * after.outcome()
    return max(wins, key=wins.get)
"""

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        (agents := Path(folder, "class")).mkdir()
        for i in range(30):
            (agents / f"agent {i:02}.py").write_text((PLAIN if i % 2 else SEARCHER).format(i))
        out, started = Path(*sys.argv[1:] or (folder, "out")), time.perf_counter()
        rated, left_out = hold(agents, Settings("connect4", 10, ms=10), out, workers=2)
        games, forfeits = rated["games"].sum() // 2, rated["forfeits"].sum()
        print(rated, left_out, sep="\n")
        print(f"{games:,} games in {time.perf_counter() - started:.0f} s, with {forfeits} forfeits")
