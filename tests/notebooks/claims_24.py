# What lesson 24's prose says. This runs as the last cell of its solution.
# ruff: noqa: F821
assert discounted_returns(np.array([1.0, 2, 4]), 0.5).tolist() == [3, 4, 4]
chances = np.array([[0.75, 0.25]])
for baseline, expected in ((0, [-0.25, 1.5]), (1.25, [0.06, 0.56])):
    slopes = [policy_gradient(chances, [a], np.array([a + 1.0 - baseline]))[0, 0] for a in (0, 1)]
    assert np.allclose(slopes, expected, atol=0.005) and np.isclose(chances @ slopes, 0.1875)
assert 2 * np.mean(totals[:20]) < np.mean(totals[-20:]) < 450
assert np.allclose(
    advantages_of(first, lam=1),
    discounted_returns(first.rewards, 0.99) - state_values(critic, first)[:-1],
    atol=1e-3,
)
plain, with_baseline, with_gae, unclipped, clipped = variances.values()
assert plain > 2 * with_baseline and 0.3 < with_gae / with_baseline < 0.7 and clipped < unclipped
late = runs[runs["round"] >= 15].groupby("variant")["reward"].mean()
assert late["careful"] > 200 and late["high rate"] > max(150, 1.5 * late["high rate, no clip"])


def history_of(rounds, *game, **settings):
    lab = PPOLab(*game, **settings)
    lab.step(rounds)
    return lab.history


# The four predictions.
usual, random, slow = (history_of(30, **each) for each in ({}, {"entropy": 1}, {"clip": 0.01}))
assert usual["reward"].max() > 150
assert random["entropy"][-10:].mean() > 0.6 and random["reward"][-10:].mean() < 120
assert slow["kl"].median() < 0.1 * usual["kl"].median()
assert slow["reward"][-10:].mean() < usual["reward"][-10:].mean()
collapsed = history_of(50, clip=100, rate=0.05)
assert collapsed["entropy"][-10:].mean() < 0.05 and collapsed["kl"].max() > 1
biased, mixed = (history_of(100, "lander", lam=lam)["reward"][-50:].mean() for lam in (0, 0.9))
assert biased < mixed

# The race.
good = race[race["random_starts"] >= 0.9].groupby(["method", "seed"]).first()
needed = good.groupby("method")[["steps", "seconds"]].median()
assert 60 < needed["steps"]["NEAT"] / needed["steps"]["PPO"] < 160
assert needed["steps"].idxmin() == "PPO" and needed["steps"]["DQN"] < needed["steps"]["NEAT"] / 10
assert 0.5 < needed["seconds"]["NEAT"] / needed["seconds"]["PPO"] < 2
assert needed["seconds"].idxmax() == "DQN"
ends = race.groupby(["method", "seed"]).last().groupby("method").median()
assert 55 < ends["steps"]["NEAT"] / ends["steps"]["PPO"] < 85 and ends["random_starts"]["GA"] < 0.03
early = race[race["seconds"] <= 1].groupby(["method", "seed"]).last().groupby("method").median()
assert early["random_starts"].idxmax() == "NEAT"
once = first_landings.groupby("method")["seconds"].median()
assert once["GA"] < once.drop("GA").min() / 5
