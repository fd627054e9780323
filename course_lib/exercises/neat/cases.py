"""Genomes for the checks of lesson 16, and how to show them."""

from typing import Any

from numpy.random import Generator

from course_lib.evolution.neat import Genome, Link
from course_lib.exercises.trial import Trial, brief

SMALL_A = {0: Link(0, 3, 1.0), 1: Link(1, 3, -2.0), 4: Link(0, 5, 0.5)}
SMALL_B = {0: Link(0, 3, 2.0), 1: Link(1, 3, -4.5, False), 2: Link(2, 3, 1.5)}
SMALL_B |= {6: Link(1, 6, 1.0), 7: Link(6, 3, -1.0)}


def random_genome(rng: Generator, size: int) -> Genome:
    """A number always stands for the same link. They come in no order, as a dict allows."""
    return {
        number: Link(number % 3, 3 + number // 3, round(rng.uniform(-4, 4), 2), rng.random() < 0.8)
        for number in rng.permutation(14)[:size].tolist()
    }


def genome_text(genome: Any) -> str:
    if not is_genome(genome):
        return brief(genome)
    lines = (
        f"{number}: {link.source} → {link.target}, {link.weight}{'' if link.enabled else ', off'}"
        for number, link in genome.items()
    )
    return "\n".join(lines) or "no links"


def is_genome(value: Any) -> bool:
    return isinstance(value, dict) and all(isinstance(link, Link) for link in value.values())


def returned_genome(trial: Trial, result: Any) -> Genome:
    if not is_genome(result):
        raise trial.mistake("not a genome", "Return a dict from innovation numbers to Links.")
    return result
