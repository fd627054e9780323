"""An environment that records what an agent did, and objects when it breaks Gymnasium's rules."""

from typing import Any, NamedTuple

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete

from course_lib.exercises.trial import brief
from course_lib.exercises.verdict import Mistake

STATES, ACTIONS, MAX_STEPS = 3, 2, 4


class Step(NamedTuple):
    state: int
    action: int
    reward: float
    next_state: int
    terminated: bool
    truncated: bool


class Recorder(gymnasium.Env[Any, Any]):
    """A small random environment, which records its episodes. No step leads to the same state."""

    def __init__(self, seed: int) -> None:
        self.observation_space, self.action_space = Discrete(STATES), Discrete(ACTIONS)
        self.episodes: list[list[Step]] = []
        self._rng, self._seeds, self._state = np.random.default_rng(seed), list[int](), -1

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[int, dict[str, Any]]:
        if seed is not None and seed in self._seeds:
            raise Mistake(
                "same seed",
                "It gives reset the same seed again, so every episode would get the same random "
                "numbers. Call env.reset() with no seed.",
            )
        if self._state >= 0 and self.episodes[-1]:
            raise Mistake(
                "stops early",
                "It calls env.reset() in the middle of an episode. Continue until a step is "
                "terminated or truncated.",
            )
        self._seeds += [] if seed is None else [seed]
        self.episodes = [*filter(None, self.episodes), []]
        self._state = int(self._rng.integers(STATES))
        return self._state, {}

    def step(self, action: Any) -> tuple[int, float, bool, bool, dict[str, Any]]:
        if self._state < 0:
            raise self._step_outside_episode()
        if np.ndim(action) or action not in range(ACTIONS):
            raise Mistake("not an action", f"It calls env.step({brief(action)}). Give it 0 or 1.")
        after = (self._state + int(self._rng.integers(1, STATES))) % STATES
        reward, terminated = self._rng.integers(-4, 5) + 0.5, self._rng.random() < 0.2
        truncated = len(self.episodes[-1]) + 1 == MAX_STEPS and not terminated
        step = Step(self._state, int(action), float(reward), after, terminated, truncated)
        self.episodes[-1].append(step)
        self._state = -1 if terminated or truncated else after
        return after, step.reward, terminated, truncated, {}

    def totals(self) -> list[float]:
        """Return the total reward of each episode that has ended."""
        ended = [s for s in self.episodes if s and (s[-1].terminated or s[-1].truncated)]
        return [sum(step.reward for step in steps) for steps in ended]

    def __repr__(self) -> str:
        return f"an environment with {STATES} states and {ACTIONS} actions"

    def _step_outside_episode(self) -> Mistake:
        if not self.episodes:
            return Mistake("no reset", "Begin each episode with state, _ = env.reset().")
        ending = "terminated" if self.episodes[-1][-1].terminated else "truncated"
        return Mistake(
            f"steps after {ending}",
            f"It calls env.step after a step that was {ending}. An episode ends when it is "
            "terminated or truncated, and the next one begins with env.reset().",
        )


class VectorRecorder(Recorder):
    """A recording environment whose observation is the array [state, 1]."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.observation_space = Box(0, 3, (2,))

    def reset(self, **options: Any) -> tuple[Any, dict[str, Any]]:
        state, info = super().reset(**options)
        return np.array([state, 1.0]), info

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        state, reward, terminated, truncated, info = super().step(action)
        return np.array([state, 1.0]), reward, terminated, truncated, info
