"""The checks of the score, and of the three honest measures."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator

from course_lib.exercises.neat_self_play.stand_ins import (
    against_the_hall,
    battle_score,
    cross_table,
)
from course_lib.exercises.results import as_numbers, diagnose, matches, require
from course_lib.exercises.trial import Trial, brief
from course_lib.games.battle import Result


def judge_battle_score(trial: Trial, rng: Generator) -> str:
    cases = [(-1, 2, 0, 12.0), (1, 5, 3, 20.0), (0, 1, 4, 45.0)]
    for outcome in (-1, 0, 1):
        hits, lives = rng.integers(1, 5, 2).tolist()
        seconds = round(rng.uniform(3, 25), 1)
        cases.append((outcome, 5 if outcome > 0 else hits, lives * (outcome >= 0), seconds))
    for outcome, hits, lives, seconds in cases:
        result = Result(
            outcome, hits, lives, seconds, 60 - seconds, "knockout" if outcome else "no action"
        )
        right = battle_score(result)
        suspects = [
            (right - 20 * hits, "no hits", "Hits earn 20 each, whatever the outcome."),
            (battle_score(result._replace(outcome=1)), "paid as a win", "Only 1 is a win."),
            (battle_score(result._replace(outcome=-1)), "paid as a loss", "Only -1 is a loss."),
            (20 * hits, "hits only", "Add what that outcome earns."),
            (right - 60 + 2 * seconds, "slow win", "A win earns the seconds that are left."),
            (right + seconds, "survival for all", "Only a loss earns the seconds survived."),
        ]
        require(trial, trial(result=result), right, suspects, "Compare each part with the table.")
    return "Hits always pay, a loss pays for lasting, and a win for speed."


def judge_climb_ladder(trial: Trial, rng: Generator) -> str:
    """A made-up `fight` gives known outcomes, whatever the starts."""
    records = {
        "random": [1, 1, 1, 0, -1],
        "turret": [1, 0, 0, 0, -1],
        "hunter": [0, -1, -1, -1, -1],
    }

    def fight(bot: Any, rival: Any, battles: int = 100, *_: Any, **__: Any) -> pd.DataFrame:
        if bot != "your bot":
            raise trial.mistake(
                "seats swapped", "The outcome is the first one's: fight(bot, rival)."
            )
        if battles != wanted:
            raise trial.mistake(
                "ignores battles", "Tell fight how many: fight(bot, rival, battles)."
            )
        if not isinstance(rival, str) or rival not in rivals:
            raise trial.mistake("other rivals", "Loop over the `rivals` that are passed in.")
        return pd.DataFrame({"outcome": np.resize(records[rival], battles)})

    trial.supply(fight=fight)
    for rivals, wanted in ((["random", "turret"], 5), (rng.permutation([*records]).tolist(), 20)):
        got = trial(bot="your bot", rivals=rivals, battles=wanted)
        if not isinstance(got, dict | pd.Series) or set(got.keys()) != set(rivals):
            raise trial.mistake("not a dict", "Return a dict, with a share for each rival's name.")
        outcomes = np.array([records[rival] for rival in rivals])
        wins = (outcomes == 1).mean(axis=1)
        suspects = [
            (
                outcomes.mean(axis=1),
                "mean outcome",
                "Count the wins. A loss should not cancel one.",
            ),
            (wins * wanted, "counts", "That is how many. Return the share, from 0 to 1."),
            ((outcomes >= 0).mean(axis=1), "counts draws", "A draw is not a win."),
            ((outcomes != 0).mean(axis=1), "counts losses", "In an `if`, -1 is true."),
        ]
        shares = [got[rival] for rival in rivals]
        if not matches(as_numbers(shares, wins.shape), wins):
            why = diagnose(shares, suspects, "A share is the wins, over the number of battles.")
            yours, ours = (
                ", ".join(
                    f"{rival}: {brief(share)}" for rival, share in zip(rivals, each, strict=True)
                )
                for each in (shares, wins)
            )
            raise trial.mistake(*why, got=yours, expected=ours)
    return "It gives the share won against each rung."


def judge_cross_table(trial: Trial, rng: Generator) -> str:
    trial.drawn = {"score": lambda _: "a / (a + b), since these bots are just their strengths"}
    calls = []

    def score(a: float, b: float) -> float:
        calls.append((a, b))
        return a / (a + b)

    for bots in ([1, 3, 4], *(rng.permutation(range(10, 30))[:n].tolist() for n in (2, 6))):
        right, pairs = cross_table(bots, score), len(bots) * (len(bots) - 1) // 2
        calls.clear()
        got, half = trial(bots=bots, score=score), "Fill in [j, i] too, with 1 - the score."
        suspects = [
            (right.T, "transposed", "Row i, column j is bot i's score against bot j."),
            (right - np.eye(len(bots)) / 2, "empty diagonal", "A bot scores 0.5 against itself."),
            *((np.where(np.tri(len(bots)) == k, right, 0.5), "half a table", half) for k in (0, 1)),
            *((np.where(np.tri(len(bots)) == k, right, right.T), "mirrored", half) for k in (0, 1)),
        ]
        require(
            trial, got, right, suspects, "Give score two bots, and not their places in the list."
        )
        if len(calls) > pairs:
            message = f"It fought {len(calls)} matches, and {pairs} are enough: one for each pair."
            raise trial.mistake("fights twice", message)
    return "Every pair meets once, and the result goes in both places."


def judge_against_the_hall(trial: Trial, rng: Generator) -> str:
    tables = [np.array([[0.5, 0.2, 0.7], [0.8, 0.5, 0.1], [0.3, 0.9, 0.5]])]
    for size in (2, 7):
        lower = np.tril(rng.uniform(-0.5, 0.5, (size, size)).round(2), -1)
        tables.append(0.5 + lower - lower.T)
    for table in tables:
        got, right, counts = trial(table=table), against_the_hall(table), np.arange(1, len(table))
        if np.shape(got) == (len(table),):
            message = "The first champion has no hall to meet. Begin with the second."
            raise trial.mistake("includes the first", message, expected=brief(right))
        suspects = [
            (1 - right, "reads a column", "A champion's own scores are along its row."),
            ((right * counts + 0.5) / (counts + 1), "includes itself", "Stop before column i."),
            (table.mean(axis=1)[1:], "includes the future", "Count only the earlier champions."),
            (right * counts, "sums", "That is the total. Take the mean."),
        ]
        require(trial, got, right, suspects, "Champion i's score is the mean of table[i, :i].")
    return "Each champion is measured against all who came before."
