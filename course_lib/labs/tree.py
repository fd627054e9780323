"""Step through a search of a small tree, and watch the values back up."""

import inspect
import math
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

import pandas as pd
from PIL import Image

from course_lib.games.game_tree import GameTree
from course_lib.labs import controls
from course_lib.labs.lab import Lab
from course_lib.search import alphabeta, minimax
from course_lib.support.validation import flag
from course_lib.views.game_tree import Path, nodes_of, tree_picture

ORDERS = ("as given", "best first", "worst first")
SPEEDS = controls.rates("steps", 1, 2, 4, 10, 30)
MAX_EVENTS = 2000


class Event(NamedTuple):
    """The search enters a node, or leaves it with a value. All is from the mover's side."""

    path: Path
    value: float | None
    alpha: float
    beta: float


class TreeLab(Lab):
    """`tree` is nested lists; with none, each seed makes one of 27 leaves.

    `search` is your own `(state, depth, evaluate)`, or `(state, depth, alpha, beta, evaluate)`.
    """

    _shown: int  # how many of the events

    def __init__(
        self,
        tree: Any = None,
        search: Callable[..., float] | None = None,
        *,
        pruning: bool = False,
        seed: int = 0,
        playing: bool = False,
    ) -> None:
        self._given, self._search = None if tree is None else GameTree.of(tree), search
        tree_picture(self._given or GameTree((0,)), {})  # refuses one that is too large, now
        self._prunes = search is not None and len(inspect.signature(search).parameters) > 3
        super().__init__(seed, playing)
        self.knobs = {"order": controls.menu("move order", ORDERS[0], ORDERS)}
        if search is None:
            self.knobs["pruning"] = controls.switch("prune", flag("pruning", pruning))
        for knob in self.knobs.values():
            self._watch(knob, lambda _: self.reset())
        self.knobs["negamax"] = controls.switch("mover's view", False)
        self._watch(self.knobs["negamax"], lambda _: None)
        self._use_speeds("2 steps/s", SPEEDS)
        back = controls.button("Back", "step-backward", lambda: self._later(self.back))
        self._open("A game tree, whose values fill in from the leaves.", [back])

    @property
    def history(self) -> pd.DataFrame:
        """A row a step so far. `value` is the mover's, and is missing on the way down."""
        return pd.DataFrame(self._events[: self._shown], columns=list(Event._fields))

    def back(self) -> None:
        self.pause()
        self._shown = max(1, self._shown - 1)

    def _restart(self, seed: int) -> None:
        tree, order = self._given or GameTree.random(3, 3, seed), self.knobs["order"].value
        self._tree = tree if order == ORDERS[0] else tree.sorted(order == ORDERS[1])
        self._events, self._shown = list[Event](), 1
        if self._search is None:
            self._prunes = self.knobs["pruning"].value
        previous = sys.getprofile()
        sys.setprofile(self._overhear)
        try:
            if self._search is None:
                (alphabeta if self._prunes else minimax)(self._tree, tree.depth, GameTree.score)
            else:
                window = (-math.inf, math.inf) if self._prunes else ()
                self._search(self._tree, tree.depth, *window, GameTree.score)
        finally:
            sys.setprofile(previous)

    def _overhear(self, frame: Any, event: str, value: Any) -> None:
        """Note each call and return of the real search, whoever wrote it."""
        code = frame.f_code
        is_search = code.co_name == getattr(self._search, "__name__", "negamax")
        if event not in ("call", "return") or not is_search or len(self._events) >= MAX_EVENTS:
            return
        given = [frame.f_locals.get(name) for name in code.co_varnames[: code.co_argcount]]
        if event == "call":
            window = (given[2:4] if self._search else given[-2:]) if self._prunes else ()
            self._events.append(Event(given[0].path, None, *(window or (-math.inf, math.inf))))
        elif value is not None:
            left = {each.path for each in self._events if each.value is not None}
            entry = next(each for each in reversed(self._events) if each.path not in left)
            if self._events[-1].path != entry.path or len(entry.path) < self._tree.depth:
                self._events.append(entry._replace(value=value))
            else:
                self._events[-1] = entry._replace(value=value)  # a leaf takes one step, not two

    def _step(self) -> None:
        self._shown = min(self._shown + 1, len(self._events))
        if self._shown == len(self._events):
            self.pause()

    def _text(self, path: Path, value: float, bound: str = "") -> str:
        """`bound` is ≥ or ≤, as the mover sees it."""
        if len(path) % 2 and not self.knobs["negamax"].value:
            value, bound = -value, {"≥": "≤", "≤": "≥"}.get(bound, "")
        return bound + f"{value + 0.0:g}".replace("inf", "∞")

    def _draw(self) -> Image.Image:
        seen = self._shown, self.knobs["negamax"].value
        return self._panel("tree", seen, lambda: self._picture_of(self._events[: self._shown]))

    def _picture_of(self, events: list[Event]) -> Image.Image:
        entered = {event.path: event for event in events}
        best: dict[Path, float] = {}
        for path, value, _, _ in events:
            if value is not None and path:
                best[path[:-1]] = max(best.get(path[:-1], -math.inf), -value)
        values, windows = {}, {}
        for path, (_, value, alpha, beta) in entered.items():
            if value is not None:
                bound = "≥" if value >= beta else "≤" if value <= alpha else ""
                values[path] = self._text(path, value, bound * (len(path) < self._tree.depth))
                continue
            if path in best:
                values[path] = self._text(path, best[path], "≥")
            if self._prunes:
                ends = [self._text(path, end) for end in (max(alpha, best.get(path, alpha)), beta)]
                flipped = len(path) % 2 and not self.knobs["negamax"].value
                windows[path] = "α {}   β {}".format(*(ends[::-1] if flipped else ends))
        done = {path for path, event in entered.items() if event.value is not None}
        paths = (node.path for node in nodes_of(self._tree) if node.path not in entered)
        pruned = {path for path in paths if any(path[:i] in done for i in range(len(path)))}
        return tree_picture(
            self._tree, values, events[-1].path if events else None, pruned, windows
        )

    def _status(self) -> str:
        events, depth = self._events[: self._shown], self._tree.depth
        leaves = sum(not node.moves() for node in nodes_of(self._tree))
        seen = f"{sum(len(event.path) == depth for event in events)} of {leaves} leaves seen."
        if events and not events[-1].path and events[-1].value is not None:
            return f"Done: the value is {events[-1].value + 0.0:g}. {seen}"
        return f"Step {self._shown}. {seen}" + " Press Step, or Run." * (not self._playing)
