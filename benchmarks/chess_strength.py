"""How well the engine plays. The first two read GAMELAB_REFERENCE; the next need Stockfish.

python -m benchmarks.chess_strength [problems tactics stockfish=SEED=GAMES clocks endings cold]
"""

import gc
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import chess
import numpy as np
from chess.engine import Limit, SimpleEngine
from scipy import stats

from course_lib.games.chess import read_positions
from course_lib.players.chess import SWITCHES, Engine, Searcher, Techniques
from course_lib.search import plies_to_end
from tests.chess_oracle import OURS, find_stockfish

ELO, SECONDS = 2000, 0.1  # Stockfish's setting, and each side's time for a move
GRACE = 0.1  # more than this over, by the caller's clock, loses on time


def problems() -> None:
    folder = Path(os.environ["GAMELAB_REFERENCE"]) / "chess"
    for moves in (1, 2, 3):
        found = read_positions(folder / f"mate{moves}.fen")
        plies = [plies_to_end(Engine().search(each.state, seconds=1).value) for each in found]
        print(f"mate{moves}.fen: {plies.count(2 * moves - 1)} of {len(found)}")
    for name in ("win_at_chess_test.epd", "bratko_kopec_test.epd"):
        found = read_positions(folder / name)
        results = [Engine().search(each.state, seconds=1) for each in found]
        solved = sum(r.move in each.best for r, each in zip(results, found, strict=True))
        nodes = np.median([result.nodes for result in results])
        print(f"{name}: {solved} of {len(found)}, median {nodes:,.0f} nodes", flush=True)


def tactics() -> None:
    """Win at Chess at 100,000 nodes a position, with each technique off in turn."""
    found = read_positions(Path(os.environ["GAMELAB_REFERENCE"]) / "chess/win_at_chess_test.epd")
    for off in ({}, *({name: False} for name in SWITCHES)):
        player = Searcher(nodes=100_000, techniques=Techniques(**off))
        print(off, sum(player(each.state).move in each.best for each in found), flush=True)


def openings(referee: SimpleEngine, seed: int) -> Iterator[chess.Board]:
    """Six random plies, kept if Stockfish thinks them level to within half a pawn."""
    rng = np.random.default_rng(seed)
    while True:
        board = chess.Board()
        for _ in range(6):
            board.push(rng.choice(sorted(board.legal_moves, key=str) or [chess.Move.null()]))
        score = referee.analyse(board, Limit(depth=10), game=object())["score"]
        if abs(score.white().score(mate_score=9999)) <= 50:
            yield board


def play(board: chess.Board, ours: SimpleEngine, theirs: SimpleEngine, colour: bool) -> tuple:
    """Our score, how it ended, and our slowest move. python-chess raises at an illegal one."""
    game, slowest = object(), 0.0
    while not (board.is_game_over() or board.is_repetition(3) or board.halfmove_clock >= 100):
        started, is_ours = time.perf_counter(), board.turn == colour
        move = (ours if is_ours else theirs).play(board, Limit(time=SECONDS), game=game).move
        assert board.is_legal(move)
        slowest = max(slowest, is_ours * (time.perf_counter() - started))
        if slowest > SECONDS + GRACE:
            return 0.0, "time", slowest
        board.push(move)
    if board.is_checkmate():
        return float(board.turn != colour), "checkmate", slowest
    return 0.5, "draw", slowest


def stockfish(seed: str = "0", count: str = "100") -> None:
    games = int(count)
    with SimpleEngine.popen_uci(OURS) as ours, SimpleEngine.popen_uci(find_stockfish()) as theirs:
        starts = [
            board for _, board in zip(range(games // 2), openings(theirs, int(seed)), strict=False)
        ]
        theirs.configure({"UCI_LimitStrength": True, "UCI_Elo": ELO})
        ours.ping()
        played = [play(b.copy(), ours, theirs, side) for b in starts for side in chess.COLORS]
        name = theirs.id["name"]
    scores, endings, slowest = zip(*played, strict=True)
    # Wilson's interval takes every game for a win or a loss, so with draws it errs wide.
    low, high = stats.binomtest(int(sum(scores)), games).proportion_ci(method="wilson")
    print(f"{name} at {ELO}: {np.mean(scores):.1%} ({low:.1%} to {high:.1%})", Counter(scores))
    print(f"{dict(Counter(endings))}; our slowest move took {max(slowest):.3f} s", flush=True)


def clocks(games: int = 10) -> None:
    """Two seconds for the game, with and without an increment. The first starts uncompiled."""
    with (
        tempfile.TemporaryDirectory() as cache,
        SimpleEngine.popen_uci(OURS, env=os.environ | {"NUMBA_CACHE_DIR": cache}) as ours,
        SimpleEngine.popen_uci(find_stockfish()) as theirs,
    ):
        theirs.configure({"UCI_LimitStrength": True, "UCI_Elo": ELO})
        for increment in (0.02, 0.0):
            least = []
            for game in range(games):
                board, colour, left, lowest = chess.Board(), bool(game % 2), [2.0, 2.0], 2.0
                ours.ping()  # as a chess program does before it starts the clocks
                while not board.is_game_over(claim_draw=True):
                    limit = Limit(white_clock=left[True], black_clock=left[False])
                    limit.white_inc = limit.black_inc = increment
                    engine, started = ours if board.turn == colour else theirs, time.perf_counter()
                    move = engine.play(board, limit, game=(increment, game)).move
                    left[board.turn] -= time.perf_counter() - started
                    lowest = min(lowest, left[colour])
                    left[board.turn] = max(left[board.turn], 0.001) + increment
                    board.push(move)
                least.append(lowest)
            lost = sum(lowest < 0 for lowest in least)
            print(
                f"2 s + {increment}: {lost} of {games} lost on time; least left {min(least):.2f} s"
            )


def endings(count: int = 30) -> None:
    """From random positions, against Stockfish at full strength."""
    rng = np.random.default_rng(0)
    with SimpleEngine.popen_uci(OURS) as ours, SimpleEngine.popen_uci(find_stockfish()) as theirs:
        ours.ping()
        for piece in "QR":
            lengths = []
            while len(lengths) < count:
                men = map(chess.Piece.from_symbol, f"Kk{piece}")
                board = chess.Board(None)
                board.set_piece_map(dict(zip(rng.permutation(64).tolist(), men, strict=False)))
                board = board.mirror() if len(lengths) % 2 else board
                if board.is_valid():
                    won = play(board, ours, theirs, board.turn)[0] == 1
                    lengths.append((len(board.move_stack) + 1) // 2 if won else np.inf)
            mated, usual = np.isfinite(lengths).sum(), np.median(lengths)
            print(f"K{piece}: {mated} of {count} mated; median {usual} moves, most {max(lengths)}")


def cold() -> None:
    with tempfile.TemporaryDirectory() as cache:
        for start in ("first", "second"):
            started, env = time.perf_counter(), os.environ | {"NUMBA_CACHE_DIR": cache}
            subprocess.run([*OURS, "--compile"], env=env, check=True, capture_output=True)
            print(f"The {start} start takes {time.perf_counter() - started:.1f} s")


if __name__ == "__main__":
    gc.freeze()  # a full sweep here takes 0.1 s, which would be charged to the engine
    for word in sys.argv[1:] or ["problems", "tactics", "stockfish", "clocks", "endings", "cold"]:
        name, *arguments = word.split("=")
        globals()[name](*arguments)
