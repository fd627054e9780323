"""Step many copies of an environment together, one episode after another."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np
from gymnasium import spaces
from numpy.random import Generator
from numpy.typing import NDArray

from course_lib.players.environments import (
    Source,
    box_action,
    make,
    network_shape,
    plain_game,
    step_limit,
)
from course_lib.support.returns import described

FIRST_SEED, LAST_SEED = 10**6, 2**31  # Smaller seeds are reserved for testing.

Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]
Ints = NDArray[np.int64]
Actions = NDArray[Any]  # indices from 0, or for a Box a row of numbers from -1 to 1


class Step(NamedTuple):
    observations: Floats  # after the action, even if it ended the episode
    rewards: NDArray[Any]
    terminated: Flags
    truncated: Flags


class Batch(Protocol):
    """Numbered copies of an environment."""

    def reset(self, row: int, seed: int) -> Floats: ...

    def step(self, rows: Ints, actions: Actions) -> tuple[Floats, Any, Flags, Flags]: ...


class GymBatch:
    """Copies of any Gymnasium environment, which are stepped in turn."""

    def __init__(self, source: Source, count: int) -> None:
        self._envs = [make(source) for _ in range(count)]
        if len({id(env.unwrapped) for env in self._envs}) < count:
            raise ValueError("The function given as env must make a new environment in each call.")
        self._sees, self._does = self._envs[0].observation_space, self._envs[0].action_space
        self._width = spaces.flatdim(self._sees)
        self._is_flat = isinstance(self._sees, spaces.Box) and len(self._sees.shape) == 1

    def reset(self, row: int, seed: int) -> Floats:
        result = self._envs[row].reset(seed=seed)
        if not (isinstance(result, tuple) and len(result) == 2 and isinstance(result[1], dict)):
            raise ValueError(f"reset must return (observation, info), not {described(result)}.")
        return self._checked([result[0]])[0]

    def step(self, rows: Ints, actions: Actions) -> Step:
        if isinstance(self._does, spaces.Discrete):
            chosen = (actions + self._does.start).tolist()
        else:
            chosen = [box_action(self._does, (action + 1) / 2) for action in actions]
        results = [self._envs[row].step(a) for row, a in zip(rows.tolist(), chosen, strict=True)]
        if len(results[0]) != 5:
            raise ValueError("step must return (observation, reward, terminated, truncated, info).")
        observations, given, terminated, truncated, _ = zip(*results, strict=True)
        rewards = np.array(given, float).reshape(-1)
        if len(rewards) != len(rows) or not abs(rewards).max() < 1e30:
            raise ValueError(f"A reward must be one finite number. They were {described(given)}.")
        flags = np.array((terminated, truncated), bool).reshape(2, -1)
        return Step(self._checked(observations), rewards, flags[0], flags[1])

    def _checked(self, observations: Sequence[Any]) -> Floats:
        try:
            flat = (
                observations
                if self._is_flat
                else [spaces.flatten(self._sees, each) for each in observations]
            )
            rows = np.array(flat, np.float32).reshape(len(observations), self._width)
            if abs(rows).max() < 1e30:
                return rows
        except (ValueError, TypeError, LookupError):
            pass
        raise ValueError(
            f"An observation must be finite, and must fit the observation_space, {self._sees}. "
            f"The environment gave {described(observations)}."
        )


class Episodes:
    """Copies of an environment. When an episode ends, that copy begins another.

    An episode is determined by its seed and its actions, so a snapshot holds only those.
    """

    def __init__(self, source: Source, count: int) -> None:
        example = make(source)
        self.width, self.outputs = network_shape(example)
        self.action_space = example.action_space
        self.is_discrete = isinstance(self.action_space, spaces.Discrete)
        self.count, self._limit, self._all = count, step_limit(example), np.arange(count)
        # A subclass may change the rules, so it does not inherit the compiled version.
        has_own = "compiled_batch" in vars(type(plain_game(example)))
        self._batch: Batch = (
            example.unwrapped.compiled_batch(count) if has_own else GymBatch(source, count)
        )
        self.observations = np.zeros((count, self.width), np.float32)
        self.finished: list[float] = []  # the total reward of each episode that has ended
        self._seeds, self._lengths = np.zeros((2, count), np.int64)
        self._totals = np.zeros(count)
        self._recent: list[Actions] = []  # of all copies, since the oldest episode began

    def begin(self, rng: Generator) -> None:
        self._reset(self._all, rng.integers(FIRST_SEED, LAST_SEED, self.count))

    def step(self, actions: Actions, rng: Generator) -> Step:
        """Give each copy its action. `observations` then has the states in which to act next."""
        step = self._advance(self._all, actions)
        self._recent.append(actions)
        self.observations = step.observations
        if len(ended := (step.terminated | step.truncated).nonzero()[0]):
            self.finished += self._totals[ended].tolist()
            self._reset(ended, rng.integers(FIRST_SEED, LAST_SEED, len(ended)))
            del self._recent[: len(self._recent) - self._lengths.max()]
        return step

    def play(self, act: Callable[[Floats], Actions], seeds: Ints) -> tuple[float, int]:
        """Play one episode for each seed, and return their mean reward and their steps in all."""
        rows = used = self._all[: len(seeds)]
        self._reset(rows, seeds)
        observations = self.observations[rows]
        while len(rows):
            step = self._advance(rows, act(observations))
            continues = ~(step.terminated | step.truncated)
            rows, observations = rows[continues], step.observations[continues]
        return float(self._totals[used].mean()), int(self._lengths[used].sum())

    def snapshot(self) -> dict[str, Any]:
        return {
            "seeds": self._seeds.copy(),
            "lengths": self._lengths.copy(),
            "actions": np.array(self._recent),
            "observations": self.observations.copy(),
        }

    def restore(self, snapshot: Mapping[str, Any]) -> bool:
        """Replay the unfinished episodes, and return whether they reached the same states.

        If they did not, the environment has randomness that its seed does not control, and each
        episode begins again.
        """
        self._reset(self._all, snapshot["seeds"])
        self._recent = list(snapshot["actions"])
        for age, actions in zip(range(len(self._recent), 0, -1), self._recent, strict=True):
            if len(rows := self._all[snapshot["lengths"] >= age]):
                step = self._advance(rows, actions[rows])
                self.observations[rows] = step.observations
                if (step.terminated | step.truncated).any():
                    break
        is_same = np.array_equal(self._lengths, snapshot["lengths"]) and np.allclose(
            self.observations, snapshot["observations"], 1e-3, 1e-4
        )
        if not is_same:
            self._reset(self._all, snapshot["seeds"])
        return bool(is_same)

    def _reset(self, rows: Ints, seeds: Ints) -> None:
        self.observations = self.observations.copy()  # The caller may still hold the old ones.
        for row, seed in zip(rows.tolist(), seeds.tolist(), strict=True):
            self.observations[row] = self._batch.reset(row, seed)
        self._seeds[rows], self._lengths[rows], self._totals[rows] = seeds, 0, 0

    def _advance(self, rows: Ints, actions: Actions) -> Step:
        observations, rewards, terminated, truncated = self._batch.step(rows, actions)
        some = slice(None) if len(rows) == self.count else rows
        self._lengths[some] += 1
        self._totals[some] += rewards
        return Step(
            observations, rewards, terminated, truncated | (self._lengths[some] >= self._limit)
        )
