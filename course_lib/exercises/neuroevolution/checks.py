"""The checks of lesson 14."""

from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.special import expit

from course_lib.exercises.neuroevolution.stand_ins import layer, neuron, think, unpack
from course_lib.exercises.results import as_numbers, as_pair, matches, require
from course_lib.exercises.trial import Trial, brief
from course_lib.games.rainbow import Climb
from course_lib.learning import genome_length

SHAPES = ((2, 3, 1), (3, 2), (3, 3, 3), (5, 4, 3, 2), (19, 8, 4))


def _some(rng: Generator, *shape: int) -> Any:
    return rng.normal(size=shape).round(1)


def _squashing(inputs: Any, weights: Any, bias: Any) -> list[tuple[Any, str, str]]:
    """The mistakes that a neuron and a layer have in common."""
    sums = inputs @ weights
    return [
        (sums + bias, "not squashed", "That is the total. Now put it through the sigmoid."),
        (expit(sums), "no bias", "Add the bias to the total."),
        (expit(-sums - bias), "upside down", "A high total should give nearly 1: exp(-total)."),
        (expit(sums) + bias, "bias outside", "The bias is added before the sigmoid."),
        (expit(sums + len(inputs) * bias), "bias for each input", "Add the bias only once."),
    ]


def judge_neuron(trial: Trial, rng: Generator) -> str:
    cases = [(np.array([1.0, 0.5]), np.array([3.0, -4.0]), 0.5)]
    cases += [(_some(rng, n), _some(rng, n), float(_some(rng))) for n in (1, 3, 19)]
    for inputs, weights, bias in cases:
        got, right = trial(inputs=inputs, weights=weights, bias=bias), neuron(inputs, weights, bias)
        rule = "It is the sigmoid of: each input times its weight, added up, plus the bias."
        require(trial, got, right, _squashing(inputs, weights, bias), rule)
    return "It weighs its inputs, adds its bias, and squashes the total."


def judge_layer(trial: Trial, rng: Generator) -> str:
    trial.supply(neuron=neuron)
    cases = [(np.array([1.0, 0.5]), np.array([[3.0, 0], [-4, 2]]), np.array([0.5, -3]))]
    cases += [
        (_some(rng, n), _some(rng, n, m), _some(rng, m)) for n, m in ((3, 1), (2, 5), (19, 8))
    ]
    for inputs, weights, biases in cases:
        suspects = _squashing(inputs, weights, biases)
        if len(inputs) == len(biases):
            message = "A neuron's weights are a column of the table, and you used a row."
            suspects.append((layer(inputs, weights.T, biases), "rows for columns", message))
        got, rule = trial(inputs=inputs, weights=weights, biases=biases), "Neuron j uses column j."
        require(trial, got, layer(inputs, weights, biases), suspects, rule)
    return "Every neuron sees the same inputs, through its own weights."


def judge_unpack(trial: Trial, rng: Generator) -> str:
    for sizes in SHAPES:
        genome = np.arange(1.0 * genome_length(sizes)) + (rng.integers(9) if sizes[0] > 2 else 0)
        result, right = trial(genome=genome, sizes=sizes), unpack(genome, sizes)
        if not isinstance(result, list | tuple) or len(result) != len(right):
            causes = {
                1: "Return after the loop, not inside it.",
                2 * len(right): "Append each (weights, biases) as one pair.",
            }
            cause = causes.get(len(result) if isinstance(result, list | tuple) else 0)
            message = (
                f"Return a list of {len(right)} pairs. {cause or 'The inputs are not a layer.'}"
            )
            raise trial.mistake("wrong number of layers", message, expected=brief(right))
        for number, (pair, expected) in enumerate(zip(result, right, strict=True), 1):
            if why := _fault(pair, expected, genome[0]):
                message = f"Layer {number}: {why[1]}"
                raise trial.mistake(why[0], message, got=brief(pair), expected=brief(expected))
    return "Every gene goes to its own place, in networks of every shape."


def _fault(pair: Any, expected: tuple[Any, Any], first_gene: float) -> tuple[str, str] | None:
    (weights, biases), (table, row) = expected, as_pair(pair)
    table, row = as_numbers(table, weights.shape), as_numbers(row, biases.shape)
    if table is None or row is None:
        shapes = f"weights of shape {weights.shape}, and then {len(biases)} biases"
        return "wrong shape", f"it should be a pair: {shapes}."
    if matches(table, weights) and matches(row, biases):
        return None
    if matches(table.T.ravel(), weights.ravel()) and matches(row, biases):
        return "fills by column", "fill the table a row at a time, as reshape does."
    if first_gene <= table[0, 0] < weights[0, 0]:
        return "uses genes twice", "start after all of the last layer's weights and biases."
    if row[0] == weights[0, 0]:
        return "biases first", "the weights come first in the genome, and then the biases."
    return "wrong genes", "take inputs × neurons genes for the weights, and then the biases."


def judge_think(trial: Trial, rng: Generator) -> str:
    trial.supply(neuron=neuron, layer=layer, unpack=unpack)
    for sizes in ((2, 2, 2), *SHAPES):
        genome, inputs = _some(rng, genome_length(sizes)), _some(rng, sizes[0])
        layers, right = unpack(genome, sizes), think(genome, sizes, inputs)
        suspects = [(right > 0.8, "gives keys", "Return the outputs themselves, from 0 to 1.")]
        if len(set(sizes)) == 1:
            suspects += [
                (layer(inputs, *layers[0]), "stops early", "Return after the loop, not inside it."),
                (layer(inputs, *layers[-1]), "not chained", "Each layer takes the last's outputs."),
            ]
        got = trial(genome=genome, sizes=sizes, inputs=inputs)
        require(trial, got, right, suspects, "Pass the signal through each layer in turn.")
    return "That is a whole neural network."


def judge_climb_fitness(trial: Trial, rng: Generator) -> str:
    cases = [(Climb(12.0, 2, 20.0, False, True, 1), (1.0, 3.0, 0.1))]
    for ending in range(6):
        height, seconds, *weights = rng.uniform(0.5, 30, 5).round(1).tolist()
        climb = Climb(height, ending, seconds, ending % 3 == 0, ending % 3 == 1, ending % 2)
        cases.append((climb, (weights[0], weights[1], weights[2])))
    for climb, weighting in cases:
        height, fruit, time = np.multiply(weighting, climb[:3])
        plain = climb.height + climb.fruit - climb.seconds
        suspects = [
            (height + fruit + time, "pays for time", "That rewards dawdling. Time is a cost."),
            (height + fruit, "ignores time", "Take away the cost of the seconds."),
            (height - time, "ignores fruit", "Add the points for fruit."),
            (plain, "ignores prices", "Multiply each fact by its price."),
        ]
        rule = "Use only the height, the fruit and the seconds, each with its price."
        require(trial, trial(climb=climb, prices=weighting), height + fruit - time, suspects, rule)
    return "Height and fruit earn points, and time costs them."
