"""Other right answers, and typical mistakes, for lesson 17."""

RIGHT = {
    "my_bot": [
        """def my_bot(me, it):
    right, ahead = relative(me, it.x, it.y)
    return [True, 0, 0, 15 if right > 0 else -15]""",
        "def my_bot(me, it): return 1, 0, 9, relative(me, it.x, it.y)[0] / 5",
    ],
    "see_grid": [
        """def see_grid(me, it, n, size):
    def square(x, y):
        right, ahead = relative(me, x, y)
        return (n * size / 2 - ahead) // size, (n * size / 2 + right) // size
    marks = {square(*b[:2]): -1 for b in it.bullets} | {square(it.x, it.y): 1}
    return [[marks.get((r, c), 0) for c in range(n)] for r in range(n)]"""
    ],
    "battle_score": [
        "def battle_score(r): return 20 * r.hits + [0, 100 + 10 * r.lives + r.seconds_left, r.seconds][r.outcome]"
    ],
    "climb_ladder": [
        "def climb_ladder(b, rs, n): return {r: list(fight(b, r, battles=n, seed=3).outcome).count(1) / n for r in rs}"
    ],
    "cross_table": [
        """def cross_table(bots, score):
    t = [[0.5] * len(bots) for _ in bots]
    for i, j in combinations(range(len(bots)), 2):
        t[i][j] = score(bots[i], bots[j])
        t[j][i] = 1 - t[i][j]
    return t"""
    ],
    "against_the_hall": [
        "def against_the_hall(t): return np.array([1 - t[:i, i].mean() for i in range(1, len(t))])"
    ],
}

MISTAKES = {
    "my_bot": [
        ("turns away", "200, turn", "200, -turn"),
        ("radians", "np.degrees", "0.1 * "),
        ("never shoots", "abs(turn) < 10", "False"),
        ("not an action", "abs(turn) < 10, 0, ", ""),
        ("not an action", "abs(turn) < 10, 0, ahead - 200, turn", "turn, 0, 0, True"),
    ],
    "see_grid": [
        ("upside down", "- ahead", "+ ahead"),
        ("transposed", "grid[row, column]", "grid[column, row]"),
        ("not turned", "relative(me, x, y)", "x - me.x, y - me.y"),
        ("no bullets", "(x, y, -1)", "(x, y, 0)"),
        ("bullet on top", "in things", "in things[::-1]"),
        ("wraps", "0 <= row < squares and 0 <= column < squares", "row < squares > column"),
        ("wrong middle", "squares / 2", "5 / 2"),
        ("wrong square", "squares / 2", "squares // 2"),
        ("ignores square", "/ square)", "/ 100)"),
        ("no opponent", "opponent.y, 1)", "opponent.y, 0)"),
        ("truncates", "np.floor", ""),
    ],
    "battle_score": [
        ("no hits", "20 * result.hits", "0"),
        ("slow win", "result.seconds_left", "result.seconds"),
        ("paid as a loss", "== -1", "< 1"),
        ("paid as a win", "result.outcome == 1", "result.outcome >= 0"),
    ],
    "climb_ladder": [
        ("mean outcome", " == 1", ""),
        ("counts", "np.mean", "np.sum"),
        ("counts draws", "== 1", ">= 0"),
        ("seats swapped", "bot, rival, battles)[", "rival, bot, battles)["),
        ("ignores battles", "rival, battles)[", "rival)["),
    ],
    "cross_table": [
        ("half a table", "table[j, i] = 1 - table[i, j]", "pass"),
        ("mirrored", "1 - table", "table"),
        ("transposed", "bots[i], bots[j]", "bots[j], bots[i]"),
        ("fights twice", "1 - table[i, j]", "score(bots[j], bots[i])"),
        ("empty diagonal", "0.5)", "0.0)"),
    ],
    "against_the_hall": [
        ("includes itself", ":i]", ": i + 1]"),
        ("includes the future", "i, :i]", "i]"),
        ("reads a column", "i, :i]", ":i, i]"),
        ("includes the first", "table[i, :i].mean() for i in range(1,", "0.5 for i in range(0,"),
    ],
}
