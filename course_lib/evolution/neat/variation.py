"""Crossover and mutation. Each changes a whole table of children in place."""

from typing import Any

import numpy as np
from numpy.random import Generator

from course_lib.evolution.neat.genes import BLANK, Genes, length, lengths
from course_lib.evolution.neat.settings import NeatSettings
from course_lib.evolution.neat.wiring import Floats, Ints, arrange
from course_lib.support.compiling import compiled

LINK_TRIES = 20  # to find two neurons that are not yet joined


class Innovations:
    """Hands out numbers. A change made by several children of a generation is numbered once."""

    def __init__(self, innovation: int, neuron: int) -> None:
        self.innovation, self.neuron = innovation, neuron  # the next of each that is free

    def for_links(self, sources: Ints, targets: Ints) -> Ints:
        kinds, which = np.unique(sources * BLANK + targets, return_inverse=True)
        numbers = self.innovation + which
        self.innovation += len(kinds)
        return numbers

    def for_splits(self, links: Ints) -> tuple[Ints, Ints]:
        """For each link that is split: the new neuron, and the first of its two links' numbers."""
        kinds, which = np.unique(links, return_inverse=True)
        neurons, numbers = self.neuron + which, self.innovation + 2 * which
        self.neuron += len(kinds)
        self.innovation += 2 * len(kinds)
        return neurons, numbers


@compiled
def cross(children: Genes, who: Ints, mates: Genes, is_taken: Any) -> None:
    """A child begins as its fitter parent. Each gene that the weaker has too may be swapped."""
    for k in range(len(who)):
        child, weaker, j = children[who[k]], mates[k], 0
        for i in range(length(child)):
            while j < len(weaker) - 1 and weaker[j]["innovation"] < child[i]["innovation"]:
                j += 1
            if weaker[j]["innovation"] == child[i]["innovation"] and is_taken[k, i]:
                child[i] = weaker[j]


def mutate_weights(children: Genes, who: Ints, settings: NeatSettings, rng: Generator) -> None:
    old = children["weight"][who]
    noise, is_replaced = rng.standard_normal(old.shape), rng.random(old.shape)
    new = np.where(
        is_replaced < settings.replace_weight, settings.spread * noise, old + settings.sigma * noise
    )
    children["weight"][who] = new.clip(-settings.weight_limit, settings.weight_limit)


def pick_links(children: Genes, who: Ints, enabled: bool, rng: Generator) -> tuple[Ints, Ints]:
    """The rows that have a link which is enabled, or else disabled, and one such place in each."""
    is_fit = (children["enabled"][who] == enabled) & (children["innovation"][who] != BLANK)
    has_one = is_fit.any(axis=1)
    return who[has_one], (is_fit * (1 + rng.random(is_fit.shape))).argmax(axis=1)[has_one]


def switch(children: Genes, who: Ints, to: bool, rng: Generator) -> None:
    """Enable or disable one link of each."""
    children["enabled"][pick_links(children, who, not to, rng)] = to


def add_links(
    children: Genes, who: Ints, ends: tuple[int, int], weights: Floats, new: Innovations, rng: Any
) -> None:
    pairs = _unjoined(children, who, *ends, rng.random((len(who), LINK_TRIES, 2)))
    found = pairs[:, 0] >= 0
    sources, targets = pairs[found].T
    _append(children, who[found], new.for_links(sources, targets), sources, targets, weights[found])


def split_links(children: Genes, who: Ints, places: Ints, neurons: Ints, numbers: Ints) -> None:
    """The old link is disabled. The way in has weight 1, and the way out has the old weight."""
    old = children[who, places]
    children["enabled"][who, places] = False
    _append(children, who, numbers, old["source"], neurons, 1.0)
    _append(children, who, numbers + 1, neurons, old["target"], old["weight"])


def _append(children: Genes, who: Ints, number: Any, source: Any, target: Any, weight: Any) -> None:
    """A new number is higher than all before it, so the row stays in order."""
    place = who, lengths(children)[who]
    for name, value in zip(
        children.dtype.names or (), (number, source, target, True, weight), strict=True
    ):
        children[name][place] = value


@compiled
def _unjoined(children: Genes, who: Ints, inputs: int, outputs: int, luck: Floats) -> Ints:
    """Two neurons of each row, or -1. The source fires before the target, so no loop is made."""
    pairs = np.full((len(who), 2), -1)
    for k in range(len(who)):
        row = children[who[k]]
        hidden = arrange(row, inputs + 1 + outputs)[0]
        for attempt in range(luck.shape[1]):
            i = int(luck[k, attempt, 0] * (inputs + 1 + len(hidden))) - inputs - 1
            j = int(luck[k, attempt, 1] * (len(hidden) + outputs))
            source = hidden[i] if i >= 0 else inputs + 1 + i
            target = hidden[j] if j < len(hidden) else inputs + 1 + j - len(hidden)
            is_new = i < j
            for gene in row[: length(row)]:
                is_new = is_new and (gene["source"] != source or gene["target"] != target)
            if is_new:
                pairs[k, 0], pairs[k, 1] = source, target
                break
    return pairs
