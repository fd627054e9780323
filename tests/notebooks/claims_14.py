# What lesson 14's prose says. This runs as the last cell of its solution.
# ruff: noqa: F821
assert round(neuron(np.array([1, 0]), np.array([3, -4]), -1), 2) == 0.88
assert (champion.network.sizes, len(champion.network.genome)) == ((19, 8, 4), 196)
assert evolved().climb(rainbow.generate(0))["topped"][0]  # the first that the lab shows


def endings(**settings):
    return sweep("rainbow", seeds=5, generations=30, **settings).query("generation == 29")


# The four predictions.
careful = endings(sigma=0.01)
assert careful["height"].max() < 15 and (careful["mean"] > 0.8 * careful["best"]).sum() >= 4
assert 0 < endings(hidden=1)["solved"].mean() < 0.7
assert endings(time_weight=5)["height"].max() < 5
greedy = endings(height_weight=0)
assert greedy["solved"].mean() < 0.3 and greedy["height"].median() > 5

last = runs[runs["generation"] == 39].groupby("senses")
assert last["height"].median()["keen"] == 33 and last["solved"].mean()["classic"] < 0.3
assert champion.climb(towers.values())["topped"].tolist() == [True, False, False, False]
assert shares["rainbow"].mean() < 0.04 and shares["rainbow-general"].mean() > 0.1
