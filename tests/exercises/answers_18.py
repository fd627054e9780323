"""Other right answers, and typical mistakes, for lesson 18."""

RIGHT = {
    "paired_match": [
        "def paired_match(p, a, b, os): return np.ravel([(p(a, b, o), 1 - p(b, a, o)) for o in os])"
    ],
    "interval": [
        """def interval(x, n):
    p = (x + 2) / (n + 4)
    return np.clip([p + z * math.sqrt(p * (1 - p) / (n + 4)) for z in (-2, 2)], 0, 1)"""
    ],
    "expected_score": [
        "def expected_score(a, b): return 10 ** (a / 400) / (10 ** (a / 400) + 10 ** (b / 400))"
    ],
    "fit_ratings": [
        """def fit_ratings(points):
    s = np.ones(len(points))
    for _ in range(2000):
        s = points.sum(1) / ((points + points.T) / (s[:, None] + s)).sum(1)
    return list(400 * (np.log10(s) - np.log10(s).mean()))"""
    ],
    "find_circles": [
        """def find_circles(p):
    turns = [t for i, j, k in combinations(range(len(p)), 3) for t in ([k, i, j], [k, j, i])]
    return [t for t in turns if (p > p.T)[t, np.roll(t, -1)].all()]"""
    ],
    "agent": ["def agent(state): return connect_four.easy(state)"],
}

MISTAKES = {
    "paired_match": [
        ("the rival's score", "1 - play", "play"),
        ("never swaps", "1 - play(b, a", "play(a, b"),
        ("one game each", "scores.append(1 - play(b, a, opening))", "pass"),
    ],
    "interval": [
        ("one standard error", "2 * np.sqrt", "np.sqrt"),
        ("no root", "np.sqrt", ""),
        ("half padded", "(1 - p) / n", "(1 - p) / games"),
        ("high first", "p - margin, p + margin", "p + margin, p - margin"),
    ],
    "expected_score": [
        ("backwards", "rival - rating", "rating - rival"),
        ("base e", "10 **", "np.e **"),
    ],
    "fit_ratings": [
        ("not centred", " - ratings.mean()", " + 1500"),
        ("stops early", "range(1000)", "range(2)"),
        ("wrong way", "return ratings - ratings.mean()", "return ratings.mean() - ratings"),
    ],
    "find_circles": [
        ("repeats", "i < j and i < k and ", ""),
        ("backwards", "points > points.T", "points < points.T"),
        ("counts ties", "points > points.T", "points >= points.T"),
        ("one way only", "i < j and i < k", "i < j < k"),
    ],
    "agent": [
        ("not a legal move", ".move", ".move + 7"),
        ("does not block", "state, 6,", "state, 1,"),
        ("too weak", "alphabeta(state, 6, connect_four.evaluate).move", "max(state.moves())"),
    ],
}
