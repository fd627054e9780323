"""Other right answers, and typical mistakes, for lesson 12."""

RIGHT = {
    "squared_error": [
        "def squared_error(w, f, r): return sum((sum(a * w) - b) ** 2 for a, b in zip(f, r)) / len(r)"
    ],
    "fit": [
        "def fit(loss, f, r): return list(minimize(loss, [1] * len(f[0]), (f, r), 'Nelder-Mead').x)"
    ],
    "win_chance": ["def win_chance(w, f): return [(1 + math.tanh(row @ w / 2)) / 2 for row in f]"],
    "log_loss": [
        "def log_loss(w, f, r): return np.mean(np.logaddexp(0, f @ w) - (r + 1) / 2 * (f @ w))"
    ],
    "split_by_game": [
        """def split_by_game(t, share, rng):
    held = rng.choice(sorted(set(t.game)), round(share * t.game.nunique()), replace=False)
    return [t[[(g in held) == side for g in t.game]].reset_index(drop=True) for side in (0, 1)]"""
    ],
}

MISTAKES = {
    "squared_error": [
        ("sums", "np.mean", "np.sum"),
        ("no square", "**2", ""),
        ("squares the mean", "misses**2)", "misses) ** 2"),
        ("not a number", "np.mean", ""),
    ],
    "fit": [
        ("returns the report", "report.x", "report"),
        ("ignores loss", "report.x", "np.linalg.lstsq(features, results)[0]"),
        ("not the least", "report.x", "start"),
        ("wrong shape", "report.x", "report.fun"),
    ],
    "win_chance": [
        ("upside down", "-sums", "sums"),
        ("missing brackets", "(1 + np.exp(-sums))", "1 + np.exp(-sums)"),
        ("not squashed", "1 / (1 + np.exp(-sums))", "sums"),
    ],
    "log_loss": [
        ("negative", "return ", "return -"),
        ("sums", "np.mean", "np.sum"),
        ("results for points", "(results + 1) / 2", "results"),
        ("draws", "(results + 1) / 2", "1.0 * (results > 0)"),
        ("wins only", " - (1 - points) * np.log(1 - chance)", ""),
        ("log of zero", "1e-9, 1 - 1e-9", "0, 1"),
    ],
    "split_by_game": [
        ("splits a game", 'table["game"].isin(held)', "rng.random(len(table)) < share"),
        ("wrong order", "table[~is_held], table[is_held]", "table[is_held], table[~is_held]"),
        ("not random", "rng.permutation(games)", "games"),
        ("wrong count", "permutation(games)", "permutation(len(games))"),
        ("ignores rng", "rng.permutation", "np.random.permutation"),
    ],
}
