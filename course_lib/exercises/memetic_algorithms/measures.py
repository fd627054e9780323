"""The checks of `diversity` and `landed_within`."""

import numpy as np
import pandas as pd
from numpy.random import Generator

from course_lib.exercises.memetic_algorithms.stand_ins import diversity, landed_within
from course_lib.exercises.results import diagnose, matches, one_number
from course_lib.exercises.trial import Trial, brief


def judge_diversity(trial: Trial, rng: Generator) -> str:
    populations = [
        np.array([[3, 3, 0, 1, 1], [3, 3, 0, 1, 5], [3, 2, 0, 0, 5]]),
        np.ones((4, 5), int),
    ]
    populations += [rng.integers(6, size=shape) for shape in ((7, 4), (2, 9), (12, 60))]
    for population in populations:
        got = one_number(trial, trial(population=population), ", from 0 to 1.")
        expected = diversity(population)
        if not matches(got, expected):
            count, length = population.shape
            differ = population[:, None] != population
            suspects = [
                (differ.mean(), "pairs with itself", "Do not pair a plan with itself."),
                (expected * length, "counts genes", "That is a number of genes. Give the share."),
                (expected * length / 60, "assumes 60 genes", "Divide by the plans' own length."),
                (expected * (count - 1) / 2, "no mean", "Divide by the pairs, not the plans."),
                (1 - expected, "measures likeness", "That is the share that are the same."),
                (expected * count * (count - 1) / 2, "no mean", "Divide by the number of pairs."),
                (np.diagonal(differ, 1).mean(), "some pairs", "Compare every possible pair."),
            ]
            why = diagnose(got, suspects, "Average the share that differ over all pairs.")
            raise trial.mistake(*why, expected=brief(expected))
    return f"It measured all {len(populations)} populations correctly."


def judge_landed_within(trial: Trial, rng: Generator) -> str:
    cases = [(_runs(["A", "B"], [1, 1, 0, 1, 0, 1], [300, 900, 1000, 200, 1000, 600]), 500)]
    cases += [(cases[0][0], budget) for budget in (1000, 600, 200)]
    for seeds in rng.integers(4, 9, size=5):
        solved = rng.random(3 * seeds) < 0.7
        spent = np.where(solved, 100 * rng.integers(1, 10, 3 * seeds), 1000)
        cases.append((_runs(["GA", "Baldwin", "Lamarck"], solved, spent), int(rng.choice(spent))))

    for runs, budget in cases:
        got, expected = trial(runs=runs, budget=budget), landed_within(runs, budget).sort_index()
        lines = {"expected": brief(expected.to_dict())}
        shares = pd.Series(got if isinstance(got, pd.Series | dict) else {}).sort_index(key=_text)
        if not set(shares.index) & set(expected.index):
            message = "Give one number for each method, as a Series or a dict."
            raise trial.mistake("wrong shape", message, **lines)
        lines["got"] = brief(shares.to_dict())
        if list(shares.index) != list(expected.index) or shares.isna().any():
            message = "A method with no landing should get 0. Do not drop rows before you group."
            raise trial.mistake("drops a method", message, **lines)
        if not matches(shares, expected):
            cheap, solved = runs["evaluations"] <= budget, runs["solved"]
            under = runs["evaluations"] < budget
            suspects = [
                (rows.groupby(runs["method"]).agg(how), name, message)
                for rows, how, name, message in (
                    (solved, "mean", "ignores the budget", "A late landing does not count."),
                    (cheap, "mean", "counts failures", "A run that never landed does not count."),
                    (solved & cheap, "sum", "counts runs", "That is a count. A share is the mean."),
                    (solved & under, "mean", "off by one", "Use <=, not <."),
                )
            ]
            otherwise = "It should be the runs that landed in time, over all that method's runs."
            raise trial.mistake(*diagnose(shares, suspects, otherwise), **lines)
    return f"It summed up all {len(cases)} tables correctly."


def _text(index: pd.Index) -> pd.Index:
    return index.map(str)


def _runs(methods: list[str], solved: object, spent: object) -> pd.DataFrame:
    runs = pd.DataFrame({"solved": solved, "evaluations": spent}).astype({"solved": bool})
    seeds = len(runs) // len(methods)
    runs.insert(0, "seed", runs.index % seeds)
    runs.insert(0, "method", np.repeat(methods, seeds))
    return runs.assign(generations=runs["evaluations"] // 50)
