"""Connect Four players: an evaluation, three searchers, an exact solver, and networks."""

from course_lib.players.connect_four.evaluation import easy, evaluate, hard, medium, open_lines
from course_lib.players.connect_four.labelled import labelled_positions
from course_lib.players.connect_four.network_player import NetworkPlayer, trained
from course_lib.players.connect_four.shipped import alphazero
from course_lib.players.connect_four.solver import solve

__all__ = [
    "NetworkPlayer",
    "alphazero",
    "easy",
    "evaluate",
    "hard",
    "labelled_positions",
    "medium",
    "open_lines",
    "solve",
    "trained",
]
