# %% [markdown]
# # 01 · Cellular automata
#
# **How much can four local rules do?** Each square below is a cell, alive or dead. It can see only
# the eight cells that touch it, and nothing anywhere is in charge. Yet the shape in the middle is
# a machine, called a **gun**, and it builds other machines. Run the cell (**Shift+Enter**), and then
# break it: **scribble on it** with the mouse. **Reset** mends it.

# %% tags=["lab"]
from course_lib.kit import prepare
from course_lib.labs import LifeLab

prepare()
LifeLab("gun", playing=True)

# %% [markdown]
# This is John Conway's Game of Life. It has no players: you set up the first grid, and the rules
# do the rest.
#
# - **You will** write Life three times, make it hundreds of times faster, and hunt for a tiny
#   pattern that lives for ages.
# - **You need** Python and a little NumPy. [Lesson 00](00_start_here.ipynb) shows the controls.
# - **It takes** about 80 minutes.

# %%
import timeit

import numpy as np
import pandas as pd
from scipy.signal import convolve2d
from tqdm.auto import tqdm

from course_lib.exercises.cellular_automata import ex1, ex2, ex3, ex4, ex5, ex6, my_code
from course_lib.games import life
from course_lib.views import draw_grids, plot_band, show

# %% [markdown]
# ## Four rules, by hand
#
# A **grid** is a 2-D array with 1 for alive and 0 for dead. A cell's **neighbours** are the eight
# cells round it, diagonals included. Time moves in steps, called **generations**, and in each one
# every cell counts its live neighbours:
#
# | The cell is | Live neighbours | It becomes | |
# |---|---|---|---|
# | alive | 0 or 1 | dead | *loneliness* |
# | alive | 2 or 3 | alive | *survival* |
# | alive | 4 or more | dead | *overcrowding* |
# | dead | exactly 3 | alive | *birth* |
#
# Any other dead cell stays dead. A grid of cells that all follow one local rule is a **cellular
# automaton**.
#
# Try it with a pencil. Here are three live cells in a row, with each cell's count written on it.
# Which cells are alive in the next generation? And in the one after that?

# %%
blinker = np.array([[0, 0, 0], [1, 1, 1], [0, 0, 0]])
counts = [[2, 3, 2], [1, 2, 1], [2, 3, 2]]

# show() displays a figure. The text describes it for anyone who cannot see it.
figure = draw_grids({"live cells are blue": blinker}, numbers={"live cells are blue": counts})
show(figure, "Three live cells in a row. The counts are 2 3 2 above, 1 2 1 on them, 2 3 2 below.")

# %% [markdown]
# <details><summary>Answer</summary>
#
# The two ends have one neighbour each, and die. The middle has two, and survives. The dead cells
# above and below it have three, and are born. So the row becomes a column, and then a row again,
# for ever. It is called the **blinker**.
#
# </details>
#
# ## Count, then decide
#
# Conway's grid is endless, but ours has edges. We will say that everything beyond them is dead, so
# a corner cell has only three neighbours to look at.
#
# **Exercise 1.** Count the live neighbours of `grid[row, column]`. The grid need not be square:
# `grid.shape` is its number of rows and of columns. Take care at the edges, where Python will
# happily give you `grid[-1]`.


# %% tags=["exercise:count_neighbours"]
def count_neighbours(grid, row, column):
    """How many of the cells round this one are alive."""
    # BEGIN ANSWER
    rows, columns = grid.shape
    total = 0
    for r in (row - 1, row, row + 1):
        for c in (column - 1, column, column + 1):
            if 0 <= r < rows and 0 <= c < columns:
                total += grid[r, c]
    return total - grid[row, column]
    # END ANSWER


ex1.check(count_neighbours)

# %% [markdown] tags=["explains:count_neighbours"]
# It is simplest to add up the whole block of nine, and then take the cell itself away. The test
# `0 <= r` matters as much as `r < rows`: too large an index is an error, but a negative one
# silently reads the far side of the grid.

# %%
# Stuck? Remove a # and run this cell. Each hint gives more away.
# ex1.hint()
# ex1.solution()

# %% [markdown]
# **Exercise 2.** Now the four rules. `alive` is 1 or 0, and `neighbours` is from 0 to 8. Return the
# cell's next state: 1 or 0.


# %% tags=["exercise:next_state"]
def next_state(alive, neighbours):
    """1 if the cell will be alive in the next generation, and 0 if not."""
    # BEGIN ANSWER
    if alive:
        return 1 if neighbours in (2, 3) else 0
    return 1 if neighbours == 3 else 0
    # END ANSWER


ex2.check(next_state)

# %% [markdown] tags=["explains:next_state"]
# The four rules come down to two lists: the counts that let a live cell survive, and the counts
# that give birth. Change those lists and you have another universe, as the lab will show.

# %%
# ex2.hint()
# ex2.solution()

# %% [markdown]
# ## A bug that everybody writes once
#
# All that remains is to do this to every cell. Here is the obvious way. (`my_code` gathers your
# functions, and lends you the library's for any that you have not written.) We try it on a blinker,
# so you know what should come out.

# %%
mine = my_code(count_neighbours, next_state)


def hasty_step(grid):
    grid = grid.copy()
    for row in range(grid.shape[0]):
        for column in range(grid.shape[1]):
            neighbours = mine.count_neighbours(grid, row, column)
            grid[row, column] = mine.next_state(grid[row, column], neighbours)
    return grid


start = np.pad(blinker, 1)  # with a border of dead cells
album = {"start": start, "one step": hasty_step(start), "two": hasty_step(hasty_step(start))}
show(draw_grids(album), "The row of three does not become a column. It turns into a lopsided blob.")

# %% [markdown]
# That is no blinker. Both functions are right, and so are the loops. Before you read on, play
# computer: go along the second row of the first picture, cell by cell. Which is the first cell to
# get the wrong count, and why?
#
# <details><summary>The bug</summary>
#
# The cell above the middle is born, rightly, and is written into the grid *at once*. The cell to
# its right should count 2, but it sees that newborn and counts 3. So it is born too. The rules say
# that all cells change **at the same moment**, but updating **in place** mixes two generations. The
# `.copy()` does not help, because we read from the very copy that we write to.
#
# </details>
#
# **Exercise 3.** Write it properly. Call your `count_neighbours` and `next_state`, return a new
# array, and leave `grid` as it was. `np.zeros_like(grid)` makes an empty grid of the same shape.


# %% tags=["exercise:step"]
def step(grid):
    """The next generation."""
    # BEGIN ANSWER
    new = np.zeros_like(grid)
    for row in range(grid.shape[0]):
        for column in range(grid.shape[1]):
            new[row, column] = next_state(grid[row, column], count_neighbours(grid, row, column))
    return new
    # END ANSWER


ex3.check(step)

# %% [markdown] tags=["explains:step"]
# One grid is only read, and the other is only written, so the order of the loops no longer matters.
# Any simulation in which things act at the same moment needs these two buffers.

# %%
# ex3.hint()
# ex3.solution()

# %% [markdown]
# Here is your `step` on five cells called the **glider**. Compare the last picture with the first.

# %%
mine = my_code(count_neighbours, next_state, step)
grid, album = life.centred(life.pattern("glider").cells, 7), {}
for generation in range(5):
    album[f"generation {generation}"] = grid
    grid = mine.step(grid)
show(
    draw_grids(album),
    "After four generations the same shape is one cell lower and one to the right.",
)

# %% [markdown]
# The same shape, one cell down and one to the right. The rules say nothing about moving, and no
# cell has moved. But the *pattern* travels. These are what the gun was firing.
#
# ## The whole grid at once
#
# Your loops run dozens of lines of Python for each cell, which is too slow for a large grid. NumPy
# is quick when one line works on a whole array. So turn the question round. Instead of visiting
# each cell to look at its neighbours, **slide the whole grid** so that every cell's neighbour lands
# on top of it.
#
# First put a border of dead cells round the grid. Then a slice of the padded grid, of the original
# size, is the grid slid by one cell. Look at where the live cells go.

# %%
glider = life.centred(life.pattern("glider").cells, 5)
padded = np.pad(glider, 1)  # 7 by 7
slices = {
    "padded[1:6, 1:6]\nthe cell itself": padded[1:6, 1:6],
    "padded[0:5, 1:6]\nthe cell above": padded[0:5, 1:6],
    "padded[1:6, 2:7]\nthe cell to the right": padded[1:6, 2:7],
    "padded[2:7, 0:5]\nbelow and to the left": padded[2:7, 0:5],
}
show(draw_grids(slices), "A glider, and copies of it slid down, to the left, and up to the right.")

# %% [markdown]
# In the second picture, each place holds the state of the cell above it. There are eight such
# slices, and their sum is every cell's count.
#
# **Exercise 4.** Write the step with no loop over the cells. A loop over the directions is fine.
# To apply the rules to whole arrays, use `&` for *and* and `|` for *or*, with brackets round each
# comparison, as in `(counts == 2) & (grid == 1)`. Then `.astype(int)` turns `True` into 1.


# %% tags=["exercise:step_numpy"]
def step_numpy(grid):
    """The next generation, by adding up slices."""
    # BEGIN ANSWER
    rows, columns = grid.shape
    padded = np.pad(grid, 1)
    block = sum(padded[r : r + rows, c : c + columns] for r in range(3) for c in range(3))
    counts = block - grid
    return ((counts == 3) | ((counts == 2) & (grid == 1))).astype(int)
    # END ANSWER


ex4.check(step_numpy)

# %% [markdown] tags=["explains:step_numpy"]
# It is exercise 1 inside out: nine slices make the block, and the grid itself is taken away. The
# border supplies the dead cells beyond the edge, so no `if` is needed.

# %%
# ex4.hint()
# ex4.solution()

# %% [markdown]
# A weighted sum of each cell's surroundings is so useful that it has a name, a **convolution**. The
# little table of weights is its **kernel**. (No relation to Jupyter's kernel.) A 3 × 3 kernel of
# ones adds up each block of nine. The same operation blurs photographs.
#
# **Exercise 5.** Write the step once more. `convolve2d(grid, kernel, mode="same")` gives the sums,
# in an array of the same shape as the grid, and takes the outside to be 0. Which kernel counts
# neighbours?


# %% tags=["exercise:step_scipy"]
def step_scipy(grid):
    """The next generation, by convolution."""
    # BEGIN ANSWER
    kernel = [[1, 1, 1], [1, 0, 1], [1, 1, 1]]
    counts = convolve2d(grid, kernel, mode="same")
    return ((counts == 3) | ((counts == 2) & (grid == 1))).astype(int)
    # END ANSWER


ex5.check(step_scipy)

# %% [markdown] tags=["explains:step_scipy"]
# The 0 in the middle leaves out the cell itself. The kernel is a picture of the neighbourhood, so
# this version is the easiest to read, and to change.

# %%
# ex5.hint()
# ex5.solution()

# %% [markdown]
# Which is fastest? Guess, and then time them on a **soup**: a random grid. Its **density** is the
# share of cells that are alive. We take the best of three tries, because anything else that your
# computer is doing can only slow a try down. The library's `life.run` joins the race too.

# %%
mine = my_code(count_neighbours, next_state, step, step_numpy, step_scipy)
soup = life.soup((150, 150), density=0.3, seed=0)


def milliseconds(action):
    return 1000 * min(timeit.repeat(action, number=1, repeat=3))


times = pd.Series(name="milliseconds a generation")
times["loops"] = milliseconds(lambda: mine.step(soup))
times["SciPy"] = milliseconds(lambda: mine.step_scipy(soup))
times["NumPy"] = milliseconds(lambda: mine.step_numpy(soup))
times["life.run"] = milliseconds(lambda: life.run(soup, 1000)) / 1000
pd.DataFrame({times.name: times.round(4), "times as fast": (times["loops"] / times).round()})

# %% [markdown]
# Your figures will differ from anyone else's, but both array versions should beat the loops many
# times over. The surprise is that your slices beat SciPy, which is built for any kernel and does
# not know that ours holds only ones. Measure before you assume. `life.run` goes further: it is
# compiled to machine code, and keeps 64 cells in each number.
#
# ## Predict, drag, explain
#
# This lab runs your `step_numpy`. Dragging *soup density* sows a new soup. The *mouse* menu lets
# you draw, erase, or stamp a pattern; press **Clear** first for an empty grid.
#
# A rule is written by listing the counts that give **B**irth and **S**urvival, so Life is `B3/S23`.
# Type any other in the *rule* box, and press Enter.

# %% tags=["lab"]
lab = LifeLab(step=ex4.use(step_numpy))
lab

# %% [markdown]
# For each of these, **write down your prediction first**. Then try it, and only then unfold the
# explanation. Run the lab's cell again between them, to put the controls back.
#
# **1.** Press Run, and slide *speed* to the right. Does the soup fill the grid, die out, or boil
# for ever?
#
# <details><summary>Explanation</summary>
#
# None of these. It settles into **ash**: scattered shapes that stand still, and blinkers. Only a few
# cells in a hundred are left alive. Draw one cell next to some ash, and it may flare up again.
#
# </details>
#
# **2.** Set *soup density* to 0.85 and press Step. Which cells live? Then tick *wrap edges*, which
# joins each edge to the opposite one, press Reset, and Step again.
#
# <details><summary>Explanation</summary>
#
# Nearly all die of overcrowding at once. But with dead edges, the cells on the rim have fewer
# neighbours, and many survive. What grows from there says more about our box than about Life. With
# wrapped edges there is no rim.
#
# </details>
#
# **3.** Change one digit: type the rule `B2/S23`, and press Run. Then try `B4/S23`, and Reset.
#
# <details><summary>Explanation</summary>
#
# With `B2`, birth is so easy that the grid boils for ever. With `B4`, it is so hard that the soup
# freezes within a few dozen generations. Life sits between the two, where structures can last and
# yet still affect each other.
#
# </details>
#
# ## An experiment: does a thicker soup leave more ash?
#
# One run is an anecdote, so we try 19 densities with 10 soups each. A **seed** fixes the random
# numbers, so each seed is another soup. We wrap the edges, for the reason that you just found.
# The results go in a pandas **DataFrame**, a table with a row for each soup.

# %%
rows = []
for density in np.arange(5, 100, 5) / 100:
    for seed in range(10):
        last = life.run(life.soup((100, 100), density, seed), generations=2000, wrap=True)
        rows.append({"density": density, "seed": seed, "alive": last.mean()})
fates = pd.DataFrame(rows)
fates

# %% [markdown]
# `alive` is the share of cells that are alive after 2,000 generations. Sketch the curve that you
# expect.
#
# **Your turn.** `fates.groupby("seed")["alive"].mean()` splits the table by seed, and gives the
# mean of `alive` in each group. Change it to give the mean for each *density*.

# %%
# BEGIN ANSWER
fates.groupby("density")["alive"].mean().round(3)
# END ANSWER

# %% [markdown]
# `plot_band` draws the median of the soups as a line, in a band that holds the middle half of them.

# %%
ax = plot_band(fates, "alive", x="density")
ax.set(xlabel="density of the soup", ylabel="share alive after 2,000 generations")
show(ax, "The share of cells left alive, against the density that the soup began with.")

# %% [markdown]
# A plateau. Start with 20% alive or with 55%, and 3 or 4% remain: the soup *forgets* how thick it
# was. Only at the extremes does it matter, where loneliness or overcrowding kills nearly everything
# in the first steps. The wiggles along the top are smaller than the band, so read nothing into them.
#
# ## The hunt for a long life
#
# Most small patterns settle within a few generations. A few go on and on. To find one, we need to
# measure when a pattern has settled. The next grid depends only on this one, so as soon as any grid
# comes round a second time, nothing new can ever happen.
#
# **Exercise 6.** Return how many *different* grids there are before one repeats, counting the
# first. For a blinker that is 2. Give up at `limit`, and return that. Use your `step_numpy`. An
# array cannot go in a `set`, but `grid.astype(bool).tobytes()` can.


# %% tags=["exercise:lifespan"]
def lifespan(grid, limit):
    """How many different grids this one goes through, up to `limit`."""
    # BEGIN ANSWER
    seen = set()
    while (key := grid.astype(bool).tobytes()) not in seen and len(seen) < limit:
        seen.add(key)
        grid = step_numpy(grid)
    return len(seen)
    # END ANSWER


ex6.check(lifespan)

# %% [markdown] tags=["explains:lifespan"]
# Comparing with only the last grid would miss a blinker, and with the last two would miss longer
# cycles. A set remembers them all, and looks one up in the same time however many it holds.

# %%
# ex6.hint()
# ex6.solution()

# %% [markdown]
# There are 2²⁵ patterns of 5 × 5 cells, over 33 million. We will try 200 at random, each in the
# middle of a 40 × 40 grid. How far will the best be ahead of a typical one?

# %%
hunter = my_code(step_numpy, lifespan)


def score(pattern):
    return hunter.lifespan(life.centred(pattern, 40), limit=2000)


rng = np.random.default_rng(0)  # a random number generator, with its seed
guesses = rng.integers(2, size=(200, 5, 5))
scores = np.array([score(guess) for guess in tqdm(guesses)])
best = guesses[scores.argmax()]
print(f"The median lifespan is {np.median(scores):.0f}, and the longest is {scores.max()}.")

grid = life.centred(best, 40)
album = {f"generation {g}": life.run(grid, g) for g in (0, 50, 200, scores.max())}
show(draw_grids(album), "A small pattern grows, wanders over the grid, and leaves scattered ash.")

# %% [markdown]
# Guessing throws away all that it learns. Might a *small change* to the best pattern be a better
# bet than a fresh guess? Flip each of its 25 cells in turn, and compare.

# %%
flips = np.eye(25, dtype=int).reshape(25, 5, 5)  # each has a single 1
nearby = np.array([score(best ^ flip) for flip in tqdm(flips)])  # ^ flips where there is a 1

print("One flip from the best:", np.sort(nearby))
print(f"Their median is {np.median(nearby):.0f}, against {np.median(scores):.0f} for a guess.")

# %% [markdown]
# Patterns one flip away from a good one are a better bet than a guess, and one even beats it. But
# look at the range: a single flip can also cut hundreds of generations down to three.
#
# You have just met the idea of the next four lessons: write a solution as numbers, give it a score,
# keep the best, and try small changes. It works when **similar solutions get similar scores**. Life
# is about the worst place for that. Landing a spacecraft is much kinder.

# %% [markdown]
# ## In your own words
#
# No check reads these, but in a class your instructor may. Back each with something that you ran.
#
# **Question 1.** Why does updating the grid in place give the wrong answer?

# %% [markdown]
# *Double-click here, and write your answer.*

# %% [markdown]
# **Question 2.** Does a thicker soup leave more ash? Answer from your data.

# %% [markdown]
# *Double-click here, and write your answer.*

# %% [markdown]
# ## Recap
#
# - Simple local rules can make things that move, grow and build, though no rule mentions them.
# - When everything changes at once, read from one grid and write to another.
# - One line on a whole array beats a loop over its cells. Time it to be sure.
# - Edges are part of the model, and can decide the result.
#
# **Challenges**
#
# 1. Beat the record. In a loop, flip one or two random cells of `best`, and keep the change if the
#    score is no worse. Is that better than the same number of fresh guesses? Watch your winner with
#    `LifeLab(life.centred(best, 40))`, where **Save RLE** writes it to a file, in the usual format
#    for patterns.
# 2. People have collected patterns since 1970. Download an `.rle` or `.cells` file from LifeWiki,
#    put it beside this notebook, and run `LifeLab(life.read_pattern("its_name.rle"))`.
# 3. Run the density experiment with `rule="B36/S23"`, and then `rule="Day & Night"`. Does every rule
#    forget how thick its soup was?
#
# **Read more.** `course_lib/games/life/bitwise.py` is your `step_numpy`, on 64 cells at a time.
#
# - Martin Gardner, "Mathematical Games", *Scientific American* (October 1970): Life's first
#   appearance.
# - Elwyn Berlekamp, John Conway and Richard Guy, *Winning Ways for Your Mathematical Plays* (1982):
#   how to build a computer out of gliders.
#
# Next: [02 · Genetic algorithms](02_genetic_algorithms.ipynb).
