"""The exercises on advantages and on PPO."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from course_lib.exercises import Known, Trial, compare, exercise_for, forms
from course_lib.exercises.comparing import Case
from course_lib.exercises.small_networks import Array, Descent, Linear, small_numbers
from course_lib.textbook import policy_gradients as textbook


@exercise_for(
    textbook.gae,
    "values[:-1] are the values before each step, and values[1:] are those after it. So one line "
    "gives all the TD errors.",
    "The advantages are the discounted returns of the TD errors, with the discount gamma * lam.",
    takes={"rewards": forms.floats, "values": forms.floats},
    gives=forms.floats,
)
def ex4(trial: Trial, rng: Generator) -> str:
    trial.supply(discounted_returns=textbook.discounted_returns)
    cases: list[tuple[ArrayLike, ArrayLike, float, float]]
    cases = [([1.0], [3.0, 8], 0.5, 0.5), ([1.0, 2], [3.0, 8, 0], 0.5, 0.5)]
    for steps, gamma, lam in ((4, 0.9, 0.8), (3, 0.8, 0.0), (5, 0.99, 1.0)):
        cases.append((small_numbers(rng, steps), small_numbers(rng, steps + 1) + 0.05, gamma, lam))
    compare(
        trial,
        [
            {"rewards": np.array(r), "values": np.array(v), "gamma": gamma, "lam": lam}
            for r, v, gamma, lam in cases
        ],
        Known("only the TD errors", "These are the TD errors. Add the later ones to each, "
              "discounted by gamma * lam.", {"gamma * lam": "0"}),
        Known("ignores λ", "Discount the TD errors by gamma * lam, and not by gamma alone.",
              {"gamma * lam": "gamma"}),
        Known("only λ", "Discount the TD errors by gamma * lam, and not by lam alone.",
              {"gamma * lam": "lam"}),
        Known("no discount in the TD error", "In each TD error, multiply the next value by gamma.",
              {"gamma * values": "values"}),
        Known("values exchanged", "The next values are values[1:], and the present ones are "
              "values[:-1].", {"values[1:] - values[:-1]": "values[:-1] - values[1:]"}),
        Known("drops the last value", "It treats the last state's value as 0. Use the last number "
              "in `values`.", {"values[1:]": "np.append(values[1:-1], 0)"}),
        rule="Each TD error is reward + gamma × the next value − this value. Return their "
        "discounted returns, with the discount gamma × lam.",
    )  # fmt: skip
    return "Those are the advantages."


@exercise_for(
    textbook.clipped_weights,
    "There are two ways to have moved far enough: advantages > 0 with ratios > 1 + clip, and "
    "advantages < 0 with ratios < 1 - clip. Combine arrays of True and False with & and |.",
    "Return np.where(is_far_enough, 0, ratios * advantages).",
    takes={"ratios": forms.floats, "advantages": forms.floats},
    gives=forms.floats,
)
def ex5(trial: Trial, rng: Generator) -> str:
    cases = [([ratio], [advantage], 0.2) for ratio in (1.1, 1.5, 0.5) for advantage in (2.0, -2.0)]
    for clip in (0.1, 0.3):
        ratios = 1 + np.repeat([-1.1, -0.9, 0.9, 1.1], 2) * clip
        cases.append((ratios.round(2), np.tile([1, -1], 4) * rng.integers(1, 9, 8) / 4, clip))
    test = "np.where(advantages > 0, ratios > 1 + clip, ratios < 1 - clip)"
    compare(
        trial,
        [{"ratios": np.array(r), "advantages": np.array(a), "clip": c} for r, a, c in cases],
        Known("never clips", "It never gives 0.", {test: "False"}),
        Known("clips both ways", "It also gives 0 where the probability has moved in the wrong "
              "direction. That move must be undone, so keep the weight there.",
              {test: "abs(ratios - 1) > clip"}),
        Known("only good actions", "It never gives 0 for a negative advantage. That has moved far "
              "enough when its ratio is below 1 - clip.", {"ratios < 1 - clip": "False"}),
        Known("sides exchanged", "The two cases are exchanged. A positive advantage has moved far "
              "enough when its ratio is high.", {"advantages > 0": "advantages < 0"}),
        Known("the objective", "That is the clipped objective itself. Return the weight for its "
              "gradient, which is 0 where the objective is flat.",
              {"enough, 0,": "enough, ratios.clip(1 - clip, 1 + clip) * advantages,"}),
        Known("no ratio", "Multiply each advantage by its ratio.", {"ratios * ": ""}),
        rule="Return 0 where the advantage is positive and the ratio is above 1 + clip, or where "
        "it is negative and the ratio is below 1 − clip. Elsewhere return ratio × advantage.",
    )  # fmt: skip
    return "An action gets no weight once it has moved far enough."


def _gradients(call: Callable[..., object], case: Case) -> list[Array]:
    policy = Linear(case["weights"])
    optimiser = Descent(policy, 0.4)
    call(policy=policy, optimiser=optimiser, **{k: v for k, v in case.items() if k != "weights"})
    return optimiser.gradients


@exercise_for(
    textbook.ppo_update,
    "Before the loop, with rows = np.arange(len(actions)), the old probabilities of the actions "
    "are softmax(policy(states))[rows, actions].",
    "In each epoch, run policy.forward(states) again. The ratios are the new probabilities of the "
    "actions, divided by the old ones.",
    "Give the result of clipped_weights to policy_gradient, and then step as in `reinforce`.",
)
def ex6(trial: Trial, rng: Generator) -> str:
    trial.may_return_none = True
    helpers = textbook.softmax, textbook.policy_gradient, textbook.clipped_weights
    trial.supply(**{helper.__name__: helper for helper in helpers})
    first = np.zeros((1, 2)), np.array([[1.0]]), np.array([1]), np.array([1.0]), 0.3, 3
    weights, states = small_numbers(rng, 2, 3) / 2, small_numbers(rng, 5, 2)
    second = weights, states, np.arange(5) % 3, small_numbers(rng, 5) + 0.05, 0.1, 4
    keys = "weights", "states", "actions", "advantages", "clip", "epochs"
    compare(
        trial,
        [dict(zip(keys, case, strict=True)) for case in (first, second)],
        Known("old is always new", "Every ratio is 1. Compute the old probabilities once, before "
              "the loop, and give the result of clipped_weights to policy_gradient.",
              {"/ old": "/ probabilities[rows, actions]"}),
        Known("ratio upside down", "Divide the new probability by the old one.",
              {"probabilities[rows, actions] / old": "old / probabilities[rows, actions]"}),
        Known("stale forward pass", "Every epoch has the same gradient. Run the forward pass "
              "inside the loop, because each step changes the policy.",
              {"    for _": "    first = policy.forward(states)\n    for _",
               "activations = policy.forward(states)": "activations = first"}),
        Known("one epoch", "It takes only one step. Take one for each epoch.",
              {"range(epochs)": "range(1)"}),
        Known("no step", "It never calls optimiser.step.", {"optimiser.step(": "("}),
        Known("old logits", "The old probabilities are logits. Pass them through softmax.",
              {"softmax(policy(states))": "policy(states)"}),
        Known("fixed clip", "It always uses 0.2. Use the `clip` that it is given.",
              {"advantages, clip)": "advantages, 0.2)"}),
        Known("advantage twice", "It multiplies by the advantages again, but clipped_weights has "
              "already done that.", {"actions, weights)": "actions, weights * advantages)"}),
        rule="In each epoch, take one step on policy_gradient, whose weights are clipped_weights "
        "of the ratios. `got` lists the gradient of each step that it took.",
        observe=_gradients,
    )  # fmt: skip
    return "That is PPO's update."
