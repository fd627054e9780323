"""The checks of `worst_reply`, `alpha_beta` and `best_first`."""

import math
from typing import Any

from numpy.random import Generator

from course_lib.exercises.alpha_beta import stand_ins
from course_lib.exercises.results import as_numbers, diagnose
from course_lib.exercises.searching import (
    as_moves,
    cases,
    middle_squares,
    require_brackets,
    score,
    search_value,
    true_value,
    wandered,
)
from course_lib.exercises.trial import Trial, brief
from course_lib.games import ConnectFour, Counted, GameTree, TicTacToe
from course_lib.players.connect_four import evaluate

TIED = GameTree.of([[5, 6], [5, 9]])
DEEP = GameTree.of([[[[5, 6], [1, 2]], [[7, 8], [9, 9]]], [[[3, 4], [2, 8]], [[6, 7], [0, 1]]]])


def judge_worst_reply(trial: Trial, rng: Generator) -> str:
    tries = [([7, 3, 1, 9], 5), ([8, 6, 9], 5), ([6, 5, 2], 5), ([4, 2], -math.inf)]
    tries += [(rng.integers(-9, 10, 6).tolist(), int(rng.integers(-9, 3))) for _ in range(20)]
    for replies, alpha in tries:
        got = as_numbers(trial(replies=replies, alpha=alpha), (2,))
        if got is None:
            raise trial.mistake("not a pair", "It should return the lowest seen, and then a count.")
        if tuple(got) != (expected := stand_ins.worst_reply(replies, alpha)):
            equal = "A reply that is just as bad as alpha is enough: use <=."
            suspects = [
                (stand_ins.worst_reply(replies, alpha - 0.5), "goes on at a tie", equal),
                ((min(replies), len(replies)), "never stops", "Stop at a reply of alpha or less."),
                ((expected[0], expected[1] - 1), "off by one", "Count the last reply too."),
            ]
            why = diagnose(got, suspects, "Keep the lowest so far, and stop once it is <= alpha.")
            raise trial.mistake(*why, expected=brief(expected))
    return "It stops as soon as a move is known to be no better than alpha."


def judge_alpha_beta(trial: Trial, rng: Generator) -> str:
    require_brackets(trial)
    lost = TicTacToe.parse("15937"), 3, middle_squares
    tries, saved = [*cases(rng), lost, (DEEP, 4, score), (TIED, 2, score)], 0
    for state, depth, judge in tries:
        theirs, ours, full = Counted(state), Counted(state), Counted(state)
        window = {"alpha": -math.inf, "beta": math.inf}
        got = search_value(trial, trial(state=theirs, depth=depth, **window, evaluate=judge))
        right = [true_value(full, depth, judge), true_value(state, depth, judge, hurry=True)]
        if got != right[1]:
            message = (
                "Pruning must never change the value. The child's window is (-beta, -alpha), and "
                "its value needs a minus sign."
            )
            if abs(right[0]) == 1000 and (abs(got) <= 1 or got == right[0]):
                message = (
                    "A finished game is worth state.outcome() * (1000 + depth). That can be "
                    "below -1000, so a best so far must start at -math.inf."
                )
            raise trial.mistake("wrong value", message, expected=brief(right[1]))
        if isinstance(state, GameTree):
            stand_ins.alpha_beta(ours, depth, -math.inf, math.inf, judge)
            saved += full.nodes - theirs.nodes
            if theirs.nodes > ours.nodes:
                counts = f"{theirs.nodes} nodes, where {ours.nodes} of the {full.nodes} are enough"
                raise trial.mistake(*_waste(state, saved == 0), visited=counts)
    return f"All {len(tries)} values are minimax's, and it skipped all {saved} nodes that it could."


def _waste(tree: Any, saw_all: bool) -> tuple[str, str]:
    if tree is TIED:
        return (
            "goes on at a tie",
            "The value is right, but stop when alpha equals beta too: use >=.",
        )
    if saw_all:
        message = "The value is right, but nothing was pruned. Raise alpha after each move, pass "
        return "prunes nothing", message + "(-beta, -alpha) down, and break once alpha >= beta."
    message = "The value is right, but it could prune more. Alpha must never go down, and the "
    return "prunes too little", message + "child needs both ends of the window: (-beta, -alpha)."


def judge_best_first(trial: Trial, rng: Generator) -> str:
    states = [wandered(ConnectFour(), plies, rng) for plies in (0, 3, 8, 15, 24, 33)]
    for state in states:
        values = {move: -evaluate(state.play(move)) for move in state.moves()}
        moves = as_moves(trial, trial(state=state, evaluate=evaluate), list(values))
        got, lines = [values[move] for move in moves], {"for the mover": str(values)}
        if got == sorted(got) != sorted(got, reverse=True):
            message = "That is worst first. After a move, evaluate speaks for the other player."
            raise trial.mistake("worst first", message, **lines)
        if got != sorted(got, reverse=True):
            raise trial.mistake("not sorted", "Sort by evaluate(state.play(move)).", **lines)
    return "The most promising move comes first every time."
