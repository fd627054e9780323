"""The games that a tournament supports, and our ladder of players for each."""

from typing import Any, NamedTuple

from course_lib.games import Chess, ConnectFour, Kalah, Slider

_RANDOM = "from course_lib.players import random_player as agent"
_IMPORT = "from course_lib.players.{} import {} as agent"
_SLIDER = """
from course_lib.players.slider import Weights
from course_lib.search import alphabeta
agent = lambda state: alphabeta(state, {}, Weights())
"""
_CHESS = """
from course_lib.players.chess import Searcher
agent = Searcher(nodes={})
"""
# A search stops early if its level would take too long, as it may in a game that is not compiled.
_KALAH = """
from course_lib.players.rosters import KALAH_DEPTHS, store_difference
from course_lib.search import iterative_deepening
def agent(state, seconds):
    return iterative_deepening(state, 0.8 * seconds, store_difference, max_depth=KALAH_DEPTHS[{!r}])
"""
_MCTS = """
from course_lib.search import mcts
def agent(state, rng, seconds):
    return mcts(state, {}, rng, seconds=0.8 * seconds)
"""
MCTS_LADDER = {"random": _RANDOM} | {f"MCTS {n}": _MCTS.format(n) for n in (10, 100, 1000)}


class Game(NamedTuple):
    start: Any  # returns the starting position; a battle has none
    opening: int  # random plies that begin each pair of games
    ladder: dict[str, str]  # the source of each of our agents
    max_plies: int = 600  # after which a game is a draw
    alphazero: str | None = None  # the source of the optional top rung of the ladder


GAMES = {
    "connect4": Game(
        ConnectFour,
        4,
        {"random": _RANDOM}
        | {n: _IMPORT.format("connect_four", n) for n in ("easy", "medium", "hard")},
        alphazero="from course_lib.players.connect_four import alphazero\nagent = alphazero()",
    ),
    "slider": Game(
        Slider, 4, {"random": _RANDOM} | {f"{n} plies": _SLIDER.format(n) for n in (1, 3, 5)}
    ),
    "chess": Game(
        Chess, 4, {"random": _RANDOM} | {f"{n} nodes": _CHESS.format(n) for n in (100, 2000)}
    ),
    "kalah": Game(
        Kalah, 4, {"random": _RANDOM} | {n: _KALAH.format(n) for n in ("easy", "medium", "hard")}
    ),
    "battle": Game(
        None,
        0,
        {name: _IMPORT.format("battle", name) for name in ("turret", "hunter", "dodger")}
        | {"evolved": "from course_lib.players.battle import evolved\nagent = evolved()"},
    ),
}
