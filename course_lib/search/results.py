"""What a search returns, and how its values are to be read."""

from typing import Any, NamedTuple

WIN = 1_000_000_000.0  # less one for each ply that it takes
LESSON_WIN = 1000  # what a learner's own search scores a win
MAX_ESTIMATE = 100_000_000.0  # so that no evaluation can pass for a win


class SearchResult(NamedTuple):
    move: Any  # None if the game is over
    value: float  # for the player to move
    nodes: int  # positions visited, the first included
    line: tuple[Any, ...]  # the moves that it expects, starting with `move`


def plies_to_end(value: float) -> int | None:
    """How far off the win or loss is that this value stands for. None if it is an estimate."""
    return round(WIN - abs(value)) if abs(value) > MAX_ESTIMATE else None
