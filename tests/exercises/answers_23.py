"""Other right answers, and typical mistakes, for lesson 23."""

import gymnasium
import numpy as np

from course_lib.labs import DQNLab
from course_lib.learning import MLP, Adam
from course_lib.textbook.deep_q_learning import Buffer

RIGHT = {
    "store_transition": [
        """def store_transition(buffer, item):
    buffer.count += 1
    buffer.items = [*buffer.items, item][-buffer.capacity:]""",
    ],
    "sample_minibatch": [
        """def sample_minibatch(buffer, size, rng):
    chosen = [buffer.items[int(rng.random() * len(buffer.items))] for _ in range(size)]
    return tuple([item[part] for item in chosen] for part in range(len(chosen[0])))"""
    ],
    "td_targets": [
        "def td_targets(r, q, ended, g): return [a if c else a + g * max(b) for a, b, c in zip(r, q, ended)]",
        "def td_targets(r, q, ended, g): return r + g * q.max(1) * (1 - ended)",
    ],
    "q_loss_gradient": [
        "def q_loss_gradient(q, a, y): return (2 * (q - y[:, None]) * np.eye(q.shape[1])[a] / len(q)).tolist()"
    ],
    "dqn_update": [
        """def dqn_update(network, frozen, optimiser, batch, gamma):
    targets = td_targets(batch[2], frozen.forward(batch[3])[-1], batch[4], gamma)
    gradient = q_loss_gradient(network(batch[0]), batch[1], targets)
    optimiser.step(network.backward(network.forward(batch[0]), gradient))
    return network"""
    ],
    "dqn": [
        """def dqn(env, network, optimiser, buffer, steps, every, rng):
    frozen, totals, state = copy.deepcopy(network), [0], env.reset()[0]
    for step in range(1, steps + 1):
        action = choose_action(network, state, rng)
        after, reward, terminated, truncated, info = env.step(action)
        store_transition(buffer, [state, action, reward, after, terminated])
        totals[-1] += reward
        state = env.reset()[0] if terminated or truncated else after
        totals += [0] * (terminated or truncated)
        dqn_update(network, frozen, optimiser, sample_minibatch(buffer, size=64, rng=rng), gamma=0.99)
        if step % every == 0:
            frozen.parameters[:] = network.parameters
    return np.array(totals[:-1])"""
    ],
}

MISTAKES = {
    "store_transition": [
        ("never forgets", "len(buffer.items) < buffer.capacity", "1"),
        ("always the first", "buffer.count % buffer.capacity", "0"),
        ("does not count", "buffer.count += 1", "pass"),
    ],
    "sample_minibatch": [
        ("wrong shape", "[np.array(part) for part in zip(*chosen, strict=True)]", "chosen"),
        ("not uniform", "len(buffer.items)", "len(buffer.items) - 1"),
        ("exception", "len(buffer.items)", "buffer.capacity"),
        ("parts are mixed up", "np.array(part)", "rng.permutation(np.array(part))"),
        ("ignores rng", "rng.integers", "np.random.randint"),
    ],
    "td_targets": [
        ("ignores terminated", "np.where(terminated, 0, next_q.max(axis=1))", "next_q.max(1)"),
        ("maximum of everything", "axis=1", ""),
        ("index for value", ".max", ".argmax"),
    ],
    "q_loss_gradient": [
        ("wrong sign", "q[rows, actions] - targets", "targets - q[rows, actions]"),
        ("divides by the size", "/ len(q)", "/ np.size(q)"),
    ],
    "dqn_update": [
        ("no target network", "target_network(next_states)", "network(next_states)"),
        ("skips backward", "network.backward(activations, gradient)", "gradient"),
        ("the same states", "network(next_states)", "network(states)"),
    ],
    "dqn": [
        ("not a copy", "copy.deepcopy(network)", "network"),
        ("not a copy", "copy.deepcopy", "copy.copy"),
        ("never copies", "step % target_every == 0", "step == 0"),
        ("copies at the wrong times", "step % target_every == 0", "True"),
        (
            "truncated is terminal",
            "next_state, terminated))",
            "next_state, terminated or truncated))",
        ),
        ("stale state", "state, total = next_state, total + reward", "total += reward"),
        ("stale state", "state, total = env.reset()[0], 0.0", "_, total = env.reset()[0], 0.0"),
        ("steps after truncated", "if terminated or truncated", "if terminated"),
        ("wrong rewards", "env.reset()[0], 0.0", "env.reset()[0], total"),
    ],
}

REPEATABLE = False


def use(mine):
    env, network = gymnasium.make("CartPole-v1"), MLP([4, 8, 2])
    env.reset(seed=0)
    rng, before = np.random.default_rng(0), network.parameters.copy()
    totals = mine.dqn(env, network, Adam(network.parameters), Buffer(20), 60, 10, rng)
    assert sum(totals) <= 60 and not np.array_equal(network.parameters, before)
    (lab := DQNLab(td_targets=mine.td_targets, q_loss_gradient=mine.q_loss_gradient)).step()
    assert not lab.error
    lab.close()
    return [*totals, *network.parameters]


EQUIVALENT = {
    "sample_minibatch": {
        "return [np.array(part) for part in zip(*chosen, strict=False)]": "The lengths are equal."
    }
}
