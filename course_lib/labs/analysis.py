"""Make moves for both sides, and see what a search to some depth thinks of every move."""

import math
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import pandas as pd
from PIL import Image

from course_lib.games.counted import Counted
from course_lib.labs import controls
from course_lib.labs.board import BoardLab
from course_lib.labs.rosters import evaluation_for
from course_lib.labs.thinking import Thinking
from course_lib.search import WIN, alphabeta, expectimax, is_compiled, minimax, plies_to_end
from course_lib.search.results import LESSON_WIN
from course_lib.search.states import Evaluate
from course_lib.search.workspace import checked_estimate
from course_lib.support.validation import one_of, whole_number
from course_lib.views.boards.view import move_name
from course_lib.views.images import beside
from course_lib.views.reports import report_picture, value_text

SEARCHES: dict[str, Any] = {
    "minimax": minimax,
    "alpha-beta": alphabeta,
    "with a table": partial(alphabeta, table=True),
    "expectimax": expectimax,
}
YOURS = "yours"
PATIENCE_SECONDS = 20  # after which a search is given up
MOVE_SECONDS = 0.7  # between moves, while it runs


class AnalysisLab(BoardLab):
    """`search` is a name from the menu, or your own `search(state, depth, evaluate)`, which gives
    a position's value. Step plays the best move, and Run goes on doing so.
    """

    def __init__(
        self,
        start: Any,
        search: Callable[..., float] | str = "minimax",
        evaluate: Evaluate | None = None,
        *,
        depth: int = 2,
        max_depth: int = 9,
        seed: int = 0,
    ) -> None:
        names = [name for name in SEARCHES if name != "expectimax" or hasattr(start, "is_chance")]
        chosen = YOURS if callable(search) else one_of("search", search, names)
        depth, max_depth = (whole_number("depth", each, 1, 40) for each in (depth, max_depth))
        super().__init__(start, seed, playing=False)
        self._own, self._evaluate = search, evaluate or evaluation_for(start)
        self._rows: list[dict[str, Any]] = []
        self.knobs = {
            "depth": controls.slider("depth (plies)", depth, 1, max_depth),
            "search": controls.menu("search", chosen, [YOURS] * callable(search) + names),
        }
        for knob in self.knobs.values():
            self._watch(knob, lambda _: self._moved())
        self._open_board("A board with each move's value written on it, and the nodes counted.")
        with self._guarded():
            self._collect(wait=2)  # so that the still picture has its values

    @property
    def values(self) -> dict[str, float]:
        """Of each move, by name. It waits for the search."""
        self._catch_up()
        while self._thinking:
            self._collect(wait=0.05)
        return {move_name(self.state, move): value for move, value in self._values.items()}

    @property
    def history(self) -> pd.DataFrame:
        """A row for each search that has finished."""
        return pd.DataFrame(
            self._rows, columns=["ply", "search", "depth", "move", "nodes", "seconds"]
        )

    def _restart(self, seed: int) -> None:
        self._rows = []
        super()._restart(seed)

    def _moved(self) -> None:
        self._stop_thinking()
        self._values: dict[Any, float] = {}
        self._waited, self.error = 0.0, ""
        self._panels.clear()
        self._asked = self.knobs["search"].value, self.knobs["depth"].value
        if not self._states[-1].is_over():
            self._thinking = Thinking(partial(self._analyse, self._states[-1], *self._asked))

    def _analyse(self, state: Any, name: str, depth: int) -> tuple[dict[Any, float], int, bool]:
        """Each move has a search of its own, so that every value is exact."""
        values, nodes = {}, 1
        for move in state.moves():
            value, cost = self._value(state.play(move), name, depth - 1)
            is_final = name != YOURS and plies_to_end(value) is not None
            values[move], nodes = is_final * math.copysign(1, value) - value, nodes + cost
        is_plain = name == YOURS or (depth > 4 and not is_compiled(state, self._evaluate))
        return values, nodes, is_plain

    def _value(self, state: Any, name: str, depth: int) -> tuple[float, int]:
        if name == YOURS:
            counted, evaluate = Counted(state), self._evaluate or (lambda state: 0)
            return float(self._own(counted, depth, evaluate)), counted.nodes  # type: ignore[operator]
        if state.is_over():
            return state.outcome() * (1 if name == "expectimax" else WIN), 1
        if depth == 0:
            return checked_estimate(state, self._evaluate), 1
        result = SEARCHES[name](state, depth, self._evaluate, compiled=depth >= 4)
        return result.value, result.nodes

    def _collect(self, wait: float = 0) -> None:
        if not (thinking := self._thinking):
            return
        if thinking.is_done(wait):
            self._thinking = None
            self._values, nodes, is_plain = thinking.result()
            self._note = "This runs as plain Python, so deep searches are slow." * is_plain
            move = move_name(self._states[-1], self._best)
            row = len(self._moves), *self._asked, move, nodes, thinking.seconds
            self._rows.append(dict(zip(self.history.columns, row, strict=True)))
        elif time.perf_counter() - thinking.started > PATIENCE_SECONDS:
            self._stop_thinking()
            self._note = f"Gave up after {PATIENCE_SECONDS} s. Lower the depth."

    @property
    def _best(self) -> Any:
        return max(self._values, key=self._values.__getitem__, default=None)

    def _has_news(self) -> bool:
        return bool(self._thinking) or super()._has_news()

    def _tick(self, seconds: float) -> None:
        self._catch_up()
        with self._guarded():
            self._collect(wait=0.01)
        super()._tick(seconds)

    def _on_step(self) -> None:
        self.pause()
        if self._values:
            self._make(self._best)

    def _step(self) -> None:
        while self._thinking:
            self._collect(wait=0.05)
            self._still_alive()
        self._on_step()

    def _advance(self, seconds: float) -> None:
        self._waited += seconds
        if self._values and self._waited > MOVE_SECONDS:
            self._make(self._best)
        elif not self._values and not self._thinking:
            self.pause()

    def _label(self, value: float) -> str:
        if self._asked[0] == YOURS and abs(value) >= LESSON_WIN:
            return "win" if value > 0 else "loss"
        return value_text(value)

    def _draw(self) -> Image.Image:
        return self._panel("all", (self._cursor, self._values, len(self._rows)), self._scene)

    def _scene(self) -> Image.Image:
        labels = {move: self._label(value) for move, value in self._values.items()}
        lines = ["Search and depth: nodes and time"]
        rows = [row for row in self._rows if row["ply"] == len(self._moves)][-9:]
        lines += ["{search} {depth}: {nodes:,} in {seconds:.2f} s".format(**r) for r in rows]
        return beside(self._board_picture(labels=labels, best=self._best), report_picture(lines))

    def _status(self) -> str:
        if self._thinking:
            return f"Searching {self._asked[1]} plies deep..."
        side = self._view.sides[self._side(len(self._moves))]
        return (
            self._ending() or f"Values for {side}, to move. {self._view.how} Step plays the best."
        )
