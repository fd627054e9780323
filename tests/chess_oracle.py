"""python-chess beside our rules, and the published counts. The benchmarks use these too."""

import re
import shutil
import sys

import chess
import numpy as np

from course_lib.games import Chess

CHESS960 = ("xfen", "asymmetrical")
OURS = [sys.executable, "-m", "course_lib", "uci"]


def find_stockfish():
    """Debian puts it in a folder that is not always on the path."""
    return shutil.which("stockfish") or shutil.which("stockfish", path="/usr/games")


def random_game(seed, fen=chess.STARTING_FEN):
    """Both programs' positions at every ply. Some games undo moves often, so as to repeat."""
    rng, state, board = np.random.default_rng(seed), Chess.parse(fen), chess.Board(fen)
    shuffling = rng.choice([0, 0, 0.3])
    while True:
        yield state, board
        if board.is_game_over() or board.is_repetition(3) or board.halfmove_clock >= 100:
            return
        named = {state.move_name(move): move for move in state.moves()}
        name, earlier = sorted(named)[rng.integers(len(named))], board.move_stack[-2:-1]
        if earlier and rng.random() < shuffling:
            back = chess.Move(earlier[0].to_square, earlier[0].from_square).uci()
            name = back if back in named else name
        state = state.play(named[name])
        board.push_uci(name)


def compare_game(seed, fen=chess.STARTING_FEN):
    """How the game ended, and after how many plies."""
    for state, board in random_game(seed, fen):
        names = sorted(map(state.move_name, state.moves()))
        assert names == sorted(move.uci() for move in board.legal_moves), state
        is_over = board.is_game_over() or board.is_repetition(3) or board.halfmove_clock >= 100
        assert (state.is_over(), bool(state.ending())) == (is_over, is_over), state
        assert (state.fen(), state.outcome()) == (board.fen(), -board.is_checkmate())
    return state.ending(), len(board.move_stack)


def positions(count, seed=0):
    """From all stages of random games."""
    rng, found = np.random.default_rng(seed), []
    while len(found) < count:
        game = [state for state, _ in random_game(rng.integers(10**9))][:-1]
        found += [game[i] for i in rng.integers(min(len(game), 200), size=5)]
    return found[:count]


def published_counts(folder):
    """(FEN, depth, count), from both files."""
    for line in (folder / "perft.epd").read_text().splitlines():
        for depth, count in re.findall(r";D(\d+) (\d+)", line):
            yield line.partition(";")[0], int(depth), int(count)
    for block in (folder / "tricky.perft").read_text().split("\nid ")[1:]:
        if not block.startswith(CHESS960):
            for depth, count in re.findall(r"^perft (\d+) (\d+)", block, re.M):
                yield re.search("^epd (.*)", block, re.M)[1], int(depth), int(count)
