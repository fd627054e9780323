"""Compile the engine in steps, so that there is progress to show. Later runs load it from disk."""

from collections.abc import Callable, Iterable

from course_lib.games.chess import Chess
from course_lib.players.chess.features import value_of
from course_lib.players.chess.ordering import judge_moves, next_best, reward
from course_lib.players.chess.search import key_of, quiesce, search
from course_lib.players.chess.table import new_table
from course_lib.players.chess.workspace import WIN, new_workspace

_START = Chess().position
STEPS: dict[str, Callable[[], object]] = {
    "the moves": lambda: Chess().moves(),
    "the rules": lambda: (Chess().play(Chess().moves()[0]).is_over(), Chess().ending()),
    "the evaluation": lambda: (value_of(_START, new_workspace().weights), key_of(_START)),
    "move ordering": lambda: (
        judge_moves(work := new_workspace(), _START, 0, 1, 0),
        next_best(work, 0, 0, 1),
        reward(work, _START, 0, 1, 0),
    ),
    "quiescence": lambda: quiesce(new_workspace(), _START, 0, -WIN, WIN),
    "the search": lambda: search(new_workspace(), new_table(0.01), _START, 1, 0, -WIN, WIN),
}
_done: set[str] = set()


def warm_up(starting: Callable[[str], None] | None = None) -> None:
    """`starting` is told of each step. Without it there is a progress bar, if there is a wait."""
    if not (left := [name for name in STEPS if name not in _done]):
        return
    for name in left if starting else _with_bar(left):
        if starting:
            starting(name)
        STEPS[name]()
        _done.add(name)


def _with_bar(steps: list[str]) -> Iterable[str]:
    from tqdm.auto import tqdm

    look = {"bar_format": "{desc}: {bar}| {n}/{total} [{elapsed}]", "leave": False, "miniters": 1}
    return tqdm(steps, "Compiling the chess engine, once only", delay=1.5, **look)
