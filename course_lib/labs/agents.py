"""What the labs of DQN and PPO share: an agent that plays at normal speed while it learns."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from course_lib.labs.curves import Curves
from course_lib.labs.model import Model
from course_lib.labs.settings import Button, Menu, Setting
from course_lib.learning.mlp import Floats
from course_lib.players.environments import LANDER, Source, make
from course_lib.players.episodes import Actions, Episodes
from course_lib.players.gym_policy import Policy
from course_lib.support.blas import one_blas_thread
from course_lib.support.files import FilePath
from course_lib.support.returns import returned_array
from course_lib.support.validation import Diverged, function
from course_lib.views.agents import PART, SCENE, action_names, scene_picture
from course_lib.views.images import above, beside

GAMES: dict[str, Source] = {"CartPole": "CartPole-v1", "lander": LANDER}
HEIGHT = SCENE[1] + PART[1]
MAX_DISPLAY_RATE = 60  # steps a second


def checking_shape(name: str, own: Callable[..., Any]) -> Callable[..., Any]:
    """Return a caller of a learner's function, whose result has the shape of its first argument."""
    function(name, own)

    def call(first: Floats, *rest: Any) -> Any:
        wanted = f"an array of finite numbers, with the shape {first.shape}"
        return returned_array(name, own, wanted, own(first, *rest), first.shape)

    return call


class AgentModel(Model):
    """A subclass supplies `policy`, `_start`, `_learn`, `_act` and `_lower_pictures`."""

    curves: Curves

    def __init__(self, env: Source, settings: Mapping[str, Setting]) -> None:
        known = (name for name, each in GAMES.items() if env in (name, each))
        name = next(known, env if isinstance(env, str) else "your own")
        menu = Menu("game", {name: env} | GAMES, name, restarts=True)
        super().__init__({**settings, "game": menu}, Button("Save policy", "save", self.save))
        self._check(Episodes(menu.chosen, 1))

    @property
    def policy(self) -> Policy:
        """Return the agent as it is now, with no exploration."""
        raise NotImplementedError

    def save(self, path: FilePath | None = None) -> Path:
        """Save the policy. Without a `path`, an unused name is chosen."""
        return self.write_file(path, "policy.json", self.policy.save)

    def reset(self) -> None:
        self._source = self.settings["game"].chosen
        self._example, self._shown = make(self._source), Episodes(self._source, 1)
        self._names = action_names(self._example, self._shown.outputs)
        self._display_rng = np.random.default_rng([self.seed, 1])
        self._shown.begin(self._display_rng)
        self._divergence, self._display_due = "", 0.0
        with one_blas_thread():
            self._start()
        self._action = self._act(self._shown.observations)

    def step(self) -> None:
        """Train for one round, and take one step in the displayed episode."""
        self._train()
        self._display_step()

    def advance(self, seconds: float) -> None:
        self.repeat(self._train, seconds * self.rate)
        frames = self._example.metadata.get("render_fps") or MAX_DISPLAY_RATE
        self._display_due += seconds * min(frames, MAX_DISPLAY_RATE)
        while self._display_due >= 1:
            self._display_step()
            self._display_due -= 1

    def draw(self) -> Image.Image:
        ended, [observation] = self._shown.finished, self._shown.observations
        caption = f"the last episode here earned {ended[-1]:,.4g}" if ended else "the first episode"
        action = int(self._action[0]) if self._shown.is_discrete else None
        scene = scene_picture(self._example, observation, action, caption)
        left = above(scene, beside(*self._lower_pictures(action)))
        return beside(left, self.curves.picture(self.playing))

    def warning(self) -> str:
        return self._divergence or super().warning()

    def _check(self, episodes: Episodes) -> None:
        """Raise ValueError if this kind of agent cannot learn in the environment."""

    def _start(self) -> None:
        """Make a new agent, and record the first row of the history."""
        raise NotImplementedError

    def _learn(self) -> dict[str, float]:
        """Train for one round, and return its row of the history."""
        raise NotImplementedError

    def _act(self, observations: Floats) -> Actions:
        raise NotImplementedError

    def _lower_pictures(self, action: int | None) -> list[Image.Image]:
        raise NotImplementedError

    def _train(self) -> None:
        try:
            if not self._divergence:
                with self.curves.recording() as row, one_blas_thread(), np.errstate(all="ignore"):
                    row |= self._learn()
        except Diverged as result:
            self._divergence = f"{result} Then press Reset."
        self.playing = self.playing and not self._divergence

    def _display_step(self) -> None:
        if not self._divergence:
            self._shown.step(self._action, self._display_rng)
            del self._shown.finished[:-1]
            self._action = self._act(self._shown.observations)
