"""The exercises on one step of learning: the targets, the gradient and the update."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from course_lib.exercises import Known, Trial, compare, exercise_for, forms
from course_lib.exercises.comparing import Case
from course_lib.exercises.small_networks import Array, Descent, Linear, small_numbers
from course_lib.textbook import deep_q_learning as textbook


@exercise_for(
    textbook.td_targets,
    "next_q.max(axis=1) has the best value of each row.",
    "np.where(terminated, 0, best) is 0 for a transition that terminated. Multiply it by gamma, "
    "and add the rewards.",
    takes={"rewards": forms.floats, "next_q": forms.floats, "terminated": forms.numbers},
    gives=forms.floats,
)
def ex3(trial: Trial, rng: Generator) -> str:
    cases = [
        (np.array([1.0]), np.array([[20.0, 30]]), np.array([False]), 0.9),
        (np.array([1.0, 1]), np.array([[20.0, 30], [8, 5]]), np.array([False, True]), 0.9),
    ]
    for rows, actions, gamma in ((3, 3, 0.5), (4, 2, 0.99), (5, 4, 0.8)):
        next_q = small_numbers(rng, rows, actions) - 2 * (rows == 4)
        cases.append((small_numbers(rng, rows), next_q, np.arange(rows) % 3 == 1, gamma))
    names = "rewards", "next_q", "terminated", "gamma"
    compare(
        trial,
        [dict(zip(names, case, strict=True)) for case in cases],
        Known("ignores terminated", "It adds a next value after a transition that terminated. "
              "That target is the reward alone.", {"(terminated,": "(False,"}),
        Known("terminated is reversed", "It keeps the next value only where the episode "
              "terminated. It should be the other way round.", {"(terminated,": "(~terminated,"}),
        Known("maximum of everything", "It takes one maximum for the whole minibatch. Take one for "
              "each row, with axis=1.", {"axis=1": ""}),
        Known("wrong axis", "It takes the maximum of each column. Take that of each row, with "
              "axis=1.", {"axis=1": "axis=0"}),
        Known("index for value", "argmax gives the best action's number. Use max, for its value.",
              {".max(": ".argmax("}),
        Known("no discount", "Multiply the next value by gamma.", {"gamma * ": ""}),
        Known("discounts the reward", "Only the next value is multiplied by gamma, and not the "
              "reward.", {"return rewards": "return gamma * rewards"}),
        Known("drops the last reward", "A transition that terminated still has its reward.",
              {"return rewards": "return rewards * ~terminated"}),
        rule="For each row, return reward + gamma × the highest next value, or only the reward if "
        "it terminated.",
    )  # fmt: skip
    return "Those are Q-learning's targets, for a whole minibatch."


@exercise_for(
    textbook.q_loss_gradient,
    "Start from np.zeros(q.shape). With rows = np.arange(len(q)), q[rows, actions] is the value of "
    "the action that was taken in each row.",
    "Set gradient[rows, actions] to 2 * (q[rows, actions] - targets) / len(q).",
    takes={"q": forms.floats, "actions": forms.integers, "targets": forms.floats},
    gives=forms.floats,
)
def ex4(trial: Trial, rng: Generator) -> str:
    cases = [(np.array([[25.0, 22]]), np.array([1]), np.array([28.0]))]
    for actions, width in (([0, 1], 2), ([2, 0, 2], 3), ([1, 0, 0, 1, 1], 2)):
        q, targets = small_numbers(rng, len(actions), width), small_numbers(rng, len(actions))
        cases.append((q, np.array(actions), targets + 0.05))
    compare(
        trial,
        [dict(zip(("q", "actions", "targets"), case, strict=True)) for case in cases],
        Known("wrong sign", "The sign is wrong. The gradient is positive when a value is too high, "
              "so use value - target.", {"2 * (": "-2 * ("}),
        Known("no factor 2", "The gradient is half as large as it should be. The slope of "
              "error**2 is 2 * error.", {"2 * (": "("}),
        Known("gradient of the sum", "The loss is a mean, so divide by the number of rows.",
              {" / len(q)": ""}),
        Known("divides by the size", "There is one error for each row, so divide by len(q), and "
              "not by q.size.", {"/ len(q)": "/ q.size"}),
        Known("every action", "It gives every action a gradient. We know nothing new about the "
              "actions that were not taken, so theirs is 0.",
              {"gradient[rows, actions] = 2 * (q[rows, actions] - targets)":
               "gradient = 2 * (q - targets[:, None])"}),
        Known("the best action", "It uses the action with the highest value. Use the one that was "
              "taken.",
              {"    rows, gradient": "    actions = q.argmax(axis=1)\n    rows, gradient"}),
        Known("one for each row", "Return an array of the same shape as q, with 0 for every action "
              "that was not taken.", {"return gradient": "return gradient.sum(axis=1)"}),
        rule="Return zeros of the shape of q, except for 2 × (value − target) / the number of rows "
        "at each action that was taken.",
    )  # fmt: skip
    return "Only the actions that were taken get a gradient."


def _gradients(call: Callable[..., object], case: Case) -> list[Array]:
    network = Linear(case["weights"])
    optimiser, batch = Descent(network, 0.1), [part.copy() for part in case["batch"]]
    networks = {"network": network, "target_network": Linear(case["target_weights"])}
    call(**networks, optimiser=optimiser, batch=batch, gamma=case["gamma"])
    return optimiser.gradients


@exercise_for(
    textbook.dqn_update,
    "Unpack the batch: states, actions, rewards, next_states, terminated = batch. The next values "
    "are target_network(next_states).",
    "activations = network.forward(states), and the Q-values are activations[-1].",
    "End with optimiser.step(network.backward(activations, gradient)), where `gradient` comes from "
    "q_loss_gradient.",
)
def ex5(trial: Trial, rng: Generator) -> str:
    trial.may_return_none = True
    trial.supply(td_targets=textbook.td_targets, q_loss_gradient=textbook.q_loss_gradient)
    cases = []
    for rows, width, gamma in ((1, 1, 0.5), (3, 2, 0.9), (6, 3, 0.8)):
        states, next_states = small_numbers(rng, 2, rows, width) + 0.05
        actions, terminated = np.arange(rows) % 2, np.arange(rows) % 3 == 2
        batch = [states, actions, small_numbers(rng, rows), next_states, terminated]
        weights, target_weights = small_numbers(rng, 2, width, 2) + 0.05
        cases.append(
            {"weights": weights, "target_weights": target_weights, "batch": batch, "gamma": gamma}
        )
    compare(
        trial,
        cases,
        Known("no target network", "It takes the next values from `network`. Take them from "
              "`target_network`.", {"target_network(next": "network(next"}),
        Known("the same states", "It gives `states` to the target network. The targets need the "
              "values of `next_states`.", {"network(next_states)": "network(states)"}),
        Known("trains from the target network", "It runs the forward pass of `target_network`. The "
              "values that we improve are those of `network`.",
              {"network.forward": "target_network.forward"}),
        Known("forward from the next states", "It runs the forward pass on `next_states`. The "
              "actions were taken in `states`.", {"forward(states)": "forward(next_states)"}),
        Known("no step", "It never calls optimiser.step.", {"optimiser.step(": "("}),
        Known("fixed γ", "It always uses 0.99. Use the `gamma` that it is given.",
              {"terminated, gamma)": "terminated, 0.99)"}),
        rule="Compute td_targets from the target network and `gamma`, and then take one step on "
        "q_loss_gradient. `got` lists the gradient of each step that it took.",
        observe=_gradients,
    )  # fmt: skip
    return "That is one step of deep Q-learning."
