"""The exercises on REINFORCE."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from course_lib.exercises import Known, Trial, compare, exercise_for, forms
from course_lib.exercises.comparing import Case
from course_lib.exercises.recorder import VectorRecorder
from course_lib.exercises.small_networks import Descent, Linear, small_numbers
from course_lib.textbook import policy_gradients as textbook


@exercise_for(
    textbook.discounted_returns,
    "Go backwards, with `for step in reversed(range(len(rewards)))`, and keep a running total.",
    "At each step, total = rewards[step] + gamma * total, and that is the step's return.",
    takes={"rewards": forms.floats},
    gives=forms.floats,
)
def ex1(trial: Trial, rng: Generator) -> str:
    cases = [([1.0], 0.5), ([1.0, 2, 4], 0.5), (small_numbers(rng, 5), 0.9), ([1, 0, 3], 0.3)]
    cases += [(small_numbers(rng, 4), 1.0), (small_numbers(rng, 3), 0.0)]
    compare(
        trial,
        [{"rewards": np.array(rewards), "gamma": gamma} for rewards, gamma in cases],
        Known("forwards", "It adds up the earlier rewards. A return adds up the later ones, so go "
              "backwards from the end.", {"reversed(": "list("}),
        Known("reverse order", "The last step's return comes first. Return them in the order of "
              "the steps.", {"return returns": "return returns[::-1]"}),
        Known("no discount", "Multiply the later rewards' total by gamma.", {"gamma * ": ""}),
        Known("discounts its own reward", "A step's own reward is not multiplied by gamma.",
              {"rewards[step] + gamma * total": "gamma * (rewards[step] + total)"}),
        Known("only the first", "Return an array with a return for every step.",
              {"return returns": "return total"}),
        Known("whole numbers", "The results are rounded to whole numbers. np.zeros_like copies the "
              "type of the rewards, so use np.zeros(len(rewards)).",
              {"np.zeros(len(rewards))": "np.zeros_like(rewards)"}),
        rule="For each step, return its reward, plus gamma times the next step's return.",
    )  # fmt: skip
    return "Each step has its return."


@exercise_for(
    textbook.policy_gradient,
    "np.eye(number of actions)[actions] has a row for each step, with a 1 at its action.",
    "Subtract that from the probabilities. Multiply by weights[:, None], so that each row gets its "
    "own weight, and divide by the number of rows.",
    takes={"probabilities": forms.floats, "actions": forms.integers, "weights": forms.floats},
    gives=forms.floats,
)
def ex2(trial: Trial, rng: Generator) -> str:
    cases = [(np.array([[0.75, 0.25]]), np.array([1]), np.array([2.0]))]
    for actions, width in (([0, 1], 2), ([1, 0, 1], 3), ([1, 0, 0, 1, 1], 2)):
        probabilities = (rng.multinomial(20 - width, [1 / width] * width, len(actions)) + 1) / 20
        cases.append((probabilities, np.array(actions), small_numbers(rng, len(actions)) + 0.05))
    compare(
        trial,
        [dict(zip(("probabilities", "actions", "weights"), c, strict=True)) for c in cases],
        Known("wrong sign", "The sign is wrong. The optimiser goes against this gradient, so use "
              "probabilities - chosen.", {"probabilities - chosen": "chosen - probabilities"}),
        Known("gradient of the sum", "The loss is a mean, so divide by the number of rows.",
              {" / len(actions)": ""}),
        Known("ignores the weights", "Multiply each row by its weight.",
              {" * weights[:, None]": ""}),
        Known("weights across", "It multiplies each column by a weight. To multiply each row, use "
              "weights[:, None].", {"[:, None]": ""}),
        Known("only the chosen action", "The other actions get no gradient. Their probabilities "
              "must fall when this one rises, so each has its probability times the weight.",
              {"- chosen)": "- chosen) * chosen"}),
        rule="Each row is (its probabilities − 1 at the action that was taken) × its weight / the "
        "number of rows.",
    )  # fmt: skip
    return "That is the policy gradient."


def _trained(call: Callable[..., object], case: Case) -> dict[str, object]:
    policy, rng = Linear(case["weights"]), np.random.default_rng(0)
    given = {"env": VectorRecorder(1), "policy": policy, "optimiser": Descent(policy, 0.1)}
    totals = call(**given, episodes=case["episodes"], gamma=case["gamma"], rng=rng)
    return {
        "result": forms.ListOf(forms.number)(totals),
        "the network afterwards": policy.parameters,
    }


@exercise_for(
    textbook.reinforce,
    "For each episode, call play_episode(env, policy, rng), and get the returns from its rewards.",
    "activations = policy.forward(episode.states), and the probabilities are "
    "softmax(activations[-1]). The weights for policy_gradient are the returns.",
    "Call optimiser.step(policy.backward(activations, gradient)), and append the rewards' sum.",
    gives=forms.ListOf(forms.number),
)
def ex3(trial: Trial, rng: Generator) -> str:
    given = textbook.softmax, textbook.play_episode
    earlier = textbook.discounted_returns, textbook.policy_gradient
    trial.supply(**{helper.__name__: helper for helper in (*given, *earlier)})
    cases = [
        {"weights": small_numbers(rng, 2, 2) / 2, "episodes": episodes, "gamma": gamma}
        for episodes, gamma in ((1, 0.5), (4, 0.9))
    ]
    compare(
        trial,
        cases,
        Known("rewards for returns", "It weights each action by its own reward. Use the discounted "
              "returns.", {"episode.actions, returns": "episode.actions, episode.rewards"}),
        Known("logits for probabilities", "It gives the logits to policy_gradient. Pass them "
              "through softmax first.", {"softmax(activations[-1])": "activations[-1]"}),
        Known("discounted totals", "The list should hold each episode's plain sum of rewards, with "
              "no discount.", {"episode.rewards.sum()": "returns[0]"}),
        Known("no step", "It never calls optimiser.step.", {"optimiser.step(": "("}),
        Known("one episode", "It returns after the first episode. Is the return inside the loop?",
              {"range(episodes)": "range(1)"}),
        Known("lengths for totals", "It returns each episode's length. That equals its reward only "
              "in CartPole, so add up the rewards.", {"episode.rewards.sum()": "len(returns)"}),
        Known("fixed γ", "It always uses 0.99. Use the `gamma` that it is given.",
              {"rewards, gamma)": "rewards, 0.99)"}),
        rule="After each episode, take one step on policy_gradient, whose weights are the returns "
        "for `gamma`. The result is the list of the episodes' sums of rewards.",
        observe=_trained,
    )  # fmt: skip
    return "That is REINFORCE."
