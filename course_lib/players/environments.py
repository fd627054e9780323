"""Make a Gymnasium environment from a name, a class or an example, and find out what it needs."""

import copy
import hashlib
import importlib
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces, wrappers
from numpy.typing import NDArray

from course_lib.support.returns import described

Env = gymnasium.Env[Any, Any]
Source = str | Env | Callable[[], Env]

MAX_STEPS = 10_000  # in an episode that has no limit of its own
OUR_PREFIX, LANDER = "GameAILab/", "GameAILab/Lander-v0"
_PLAIN_WRAPPERS = (wrappers.TimeLimit, wrappers.OrderEnforcing, wrappers.PassiveEnvChecker)


def make(env: Source) -> Any:
    """Return an environment that nothing else uses."""
    if isinstance(env, gymnasium.Env):
        try:
            return copy.deepcopy(env)
        except TypeError as fault:
            raise ValueError(
                f"This environment cannot be copied ({fault}). Give a function that makes one."
            ) from None
    if isinstance(env, str):
        return _by_name(LANDER if env == "lander" else env)
    if not (callable(env) and isinstance(made := env(), gymnasium.Env)):
        raise ValueError(
            'env must be a name such as "CartPole-v1", a gymnasium.Env, or a function that '
            f"returns one, not {described(env)}."
        )
    return made


def _by_name(name: str) -> Env:
    if name.startswith(OUR_PREFIX):  # Gymnasium knows these names once their module is imported.
        importlib.import_module("course_lib.interop.gym_envs")
    try:
        return gymnasium.make(name)
    except (gymnasium.error.Error, ImportError, AssertionError, TypeError) as fault:
        raise ValueError(f"Gymnasium cannot make {name!r}: {fault}") from None


def describe(env: Source) -> str:
    """Return a text that differs between environments, for a checkpoint to record."""
    if isinstance(env, str):
        return env
    made = make(env)
    rules = [getattr(made.unwrapped, "P", None), made.observation_space, made.action_space]
    rules += [made.spec.max_episode_steps, made.spec.kwargs] if made.spec else []
    return f"{made} {hashlib.sha256(repr(rules).encode()).hexdigest()[:12]}"


def step_limit(env: Env) -> int:
    """Return the number of steps after which an episode is cut short."""
    limits = []
    while isinstance(env, gymnasium.Wrapper):
        limits += [env._max_episode_steps] if isinstance(env, wrappers.TimeLimit) else []
        env = env.env
    return min(limits, default=MAX_STEPS)


def plain_game(env: Any) -> Any:
    """Return the unwrapped environment, or None if anything but a time limit changes its rules."""
    while type(env) in _PLAIN_WRAPPERS and "step" not in vars(env):
        env = env.env
    is_changed = isinstance(env, gymnasium.Wrapper) or vars(env).keys() & {"step", "reset"}
    return None if is_changed else env


def network_shape(environment: Any) -> tuple[int, int]:
    """Return how many inputs and outputs a network needs."""
    observations, actions = environment.observation_space, environment.action_space
    is_bounded = isinstance(actions, spaces.Box) and actions.is_bounded()
    if not observations.is_np_flattenable or not (
        is_bounded or isinstance(actions, spaces.Discrete)
    ):
        raise ValueError(
            f"A network needs observations of a fixed size, and actions that are Discrete or a "
            f"bounded Box. This environment has {observations} and {actions}."
        )
    return spaces.flatdim(observations), spaces.flatdim(actions)


def box_action(space: spaces.Box, fractions: NDArray[Any]) -> NDArray[Any]:
    """Return the action whose components are at these fractions of their ranges."""
    inside = np.clip(fractions, 0, 1).reshape(space.shape)
    return (space.low + inside * (space.high - space.low)).astype(space.dtype)
