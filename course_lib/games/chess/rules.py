"""How the pieces move.

A move is `start + 64 * end + 4096 * promotion`, in the mover's view of the board. Castling is a
move of the king.
"""

from typing import Any

from course_lib.games.chess.bitboards import (
    DARK,
    KING,
    KNIGHT,
    PAWN,
    PAWN_DOWN,
    QUEEN,
    RANK_1,
    ROOK,
    attacks,
    bit,
    squares,
)
from course_lib.games.chess.position import (
    Position,
    attackers,
    kind_at,
    occupied,
    pieces,
    replaced,
    turned,
)
from course_lib.support.bits import bit_count, lowest_bit
from course_lib.support.compiling import inlined, lean

A1, B1, C1, D1, E1, F1, G1, H1 = range(8)
MOST_MOVES = 512  # sixteen queens on an open board would have fewer


@inlined
def unpacked(move: int) -> tuple[int, int, int]:
    return move & 63, move >> 6 & 63, move >> 12


@inlined
def on_the_board(move: int, player: int) -> int:
    """From the mover's view to White's, or back."""
    return move ^ player * (56 + 64 * 56)


@lean
def targets(p: Position, start: int) -> int:
    """Where one of the mover's pieces could go, if the king's safety did not matter."""
    kind, taken = kind_at(p, start), occupied(p)
    ends = attacks(kind, start, taken) & ~p.mine
    if kind == PAWN:
        step = bit(start + 8) & ~taken
        return ends & (taken | p.passant) | step | (step << 8 & ~taken if start < 16 else 0)
    if kind == KING:
        for rook in squares(p.castling & RANK_1):
            crossed, end = (F1, G1) if rook == H1 else (D1, C1)
            if attacks(ROOK, rook, taken) & bit(E1):  # nothing stands between them
                threats = 0
                for square in (E1, crossed):
                    threats |= attackers(p, square, taken) & ~p.mine
                ends |= 0 if threats else bit(end)
    return ends


@inlined
def captured(p: Position, start: int, end: int) -> int:
    """The square that a move empties of the other side's piece, if there is one on it."""
    return end - 8 if bit(end) == p.passant and kind_at(p, start) == PAWN else end


@lean
def is_safe(p: Position, start: int, end: int) -> bool:
    """Whether the mover's king is out of check afterwards.

    This looks at the board as it will be, so pins, en passant and double checks need no cases.
    """
    king, gone = lowest_bit(pieces(p, KING) & p.mine), bit(captured(p, start, end))
    blockers = occupied(p) & ~(bit(start) | gone) | bit(end)
    return not attackers(p, end if start == king else king, blockers) & ~(p.mine | bit(end))


@inlined
def promotions(p: Position, start: int) -> tuple[int, int]:
    """The best and the worst that this piece can become, where 0 is no change."""
    return (QUEEN, KNIGHT) if start >= 48 and kind_at(p, start) == PAWN else (0, 0)


@lean
def is_legal(p: Position, move: int) -> bool:
    start, end, promotion = unpacked(move)
    best, worst = promotions(p, start)
    if not (worst <= promotion <= best and p.mine & bit(start)):
        return False
    return targets(p, start) & bit(end) != 0 and is_safe(p, start, end)


@lean
def has_move(p: Position) -> bool:
    for start in squares(p.mine):
        for end in squares(targets(p, start)):
            if is_safe(p, start, end):
                return True
    return False


@lean
def write_moves(p: Position, room: Any, wanted: int) -> int:
    """List the moves to `wanted` squares, safe or not, and say how many there are."""
    count = 0
    for start in squares(p.mine):
        best, worst = promotions(p, start)
        for end in squares(targets(p, start) & wanted):
            for promotion in range(best, worst - 1, -1):
                room[count] = start + 64 * end + 4096 * promotion
                count += 1
    return count


@inlined
def with_passant(p: Position, square: int) -> Position:
    """A capture that cannot be made is not recorded, or it would hide a repetition."""
    hoped = Position(p.ones, p.twos, p.fours, p.mine, p.castling, bit(square), p.player)
    for start in squares(PAWN_DOWN[square] & pieces(p, PAWN) & p.mine):
        if is_safe(hoped, start, square):
            return hoped
    return p


@lean
def after(p: Position, move: int) -> Position:
    """The move must be legal."""
    start, end, promotion = unpacked(move)
    kind, emptied = kind_at(p, start), bit(start) | bit(captured(p, start, end))
    q = replaced(p, emptied, bit(end), promotion if promotion else kind)
    if kind == KING:
        if abs(end - start) == 2:
            q = replaced(q, bit(H1 if end == G1 else A1), bit((start + end) // 2), ROOK)
        q = Position(q.ones, q.twos, q.fours, q.mine, q.castling & ~RANK_1, 0, q.player)
    q = turned(q)
    return with_passant(q, start + 8 ^ 56) if kind == PAWN and end - start == 16 else q


@inlined
def resets_clock(p: Position, move: int) -> bool:
    """A capture or a pawn's move starts the fifty moves afresh."""
    return kind_at(p, move & 63) == PAWN or kind_at(p, move >> 6 & 63) != 0


@inlined
def lacks_material(p: Position) -> bool:
    """Nobody can mate with one knight alone, or with only bishops of one colour."""
    men, knights = occupied(p) ^ pieces(p, KING), pieces(p, KNIGHT)
    if men & ~p.twos:  # only knights and bishops have that bit
        return False
    return bit_count(men) <= 1 or (knights == 0 and (men & DARK == 0 or men & ~DARK == 0))
