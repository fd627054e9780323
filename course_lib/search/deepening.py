"""Iterative deepening: search one ply, then two, and so on, and keep the last that finished."""

import math
import time

from course_lib.search.alphabeta import negamax
from course_lib.search.expectimax import expected_value
from course_lib.search.results import SearchResult, plies_to_end
from course_lib.search.session import MAX_SECONDS, NO_LIMIT, Session, checked_depth
from course_lib.search.states import Evaluate, State
from course_lib.search.table import can_be_remembered
from course_lib.search.workspace import MAX_DEPTH
from course_lib.support.validation import flag, number, whole_number

CLEAR_DEPTH = 4  # no move is clearly best on a shallower look than this


def iterative_deepening(
    state: State,
    seconds: float | None = None,
    evaluate: Evaluate | None = None,
    *,
    nodes: int | None = None,
    max_depth: int = MAX_DEPTH,
    best_first: bool = True,
    table: bool = True,
    stop_on_win: bool = True,
    clear_margin: float | None = None,
    compiled: bool = True,
) -> SearchResult:
    """Alpha-beta, or expectimax if the game has dice, until `seconds` or `nodes` are spent.

    With neither, it takes one second. Depth 1 is always finished, so there is always a move.
    """
    if seconds is None:
        seconds = 1.0 if nodes is None else MAX_SECONDS
    seconds = number("seconds", seconds, -MAX_SECONDS, MAX_SECONDS)
    nodes = NO_LIMIT if nodes is None else whole_number("nodes", nodes, 0, NO_LIMIT)
    margin = None if clear_margin is None else number("clear_margin", clear_margin, 0, 1e8)
    max_depth, stop_on_win = checked_depth(max_depth), flag("stop_on_win", stop_on_win)
    has_dice = hasattr(state, "is_chance")
    session = Session(expected_value if has_dice else negamax, state, evaluate, compiled)
    # The clock starts once any compiling is done.
    deadline = time.perf_counter() + seconds if seconds < MAX_SECONDS else math.inf
    if not has_dice and can_be_remembered(state):
        session.use_table(
            min(nodes, 1e7 * seconds), values=table, moves=flag("best_first", best_first)
        )
    window = () if has_dice else (session.table, -math.inf, math.inf)

    def deepen(best: SearchResult) -> SearchResult:
        for depth in range(2, max_depth + 1):
            is_exhausted = session.work.estimates == 0  # every line has reached the game's end
            is_decided = stop_on_win and plies_to_end(best.value) is not None
            if is_exhausted or is_decided or time.perf_counter() >= deadline:
                break
            deeper = session.search(depth, *window)
            if session.was_stopped:
                break  # half a search has not seen every move, and cannot be trusted
            best = deeper
            if margin is not None and window and _is_clearly_best(session, best, depth, margin):
                break
        return best

    first = session.search(1, *window)
    session.work.limit = nodes
    best = session.watched(lambda: deepen(first), deadline)
    return best._replace(nodes=min(int(session.work.nodes), max(nodes, best.nodes)))


def _is_clearly_best(session: Session, best: SearchResult, depth: int, margin: float) -> bool:
    """Whether every other move is worse by more than `margin`. That takes a search of its own."""
    bar = margin - best.value  # the other side must be able to get more than this
    others = (session.state.play(move) for move in session.state.moves() if move != best.move)
    window = session.table, bar, math.nextafter(bar, math.inf)
    return depth >= CLEAR_DEPTH and all(
        session.run(depth - 1, *window, state=other) > bar and not session.was_stopped
        for other in others
    )
