"""The engine: iterative deepening round the compiled search, within a depth, nodes or a time."""

import math
import time
from collections.abc import Callable, Sequence
from typing import Any

from course_lib.games.chess import Chess
from course_lib.games.chess.past import walk_back
from course_lib.games.chess.rules import on_the_board
from course_lib.players.chess.evaluation import Evaluation, fitted
from course_lib.players.chess.features import FULL_BOARD, force
from course_lib.players.chess.plug_in import PlugIn
from course_lib.players.chess.search import key_of, search
from course_lib.players.chess.table import MAX_MEGABYTES, new_table
from course_lib.players.chess.warming import warm_up
from course_lib.players.chess.workspace import (
    EARLIER,
    MAX_DEPTH,
    SWITCHES,
    WIN,
    Techniques,
    new_workspace,
)
from course_lib.search import SearchResult, plies_to_end
from course_lib.search.session import BRIEF, MAX_SECONDS, NO_LIMIT
from course_lib.search.states import Evaluate
from course_lib.support.stopping import run_here_until, run_until
from course_lib.support.validation import number, whole_number

GLANCE = 500  # nodes that it looks at however soon it is stopped: enough for depth 1, as a rule
# A mate in so many plies is looked for in full, once so many nodes are spent that it costs little.
SURE_AFTER = {3: 5000, 5: 60_000}

Report = Callable[[int, SearchResult], None]  # is told each depth as it is finished


class Engine:
    """It remembers its table from one search to the next. `evaluate` is any function of a position
    that gives centipawns, and by default `fitted()`.
    """

    def __init__(
        self,
        evaluate: Evaluate | Evaluation | None = None,
        techniques: Techniques | None = None,
        megabytes: float = 16,
    ) -> None:
        if not (evaluate is None or callable(evaluate)):
            raise ValueError(f"evaluate must be a function of a position, not {evaluate!r:.60}.")
        if not isinstance(techniques, Techniques | None):
            raise ValueError("Make the techniques with Techniques(null_move=False, ...).")
        self._table = new_table(number("megabytes", megabytes, 0.01, MAX_MEGABYTES))
        self._work, self._plug_in = new_workspace(), None
        self._techniques = techniques or Techniques()
        self.depth = 0  # that the latest search finished
        for name in SWITCHES:
            self._work[name] = getattr(self._techniques, name)
        warm_up()
        judge = evaluate or fitted()
        if isinstance(judge, Evaluation):
            self._work.weights = judge.packed
        else:
            self._plug_in = PlugIn(judge)
            self._work.plug_in = self._plug_in.address

    @property
    def is_compiled(self) -> bool:
        """False if the evaluation runs as plain Python."""
        return self._plug_in is None or self._plug_in.is_compiled

    def search(
        self,
        state: Chess,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        seconds: float | None = None,
        moves: Sequence[int] | None = None,
        report: Report | None = None,
    ) -> SearchResult:
        """Until the first limit is reached, or with none, for a second.

        `moves` are those to choose among, and ties go to the earlier. There is a move whenever one
        is legal, even if a rule has already drawn the game, since a chess program may play on.
        """
        if not isinstance(state, Chess):
            raise ValueError(f"This engine plays only Chess, not {type(state).__name__}.")
        if seconds is None:
            seconds = 1.0 if depth is None and nodes is None else MAX_SECONDS
        seconds = number("seconds", seconds, -MAX_SECONDS, MAX_SECONDS)
        deadline = time.perf_counter() + seconds if seconds < MAX_SECONDS else math.inf
        depth = MAX_DEPTH if depth is None else whole_number("depth", depth, 1, MAX_DEPTH)
        nodes = NO_LIMIT if nodes is None else whole_number("nodes", nodes, 0, NO_LIMIT)
        legal, self.depth = state.moves(), 0
        if not legal:
            return SearchResult(None, float(WIN * state.outcome()), 1, ())
        moves = legal if moves is None else list(dict.fromkeys(moves))
        if not moves or not set(moves) <= set(legal):
            raise ValueError("`moves` must be one or more of the position's own moves().")
        self._set_up(state, moves, nodes)

        def task() -> SearchResult:
            return self._deepen(state, depth, report or (lambda depth, result: None))

        if not self.is_compiled:
            return run_here_until(task, self.stop, deadline)
        is_shallow = depth <= 2 and force(state.position, -1) <= FULL_BOARD  # not a mob of queens
        is_brief = (nodes <= BRIEF or is_shallow) and deadline == math.inf
        return task() if is_brief else run_until(task, self.stop, deadline)

    def stop(self) -> None:
        """End the search that is under way, from any thread."""
        self._work.limit = min(self._work.limit, GLANCE)

    def _set_up(self, state: Chess, moves: Sequence[int], nodes: int) -> None:
        work = self._work
        work.root_moves[: len(moves)] = [on_the_board(move, state.player()) for move in moves]
        work.root_count, work.favourite = len(moves), 0
        work.nodes, work.limit = 0, max(nodes, GLANCE)
        work.keys[:], work.killers[:], work.answer[0], work.clocks[0] = 0, 0, 0, state.clock
        work.age = (work.age + 1) % 64
        for back, earlier in enumerate(walk_back(state.position, state.past), 1):
            work.keys[EARLIER - back] = key_of(earlier)

    def _deepen(self, state: Chess, last: int, report: Report) -> SearchResult:
        work, sure = self._work, 0  # there is no mate within `sure` plies
        first = on_the_board(int(work.root_moves[0]), state.player())
        best = SearchResult(first, 0.0, 0, (first,))
        for depth in range(1, last + 1):
            best = self._look(state, depth, -WIN) or best
            if self._techniques.takes_risks():
                best, sure = self._soonest_mate(state, best, sure, depth, depth == last)
            else:
                sure = depth
            if work.nodes > work.limit:
                break
            self.depth = depth
            report(depth, best._replace(nodes=int(work.nodes)))
            if WIN - best.value <= min(sure + 2, depth) or WIN + best.value <= depth / 2:
                break  # the mate, for either side, is settled
        return best._replace(nodes=int(work.nodes))

    def _soonest_mate(
        self, state: Chess, best: SearchResult, sure: int, depth: int, is_last: bool
    ) -> tuple[SearchResult, int]:
        """Pruning can hide a mate, or find a slow one first. So look for each length in turn."""
        due = (n for n, nodes in SURE_AFTER.items() if is_last or self._work.nodes > nodes)
        longest = min(depth, max(due, default=0))
        if best.value > 0 and (known := plies_to_end(best.value)):
            longest = min(known - 2, max(depth // 2, *SURE_AFTER))
        for plies in range(sure + 1 + sure % 2, longest + 1, 2):
            if mate := self._look(state, plies, WIN - plies - 1):
                return mate, sure
            sure = plies
        return best, sure

    def _look(self, state: Chess, depth: int, alpha: int) -> SearchResult | None:
        """The best line above `alpha`. Half a search will do, as it began with the last best."""
        work: Any = self._work
        work.reductions = self._techniques.reductions and alpha < 0  # a proof takes no risks
        search(work, self._table, state.position, depth, 0, alpha, WIN)
        if self._plug_in:
            self._plug_in.raise_any_fault(work)
        if not (own := work.line[0, : work.length[0]].tolist()):
            return None
        work.favourite = own[0]
        line = tuple(on_the_board(move, state.player() ^ ply % 2) for ply, move in enumerate(own))
        return SearchResult(line[0], float(work.root_value), int(work.nodes), line)
