"""What `train` needs of a task. A new task supplies these, and an entry in RECIPES."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

import numpy as np

from course_lib.experiments.workers import Workers

NO_CHAMPION = "There is no champion until a generation has been scored."


class Trainer(Protocol):
    """A run in progress."""

    @property
    def champion(self) -> Any:
        """The best player so far. It has `save(path)`."""

    def step(self, workers: Workers = ...) -> dict[str, Any]:
        """Run one generation. Its row of the history, with the `evaluations` that it took."""

    def snapshot(self) -> dict[str, Any]:
        """Arrays and JSON values from which `restore` goes on exactly."""

    def restore(self, snapshot: Mapping[str, Any]) -> None: ...


@runtime_checkable
class Gradual(Protocol):
    """A trainer whose generations can be too long to go without a checkpoint."""

    def play_on(self, workers: Workers) -> bool:
        """Do a moment of the next `step`'s work, which a snapshot keeps. Is there more?"""


@runtime_checkable
class Archiving(Protocol):
    """A trainer whose earlier generations can be looked at again."""

    def archive(self, folder: Path) -> None:
        """Store the generation just scored."""


class Recipe(Protocol):
    """A frozen dataclass with a `name`. Its fields, and theirs, are the run's settings."""

    @property
    def name(self) -> str: ...

    def start(self, seed: int) -> Trainer: ...


def generation_rng(seed: int, generation: int) -> np.random.Generator:
    """For one generation's games. The spawn key sets them apart from those of any plain seed."""
    return np.random.default_rng(np.random.SeedSequence(seed, spawn_key=(generation,)))


def summary(evaluations: int, fitness: Any, diversity: float) -> dict[str, Any]:
    """The columns with which every row of a history begins."""
    scores = {"best": fitness.max(), "mean": fitness.mean(), "worst": fitness.min()}
    return {"evaluations": evaluations, **scores, "diversity": diversity}
