"""How a game's positions become a network's inputs, and how its moves become outputs."""

import statistics
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from course_lib.games.connect_four import COLUMNS, ConnectFour
from course_lib.players.connect_four.planes import PLANES, Planes
from course_lib.search.checking import check_quickly
from course_lib.search.jit import MAX_INPUTS
from course_lib.search.sampling import random_game
from course_lib.search.states import State, check_state, is_chance, move_key
from course_lib.support.compiling.callbacks import MAX_INPUT
from course_lib.support.returns import wrong_return
from course_lib.support.validation import function, one_of

Floats = NDArray[np.float32]
Encode = Callable[[Any], Any]  # It returns numbers: a tuple, a list, or an array of any shape.

# The moves are collected from random games. Both limits apply.
SURVEY_GAMES, SURVEY_POSITIONS = 200, 10_000
MAX_PLIES = 1000  # A game of self-play is cut short here.
MAX_ACTIONS = 2000
OTHER_MOVE = 0  # Every move that the random games did not meet shares this output.
EXAMPLE_PLIES = 12


@dataclass(frozen=True)
class Encoding:
    """A game as a network sees it. `encode` is a function, or the name of Connect Four's planes.

    The network's outputs are a logit for any other move, a logit for each of `moves`, and a value.
    """

    start: State
    encode: Encode | str
    moves: tuple[Hashable, ...]

    @classmethod
    def surveyed(cls, start: State, encode: Encode | str | None) -> tuple[Self, int]:
        """Return a game's encoding, and the median length of its random games."""
        encode = checked_encode(start, encode)
        games = list[list[Any]]()
        while len(games) < SURVEY_GAMES and sum(map(len, games)) < SURVEY_POSITIONS:
            games.append(list(random_game(start, MAX_PLIES, seed=len(games))))
        choices = [state for game in games for state in game if _is_choice(state)]
        moves = {move_label(move) for state in choices for move in state.moves()}
        if not 0 < len(moves) <= MAX_ACTIONS:
            raise ValueError(
                f"The network has an output for each move, so a game needs from 1 to "
                f"{MAX_ACTIONS:,} different moves, and random games of this one had "
                f"{len(moves):,}. A move should be a number, a tuple or a text, and not a position."
            )
        encoding = cls(start, encode, tuple(sorted(moves, key=repr)))
        for state in choices[:: 1 + len(choices) // SURVEY_GAMES]:
            encoding.inputs(state)
        return encoding, int(statistics.median(map(len, games))) - 1

    @cached_property
    def size(self) -> int:
        """The number of inputs."""
        if isinstance(self.encode, str):
            return PLANES[self.encode].input_count
        return len(_numbers(self.encode, self._examples[0]))

    @property
    def actions(self) -> int:
        return len(self.moves) + 1

    @cached_property
    def action_of(self) -> dict[Hashable, int]:
        return {move: action for action, move in enumerate(self.moves, 1)}

    @cached_property
    def mirror_orders(self) -> tuple[NDArray[np.int64], ...]:
        """The orders of the inputs and of the actions that exchange left and right, if known."""
        if not isinstance(self.encode, str):
            return ()
        if self.moves != tuple(range(COLUMNS)):  # The starting position has a full column.
            return ()
        return PLANES[self.encode].mirror_order, np.r_[OTHER_MOVE, COLUMNS:0:-1]

    @property
    def helper(self) -> Encode | Planes:
        """Return the function that a search compiles."""
        return PLANES[self.encode] if isinstance(self.encode, str) else self.encode

    def inputs(self, state: State) -> Floats:
        inputs = np.empty(self.size, np.float32)
        self.write(state, inputs)
        return inputs

    def write(self, state: Any, inputs: Floats) -> None:
        """Write a position's inputs, with plain Python."""
        if isinstance(self.encode, str):
            PLANES[self.encode](state, inputs)
        else:
            inputs[:] = _numbers(self.encode, state, len(inputs))

    def example_inputs(self) -> Floats:
        """Return the inputs of a few fixed positions, by which a changed encoding is noticed."""
        return np.array([self.inputs(state) for state in self._examples])

    def gives(self, example_inputs: Floats) -> bool:
        """Return whether these are still the `example_inputs`."""
        now = self.example_inputs()
        return now.shape == np.shape(example_inputs) and np.allclose(now, example_inputs, atol=1e-6)

    @cached_property
    def _examples(self) -> list[State]:
        """The first choices of one fixed game, which does not depend on the order of `moves()`."""
        state, found = self.start, list[State]()
        for ply in range(MAX_PLIES):
            if state.is_over() or len(found) == EXAMPLE_PLIES:
                break
            found += [state] * _is_choice(state)
            moves = sorted(state.moves(), key=lambda move: repr(move_label(move)))
            state = state.play(moves[ply * ply % len(moves)])
        if not found:
            raise ValueError("game has no move left to choose. Give its starting position.")
        return found


def checked_encode(start: State, encode: Encode | str | None) -> Encode | str:
    """Return `encode`, or else Connect Four's usual planes, after checking it and the game."""
    if isinstance(start, str):
        raise ValueError(f"game must be a position, such as Kalah(), not the text {start!r:.40}.")
    check_state(start)
    check_quickly(start)
    if start.is_over():
        raise ValueError(
            "game is a position in which the game is over. Give the starting position."
        )
    if not (encode is None or isinstance(encode, str)):
        return function("encode", encode)
    if not isinstance(start, ConnectFour):
        raise ValueError(
            f"{type(start).__name__} needs encode=, a function that takes a position and returns "
            "the network's inputs. They are numbers of about -1 to 1, which describe the position "
            "from the view of the player to move."
        )
    return "threats" if encode is None else one_of("encoding", encode, PLANES)


def move_label(move: Any) -> Hashable:
    """Return a move as a value that JSON can hold: a number, a text, None, or a tuple of those."""
    key = move_key(move)
    if isinstance(key, tuple):
        return tuple(map(move_label, key))
    if isinstance(key, int):
        return int(key)  # True and a member of an IntEnum are ints too.
    if isinstance(key, frozenset | set):  # The order of a set's text differs between processes.
        return tuple(sorted(map(move_label, key), key=repr))
    return key if key is None or type(key) in (str, float) else repr(key)


def _is_choice(state: State) -> bool:
    return not (state.is_over() or is_chance(state))


def _numbers(encode: Encode, state: State, count: int | None = None) -> Floats:
    """Return what `encode` gives as one row, or raise an error that shows the position."""
    result = encode(state)
    try:
        array = np.asarray(result)
    except ValueError:  # Its parts have different lengths.
        array = np.empty(0)
    if not (array.ndim and array.size and array.dtype.kind in "biuf"):
        wanted = "one flat tuple or list of numbers, or an array"
    elif not (abs(array.astype(float)) <= MAX_INPUT).all():
        wanted = f"finite numbers, which are best from -1 to 1 and at most {MAX_INPUT:,.0f}"
    elif array.size > MAX_INPUTS:
        wanted = f"at most {MAX_INPUTS:,} numbers"
    elif count not in (None, array.size):
        wanted = f"{count} numbers in every position of this game"
    else:
        return array.astype(np.float32).ravel()
    raise ValueError(f"{wrong_return('encode', encode, wanted, result)} The position was:\n{state}")
