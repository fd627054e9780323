"""Other right answers, and typical mistakes, for lesson 24."""

import gymnasium
import numpy as np

from course_lib.labs import PPOLab
from course_lib.learning import MLP, Adam

RIGHT = {
    "discounted_returns": [
        "def discounted_returns(r, g): return [sum(g**k * x for k, x in enumerate(r[t:])) for t in range(len(r))]"
    ],
    "policy_gradient": [
        """def policy_gradient(p, actions, weights):
    gradient = p.copy()
    for row, (action, weight) in enumerate(zip(actions, weights)):
        gradient[row, action] -= 1
        gradient[row] *= weight / len(p)
    return gradient.tolist()"""
    ],
    "reinforce": [
        """def reinforce(env, policy, optimiser, count, gamma, rng):
    totals = np.zeros(count)
    for i in range(count):
        states, actions, rewards, *_ = play_episode(env, policy, rng)
        totals[i] = sum(rewards)
        gradient = policy_gradient(softmax(policy(states)), actions, discounted_returns(rewards, gamma))
        optimiser.step(policy.backward(policy.forward(states), gradient))
    return totals"""
    ],
    "gae": [
        """def gae(rewards, values, gamma, lam):
    found = [0]
    for t in range(len(rewards) - 1, -1, -1):
        found.insert(0, rewards[t] + gamma * values[t + 1] - values[t] + gamma * lam * found[0])
    return found[:-1]"""
    ],
    "clipped_weights": [
        "def clipped_weights(r, a, e): return list(r * a * (r * a <= np.clip(r, 1 - e, 1 + e) * a))"
    ],
    "ppo_update": [
        """def ppo_update(policy, optimiser, states, actions, advantages, clip, epochs):
    old = softmax(policy(states))
    for epoch in range(epochs):
        new = softmax(policy(states))
        ratios = np.array([row[action] for row, action in zip(new / old, actions)])
        gradient = policy_gradient(new, actions, clipped_weights(ratios, advantages, clip))
        optimiser.step(policy.backward(policy.forward(states), gradient))"""
    ],
}

MISTAKES = {
    "discounted_returns": [
        ("forwards", "reversed(range(len(rewards)))", "range(len(rewards))"),
        ("no discount", "gamma * total", "total"),
        ("whole numbers", "np.zeros(len(rewards))", "np.zeros_like(rewards)"),
    ],
    "policy_gradient": [
        ("wrong sign", "probabilities - chosen", "chosen - probabilities"),
        ("weights across", "weights[:, None]", "weights"),
        ("gradient of the sum", " / len(actions)", ""),
    ],
    "reinforce": [
        ("logits for probabilities", "softmax(activations[-1])", "activations[-1]"),
        ("rewards for returns", "discounted_returns(episode.rewards, gamma)", "episode.rewards"),
        ("skips backward", "policy.backward(activations, gradient)", "gradient"),
    ],
    "gae": [
        ("ignores λ", "gamma * lam", "gamma"),
        ("only the TD errors", "discounted_returns(td_errors, gamma * lam)", "td_errors"),
    ],
    "clipped_weights": [
        ("clips both ways", "is_far_enough, 0", "(ratios > 1 + clip) | (ratios < 1 - clip), 0"),
        ("no ratio", "ratios * advantages", "advantages"),
    ],
    "ppo_update": [
        ("old is always new", "/ old", "/ softmax(policy(states))[rows, actions]"),
        ("one epoch", "range(epochs)", "[0]"),
    ],
}

REPEATABLE = True


def use(mine):
    env, policy, rng = gymnasium.make("CartPole-v1"), MLP([4, 2]), np.random.default_rng(0)
    env.reset(seed=0)
    totals = mine.reinforce(env, policy, optimiser := Adam(policy.parameters), 2, 0.9, rng)
    mine.ppo_update(policy, optimiser, np.eye(4), np.arange(4) % 2, np.arange(4) - 1.5, 0.2, 2)
    names = "policy_gradient", "gae", "clipped_weights"
    (lab := PPOLab(**{name: getattr(mine, name) for name in names})).step()
    assert not lab.error
    lab.close()
    return [*totals, *policy.parameters.round(4).tolist()]


EQUIVALENT = {
    "discounted_returns": {
        "returns, total = (np.ones(len(rewards)), 0.0)": "Every entry is replaced."
    },
    "clipped_weights": {
        "is_far_enough = np.where(advantages >= 0, ratios > 1 + clip, ratios < 1 - clip)": "An advantage of 0 has the weight 0 anyway."
    },
}
ALSO_RIGHT = {
    "clipped_weights": dict.fromkeys(
        [
            "is_far_enough = np.where(advantages > 0, ratios >= 1 + clip, ratios < 1 - clip)",
            "is_far_enough = np.where(advantages > 0, ratios > 1 + clip, ratios <= 1 - clip)",
        ],
        "At the corner, either slope will do.",
    )
}
