# What lesson 23's prose says. This runs as the last cell of its solution.
# ruff: noqa: F821
by_hand = td_targets(np.ones(1), np.array([[20.0, 30]]), np.array([False]), 0.9)
assert by_hand == 28 and q_loss_gradient(np.array([[25.0, 22]]), [1], by_hand).tolist() == [
    [0, -12]
]
assert round(np.degrees(env.unwrapped.theta_threshold_radians)) == 12
assert env.spec.max_episode_steps == 500 and weights[-1] > 30
coin, lengths = np.random.default_rng(0), []
for each in range(200):
    env.reset(seed=each)
    lengths.append(next(n for n in itertools.count(1) if env.step(coin.integers(2))[2]))
assert 20 < np.mean(lengths) < 24
assert np.mean(totals[:20]) < 15 and np.mean(totals[-10:]) > 100
assert checked["predicted"].between(-10, 110).all()
falls = checked[checked["real"] < 10]
assert falls.empty or falls["predicted"].mean() < checked["predicted"].mean()
assert (
    round(first.max(axis=1).mean(), 2) == 1.27 and abs(second[range(10_000), chosen].mean()) < 0.03
)


def history_of(rounds, **settings):
    lab = DQNLab(**settings)
    lab.step(rounds)
    return lab.history


# The hook, and the predictions. The second is in tests/labs/test_deep_rl_labs.py.
usual = history_of(25)["test"][10:].mean()
assert usual > 90
assert history_of(10, target_network=False, rate=0.003)["predicted"].max() > 150
forgetful = history_of(25, replay=False)
assert forgetful["test"][10:].median() < usual and forgetful["predicted"].max() < 100
short_sighted = history_of(25, gamma=0.5)
assert abs(short_sighted["predicted"][10:].median() - 2) < 0.2 and 1e-6 < 2 * 0.5**20 < 5e-6
assert short_sighted["test"][10:].median() < usual

medians = runs[runs["steps"] > 2000].groupby("variant")[["reward", "predicted"]].median()
assert medians["reward"]["no replay"] < 0.7 * medians["reward"]["DQN"]
assert medians["predicted"]["no target network"] > 100 > medians["predicted"]["DQN"]
assert round(lander_run.history["steps"].iloc[-1], -4) == 150_000
assert flights.facts.landed.sum() > 15
