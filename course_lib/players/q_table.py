"""A table of action values, which plays any Gymnasium environment whose states can be numbered."""

import math
from dataclasses import dataclass, field
from typing import Any, Self

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.envs import toy_text
from numpy.random import Generator
from numpy.typing import NDArray

from course_lib.games.grid_world import MAPS, MAX_STEPS, GridWorld, is_map_file
from course_lib.learning.tabular import GREEDY, Simulator, Step, TableSimulator, run_episodes
from course_lib.learning.transitions import flatten
from course_lib.players import environments
from course_lib.players.environments import Env, make, plain_game, step_limit
from course_lib.support import files
from course_lib.support.returns import described, finite_array
from course_lib.support.validation import generator, whole_number

__all__ = ["QTable"]

FORMAT = ("Q table", 1)
MAX_ENTRIES, MAX_EPISODES = 1_000_000, 10_000
# For exactly these classes, `P` and a time limit say all that `step` does.
_TABLE_GAMES = (GridWorld, toy_text.FrozenLakeEnv, toy_text.CliffWalkingEnv, toy_text.TaxiEnv)
_WORLD_SETTINGS = ("step_reward", "slip", "max_steps")


class Task:
    """An environment, with its states and actions numbered from 0.

    `env` is an environment, a Gymnasium name, the name of a grid world, or a map's .txt file.
    """

    def __init__(self, env: Env | files.FilePath) -> None:
        self.env, self.name = _environment(env), env if isinstance(env, str) else None
        self._lows, self._sizes = _ranges(self.env.observation_space)
        if not isinstance(actions := self.env.action_space, spaces.Discrete):
            raise ValueError(f"A table needs Discrete actions, and this environment has {actions}.")
        self.first_action, self.shape = int(actions.start), (math.prod(self._sizes), int(actions.n))
        if math.prod(self.shape) > MAX_ENTRIES:
            raise ValueError(
                f"This environment has {self.shape[0]:,} states and {self.shape[1]:,} actions, and "
                f"a table has at most {MAX_ENTRIES:,} entries. Describe a state by fewer numbers."
            )
        limit = _limit_if_plain(self.env)
        self.max_steps = limit or MAX_STEPS
        self._simulator: Simulator = self if limit is None else _table_simulator(self.env.unwrapped)

    def simulator(self, rng: Generator) -> Simulator:
        """Return the quickest simulator that is exact, with its randomness seeded from `rng`."""
        seed = int(rng.integers(2**31))
        if self._simulator is self:
            self.env.reset(seed=seed)
        return self._simulator

    def begin(self, rng: Generator) -> int:
        return self.state_of(self.env.reset()[0])

    def act(self, state: int, action: int, rng: Generator) -> Step:
        observation, reward, terminated, truncated, _ = self.env.step(self.first_action + action)
        if not math.isfinite(reward := float(reward)):
            raise ValueError(f"The environment gave the reward {reward}. It must be finite.")
        return self.state_of(observation), reward, bool(terminated), bool(truncated)

    def state_of(self, observation: Any) -> int:
        """Return the row of the table for an observation."""
        if type(observation) is int and self._lows == [0] and 0 <= observation < self.shape[0]:
            return observation
        try:
            return int(np.ravel_multi_index(np.ravel(observation) - self._lows, self._sizes))
        except (ValueError, TypeError):
            raise ValueError(
                f"The observation {described(observation)} is not in the environment's "
                f"observation_space, {self.env.observation_space}."
            ) from None


@dataclass(frozen=True, eq=False)
class QTable:
    """`q[state, action]` is an action's value. Call the table to get the action for a state."""

    q: NDArray[np.float64] = field(repr=False)
    task: Task = field(repr=False)

    def __call__(self, observation: Any) -> int:
        return self.task.first_action + int(self.q[self.task.state_of(observation)].argmax())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, QTable) and np.array_equal(self.q, other.q)

    def rewards(self, episodes: int = 100, seed: int = 0) -> NDArray[np.float64]:
        """Return the total reward of each of these episodes, played with no exploration."""
        episodes, rng = whole_number("episodes", episodes, 1, MAX_EPISODES), generator(seed)
        simulator = self.task.simulator(rng)
        return run_episodes(simulator, self.q, GREEDY, episodes, self.task.max_steps, rng)[0]

    def save(self, path: files.FilePath) -> None:
        """Save the table, and its environment if that is a grid world or was given by name."""
        env, content = self.task.env, {"env": self.task.name, "q": self.q.tolist()}
        if type(env) is GridWorld:
            content["env"] = {"layout": str(env)} | {n: getattr(env, n) for n in _WORLD_SETTINGS}
        files.save_json(path, *FORMAT, content)

    @classmethod
    def load(cls, path: files.FilePath, env: Env | files.FilePath | None = None) -> Self:
        """Return a saved table, to be used in `env`, or else in the one that was saved with it."""
        content = files.load_json(path, *FORMAT, limit=40 * MAX_ENTRIES)
        task = Task(_saved_environment(content.get("env"), path) if env is None else env)
        if (q := finite_array(content.get("q"), task.shape)) is None:
            raise ValueError(
                f"{path} is not a table of numbers for {task.shape[0]:,} states and "
                f"{task.shape[1]} actions. Give the environment in which it was trained."
            )
        return cls(q, task)


def describe(env: Env | files.FilePath) -> str:
    """Return a text that differs between environments, for a checkpoint to record."""
    if isinstance(env, str) and not is_map_file(env):
        return env
    made = _environment(env)
    return repr(made) if isinstance(made, GridWorld) else environments.describe(made)


def _saved_environment(saved: object, path: files.FilePath) -> Env | str:
    if isinstance(saved, dict) and saved.keys() == {"layout", *_WORLD_SETTINGS}:
        return GridWorld(**saved)
    # A name with a colon would make Gymnasium import the module that a file names.
    if isinstance(saved, str) and ":" not in saved and not is_map_file(saved):
        return saved
    raise ValueError(f"{path} does not describe its environment. Use QTable.load(path, env).")


def _environment(env: Env | files.FilePath) -> Env:
    """Return an environment that nothing else uses."""
    if isinstance(env, gymnasium.Env):
        return make(env)
    if is_map_file(env):
        return GridWorld.read(env)
    if isinstance(env, str):
        return GridWorld(env) if env in MAPS else make(env)
    raise ValueError(
        'env must be a gymnasium.Env, or a name such as "FrozenLake-v1" or "cliff", '
        f"not {described(env)}."
    )


def _ranges(space: spaces.Space[Any]) -> tuple[list[int], list[int]]:
    """Return the lowest value of each number in an observation, and how many values it has."""
    if isinstance(space, spaces.MultiDiscrete):
        return space.start.ravel().tolist(), space.nvec.ravel().tolist()
    parts = space.spaces if isinstance(space, spaces.Tuple) else [space]
    discrete = [part for part in parts if isinstance(part, spaces.Discrete)]
    if len(discrete) < len(parts):
        raise ValueError(
            "A table needs observations that are Discrete, MultiDiscrete or a Tuple of Discrete, "
            f"and this environment has a {type(space).__name__}. Put its numbers in bins with an "
            'ObservationWrapper, or use a recipe with a network, such as "gym".'
        )
    return [int(part.start) for part in discrete], [int(part.n) for part in discrete]


def _limit_if_plain(env: Any) -> int | None:
    """Return the most steps in an episode, or None if `P` may not describe the environment."""
    game = plain_game(env)
    if type(game) not in _TABLE_GAMES or getattr(game, "fickle_passenger", False):
        return None
    return min(step_limit(env), MAX_STEPS, getattr(game, "max_steps", MAX_STEPS))


def _table_simulator(game: Any) -> TableSimulator:
    table, states, actions = flatten(game.P), game.observation_space.n, game.action_space.n
    if not np.array_equal(table.action, np.tile(np.arange(actions), states)):
        raise ValueError(f"P must have {states} states, each with the actions 0 to {actions - 1}.")
    is_grid = isinstance(game, GridWorld)
    starts = np.arange(states) == game.start if is_grid else game.initial_state_distrib
    if np.shape(starts) != (states,) or not (np.min(starts) >= 0 and 0 < np.sum(starts) < np.inf):
        raise ValueError("The environment's initial_state_distrib does not give a first state.")
    return TableSimulator(table, np.cumsum(starts, dtype=float))
