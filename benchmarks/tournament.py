"""A class tournament, and whether its intervals can be trusted."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.measuring import (
    Row,
    at_most,
    timed,
)
from course_lib.kit.tournament.round_robin import Settings, hold
from tests.experiments.test_ratings import coverage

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


def tournament() -> Iterator[Row]:
    """30 agents and our ladder at Connect Four, 10 games a pair, with two workers. Half use our
    compiled search, and half are plain Python. Each thinks for all of its 10 ms a move.
    """
    with tempfile.TemporaryDirectory() as folder:
        (agents := Path(folder, "class")).mkdir()
        for i in range(30):
            (agents / f"agent {i:02}.py").write_text((PLAIN if i % 2 else SEARCHER).format(i))
        settings, out = Settings("connect4", 10, ms=10), Path(folder, "out")
        (rated, left_out), seconds = timed(lambda: hold(agents, settings, out, workers=2))
    assert not left_out
    games, forfeits = rated["games"].sum() // 2, rated["forfeits"].sum()
    yield at_most(f"{games:,} games", seconds, 900, more=f", with {forfeits} forfeits")


def ratings() -> Iterator[Row]:
    """Simulated players, whose true ratings have a spread of 250, give 6,000 intervals."""
    for players, games, draws in ((30, 10, 0), (30, 10, 0.3), (8, 10, 0), (4, 40, 0)):
        share = coverage(players, games, draws, 6000, np.random.default_rng(1))
        what = f"95% intervals that hold the truth: {players} players{', with draws' * bool(draws)}"
        yield Row(what, f"{share:.1%}", "", "90% to 99%", 0.9 <= share <= 0.99)


BENCHMARKS = (tournament, ratings)
