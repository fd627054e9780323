"""AlphaZero: a network guides a search, and learns from what that search finds in self-play.

A move is a number from 0. The network has a logit for each move, and then one more output, whose
tanh is the position's value. The players take turns. The tuned version is the recipe `alphazero`.
"""

import math
from typing import Any

import numpy as np
from numpy.random import Generator

from course_lib.textbook.deep_q_learning import Array, Network, Optimiser
from course_lib.textbook.policy_gradients import softmax
from course_lib.textbook.state import Move, State


class Node:
    """A position in the search tree. `total` is for the player who made the move into it."""

    def __init__(self, prior: float) -> None:
        self.prior, self.visits, self.total = prior, 0, 0.0
        self.children: dict[Move, Node] = {}


def board_inputs(state: Any) -> Array:
    """Return a 0 or 1 for each cell: first whether it is mine, and then whether it is theirs."""
    cells = state.grid().ravel()
    return np.concatenate((cells == 1, cells == -1))


def puct_score(
    prior: float, total: float, visits: int, parent_visits: int, exploration: float
) -> float:
    """Return a move's mean value, plus a bonus for a high prior and for few visits."""
    mean = total / visits if visits else 0.0
    return mean + exploration * prior * math.sqrt(parent_visits) / (1 + visits)


def expand_leaf(node: Node, state: State, network: Network) -> float:
    """Give the node a child for each legal move, and return its value for the player to move."""
    outputs, moves = network([board_inputs(state)])[0], list(state.moves())
    for move, prior in zip(moves, softmax(outputs[moves]).tolist(), strict=True):
        node.children[move] = Node(prior)
    return math.tanh(outputs[-1])


def run_simulation(node: Node, state: State, network: Network, exploration: float) -> float:
    """Walk down to a leaf and back again. Return its value for the player to move in `state`."""
    if state.is_over():
        value = state.outcome()
    elif not node.children:
        value = expand_leaf(node, state, network)
    else:
        scores = {
            move: puct_score(child.prior, child.total, child.visits, node.visits, exploration)
            for move, child in node.children.items()
        }
        move = max(scores, key=lambda move: scores[move])
        value = -run_simulation(node.children[move], state.play(move), network, exploration)
    node.visits += 1
    node.total -= value
    return value


def visit_counts(
    state: State, network: Network, simulations: int, noise: float, rng: Generator
) -> Array:
    """Search, and return each move's visits. `noise` is the share of the priors that is random."""
    root, counts = Node(1), np.zeros(network.sizes[-1] - 1)
    run_simulation(root, state, network, 3)  # This expands the root.
    samples = rng.dirichlet(np.ones(len(root.children)))
    for child, sample in zip(root.children.values(), samples.tolist(), strict=True):
        child.prior = (1 - noise) * child.prior + noise * sample
    for _ in range(simulations):
        run_simulation(root, state, network, 3)
    for move, child in root.children.items():
        counts[move] = child.visits
    return counts


def self_play(state: State, network: Network, rng: Generator) -> tuple[Array, Array, float]:
    """Play one game. Return each position's inputs and visit counts, and the final `outcome()`."""
    for _ in range(rng.integers(5)):  # A few random moves lead to many different positions.
        state = state.play(int(rng.choice(list(state.moves()))))
    inputs, visits = [], []
    while not state.is_over():
        inputs.append(board_inputs(state))
        visits.append(visit_counts(state, network, 30, 0.25, rng))
        state = state.play(int(visits[-1].argmax()))
    return np.array(inputs), np.array(visits), state.outcome()


def game_targets(visits: Array, outcome: float) -> tuple[Array, Array]:
    """Return each position's share of visits for each move, and the result for its player."""
    plies_left = np.arange(len(visits), 0, -1)
    return visits / visits.sum(axis=1, keepdims=True), outcome * (-1) ** plies_left


def alphazero_loss(outputs: Array, policies: Array, values: Array) -> tuple[float, Array]:
    """Return the mean of cross-entropy plus squared error, and its gradient for the outputs."""
    priors, predicted = softmax(outputs[:, :-1]), np.tanh(outputs[:, -1])
    losses = -(policies * np.log(priors + 1e-12)).sum(axis=1) + (predicted - values) ** 2
    for_value = 2 * (predicted - values) * (1 - predicted**2)
    return float(losses.mean()), np.column_stack([priors - policies, for_value]) / len(outputs)


class Examples:
    """A replay buffer of the newest 10,000 tic-tac-toe positions, with their two targets."""

    def __init__(self) -> None:
        self.arrays: list[Array] = []

    def add(self, inputs: Array, policies: Array, values: Array) -> None:
        """Add each position in all eight rotations and reflections of the board."""
        squares, groups = np.arange(9).reshape(3, 3), [self.arrays] if self.arrays else []
        for board in (squares, squares.T):
            for turns in range(4):
                order = np.rot90(board, turns).ravel()
                groups.append([inputs[:, np.r_[order, order + 9]], policies[:, order], values])
        self.arrays = [np.concatenate(parts)[-10_000:] for parts in zip(*groups, strict=True)]

    def sample(self, size: int, rng: Generator) -> list[Array]:
        """Return the inputs, the policies and the values of a random minibatch."""
        rows = rng.integers(len(self.arrays[0]), size=size)
        return [array[rows] for array in self.arrays]


def alphazero(
    start: State,
    network: Network,
    optimiser: Optimiser,
    buffer: Examples,
    games: int,
    rng: Generator,
) -> list[float]:
    """After each game of self-play, take eight steps of gradient descent. Return every loss."""
    losses = []
    for _ in range(games):
        inputs, visits, outcome = self_play(start, network, rng)
        policies, values = game_targets(visits, outcome)
        buffer.add(inputs, policies, values)
        for _ in range(8):
            inputs, policies, values = buffer.sample(64, rng)
            activations = network.forward(inputs)
            loss, gradient = alphazero_loss(activations[-1], policies, values)
            optimiser.step(network.backward(activations, gradient))
            losses.append(loss)
    return losses
