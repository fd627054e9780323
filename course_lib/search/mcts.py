"""Monte Carlo tree search: grow a tree towards the moves that win most in random games."""

import math
import time
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from numpy.random import Generator

from course_lib.search import speeds
from course_lib.search.results import SearchResult
from course_lib.search.session import MAX_SECONDS
from course_lib.search.states import (
    NO_MOVES,
    State,
    check_state,
    is_chance,
    probability,
    random_move,
)
from course_lib.search.tree import ROOT, Tree
from course_lib.support.compiling import inlined
from course_lib.support.validation import flag, generator, number, whole_number

Policy = Callable[[Any, float], Any]  # a playout's move, given a random number from 0 up to 1

MAX_SIMULATIONS = 10_000_000
MAX_NODES = 2**24  # 540 MB, at which it stops early
MAX_PLAYOUT = 10_000  # plies, after which it is a draw
STRETCH_SECONDS = 0.002  # or up to twice that, between looks at the clock and the Interrupt button


@inlined
def ucb(total: float, visits: int, parent_visits: int, exploration: float) -> float:
    """A move's mean result, plus a bonus for having been tried little."""
    if visits == 0:
        return math.inf
    return total / visits + exploration * math.sqrt(math.log(parent_visits) / visits)


@inlined
def select(tree: Tree, state: Any, exploration: float) -> tuple[int, Any]:
    """Walk down from the root to a leaf, by the most promising child each time."""
    node = ROOT
    while tree.child_count[node]:
        best, visits = -math.inf, tree.visits[node]
        for child in tree.children(node):
            if is_chance(state):  # the throw that is furthest behind its fair share
                score = probability(state, tree.move[child]) * visits - tree.visits[child]
            else:
                score = ucb(tree.total[child], tree.visits[child], visits, exploration)
            if score > best:
                best, node = score, child
        state = state.play(tree.move[node])
    return node, state


@inlined
def expand(tree: Tree, node: int, state: Any) -> tuple[int, Any]:
    """A leaf that has been visited before gets a child for each move. Step to the first."""
    if tree.visits[node] == 0 or state.is_over():
        return node, state
    for move in state.moves():
        tree.add(node, move)
    child = tree.first_child[node]
    return child, state.play(tree.move[child])


@inlined
def simulate(state: Any, rng: Generator, policy: Any = None) -> float:
    """Play on to the end. The result is for the player who was to move at the start."""
    sign = 1.0
    for _ in range(MAX_PLAYOUT):
        if state.is_over():
            return sign * state.outcome()
        if policy is None or is_chance(state):
            move = random_move(state, rng.random())
        else:
            move = policy(state, rng.random())
        state, sign = state.play(move), -sign
    return 0.0


@inlined
def backpropagate(tree: Tree, node: int, result: float) -> None:
    """A node's total is for the player who moved into it, since that is who would choose it."""
    while node >= ROOT:
        result = -result
        tree.visits[node] += 1
        tree.total[node] += result
        node = tree.parent[node]


def grow(tree: Tree, root: Any, count: int, exploration: float, rng: Generator, policy: Any) -> int:
    """Run `count` simulations, or as many as the tree has room for. Returns how many."""
    for done in range(count):
        if tree.is_nearly_full():
            return done
        node, state = select(tree, root, exploration)
        node, state = expand(tree, node, state)
        backpropagate(tree, node, simulate(state, rng, policy))
    return count


def mcts(
    state: State,
    simulations: int | None = None,
    seed: int | Generator = 0,
    *,
    seconds: float | None = None,
    exploration: float = 1.4,
    policy: Policy | None = None,
    compiled: bool = True,
) -> SearchResult:
    """The most visited move, and its mean result from -1 to 1. `nodes` counts the simulations."""
    check_state(state)
    if simulations is None and seconds is None:
        raise ValueError("Say how long to search: give a number of simulations, or seconds=.")
    simulations = MAX_SIMULATIONS if simulations is None else simulations
    simulations = whole_number("simulations", simulations, 1, MAX_SIMULATIONS)
    seconds = math.inf if seconds is None else number("seconds", seconds, -MAX_SECONDS, MAX_SECONDS)
    exploration, rng = number("exploration", exploration, 0, 1000), generator(seed)
    if not (policy is None or callable(policy)):
        raise ValueError(f"policy must be a function policy(state, luck), not {policy!r:.60}.")
    if state.is_over():
        return SearchResult(None, float(state.outcome()), 0, ())
    if not list(state.moves()):
        raise ValueError(f"{NO_MOVES}\n{state}")
    fast = _compiled(state, policy, rng) if flag("compiled", compiled) else None
    (run, policy), tree = fast or (grow, policy), Tree.new(int_moves=bool(fast))

    deadline, done, stretch = time.perf_counter() + seconds, 0, 1
    tree.visits[ROOT] = 1  # so that even one simulation tries a move
    while done == 0 or (done < simulations and time.perf_counter() < deadline):
        if tree.is_nearly_full() and len(tree.parent) >= MAX_NODES:
            break
        tree, started = tree.with_room(), time.perf_counter()
        done += run(tree, state, min(stretch, simulations - done), exploration, rng, policy)
        if time.perf_counter() - started < STRETCH_SECONDS:
            stretch = min(2 * stretch, simulations)
    return tree.result(done)


def _compiled(state: Any, policy: Any, rng: Generator) -> tuple[Any, Any] | None:
    if not (helper := speeds.compiled_helper(policy, state, 0.5, gives=numba.int64)):
        return None
    if not all(isinstance(move, int | np.integer) for move in state.moves()):
        return None
    kinds = tuple(map(numba.typeof, (Tree.new(int_moves=True), state, 0, 0.0, rng)))
    fast = speeds.twin(grow, (*kinds, helper[1]))
    return fast and (fast, helper[0])
