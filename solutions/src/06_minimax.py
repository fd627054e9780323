# %% [markdown]
# # 06 · Minimax
#
# **What is the best move, if the opponent is as clever as I am?** Run the cell (**Shift+Enter**),
# and click a square. You are X. Try to win, and use **Undo** as often as you like.

# %% tags=["lab"]
from course_lib.games import ConnectFour, TicTacToe
from course_lib.kit import prepare
from course_lib.labs import AnalysisLab, GameLab, TreeLab

prepare()
GameLab(TicTacToe(), "you", "perfect")

# %% [markdown]
# You cannot win, and nobody ever will. Yet this player knows no strategy. It has only the rules,
# and one idea that fits in five lines.
#
# - **You will** write that idea, make it play Connect Four, and teach it a new game by giving it
#   only the rules.
# - **You need** Python, and to have seen a function that calls itself. No earlier lesson is needed.
# - **It takes** about 90 minutes.

# %%
from functools import partial
from typing import NamedTuple

import pandas as pd
from tqdm.auto import tqdm

from course_lib.exercises.minimax import ex1, ex2, ex3, ex4, ex5, ex6, my_code
from course_lib.experiments import match
from course_lib.games import Counted
from course_lib.games.connect_four import LINES
from course_lib.players import connect_four
from course_lib.search import alphabeta, iterative_deepening, mcts, minimax
from course_lib.views import draw_states, draw_tree, show

# %% [markdown]
# ## A game of two moves
#
# You pick one of three bags, and then I pick a number from it and pay you that much. You want the
# number high, so you are called **MAX**. I want it low, so I am **MIN**. Here is the whole game as
# a **tree**. Each position is a **node**, the top one is the **root**, and the ends are **leaves**.
# Which bag do you pick?

# %%
bags = [[4, 11, 9], [15, 1, 6], [7, 5, 10]]
show(draw_tree(bags), "A root with three branches, holding 4 11 9, then 15 1 6, then 7 5 10.")

# %% [markdown]
# <details><summary>Answer</summary>
#
# The third. The 15 is tempting, but I would never give it to you. From the three bags I will pick
# 4, 1 and 5, so that is what they are worth. You take the largest of those, and the game's
# **value** is 5.
#
# </details>
#
# That is **minimax**. A leaf's value is known. Any other node is worth whichever of its
# **children** its player would choose. So the values are worked out from the bottom, and **backed
# up** to the root.
#
# Here is a game of three moves. Press **Step**, and try to say each value before it appears. The
# search goes all the way down one branch before it starts the next. "≥ 7" means "7 so far, and it
# can only rise". The menu and the boxes are for lesson 07.

# %% tags=["lab"]
TreeLab()

# %% [markdown]
# ## Two functions that call each other
#
# We write a tree as nested lists, like `bags`. A leaf is a plain number, and `isinstance(tree,
# list)` tells the two apart.
#
# **Exercise 1.** It is MAX's turn. If `tree` is a leaf, return it. Otherwise return the largest
# value among its children. At each child it is MIN's turn, so get that value from
# `minimise(child)`. You have not written `minimise` yet, but the check lends you one.


# %% tags=["exercise:maximise"]
def maximise(tree):
    """The value of the tree, with MAX to move."""
    # BEGIN ANSWER
    if not isinstance(tree, list):
        return tree
    return max(minimise(child) for child in tree)
    # END ANSWER


ex1.check(maximise)

# %% [markdown] tags=["explains:maximise"]
# Do not try to follow the calls all the way down. Trust that `minimise` gives the right value for a
# smaller tree, and then this function is plainly right for the whole one.

# %%
# Stuck? Remove a # and run this cell. Each hint gives more away.
# ex1.hint()
# ex1.solution()

# %% [markdown]
# **Exercise 2.** Now MIN's turn.


# %% tags=["exercise:minimise"]
def minimise(tree):
    """The value of the tree, with MIN to move."""
    # BEGIN ANSWER
    if not isinstance(tree, list):
        return tree
    return min(maximise(child) for child in tree)
    # END ANSWER


ex2.check(minimise)

# %% [markdown] tags=["explains:minimise"]
# It is the mirror image. The two functions hand the tree back and forth, just as the players take
# turns, until a leaf ends the calls.

# %%
# ex2.hint()
# ex2.solution()

# %% [markdown]
# Does it matter who picks the bag? (`my_code` gathers your functions, and lends you the library's
# for any that you have not written.)

# %%
mine = my_code(maximise, minimise)
print("MAX picks the bag:", mine.maximise(bags), "  MIN picks the bag:", mine.minimise(bags))

# %% [markdown]
# ## Real games
#
# Nobody writes out the tree of a real game. We grow it as we go, from the rules. In this course a
# position is called a **state**, and has four methods:
#
# | Method | What it gives |
# |---|---|
# | `state.moves()` | The legal moves, to loop over |
# | `state.play(move)` | A *new* state. The old one never changes. |
# | `state.is_over()` | Whether the game has ended |
# | `state.outcome()` | −1, 0 or 1: a loss, a draw or a win **for the player to move** |
#
# Look at the last line below. X has just won, so it is O's turn, and the outcome is −1.

# %%
state = TicTacToe.parse("1425")  # the squares played so far, numbered from 1
print("The moves, which count from 0:", list(state.moves()))
after = state.play(2)
print(after)
print("Over:", after.is_over(), "  Outcome:", after.outcome())

# %% [markdown]
# Why score for *the player to move*, and not always for X? Because then the two functions become
# one. Whatever I win, you lose. So if a position is worth 5 to me, it is worth −5 to you, and we
# *both* want the largest value:
#
# $$\text{my value} = \text{the largest of } (-\,\text{your value after each of my moves})$$
#
# This way of writing minimax is called **negamax**.
#
# One more thing. Connect Four has over four trillion positions, so we cannot reach its leaves. We
# look only `depth` moves ahead. (One move by one player is called a **ply**.) There we stop, and
# ask an **evaluation function** to guess the value.
#
# **Exercise 3.** If the game is over, return `1000 * state.outcome()`, so that a real win outweighs
# any guess. Otherwise, if `depth` is 0, return `evaluate(state)`. Otherwise use the rule above,
# with one less depth. If you keep a best so far, start it at `-float('inf')`, which is below every
# number.


# %% tags=["exercise:negamax"]
def negamax(state, depth, evaluate):
    """The value of the state, for the player to move."""
    # BEGIN ANSWER
    if state.is_over():
        return 1000 * state.outcome()
    if depth == 0:
        return evaluate(state)
    return max(-negamax(state.play(move), depth - 1, evaluate) for move in state.moves())
    # END ANSWER


ex3.check(negamax)

# %% [markdown] tags=["explains:negamax"]
# The one minus sign does all the work of `minimise`. The test for a finished game comes first,
# because a fact is always better than a guess, even at depth 0.

# %%
# ex3.hint()
# ex3.solution()

# %% [markdown]
# **Exercise 4.** A value is no use without a move. Return the move in `state.moves()` that has the
# highest value, when the search is `depth` plies deep in all. Your own move is one of those plies.


# %% tags=["exercise:best_move"]
def best_move(state, depth, evaluate):
    """The move with the highest value."""
    # BEGIN ANSWER
    return max(state.moves(), key=lambda move: -negamax(state.play(move), depth - 1, evaluate))
    # END ANSWER


ex4.check(best_move)

# %% [markdown] tags=["explains:best_move"]
# Only the root needs to know which move was best. Everywhere below it, the value is enough. When
# several moves tie, `max` keeps the first.

# %%
# ex4.hint()
# ex4.solution()

# %% [markdown]
# Tic-tac-toe never lasts more than nine plies, so at that depth there is nothing to guess. X has
# taken a corner. Which replies save O? `Counted` wraps a state, and counts the nodes that are made
# from it.

# %%
mine = my_code(negamax, best_move)
state = Counted(TicTacToe.parse("1"))
values = {move + 1: -mine.negamax(state.play(move), 9, None) for move in state.moves()}
print(f"The value of each square for O: {values}\nThat took {state.nodes:,} nodes.")

# %% [markdown]
# Only the centre draws. Your five lines have just *proved* that the other seven replies lose.
#
# ## A guess for Connect Four
#
# In Connect Four, discs drop into columns, and four in a row wins. There are 69 places where four
# in a row could be, which we call **lines**. A line that holds both colours is dead. A line with
# only your discs is a chance, and a better one the fuller it is. So score it as the *square* of the
# discs in it: 1, 4 or 9. The other player's lines count against you.
#
# Here, yellow's disc is in seven lines, and red's is in three. One line holds both. It is yellow's
# turn. What is the score?

# %%
state = ConnectFour.parse("41")
show(draw_states({"": state}), "A yellow disc at the foot of column 4, and a red one in column 1.")
print(state.grid())
print("There are", len(LINES), "lines. The first has these (row, column) pairs:", LINES[0].tolist())

# %% [markdown]
# <details><summary>Answer</summary>
#
# The shared line is dead. That leaves yellow six lines and red two, each worth 1. So it is 6 − 2 =
# 4 for yellow.
#
# </details>
#
# **Exercise 5.** `state.grid()` has 1 for the discs of the player to move, −1 for the other's, and
# 0 for empty. Add up the scores of all the `LINES`. `for row, column in line` visits a line's four
# cells.


# %% tags=["exercise:evaluate"]
def evaluate(state):
    """A guess at how good the position is for the player to move."""
    # BEGIN ANSWER
    grid, total = state.grid(), 0
    for line in LINES:
        cells = [grid[row, column] for row, column in line]
        mine, theirs = cells.count(1), cells.count(-1)
        if theirs == 0:
            total += mine**2
        if mine == 0:
            total -= theirs**2
    return total
    # END ANSWER


ex5.check(evaluate)

# %% [markdown] tags=["explains:evaluate"]
# Nothing here mentions the centre, and yet it will like the centre, because more lines pass through
# it. The guess need not be right. It only has to be higher in better positions, more often than
# not.

# %%
# ex5.hint()
# ex5.solution()

# %% [markdown]
# ## Predict, drag, explain
#
# This lab runs your `negamax` with your `evaluate`. Over each column is that move's value. You play
# both sides, by clicking.

# %% tags=["lab"]
mine = my_code(negamax, evaluate)
AnalysisLab(ConnectFour(), mine.negamax, mine.evaluate, depth=1, max_depth=8)

# %% [markdown]
# For each of these, **write down your prediction first**. Then try it, and only then unfold the
# explanation.
#
# **1.** Raise the depth from 1 to 4, one at a time. How does the count of nodes grow?
#
# <details><summary>Explanation</summary>
#
# By about seven times a ply, since there are seven moves in each position. That number is the
# **branching factor**. Every extra ply costs several times as much as all the earlier ones
# together. For depths above 4, set *search* to *minimax*: it is the same algorithm, **compiled** to
# machine code, which is far faster.
#
# </details>
#
# **2.** Watch the best value as you do that. Does it settle down?
#
# <details><summary>Explanation</summary>
#
# It swings: high at odd depths, and low at even ones. At an odd depth, you have made one more move
# than your opponent when the guessing starts. So compare values only within one depth.
#
# </details>
#
# **3.** Play columns 4, 4, 3 and 3. Yellow now has a trick that wins by force. How deep must the
# search be to see it?
#
# <details><summary>Explanation</summary>
#
# Three plies. Column 2 or 5 makes three in a row with both ends open. Red blocks one end, and
# yellow takes the other. Press Undo, and red needs a depth of 4 to see it coming.
#
# </details>
#
# Now play against your own program. `partial` makes a copy of a function with some arguments filled
# in. Change the 3 for a harder game.

# %% tags=["lab"]
mine = my_code(negamax, best_move, evaluate)
GameLab(ConnectFour(), "you", partial(mine.best_move, depth=3, evaluate=mine.evaluate))

# %% [markdown]
# ## A trap: the player that gives up
#
# Red is to move, and yellow threatens to win at once in column 6. Any beginner would block it. At
# depth 2, your program does. What about when it is cleverer?

# %%
state = ConnectFour.parse("4462646")
show(draw_states({"": state}), "Yellow has three discs stacked in column 6.")
for depth in (2, 4):
    print(f"At depth {depth} it plays column {mine.best_move(state, depth, mine.evaluate) + 1}.")

# %% [markdown]
# It looks further, and plays worse! Why? And can you mend it, by changing one line of `negamax`?
#
# <details><summary>Why, and the cure</summary>
#
# At depth 4 it sees that it loses even if it blocks: yellow then plays column 5, and has three
# along the bottom with both ends open. So every move is worth −1000, and it takes the first in
# `moves()`, which starts from the centre. It has assumed that you are perfect, and given up. In the
# same way, it may dawdle for ever over a win.
#
# Make a quick ending count for more: `state.outcome() * (1000 + depth)`. The sooner a game ends,
# the more depth is left. Now it hurries a win, and puts off a loss for as long as it can, which
# gives a human time to go wrong. Make that change in exercise 3, and run its cell again, then the
# last lab's, and then the one above.
#
# </details>
#
# ## An experiment: what is a ply worth?
#
# Each depth plays 100 games against depth 3. A win scores 1, and a draw ½. Two programs with no
# randomness would play the same game every time, so each pair of games starts with four random
# plies, and the players swap colours. For speed we use the library's compiled `minimax`, and its
# version of your evaluation.


# %%
def player(depth):
    return partial(minimax, depth=depth, evaluate=connect_four.evaluate)


games = pd.concat(
    match(ConnectFour(), player(depth), player(3), games=100, opening=4).assign(depth=depth)
    for depth in tqdm(range(1, 7))
)
games[["depth", "game", "first", "score", "nodes"]].round(1)

# %% [markdown]
# **Your turn.** `nodes` is the mean cost of a move in that game. In this pandas table,
# `games.groupby("first")[["plies"]].mean()` would split the rows by `first`, and average `plies` in
# each group. Do that for `"depth"`, and the columns `["score", "nodes"]`.

# %%
# BEGIN ANSWER
games.groupby("depth")[["score", "nodes"]].mean().round(2)
# END ANSWER

# %% [markdown]
# A score from 100 games is partly luck. The **standard error** (`sem`) is the typical size of that
# luck, and twice that is the **margin**, as in lesson 05. The band is one margin each way, and
# holds the true score about 19 times in 20.

# %%
score = games.groupby("depth")["score"]
ax = score.mean().plot(marker="o", ylim=(0, 1), ylabel="score against depth 3")
ax.fill_between(
    range(1, 7), score.mean() - 2 * score.sem(), score.mean() + 2 * score.sem(), alpha=0.2
)
show(ax, "The score against depth 3, for each depth from 1 to 6, with a band.")

# %% [markdown]
# On the whole deeper is stronger, but not at every step. Depth 1 cannot even see a threat, and the
# step to depth 2 is the largest of all. After that, neighbouring depths are often within each
# other's bands, so this does not show that *every* ply helps. And each one costs five to seven
# times the nodes. To go much deeper, we must stop looking at everything.
#
# ## A game of your own
#
# Nothing in `negamax` knows about discs or squares. So give it new rules. In **Nim** there is a
# heap of stones. Each player in turn takes one, two or three, and whoever takes the last stone
# wins.
#
# **Exercise 6.** Write the four methods. A move is the number of stones to take. `NamedTuple` makes
# a small class that never changes: `Nim(15)` is a position, and inside a method `self.stones` is
# its 15.


# %% tags=["exercise:Nim"]
class Nim(NamedTuple):
    stones: int

    def moves(self):
        # BEGIN ANSWER
        return [take for take in (1, 2, 3) if take <= self.stones]
        # END ANSWER

    def play(self, move):
        # BEGIN ANSWER
        return Nim(self.stones - move)
        # END ANSWER

    def is_over(self):
        # BEGIN ANSWER
        return self.stones == 0
        # END ANSWER

    def outcome(self):
        # BEGIN ANSWER
        return -1
        # END ANSWER


ex6.check(Nim)

# %% [markdown] tags=["explains:Nim"]
# There is no need to store whose turn it is, since both players have the same moves. And `outcome`
# is asked only at the end, when the player to move has always just lost.

# %%
# ex6.hint()
# ex6.solution()

# %% [markdown]
# Here are four searches on your game. The last three are those of lessons 07, 09 and 11. What do
# the lost heaps, with values below 0, have in common?

# %%
Game = ex6.use(Nim)
print({stones: mine.negamax(Game(stones), 15, None) for stones in range(1, 13)})

start = Game(15)
searches = minimax(start, 15), alphabeta(start, 15), iterative_deepening(start), mcts(start, 20_000)
print("From 15 stones, the four searches take:", [result.move for result in searches])

# %% [markdown]
# A multiple of four is lost: whatever you take, I take the rest of the four. So from 15, take 3.
# You never told it that.

# %% [markdown]
# ## In your own words
#
# No check reads these, but in a class your instructor may. Back each with something that you ran.
#
# **Question 1.** Why does one function with a minus sign serve both players?

# %% [markdown]
# *Double-click here, and write your answer.*

# %% [markdown]
# **Question 2.** Why might a search that sees a forced loss play a silly move?

# %% [markdown]
# *Double-click here, and write your answer.*

# %% [markdown]
# ## Recap
#
# - A position is worth the best that its player can force, against the best replies.
# - Score for the player to move, and one function with a minus sign plays both sides.
# - Where the tree is too large, stop at some depth and guess. Each ply multiplies the cost.
# - Prefer quick wins and slow losses.
#
# **Challenges**
#
# 1. Play your game: `GameLab(Nim(15))`. Then make it so that whoever takes the last stone *loses*.
#    Which heaps are lost now?
# 2. Write a function, shaped like `negamax`, that counts the different games of tic-tac-toe. You
#    should get 255,168.
# 3. Can you beat the squares? Copy `evaluate`, score a three as 20, and play a `match` at depth 4
#    against `player(4)`. The library compiles your function if it can.
#
# **Read more.** Your function is at the top of `course_lib/search/minimax.py`.
#
# - Claude Shannon, "Programming a Computer for Playing Chess" (1950): minimax with an evaluation.
# - Victor Allis, "A Knowledge-based Approach of Connect-Four" (1988): the first player wins.
#
# Next: [07 · Alpha-beta](07_alpha_beta.ipynb).
