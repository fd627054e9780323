"""Deep Q-learning (DQN), for any Gymnasium environment that has discrete actions."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import Generator

from course_lib.experiments.agents import REWARD_SCALE, AgentRecipe, AgentTrainer
from course_lib.learning.dqn import ReplayBuffer, Transitions, double_targets, q_loss_gradient
from course_lib.learning.mlp import MLP, Adam
from course_lib.support.validation import flag, number, set_fields, whole_number

MAX_BUFFER_BYTES = 10**9


@dataclass(frozen=True)
class DQNRecipe(AgentRecipe):
    """Settings for DQN. docs/deep-rl.md explains each."""

    gamma: float = 0.98
    buffer: int = 100_000
    update_every: int = 8  # steps
    target_every: int = 50  # updates
    double: bool = True
    epsilon: float = 0.05
    exploration_steps: int = 10_000  # ε falls from 1 to `epsilon` during these steps.

    def __post_init__(self) -> None:
        super().__post_init__()
        counts = ("buffer", "update_every", "target_every", "exploration_steps")
        set_fields(
            self,
            **{name: whole_number(name, getattr(self, name), 1, 10**9) for name in counts},
            double=flag("double", self.double),
            epsilon=number("epsilon", self.epsilon, 0, 1),
        )

    def start(self, seed: int) -> "DQNTrainer":
        return DQNTrainer(self, seed)


class DQNTrainer(AgentTrainer):
    recipe: DQNRecipe

    def __init__(self, recipe: DQNRecipe, seed: int) -> None:
        super().__init__(recipe, seed)
        if not self.episodes.is_discrete:
            raise ValueError(
                "DQN needs Discrete actions, because it has an output for each, and this "
                'environment\'s actions are continuous. Use the recipe "ppo".'
            )
        if recipe.buffer > (most := MAX_BUFFER_BYTES // (8 * self.sizes[0] + 9)):
            raise ValueError(f"That buffer would take more than 1 GB. Give buffer={most} or less.")
        self._buffer = ReplayBuffer(recipe.buffer, self.sizes[0])
        self.network.layers[-1][0][:] *= 0.1
        self._adam, self._target = Adam(self.network.parameters), MLP(self.sizes)
        self._value_networks = [self.network, self._target]
        self._parts |= {"adam": self._adam, "buffer": self._buffer}

    def snapshot(self) -> dict[str, Any]:
        return super().snapshot() | {"target": self._target.parameters.copy()}

    def restore(self, snapshot: Mapping[str, Any]) -> None:
        super().restore(snapshot)
        self._target.parameters = snapshot["target"]

    def _train(self, rng: Generator) -> dict[str, float]:
        recipe, episodes, seen, values = self.recipe, self.episodes, [], []
        self._adam.rate = self._rate
        epsilon = max(recipe.epsilon, 1 - self.steps / recipe.exploration_steps)
        shape = recipe.steps // recipe.envs, recipe.envs
        draws = zip(rng.random(shape), rng.integers(episodes.outputs, size=shape), strict=True)
        for samples, random_actions in draws:
            states = episodes.observations
            q = self.network(self.normalise(states))
            actions = np.where(samples < epsilon, random_actions, q.argmax(axis=1))
            after, rewards, terminated, _ = episodes.step(actions, rng)
            self._note_rewards(rewards)
            self._buffer.add(Transitions(states, actions, rewards, after, terminated))
            before, self.steps = self.steps, self.steps + recipe.envs
            for _ in range(before // recipe.update_every, self.steps // recipe.update_every):
                self._update(self._buffer.sample(recipe.batch_size, rng))
            seen.append(states)
            values.append(q)
        self.normalise.update(np.concatenate(seen))
        mean_q = np.max(values, axis=2).mean() * self.reward_unit / REWARD_SCALE
        return {"mean_q": float(mean_q), "epsilon": epsilon}

    def _update(self, batch: Transitions) -> None:
        recipe, network = self.recipe, self.network
        if self._adam.steps % recipe.target_every == 0:
            self._target.parameters = network.parameters
        next_states = self.normalise(batch.next_states)
        target_q = self._target(next_states)
        online_q = network(next_states) if recipe.double else target_q
        rewards = self.scaled(batch.rewards)
        targets = double_targets(rewards, online_q, target_q, batch.terminated, recipe.gamma)
        activations = network.forward(self.normalise(batch.states))
        gradient = q_loss_gradient(activations[-1], batch.actions, targets)
        self._adam.step(network.backward(activations, gradient))


DQN = DQNRecipe("dqn")
