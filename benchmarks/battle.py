"""Battle bots: the speed of a generation, a second worker, which senses learn, and strength.

python -m benchmarks.battle [generation workers senses strength] [--save]
"""

import sys
import time

import numpy as np
import pandas as pd

from course_lib.experiments import configure, sweep, train
from course_lib.experiments.workers import hire
from course_lib.players.battle import LADDER, fight
from course_lib.support.paths import course_root

MINUTES = 5


def generation() -> None:
    """Its battles mostly end early, so also with bots that cannot be knocked out."""
    endless = {"lives": 1000, "action_timeout": 60, "movement_timeout": 60}
    for name, settings in {"as it is": {}, "every battle 60 s": endless}.items():
        seconds = train("battle-classic", 0, 41, **settings).history["seconds"].diff()
        print(
            f"battle-classic, {name}: median {seconds.median():.2f} s, worst {seconds.max():.2f} s"
        )


def workers() -> None:
    rounds = []
    for seed in range(5):
        one, two = (train("battle", seed, 30, workers=count).history for count in (1, 2))
        assert one.drop(columns="seconds").equals(two.drop(columns="seconds"))
        rounds.append([each["seconds"].diff().sum() for each in (one, two)])
    one, two = np.transpose(rounds)
    print(f"Two workers are {np.median(one / two):.2f} times as fast ({(one / two).round(2)})")


def senses() -> None:
    """Only ever against the random bot, so that fitness means the same throughout."""
    settings = {"warm_up": 40, "generation_bonus": False}
    runs = sweep(
        "battle-classic", {"senses": ["raw", "grid", "keen"]}, 10, 40, workers=2, **settings
    )
    runs = runs[["senses", "seed", "generation", "mean", "vs_random", "vs_turret"]].round(2)
    late = runs.query("generation >= 30").groupby(["senses", "seed"]).mean()
    print(late.groupby("senses").agg(["mean", "sem"]).round(2))
    if "--save" in sys.argv:
        runs.to_csv(course_root() / "data/results/battle_senses.csv", index=False)


def strength() -> None:
    rows = []
    for seed in range(5):
        trainer, deadline = configure("battle").start(seed), time.monotonic() + 60 * MINUTES
        with hire(2, None) as hired:
            while time.monotonic() < deadline:
                trainer.step(hired)
        for generations, bot in (
            (1, train("battle", seed, 1).champion),
            (trainer.neat.generation, trainer.champion),
        ):
            wins = {name: (fight(bot, name, 400)["outcome"] > 0).mean() for name in LADDER}
            rows.append({"seed": seed, "generations": generations, **wins})
        print(pd.DataFrame(rows).round(3), flush=True)


if __name__ == "__main__":
    every = {f.__name__: f for f in (generation, workers, senses, strength)}
    for name in [name for name in sys.argv[1:] if name != "--save"] or every:
        every[name]()
