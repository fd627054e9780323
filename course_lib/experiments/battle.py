"""Evolve battle bots by making them fight."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from course_lib.evolution.neat import NeatSettings, Networks
from course_lib.evolution.neat.genes import blank, stack
from course_lib.evolution.selection import fittest
from course_lib.experiments.neat import NeatTrainer, Scores
from course_lib.experiments.protocols import generation_rng
from course_lib.experiments.rosters import Roster
from course_lib.experiments.workers import Workers
from course_lib.games.battle import Arena, Result
from course_lib.games.battle.battle import TALLIES, results
from course_lib.players.battle import LADDER, Brain, Senses, classic_score, margin
from course_lib.players.battle.fighting import OUTPUTS, RANDOM, Fixtures, Team, fight_all
from course_lib.support.validation import finite_score, flag, number, one_of, settle, whole_number

FITNESSES = {"classic": classic_score, "margin": margin}
MAX_BATTLES = 1_000_000  # in a generation
FAME_EVERY, HALL_SIZE = 5, 50  # generations between additions; when it is full, any one may leave
EXAM_BATTLES = 10  # against each of the ladder
GOALS = (0.9, 0.6, 0.6, 0)  # the shares of those that it must win, to count as solved
TICKS_AT_A_TIME = 4_000_000  # about a second's work
NO_TALLIES = np.empty((0, TALLIES), np.int64)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class BattleRecipe:
    """Only the first bot of a battle is scored. No recipe trains against a bot that aims."""

    name: str
    search: NeatSettings = field(default_factory=NeatSettings)
    arena: Arena = field(default_factory=Arena)
    sight: Senses = field(default_factory=Senses)
    battles: int = 5  # for each genome, in each generation
    warm_up: int = 10  # generations in which every rival is the random bot
    random_share: float = 0.0  # of the rivals after that; the rest are of the population,
    famous_share: float = 0.0  # or else from the hall of fame
    same_rivals: bool = False  # everyone meets the same ones, from the same starts
    fitness: str | Callable[[Result], Any] = "classic"  # of one battle; they are summed
    generation_bonus: bool = False  # add the generation's number to every fitness
    blind: bool = False  # shuffle the fitness before breeding, so that nobody can learn
    keep: int = 20  # how many of each generation's best are stored, to be watched

    def __post_init__(self) -> None:
        if not callable(self.fitness):
            one_of("fitness", self.fitness, FITNESSES)
        flags, shares = (
            ("same_rivals", "generation_bonus", "blind"),
            ("random_share", "famous_share"),
        )
        settle(self, **{name: flag(name, getattr(self, name)) for name in flags})
        settle(self, **{name: number(name, getattr(self, name), 0, 1) for name in shares})
        settle(
            self,
            battles=whole_number("battles", self.battles, 1, MAX_BATTLES // self.search.population),
            warm_up=whole_number("warm_up", self.warm_up, 0, 10**9),
            keep=whole_number("keep", self.keep, 1, 100_000),
        )
        if self.random_share + self.famous_share > 1 + 1e-9:
            raise ValueError("random_share and famous_share add up to more than 1. Lower one.")

    @property
    def ends(self) -> tuple[int, int]:
        return self.sight.count, OUTPUTS

    def start(self, seed: int) -> "BattleTrainer":
        return BattleTrainer(self, seed)

    def score(self, fought: Result) -> NDArray[np.float64]:
        """Your own fitness is given one battle at a time."""
        if isinstance(self.fitness, str):
            return FITNESSES[self.fitness](fought)
        each = map(Result, *(fact.tolist() for fact in fought))
        return np.array([finite_score(self.fitness(result)) for result in each])


class BattleTrainer(NeatTrainer):
    recipe: BattleRecipe
    roster: Roster  # the best of the generation just scored

    def __init__(self, recipe: BattleRecipe, seed: int) -> None:
        super().__init__(recipe, seed)
        self.hall = blank(0, 0)
        self._card: tuple[Team, Fixtures, Arena] | None = None  # of a generation under way
        self._tallies = NO_TALLIES

    @property
    def champion(self) -> Brain:
        """The fittest of the latest generation."""
        return Brain(self.network, self.recipe.sight)

    def play_on(self, workers: Workers, ticks: int = TICKS_AT_A_TIME) -> bool:
        """Fight as many battles as could last so many ticks, on each worker."""
        if self._card is None:
            recipe, networks = self.recipe, self._networks()
            everyone = Networks(stack([networks.table, self.hall]), *recipe.ends)
            [rng] = generation_rng(self.seed, self.neat.generation).spawn(1)
            team = Team(everyone.wiring, recipe.sight.eyes)
            self._card = team, self._fixtures(len(networks), rng), recipe.arena
        (team, fixtures, arena), done = self._card, len(self._tallies)
        some = fixtures.take(
            slice(done, done + workers.count * max(1, ticks // arena.rules.time_limit))
        )
        self._tallies = np.vstack([self._tallies, *_fight(team, some, arena, workers)])
        return len(self._tallies) < len(fixtures.bots)

    def archive(self, folder: Path) -> None:
        self.roster.save(folder)

    def snapshot(self) -> dict[str, Any]:
        return super().snapshot() | {"hall": self.hall, "tallies": self._tallies}

    def restore(self, snapshot: Mapping[str, Any]) -> None:
        super().restore(snapshot)
        self.hall, self._tallies, self._card = snapshot["hall"], snapshot["tallies"], None

    def _told(self, fitness: NDArray[np.float64]) -> NDArray[np.float64]:
        return self.neat.rng.permutation(fitness) if self.recipe.blind else fitness

    def _score(self, networks: Networks, rng: Generator, workers: Workers) -> Scores:
        while self.play_on(workers):
            pass
        assert self._card is not None
        recipe, neat, (team, fixtures, arena) = self.recipe, self.neat, self._card
        fought = results(self._tallies, arena)
        fitness = recipe.score(fought).reshape(len(networks), -1).sum(axis=1)
        fitness = fitness + recipe.generation_bonus * neat.generation
        self._card, self._tallies = None, NO_TALLIES
        if log.isEnabledFor(logging.INFO):
            _log_battles(neat.generation, fixtures, fought, len(networks))

        best = fittest(fitness, recipe.keep)
        bots = networks.take(best), fitness[best], neat.previous[best], neat.species[best]
        self.roster = Roster(neat.generation, arena, recipe.sight, *bots)
        if neat.generation % FAME_EVERY == 0:
            leaving = [rng.integers(HALL_SIZE)] if len(self.hall) == HALL_SIZE else []
            self.hall = stack([np.delete(self.hall, leaving, axis=0), networks[best[0]].row])

        # The exam is only for the history. It changes nothing about who breeds.
        pairs = [(best[0], -1 - rung) for rung in range(len(LADDER)) for _ in range(EXAM_BATTLES)]
        exam = results(
            np.vstack(_fight(team, Fixtures.drawn(pairs, arena, rng), arena, workers)), arena
        )
        wins = (exam.outcome > 0).reshape(len(LADDER), -1).mean(axis=1)
        return fitness, {
            "evaluations": len(fixtures.bots),
            "hits": fought.hits.mean(),
            **{f"vs_{name}": share for name, share in zip(LADDER, wins, strict=True)},
            "solved": (wins >= GOALS).all(),
        }

    def _fixtures(self, count: int, rng: Generator) -> Fixtures:
        """Each genome's battles in turn. The hall's rows come after the population's."""
        recipe, firsts = self.recipe, np.arange(count).repeat(self.recipe.battles)
        drawn = recipe.battles if recipe.same_rivals else len(firsts)
        if recipe.same_rivals:
            rivals = rng.integers(count, size=drawn)
        else:  # never itself
            rivals = (firsts + rng.integers(1, count, drawn)) % count
        turn = (np.arange(drawn) % recipe.battles + 0.5) / recipe.battles
        if len(self.hall):
            famous = count + rng.integers(len(self.hall), size=drawn)
            rivals = np.where(turn > 1 - recipe.famous_share, famous, rivals)
        rivals[(turn < recipe.random_share) | (self.neat.generation < recipe.warm_up)] = RANDOM
        fixtures = Fixtures.drawn(np.c_[firsts[:drawn], rivals], recipe.arena, rng)
        fixtures = fixtures.take(np.arange(len(firsts)) % drawn)
        fixtures.bots[:, 0] = firsts
        return fixtures


def _fight(team: Team, fixtures: Fixtures, arena: Arena, workers: Workers) -> list[Any]:
    shares = workers.shares(len(fixtures.bots))
    jobs = [((team, team), fixtures.take(some), arena.rules) for some in shares]
    return list(workers.each(fight_all, jobs))


def _log_battles(generation: int, fixtures: Fixtures, fought: Result, count: int) -> None:
    for (bot, rival), result in zip(fixtures.bots, map(Result, *fought), strict=True):
        kind = f"bot {rival}" if rival < count else f"famous bot {rival - count}"
        log.info(
            "Generation %d, bot %d against %s: %s, %s after %.1f s; hits %d, lives left %d",
            *(generation, bot, "the random bot" if rival == RANDOM else kind),
            *(("draw", "win", "loss")[result.outcome], result.ending, result.seconds),
            *(result.hits, result.lives),
        )


CLASSIC = BattleRecipe(
    "battle-classic",
    NeatSettings(population=100, sigma=0.5, target_species=8),
    generation_bonus=True,
)
BEST = BattleRecipe(
    "battle",
    NeatSettings(population=100, sigma=0.25, target_species=8, elites=2),
    sight=Senses("keen"),
    battles=20,
    random_share=0.2,
    famous_share=0.4,
    same_rivals=True,
    fitness="margin",
)
