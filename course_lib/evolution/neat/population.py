"""A generation of NEAT: choose the parents species by species, breed, and sort the children."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.random import Generator

from course_lib.evolution.neat import own_code, variation
from course_lib.evolution.neat.genes import Genes, blank, with_room
from course_lib.evolution.neat.network import NeatNetwork, Networks
from course_lib.evolution.neat.settings import MAX_ENDS, NeatSettings
from course_lib.evolution.neat.species import apportion, distances, speciate
from course_lib.evolution.neat.wiring import Floats, Ints, count_hidden
from course_lib.evolution.optimiser import Optimiser
from course_lib.support.validation import whole_number

MAX_FIRST_GENES = 10_000_000  # in the whole population: 240 MB
BIG_SPECIES = 5  # members, for its champion to be kept
RATE_NUDGE, LEAST_RATE = 0.2, 1e-3  # when genomes carry their own rates
THRESHOLD_STEP = 1.05
# `record` is the best fitness that it has had, and `stagnant` the generations since.
SPECIES = np.dtype([("number", "i8"), ("record", "f8"), ("stagnant", "i8")])


class NEAT(Optimiser):
    """`ask()` gives Networks, and `best` is a NeatNetwork. `settings` may be replaced.

    For each member, `species` has the number of its species, and `previous` its fitness in the
    generation before: NaN, unless it is an elite.
    """

    _STATE = (
        *("fitness", "waiting", "generation", "best_fitness"),
        *("previous", "rates", "_labels", "_living", "_founded", "_stretch"),
    )
    population: Any
    best: Any

    def __init__(
        self,
        inputs: int,
        outputs: int,
        settings: NeatSettings | None = None,
        seed: int | Generator = 0,
    ) -> None:
        super().__init__(seed)
        self.settings = settings or NeatSettings()
        inputs = whole_number("inputs", inputs, 1, MAX_ENDS)
        outputs = whole_number("outputs", outputs, 1, MAX_ENDS)
        if (genes := self.settings.population * (inputs + 1) * outputs) > MAX_FIRST_GENES:
            raise ValueError(
                f"population × inputs × outputs is {genes:,} genes, and the limit is "
                f"{MAX_FIRST_GENES:,}. Use a smaller population, or fewer inputs."
            )
        self.population, self._ends = Networks(blank(0, 0), inputs, outputs), (inputs, outputs)
        self._new = variation.Innovations((inputs + 1) * outputs, inputs + 1 + outputs)
        self.previous, self.rates = np.empty(0), np.empty((0, 0))
        self._labels, self._living = np.empty(0, np.int64), np.empty(0, SPECIES)
        self._founded, self._stretch = 0, 1.0

    def ask(self) -> Any:
        """The next generation, as Networks."""
        return super().ask()

    @property
    def species(self) -> Ints:
        return self._living["number"][self._labels]

    @property
    def threshold(self) -> float:
        """That of the settings, unless `target_species` has moved it."""
        return self.settings.threshold * (self._stretch if self.settings.target_species else 1)

    def _propose(self) -> Any:
        count, old = self.settings.population, self.population.table
        if self.generation == 0:
            table, previous = self._first_genomes(), np.full(count, np.nan)
            rates = np.tile(self.settings.rates, (count, 1))
        else:
            fitter, weaker, is_elite = self._parents()
            table, children = with_room(old.take(fitter, axis=0), 3), np.flatnonzero(~is_elite)
            previous = np.where(is_elite, self.fitness[fitter], np.nan)
            rates = self._inherited_rates(fitter, is_elite)
            self._cross(table, children, old.take(weaker, axis=0))
            self._mutate(table, children, rates[children])
        self._sort_into_species(table, old)
        self.previous, self.rates = previous, rates
        return Networks(table, *self._ends)

    def _first_genomes(self) -> Genes:
        """No hidden neurons: each input, and the bias, may be linked straight to each output."""
        settings, rng, (inputs, outputs) = self.settings, self.rng, self._ends
        links = (inputs + 1) * outputs
        has_link = rng.random((settings.population, links)) < settings.connected
        rows, numbers = np.nonzero(has_link)
        places = rows, has_link.cumsum(axis=1)[has_link] - 1
        table = blank(settings.population, links)
        table["innovation"][places], table["enabled"][places] = numbers, True
        table["source"][places] = numbers // outputs
        table["target"][places] = inputs + 1 + numbers % outputs
        table["weight"][places] = settings.spread * rng.standard_normal(len(numbers))
        table, everyone = with_room(table, 1 + 3 * settings.start_hidden), np.arange(len(table))
        for _ in range(settings.start_hidden):
            self._add_nodes(table, everyone)
            self._add_links(table, everyone)
        return table

    def _parents(self) -> tuple[Ints, Ints, Any]:
        """For each child, its fitter and its weaker parent, and whether it is an elite's copy."""
        settings, rng, fitness, labels = self.settings, self.rng, self.fitness, self._labels
        sizes, leading = np.bincount(labels), labels[fitness.argmax()]
        counts = self._broods(sizes, leading)
        ranked = np.lexsort((-fitness, labels))  # species by species, the fittest first
        starts = sizes.cumsum() - sizes
        survivors = np.ceil(settings.survival * sizes).clip(1).astype(np.int64)

        home = np.repeat(np.arange(len(sizes)), counts)
        abroad = np.where(
            rng.random(len(home)) < settings.interspecies, rng.permutation(home), home
        )
        a, b = (ranked[starts[s] + rng.integers(survivors[s])] for s in (home, abroad))
        b = np.where(rng.random(len(home)) < settings.crossover_rate, b, a)
        fitter, weaker = np.where(fitness[a] >= fitness[b], (a, b), (b, a))

        nth = np.arange(len(home)) - (counts.cumsum() - counts)[home]
        is_kept = (sizes[home] >= BIG_SPECIES) | (home == leading)
        is_elite = is_kept & (nth < np.minimum(settings.elites, sizes[home]))
        fitter[is_elite] = ranked[(starts[home] + nth)[is_elite]]
        return fitter, weaker, is_elite

    def _broods(self, sizes: Ints, leading: int) -> Ints:
        """Fitness sharing: a species has children by its members' mean fitness, not their sum."""
        settings = self.settings
        scaled = self.fitness / (abs(self.fitness).max() or 1)  # so that no sum overflows
        claims: Any = np.bincount(self._labels, scaled - scaled.min() + 1e-9)
        claims /= sizes if settings.sharing else 1
        if settings.stagnation:
            is_spent = self._living["stagnant"] >= settings.stagnation
            is_spent[leading] = False  # so the best is never lost, and someone is always left
            claims[is_spent] = 0
        counts = apportion(claims, settings.population - 1)
        counts[leading] += 1
        return counts

    def _inherited_rates(self, parents: Ints, is_elite: Any) -> Floats:
        if not self.settings.self_adaptive:
            return np.tile(self.settings.rates, (len(parents), 1))
        rates = self.rates[parents]
        nudged = rates * np.exp(RATE_NUDGE * self.rng.standard_normal(rates.shape))
        return np.where(is_elite[:, None] | (rates == 0), rates, nudged.clip(LEAST_RATE, 1))

    def _cross(self, table: Genes, who: Ints, mates: Genes) -> None:
        settings, mates = self.settings, mates.take(who, axis=0)
        if settings.crossover:
            own_code.cross(table, who, mates, settings, self.rng)
        else:
            is_taken = self.rng.random((len(who), table.shape[1])) < settings.from_weaker
            variation.cross(table, who, mates, is_taken)

    def _mutate(self, table: Genes, who: Ints, rates: Floats) -> None:
        rng = self.rng
        weights, links, nodes, disable, enable = (
            who[x] for x in (rng.random(rates.shape) < rates).T
        )
        variation.mutate_weights(table, weights, self.settings, rng)
        variation.switch(table, enable, True, rng)
        variation.switch(table, disable, False, rng)
        self._add_links(table, links)
        self._add_nodes(table, nodes)

    def _add_links(self, table: Genes, who: Ints) -> None:
        weights = self.settings.spread * self.rng.standard_normal(len(who))
        variation.add_links(table, who, self._ends, weights, self._new, self.rng)

    def _add_nodes(self, table: Genes, who: Ints) -> None:
        hidden = count_hidden(table.take(who, axis=0), sum(self._ends) + 1)
        who = who[hidden < self.settings.max_hidden]
        who, places = variation.pick_links(table, who, True, self.rng)
        changes = who, places, *self._new.for_splits(table["innovation"][who, places])
        if self.settings.split:
            own_code.split_links(table, changes, self.settings, self._ends)
        else:
            variation.split_links(table, *changes)

    def _sort_into_species(self, table: Genes, old: Genes) -> None:
        """A random member of the last generation represents each species."""
        settings, shuffled = self.settings, self.rng.permutation(len(old))
        known = old.take(shuffled[np.unique(self._labels[shuffled], return_index=True)[1]], axis=0)
        if settings.distance or settings.speciate:
            labels = own_code.speciate(table, known, settings, self.threshold)
        else:
            labels = speciate(table, known, settings.coefficients, self.threshold)
        founded = np.zeros(max(labels.max() + 1 - len(known), 0), SPECIES)
        founded["number"], founded["record"] = self._founded + np.arange(len(founded)), -np.inf
        self._founded += len(founded)
        alive, self._labels = np.unique(labels, return_inverse=True)
        self._living = np.concatenate([self._living, founded])[alive]
        if settings.target_species:
            step = THRESHOLD_STEP ** float(np.sign(len(alive) - settings.target_species))
            self._stretch = min(max(self._stretch * step, 1e-3), 1e3)

    def _learn(self, fitness: Floats) -> None:
        living, tops = self._living, np.full(len(self._living), -np.inf)
        np.maximum.at(tops, self._labels, fitness)
        living["stagnant"] = np.where(tops > living["record"], 0, living["stagnant"] + 1)
        living["record"] = np.maximum(tops, living["record"])

    def _diversity(self) -> float:
        """The mean distance from each genome to the one halfway round the population."""
        table = self.population.table
        others = table.take(np.arange(len(table)) - len(table) // 2, axis=0)
        return float(distances(table, others, self.settings.coefficients).mean())

    def snapshot(self) -> dict[str, Any]:
        best = blank(0) if self.best is None else self.best.row
        genes = {"table": self.population.table, "best": best, "_living": self._living.copy()}
        return super().snapshot() | genes | {"new": [self._new.innovation, self._new.neuron]}

    def restore(self, snapshot: Mapping[str, Any]) -> None:
        super().restore(snapshot)
        self._living = self._living.copy()
        self.population = Networks(snapshot["table"], *self._ends)
        self.best = NeatNetwork.of_row(snapshot["best"], *self._ends) if self.generation else None
        self._new = variation.Innovations(*snapshot["new"])
