"""Deep Q-learning (DQN): Q-learning with a network, a replay buffer and a target network.

A network is called with a row for each state, and has lesson 22's `forward` and `backward`. An
optimiser has `step(gradient)`. The tuned version is the recipe `dqn`.
"""

import copy
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Array = NDArray[Any]
Env = Any  # a Gymnasium environment
Network = Any  # such as course_lib.learning.MLP, which a textbook file does not import
Optimiser = Any


class Buffer:
    """A replay buffer. `items` holds at most `capacity` tuples, and `count` have been stored."""

    def __init__(self, capacity: int) -> None:
        self.capacity, self.count = capacity, 0
        self.items: list[tuple[Any, ...]] = []


def store_transition(buffer: Buffer, transition: tuple[Any, ...]) -> None:
    """Add a transition to the buffer. If that is full, the new one replaces the oldest."""
    if len(buffer.items) < buffer.capacity:
        buffer.items.append(transition)
    else:
        buffer.items[buffer.count % buffer.capacity] = transition
    buffer.count += 1


def sample_minibatch(buffer: Buffer, size: int, rng: Generator) -> list[Array]:
    """Draw `size` items, with replacement, and return an array for each part of an item."""
    chosen = [buffer.items[index] for index in rng.integers(len(buffer.items), size=size)]
    return [np.array(part) for part in zip(*chosen, strict=True)]


def td_targets(rewards: Array, next_q: Array, terminated: Array, gamma: float) -> Array:
    """Return each reward, plus γ times the best next value unless the episode terminated."""
    return rewards + gamma * np.where(terminated, 0, next_q.max(axis=1))


def double_targets(
    rewards: Array, online_q: Array, target_q: Array, terminated: Array, gamma: float
) -> Array:
    """Return TD targets in which `online_q` chooses the next action, and `target_q` values it."""
    next_values = target_q[np.arange(len(rewards)), online_q.argmax(axis=1)]
    return rewards + gamma * np.where(terminated, 0, next_values)


def q_loss_gradient(q: Array, actions: Array, targets: Array) -> Array:
    """Return the gradient for `q` of the mean squared TD error of the actions that were taken."""
    rows, gradient = np.arange(len(q)), np.zeros(q.shape)
    gradient[rows, actions] = 2 * (q[rows, actions] - targets) / len(q)
    return gradient


def dqn_update(
    network: Network,
    target_network: Network,
    optimiser: Optimiser,
    batch: list[Array],
    gamma: float,
) -> None:
    """Take one step of gradient descent on a minibatch of transitions."""
    states, actions, rewards, next_states, terminated = batch
    targets = td_targets(rewards, target_network(next_states), terminated, gamma)
    activations = network.forward(states)
    gradient = q_loss_gradient(activations[-1], actions, targets)
    optimiser.step(network.backward(activations, gradient))


def choose_action(network: Network, state: Array, rng: Generator) -> int:
    """Return a random action one time in ten, and otherwise the one with the highest Q-value."""
    q = network([state])[0]
    return int(rng.integers(len(q)) if rng.random() < 0.1 else q.argmax())


def dqn(
    env: Env,
    network: Network,
    optimiser: Optimiser,
    buffer: Buffer,
    steps: int,
    target_every: int,
    rng: Generator,
) -> list[float]:
    """Train the network for this many steps, and return each finished episode's total reward."""
    state, _ = env.reset()
    totals, total = [], 0.0
    for step in range(steps):
        if step % target_every == 0:
            target_network = copy.deepcopy(network)
        action = choose_action(network, state, rng)
        next_state, reward, terminated, truncated, _ = env.step(action)
        store_transition(buffer, (state, action, reward, next_state, terminated))
        dqn_update(network, target_network, optimiser, sample_minibatch(buffer, 64, rng), 0.99)
        state, total = next_state, total + reward
        if terminated or truncated:
            totals.append(total)
            state, total = env.reset()[0], 0.0
    return totals
