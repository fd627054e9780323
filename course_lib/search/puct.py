"""AlphaZero's search (PUCT): a network gives each move a prior, and each leaf a value.

It also proves results. A position is won if one move is proven to win, and it has an exact value
once all of its moves have one. The readable version, without proofs, is textbook/alphazero.py.
"""

import math
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from course_lib.search.states import NO_MOVES, is_chance, probability, same_player
from course_lib.support.compiling import compiled_no_refcount, inlined

ROOT, UNPROVEN = 0, -1
MAX_MOVES, MAX_NODES = 4096, 2**23  # in one position, and in one tree
# A move that has no visits is valued at this much less than its position (first-play urgency).
FIRST_PLAY_REDUCTION = 0.1
NOISE_CONCENTRATION = 8.0  # the sum of the Dirichlet distribution's α over the legal moves
GOLDEN_RATIO = (1 + math.sqrt(5)) / 2  # The fractions of its multiples are evenly spread.
BAD_OUTCOME = (
    "outcome() must be from -1 to 1. Return 1 for a win and -1 for a loss, or divide a score by "
    "the largest possible one."
)
TOO_MANY_MOVES = f"This search takes up to {MAX_MOVES:,} moves in a position."

_FIELDS = [
    ("parent", np.int32),
    ("first_child", np.int32),  # A node's children are next to each other.
    ("child_count", np.int32),
    ("visits", np.int32),
    ("plies_to_end", np.int32),  # of the proof, or UNPROVEN
    ("is_chance", np.int32),
    ("prior", np.float32),
    ("sign", np.float32),  # 1 if the parent's player is to move here too, and otherwise -1
    ("value", np.float64),  # for the player to move here: the mean so far, or the proven value
]
NODE = np.dtype((np.record, _FIELDS), align=True)

Nodes = NDArray[Any]


class Tree(NamedTuple):
    nodes: Nodes
    moves: Any  # the move into each node: an array of ints, or a dict for plain Python
    size: NDArray[np.int64]  # Its one item is the number of nodes in use.


class Guide(Protocol):
    def predict_leaf(self, state: Any, tree: Tree, node: int) -> float:
        """Give each child of the node its prior, and return the value for the player to move."""


def new_tree(simulations: int, branching: int, int_moves: bool) -> Tree:
    """Return a tree with room for these simulations, if positions have up to `branching` moves."""
    room = min(2 * (simulations + 1) * branching + 2 * MAX_MOVES, MAX_NODES)
    moves = np.empty(room, np.int64) if int_moves else dict[int, Any]()
    return Tree(np.empty(room, NODE), moves, np.zeros(1, np.int64))


@inlined
def clear(tree: Tree) -> None:
    """Leave only a root that has no visits."""
    initialise(tree.nodes, ROOT, -1, 1.0, 1.0)
    tree.size[0] = 1


@inlined
def grow(tree: Tree, root: Any, guide: Guide, exploration: float, simulations: int) -> int:
    """Run simulations, and return how many. They stop early if the root is proven.

    In a new tree, the first simulation only expands the root.
    """
    nodes = tree.nodes
    for done in range(simulations):
        if is_proven(nodes, ROOT) or tree.size[0] + MAX_MOVES > len(nodes):
            return done
        node, state, is_leaf = ROOT, root, False
        while not (is_leaf or is_proven(nodes, node)):
            if nodes[node].child_count:
                node = best_child(nodes, node, exploration)
                state = state.play(tree.moves[node])
            else:
                expand(tree, node, state)
                is_leaf = not nodes[node].is_chance  # The network sees only players' choices.
        if is_proven(nodes, node):
            back_up(nodes, node, nodes[node].value)
        else:
            back_up(nodes, node, guide.predict_leaf(state, tree, node))
    return simulations


@inlined
def expand(tree: Tree, node: int, state: Any) -> None:
    """Give a node a child for each move. A child in which the game is over is proven."""
    nodes, first, by_chance = tree.nodes, tree.size[0], is_chance(state)
    end = first
    for move in state.moves():
        if end == len(nodes):
            raise ValueError(TOO_MANY_MOVES)
        tree.moves[end], end = move, end + 1
    if end == first:
        raise ValueError(NO_MOVES)
    for child in range(first, end):
        after = state.play(tree.moves[child])
        prior = float(probability(state, tree.moves[child])) if by_chance else 0.0
        initialise(nodes, child, node, 1.0 if same_player(state, after) else -1.0, prior)
        if after.is_over():
            if not abs(after.outcome()) <= 1:
                raise ValueError(BAD_OUTCOME)
            nodes[child].value, nodes[child].plies_to_end = after.outcome(), 0
    nodes[node].first_child, nodes[node].child_count = first, end - first
    nodes[node].is_chance, tree.size[0] = by_chance, end
    try_to_prove(nodes, node)


@compiled_no_refcount
def initialise(nodes: Nodes, index: int, parent: int, sign: float, prior: float) -> None:
    node = nodes[index]
    node.parent, node.sign, node.prior, node.plies_to_end = parent, sign, prior, UNPROVEN
    node.first_child = node.child_count = node.visits = node.is_chance = 0
    node.value = 0.0


@inlined
def children(nodes: Nodes, node: int) -> range:
    return range(nodes[node].first_child, nodes[node].first_child + nodes[node].child_count)


@inlined
def is_proven(nodes: Nodes, node: int) -> bool:
    return nodes[node].plies_to_end != UNPROVEN


@inlined
def action_value(nodes: Nodes, child: int) -> float:
    """Return Q, the value of the move into `child` for the player who makes it."""
    return nodes[child].sign * nodes[child].value


@inlined
def is_proven_loss(nodes: Nodes, child: int) -> bool:
    return is_proven(nodes, child) and action_value(nodes, child) == -1


@compiled_no_refcount
def best_child(nodes: Nodes, node: int, exploration: float) -> int:
    """Return the child with the highest PUCT score, or at a chance node a sampled outcome."""
    if nodes[node].is_chance:
        return _sampled_outcome(nodes, node)
    parent, best, best_score = nodes[node], -1, -math.inf
    bonus = exploration * math.sqrt(parent.visits)
    for index in children(nodes, node):
        if not is_proven_loss(nodes, index):
            child = nodes[index]
            is_known = child.visits > 0 or is_proven(nodes, index)
            q = action_value(nodes, index) if is_known else parent.value - FIRST_PLAY_REDUCTION
            score = q + bonus * child.prior / (1 + child.visits)
            if best < 0 or score > best_score:
                best, best_score = index, score
    return best


@inlined
def _sampled_outcome(nodes: Nodes, node: int) -> int:
    """Return an outcome, so that successive visits cover the probabilities evenly.

    Most chance nodes get only one visit, so the first must be as good as random.
    """
    sample = (GOLDEN_RATIO * nodes[node].visits + 1e4 * math.sqrt(node + 0.5)) % 1
    likeliest = nodes[node].first_child
    for child in children(nodes, node):
        sample -= nodes[child].prior
        if sample < 0:
            return child
        likeliest = child if nodes[child].prior > nodes[likeliest].prior else likeliest
    return likeliest  # The probabilities were rounded.


@compiled_no_refcount
def back_up(nodes: Nodes, node: int, value: float) -> None:
    """Count a visit in a leaf and in each of its ancestors, and pass any proof upwards."""
    has_proof = is_proven(nodes, node)
    while node >= ROOT:
        has_proof = has_proof and (is_proven(nodes, node) or try_to_prove(nodes, node))
        nodes[node].visits += 1
        if has_proof:
            value = nodes[node].value
        else:
            nodes[node].value += (value - nodes[node].value) / nodes[node].visits
        value, node = nodes[node].sign * value, nodes[node].parent


@compiled_no_refcount
def try_to_prove(nodes: Nodes, node: int) -> bool:
    """Give a node its exact value if its children determine it, and return whether they do."""
    best, are_all_proven, expected = -1, True, 0.0
    for child in children(nodes, node):
        if not is_proven(nodes, child):
            are_all_proven = False
        elif best < 0 or _proven_rank(nodes, child) > _proven_rank(nodes, best):
            best = child
        expected += nodes[child].prior * action_value(nodes, child)
    by_chance = nodes[node].is_chance
    if not (are_all_proven or (best >= 0 and action_value(nodes, best) == 1 and not by_chance)):
        return False
    nodes[node].value = min(max(expected, -1), 1) if by_chance else action_value(nodes, best)
    nodes[node].plies_to_end = nodes[best].plies_to_end + 1
    return True


@inlined
def _proven_rank(nodes: Nodes, child: int) -> tuple[float, float]:
    """Return a key that prefers the best result, and then a quick win or a slow loss."""
    value = action_value(nodes, child)
    return value, -value * nodes[child].plies_to_end


@compiled_no_refcount
def normalise_priors(nodes: Nodes, node: int) -> None:
    """Turn the priors of a node's children from logits into probabilities, by softmax."""
    highest, total = np.float32(-math.inf), np.float32(0)
    for child in children(nodes, node):
        highest = max(highest, nodes[child].prior)
    for child in children(nodes, node):
        nodes[child].prior = np.exp(nodes[child].prior - highest)
        total += nodes[child].prior
    for child in children(nodes, node):
        nodes[child].prior /= total


@compiled_no_refcount
def add_noise(nodes: Nodes, fraction: float, rng: Generator, samples: NDArray[np.float64]) -> None:
    """Replace a fraction of the root's priors by Dirichlet noise. `samples` is working memory."""
    first, count, total = nodes[ROOT].first_child, nodes[ROOT].child_count, 1e-300
    for i in range(count):
        samples[i] = rng.standard_gamma(NOISE_CONCENTRATION / count)
        total += samples[i]
    for i in range(count):
        nodes[first + i].prior += fraction * (samples[i] / total - nodes[first + i].prior)


@compiled_no_refcount
def search_policy(nodes: Nodes, node: int, policy: NDArray[np.float64]) -> int:
    """Write each move's share of the visits in `policy`, and return the index of the best move.

    A move that is proven to lose gets no share. At a proven node, only the best moves get one.
    """
    first, count = nodes[node].first_child, nodes[node].child_count
    best, total, quickest = 0, 0.0, -1
    for i in range(count):
        child = first + i
        if is_proven(nodes, node) and not nodes[node].is_chance:
            policy[i] = is_proven(nodes, child) and action_value(nodes, child) == nodes[node].value
            if policy[i] and nodes[child].plies_to_end + 1 == nodes[node].plies_to_end:
                quickest = i if quickest < 0 else quickest
        else:
            # The prior breaks ties, and decides if no move that is left has a visit.
            share = nodes[child].visits + 0.001 * nodes[child].prior + 1e-12
            policy[i] = 0.0 if is_proven_loss(nodes, child) and not nodes[node].is_chance else share
        best, total = i if policy[i] > policy[best] else best, total + policy[i]
    for i in range(count):
        policy[i] /= total
    return best if quickest < 0 else quickest
