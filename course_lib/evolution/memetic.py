"""Local search inside a genetic algorithm: the fittest improve themselves before they breed."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray

from course_lib.evolution.draws import below
from course_lib.evolution.genes import Discrete, Population
from course_lib.evolution.selection import as_fitness, fittest
from course_lib.support.validation import flag, number, settle, whole_number

Scores = NDArray[np.float64]
Evaluate = Callable[[Population], ArrayLike]  # a fitness for each row


@dataclass(frozen=True)
class LocalSearch:
    steps: int = 30  # neighbours that each climber tries
    refined_share: float = 0.1  # the fittest this share of the population climb
    inherit: bool = True  # the improved genes, as Lamarck thought; or only the score (Baldwin)

    def __post_init__(self) -> None:
        settle(
            self,
            steps=whole_number("steps", self.steps, 0, 10_000),
            refined_share=number("refined_share", self.refined_share, 0, 1),
            inherit=flag("inherit", self.inherit),
        )

    def climbers(self, population: int) -> int:
        return round(self.refined_share * population)


def neighbours(population: Population, genes: Discrete, rng: Generator) -> Population:
    """One small change to each row: a gene becomes another, or it swaps with the next."""
    count, length = population.shape
    changed, rows = population.copy(), np.arange(count)
    swaps = rng.random(count) < (0.5 if length > 1 else 0)
    places = (rng.random(count) * (length - swaps)).astype(np.int64)
    old = population[rows, places]
    other = (old + 1 + below(genes.choices - 1, count, rng)) % genes.choices
    changed[rows, places + swaps] = old
    changed[rows, places] = np.where(swaps, population[rows, places + swaps], other)
    return changed


def hill_climb(
    population: Population,
    fitness: ArrayLike,
    evaluate: Evaluate,
    genes: Discrete,
    steps: int,
    rng: Generator,
) -> tuple[Population, Scores]:
    """Every row tries a neighbour `steps` times, and moves there if it is at least as good."""
    climbers, heights = np.array(population), as_fitness(fitness)
    for _ in range(steps):
        tried = neighbours(climbers, genes, rng)
        scores = as_fitness(evaluate(tried))
        moves = scores >= heights  # a level step may lead on to a rise
        climbers[moves], heights[moves] = tried[moves], scores[moves]
    return climbers, heights


def refine(
    population: Population,
    fitness: ArrayLike,
    evaluate: Evaluate,
    genes: Discrete,
    settings: LocalSearch,
    rng: Generator,
) -> tuple[Population, Scores]:
    """The population and fitness to breed from, once the fittest have climbed."""
    population, scores = np.array(population), as_fitness(fitness)
    chosen = fittest(scores, settings.climbers(len(population)))
    if len(chosen):
        learned, scores[chosen] = hill_climb(
            population[chosen], scores[chosen], evaluate, genes, settings.steps, rng
        )
        if settings.inherit:
            population[chosen] = learned
    return population, scores
