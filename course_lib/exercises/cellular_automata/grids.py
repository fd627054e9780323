"""The checks of the three ways to write a step, and of `lifespan`."""

import sys
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.ndimage import convolve

from course_lib.exercises.cellular_automata import stand_ins
from course_lib.exercises.cellular_automata.cells import BLINKER
from course_lib.exercises.results import Suspect, as_numbers, diagnose, matches, one_number, picture
from course_lib.exercises.trial import Trial
from course_lib.exercises.verdict import Mistake, reworded
from course_lib.games import life

LARGE = (40, 40)


def judge_step(trial: Trial, rng: Generator) -> str:
    trial.supply(count_neighbours=stand_ins.count_neighbours, next_state=stand_ins.next_state)
    with reworded(
        "Work on a .copy()", "It changed grid. Read from grid, and write to a new array."
    ):
        return f"{_judge_grids(trial, rng)}, with every cell changing at the same moment."


def judge_step_numpy(trial: Trial, rng: Generator) -> str:
    said = _judge_grids(trial, rng)
    if _uses_scipy(trial, rng):
        message = "Right, but it uses SciPy, which is the next exercise. Here, add up slices."
        raise Mistake("uses SciPy", message)
    return f"{said}, with no loop over the cells."


def judge_step_scipy(trial: Trial, rng: Generator) -> str:
    said = _judge_grids(trial, rng)
    if not _uses_scipy(trial, rng):
        raise Mistake("no SciPy", "Right, but let SciPy count the neighbours: call convolve2d.")
    return f"{said}, and SciPy did the counting."


def _judge_grids(trial: Trial, rng: Generator) -> str:
    trial.drawn["grid"] = picture
    on_the_edge = np.roll(np.pad(BLINKER, 1), -2, axis=0)
    grids = [np.pad(BLINKER, 1), on_the_edge, np.ones((3, 3), int)]
    grids += [rng.integers(2, size=shape) for shape in ((5, 5), (4, 7), (7, 4), (9, 9), (9, 9))]
    for grid in grids:
        result, expected = trial(grid=grid), life.run(grid, 1)
        if (got := as_numbers(result, grid.shape)) is None:
            raise trial.mistake(
                "wrong shape",
                f"It should return a grid of the same shape, {grid.shape}, not {np.shape(result)}.",
            )
        if not np.isin(got, (0, 1)).all():
            raise trial.mistake("not cells", "Every cell of the result should be 0 or 1.")
        if not matches(got, expected):
            why = diagnose(got, _wrong_steps(grid), "Some cells are wrong. Compare the pictures.")
            raise trial.mistake(*why, got=picture(got), expected=picture(expected))
    # Its result is its next input.
    if not isinstance(result, np.ndarray):
        raise trial.mistake("not an array", "Nearly: return it as np.array(...), to step again.")
    try:
        steps_again = matches(trial(grid=result), life.run(result, 1))
    except Mistake:
        steps_again = False
    if not steps_again:
        raise Mistake(
            "cannot step twice",
            f"One step is right, but it returns a grid of {result.dtype}, and goes wrong when it "
            "is given that grid for the next step. End with .astype(int).",
        )
    return f"All {len(grids)} grids are right"


def _wrong_steps(grid: Any) -> Iterator[Suspect]:
    def by(counts: Any) -> Any:
        return (counts == 3) | (counts == 2) & (grid == 1)

    yield grid, "unchanged", "Nothing changed. Are the new states stored in the grid you return?"
    in_place = grid.copy()
    for place in np.ndindex(grid.shape):
        neighbours = stand_ins.count_neighbours(in_place, *place)
        in_place[place] = stand_ins.next_state(in_place[place], neighbours)
    message = "Later cells see earlier ones' new states. Read the old grid, and write the new."
    yield in_place, "updates in place", message
    dead, wrapped = (convolve(grid, np.ones((3, 3)), mode=mode) for mode in ("constant", "wrap"))
    yield by(dead), "counts itself", "Each cell is being counted as its own neighbour."
    yield by(wrapped - grid), "wraps round", "The edges wrap round. Beyond them should be dead."
    counts = dead - grid
    yield counts == 3, "no survival", "A live cell with two neighbours should live on."
    message = "A dead cell with two neighbours should stay dead."
    yield (counts == 2) | (counts == 3), "births with two", message
    for border in (grid.copy(), np.zeros_like(grid)):
        border[1:-1, 1:-1] = by(counts)[1:-1, 1:-1]
        yield border, "skips the edges", "The cells along the edges need new states too."


def _uses_scipy(trial: Trial, rng: Generator) -> bool:
    """Watch it step a large grid. A loop over the cells is a Mistake."""
    lines, modules = 0, set()

    def trace(frame: Any, event: str, _: object) -> Any:
        nonlocal lines
        lines += event == "line"
        modules.add(module := str(frame.f_globals.get("__name__")).partition(".")[0])
        return None if module in ("numpy", "scipy", "course_lib") else trace

    grid, tracer = rng.integers(2, size=LARGE), sys.gettrace()
    sys.settrace(trace)
    try:
        trial(grid=grid)
    finally:
        sys.settrace(tracer)
    if lines > grid.size:
        raise Mistake(
            "loops over cells",
            f"Right, but on {grid.size:,} cells it ran {lines:,} lines of Python, and that is "
            "what is slow. Work on whole arrays. A loop over the eight directions is fine.",
        )
    return "scipy" in modules


def judge_lifespan(trial: Trial, rng: Generator) -> str:
    trial.drawn["grid"] = picture
    steps = ("step", "step_numpy", "step_scipy")
    trial.supply(**dict.fromkeys(steps, lambda grid: stand_ins.step_numpy(grid.astype(int))))
    cases = [(np.ones((2, 2), int), 50), (BLINKER, 50), (np.eye(3, dtype=int), 50)]
    cases.append((np.pad(life.pattern("pulsar").cells, 1).astype(int), 50))
    cases += [(rng.integers(2, size=(8, 8)), limit) for limit in (300, 4) for _ in range(8)]
    cases.append((BLINKER.astype(np.uint8), 50))  # as the library makes them
    for grid, limit in cases:
        got = one_number(trial, trial(grid=grid, limit=limit), ": a count of grids.")
        expected = stand_ins.lifespan(grid, limit)
        if got != expected:
            off = "One out. Count the different grids, with the first one and without the repeat."
            types = "Equal grids of two types have different bytes: use .astype(bool).tobytes()."
            suspects = [
                (
                    1,
                    "never steps",
                    "It never moves on. Keep the new grid: grid = step_numpy(grid).",
                ),
                (limit + 1, "ignores the limit", "It goes one past `limit`. Use <, not <=."),
                (got if grid.dtype == np.uint8 else -1, "compares types", types),
                (limit, "misses the repeat", "Compare with every earlier grid, to see a repeat."),
                (expected + 1, "off by one", off),
                (expected - 1, "off by one", off),
                (stand_ins.lifespan(grid, 999), "ignores the limit", "It should stop at `limit`."),
            ]
            why = diagnose(got, suspects, "Count the different grids until one comes round again.")
            raise trial.mistake(*why, expected=str(expected))
    return f"It timed all {len(cases)} grids correctly, whatever their period."
