"""Run a learner's version of a step. Theirs takes one dict at a time, and ours a whole table."""

from typing import Any

import numpy as np
from numpy.random import Generator

from course_lib.evolution.neat.genes import Genes, Genome, as_genome, as_row, blank
from course_lib.evolution.neat.network import check_shape
from course_lib.evolution.neat.settings import NeatSettings
from course_lib.evolution.neat.species import distances
from course_lib.evolution.neat.wiring import Ints
from course_lib.support.validation import number


def cross(children: Genes, who: Ints, mates: Genes, settings: Any, rng: Generator) -> None:
    for i, mate in zip(who, mates, strict=True):
        fitter = as_genome(children[i])
        child = settings.crossover(dict(fitter), as_genome(mate), settings.from_weaker, rng)
        row = _returned("crossover", child)
        if _ends(as_genome(row)) != _ends(fitter):
            raise ValueError("crossover must give the fitter parent's links. Does its check pass?")
        children[i, : len(row)] = row


def split_links(children: Genes, changes: Any, settings: Any, ends: tuple[int, int]) -> None:
    for i, place, neuron, first in np.transpose(changes).tolist():
        genome, link = as_genome(children[i]), int(children["innovation"][i, place])
        row = _returned("split", settings.split(dict(genome), link, neuron, first))
        if row["innovation"].tolist() != [*genome, first, first + 1]:
            raise ValueError("split must add two links, and lose none. Does its check pass?")
        check_shape(row, *ends)
        children[i] = blank(1)
        children[i, : len(row)] = row


def speciate(table: Genes, known: Genes, settings: NeatSettings, threshold: float) -> Ints:
    def distance(a: Genome, b: Genome) -> float:
        if settings.distance is None:
            return distances(as_row(a)[None], as_row(b)[None], settings.coefficients)[0]
        return number("What distance returns", settings.distance(a, b, settings.coefficients))

    genomes, representatives = [*map(as_genome, table)], [*map(as_genome, known)]
    chosen = settings.speciate or first_near
    labels = np.asarray(chosen(genomes, representatives, distance, threshold))
    is_sound = labels.shape == (len(table),) and labels.dtype.kind in "iu"
    if not is_sound or labels.min() < 0 or labels.max() >= len(known) + len(table):
        raise ValueError("speciate must give a species number for each genome, counting from 0.")
    return labels.astype(np.int64)


def first_near(genomes: Any, representatives: Any, distance: Any, threshold: float) -> list[int]:
    """Speciation by any distance."""
    known, labels = list(representatives), []
    for genome in genomes:
        near = (i for i, other in enumerate(known) if distance(genome, other) < threshold)
        labels.append(next(near, len(known)))
        if labels[-1] == len(known):
            known.append(genome)
    return labels


def _returned(name: str, genome: Any) -> Genes:
    try:
        return as_row(genome)
    except ValueError as fault:
        raise ValueError(f"{name} must return a genome. {fault}") from None


def _ends(genome: Genome) -> dict[int, Any]:
    return {innovation: link[:2] for innovation, link in genome.items()}
