"""The lessons that this copy of the course has, as they were before anyone worked in them."""

import importlib
import json
import re
from functools import cache
from typing import Any

from course_lib.support.paths import course_root

# Every lesson has its checks in the library, even in a copy that was released without it.
LESSONS = (
    *("00_start_here", "01_cellular_automata", "02_genetic_algorithms", "03_memetic_algorithms"),
    *("04_evolving_heuristics", "05_evolution_strategies", "06_minimax", "07_alpha_beta"),
    *("08_evaluation_functions", "09_iterative_deepening", "10_expectimax"),
    *("11_monte_carlo_tree_search", "12_learning_from_games", "13_td_leaf", "14_neuroevolution"),
    *("15_coevolution", "16_neat", "17_neat_self_play", "18_tournaments"),
)


def choose(text: str | None) -> list[str]:
    """The lessons in a list such as "02,06-09". With none, all of them."""
    if text is None:
        return list(LESSONS)
    numbers: set[int] = set()
    for part in re.split(r"[,\s]+", re.sub(r"\s*[-–]\s*", "-", text.strip(", "))):
        ends = (
            [int(end) for end in part.split("-")] if re.fullmatch(r"\d\d?(-\d\d?)?", part) else []
        )
        if not ends or not ends[0] <= ends[-1] < len(LESSONS):
            raise ValueError(
                f"{part!r} is not a lesson, or a range of them. They go from 00 to "
                f"{len(LESSONS) - 1}. List them like this: 02,06-09"
            )
        numbers.update(range(ends[0], ends[-1] + 1))
    return [LESSONS[number] for number in sorted(numbers)]


def blank_notebook(lesson: str) -> dict[str, Any]:
    """From its source if that is here, since the one in notebooks/ may have been worked in."""
    root = course_root()
    if (source := root / f"solutions/src/{lesson}.py").exists():
        from course_lib.kit.lesson import student_notebook

        return student_notebook(source)
    if (root / "launch.py").exists() and not root.name.startswith("_"):
        raise ValueError("This is a student copy. Use a clone of the course, or its wheel.")
    return json.loads((root / f"notebooks/{lesson}.ipynb").read_text(encoding="utf-8"))


@cache
def exercises_of(lesson: str) -> dict[str, Any]:
    """Each Exercise by its name, in order."""
    module = importlib.import_module(f"course_lib.exercises.{lesson[3:]}")
    found = (value for name, value in sorted(vars(module).items()) if re.fullmatch(r"ex\d", name))
    return {exercise.name: exercise for exercise in found}


def text_of(cell: Any) -> str:
    source = cell.get("source", "")
    return "".join(map(str, source)) if isinstance(source, list) else str(source)
