"""Chess evaluations, and an engine to play with them."""

from course_lib.players.chess.engine import Engine
from course_lib.players.chess.evaluation import (
    VALUES,
    Evaluation,
    fitted,
    load,
    simple_tables,
    weighted,
)
from course_lib.players.chess.searcher import Searcher, plain
from course_lib.players.chess.warming import warm_up
from course_lib.players.chess.workspace import SWITCHES, Techniques

__all__ = [
    "SWITCHES",
    "VALUES",
    "Engine",
    "Evaluation",
    "Searcher",
    "Techniques",
    "fitted",
    "load",
    "plain",
    "simple_tables",
    "warm_up",
    "weighted",
]
