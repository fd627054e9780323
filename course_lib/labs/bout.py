"""A battle on show: what the three battle labs share."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from PIL import Image

from course_lib.experiments import Roster
from course_lib.games.battle import Arena
from course_lib.labs.lab import Lab
from course_lib.players.battle import Brain, replay
from course_lib.views.battle import arena_picture, senses_picture
from course_lib.views.images import beside

PACES = {"0.25×": 0.25, "0.5×": 0.5, "real time": 1, "2×": 2, "4×": 4}
MAX_TICKS_A_FRAME = 40


class Bout:
    def __init__(
        self,
        bots: Sequence[Any],
        names: Sequence[str],
        arena: Arena,
        seed: Any,
        notes: Sequence[str] = ("", ""),
    ) -> None:
        self._first, self._names, self._notes = bots[0], names, notes
        self._ticks = replay(bots[0], bots[1], seed, arena)
        self.battle, self._owed = next(self._ticks), 0.0
        self._rows = [self._row()]
        self._frame: Image.Image | None = None

    @classmethod
    def of_roster(cls, roster: Roster, ranks: Sequence[int], seed: Any) -> "Bout":
        bots, names = [roster[rank] for rank in ranks], [f"number {rank + 1}" for rank in ranks]
        return cls(bots, names, roster.arena, seed, [fitness_note(roster, rank) for rank in ranks])

    @property
    def history(self) -> pd.DataFrame:
        columns = [
            f"{who}{fact}" for who in ("", "rival_") for fact in ("x", "y", "heading", "lives")
        ]
        return pd.DataFrame(self._rows, columns=columns).rename_axis("tick")

    def step(self) -> None:
        if not self.battle.is_over():
            if next(self._ticks, None) is None:
                raise ValueError("This battle was stopped by an error. Press Reset.")
            self._rows.append(self._row())
            self._frame = None

    def advance(self, seconds: float) -> None:
        ticks, self._owed = divmod(self._owed + 1000 * seconds / self.battle.arena.tick, 1)
        for _ in range(min(int(ticks), MAX_TICKS_A_FRAME)):
            self.step()

    def picture(self) -> Image.Image:
        if self._frame is None:
            brain = self._first if isinstance(self._first, Brain) else None
            arena = arena_picture(
                self.battle, self._names, self._notes, brain.senses if brain else None
            )
            self._frame = beside(arena, senses_picture(brain, self.battle)) if brain else arena
        return self._frame

    def _row(self) -> list[float]:
        return [fact for bot in self.battle.view(0) for fact in bot[:4]]


class BoutLab(Lab):
    """One battle, which `_restart` puts in `_bout`."""

    _bout: Bout

    @property
    def history(self) -> pd.DataFrame:
        """Both bots' poses and lives: at the start, and after each tick."""
        return self._bout.history

    def _step(self) -> None:
        self._bout.step()

    def _advance(self, seconds: float) -> None:
        self._bout.advance(seconds * self._rate)
        if self._bout.battle.is_over():
            self.pause()


def fitness_note(roster: Roster, rank: int) -> str:
    previous = "new" if np.isnan(roster.previous[rank]) else f"{roster.previous[rank]:,.0f}"
    return f"fitness {roster.fitness[rank]:,.0f}, previous: {previous}"
