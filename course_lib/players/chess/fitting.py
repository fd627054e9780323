"""Fit an evaluation to the engine's own games.

A value of v centipawns is read as a forecast: the mover will score 1 / (1 + exp(-v / SCALE)). The
weights are those whose forecasts for quiet positions are nearest to what happened.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special

from course_lib.games.chess import Chess
from course_lib.games.chess.bitboards import KING, KNIGHT, PAWN
from course_lib.players.asking import random_player
from course_lib.players.chess.engine import Engine
from course_lib.players.chess.evaluation import VALUES, Evaluation, simple_tables
from course_lib.players.chess.features import (
    AT,
    FEATURES,
    FULL_BOARD,
    SIZE,
    cannot_win,
    counts_of,
    phase,
)

SCALE = 200.0
OPENING, DECIDED = 8, 1000  # random plies, and the lead at which a game is given up
HINDSIGHT = 0.5  # the result's share of the target. The search's value is the rest: it is steadier.
PULL, SMOOTHING = 5e-4, 4e-3  # towards the first guess, and between neighbouring squares


class Sample(NamedTuple):
    counts: Any  # a sparse row for each position: early counts, and then late
    targets: NDArray[np.float64]


def first_guess() -> Evaluation:
    """The simple tables, with a king that comes out in the ending. `chase` and `drawish` stay."""
    early, late, rows = simple_tables(), simple_tables(), np.indices((8, 8))[0]
    late[KING], late[PAWN, 1:7] = late[KNIGHT], 8 * (6 - rows[1:7])
    return Evaluation.of(
        {
            "material": [VALUES, VALUES],
            "tables": [early, late],
            "mobility": [[0, 0, 3, 3, 2, 1, 0]] * 2,
            "passed": [[0] * 8, [0, 5, 10, 20, 35, 60, 90, 0]],
            "chase": [[30, -15]] * 2,
            "drawish": [[85]] * 2,
        }
    )


def self_play(evaluate: Evaluation, nodes: int, seed: Iterable[int]) -> Sample:
    """One game's quiet positions."""
    rng, state, engine = np.random.default_rng([*seed]), Chess(), Engine(evaluate, megabytes=1)
    rows, values, signs, lead = [np.zeros(2 * SIZE)], [], [], 0.0
    for _ in range(OPENING):
        state = state if state.is_over() else state.play(random_player(state, rng))
    while not state.is_over() and abs(lead) < DECIDED:
        move, value, _, _ = engine.search(state, nodes=nodes)
        p, sign = state.position, 1 - 2 * state.player()
        is_quiet = not (state.is_check() or state.victim(move) or move >> 12)
        if (
            is_quiet
            and abs(value) < DECIDED
            and not cannot_win(p, p.mine if value > 0 else ~p.mine)
        ):
            share = phase(p) / FULL_BOARD
            rows.append(np.outer([share, 1 - share], counts_of(p)).ravel())
            values.append(value)
            signs.append(sign)
        state, lead = state.play(move), sign * value
    won = state.outcome() * (1 - 2 * state.player()) if state.is_over() else np.sign(lead)
    results, forecasts = (np.array(signs) * won + 1) / 2, special.expit(np.array(values) / SCALE)
    targets = HINDSIGHT * results + (1 - HINDSIGHT) * forecasts
    return Sample(sparse.csr_array(np.array(rows, np.float32)[1:]), targets)


def fit(games: Iterable[Sample]) -> Evaluation:
    """Least squares. A table is the same on both wings, which halves what must be learned."""
    counts, targets = zip(*games, strict=True)
    guess = first_guess().weights()
    start = np.hstack([both.reshape(2, -1) for both in guess.values()]).ravel()
    tied, wanted, every = _ties(), np.concatenate(targets), sparse.vstack(counts, "csr")
    offset, inputs = every @ start, every @ tied
    penalty = PULL * (tied.T @ tied) + SMOOTHING * ((steps := _steps() @ tied).T @ steps)
    unit = 1 / np.sqrt(inputs.power(2).sum(axis=0) / SCALE**2 / 25 + penalty.diagonal())

    def loss(scaled: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        change = scaled * unit  # so that rare features and common ones converge alike
        forecast = special.expit((offset + inputs @ change) / SCALE)
        error, pull = forecast - wanted, penalty @ change
        slope = inputs.T @ (error * forecast * (1 - forecast)) / SCALE + pull
        return error @ error + change @ pull, 2 * slope * unit

    found = optimize.minimize(loss, 0 * unit, jac=True, method="L-BFGS-B", tol=1e-12)
    both = np.split((start + tied @ (found.x * unit)).reshape(2, -1), AT[1:], axis=1)
    return Evaluation.of(
        {n: w.reshape(guess[n].shape) for n, w in zip(FEATURES, both, strict=True)}
    )


def _tables() -> NDArray[np.int64]:
    """Where each table's weights are, among all the early ones and then all the late."""
    return np.arange(2 * SIZE).reshape(2, -1)[:, AT.tables : AT.mobility].reshape(14, 8, 8)


def _ties() -> Any:
    """From the numbers that are fitted, to the weights."""
    owner, tables = np.arange(2 * SIZE), _tables()
    owner[tables] = np.minimum(tables, tables[..., ::-1])
    free = np.flatnonzero(owner % SIZE < AT.chase)
    columns = np.unique(owner[free], return_inverse=True)[1]
    return sparse.csr_array((np.ones(len(free)), (free, columns)), (2 * SIZE, columns.max() + 1))


def _steps() -> Any:
    """From the weights, to the differences between neighbouring squares."""
    tables, each = _tables(), sparse.eye_array(2 * SIZE, format="csr")
    pairs = (tables[:, 1:], tables[:, :-1]), (tables[..., 1:], tables[..., :-1])
    return sparse.vstack([each[a.ravel()] - each[b.ravel()] for a, b in pairs])
