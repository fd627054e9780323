"""Watch a network play Rainbow Climb, beside what it senses."""

import os
from collections.abc import Sequence
from typing import Any

from PIL import Image

from course_lib.games.rainbow import Level, State
from course_lib.games.rainbow.rules import CAUGHT, OUT_OF_TIME, TOPPED
from course_lib.labs.rainbow_play import TowerLab
from course_lib.players.rainbow import Climber
from course_lib.players.rainbow.climber import Think
from course_lib.support.files import FilePath
from course_lib.views.images import beside
from course_lib.views.network import climber_picture
from course_lib.views.rainbow import tower_picture

WHY_IT_ENDED = {TOPPED: "it reached the top", CAUGHT: "it was caught", OUT_OF_TIME: "time ran out"}


class RainbowWatch(TowerLab):
    """`climber` is a Climber, or a saved one's file. `think` is your own version of its network."""

    def __init__(
        self,
        climber: Climber | FilePath,
        level: Any = 1,
        *,
        think: Think | None = None,
        seed: int = 0,
        playing: bool = False,
    ) -> None:
        self.climber = Climber.load(climber) if isinstance(climber, str | os.PathLike) else climber
        if not isinstance(self.climber, Climber):
            raise ValueError(f"Give a Climber, such as a run's champion, not {climber!r:.60}.")
        self._think = think
        super().__init__(level, seed, playing)
        self._open(
            "A network climbs the tower, beside its senses and its neurons, which light up.",
            tools=[self.knobs["level"]],
        )

    def _restart(self, seed: int) -> None:
        super()._restart(seed)
        self._replay, self._has_ended = self.climber.replay(self.level, self._think), False
        next(self._replay)

    def _step(self) -> None:
        if state := next(self._replay, None):
            self._states.append(state)
        else:
            self._has_ended = True
            self.pause()

    def _draw(self) -> Image.Image:
        return climb_picture(self.climber, self.level, self._states[-1], "network")

    def _status(self) -> str:
        if not self._has_ended:
            return "A key is held while its neuron gives over 0.8."
        why = WHY_IT_ENDED.get(self._states[-1].ending, "it has stopped gaining height")
        return f"Done: {why}. Press Reset, or choose another level."


def climb_picture(
    climber: Climber, level: Level, state: State, title: str, heights: Sequence[float] = ()
) -> Image.Image:
    tower = tower_picture(level, state, title, climber.senses == "classic", heights)
    return beside(tower, climber_picture(climber, climber.inputs(level, state)))
