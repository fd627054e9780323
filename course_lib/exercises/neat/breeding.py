"""The checks of `split_link` and `cross_genomes`."""

from functools import partial

import numpy as np
from numpy.random import Generator

from course_lib.evolution.neat import Genome, Link
from course_lib.exercises.chance import DRAWS, plausible, require_repeatable
from course_lib.exercises.neat.cases import (
    SMALL_A,
    SMALL_B,
    genome_text,
    random_genome,
    returned_genome,
)
from course_lib.exercises.neat.stand_ins import line_up
from course_lib.exercises.trial import Trial


def judge_split_link(trial: Trial, rng: Generator) -> str:
    trial.drawn = {"genome": genome_text}
    cases = [({0: Link(0, 3, 0.5), 1: Link(1, 3, -2.0)}, 1, 4, 7)]
    for size in (1, 4, 9):
        genome = random_genome(rng, size)
        number = int(rng.choice(list(genome)))
        genome[number] = genome[number]._replace(enabled=True, weight=-size / 2)
        cases.append((genome, number, int(rng.integers(20, 30)), int(rng.integers(40, 50))))
    for genome, number, neuron, first in cases:
        got = returned_genome(
            trial, trial(genome=genome, number=number, neuron=neuron, first=first)
        )
        old = genome[number]
        into, out = Link(old.source, neuron, 1.0), Link(neuron, old.target, old.weight)
        right = genome | {number: old._replace(enabled=False), first: into, first + 1: out}
        if got == right:
            continue
        if number not in got:
            why = "deletes the old link", "Keep the old link, and only disable it."
        elif got.keys() != right.keys():
            why = "wrong numbers", "Keep every gene, and add two: `first` and `first + 1`."
        elif got[number].enabled:
            why = (
                "leaves it enabled",
                "Disable the old link. _replace returns a new Link: store it.",
            )
        elif [got[first][:2], got[first + 1][:2]] != [into[:2], out[:2]]:
            why = "wrong ends", "`first` goes into the new neuron, and `first + 1` comes out of it."
        elif [got[first].weight, got[first + 1].weight] != [1, old.weight]:
            why = "wrong weights", "The way in has weight 1, and the way out has the old weight."
        else:
            why = "wrong genes", "Both new links are enabled, and the others stay as they were."
        raise trial.mistake(*why, got=genome_text(got), expected=genome_text(right))
    return "The old link is off, and a neuron sits in its place."


def judge_cross_genomes(trial: Trial, rng: Generator) -> str:
    trial.supply(line_up=line_up)
    trial.drawn = dict.fromkeys(("fitter", "weaker"), genome_text)
    pairs = [(SMALL_A, SMALL_B), (SMALL_B, SMALL_A), (SMALL_A, {})]
    for fitter, weaker in pairs + [
        (random_genome(rng, 8), random_genome(rng, 8)) for _ in range(9)
    ]:
        _taken(trial, fitter, weaker, 0.5, rng)
    require_repeatable(partial(_taken, trial, SMALL_A, SMALL_B, 0.5))
    for chance in (0.2, 0.9):
        taken = np.array([_taken(trial, SMALL_A, SMALL_B, chance, rng) for _ in range(DRAWS // 2)])
        counts, both = taken.sum(axis=0), taken.all(axis=1).sum()
        if plausible(counts, len(taken), chance):
            if plausible(both, len(taken), chance**2):
                continue
            why = "one toss for all", "Toss afresh for each matching gene, inside the loop."
        elif plausible(counts, len(taken), 1 - chance):
            why = "chance reversed", "`from_weaker` is the chance of the weaker parent's gene."
        else:
            why = "wrong chance", "Take the weaker one's gene when rng.random() < from_weaker."
        raise trial.mistake(*why, got=f"the weaker one's gene {taken.mean():.0%} of the time")
    return "It has the fitter one's shape, and a mixture of their weights."


def _taken(
    trial: Trial, fitter: Genome, weaker: Genome, chance: float, rng: Generator
) -> list[bool]:
    """For each matching gene, whether the child's is the weaker parent's."""
    child = returned_genome(trial, trial(fitter=fitter, weaker=weaker, from_weaker=chance, rng=rng))
    if child.keys() - fitter.keys():
        why = "takes the weaker's extras", "Leave out the genes that only the weaker parent has."
    elif fitter.keys() - child.keys():
        why = "loses genes", "The child has every gene of the fitter parent, matching or not."
    elif any(link not in (fitter[n], weaker.get(n)) for n, link in child.items()):
        why = "blends", "Take each link whole, from one parent or the other."
    else:
        return [child[n] == weaker[n] for n in sorted(fitter.keys() & weaker.keys())]
    raise trial.mistake(*why, got=genome_text(child))
