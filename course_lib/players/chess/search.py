"""The engine's alpha-beta and its quiescence search. Values are centipawns for the player to move.

No evaluation is trusted when the window asks only about mates. With reductions off, a search with
such a window is a proof, which is how the engine makes sure that its mate is the shortest.
"""

from typing import Any

import numpy as np

from course_lib.games.chess.bitboards import KING, PAWN, RANK_1
from course_lib.games.chess.position import Position, in_check, occupied, pieces, turned
from course_lib.games.chess.rules import (
    after,
    has_move,
    is_safe,
    lacks_material,
    resets_clock,
    write_moves,
)
from course_lib.players.chess.features import value_of
from course_lib.players.chess.ordering import (
    KILLER,
    LOSING,
    is_quiet,
    judge_moves,
    next_best,
    reward,
)
from course_lib.players.chess.plug_in import ask_plug_in
from course_lib.players.chess.table import AT_LEAST, AT_MOST, recall, remember
from course_lib.players.chess.workspace import EARLIER, MAX_ESTIMATE, MAX_PLY, WIN
from course_lib.search.table import fingerprint
from course_lib.support.bits import signed
from course_lib.support.compiling import inlined, lean

RANK_7, RANK_8 = RANK_1 << 48, signed(RANK_1 << 56)
EVERYWHERE, NO_MOVE = np.array([-1, 0])  # given a plain constant, Numba compiles a function again
MARGIN = 90  # what a ply of quiet play is unlikely to change the evaluation by
_LOGS = np.log(np.arange(64).clip(1))
REDUCTIONS = (0.75 + np.outer(_LOGS, _LOGS) / 2.25).astype(np.int64)  # by depth and moves tried


@lean
def key_of(p: Position) -> int:
    return fingerprint(p)


@lean
def estimate(work: Any, p: Position, ply: int) -> int:
    return ask_plug_in(work, p, work.clocks[ply]) if work.plug_in else value_of(p, work.weights[:])


@inlined
def extend_line(work: Any, ply: int, move: int) -> None:
    work.line[ply, 0] = move
    for i in range(work.length[ply + 1]):
        work.line[ply, i + 1] = work.line[ply + 1, i]
    work.length[ply] = work.length[ply + 1] + 1


@lean
def quiesce(work: Any, p: Position, ply: int, alpha: int, beta: int) -> int:
    """Stand on the evaluation, or try a capture. In check there is no standing, so try anything."""
    work.nodes, work.length[ply] = work.nodes + 1, 0
    checked = in_check(p)
    if not has_move(p):
        return ply - WIN if checked else 0
    if lacks_material(p) or work.nodes > work.limit:
        return 0
    if beta < -MAX_ESTIMATE:  # it is asked only whether this is mate
        return beta
    if ply == MAX_PLY or not work.quiescence:
        return estimate(work, p, ply)
    best = -WIN if checked else estimate(work, p, ply)
    if best >= beta:
        return best

    promoting = RANK_8 if pieces(p, PAWN) & p.mine & RANK_7 else 0
    wanted = EVERYWHERE if checked else occupied(p) | p.passant | promoting
    count = write_moves(p, work.moves[ply], wanted)
    judge_moves(work, p, ply, count, NO_MOVE)
    for i in range(count):
        move = next_best(work, ply, i, count)
        if not checked and work.exchanges and work.promise[ply, i] < LOSING // 2:
            break
        if (checked or not is_quiet(p, move)) and is_safe(p, move & 63, move >> 6 & 63):
            work.clocks[ply + 1] = 0
            value = -quiesce(work, after(p, move), ply + 1, -beta, -max(alpha, best))
            if value > max(alpha, best):
                extend_line(work, ply, move)
            best = max(best, value)
            if best >= beta:
                break
    return best


@lean
def is_drawn(work: Any, p: Position, ply: int) -> bool:
    """Within the search, one repetition is taken for a draw: whoever chose it can do so again."""
    if work.clocks[ply] >= 100:
        return has_move(p) or not in_check(p)
    seen = 1
    for back in range(4, work.clocks[ply] + 1, 2):
        if work.keys[EARLIER + ply - back] == work.keys[EARLIER + ply]:
            seen += 2 if back < ply else 1
    return seen >= 3 or lacks_material(p)


@lean
def search(work: Any, table: Any, p: Position, depth: int, ply: int, alpha: int, beta: int) -> int:
    work.length[ply] = 0
    key = work.keys[EARLIER + ply] = key_of(p)
    is_scout = ply > 0 and beta == alpha + 1  # the question is only "above alpha, or not?"
    if ply:
        if is_drawn(work, p, ply):
            return 0
        beta = min(beta, WIN - ply - 1)  # no mate from here can beat a sooner one
        if alpha >= beta:
            return alpha
    checked = in_check(p)
    depth += checked and ply > 0 and work.checks != 0
    if depth <= 0 or ply == MAX_PLY:
        return quiesce(work, p, ply, alpha, beta)
    work.nodes += 1

    about_mate = alpha > MAX_ESTIMATE or beta < -MAX_ESTIMATE
    low, high, favourite = recall(table, key, depth, ply)
    if is_scout and low >= beta and (low > MAX_ESTIMATE or not about_mate):
        return low
    if is_scout and high <= alpha and (high < -MAX_ESTIMATE or not about_mate):
        return high

    may_guess = is_scout and not (checked or about_mate)
    standing = estimate(work, p, ply) if may_guess and (work.futility or work.null_move) else 0
    if may_guess and work.futility and depth <= 6 and standing - MARGIN * depth >= beta:
        return standing
    has_piece = p.mine & ~(pieces(p, PAWN) | pieces(p, KING)) != 0  # or passing may be best of all
    if may_guess and work.null_move and depth > 1 and standing >= beta and has_piece:
        work.clocks[ply + 1] = 0
        if -search(work, table, turned(p), depth - 3 - depth // 4, ply + 1, -beta, -alpha) >= beta:
            return beta

    if ply:
        count = write_moves(p, work.moves[ply], EVERYWHERE)
    else:
        count, favourite = work.root_count, work.favourite
        for i in range(count):
            work.moves[0, i] = work.root_moves[i]
    judge_moves(work, p, ply, count, favourite)
    best, choice, tried, may_skip = -WIN, 0, 0, may_guess and work.futility != 0 and depth <= 4
    for i in range(count):
        move = next_best(work, ply, i, count)
        if not is_safe(p, move & 63, move >> 6 & 63):
            continue
        child, tried = after(p, move), tried + 1
        is_dull = is_quiet(p, move) and work.promise[ply, i] < KILLER and not in_check(child)
        is_futile = tried > 4 + 2 * depth * depth or standing + MARGIN * (depth + 1) <= alpha
        if may_skip and is_dull and is_futile and best > -MAX_ESTIMATE:
            continue
        work.clocks[ply + 1] = 0 if resets_clock(p, move) else work.clocks[ply] + 1

        # After the first move, ask only whether each is better. Look harder at one that is.
        floor, cut = max(alpha, best), 0
        if work.reductions and is_dull and depth > 2 and tried > 2 and not checked:
            cut = min(REDUCTIONS[min(depth, 63), min(tried, 63)] - (not is_scout), depth - 2)
        value = floor + 1
        if cut > 0:
            value = -search(work, table, child, depth - 1 - cut, ply + 1, -floor - 1, -floor)
        if value > floor and tried > 1 and floor + 1 < beta:
            value = -search(work, table, child, depth - 1, ply + 1, -floor - 1, -floor)
        if value > floor:
            value = -search(work, table, child, depth - 1, ply + 1, -beta, -floor)
        if work.nodes > work.limit:
            return 0

        best = max(best, value)
        if value > floor:
            choice = move
            extend_line(work, ply, move)
            if ply == 0:
                work.root_value = value
        if value >= beta:
            if work.history and is_quiet(p, move):
                reward(work, p, ply, depth, i)
            break

    if tried == 0:
        return ply - WIN if checked else 0
    if work.table and ply > 0 and (not about_mate or abs(best) > MAX_ESTIMATE):
        known = AT_LEAST * (best > alpha) + AT_MOST * (best < beta)
        remember(table, key, depth, ply, best, known, choice, work.age)
    return best
