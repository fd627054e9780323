"""The checks of `maximise`, `minimise`, `negamax` and `best_move`."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from course_lib.exercises.minimax import stand_ins
from course_lib.exercises.results import Suspect, diagnose
from course_lib.exercises.searching import (
    WIN,
    cases,
    middle_squares,
    require_brackets,
    search_value,
    true_value,
)
from course_lib.exercises.trial import Trial, brief
from course_lib.exercises.verdict import Mistake
from course_lib.games import TicTacToe


def judge_extreme(trial: Trial, rng: Generator, is_max: bool) -> str:
    own, other = (stand_ins.maximise, stand_ins.minimise)[:: 1 if is_max else -1]
    trial.supply(**{other.__name__: other})
    pick, opposite = (max, min) if is_max else (min, max)
    trees: list[Any] = [[3, 8, 5], 7, [[5, 6], [3, 9], [4, 8]], [-4, -2, -9], [[1, [7, 2]], 4]]
    trees += [(rng.permutation(27) - 13).reshape(3, 3, 3).tolist() for _ in range(5)]
    for tree in trees:
        if (got := search_value(trial, trial(tree=tree))) != (expected := own(tree)):
            children = tree if isinstance(tree, list) else [tree]
            suspects = [
                (opposite(map(other, children)), "wrong way", f"Take the {pick.__name__} here."),
                (_always(pick, tree), "no turns", f"The sides take turns: call {other.__name__}."),
                (0, "starts at zero", "Every value here is on one side of 0. Did you start at 0?"),
            ]
            why = diagnose(got, suspects, f"Take the {pick.__name__} of the children's values.")
            raise trial.mistake(*why, expected=str(expected))
    return f"All {len(trees)} trees are right, even where the leaves are at different depths."


def _always(pick: Any, tree: Any) -> float:
    return pick(_always(pick, child) for child in tree) if isinstance(tree, list) else tree


def judge_negamax(trial: Trial, rng: Generator) -> str:
    require_brackets(trial)
    finished = [(TicTacToe.parse("14253"), depth, middle_squares) for depth in (3, 0)]
    usual = list(cases(rng))
    for state, depth, evaluate in [*usual[:3], *finished, *usual[3:]]:
        got = search_value(trial, trial(state=state, depth=depth, evaluate=evaluate))
        right = [true_value(state, depth, evaluate, hurry) for hurry in (False, True)]
        if got not in right:
            otherwise = "Take the best move's value, which is minus the value of where it leads."
            why = diagnose(got, _wrong_values(state, depth, evaluate), otherwise)
            raise trial.mistake(*why, expected=brief(right[0]))
    return "It gives the minimax value of trees and of real games, finished or not."


def _wrong_values(state: Any, depth: int, evaluate: Any) -> Iterator[Suspect]:
    if state.is_over():
        yield state.outcome(), "small win", f"Multiply the outcome by {WIN}, to outweigh any guess."
        yield -WIN * state.outcome(), "wrong winner", "outcome() is already for the player to move."
        message = "This game is over. Test for that first, before the depth."
        yield evaluate(state), "evaluates a finished game", message
        return
    values = [-true_value(state.play(move), depth - 1, evaluate) for move in state.moves()]
    yield -min(values), "no minus", "A child's value is for the other player. Change its sign."
    yield min(values), "picks the worst", "Take the highest of all. Is `return` inside the loop?"
    yield -max(values), "minus outside", "Change the sign of each child's value, and then take max."
    yield 0, "starts at zero", "Every move here is worth less than 0. Start from -float('inf')."


def judge_best_move(trial: Trial, rng: Generator) -> str:
    def negamax(state: Any, depth_left: int, evaluate: Any) -> float:
        if depth_left != depth - 1:
            message = f"Your own move is one of the {depth} plies. Give negamax depth - 1."
            raise trial.mistake("wrong depth", message)
        return true_value(state, depth_left, evaluate)

    trial.supply(negamax=negamax)
    for state, depth, evaluate in [*cases(rng), (TicTacToe.parse("15937"), 2, middle_squares)]:
        values = {m: -true_value(state.play(m), depth - 1, evaluate) for m in state.moves()}
        try:
            got = trial(state=state, depth=depth, evaluate=evaluate)
        except Mistake as mistake:
            if mistake.name == "no return":
                mistake.message += " If you keep a best so far, start it at -float('inf')."
            raise
        lines = {"values": str(values)}
        if isinstance(got, bool) or not isinstance(got, int | np.integer) or got not in values:
            message = "Return one of state.moves(): not its value, nor its place in the list."
            raise trial.mistake("not a move", message, **lines)
        if values[got] == min(values.values()) < max(values.values()):
            message = "That is the worst move. negamax after a move is for the other player."
            raise trial.mistake("picks the worst", message, **lines)
        if values[got] < max(values.values()):
            message = "A move's value is -negamax(state.play(move), depth - 1, evaluate)."
            raise trial.mistake("wrong answer", message, **lines)
    return "It picked a best move every time."
