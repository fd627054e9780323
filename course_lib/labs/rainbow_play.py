"""Play Rainbow Climb yourself."""

from typing import Any

import pandas as pd
from PIL import Image

from course_lib.games import rainbow
from course_lib.games.rainbow import JUMP, LEFT, RAINBOW, RIGHT
from course_lib.games.rainbow.levels import DESIGNED
from course_lib.games.rainbow.rules import TICKS_A_SECOND
from course_lib.labs import controls
from course_lib.labs.arcade import RESET_KEY, ArcadeLab
from course_lib.labs.lab import Lab
from course_lib.views.rainbow import tower_picture

GAME_KEYS = {
    **dict.fromkeys(("ArrowLeft", "KeyA"), LEFT),
    **dict.fromkeys(("ArrowRight", "KeyD"), RIGHT),
    **dict.fromkeys(("ArrowUp", "KeyW"), JUMP),
    "Space": RAINBOW,
}
SPEEDS = {"0.5×": TICKS_A_SECOND / 2, "real time": TICKS_A_SECOND, "2×": 2 * TICKS_A_SECOND}
GENERATED, YOURS = "generated from the seed", "yours"


class TowerLab(Lab):
    """One climb, on a level from a menu. A subclass supplies `_step`, which is one tick."""

    def __init__(self, level: Any, seed: int, playing: bool) -> None:
        self._levels = {str(number): number for number in range(1, DESIGNED + 1)}
        if level != "generated":
            rainbow.level(level)  # so that a bad file is refused at once
        is_designed = isinstance(level, int | str) and str(level) in self._levels
        name = GENERATED if level == "generated" else str(level) if is_designed else YOURS
        self._levels |= {YOURS: level} if name == YOURS else {}
        super().__init__(seed, playing)
        self.knobs["level"] = controls.menu("level", name, [*self._levels, GENERATED])
        self.knobs["level"].style.description_width = "44px"
        self.knobs["level"].layout.width = "160px"
        self._watch(self.knobs["level"], lambda _: self.reset())
        self._use_speeds("real time", SPEEDS)

    @property
    def history(self) -> pd.DataFrame:
        """The facts at the start, and after each tick."""
        return pd.DataFrame([rainbow.facts(self.level, state) for state in self._states])

    def _restart(self, seed: int) -> None:
        """A file is read afresh, so Reset shows your edits."""
        name = self.knobs["level"].value
        self.level = (
            rainbow.generate(seed) if name == GENERATED else rainbow.level(self._levels[name])
        )
        self._states = [rainbow.start(self.level)]


class RainbowPlay(ArcadeLab, TowerLab):
    """`level` is 1, 2, 3, "generated", a file or a Level."""

    def __init__(self, level: Any = 1, *, seed: int = 0) -> None:
        super().__init__(level, seed, playing=False)
        self._open(
            "A tower of ledges, fruit and enemies. Climb it with the arrow keys and the space bar.",
            tools=[self.knobs["level"]],
            keys_used=[*GAME_KEYS, RESET_KEY],
        )

    @property
    def _is_over(self) -> bool:
        return rainbow.is_over(self._states[-1])

    def _restart(self, seed: int) -> None:
        super()._restart(seed)
        self.pause()

    def _step(self) -> None:
        keys = sum({GAME_KEYS.get(code, 0) for code in self._keys_down()})
        if self._is_over:
            self.pause()
        else:
            self._states.append(rainbow.step(self.level, self._states[-1], keys))

    def _draw(self) -> Image.Image:
        return tower_picture(self.level, self._states[-1], "you")

    def _status(self) -> str:
        if self._is_over:
            return "Game over. Press R to play again."
        return self._instructions("← → or A D walk, ↑ or W jumps, Space casts a rainbow")
