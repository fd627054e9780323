# %% [markdown]
# # 10 · Expectimax
#
# **What changes when dice take a turn?** This is Pig. Roll the die as often as you dare, and each
# roll is added to the **pot**. **Hold**, and the pot is yours. But roll a 1, and you lose the pot
# and your turn. The first to 100 wins. Run the cell (**Shift+Enter**), and play a game. Your
# opponent plays perfectly, but you can still beat it.

# %% tags=["lab"]
from course_lib.games import Game2048, Pig
from course_lib.kit import prepare
from course_lib.labs import AnalysisLab, GameLab

prepare()
GameLab(Pig(), "you", "optimal", speed="1 move/s")

# %% [markdown]
# When did you hold, and why then? Minimax has no useful answer, because the die is neither your
# friend nor your enemy.
#
# - **You will** teach a search to take a fair bet, and then set it loose on 2048.
# - **You need** negamax, from [lesson 06](06_minimax.ipynb). There is a reminder below.
# - **It takes** about 80 minutes.

# %%
from functools import partial

import numpy as np
import pandas as pd
from tqdm.auto import tqdm

from course_lib.exercises.expectimax import ex1, ex2, ex3, ex4, ex5, my_code
from course_lib.experiments import match, play_game
from course_lib.games.pig import HOLD, ROLL
from course_lib.players import game_2048, pig
from course_lib.search import alphabeta, expectimax, is_compiled, minimax
from course_lib.views import show

# %% [markdown]
# ## What is a gamble worth?
#
# I offer you a choice. Take 2 points, or toss a coin for either 10 points or none.
#
# If an opponent chose how the coin fell, you would get none, so minimax takes the 2. But a coin
# does not choose. Over many tosses you would average ½ × 10 + ½ × 0 = 5. That average is the
# gamble's **expectation**: each outcome's value times its probability, added up.
#
# **Exercise 1.** `outcomes` is a list of `(probability, value)` pairs. Return their expectation.


# %% tags=["exercise:expectation"]
def expectation(outcomes):
    """The average value, in the long run."""
    # BEGIN ANSWER
    return sum(probability * value for probability, value in outcomes)
    # END ANSWER


ex1.check(expectation)

# %% [markdown] tags=["explains:expectation"]
# It is a mean in which likelier outcomes count for more. It need not be a value that can happen: no
# toss of our coin ever pays 5.

# %%
# Stuck? Remove a # and run this cell. Each hint gives more away.
# ex1.hint()
# ex1.solution()

# %% [markdown]
# Now Pig. With a pot of 10, one more roll leaves you 0, 12, 13, 14, 15 or 16. Add those up and
# divide by six. Should you roll?
#
# **Exercise 2.** Return the expected pot after one more roll. You may call `expectation`.


# %% tags=["exercise:pot_after_roll"]
def pot_after_roll(pot):
    """What one more roll leaves in the pot, on average."""
    # BEGIN ANSWER
    return expectation([(1 / 6, 0)] + [(1 / 6, pot + face) for face in range(2, 7)])
    # END ANSWER


ex2.check(pot_after_roll)

# %% [markdown] tags=["explains:pot_after_roll"]
# The five good faces add 4 on average, whatever the pot is. The one bad face costs the whole pot.
# So the risk grows with the pot, and the reward does not.

# %%
# ex2.hint()
# ex2.solution()

# %% [markdown]
# Where does rolling stop paying? (`my_code` gathers your functions, and lends you the library's for
# any that you have not written.)

# %%
mine = my_code(expectation, pot_after_roll)
gains = pd.Series({pot: mine.pot_after_roll(pot) - pot for pot in range(41)})
ax = gains.plot(xlabel="pot (points)", ylabel="expected gain from one more roll")
ax.axhline(0, color="grey")
show(ax, "A falling straight line, which crosses zero at one size of pot.")

# %% [markdown]
# At 20. Below that, a roll gains on average, and above it a roll loses. "Hold at 20" is a
# well-known rule for Pig, and you have just derived it.
#
# ## Chance in the tree
#
# A reminder of negamax. A state has `moves()`, `play(move)`, `is_over()` and `outcome()`. Every
# value is for the player to move, so a move is worth *minus* the value of the state that it leads
# to. At depth 0, `evaluate(state)` makes a guess.
#
# We keep all of that, by letting the die sit in your opponent's chair. After you roll, it is their
# turn, but the die picks their "move". Such a state is a **chance node**, and two more methods
# describe it: `is_chance()` and `probability(move)`. After a 1, your only move is to hold an empty
# pot, which passes the die. (A state's `phase` is 0 while you choose, 1 while the die rolls, and 2
# after a 1.) Follow one roll.

# %%
state = Pig(mine=30, theirs=40, pot=10)
rolling = state.play(ROLL)
print("My moves:", [state.move_name(move) for move in state.moves()], " Chance:", state.is_chance())
print(
    "Then:", [rolling.move_name(move) for move in rolling.moves()], " Chance:", rolling.is_chance()
)
print("A 4 has a probability of", round(rolling.probability(4), 3), "and leaves", rolling.play(4))

# %% [markdown]
# So there is just one change to make. Where a player chooses, take the *largest* value. Where the
# die does, take the *expectation*. That is **expectimax**.
#
# **Exercise 3.** A finished game is worth `state.outcome()`: just −1, 0 or 1, for a reason that you
# will soon see. At depth 0, use `evaluate`. Otherwise get each move's value as negamax does, with
# the minus sign and one less depth, whoever is moving. Then take the largest, or at a chance node
# the expectation.


# %% tags=["exercise:expected_value"]
def expected_value(state, depth, evaluate):
    """The value of the state, for the player to move."""
    # BEGIN ANSWER
    if state.is_over():
        return state.outcome()
    if depth == 0:
        return evaluate(state)
    values = {
        move: -expected_value(state.play(move), depth - 1, evaluate) for move in state.moves()
    }
    if state.is_chance():
        return expectation([(state.probability(move), value) for move, value in values.items()])
    return max(values.values())
    # END ANSWER


ex3.check(expected_value)

# %% [markdown] tags=["explains:expected_value"]
# Pig has both an opponent and chance, and this handles both: the minus sign is the opponent, and
# the expectation is the die. With both, it is sometimes called expectiminimax.

# %%
# ex3.hint()
# ex3.solution()

# %% [markdown]
# ## Predict, drag, explain
#
# The simplest evaluation is `state.lead()`: how far ahead the player to move is, counting the pot.
# We divide it by 100, to keep it between a loss and a win. This lab runs your search, and writes
# each move's value under its button. You play both sides.


# %% tags=["lab"]
def lead(state):
    return state.lead() / 100


mine = my_code(expectation, expected_value)
AnalysisLab(Pig(pot=6), mine.expected_value, lead, depth=2, max_depth=10)

# %% [markdown]
# For each of these, **write down your prediction first**. Then try it, and only then unfold the
# explanation.
#
# **1.** There are 6 points in the pot. Set *search* to *minimax*, which treats the die as an
# opponent. Does it roll? Does more depth change its mind?
#
# <details><summary>Explanation</summary>
#
# Never. It is sure that the next roll will be a 1, however deep it looks. Assuming the worst is
# right against an opponent who will find the worst. Against dice, it throws away every good bet.
#
# </details>
#
# **2.** Go back to *yours*, at depth 2. Keep rolling. At what pot does the yellow label move to
# *hold*?
#
# <details><summary>Explanation</summary>
#
# Just past 20. Two plies are your roll and the die's answer, which is the sum that you did in
# exercise 2.
#
# </details>
#
# **3.** Press Reset, and raise the depth to 4, 6 and 8. How do the nodes grow? Could alpha-beta
# help? (That is [lesson 07](07_alpha_beta.ipynb)'s way to skip moves that cannot change minimax's
# answer.)
#
# <details><summary>Explanation</summary>
#
# By about seven times for each two plies. And we cannot prune as we did. One bad reply refutes a
# move, but one bad roll does not: the other five still count towards the average. (The menu's
# *alpha-beta* does save nodes, but it is only minimax again.)
#
# </details>
#
# ## A trap: the same order, another player
#
# For minimax, only the *order* of the evaluations matters. Cube them all, and the largest is still
# the largest. So here are three evaluations that agree about which of any two positions is better.
# Will they play alike? We find the first pot at which each one holds.

# %%
evaluations = {
    "lead": lead,
    "cube root": lambda state: np.cbrt(lead(state)),
    "cube": lambda state: lead(state) ** 3,
}


def first_hold(evaluate):
    for pot in range(2, 90):
        roll, hold = (-mine.expected_value(Pig(pot=pot).play(m), 1, evaluate) for m in (ROLL, HOLD))
        if hold > roll - 1e-9:
            return pot


{name: first_hold(evaluate) for name, evaluate in evaluations.items()}

# %% [markdown]
# One is timid, and one is reckless. Why?
#
# <details><summary>Why</summary>
#
# An average depends on *how much* better one outcome is than another. Under the cube root, the
# first few points are worth most, so it guards them. Under the cube, only a huge pot is worth
# anything, so it gambles.
#
# So with dice, the **scale** of an evaluation is part of the strategy. The right scale is the one
# that you really care about: your chance of winning. That is also why a win is now worth 1, and not
# 1000. At 1000, a one-in-a-hundred shot at winning within the search would outweigh any lead.
#
# </details>
#
# ## An experiment: what does it cost?
#
# Pig is small enough to solve. `pig.optimal` knows the true chance of winning from every position,
# so it is the one to measure against. Each of our players gets 400 games, half of them going first.
# For speed, they use the library's copy of your search.

# %%
players = {
    name: partial(expectimax, depth=2, evaluate=f, compiled=False)
    for name, f in evaluations.items()
}
players["minimax"] = partial(minimax, depth=2, evaluate=lead, compiled=False)

games = pd.concat(
    match(Pig(), player, pig.optimal, games=400).assign(player=name)
    for name, player in tqdm(players.items())
)
print(f"With best play on both sides, the first player wins {pig.win_chance(Pig()):.2%}.")

# %% [markdown]
# **Your turn.** `games.groupby("player")["plies"].agg(["mean", "sem"])` sums up the length of each
# player's games. Do that for `"score"`. The mean is the share of games won. The truth is very
# likely within two `sem` of it.

# %%
# BEGIN ANSWER
games.groupby("player")["score"].agg(["mean", "sem"]).round(3)
# END ANSWER

# %% [markdown]
# <details><summary>What it shows</summary>
#
# Minimax almost never wins, and the reckless cube wins about one game in five. The plain lead,
# which is "hold at 20", is not far short of even against perfect play. The timid cube root does as
# well as that here, within the error: 400 games cannot tell them apart. It is timid only while the
# game is close.
#
# </details>
#
# What does the perfect player know that "hold at 20" does not? Here is the pot at which it holds,
# when it has 30 points.

# %%
holds = {
    theirs: next(pot for pot in range(1, 71) if pig.optimal(Pig(30, theirs, pot)) == HOLD)
    for theirs in range(100)
}
ax = pd.Series(holds).plot(xlabel="the opponent's score", ylabel="pot at which it holds", ylim=0)
show(ax, "The pot at which best play holds, against the opponent's score.")

# %% [markdown]
# Broadly, it is careful when ahead, and gambles when behind. If the opponent is about to win, it
# rolls on to 70, which wins the game. It is playing for wins, and not for points.
#
# ## 2048
#
# Now a game with chance and no opponent. Click the board, and slide the tiles with the arrow keys.
# Two equal tiles merge into one. After each slide, a 2 (or one time in ten, a 4) appears in a
# random empty cell. You lose when you cannot move. The aim is to make a tile of 2048.

# %% tags=["lab"]
GameLab(Game2048.start(), "you", speed="flat out")

# %% [markdown]
# The new tile is a chance node, so your search can already play this. It needs only an evaluation.
# Good players keep every row and column in order, large to small, so that tiles that will merge are
# side by side.
#
# Take the row `[2, 32, 4, 8]`. It rises by 30, falls by 28, and rises by 4. That is 34 up and 28
# down. A row in order goes only one way, so call the *smaller* total its **disorder**: 28.
#
# **Exercise 4.** Return the disorder of a `line` of four tiles. An empty cell is a 0.


# %% tags=["exercise:disorder"]
def disorder(line):
    """The total of the rises or of the falls, whichever is smaller."""
    # BEGIN ANSWER
    rises = falls = 0
    for i in range(3):
        step = line[i + 1] - line[i]
        rises += max(step, 0)
        falls += max(-step, 0)
    return min(rises, falls)
    # END ANSWER


ex4.check(disorder)

# %% [markdown] tags=["explains:disorder"]
# Taking the smaller total lets a line run either way. And because it uses the tiles' sizes, a
# misplaced 512 matters far more than a misplaced 4.

# %%
# ex4.hint()
# ex4.solution()

# %% [markdown]
# **Exercise 5.** `grid` is a 4 × 4 array. Score 20 for each empty cell, and subtract the `disorder`
# of all four rows and all four columns.


# %% tags=["exercise:tidiness"]
def tidiness(grid):
    """How good a 2048 board looks."""
    # BEGIN ANSWER
    total = 20 * (grid == 0).sum()
    for i in range(4):
        total -= disorder(grid[i]) + disorder(grid[:, i])
    return total
    # END ANSWER


ex5.check(tidiness)

# %% [markdown] tags=["explains:tidiness"]
# Nothing here mentions corners. But the only way for a large tile to be at the end of both its row
# and its column is to sit in one, and that is where you will see it go.

# %%
# ex5.hint()
# ex5.solution()

# %% [markdown]
# We shrink that to fit above a loss, which is −1. `for_mover` changes the sign when it is chance's
# turn. Three plies are a slide, a new tile, and another slide. The library compiles your evaluation
# to machine code if it can: plain `for` loops and indexing do compile, and `sum(... for ...)` does
# not. Run both cells, and press **Run**.

# %%
tiles = my_code(disorder, tidiness)
tidy = tiles.tidiness


def judge(state):
    return state.for_mover(tidy(state.grid()) / 100_000)


is_fast = is_compiled(Game2048.start(), judge)
print("Compiled." if is_fast else "It would not compile, so the experiment below uses ours.")

# %% tags=["lab"]
GameLab(Game2048.start(), partial(expectimax, depth=3, evaluate=judge), speed="flat out")

# %% [markdown]
# Is assuming the worst as bad here as it was in Pig? We play four games each way. `alphabeta`
# treats the new tile as an opponent's move, and *one slide* does not look at it at all.

# %%
searches = {"one slide": (expectimax, 1), "worst case": (alphabeta, 3), "average": (expectimax, 3)}
evaluate, rows = judge if is_fast else game_2048.evaluate, []
for seed in tqdm(range(4)):
    for name, (search, depth) in searches.items():
        player = partial(search, depth=depth, evaluate=evaluate)
        last = play_game(Game2048.start(seed), player, seed=seed)[-1]
        rows.append((name, seed, last.grid().max()))
pd.DataFrame(rows, columns=["search", "seed", "largest"]).pivot(index="search", columns="seed")

# %% [markdown]
# Looking one tile ahead, and averaging, usually reaches 2048 or more. If the same search assumes
# the worst, it usually gets half as far or less, because it spends its moves guarding against tiles
# that will hardly ever come. Four games are enough to see a gap as large as that, but not to rank
# close rivals.

# %% [markdown]
# ## In your own words
#
# No check reads these, but in a class your instructor may. Back each with something that you ran.
#
# **Question 1.** Why does minimax play Pig badly?

# %% [markdown]
# *Double-click here, and write your answer.*

# %% [markdown]
# **Question 2.** Why can cubing an evaluation change expectimax's move, but not minimax's?

# %% [markdown]
# *Double-click here, and write your answer.*

# %% [markdown]
# ## Recap
#
# - At a chance node, take the expectation. Assuming the worst refuses every good bet.
# - Once values are averaged, their sizes matter, and not just their order. Aim for the chance of
#   winning.
# - Chance widens the tree, and cannot be pruned as an opponent's moves can.
#
# **Challenges**
#
# 1. Write an evaluation for Pig that gambles when it is behind. Try `np.tanh(state.lead() / 30)`,
#    and look at the shape of that curve. Can you get nearer to `pig.optimal` than "hold at 20"
#    does? You will need thousands of games to tell.
# 2. Give the 2048 player a depth of 5. Then change the 20, or add a reward for equal neighbours.
#    How often does it reach 2048?
# 3. Skip the new 4s, which are rare, by searching only the moves with `state.probability(move)`
#    above some limit. What must you then do to the probabilities of the rest?
#
# **Read more.** Your function is at the top of `course_lib/search/expectimax.py`. 2048 is by
# Gabriele Cirulli.
#
# - Donald Michie, "Game-playing and Game-learning Automata" (1966): chance nodes.
# - Todd Neller and Clifton Presser, "Optimal Play of the Dice Game Pig" (2004).
#
# Next: [11 · Monte Carlo tree search](11_monte_carlo_tree_search.ipynb).
