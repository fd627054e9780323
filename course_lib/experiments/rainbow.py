"""Evolve a network that plays Rainbow Climb."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from course_lib.evolution import MuLambdaSettings
from course_lib.experiments.neuroevolution import Neuroevolution
from course_lib.experiments.workers import Workers
from course_lib.games import rainbow
from course_lib.games.rainbow import KEYS, Climb, Level
from course_lib.games.rainbow.levels import DESIGNED
from course_lib.learning.network import Floats, Genome, Network, checked_sizes, resized
from course_lib.players.rainbow import SENSES, Climber, fitness
from course_lib.players.rainbow.climbing import climb_all
from course_lib.support.validation import (
    finite_score,
    function,
    number,
    one_of,
    settle,
    whole_number,
)

WEIGHTS = ("height_weight", "fruit_weight", "time_weight")
MAX_LEVELS = 1000


@dataclass(frozen=True)
class RainbowRecipe:
    name: str
    search: MuLambdaSettings = field(default_factory=MuLambdaSettings)
    senses: str = "keen"
    hidden: tuple[int, ...] = (8,)
    level: Any = 1  # a number, a file or a Level
    fresh_levels: int = 0  # in its place, this many are generated for each generation
    height_weight: float = 1.0
    fruit_weight: float = 1.0
    time_weight: float = 0.1
    fitness: Callable[[Climb, tuple[float, ...]], Any] = fitness

    def __post_init__(self) -> None:
        one_of("senses", self.senses, SENSES)
        settle(self, **{name: number(name, getattr(self, name), -1e6, 1e6) for name in WEIGHTS})
        settle(
            self,
            hidden=self.sizes[1:-1],
            fresh_levels=whole_number("fresh_levels", self.fresh_levels, 0, MAX_LEVELS),
            fitness=function("fitness", self.fitness),
        )
        if type(self.level) is int:
            whole_number("level", self.level, 1, DESIGNED)
        else:  # kept as its text, so that a resumed run notices an edited file
            settle(self, level=repr(self.tower))

    @property
    def sizes(self) -> tuple[int, ...]:
        return checked_sizes(len(SENSES[self.senses]), self.hidden, len(KEYS))

    @cached_property
    def tower(self) -> Level:
        return rainbow.level(self.level)

    def start(self, seed: int) -> "RainbowTrainer":
        return RainbowTrainer(self, seed)

    def score(self, climbs: Any) -> NDArray[np.float64]:
        """The mean over the levels. Your own fitness is given one climb at a time."""
        weights = tuple(getattr(self, name) for name in WEIGHTS)
        if self.fitness is fitness:
            return fitness(climbs, weights).mean(axis=1)
        each = map(Climb, *(fact.ravel().tolist() for fact in climbs))
        scores = [finite_score(self.fitness(climb, weights)) for climb in each]
        return np.reshape(scores, climbs.height.shape).mean(axis=1)


class RainbowTrainer(Neuroevolution):
    recipe: RainbowRecipe

    @property
    def champion(self) -> Climber:
        """The best of the latest generation, or with `pooled` the mean of its elites."""
        return Climber(Network(self.recipe.sizes, self._answer), self.recipe.senses)

    def change(self, recipe: RainbowRecipe) -> None:
        """Go on with other settings. Hidden layers that change size keep what they can."""
        optimiser, old, self.recipe = self.optimiser, self.recipe.sizes, recipe
        if recipe.sizes != old:
            if len(optimiser.parents) == 0:
                self.optimiser = recipe.start(self.seed).optimiser
                return
            parents = [
                resized(each, old, recipe.sizes, optimiser.rng) for each in optimiser.parents
            ]
            optimiser.parents, optimiser.waiting = np.array(parents), False

    def _score(self, genomes: Genome, rng: Generator, workers: Workers) -> tuple[Floats, int]:
        recipe = self.recipe
        self.climbs: Any
        self.levels = [rainbow.generate(rng) for _ in range(recipe.fresh_levels)] or [recipe.tower]
        task = recipe.sizes, recipe.senses, self.levels
        jobs = [(genomes[some], *task) for some in workers.shares(len(genomes))]
        self.climbs = Climb._make(map(np.vstack, zip(*workers.each(climb_all, jobs), strict=True)))
        return recipe.score(self.climbs), self.climbs.height.size

    def _facts(self) -> dict[str, Any]:
        climbs, best = self.climbs, self.optimiser.fitness.argmax()
        return {
            "height": climbs.height[best].mean(),
            "fruit": climbs.fruit[best].mean(),
            "topped": climbs.topped.mean(),
            "solved": climbs.topped[best].all(),
        }


CLASSIC = RainbowRecipe(
    "rainbow-classic", MuLambdaSettings(10, 2, 0.1, 1.0, spread=1), senses="classic"
)
BEST = RainbowRecipe("rainbow", MuLambdaSettings(100, 10, 0.1, 1.0, spread=2))
GENERAL = RainbowRecipe(
    "rainbow-general",
    MuLambdaSettings(100, 10, 1, 1.0, spread=4, pooled=True),
    hidden=(6,),
    fresh_levels=20,
    fruit_weight=0,
    time_weight=0,
)
