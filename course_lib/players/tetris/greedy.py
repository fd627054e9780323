"""The whole player, compiled: try every placement, and play the one with the best weighted sum."""

import numpy as np
from numpy.typing import NDArray

from course_lib.games.tetris.pieces import FIRST_SHAPE, SHAPE_WIDTH, piece_at
from course_lib.games.tetris.rules import POINTS, WIDTH, Pile, lock, resting_row, sticks_out
from course_lib.players.tetris.features import Weights, move_value, pile_value
from course_lib.support.compiling import compiled, lean

Ints = NDArray[np.int64]

DOOMED = -1e300  # the value of a move that the next piece cannot survive; -inf ends the game now
LINES, PIECES, SCORE, TOPPED_OUT = range(4)  # the columns of a tally


@lean
def best_placement(
    pile: Pile, piece: int, height: int, weights: Weights, after: Pile
) -> tuple[float, int, int]:
    """Its value, shape and column. Ties go to the first. `after` is room to work in."""
    best = (-np.inf, 0, 0)
    for shape in range(FIRST_SHAPE[piece], FIRST_SHAPE[piece + 1]):
        for column in range(WIDTH + 1 - SHAPE_WIDTH[shape]):
            row = resting_row(pile, shape, column)
            if sticks_out(shape, row, height):
                continue
            rows, cells = lock(pile, shape, column, row, after)
            value = move_value(weights, shape, row, rows, cells)
            value += pile_value(weights, after, height)
            if value > best[0]:
                best = (value, shape, column)
    return best


@lean
def best_with_preview(
    pile: Pile, piece: int, next_piece: int, height: int, weights: Weights, room: Ints
) -> tuple[float, int, int]:
    """The same, but a pile is worth the best that the next piece can make of it."""
    best = (-np.inf, 0, 0)
    after, spare = room[0], room[1]
    for shape in range(FIRST_SHAPE[piece], FIRST_SHAPE[piece + 1]):
        for column in range(WIDTH + 1 - SHAPE_WIDTH[shape]):
            row = resting_row(pile, shape, column)
            if sticks_out(shape, row, height):
                continue
            rows, cells = lock(pile, shape, column, row, after)
            outlook, _, _ = best_placement(after, next_piece, height, weights, spare)
            value = move_value(weights, shape, row, rows, cells) + max(outlook, DOOMED)
            if value > best[0]:
                best = (value, shape, column)
    return best


@lean
def play_on(
    games: Ints,
    piles: Ints,
    tallies: Ints,
    deals: Ints,
    weights: Weights,
    height: int,
    preview: bool,
    max_pieces: int,
    budget: int,
    room: Ints,
) -> None:
    """Take these games further, one after another, until `budget` pieces have been played.

    Each game has a row in `piles` and `tallies`, which are changed, and in `deals` and `weights`.
    `room` is two spare piles.
    """
    for game in games:
        pile, tally, deal, own = piles[game], tallies[game], deals[game], weights[game]
        while tally[PIECES] < max_pieces and not tally[TOPPED_OUT]:
            if budget == 0:
                return
            budget -= 1
            piece = piece_at(deal, tally[PIECES])
            if preview:
                coming = piece_at(deal, tally[PIECES] + 1)
                value, shape, column = best_with_preview(pile, piece, coming, height, own, room)
            else:
                value, shape, column = best_placement(pile, piece, height, own, room[0])
            if value == -np.inf:
                tally[TOPPED_OUT] = 1
            else:
                rows, _ = lock(pile, shape, column, resting_row(pile, shape, column), pile)
                tally[LINES] += rows
                tally[PIECES] += 1
                tally[SCORE] += POINTS[rows]


@compiled
def outcomes(pile: Pile, placements: Ints, height: int, weights: Weights) -> tuple[Ints, Weights]:
    """For each (shape, column, row): the pile after it, and the values of move and pile."""
    piles = np.zeros((len(placements), WIDTH), np.int64)
    values = np.zeros((len(placements), 2))
    for i in range(len(placements)):
        shape, column, row = placements[i, 0], placements[i, 1], placements[i, 2]
        if sticks_out(shape, row, height):
            values[i, 0] = -np.inf
        else:
            rows, cells = lock(pile, shape, column, row, piles[i])
            values[i, 0] = move_value(weights, shape, row, rows, cells)
            values[i, 1] = pile_value(weights, piles[i], height)
    return piles, values
