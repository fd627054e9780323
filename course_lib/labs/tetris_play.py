"""Play Tetris yourself."""

from collections import deque

import pandas as pd
from PIL import Image

from course_lib.games.tetris import Board, Game
from course_lib.labs import controls
from course_lib.labs.arcade import RESET_KEY, ArcadeLab
from course_lib.views.tetris import game_picture

TICKS_A_SECOND = 30
REPEAT_AFTER, REPEAT_EVERY = 6, 2  # ticks, for a key that is held down
GRAVITIES = {"1 row/s": 30, "2 rows/s": 15, "3 rows/s": 10, "6 rows/s": 5, "15 rows/s": 2}
GAME_KEYS = {
    **dict.fromkeys(("ArrowLeft", "KeyA"), "left"),
    **dict.fromkeys(("ArrowRight", "KeyD"), "right"),
    **dict.fromkeys(("ArrowUp", "KeyW"), "turn"),
    **dict.fromkeys(("ArrowDown", "KeyS"), "down"),
    "Space": "drop",
}


class TetrisPlay(ArcadeLab):
    """A seed deals the same pieces here as it does to a brain."""

    def __init__(self, *, height: int = 20, seed: int = 0) -> None:
        self._height = Board(height).height
        super().__init__(seed, playing=False)
        self._repeating, self._held_for = "", 0
        self.knobs = {"gravity": controls.speed_slider("2 rows/s", GRAVITIES, "gravity")}
        self._open(
            "A Tetris board with a falling piece. Play it with the arrow keys and the space bar.",
            tools=[self.knobs["gravity"]],
            keys_used=[*GAME_KEYS, RESET_KEY],
        )

    @property
    def history(self) -> pd.DataFrame:
        """The totals at the start, and after each piece."""
        return pd.DataFrame(self._totals, columns=["pieces", "lines", "score"])

    @property
    def _is_over(self) -> bool:
        return self.game.is_over()

    @property
    def _rate(self) -> float:
        return TICKS_A_SECOND

    def _on_press(self, pressed: frozenset[str]) -> None:
        if RESET_KEY not in pressed:
            self._presses.extend(GAME_KEYS[code] for code in sorted(pressed))
            self._repeating, self._held_for = max(pressed), 0
        super()._on_press(pressed)

    def _restart(self, seed: int) -> None:
        self.game = Game.start(seed, self._height)
        self._presses: deque[str] = deque(maxlen=8)  # the game takes one a tick
        self._totals = [(0, 0, 0)]
        self.pause()

    def _next_key(self) -> str | None:
        if self._presses:
            return self._presses.popleft()
        key = GAME_KEYS[self._repeating] if self._repeating in self._held else None
        self._held_for += 1
        is_due = self._held_for >= REPEAT_AFTER and self._held_for % REPEAT_EVERY == 0
        return key if is_due and key in ("left", "right", "down") else None

    def _step(self) -> None:
        gravity = GRAVITIES[self.knobs["gravity"].value]
        self.game = self.game._replace(gravity=gravity).tick(self._next_key())
        board = self.game.board
        if board.pieces == len(self._totals):
            self._totals.append((board.pieces, board.lines, board.score))
        if self.game.is_over():
            self.pause()

    def _draw(self) -> Image.Image:
        return game_picture(self.game, "you")

    def _status(self) -> str:
        if self.game.is_over():
            return f"Game over, with {self.game.board.lines:,} lines. Press R to play again."
        return self._instructions("← → or A D move, ↑ or W turns, ↓ or S lowers, Space drops")
