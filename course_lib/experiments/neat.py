"""What the NEAT recipes share, and the smallest of them: XOR."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from course_lib.evolution.neat import NEAT, NeatNetwork, NeatSettings, Networks
from course_lib.experiments.protocols import NO_CHAMPION, generation_rng, summary
from course_lib.experiments.workers import ALONE, Workers

XOR_INPUTS = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]])
XOR_OUTPUTS = np.array([0.0, 1, 1, 0])

Scores = tuple[NDArray[np.float64], dict[str, Any]]


class NeatTrainer:
    """One run. A subclass supplies `_score`, and its recipe has `search` and `ends`."""

    def __init__(self, recipe: Any, seed: int) -> None:
        self.recipe, self.seed = recipe, seed
        self.neat = NEAT(recipe.ends[0], recipe.ends[1], recipe.search, seed)
        self._network: NeatNetwork | None = None

    @property
    def network(self) -> NeatNetwork:
        """The champion's, from the latest generation."""
        if self._network is None:
            raise ValueError(NO_CHAMPION)
        return self._network

    def step(self, workers: Workers = ALONE) -> dict[str, Any]:
        neat, networks = self.neat, self._networks()
        fitness, facts = self._score(networks, generation_rng(self.seed, neat.generation), workers)
        neat.tell(self._told(fitness))
        network = self._network = networks[facts.pop("leader", fitness.argmax())]
        return {
            **summary(facts.pop("evaluations"), fitness, neat.diversity),
            "species": len(np.unique(neat.species)),
            "hidden": len(network.hidden),
            "links": network.links,
            **facts,
        }

    def snapshot(self) -> dict[str, Any]:
        return self.neat.snapshot() | {"champion": self._network and self._network.row}

    def restore(self, snapshot: Mapping[str, Any]) -> None:
        self.neat.restore(snapshot)
        if snapshot["champion"] is not None:
            self._network = NeatNetwork.of_row(snapshot["champion"], *self.recipe.ends)

    def _networks(self) -> Networks:
        """The generation that is to be scored."""
        self.neat.settings = self.recipe.search
        return self.neat.population if self.neat.waiting else self.neat.ask()

    def _told(self, fitness: NDArray[np.float64]) -> NDArray[np.float64]:
        return fitness

    def _score(self, networks: Networks, rng: Generator, workers: Workers) -> Scores:
        """Each one's fitness, and the task's own columns, with the `evaluations` that it took."""
        raise NotImplementedError


@dataclass(frozen=True)
class XorRecipe:
    name: str
    search: NeatSettings = field(default_factory=NeatSettings)
    ends = (2, 1)

    def start(self, seed: int) -> "XorTrainer":
        return XorTrainer(self, seed)


class XorTrainer(NeatTrainer):
    @property
    def champion(self) -> NeatNetwork:
        """The fittest of the latest generation that gets all four right, or else the fittest."""
        return self.network

    def _score(self, networks: Networks, rng: Generator, workers: Workers) -> Scores:
        misses = abs(networks(XOR_INPUTS)[:, :, 0] - XOR_OUTPUTS)
        fitness, is_right = 4 - (misses**2).sum(axis=1), (misses < 0.5).all(axis=1)
        leader = (fitness + 5 * is_right).argmax()
        return fitness, {"evaluations": len(fitness), "solved": is_right.any(), "leader": leader}


XOR = XorRecipe("xor-neat")
