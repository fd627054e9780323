# %% [markdown]
# # 11 · Monte Carlo tree search
#
# **Can I play well with no evaluation at all?** This Connect Four player knows nothing about lines,
# threats or the centre. All that it does is to play thousands of games *at random*, and count who
# wins. Run the cell (**Shift+Enter**), and click a column.

# %% tags=["lab"]
from course_lib.games import ConnectFour, TicTacToe
from course_lib.kit import prepare
from course_lib.labs import GameLab, MCTSLab

prepare()
GameLab(ConnectFour(), "you", "MCTS")

# %% [markdown]
# Random games are terrible, and yet it is hard to beat. This idea, **Monte Carlo tree search** or
# MCTS, is what first made programs good at Go, where nobody could write a good evaluation.
#
# - **You will** write its four phases, watch its tree grow, and match it against alpha-beta, which
#   is a quicker minimax.
# - **You need** to know what a game tree is, from [lesson 06](06_minimax.ipynb).
# - **It takes** about 90 minutes.

# %%
import math
from functools import partial

import numpy as np
import pandas as pd
from tqdm.auto import tqdm

from course_lib.exercises.monte_carlo_tree_search import ex1, ex2, ex3, ex4, ex5, my_code
from course_lib.experiments import match, saved_result
from course_lib.players import connect_four
from course_lib.search import Tree, mcts
from course_lib.views import draw_states, show

# %% [markdown]
# ## Guess by playing
#
# As before, a state has `moves()`, `play(move)`, `is_over()` and `outcome()`, which is −1, 0 or 1
# **for the player to move**.
#
# A good position has more ways to win than a bad one. So even two random players should win from it
# more often. One random game to the end is called a **playout**, or a **simulation**.
#
# **Exercise 1.** Play random moves until the game is over. Return the outcome for the player who
# was to move *at the start*. States do not say whose turn it is, so count the moves. Take care:
# `outcome()` speaks for whoever is to move *at the end*. To pick from a list, use
# `moves[rng.integers(len(moves))]`, after `moves = list(state.moves())`.


# %% tags=["exercise:simulate"]
def simulate(state, rng):
    """The result of one random game, for the player who is to move now."""
    # BEGIN ANSWER
    sign = 1
    while not state.is_over():
        moves = list(state.moves())
        state, sign = state.play(moves[rng.integers(len(moves))]), -sign
    return sign * state.outcome()
    # END ANSWER


ex1.check(simulate)

# %% [markdown] tags=["explains:simulate"]
# Each move hands the turn over, so each changes the sign. Nearly every bug in MCTS is a sign, which
# is why it pays to say whose result a number is, every time.

# %%
# Stuck? Remove a # and run this cell. Each hint gives more away.
# ex1.hint()
# ex1.solution()

# %% [markdown]
# Here is the mean of 400 playouts after each first move in Connect Four. (`my_code` gathers your
# functions, and lends you the library's for any that you have not written.)

# %%
mine = my_code(simulate)


def mean_results(state, playouts=400):
    rng, moves = np.random.default_rng(0), sorted(state.moves())
    results = {m + 1: [-mine.simulate(state.play(m), rng) for _ in range(playouts)] for m in moves}
    return pd.DataFrame(results).mean().rename_axis("column")


ax = mean_results(ConnectFour()).plot.bar(rot=0, ylabel="mean result (−1 to 1)")
show(ax, "The mean result of random games, for each of the seven first moves.")

# %% [markdown]
# It has found the centre, with no help. (Roughly: columns 1 and 7 are mirror images, and differ
# only by luck.) But this simple method has two faults. It spends as long on hopeless moves as on
# good ones. And it believes that the opponent plays at random, however many playouts you give it.
# We will mend both with one idea.
#
# ## Which move deserves the next playout?
#
# You have tried three moves so far:
#
# | Move | Playouts | Total result | Mean |
# |---|---|---|---|
# | A | 16 | 8 | 0.5 |
# | B | 3 | 0 | 0 |
# | C | 1 | −1 | −1 |
#
# Trying A again would **exploit** what you know. But B has had only three chances, and may be
# better than it looks. Trying it would **explore**. A neat way to do both is to be an optimist:
# give each move a bonus for how little you know about it, and pick the highest. This is the **upper
# confidence bound**:
#
# $$\text{UCB} = \frac{\text{total}}{\text{visits}} + \text{exploration} \times \sqrt{\frac{\ln(\text{parent visits})}{\text{visits}}}$$
#
# A move's **visits** are its playouts, and the parent's are those of all the moves together. Here
# that is 20, and ln 20 is about 3. With an exploration of 1, which move is next?
#
# <details><summary>Answer</summary>
#
# B. A scores 0.5 + √(3/16) ≈ 0.93, B scores 0 + √(3/3) = 1, and C scores −1 + √3 ≈ 0.73. A move's
# bonus shrinks as it is tried, and grows slowly while the others are. So no move is given up for
# ever.
#
# </details>
#
# **Exercise 2.** Write it, with `math.sqrt` and `math.log`. A move with no visits scores
# `math.inf`, so that everything is tried once.


# %% tags=["exercise:ucb"]
def ucb(total, visits, parent_visits, exploration):
    """How good this move might be."""
    # BEGIN ANSWER
    if visits == 0:
        return math.inf
    return total / visits + exploration * math.sqrt(math.log(parent_visits) / visits)
    # END ANSWER


ex2.check(ucb)

# %% [markdown] tags=["explains:ucb"]
# The bonus shrinks with the square root of the visits, just as the error of a mean does. So it is
# roughly how far the true value could be above what we have seen.

# %%
# ex2.hint()
# ex2.solution()

# %% [markdown]
# ## Do it at every level
#
# Now the idea. Choose the *opponent's* reply by UCB too, and your answer to that, and so on. Each
# side then drifts towards its own best moves, so the playouts begin from better and better play. To
# do this we keep a tree of the positions that we have met, and grow it a little with each
# simulation, in four phases:
#
# 1. **Selection.** Walk down from the root, by UCB, to a leaf.
# 2. **Expansion.** Give that leaf its children, and step to one.
# 3. **Simulation.** Play a random game from there.
# 4. **Back-propagation.** Add the result to every node on the way back up.
#
# A node is just a number, and the root is 0. The tree keeps these facts:
#
# | | |
# |---|---|
# | `tree.children(node)` | The children's numbers, as a `range`. For a leaf it is empty, and so false in an `if` or a `while`. |
# | `tree.parent[node]` | The node above. The root's is −1. |
# | `tree.move[node]` | The move that leads to the node |
# | `tree.visits[node]` | How many simulations have passed through it |
# | `tree.total[node]` | The sum of their results, **for the player who made that move** |
# | `tree.add(node, move)` | Gives the node a new child |
#
# The tree does not store positions. We replay the moves on the way down.
#
# **Exercise 3: selection.** Start at node 0, whose position is `state`. While the node has
# children, go to the one with the highest `ucb`, and play its move. A child's `parent_visits` is
# `tree.visits[node]`. Return the leaf, and its position.


# %% tags=["exercise:select_leaf"]
def select_leaf(tree, state, exploration):
    """The most promising leaf, and its position."""
    # BEGIN ANSWER
    node = 0
    while tree.children(node):
        scores = {
            child: ucb(tree.total[child], tree.visits[child], tree.visits[node], exploration)
            for child in tree.children(node)
        }
        node = max(scores, key=scores.get)
        state = state.play(tree.move[node])
    return node, state
    # END ANSWER


ex3.check(select_leaf)

# %% [markdown] tags=["explains:select_leaf"]
# There is no minus sign and no MIN here. Each child's total is kept for the player who would choose
# it, so both players simply take the highest.

# %%
# ex3.hint()
# ex3.solution()

# %% [markdown]
# **Exercise 4: expansion.** If the leaf has no visits yet, or its game is over, return `node,
# state` as they are. Otherwise add a child for each move, and return the first child and its
# position.


# %% tags=["exercise:expand"]
def expand(tree, node, state):
    """The node to simulate from, and its position."""
    # BEGIN ANSWER
    if tree.visits[node] == 0 or state.is_over():
        return node, state
    for move in state.moves():
        tree.add(node, move)
    child = tree.children(node)[0]
    return child, state.play(tree.move[child])
    # END ANSWER


ex4.check(expand)

# %% [markdown] tags=["explains:expand"]
# A leaf gets children only on its second visit. Most leaves never have one, so the tree stays
# small, and grows only where the search keeps coming back.

# %%
# ex4.hint()
# ex4.solution()

# %% [markdown]
# You wrote the third phase in exercise 1. Its result is for the player *to move* at the node. But
# the node's total is for the player who moved *into* it, who is the other one.
#
# **Exercise 5: back-propagation.** From `node` up to the root, add one visit to each node, and add
# the result to its total with the right sign. The players take turns, so the sign changes at every
# level. Change the tree itself; there is nothing to return.


# %% tags=["exercise:backpropagate"]
def backpropagate(tree, node, result):
    """Record a result, which is for the player to move at `node`."""
    # BEGIN ANSWER
    while node != -1:
        result = -result
        tree.visits[node] += 1
        tree.total[node] += result
        node = tree.parent[node]
    # END ANSWER


ex5.check(backpropagate)

# %% [markdown] tags=["explains:backpropagate"]
# This is negamax's minus sign again. Because the sign depends only on the steps up from the leaf,
# it does not matter which player is at the root.

# %%
# ex5.hint()
# ex5.solution()

# %% [markdown]
# Here is the whole search. At the end we play the move with the most *visits*, since a high mean
# from a few visits may be luck.

# %%
mine = my_code(simulate, ucb, select_leaf, expand, backpropagate)


def my_mcts(state, rng, simulations=1000, back_up=mine.backpropagate):
    tree = Tree.new()
    for _ in range(simulations):
        tree = tree.with_room()  # more memory, when it is needed
        node, leaf = mine.select_leaf(tree, state, 1.4)
        node, leaf = mine.expand(tree, node, leaf)
        back_up(tree, node, mine.simulate(leaf, rng))
    return tree.move[tree.most_visited(0)]


# %% [markdown]
# Does the tree mend the second fault? Here it is red's turn, and only one move does not lose.
# Compare the two methods, with the same number of playouts.

# %%
state = ConnectFour.parse("63664153421")
show(draw_states({"": state}), "A Connect Four position, with red to move.")
print("Playouts alone choose column", mean_results(state).idxmax())
print("Your tree chooses column", my_mcts(state, np.random.default_rng(0), 2800) + 1)

# %% [markdown]
# Yellow threatens to win in column 7. A random yellow would usually miss that, so playouts alone
# shrug, and go for red's own chances. The tree finds the threat, and from then on yellow always
# plays it.
#
# ## Predict, drag, explain
#
# This lab runs your four phases. **Step** does one phase, so press it a dozen times first, and
# follow the yellow path. Then press **Run**. On the board is each move's share of the visits. In
# the tree, a node gets more room the more it is visited.

# %% tags=["lab"]
mine = my_code(simulate, ucb, select_leaf, expand, backpropagate)
MCTSLab(ConnectFour(), mine.select_leaf, mine.expand, mine.simulate, mine.backpropagate)

# %% [markdown]
# For each of these, **write down your prediction first**. Then try it, and only then unfold the
# explanation. Turn the speed up, and press Reset and then Run after each change.
#
# **1.** Set *exploration* to 0. What shape is the tree? Does it choose the same move with another
# seed?
#
# <details><summary>Explanation</summary>
#
# A few long threads. It sticks with whichever move won its first playout or two, and a good move
# that lost its first is never tried again. So the choice changes with the seed.
#
# </details>
#
# **2.** Set *exploration* to 5.
#
# <details><summary>Explanation</summary>
#
# A wide, even bush. The bonus drowns the results, so it spends nearly as long on bad moves as on
# good ones, and never gets deep.
#
# </details>
#
# **3.** Go back to 1.4. Click columns 1, 4, 1, 4 and 1, so that yellow has three in a column. Then
# press Run. How soon does red find the block?
#
# <details><summary>Explanation</summary>
#
# Within a couple of hundred simulations. Under each other move, the tree soon finds yellow's win
# and keeps choosing it, so that move's mean sinks towards −1. The tree is doing minimax, with
# averages.
#
# </details>
#
# ## A planted bug
#
# This version of back-propagation looks reasonable. It plays 20 games of tic-tac-toe against yours.
# What is wrong with it, and what will its player *believe*?


# %%
def hopeful(tree, node, result):
    path = [node]
    while tree.parent[path[-1]] != -1:
        path.append(tree.parent[path[-1]])
    for_the_root = result * (-1) ** (len(path) - 1)
    tree.visits[path] += 1
    tree.total[path] += for_the_root


sound, buggy = (partial(my_mcts, simulations=300, back_up=f) for f in (mine.backpropagate, hopeful))
match(TicTacToe(), buggy, sound, games=20, progress=True)["score"].value_counts()

# %% [markdown]
# <details><summary>The bug</summary>
#
# It keeps every total for the player at the root. So at the opponent's nodes, selection picks the
# reply that is best for *us*. It believes that the opponent is trying to help, and never sees a
# threat. It still wins when it can, which is why this bug survives in real programs.
#
# </details>
#
# ## An experiment: what do more simulations buy?
#
# Now the library's compiled copy of your search. It plays Connect Four against `hard`, which is
# alpha-beta six plies deep with lesson 06's evaluation. A win scores 1 and a draw ½. Each pair of
# games starts with four random plies.


# %%
def player(simulations):
    return lambda state, rng: mcts(state, simulations, rng)


games = pd.concat(
    match(ConnectFour(), player(count), connect_four.hard, games=60, opening=4).assign(
        simulations=count
    )
    for count in tqdm((10, 100, 1000, 10_000))
)
score = games.groupby("simulations")["score"]
ax = score.mean().plot(logx=True, marker="o", ylim=(0, 1), ylabel="score against hard")
low, high = score.mean() - 2 * score.sem(), score.mean() + 2 * score.sem()
ax.fill_between(low.index, low, high, alpha=0.2)  # it holds the true score, 19 times in 20
show(ax, "The score against alpha-beta, for 10 to 10,000 simulations, with a band.")

# %% [markdown]
# It improves steadily, and at 10,000 simulations it is about level with a search that has an
# evaluation written for this game. Notice the axis, though: each gain costs ten times the work. And
# you can stop MCTS at any moment, and it still has a move.
#
# ## Smarter playouts
#
# In [lesson 09](09_iterative_deepening.ipynb)'s race game, Slider, a random player mostly shuffles
# sideways. A playout that goes forwards 70% of the time is more like a real game. It is shorter
# too, but each move takes longer to choose. So we played 200 games of that against plain playouts,
# first at equal simulations and then at equal time, and **saved** the result. `simulations` is how
# many the biased player ran for a move, and `rival` how many the plain one did. As ever, the margin
# is two `sem`.

# %%
names = {"nodes": "simulations", "rival_nodes": "rival"}
saved_result("matches_playouts").rename(columns=names).groupby("equal").agg(["mean", "sem"]).round(
    2
)

# %% [markdown]
# At equal simulations the biased playouts score 0.58, which is only just over two `sem` from a
# half. At equal time they get fewer simulations, and the gain is gone. Knowledge in a playout is
# paid for at every move of every game, so always compare by the clock.
#
# ## Against alpha-beta, at equal time
#
# Each side gets 10 ms a move, for 200 games. Alpha-beta plays once with its evaluation, and once
# with none, so that it knows only the rules, as MCTS does. This is a saved result too. The score is
# for MCTS.
#
# **Your turn.** Group `rivals` by `["game", "rival"]`, and give the column `"score"` to
# `.agg(["mean", "sem"])`. Which search would you use for a game that you know nothing about?

# %%
rivals = saved_result("matches_rivals")
# BEGIN ANSWER
rivals.groupby(["game", "rival"])["score"].agg(["mean", "sem"]).round(2)
# END ANSWER

# %% [markdown]
# <details><summary>What it shows</summary>
#
# With only the rules, MCTS wins clearly in both games, so it is the one to try first. Give
# alpha-beta an evaluation, and most of that lead in Connect Four is gone, while Slider is a rout
# the other way. Slider is a long race in which counting steps is an excellent guide, and a random
# game is a poor one. Neither search is simply better: it depends on how good an evaluation you can
# write.
#
# </details>

# %% [markdown]
# ## In your own words
#
# No check reads these, but in a class your instructor may. Back each with something that you ran.
#
# **Question 1.** What does each of UCB's two terms do?

# %% [markdown]
# *Double-click here, and write your answer.*

# %% [markdown]
# **Question 2.** When would you choose MCTS over alpha-beta?

# %% [markdown]
# *Double-click here, and write your answer.*

# %% [markdown]
# ## Recap
#
# - The mean of many random games is a rough evaluation, and needs only the rules.
# - UCB shares the playouts out, between what looks good and what is little known.
# - Using it at every level grows a lopsided tree, whose values drift towards minimax.
# - Keep each total for the player who chooses that node.
#
# **Challenges**
#
# 1. Tune the exploration. `mcts(state, 1000, rng, exploration=0.7)` is a player's move. Match
#    several values against 1.4, with enough games to tell.
# 2. Make `simulate` take a winning move whenever there is one. Is that better at equal simulations?
#    At equal time?
# 3. `my_mcts` throws its tree away after each move. Keep the part under the moves that were played.
#    What share of the visits does that save?
#
# **Read more.** Your five functions are at the top of `course_lib/search/mcts.py`. In
# [lesson 12](12_learning_from_games.ipynb), random games teach an evaluation instead.
#
# - Levente Kocsis and Csaba Szepesvári, "Bandit Based Monte-Carlo Planning" (2006): UCB in a tree,
#   which they call UCT.
# - Rémi Coulom, "Efficient Selectivity and Backup Operators in Monte-Carlo Tree Search" (2006).
# - Cameron Browne and others, "A Survey of Monte Carlo Tree Search Methods" (2012).
#
# Next: [12 · Learning from games](12_learning_from_games.ipynb).
