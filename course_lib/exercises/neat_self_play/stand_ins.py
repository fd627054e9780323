"""The library's versions, in the shapes that the exercises ask for."""

import itertools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from course_lib.games.battle import Bot
from course_lib.players.battle import Senses, fight
from course_lib.players.battle import classic_score as battle_score
from course_lib.players.battle import turret as my_bot
from course_lib.players.battle.senses import grid

__all__ = ["against_the_hall", "battle_score", "climb_ladder", "cross_table", "my_bot", "see_grid"]


def see_grid(me: Bot, opponent: Bot, squares: int, square: float) -> Any:
    inputs = np.zeros(squares * squares)
    grid(Senses("grid", squares, square).eyes, me, opponent, inputs)
    return inputs.reshape(squares, squares)


def climb_ladder(bot: Any, rivals: Sequence[str], battles: int) -> dict[str, float]:
    return {rival: (fight(bot, rival, battles)["outcome"] == 1).mean() for rival in rivals}


def cross_table(bots: Sequence[Any], score: Callable[[Any, Any], float]) -> Any:
    table = np.full((len(bots), len(bots)), 0.5)
    for j, i in itertools.combinations(range(len(bots)), 2):
        table[i, j] = score(bots[i], bots[j])
        table[j, i] = 1 - table[i, j]
    return table


def against_the_hall(table: Any) -> Any:
    return np.tril(table, -1).sum(axis=1)[1:] / np.arange(1, len(table))
