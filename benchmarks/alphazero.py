"""AlphaZero: how fast it learns Connect Four and other games, and what its parts contribute."""

import itertools
import os
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.measuring import SHARE, TIMES, Row, at_least, at_most, interval, save, span
from course_lib.experiments import configure, exam, grade, match, train
from course_lib.experiments.alphazero import USUAL_GAMES
from course_lib.games import ConnectFour, Kalah, Slider
from course_lib.players import connect_four
from course_lib.players.alphazero import AlphaZeroPlayer
from course_lib.players.connect_four.shipped import FILE
from course_lib.search import mcts
from course_lib.support.paths import course_root

SETS, PERCENT = ("L1_R2", "L2_R2", "L1_R3"), "{:.1%}"
VARIANTS = {
    "as usual": {},
    "discs only": {"encode": "discs"},
    "no noise": {"noise": 0},
    "no randomness": {"noise": 0, "temperature": 0, "opening": 0},
}


def _mistakes(player: object, name: str) -> float:
    """Return the share of one of Pons's sets in which the player's move changes the result."""
    file = Path(os.environ["GAMELAB_REFERENCE"], f"connect4/Test_{name}.columns")
    positions = [
        (ConnectFour.parse(moves), {c: np.sign(int(s)) for c, s in enumerate(scores) if s != "x"})
        for moves, *scores in map(str.split, file.read_text().splitlines())
    ]
    return 1 - grade(player, positions)


def _mistake_rows(who: str, player: object, limits: tuple[float, ...], peer: str) -> Iterator[Row]:
    for name, limit in zip(SETS, limits, strict=True):
        more = f"; `hard`, {_mistakes(connect_four.hard, name):.1%}" * (who == "Shipped")
        theirs = f"AlphaZero.jl, {peer}: {limit:.1%}{more}"
        yield at_most(
            f"{who}: mistakes on {name}", _mistakes(player, name), limit, PERCENT, "", theirs
        )


def alphazero_minute() -> Iterator[Row]:
    """Seeds 0 to 2 each train for one minute, with two workers. Each champion then plays `hard`
    from 400 [unseen openings](learning.md#exams), on both sides, with 200 simulations a move.
    """
    runs = [train("alphazero", seed, minutes=1, workers=2) for seed in range(3)]
    scores = [exam(run.champion.with_simulations(200), "hard", 400)["score"].mean() for run in runs]
    games = span([run.history["games"].iloc[-1] for run in runs])
    more = f"; all three, {span(scores, SHARE)}; {games} games"
    yield at_least("The worst seed against `hard`, after a minute", min(scores), 0.6, SHARE, more)


def alphazero_ten() -> Iterator[Row]:
    """Seed 0 trains for ten minutes, with two workers. A mistake is a move whose result under
    perfect play (a win, a draw or a loss) is worse than the best move's. Each set is 1,000 of
    Pascal Pons's positions, in the folder `GAMELAB_REFERENCE`, so a rate of 2% has a standard error
    of 0.4%. The search has 600 simulations. The settings were chosen on other positions, from
    random play. AlphaZero.jl's rates were read by eye from the plot in its tutorial. It used an RTX
    2070, and has no hand-made inputs. [Ours has some](alphazero.md#connect-four), and its search
    proves wins and losses.
    """
    run = train("alphazero", 0, minutes=10, workers=2)
    if "--save" in sys.argv:
        run.champion.save(course_root() / FILE)
    last = run.history.iloc[-1]
    yield Row("Ten minutes", f"{len(run.history):,} generations, {last['games']:,.0f} games")
    yield from _mistake_rows("Ten minutes", run.champion, (0.029, 0.037, 0.11), "5 to 10 hours")


def alphazero_shipped() -> Iterator[Row]:
    """The shipped player is graded as in [alphazero-ten](#alphazero-ten), and plays `hard` from 400
    unseen openings, on both sides. Many of those openings are already lost for one side.
    """
    player = connect_four.alphazero()
    yield from _mistake_rows("Shipped", player, (0.021, 0.028, 0.075), "15 to 30 hours")
    yield Row("Shipped: the score against `hard`", interval(exam(player, "hard", 400)["score"]))
    yield at_most("Shipped: its file", (course_root() / FILE).stat().st_size / 1e6, 5, "{:.1f} MB")


def kalah_inputs(state: Kalah) -> list[float]:
    me, other = state.turn, 1 - state.turn
    seeds = (*state.pits(me), state.store(me), *state.pits(other), state.store(other))
    return [count / 8 for count in seeds]


def slider_inputs(state: Slider) -> list[bool]:
    cells = state.grid().ravel()
    return [cell == kind for kind in (1, -1) for cell in cells] + [state.player == 1]


def alphazero_games() -> Iterator[Row]:
    """Seed 0 trains with two workers, and is given only lesson 25's encoding: for Kalah the 14
    counts of seeds, and for Slider the two sides' pieces and the side to move. Each match is 200
    games against `mcts`, in pairs that begin with four random plies. Both have equal simulations.
    """
    for game, encode, minutes in ((Kalah(), kalah_inputs, 2), (Slider(), slider_inputs, 1)):
        champion = train("alphazero", minutes=minutes, workers=2, game=game, encode=encode).champion
        for count in (100, 1000):
            rival = partial(lambda state, rng, count: mcts(state, count, rng), count=count)
            scores = match(game, champion.with_simulations(count), rival, 200, opening=4)["score"]
            what = f"{type(game).__name__}, {60 * minutes} s: against MCTS at {count:,} simulations"
            yield at_least(what, scores.mean(), 0.7, SHARE)


def alphazero_workers() -> Iterator[Row]:
    """Runs of 25 generations with one worker and with two take turns, three times each."""
    train("alphazero", generations=2)
    runs = [train("alphazero", 0, 25, workers=count).history for count in (1, 2) * 3]
    one, two = np.median(np.reshape([run["seconds"].iloc[-1] for run in runs], (3, 2)), axis=0)
    yield at_least(
        "Two workers against one", one / two, 1.7, TIMES, f": {two:.1f} s and {one:.1f} s"
    )
    same = sum(run.drop(columns="seconds").equals(runs[0].drop(columns="seconds")) for run in runs)
    yield at_least("Runs that have the same history", same, len(runs))


def _learning_curve(variant: str, seed: int) -> list[tuple[str, int, int, float]]:
    trainer, rows = configure("alphazero", **VARIANTS[variant]).start(seed), []
    for generation in range(41):
        if generation in (0, 2, 5, 10, 20, 30, 40):
            player: AlphaZeroPlayer = trainer.champion.with_simulations(100)
            rows.append((variant, seed, generation * USUAL_GAMES, 1 - grade(player)))
        trainer.step()
    return rows


def alphazero_parts() -> Iterator[Row]:
    """Seeds 0 to 3 train for 40 generations. With 100 simulations, the player is graded on the 500
    `solved_positions()`, in each of which some move is a mistake. "No randomness" has no noise, a
    temperature of 0 and no random opening.
    """
    with ProcessPoolExecutor(2) as pool:
        curves = pool.map(
            _learning_curve, *zip(*itertools.product(VARIANTS, range(4)), strict=True)
        )
    columns = ["variant", "seed", "games", "mistakes"]
    table = pd.DataFrame(itertools.chain(*curves), columns=columns).round(3)
    save("alphazero_parts", table)
    for variant, runs in table[table["games"] == table["games"].max()].groupby(
        "variant", sort=False
    ):
        yield Row(f"Mistakes after 10,240 games: {variant}", interval(runs["mistakes"]))


BENCHMARKS = (
    *(alphazero_minute, alphazero_ten, alphazero_shipped),
    *(alphazero_games, alphazero_workers, alphazero_parts),
)
