"""Evolve Connect Four networks: against a fixed player, each other, and a hall of fame."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.random import Generator

from course_lib.evolution import MuLambdaSettings
from course_lib.experiments.exams import Yardstick
from course_lib.experiments.neuroevolution import Neuroevolution
from course_lib.experiments.openings import openings
from course_lib.experiments.workers import Workers
from course_lib.games.connect_four import COLUMNS, ConnectFour
from course_lib.learning.network import Floats, Genome, Network, checked_sizes
from course_lib.players.connect_four import NetworkPlayer
from course_lib.players.connect_four.contest import (
    DEPTHS,
    MAX_DEPTH,
    Contestant,
    Referee,
    contestant,
    minimax_player,
    play_fixtures,
)
from course_lib.players.connect_four.senses import SENSES
from course_lib.support.validation import (
    finite_score,
    flag,
    function,
    one_of,
    settle,
    whole_number,
)

DRAW_BONUS, WIN_BONUS = 25, 50  # the shortest win outscores a draw, and a draw the longest loss
FAME_EVERY, HALL_SIZE = 5, 50  # generations between additions; when it is full, any one may leave
RIVALS, MAX_RIVALS = ("fixed", "peers", "famous"), 200
EXAM_OPENINGS = 2  # in each generation


def survival(games: Sequence[tuple[int, int]]) -> float:
    """The mean of the turns that it played, with a bonus for a draw or a win."""
    return sum(turns + (DRAW_BONUS, WIN_BONUS, 0)[result] for turns, result in games) / len(games)


def points(games: Sequence[tuple[int, int]]) -> float:
    """The mean result. Between equals, a long game is nothing to be proud of."""
    return sum(result for _, result in games) / len(games)


def pick_rivals(
    population: Sequence[Any], hall: Sequence[Any], peers: int, famous: int, rng: Generator
) -> list[Any]:
    """So many of each, with no repeats. A list that is too short gives all that it has."""
    wanted = (population, peers), (hall, famous)
    return [group[i] for group, count in wanted for i in rng.permutation(len(group))[:count]]


@dataclass(frozen=True)
class CoevolutionRecipe:
    """All of a generation meet the same rivals from the same openings, once as each colour."""

    name: str
    search: MuLambdaSettings = field(default_factory=MuLambdaSettings)
    senses: str = "cells"
    hidden: tuple[int, ...] = (126, 126)
    depth: int = 0  # above 0, the network is the evaluation in a search this deep
    opponent: str | tuple[str, ...] = "easy"  # several take turns; the last is also the examiner
    fixed: int = 1  # how many of the rivals are that opponent
    peers: int = 0  # how many are from this generation
    famous: int = 0  # and how many from the hall of fame
    varied: bool = False  # each rival brings a random opening, in place of the empty board
    fitness: Callable[..., Any] = survival
    pick_rivals: Callable[..., Any] = pick_rivals

    def __post_init__(self) -> None:
        one_of("senses", self.senses, SENSES)
        counts = {n: whole_number(n, getattr(self, n), 0, MAX_RIVALS) for n in RIVALS}
        if counts["fixed"] + counts["peers"] == 0:
            raise ValueError("fixed and peers are both 0, so there is nobody to play. Raise one.")
        settle(self, depth=whole_number("depth", self.depth, 0, MAX_DEPTH), **counts)
        settle(
            self,
            hidden=self.sizes[1:-1],
            opponent=self.opponents if len(self.opponents) > 1 else self.opponents[0],
            varied=flag("varied", self.varied),
            fitness=function("fitness", self.fitness),
            pick_rivals=function("pick_rivals", self.pick_rivals),
        )

    @property
    def sizes(self) -> tuple[int, ...]:
        return checked_sizes(SENSES[self.senses], self.hidden, 1 if self.depth else COLUMNS)

    @property
    def opponents(self) -> tuple[str, ...]:
        is_list = isinstance(self.opponent, list | tuple) and len(self.opponent) > 0
        names = self.opponent if is_list else [self.opponent]
        return tuple(one_of("opponent", name, DEPTHS) for name in names)

    def start(self, seed: int) -> "CoevolutionTrainer":
        return CoevolutionTrainer(self, seed)


class CoevolutionTrainer(Neuroevolution):
    recipe: CoevolutionRecipe

    def __init__(self, recipe: CoevolutionRecipe, seed: int) -> None:
        super().__init__(recipe, seed)
        self.hall = self.optimiser.parents.copy()
        self.referee, self._yardstick = Referee(), Yardstick(ConnectFour)

    @property
    def champion(self) -> NetworkPlayer:
        """The best of the latest generation, or with `pooled` the mean of its elites."""
        recipe = self.recipe
        network = Network(recipe.sizes, self._answer, "relu")
        return NetworkPlayer(network, recipe.senses, recipe.depth)

    def snapshot(self) -> dict[str, Any]:
        return super().snapshot() | {"hall": self.hall, "scores": self._yardstick.scores}

    def restore(self, snapshot: Mapping[str, Any]) -> None:
        super().restore(snapshot)
        self.hall, self._yardstick.scores = snapshot["hall"], snapshot["scores"]

    def _entered(self, genomes: Genome) -> list[Contestant]:
        first = contestant(self.recipe.depth, (), self.recipe.sizes)
        return [first._replace(genome=genome) for genome in genomes]

    def _score(self, genomes: Genome, rng: Generator, workers: Workers) -> tuple[Floats, int]:
        recipe, players = self.recipe, self._entered(genomes)
        picked = recipe.pick_rivals(
            players, self._entered(self.hall), recipe.peers, recipe.famous, rng
        )
        if not isinstance(picked, list) or not all(isinstance(each, Contestant) for each in picked):
            raise ValueError("pick_rivals must return a list of members of the lists that it gets.")
        names = [recipe.opponents[i % len(recipe.opponents)] for i in range(recipe.fixed)]
        rivals = [*map(minimax_player, names), *picked]
        starts = openings(ConnectFour, unseen=False) if recipe.varied else (ConnectFour(),)
        self.fixtures = [(starts[rng.integers(len(starts))], rival) for rival in rivals]
        jobs = [(genomes[some], players[0], self.fixtures) for some in workers.shares(len(players))]
        self._games = [games for share in workers.each(play_fixtures, jobs) for games in share]
        self._leaver = rng.integers(HALL_SIZE)
        fitness = [finite_score(recipe.fitness(list(games))) for games in self._games]
        return np.array(fitness), 2 * len(players) * len(rivals)

    def _facts(self) -> dict[str, Any]:
        generation = self.optimiser.generation
        if generation % FAME_EVERY == 0:
            is_full = len(self.hall) == HALL_SIZE
            staying = np.delete(self.hall, [self._leaver] if is_full else [], axis=0)
            self.hall = np.vstack([staying, self._answer])
        turns, results = np.transpose(self._games[self.optimiser.fitness.argmax()])
        recipe = self.recipe
        if (results == 1).all() or recipe.varied or recipe.peers or recipe.famous:
            self.optimiser.stagnant = 0  # it is done, or its record was luck: do not restart
        [champion], examiner = self._entered(self._answer[None]), recipe.opponents[-1]
        exam = champion, minimax_player(examiner), generation, EXAM_OPENINGS
        return {
            "turns": turns.mean(),
            "seen": (results.mean() + 1) / 2,
            "unseen": self._yardstick.measure(self.referee.result, *exam),
            "solved": (results == 1).all(),
        }


CLASSIC = CoevolutionRecipe(
    "connect4-classic", MuLambdaSettings(100, 10, 0.01, 0.1, spread=0.1, restart_after=100)
)
COEVOLUTION = CoevolutionRecipe(
    "connect4",
    MuLambdaSettings(100, 20, 1, 0.1, spread=0.1, pooled=True),
    senses="columns",
    hidden=(),
    opponent=("random", "easy", "greedy"),
    fixed=6,
    peers=6,
    famous=6,
    varied=True,
)
SEARCH = CoevolutionRecipe(
    "connect4-search",
    MuLambdaSettings(40, 10, 1, 0.2, spread=0.3, pooled=True),
    senses="lines",
    hidden=(8,),
    depth=2,
    opponent="medium",
    fixed=0,
    peers=8,
    famous=8,
    varied=True,
    fitness=points,
)
