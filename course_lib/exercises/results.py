"""Make sense of what an answer returned, and recognise which mistake would have returned it."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from course_lib.exercises.trial import Trial, brief

Suspect = tuple[Any, str, str]  # what a known mistake returns, its name, and what to say


def as_numbers(value: Any, shape: tuple[int, ...]) -> Any:
    """`value` as an array of finite floats, or None if it is not one of this shape."""
    try:
        array = np.asarray(value)
    except ValueError:
        return None
    is_right = array.shape == shape and array.dtype.kind in "biuf" and np.isfinite(array).all()
    return array.astype(float) if is_right else None


def one_number(trial: Trial, result: Any, detail: str = ".") -> float:
    if (got := as_numbers(result, ())) is None:
        raise trial.mistake("not a number", f"It should return one number{detail}")
    return float(got)


def as_pair(value: Any) -> tuple[Any, Any]:
    """The two things that were returned, or two Nones."""
    is_sequence = isinstance(value, tuple | list) or np.ndim(value) > 1
    return (value[0], value[1]) if is_sequence and len(value) == 2 else (None, None)


def matches(got: Any, expected: Any) -> bool:
    return np.shape(got) == np.shape(expected) and np.allclose(got, expected)


def diagnose(got: Any, suspects: Iterable[Suspect], otherwise: str) -> tuple[str, str]:
    """The name and message of the first known mistake that gives `got`."""
    found = ((name, message) for value, name, message in suspects if matches(got, value))
    return next(found, ("wrong answer", otherwise))


def picture(grid: Any) -> str:
    return "\n".join(" ".join("#" if cell else "." for cell in row) for row in grid)


def require(
    trial: Trial, result: Any, expected: Any, suspects: Iterable[Suspect], otherwise: str
) -> None:
    """The result must be these numbers. If it is what a known mistake gives, say which."""
    shape, lines = np.shape(expected), {"expected": brief(expected)}
    if shape == ():
        result = one_number(trial, result)
    if (got := as_numbers(result, shape)) is None:
        wanted = f"{shape[0]} numbers in a flat array" if len(shape) == 1 else f"shape {shape}"
        raise trial.mistake("wrong shape", f"It should return {wanted}, all finite.", **lines)
    if not matches(got, expected):
        raise trial.mistake(*diagnose(got, suspects, otherwise), **lines)
