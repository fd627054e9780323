"""DQN and PPO: what they learn in a minute, and how soon, beside Stable-Baselines3."""

import itertools
import statistics
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from typing import Any

import gymnasium
import numpy as np
import pandas as pd

from benchmarks.measuring import SHARE, TIMES, Row, at_least, save, span
from course_lib.experiments import configure, lander_race, train
from course_lib.experiments.lander_race import METHODS
from course_lib.players.gym_policy import outputs_of
from course_lib.players.lander_batch import fly_policy
from course_lib.players.pilot import random_starts

GOALS = {"CartPole-v1": 475, "Acrobot-v1": -100}
TEST_EVERY, SEEDS = 1024, 9

Act = Callable[[np.ndarray], np.ndarray]


def _mean_reward(recipe: str, env: str, seed: int) -> float:
    return train(recipe, seed, minutes=1, env=env).champion.rewards(100).mean()


def _minute(recipe: str) -> Iterator[Row]:
    for env, goal in GOALS.items():
        with ProcessPoolExecutor(2) as pool:
            means = list(pool.map(_mean_reward, [recipe] * 10, [env] * 10, range(10)))
        what, more = f"`{recipe}`: seeds that reach {goal} on {env}", f"; {span(means)}"
        yield at_least(what, sum(mean >= goal for mean in means), 9, "{} of 10", more)


def dqn_minute() -> Iterator[Row]:
    """Seeds 0 to 9 each train for one minute on one core, two at a time, with the default settings.
    The champion then plays 100 unseen episodes. The settings were chosen on other seeds.
    """
    yield from _minute("dqn")


def ppo_minute() -> Iterator[Row]:
    """As for [dqn-minute](#dqn-minute)."""
    yield from _minute("ppo")


def _landings(seed: int) -> float:
    champion = train("ppo", seed, minutes=1, env="lander").champion
    return fly_policy(champion, random_starts(200, 1)).facts.landed.mean()


def ppo_lander() -> Iterator[Row]:
    """Seeds 0 to 3 each train for one minute on one core, and then fly from 200 unseen starts."""
    with ProcessPoolExecutor(2) as pool:
        shares = list(pool.map(_landings, range(4)))
    more = f"; all four, {span(shares, '{:.1%}')}"
    yield at_least(
        "`ppo` on our lander: the worst seed's landings", min(shares), 0.9, "{:.1%}", more
    )


def _reaches_goal(act: Act) -> bool:
    """Return whether a policy's mean over the same 100 unseen episodes is at least 475."""
    envs = gymnasium.make_vec("CartPole-v1", 100, vectorization_mode="vector_entry_point")
    observations, lengths, is_running = envs.reset(seed=1)[0], np.zeros(100), np.ones(100, bool)
    while is_running.any():
        observations, _, terminated, truncated, _ = envs.step(act(observations))
        lengths += is_running
        is_running &= ~(terminated | truncated)
    return lengths.mean() >= GOALS["CartPole-v1"]


def _our_seconds(recipe: str, seed: int) -> float:
    started = time.process_time()
    trainer, spent, due = configure(recipe).start(seed), 0.0, TEST_EVERY
    while spent < 60:
        trainer.step()
        if trainer.steps >= due:
            spent, network = spent + time.process_time() - started, trainer.champion.network
            if _reaches_goal(
                lambda rows, network=network: outputs_of(network, rows).argmax(axis=1)
            ):
                return spent
            started, due = time.process_time(), due + TEST_EVERY
    return np.inf


def _their_model(recipe: str, seed: int) -> tuple[Any, int]:
    """Return Stable-Baselines3's learner with its zoo's settings for CartPole, and its steps."""
    from stable_baselines3 import DQN, PPO
    from stable_baselines3.common.env_util import make_vec_env

    if recipe == "ppo":
        schedules = {
            "learning_rate": lambda left: 0.001 * left,
            "clip_range": lambda left: 0.2 * left,
        }
        settings = {
            "n_steps": 32,
            "batch_size": 256,
            "n_epochs": 20,
            "gae_lambda": 0.8,
            "gamma": 0.98,
        }
        envs = make_vec_env("CartPole-v1", 8, seed)
        return PPO("MlpPolicy", envs, **settings, **schedules, seed=seed, device="cpu"), 100_000
    settings = {"learning_rate": 0.0023, "batch_size": 64, "buffer_size": 100_000, "gamma": 0.99}
    settings |= {"learning_starts": 1000, "target_update_interval": 10, "train_freq": 256}
    settings |= {"gradient_steps": 128, "exploration_fraction": 0.16, "exploration_final_eps": 0.04}
    shape = {"net_arch": [256, 256]}
    return DQN("MlpPolicy", "CartPole-v1", **settings, policy_kwargs=shape, seed=seed), 50_000


def _their_seconds(recipe: str, seed: int) -> tuple[float, bool]:
    """Return the time until it reached the goal or used all its steps, and whether it did so."""
    started, spent, reached = time.process_time(), 0.0, False
    model, steps = _their_model(recipe, seed)

    def continues(*_: object) -> bool:
        nonlocal started, spent, reached
        if model.num_timesteps % TEST_EVERY == 0:
            spent += time.process_time() - started
            reached = _reaches_goal(lambda rows: model.predict(rows, deterministic=True)[0])
            started = time.process_time()
        return not reached

    model.learn(steps, continues)
    return spent, reached


def _sooner(recipe: str, target: int, seeds: int) -> Row:
    import torch

    torch.set_num_threads(1)
    train(recipe, generations=2)
    _their_model(recipe, 0)[0].learn(1300)
    ours, theirs = [], []
    for seed in range(seeds):
        ours.append(_our_seconds(recipe, seed))
        theirs.append(_their_seconds(recipe, seed))
    seconds, reached = zip(*theirs, strict=True)
    mine, other = statistics.median(ours), statistics.median(seconds)
    peer = f"Stable-Baselines3: {other:.1f} s ({span(seconds, '{:.1f}')})"
    peer += f"; {seeds - sum(reached)} of {seeds} never reach it" * (not all(reached))
    more = f" sooner: {mine:.2f} s ({span(ours, '{:.2f}')})"
    return at_least(f"`{recipe}` reaches 475 on CartPole", other / mine, target, TIMES, more, peer)


def deep_rl_peer() -> Iterator[Row]:
    """Ours, with its defaults, and Stable-Baselines3 2.9, with its zoo's settings for CartPole,
    take turns on one core. Both step Gymnasium's own environment. Every 1,024 steps the clock
    stops, and the greedy policy plays the same 100 unseen episodes. A figure is the median
    processor time until their mean is 475, over nine seeds for PPO and five for DQN. A run of the
    peer that never gets there counts as the time of its whole budget. First run
    `pip install stable-baselines3`.
    """
    yield _sooner("ppo", 5, SEEDS)
    yield _sooner("dqn", 3, 5)


def lander_methods() -> Iterator[Row]:
    """`lander_race` trains each method for 15 s on one core, with seeds 0 to 4. A figure is the
    median share of 200 unseen starts from which the champion lands.
    """
    runs = list(itertools.product(METHODS, range(5), [15]))
    with ProcessPoolExecutor(2) as pool:
        table = pd.concat(pool.map(lander_race, *zip(*runs, strict=True))).round(3)
    save("lander_race", table)
    for method, rows in table.groupby("method", sort=False):
        results = [
            SHARE.format(
                some.groupby("seed")["random_starts"]
                .last()
                .reindex(range(5), fill_value=0)
                .median()
            )
            for some in (rows[rows["steps"] <= 300_000], rows[rows["seconds"] <= 3], rows)
        ]
        yield Row(f"{method}: after 300,000 steps, 3 s and 15 s", ", ".join(results))


BENCHMARKS = dqn_minute, ppo_minute, ppo_lander, deep_rl_peer, lander_methods
