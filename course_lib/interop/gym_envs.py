"""Our one-player games as Gymnasium environments. Importing this module registers them."""

from typing import Any, ClassVar

import gymnasium
import numpy as np
from gymnasium import spaces

from course_lib.games import Game2048, lander, rainbow, tetris
from course_lib.games.batch_2048 import points_between
from course_lib.games.lander import physics
from course_lib.games.rainbow.rules import CAUGHT, TIME_LIMIT, TOPPED
from course_lib.players import random_player
from course_lib.players.lander_batch import LIMIT, OBSERVED, LanderBatch
from course_lib.players.pilot import MAX_STEPS
from course_lib.players.rainbow import SENSES
from course_lib.players.rainbow.climbing import sense
from course_lib.support.validation import one_of

Step = tuple[Any, float, bool, bool, dict[str, Any]]


class Environment(gymnasium.Env[Any, Any]):
    """The base class. A subclass gives its two spaces, and implements the last four methods."""

    metadata: ClassVar[dict[str, Any]] = {"render_modes": ["rgb_array"], "render_fps": 20}  # type: ignore[misc]

    def __init__(self, render_mode: str | None, actions: int, observations: spaces.Box) -> None:
        self.render_mode = render_mode and one_of("render_mode", render_mode, ["rgb_array"])
        self.action_space, self.observation_space = spaces.Discrete(actions), observations

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=seed)
        self._start()
        self._has_ended = False
        return self._observation(), self._info()

    def step(self, action: Any) -> Step:
        if not self.action_space.contains(action):
            raise ValueError(f"An action must be in {self.action_space}, not {action!r}.")
        reward, self._has_ended = (0, True) if self._has_ended else self._act(int(action))
        return self._observation(), float(reward), bool(self._has_ended), False, self._info()

    def render(self) -> Any:
        return np.asarray(self._picture()) if self.render_mode else None

    def _observation(self) -> Any:
        box: Any = self.observation_space
        return np.clip(self._raw_observation(), box.low, box.high).astype(box.dtype)

    def _info(self) -> dict[str, Any]:
        return {}

    def _start(self) -> None:
        raise NotImplementedError

    def _act(self, action: int) -> tuple[float, bool]:
        """Apply the action, and return the reward and whether the game is over."""
        raise NotImplementedError

    def _raw_observation(self) -> Any:
        raise NotImplementedError

    def _picture(self) -> Any:
        raise NotImplementedError


class Lander(Environment):
    """The lander. An action is one of six instructions. Keywords are the world's settings."""

    def __init__(self, render_mode: str | None = None, **world: Any) -> None:
        observations = spaces.Box(-LIMIT, LIMIT, (OBSERVED,))
        super().__init__(render_mode, len(lander.ARROWS), observations)
        self.world = lander.World(**world)

    @property
    def craft(self) -> physics.Craft:
        return physics.Craft(*self._batch.crafts[0].tolist())

    def compiled_batch(self, count: int) -> LanderBatch:
        """Return copies of this environment that all take their step in one call."""
        return LanderBatch(self.world, count)

    def _start(self) -> None:
        self._batch, self.plan = LanderBatch(self.world, 1), list[int]()
        self._seen = self._batch.reset(0, self.np_random)
        self._place = self._batch.crafts[:, :2].copy()

    def _act(self, action: int) -> tuple[float, bool]:
        self.plan.append(action)
        seen, rewards, terminated, _ = self._batch.step(*np.array([[0], [action]]))
        self._seen = seen[0]
        return rewards[0], terminated[0]

    def _raw_observation(self) -> Any:
        return self._seen

    def _info(self) -> dict[str, Any]:
        return {"outcome": physics.OUTCOMES[self._batch.outcomes[0]]}

    def _picture(self) -> Any:
        from course_lib.views.neat_tasks import flights_picture

        return flights_picture(
            lander.fly_all([self.plan or [0]], self.world, self._place), (492, 330)
        )


class Tetris(Environment):
    """Tetris. An action is no key or one of `tetris.KEYS`. The reward is the lines cleared."""

    def __init__(self, render_mode: str | None = None, height: int = 20) -> None:
        self._height = tetris.Board(height).height
        cells = 2 * (self._height + 4) * tetris.WIDTH + len(tetris.PIECES)
        super().__init__(render_mode, 1 + len(tetris.KEYS), spaces.Box(0, 1, (cells,), np.int8))

    def _start(self) -> None:
        self.game = tetris.Game.start(int(self.np_random.integers(2**62)), self._height)

    def _act(self, action: int) -> tuple[float, bool]:
        before, self.game = self.game, self.game.tick((None, *tetris.KEYS)[action])
        return self.game.board.lines - before.board.lines, self.game.is_over()

    def _raw_observation(self) -> Any:
        planes = np.zeros((2, self._height + 4, tetris.WIDTH))
        planes[0, 4:] = self.game.board.grid()
        for column, row in self.game.falling.cells():
            if row < self._height + 4:
                planes[1, -1 - row, column] = 1
        return np.r_[planes.ravel(), [piece == self.game.next_piece for piece in tetris.PIECES]]

    def _picture(self) -> Any:
        from course_lib.views.tetris import game_picture

        return game_picture(self.game, "")


class Tiles(Environment):
    """The game 2048. The reward is the usual score. A slide that moves no tile has no effect."""

    def __init__(self, render_mode: str | None = None) -> None:
        super().__init__(render_mode, 4, spaces.Box(0, 15, (16,), np.int8))

    def _start(self) -> None:
        self.state = Game2048.start(self.np_random)

    def _act(self, action: int) -> tuple[float, bool]:
        if action not in self.state.moves():
            return 0, False
        slid = self.state.play(action)
        gained = points_between(self.state, slid)
        self.state = slid.play(random_player(slid, self.np_random))
        return gained, self.state.is_over()

    def _raw_observation(self) -> Any:
        return [self.state.rank(*divmod(cell, 4)) for cell in range(16)]

    def _info(self) -> dict[str, Any]:
        return {"action_mask": np.isin(range(4), list(self.state.moves())).astype(np.int8)}

    def _picture(self) -> Any:
        from course_lib.views.boards import view_of

        return view_of(self.state).picture(self.state)


class RainbowClimb(Environment):
    """Rainbow Climb. An action is the sum of the keys that are held.

    Without a `level`, a new level is generated for each episode.
    """

    def __init__(
        self, render_mode: str | None = None, level: Any = None, senses: str = "keen"
    ) -> None:
        self._given = None if level is None else rainbow.level(level)
        self._senses = one_of("senses", senses, SENSES)
        super().__init__(render_mode, 16, spaces.Box(-2, 2, (len(SENSES[senses]) + 1,)))

    def _start(self) -> None:
        self.level = self._given or rainbow.generate(self.np_random)
        self.state = rainbow.start(self.level)

    def _act(self, action: int) -> tuple[float, bool]:
        before, self.state = self.state, rainbow.step(self.level, self.state, action)
        heights = [rainbow.facts(self.level, state).height for state in (before, self.state)]
        return heights[1] - heights[0], self.state.ending in (TOPPED, CAUGHT)

    def _raw_observation(self) -> Any:
        inputs = np.full(len(SENSES[self._senses]) + 1, float(self.state.facing))
        sense(self.level, self.state, self._senses == "keen", inputs)
        return inputs

    def _info(self) -> dict[str, Any]:
        return rainbow.facts(self.level, self.state)._asdict()

    def _picture(self) -> Any:
        from course_lib.views.rainbow import tower_picture

        return tower_picture(self.level, self.state, "")


LIMITS = {
    "Lander": (Lander, MAX_STEPS // lander.World().hold),
    "Tetris": (Tetris, 100_000),
    "2048": (Tiles, 20_000),
    "RainbowClimb": (RainbowClimb, TIME_LIMIT),
}
for _name, (_kind, _steps) in LIMITS.items():
    gymnasium.register(
        f"GameAILab/{_name}-v0", f"{__name__}:{_kind.__name__}", max_episode_steps=_steps
    )
