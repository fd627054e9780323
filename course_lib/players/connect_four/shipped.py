"""The shipped AlphaZero player. data/README.md says how it was trained."""

from functools import lru_cache
from typing import TYPE_CHECKING

from course_lib.support.paths import course_root

if TYPE_CHECKING:
    from course_lib.players.alphazero import AlphaZeroPlayer

FILE = "data/connect4/alphazero.npz"


def alphazero(simulations: int = 600) -> "AlphaZeroPlayer":
    """Return the shipped AlphaZero player, which runs this many simulations for each move."""
    if hasattr(simulations, "moves"):
        raise ValueError("alphazero() returns a player. To get a move, use alphazero()(state).")
    return _with_simulations(simulations)


@lru_cache(maxsize=8, typed=True)
def _with_simulations(simulations: int) -> "AlphaZeroPlayer":
    from course_lib.players.alphazero import AlphaZeroPlayer  # That package imports this one.

    return AlphaZeroPlayer.load(course_root() / FILE).with_simulations(simulations)
