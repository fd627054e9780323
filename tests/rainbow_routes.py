"""Can a level be finished? Look for a way up by trial and error, with no network."""

from typing import Any

import numpy as np
from numpy.random import Generator

from course_lib.games import rainbow
from course_lib.games.rainbow import Level, State, is_over, step
from course_lib.games.rainbow.levels import TILE
from course_lib.games.rainbow.rules import IN_AIR, TOPPED
from course_lib.support.compiling import compiled
from course_lib.support.validation import generator, whole_number

MAX_TRIES = 1_000_000


def find_route(level: Any, seed: int | Generator = 0, tries: int = 50_000) -> list[int] | None:
    """The keys to hold in each tick, or None if it found no way, which proves nothing.

    It remembers how it reached each tile, and sets out again from one that is seldom tried.
    """
    level, rng = rainbow.level(level), generator(seed)
    places: dict[Any, int] = {}
    routes, tried = [(rainbow.start(level), list[int]())], [0]
    for _ in range(whole_number("tries", tries, 1, MAX_TRIES)):
        chosen = min(rng.integers(len(routes), size=8).tolist(), key=tried.__getitem__)
        tried[chosen] += 1
        state, route = routes[chosen]
        keys = rng.integers(16, size=3).repeat(rng.integers(2, 9, size=3))
        state, route = _after(level, state, keys), route + keys.tolist()
        if state.ending == TOPPED:
            return route[: state.tick]
        if not is_over(state) and state.footing != IN_AIR:
            known = places.setdefault((state.x // TILE, state.y // TILE), len(routes))
            if known == len(routes):
                routes.append((state, route))
                tried.append(0)
            elif state.tick < routes[known][0].tick:
                routes[known] = state, route
    return None


@compiled
def _after(level: Level, state: State, keys: np.ndarray) -> State:
    for held in keys:
        state = step(level, state, held)
    return state
