"""Compile the engine in steps, so that a front end can show progress. Later runs load it."""

from collections.abc import Callable

from course_lib.games.chess import Chess
from course_lib.players.chess.features import value_of
from course_lib.players.chess.search import quiesce, search
from course_lib.players.chess.table import new_table
from course_lib.players.chess.workspace import WIN, new_workspace

_START = Chess().position
STEPS: dict[str, Callable[[], object]] = {
    "the moves": lambda: Chess().moves(),
    "the rules": lambda: Chess().play(Chess().moves()[0]).is_over(),
    "the evaluation": lambda: value_of(_START, new_workspace().weights),
    "the quiescence search": lambda: quiesce(new_workspace(), _START, 0, -WIN, WIN),
    "the search": lambda: search(new_workspace(), new_table(0.01), _START, 1, 0, -WIN, WIN),
}
_done: set[str] = set()


def warm_up(starting: Callable[[str], None] = lambda step: None) -> None:
    """`starting` is told of each step that is still to do."""
    for name, step in STEPS.items():
        if name not in _done:
            starting(name)
            step()
            _done.add(name)


def next_step() -> str | None:
    return next((name for name in STEPS if name not in _done), None)
