"""What the checks of the search lessons share: positions to try, and their true values."""

import dis
import inspect
import itertools
import math
from collections.abc import Callable, Iterator
from typing import Any

from numpy.random import Generator

from course_lib.exercises.results import one_number
from course_lib.exercises.trial import Trial
from course_lib.exercises.verdict import Mistake
from course_lib.games import GameTree, TicTacToe
from course_lib.players import random_player
from course_lib.search.results import LESSON_WIN

WIN = LESSON_WIN
SEARCHES = tuple(
    f"course_lib.search.{name}"
    for name in ("minimax", "alphabeta", "expectimax", "deepening", "mcts", "table")
)

Case = tuple[Any, int, Callable[[Any], float]]  # a position, a depth and an evaluation


def true_value(state: Any, depth: int, evaluate: Any, hurry: bool = False) -> float:
    """With `hurry`, a win is worth more the sooner it comes. A learner may do either."""
    if state.is_over():
        return state.outcome() * (WIN + hurry * depth)
    if depth == 0:
        return evaluate(state)
    return max(-true_value(state.play(m), depth - 1, evaluate, hurry) for m in state.moves())


def score(state: Any) -> float:
    """A tree's leaf, for the player to move."""
    if state.moves():
        raise ValueError("evaluate() was called on a node that is not a leaf. Is depth 0 here?")
    return state.score()


def middle_squares(state: Any) -> int:
    return 5 * state.cell(1, 1) + 2 * state.cell(0, 1) + state.cell(1, 0)


def wandered(state: Any, plies: int, rng: Generator) -> Any:
    """Up to so many random plies on, stopping short of the end."""
    for _ in range(plies):
        after = state.play(random_player(state, rng))
        state = state if after.is_over() else after
    return state


def cases(rng: Generator) -> Iterator[Case]:
    """Small trees first, and then tic-tac-toe, where games end."""
    for lists in ([3, 8, 5], [[5, 6], [3, 9], [4, 8]], [[-7, -2], [-4, -3], [-9, 1]]):
        yield (tree := GameTree.of(lists)), tree.depth, score
    for branching, depth in ((2, 3), (3, 3), (2, 4), (3, 4)):
        yield GameTree.random(branching, depth, int(rng.integers(10**6))), depth, score
    yield TicTacToe.parse("1425"), 1, middle_squares
    for plies in (3, 4, 4, 5, 5, 6, 7):
        yield wandered(TicTacToe(), plies, rng), int(rng.integers(1, 5)), middle_squares


def require_brackets(trial: Trial) -> None:
    """`if state.is_over:` is no error, and is always true."""
    steps = list(dis.get_instructions(trial.answer)) if inspect.isfunction(trial.answer) else []
    for step, after in itertools.pairwise(steps):
        is_tested = "JUMP" in after.opname or after.opname in ("TO_BOOL", "UNARY_NOT")
        if step.argval in ("is_over", "is_chance") and is_tested:
            message = f"{step.argval} is a method, so it needs its brackets: {step.argval}()."
            raise Mistake("no brackets", message)


def search_value(trial: Trial, result: Any) -> float:
    advice = ". Does each call that it makes to itself have depth - 1?"
    is_infinite = isinstance(result, float) and abs(result) == math.inf
    return one_number(trial, result, advice if is_infinite else ".")


def as_moves(trial: Trial, result: Any, legal: list[Any]) -> list[Any]:
    """The result as a list, if it holds each legal move once."""
    got = list(result) if hasattr(result, "__iter__") else [result]
    if len(got) != len(legal) or not all(move in got for move in legal):
        raise trial.mistake(
            "not the moves",
            f"Put the moves in order, and lose none. It should list each of these once: {legal}.",
        )
    return got
