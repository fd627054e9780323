"""The library's versions, in the shapes that the exercises ask for."""

from typing import Any

from course_lib.players.chess import simple_tables

MATE = 100_000


def material(grid: Any, values: Any) -> float:
    total = 0
    for piece in grid.flat:
        total += values[piece] if piece > 0 else -values[-piece]
    return total


def piece_table(kind: int) -> Any:
    return simple_tables()[kind]


def placement(grid: Any, tables: Any) -> float:
    total = 0
    for square in range(64):
        row, column = divmod(square, 8)
        mine, theirs = grid[row, column], -grid[7 - row, column]
        total += tables[mine, row, column] if mine > 0 else 0
        total -= tables[theirs, row, column] if theirs > 0 else 0
    return total


def best_captures(state: Any) -> list[int]:
    taking = filter(state.victim, state.moves())
    return sorted(taking, key=lambda move: state.attacker(move) - 8 * state.victim(move))


def quiesce(state: Any, alpha: float, beta: float, evaluate: Any) -> float:
    if state.is_over():
        return state.outcome() * MATE
    best = evaluate(state)
    for move in best_captures(state):
        if best < beta:
            best = max(best, -quiesce(state.play(move), -beta, -max(alpha, best), evaluate))
    return best
