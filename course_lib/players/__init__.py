"""Where a game meets an algorithm: fitness functions, evaluations and brains."""

from course_lib.players import chess, connect_four, game_2048, lander, pig, rainbow, slider, tetris
from course_lib.players.asking import ask, random_player

__all__ = [
    "ask",
    "chess",
    "connect_four",
    "game_2048",
    "lander",
    "pig",
    "rainbow",
    "random_player",
    "slider",
    "tetris",
]
