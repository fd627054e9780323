# %% [markdown]
# # 07 · Alpha-beta
#
# **How much of the tree need we never look at?** This search is about to find the exact minimax
# value of a tree with 27 leaves. Run the cell (**Shift+Enter**), and count the leaves that it never
# visits. They turn dark, and get a cross.

# %% tags=["lab"]
from course_lib.kit import prepare
from course_lib.labs import AnalysisLab, TreeLab

prepare()
TreeLab(pruning=True, playing=True)

# %% [markdown]
# It did not guess. Put any numbers at all on the crossed leaves, and the answer stays the same.
# Cutting off such branches is called **pruning**.
#
# - **You will** write alpha-beta, find out how much it really saves, and then make it save more.
# - **You need** negamax, from [lesson 06](06_minimax.ipynb). There is a reminder below.
# - **It takes** about 90 minutes.

# %%
import math
from functools import partial

import pandas as pd
from tqdm.auto import tqdm

from course_lib.exercises.alpha_beta import ex1, ex2, ex3, ex4, ex5, my_code
from course_lib.experiments import play_game
from course_lib.games import ConnectFour, Counted, GameTree
from course_lib.players import connect_four, random_player
from course_lib.search import alphabeta, minimax
from course_lib.views import draw_tree, plot_band, show

# %% [markdown]
# ## One good reply is enough
#
# You are MAX, and want a high number. You choose a branch, and then MIN chooses a leaf. Cover the
# leaves with your hand, and uncover them one at a time from the left. How few do you need to see,
# to be sure of your best move?

# %%
small = [[5, 6], [3, 9], [4, 8]]
show(draw_tree(small), "A root with three branches, holding 5 6, then 3 9, then 4 8.")

# %% [markdown]
# <details><summary>Answer</summary>
#
# Four. The first branch is worth 5, so you are sure of 5. In the second you uncover a 3. MIN can
# hold you to 3 or less there, so you will never go that way, and the 9 does not matter. The 4 rules
# out the third branch in the same way.
#
# </details>
#
# You do this in any game. Once you see that a move loses your queen, you do not check whether it
# could also lose a rook. A reply that is good enough to rule a move out is a **refutation**. The
# most that you are already sure of is called **alpha**.
#
# **Exercise 1.** You are MIN. Look at the `replies` in order, and stop as soon as you have seen one
# that is at most `alpha`. Return the lowest that you saw, and how many you looked at. `math.inf` is
# larger than any number.


# %% tags=["exercise:worst_reply"]
def worst_reply(replies, alpha):
    """The lowest reply that was seen, and how many were seen."""
    # BEGIN ANSWER
    lowest, seen = math.inf, 0
    for reply in replies:
        lowest, seen = min(lowest, reply), seen + 1
        if lowest <= alpha:
            break
    return lowest, seen
    # END ANSWER


ex1.check(worst_reply)

# %% [markdown] tags=["explains:worst_reply"]
# If it stops early, what it returns may not be the true lowest. It is only an "at most". That is
# enough, because MAX is going to reject the move either way.

# %%
# Stuck? Remove a # and run this cell. Each hint gives more away.
# ex1.hint()
# ex1.solution()

# %% [markdown]
# Here is MAX's side, on the small tree. But there is a bug in it. It gets the right value, and
# looks at all six leaves. **Find the bug**, and mend it so that it looks at four.

# %%
reply_to = ex1.use(worst_reply)
best, leaves = -math.inf, 0

for branch in small:
    alpha = -math.inf
    value, seen = reply_to(branch, alpha)
    best, leaves = max(best, value), leaves + seen
    alpha = max(alpha, value)
print(f"The value is {best}, after {leaves} leaves.")

# %% [markdown]
# <details><summary>The bug</summary>
#
# Alpha starts afresh for each of MAX's moves, so what the first branch taught is forgotten. Move
# `alpha = -math.inf` above the loop. This bug is common in real programs, because the answers stay
# right. Only counting nodes shows it.
#
# </details>
#
# ## Both sides prune
#
# A reminder of negamax. A state has `moves()`, `play(move)`, `is_over()` and `outcome()`. Every
# value is for the player to move, so a move is worth *minus* the value of the state that it leads
# to. At depth 0, `evaluate(state)` makes a guess.
#
# In a deeper tree, each player has something that they are already sure of. So we carry two numbers
# down:
#
# - **alpha**: I can already get this much, somewhere else. Anything less is of no interest.
# - **beta**: you can already hold me to this much, somewhere else. If I find that much here, you
#   will never let the game come here, so I can stop looking.
#
# The range between them is the **window**. It starts as (−∞, ∞), and narrows. When the turn passes,
# the window flips, like every other value: my floor is your ceiling. If mine is (2, 7), yours is
# (−7, −2).
#
# **Exercise 2.** A finished game is worth `state.outcome() * (1000 + depth)`, and at depth 0 use
# `evaluate`. Otherwise, search each move in turn with the flipped window. Keep the best value, and
# raise `alpha` to it if it is higher. Stop as soon as `alpha >= beta`. Return the best value.


# %% tags=["exercise:alpha_beta"]
def alpha_beta(state, depth, alpha, beta, evaluate):
    """The state's value, if that is inside the window."""
    # BEGIN ANSWER
    if state.is_over():
        return state.outcome() * (1000 + depth)
    if depth == 0:
        return evaluate(state)
    best = -math.inf
    for move in state.moves():
        best = max(best, -alpha_beta(state.play(move), depth - 1, -beta, -alpha, evaluate))
        alpha = max(alpha, best)
        if alpha >= beta:
            break
    return best
    # END ANSWER


ex2.check(alpha_beta)

# %% [markdown] tags=["explains:alpha_beta"]
# It is negamax with three more lines. A node changes only its own alpha. Its beta is its parent's
# alpha with the sign changed, which is how news travels from one branch to the next.

# %%
# ex2.hint()
# ex2.solution()

# %% [markdown]
# ## Predict, step, explain
#
# This lab traces your `alpha_beta`. Under each node on the way down is its window, from MAX's side:
# MAX raises α, and MIN lowers β. Tick *mover's view* to see the numbers as your function does, with
# the signs flipping.

# %% tags=["lab"]
TreeLab(search=ex2.use(alpha_beta))

# %% [markdown]
# For each of these, **write down your prediction first**. Then try it, and only then unfold the
# explanation.
#
# **1.** Step through it. Can anything be pruned under the very first bottom triangle?
#
# <details><summary>Explanation</summary>
#
# No. The window is still (−∞, ∞), so nobody is sure of anything. The first line of play, from the
# root down to a leaf, always has to be searched in full. Notice too that many nodes end with ≥ or
# ≤. Something below them was skipped, or fell outside the window, so the search claims only a
# limit.
#
# </details>
#
# **2.** Set *move order* to *best first*, and press Run. How many of the 27 leaves will it see?
#
# <details><summary>Explanation</summary>
#
# Eleven, with any seed. The best move sets the tightest window at once, and every other move is
# refuted by the first reply that is tried.
#
# </details>
#
# **3.** And with *worst first*?
#
# <details><summary>Explanation</summary>
#
# All of them, or nearly. Each move is better than the last, so nothing can be ruled out. The tree
# is the same and so is the value. Only the order has changed.
#
# </details>
#
# ## An experiment: how much does order matter?
#
# With $b$ moves in every position, a tree $d$ plies deep has $b^d$ leaves. In the best order, you
# must still try all of *your* moves, but only one reply to each. So only every other ply branches,
# and there are about $b^{d/2}$ leaves: the square root. What about a random order?
#
# We make random trees with four moves a node, and count your function's calls to `evaluate`.

# %%
mine = my_code(alpha_beta)


def leaves_seen(tree):
    seen = []
    mine.alpha_beta(tree, tree.depth, -math.inf, math.inf, lambda s: seen.append(s) or s.score())
    return len(seen)


rows = []
for depth in tqdm(range(1, 8)):
    for seed in range(10):
        tree = GameTree.random(4, depth, seed)
        orders = {"worst": tree.sorted(best_first=False), "random": tree, "best": tree.sorted()}
        rows += [(depth, seed, order, leaves_seen(each)) for order, each in orders.items()]
counts = pd.DataFrame(rows, columns=["depth", "seed", "order", "leaves"])

# %% [markdown]
# Each step up the side of this plot is ten times as many, so growth by a fixed factor is a straight
# line. The bands hold the middle half of the seeds. Compare the *slopes* with the two grey lines.

# %%
ax = plot_band(counts, "leaves", by="order", x="depth")
for label, power in (("$b^d$", 1), ("$b^{d/2}$", 0.5)):
    ax.plot([1, 7], [4**power, 4 ** (7 * power)], color="grey", linestyle=":")
    ax.text(7.05, 4 ** (7 * power), label)
ax.set(yscale="log", xlabel="depth (plies)", ylabel="leaves seen", xlim=(1, 7.5))
show(ax, "Leaves seen against depth, for the worst, a random and the best order.")

# %% [markdown]
# The worst order hugs $b^d$. The best runs parallel to $b^{d/2}$, a few times above it. Random
# order lies between. A different slope is not a fixed saving: the gap widens with every ply. In the
# best order, the same time buys nearly *twice the depth*.
#
# ## "Pruning makes it 1.5 times faster"
#
# You will often read that. Let us test it on Connect Four, from 20 random positions. The library's
# searches are the same as yours, but compiled.

# %%
starts = [play_game(ConnectFour(), random_player, seed=seed)[4] for seed in range(20)]
rows = []
for depth in tqdm(range(1, 8)):
    for start in starts:
        full, pruned = (
            search(start, depth, connect_four.evaluate) for search in (minimax, alphabeta)
        )
        rows.append((depth, full.value == pruned.value, full.nodes / pruned.nodes))
claim = pd.DataFrame(rows, columns=["depth", "same value", "saving"])
print("The values always agree:", claim["same value"].all())

# %% [markdown]
# **Your turn.** `saving` is how many times fewer nodes alpha-beta needed.
# `claim.groupby("depth")["saving"].max()` gives the largest at each depth. Get the `median`
# instead. At what depth is the claim true?

# %%
# BEGIN ANSWER
claim.groupby("depth")["saving"].median().round(1)
# END ANSWER

# %% [markdown]
# <details><summary>What it shows</summary>
#
# At none. At depth 1 there is nothing to prune. At depth 2 the saving is already more than 1.5, and
# by depth 7 it is about a hundred. It roughly doubles with each ply, so no single figure can be
# right. If you measure 1.5, you have a very shallow search, bad move order, or the bug that you
# mended above.
#
# </details>
#
# ## Guess the best move first
#
# To search the best move first, we would have to know it already. But a good guess is nearly as
# useful, and we have a guesser.
#
# **Exercise 3.** Return a list of the moves, with the most promising first. Judge each by
# `evaluate(state.play(move))`. Take care: whose turn is it then?


# %% tags=["exercise:best_first"]
def best_first(state, evaluate):
    """The moves, from the best-looking to the worst."""
    # BEGIN ANSWER
    return sorted(state.moves(), key=lambda move: evaluate(state.play(move)))
    # END ANSWER


ex3.check(best_first)

# %% [markdown] tags=["explains:best_first"]
# After my move, the evaluation speaks for you. So the lowest is my best, and `sorted` puts it
# first. A wrong guess costs only time: the order can never change the value.

# %%
# ex3.hint()
# ex3.solution()

# %% [markdown]
# `Counted(state, order)` counts the nodes that a search makes, and hands it the moves in your
# order. Connect Four's own order is from the centre outwards. Here are the nodes for one search,
# six plies deep.

# %%
mine = my_code(alpha_beta, best_first)
start, evaluate = ConnectFour.parse("4453"), connect_four.evaluate
orders = {
    "left to right": lambda state: sorted(state.moves()),
    "centre first": None,
    "best first": partial(mine.best_first, evaluate=evaluate),
}
for name, order in orders.items():
    state = Counted(start, order)
    value = mine.alpha_beta(state, 6, -math.inf, math.inf, evaluate)
    print(f"{name:14} value {value}, {state.nodes:6,} nodes")

# %% [markdown]
# The value is the same, from a seventh of the nodes. Even a fixed order that costs nothing gets
# most of the way.
#
# ## Never search the same position twice
#
# Play columns 4, 1, 5. Or play 5, 1, 4. It is the same position, reached by a **transposition** of
# moves, and the search works it out twice. So keep a dict of what we have found: a **transposition
# table**.
#
# There is a catch. A search that was cut short did not find the value. It found only a **bound**:
#
# | It returned | What that tells you |
# |---|---|
# | `alpha` or less | Every move was refuted, perhaps not by the worst reply. The value is **at most** this. |
# | `beta` or more | It stopped early, and a later move may be better. The value is **at least** this. |
# | anything between | The value is **exactly** this. |
#
# **Exercise 4.** A search with this window returned `value`. Return `(low, high)`, the range in
# which the true value must lie. Use `-math.inf` or `math.inf` for an open end.


# %% tags=["exercise:bounds"]
def bounds(value, alpha, beta):
    """The least and the most that the true value can be."""
    # BEGIN ANSWER
    if value <= alpha:
        return -math.inf, value
    if value >= beta:
        return value, math.inf
    return value, value
    # END ANSWER


ex4.check(bounds)

# %% [markdown] tags=["explains:bounds"]
# Two numbers cover all three cases, and an exact value is just a range with no width. The window
# here must be the one that the search began with, before it raised alpha.

# %%
# ex4.hint()
# ex4.solution()

# %% [markdown]
# **Exercise 5.** `table` is a dict from `(state, depth)` to such a `(low, high)`. Return a value if
# the table makes a search needless: when the value is exact, or is at least `beta`, or is at most
# `alpha`. Return the end of the range that settles it. Otherwise, or if there is no entry, return
# `None`.


# %% tags=["exercise:look_up"]
def look_up(table, state, depth, alpha, beta):
    """What a search would tell us, if the table knows it. If not, None."""
    # BEGIN ANSWER
    low, high = table.get((state, depth), (-math.inf, math.inf))
    if low == high or low >= beta:
        return low
    if high <= alpha:
        return high
    return None
    # END ANSWER


ex5.check(look_up)

# %% [markdown] tags=["explains:look_up"]
# "At least 9" is no help in the window (2, 20), but it settles (2, 6) at once. The depth is part of
# the key, because a shallow search's guess is not a deep one's.

# %%
# ex5.hint()
# ex5.solution()

# %% [markdown]
# Now the search, with your two functions at the top and the bottom.

# %%
tabled = my_code(bounds, look_up)


def with_table(state, depth, alpha, beta, table, store=tabled.bounds):
    if state.is_over() or depth == 0:
        return state.outcome() * (1000 + depth) if state.is_over() else evaluate(state)
    known = tabled.look_up(table, state, depth, alpha, beta)
    if known is not None:
        return known
    best = -math.inf
    for move in state.moves():
        best = max(
            best, -with_table(state.play(move), depth - 1, -beta, -max(alpha, best), table, store)
        )
        if best >= beta:
            break
    table[state, depth] = store(best, alpha, beta)
    return best


# %% [markdown]
# We try it three ways, on our 20 positions. The last is the trap that catches most people: it
# stores every value as if it were exact.

# %%
stores = {
    "no table": lambda value, alpha, beta: (-math.inf, math.inf),
    "your bounds": tabled.bounds,
    "always exact": lambda value, alpha, beta: (value, value),
}
rows = []
for start in tqdm(starts):
    values = {}
    for name, store in stores.items():
        state = Counted(start)
        values[name] = with_table(state, 7, -math.inf, math.inf, {}, store)
        rows.append((name, values[name] != values["no table"], state.nodes))
tables = pd.DataFrame(rows, columns=["table", "wrong values", "nodes"])
tables.groupby("table", sort=False).sum()

# %% [markdown]
# The table saves nearly half of the nodes, and the share grows with depth. The careless version
# saves a few more, and is *sometimes* wrong. That is the worst kind of bug. Always test a faster
# search against the plain one, on many positions.
#
# ## How deep can you go?
#
# This lab runs the compiled searches. Find the greatest depth at which each answers within a second
# or so: change *search*, and watch the count of nodes. The values never change. The lab searches
# each move with a fresh window and table, so as to show its exact value, and that makes its savings
# smaller than yours.

# %% tags=["lab"]
AnalysisLab(ConnectFour.parse("4453"), "minimax", depth=6, max_depth=18)

# %% [markdown]
# With enough of these tricks, the guessing can stop altogether. `solve` searches to the very end of
# the game. A positive score means that the player to move wins, and the higher it is, the sooner. A
# negative one is a loss, and 0 is a draw. Which columns below do not lose?

# %%
state = ConnectFour.parse("44444356322")
{move + 1: -connect_four.solve(state.play(move)) for move in sorted(state.moves())}

# %% [markdown]
# ## In your own words
#
# No check reads these, but in a class your instructor may. Back each with something that you ran.
#
# **Question 1.** How can it skip moves and still be sure of the value?

# %% [markdown]
# *Double-click here, and write your answer.*

# %% [markdown]
# **Question 2.** A version gives right answers, yet has a bug. How would you find it?

# %% [markdown]
# *Double-click here, and write your answer.*

# %% [markdown]
# ## Recap
#
# - One refutation is enough. Alpha-beta gives minimax's value, and skips what cannot change it.
# - The saving is not a fixed factor. It grows with depth, and depends on trying good moves first.
# - A search that was cut short gives a bound. Store it as one.
# - A pruning bug often leaves the answers right. Count the nodes.
#
# **Challenges**
#
# 1. A narrow window prunes more. Search `ConnectFour.parse("4453")` with the window (value − 1,
#    value + 1), where `value` is what the full window gives. How many nodes does that take? What
#    could you do if you had only a guess at the value?
# 2. Sorting costs seven evaluations a node. Time `best_first` against the centre-first order with
#    `%time`. Does it win by the clock? Then write an `alpha_beta` that sorts only when `depth > 2`.
# 3. A position and its mirror image have the same value. Use that in the table's key, and see what
#    it saves from the empty board.
#
# **Read more.** Your function is at the top of `course_lib/search/alphabeta.py`.
#
# - Donald Knuth and Ronald Moore, "An Analysis of Alpha-Beta Pruning" (1975).
# - Pascal Pons, "Solving Connect 4: how to build a perfect AI": the tutorial that `solve` follows.
#
# Next: [08 · Evaluation functions](08_evaluation_functions.ipynb).
