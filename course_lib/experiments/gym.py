"""Evolve a network for any Gymnasium environment: its weights alone, or by NEAT."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.random import Generator

from course_lib.evolution import MuLambdaSettings, NeatSettings, Networks
from course_lib.experiments.neat import NeatTrainer, Scores
from course_lib.experiments.neuroevolution import Neuroevolution
from course_lib.experiments.workers import Workers
from course_lib.learning.network import Floats, Genome, Network, checked_sizes
from course_lib.players.environments import make, network_shape
from course_lib.players.episodes import FIRST_SEED, LAST_SEED
from course_lib.players.gym_policy import Policy, play_all
from course_lib.support.validation import set_fields, whole_number


@dataclass(frozen=True)
class GymRecipe:
    """Settings for evolving a policy network. Fitness is the mean reward of an episode.

    If `search` is a NeatSettings, `hidden` is not used.
    """

    name: str
    search: MuLambdaSettings | NeatSettings
    env: str = "CartPole-v1"
    episodes: int = 3  # They are new in each generation, and the same for all of its members.
    hidden: tuple[int, ...] = (4,)

    def __post_init__(self) -> None:
        if not isinstance(self.env, str):
            raise ValueError(f'env must be a name, such as "CartPole-v1", not {self.env!r:.60}.')
        set_fields(self, episodes=whole_number("episodes", self.episodes, 1, 1000))
        set_fields(self, hidden=checked_sizes(1, self.hidden, 1)[1:-1])

    @cached_property
    def ends(self) -> tuple[int, int]:
        with make(self.env) as environment:
            return network_shape(environment)

    @cached_property
    def goal(self) -> float:
        with make(self.env) as environment:
            goal = environment.spec.reward_threshold
        return np.inf if goal is None else goal

    @property
    def sizes(self) -> tuple[int, ...]:
        return checked_sizes(self.ends[0], self.hidden, self.ends[1])

    def start(self, seed: int) -> "WeightsTrainer | TopologyTrainer":
        is_neat = isinstance(self.search, NeatSettings)
        return TopologyTrainer(self, seed) if is_neat else WeightsTrainer(self, seed)

    def score(self, networks: Sequence[Any], rng: Generator, workers: Workers) -> Floats:
        seeds = rng.integers(FIRST_SEED, LAST_SEED, self.episodes).tolist()
        jobs = [(self.env, networks[some], seeds) for some in workers.shares(len(networks))]
        return np.vstack(list(workers.each(play_all, jobs))).mean(axis=1)


class WeightsTrainer(Neuroevolution):
    @property
    def champion(self) -> Policy:
        return Policy(Network(self.recipe.sizes, self._champion_genome), self.recipe.env)

    def _score(self, genomes: Genome, rng: Generator, workers: Workers) -> tuple[Floats, int]:
        networks = [Network(self.recipe.sizes, genome) for genome in genomes]
        return self.recipe.score(networks, rng, workers), len(genomes) * self.recipe.episodes

    def _task_columns(self) -> dict[str, Any]:
        return {"solved": self.optimiser.fitness.max() >= self.recipe.goal}


class TopologyTrainer(NeatTrainer):
    @property
    def champion(self) -> Policy:
        return Policy(self.network, self.recipe.env)

    def _score(self, networks: Networks, rng: Generator, workers: Workers) -> Scores:
        recipe, fitness = self.recipe, self.recipe.score(list(networks), rng, workers)
        facts = {
            "evaluations": len(fitness) * recipe.episodes,
            "solved": fitness.max() >= recipe.goal,
        }
        return fitness, facts


WEIGHTS = GymRecipe("gym", MuLambdaSettings(50, 5, 1, 2, spread=5))
SHAPES = GymRecipe("gym-neat", NeatSettings(population=50, sigma=0.5, target_species=5))
