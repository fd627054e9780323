"""The exercises on learning from self-play."""

from typing import Any

import numpy as np
from numpy.random import Generator

from course_lib.exercises import Known, Trial, compare, exercise_for, forms
from course_lib.exercises.comparing import same
from course_lib.exercises.small_networks import Array, Descent, Linear, small_numbers
from course_lib.exercises.trial import brief
from course_lib.exercises.verdict import Mistake
from course_lib.games import TicTacToe
from course_lib.textbook import alphazero as textbook
from course_lib.textbook.policy_gradients import softmax

STEPS, BATCH_SIZE = 8, 64
START = TicTacToe().play(4)  # It is not the empty board, so that a loop must use its argument.


@exercise_for(
    textbook.game_targets,
    "Divide `visits` by visits.sum(axis=1, keepdims=True), so that each row adds up to 1.",
    "The last position is one ply before the end, so its player's result is -outcome. The sign "
    "changes with each ply further back. (-1) ** n is -1 when n is odd.",
    takes={"visits": forms.floats},
    gives=forms.TupleOf(forms.floats, forms.floats),
)
def ex4(trial: Trial, rng: Generator) -> str:
    cases = [(np.array([[1.0, 3]]), -1), (np.array([[2.0, 2], [0, 5]]), -1)]
    for plies, outcome in ((3, -1), (4, 1), (5, 0), (3, 1)):
        cases.append((rng.integers(1, 9, (plies, 3)).astype(float), outcome))
    left = "np.arange(len(visits), 0, -1)"
    compare(
        trial,
        [{"visits": visits, "outcome": outcome} for visits, outcome in cases],
        Known("wrong player", "Every value has the wrong sign. `outcome` is for the player to move "
              "after the last move, so the last position's value is -outcome.",
              {"outcome *": "-outcome *"}),
        Known("counts from the start", "It counts the signs from the first position. Count from "
              "the end, because `outcome` is for the player to move there.",
              {left: "np.arange(len(visits))"}),
        Known("counts from the start", "It counts the signs from the first position. Count from "
              "the end, because `outcome` is for the player to move there.",
              {left: "1 + np.arange(len(visits))"}),
        Known("one sign", "Every position has the same value. The players take turns, so the sign "
              "changes with each ply.", {"(-1) **": "1 **"}),
        Known("one sign", "Every position has the same value. The players take turns, so the sign "
              "changes with each ply. (-1) ** n needs its brackets.", {"(-1) **": "-1 **"}),
        Known("counts for shares", "Divide each row of visits by its sum.",
              {" / visits.sum(axis=1, keepdims=True)": ""}),
        Known("one sum", "It divides by the sum of the whole table. Use axis=1, keepdims=True.",
              {"axis=1, keepdims=True": ""}),
        Known("sums across", "Use keepdims=True, so that each row is divided by its own sum.",
              {", keepdims=True": ""}),
        rule="Return the visits with each row divided by its sum, and then each position's result "
        "for its player. The last is -outcome, and the signs alternate.",
    )  # fmt: skip
    return "Each position has its two targets."


@exercise_for(
    textbook.alphazero_loss,
    "priors = softmax(outputs[:, :-1]), and predicted = np.tanh(outputs[:, -1]). Each row's loss "
    "is -(policies * np.log(priors)).sum(axis=1) + (predicted - values) ** 2.",
    "The gradient for the logits is priors - policies. For the last output it is "
    "2 * (predicted - values) * (1 - predicted**2).",
    "Join the two with np.column_stack, and divide by the number of rows.",
    takes={"outputs": forms.floats, "policies": forms.floats, "values": forms.floats},
    gives=forms.TupleOf(forms.number, forms.floats),
)
def ex5(trial: Trial, rng: Generator) -> str:
    trial.supply(softmax=softmax)
    cases = [(np.array([[0.0, 0, 0]]), np.array([[0.25, 0.75]]), np.array([1.0]))]
    for rows, moves in ((1, 2), (3, 3), (5, 4)):
        policies = rng.multinomial(10, [1 / moves] * moves, rows) / 10
        cases.append(
            (small_numbers(rng, rows, moves + 1) + 0.05, policies, np.arange(rows) % 3 - 1.0)
        )
    compare(
        trial,
        [dict(zip(("outputs", "policies", "values"), case, strict=True)) for case in cases],
        Known("no slope of tanh", "The last column's gradient lacks the slope of tanh, "
              "1 - predicted**2.", {" * (1 - predicted**2)": ""}),
        Known("no tanh", "The predicted value is the tanh of the last output.",
              {"np.tanh": "", " * (1 - predicted**2)": ""}),
        Known("no tanh", "The predicted value is the tanh of the last output.", {"np.tanh": ""}),
        Known("no factor 2", "The last column's gradient is half as large as it should be.",
              {"2 * (pre": "(pre"}),
        Known("wrong sign for the logits", "The logits' gradient is priors - policies.",
              {"priors - policies": "policies - priors"}),
        Known("negative cross-entropy", "The cross-entropy needs a minus sign, because the "
              "logarithms are negative.", {"-(policies": "(policies"}),
        Known("gradient of the sum", "The loss is a mean, so divide the whole gradient by the "
              "number of rows.", {" / len(outputs)": ""}),
        Known("sum of the losses", "Return the mean of the rows' losses, and not their sum.",
              {"losses.mean": "losses.sum"}),
        Known("mean over the moves", "The cross-entropy adds over the moves. Take the mean only "
              "over the rows.", {".sum(axis=1)": ".mean(axis=1)"}),
        rule="Return the mean over the rows of cross-entropy + squared error, and then its "
        "gradient, which has the shape of `outputs`. The value is the tanh of the last output.",
    )  # fmt: skip
    return "The loss and its gradient agree."


class Examples:
    """A buffer that checks what it is given, and returns numbered minibatches."""

    def __init__(self, events: list[str]) -> None:
        self._events, self.batch = events, list[Array]()
        self.added, self.expected = list[tuple[Any, ...]](), list[tuple[Any, ...]]()

    def add(self, inputs: Array, policies: Array, values: Array) -> None:
        self.added.append((inputs, policies, values))

    def sample(self, size: int, rng: Generator) -> list[Array]:
        if not same(size, BATCH_SIZE):
            raise Mistake("wrong setting", f"It draws {brief(size)} examples. Draw {BATCH_SIZE}.")
        if not same(self.added, self.expected) or not self.added:
            raise Mistake(
                "wrong examples",
                "After each game, call buffer.add(inputs, policies, values) once, before you draw "
                "a minibatch. The two targets come from game_targets(visits, outcome).",
                f"     got: {brief(self.added)}\nexpected: {brief(self.expected)}",
            )
        self._events.append("a minibatch")
        self.batch = [np.array([[len(self._events), 1.0]]), np.array([[0.5]]), np.array([-0.5])]
        return [part.copy() for part in self.batch]


class Run:
    """The loop's helpers, which record their calls and return numbered results."""

    def __init__(self) -> None:
        self.network, self.events = Linear([[1, 2], [3, 4]]), list[str]()
        self.optimiser, self.buffer = Descent(self.network, 0.01), Examples(self.events)
        self.losses: list[float] = []

    def self_play(self, state: TicTacToe, network: Linear, rng: Generator) -> tuple[Any, ...]:
        if state != START or network is not self.network:
            raise Mistake(
                "wrong game", "Call self_play(start, network, rng), with the given start."
            )
        self.events.append("a game")
        game = self.events.count("a game")
        inputs = np.array([[game, ply] for ply in range(1 + game)], float)
        self.buffer.expected.append((inputs, *self.game_targets(inputs + 10, game)))
        return inputs, inputs + 10, game

    def game_targets(self, visits: Array, outcome: float) -> tuple[Array, Array]:
        return visits / 100, outcome - np.arange(len(visits)) / 10

    def alphazero_loss(self, outputs: Array, policies: Array, values: Array) -> tuple[float, Array]:
        is_drawn = "a minibatch" in self.events
        if not (is_drawn and same([outputs, policies, values], self._wanted())):
            raise Mistake(
                "wrong loss",
                "Give alphazero_loss the network's outputs for the minibatch, which are "
                "activations[-1], and then the minibatch's policies and values.",
            )
        self.losses.append(1 / len(self.events))
        return self.losses[-1], np.array([[1.0, -1]])

    def _wanted(self) -> list[Array]:
        return [self.network(self.buffer.batch[0]), *self.buffer.batch[1:]]


@exercise_for(
    textbook.alphazero,
    "For each game: inputs, visits, outcome = self_play(start, network, rng), and then policies, "
    "values = game_targets(visits, outcome).",
    "Store the game with buffer.add(inputs, policies, values).",
    "Then, eight times: draw a minibatch of 64, run network.forward, call alphazero_loss, call "
    "optimiser.step(network.backward(activations, gradient)), and append the loss.",
    gives=forms.ListOf(forms.number),
)
def ex6(trial: Trial, rng: Generator) -> str:
    answer, trial.drawn["buffer"] = trial.answer, lambda buffer: "an empty buffer"
    for games in (1, 3):
        run, trial.answer = Run(), answer
        names = "self_play", "game_targets", "alphazero_loss"
        trial.supply(**{name: getattr(run, name) for name in names})
        given = {"start": START, "network": run.network, "optimiser": run.optimiser}
        result = trial(**given, buffer=run.buffer, games=games, rng=rng)
        if run.events != (expected := (["a game"] + ["a minibatch"] * STEPS) * games):
            message = f"After each game, take {STEPS} steps, each on a new minibatch."
            shown = {"got": ", ".join(run.events[:30]), "expected": ", ".join(expected)}
            raise trial.mistake("wrong number of steps", message, **shown)
        numbers = [n for n, event in enumerate(run.events, 1) if event == "a minibatch"]
        if not same(run.optimiser.gradients, [[n, -n, 1, -1] for n in numbers]):
            message = (
                "After each loss, call optimiser.step(network.backward(activations, gradient))."
            )
            raise trial.mistake("no step", message)
        if not same(forms.ListOf(forms.number)(result), run.losses):
            message = "Return a list with the loss of every step."
            raise trial.mistake("wrong losses", message, expected=brief(run.losses))
    return "That is AlphaZero."
