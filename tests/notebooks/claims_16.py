# What lesson 16's prose says. This runs as the last cell of its solution.
# ruff: noqa: F821
assert line_up(a, b) == ([0, 1, 2], [3, 4, 5, 6], [7])
assert round(compatibility(a, b, (1, 1, 0.4)), 6) == 5.4
assert [n for n in child if child[n] != a[n]] == [2]
assert speciate([1, 9, 20, 22, 12], [0, 10], lambda x, y: abs(x - y), 3) == [0, 1, 2, 2, 1]
assert (champions[-1](cases).ravel().round() == wanted).all() and champions[-1].hidden
assert len(set(census[0])) == 1 and len(set(census[-1])) > 10


def lab_run(**settings):
    return train("xor-neat", 0, 50, **yours, **settings).history


# The four predictions.
assert lab_run()["solved"].any()
assert 2.95 < lab_run(add_node=0)["best"].max() <= 3
for settings in ({"threshold": 100}, {"c_excess": 0, "c_disjoint": 0}):
    history = lab_run(**settings)
    assert not history["solved"].any() and history["hidden"].median() == 0
    assert history["species"].median() == 1
history = train("xor-neat", 0, 30, add_node=1).history
assert not history["solved"].any() and history["species"][5:15].mean() > 100

table = solved.groupby("version")[["generation", "hidden"]].agg(["count", "mean", "sem"])
count, mean, sem = (table["generation"][column] for column in ("count", "mean", "sem"))
assert count["no species"] <= 3 and count.drop("no species").min() == 20
assert abs(mean["NEAT"] - mean["no crossover"]) < 2 * sem["NEAT"]
assert mean["no small start"] < mean["NEAT"]
assert 1.6 < table["hidden"]["mean"]["no small start"] / table["hidden"]["mean"]["NEAT"] < 2
assert both["the plan"].facts.landed.sum() <= 2 and both["the pilot"].facts.landed.sum() >= 36
assert np.mean(claimed) == 1 and sum(share < 0.7 for share in real) >= 3
