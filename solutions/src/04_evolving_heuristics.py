# %% [markdown]
# # 04 · Evolving heuristics
#
# **Can evolution find what a good board looks like?** First find out what *you* think. Run the cell
# (**Shift+Enter**), **click the picture**, and play for a minute. **←** and **→** move the piece,
# **↑** turns it, and **Space** drops it. A full row vanishes, and counts as one **line**. The game
# ends when a piece stops above the red line. **Esc** pauses, and frees the keys.

# %% tags=["lab"]
from course_lib.kit import prepare
from course_lib.labs import TetrisEvolution, TetrisPlay, TetrisWatch

prepare()
TetrisPlay()

# %% [markdown]
# You did not think ten pieces ahead. You glanced at each place and felt "that leaves a gap" or
# "that is getting tall". A quick rule of thumb like that is a **heuristic**.
#
# - **You will** turn those feelings into numbers, tune them by hand, and be beaten by evolution.
# - **You need** Python and a little NumPy. [Lesson 02](02_genetic_algorithms.ipynb) helps.
# - **It takes** about 90 minutes.

# %%
import numpy as np
import pandas as pd

from course_lib.exercises.evolving_heuristics import ex1, ex2, ex3, ex4, ex5, my_code
from course_lib.experiments import sweep, train
from course_lib.games.tetris import Board, deal
from course_lib.players.tetris import Brain, play_games
from course_lib.views import draw_boards, plot_band, show

# %% [markdown]
# ## One move, by hand
#
# Lesson 02's lander could follow a fixed list of key presses, because its world was the same every time. In
# Tetris the pieces come at random, so our player has to *look*.
#
# We give it a simple choice. A **placement** is a rotation and a column, from which the piece drops
# straight down. There are 34 at most, so it can try them all, and pick the one that leaves the best
# board. Here are three for a T. Which would you choose, and why?

# %%
board = Board.parse("""
    #.........
    ##...##..#
    ###.####.#
""", height=6)  # fmt: skip
options = board.placements("T")
three = [options[2], options[19], options[32]]
show(draw_boards(dict.fromkeys("ABC", board), three), "One pile, with a T piece in three places.")

# %% [markdown]
# A **feature** is one number that describes a board. We start with six:
#
# | Feature | What it measures |
# |---|---|
# | `total_height` | The sum of the ten columns' heights. A column's height is that of its top cell. |
# | `holes` | Empty cells with a filled cell anywhere above them |
# | `roughness` | The mean difference in height between neighbouring columns |
# | `max_height` | The tallest column |
# | `relative_height` | The tallest column minus the shortest |
# | `rows_cleared` | How many rows the move has just cleared |
#
# Give each feature a **weight**, negative for things that you dislike. A placement's **value** is
# each feature times its weight, added up. The highest value is played. So a whole player, which we
# call a **brain**, is just a few weights.
#
# Count the holes in A, B and C. Then check one row of this table with a pencil.

# %%
Brain({"holes": -2, "max_height": -1}).explain(board, three).set_axis(list("ABC"))

# %% [markdown]
# This brain dislikes A, for its hole. But it cannot tell B from C, though you may prefer B's smoother
# top. Which feature would notice that?
#
# ## Teach it to see
#
# Your features will be given a **grid**: an array with 1 for filled and 0 for empty. It is laid out
# as it looks, so **row 0 is the top**. It always has ten columns, but any number of rows.

# %%
board.play(three[1]).grid()  # after B

# %% [markdown]
# **Exercise 1.** Return the heights of the ten columns, from left to right. An empty column has a
# height of 0. Gaps lower down make no difference. For the grid above, the answer starts 3, 2, 2.


# %% tags=["exercise:column_heights"]
def column_heights(grid):
    """How high the top filled cell of each column is."""
    # BEGIN ANSWER
    heights = np.zeros(10, int)
    for column in range(10):
        for row in range(len(grid)):
            if grid[row, column]:
                heights[column] = len(grid) - row
                break
    return heights
    # END ANSWER


ex1.check(column_heights)

# %% [markdown] tags=["explains:column_heights"]
# Coming down from the top, the first filled cell settles the height, so we stop there. An empty
# column never gets that far, and keeps its 0.

# %%
# Stuck? Remove a # and run this cell. Each hint gives more away.
# ex1.hint()
# ex1.solution()

# %% [markdown]
# Three of the six features are now one line each: a sum, a maximum, and a difference. Two more
# take a little thought, and both may call `column_heights`.
#
# **Exercise 2.** Count the holes. A hole spoils its row until everything above it has been cleared.
# A gap that is two cells deep counts as two.


# %% tags=["exercise:holes"]
def holes(grid):
    """How many empty cells have a filled cell somewhere above them."""
    # BEGIN ANSWER
    return column_heights(grid).sum() - grid.sum()
    # END ANSWER


ex2.check(holes)

# %% [markdown] tags=["explains:holes"]
# Every cell up to the top of a column is either filled or a hole. So there is no need to look for
# holes at all: take the filled cells away from the total height.

# %%
# ex2.hint()
# ex2.solution()

# %% [markdown]
# **Exercise 3.** A jagged pile has nowhere for most pieces to lie. Return the mean size of the nine
# steps between neighbouring columns. A step down counts the same as a step up.


# %% tags=["exercise:roughness"]
def roughness(grid):
    """The mean difference in height between neighbouring columns."""
    # BEGIN ANSWER
    return np.abs(np.diff(column_heights(grid))).mean()
    # END ANSWER


ex3.check(roughness)

# %% [markdown] tags=["explains:roughness"]
# `np.diff` gives the nine steps. Without `np.abs` the ups would cancel the downs, and a row of
# spikes would look as smooth as a floor.

# %%
# ex3.hint()
# ex3.solution()

# %% [markdown]
# ## Teach it to choose
#
# **Exercise 4.** `grids` is a list with the grid that each placement would leave. `weights` is a
# dict from feature *functions* to numbers, such as `{holes: -2, roughness: -1}`. Return the index
# of the grid with the highest value. Values are often all negative.


# %% tags=["exercise:best_option"]
def best_option(grids, weights):
    """The index of the grid with the highest weighted sum of features."""
    # BEGIN ANSWER
    values = [sum(weight * feature(grid) for feature, weight in weights.items()) for grid in grids]
    return np.argmax(values)
    # END ANSWER


ex4.check(best_option)

# %% [markdown] tags=["explains:best_option"]
# Only the order of the values matters. Double every weight, and the brain plays exactly the same
# game. It is the *ratios* between the weights that make a player.

# %%
# ex4.hint()
# ex4.solution()

# %% [markdown]
# That is a whole Tetris player. Here it is, playing 100 pieces. `my_code` gathers your functions,
# and lends you the library's for any that you have not written. A hundred pieces have 400 cells, so
# 40 lines would be perfect.

# %%
mine = my_code(column_heights, holes, roughness, best_option)
weights = {mine.holes: -1, mine.roughness: -2}
now, album = Board(), {}

for piece in deal(100, seed=0):
    after = [now.play(placement) for placement in now.placements(piece)]
    if not after:  # every placement would stick out of the top
        break
    now = after[mine.best_option([option.grid() for option in after], weights)]
    if now.pieces % 20 == 0:
        album[f"{now.pieces} pieces\n{now.lines} lines"] = now
show(draw_boards(album), "The pile after every twenty pieces. It stays well short of the top.")

# %% [markdown]
# Nothing told it to clear lines! It only avoids holes and bumps, and full rows follow. But its pile is
# creeping up, so those weights could be better.
#
# ## Set the weights by hand
#
# Now it plays the real game, with your `holes` and `roughness`. It picks a placement, and then
# presses the keys to get there. On the right is every placement that it weighed. The weights start at
# 0, so they all tie: move a slider, and watch them sort themselves. **Step** plays one piece.

# %% tags=["lab"]
mine = my_code(column_heights, holes, roughness)
by_name = {"total_height": 0, "max_height": 0, "relative_height": 0, "rows_cleared": 0}
workshop = TetrisWatch({mine.holes: 0, mine.roughness: 0, **by_name}, speed="30 keys/s")
workshop

# %% [markdown]
# For each of these, **write down your prediction first**. Then try it, and only then unfold the
# explanation. **Reset** starts a new game, and keeps your weights. Run the lab's cell again to
# zero them, or click a slider's number and type.
#
# **1.** The goal is lines, so reward only that: set *rows cleared* to 5 and the rest to 0. How many
# lines does it get?
#
# <details><summary>Explanation</summary>
#
# Hardly any. Most moves clear nothing, so all the values tie at 0, and it takes the first. A
# heuristic has to reward the *boards that lead to* the goal.
#
# </details>
#
# **2.** Holes are the enemy. Set *holes* to −5 and the rest to 0. What shape does the pile take?
#
# <details><summary>Explanation</summary>
#
# Towers. It will do anything to avoid a hole, even build to the sky. Each feature needs others to
# keep it in check.
#
# </details>
#
# **3.** Now spend five minutes on the best brain that you can make. While it plays, click the
# picture and shove its piece with the arrow keys. Does it go back to its first plan?
#
# <details><summary>Explanation</summary>
#
# If it can. After every shove it plans again, from where the piece now is. Pause, and press ↓
# until the piece is down in a gap: the list on the right loses the places that are out of reach.
#
# </details>
#
# One game tells you little, so here are 100. `play_games` skips the key presses, and is fastest with
# the library's compiled features, which measure just what yours do. **Put your own weights in** and
# run it.

# %%
by_hand = {
    "holes": -4,
    "roughness": -4,
    "total_height": -1,
    "max_height": 0,
    "relative_height": 0,
    "rows_cleared": 1,
}
games = play_games(by_hand, games=100, seed=1)
games["lines"].describe().round()

# %% [markdown]
# Look at the gap between `min` and `max`. The same brain can die early or play for ages, depending
# on its pieces.
#
# ## Let evolution turn the sliders
#
# Evolution needs only a list of numbers and a score. A brain's **fitness** is its mean lines over five games.
# Start with 200 random brains, and in each generation:
#
# 1. Everyone plays the same five new games.
# 2. **Keep** the best ten, which lesson 02 called the elites.
# 3. Make 190 children, each from two of the best twenty.
#
# **Exercise 5.** `mother` and `father` are arrays of weights. Return one child. Take each weight from
# either parent, on its own coin toss. Then give each weight a chance of `rate` to be mutated, by
# adding `rng.normal(0, sigma)`: a random number near 0, whose typical size is `sigma`, the lab's
# *mutation size*. `rng.random() < p` is true with a chance of `p`.


# %% tags=["exercise:make_child"]
def make_child(mother, father, rate, sigma, rng):
    """Each weight from one parent or the other, and then perhaps mutated."""
    # BEGIN ANSWER
    hers = rng.random(len(mother)) < 0.5
    mutated = rng.random(len(mother)) < rate
    return np.where(hers, mother, father) + mutated * rng.normal(0, sigma, len(mother))
    # END ANSWER


ex5.check(make_child)

# %% [markdown] tags=["explains:make_child"]
# The weights are in no particular order, so a coin for each makes more sense than a cut. Nudging
# only a few lets a child try a bold change to one weight without spoiling the others.

# %%
# ex5.hint()
# ex5.solution()

# %% [markdown]
# This lab breeds with your `make_child`. On the left plays the **champion**. Five games are mostly
# luck, so it is not the single best, but the average of the ten that were kept. Before you press
# **Run**, guess: which weight will matter most? Give it twenty generations or so, and watch the bar
# for *total height* as the curves rise.

# %% tags=["lab"]
lab = TetrisEvolution(make_child=ex5.use(make_child))
lab

# %% [markdown]
# <details><summary>What evolution finds</summary>
#
# Most runs first find a champion that hates height, and the curves level off. Then the weight on
# *total height* shrinks to almost nothing, and they leap again. The best brains care for *roughness*
# and *holes*, and for little else. *Rows cleared* may even be negative!
#
# Why? Each row cleared takes 10 off the total height. So a brain that hates height grabs every line
# at once, even if that leaves a worse pile. Keep the pile tidy, and the lines come by themselves.
#
# </details>
#
# Try *mutation rate* at 0, and press Reset. Now children can only reshuffle the weights of the first
# generation, so their diversity, which the lab shows as the *spread of the weights*, drains away.
#
# ## You against evolution
#
# `train` does the same with no picture. `"tetris"` is the **recipe**, a named set of settings. Both
# brains then play the same 100 games, which neither has seen.

# %%
run = train("tetris", seed=0, generations=18, make_child=ex5.use(make_child), progress=True)
print(run.champion)

rivals = {"by hand": by_hand, "evolved": run.champion}
lines = pd.DataFrame({name: play_games(b, 100, seed=1)["lines"] for name, b in rivals.items()})
lines.agg(["mean", "median", "max"]).round()

# %% [markdown]
# A few seconds of evolution gave a brain several times as good as our first guess. Did it beat
# yours? Here they race on the same pieces. The sliders belong to the left-hand brain. Turn the speed
# up, and when yours has lost, tick **see next piece** and press Reset.

# %% tags=["lab"]
TetrisWatch(by_hand, run.champion, names=("by hand", "evolved"), speed="100 keys/s")

# %% [markdown]
# With a **preview**, a brain tries every placement of the next piece on top of every placement of
# this one. That is about 23 times the work, with the very same weights. What is it worth?
#
# A good player could keep this cell busy for hours, so a game stops at `max_pieces`, and is then
# marked as `capped`.

# %%
with_preview = play_games(run.champion, games=6, seed=1, max_pieces=5000, preview=True)
with_preview

# %% [markdown]
# ## A trap: the cap
#
# A colleague reads that table and says: "Never more than 2,000 lines. Without the preview, its best
# game was far longer! So looking ahead is useless." What has gone wrong?
#
# <details><summary>Answer</summary>
#
# Look at `capped`. Those games did not end; we stopped them. 5,000 pieces can make at most 2,000
# lines, so the table measures the cap and not the player. A capped score only says "at least this
# much". In training it is worse: once every brain reaches the cap they all tie, and evolution has
# nothing to select.
#
# </details>
#
# One cure is a harder game. On a board only 8 rows high, games end soon enough to count.

# %%
for preview in (False, True):
    games = play_games(run.champion, games=40, height=8, seed=1, preview=preview)
    print(f"preview {preview}: {games['lines'].mean():.0f} lines, {games['capped'].sum()} capped")

# %% [markdown]
# ## An experiment: is it the search, or the eyes?
#
# However long it runs, evolution can only weigh what the features notice. So which is worth more:
# more generations, or one more feature? We try one from the library, `row_transitions`. It counts how
# often filled and empty cells alternate along the rows, so it notices ragged rows and narrow gaps.
#
# `sweep` trains each set of features on 8 seeds, on the low board to save time. It gives a table
# with a row for each set, seed and generation.

# %%
six = list(by_hand)
sets = {"features": [["holes", "roughness"], six, [*six, "row_transitions"]]}
quick = {"height": 8, "population": 50, "truncation_share": 0.2, "games": 2}
runs = sweep("tetris", sets, seeds=8, generations=20, progress=True, **quick)
runs["features"] = runs["features"].str.count(",") + 1  # how many, in place of their names

ax = plot_band(runs, "mean", by="features")
ax.set(ylabel="mean lines of the population")
show(ax, "Lines by generation, with a line and a band for two, six and seven features.")

# %% [markdown]
# The line is the median of the seeds, and the band holds the middle half of them. **Your turn:** put
# numbers on it. `runs[runs["generation"] >= 15]` is the last five generations. Group those rows by
# `"features"`, and take the mean of the column `"mean"`.

# %%
# BEGIN ANSWER
runs[runs["generation"] >= 15].groupby("features")["mean"].mean().round()
# END ANSWER

# %% [markdown]
# <details><summary>What it shows</summary>
#
# With two or six features the curve is level after a few generations, so more would buy little. And
# six do no better than two: the extra four all describe height. But one feature that sees something
# *different* about doubles the score, and gives evolution further to climb. The lines are jagged,
# because each generation gets new pieces, so trust only gaps that stay wider than the bands.
#
# </details>
#
# ## A feature of your own
#
# Any function from a grid to a number can join in. This one counts the filled cells along the two
# walls. Press **Run** to see which sign evolution gives it, and then replace it with an idea of your
# own. The lab compiles your function if it can, and says so if it cannot. Either way it is slower
# than the built-in features, so we stay on the low board.


# %% tags=["lab"]
def hugs_walls(grid):
    return grid[:, 0].sum() + grid[:, -1].sum()


TetrisEvolution(features=["holes", "roughness", "max_height", hugs_walls], **quick)

# %% [markdown]
# ## In your own words
#
# No check reads these, but in a class your instructor may. Back each with something that you ran.
#
# **Question 1.** Why does rewarding only cleared rows play badly?

# %% [markdown]
# *Double-click here, and write your answer.*

# %% [markdown]
# **Question 2.** Two players both reach the cap on pieces. What can you conclude?

# %% [markdown]
# *Double-click here, and write your answer.*

# %% [markdown]
# ## Recap
#
# - When the world changes from game to game, evolve a way of *judging*, and not a list of moves.
# - You choose the features, and evolution finds the weights. The features set the ceiling.
# - The best weights may not be the ones that you would guess.
# - Judge a player on many games that it has not seen, and check whether any were capped.
#
# **Challenges**
#
# 1. Write a feature for *wells*: columns far lower than both of their neighbours, which only a long
#    piece can fill. Does it raise the curve in the last lab?
# 2. The game gives 40 points for one row, but 1,200 for four at once. `play_games` reports `score`.
#    By hand, find weights that earn more points in 500 pieces (`max_pieces=500`) than the champion
#    does. What does it cost in safety?
# 3. Press **Save brain** in a lab, and open the file in a text editor. Swap files with a friend, and
#    race: `TetrisWatch("brain.json", "theirs.json")`.
#
# **Read more.** Your player, compiled, is `best_placement` in `course_lib/players/tetris/greedy.py`.
#
# - Niko Böhm, Gabriella Kókai and Stefan Mandl, "An Evolutionary Approach to Tetris" (2005).
# - Simón Algorta and Özgür Şimşek, "The Game of Tetris in Machine Learning" (2019): a short survey.
#
# Next, from thousands of lines to millions: [05 · Evolution strategies](05_evolution_strategies.ipynb).
