"""What a search found, in words, on a panel to put beside a board."""

import math
import textwrap
from collections.abc import Sequence
from typing import Any

from PIL import Image

from course_lib.search import SearchResult, plies_to_end
from course_lib.views.boards.view import HEIGHT, move_name
from course_lib.views.pen import Pen
from course_lib.views.style import NIGHT, PALE, YELLOW

WIDTH = 330


def value_text(value: float) -> str:
    if (plies := plies_to_end(value)) is not None:
        return f"{'win' if value > 0 else 'loss'} {plies}"
    return f"{value:+.0f}" if abs(value) >= 100 else f"{value:+.3g}" if value else "0"


def search_report(name: str, state: Any, result: SearchResult, seconds: float) -> list[str]:
    lines = [f"{name} played {move_name(state, result.move)}"]
    if math.isnan(result.value):
        return lines
    names, plies = [], plies_to_end(result.value)
    for move in result.line:
        names.append(move_name(state, move))
        state = state.play(move)
    verdict = f"Its value for that: {value_text(result.value)}"
    if plies is not None:
        verdict = f"It sees a {'win' if result.value > 0 else 'loss'} in {plies} plies."
    cost = f"{result.nodes:,} nodes in {seconds:.2f} s"
    return [*lines, verdict, cost, f"The line that it expects: {', '.join(names)}"]


def report_picture(paragraphs: Sequence[str]) -> Image.Image:
    """The first paragraph is the heading."""
    pen, y = Pen(WIDTH, HEIGHT, NIGHT), 28
    for number, paragraph in enumerate(paragraphs):
        for line in textwrap.wrap(paragraph, 38, max_lines=10):
            pen.text(16, y, line, 14, PALE if number else YELLOW, "lm")
            y += 20
        y += 12
    return pen.picture()
