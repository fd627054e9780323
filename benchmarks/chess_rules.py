"""The rules of chess beside python-chess."""

from collections import Counter
from collections.abc import Iterator

import chess
import numba

from benchmarks.measuring import (
    Row,
    at_least,
    in_turns,
    versus,
)
from course_lib import search
from course_lib.games import Chess
from tests.chess_oracle import compare_game

KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
CASES = {"the start": (chess.STARTING_FEN, 5, 4), "Kiwipete": (KIWIPETE, 4, 3)}  # ours, theirs


def their_perft(board: chess.Board, depth: int) -> int:
    if depth == 0:
        return 1
    total = 0
    for move in board.legal_moves:
        board.push(move)
        total += their_perft(board, depth - 1)
        board.pop()
    return total


@numba.njit
def using_leaves(state: Chess, depth: int) -> tuple[int, int]:
    """Perft with a checksum of the leaves, so that the compiler cannot skip playing them."""
    if depth == 0:
        return 1, sum(state.position) + state.clock + state.past[0]
    total = checksum = 0
    for move in state.moves():
        count, part = using_leaves(state.play(move), depth - 1)
        total, checksum = total + count, checksum ^ part
    return total, checksum


def perft() -> Iterator[Row]:
    """Every leaf is played, on one core, in turns with python-chess. Ours is the slower of `perft`
    and a version with a checksum of the leaves, which the compiler cannot skip. The median of five
    rounds.
    """
    for name, (fen, depth, theirs) in CASES.items():
        state, board = Chess.parse(fen), chess.Board(fen)
        counts = search.perft(state, theirs), using_leaves(state, theirs)[0]
        assert set(counts) == {their_perft(board, theirs)}
        runs = {
            "perft": lambda s=state, d=depth: search.perft(s, d),
            "with a checksum": lambda s=state, d=depth: using_leaves(s, d)[0],
            "python-chess": lambda b=board, d=theirs: their_perft(b, d),
        }
        *ours, peer = in_turns(runs, 5).values()
        yield at_least(f"Nodes a second, from {name}", min(ours) / 1e6, 5, "{:.1f} million")
        yield versus(
            f"Nodes, from {name}", min(ours), f"python-chess {chess.__version__}", peer, 30
        )


def chess_rules() -> Iterator[Row]:
    """Random games beside python-chess. At every ply both must have the same legal moves, FEN and
    verdict.
    """
    endings, plies = zip(*map(compare_game, range(1000)), strict=True)
    counts = Counter(endings)
    rarest = min(counts.values())
    more = f", of {sum(plies):,} plies; {len(counts)} endings, the rarest {rarest} times"
    yield at_least("Games that agree", len(plies), 1000, more=more)


BENCHMARKS = (perft, chess_rules)
