"""The exercises of lesson 14."""

from functools import partial
from types import SimpleNamespace
from typing import Any

from course_lib.exercises.exercise import Exercise, together
from course_lib.exercises.neuroevolution import checks, stand_ins

__all__ = ["ex1", "ex2", "ex3", "ex4", "ex5", "my_code"]

_exercise = partial(
    Exercise,
    "14_neuroevolution",
    banned=("course_lib.learning", "course_lib.players", stand_ins.__name__),
)

ex1 = _exercise(
    "neuron",
    ("inputs", "weights", "bias"),
    checks.judge_neuron,
    hints=(
        "inputs @ weights multiplies them in pairs and adds the products up. Then add the bias.",
        "return 1 / (1 + np.exp(-total))",
    ),
    stand_in=stand_ins.neuron,
)
ex2 = _exercise(
    "layer",
    ("inputs", "weights", "biases"),
    checks.judge_layer,
    hints=(
        "Neuron j has the weights weights[:, j], which is a column, and the bias biases[j].",
        "Call neuron for each j in range(len(biases)), and give the list to np.array. "
        "Or do them all at once: inputs @ weights + biases is every neuron's total.",
    ),
    stand_in=stand_ins.layer,
)
ex3 = _exercise(
    "unpack",
    ("genome", "sizes"),
    checks.judge_unpack,
    hints=(
        "Layer i, counting from 0, has sizes[i] inputs and sizes[i + 1] neurons.",
        "Keep a count of the genes used so far. A layer takes inputs * neurons for its weights, "
        "and then `neurons` more for its biases.",
        "genome[start : start + inputs * neurons].reshape(inputs, neurons) is the table.",
    ),
    stand_in=stand_ins.unpack,
)
ex4 = _exercise(
    "think",
    ("genome", "sizes", "inputs"),
    checks.judge_think,
    hints=(
        "Loop with `for weights, biases in unpack(genome, sizes)`.",
        "Inside the loop, inputs = layer(inputs, weights, biases). Return them after it.",
    ),
    stand_in=stand_ins.think,
)
ex5 = _exercise(
    "climb_fitness",
    ("climb", "prices"),
    checks.judge_climb_fitness,
    hints=(
        "height, fruit, time = prices gives the three of them names.",
        "Add height * climb.height and fruit * climb.fruit, and take away time * climb.seconds.",
    ),
    stand_in=stand_ins.climb_fitness,
)


def my_code(*answers: Any) -> SimpleNamespace:
    """Your functions. The library's stands in for any unwritten one, and a line says so."""
    return together((ex1, ex2, ex3, ex4, ex5), answers)
