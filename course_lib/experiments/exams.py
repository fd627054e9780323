"""Test whether a player generalises, by playing from openings that training never uses."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from course_lib.experiments.openings import openings
from course_lib.games import ConnectFour, Slider
from course_lib.players.alphazero import AlphaZeroPlayer
from course_lib.players.connect_four import NetworkPlayer, contest
from course_lib.players.slider import as_weights, self_play
from course_lib.support.validation import whole_number

USUAL_DEPTH = 3
LATEST = 50  # the number of openings in the moving average of a BaselineTest
# It takes (opening, first, second), and returns -1, 0 or 1 for the first player.
Result = Callable[[Any, Any, Any], int]


def exam(player: Any, rival: Any, count: int = 200, *, depth: int | None = None) -> pd.DataFrame:
    """Play `count` held-out openings, once from each side, and return a row for each opening.

    `first` and `second` are the player's points on each side: 1, 0.5 or 0. `score` is their mean.
    For Slider, give two sets of weights, and the `depth` to which both search. For Connect Four,
    each is a NetworkPlayer, an AlphaZeroPlayer, "random", "greedy", "easy", "medium" or "hard".
    """
    result: Result
    game: Any
    sides: list[Any]
    if any(isinstance(each, str | NetworkPlayer | AlphaZeroPlayer) for each in (player, rival)):
        if depth is not None:
            raise ValueError("Leave out depth: each Connect Four player has its own.")
        result = partial(_connect_four_result, contest.Referee())
        game, sides = ConnectFour, [_contestant(player), _contestant(rival)]
    else:
        result = self_play.Referee(USUAL_DEPTH if depth is None else depth).result
        game, sides = Slider, [as_weights(player), as_weights(rival)]
    unseen = openings(game, unseen=True)
    points = paired(result, unseen[: whole_number("count", count, 1, len(unseen))], *sides)
    table = pd.DataFrame(points, columns=["first", "second"]).rename_axis("opening")
    return table.assign(score=points.mean(axis=1))


def paired(result: Result, starts: Sequence[Any], player: Any, rival: Any) -> np.ndarray:
    results = [(result(start, player, rival), -result(start, rival, player)) for start in starts]
    return (np.array(results) + 1) / 2


class BaselineTest:
    """A moving average of the score against a baseline, with a few new openings a generation."""

    def __init__(self, game: Any) -> None:
        self._game = game
        self.scores = np.empty(0)

    def measure(
        self, result: Result, player: Any, rival: Any, generation: int, count: int
    ) -> float:
        unseen = openings(self._game, unseen=True)
        starts = [unseen[(generation * count + i) % len(unseen)] for i in range(count)]
        scores = paired(result, starts, player, rival).mean(axis=1)
        self.scores = np.r_[self.scores, scores][-LATEST:]
        return float(self.scores.mean())


def _connect_four_result(referee: contest.Referee, state: Any, first: Any, second: Any) -> int:
    if not any(isinstance(each, AlphaZeroPlayer) for each in (first, second)):
        return referee.result(state, first, second)
    sign = 1
    while not state.is_over():
        found = first(state) if isinstance(first, AlphaZeroPlayer) else referee.ask(first, state)
        state, first, second, sign = state.play(found.move), second, first, -sign
    return sign * state.outcome()


def _contestant(player: Any) -> contest.Contestant | AlphaZeroPlayer:
    if isinstance(player, AlphaZeroPlayer):
        return player
    if isinstance(player, NetworkPlayer):
        return player.contestant()
    if not isinstance(player, str):
        raise ValueError(
            f'An exam takes a NetworkPlayer, or a name such as "medium", and not {player!r:.60}. '
            "To play any other function, use match."
        )
    return contest.minimax_player(player)
