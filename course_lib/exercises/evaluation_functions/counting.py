"""The checks of `material` and `placement`."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from course_lib.exercises.evaluation_functions.stand_ins import material, placement
from course_lib.exercises.results import Suspect, diagnose, matches, one_number
from course_lib.exercises.searching import wandered
from course_lib.exercises.trial import Trial, brief
from course_lib.exercises.verdict import reworded
from course_lib.games import Chess
from course_lib.players.chess import VALUES

SMALL = ("4k3/8/8/8/8/8/1P6/4K3 w", "4k3/8/2n5/8/8/8/8/R3K3 w", "3qk3/6p1/8/8/8/8/1B3P2/6K1 b")
WRAPS = (
    "A negative index counts from the end, with no error. For one of their pieces, the kind is "
    "-piece."
)
ROWS = "It has a whole row where it expects one piece. Loop over grid.flat, and not over grid."
ADDS = "Their pieces are being added. Subtract them."


def _grids(rng: Generator) -> Iterator[Any]:
    yield from (Chess.parse(fen).grid() for fen in SMALL)
    yield from (wandered(Chess(), plies, rng).grid() for plies in (0, 25, 50, 81, 120))


def _drawn(grid: Any) -> str:
    return "\n".join(" ".join(f"{piece or '.':>2}" for piece in row) for row in grid.tolist())


def _common(right: float, mine: float, wrapped: float, wrapped_theirs: float) -> list[Suspect]:
    return [
        (2 * mine - right, "adds theirs", ADDS),
        (mine, "only mine", "That is only your own pieces. Subtract theirs, which are negative."),
        (-right, "wrong sign", "That is the wrong way round: yours count for, and theirs against."),
        (wrapped + wrapped_theirs, "negative index", WRAPS),
        (wrapped - wrapped_theirs, "negative index", WRAPS),
    ]


def judge_material(trial: Trial, rng: Generator) -> str:
    trial.drawn["grid"] = _drawn
    for number, grid in enumerate(_grids(rng)):
        values = np.array(VALUES if number < 2 else [0, *rng.integers(50, 999, 5), 0])
        with reworded("a whole array", ROWS):
            got, right = one_number(trial, trial(grid=grid, values=values)), material(grid, values)
        if not matches(got, right):
            mine = material(grid.clip(0), values)
            suspects = _common(right, mine, mine, values[grid[grid < 0]].sum())
            suspects += [
                (grid.sum(), "adds the kinds", "A kind is only a name. Look it up in `values`."),
                (material(grid, VALUES), "fixed values", "Use the `values` that it is given."),
            ]
            why = diagnose(got, suspects, "Add the value of each of yours, and subtract theirs.")
            raise trial.mistake(*why, expected=brief(right))
    return "It counts both sides, with any values."


def judge_placement(trial: Trial, rng: Generator) -> str:
    trial.drawn |= {"grid": _drawn, "tables": lambda _: "a different number for every square"}
    for grid in _grids(rng):
        tables = np.zeros((7, 8, 8), int)
        tables[1:] = rng.permutation(384).reshape(6, 8, 8) - 192
        got, right = one_number(trial, trial(grid=grid, tables=tables)), placement(grid, tables)
        if not matches(got, right):
            looked_up = (
                f"{'+' if p > 0 else '-'} tables[{abs(p)}, {r if p > 0 else 7 - r}, {c}]"
                for (r, c), p in np.ndenumerate(grid)
                if p
            )
            how = f", which is {' '.join(looked_up)}" * int(np.count_nonzero(grid) < 8)
            why = diagnose(got, _misplaced(grid, tables), "Compare it with the look-ups below.")
            raise trial.mistake(*why, expected=brief(right) + how)
    return "Each side reads the tables from its own end of the board."


def _misplaced(grid: Any, tables: Any) -> list[Suspect]:
    mine, theirs = placement(grid.clip(0), tables), grid.clip(None, 0)
    rows, columns = np.nonzero(theirs)
    wrapped = tables[theirs[rows, columns], 7 - rows, columns].sum()
    upside_down = "Their home is row 0, so their pieces must read the table from the other end: "
    return [
        *_common(placement(grid, tables), mine, mine, wrapped),
        (mine + placement(theirs[::-1], tables), "not mirrored", upside_down + "row 7 - row."),
        (
            mine + placement(theirs[:, ::-1], tables),
            "rotated",
            "Mirror only the row. Both queens start in column 3, so columns stay as they are.",
        ),
        (
            placement(grid, tables[:, ::-1]),
            "mirrors mine",
            "It is their pieces that use 7 - row. Yours use the row as it is.",
        ),
        (placement(grid, tables.swapaxes(1, 2)), "column first", "Index by row, and then column."),
    ]
