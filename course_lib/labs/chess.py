"""Play the chess engine, see what it thinks, and change its mind with sliders and a brush."""

import time
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from course_lib.games.chess import NAMES, Chess, Game, san
from course_lib.labs import controls
from course_lib.labs.chess_analysis import PATIENCE_SECONDS, Analysis, Finding, report_of
from course_lib.labs.chess_record import ChessBoardLab
from course_lib.labs.chess_tuning import FITTED, FULL, SEATS, SLIDERS, TO_A_DEPTH, Tuning
from course_lib.players import chess
from course_lib.players.chess.features import FULL_BOARD, phase
from course_lib.search import SearchResult
from course_lib.search.states import Evaluate
from course_lib.support.files import FilePath
from course_lib.views import chess as panels
from course_lib.views.boards.view import WIDTH
from course_lib.views.images import beside

MOVE_SECONDS = 0.4  # at least, so that the eye can follow
COLUMNS = ["ply", "evaluation", "depth", "move", "value", "nodes", "seconds"]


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
        self._warning = self._seat_left = ""
        self._rows: list[tuple[Any, ...]] = []
        self._is_due = self._is_final = self._is_painting = self._just_one = False
        for name, knob in self.knobs.items():
            self._watch(knob, partial(self._turned, name))
        self._open_board(
            "A chessboard, the engine's evaluation and best line, and a table to paint.",
            self._board_tools(),
        )
        keep = self._save_button("Save evaluation", self.save_evaluation)
        wipe = controls.button("Unpaint", "eraser", lambda: self._later(self.unpaint))
        *_, grid = self.children
        grid.children = [*grid.children, controls.row(wipe, keep)]
        self.children = [*self.children, controls.row(*self._record_tools())]
        with self._guarded():  # so that the still picture has a choice on it
            self._collect(wait=0.5)
            if not (self._found and search == FULL):  # which can finish once it is on show
                self._collect(wait=2.5)

    @property
    def choice(self) -> SearchResult | None:
        """What the engine would play now, or None if the game is over. It waits for the search."""
        self._catch_up()
        self._want_choice()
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
        """The one that is in use, for `gamelab uci --evaluation FILE` or `chess.load`."""
        target, evaluate = self._target(path, "evaluation.json"), self._tuning.evaluate()
        if not isinstance(evaluate, chess.Evaluation):
            raise ValueError(f"A function cannot be saved. Set evaluation to {SLIDERS!r} first.")
        evaluate.save(target)
        return target

    def unpaint(self) -> None:
        """Go back to the tables that the lab was given."""
        self._catch_up()
        self._tuning.tables[:] = self._tuning.first_tables
        self._moved()
        self._loop.wake()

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
        seat = self.knobs["engine plays"]
        if self._moves:  # someone else's game, to step through
            self._seat_left, seat.value = self._seat_left or seat.value, "neither"
        elif self._seat_left:
            seat.value = self._seat_left if seat.value == "neither" else seat.value
            self._seat_left = ""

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

    def _collect(self, wait: float) -> None:
        """Start the search if it is due, and take what it has found so far."""
        if self._is_due:
            moves = self._rng().permutation(self._states[-1].moves()).tolist()
            self._is_due, self._thinking = False, Analysis(self._states[-1], moves, self._tuning)
        if not isinstance(analysis := self._thinking, Analysis):
            return
        if not analysis.is_done(wait):
            self._found = analysis.so_far or self._found
            if time.perf_counter() - analysis.started > 2 * PATIENCE_SECONDS:
                self._stop_thinking()
                self.error = "The evaluation has not returned. Does it have an endless loop?"
            return
        self._thinking = None
        found = self._found = analysis.result()
        self._is_final, (move, value, nodes, _) = True, found.result
        asked = len(self._moves), self._tuning["evaluation"], found.depth
        self._rows.append((*asked, san(found.state, move), value, nodes, found.seconds))
        if found.warning or self._note == self._warning:  # but leave a note of a saved file
            self._note = self._warning = found.warning

    def _want_choice(self) -> None:
        self._is_due |= not (self._is_final or self._thinking or self._states[-1].is_over())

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
        self._want_choice()
        self._just_one = True

    def _step(self) -> None:
        if choice := self.choice:
            self._make(choice.move)

    def _advance(self, seconds: float) -> None:
        self._waited += seconds
        if self._engines_turn:
            self._want_choice()
            if self._is_final and self._waited >= MOVE_SECONDS:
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
            self._panel("report", (found, state), lambda: report_of(found, state)),
            self._panel(
                "table",
                (table.tobytes(), kind, caption),
                lambda: panels.table_panel(table, kind, caption),
            ),
        )

    def _table(self, kind: int) -> tuple[NDArray[Any], str]:
        if self._tuning["evaluation"] == FITTED:
            early, late = chess.fitted().weights()["tables"][:, kind]
            share = phase(self._states[-1].position) / FULL_BOARD
            blend = np.round(share * early + (1 - share) * late)
            return blend, "Fitted to the engine's own games. It changes as the pieces come off."
        table = self._tuning.tables[kind]
        if self._tuning["evaluation"] == SLIDERS:
            return table, "Drag to paint with the brush. Black's is upside down."
        return table, "Not in use: your own function is evaluating."

    def _status(self) -> str:
        side = self._view.sides[self._states[-1].player()]
        if ending := self._ending():
            return f"{ending} Press Undo, or New game."
        if self._awaits_person:
            return f"{side} to move{', in check' * self._states[-1].is_check()}. {self._view.how}"
        return f"The engine has {side}. {'It is thinking.' if self._playing else 'Press Run.'}"
