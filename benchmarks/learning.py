"""Does each learner learn, and how fast? Every result is from openings or levels never trained on.

python -m benchmarks.learning [records td climbing steps classic shipped senses]
"""

import statistics
import sys
import time
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from course_lib.experiments import configure, exam, grade, match, train
from course_lib.games import ConnectFour, rainbow
from course_lib.learning import genome_length
from course_lib.players import connect_four
from course_lib.players.connect_four.network_player import TRAINED
from course_lib.players.rainbow import evolved
from course_lib.players.rainbow.climbing import climb_all
from course_lib.players.slider import EQUAL, Weights, record_games
from course_lib.players.slider.self_play import PLAYERS
from tests import plain_rainbow

SEEDS, MINUTE = range(10), 60


def interval(values: Any) -> str:
    return f"{np.mean(values):.1%} ± {2 * pd.Series(values, dtype=float).sem():.1%}"


def until_solved(recipe: str, seed: int, **settings: Any) -> tuple[Any, float]:
    """The champion and the seconds that it took, or None after a minute."""
    trainer, started = configure(recipe, **settings).start(seed), time.perf_counter()
    while time.perf_counter() < started + MINUTE:
        if trainer.step()["solved"]:
            return trainer.champion, time.perf_counter() - started
    return None, MINUTE


def summary(runs: list[tuple[Any, float]]) -> str:
    seconds = [each for champion, each in runs if champion] or [np.nan]
    solved = sum(champion is not None for champion, _ in runs)
    return f"{solved} of {len(runs)}, median {np.median(seconds):.1f} s, worst {max(seconds):.1f} s"


def records() -> None:
    for players in PLAYERS:
        record_games(1, players)
        started = time.perf_counter()
        rows = len(record_games(10_000, players))
        print(f"10,000 {players} games: {rows:,} rows in {time.perf_counter() - started:.2f} s")


def td() -> None:
    print("hand-set against equal:", interval(exam(Weights(), EQUAL)["score"]))
    for leaf in (True, False):
        runs = [train("slider-td", seed, 500, leaf=leaf) for seed in SEEDS]
        seconds = [run.history["seconds"].iloc[-1] for run in runs]
        print(f"leaf={leaf}: median {np.median(seconds):.1f} s, worst {max(seconds):.1f} s")
        for name, rival in {"equal": EQUAL, "hand-set": Weights()}.items():
            scores = [exam(run.champion, rival)["score"].mean() for run in runs]
            print(f"  against {name}: {interval(scores)}, least {min(scores):.1%}")


def climbing() -> None:
    for name in ("rainbow", "rainbow-classic"):
        recipe, rng = configure(name), np.random.default_rng(0)
        shape = 100_000, genome_length(recipe.sizes)
        genomes = recipe.search.spread * rng.standard_normal(shape, np.float32)
        topped = climb_all(genomes, recipe.sizes, recipe.senses, [recipe.tower]).topped.sum()
        runs = [until_solved(name, seed) for seed in SEEDS]
        print(f"{name}: {topped} of 100,000 random networks top level 1; trained, {summary(runs)}")


def steps() -> None:
    """Both play the very same climbs: those of an evolved population with the classic senses."""
    trainer = configure("rainbow", senses="classic").start(0)
    for _ in range(30):
        trainer.step()
    genomes, levels, rates = trainer.optimiser.population, trainer.levels, []
    for _ in range(7):
        start = time.process_time()
        climbs = climb_all(genomes, trainer.recipe.sizes, "classic", levels * 20)
        middle = time.process_time()
        ticks = sum(plain_rainbow.climb(levels[0], genome)[2] for genome in genomes)
        rates.append((20 * ticks / (middle - start), ticks / (time.process_time() - middle)))
        assert ticks == round(20 * climbs.seconds[:, 0].sum())
    ours, plain = np.median(rates, axis=0)
    ratio = statistics.median(fast / slow for fast, slow in rates)
    print(f"{ours:,.0f} steps a second, against {plain:,.0f}: {ratio:.0f} times as fast")


def classic() -> None:
    for name in ("easy", "medium", "hard"):
        runs = [until_solved("connect4-classic", seed, opponent=name) for seed in SEEDS]
        champions, rival = [each for each, _ in runs if each], getattr(connect_four, name)
        assert all(match(ConnectFour(), each, rival, 2)["score"].mean() == 1 for each in champions)
        unseen = [exam(each, name, 100)["score"].mean() for each in champions]
        print(f"{name}: {summary(runs)}; from unseen openings {interval(unseen)}", flush=True)


def shipped() -> None:
    topped = evolved().climb(map(rainbow.generate, range(1000)))["topped"]
    print(f"evolved() tops {topped[:100].sum()} of the first 100, {interval(topped)} of 1,000")
    print("  the designed levels:", evolved().climb([1, 2, 3])["topped"].tolist())
    for name in TRAINED:
        player = connect_four.trained(name)
        rivals = ("random", "easy", "medium", "hard")
        scores = {rival: interval(exam(player, rival, 400)["score"]) for rival in rivals}
        print(name, scores, f"right in {grade(player):.0%}")
    print({name: grade(getattr(connect_four, name)) for name in ("easy", "medium", "hard")})


def senses() -> None:
    for recipe, kind, depth in [
        *(("connect4", kind, 0) for kind in ("cells", "columns")),
        *(("connect4-search", kind, 4) for kind in ("cells", "lines")),
    ]:
        champions = [train(recipe, seed, 150, senses=kind).champion for seed in range(1, 6)]
        scores = [exam(replace(c, depth=depth), "medium")["score"].mean() for c in champions]
        print(f"{recipe} with {kind}, against medium: {interval(scores)}", flush=True)


if __name__ == "__main__":
    every = {f.__name__: f for f in (records, td, climbing, steps, classic, shipped, senses)}
    for name in sys.argv[1:] or every:
        every[name]()
