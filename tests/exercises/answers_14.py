"""Other right answers, and typical mistakes, for lesson 14."""

RIGHT = {
    "neuron": ["def neuron(x, w, b): return 1 / (1 + math.exp(-sum(x * w) - b))"],
    "layer": ["def layer(x, w, b): return [neuron(x, w[:, j], b[j]) for j in range(len(b))]"],
    "unpack": [
        """def unpack(genome, sizes):
    genes = iter(genome)
    take = lambda count: [next(genes) for _ in range(count)]
    return tuple([[take(m) for _ in range(n)], take(m)] for n, m in zip(sizes, sizes[1:]))"""
    ],
    "think": [
        """def think(genome, sizes, x):
    for w, b in unpack(genome, sizes):
        x = [1 / (1 + math.exp(-total)) for total in x @ w + b]
    return x"""
    ],
    "climb_fitness": ["def climb_fitness(c, w): return np.dot(w, [c.height, c.fruit, -c.seconds])"],
}

MISTAKES = {
    "neuron": [
        ("no bias", " + bias", ""),
        ("upside down", "-total", "total"),
        ("not squashed", "1 / (1 + np.exp(-total))", "total"),
        ("bias for each input", "inputs @ weights + bias", "sum(inputs * weights + bias)"),
    ],
    "layer": [
        ("rows for columns", "inputs @ weights", "weights @ inputs"),
        ("no bias", " + biases", ""),
        ("not squashed", "1 / (1 + np.exp(-totals))", "totals"),
    ],
    "unpack": [
        ("fills by column", "reshape(inputs, neurons)", "reshape(neurons, inputs).T"),
        ("uses genes twice", "start = end + neurons", "start = end"),
        ("wrong shape", ".reshape(inputs, neurons)", ""),
        ("wrong number of layers", "return layers", "return layers[:1]"),
    ],
    "think": [
        ("stops early", "\n    return signals", "\n        return signals"),
        ("not chained", "layer(signals", "layer(inputs"),
        ("gives keys", "return signals", "return signals > 0.8"),
    ],
    "climb_fitness": [
        ("pays for time", "- time", "+ time"),
        ("ignores fruit", " + fruit * climb.fruit", ""),
        ("ignores prices", "= prices", "= 1, 1, 1"),
    ],
}
