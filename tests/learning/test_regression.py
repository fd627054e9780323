import numpy as np
import pytest
from scipy import optimize, special, stats

from course_lib.learning import fit_linear, fit_logistic, log_loss, win_chance

TRUE = np.array([1.0, -0.5, 0.0])


@pytest.fixture(scope="module")
def games():
    rng = np.random.default_rng(0)
    features = rng.normal(size=(20_000, 3))
    return features, np.where(rng.random(20_000) < special.expit(features @ TRUE), 1, -1)


def test_the_linear_fit_solves_the_normal_equations(games):
    features, results = games
    expected = np.linalg.solve(features.T @ features, features.T @ results)
    assert fit_linear(features, results) == pytest.approx(expected)


def test_the_logistic_fit_finds_the_weights_that_made_the_games(games):
    assert fit_logistic(*games) == pytest.approx(TRUE, abs=0.05)
    by_scipy = optimize.minimize(log_loss, np.zeros(3), games, "Nelder-Mead").x
    assert fit_logistic(*games) == pytest.approx(by_scipy, abs=1e-3)


def test_log_loss_is_the_bernoulli_likelihood(games):
    features, results = games
    expected = -stats.bernoulli.logpmf(results > 0, win_chance(TRUE, features)).mean()
    assert log_loss(TRUE, features, results) == pytest.approx(expected)


def test_a_feature_that_never_errs_gets_a_finite_weight():
    assert 1 < fit_logistic([[1], [-1]], [1, -1])[0] < 100


@pytest.mark.parametrize("fit", [fit_linear, fit_logistic])
@pytest.mark.parametrize(
    ("features", "results"),
    [([[1], [2]], [1]), ([], []), ([["a"]], [1]), ([[np.nan]], [1]), ([[1]], [2]), ([1], [1])],
)
def test_a_bad_table_is_refused(fit, features, results):
    with pytest.raises(ValueError, match="result"):
        fit(features, results)
