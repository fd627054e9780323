"""Proximal policy optimisation (PPO), for any Gymnasium environment."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from course_lib.experiments.agents import REWARD_SCALE, AgentRecipe, AgentTrainer
from course_lib.learning import policy_gradient as parts
from course_lib.learning.mlp import MLP, Adam, Floats
from course_lib.players.episodes import Actions, Step
from course_lib.support.validation import number, set_fields, whole_number

FIRST_LOG_SPREAD = -0.5  # of a continuous action, whose range is from -1 to 1
MAX_LOG_RATIO = 20.0  # Beyond this, a ratio of densities could overflow.


@dataclass(frozen=True)
class PPORecipe(AgentRecipe):
    """Settings for PPO. docs/deep-rl.md explains each."""

    batch_size: int = 256
    epochs: int = 6
    lam: float = 0.9
    clip: float = 0.2
    entropy: float = 0.005

    def __post_init__(self) -> None:
        super().__post_init__()
        set_fields(
            self,
            epochs=whole_number("epochs", self.epochs, 1, 1000),
            lam=number("lam", self.lam, 0, 1),
            clip=number("clip", self.clip, 0, 1e9),
            entropy=number("entropy", self.entropy, 0, 100),
        )

    def start(self, seed: int) -> "PPOTrainer":
        return PPOTrainer(self, seed)


class Rollout(NamedTuple):
    """The steps of one round, with a row for each. The inputs are normalised observations."""

    inputs: Floats
    actions: Actions
    likelihoods: Floats  # the logarithm of each action's probability or density when it was taken
    advantages: Floats
    returns: Floats


class PPOTrainer(AgentTrainer):
    """The policy is a softmax, or for continuous actions a Gaussian. The critic is another network.

    A lab replaces `policy_gradient`, `clipped_weights` and `advantages` by a learner's own.
    """

    recipe: PPORecipe
    policy_gradient = staticmethod(parts.policy_gradient)
    clipped_weights = staticmethod(parts.clipped_weights)

    def __init__(self, recipe: PPORecipe, seed: int) -> None:
        super().__init__(recipe, seed)
        self._critic = MLP((*self.sizes[:-1], 1), self._rng)
        self.network.layers[-1][0][:] *= 0.01  # At first, every action is about equally likely.
        self._critic.layers[-1][0][:] *= 0.01
        self._log_spreads = np.full(self.sizes[-1], FIRST_LOG_SPREAD, np.float32)
        arrays = self.network.parameters, self._critic.parameters, self._log_spreads
        self._adams = dict(zip(("actor", "critic", "spreads"), map(Adam, arrays), strict=True))
        self._value_networks = [self._critic]
        self._parts |= self._adams

    def advantages(self, steps: Step, values: Floats, next_values: Floats) -> Floats:
        """Return GAE's estimates. Each array has a row for each step and a column for each copy."""
        gamma, is_last = self.recipe.gamma, steps.terminated | steps.truncated
        return parts.advantages(
            steps.rewards + gamma * next_values - values, is_last, gamma * self.recipe.lam
        )

    def _train(self, rng: Generator) -> dict[str, float]:
        recipe, (rollout, seen) = self.recipe, self._collect(rng)
        for adam in self._adams.values():
            adam.rate = self._rate
        size, measured = len(seen), []
        for _ in range(recipe.epochs):
            measured = [
                self._update(Rollout(*[array.take(rows, axis=0) for array in rollout]))
                for rows in np.array_split(rng.permutation(size), -(-size // recipe.batch_size))
            ]
        self.normalise.update(seen)
        self.steps += size
        return dict(zip(("entropy", "clipped", "kl"), np.mean(measured, axis=0), strict=True))

    def _collect(self, rng: Generator) -> tuple[Rollout, Floats]:
        """Act for one round, and return the rollout and its observations."""
        recipe, episodes, rows, results = self.recipe, self.episodes, [], []
        shape = recipe.steps // recipe.envs, recipe.envs, self.sizes[-1]
        # The largest logit plus Gumbel noise is a sample from the softmax.
        noises = rng.gumbel(size=shape) if episodes.is_discrete else rng.normal(size=shape)
        for noise in noises.astype(np.float32):
            outputs = self.network(self.normalise(episodes.observations))
            if episodes.is_discrete:
                actions = (outputs + noise).argmax(axis=1)
            else:
                actions = outputs + noise * np.exp(self._log_spreads)
            rows.append((episodes.observations, outputs, actions))
            results.append(episodes.step(actions, rng))
        seen, outputs, actions = map(np.concatenate, zip(*rows, strict=True))
        steps, inputs = Step(*map(np.array, zip(*results, strict=True))), self.normalise(seen)

        self._note_rewards(steps.rewards)
        values = self._critic(inputs).reshape(shape[:2])
        after = self.normalise(steps.observations.reshape(inputs.shape))
        # An episode that a time limit cut short would have gone on, so its last state has a value.
        next_values = self._critic(after).reshape(shape[:2]) * ~steps.terminated
        rewards = self.scaled(steps.rewards)
        found = self.advantages(steps._replace(rewards=rewards), values, next_values).ravel()
        # Before any reward has differed, the advantages are only the critic's small errors.
        # Magnifying those would end the exploration.
        standardised = (found - found.mean()) / max(float(found.std()), REWARD_SCALE)
        likelihoods = self._likelihoods(outputs, actions)[0]
        return Rollout(inputs, actions, likelihoods, standardised, found + values.ravel()), seen

    def _likelihoods(self, outputs: Floats, actions: Actions) -> tuple[Floats, Floats]:
        """Return the log-likelihood of each action, and the softmax or the Gaussian's means."""
        if not self.episodes.is_discrete:
            return parts.gaussian_log_density(outputs, self._log_spreads, actions), outputs
        probabilities = parts.softmax(outputs)
        chosen = probabilities[np.arange(len(actions)), actions]
        return np.log(chosen + np.float32(1e-30)), probabilities

    def _update(self, batch: Rollout) -> tuple[float, float, float]:
        """Take one step, and return the entropy, the fraction clipped and the KL divergence."""
        recipe, activations = self.recipe, self.network.forward(batch.inputs)
        likelihoods, policy = self._likelihoods(activations[-1], batch.actions)
        log_ratios = np.minimum(likelihoods - batch.likelihoods, MAX_LOG_RATIO)
        ratios = np.exp(log_ratios)
        weights = self.clipped_weights(ratios, batch.advantages, recipe.clip)
        if self.episodes.is_discrete:
            entropy, to_spread = parts.entropy_and_gradient(policy)
            gradient = self.policy_gradient(policy, batch.actions, weights)
            gradient += recipe.entropy * to_spread
        else:
            spreads = self._log_spreads
            gradient, for_spreads = parts.gaussian_gradients(
                policy, spreads, batch.actions, weights
            )
            entropy = float((spreads + math.log(2 * math.pi * math.e) / 2).sum())
            self._adams["spreads"].step(for_spreads - recipe.entropy)
            spreads.clip(-5, 1, out=spreads)
        self._adams["actor"].step(self.network.backward(activations, gradient))

        activations = self._critic.forward(batch.inputs)
        errors = activations[-1] - batch.returns[:, None]
        self._adams["critic"].step(self._critic.backward(activations, 2 / len(errors) * errors))
        size = len(ratios)
        clipped = np.count_nonzero((weights == 0) & (batch.advantages != 0)) / size
        return entropy, clipped, float((ratios - log_ratios).sum()) / size - 1


PPO = PPORecipe("ppo")
