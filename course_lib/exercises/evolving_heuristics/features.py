"""The checks of `column_heights`, `holes`, `roughness` and `best_option`."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from course_lib.exercises.evolving_heuristics import stand_ins
from course_lib.exercises.evolving_heuristics.stand_ins import column_heights
from course_lib.exercises.results import Suspect, as_numbers, diagnose, matches, picture
from course_lib.exercises.trial import Trial, brief
from course_lib.games.tetris import Board

SMALL = Board.parse(".#........ .#.##..... #...#..#.# ##.###.###", height=6).grid()
FIRST = (
    "It chose the first board. Is each board's value added up afresh, over every feature? And if "
    "you keep a best so far, start it at -np.inf: every value here is below 0."
)


def judge_column_heights(trial: Trial, rng: Generator) -> str:
    def suspects(grid: Any) -> Iterator[Suspect]:
        right, top = column_heights(grid), grid.argmax(axis=0)
        yield grid.sum(axis=0), "counts cells", "That counts filled cells. A hole adds height too."
        yield len(grid) - top, "empty column", "An empty column should have a height of 0."
        message = "That is the top cell's row. Row 0 is the top, so the height is rows - row."
        for rows in (top, len(grid) - right):
            yield rows, "upside down", message
        for heights in (right - 1, np.maximum(right - 1, 0)):
            yield heights, "off by one", "One too low: a single cell on the floor is 1 high."
        lowest = (1 + grid[::-1].argmax(axis=0)) * (right > 0)
        yield lowest, "finds the lowest", "That is the lowest filled cell. `break` at the first."
        yield (right + 20 - len(grid)) * (right > 0), "assumes 20 rows", "Use len(grid), not 20."

    return _judge(trial, rng, column_heights, suspects, "ten heights, from left to right")


def judge_holes(trial: Trial, rng: Generator) -> str:
    def suspects(grid: Any) -> Iterator[Suspect]:
        message = "That counts only gaps directly under a cell. Those deeper down are holes too."
        yield (grid[:-1] > grid[1:]).sum(), "only the top of a gap", message
        yield (grid == 0).sum(), "counts the sky", "An empty cell with nothing above it is no hole."
        yield stand_ins.holes(grid[::-1]), "upside down", "Row 0 is the top, not the floor."
        yield -stand_ins.holes(grid), "negative", "A count is never negative. The weight will be."

    trial.supply(column_heights=column_heights)
    return _judge(trial, rng, stand_ins.holes, suspects, "the number of covered empty cells")


def judge_roughness(trial: Trial, rng: Generator) -> str:
    def suspects(grid: Any) -> Iterator[Suspect]:
        steps = np.diff(column_heights(grid))
        yield abs(steps).sum(), "sums", "That is the sum of the differences. Give their mean."
        yield abs(steps).sum() / 10, "divides by ten", "Ten columns have nine differences."
        for signed in (steps.mean(), -steps.mean()):
            yield signed, "no abs", "Ups and downs are cancelling. Take the size of each step."

    trial.supply(column_heights=column_heights)
    return _judge(trial, rng, stand_ins.roughness, suspects, "the mean step between columns")


def _judge(
    trial: Trial,
    rng: Generator,
    right: Callable[[Any], Any],
    suspects: Callable[[Any], Iterator[Suspect]],
    what: str,
) -> str:
    trial.drawn["grid"] = picture
    grids = [SMALL, np.zeros_like(SMALL), np.eye(6, 10, dtype=int)]
    grids += [_pile(rows, rng) for rows in (4, 6, 6, 10, 10, 20, 20, 20)]
    for grid in grids:
        expected = right(grid)
        if (got := as_numbers(trial(grid=grid), np.shape(expected))) is None:
            raise trial.mistake(
                "wrong shape", f"It should return {what}.", expected=brief(expected)
            )
        if not matches(got, expected):
            why = diagnose(got, suspects(grid), f"It should return {what}.")
            raise trial.mistake(*why, expected=brief(expected))
    return f"It measured all {len(grids)} boards correctly, from empty to full height."


def _pile(rows: int, rng: Generator) -> Any:
    below = np.arange(rows)[::-1, None] < rng.integers(rows + 1, size=10)
    return (below & (rng.random((rows, 10)) < 0.75)).astype(int)


def judge_best_option(trial: Trial, rng: Generator) -> str:
    def cells(grid: Any) -> int:
        return int(np.sum(grid))

    holes, roughness = trial.excused(stand_ins.holes), trial.excused(stand_ins.roughness)
    trial.drawn["grids"] = lambda grids: f"a list of {len(grids)} boards"
    trial.drawn["weights"] = lambda given: ", ".join(f"{f.__name__}: {w}" for f, w in given.items())
    # In the first case every value is negative, and the first board is neither best nor worst.
    rows = ("#.#.#..... #.#.#.....", "###.......", "#####..... ..........", "#########.")
    cases = [([Board.parse(text, 6).grid() for text in rows], [-4, -3, -1])]
    for count in (3, 3, 1, *rng.integers(3, 9, size=30)):
        cases.append(([_pile(6, rng) for _ in range(count)], rng.integers(-5, 3, 3).tolist()))
    for grids, numbers in cases:
        weights, count = dict(zip((holes, roughness, cells), numbers, strict=True)), len(grids)
        measures = np.array([[feature(grid) for feature in weights] for grid in grids])
        terms = measures * list(weights.values())
        values, got = terms.sum(axis=1), trial(grids=grids, weights=weights)
        lines = {"values": brief(values), "expected": str(values.argmax())}
        if isinstance(got, bool) or not isinstance(got, int | np.integer) or not 0 <= got < count:
            message = "Return the best board's place in the list, not the board or its value."
            raise trial.mistake("not an index", message, **lines)
        if not matches(values[got], values.max()):
            if got == 0 and values.max() <= 0 and values.argmin() > 0:
                why = "always the first", FIRST
            else:
                suspects = [
                    (
                        values.argmin(),
                        "picks the worst",
                        "That has the lowest value. Weigh each feature, and take the highest sum.",
                    ),
                    (measures.sum(axis=1).argmax(), "ignores weights", "Multiply by each weight."),
                ]
                why = diagnose(got, suspects, "Add up weight * feature(grid) over every feature.")
            raise trial.mistake(*why, **lines)
    return "It picked the highest weighted sum every time."
