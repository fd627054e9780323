"""The checks of `simulate` and `backpropagate`."""

from functools import cache, partial
from typing import Any

import numpy as np
from numpy.random import Generator

from course_lib.exercises.chance import DRAWS, plausible, require_repeatable
from course_lib.exercises.monte_carlo_tree_search.descent import grown
from course_lib.exercises.searching import search_value
from course_lib.exercises.trial import Trial, brief
from course_lib.games import TicTacToe
from course_lib.search.tree import ROOT

SIGN = "outcome() is for whoever is to move at the end. Change its sign once for each move played."


@cache
def _chances(state: TicTacToe) -> Any:
    """Of a loss, a draw and a win, if both play at random."""
    if state.is_over():
        return np.eye(3)[state.outcome() + 1]
    return np.mean([_chances(state.play(move))[::-1] for move in state.moves()], axis=0)


def judge_simulate(trial: Trial, rng: Generator) -> str:
    def result(state: TicTacToe, rng: Generator) -> int:
        if (got := search_value(trial, trial(state=state, rng=rng))) not in (-1, 0, 1):
            raise trial.mistake("not a result", "It should return -1, 0 or 1.")
        return int(got)

    for moves in ("12345687", "14253"):  # a forced win, and a game already lost
        state = TicTacToe.parse(moves)
        if result(state, rng) != (expected := _chances(state).argmax() - 1):
            raise trial.mistake("wrong side", SIGN, expected=str(expected))
    require_repeatable(partial(result, TicTacToe.parse("51")))
    for state in map(TicTacToe.parse, ("5291", "51397")):
        counts = np.bincount([result(state, rng) + 1 for _ in range(DRAWS)], minlength=3)
        if not plausible(counts, DRAWS, chances := _chances(state)):
            why = "not random", "Choose each move evenly among all of state.moves(), afresh."
            if counts.max() < DRAWS and plausible(counts[1], DRAWS, chances[1]):
                why = "wrong side", SIGN
            got, expected = (
                f"losses, draws, wins: {s.round(2)}" for s in (counts / DRAWS, chances)
            )
            raise trial.mistake(*why, got=got, expected=expected)
    return "Its games are random, and each result is for the player who was to move."


def judge_backpropagate(trial: Trial, rng: Generator) -> str:
    answer = trial.answer

    def done(*arguments: Any) -> str:
        answer(*arguments)
        return "(it need return nothing)"

    trial.drawn["tree"] = lambda tree: f"{tree.used[0]} nodes"
    tree = grown(60, rng)
    for node, result in zip(range(tree.used[0] - 1, -1, -3), [1, -1, 0] * 99, strict=False):
        path, visits, total = [node], tree.visits.copy(), tree.total.copy()
        while path[-1] != ROOT:
            path.append(int(tree.parent[path[-1]]))
        trial.asking(done, tree=tree, node=node, result=result)
        seen, added = tree.visits - visits, tree.total - total
        expected = -result * (-1) ** np.arange(len(path))
        lines = {"path, upwards": brief(path), "visits added": brief(seen[path])}
        lines |= {"totals added": brief(added[path]), "expected": brief(expected)}
        if (seen[path] != 1).any() or seen.sum() != len(path):
            message = "Every node on the path gets one more visit, the root (node 0) included."
            raise trial.mistake("wrong visits", message, **lines)
        if (added[path] != expected)[:-1].any():  # nobody moved into the root
            why = "same sign all the way", "The players take turns. Change the sign at each level."
            if (added[path] == -expected).all():
                why = "wrong side", "A node's total is for the player who moved there: -result."
            elif (tree.total[path] == expected).all():
                why = "overwrites", "The total is being replaced. Add to it, with +=."
            elif not added.any():
                why = "no totals", "Add the result to tree.total[node] too."
            raise trial.mistake(*why, **lines)
    return "Every node on the path is updated, each from the side of the player who chose it."
