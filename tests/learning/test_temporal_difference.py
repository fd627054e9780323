import numpy as np
import pytest
from scipy.optimize import approx_fprime

from course_lib.experiments import play_game
from course_lib.games import Slider, random_walk
from course_lib.learning import forecast, td_update
from course_lib.players import random_player
from course_lib.players.slider import as_weights, features
from course_lib.players.slider.self_play import leaf_features
from course_lib.search import alphabeta


def test_one_update_worked_on_paper():
    # The surprises are 0.2, -0.3 and 0.6. With lambda 0.5 the credits are 0.2, 0 and 0.6.
    # 0.1 * (0.2 * [1, 0] + 0 * [5, 7] + 0.6 * [2, -1]) = [0.14, -0.06]
    change = td_update([0.5, 0.7, 0.4], [[1, 0], [5, 7], [2, -1]], result=1, lam=0.5, rate=0.1)
    assert change == pytest.approx([0.14, -0.06])


@pytest.mark.parametrize("depth", [2, 3])
def test_the_leafs_gradient_is_that_of_the_search_and_the_roots_is_not(depth):
    weights, at_root = np.random.default_rng(0).uniform(0.2, 1, 6), []
    for state in play_game(Slider.start(5), random_player, seed=1)[4:20:2]:

        def searched(weights, state=state):
            return np.tanh(0.1 * alphabeta(state, depth, as_weights(weights), compiled=False).value)

        line = alphabeta(state, depth, as_weights(weights), compiled=False).line
        value, gradient = forecast(weights, leaf_features(state, line))
        nudged = approx_fprime(weights, searched, 1e-7)
        assert (value, *gradient) == pytest.approx((searched(weights), *nudged), abs=1e-5)
        at_root.append(np.allclose(forecast(weights, features(state))[1], nudged, atol=1e-3))
    assert not any(at_root)


@pytest.mark.parametrize("lam", [0, 0.7, 1])
def test_the_random_walk_is_learned(lam):
    values, rng = np.zeros(5), np.random.default_rng(0)
    for walk in range(6000):
        squares, paid = random_walk.walk(rng)
        values += td_update(values[squares], np.eye(5)[squares], paid, lam, 5 / (100 + walk))
    assert values == pytest.approx([1 / 6, 2 / 6, 3 / 6, 4 / 6, 5 / 6], abs=0.04)
