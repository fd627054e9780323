"""Monte Carlo tree search (UCT): grow a tree towards the moves that win most in random rollouts.

The readable version is course_lib/textbook/monte_carlo_tree_search.py.
"""

import math
import time
from collections.abc import Callable
from typing import Any

from numpy.random import Generator

from course_lib.search.jit import Compiled, run_search
from course_lib.search.results import SearchResult
from course_lib.search.session import MAX_SECONDS
from course_lib.search.states import (
    NO_MOVES,
    State,
    check_state,
    has_player,
    is_chance,
    probability,
    random_move,
    same_player,
)
from course_lib.search.tree import ROOT, Tree
from course_lib.support.compiling import inlined, typeof, types
from course_lib.support.compiling.callbacks import Role
from course_lib.support.compiling.methods import call_with_two
from course_lib.support.validation import generator, number, whole_number

Policy = Callable[[Any, float], Any]  # returns a rollout's move, given a uniform sample from [0, 1)

MAX_SIMULATIONS = 10_000_000
MAX_NODES = 2**24  # the search stops early at this size, which is 540 MB
MAX_ROLLOUT = 10_000  # plies, after which a rollout counts as a draw
# A batch of simulations takes this long, or up to twice as long. The clock and the Interrupt button
# are checked between batches.
BATCH_SECONDS = 0.002
_TREE = typeof(Tree.new(int_moves=True))


@inlined
def ucb(total: float, visits: int, parent_visits: int, exploration: float) -> float:
    """Return the upper confidence bound (UCB1): the mean result plus an exploration bonus."""
    if visits == 0:
        return math.inf
    return total / visits + exploration * math.sqrt(math.log(parent_visits) / visits)


@inlined
def select(tree: Tree, state: Any, exploration: float) -> tuple[int, Any]:
    """Return the leaf that is reached by always choosing the best-scoring child, and its state."""
    node = ROOT
    while tree.child_count[node]:
        best, visits = -math.inf, tree.visits[node]
        for child in tree.children(node):
            if is_chance(state):  # prefer the outcome that is furthest below its expected visits
                score = probability(state, tree.move[child]) * visits - tree.visits[child]
            else:
                score = ucb(tree.total[child], tree.visits[child], visits, exploration)
            if score > best:
                best, node = score, child
        state = descend(tree, node, state)
    return node, state


@inlined
def descend(tree: Tree, node: int, state: Any) -> Any:
    """Return a node's state, given its parent's, and record whether its move kept the turn."""
    child = state.play(tree.move[node])
    if same_player(state, child):
        tree.note_extra_turn(node)
    return child


@inlined
def expand(tree: Tree, node: int, state: Any) -> tuple[int, Any]:
    """Give a visited leaf a child for each move, and return the first child and its state.

    A leaf that is unvisited or terminal is returned unchanged.
    """
    if tree.visits[node] == 0 or state.is_over():
        return node, state
    for move in state.moves():
        tree.add(node, move)
    if tree.child_count[node] == 0:
        raise ValueError(NO_MOVES)
    child = tree.first_child[node]
    return child, descend(tree, child, state)


@inlined
def simulate(state: Any, rng: Generator, policy: Any = None) -> float:
    """Play a rollout to the end, and return its result for the player to move in `state`."""
    sign = 1.0
    for _ in range(MAX_ROLLOUT):
        if state.is_over():
            return sign * state.outcome()
        if policy is None or is_chance(state):
            move = random_move(state, rng.random())
        else:
            move = call_with_two(policy, state, rng.random())
        child = state.play(move)
        state, sign = child, sign if same_player(state, child) else -sign
    return 0.0


@inlined
def backpropagate(tree: Tree, node: int, result: float) -> None:
    """Add a rollout's result to a node and to all of its ancestors.

    A node's total is for the player who moved into it, since that player would choose it.
    """
    while node >= ROOT:
        result = result if tree.keeps_turn(node) else -result
        tree.visits[node] += 1
        tree.total[node] += result
        node = tree.parent[node]


def grow(tree: Tree, root: Any, count: int, exploration: float, rng: Generator, policy: Any) -> int:
    """Run `count` simulations, or as many as fit in the tree, and return how many were run."""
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
    """Return the most visited move, and its mean result from -1 to 1.

    The result's `nodes` counts the simulations.
    """
    check_state(state)
    if simulations is None and seconds is None:
        raise ValueError("Say how long to search: give a number of simulations, or seconds=.")
    simulations = MAX_SIMULATIONS if simulations is None else simulations
    simulations = whole_number("simulations", simulations, 1, MAX_SIMULATIONS)
    seconds = math.inf if seconds is None else number("seconds", seconds, -MAX_SECONDS, MAX_SECONDS)
    exploration, rng = number("exploration", exploration, 0, 1000), generator(seed)
    if not (policy is None or callable(policy)):
        raise ValueError(f"policy must be a function policy(state, sample), not {policy!r:.60}.")
    if state.is_over():
        return SearchResult(None, float(state.outcome()), 0, ())
    if not list(state.moves()):
        raise ValueError(f"{NO_MOVES}\n{state}")
    first_samples, deadlines = rng.bit_generator.state, list[float]()

    def search(form: Compiled | None) -> SearchResult:
        tree = Tree.new(int_moves=bool(form), extra_turns=has_player(state))
        run, root, chooser = grow, state, policy
        if form:
            kinds = (
                _TREE,
                form.state_kind,
                types.int64,
                types.float64,
                typeof(rng),
                form.helper_kind,
            )
            run, root, chooser = form.search(grow, kinds), form.root(state), form.helper
        # A second attempt has the same random numbers, and gets no more time.
        rng.bit_generator.state = first_samples
        deadlines.append(time.perf_counter() + seconds)

        def grow_by(tree: Tree, count: int) -> int:
            return run(tree, root, count, exploration, rng, chooser)

        result = _in_batches(grow_by, tree, simulations, deadlines[0])
        line = tuple(map(form.move, result.line)) if form else result.line
        return result._replace(move=line[0], line=line)

    return run_search(search, state, policy, compiled, Role.POLICY)


def _in_batches(
    grow_by: Callable[[Tree, int], int], tree: Tree, simulations: int, deadline: float
) -> SearchResult:
    """Grow a new tree until the simulations or the time are used up, and return its result."""
    done, batch = 0, 1
    tree.visits[ROOT] = 1  # so that even one simulation tries a move
    while done == 0 or (done < simulations and time.perf_counter() < deadline):
        if tree.is_nearly_full() and len(tree.parent) >= MAX_NODES:
            break
        tree, started = tree.with_room(), time.perf_counter()
        done += grow_by(tree, min(batch, simulations - done))
        if time.perf_counter() - started < BATCH_SECONDS:
            batch = min(2 * batch, simulations)
    return tree.result(done)
