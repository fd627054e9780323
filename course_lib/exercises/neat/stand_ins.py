"""The library's versions, in the shapes that the exercises ask for."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from course_lib.evolution.neat import Genome, variation
from course_lib.evolution.neat.genes import as_genome, as_row, with_room
from course_lib.evolution.neat.own_code import first_near as speciate

__all__ = ["compatibility", "cross_genomes", "line_up", "speciate", "split_link"]

_ONLY = np.zeros(1, np.int64)


def split_link(genome: Genome, number: int, neuron: int, first: int) -> Genome:
    table, place = with_room(as_row(genome)[None], 2), sorted(genome).index(number)
    variation.split_links(table, _ONLY, _ONLY + place, _ONLY + neuron, _ONLY + first)
    return as_genome(table[0])


def line_up(a: Genome, b: Genome) -> tuple[list[int], list[int], list[int]]:
    border, odd = min(max(a, default=-1), max(b, default=-1)), sorted(a.keys() ^ b.keys())
    return (
        sorted(a.keys() & b.keys()),
        [n for n in odd if n <= border],
        [n for n in odd if n > border],
    )


def cross_genomes(fitter: Genome, weaker: Genome, from_weaker: float, rng: Generator) -> Genome:
    is_taken = {number: rng.random() < from_weaker for number in fitter if number in weaker}
    return {number: (weaker if is_taken.get(number) else fitter)[number] for number in fitter}


def compatibility(a: Genome, b: Genome, coefficients: Sequence[float]) -> float:
    (matching, disjoint, excess), (c_excess, c_disjoint, c_weight) = line_up(a, b), coefficients
    gap = sum(abs(a[n].weight - b[n].weight) for n in matching) / max(len(matching), 1)
    return c_excess * len(excess) + c_disjoint * len(disjoint) + c_weight * gap
