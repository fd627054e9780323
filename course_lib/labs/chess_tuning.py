"""The knobs of the chess lab, and the engine that they describe."""

from typing import Any

from numpy.typing import ArrayLike

from course_lib.games.chess import KING, NAMES, PAWN
from course_lib.labs import controls
from course_lib.players import chess
from course_lib.search.states import Evaluate
from course_lib.support.validation import flag, one_of, whole_number

SLIDERS, YOURS, FITTED = "sliders and tables", "yours", "fitted"
TO_A_DEPTH, FULL = "to a depth", "full strength"
SEATS = {"Black": (1,), "White": (0,), "both": (0, 1), "neither": ()}
MAX_DEPTH = 8


class Tuning:
    def __init__(
        self,
        evaluate: Evaluate | str | None,
        values: ArrayLike,
        tables: ArrayLike | None,
        depth: int,
        quiescence: bool,
        search: str,
        engine_plays: str,
    ) -> None:
        given = chess.weighted(
            values, chess.simple_tables() if tables is None else tables
        ).weights()
        worth, self.first_tables = given["material"][0].tolist(), given["tables"][0]
        self.tables = self.first_tables.copy()
        self._own = evaluate if callable(evaluate) else None
        judge = YOURS if self._own else one_of("evaluation", evaluate or SLIDERS, (SLIDERS, FITTED))
        depth, judges = (
            whole_number("depth", depth, 1, MAX_DEPTH),
            {SLIDERS: 0, judge: 0, FITTED: 0},
        )
        searches = TO_A_DEPTH, FULL
        self.knobs: dict[str, Any] = {
            "engine plays": controls.menu(
                "engine plays", one_of("side", engine_plays, SEATS), SEATS
            ),
            "evaluation": controls.menu("evaluation", judge, judges),
            "search": controls.menu("search", one_of("search", search, searches), searches),
            "depth": controls.slider("depth (plies)", depth, 1, MAX_DEPTH),
            "quiescence": controls.switch("quiescence", flag("quiescence", quiescence)),
            "hints": controls.switch("advise me too", True),
            **{
                NAMES[kind]: controls.slider(NAMES[kind], worth[kind], 0, 1500, 10)
                for kind in range(PAWN, KING)
            },
            "table weight": controls.slider("table weight", 1.0, 0, 5, 0.1),
            "table": controls.menu("table", "knight", NAMES[1:]),
            "brush": controls.slider("brush", 50, -100, 100, 5),
        }
        self.grey_out()

    def __getitem__(self, name: str) -> Any:
        return self.knobs[name].value

    def sliders(self) -> chess.Evaluation:
        values = [0, *(self[name] for name in NAMES[PAWN:KING]), 0]
        return chess.weighted(values, self.tables, self["table weight"])

    def evaluate(self) -> Any:
        if self["evaluation"] == YOURS:
            return self._own
        return self.sliders() if self["evaluation"] == SLIDERS else chess.fitted()

    def techniques(self) -> chess.Techniques:
        is_full = self["search"] == FULL
        return chess.Techniques() if is_full else chess.Techniques.plain(self["quiescence"])

    def grey_out(self) -> None:
        """A knob that would do nothing says so."""
        for name in (*NAMES[PAWN:KING], "table weight", "brush"):
            self.knobs[name].disabled = self["evaluation"] != SLIDERS
        for name in ("depth", "quiescence"):
            self.knobs[name].disabled = self["search"] == FULL
