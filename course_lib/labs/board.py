"""What the labs with a board share: a game in progress, the mouse, the keys and Undo."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.random import Generator

from course_lib.labs import controls
from course_lib.labs.lab import Lab
from course_lib.labs.thinking import Thinking
from course_lib.players import random_player
from course_lib.search.states import check_state, is_chance
from course_lib.views.boards import view_of
from course_lib.views.boards.view import move_name

CURSOR_KEYS = {"ArrowLeft": -1, "ArrowUp": -1, "ArrowRight": 1, "ArrowDown": 1}
PLAY_KEYS, UNDO_KEY = ("Enter", "Space"), "KeyU"


class BoardLab(Lab):
    """A subclass says whose turn is a person's, and is told when the position has changed."""

    _thinking: Thinking | None = None

    def __init__(self, start: Any, seed: int, playing: bool) -> None:
        check_state(start)
        super().__init__(seed, playing)
        self._start, self._view = start, view_of(start)
        self._states, self._moves = [start], list[Any]()
        self._cursor: Any = None

    @property
    def state(self) -> Any:
        """The position on show."""
        self._catch_up()
        return self._states[-1]

    def play(self, move: Any) -> None:
        """Make a move, as a click does. It may be given by its name."""
        legal = list(self.state.moves())
        named = {move_name(self.state, each): each for each in legal}
        if (move := named.get(move, move) if isinstance(move, str) else move) not in legal:
            raise ValueError(f"{move!r} is not legal here. The moves are {', '.join(named)}.")
        self._make(move)

    def undo(self) -> None:
        """Go back to the last choice that a person made, or if none has, by one choice."""
        self._catch_up()
        choices = [p for p, state in enumerate(self._states[:-1]) if not is_chance(state)]
        if back_to := [ply for ply in choices if self._is_persons_turn(ply)] or choices:
            del self._states[back_to[-1] + 1 :], self._moves[back_to[-1] :]
            self.error = ""
            self._moved()

    def close(self) -> None:
        self._stop_thinking()
        super().close()

    def _stop_thinking(self) -> None:
        if thinking := self._thinking:
            thinking.cancel()
        self._thinking = None

    def _open_board(self, description: str, tools: Sequence[Any] = ()) -> None:
        undo = controls.button("Undo", "step-backward", lambda: self._later(self.undo))
        keys = [*self._view.keys, *CURSOR_KEYS, *PLAY_KEYS, UNDO_KEY]
        self._open(description, [undo, *tools], keys, uses_pointer=True)

    def _restart(self, seed: int) -> None:
        self._states, self._moves = [self._start], []
        self._throw_dice()

    def _make(self, move: Any) -> None:
        self._states.append(self._states[-1].play(move))
        self._moves.append(move)
        self._throw_dice()

    def _throw_dice(self) -> None:
        if is_chance(state := self._states[-1]) and not state.is_over():
            self._make(random_player(state, self._rng()))
        else:
            self._cursor, self._dirty = None, True
            self._moved()
            self._loop.wake()

    def _rng(self) -> Generator:
        """One for each ply, so that Undo cannot be used to throw again."""
        return np.random.default_rng([self.seed, len(self._moves)])

    def _side(self, ply: int) -> int:
        return self._view.side_to_move(self._states[ply], ply)

    @property
    def _awaits_person(self) -> bool:
        return self._is_persons_turn(len(self._moves)) and not self._states[-1].is_over()

    def _on_pointer(self, x: float, y: float, pressed: bool) -> None:
        if pressed and self._awaits_person:
            move, self._cursor = self._view.clicked(self._states[-1], x, y, self._cursor)
            self._choose(move)

    def _on_press(self, pressed: frozenset[str]) -> None:
        for code in sorted(pressed):
            places = self._view.places(self._states[-1])
            if code == UNDO_KEY:
                self.undo()
            elif code in self._view.keys:
                self._choose(self._view.keys[code])
            elif code in PLAY_KEYS:
                self._choose(self._cursor)
            elif code in CURSOR_KEYS and places:
                moves, step = sorted(places, key=places.__getitem__), CURSOR_KEYS[code]
                place = moves.index(self._cursor) + step if self._cursor in moves else 0
                self._cursor = moves[place % len(moves)]

    def _choose(self, move: Any) -> None:
        if self._awaits_person and move is not None and move in self._states[-1].moves():
            self.play(move)

    def _board_picture(self, **marks: Any) -> Any:
        last = self._moves[-1] if self._moves else None
        shown = self._states[-1], len(self._moves), last, self._awaits_person, self._cursor
        return self._view.picture(*shown, **marks)

    def _ending(self) -> str:
        """How the game ended, or "" if it goes on."""
        state, sides = self._states[-1], self._view.sides
        if not state.is_over() or len(sides) == 1:
            return "Game over." * state.is_over()
        winner = sides[self._side(len(self._moves)) ^ (state.outcome() < 0)]
        return f"Game over: a win for {winner}." if state.outcome() else "Game over: a draw."

    def _is_persons_turn(self, ply: int) -> bool:
        return True

    def _moved(self) -> None:
        raise NotImplementedError
