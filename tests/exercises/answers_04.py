"""Other right answers, and typical mistakes, for lesson 04."""

RIGHT = {
    "column_heights": [
        "def column_heights(g): return (g.cumsum(axis=0) > 0).sum(axis=0)",
        "def column_heights(g): return [len(np.trim_zeros(c, 'f')) for c in g.T]",
    ],
    "holes": [
        "def holes(g): return ((g.cumsum(axis=0) > 0) & (g == 0)).sum()",
        "def holes(g): return sum(1 for r in range(len(g)) for c in range(10) if not g[r, c] and g[:r, c].any())",
    ],
    "roughness": [
        """
def roughness(g):
    h = column_heights(g)
    return sum(abs(a - b) for a, b in zip(h, h[1:])) / 9"""
    ],
    "best_option": [
        """
def best_option(grids, weights):
    return max((sum(f(g) * weights[f] for f in weights), i) for i, g in enumerate(grids))[1]"""
    ],
    "make_child": [
        "def make_child(m, f, r, s, rng): return [rng.normal(rng.choice(p), s * (rng.random() < r)) for p in zip(m, f)]"
    ],
}

NUDGE = "rng.normal(0, sigma, len(mother))"
MISTAKES = {
    "column_heights": [
        ("counts cells", "return heights", "return grid.sum(axis=0)"),
        ("empty column", "return heights", "return len(grid) - grid.argmax(axis=0)"),
        ("upside down", "len(grid) - row", "row"),
        ("off by one", "len(grid) - row", "len(grid) - row - 1"),
        ("finds the lowest", "break", "pass"),
        ("assumes 20 rows", "len(grid) - row", "20 - row"),
    ],
    "holes": [
        ("only the top of a gap", "column_heights(grid).sum() - grid.sum()", "(grid[:-1] > grid[1:]).sum()"),
        ("counts the sky", "column_heights(grid).sum()", "grid.size"),
        ("upside down", "column_heights(grid)", "column_heights(grid[::-1])"),
    ],
    "roughness": [
        ("sums", ".mean()", ".sum()"),
        ("divides by ten", ".mean()", ".sum() / 10"),
        ("no abs", "np.abs", ""),
    ],
    "best_option": [
        ("picks the worst", "argmax", "argmin"),
        ("not an index", "argmax", "max"),
        ("not an index", "np.argmax(values)", "grids[np.argmax(values)]"),
        ("always the first", "np.argmax(values)", "np.argmax(np.maximum(values, 0))"),
    ],
    "make_child": [
        ("averages", "np.where(hers, mother, father)", "(mother + father) / 2"),
        ("one coin for all", "rng.random(len(mother)) < 0.5", "rng.random() < 0.5"),
        ("unfair coins", "< 0.5", "< 0.8"),
        ("no nudge", f" + mutated * {NUDGE}", ""),
        ("replaces", "np.where(hers, mother, father) +", "np.where(hers, mother, father) * ~mutated +"),
        ("wrong rate", "mutated * ", ""),
        ("all or none", "rng.random(len(mother)) < rate", "rng.random() < rate"),
        ("reuses its coins", "rng.random(len(mother)) < rate", "hers & (rng.random(len(mother)) < 2 * rate) | (rate == 1)"),
        ("one nudge for all", NUDGE, "rng.normal(0, sigma)"),
        ("wrong nudge", NUDGE, "sigma * rng.random(len(mother))"),
    ],
}  # fmt: skip
