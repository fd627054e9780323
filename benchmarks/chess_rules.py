"""The rules beside python-chess: 1,000 random games, and the speed of perft.

python -m benchmarks.chess_rules
"""

import time
from collections import Counter
from statistics import median

import chess
import numba

from course_lib.games import Chess
from course_lib.search import perft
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


def rate(count: object) -> float:
    started = time.process_time()
    return count() / (time.process_time() - started)


if __name__ == "__main__":
    for name, (fen, depth, theirs) in CASES.items():
        state, board = Chess.parse(fen), chess.Board(fen)
        assert perft(state, theirs) == using_leaves(state, theirs)[0] == their_perft(board, theirs)
        runs = {
            "perft": lambda s=state, d=depth: perft(s, d),
            "with a checksum": lambda s=state, d=depth: using_leaves(s, d)[0],
            "python-chess": lambda b=board, d=theirs: their_perft(b, d),
        }
        rounds = [[rate(run) for run in runs.values()] for _ in range(5)]
        rates = dict(zip(runs, map(median, zip(*rounds, strict=True)), strict=True))
        for run, each in rates.items():
            print(f"{name}, {run}: {each:,.0f} nodes/s, {each / rates['python-chess']:.0f} times")
    games = [compare_game(seed) for seed in range(1000)]
    print(f"1,000 games agree at all {sum(plies for _, plies in games):,} plies.")
    print(dict(Counter(ending for ending, _ in games)))
