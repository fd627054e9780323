"""The exercise on DQN's loop.

The answer gets helpers that only record how they were called, so any order of work can be judged.
"""

from typing import Any

import numpy as np
from numpy.random import Generator

from course_lib.exercises import Trial, exercise_for, forms
from course_lib.exercises.comparing import same
from course_lib.exercises.recorder import VectorRecorder
from course_lib.exercises.small_networks import Array, Descent, Linear
from course_lib.exercises.trial import brief
from course_lib.exercises.verdict import Mistake
from course_lib.textbook import deep_q_learning as textbook
from course_lib.textbook.deep_q_learning import Buffer

BATCH_SIZE, GAMMA = 64, 0.99


class Run:
    """One call of the answer. Each update adds 1 to a weight, so a network's age can be read."""

    def __init__(self, seed: int) -> None:
        self.env, self.network, self.buffer = VectorRecorder(seed), Linear(np.eye(2)), Buffer(1000)
        self.choices: list[tuple[Array, int]] = []  # each state, and its action
        self.target_ages: list[int] = []  # in updates

    def choose_action(self, network: Linear, state: Array, rng: Generator) -> int:
        if network is not self.network:
            message = "It does not give choose_action the learning network. Give it `network`."
            raise Mistake("acts with another network", message)
        self.choices.append((np.array(state), int(rng.integers(2))))
        return self.choices[-1][1]

    def store_transition(self, buffer: Buffer, transition: tuple[Any, ...]) -> None:
        buffer.items.append(transition)
        buffer.count += 1

    def sample_minibatch(self, buffer: Buffer, size: int, rng: Generator) -> str:
        _require("the minibatch size", size, BATCH_SIZE)
        if not buffer.items:
            raise Mistake("empty buffer", "It samples from an empty buffer. Store the step first.")
        return "a minibatch"

    def dqn_update(
        self, network: Linear, target_network: Linear, optimiser: Descent, batch: str, gamma: float
    ) -> None:
        if getattr(target_network, "parameters", None) is getattr(network, "parameters", 0):
            raise Mistake(
                "not a copy",
                "The target network shares its weights with the network, so it changes with every "
                "update. Make it with copy.deepcopy(network). copy.copy is not enough.",
            )
        if network is not self.network or not isinstance(target_network, Linear):
            message = "Give dqn_update the learning network first, and then the target network."
            raise Mistake("wrong order", message)
        if not (isinstance(batch, str) and batch == "a minibatch"):
            raise Mistake("no replay", "Give dqn_update the result of sample_minibatch.")
        _require("γ", gamma, GAMMA)
        self.target_ages.append(round(network.parameters[-1] - target_network.parameters[-1]))
        network.parameters[-1] += 1


def _require(name: str, given: object, wanted: float) -> None:
    if not same(given, wanted):
        raise Mistake("wrong setting", f"It uses {brief(given)} for {name}. Use {wanted}.")


def _check_transitions(trial: Trial, run: Run, count: int) -> None:
    steps = [step for episode in run.env.episodes for step in episode]
    counts = len(steps), len(run.buffer.items), len(run.target_ages)
    if counts != (count, count, count):
        raise trial.mistake(
            "wrong number of steps",
            f"It should take {count} steps in all, and store one transition and make one update "
            "after each.",
            got="{} steps, {} transitions and {} updates".format(*counts),
        )
    for number, (step, stored) in enumerate(zip(steps, run.buffer.items, strict=True)):
        expected = [step.state, 1], step.action, step.reward, [step.next_state, 1], step.terminated
        if not same(stored, expected):
            name, message = (
                "wrong transition",
                "Store (state, action, reward, next_state, terminated).",
            )
            if same(stored, (*expected[:4], step.terminated or step.truncated)):
                name = "truncated is terminal"
                message = "It stores a truncated step as terminated. Store only `terminated`."
            elif number and same(stored[1:], expected[1:]):
                name = "stale state"
                message = (
                    "It stores the wrong state. After each step, `state` must become next_state, "
                    "or the state from env.reset() if the episode ended."
                )
            raise trial.mistake(name, message, got=brief(stored), expected=brief(expected))
    chosen = [([step.state, 1], step.action) for step in steps]
    if not same(run.choices, chosen):
        message = "Choose each action with choose_action(network, state, rng)."
        raise trial.mistake("not ε-greedy", message)


def _check_target_network(trial: Trial, ages: list[int], every: int) -> None:
    """Require a copy after every so many updates. The first copy may come early or late."""
    copies = [update for update in range(1, len(ages)) if ages[update] <= ages[update - 1]]
    shown = {"got": f"a target network that was {brief(ages)} updates old"}
    if not copies:
        message = "The target network is never copied again. Copy it every `target_every` steps."
        raise trial.mistake("never copies", message, **shown)
    if set(np.diff(copies)) != {every} or max(ages) > every:
        message = f"Copy the network once in every {every} steps, counted across episodes."
        raise trial.mistake("copies at the wrong times", message, **shown)


@exercise_for(
    textbook.dqn,
    "Call env.reset() once, and then loop `for step in range(steps)`. If step % target_every == 0, "
    "set target_network = copy.deepcopy(network).",
    "Each step calls choose_action, calls env.step, stores the transition, "
    "and gives a minibatch to dqn_update. Then set state = next_state.",
    "If the step was terminated or truncated, append the episode's total to the list, set the "
    "total to 0, and get a new state from env.reset().",
    gives=forms.ListOf(forms.number),
)
def ex6(trial: Trial, rng: Generator) -> str:
    answer = trial.answer
    for count, every in ((23, 5), (60, 7)):
        run, trial.answer = Run(int(rng.integers(2**32))), answer
        helpers = "choose_action", "store_transition", "sample_minibatch", "dqn_update"
        trial.supply(**{name: getattr(run, name) for name in helpers})
        trial.drawn["buffer"] = lambda buffer: "an empty buffer"
        given = {"env": run.env, "network": run.network, "optimiser": Descent(run.network, 0.1)}
        result = trial(**given, buffer=run.buffer, steps=count, target_every=every, rng=rng)
        _check_transitions(trial, run, count)
        _check_target_network(trial, run.target_ages, every)
        if not same(forms.ListOf(forms.number)(result), totals := run.env.totals()):
            message = "Return the plain sum of the rewards of each episode that has ended."
            if same(forms.ListOf(forms.number)(result), np.cumsum(totals)):
                message = "The totals keep growing. Set the total to 0 when an episode ends."
            raise trial.mistake("wrong rewards", message, got=brief(result), expected=brief(totals))
    return "That is DQN."
