"""Slider, with a knob for each of the searcher's weights and tricks."""

from typing import Any

from course_lib.games import Slider
from course_lib.labs import controls
from course_lib.labs.game import GameLab
from course_lib.players import slider
from course_lib.players.asking import Player
from course_lib.search import SearchResult

CLOCKS = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3)
TUNED = "tuned"


class SliderLab(GameLab):
    """The knobs belong to the player called "tuned". "searcher" keeps the usual settings."""

    def __init__(
        self,
        start: Slider | None = None,
        first: Player | str = TUNED,
        second: Player | str = "searcher",
        **options: Any,
    ) -> None:
        if not isinstance(start := start or Slider(), Slider):
            raise ValueError("This lab is for Slider: give Slider.start(size), or use GameLab.")
        super().__init__(start, first, second, **options)

    @property
    def searcher(self) -> slider.Searcher:
        """With the settings that the knobs have now."""
        now = {name: knob.value for name, knob in self.knobs.items()}
        weights = slider.weighted(**{name: now[name] for name in slider.FEATURES})
        return slider.Searcher(
            now["seconds"], None, weights, **{s: now[s] for s in slider.SWITCHES}
        )

    def _roster(self) -> dict[str, Player]:
        return super()._roster() | {TUNED: self._tuned}

    def _tuned(self, state: Slider) -> SearchResult:
        return self.searcher(state)

    def _more_knobs(self) -> dict[str, Any]:
        usual = slider.Searcher()
        knobs = {"seconds": controls.ladder("seconds a move", usual.seconds, *CLOCKS)}
        for name, weight in usual.weights._asdict().items():
            knobs[name] = controls.slider(name.replace("_", " "), weight, -2, 2, 0.25, 2)
        for name in slider.SWITCHES:
            knobs[name] = controls.switch(name.replace("_", " "), getattr(usual, name))
        return knobs
