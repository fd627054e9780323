"""What the labs with curves share: a logbook, knobs that mark it, and a limit to its length."""

from functools import partial
from typing import Any

import pandas as pd
from PIL import Image

from course_lib.labs import logbook
from course_lib.labs.lab import Lab
from course_lib.views.live_curves import CurvePanel, Mark


class ChartedLab(Lab):
    """`_restart` makes a new `_log`, and `_turn` is told when a knob has moved."""

    _log: logbook.Logbook
    _curves: CurvePanel

    @property
    def history(self) -> pd.DataFrame:
        """A row a generation, with the knobs as they stood at the time."""
        return self._log.history.table()

    @property
    def marks(self) -> list[Mark]:
        return self._log.marks

    def _use_knobs(self, knobs: dict[str, Any]) -> None:
        self.knobs |= knobs
        for name, knob in knobs.items():
            self._watch(knob, partial(self._on_knob, name))

    def _on_knob(self, name: str, value: Any) -> None:
        self._turn(name, value)
        self._log.mark(self.knobs[name].description, value)

    def _turn(self, name: str, value: Any) -> None:
        raise NotImplementedError

    def _charts(self) -> Image.Image:
        if self._log.chart_is_due(self._playing):
            self._curves.show(self._log.history, self.marks)
        return self._curves.frame()

    def _has_room(self) -> bool:
        """For another generation. If not, the lab pauses and says why."""
        if self._log.is_full:
            self._note = f"A lab stops at {logbook.MAX_GENERATIONS:,} generations. Press Reset."
            self.pause()
        return not self._log.is_full
