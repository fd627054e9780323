"""The checks of `margin` and `retest`."""

from typing import Any

import numpy as np
from numpy.random import Generator

from course_lib.exercises.evolution_strategies.stand_ins import margin
from course_lib.exercises.results import diagnose, one_number
from course_lib.exercises.trial import Trial, brief


def judge_margin(trial: Trial, rng: Generator) -> str:
    samples = [np.array([100, 900, 200, 50, 400, 1500, 30, 700, 320])]
    samples += [rng.geometric(1 / 500, size) for size in (16, 100, 2000)]
    for lines in samples:
        got = one_number(trial, trial(lines=lines), ", in lines.")
        expected, games = margin(lines), len(lines)
        # Either kind of standard deviation will do, and so will 1.96 in place of 2.
        if not 0.979 * np.sqrt(1 - 1 / games) <= got / expected <= 1.001:
            suspects = [
                suspect
                for spread in (lines.std(), lines.std(ddof=1))
                for suspect in (
                    (spread / games**0.5, "one standard error", "That is half of the margin."),
                    (2 * spread / games, "no root", "Divide by the square root of the count."),
                    (2 * spread, "spread of one game", "Divide by the square root of the count."),
                    (2 * spread**2 / games**0.5, "uses the variance", "Use np.std, not np.var."),
                )
            ]
            why = diagnose(got, suspects, "It is twice the deviation, over the root of the count.")
            raise trial.mistake(*why, expected=f"about {2 * lines.std() / games**0.5:.0f}")
    return f"All {len(samples)} margins are right."


def judge_retest(trial: Trial, rng: Generator) -> str:
    _judge_final(trial, np.array([10.0, 90, 20, 70, 80]), np.array([99.0, 31, 5, 34, 32]), 3)
    for size, finalists in ((4, 1), (4, 4), *[(9, 4)] * 20):
        _judge_final(trial, 10.0 * rng.permutation(size), 1.0 * rng.permutation(size), finalists)
    return "The finalists each play once more, and only those new scores decide."


def _judge_final(trial: Trial, scores: Any, fresh: Any, finalists: int) -> None:
    replayed: list[int] = []

    def replay(number: int) -> float:
        score = float(fresh[number])
        replayed.append(int(number))
        return score

    got, best_first = trial(scores=scores, replay=replay, finalists=finalists), np.argsort(-scores)
    final = best_first[:finalists]
    expected = final[fresh[final].argmax()]
    gave = ", ".join(f"{fresh[number]:g} for {number}" for number in replayed) or "(never called)"
    lines = {"replay gave": gave, "expected": str(expected)}
    if isinstance(got, bool) or not isinstance(got, int | np.integer):
        message = "Return the winner's number: its index in `scores`."
        raise trial.mistake("not an index", message, **lines)
    if set(replayed) != set(final) and (replayed or finalists > 1):
        message = f"Replay the {finalists} with the highest scores, which are {brief(final)}."
        raise trial.mistake("wrong finalists", message, **lines)
    if len(replayed) > finalists:
        message = "Games are costly. Replay each finalist once, and keep its score."
        raise trial.mistake("replays twice", message, **lines)
    if got != expected:
        place = "That is a place among the finalists. Look up whose place it is."
        lucky = "The first scores are lucky: they chose the finalists, and must not count again."
        suspects = [
            (final[(scores + fresh)[final].argmax()], "trusts the first scores", lucky),
            (fresh[final].argmax(), "place among finalists", place),
            (finalists - 1 - fresh[final].argmax(), "place among finalists", place),
        ]
        raise trial.mistake(*diagnose(got, suspects, "The highest new score wins."), **lines)
