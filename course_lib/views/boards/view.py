"""What every board's view shares. Used as it is, it can show any game."""

from collections.abc import Mapping
from typing import Any, ClassVar

from PIL import Image

from course_lib.views.pen import Box, Pen, middle
from course_lib.views.style import GRID, NIGHT, PALE, YELLOW

WIDTH, HEIGHT = 440, 400
MAX_BUTTONS = 40
DIGITS = {f"{key}{n + 1}": n for key in ("Digit", "Numpad") for n in range(9)}


def move_name(state: Any, move: Any) -> str:
    return str(state.move_name(move) if hasattr(state, "move_name") else move)


class BoardView:
    sides: tuple[str, ...] = ("first player", "second player")
    keys: ClassVar[Mapping[str, Any]] = {}  # from a key's code to its move
    how = "Click a move, or choose with ← → and Enter."

    def side_to_move(self, state: Any, plies: int) -> int:
        """An index into `sides`. `plies` have been played since the game was set up."""
        return plies % 2

    def places(self, state: Any) -> dict[Any, Box]:
        """Where each legal move is clicked."""
        moves = list(state.moves())[:MAX_BUTTONS]
        across = min(max(len(moves), 1), 8)
        width, tall = 400 / across, 60 if len(moves) <= 8 else 36
        corners = (
            (20 + width * (i % across), 205 + tall * (i // across)) for i in range(len(moves))
        )
        boxes = [(x + 3, y, x + width - 3, y + tall - 4) for x, y in corners]
        return dict(zip(moves, boxes, strict=True))

    def paint(self, pen: Pen, state: Any, side: int, last: Any, choosing: bool) -> None:
        lines = str(state).splitlines()[:10]
        for number, line in enumerate(lines):
            pen.text(WIDTH / 2, 110 + 19 * (number - len(lines) / 2), line[:44], 16)
        self.paint_buttons(pen, state)

    def paint_buttons(self, pen: Pen, state: Any) -> None:
        for move, box in self.places(state).items():
            pen.box(box, GRID)
            pen.text(*middle(box), move_name(state, move)[:14], 15)

    def label_place(self, box: Box) -> tuple[float, float]:
        return middle(box)[0], box[3]

    def picture(
        self,
        state: Any,
        plies: int = 0,
        last: Any = None,
        choosing: bool = False,
        cursor: Any = None,
        labels: Mapping[Any, str] | None = None,
        best: Any = None,
    ) -> Image.Image:
        """`last` is the move just made. `labels` go on their moves, and `best`'s is yellow."""
        pen, places = Pen(WIDTH, HEIGHT), self.places(state)
        self.paint(pen, state, self.side_to_move(state, plies), last, choosing)
        if cursor is not None and cursor in places:
            pen.box(places[cursor], edge=PALE)
        for move, label in (labels or {}).items():
            if move in places:
                (x, y), half = self.label_place(places[move]), 3.7 * len(label) + 4
                pen.box((x - half, y - 9, x + half, y + 9), YELLOW if move == best else NIGHT)
                pen.text(x, y, label, 12, NIGHT if move == best else PALE)
        return pen.picture()

    def clicked(self, state: Any, x: float, y: float, cursor: Any) -> tuple[Any, Any]:
        """The move that a click makes, or None, and the cursor after it."""
        return self.move_at(state, x, y), cursor

    def move_at(self, state: Any, x: float, y: float) -> Any:
        """The move under a pixel, or None."""
        boxes = self.places(state).items()
        return next((m for m, b in boxes if b[0] <= x <= b[2] and b[1] <= y <= b[3]), None)
