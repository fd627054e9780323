"""The genetic algorithm alone, beside DEAP and PyGAD."""

import array
import random
import statistics
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import version

from benchmarks.measuring import (
    Row,
    in_turns,
    versus,
)
from course_lib.evolution import Discrete, GeneticAlgorithm, GeneticSettings

SIZE, GENERATIONS = 100, 300


def ours(seed: int) -> float:
    # Half of the redrawn bits come up the same, so 0.02 flips 0.01.
    settings = GeneticSettings(SIZE, elites=0, crossover="two_point", mutation_rate=0.02)
    ga = GeneticAlgorithm(Discrete(SIZE), settings, seed)
    for _ in range(GENERATIONS + 1):
        ga.tell(ga.ask().sum(axis=1))
    return ga.fitness.mean()


def deap(seed: int) -> float:
    from deap import algorithms, base, creator, tools

    creator.create("Most", base.Fitness, weights=(1.0,))
    creator.create("Bits", array.array, typecode="b", fitness=creator.Most)
    random.seed(seed)
    toolbox = base.Toolbox()
    toolbox.register("evaluate", lambda bits: (sum(bits),))
    toolbox.register("select", tools.selTournament, tournsize=3)
    toolbox.register("mate", tools.cxTwoPoint)
    toolbox.register("mutate", tools.mutFlipBit, indpb=0.01)
    population = [creator.Bits(random.choices((0, 1), k=SIZE)) for _ in range(SIZE)]
    algorithms.eaSimple(population, toolbox, cxpb=1, mutpb=1, ngen=GENERATIONS, verbose=False)
    return statistics.mean(map(sum, population))


def pygad_(seed: int) -> float:
    import pygad

    ga = pygad.GA(
        num_generations=GENERATIONS,
        sol_per_pop=SIZE,
        num_parents_mating=SIZE,
        num_genes=SIZE,
        gene_type=int,
        init_range_low=0,
        init_range_high=2,
        fitness_func=lambda ga, batch, indices: batch.sum(axis=1),
        fitness_batch_size=SIZE,
        parent_selection_type="tournament",
        K_tournament=3,
        keep_elitism=0,
        keep_parents=0,
        crossover_type="two_points",
        mutation_probability=0.02,
        mutation_by_replacement=True,
        random_mutation_min_val=0,
        random_mutation_max_val=2,
        random_seed=seed,
    )
    ga.run()
    return ga.population.sum(axis=1).mean()


def genetic_algorithm() -> Iterator[Row]:
    """All three maximise the ones in 100 chromosomes of 100 bits for 300 generations, with
    tournaments of 3, two-point crossover, and each bit flipped with a chance of 0.01. Each peer is
    set up in its fast way: DEAP with `array` individuals, and PyGAD with batched fitness. They take
    turns, and each must reach a mean of 95. The median of seven rounds.
    """
    warnings.simplefilter("ignore")

    def generations(run: Callable[[int], float]) -> int:
        assert run(0) > 95
        return GENERATIONS

    entrants = {"ours": ours, f"DEAP {version('deap')}": deap, f"PyGAD {version('pygad')}": pygad_}
    rates = in_turns({name: partial(generations, run) for name, run in entrants.items()})
    fast = rates.pop("ours")
    yield from (versus("Generations", fast, name, rate, 10) for name, rate in rates.items())


BENCHMARKS = (genetic_algorithm,)
