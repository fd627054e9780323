"""Watch a Monte Carlo search tree grow: a phase at a time, or thousands of simulations."""

import time
from collections.abc import Callable
from typing import Any

import pandas as pd
from PIL import Image

from course_lib.labs import controls
from course_lib.labs.board import BoardLab
from course_lib.search.mcts import backpropagate, expand, select, simulate
from course_lib.search.tree import ROOT, Tree
from course_lib.support.validation import number, whole_number
from course_lib.views.boards.view import move_name
from course_lib.views.images import beside
from course_lib.views.search_tree import search_tree_picture

SPEEDS = controls.rates("sims", 1, 3, 10, 30, 100, 300, 3000)
SIMULATIONS = (10, 30, 100, 300, 1000, 3000, 10_000, 30_000)
REDRAW_SECONDS = 0.1


class MCTSLab(BoardLab):
    """Each of the four phases may be your own function. Step does one phase.

    Play a move on the board, and the search starts again from there.
    """

    def __init__(
        self,
        start: Any,
        select_leaf: Callable[..., Any] = select,
        expand: Callable[..., Any] = expand,
        simulate: Callable[..., Any] = simulate,
        backpropagate: Callable[..., Any] = backpropagate,
        *,
        exploration: float = 1.4,
        simulations: int = 3000,
        seed: int = 0,
        speed: str = "30 sims/s",
        playing: bool = False,
    ) -> None:
        exploration = number("exploration", exploration, 0, 1000)
        simulations = whole_number("simulations", simulations, 1, SIMULATIONS[-1])
        super().__init__(start, seed, playing)
        self._phases = select_leaf, expand, simulate, backpropagate
        self.knobs = {
            "exploration": controls.slider("exploration", exploration, 0, 5, 0.1),
            "simulations": controls.ladder("simulations", simulations, *SIMULATIONS),
        }
        self._use_speeds(speed, SPEEDS)
        description = "A board with each move's share of the visits, beside the search tree."
        self._open_board(description)

    @property
    def history(self) -> pd.DataFrame:
        """A row for the empty tree, and one after each simulation, with the move that leads."""
        return pd.DataFrame(self._rows, columns=["simulations", "nodes", "move", "exploration"])

    def _moved(self) -> None:
        self.tree, self._luck = Tree.new(), self._rng()
        self._rows = [(0, 1, "", self.knobs["exploration"].value)]
        self._phase, self._node, self._said = 0, ROOT, "Press Step, or Run."
        self._frame: tuple[float, Any] = 0.0, None

    def _step(self) -> None:
        if self._states[-1].is_over() or len(self._rows) > self.knobs["simulations"].value:
            self._said = "Finished. Raise simulations, play a move, or Reset."
            self.pause()
            return
        phase, tree = self._phases[self._phase], self.tree
        if self._phase == 0:
            tree = self.tree = tree.with_room()
            self._node, self._leaf = phase(tree, self._states[-1], self.knobs["exploration"].value)
            self._said = f"Selection: down to a leaf, at depth {len(self._path()) - 1}."
        elif self._phase == 1:
            before = tree.used[0]
            self._node, self._leaf = phase(tree, self._node, self._leaf)
            none = "none, as this leaf is new, or ends the game"
            self._said = f"Expansion: new children: {tree.used[0] - before or none}."
        elif self._phase == 2:
            self._result = number("The result of simulate", phase(self._leaf, self._luck), -1, 1)
            self._said = f"Simulation: {self._result + 0:+g}, for the player to move at the leaf."
        else:
            phase(tree, self._node, self._result)
            self._said = "Back-propagation: every node on the path has one more visit."
            leader = self._leader
            name = "" if leader is None else move_name(self._states[-1], leader)
            self._rows.append(
                (len(self._rows), int(tree.used[0]), name, self.knobs["exploration"].value)
            )
        self._phase = (self._phase + 1) % 4

    def _advance(self, seconds: float) -> None:
        self._repeat(self._step, len(self._phases) * seconds * self._rate)

    @property
    def _leader(self) -> Any:
        return self.tree.move[self.tree.most_visited(ROOT)] if self.tree.children(ROOT) else None

    def _path(self) -> list[int]:
        path = [int(self._node)]
        while path[-1] != ROOT:
            path.append(int(self.tree.parent[path[-1]]))
        return path

    def _draw(self) -> Image.Image:
        if not self._playing or time.perf_counter() > self._frame[0] + REDRAW_SECONDS:
            tree, visits = self.tree, max(1, self.tree.visits[ROOT] - 1)
            labels = {tree.move[c]: f"{tree.visits[c] / visits:.0%}" for c in tree.children(ROOT)}
            board = self._board_picture(labels=labels, best=self._leader)
            picture = beside(board, search_tree_picture(tree, self._states[-1], self._path()))
            self._frame = time.perf_counter(), picture
        return self._frame[1]

    def _status(self) -> str:
        counts = f"Simulations: {len(self._rows) - 1:,}. Nodes: {self.tree.used[0]:,}."
        is_quick = self._playing and self._rate > 1
        return self._ending() or f"{counts} {'' if is_quick else self._said}"
