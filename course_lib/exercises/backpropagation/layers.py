"""The exercises on the gradient of each part of a network."""

import numpy as np
from numpy.random import Generator

from course_lib.exercises import Known, Trial, compare, exercise_for, forms
from course_lib.exercises.small_networks import small_numbers
from course_lib.textbook import backpropagation as textbook


@exercise_for(
    textbook.mse_loss,
    "errors = outputs - targets, and the loss is np.mean(errors**2).",
    "The slope of error**2 is 2 * error. The mean divides it by errors.size.",
    takes={"outputs": forms.floats, "targets": forms.floats},
    gives=forms.TupleOf(forms.number, forms.floats),
)
def ex1(trial: Trial, rng: Generator) -> str:
    pairs = [
        (np.array([[2.0]]), np.array([[5.0]])),
        (np.array([[1.0], [4]]), np.array([[2.0], [1]])),
    ]
    pairs += [(small_numbers(rng, *s), small_numbers(rng, *s)) for s in ((3, 1), (2, 3), (5, 2))]
    gradient = "2 * errors / errors.size"
    compare(
        trial,
        [{"outputs": outputs, "targets": targets} for outputs, targets in pairs],
        Known("not a pair", "Return the loss, and then its gradient.", {f", {gradient}": ""}),
        Known("wrong sign", "The gradient has the wrong sign. It is positive when an output is too "
              "high, so use outputs - targets.", {"outputs - targets": "targets - outputs"}),
        Known("no factor 2", "The gradient is half as large as it should be. The slope of "
              "error**2 is 2 * error.", {"2 * errors": "errors"}),
        Known("gradient of the sum", "The loss is a mean, so divide the gradient by the number of "
              "entries too.", {" / errors.size": ""}),
        Known("divides by the rows", "It divides the gradient by the number of rows. The mean is "
              "over all the entries, so use .size.", {"errors.size": "len(errors)"}),
        Known("sum of squares", "It adds the squared errors. Take their mean.",
              {"np.mean": "np.sum", " / errors.size": ""}),
        Known("sum of squares", "It adds the squared errors. Take their mean.",
              {"np.mean": "np.sum"}),
        Known("one gradient", "The gradient must have one number for each output, so do not add "
              "them up.", {gradient: "2 * errors.mean()"}),
        rule="Return the mean of the squared errors, and then an array of 2 × error / the number "
        "of entries.",
    )  # fmt: skip
    return "The loss and its gradient agree."


@exercise_for(
    textbook.linear_backward,
    "Each gradient has the shape of the thing that it is for. Only one product gives that.",
    "The weights' gradient is inputs.T @ upstream. For the inputs, use upstream and weights.T. For "
    "the biases, use upstream.sum(axis=0).",
    takes={"inputs": forms.floats, "weights": forms.floats, "upstream": forms.floats},
    gives=forms.TupleOf(forms.floats, forms.floats, forms.floats),
)
def ex2(trial: Trial, rng: Generator) -> str:
    cases = [
        {"inputs": np.array([[2.0]]), "weights": np.array([[0.5]]), "upstream": np.array([[-6.0]])}
    ]
    for rows, inputs, width in ((2, 2, 2), (1, 2, 3), (4, 3, 2), (3, 5, 1)):
        shapes = {"inputs": (rows, inputs), "weights": (inputs, width), "upstream": (rows, width)}
        cases.append({name: small_numbers(rng, *shape) for name, shape in shapes.items()})
    first_two = "upstream @ weights.T, inputs.T @ upstream"
    compare(
        trial,
        cases,
        Known("wrong order", "Return the inputs' gradient first, and then the weights'.",
              {first_two: "inputs.T @ upstream, upstream @ weights.T"}),
        Known("weights not transposed", "The inputs' gradient needs the transpose, weights.T.",
              {"weights.T": "weights"}),
        Known("transposed result", "The weights' gradient is transposed. It must have a row for "
              "each input, as the weights do.", {"inputs.T @ upstream": "upstream.T @ inputs"}),
        Known("mean for the biases", "It takes the mean over the examples for the biases. Take the "
              "sum, because the loss has already divided by their number.", {".sum(": ".mean("}),
        Known("divides again", "It divides by the number of examples, which the loss has already "
              "done.", {"inputs.T @ upstream": "inputs.T @ upstream / len(inputs)",
                        ".sum(": ".mean("}),
        Known("wrong axis", "For the biases, it adds over the units. Add over the examples, with "
              "axis=0.",
              {"axis=0": "axis=1"}),
        Known("one bias", "It adds up all of upstream. Each bias needs its own column's sum, so "
              "use axis=0.", {"axis=0": ""}),
        Known("biases not summed", "Add upstream over the examples, with .sum(axis=0).",
              {".sum(axis=0)": ""}),
        Known("biases as a row", "The biases' gradient must be flat, as the biases are. Leave out "
              "keepdims.", {"axis=0": "axis=0, keepdims=True"}),
        rule="Return the gradients for the inputs, the weights and the biases, each in the shape "
        "of the thing that it is for.",
    )  # fmt: skip
    return "That is the backward pass of a linear layer."


@exercise_for(
    textbook.relu_backward,
    "activations > 0 is an array of True and False.",
    "In a product, True counts as 1 and False as 0. Multiply upstream by that array.",
    takes={"activations": forms.floats, "upstream": forms.floats},
    gives=forms.floats,
)
def ex3(trial: Trial, rng: Generator) -> str:
    pairs = [(np.array([[3.0, 0, 0.5]]), np.array([[-2.0, 4, 5]]))]
    pairs += [(small_numbers(rng, *s).clip(0), small_numbers(rng, *s)) for s in ((2, 2), (6, 3))]
    compare(
        trial,
        [{"activations": activations, "upstream": upstream} for activations, upstream in pairs],
        Known("passes everything", "It passes the gradient where the activation is 0 too. An "
              "activation is never negative, so test > 0, and not >= 0.", {"> 0": ">= 0"}),
        Known("tests the gradient", "It removes negative gradients. Test the activations.",
              {"(activations >": "(upstream >"}),
        Known("multiplies by the activation", "It multiplies by the activation itself. ReLU's "
              "slope is 1 wherever it is positive.", {"(activations > 0)": "activations"}),
        Known("only the slope", "That is ReLU's slope. Multiply it by upstream.",
              {"upstream * ": "1.0 * "}),
        rule="Return upstream where the activation is positive, and 0 elsewhere.",
    )  # fmt: skip
    return "The gradient passes only through the units that were active."
