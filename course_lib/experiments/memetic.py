"""Landers that improve their own plans between generations, and a fair race against the others."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_lib.evolution import Discrete, GeneticSettings, LocalSearch, refine
from course_lib.evolution.genes import Population
from course_lib.evolution.selection import as_fitness
from course_lib.experiments.lander import LanderRecipe, LanderTrainer
from course_lib.experiments.workers import ALONE, Workers
from course_lib.games.lander import ARROWS, CANYON, fly_all
from course_lib.support.validation import flag, settle


@dataclass(frozen=True)
class MemeticRecipe(LanderRecipe):
    """`refine` is your own `refine(population, scores, evaluate, count, steps, inherit, rng)`."""

    learning: LocalSearch = field(default_factory=LocalSearch)
    breeding: bool = True  # without it, the members only ever climb
    refine: Callable[..., Any] | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        settle(self, breeding=flag("breeding", self.breeding))
        if not (self.refine is None or callable(self.refine)):
            raise ValueError(f"refine must be a function, not {self.refine!r}.")

    def start(self, seed: int) -> "MemeticTrainer":
        return MemeticTrainer(self, seed)


class MemeticTrainer(LanderTrainer):
    """Its `evaluations` count every flight that the search makes, local search included."""

    recipe: MemeticRecipe

    def __init__(self, recipe: MemeticRecipe, seed: int) -> None:
        super().__init__(recipe, seed)
        if not recipe.breeding:
            self.ga.breed = lambda population, *_: population

    def step(self, workers: Workers = ALONE) -> dict[str, Any]:
        ga, record = self.ga, self.ga.best_fitness
        plans = self._next_plans()
        self._flown, self._best_flown = 0, (-np.inf, plans[0])
        is_known = ga.generation > 0 and not self.recipe.breeding
        ga.population, scores = self._refined(plans, ga.fitness if is_known else self._fly(plans))

        # What was learned but not inherited is still the generation's best flight, so show it.
        shown, (best_score, best_plan) = ga.population.copy(), self._best_flown
        if best_score == scores.max():
            shown[scores.argmax()] = best_plan
        row = self._tell(fly_all(shown, self.recipe.world), scores)
        if scores.max() > record:
            ga.best = shown[scores.argmax()]
        return row | {"evaluations": self._flown}

    def _refined(self, plans: Population, scores: Any) -> tuple[Population, NDArray[np.float64]]:
        learning, rng = self.recipe.learning, self.ga.rng
        genes = Discrete(self.recipe.length, len(ARROWS))
        if self.recipe.refine is None:
            return refine(plans, scores, self._fly, genes, learning, rng)
        knobs = learning.climbers(len(plans)), learning.steps, learning.inherit
        result = self.recipe.refine(plans, scores.copy(), lambda p: self._fly([p])[0], *knobs, rng)
        is_pair = isinstance(result, tuple | list) and len(result) == 2
        if not (is_pair and np.shape(result[0]) == plans.shape and len(result[1]) == len(plans)):
            raise ValueError("refine must return the whole population, and all of its scores.")
        return genes.admit(np.array(result[0])), as_fitness(result[1])

    def _fly(self, plans: Any) -> NDArray[np.float64]:
        scores = np.asarray(self.recipe.score(fly_all(plans, self.recipe.world)))
        self._flown += len(scores)
        if scores.max() >= self._best_flown[0]:
            self._best_flown = scores.max(), np.array(plans[scores.argmax()])
        return scores


# Local search repairs what mutation breaks, so the rate can be several times a plain GA's.
MEMETIC = MemeticRecipe(
    "lander-memetic",
    GeneticSettings(population=50, elites=2, tournament_size=5, mutation_rate=0.12),
    world=CANYON,
    fitness="shaped",
)
