"""The gradients of DQN, PPO and AlphaZero against SciPy's finite differences and the textbook."""

import numpy as np
import pytest
from scipy import special, stats
from scipy.optimize import approx_fprime

from course_lib.learning import MLP, dqn
from course_lib.learning import policy_gradient as ppo
from course_lib.learning.normaliser import Normaliser
from course_lib.learning.policy_value import ILLEGAL, policy_value_loss
from course_lib.textbook import alphazero, deep_q_learning, policy_gradients

ROWS = np.arange(7)


@pytest.fixture(params=range(3))
def rng(request):
    return np.random.default_rng(request.param)


def assert_is_gradient(gradient, loss, at):
    measured = approx_fprime(at.ravel(), lambda flat: loss(flat.reshape(at.shape)), 1e-7)
    assert np.ravel(gradient) == pytest.approx(measured, abs=1e-5)


@pytest.mark.parametrize("module", [dqn, deep_q_learning])
def test_dqn(module, rng):
    (q, online, frozen), (rewards, targets) = rng.normal(size=(3, 7, 3)), rng.normal(size=(2, 7))
    actions, ended = rng.integers(3, size=7), ROWS % 2 == 0
    gradient = module.q_loss_gradient(q, actions, targets)
    assert_is_gradient(gradient, lambda q: np.mean((q[ROWS, actions] - targets) ** 2), q)
    plain = [rewards[i] + 0.5 * (0 if ended[i] else max(frozen[i])) for i in ROWS]
    double = [rewards[i] + 0.5 * (0 if ended[i] else frozen[i, online[i].argmax()]) for i in ROWS]
    assert module.td_targets(rewards, frozen, ended, 0.5) == pytest.approx(plain)
    assert module.double_targets(rewards, online, frozen, ended, 0.5) == pytest.approx(double)


@pytest.mark.parametrize("capacity", [1, 4, 5, 50])
def test_the_replay_buffer_keeps_the_newest_whole_transitions(capacity, rng):
    buffer = dqn.ReplayBuffer(capacity, 1)
    for n in np.arange(21).reshape(7, 3):
        buffer.add(dqn.Transitions(n[:, None], n, 2 * n, n[:, None] + 1, n % 2 == 0))
    states, actions, rewards, after, ended = buffer.sample(500, rng)
    assert set(actions) == set(range(21)[-capacity:])
    assert np.array_equal(np.c_[states, rewards / 2, after - 1], np.tile(actions, (3, 1)).T)
    assert np.array_equal(ended, actions % 2 == 0)


@pytest.mark.parametrize("module", [ppo, policy_gradients])
def test_the_clipped_weights_give_the_gradient_of_ppos_objective(module, rng):
    logits, advantages = rng.normal(size=(7, 3)), rng.normal(size=7)
    actions, probabilities = rng.integers(3, size=7), module.softmax(logits)
    old = probabilities[ROWS, actions] / np.array([0.5, 0.7, 0.9, 1, 1.1, 1.3, 2])

    def loss(logits):
        ratios = special.softmax(logits, axis=1)[ROWS, actions] / old
        return -np.minimum(ratios * advantages, ratios.clip(0.8, 1.2) * advantages).mean()

    weights = module.clipped_weights(probabilities[ROWS, actions] / old, advantages, 0.2)
    assert_is_gradient(module.policy_gradient(probabilities, actions, weights), loss, logits)


def test_entropy(rng):
    def entropy(logits):
        return stats.entropy(special.softmax(logits, axis=1), axis=1).mean()

    found, gradient = ppo.entropy_and_gradient(ppo.softmax(logits := rng.normal(size=(7, 3))))
    assert found == pytest.approx(entropy(logits))
    assert_is_gradient(-gradient, entropy, logits)


def test_a_gaussian_policy(rng):
    (means, actions), spreads, weights = (
        rng.normal(size=(2, 7, 2)),
        rng.normal(size=2) / 4,
        ROWS - 3,
    )

    def density(means, spreads):
        return stats.norm.logpdf(actions, means, np.exp(spreads)).sum(axis=1)

    found = ppo.gaussian_log_density(means, spreads, actions)
    assert found - np.log(2 * np.pi) == pytest.approx(density(means, spreads))
    for_means, for_spreads = ppo.gaussian_gradients(means, spreads, actions, weights)
    assert_is_gradient(for_means, lambda m: -np.mean(weights * density(m, spreads)), means)
    assert_is_gradient(for_spreads, lambda s: -np.mean(weights * density(means, s)), spreads)


@pytest.mark.parametrize("lam", [0, 0.6, 1])
def test_gae_is_the_weighted_mean_of_the_n_step_advantages(lam, rng):
    rewards, values, gamma = rng.normal(size=7), rng.normal(size=8), 0.9

    def n_step(t, n):
        return rewards[t : t + n] @ gamma ** np.arange(n) + gamma**n * values[t + n] - values[t]

    expected = [
        sum((1 - lam) * lam ** (n - 1) * n_step(t, n) for n in range(1, 7 - t))
        + lam ** (6 - t) * n_step(t, 7 - t)
        for t in ROWS
    ]
    assert policy_gradients.gae(rewards, values, gamma, lam) == pytest.approx(expected)
    errors = np.tile(rewards + gamma * values[1:] - values[:-1], 2)[:, None]
    twice = ppo.advantages(errors, np.tile(ROWS == 6, 2)[:, None], gamma * lam)
    assert twice.ravel() == pytest.approx(expected * 2)


def test_alphazeros_loss(rng):
    outputs, values = rng.normal(size=(7, 5)), rng.uniform(-1, 1, 7)
    policies = rng.dirichlet(np.ones(3), 7)

    def loss(outputs):  # The fourth action is not legal.
        entropies = -(policies * special.log_softmax(outputs[:, :3], axis=1)).sum(axis=1)
        return np.mean(entropies + (np.tanh(outputs[:, -1]) - values) ** 2)

    *parts, gradient = policy_value_loss(outputs, np.c_[policies, np.full(7, ILLEGAL)], values)
    assert_is_gradient(gradient, loss, outputs)
    plain_loss, plain = alphazero.alphazero_loss(outputs[:, [0, 1, 2, 4]], policies, values)
    assert sum(parts) == pytest.approx(loss(outputs)) == plain_loss
    assert plain == pytest.approx(gradient[:, [0, 1, 2, 4]])


def test_the_penalty_for_sparsity_is_on_the_sum_of_the_hidden_activations(rng):
    network, inputs = MLP([3, 4, 4, 2], rng), rng.normal(size=(7, 3))
    network.parameters += 0.1  # With biases of 0, a sum can be exactly at ReLU's corner.
    gradient = network.backward(network.forward(inputs), np.zeros((7, 2)), sparsity=0.5)
    step, before = gradient * 1e-4, sum(map(np.sum, network.forward(inputs)[1:-1]))
    network.parameters += step
    change = sum(map(np.sum, network.forward(inputs)[1:-1])) - before
    assert 0.5 * change == pytest.approx(gradient @ step, rel=0.02)


def test_the_normaliser_standardises_all_but_flags_and_folds_into_a_network(rng):
    columns = (
        rng.normal(900, 50, 60),
        rng.normal(0, 1e-3, 60),
        np.full(60, 700),
        rng.random(60) < 0.1,
    )
    seen, normalise = np.array(columns, np.float32).T, Normaliser(4)
    for part in np.split(seen, [5, 30]):
        normalise.update(part)
    expected = np.c_[stats.zscore(seen[:, :2]), np.zeros(60), seen[:, 3]]
    assert normalise(seen) == pytest.approx(expected, abs=1e-4)
    folded = normalise.folded_into(network := MLP([4, 5, 2]))
    assert np.array([*map(folded, seen)]) == pytest.approx(network(expected), abs=1e-3)
