"""The exercises on the whole network: its gradient, a test of that gradient, and descent."""

import itertools

import numpy as np
from numpy.random import Generator

from course_lib.exercises import Known, Trial, compare, exercise_for, forms
from course_lib.exercises.small_networks import small_numbers
from course_lib.textbook import backpropagation as textbook
from course_lib.textbook.backpropagation import Array, Layers

_LAYERS = forms.ListOf(forms.TupleOf(forms.floats, forms.floats))
_HELPERS = textbook.forward, textbook.mse_loss, textbook.linear_backward, textbook.relu_backward


def _layers(rng: Generator, *sizes: int) -> Layers:
    pairs = itertools.pairwise(sizes)
    return [(small_numbers(rng, a, b) / 2, small_numbers(rng, b) / 4) for a, b in pairs]


@exercise_for(
    textbook.backward,
    "Loop with `for depth in reversed(range(len(layers)))`. That layer's inputs are "
    "activations[depth], and its weights are layers[depth][0].",
    "linear_backward gives three gradients. Keep the last two. If depth > 0, pass the first "
    "through relu_backward, with activations[depth], to get the next `upstream`.",
    "You collect the last layer's pair first, so reverse the list before you return it.",
    takes={"layers": _LAYERS, "activations": forms.ListOf(forms.floats), "upstream": forms.floats},
    gives=_LAYERS,
)
def ex4(trial: Trial, rng: Generator) -> str:
    trial.supply(**{helper.__name__: helper for helper in _HELPERS})
    tiny = [(np.array([[1.0, -1]]), np.zeros(2)), (np.array([[-3.0], [5]]), np.zeros(1))]
    networks = [(tiny[1:], np.array([[2.0, 1]])), (tiny, np.array([[2.0]]))]
    for sizes in ((3, 3, 3), (2, 4, 3, 1), (3, 3, 3, 3, 2)):
        networks.append((_layers(rng, *sizes), small_numbers(rng, 4, sizes[0])))
    cases = []
    for layers, inputs in networks:
        activations = [each.round(4) for each in textbook.forward(layers, inputs)]
        upstream = small_numbers(rng, *activations[-1].shape) + 0.05
        cases.append({"layers": layers, "activations": activations, "upstream": upstream})
    compare(
        trial,
        cases,
        Known("reverse order", "The last layer's gradients come first. Return them in the order of "
              "the layers.", {"[::-1]": ""}),
        Known("no ReLU", "The gradient never passes through relu_backward. Use it between every "
              "two layers.", {"depth > 0": "False"}),
        Known("skips a ReLU", "It leaves out relu_backward between the first two layers.",
              {"depth > 0": "depth > 1"}),
        Known("ReLU on the outputs", "It applies relu_backward to the outputs too, but the last "
              "layer has no ReLU.",
              {"gradients = []": "gradients = []; upstream = upstream * (activations[-1] > 0)"}),
        Known("wrong activations", "It gives relu_backward the layer's outputs. The gradient has "
              "already passed that layer, so use its inputs, activations[depth].",
              {"relu_backward(inputs": "relu_backward(activations[depth + 1]"}),
        Known("outputs for inputs", "A layer's inputs are activations[depth], and not "
              "activations[depth + 1].", {"activations[depth]": "activations[depth + 1]"}),
        Known("misses the first layer", "It stops before the first layer. Go down to depth 0.",
              {"range(len": "range(1, len"}),
        rule="Return a pair (the weights' gradient, the biases' gradient) for each layer, with the "
        "first layer first.",
    )  # fmt: skip
    return "That is back-propagation."


def sum_of_squares(array: Array) -> float:
    return float(np.sum(np.square(array)))


def product_of_all(array: Array) -> float:
    return float(np.prod(array))


def sharp_curve(array: Array) -> float:
    """Return a function that bends so much that only a small, central difference is accurate."""
    return float(np.sum(np.sin(300 * np.asarray(array))) / 300)


def _is_near(got: object, expected: Array) -> bool:
    array = forms.floats(got)
    is_alike = isinstance(array, np.ndarray) and array.shape == np.shape(expected)
    return is_alike and np.allclose(np.asarray(array), expected, rtol=0, atol=3e-4)


@exercise_for(
    textbook.numerical_gradient,
    "`for index in np.ndindex(array.shape)` visits every entry. For each, make an array of zeros "
    "called `change`, and set change[index] = h.",
    "That entry's gradient is (loss_of(array + change) - loss_of(array - change)) / (2 * h).",
    takes={"array": forms.floats},
    gives=forms.floats,
)
def ex5(trial: Trial, rng: Generator) -> str:
    cases = [
        (sum_of_squares, np.array([3.0])),
        (product_of_all, np.array([2.0, -3, 5])),
        (sum_of_squares, small_numbers(rng, 2, 3)),
        (sharp_curve, np.array([[0.1, 0.2], [0.3, 0.4]])),
    ]
    compare(
        trial,
        [{"loss_of": loss_of, "array": array} for loss_of, array in cases],
        Known("one-sided", "It compares w + h with w, which is less accurate. Compare w + h with "
              "w - h, and divide by 2 * h.", {"array - change": "array", "2 * h": "h"}),
        Known("twice too large", "The two points are 2 * h apart, so divide by (2 * h).",
              {"2 * h": "h"}),
        Known("half as large", "Every slope is half as large as it should be. After adding h, "
              "subtract 2 * h to reach w - h.", {"array - change": "array"}),
        Known("all zero", "Every slope is 0, or almost 0. There are two usual causes. `a = array` "
              "does not make a copy, but array.copy() does. And / 2 * h multiplies by h, so write "
              "/ (2 * h).", {"array - change": "array + change"}),
        Known("wrong sign", "Every sign is wrong. Subtract the loss at w - h from the loss at "
              "w + h.", {"return gradient": "return -gradient"}),
        Known("changes add up", "Each entry's change stays in place for the later entries. Change "
              "one entry at a time.",
              {"change = np.zeros(array.shape)": "change = h * (gradient != 0)"}),
        rule="For each entry w, return (the loss at w + h minus the loss at w - h) / (2 * h), with "
        "h = 1e-5 and all the other entries unchanged.",
        agree=_is_near,
    )  # fmt: skip
    return "It measures the slope for each entry."


@exercise_for(
    textbook.sgd_epoch,
    "`for start in range(0, len(order), batch_size)`, the minibatch is "
    "order[start : start + batch_size]. Use it to index both inputs and targets.",
    "Call forward, then mse_loss on activations[-1], and then backward with the loss's gradient.",
    "Make a new list of (weights - rate * their gradient, biases - rate * their gradient), and "
    "call it `layers` for the next minibatch. Do not use -=, which changes the caller's arrays.",
    takes={"layers": _LAYERS},
    gives=_LAYERS,
)
def ex6(trial: Trial, rng: Generator) -> str:
    trial.supply(**{helper.__name__: helper for helper in (*_HELPERS, textbook.backward)})
    neuron = [(np.array([[0.5]]), np.array([1.0]))]
    cases = [(neuron, np.array([[2.0]]), np.array([[5.0]]), np.array([0]), 1, 0.05)]
    for sizes, count, batch_size in (((1, 1), 4, 2), ((2, 3, 1), 6, 4), ((2, 3, 2), 3, 8)):
        examples = small_numbers(rng, count, sizes[0]), small_numbers(rng, count, sizes[-1])
        cases.append((_layers(rng, *sizes), *examples, np.roll(range(count), 1), batch_size, 0.1))
    names = "layers", "inputs", "targets", "order", "batch_size", "rate"
    compare(
        trial,
        [dict(zip(names, case, strict=True)) for case in cases],
        Known("goes uphill", "It adds the gradient, which raises the loss. Subtract it.",
              {"- rate": "+ rate"}),
        Known("ignores rate", "Multiply each gradient by `rate`.", {"rate * ": ""}),
        Known("biases stay", "It never changes the biases.", {" - rate * bias_gradient": ""}),
        Known("old layers", "Every step computes its gradient from the first layers. Use the "
              "layers that the step before it made.",
              {"    for start": "    first = layers\n    for start",
               "(layers, inputs[": "(first, inputs[", "backward(layers": "backward(first"}),
        Known("ignores order", "It takes the examples as they are stored. Take them in `order`.",
              {"order[start": "np.sort(order)[start"}),
        Known("drops the last batch", "It leaves out the last minibatch when that is smaller than "
              "the others.", {"len(order),": "len(order) - batch_size + 1,"}),
        Known("one minibatch", "It returns after the first minibatch. Is the return inside the "
              "loop?", {"len(order),": "1,"}),
        Known("whole set each time", "Each step uses all the examples. Use only the minibatch's.",
              {"[batch]": ""}),
        Known("targets not shuffled", "It shuffles the inputs but not the targets. Index both with "
              "the same minibatch.", {"targets[batch]": "targets[start : start + batch_size]"}),
        rule="For each minibatch of `order` in turn, subtract rate × the gradient of that "
        "minibatch's loss from every weight and bias. Return the final layers.",
    )  # fmt: skip
    return "That is one epoch of minibatch gradient descent."
