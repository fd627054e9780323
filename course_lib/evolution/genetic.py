"""The genetic algorithm: keep the best, choose parents, cross them, mutate the children."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray

from course_lib.evolution.crossover import CROSSOVERS, Crossover, blend
from course_lib.evolution.genes import Discrete, Genes, Population
from course_lib.evolution.mutation import MUTATIONS, Mutation, gaussian
from course_lib.evolution.optimiser import MAX_POPULATION, Optimiser, check_size
from course_lib.evolution.selection import (
    MAX_TOURNAMENT,
    SELECTIONS,
    Selection,
    fittest,
    tournament,
    truncation,
)
from course_lib.support.validation import flag, number, one_of, settle, whole_number


@dataclass(frozen=True)
class GeneticSettings:
    """An operator is given by the name of one of ours, or is a function of your own."""

    population: int = 100
    elites: int = 1  # the best few, who pass to the next generation unchanged
    selection: str | Selection = "tournament"
    tournament_size: int = 3
    truncation_share: float = 0.2
    crossover: str | Crossover = "one_point"
    crossover_rate: float = 1.0  # pairs that do not cross are copied
    mutation: str | Mutation = "reset"
    mutation_rate: float = 0.02
    adaptive: bool = False  # lower the rate as more of the last generation succeed
    sigma: float = 0.1  # the size of a Gaussian mutation

    def __post_init__(self) -> None:
        population = whole_number("population", self.population, 2, MAX_POPULATION)
        settle(
            self,
            population=population,
            elites=whole_number("elites", self.elites, 0, population - 1),
            tournament_size=whole_number(
                "tournament_size", self.tournament_size, 1, MAX_TOURNAMENT
            ),
            truncation_share=number("truncation_share", self.truncation_share, 0, 1),
            crossover_rate=number("crossover_rate", self.crossover_rate, 0, 1),
            mutation_rate=number("mutation_rate", self.mutation_rate, 0, 1),
            adaptive=flag("adaptive", self.adaptive),
            sigma=number("sigma", self.sigma, 0, 1e9),
        )
        _ = self.operators  # refuses an unknown name now, and not in the middle of a run

    def rate_after(self, success: float) -> float:
        """The mutation rate for the children of a generation in which this share succeeded."""
        # The square root makes the first few successes, which are easily lost, count most.
        return self.mutation_rate * (1 - success**0.5 if self.adaptive else 1)

    @cached_property
    def operators(self) -> tuple[Selection, Crossover, Mutation]:
        """The three functions, with their own settings filled in."""

        def find(kind: str, choice: Any, ours: Mapping[str, Any]) -> Any:
            function = choice if callable(choice) else ours[one_of(kind, choice, ours)]
            if function is tournament:
                return partial(tournament, size=self.tournament_size)
            if function is truncation:
                return partial(truncation, share=self.truncation_share)
            return partial(gaussian, sigma=self.sigma) if function is gaussian else function

        return (
            find("selection", self.selection, SELECTIONS),
            find("crossover", self.crossover, CROSSOVERS),
            find("mutation", self.mutation, MUTATIONS),
        )


def breed(
    population: Population,
    fitness: NDArray[np.float64],
    genes: Genes,
    settings: GeneticSettings,
    rng: Generator,
) -> Population:
    """The next generation: the elites, then mutated children of selected parents."""
    select, crossover, mutate = settings.operators
    elites = population[fittest(fitness, settings.elites)]
    needed = settings.population - len(elites)
    pairs = (needed + 1) // 2

    parents = population.take(np.asarray(select(fitness, 2 * pairs, rng)), axis=0)
    mothers, fathers = parents[0::2], parents[1::2]
    # The parents are in no order, so the pairs that cross may as well be the first ones.
    crossing = rng.binomial(pairs, settings.crossover_rate)
    crossed = crossover(mothers[:crossing], fathers[:crossing], rng) if crossing else ()
    children = np.concatenate([*crossed, parents[2 * crossing :]])
    mutants = mutate(children[:needed], genes, settings.mutation_rate, rng)
    return np.concatenate([elites, mutants])


Breed = Callable[[Population, NDArray[np.float64], Genes, GeneticSettings, Generator], ArrayLike]
DEFAULTS = GeneticSettings()


class GeneticAlgorithm(Optimiser):
    """The first generation is random. `settings` may be replaced at any time."""

    _STATE = (*Optimiser._STATE, "success")

    def __init__(
        self,
        genes: Genes,
        settings: GeneticSettings = DEFAULTS,
        seed: int | Generator = 0,
        breed: Breed = breed,
    ) -> None:
        _check_fit(genes, settings)
        super().__init__(seed)
        self.genes, self.settings, self.breed = genes, settings, breed
        self.success = 0.0

    def tell(self, fitness: ArrayLike, success: float | None = None) -> None:
        """Give each member's fitness. An adaptive rate also needs the share that met the goal."""
        if success is None and self.settings.adaptive and self.waiting:
            raise ValueError(
                "An adaptive mutation rate falls as more members succeed, so call "
                "tell(fitness, success=share), with the share that met the goal."
            )
        share = 0.0 if success is None else number("success", success, 0, 1)
        super().tell(fitness)
        self.success = share

    def _propose(self) -> Population:
        settings = self.settings
        _check_fit(self.genes, settings)
        shape = (settings.population, self.genes.length)
        if self.generation == 0:
            return self.genes.random(shape, self.rng)
        if settings.adaptive:
            settings = replace(settings, mutation_rate=settings.rate_after(self.success))
        bred = self.breed(self.population, self.fitness, self.genes, settings, self.rng)
        if np.shape(bred) != shape:
            raise ValueError(f"Breeding gave an array of shape {np.shape(bred)}, not {shape}.")
        return self.genes.admit(np.asarray(bred))

    def _diversity(self) -> float:
        return self.genes.diversity(self.population)


def _check_fit(genes: Genes, settings: GeneticSettings) -> None:
    check_size(settings.population, genes.length)
    if isinstance(genes, Discrete):
        if settings.crossover in ("blend", blend):
            raise ValueError("blend crossover needs Real genes. For Discrete ones, try uniform.")
        if settings.mutation in ("gaussian", gaussian):
            raise ValueError("gaussian mutation needs Real genes. For Discrete ones, use reset.")
