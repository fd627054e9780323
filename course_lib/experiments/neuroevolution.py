"""What the recipes that evolve a network's weights share."""

from collections.abc import Mapping
from typing import Any

from numpy.random import Generator

from course_lib.evolution import MuLambda
from course_lib.experiments.protocols import NO_CHAMPION, generation_rng, summary
from course_lib.experiments.workers import ALONE, Workers
from course_lib.learning.network import Floats, Genome, genome_length


class Neuroevolution:
    """One run. A subclass supplies `_score`, and its recipe has `search` and `sizes`."""

    recipe: Any

    def __init__(self, recipe: Any, seed: int) -> None:
        self.recipe, self.seed = recipe, seed
        self.optimiser = MuLambda(genome_length(recipe.sizes), recipe.search, seed)

    def step(self, workers: Workers = ALONE) -> dict[str, Any]:
        optimiser = self.optimiser
        optimiser.settings = self.recipe.search
        genomes = optimiser.population if optimiser.waiting else optimiser.ask()
        rng = generation_rng(self.seed, optimiser.generation)
        fitness, games = self._score(genomes, rng, workers)
        optimiser.tell(fitness)
        return summary(games, fitness, optimiser.diversity) | self._facts()

    def snapshot(self) -> dict[str, Any]:
        return self.optimiser.snapshot()

    def restore(self, snapshot: Mapping[str, Any]) -> None:
        self.optimiser.restore(snapshot)

    @property
    def _answer(self) -> Genome:
        if len(self.optimiser.parents) == 0:
            raise ValueError(NO_CHAMPION)
        return self.optimiser.parents[0]

    def _score(self, genomes: Genome, rng: Generator, workers: Workers) -> tuple[Floats, int]:
        """Each genome's fitness, and how many games that took."""
        raise NotImplementedError

    def _facts(self) -> dict[str, Any]:
        """The task's own columns, for the generation just scored."""
        raise NotImplementedError
