"""The code that connects games to algorithms: fitness functions, evaluations and agents."""

from course_lib.players import (
    alphazero,
    battle,
    chess,
    connect_four,
    game_2048,
    gym_policy,
    lander,
    lander_batch,
    n_tuple,
    pig,
    pilot,
    q_table,
    rainbow,
    slider,
    tetris,
)
from course_lib.players.asking import ask, random_player

__all__ = [
    "alphazero",
    "ask",
    "battle",
    "chess",
    "connect_four",
    "game_2048",
    "gym_policy",
    "lander",
    "lander_batch",
    "n_tuple",
    "pig",
    "pilot",
    "q_table",
    "rainbow",
    "random_player",
    "slider",
    "tetris",
]
