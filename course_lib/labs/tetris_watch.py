"""Watch a brain play Tetris key by key: set its weights, shove its piece, or race it."""

import math
import os
import time
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
from PIL import Image

from course_lib.games.tetris import Board, Game
from course_lib.labs import controls
from course_lib.labs.lab import Lab
from course_lib.labs.tetris_play import GAME_KEYS
from course_lib.players.tetris import Autopilot, Brain
from course_lib.players.tetris.batch import MAX_PIECES
from course_lib.players.tetris.brain import Feature, as_brain, name_of
from course_lib.support.files import FilePath
from course_lib.support.validation import whole_number
from course_lib.views.images import beside
from course_lib.views.tetris import game_picture, options_picture

SPEEDS = controls.rates("keys", 1, 3, 10, 30, 100, 500)
OPTIONS_WIDTH = 602
OPTIONS_SECONDS = 0.1  # between redrawings of the placements, when they change too fast to read

Player = Brain | Mapping[Feature, float] | FilePath


class TetrisWatch(Lab):
    """`brain` is a Brain, a dict of weights, or a saved brain's file. So is `rival`, if any.

    The sliders and the keys act on `brain`. A rival plays beside it, on the same pieces.
    """

    def __init__(
        self,
        brain: Player,
        rival: Player | None = None,
        *,
        names: tuple[str, str] = ("brain", "rival"),
        height: int = 20,
        max_pieces: int = 100_000,
        seed: int = 0,
        speed: str = "10 keys/s",
        playing: bool = False,
    ) -> None:
        self._brains = [_as_brain(player) for player in (brain, rival) if player is not None]
        if len(names) != 2 or names[0] == names[1]:
            raise ValueError('names must be two different names, such as ("mine", "evolved").')
        self._names, self._height = tuple(map(str, names)), Board(height).height
        self._max_pieces = whole_number("max_pieces", max_pieces, 1, MAX_PIECES)
        super().__init__(seed, playing)
        self._options: tuple[object, float, Any] = (None, 0.0, None)  # of what, when, the picture
        weights = self._brains[0].weights
        reach = 10 * max(1, math.ceil(max(map(abs, weights.values())) / 10))
        for feature, weight in weights.items():
            name = name_of(feature)
            label = name.replace("_", " ").replace("transitions", "trans.")
            self.knobs[name] = controls.slider(label, weight, -reach, reach, reach / 20)
            self._watch(self.knobs[name], partial(self._reweigh, feature))
        self.knobs["preview"] = controls.switch("see next piece", self._brains[0].preview)
        self._watch(self.knobs["preview"], lambda on: self._use(Brain(self._brains[0].weights, on)))
        self._use_speeds(speed, SPEEDS)
        beside_it = "a rival's board" if rival is not None else "every placement that it weighs"
        self._open(
            f"A program plays Tetris, beside {beside_it}. The arrow keys shove its piece.",
            tools=[self._save_button("Save brain", self.save)],
            keys_used=list(GAME_KEYS),
        )

    @property
    def brain(self) -> Brain:
        """With the weights that the sliders have now."""
        self._catch_up()
        return self._brains[0]

    @property
    def history(self) -> pd.DataFrame:
        """Each player's totals at the start, and after each of its pieces."""
        return pd.DataFrame(self._totals, columns=["player", "pieces", "lines", "score", "capped"])

    def shove(self, key: str) -> None:
        """Press one of the game's keys for the brain, which then has to think again."""
        if self._is_going(self.pilots[0]):
            self._press(0, key)

    def save(self, path: FilePath | None = None) -> Path:
        """Save the brain. With no `path`, a name is chosen that is not yet taken."""
        target = self._target(path, "brain.json")
        self.brain.save(target)
        return target

    def _reweigh(self, feature: Feature, weight: float) -> None:
        old = self._brains[0]
        self._use(Brain({**old.weights, feature: weight}, old.preview))

    def _use(self, brain: Brain) -> None:
        self._brains[0] = brain
        with self._guarded():
            self.pilots[0].use(brain)

    def _on_press(self, pressed: frozenset[str]) -> None:
        with self._guarded():
            for code in sorted(pressed):
                self.shove(GAME_KEYS[code])

    def _restart(self, seed: int) -> None:
        self.pilots = [Autopilot(Game.start(seed, self._height)) for _ in self._brains]
        self._totals = [(name, 0, 0, 0, False) for name in self._names[: len(self.pilots)]]
        for pilot, brain in zip(self.pilots, self._brains, strict=True):
            pilot.use(brain)

    def _is_going(self, pilot: Autopilot) -> bool:
        return not pilot.game.is_over() and pilot.game.board.pieces < self._max_pieces

    def _press(self, seat: int, shove: str | None = None) -> None:
        pilot = self.pilots[seat]
        before = pilot.game.board.pieces
        pilot.tick(shove)
        if (board := pilot.game.board).pieces > before:
            capped = board.pieces == self._max_pieces
            self._totals.append((self._names[seat], board.pieces, board.lines, board.score, capped))
        self._dirty = True

    def _step(self) -> None:
        """One whole piece each."""
        for seat, pilot in enumerate(self.pilots):
            board = pilot.game.board
            while self._is_going(pilot) and pilot.game.board is board:
                self._press(seat)

    def _advance(self, seconds: float) -> None:
        self._repeat(self._press_each, seconds * self._rate)

    def _press_each(self) -> None:
        for seat, pilot in enumerate(self.pilots):
            if self._is_going(pilot):
                self._press(seat)
        if not any(map(self._is_going, self.pilots)):
            self.pause()

    def _draw(self) -> Image.Image:
        seats = zip(self.pilots, self._names, strict=False)
        boards = [game_picture(pilot.game, name, pilot.plan) for pilot, name in seats]
        return beside(*boards) if len(boards) > 1 else beside(*boards, self._draw_options())

    def _draw_options(self) -> Image.Image:
        [pilot], now = self.pilots, time.monotonic()
        (drawn, when, picture), values = self._options, pilot.plan and pilot.plan.values
        is_due = not self._playing or now > when + OPTIONS_SECONDS
        if picture is None or (values is not drawn and is_due):
            picture = options_picture(pilot.game.board, pilot.plan, OPTIONS_WIDTH)
            self._options = values, now, picture
        return picture

    def _status(self) -> str:
        reports = []
        for pilot, name in zip(self.pilots, self._names, strict=False):
            board = pilot.game.board
            ending = ", game over" if board.topped_out else f", capped at {board.pieces:,} pieces"
            ending = "" if self._is_going(pilot) else ending
            reports.append(f"{name}: {board.lines:,} line{'s' * (board.lines != 1)}{ending}.")
        is_going = self._is_going(self.pilots[0])
        advice = "Click the picture, and ← → ↑ ↓ shove its piece." if is_going else "Press Reset."
        return " ".join([*reports, advice])


def _as_brain(player: Player) -> Brain:
    return Brain.load(player) if isinstance(player, str | os.PathLike) else as_brain(player)
