"""The checks of `ucb`, `select_leaf` and `expand`."""

import math
from typing import Any

import numpy as np
from numpy.random import Generator

from course_lib.exercises.monte_carlo_tree_search.stand_ins import ucb
from course_lib.exercises.results import diagnose, matches
from course_lib.exercises.searching import search_value
from course_lib.exercises.trial import Trial, brief
from course_lib.exercises.verdict import Mistake
from course_lib.games import TicTacToe
from course_lib.search.mcts import grow
from course_lib.search.tree import ROOT, Tree

START = TicTacToe.parse("1529")


def grown(simulations: int, rng: Generator) -> Tree:
    tree = Tree.new()
    grow(tree, START, simulations, 1.0, rng, None)
    return tree


def outline(tree: Tree, node: int = ROOT, level: int = 0) -> str:
    """A line a node, for the first two levels."""
    own = f"{'  ' * level}node {node}: visits {tree.visits[node]}, total {tree.total[node]:g}"
    below = [outline(tree, child, level + 1) for child in tree.children(node) if level < 2]
    return "\n".join([own, *below])


def position_at(tree: Tree, node: int) -> Any:
    return START if node == ROOT else position_at(tree, tree.parent[node]).play(tree.move[node])


def judge_ucb(trial: Trial, rng: Generator) -> str:
    for total, visits, parent, c in ((3.0, 5, 20, 1.4), (-2.0, 8, 9, 0.5), (0.0, 3, 20, 1.0)):
        result = trial(total=total, visits=visits, parent_visits=parent, exploration=c)
        if isinstance(result, float) and result == math.inf:
            raise trial.mistake("untried", "This move has been tried. Test `visits`, not `total`.")
        got = search_value(trial, result)
        if not matches(got, expected := ucb(total, visits, parent, c)):
            mean, log = total / visits, math.log(parent)
            suspects = [
                (expected - mean + total, "total for mean", "The first term is total / visits."),
                (
                    mean + c * math.sqrt(log) / visits,
                    "root too short",
                    "The root covers `/ visits`.",
                ),
                (
                    mean + c * math.sqrt(math.log(parent / visits)),
                    "log too long",
                    "Log, then divide.",
                ),
                (mean + c * log / visits, "no root", "Take the square root of the second term."),
            ]
            why = diagnose(got, suspects, "Compare it with the formula. ln is math.log.")
            raise trial.mistake(*why, expected=brief(expected))
    untried = trial(total=0.0, visits=0, parent_visits=1, exploration=1.4)
    if not isinstance(untried, float) or untried != math.inf:
        raise trial.mistake("untried", "A move with no visits should score math.inf.")
    return "It adds the bonus correctly, and puts an untried move first."


def _node_and_state(trial: Trial, tree: Tree, result: Any) -> int:
    node, state = result if isinstance(result, tuple | list) and len(result) == 2 else (None, None)
    if not isinstance(node, int | np.integer) or not 0 <= node < tree.used[0]:
        raise trial.mistake("not a pair", "It should return a node's number, and then a position.")
    if state != position_at(tree, int(node)):
        message = "That is not the node's position. Going down to a child, play tree.move[child]."
        raise trial.mistake("wrong position", message)
    return int(node)


def _hopeless() -> Tree:
    """Every move has lost every playout."""
    tree = Tree.new()
    for move in START.moves():
        child = tree.add(ROOT, move)
        tree.visits[[ROOT, child]] += 1
        tree.total[child] = -1
    return tree


def _lopsided() -> Tree:
    """With the root's visits in place of its parent's, node 3 would beat node 2."""
    tree = Tree.new()
    node = tree.add(ROOT, max(START.moves()))
    for move in list(position_at(tree, node).moves())[:2]:
        tree.add(node, move)
    tree.visits[:4], tree.total[:4] = (1_000_000, 4, 3, 1), (0, 0, 3, 0)
    return tree


def judge_select_leaf(trial: Trial, rng: Generator) -> str:
    trial.supply(ucb=ucb)
    trial.drawn["tree"] = outline
    cases = [(grown(count, rng), 1.4) for count in (0, 3, 6)]
    cases += [(_hopeless(), 0.0), (_lopsided(), 1.0)]
    cases += [(grown(count, rng), c) for c in (0.2, 1.4, 4.0) for count in range(10, 200, 8)]
    for tree, c in cases:
        try:
            node = _node_and_state(trial, tree, trial(tree=tree, state=START, exploration=c))
        except Mistake as mistake:
            if c == 0:
                mistake.message += " Every ucb here is -1: start a best so far at -math.inf."
            raise
        if tree.children(node):
            raise trial.mistake("stops early", f"Node {node} has children. Go on down to a leaf.")
        while node != ROOT:
            above = tree.parent[node]
            scores = {
                child: float(ucb(tree.total[child], tree.visits[child], tree.visits[above], c))
                for child in tree.children(above)
            }
            if scores[node] < max(scores.values()) - 1e-9:
                message = f"From node {above} it went to {node}, which has not the highest ucb. "
                advice = "Give ucb the visits of the node that you are at, and `exploration`."
                shown = {child: round(value, 2) for child, value in scores.items()}
                raise trial.mistake("wrong child", message + advice, scores=str(shown))
            node = above
    return "It follows the highest ucb down to a leaf, and keeps the position in step."


def judge_expand(trial: Trial, rng: Generator) -> str:
    trial.drawn["tree"] = lambda tree: f"{tree.used[0]} nodes afterwards"
    trees = grown(3, rng), grown(60, rng)
    leaves = [(t, node) for t in trees for node in range(t.used[0]) if not t.children(node)]
    for tree, leaf in leaves:
        state, visits = position_at(tree, leaf), int(tree.visits[leaf])
        node = _node_and_state(trial, tree, trial(tree=tree, node=leaf, state=state))
        added, lines = (
            [tree.move[child] for child in tree.children(leaf)],
            {"its visits": str(visits)},
        )
        if visits == 0 or state.is_over():
            if added or node != leaf:
                message = "A leaf that has no visits yet, or whose game is over, is left as it is."
                raise trial.mistake("expands too soon", message, **lines)
        elif sorted(added) != sorted(state.moves()):
            message = f"It added the moves {added}. Add one child for each of state.moves()."
            raise trial.mistake("wrong children", message, **lines)
        elif tree.parent[node] != leaf:
            raise trial.mistake("stays put", "Return one of the new children, and its position.")
    return "A visited leaf gets its children, and the search steps to one."
