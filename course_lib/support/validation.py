"""Refuse bad input at once, with a message that names the cause and the fix."""

import difflib
import math
from collections.abc import Collection
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

MAX_SEED = 2**63 - 1
_NUMBERS = (int, float, np.integer, np.floating)


def whole_number(name: str, value: Any, low: int, high: int) -> int:
    if not (_is_number(value) and low <= value <= high and value == int(value)):
        raise ValueError(
            f"{name} must be a whole number from {low:,} to {high:,}, not {_shown(value)}."
        )
    return int(value)


def number(name: str, value: Any, low: float = -math.inf, high: float = math.inf) -> float:
    if not (_is_number(value) and low <= value <= high and abs(value) < 1e300):
        span = f"a number from {low:g} to {high:g}" if math.isfinite(high) else "a finite number"
        raise ValueError(f"{name} must be {span}, not {_shown(value)}.")
    return float(value)


def function(name: str, value: Any) -> Any:
    if not callable(value):
        raise ValueError(f"{name} must be a function, not {value!r:.60}.")
    return value


def finite_score(score: Any) -> float:
    """What a learner's fitness function returned, checked."""
    if score is None:
        raise ValueError("The fitness function returned nothing. Is a `return` missing?")
    if isinstance(score, np.ndarray | np.bool_) and score.ndim == 0:
        score = score.item()
    if not isinstance(score, Real) or not math.isfinite(score):
        fault = "NaN" if isinstance(score, Real) and math.isnan(score) else f"{score!r:.60}"
        raise ValueError(f"The fitness function must return one finite number, not {fault}.")
    return float(score)


def stray_choice(values: NDArray[Any], choices: int) -> Any:
    """The first value that is not a whole number from 0 to `choices - 1`, or None."""
    if values.size and values.dtype.kind in "iu" and values.min() >= 0 and values.max() < choices:
        return None
    strays = values[(values < 0) | (values >= choices) | (values != np.round(values))]
    return strays[0] if len(strays) else None


def flag(name: str, value: Any) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise ValueError(f"{name} must be true or false, not {_shown(value)}.")
    return bool(value)


def one_of(what: str, name: Any, known: Collection[str]) -> str:
    """Return `name` if it is known, or else suggest the nearest name that is."""
    if isinstance(name, str) and name in known:
        return name
    nearest = difflib.get_close_matches(str(name)[:60].lower(), list(known), n=1)
    guess = f" Did you mean {nearest[0]!r}?" if nearest else ""
    raise ValueError(f"There is no {what} {name!r:.60}.{guess} Choose from: {', '.join(known)}.")


def generator(seed: int | np.random.Generator) -> np.random.Generator:
    if isinstance(seed, np.random.Generator):
        return seed
    return np.random.default_rng(whole_number("seed", seed, 0, MAX_SEED))


def built(kind: Any, settings: Any) -> Any:
    """A dataclass of settings, from a dict that a file held."""
    if not isinstance(settings, dict):
        raise ValueError(f"Its settings must be names and values, not {settings!r:.60}.")
    return kind(**{one_of("setting", n, kind.__dataclass_fields__): v for n, v in settings.items()})


def settle(settings: object, **checked: Any) -> None:
    """Store checked values in a frozen dataclass, so that equal settings compare and save alike."""
    for name, value in checked.items():
        object.__setattr__(settings, name, value)


def _is_number(value: Any) -> bool:
    return isinstance(value, _NUMBERS) and not isinstance(value, bool)


def _shown(value: Any) -> str:
    return f"the text {value!r:.60}" if isinstance(value, str) else f"{value!s:.60}"
