"""The textbook's loops. Their gradients are in tests/learning/test_deep_rl_parts.py."""

import numpy as np
import pytest
from gymnasium.wrappers import TimeLimit

from course_lib.games import TicTacToe
from course_lib.learning import MLP, Adam
from course_lib.textbook import alphazero, deep_q_learning, policy_gradients
from tests.experiments.test_deep_rl import Stay
from tests.players.test_alphazero import exact, move_value, positions


def test_dqn_finds_the_true_values_in_spite_of_a_time_limit():
    network, rng = MLP([1, 8, 2]), np.random.default_rng(0)
    parts = network, Adam(network.parameters, 0.03), deep_q_learning.Buffer(300)
    deep_q_learning.dqn(TimeLimit(Stay(), 3), *parts, 2500, 3, rng)
    assert network([[1]])[0] == pytest.approx([100, 4], rel=0.05)


def test_reinforce_finds_the_better_action_although_it_is_rarely_tried():
    env, policy, rng = TimeLimit(Stay(), 1), MLP([1, 2]), np.random.default_rng(0)
    policy.parameters = [0, 0, 2, 0]
    totals = policy_gradients.reinforce(env, policy, Adam(policy.parameters, 0.03), 300, 0.99, rng)
    assert np.mean(totals[-20:]) > 3.5 and np.mean(totals[:10]) < 2.5


def test_ppo_learns_to_stay():
    env, rng = TimeLimit(Stay(), 30), np.random.default_rng(0)
    networks = [MLP([1, 2]), MLP([1, 1])]
    networks[0].parameters = [0, 0, 0, 0]
    optimisers = [Adam(each.parameters, 0.05) for each in networks]
    rounds = [policy_gradients.ppo_round(env, networks, optimisers, 0.2, rng) for _ in range(20)]
    assert np.mean(rounds[-1]) > 25 > np.mean(rounds[0])


def test_alphazeros_search_finds_the_minimax_move_with_no_knowledge():
    network, rng = MLP([18, 10]), np.random.default_rng(0)
    network.parameters *= 0
    for state in [each for each in positions(TicTacToe(), 10) if each.plies() >= 4]:
        counts = alphazero.visit_counts(state, network, 300, 0, rng)
        assert counts.sum() == 300 and move_value(state, int(counts.argmax())) == exact(state)


def test_the_buffer_turns_each_policy_with_its_board_and_keeps_the_newest():
    buffer, state = alphazero.Examples(), TicTacToe.parse("1425")
    example = alphazero.board_inputs(state)[None], np.eye(9)[[2]]  # That move wins.
    buffer.add(*(np.repeat(part, 300, axis=0) for part in example), np.full(300, -1))
    buffer.add(*(np.repeat(part, 1250, axis=0) for part in example), np.ones(1250))
    inputs, policies, values = buffer.sample(300, np.random.default_rng(0))
    assert (values == 1).all() and len(np.unique(inputs, axis=0)) == 8
    for row, policy in zip(inputs, policies, strict=True):
        turned = TicTacToe(*(row.reshape(2, 9) @ 2 ** np.arange(9)).tolist())
        assert turned.play(int(policy.argmax())).outcome() == -1
