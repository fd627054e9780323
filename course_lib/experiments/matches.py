"""Play one player against another, fairly: each opening twice, with the seats swapped."""

import time
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator

from course_lib.players.asking import Player, ask, random_player
from course_lib.search import SearchResult, State
from course_lib.search.states import check_state, is_chance
from course_lib.support.progress import progress_bar
from course_lib.support.validation import MAX_SEED, generator, whole_number

MAX_GAMES = 1_000_000
MAX_PLIES = 100_000


def play_game(
    start: State, first: Player, second: Player | None = None, seed: int | Generator = 0
) -> list[Any]:
    """Every position of one game. With no `second`, `first` makes every choice, as in 2048."""
    turns = _turns(start, (first, second or first), generator(seed))
    return [start, *(after for after, _, _ in turns)]


def match(
    start: State,
    player: Player,
    rival: Player,
    games: int = 20,
    seed: int = 0,
    *,
    opening: int = 0,
    progress: bool = False,
) -> pd.DataFrame:
    """A row a game. `score` is the player's: 1 for a win, 0.5 for a draw and 0 for a loss.

    Each pair of games begins with the same `opening` random plies. Without any, two players that
    use no randomness would play the same two games over and over.
    """
    games, seed = (
        whole_number("games", games, 1, MAX_GAMES),
        whole_number("seed", seed, 0, MAX_SEED),
    )
    opening, rows = whole_number("opening", opening, 0, 1000), []
    check_state(start)
    with progress_bar("match", games, progress, unit="game") as bar:
        for game in range(games):
            rng, seat = np.random.default_rng([seed, game // 2]), game % 2
            state = _opened(start, opening, rng)
            seats = (rival, player) if seat else (player, rival)
            spent, plies = np.zeros((2, 3)), 0
            for after, result, seconds in _turns(state, seats, rng):
                if result:
                    spent[plies % 2] += 1, result.nodes, seconds
                state, plies = after, plies + 1
            outcome = state.outcome() * (-1) ** (plies + seat)
            nodes, seconds = (spent[:, 1:] / np.maximum(spent[:, :1], 1)).T
            costs = nodes[seat], nodes[1 - seat], seconds[seat], seconds[1 - seat]
            rows.append((game, not seat, (outcome + 1) / 2, plies, *costs))
            bar.update()
    columns = "game first score plies nodes rival_nodes seconds rival_seconds"
    return pd.DataFrame(rows, columns=columns.split())


def _opened(start: State, plies: int, rng: Generator) -> State:
    """A random opening that leaves the game unfinished."""
    for _ in range(1000):
        state = start
        for _ in range(plies):
            state = state if state.is_over() else state.play(random_player(state, rng))
        if not state.is_over():
            return state
    raise ValueError(f"The game is always over within {plies} plies. Use a shorter opening.")


def _turns(
    state: State, seats: tuple[Player, Player], rng: Generator
) -> Iterator[tuple[State, SearchResult | None, float]]:
    """Each later position, with the choice that led to it (None for dice) and its time."""
    check_state(state)
    dice, *choices = rng.spawn(3)  # so that a player's own randomness never changes the dice
    for ply in range(MAX_PLIES):
        if state.is_over():
            return
        started = time.perf_counter()
        result = None if is_chance(state) else ask(seats[ply % 2], state, choices[ply % 2])
        state = state.play(result.move if result else random_player(state, dice))
        yield state, result, time.perf_counter() - started
    raise ValueError(f"A game has gone on for {MAX_PLIES:,} plies. Give its rules a move limit.")
