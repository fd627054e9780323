"""Learn a policy directly: by REINFORCE, and by proximal policy optimisation (PPO).

`policy` is a network with a logit for each action, and `critic` is one with a single output, the
state's value. Every gradient is that of a loss. The tuned version is the recipe `ppo`.
"""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from course_lib.textbook.deep_q_learning import Array, Env, Network, Optimiser


class Episode(NamedTuple):
    states: np.ndarray  # in which the actions were taken
    actions: np.ndarray
    rewards: np.ndarray
    last_state: np.ndarray  # after the last action
    terminated: bool  # It is False if a time limit ended the episode.


def softmax(logits: Array) -> Array:
    """Return probabilities for each row of logits. Subtracting the largest avoids an overflow."""
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)


def play_episode(env: Env, policy: Network, rng: Generator) -> Episode:
    """Play one episode, in which each action is drawn with the policy's probability."""
    state, steps, terminated, truncated = env.reset()[0], [], False, False
    while not (terminated or truncated):
        probabilities = softmax(policy([state])[0])
        action = int(np.searchsorted(probabilities.cumsum()[:-1], rng.random()))
        next_state, reward, terminated, truncated, _ = env.step(action)
        steps.append((state, action, reward))
        state = next_state
    states, actions, rewards = map(np.array, zip(*steps, strict=True))
    return Episode(states, actions, rewards, state, terminated)


def discounted_returns(rewards: Array, gamma: float) -> Array:
    """Return, for each step, the discounted sum of its reward and all the later ones."""
    returns, total = np.zeros(len(rewards)), 0.0
    for step in reversed(range(len(rewards))):
        total = rewards[step] + gamma * total
        returns[step] = total
    return returns


def policy_gradient(probabilities: Array, actions: Array, weights: Array) -> Array:
    """Return the gradient for the logits of the loss, -mean(weight × log π(action))."""
    chosen = np.eye(probabilities.shape[1])[actions]
    return (probabilities - chosen) * weights[:, None] / len(actions)


def reinforce(
    env: Env, policy: Network, optimiser: Optimiser, episodes: int, gamma: float, rng: Generator
) -> list[float]:
    """Take one step of gradient descent after each episode. Return each episode's total reward."""
    totals = []
    for _ in range(episodes):
        episode = play_episode(env, policy, rng)
        returns = discounted_returns(episode.rewards, gamma)
        activations = policy.forward(episode.states)
        gradient = policy_gradient(softmax(activations[-1]), episode.actions, returns)
        optimiser.step(policy.backward(activations, gradient))
        totals.append(episode.rewards.sum())
    return totals


def gae(rewards: Array, values: Array, gamma: float, lam: float) -> Array:
    """Return each step's generalised advantage estimate. `values` also has the last state's."""
    td_errors = rewards + gamma * values[1:] - values[:-1]
    return discounted_returns(td_errors, gamma * lam)


def state_values(critic: Network, episode: Episode) -> Array:
    """Return the value of each state, and then the last state's, which is 0 if it is terminal."""
    last_value = 0 if episode.terminated else critic([episode.last_state])[0, 0]
    return np.append(critic(episode.states), last_value)


def fit_critic(
    critic: Network, optimiser: Optimiser, states: Array, returns: Array, epochs: int
) -> None:
    """Move the critic's values towards the returns, by lowering the mean squared error."""
    for _ in range(epochs):
        activations = critic.forward(states)
        errors = activations[-1] - returns[:, None]
        optimiser.step(critic.backward(activations, 2 * errors / len(errors)))


def clipped_weights(ratios: Array, advantages: Array, clip: float) -> Array:
    """Return ratio × advantage, or 0 where the policy has already moved far enough."""
    is_far_enough = np.where(advantages > 0, ratios > 1 + clip, ratios < 1 - clip)
    return np.where(is_far_enough, 0, ratios * advantages)


def ppo_update(
    policy: Network,
    optimiser: Optimiser,
    states: Array,
    actions: Array,
    advantages: Array,
    clip: float,
    epochs: int,
) -> None:
    """Take several steps on PPO's clipped objective, all from the same experience."""
    rows = np.arange(len(actions))
    old = softmax(policy(states))[rows, actions]
    for _ in range(epochs):
        activations = policy.forward(states)
        probabilities = softmax(activations[-1])
        weights = clipped_weights(probabilities[rows, actions] / old, advantages, clip)
        gradient = policy_gradient(probabilities, actions, weights)
        optimiser.step(policy.backward(activations, gradient))


def ppo_round(
    env: Env, networks: list[Network], optimisers: list[Optimiser], clip: float, rng: Generator
) -> list[float]:
    """Play at least 500 steps, and train the policy and the critic. Return the total rewards."""
    (policy, critic), totals, parts, steps = networks, [], [], 0
    while steps < 500:
        episode = play_episode(env, policy, rng)
        values = state_values(critic, episode)
        advantages = gae(episode.rewards, values, 0.99, 0.9)
        parts.append((episode.states, episode.actions, advantages, advantages + values[:-1]))
        totals.append(episode.rewards.sum())
        steps += len(episode.rewards)
    states, actions, advantages, returns = map(np.concatenate, zip(*parts, strict=True))
    advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
    ppo_update(policy, optimisers[0], states, actions, advantages, clip, 20)
    fit_critic(critic, optimisers[1], states, returns, 20)
    return totals
