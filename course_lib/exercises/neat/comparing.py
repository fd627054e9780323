"""The checks of `line_up`, `compatibility` and `speciate`."""

import warnings
from collections.abc import Set
from typing import Any

import numpy as np
from numpy.random import Generator

from course_lib.evolution.neat import Genome
from course_lib.exercises.neat.cases import SMALL_A, SMALL_B, genome_text, random_genome
from course_lib.exercises.neat.stand_ins import compatibility, line_up, speciate
from course_lib.exercises.results import as_numbers, require
from course_lib.exercises.trial import Trial, brief
from course_lib.exercises.verdict import Mistake


def _pairs(rng: Generator) -> list[tuple[Genome, Genome]]:
    sizes = rng.integers(1, 10, (12, 2)).tolist()
    pairs = [(random_genome(rng, a), random_genome(rng, b)) for a, b in sizes]
    return [(SMALL_A, SMALL_B), (SMALL_B, SMALL_A), *pairs]


def judge_line_up(trial: Trial, rng: Generator) -> str:
    trial.drawn = dict.fromkeys("ab", lambda genome: f"the numbers {sorted(genome)}")
    for a, b in [*_pairs(rng), ({}, SMALL_A), (SMALL_B, {}), ({}, {})]:
        try:
            result = trial(a=a, b=b)
        except Mistake as fault:
            if a and b:
                raise
            raise trial.mistake(
                "empty genome", "A genome may be empty: max(a, default=-1)."
            ) from fault
        kinds = list, tuple, Set, np.ndarray
        is_three = isinstance(result, list | tuple) and len(result) == 3
        if not is_three or not all(isinstance(part, kinds) for part in result):
            message = "Return three lists of innovation numbers: matching, disjoint and excess."
            raise trial.mistake("not three lists", message)
        got, right = [sorted(part) for part in result], list(line_up(a, b))
        if got == right:
            continue
        if got[0] != right[0]:
            why = "wrong matching", "The first list has the numbers that are in both genomes."
        elif got[1:] == right[:0:-1]:
            why = "swapped", "Disjoint comes second. Excess numbers are the ones past the border."
        elif sorted(got[1] + got[2]) != sorted(right[1] + right[2]):
            why = (
                "one side only",
                "Some are lost. Look in both genomes, and count the border as disjoint.",
            )
        else:
            why = "wrong border", "The border is the lower of the two genomes' highest numbers."
        raise trial.mistake(*why, expected=brief(tuple(right)))
    return "Every gene is matching, disjoint or excess."


def judge_compatibility(trial: Trial, rng: Generator) -> str:
    trial.supply(line_up=line_up)
    trial.drawn = dict.fromkeys("ab", genome_text)
    strangers = {4: SMALL_A[4]}, SMALL_B
    pairs = [pair for pair in _pairs(rng) if pair[0].keys() & pair[1].keys()]
    for a, b in [*pairs, strangers, ({}, SMALL_A), ({}, {})]:
        (matching, disjoint, excess), c = line_up(a, b), (1.0, 3.0, 0.4)
        gaps = np.array([a[n].weight - b[n].weight for n in matching])
        if not matching:
            _require_finite(trial, a, b, c)
        counted, gaps = len(excess) + 3 * len(disjoint), gaps if matching else np.zeros(1)
        suspects = [
            (
                counted + 0.4 * abs(gaps).sum(),
                "sums the gaps",
                "Take the mean of the weights' gaps.",
            ),
            (counted + 0.4 * gaps.mean(), "signed gaps", "A gap is never negative: use abs."),
            (
                counted + 0.4 * abs(gaps.mean()),
                "signed gaps",
                "Take abs of each gap, then the mean.",
            ),
            (counted, "ignores weights", "Add c_weight × the mean gap of the matching weights."),
            (
                compatibility(a, b, (3, 1, 0.4)),
                "swapped",
                "c_excess is first, and then c_disjoint.",
            ),
        ]
        rule = "It is c_excess × excess genes + c_disjoint × disjoint genes + c_weight × mean gap."
        require(trial, trial(a=a, b=b, coefficients=c), compatibility(a, b, c), suspects, rule)
    return "It counts the unmatched genes, and is finite even between strangers."


def _require_finite(trial: Trial, a: Genome, b: Genome, coefficients: Any) -> None:
    message = "These have no gene in common, so there is no mean to take. Count that part as 0."
    try:
        with warnings.catch_warnings(action="ignore"):
            got = trial(a=a, b=b, coefficients=coefficients)
    except Mistake as fault:
        if not isinstance(fault.__cause__, ZeroDivisionError):
            raise
        got = None
    if as_numbers(got, ()) is None:
        raise trial.mistake("nothing in common", message)


def _gap(a: float, b: float) -> float:
    return abs(a - b)


def judge_speciate(trial: Trial, rng: Generator) -> str:
    trial.drawn = {"distance": lambda _: "abs(a - b), since these genomes are just numbers"}
    calls = []

    def distance(a: float, b: float) -> float:
        calls.append((a, b))
        return _gap(a, b)

    cases = [([1, 9, 20, 22, 12], [0, 10], 3), ([4, 3, 30, 32, 34], [0, 5], 4), ([5, 6, 50], [], 2)]
    for _ in range(10):
        cases.append((rng.integers(40, size=12).tolist(), rng.integers(40, size=3).tolist(), 5))
    for genomes, known, threshold in cases:
        given = {"genomes": genomes, "representatives": known, "distance": distance}
        got, right = trial(**given, threshold=threshold), speciate(genomes, known, _gap, threshold)
        if not isinstance(got, list | tuple | np.ndarray) or np.asarray(got).dtype.kind not in "iu":
            raise trial.mistake("not numbers", "Return a list, with a species number a genome.")
        if not calls:
            raise trial.mistake(
                "ignores distance", "Call `distance`: real genomes are not numbers."
            )
        late = [
            label + (label == max([len(known) - 1, *right[:i]]) + 1)
            for i, label in enumerate(right)
        ]
        alone = [speciate([genome], known, _gap, threshold)[0] for genome in genomes]
        apart = np.add(alone, np.cumsum(np.equal(alone, len(known))) - 1)
        apart = np.where(np.equal(alone, len(known)), apart, alone)
        founding = "A genome that founds a species becomes its representative, for those after it."
        suspects = [
            (late, "numbered late", "A new species' number is the length before you append."),
            (alone, "forgets founders", founding),
            (apart, "forgets founders", founding),
            (speciate(genomes, known, _gap, threshold + 0.5), "<=", "Near is under the threshold."),
            (speciate(genomes, [], _gap, threshold), "starts afresh", "Begin with the known ones."),
        ]
        rule = "Join the first species that is near enough, even if a later one is nearer."
        require(trial, got, right, suspects, rule)
    return "Each joins the first species that is near enough, or founds its own."
