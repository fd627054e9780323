"""How well the chess engine plays."""

import gc
import itertools
import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import chess
import numpy as np
from chess.engine import Limit, SimpleEngine

from benchmarks.measuring import (
    SHARE,
    Row,
    at_least,
    at_most,
    interval,
    timed,
)
from course_lib.experiments import saved_result, wilson
from course_lib.games.chess import Problem, read_positions
from course_lib.players.chess import SWITCHES, Engine, Searcher, Techniques
from course_lib.search import plies_to_end
from tests.chess_oracle import OURS, find_stockfish

ELO, MOVE_SECONDS = 2000, 0.1  # Stockfish's setting, and each side's time for a move
GRACE = 0.1  # more than this over, by the caller's clock, loses on time


def _problems(name: str) -> list[Problem]:
    return read_positions(Path(os.environ["GAMELAB_REFERENCE"], "chess", name))


def chess_problems() -> Iterator[Row]:
    """The engine has a second for each position."""
    for moves in (1, 2, 3):
        found = _problems(f"mate{moves}.fen")
        plies = [plies_to_end(Engine().search(each.state, seconds=1).value) for each in found]
        shortest, form = plies.count(2 * moves - 1), f"{{}} of {len(found)}"
        yield at_least(f"The shortest mate in {moves}", shortest, len(found), form)
    for name, target in {"Win at Chess": 260, "Bratko Kopec": 0}.items():
        found = _problems(f"{name.lower().replace(' ', '_')}_test.epd")
        solved = sum(Engine().search(each.state, seconds=1).move in each.best for each in found)
        row = at_least(name, solved, target, f"{{}} of {len(found)}")
        yield row if target else row._replace(target="")


def chess_techniques() -> Iterator[Row]:
    """The whole engine against itself with one technique off, in 200 games at 20,000 nodes a move:
    these are [saved matches](../data/README.md), which repeat exactly. Then each tries Win at Chess
    at 100,000 nodes a position. A score within its margin of 50% proves nothing, so `null_move` has
    a second match, at 100,000 nodes. `checks` earns its one line in tactics.
    """

    def solved(**off: bool) -> int:
        player = Searcher(nodes=100_000, techniques=Techniques(**off))
        return sum(player(p.state).move in p.best for p in _problems("win_at_chess_test.epd"))

    whole, matches = solved(), saved_result("chess_techniques").groupby("technique")["score"]
    for name in SWITCHES:
        result = f"scores {interval(matches.get_group(name), SHARE)}, and solves {whole}"
        yield Row(f"With `{name}`", result, f"Without it, solves {solved(**{name: False})}")
    yield Row(
        "`null_move`, deeper", f"scores {interval(saved_result('chess_null_move').score, SHARE)}"
    )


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
        move = (ours if is_ours else theirs).play(board, Limit(time=MOVE_SECONDS), game=game).move
        assert board.is_legal(move)
        slowest = max(slowest, is_ours * (time.perf_counter() - started))
        if slowest > MOVE_SECONDS + GRACE:
            return 0.0, "time", slowest
        board.push(move)
    if board.is_checkmate():
        return float(board.turn != colour), "checkmate", slowest
    return 0.5, "draw", slowest


def stockfish(games: int = 100) -> Iterator[Row]:
    """Each side has 0.1 s a move, through python-chess's client. Each opening is six random plies
    that Stockfish thinks level, and is played with both colours. A move of ours that takes over
    0.2 s loses. Stockfish's weakened play is random, so a match does not repeat, and its `UCI_Elo`
    is not a human rating.
    """
    gc.freeze()  # a full sweep here takes 0.1 s, which would be charged to the engine
    with SimpleEngine.popen_uci(OURS) as ours, SimpleEngine.popen_uci(find_stockfish()) as theirs:
        starts = list(itertools.islice(openings(theirs, 0), games // 2))
        theirs.configure({"UCI_LimitStrength": True, "UCI_Elo": ELO})
        ours.analyse(chess.Board(), Limit(depth=1))  # which waits for the compiler
        played = [play(b.copy(), ours, theirs, side) for b in starts for side in chess.COLORS]
        name = theirs.id["name"]
    scores, endings, _ = zip(*played, strict=True)
    low, high = wilson(sum(scores), games)
    more = f" ({low:.0%} to {high:.0%}); {endings.count('time')} lost on time"
    peer = f"{name}, at `UCI_Elo` {ELO}"
    yield at_least(f"The score in {games} games", np.mean(scores), 0.5, "{:.1%}", more, peer)


def chess_clocks(games: int = 10) -> Iterator[Row]:
    """Two seconds for the whole game against Stockfish, with and without an increment. The first
    game starts uncompiled. Then `gamelab uci --compile` is timed, with an empty cache and again.
    """
    gc.freeze()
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
            what, more = (
                f"Lost on time, of {games}, adding {increment:g} s a move",
                f"; never under {min(least):.2f} s left",
            )
            yield at_most(what, lost, 0, "{}", more)
    with tempfile.TemporaryDirectory() as cache:
        env = os.environ | {"NUMBA_CACHE_DIR": cache}
        start = partial(
            subprocess.check_output, [*OURS, "--compile"], env=env, stderr=subprocess.STDOUT
        )
        yield at_most(
            "The first start", timed(start)[1], 30, more=f"; later, {timed(start)[1]:.1f} s"
        )


def chess_endings(count: int = 30) -> Iterator[Row]:
    """From random positions, at 0.1 s a move, against a full-strength Stockfish's king."""
    gc.freeze()
    rng = np.random.default_rng(0)
    with SimpleEngine.popen_uci(OURS) as ours, SimpleEngine.popen_uci(find_stockfish()) as theirs:
        ours.analyse(chess.Board(), Limit(depth=1))  # which waits for the compiler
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
            mated, more = np.isfinite(lengths).sum(), f", in at most {max(lengths)} moves"
            yield at_least(f"K and {piece} mate", mated, count, f"{{}} of {count}", more)


BENCHMARKS = (chess_problems, stockfish, chess_clocks, chess_endings, chess_techniques)
