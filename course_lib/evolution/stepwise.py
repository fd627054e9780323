"""Put a learner's breeding, written one child at a time, inside GeneticAlgorithm."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from course_lib.evolution.genes import Genes, Population
from course_lib.evolution.genetic import Breed, GeneticSettings
from course_lib.evolution.selection import fittest

NextGeneration = Callable[[Population, NDArray[np.float64], int, float, int, Generator], Any]
MakeChild = Callable[[Population, Population, float, float, Generator], Any]


def breed_with(next_generation: NextGeneration) -> Breed:
    """A `breed` from `next_generation(population, scores, size, rate, elites, rng)`.

    That function keeps the population's size, so a change of size is made here, beforehand.
    """

    def breed(
        population: Population,
        fitness: NDArray[np.float64],
        genes: Genes,
        settings: GeneticSettings,
        rng: Generator,
    ) -> Any:
        kept = _resized(fitness, settings.population, rng)
        knobs = settings.tournament_size, settings.mutation_rate, settings.elites
        children = next_generation(population[kept], fitness[kept], *knobs, rng)
        if children is None:
            raise ValueError("next_generation returned nothing. Is its `return` missing?")
        children = list(children)
        if len(children) != len(kept):
            raise ValueError(f"next_generation made {len(children)} children, not {len(kept)}.")
        if any(np.shape(child) != (genes.length,) for child in children):
            raise ValueError(
                f"next_generation made a child that is not a row of {genes.length} genes. "
                "Do the checks of crossover and mutate pass?"
            )
        return children

    return breed


def breed_by_child(make_child: MakeChild) -> Breed:
    """A `breed` in which `make_child(mother, father, rate, sigma, rng)` crosses and mutates."""

    def breed(
        population: Population,
        fitness: NDArray[np.float64],
        genes: Genes,
        settings: GeneticSettings,
        rng: Generator,
    ) -> Any:
        select, needed = settings.operators[0], settings.population - settings.elites
        couples = population[np.reshape(select(fitness, 2 * needed, rng), (needed, 2))]
        rate, sigma = settings.mutation_rate, settings.sigma
        children = [make_child(mother, father, rate, sigma, rng) for mother, father in couples]
        if any(np.shape(child) != (genes.length,) for child in children):
            raise ValueError(f"make_child must return a row of {genes.length} numbers.")
        return [*population[fittest(fitness, settings.elites)], *children]

    return breed


def _resized(fitness: NDArray[np.float64], size: int, rng: Generator) -> NDArray[np.intp]:
    """Which members make up a population of `size`. The best is always among them."""
    members = np.arange(len(fitness))
    if size == len(members):
        return members
    best = fitness.argmax()
    return np.resize([best, *rng.permutation(members[members != best])], size)
