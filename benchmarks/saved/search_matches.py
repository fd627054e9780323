"""The matches that lessons 09 and 11 load as saved results.

python -m benchmarks.saved.search_matches [switches] [playouts] [rivals] [--save]
"""

import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import pandas as pd

from course_lib.experiments import match
from course_lib.games import ConnectFour, Slider
from course_lib.players import connect_four, slider
from course_lib.search import iterative_deepening, mcts
from course_lib.support.paths import course_root

SECONDS = 0.01


def switches(games: int = 1600) -> Iterator[pd.DataFrame]:
    """With each switch on against the same player with it off, at 5,000 nodes a move."""
    usual = slider.Searcher(nodes=5000)
    for name in slider.SWITCHES:
        on, off = (replace(usual, **{name: setting}) for setting in (True, False))
        played = match(Slider(), on, off, games, seed=1, opening=6)
        yield played[["score", "nodes", "rival_nodes"]].round(1).assign(switch=name)


def playouts(games: int = 200) -> Iterator[pd.DataFrame]:
    """70/30 playouts against even ones, on Slider."""
    for name, budget in {
        "simulations": {"simulations": 1000},
        "time": {"seconds": SECONDS},
    }.items():

        def player(state, rng, policy=None, budget=budget):  # noqa: ANN001, ANN202
            return mcts(state, seed=rng, policy=policy, **budget)

        biased = partial(player, policy=slider.biased_move)
        played = match(Slider(), biased, player, games, seed=1, opening=6)
        yield played[["score", "nodes", "rival_nodes"]].round(1).assign(equal=name)


def rivals(games: int = 200) -> Iterator[pd.DataFrame]:
    """MCTS against alpha-beta, with its evaluation and without, at 10 ms a move each."""
    for start, evaluate in ((ConnectFour(), connect_four.evaluate), (Slider(), slider.weighted())):
        for name, judge in {"no evaluation": None, "evaluation": evaluate}.items():
            rival = partial(iterative_deepening, seconds=SECONDS, evaluate=judge)
            played = match(
                start, lambda state, rng: mcts(state, None, rng, seconds=SECONDS), rival, games, 1,
                opening=4,
            )  # fmt: skip
            table = played[["score", "nodes", "rival_nodes"]].round(1)
            yield table.assign(game=type(start).__name__, rival=name)


if __name__ == "__main__":
    every = {each.__name__: each for each in (switches, playouts, rivals)}
    for name in [word for word in sys.argv[1:] if word != "--save"] or every:
        table = pd.concat(every[name]())
        groups = table.groupby(list(table.columns[3:]), sort=False)
        print(groups.mean().assign(margin=2 * groups["score"].sem()).round(3), flush=True)
        if "--save" in sys.argv:
            path = course_root() / "data/results" / f"matches_{name}.csv"
            table.to_csv(path, index=False, lineterminator="\n")
