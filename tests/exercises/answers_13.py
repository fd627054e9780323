"""Other right answers, and typical mistakes, for lesson 13."""

RIGHT = {
    "surprises": ["def surprises(f, r): return [b - a for a, b in zip(f, [*f[1:], r])]"],
    "credit": [
        "def credit(d, lam): return [sum(lam**k * x for k, x in enumerate(d[t:])) for t in range(len(d))]"
    ],
    "forecast": [
        "def forecast(w, r): return [np.tanh(r @ w / 10), [x / 10 / np.cosh(x @ w / 10) ** 2 for x in r]]"
    ],
    "leaf_features": [
        """def leaf_features(state, line):
    return [-f for f in leaf_features(state.play(line[0]), line[1:])] if line else features(state)"""
    ],
    "learn": [
        """def learn(w, rows, result, lam, rate):
    (values, gradients), trace = forecast(w, rows), 0
    for surprise, gradient in zip(surprises(values, result), gradients):
        trace = lam * trace + gradient
        w = w + rate * surprise * trace
    return w"""
    ],
}

MISTAKES = {
    "surprises": [
        ("backwards", "later - forecasts", "forecasts - later"),
        ("all from the result", "later - forecasts", "result - forecasts"),
        ("forgets the result", "later - forecasts", "np.diff(forecasts)"),
    ],
    "credit": [
        ("one step only", "reversed", "list"),
        ("ignores lam", "lam * ", ""),
        ("reversed", "return totals", "return totals[::-1]"),
        ("changes its input", "np.array(differences, float)", "differences"),
    ],
    "forecast": [
        ("no scale", "0.1 * rows", "rows"),
        ("gradient without the scale", "0.1 * (1", "(1"),
        ("ignores the tanh", "slopes[:, None]", "0.1"),
        ("tanh twice", "values**2", "np.tanh(values) ** 2"),
        ("not a pair", "return values, ", "return "),
    ],
    "leaf_features": [
        ("wrong side", "(-1) ** len(line) * ", ""),
        ("wrong side", "(-1) **", "-1 **"),
        ("stays at the root", "in line:", "in []:"),
    ],
    "learn": [
        ("only the change", "weights + ", ""),
        ("wrong way", "weights + ", "weights - "),
        ("ignores rate", "rate * ", ""),
        ("ignores lam", "credit(surprises(values, result), lam)", "surprises(values, result)"),
        ("rows for gradients", "@ gradients", "@ rows"),
    ],
}
