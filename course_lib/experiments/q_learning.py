"""Learn a table of action values by Q-learning or SARSA."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

import numpy as np

from course_lib.experiments.protocols import Report, generation_rng
from course_lib.experiments.settings import whole_setting
from course_lib.experiments.workers import SERIAL, Workers
from course_lib.learning.tabular import GREEDY, Method, run_episodes
from course_lib.players.environments import Env
from course_lib.players.q_table import MAX_EPISODES, QTable, Task, describe
from course_lib.support.files import FilePath
from course_lib.support.validation import number, one_of, set_fields, whole_number

METHODS = ("q-learning", "sarsa")
TEST_EPISODES = 10


@dataclass(frozen=True)
class QLearningRecipe:
    """Settings for tabular learning. Each step of the run is a batch of `episodes` episodes.

    `reward` is the mean of the batch, and `greedy_reward` that of ten episodes with no exploration.
    """

    name: str
    env: Env | FilePath = field(default="cliff", metadata=whole_setting(describe))
    method: str = "q-learning"
    alpha: float = 0.05
    gamma: float = 0.99
    epsilon: float = 0.1
    episodes: int = 100

    report: ClassVar[Report] = Report(
        "batch",
        headline="greedy_reward",
        columns=("episodes", "steps", "reward", "greedy_reward"),
        totals=("episodes", "steps"),
    )

    def __post_init__(self) -> None:
        one_of("method", self.method, METHODS)
        rates = {n: number(n, getattr(self, n), 0, 1) for n in ("alpha", "gamma", "epsilon")}
        set_fields(self, **rates, episodes=whole_number("episodes", self.episodes, 1, MAX_EPISODES))

    def start(self, seed: int) -> "QLearningTrainer":
        return QLearningTrainer(self, seed)


class QLearningTrainer:
    def __init__(self, recipe: QLearningRecipe, seed: int) -> None:
        self.recipe, self.seed, self._task = recipe, seed, Task(recipe.env)
        self._q, self._generation = np.zeros(self._task.shape), 0

    @property
    def champion(self) -> QTable:
        return QTable(self._q.copy(), self._task)

    def step(self, workers: Workers = SERIAL) -> dict[str, Any]:
        recipe, rng = self.recipe, generation_rng(self.seed, self._generation)
        method = Method(recipe.alpha, recipe.gamma, recipe.epsilon, recipe.method == "sarsa")
        simulator, limit, q = self._task.simulator(rng), self._task.max_steps, self._q.copy()
        rewards, steps = run_episodes(simulator, q, method, recipe.episodes, limit, rng)
        greedy_rewards, _ = run_episodes(simulator, q, GREEDY, TEST_EPISODES, limit, rng)
        self._q, self._generation = q, self._generation + 1
        return {
            "episodes": recipe.episodes,
            "steps": steps,
            "reward": rewards.mean(),
            "greedy_reward": greedy_rewards.mean(),
        }

    def snapshot(self) -> dict[str, Any]:
        return {"q": self._q, "generation": self._generation}

    def restore(self, snapshot: Mapping[str, Any]) -> None:
        if np.shape(snapshot["q"]) != self._task.shape:
            raise ValueError("The saved table does not fit this environment. Use another folder.")
        self._q, self._generation = np.array(snapshot["q"], float), snapshot["generation"]


Q_LEARNING = QLearningRecipe("q-learning")
