# What lesson 25's prose says. This runs as the last cell of its solution.
# ruff: noqa: F821
by_hand = [puct_score(*move, 4, 2) for move in ((0.5, 0.6, 3), (0.2, 0, 0), (0.3, 0, 0))]
assert np.allclose(by_hand, [0.7, 0.8, 1.2])
assert priors.between(0.15, 0.25).all() and visits.idxmax() == 6 and visits.max() > 120
assert game_targets(np.ones((5, 9)), -1)[1].tolist() == [1, -1, 1, -1, 1]
(_, alone_first, both_first), (_, alone_last, both_last) = lost.to_numpy()[[0, -1]]
assert both_last == 0 < both_first and alone_last < alone_first / 5


def lab_after(generations, **settings):
    lab = AlphaZeroLab(**settings)
    lab.step(generations)
    return lab


# The hook, and the four predictions.
usual, empty = lab_after(30), ConnectFour()
mistakes = usual.history["mistakes"]
assert mistakes[-3:].mean() < 0.6 * mistakes[0] and usual.history["elo"].iloc[-1] > 200
trained = usual.player
assert trained.analyse(empty).set_index("move")["prior"].idxmax() == 3
greedy, even = (
    type(trained)(trained.network, trained.encoding, 48, c).analyse(empty) for c in (0, 5)
)
assert (greedy["visits"] == 0).sum() >= 4
assert np.allclose(even["visits"] / 48, even["prior"], atol=0.15) and even["visits"].min() > 0
untrained = AlphaZeroLab().player
assert np.allclose(untrained.predict(empty)[1], 1 / 7, atol=0.01)
assert untrained(ConnectFour.parse("12121")).move == 0
for settings in ({"simulations": 1}, {"noise": 0, "temperature": 0, "opening": 0}):
    assert lab_after(8, **settings).history["mistakes"][-3:].mean() > 1.3 * mistakes[6:9].mean()

means = parts.groupby("player")["mistakes"].mean()
assert 1.5 * means["both"] < means["network alone"] < means["search alone"]
final = last.groupby("variant")["mistakes"].agg(["mean", "sem"])
as_usual = final["mean"]["as usual"]
assert 1.7 < final["mean"]["discs only"] / as_usual < 2.3
assert abs(final["mean"]["no noise"] - as_usual) < 2 * final["sem"]["as usual"]
assert final["mean"]["no randomness"] > runs.query("games == 0")["mistakes"].mean()
assert pd.DataFrame(scores).mean().min() > 0.6
