"""Run a recursive search: compiled if it can be, and always able to stop."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numba

from course_lib.search import speeds
from course_lib.search.results import MAX_ESTIMATE, SearchResult
from course_lib.search.states import check_state
from course_lib.search.table import can_be_remembered, new_table, slots_for
from course_lib.search.workspace import MAX_DEPTH, new_workspace
from course_lib.support.stopping import Result, run_here_until, run_until
from course_lib.support.validation import flag, whole_number

NO_LIMIT, MAX_SECONDS = 2**62, 86_400
BRIEF = 20_000  # nodes: too few to be worth a thread
_WORK, _TABLE = numba.typeof(new_workspace(True)), numba.typeof(new_table(1, True))


def checked_depth(depth: Any, least: int = 1) -> int:
    return whole_number("depth", depth, least, MAX_DEPTH)


def scratch() -> tuple[Any, Any]:
    """A workspace with no limit and an empty table, for compiled code that searches by itself."""
    work = new_workspace(compiled=True)
    work.limit = NO_LIMIT
    return work, new_table(0, compiled=True)


class Session:
    """Searches of one position by `function(state, depth, evaluate, work)`, sharing a table.

    Alpha-beta also takes `table, alpha, beta`.
    """

    def __init__(self, function: Any, state: Any, evaluate: Any, compiled: bool) -> None:
        check_state(state)
        if not (evaluate is None or callable(evaluate)):
            raise ValueError(f"evaluate must be a function of a position, not {evaluate!r:.60}.")
        self.state, self._function, self._evaluate = state, function, evaluate
        self.is_compiled = flag("compiled", compiled) and self._compile()
        self.work = new_workspace(self.is_compiled)
        self.work.limit = NO_LIMIT
        self.table = new_table(0, self.is_compiled)

    def use_table(self, nodes: float, values: bool, moves: bool) -> None:
        """`nodes` is a guess at the size of the search."""
        if flag("table", values) | moves:
            if not can_be_remembered(self.state):
                raise ValueError(
                    f"A table must recognise a position again, and {type(self.state).__name__} has "
                    "no hash of its contents. Make it a NamedTuple, or a frozen dataclass."
                )
            self.work.slots = slots_for(nodes)
            self.work.uses_values, self.work.uses_moves = values, moves
            self.table = new_table(self.work.slots, self.is_compiled)

    @property
    def was_stopped(self) -> bool:
        return bool(self.work.nodes > self.work.limit)

    def watched(self, task: Callable[[], Result], deadline: float = math.inf) -> Result:
        """Do `task`, whose searches are then stopped at the deadline, or by an interrupt."""
        if self.is_compiled and self.work.limit <= BRIEF and deadline == math.inf:
            return task()
        return (run_until if self.is_compiled else run_here_until)(task, self._stop, deadline)

    def run(self, depth: int, *more: Any, state: Any = None) -> Any:
        """Call it from a `watched` task."""
        start = self.state if state is None else state
        return self._function(start, depth, self._evaluate, self.work, *more)

    def search_once(self, depth: int, *more: Any) -> SearchResult:
        task = partial(self.search, depth, *more)
        return task() if depth <= 2 else self.watched(task)

    def search(self, depth: int, *more: Any) -> SearchResult:
        work = self.work
        work.pass_number += 1
        work.estimates = 0
        value = self.run(depth, *more) + 0.0  # which turns -0.0 into 0.0
        if abs(value) > 2 * MAX_ESTIMATE:  # count a win's plies from the root, not the horizon
            value -= math.copysign(depth, value)
        line = [work.line[depth, i] for i in range(work.length[depth])]
        moves = tuple(map(int, line) if self.is_compiled else line)
        return SearchResult(moves[0] if moves else None, value, int(work.nodes), moves)

    def _stop(self) -> None:
        self.work.limit = 0

    def _compile(self) -> bool:
        if not (helper := speeds.compiled_helper(self._evaluate, self.state, gives=numba.float64)):
            return False
        kinds = numba.typeof(self.state), numba.int64, helper[1], _WORK, _TABLE
        count = self._function.__code__.co_argcount
        if fast := speeds.twin(self._function, (*kinds, numba.float64, numba.float64)[:count]):
            self._function, self._evaluate = fast, helper[0]
        return fast is not None
