"""The exercises on the replay buffer."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator

from course_lib.exercises import Known, Trial, compare, exercise_for, forms
from course_lib.exercises.chance import DRAWS, percentages, plausible, require_repeatable
from course_lib.exercises.comparing import Case
from course_lib.exercises.trial import brief
from course_lib.textbook import deep_q_learning as textbook
from course_lib.textbook.deep_q_learning import Array, Buffer


def _shown(buffer: Buffer) -> str:
    return f"capacity {buffer.capacity}, and now the items {brief(buffer.items)}"


@exercise_for(
    textbook.store_transition,
    "If len(buffer.items) is less than buffer.capacity, append. Otherwise overwrite one item.",
    "Once it is full, the oldest item is at the index buffer.count % buffer.capacity. Add 1 to "
    "buffer.count at the end of every call.",
)
def ex1(trial: Trial, rng: Generator) -> str:
    trial.may_return_none, trial.drawn["buffer"] = True, _shown

    def contents(call: Callable[..., object], case: Case) -> str:
        buffer = Buffer(case["capacity"])
        for number in range(1, case["stored"] + 1):
            call(buffer=buffer, transition=(f"step {number}",))
        items = sorted(map(brief, buffer.items), key=lambda text: (len(text), text))
        return f"a count of {buffer.count}, and " + (", ".join(items) or "no items")

    sizes = (3, 1), (3, 3), (3, 4), (3, 5), (1, 3), (4, 11), (5, 12)
    compare(
        trial,
        [{"capacity": capacity, "stored": stored} for capacity, stored in sizes],
        Known("never forgets", "The buffer grows past its capacity. When it is full, replace the "
              "oldest item.", {"len(buffer.items) < buffer.capacity": "True"}),
        Known("one too many", "It holds one item more than its capacity. Use < and not <=.",
              {" < ": " <= "}),
        Known("does not count", "buffer.count stays 0. Add 1 to it in every call.",
              {"count += 1": "count += 0"}),
        Known("counts only when full", "Add 1 to buffer.count in every call, and not only when "
              "the buffer is full.", {"    buffer.count += 1": "        buffer.count += 1"}),
        Known("always the first", "It always overwrites the first item, which is the oldest only "
              "once. Move on by one place each time.", {"buffer.count % buffer.capacity": "0"}),
        Known("counts first", "It overwrites the item after the oldest. Add 1 to buffer.count "
              "after you have used it.", {"[buffer.count %": "[(buffer.count + 1) %"}),
        rule="The buffer must hold the newest transitions, up to its capacity, and buffer.count "
        "must be the number of calls.",
        observe=contents,
    )  # fmt: skip
    return "It keeps the newest transitions."


def _filled(count: int, capacity: int, stored: int) -> Buffer:
    """Return a buffer in which each transition's parts show which one it is."""
    buffer = Buffer(capacity)
    buffer.count = stored
    buffer.items = [
        (np.array([n, -n], float), n % 2, 10.0 * n, np.array([n + 0.5, n]), n % 3 == 0)
        for n in range(count)
    ]
    return buffer


def _drawn(trial: Trial, buffer: Buffer, size: int, rng: Generator) -> Array:
    """Return the indices of the items that the answer drew, after checking its arrays."""
    before = list(buffer.items)
    result = forms.ListOf(forms.numbers)(trial(buffer=buffer, size=size, rng=rng))
    if len(buffer.items) != len(before) or any(map(np.any, _differences(before, buffer.items))):
        raise trial.mistake("changes the buffer", "It changed buffer.items. Only read from it.")
    expected = [(size, *np.shape(part)) for part in before[0]]
    is_arrays = isinstance(result, list) and all(isinstance(each, np.ndarray) for each in result)
    if not (isinstance(result, list) and is_arrays and [a.shape for a in result] == expected):
        raise trial.mistake(
            "wrong shape",
            f"Return {len(expected)} arrays, one for each part of an item, and each with {size} "
            "rows. zip(*chosen) turns a list of tuples into a tuple for each part.",
            expected=f"the shapes {', '.join(map(str, expected))}",
        )
    indices = result[0].reshape(size, -1)[:, 0].astype(int) % len(before)
    for row, index in enumerate(indices[:50]):
        if not all(map(np.array_equal, before[index], [each[row] for each in result])):
            raise trial.mistake(
                "parts are mixed up",
                "A row mixes the parts of different items. Draw the indices once, and use the "
                "same ones for every part.",
            )
    return indices


def _differences(first: list[Any], second: list[Any]) -> list[bool]:
    return [a is not b for a, b in zip(first, second, strict=True)]


@exercise_for(
    textbook.sample_minibatch,
    "rng.integers(len(buffer.items), size=size) gives the indices. Make a list of those items. "
    "Do not use buffer.count or buffer.capacity, which may be more than the list's length.",
    "zip(*chosen) gives a tuple of all the states, then one of all the actions, and so on. Turn "
    "each into an array with np.array.",
    gives=forms.ListOf(forms.numbers),
)
def ex2(trial: Trial, rng: Generator) -> str:
    trial.drawn["buffer"] = lambda buffer: (
        f"{len(buffer.items)} items of {len(buffer.items[0])} parts, with the capacity "
        f"{buffer.capacity} and the count {buffer.count}"
    )
    for count, capacity, stored in ((4, 4, 4), (3, 10, 3), (5, 5, 23)):
        _drawn(trial, _filled(count, capacity, stored), 2, rng)
    triples = _filled(4, 4, 4)
    triples.items = [item[:3] for item in triples.items]
    _drawn(trial, triples, 2, rng)
    for count, capacity, stored in ((4, 10, 4), (5, 5, 23)):
        buffer = _filled(count, capacity, stored)
        indices = np.concatenate([_drawn(trial, buffer, 30, rng) for _ in range(DRAWS // 30)])
        counts = np.bincount(indices, minlength=count)
        repeats = np.count_nonzero(np.diff(indices) == 0)
        if not (plausible(counts, DRAWS, 1 / count) and plausible(repeats, DRAWS - 1, 1 / count)):
            raise trial.mistake(
                "not uniform",
                "Each draw must choose any item with equal probability, whatever came before.",
                got=f"the items in {percentages(counts / DRAWS)} of the draws",
            )
    require_repeatable(lambda own: _drawn(trial, _filled(9, 9, 9), 3, own))
    return "It draws whole transitions, uniformly."
