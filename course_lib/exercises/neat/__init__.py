"""The exercises of lesson 16."""

from functools import partial
from types import SimpleNamespace
from typing import Any

from course_lib.exercises.exercise import Exercise, together
from course_lib.exercises.neat import breeding, comparing, stand_ins

__all__ = ["ex1", "ex2", "ex3", "ex4", "ex5", "my_code"]

_exercise = partial(Exercise, "16_neat", banned=(stand_ins.__name__, stand_ins.speciate.__module__))

ex1 = _exercise(
    "split_link",
    ("genome", "number", "neuron", "first"),
    breeding.judge_split_link,
    hints=(
        "Start with child = dict(genome), which is a copy, and old = genome[number].",
        "A Link cannot be changed, so replace it: child[number] = old._replace(enabled=False).",
        "child[first] = Link(old.source, neuron, 1.0). child[first + 1] goes on from the neuron.",
    ),
    stand_in=stand_ins.split_link,
)
ex2 = _exercise(
    "line_up",
    ("a", "b"),
    comparing.judge_line_up,
    hints=(
        "set(a) & set(b) is the numbers that both have, and set(a) ^ set(b) those that one has.",
        "The border is min(max(a, default=-1), max(b, default=-1)). Excess numbers are above it.",
    ),
    stand_in=stand_ins.line_up,
)
ex3 = _exercise(
    "cross_genomes",
    ("fitter", "weaker", "from_weaker", "rng"),
    breeding.judge_cross_genomes,
    hints=(
        "Start with a copy of the fitter parent. Only its matching genes can change.",
        "For each matching number, if rng.random() < from_weaker, put in the weaker one's link.",
    ),
    stand_in=stand_ins.cross_genomes,
)
ex4 = _exercise(
    "compatibility",
    ("a", "b", "coefficients"),
    comparing.judge_compatibility,
    hints=(
        "Name things first: matching, disjoint, excess = line_up(a, b), and the coefficients.",
        "The gaps are abs(a[n].weight - b[n].weight) for each matching n. "
        "sum(gaps) / max(len(gaps), 1) is their mean, and is 0 when there are none.",
    ),
    stand_in=stand_ins.compatibility,
)
ex5 = _exercise(
    "speciate",
    ("genomes", "representatives", "distance", "threshold"),
    comparing.judge_speciate,
    hints=(
        "Begin with known = list(representatives), so that you can add to it.",
        "For each genome, list the places i at which distance(genome, known[i]) < threshold.",
        "If there are any, its species is the first. If not, it is len(known), and then you append "
        "the genome to known.",
    ),
    stand_in=stand_ins.speciate,
)


def my_code(*answers: Any) -> SimpleNamespace:
    """Your functions. The library's stands in for any unwritten one, and a line says so."""
    return together((ex1, ex2, ex3, ex4, ex5), answers)
