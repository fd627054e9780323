"""What `train` needs of a task. A new task supplies these, and an entry in RECIPES."""

from collections.abc import Mapping
from typing import Any, Protocol

import numpy as np


class Trainer(Protocol):
    """A run in progress."""

    @property
    def champion(self) -> Any:
        """The best player so far. It has `save(path)`."""

    def step(self) -> dict[str, Any]:
        """Run one generation. Its row of the history, with the `evaluations` that it took."""

    def snapshot(self) -> dict[str, Any]:
        """Arrays and JSON values from which `restore` goes on exactly."""

    def restore(self, snapshot: Mapping[str, Any]) -> None: ...


class Recipe(Protocol):
    """A frozen dataclass with a `name`. Its fields, and theirs, are the run's settings."""

    @property
    def name(self) -> str: ...

    def start(self, seed: int) -> Trainer: ...


def generation_rng(seed: int, generation: int) -> np.random.Generator:
    """For one generation's games. The spawn key sets them apart from those of any plain seed."""
    return np.random.default_rng(np.random.SeedSequence(seed, spawn_key=(generation,)))
