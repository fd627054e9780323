"""Fight a battle by keyboard, or watch any two bots."""

import os
from typing import Any

from PIL import Image

from course_lib.games.battle import FULL, Action, Arena, Bot
from course_lib.labs import controls
from course_lib.labs.arcade import RESET_KEY, ArcadeLab
from course_lib.labs.bout import PACES, Bout, BoutLab
from course_lib.players.battle import LADDER, Brain, evolved
from course_lib.players.battle.duels import checked
from course_lib.support.validation import one_of
from course_lib.views.battle import HEIGHT, SENSES_WIDTH, WIDTH, verdict
from course_lib.views.style import PANEL

YOU = "you"
KEYS = {  # for each part of an action, the keys that add to it and those that take away
    "shoot": ({"Space"}, set()),
    "x_speed": ({"KeyD"}, {"KeyA"}),
    "y_speed": ({"ArrowUp", "KeyW"}, {"ArrowDown", "KeyS"}),
    "turn": ({"ArrowRight"}, {"ArrowLeft"}),
}
HAND_TURN = FULL / 2  # at the full rate, a person cannot aim


class BattleLab(ArcadeLab, BoutLab):
    """Each side is "you", "evolved", a name from the ladder, a Brain, its file, or a function."""

    def __init__(
        self,
        first: Any = YOU,
        second: Any = "random",
        *,
        arena: Arena | None = None,
        seed: int = 0,
        speed: str = "real time",
        playing: bool = False,
    ) -> None:
        if not isinstance(arena, Arena | None):
            raise ValueError(f"arena must be an Arena, such as Arena(lives=3), not {arena!r:.60}.")
        self.arena = arena or Arena()
        self._bots: dict[str, Any] = {YOU: self._by_hand, "evolved": evolved()}
        self._bots |= {name: name for name in LADDER}
        chosen = {"blue": self._listed(first), "orange": self._listed(second)}
        super().__init__(seed, playing)
        for side, name in chosen.items():
            self.knobs[side] = controls.menu(side, name, self._bots)
            self._watch(self.knobs[side], lambda _: self.reset())
        self._use_speeds(speed, PACES)
        self._open(
            "Two round bots with guns fight in an arena.",
            keys_used=[
                RESET_KEY,
                *sorted(k for pair in KEYS.values() for each in pair for k in each),
            ],
        )

    def _listed(self, bot: Any) -> str:
        """Its name in the menus."""
        if isinstance(bot, os.PathLike) or (isinstance(bot, str) and bot.lower().endswith(".json")):
            bot = Brain.load(bot)
        if isinstance(bot, str):
            return one_of("bot", bot, self._bots)
        if isinstance(bot := checked(bot), str):
            return bot
        name = getattr(bot, "__name__", "network")
        name = f"{name} (2)" if name in self._bots else name
        self._bots[name] = bot
        return name

    def _by_hand(self, me: Bot, opponent: Bot) -> Action:
        down = self._keys_down()
        shoot, x, y, turn = (bool(down & more) - bool(down & less) for more, less in KEYS.values())
        return Action(shoot > 0, FULL * x, FULL * y, HAND_TURN * turn)

    @property
    def _is_over(self) -> bool:
        return self._bout.battle.is_over()

    def _restart(self, seed: int) -> None:
        self._names = [self.knobs[side].value for side in ("blue", "orange")]
        self._bout = Bout([self._bots[name] for name in self._names], self._names, self.arena, seed)
        if YOU in self._names:
            self.pause()

    def _draw(self) -> Image.Image:
        frame = Image.new("RGB", (WIDTH + SENSES_WIDTH, HEIGHT), PANEL)
        picture = self._bout.picture()
        frame.paste(picture, ((frame.width - picture.width) // 2, 0))
        return frame

    def _status(self) -> str:
        if self._is_over:
            return f"Game over: {verdict(self._bout.battle)}. Press Reset, or change the seed."
        if YOU not in self._names:
            return "The seed chooses where they start."
        return self._instructions("← → turn, ↑ ↓ move, A D step sideways, Space shoots")
