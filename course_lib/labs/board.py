"""A game in progress on a lab's board: its moves, the mouse, the keys and Undo."""

from collections.abc import Callable, Hashable, Sequence
from itertools import takewhile
from operator import is_
from typing import Any

import numpy as np
from numpy.random import Generator
from PIL import Image

from course_lib.labs.model import Input, Model
from course_lib.labs.settings import Button
from course_lib.players import random_player
from course_lib.search.states import check_state, is_chance
from course_lib.views.boards import view_of
from course_lib.views.boards.moves import (
    checked_play,
    move_id,
    moves_by_id,
    moves_by_name,
    names_by_id,
)
from course_lib.views.boards.samples import side_of

CURSOR_KEYS = {"ArrowLeft": -1, "ArrowUp": -1, "ArrowRight": 1, "ArrowDown": 1}
PLAY_KEYS, UNDO_KEY = ("Enter", "Space"), "KeyU"


class Board:
    """`moved()` is called after each change of position.

    With `is_persons_turn(ply)`, the computer plays the other turns. A person's move then starts
    the lab, unless `moved` makes the computer's reply and `replies_at_once` says so.
    """

    def __init__(
        self,
        model: Model,
        start: Any,
        moved: Callable[[], None],
        is_persons_turn: Callable[[int], bool] | None = None,
        replies_at_once: bool = False,
    ) -> None:
        check_state(start)
        side_of(start, 0)  # This refuses a wrong player() at once.
        self._model, self._moved, self._replies_at_once = model, moved, replies_at_once
        self._has_machine = is_persons_turn is not None and not replies_at_once
        self.is_persons_turn = is_persons_turn or (lambda ply: True)
        self.view: Any = view_of(start)
        self.states, self.moves, self._changes = [start], list[Any](), 0
        self._names: list[str] = []  # of the first moves; `move_names` adds the rest
        self._cursor: Any = None
        self._drag_point: tuple[float, float] | None = None  # where a dragged piece is
        keys = [*self.view.keys, *CURSOR_KEYS, *PLAY_KEYS, UNDO_KEY]
        model.input = Input(keys, self._on_key, self.on_pointer)
        model.buttons.insert(0, Button("Undo", "step-backward", self.undo))

    @property
    def state(self) -> Any:
        """Return the position that is displayed."""
        return self.states[-1]

    @property
    def awaits_person(self) -> bool:
        return self.is_persons_turn(len(self.moves)) and not self.state.is_over()

    @property
    def awaits_machine(self) -> bool:
        return not (self.is_persons_turn(len(self.moves)) or self.state.is_over())

    def play(self, move: Any) -> None:
        """Make a move, as a click does. It may be given by its name."""
        named, legal = moves_by_name(self.state), moves_by_id(self.state)
        move = named.get(move, move) if isinstance(move, str) else move
        if self.state.is_over():
            raise ValueError(f"{move!r} is not legal here, because the game is over.")
        if move_id(move) not in legal:
            raise ValueError(f"{move!r} is not legal here. The moves are {', '.join(named)}.")
        self._model.playing |= self._has_machine
        self.make(legal[move_id(move)])

    def undo(self) -> None:
        """Go back to the last choice that a person made, or by one choice if there is none."""
        choices = [ply for ply, state in enumerate(self.states[:-1]) if not is_chance(state)]
        if plies := [ply for ply in choices if self.is_persons_turn(ply)] or choices:
            keeps_playing = self._has_machine and self.is_persons_turn(plies[-1])
            self._model.playing &= keeps_playing or self._replies_at_once
            self.show(self.states[: plies[-1] + 1], self.moves[: plies[-1]])

    def reset(self) -> None:
        self.show(self.states[:1], [])

    def make(self, move: Any) -> None:
        self.show([*self.states, checked_play(self.state, move)], [*self.moves, move])

    def show(self, states: Sequence[Any], moves: Sequence[Any]) -> None:
        """Put this game on the board, and play a random move if it ends at a chance node."""
        shared = sum(1 for _ in takewhile(bool, map(is_, self.states[1:], states[1:])))
        del self._names[shared if states[0] is self.states[0] else 0 :]
        self.states, self.moves, self._changes = list(states), list(moves), self._changes + 1
        self._cursor, self._drag_point, self._model.error = None, None, ""
        if is_chance(self.state) and not self.state.is_over():
            self.make(random_player(self.state, self.rng()))
        else:
            self._moved()

    def rng(self) -> Generator:
        """Return this ply's own generator, so that Undo cannot change a chance move."""
        return np.random.default_rng([self._model.seed, len(self.moves)])

    def side(self, ply: int | None = None) -> int:
        ply = len(self.moves) if ply is None else ply
        return self.view.side_to_move(self.states[ply], ply)

    def result(self, names: Sequence[str] = ()) -> str:
        """Return how the game ended as a sentence, or "" if it is not over."""
        return self.view.result(self.state, len(self.moves), names)

    def picture(self, names: Sequence[str] = (), **marks: Any) -> Image.Image:
        last = move_id(self.moves[-1]) if self.moves else None
        shown = self.state, len(self.moves), last, self.awaits_person, self._cursor
        marks |= {"names": names, "hand": self._drag_point, "ending": self.result(names)}

        def draw() -> Image.Image:
            caption = self.view.caption(self.states, self.moves)
            return self.view.picture(*shown, caption=caption, **marks)

        key = self._changes, shown[3:], marks, vars(self.view).copy()
        return self._model.panel("board", draw, key=key)

    def move_names(self) -> list[str]:
        """Return a name for each move so far, which no other move of its position has."""
        for ply in range(len(self._names), len(self.moves)):
            self._names.append(names_by_id(self.states[ply])[move_id(self.moves[ply])])
        return self._names.copy()

    def replay(self, names: Sequence[str]) -> None:
        """Put the game with these moves on the board, or raise KeyError and change nothing."""
        states, moves = self.states[:1], []
        for name in names:
            moves.append(moves_by_name(states[-1])[name])
            states.append(states[-1].play(moves[-1]))
        self.show(states, moves)

    def on_pointer(self, x: float, y: float, action: str) -> None:
        is_dragging = self.view.can_drag(self._cursor)
        if action == "drag":
            self._drag_point = (x, y) if is_dragging else None
        elif self.awaits_person and (action == "press" or is_dragging):
            if action == "press":
                move, self._cursor = self.view.clicked(self.state, self.side(), x, y, self._cursor)
            else:
                move, self._cursor = self.view.dropped(self.state, x, y, self._cursor)
            self._drag_point = None
            self._choose(move)

    def _on_key(self, code: str) -> None:
        if code == UNDO_KEY:
            self.undo()
        elif code in self.view.keys or code in PLAY_KEYS:
            self._choose(self.view.keys.get(code, self._cursor))
        else:
            step = CURSOR_KEYS[code]
            self._cursor = self.view.next_cursor(self.state, self.side(), self._cursor, step)

    def _choose(self, chosen: Hashable) -> None:
        """Play the move that has this `move_id`, if a person may play it now."""
        if self.awaits_person and chosen in (legal := moves_by_id(self.state)):
            self._model.playing |= self._has_machine
            self.make(legal[chosen])


ON_A_BOARD = Board, "state", "play", "undo"  # the members that a lab with a board exposes
