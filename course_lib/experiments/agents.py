"""What the recipes `dqn` and `ppo` share: the environments, their scaling, and the champion."""

import logging
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Protocol

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from course_lib.experiments.protocols import Report, generation_rng
from course_lib.experiments.settings import whole_setting
from course_lib.experiments.workers import SERIAL, Workers
from course_lib.learning.mlp import MLP, Floats
from course_lib.learning.network import Network, checked_sizes, tables
from course_lib.learning.normaliser import Normaliser
from course_lib.players.environments import Source, describe
from course_lib.players.episodes import FIRST_SEED, LAST_SEED, Episodes
from course_lib.players.gym_policy import Policy, greedy_actions
from course_lib.support.blas import one_blas_thread
from course_lib.support.validation import number, set_fields, whole_number

MAX_ENVS, MAX_BATCH, MAX_ROUND = 1024, 65_536, 10**6
WARM_UP_STEPS = 512  # of random actions, which show the sizes of the observations and the rewards
REWARD_SCALE = 0.1  # for a reward of one unit, which is the largest reward of the warm-up
MAX_REWARD_UNITS = 300
FIRST_TEST = 20_000  # steps, before which the champion is simply the latest policy
STEPS_FOR_A_TEST, MOST_TESTS = 3000, 64  # A test has an episode for so many steps of training.
_COUNTERS = ("generation", "steps", "reward_unit", "_next_test", "_reward", "_champion_reward")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class AgentRecipe:
    """The settings that both recipes have. A round has `steps` steps, shared by `envs` copies."""

    name: str
    env: Source = field(default="CartPole-v1", metadata=whole_setting(describe))
    hidden: tuple[int, ...] = (64, 64)
    gamma: float = 0.99
    rate: float = 0.002
    halving: int = 300_000  # The rate is a half after this many steps, a third after twice that...
    batch_size: int = 128
    envs: int = 16
    steps: int = 512

    report: ClassVar[Report] = Report(
        "round",
        headline="reward",
        columns=("steps", "episodes", "reward", "champion_reward", "test_steps"),
        totals=("steps", "episodes", "test_steps"),
    )

    def __post_init__(self) -> None:
        envs = whole_number("envs", self.envs, 1, MAX_ENVS)
        set_fields(
            self,
            hidden=checked_sizes(1, self.hidden, 1)[1:-1],
            gamma=number("gamma", self.gamma, 0, 1),
            rate=number("rate", self.rate, 0, 1),
            halving=whole_number("halving", self.halving, 1, 10**15),
            batch_size=whole_number("batch_size", self.batch_size, 1, MAX_BATCH),
            envs=envs,
            steps=whole_number("steps", self.steps, envs, MAX_ROUND),
        )


class Restorable(Protocol):
    def snapshot(self) -> dict[str, Any]: ...

    def restore(self, snapshot: Mapping[str, Any]) -> object: ...


class AgentTrainer:
    """A run in progress. A subclass implements `_train`, and fills `_parts` and `_value_networks`.

    A policy can get worse as it learns. So from time to time it plays some new episodes with no
    exploration, and becomes the champion unless the champion does better.
    """

    def __init__(self, recipe: AgentRecipe, seed: int) -> None:
        self.recipe, self.seed, self._rng = recipe, seed, np.random.default_rng(seed)
        self.episodes, self._source = Episodes(recipe.env, recipe.envs), recipe.env
        self._tests: Episodes | None = None
        self.sizes = checked_sizes(self.episodes.width, recipe.hidden, self.episodes.outputs)
        self.network, self.normalise = MLP(self.sizes, self._rng), Normaliser(self.sizes[0])
        self.generation, self.steps, self._next_test = 0, 0, FIRST_TEST
        self._champion: Network | None = None
        self._reward = self._champion_reward = math.nan
        self.reward_unit = 0.0  # until a reward other than 0 has been seen
        self._value_networks: list[MLP] = []
        self._parts: dict[str, Restorable] = {"normaliser": self.normalise}

    @property
    def champion(self) -> Policy:
        return Policy(self._champion or self._greedy_network(), self._source)

    @property
    def latest(self) -> Policy:
        """Return the policy as it is now, with no exploration."""
        return Policy(self._greedy_network(), self._source)

    def step(self, workers: Workers = SERIAL) -> dict[str, Any]:
        rng, before = generation_rng(self.seed, self.generation), self.steps
        with one_blas_thread():
            row = self.learn(rng)
            row["test_steps"] = self._test(rng) if self.steps >= self._next_test else 0
        return row | {"steps": self.steps - before, "champion_reward": self._champion_reward}

    def learn(self, rng: Generator) -> dict[str, Any]:
        """Train for one round, with no test, and return its measurements."""
        if self.generation == 0:
            self._warm_up(rng)
        self.episodes.finished.clear()
        row, ended = self._train(rng), self.episodes.finished
        self.generation += 1
        self._reward = float(np.mean(ended)) if ended else self._reward
        return {"episodes": len(ended), "reward": self._reward, **row}

    def snapshot(self) -> dict[str, Any]:
        content = {name: getattr(self, name) for name in _COUNTERS}
        if self._champion:
            content["champion"] = self._champion.genome
        for prefix, part in (self._parts | {"episodes": self.episodes}).items():
            content |= {f"{prefix}.{name}": value for name, value in part.snapshot().items()}
        return content

    def restore(self, snapshot: Mapping[str, Any]) -> None:
        def section(prefix: str) -> dict[str, Any]:
            return {
                k.partition(".")[2]: v for k, v in snapshot.items() if k.startswith(f"{prefix}.")
            }

        for name in _COUNTERS:
            setattr(self, name, snapshot[name])
        if "champion" in snapshot:
            self._champion = Network(self.sizes, snapshot["champion"], "relu")
        for prefix, part in self._parts.items():
            part.restore(section(prefix))
        if self.generation and not self.episodes.restore(section("episodes")):
            log.warning(
                "The same seed and actions now give another episode, so this run will differ from "
                "one that was never stopped. An environment should draw only from self.np_random."
            )

    def _train(self, rng: Generator) -> dict[str, float]:
        raise NotImplementedError

    def _note_rewards(self, rewards: NDArray[Any]) -> None:
        """Change the unit of reward if one of these is the first, or is far larger than any yet."""
        largest = float(abs(rewards).max())
        if self.reward_unit == 0:
            self.reward_unit = largest
        elif largest > MAX_REWARD_UNITS * self.reward_unit:
            old, self.reward_unit = self.reward_unit, 3 * largest / MAX_REWARD_UNITS
            for network in self._value_networks:  # Their values keep their meaning.
                for array in network.layers[-1]:
                    array *= old / self.reward_unit

    def scaled(self, rewards: NDArray[Any]) -> Floats:
        """Return rewards in the units of the networks' values."""
        return (rewards * (REWARD_SCALE / (self.reward_unit or 1))).astype(np.float32)

    @property
    def _rate(self) -> float:
        return self.recipe.rate / (1 + self.steps / self.recipe.halving)

    def _warm_up(self, rng: Generator) -> None:
        """Act at random, to scale the inputs and the rewards and to find a first value."""
        episodes, seen, steps = self.episodes, [], []
        episodes.begin(rng)
        for _ in range(0, WARM_UP_STEPS, episodes.count):
            if episodes.is_discrete:
                actions = rng.integers(episodes.outputs, size=episodes.count)
            else:
                actions = rng.uniform(-1, 1, (episodes.count, episodes.outputs)).astype(np.float32)
            seen.append(episodes.observations)
            steps.append(episodes.step(actions, rng))
        _, rewards, terminated, _ = map(np.array, zip(*steps, strict=True))
        self.normalise.update(np.concatenate(seen))
        self._note_rewards(rewards)
        self.steps += len(seen) * episodes.count
        # This is the return if every step were an average one. Values that begin far from it
        # change unevenly at first, and those differences would look like real ones.
        stopping = max(1 - self.recipe.gamma * (1 - terminated.mean()), 1 / WARM_UP_STEPS)
        for network in self._value_networks:
            network.layers[-1][1][:] = self.scaled(rewards).mean() / stopping

    def _greedy_network(self) -> Network:
        network = self.normalise.folded_into(self.network)
        if not self.episodes.is_discrete:  # A Policy's outputs are from 0 to 1, not from -1 to 1.
            last = tables(network.genome, network.sizes)[-1]
            last[-1] += 1
            last /= 2
        return network

    def _test(self, rng: Generator) -> int:
        """Compare the policy with the champion, and return the steps that this took.

        Longer runs have longer tests, further apart.
        """
        count = min(self.steps // STEPS_FOR_A_TEST, MOST_TESTS)
        seeds, challenger = rng.integers(FIRST_SEED, LAST_SEED, count), self._greedy_network()
        reward, cost = self._play(challenger, seeds)
        if self._champion and reward < self._champion_reward:  # Its last score may have been luck.
            self._champion_reward, steps = self._play(self._champion, seeds)
            cost += steps
        if not reward < self._champion_reward:
            self._champion, self._champion_reward = challenger, reward
        self._next_test = self.steps + max(cost, self.steps // 20)
        return cost

    def _play(self, network: Network, seeds: NDArray[np.int64]) -> tuple[float, int]:
        if self._tests is None or self._tests.count < len(seeds):
            self._tests = Episodes(self._source, min(2 * len(seeds), MOST_TESTS))
        space = self.episodes.action_space
        return self._tests.play(lambda rows: greedy_actions(network, rows, space), seeds)
