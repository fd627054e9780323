# %% [markdown]
# # 09 · Iterative deepening
#
# **How do I play well against a clock?** This is Slider. You are blue, and must get all of your
# pieces off the **right** edge before orange gets all of its own off the **top**. A piece steps
# forwards or sideways into a free cell, but never backwards. Run the cell (**Shift+Enter**), and
# click a small arrow. Your opponent has a tenth of a second for each move.

# %% tags=["lab"]
from course_lib.games import Slider
from course_lib.kit import prepare
from course_lib.labs import GameLab, SliderLab

prepare()
GameLab(Slider.start(5), "you", "searcher")

# %% [markdown]
# Look at how many plies it "expects" as the game goes on. The time is always the same, but the
# depth is not. Nobody told it how deep to go.
#
# - **You will** write a search that can be stopped at any moment, and test eight tricks that are
#   meant to help it.
# - **You need** to know what alpha-beta does, from [lesson 07](07_alpha_beta.ipynb). You will not
#   write it again.
# - **It takes** about 90 minutes.

# %%
import time

import numpy as np
import pandas as pd
from tqdm.auto import tqdm

from course_lib.exercises.iterative_deepening import ex1, ex2, ex3, ex4, ex5, my_code
from course_lib.experiments import match, play_game, saved_result
from course_lib.games import Counted, OutOfTime
from course_lib.games.slider import GridSlider, ListSlider
from course_lib.players import slider
from course_lib.search import alphabeta, perft
from course_lib.views import draw_states, show

# %% [markdown]
# ## Who is ahead?
#
# The two players are called H, for horizontal, and V, for vertical. A cell marked B, or ×, is
# blocked. A player with no move must pass. Two passes in a row are a draw, and so is a game that
# drags on: 200 plies, on this board.
#
# Slider is a race, so count the steps that each side still needs, if nothing gets in the way.
# Stepping off the board is a step too. Do it by hand here. `grid()` has 1 for the pieces of the
# player to move, who is H, −1 for the other's, and 2 for a block.

# %%
small = Slider.parse("""
    + + + +
    + + B V
    H + + +
    V + + H
""")
show(
    draw_states({"": small}), "A board of four by four, with two pieces for each side and a block."
)
small.grid()

# %% [markdown]
# <details><summary>Answer</summary>
#
# H needs 4 + 1 = 5 steps, and V needs 2 + 4 = 6. So H is one step ahead. And V's lower piece cannot
# advance, for as long as H cares to stay in front of it.
#
# </details>
#
# **Exercise 1.** Add up the steps that the pieces equal to `side` need. If `goes_right` is true
# they leave by the right edge, and otherwise by the top. Row 0 is the top, and the grid is square.


# %% tags=["exercise:steps_left"]
def steps_left(grid, side, goes_right):
    """How many forward steps this side needs to get every piece off."""
    # BEGIN ANSWER
    total = 0
    for row, column in np.argwhere(grid == side):
        total += len(grid) - column if goes_right else row + 1
    return total
    # END ANSWER


ex1.check(steps_left)

# %% [markdown] tags=["explains:steps_left"]
# Counting what is left, and not what has been done, means that a piece that is off the board needs
# no special case. It simply adds nothing.

# %%
# Stuck? Remove a # and run this cell. Each hint gives more away.
# ex1.hint()
# ex1.solution()

# %% [markdown]
# That makes an evaluation: their steps, less mine. (`my_code` gathers your functions, and lends you
# the library's for any that you have not written.)

# %%
counter = my_code(steps_left)


def progress(state):
    grid, is_h = state.grid(), state.to_move() == "H"
    return counter.steps_left(grid, -1, not is_h) - counter.steps_left(grid, 1, is_h)


print(progress(small))

# %% [markdown]
# ## No depth is right
#
# Suppose that you always search eight plies deep. Here is what that costs, at each turn of one
# game.

# %%
game = play_game(Slider.start(6), slider.biased_player, seed=1)[:-1]
costs = pd.Series([alphabeta(state, 8, slider.weighted()).nodes for state in tqdm(game)])
ax = costs.plot(logy=True, xlabel="ply of the game", ylabel="nodes for a search 8 plies deep")
show(ax, "The cost of a search of fixed depth, over one game.")
print(f"From {costs.min():,} nodes to {costs.max():,}.")

# %% [markdown]
# It varies by a factor of thousands. A depth that is safe in the middle game wastes nearly all of
# your time at the end. And you cannot just stop a search when the time is up. It goes down one move
# at a time, so half of a search has not even glanced at half of the moves.
#
# The cure sounds silly. Search to depth 1. Then start again, and search to depth 2. Then 3, and so
# on. When the time runs out, throw away the unfinished search, and play the move from the last one
# that finished. This is **iterative deepening**.
#
# Is that not a terrible waste? Say that each ply makes a search three times as large, so they cost
# 1, 3, 9, 27 and 81. How much do the first four add to the last?
#
# <details><summary>Answer</summary>
#
# 40, on top of 81: about half as much again. Most of a tree is in its last ply, so the repeats are
# cheap. And the shallow searches are not wasted, because they tell the next one which move to try
# first.
#
# </details>
#
# ## Good moves first
#
# Alpha-beta is quickest when it tries the best move first. We have two guesses at which that is. In
# a race, it is usually a step forwards.
#
# **Exercise 2.** Return a list of `state.moves()`, with all the forward ones first.
# `state.is_forward(move)` says which they are.


# %% tags=["exercise:forward_first"]
def forward_first(state):
    """The moves, with the forward ones at the front."""
    # BEGIN ANSWER
    return sorted(state.moves(), key=lambda move: not state.is_forward(move))
    # END ANSWER


ex2.check(forward_first)

# %% [markdown] tags=["explains:forward_first"]
# `False` sorts before `True`, so the key is "not forward". This guess costs almost nothing, unlike
# sorting by the evaluation, so it can be used at every node.

# %%
# ex2.hint()
# ex2.solution()

# %% [markdown]
# The better guess is whatever the last depth found.
#
# **Exercise 3.** Return a new list, with `best` first, and the rest of `moves` in the order that
# they had.


# %% tags=["exercise:promote"]
def promote(moves, best):
    """The same moves, with the best at the front."""
    # BEGIN ANSWER
    return [best] + [move for move in moves if move != best]
    # END ANSWER


ex3.check(promote)

# %% [markdown] tags=["explains:promote"]
# Keeping the others in order means that the best move of the depth before is now second. Over
# several depths, the list sorts itself.

# %%
# ex3.hint()
# ex3.solution()

# %% [markdown]
# ## Deepen until the bell
#
# You are given a function `search(depth, moves)`. It tries the moves in the order that you give,
# and returns a result with a `.move` and a `.value`. If the time runs out, it raises the exception
# `OutOfTime`, which you can catch:
#
# ```python
# try:
#     result = search(depth, moves)
# except OutOfTime:
#     ...  # what to do instead
# ```
#
# **Exercise 4.** Search at depth 1, 2, 3 and so on, up to 99. After each search, `promote` its move
# for the next. Stop when the time runs out. Stop too if the value is above `1_000_000` or below
# `-1_000_000`: that is a certain win or loss, and no deeper search can change it. Return the last
# move that was found, or `moves[0]` if not even depth 1 finished.


# %% tags=["exercise:deepen"]
def deepen(moves, search):
    """The best move of the deepest search that finished."""
    # BEGIN ANSWER
    for depth in range(1, 100):
        try:
            result = search(depth, moves)
        except OutOfTime:
            break
        moves = promote(moves, result.move)
        if abs(result.value) > 1_000_000:
            break
    return moves[0]
    # END ANSWER


ex4.check(deepen)

# %% [markdown] tags=["explains:deepen"]
# The front of the list is always the best move known, so there is an answer at every moment. An
# exception is the neat way out: it unwinds the whole recursion at once, and no half-finished value
# can leak.

# %%
# ex4.hint()
# ex4.solution()

# %% [markdown]
# Here is the whole player. `Counted` wraps a state so that it gives its moves in your order, and
# raises `OutOfTime` from `play` when the seconds are spent.

# %%
mine = my_code(forward_first, promote, deepen)


def my_player(state, seconds=0.2):
    clocked = Counted(state, mine.forward_first, seconds=seconds)

    def search(depth, moves):
        return alphabeta(clocked.with_moves(moves), depth, progress)

    return mine.deepen(clocked.moves(), search)


for seconds in (0, 0.05, 0.5):
    started = time.perf_counter()
    move = small.move_name(my_player(Slider.start(4), seconds))
    print(f"Given {seconds} s, it took {time.perf_counter() - started:.3f} s, and played {move}.")

# %% [markdown]
# It is on time, whatever the time is. Press **Run** to see it play *70/30*, a random player that
# goes forwards 70% of the time. Then use the menus to take a side yourself.

# %% tags=["lab"]
GameLab(Slider.start(5), my_player, "70/30")

# %% [markdown]
# ## Predict, drag, explain
#
# The library's player is yours, compiled, with a richer evaluation. Each of six **features** is
# counted for both sides, and the difference is multiplied by a **weight**.
#
# | Feature | What it counts |
# |---|---|
# | progress | Your `progress` |
# | blocking | Opposing pieces that have one of yours directly in front |
# | pieces off | Pieces that have left the board |
# | unblocked | Pieces with no opponent or block anywhere ahead |
# | moves made | Moves so far. This one is not a difference. |
# | in path | Your pieces that lie anywhere ahead of an opposing piece |
#
# In this lab the sliders belong to H, called *tuned*. V keeps the usual settings. The tick boxes
# are for the next section.

# %% tags=["lab"]
SliderLab(Slider.start(5))

# %% [markdown]
# For each of these, **write down your prediction first**. Then try it, and only then unfold the
# explanation. Run the lab's cell again between them.
#
# **1.** Set V to *you*, so that the game waits. Press Run, and see how many plies H expects. Now
# give it ten times the seconds, and press Reset. Does it see ten times as far?
#
# <details><summary>Explanation</summary>
#
# Only a handful of plies further. Depth grows with the *logarithm* of the time: each ply multiplies
# the work. So a program that is twice as fast gains less than a ply.
#
# </details>
#
# **2.** Set *progress* to 0 and *blocking* to 2. Does a player that only obstructs win?
#
# <details><summary>Explanation</summary>
#
# Hardly ever. It is a great nuisance, and often drags the game out to a draw. But it has no reason
# to move forwards, so it wins only if it stumbles within sight of the finish.
#
# </details>
#
# **3.** Which one of the six sliders makes no difference to the moves, wherever you put it?
#
# <details><summary>Explanation</summary>
#
# *Moves made.* All the positions that one search evaluates are the same number of plies ahead. So
# that feature adds the same amount to each, and cannot change which is best. A feature must *differ
# between the options* to be of any use.
#
# </details>
#
# ## Eight tricks, and which of them work
#
# Everyone who writes such a player thinks of more tricks. They come in two kinds.
#
# | Switch | What it does | Can it change the value found at a depth? |
# |---|---|---|
# | `forward_first` | Exercise 2 | No |
# | `best_first` | Your `promote`, at every node. (Lesson 07's `best_first` asked the evaluation.) | No |
# | `table` | Lesson 07's transposition table | No |
# | `stop_on_win` | Stops once a win or loss is certain | No |
# | `depth_cap` | Stops at a depth that is lower when there are more moves | It may stop too soon |
# | `stop_when_clear` | Stops when one move is more than a step ahead of all the others | It may stop too soon |
# | `no_undo` | Drops lines in which a player takes back their last move | **Yes** |
# | `no_shuffling` | Drops lines in which a player goes sideways three times running | **Yes** |
#
# The first four are safe: at worst they pick another of two equal moves. The last four are gambles,
# and can change the answer. Every one of them sounds sensible. **Write down which you think will
# help**, and then we will ask the games.
#
# A **match** plays the trick switched on against the same player with it off. A clock would make
# the result depend on your computer, so each gets 5,000 nodes a move instead. Each pair of games
# begins with six random plies, and the players swap sides.

# %%
on, off = (slider.Searcher(nodes=5000, forward_first=setting) for setting in (True, False))
games = match(Slider.start(5), on, off, games=20, opening=6, progress=True)
print(games["score"].tolist())

# %% [markdown]
# A win scores 1 and a draw ½, so a mean of 0.5 says that the trick does nothing. But a mean of a
# few games is mostly luck. About 19 times in 20, the true score is within the **margin** of the
# mean. That is lesson 05's margin, and the two `sem` of lessons 06 and 08: twice the standard
# deviation, over the square root of the number of games.
#
# **Exercise 5.** Return the mean of `scores`, and its margin. `np.std` gives the standard
# deviation.


# %% tags=["exercise:score_and_margin"]
def score_and_margin(scores):
    """The mean score, and how far out it may be."""
    # BEGIN ANSWER
    return np.mean(scores), 2 * np.std(scores) / np.sqrt(len(scores))
    # END ANSWER


ex5.check(score_and_margin)

# %% [markdown] tags=["explains:score_and_margin"]
# With wins and losses about even, the deviation is near a half. So the margin is about one over the
# root of the games: 0.22 for 20 games, and 0.025 for 1,600.

# %%
# ex5.hint()
# ex5.solution()

# %% [markdown]
# Twenty games can show only a huge effect. So we played 1,600 for each switch, and **saved** the
# result. A trick has proved itself only if its bar is wholly to the right of the line.

# %%
summarise = ex5.use(score_and_margin)
print("Our 20 games: {:.2f} ± {:.2f}".format(*summarise(games["score"].to_numpy())))

saved = saved_result("matches_switches")
found = {name: summarise(rows["score"].to_numpy()) for name, rows in saved.groupby("switch")}
table = pd.DataFrame(found, index=["score", "margin"]).T.loc[list(slider.SWITCHES[::-1])]
ax = table.reset_index().plot.scatter("score", "index", xerr="margin", s=30)
ax.axvline(0.5, color="grey")
ax.set(xlabel="score with the switch on, against off", ylabel="")
show(ax, "For each of the eight switches, its score with a bar for the margin.")

# %% [markdown]
# **Your turn.** Some tricks are meant to save time, and not to win.
# `saved.groupby("switch")[["score"]].mean()` gives each one's mean score. Do that for `["nodes",
# "rival_nodes"]`, which are the cost of a move with the switch on and off.

# %%
# BEGIN ANSWER
saved.groupby("switch", sort=False)[["nodes", "rival_nodes"]].mean().round()
# END ANSWER

# %% [markdown]
# <details><summary>What it shows</summary>
#
# The three safe tricks that speed the search up all help, each raising the score by about 0.05. Not
# one of the gambles does, and `no_undo` does harm: stepping aside and then back is a real way to
# wait, and a search that ignores it is fooled.
#
# `stop_on_win` scores exactly a half and saves a few nodes, so it is free. `depth_cap` saves nearly
# a third, for a loss too small to show here. But with a clock for each *move*, saved time is thrown
# away. It would pay only with a clock for the whole game. All this is for one board and one budget.
#
# </details>
#
# ## Three ways to store a board
#
# The other way to go deeper is to make each node cheaper. A search uses only `moves`, `play`,
# `is_over` and `outcome`, so what is behind them is up to us:
#
# - **Piece lists:** where each piece is. Finding your pieces is quick, but testing a cell means
#   searching the lists.
# - **A 2-D array:** what is in each cell. Testing a cell is quick, but finding your pieces means
#   scanning the board.
# - **Bitboards:** one whole number for each side, with a bit for each cell. `pieces << 1` moves
#   every piece one step right, and `& free` keeps the ones that can go.
#
# `perft` counts all the lines of play to some depth. If two boards give different counts, one has a
# bug. Guess the order of their speeds.

# %%
start = Slider.start(6)
boards = {
    "piece lists": ListSlider.of(start),
    "2-D array": GridSlider.of(start),
    "bitboards": start,
}
runs = [(name, board, 5, False) for name, board in boards.items()]
perft(start, 1)  # so that compiling is not timed

for name, board, depth, compiled in [*runs, ("bitboards, compiled", start, 8, True)]:
    started = time.perf_counter()
    lines = perft(board, depth, compiled=compiled)
    rate = lines / (time.perf_counter() - started)
    print(f"{name:20}{lines:12,} lines of {depth} plies, {rate:12,.0f} a second")

# %% [markdown]
# The three agree on the count. In plain Python the bitboards win, but only by two to four times,
# and the NumPy array is the *slowest*: NumPy is quick on large arrays, and has a high cost for each
# small call. The real prize is that a few whole numbers can be compiled, which is worth another
# hundred times or so. That is several more plies, at no risk to the answer.

# %% [markdown]
# ## In your own words
#
# No check reads these, but in a class your instructor may. Back each with something that you ran.
#
# **Question 1.** Why is it cheap to repeat all the shallower searches?

# %% [markdown]
# *Double-click here, and write your answer.*

# %% [markdown]
# **Question 2.** A trick scores 53% ± 5. Do you keep it?

# %% [markdown]
# *Double-click here, and write your answer.*

# %% [markdown]
# ## Recap
#
# - Search deeper and deeper, and keep the last search that finished. The repeats are cheap, and
#   they put the moves in order.
# - Some tricks only save work. Others can change the answer, and must earn their place.
# - Test a trick in a match, with a margin. Most good ideas do nothing.
#
# **Challenges**
#
# 1. Find better weights. `slider.Searcher(nodes=5000, weights=slider.weighted(unblocked=0.5))` is a
#    player. Play 200 games against the usual one. When you have a winner, test it again with
#    another `seed`.
# 2. An unfinished search is not quite useless. If it has finished the first move, and then found a
#    better one, that is safe to play. Write a `search` that loops over the root's moves itself, and
#    uses this.
# 3. Does the best switch stay the best on `Slider.start(7, blocks=3)`?
#
# **Read more.** Your `deepen` is the loop in `course_lib/search/deepening.py`. Slider was designed
# by Chris Leckie and Sarah Erfani, for a course at the University of Melbourne.
#
# - David Slate and Lawrence Atkin, "Chess 4.5: The Northwestern University Chess Program" (1977).
# - Richard Korf, "Depth-first Iterative-deepening: An Optimal Admissible Tree Search" (1985).
#
# Next: [10 · Expectimax](10_expectimax.ipynb).
