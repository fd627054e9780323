"""Watch a policy learn by proximal policy optimisation (PPO)."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from PIL import Image

from course_lib.experiments.ppo import PPO, PPORecipe, PPOTrainer
from course_lib.experiments.protocols import generation_rng
from course_lib.labs.agents import HEIGHT, AgentModel, checking_shape
from course_lib.labs.curves import MARKS, Curves
from course_lib.labs.lab import lab_class
from course_lib.labs.settings import Slider, rates, speed_menu, stops
from course_lib.learning.mlp import Floats
from course_lib.learning.policy_gradient import softmax
from course_lib.players.environments import Source
from course_lib.players.episodes import Actions, Step
from course_lib.players.gym_policy import Policy
from course_lib.views.agents import PART, Bars, bars_picture
from course_lib.views.live_curves import Chart
from course_lib.views.style import ORANGE, SKY, YELLOW

SPEEDS = rates("rounds", 1, 3, 10, 30, 100)
RATES = (0.0001, 0.0003, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05)
ENTROPIES, CLIPS = (0, 0.005, 0.01, 0.03, 0.1, 0.3, 1), (0.01, 0.05, 0.1, 0.2, 0.3, 0.5, 1, 100)
SLIDERS = "rate", "entropy", "clip", "lam"
CHARTS = (
    Chart("total reward", {"reward": YELLOW}),
    Chart("entropy of the policy", {"entropy": SKY}),
    Chart("change of policy in a round (KL)", {"kl": ORANGE}),
)


class OwnTrainer(PPOTrainer):
    """A trainer that may use a learner's `gae`, which takes one episode at a time."""

    gae: Callable[..., Any] | None = None

    def advantages(self, steps: Step, values: Floats, next_values: Floats) -> Floats:
        if self.gae is None:
            return super().advantages(steps, values, next_values)
        found, is_last = np.empty_like(values), steps.terminated | steps.truncated
        is_last[-1] = True
        for env in range(values.shape[1]):
            ends = np.flatnonzero(is_last[:, env]) + 1
            for start, end in zip([0, *ends], ends, strict=False):
                rewards = steps.rewards[start:end, env].copy()
                seen = np.append(values[start:end, env], next_values[end - 1, env])
                found[start:end, env] = self.gae(rewards, seen, self.recipe.gamma, self.recipe.lam)
        return found


class Proximal(AgentModel):
    """`env` is "CartPole", "lander", or any Gymnasium environment.

    `policy_gradient`, `gae` and `clipped_weights` are your own functions from lesson 24.
    """

    description = (
        "An agent in its environment, with the probability of each action, and curves of its "
        "reward, its entropy and how fast it changes."
    )

    def __init__(
        self,
        env: Source = "CartPole",
        *,
        rate: float = PPO.rate,
        entropy: float = PPO.entropy,
        clip: float = PPO.clip,
        lam: float = PPO.lam,
        policy_gradient: Callable[..., Any] | None = None,
        gae: Callable[..., Any] | None = None,
        clipped_weights: Callable[..., Any] | None = None,
        speed: str = "10 rounds/s",
    ) -> None:
        settings = {
            "rate": Slider("learning rate", RATES, rate, (0, 1)),
            "entropy": Slider("entropy bonus", ENTROPIES, entropy, (0, 100)),
            "clip": Slider("clip ε", CLIPS, clip, (0, 1e9)),
            "lam": Slider("λ", stops(0, 1, 0.05), lam, (0, 1)),
            "speed": speed_menu(speed, SPEEDS),
        }
        super().__init__(env, settings)
        given = {"policy_gradient": policy_gradient, "gae": gae, "clipped_weights": clipped_weights}
        self._own = {n: checking_shape(n, own) for n, own in given.items() if own is not None}
        self.curves = Curves(CHARTS, HEIGHT, 310, f"round of {PPO.steps} steps")

    @property
    def policy(self) -> Policy:
        return self._trainer.latest

    def status(self) -> str:
        steps, reward, clipped = map(self.curves.history.last, ("steps", "reward", "clipped"))
        earned = (
            "" if np.isnan(reward) else f" The latest episodes earned {reward:,.4g} on average."
        )
        return f"{steps:,.0f} steps.{earned} The clip applied to {clipped:.0%} of the last steps."

    def _recipe(self) -> PPORecipe:
        return replace(PPO, env=self._source, **{name: self[name] for name in SLIDERS})

    def _start(self) -> None:
        self._trainer = OwnTrainer(self._recipe(), self.seed)
        self.curves.history.append(self._learn(), 0)
        # An error in a learner's function then appears while the lab has a picture to show.
        vars(self._trainer).update(self._own)

    def _learn(self) -> dict[str, float]:
        trainer = self._trainer
        trainer.recipe = self._recipe()
        row = trainer.learn(generation_rng(self.seed, trainer.generation))
        return {"steps": trainer.steps, **row, "rate": self["rate"], "clip": self["clip"]}

    def _outputs(self, observations: Floats) -> Floats:
        return np.nan_to_num(self._trainer.network(self._trainer.normalise(observations)))

    def _act(self, observations: Floats) -> Actions:
        outputs = self._outputs(observations)
        if not self._shown.is_discrete:
            return outputs
        return (outputs + self._display_rng.gumbel(size=outputs.shape)).argmax(axis=1)

    def _lower_pictures(self, action: int | None) -> list[Image.Image]:
        outputs = self._outputs(self._shown.observations)
        if action is None:
            bars = Bars("mean of each part of the action", self._names, outputs[0].tolist(), -1, 1)
        else:
            shares = softmax(outputs)[0].tolist()
            bars = Bars("probability of each action", self._names, shares, 0, 1, action)
        return [bars_picture(bars, (2 * PART[0], PART[1]))]


PPOLab = lab_class("PPOLab", Proximal, "policy", "save", curves=MARKS)
