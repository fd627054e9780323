"""The Connect Four solver on the published sets, and the Slider and 2048 players."""

import os
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.measuring import Row, at_least, at_most
from course_lib.experiments import match
from course_lib.games import ConnectFour, Game2048, Slider
from course_lib.players import connect_four, game_2048, random_player, slider

SETS = {"L3_R1": 1000, "L2_R1": 1000, "L2_R2": 1000, "L1_R1": 1000, "L1_R2": 1000, "L1_R3": 10}


def solver() -> Iterator[Row]:
    """Pascal Pons's five easy and medium sets of 1,000 positions, and the first ten of his hard
    one. The first set's time includes compiling.
    """
    exact, seconds = [], []
    for name, count in SETS.items():
        path = Path(os.environ["GAMELAB_REFERENCE"], "connect4", f"Test_{name}")
        lines, started = path.read_text().splitlines()[:count], time.perf_counter()
        cases = map(str.split, lines)
        exact.append(sum(connect_four.solve(ConnectFour.parse(m)) == int(s) for m, s in cases))
        seconds.append(time.perf_counter() - started)
    yield at_least("Connect Four scores that are exact", sum(exact[:5]), 5000)
    yield at_most("The slowest set", max(seconds[:5]), 120)
    yield Row("The hard set", f"{exact[5]} of 10 exact, in {seconds[5]:.0f} s")


def slider_search() -> Iterator[Row]:
    """The searcher has 0.1 s a move, and plays 20 games as each colour at sizes 5, 6 and 7."""
    games = (
        match(Slider.start(n), slider.Searcher(0.1), slider.biased_player, 40) for n in (5, 6, 7)
    )
    wins = sum((each["score"] == 1).sum() for each in games)
    yield at_least("Wins against the 70/30 player", wins, 114, "{} of 120")


def tiles() -> Iterator[Row]:
    """Expectimax has up to 10 ms a move, on seeds 0 to 99. A game stops once it has its tile."""
    made, times = 0, []
    game_2048.player(Game2048.start())
    for seed in range(100):
        state = Game2048.start(rng := np.random.default_rng(seed))
        while not state.is_over() and state.grid().max() < 2048:
            started = time.perf_counter()
            state = state.play(game_2048.player(state, 0.01).move)
            times.append(1000 * (time.perf_counter() - started))
            state = state.play(random_player(state, rng))
        made += state.grid().max() >= 2048
    more = f"; {np.mean(times):.1f} ms a move, and 99% within {np.quantile(times, 0.99):.0f} ms"
    yield at_least("Games that make 2048", made, 90, "{} of 100", more)


BENCHMARKS = (solver, slider_search, tiles)
