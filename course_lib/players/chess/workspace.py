"""All that the engine's search writes as it goes, in one NumPy record, and its switches."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from course_lib.games.chess.position import Position
from course_lib.games.chess.rules import MOST_MOVES
from course_lib.players.chess.features import SIZE
from course_lib.search import results
from course_lib.support.validation import flag, settle

WIN, MAX_ESTIMATE = int(results.WIN), int(results.MAX_ESTIMATE)  # the engine counts in ints
MAX_DEPTH, MAX_PLY = 64, 100  # checks and captures take a line beyond its depth
EARLIER = 100  # places for the keys of positions before the root


@dataclass(frozen=True)
class Techniques:
    """Each is a switch, so that each can be tested in a match."""

    quiescence: bool = True  # play out the captures before evaluating
    table: bool = True
    history: bool = True  # try first the quiet moves that have refuted others
    checks: bool = True  # a move out of check costs no depth
    # These four save time by risking a mistake.
    exchanges: bool = True  # quiescence skips a capture that loses material
    null_move: bool = True  # if passing is good enough, some move will be
    reductions: bool = True  # a move late in the order gets a shallower look first
    futility: bool = True  # near the leaves, trust an evaluation far outside the window

    def __post_init__(self) -> None:
        settle(self, **{name: flag(name, getattr(self, name)) for name in SWITCHES})

    def takes_risks(self) -> bool:
        """Whether a line within the depth may go unseen."""
        return self.null_move or self.reductions or self.futility

    @classmethod
    def plain(cls, quiescence: bool = True) -> "Techniques":
        """Alpha-beta as the lessons have it: every line, to just the depth that is asked for."""
        return cls(quiescence, True, True, False, False, False, False, False)


SWITCHES = tuple(field.name for field in fields(Techniques))
_NUMBERS = ("nodes", "limit", "root_count", "root_value", "favourite", "age", "plug_in")
_RECORD = np.dtype(
    (
        np.record,
        [
            *((name, np.int64) for name in (*_NUMBERS, *SWITCHES)),
            ("weights", np.int64, SIZE),
            ("leaf", np.int64, len(Position._fields) + 1),  # and its clock, for a plug-in
            ("answer", np.float64, 1),
            ("keys", np.int64, EARLIER + MAX_PLY + 1),
            ("clocks", np.int64, MAX_PLY + 1),
            ("length", np.int64, MAX_PLY + 1),  # of the best line from each ply
            ("line", np.int32, (MAX_PLY + 1, MAX_PLY + 1)),
            ("root_moves", np.int32, MOST_MOVES),
            ("moves", np.int32, (MAX_PLY, MOST_MOVES)),
            ("promise", np.int32, (MAX_PLY, MOST_MOVES)),  # of each of those moves
            ("killers", np.int32, (MAX_PLY, 2)),
            ("successes", np.int32, (2, 4096)),  # by player, and by a move's two squares
        ],
    )
)


def new_workspace() -> Any:
    return np.zeros(1, _RECORD)[0]
