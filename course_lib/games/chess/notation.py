"""Moves as players write them (SAN), and files of positions (FEN and EPD).

python-chess reads and writes the moves. It is imported when first needed, because that is slow.
"""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from course_lib.games.chess.fen import split_epd
from course_lib.games.chess.state import Chess
from course_lib.games.turns import refuse
from course_lib.support.files import FilePath, parse_file

FIGURINES = str.maketrans("♔♕♖♗♘♚♛♜♝♞×–—", "KQRBNKQRBNx--", "♙♟")
MAX_POSITIONS = 10_000


class Problem(NamedTuple):
    state: Chess
    best: tuple[int, ...]  # the moves after `bm`
    operations: dict[str, str]  # all that follows the position, such as {"id": "WAC.001"}


def find_move(state: Chess, text: str) -> int:
    """The move that is written "Nf3", or "g1f3"."""
    if not isinstance(text, str):
        raise ValueError(f'Give a move as text, such as "Nf3", not as {type(text).__name__}.')
    return push(as_board(state), text)


def push(board: Any, text: str, may_pass: bool = False) -> int:
    """Make a written move on a python-chess board, and give our number for it. A pass is 0."""
    word, fault = text.translate(FIGURINES).strip().rstrip("!?"), "is not a legal move"
    is_plain = re.fullmatch("(([a-h][1-8]){2}|([A-H][1-8]){2})[qrbnQRBN]?", word)
    try:
        move = board.parse_uci(word.lower()) if is_plain else board.parse_san(word)
        if move or (may_pass and not board.is_check()):
            board.push(move)
            return move.from_square + 64 * move.to_square + 4096 * (move.promotion or 0)
    except ValueError as error:
        fault = "could be two moves" if "ambiguous" in str(error) else fault
    choices = ", ".join(sorted(map(board.san, board.legal_moves))) or "none"
    raise ValueError(f"{text!r:.20} {fault} in {board.fen()}. The moves are: {choices}.")


def after_moves(text: str, start: Chess | None = None) -> Chess:
    """The position after moves such as "1. e4 e5 2. Nf3"."""
    if not isinstance(text, str):
        raise ValueError(f'Give the moves as text, such as "e4 e5", not as {type(text).__name__}.')
    state = start or Chess()
    for word in re.sub(r"\d+\.+|,", " ", text).split():
        state = state.play(find_move(state, word))
    return state


def san(state: Chess, move: int) -> str:
    """A move in Standard Algebraic Notation: "Nf3"."""
    if move not in state.moves():
        refuse(state, move)
    return (board := as_board(state)).san(board.parse_uci(state.move_name(move)))


def line_text(state: Chess, moves: Iterable[int]) -> str:
    """Moves one after another, with their numbers: "1. e4 e5 2. Nf3"."""
    words: list[str] = []
    for move in moves:
        number = f"{state.number}{'...' if state.player() else '.'} "
        words.append(number * (not words or not state.player()) + san(state, move))
        state = state.play(move)
    return " ".join(words)


def read_positions(path: FilePath) -> list[Problem]:
    """A position to a line, in FEN or EPD. Blank lines and # comments are skipped."""
    return parse_file(path, parse_positions)


def parse_positions(text: str) -> list[Problem]:
    numbered = enumerate(map(str.strip, text.replace("\ufeff", "").split("\n")), 1)
    lines = [(number, line) for number, line in numbered if line and not line.startswith("#")]
    if not 0 < len(lines) <= MAX_POSITIONS:
        raise ValueError(f"It has {len(lines):,} positions, and needs 1 to {MAX_POSITIONS:,}.")
    problems = []
    for number, line in lines:
        try:
            problems.append(parse_epd(line))
        except ValueError as fault:
            raise ValueError(f"Line {number}: " * (len(lines) > 1) + str(fault)) from None
    return problems


def parse_epd(line: str) -> Problem:
    fen, operations = split_epd(line)
    state, best = Chess.parse(fen), operations.get("bm", "").replace(",", " ").split()
    return Problem(state, tuple(find_move(state, word) for word in best), operations)


def as_board(state: Chess) -> Any:
    """The position for python-chess, without its past."""
    import chess

    return chess.Board(state.fen())
