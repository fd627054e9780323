"""Play the chess engine, see what it thinks, and change its mind with sliders and a brush."""

import time
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from course_lib.games.chess import NAMES, Chess, Game, line_text, san
from course_lib.labs import controls
from course_lib.labs.chess_record import ChessBoardLab
from course_lib.labs.chess_tuning import FITTED, FULL, SEATS, SLIDERS, TO_A_DEPTH, Tuning
from course_lib.labs.thinking import Thinking
from course_lib.players import chess
from course_lib.players.chess.features import FULL_BOARD, phase
from course_lib.search import SearchResult
from course_lib.search.states import Evaluate
from course_lib.support.files import FilePath
from course_lib.views import chess as panels
from course_lib.views.boards.view import WIDTH
from course_lib.views.images import beside

FULL_SECONDS, PATIENCE_SECONDS = 1.0, 10.0  # a move: at full strength, and at most for a depth
MOVE_SECONDS = 0.4  # at least, so that the eye can follow
COLUMNS = ["ply", "evaluation", "depth", "move", "value", "nodes", "seconds"]


class Finding(NamedTuple):
    state: Chess
    result: SearchResult
    depth: int
    seconds: float
    terms: dict[str, list[float]]  # for White: now, and at the end of the best line
    is_compiled: bool


class ChessLab(ChessBoardLab):
    """`start` is a position, a FEN or a Game. `evaluate` is your own function, or "fitted".

    Step plays the engine's choice, whoever is to move. The seed breaks its ties.
    """

    def __init__(
        self,
        start: Chess | Game | str | None = None,
        evaluate: Evaluate | str | None = None,
        *,
        values: ArrayLike = chess.VALUES,
        tables: ArrayLike | None = None,
        depth: int = 3,
        quiescence: bool = True,
        search: str = TO_A_DEPTH,
        engine_plays: str = "Black",
        seed: int = 0,
        playing: bool = False,
    ) -> None:
        self._tuning = Tuning(evaluate, values, tables, depth, quiescence, search, engine_plays)
        chess.warm_up()
        super().__init__(start, seed, playing)
        self.knobs, self._view.flipped = self._tuning.knobs, engine_plays == "White"
        self._found: Finding | None = None  # the latest, which may be for an earlier position
        self._engines: list[chess.Engine] = []
        self._rows: list[tuple[Any, ...]] = []
        self._panels: dict[str, tuple[Any, Image.Image]] = {}
        self._is_due = self._is_final = self._is_painting = self._just_one = False
        for name, knob in self.knobs.items():
            self._watch(knob, partial(self._turned, name))
        self._open_board(
            "A chessboard, the engine's evaluation and best line, and a table to paint.",
            self._board_tools(),
        )
        keep = self._save_button("Save evaluation", self.save_evaluation)
        self.children = [*self.children, controls.row(*self._record_tools(), keep)]
        with self._guarded():
            self._collect(wait=3)  # so that the still picture has a choice on it

    @property
    def choice(self) -> SearchResult | None:
        """What the engine would play now, or None if the game is over. It waits for the search."""
        self._catch_up()
        self._is_due |= not (self._is_final or self._thinking or self._states[-1].is_over())
        while self._is_due or self._thinking:
            self._collect(wait=0.05)
            self._still_alive()
        return self._found.result if self._found and self._is_final else None

    @property
    def tables(self) -> NDArray[Any]:
        """As they have been painted."""
        self._catch_up()
        return self._tuning.tables.copy()

    @property
    def evaluation(self) -> chess.Evaluation:
        """That of the sliders and the tables, to use in a match."""
        self._catch_up()
        return self._tuning.sliders()

    @property
    def history(self) -> pd.DataFrame:
        """A row for each search that has finished. Its value is for the player to move."""
        return pd.DataFrame(self._rows, columns=COLUMNS)

    def save_evaluation(self, path: FilePath | None = None) -> Path:
        """For `gamelab uci --evaluation FILE`, and `chess.load`."""
        self.evaluation.save(target := self._target(path, "evaluation.json"))
        return target

    def play(self, move: Any) -> None:
        super().play(move)
        self.run()

    def undo(self) -> None:
        super().undo()
        self.pause()

    def _restart(self, seed: int) -> None:
        self._rows, self._found = [], None
        super()._restart(seed)

    def _loaded(self) -> None:
        self.pause()
        self._found = None
        if self._moves:  # someone else's game, to step through
            self.knobs["engine plays"].value = "neither"

    def _is_persons_turn(self, ply: int) -> bool:
        return self._side(ply) not in SEATS[self._tuning["engine plays"]]

    def _turned(self, name: str, _: object) -> None:
        self._tuning.grey_out()
        if name not in ("table", "brush"):
            self.error = ""
            self._moved()

    def _moved(self) -> None:
        """The search starts with the next frame, so that a drag does not start dozens."""
        self._stop_thinking()
        is_wanted = self._tuning["hints"] or not self._awaits_person
        self._is_due, self._is_final = is_wanted and not self._states[-1].is_over(), False
        self._waited, self._just_one = 0.0, False

    def _stop_thinking(self) -> None:
        super()._stop_thinking()
        for engine in getattr(self, "_engines", ()):
            engine.stop()
        self._engines, self._progress = [], list[Finding]()

    def _start_thinking(self) -> None:
        state, tuning, engines, progress = self.state, self._tuning, self._engines, self._progress
        evaluate, techniques = tuning.evaluate(), tuning.techniques()
        is_full, moves = tuning["search"] == FULL, self._rng().permutation(state.moves()).tolist()
        depth, seconds = (None, FULL_SECONDS) if is_full else (tuning["depth"], PATIENCE_SECONDS)

        def think() -> Finding:
            engines.append(engine := chess.Engine(evaluate, techniques))
            started = time.perf_counter()

            def found(depth: int, result: SearchResult) -> Finding:
                spent, terms = time.perf_counter() - started, _terms(evaluate, state, result)
                return Finding(state, result, depth, spent, terms, engine.is_compiled)

            def report(depth: int, result: SearchResult) -> None:
                if time.perf_counter() - started > 0.02:  # an earlier one would only flicker
                    progress.append(found(depth, result))

            result = engine.search(state, depth=depth, seconds=seconds, moves=moves, report=report)
            return found(engine.depth, result)

        self._is_due, self._thinking = False, Thinking(think)

    def _collect(self, wait: float) -> None:
        if self._is_due:
            self._start_thinking()
        if not (thinking := self._thinking):
            return
        if not thinking.is_done(wait):
            self._found = self._progress[-1] if self._progress else self._found
            if time.perf_counter() - thinking.started > 2 * PATIENCE_SECONDS:
                self._stop_thinking()
                self.error = "The evaluation has not returned. Does it have an endless loop?"
            return
        self._thinking = None
        found = self._found = thinking.result()
        self._is_final, (move, value, nodes, _) = True, found.result
        asked = len(self._moves), self._tuning["evaluation"], found.depth
        self._rows.append((*asked, san(found.state, move), value, nodes, found.seconds))
        self._note = "Your evaluation runs as plain Python, so it is slow. " * (
            not found.is_compiled
        )
        if found.seconds >= PATIENCE_SECONDS:
            self._note += f"Stopped at depth {found.depth}, after {PATIENCE_SECONDS:.0f} s."

    def _has_news(self) -> bool:
        """Nothing moves while it waits for a person."""
        is_busy = self._is_due or bool(self._thinking) or (self._playing and self._engines_turn)
        return is_busy or self._dirty or bool(self._pending) or self._screen.needs_frame

    @property
    def _engines_turn(self) -> bool:
        return not (self._awaits_person or self._states[-1].is_over() or self.error)

    def _tick(self, seconds: float) -> None:
        self._catch_up()
        with self._guarded():
            self._collect(wait=0.03)
            if self._just_one and self._is_final:
                self._step()
        super()._tick(seconds)

    def _on_step(self) -> None:
        self.pause()
        self._is_due |= not (self._is_final or self._thinking or self._states[-1].is_over())
        self._just_one = True

    def _step(self) -> None:
        if choice := self.choice:
            self._make(choice.move)

    def _advance(self, seconds: float) -> None:
        self._waited += seconds
        self._is_due |= self._engines_turn and not (self._is_final or self._thinking)
        if self._engines_turn and self._is_final and self._waited >= MOVE_SECONDS:
            self._step()

    def _on_pointer(self, x: float, y: float, pressed: bool) -> None:
        across, tuning = x - WIDTH - panels.REPORT_WIDTH, self._tuning
        if pressed:
            self._is_painting = across > 0 and tuning["evaluation"] == SLIDERS
        if pressed and (kind := panels.tab_at(across, y)):
            self.knobs["table"].value = NAMES[kind]
        elif self._is_painting and (cell := panels.cell_at(across, y)):
            table = tuning.tables[NAMES.index(tuning["table"])]
            if table[cell] != tuning["brush"]:
                table[cell] = tuning["brush"]
                self._moved()
        elif across <= 0:
            super()._on_pointer(x, y, pressed)

    def _draw(self) -> Image.Image:
        state, found, kind = self._states[-1], self._found, NAMES.index(self._tuning["table"])
        is_advised = self._tuning["hints"] or not self._awaits_person
        best = found.result.move if found and found.state == state and is_advised else None
        table, caption = self._table(kind)
        board = state, self._moves[-1:], self._cursor, best, self._view.flipped
        return beside(
            self._panel("board", board, lambda: self._board_picture(best=best)),
            self._panel("report", (found, state), lambda: _report(found, state)),
            self._panel(
                "table",
                (table.tobytes(), kind, caption),
                lambda: panels.table_panel(table, kind, caption),
            ),
        )

    def _panel(self, name: str, showing: Any, draw: Any) -> Image.Image:
        """Drawn again only when what it shows has changed."""
        if name not in self._panels or self._panels[name][0] != showing:
            self._panels[name] = showing, draw()
        return self._panels[name][1]

    def _table(self, kind: int) -> tuple[NDArray[Any], str]:
        if self._tuning["evaluation"] == FITTED:
            early, late = chess.fitted().weights()["tables"][:, kind]
            share = phase(self._states[-1].position) / FULL_BOARD
            blend = np.round(share * early + (1 - share) * late)
            return blend, "Fitted to the engine's own games. It changes as the pieces come off."
        if self._tuning["evaluation"] == SLIDERS:
            return self._tuning.tables[
                kind
            ], "Drag to paint with the brush. Black's is upside down."
        return self._tuning.tables[kind], "Not in use: your own function is evaluating."

    def _status(self) -> str:
        side = self._view.sides[self._states[-1].player()]
        if ending := self._ending():
            return f"{ending} Press Undo, or New game."
        if self._awaits_person:
            return f"{side} to move{', in check' * self._states[-1].is_check()}. {self._view.how}"
        return f"The engine has {side}. {'It is thinking.' if self._playing else 'Press Run.'}"


def _terms(evaluate: Any, state: Chess, result: SearchResult) -> dict[str, list[float]]:
    ends = state, Game(result.line, state).states()[-1]
    is_ours, signs = isinstance(evaluate, chess.Evaluation), [1 - 2 * s.player() for s in ends]
    parts = [(evaluate.terms(s) if is_ours else {}) | {"total": evaluate(s)} for s in ends]
    names = [name for name in parts[0] | parts[1] if name != "total"] + ["total"]
    return {n: [sign * p.get(n, 0) for sign, p in zip(signs, parts, strict=True)] for n in names}


def _report(found: Finding | None, on_show: Chess) -> Image.Image:
    if found is None:
        return panels.report_panel(["Nothing has been searched yet."], {})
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
