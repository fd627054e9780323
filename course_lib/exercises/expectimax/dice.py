"""The checks of `expectation`, `pot_after_roll` and `expected_value`."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from course_lib.exercises.expectimax import stand_ins
from course_lib.exercises.results import Suspect, diagnose, matches
from course_lib.exercises.searching import require_brackets, search_value, wandered
from course_lib.exercises.trial import Trial, brief
from course_lib.games import Game2048, Pig
from course_lib.games.pig import ROLL


def judge_expectation(trial: Trial, rng: Generator) -> str:
    bets = [[(0.9, -1), (0.1, 20)], [(1.0, 3)]]
    for size in (2, 3, 6):
        chances, prizes = rng.dirichlet(np.ones(size)).tolist(), rng.integers(-9, 30, size).tolist()
        bets.append(list(zip(chances, prizes, strict=True)))
    for outcomes in bets:
        got = search_value(trial, trial(outcomes=outcomes))
        if not matches(got, expected := stand_ins.expectation(outcomes)):
            mean = np.mean([value for _, value in outcomes])
            suspects = [
                (mean, "ignores probabilities", "Weigh each value by its probability."),
                (expected / len(outcomes), "divides again", "The probabilities already sum to 1."),
            ]
            why = diagnose(got, suspects, "Add up probability * value over all the outcomes.")
            raise trial.mistake(*why, expected=brief(expected))
    return f"All {len(bets)} expectations are right."


def judge_pot_after_roll(trial: Trial, rng: Generator) -> str:
    trial.supply(expectation=stand_ins.expectation)
    for pot in (10, 0, 20, 44):
        if not matches(got := search_value(trial, trial(pot=pot)), right := (5 * pot + 20) / 6):
            suspects = [
                (right + pot / 6, "keeps the pot", "A 1 loses the whole pot: it leaves 0."),
                (pot + 3.5, "keeps the pot", "A 1 loses the whole pot: it leaves 0."),
                (right - pot, "gives the gain", "That is the change. Give the pot itself."),
                (right - (pot + 6) / 6, "misses the six", "range(2, 6) stops before 6."),
            ]
            why = diagnose(got, suspects, "A 1 leaves 0, and each other face leaves pot + face.")
            raise trial.mistake(*why, expected=brief(right))
    return "It knows what a roll is worth."


def lead(state: Pig) -> float:
    return state.lead() / 100


def empty_cells(state: Game2048) -> float:
    return state.for_mover(state.empty_cells() / 20 + state.cell(0, 0) / 100)


def judge_expected_value(trial: Trial, rng: Generator) -> str:
    require_brackets(trial)
    trial.supply(expectation=stand_ins.expectation)
    trial.drawn["state"] = lambda s: brief(s) + "\nchance is to move" * s.is_chance()
    tries: list[Any] = [
        (Pig(30, 8, 0).play(ROLL).play(1), 1, lead),
        (Pig(0, 0, 10).play(ROLL), 1, lead),
    ]
    tries += [(Pig(0, 0, 30), 2, lead), (Pig(50, 100), 2, lead), (Pig(50, 100), 0, lead)]
    tries += [(Pig(90, 95, 6), 4, lead), *((wandered(Pig(), 20, rng), 4, lead) for _ in range(3))]
    tries += [(wandered(Game2048.start(rng), plies, rng), 2, empty_cells) for plies in (31, 41, 60)]
    for state, depth, evaluate in tries:
        got = search_value(trial, trial(state=state, depth=depth, evaluate=evaluate))
        if not matches(got, expected := stand_ins.expected_value(state, depth, evaluate)):
            otherwise = "At chance's turn, weigh each move's value by state.probability(move)."
            why = diagnose(got, _wrong_values(state, depth, evaluate), otherwise)
            raise trial.mistake(*why, expected=brief(expected))
    return "It chooses where a player does, and averages where chance does, in Pig and in 2048."


def _wrong_values(state: Any, depth: int, evaluate: Any) -> Iterator[Suspect]:
    if state.is_over():
        yield evaluate(state), "evaluates a finished game", "Test is_over() before the depth."
        for win in (1000, 1000 + depth):
            yield -win, "huge win", "Here a finished game is worth just state.outcome()."
        return
    values = [-stand_ins.expected_value(state.play(m), depth - 1, evaluate) for m in state.moves()]
    right = stand_ins.expected_value(state, depth, evaluate)
    yield -right, "no minus", "Every move's value changes sign, the dice's included."
    if state.is_chance():
        yield max(values), "dice choose", "The dice do not choose. Take the expectation."
        yield np.mean(values), "ignores probabilities", "A 2 is likelier than a 4: use probability."
    else:
        yield np.mean(values), "averages a choice", "A player does choose. Take the largest value."
