"""One search of the chess lab's, on another thread, and what it found in words."""

import time
from typing import Any, NamedTuple

from PIL import Image

from course_lib.games.chess import Chess, Game, line_text
from course_lib.labs.chess_tuning import FULL, Tuning
from course_lib.labs.thinking import Thinking
from course_lib.players import chess
from course_lib.search import SearchResult
from course_lib.views import chess as panels

FULL_SECONDS, PATIENCE_SECONDS = 1.0, 10.0  # a move: at full strength, and at most for a depth


class Finding(NamedTuple):
    state: Chess
    result: SearchResult
    depth: int
    seconds: float
    terms: dict[str, list[float]]  # for White: now, and at the end of the best line
    warning: str


class Analysis(Thinking):
    """Its result is a Finding. It reads the knobs at once, so that they can go on turning."""

    def __init__(self, state: Chess, moves: list[int], tuning: Tuning) -> None:
        self._state, self._evaluate, techniques = state, tuning.evaluate(), tuning.techniques()
        self._engine: chess.Engine | None = None
        self.so_far: Finding | None = None
        is_full = tuning["search"] == FULL
        depth, seconds = (None, FULL_SECONDS) if is_full else (tuning["depth"], PATIENCE_SECONDS)

        def think() -> Finding:
            engine = self._engine = chess.Engine(self._evaluate, techniques)
            started = time.perf_counter()

            def report(depth: int, result: SearchResult) -> None:
                if (spent := time.perf_counter() - started) > 0.02:  # sooner would only flicker
                    self.so_far = self._finding(engine, result, spent)

            result = engine.search(state, depth=depth, seconds=seconds, moves=moves, report=report)
            return self._finding(engine, result, time.perf_counter() - started)

        super().__init__(think)

    def cancel(self) -> None:
        if self._engine:
            self._engine.stop()
        super().cancel()

    def _finding(self, engine: chess.Engine, result: SearchResult, seconds: float) -> Finding:
        warning = "" if engine.is_compiled else "Your evaluation runs as plain Python, so is slow. "
        if seconds >= PATIENCE_SECONDS:
            warning += f"Stopped at depth {engine.depth}, after {PATIENCE_SECONDS:.0f} s."
        terms = _terms(self._evaluate, self._state, result)
        return Finding(self._state, result, engine.depth, seconds, terms, warning)


def _terms(evaluate: Any, state: Chess, result: SearchResult) -> dict[str, list[float]]:
    ends = state, Game(result.line, state).states()[-1]
    is_ours, signs = isinstance(evaluate, chess.Evaluation), [1 - 2 * s.player() for s in ends]
    parts = [(evaluate.terms(s) if is_ours else {}) | {"total": evaluate(s)} for s in ends]
    names = [name for name in parts[0] | parts[1] if name != "total"] + ["total"]
    return {n: [sign * p.get(n, 0) for sign, p in zip(signs, parts, strict=True)] for n in names}


def report_of(found: Finding | None, on_show: Chess) -> Image.Image:
    if found is None:
        why = "The game is over." if on_show.is_over() else "Nothing has been searched yet."
        return panels.report_panel([why], {})
    state, (move, value, nodes, line) = found.state, found.result
    verdict = panels.score_text(value * (1 - 2 * state.player()))
    paragraphs = [
        f"It {'chooses' if state == on_show else 'last chose'} {line_text(state, [move])}",
        f"White {verdict}" if "mate" in verdict else f"Value for White: {verdict}",
        f"Depth {found.depth}, in {found.seconds:.2f} s",
        f"{nodes:,} nodes",
        "Best line: " + line_text(state, line).replace(". ", ".\N{NO-BREAK SPACE}"),
    ]
    return panels.report_panel(paragraphs, found.terms)
