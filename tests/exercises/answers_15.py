"""Other right answers, and typical mistakes, for lesson 15."""

RIGHT = {
    "encode": ["def encode(s): return (s.grid()[..., None] == [1, -1, 0]).ravel()"],
    "strongest_column": [
        "def strongest_column(o, s): return next(c for c in np.argsort(-o) if s.cell(0, c) == 0)"
    ],
    "survival": ["def survival(g): return sum(t + 25 * (r + 1) for t, r in g) / len(g)"],
    "pick_rivals": [
        """def pick_rivals(population, hall, peers, famous, rng):
    a, b = list(population), list(hall)
    rng.shuffle(a), rng.shuffle(b)
    return b[:famous] + a[:peers]"""
    ],
    "grade": [
        "def grade(f, ps): return 1 - sum(any(v > o[f(s)] for v in o.values()) for s, o in ps) / len(ps)"
    ],
}

MISTAKES = {
    "encode": [
        ("sides swapped", "cell == 1, cell == -1", "cell == -1, cell == 1"),
        ("column by column", ".flat", ".T.flat"),
        ("upside down", ".flat", "[::-1].flat"),
        ("wrong shape", ", cell == 0", ""),
    ],
    "strongest_column": [
        ("plays a full column", "state.moves()", "range(7)"),
        ("counts from 1", "return ", "return 1 + "),
        ("trips on negatives", "outputs[column]", "max(outputs[column], 0)"),
    ],
    "survival": [
        ("sums", "np.mean", "np.sum"),
        ("forgets draws", "0: 25", "0: 0"),
        ("pays for a loss", "bonus[result]", "(50 if result else 0)"),
    ],
    "pick_rivals": [
        ("repeats", "rng.permutation(len(hall))[:famous]", "rng.integers(len(hall), size=famous)"),
        ("not random", "rng.permutation(len(hall))", "range(len(hall))"),
        ("wrong counts", "[:famous]", "[:peers]"),
        ("not a list of players", "hall[i]", "i"),
        ("ignores rng", "rng.permutation", "np.random.permutation"),
    ],
    "grade": [
        ("counts", "np.mean", "np.sum"),
        ("wins only", "max(outcomes.values())", "1"),
        (
            "one right column",
            "outcomes[choose(state)] == max(outcomes.values())",
            "choose(state) == max(outcomes, key=outcomes.get)",
        ),
    ],
}
