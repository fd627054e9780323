"""Simulated matches between two players whose true strengths are known."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from PIL import Image

from course_lib.experiments import wilson
from course_lib.labs import controls
from course_lib.labs.lab import Lab
from course_lib.support.validation import flag, number, whole_number
from course_lib.views.pen import Pen
from course_lib.views.style import GRID, NIGHT, ORANGE, PALE, SKY, YELLOW

WIDTH, HEIGHT, SHOWN = 760, 340, 50
PEEK_EVERY, MAX_MATCHES = 10, 100_000
SPEEDS = controls.rates("matches", 3, 15, 100, 1000)


class MatchLab(Lab):
    """`interval(points, games)` gives (low, high). A match is `decided` if that leaves out 0.5."""

    def __init__(
        self,
        interval: Callable[[int, int], Any] = wilson,
        *,
        truth: float = 0.5,
        games: int = 20,
        peek: bool = False,
        seed: int = 0,
        speed: str = "15 matches/s",
        playing: bool = False,
    ) -> None:
        knobs = {
            "truth": controls.slider("true share", number("truth", truth, 0, 1), 0.4, 0.8, 0.01, 2),
            "games": controls.ladder(
                "games", whole_number("games", games, 1, 10_000), 20, 100, 400, 800, 1600
            ),
            "peek": controls.switch("stop when decided", flag("peek", peek)),
        }
        super().__init__(seed, playing)
        self._interval, self.knobs = interval, knobs
        for knob in knobs.values():
            self._watch(knob, lambda _: self.reset())
        self._use_speeds(speed, SPEEDS)
        self._open("The intervals of many matches, against lines at the true share and at a half.")

    @property
    def history(self) -> pd.DataFrame:
        """A row a match, since a knob last moved."""
        return pd.DataFrame(self._rows, columns=["games", "share", "low", "high", "decided"])

    def _restart(self, seed: int) -> None:
        self._rng, self._decided = np.random.default_rng(seed), 0
        self._rows: list[tuple[int, float, float, float, bool]] = []
        for _ in range(SHOWN // 5):
            self._step()

    def _step(self) -> None:
        truth, most, peek = (self.knobs[name].value for name in ("truth", "games", "peek"))
        wins = np.cumsum(self._rng.random(most) < truth).tolist()
        for games in [*range(PEEK_EVERY, most * peek, PEEK_EVERY), most]:
            low, high = (number("Each end", end) for end in self._interval(wins[games - 1], games))
            if is_decided := not low <= 0.5 <= high:
                break
        self._rows.append((games, wins[games - 1] / games, low, high, is_decided))
        self._decided += is_decided
        if len(self._rows) >= MAX_MATCHES:
            self.pause()

    def _draw(self) -> Image.Image:
        def y(share: float) -> float:
            return HEIGHT - 30 - (HEIGHT - 60) * min(max(share, 0), 1)

        pen, truth = Pen(WIDTH, HEIGHT), self.knobs["truth"].value
        pen.box((50, y(1), WIDTH - 50, y(0)), NIGHT, radius=0)
        for share in (0, 0.25, 0.5, 0.75, 1):
            pen.line((50, y(share)), (WIDTH - 50, y(share)), PALE if share == 0.5 else GRID)
            pen.text(44, y(share), f"{share:.0%}", 11, at="rm")
        pen.line((50, y(truth)), (WIDTH - 50, y(truth)), YELLOW)
        pen.text(WIDTH - 45, y(truth), "truth", 12, YELLOW, "lm")
        for i, (_, share, low, high, is_decided) in enumerate(self._rows[-SHOWN:]):
            x, colour = 58 + i * (WIDTH - 116) / (SHOWN - 1), ORANGE if is_decided else SKY
            pen.line((x, y(low)), (x, y(high)), colour, 3 if is_decided else 1)
            pen.disc(x, y(share), 4 if is_decided else 3, colour)
        pen.text(
            50, 15, "Each dot is the share won in one match, and its bar is the interval.", at="lm"
        )
        pen.text(
            50,
            HEIGHT - 14,
            "A thick orange bar misses 50%: that match looks decided.",
            12,
            ORANGE,
            "lm",
        )
        return pen.picture()

    def _status(self) -> str:
        count = len(self._rows)
        return f"{self._decided / max(count, 1):.0%} of {count:,} matches look decided."
