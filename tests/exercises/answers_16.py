"""Other right answers, and typical mistakes, for lesson 16."""

RIGHT = {
    "split_link": [
        """def split_link(g, n, neuron, first):
    s, t, w, _ = g[n]
    return {**g, first + 1: Link(neuron, t, w, True), first: Link(s, neuron, 1), n: Link(s, t, w, False)}"""
    ],
    "line_up": [
        """def line_up(a, b):
    is_excess = lambda n: all(n > m for m in a) or all(n > m for m in b)
    odd = a.keys() ^ b.keys()
    return [a.keys() & b.keys(), {n for n in odd if not is_excess(n)}, set(filter(is_excess, odd))]"""
    ],
    "cross_genomes": [
        """def cross_genomes(f, w, p, rng):
    return {n: [f[n], w.get(n, f[n])][rng.choice(2, p=[1 - p, p])] for n in sorted(f)}"""
    ],
    "compatibility": [
        """def compatibility(a, b, c):
    m, d, e = line_up(a, b)
    return np.dot(c, [len(e), len(d), np.mean([abs(a[n][2] - b[n][2]) for n in m]) if m else 0])"""
    ],
    "speciate": [
        """def speciate(genomes, known, distance, threshold):
    labels = []
    for g in genomes:
        labels.append(np.argmax([distance(k, g) < threshold for k in [*known, g]]))
        known = [*known, g] if labels[-1] == len(known) else known
    return np.array(labels)"""
    ],
}

MISTAKES = {
    "split_link": [
        ("changes its input", "dict(genome)", "genome"),
        ("leaves it enabled", "child[number] = old._replace", "old._replace"),
        (
            "deletes the old link",
            "child[number] = old._replace(enabled=False)",
            "del child[number]",
        ),
        ("wrong weights", "neuron, 1.0", "neuron, old.weight"),
        ("wrong ends", "neuron, old.target", "old.target, neuron"),
        ("wrong numbers", "first + 1", "number + 1"),
    ],
    "line_up": [
        ("empty genome", ", default=-1", ""),
        ("wrong border", "min(", "max("),
        ("one side only", "set(a) ^ set(b)", "set(a) - set(b)"),
        ("swapped", "sorted(disjoint), sorted(excess)", "sorted(excess), sorted(disjoint)"),
        ("wrong matching", "set(a) & set(b)", "set(a) | set(b)"),
    ],
    "cross_genomes": [
        ("takes the weaker's extras", "dict(fitter)", "weaker | fitter"),
        ("loses genes", "dict(fitter)", "{}"),
        ("chance reversed", "< from_weaker", "> from_weaker"),
        ("wrong chance", "< from_weaker", "< 0.5"),
        ("ignores rng", "rng.random()", "np.random.random()"),
        (
            "one toss for all",
            "for number in matching:\n        if rng.random() < from_weaker:",
            "if rng.random() < from_weaker:\n        for number in matching:",
        ),
    ],
    "compatibility": [
        ("nothing in common", "max(len(gaps), 1)", "len(gaps)"),
        ("nothing in common", "sum(gaps) / max(len(gaps), 1)", "np.mean(gaps)"),
        ("sums the gaps", " / max(len(gaps), 1)", ""),
        ("signed gaps", "abs(", "("),
        ("swapped", "c_excess, c_disjoint, c_weight =", "c_disjoint, c_excess, c_weight ="),
    ],
    "speciate": [
        ("changes its input", "list(representatives)", "representatives"),
        ("forgets founders", "known.append(genome)", "pass"),
        ("ignores distance", "distance(genome, known[number])", "abs(genome - known[number])"),
        ("numbered late", "known.append(genome)", "known.append(genome); number = len(known)"),
        ("starts afresh", "list(representatives)", "[]"),
        ("<=", ">= threshold", "> threshold"),
    ],
}
