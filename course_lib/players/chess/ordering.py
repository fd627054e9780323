"""Guess the best move first: the table's, then winning captures, then what has worked nearby."""

from typing import Any

import numpy as np

from course_lib.games.chess.bitboards import KING, PAWN, QUEEN, bit
from course_lib.games.chess.position import Position, attackers, kind_at, occupied, pieces
from course_lib.games.chess.rules import captured, unpacked
from course_lib.support.bits import lowest_bit, signed
from course_lib.support.compiling import inlined, lean

WORTH = np.array([0, 1, 3, 3, 5, 9, 100])
MOST_SUCCESS = 2**14
# A move's promise is one of these, plus a little. A quiet move's is its record of success.
FAVOURITE, WINNING, KILLER, LOSING = 2**20, 2**18, 2**16, -(2**18)


@lean
def loses_material(p: Position, start: int, end: int) -> bool:
    """Static exchange: both sides take on one square, cheapest piece first, while it pays."""
    gone = captured(p, start, end)
    balance, exposed = WORTH[kind_at(p, gone)], WORTH[kind_at(p, start)]
    blockers, side, sign = occupied(p) & ~(bit(start) | bit(gone)), ~p.mine, -1
    while (balance < 0) == (sign > 0):  # the side to move is losing the argument, so must take
        takers = attackers(p, end, blockers) & side
        if not takers:
            break
        kind = PAWN
        while kind < KING and not takers & pieces(p, kind):
            kind += 1
        balance, exposed = balance + sign * exposed, WORTH[kind]
        if (balance < 0) == (sign > 0):
            break
        blockers, side, sign = blockers ^ bit(lowest_bit(takers & pieces(p, kind))), ~side, -sign
    return balance < 0


@inlined
def is_quiet(p: Position, move: int) -> bool:
    return move >> 12 != QUEEN and kind_at(p, captured(p, move & 63, move >> 6 & 63)) == 0


@lean
def judge_moves(work: Any, p: Position, ply: int, count: int, favourite: int) -> None:
    for i in range(count):
        move = signed(work.moves[ply, i])
        start, end, promotion = unpacked(move)
        if move == favourite:
            promise = FAVOURITE
        elif not is_quiet(p, move):  # the most valuable victim, by the least valuable attacker
            promise = 8 * (kind_at(p, end) + promotion) - kind_at(p, start)
            promise += LOSING if loses_material(p, start, end) else WINNING
        elif move == work.killers[ply, 0] or move == work.killers[ply, 1]:
            promise = KILLER + (move == work.killers[ply, 0])
        else:
            promise = work.successes[p.player, move & 4095]
        work.promise[ply, i] = promise


@lean
def next_best(work: Any, ply: int, done: int, count: int) -> int:
    """Sort only as far as is needed, since a cut-off usually comes in the first move or two."""
    moves, promise, best = work.moves[ply], work.promise[ply], done
    for i in range(done + 1, count):
        if promise[i] > promise[best]:
            best = i
    moves[done], moves[best] = moves[best], moves[done]
    promise[done], promise[best] = promise[best], promise[done]
    return signed(moves[done])


@lean
def reward(work: Any, p: Position, ply: int, depth: int, last: int) -> None:
    """Quiet move number `last` caused a cut-off, and those tried before it did not."""
    move, size = work.moves[ply, last], min(16 * depth * depth, 1500)
    if move != work.killers[ply, 0]:
        work.killers[ply, 0], work.killers[ply, 1] = move, work.killers[ply, 0]
    for i in range(last + 1):
        tried = signed(work.moves[ply, i])
        if is_quiet(p, tried):  # old news fades, which also keeps it within MOST_SUCCESS
            old = work.successes[p.player, tried & 4095]
            change = (size if i == last else -size) - old * size // MOST_SUCCESS
            work.successes[p.player, tried & 4095] = old + change
