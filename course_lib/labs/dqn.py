"""Watch deep Q-learning work, diverge when its parts are switched off, and recover."""

import math
from collections import deque
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import numpy as np
from PIL import Image
from scipy.signal import lfilter

from course_lib.labs.agents import HEIGHT, AgentModel, checking_shape
from course_lib.labs.curves import MARKS, Curves
from course_lib.labs.lab import lab_class
from course_lib.labs.settings import Slider, Switch, rates, speed_menu, stops
from course_lib.learning import dqn
from course_lib.learning.mlp import MLP, Adam, Floats
from course_lib.players.environments import Source
from course_lib.players.episodes import Actions, Episodes
from course_lib.players.gym_policy import Policy
from course_lib.views.agents import Bars, bars_picture, returns_picture
from course_lib.views.live_curves import Chart
from course_lib.views.style import SKY, YELLOW

ROUND, BATCH_SIZE, CAPACITY, HIDDEN = 200, 64, 20_000, (64, 64)
MAX_TEST_STEPS = 1000
SPEEDS = rates("rounds", 1, 3, 10, 30)
RATES = (0.0001, 0.0003, 0.001, 0.002, 0.003, 0.01, 0.03)
CHARTS = (
    Chart("total reward", {"training": SKY, "test": YELLOW}),
    Chart("first state's value", {"predicted": YELLOW, "real": SKY}),
)


class DeepQ(AgentModel):
    """`env` is "CartPole", "lander", or any Gymnasium environment that has discrete actions.

    `td_targets` and `q_loss_gradient` are your own functions from lesson 23.
    """

    description = (
        "An agent in its environment, with the Q-value of each action, its predictions against the "
        "real returns, and curves of its reward."
    )

    def __init__(
        self,
        env: Source = "CartPole",
        *,
        rate: float = 0.001,
        gamma: float = 0.99,
        epsilon: float = 0.1,
        target_every: int = 100,
        replay: bool = True,
        target_network: bool = True,
        double: bool = False,
        td_targets: Callable[..., Any] | None = None,
        q_loss_gradient: Callable[..., Any] | None = None,
        speed: str = "10 rounds/s",
    ) -> None:
        settings = {
            "rate": Slider("learning rate", RATES, rate, (0, 1)),
            "gamma": Slider("discount γ", (0.5, 0.8, 0.9, 0.95, 0.98, 0.99, 1), gamma, (0, 1)),
            "epsilon": Slider("exploration ε", stops(0, 1, 0.05), epsilon, (0, 1)),
            "target_every": Slider(
                "copy every", (10, 30, 100, 300, 1000), target_every, (1, 10**6)
            ),
            "replay": Switch("replay", value=replay),
            "target_network": Switch("target network", value=target_network),
            "double": Switch("double Q-learning", value=double),
            "speed": speed_menu(speed, SPEEDS),
        }
        super().__init__(env, settings)
        given = {"td_targets": td_targets, "q_loss_gradient": q_loss_gradient}
        self._parts = SimpleNamespace(
            **{
                n: getattr(dqn, n) if own is None else checking_shape(n, own)
                for n, own in given.items()
            }
        )
        self.curves = Curves(CHARTS, HEIGHT, 310, f"round of {ROUND} steps")

    @property
    def policy(self) -> Policy:
        return Policy(self.network.as_network(), self._source)

    def status(self) -> str:
        names = "steps", "test", "predicted", "real"
        steps, test, predicted, real = map(self.curves.history.last, names)
        return (
            f"{steps:,.0f} steps. The last test episode earned {test:,.4g}. The network predicted "
            f"a discounted return of {predicted:,.1f}, and the real one was {real:,.1f}."
        )

    def _check(self, episodes: Episodes) -> None:
        if not episodes.is_discrete:
            raise ValueError("DQN needs Discrete actions, and these are continuous. Use PPOLab.")

    def _start(self) -> None:
        self._rng, self._test_rng = np.random.default_rng(self.seed).spawn(2)
        self._episodes, self._tests = Episodes(self._source, 1), Episodes(self._source, 1)
        sizes = self._episodes.width, *HIDDEN, self._episodes.outputs
        self.network, self._target = MLP(sizes, self._rng), MLP(sizes)
        self._adam, self._buffer = (
            Adam(self.network.parameters),
            dqn.ReplayBuffer(CAPACITY, sizes[0]),
        )
        self._episodes.begin(self._rng)
        self._recent = deque[float](maxlen=5)
        self.curves.history.append(self._measure(), 0)

    def _learn(self) -> dict[str, float]:
        episodes, self._adam.rate = self._episodes, self["rate"]
        for sample in self._rng.random(ROUND):
            states = episodes.observations
            explores = sample < self["epsilon"]
            actions = (
                self._rng.integers(episodes.outputs, size=1) if explores else self._act(states)
            )
            after, rewards, terminated, _ = episodes.step(actions, self._rng)
            newest = dqn.Transitions(states, actions, rewards.astype("f"), after, terminated)
            self._buffer.add(newest)
            self._update(self._buffer.sample(BATCH_SIZE, self._rng) if self["replay"] else newest)
        self._recent += episodes.finished
        episodes.finished.clear()
        return self._measure()

    def _update(self, batch: dqn.Transitions) -> None:
        network, parts = self.network, self._parts
        if self._adam.steps % self["target_every"] == 0 or not self["target_network"]:
            self._target.parameters = network.parameters
        next_q = self._target(batch.next_states)
        if self["double"]:  # The row has only the action that the learning network would choose.
            next_q = np.take_along_axis(next_q, self._act(batch.next_states)[:, None], axis=1)
        targets = parts.td_targets(batch.rewards, next_q, batch.terminated, self["gamma"])
        activations = network.forward(batch.states)
        gradient = parts.q_loss_gradient(activations[-1], batch.actions, targets)
        self._adam.step(network.backward(activations, gradient))

    def _act(self, observations: Floats) -> Actions:
        return self.network(observations).argmax(axis=1)

    def _measure(self) -> dict[str, float]:
        """Play a test episode with no exploration, and compare its Q-values with its returns."""
        tests, values, rewards, terminated = self._tests, [], list[float](), False
        tests.begin(self._test_rng)
        tests.finished.clear()
        while not tests.finished and len(rewards) < MAX_TEST_STEPS:
            q = self.network(tests.observations)
            step = tests.step(q.argmax(axis=1), self._test_rng)
            values.append(q.max())
            rewards.append(step.rewards[0])
            terminated = step.terminated[0]
        returns = lfilter([1], [1, -self["gamma"]], rewards[::-1])[::-1]
        # Near a time limit, the return leaves out rewards that the Q-value rightly counts.
        shown = len(returns) if terminated else (len(returns) + 3) // 4
        self._returns = np.array(values[:shown]), returns[:shown]
        return {
            "steps": self._adam.steps,
            "training": float(np.mean(self._recent)) if self._recent else math.nan,
            "test": sum(rewards),
            "predicted": values[0],
            "real": returns[0],
            **{name: self[name] for name in ("replay", "target_network", "double")},
        }

    def _lower_pictures(self, action: int | None) -> list[Image.Image]:
        q = np.nan_to_num(self.network(self._shown.observations)[0]).tolist()
        scale = [*q, *np.nan_to_num(self._returns[0]).tolist(), 0]
        bars = Bars("Q-value of each action", self._names, q, min(scale), max(scale), action)
        rows = len(self.curves.history)
        scatter = self.panel("returns", returns_picture, *self._returns, key=rows, every=0.2)
        return [bars_picture(bars), scatter]


DQNLab = lab_class("DQNLab", DeepQ, "network", "policy", "save", curves=MARKS)
