# %% [markdown]
# # 13 · TD-Leaf
#
# **Can a searcher learn from its own surprises?** This Slider player begins with six equal weights,
# and has no teacher and no table of games. It plays against itself, and after each game it changes
# its weights a little. Run the cell (**Shift+Enter**), press **Run**, and watch 500 games go by.

# %% tags=["lab"]
from course_lib.kit import prepare
from course_lib.labs import WeightsLab

prepare()
WeightsLab("slider-td")

# %% [markdown]
# It soon beats its old self about four times in five. All that it did was to notice when it changed
# its mind.
#
# - **You will** write temporal-difference learning, first for a tiny game and then for a search.
# - **You need** alpha-beta from [lesson 07](07_alpha_beta.ipynb), and the idea of a slope. [Lesson
#   12](12_learning_from_games.ipynb) describes Slider's six features.
# - **It takes** about 90 minutes.

# %%
import numpy as np
import pandas as pd
from tqdm.auto import tqdm

from course_lib.exercises.td_leaf import ex1, ex2, ex3, ex4, ex5, my_code
from course_lib.experiments import exam, train
from course_lib.games import Slider, random_walk
from course_lib.players.slider import EQUAL, FEATURES, Weights, features
from course_lib.search import alphabeta
from course_lib.views import draw_states, plot_band, show

# %% [markdown]
# ## Do not wait for Saturday
#
# On Monday you say that there is a 50% chance of rain on Saturday. On Tuesday you see the clouds,
# and say 70%. You need not wait for Saturday to learn that Monday's forecast was probably too low.
# Tuesday's is only a guess too, but it is a better-informed guess.
#
# The change from one forecast to the next is a **temporal difference**, or TD. We will call it a
# **surprise**. The last forecast is compared with the result itself.
#
# Here is the smallest game that shows it. There are five squares, and you start on the middle one.
# A coin sends you left or right, until you fall off an end. The right end pays 1, and the left pays
# 0.
#
#     pays 0  ←  [0] [1] [2] [3] [4]  →  pays 1
#
# The **value** of a square is what you can expect to be paid from it. The true values are known:
# 1/6, 2/6, 3/6, 4/6 and 5/6. So we can see exactly how well a learner does.
#
# Suppose that a walk visits squares 2, 3 and 4, and is paid 1. Our forecasts on those squares were
# 0.5, 0.7 and 0.4. The three surprises are 0.2, −0.3 and 0.6.
#
# **Exercise 1.** `forecasts` is an array. Return an array of the same length, with the surprise
# that followed each forecast.


# %% tags=["exercise:surprises"]
def surprises(forecasts, result):
    """How much better things looked, one step after each forecast."""
    # BEGIN ANSWER
    later = np.append(forecasts[1:], result)
    return later - forecasts
    # END ANSWER


ex1.check(surprises)

# %% [markdown] tags=["explains:surprises"]
# The result is treated as one last forecast, which happens to be certain. It is the only fact in
# the game, and everything that is learned spreads back from it.

# %%
# Stuck? Remove a # and run this cell. Each hint gives more away.
# ex1.hint()
# ex1.solution()

# %% [markdown]
# ## Who gets the credit?
#
# The last surprise was 0.6, so square 4's forecast should go up. Should square 3's? It led there,
# so it deserves some of the credit. And square 2 deserves a little. We let a surprise fade by a
# factor **λ** (lambda) for each step back. A step's **credit** is its own surprise, plus all the
# later ones, faded.
#
# With λ = 0.5:
#
# | Step | Surprise | Credit |
# |---|---|---|
# | first | 0.2 | 0.2 + 0.5 × (−0.3) + 0.25 × 0.6 = 0.2 |
# | second | −0.3 | −0.3 + 0.5 × 0.6 = 0 |
# | third | 0.6 | 0.6 |
#
# What is the first step's credit with λ = 0? With λ = 1? Compare the second answer with that step's
# forecast, 0.5, and the result.
#
# <details><summary>Answer</summary>
#
# With λ = 0 it is 0.2: each forecast learns only from the next one. With λ = 1 it is 0.2 − 0.3 +
# 0.6 = 0.5, which is the result minus the forecast. All the forecasts in between cancel. So λ = 1
# learns from results alone, as lesson 12 did.
#
# </details>
#
# **Exercise 2.** `differences` is an array of surprises. Return an array of their credits.
# (`lambda` is a reserved word in Python, so we write `lam`.)


# %% tags=["exercise:credit"]
def credit(differences, lam):
    """For each step, its own surprise plus the later ones, faded."""
    # BEGIN ANSWER
    totals = np.array(differences, float)
    for step in reversed(range(len(totals) - 1)):
        totals[step] += lam * totals[step + 1]
    return totals
    # END ANSWER


ex2.check(credit)

# %% [markdown] tags=["explains:credit"]
# The next step's credit already holds all the later surprises, each faded once less than we need.
# So one pass from the end does it, with no powers.

# %%
# ex2.hint()
# ex2.solution()

# %% [markdown]
# That is all of **TD(λ)**, when each square has a value of its own. After each walk, move each
# visited square's value by a small share of its credit. That share is the **learning rate**.
# (`my_code` gathers your functions, and lends you the library's for any that you have not written.)

# %%
mine = my_code(surprises, credit)


def learn_walk(lam, seed, walks=60, rate=0.1):
    values, rng = np.full(5, 0.5), np.random.default_rng(seed)
    for walk in range(walks):
        squares, paid = random_walk.walk(rng)
        credits = mine.credit(mine.surprises(values[squares], paid), lam)
        for square, amount in zip(squares, credits, strict=True):
            values[square] += rate * amount
        error = np.abs(values - random_walk.TRUE_VALUES).mean()
        yield {"λ": lam, "seed": seed, "walks": walk + 1, "mean error": error}


walks = pd.DataFrame(row for lam in (0, 0.5, 1) for s in range(40) for row in learn_walk(lam, s))
ax = plot_band(walks, "mean error", by="λ", x="walks")
show(ax, "The error of the five values over 60 walks, for three values of lambda.")

# %% [markdown]
# Each line is the median of 40 seeds, in a band that holds the middle half. Learning from results
# alone, with λ = 1, is much the worst. A result holds the luck of every coin toss to the end, while
# the next forecast holds the luck of only one. A little λ is quickest at first, since news travels
# back further.
#
# ## From squares to weights
#
# Slider has too many positions to keep a value for each. So we forecast from its features, as in
# lesson 12. The function tanh, `np.tanh`, squashes any sum into the range of the results, −1 to 1.
# It is lesson 12's sigmoid, stretched: an S that goes flat at both ends: 0 gives 0, 1 gives 0.76,
# and 3 gives 0.995. The 0.1 keeps ordinary positions off the flat parts:
#
# $$\text{value} = \tanh(0.1 \times \text{weighted sum})$$
#
# Now we cannot just raise one position's value. We must change the weights, and should change most
# those that matter most. If `progress` is 3 and `blocking` is 0, then a nudge to the first weight
# moves the sum by three nudges, and the second does nothing. How fast the value moves with each
# weight is its **gradient**. Calculus gives it:
#
# $$\text{gradient} = 0.1 \times (1 - \text{value}^2) \times \text{features}$$
#
# The middle factor is the slope of tanh. It is 1 when the game looks level, and nearly 0 when the
# game looks decided.
#
# **Exercise 3.** `rows` has a row of features for each position, so `rows @ weights` is their
# sums. Return the values, one for each row, and then the gradients, in an array of the same shape
# as `rows`. To multiply each row by its own number, use `numbers[:, None] * rows`.


# %% tags=["exercise:forecast"]
def forecast(weights, rows):
    """Each position's value, and its gradient."""
    # BEGIN ANSWER
    values = np.tanh(0.1 * rows @ weights)
    slopes = 0.1 * (1 - values**2)
    return values, slopes[:, None] * rows
    # END ANSWER


ex3.check(forecast)

# %% [markdown] tags=["explains:forecast"]
# A position whose value is near 1 or −1 has almost no gradient, so little is learned from it. That
# is usually what we want, but it will matter later.

# %%
# ex3.hint()
# ex3.solution()

# %% [markdown]
# You need not trust the calculus. Nudge each weight in turn, and see how far the value moves. This
# test, by **finite differences**, is worth doing for every gradient that you ever write.

# %%
mine = my_code(forecast)
weights, rows = np.ones(3), np.array([[3.0, 0, -1]])
value, gradient = mine.forecast(weights, rows)
nudged = [mine.forecast(weights + 1e-6 * one, rows)[0][0] for one in np.eye(3)]
pd.DataFrame({"formula": gradient[0], "nudging": (np.array(nudged) - value[0]) / 1e-6}).round(4)

# %% [markdown]
# ## Which position?
#
# Our player does not judge the position on the board. It searches, and the value that comes back is
# the evaluation of one **leaf**: the position at the end of the line that it expects, its
# **principal variation**, which lesson 08 called the best line. See how different the two can be.

# %%
root = Slider.parse("""
    + + + + +
    H + + + +
    + H + + +
    + + V + +
    + V + + +
""")
found = alphabeta(root, 3, EQUAL, compiled=False)
leaf = root.play(found.line[0]).play(found.line[1]).play(found.line[2])
show(draw_states({"the root": root, "the leaf": leaf}), "A position, and the one three plies on.")
print("The search's value is", found.value)
pd.DataFrame({"root": features(root), "leaf": features(leaf)}, FEATURES).T

# %% [markdown]
# Every weight is 1, so add up each row. The root comes to 2, and the leaf to −4. The search's
# value, 4, is minus the leaf's. That is because features speak for the player to move, and after
# three plies that is the opponent. (`moves_made` counts only that player's own moves.)
#
# So the forecast that we act on comes from the leaf, and the leaf is where its gradient must be
# taken. That is Baxter, Tridgell and Weaver's **TD-Leaf(λ)**.
#
# **Exercise 4.** Play the moves of `line` from `state`. Return `features` of the position that you
# reach, but if the line has an odd number of moves, change the sign of all six. `features` gives a
# tuple, so wrap it in `np.array` before you multiply. A line may be of any length.


# %% tags=["exercise:leaf_features"]
def leaf_features(state, line):
    """The features at the end of the line, for the player who is to move now."""
    # BEGIN ANSWER
    for move in line:
        state = state.play(move)
    return (-1) ** len(line) * np.array(features(state))
    # END ANSWER


ex4.check(leaf_features)

# %% [markdown] tags=["explains:leaf_features"]
# These features, times the weights, are exactly the search's value. A tiny change to a weight
# seldom changes the line, so this is also how the search's value depends on the weights.

# %%
# ex4.hint()
# ex4.solution()

# %% [markdown]
# Now put it together. After a game, we have a row of leaf features for each of one player's turns,
# and that player's result. Each turn asks to move the weights along its gradient, by as much as its
# credit:
#
# $$\text{new weights} = \text{weights} + \text{rate} \times \sum_{\text{turns}} \text{credit} \times \text{gradient}$$
#
# **Exercise 5.** Return the new weights, using your `forecast`, `surprises` and `credit`.


# %% tags=["exercise:learn"]
def learn(weights, rows, result, lam, rate):
    """The weights after one game."""
    # BEGIN ANSWER
    values, gradients = forecast(weights, rows)
    credits = credit(surprises(values, result), lam)
    return weights + rate * credits @ gradients
    # END ANSWER


ex5.check(learn)

# %% [markdown] tags=["explains:learn"]
# Where things turned out better than they looked, the features that were present gain weight. The
# walk used the same rule, with one feature for each square.

# %%
# ex5.hint()
# ex5.solution()

# %% [markdown]
# ## Predict, drag, explain
#
# This is the first lab again, but now your code does the learning. Both sides learn from each game.
# It leaves `moves_made` out of the rows, for a reason that we will come to. The lower curve is an
# exam: the mean score from the latest 50 openings, none of which training ever starts from.

# %% tags=["lab"]
mine = my_code(surprises, credit, forecast, leaf_features, learn)
yours = {"leaf_features": mine.leaf_features, "learn": mine.learn}
WeightsLab("slider-td", **yours)

# %% [markdown]
# For each of these, **write down your prediction first**. Then try it, and only then unfold the
# explanation.
#
# **1.** Let it run to the end. The score soon stops rising. Do the weights stop moving?
#
# <details><summary>Explanation</summary>
#
# Never quite. Even perfect weights are surprised, since six features cannot foretell a game, and
# each surprise moves them. The weights also choose the games that they learn from, so the target
# moves too. And doubling every weight changes no move, so they can grow a long way with no change
# in strength.
#
# </details>
#
# **2.** Halfway through a run, set the *learning rate* to 0.01. Then try 10.
#
# <details><summary>Explanation</summary>
#
# At 0.01 the curves go smooth, and nearly stop. At 10 one game can throw the weights anywhere, and
# the score often falls. The size of the jitter follows the rate, which is why people often start it
# high and lower it as they go.
#
# </details>
#
# **3.** Put the rate back to 0.1. Press Reset and Run with *lambda* at 0, and then at 1. Which has
# the smoother *weight* curves?
#
# <details><summary>Explanation</summary>
#
# λ = 0. As on the walk, λ = 1 blames every turn for the luck of the whole game, so its steps are
# larger and noisier.
#
# </details>
#
# **4.** With *lambda* at 0.7, compare *depth* 1 and 4. The second is a far stronger player. Will
# its score be far higher?
#
# <details><summary>Explanation</summary>
#
# No. Its rival searches as deep as it does, so the exam has become harder too. The score says how
# much the weights help *at that depth*, and not how strong the player is.
#
# </details>
#
# ## An experiment: does the leaf matter?
#
# We compare TD-Leaf with **plain TD**, which plays by the same search but learns from the position
# on the board. (That is the lab with *use the leaf* unticked.) Beside them is lesson 12's
# regression on the same number of games. Each gets five seeds, and an exam of 200 games against
# each of two rivals: equal weights, and the hand-set ones of lesson 09's player.

# %%
methods = {
    "TD-Leaf": lambda seed: train("slider-td", seed, 200, **yours),
    "plain TD": lambda seed: train("slider-td", seed, 200, leaf=False, **yours),
    "regression": lambda seed: train("slider-regression", seed, 1, players="searcher", games=200),
}
scores = []
for seed in tqdm(range(5)):
    for method, run in methods.items():
        learned = run(seed).champion
        for rival, weights in {"equal": EQUAL, "set by hand": Weights()}.items():
            scores.append((method, rival, seed, exam(learned, weights, 100)["score"].mean()))
scores = pd.DataFrame(scores, columns=["method", "rival", "seed", "score"])
scores.head(6)

# %% [markdown]
# **Your turn.** Group `scores` by `["rival", "method"]`, and give the column `"score"` to
# `.agg(["mean", "sem"])`. `sem` is the standard error: the true mean is very likely within two of
# them. Which differences are real?

# %%
# BEGIN ANSWER
scores.groupby(["rival", "method"])["score"].agg(["mean", "sem"]).round(3)
# END ANSWER

# %% [markdown]
# <details><summary>What it shows</summary>
#
# Both kinds of TD beat the weights that we set by hand, and do better than the regression. They
# learn from their own games, which improve as they do.
#
# But this experiment cannot tell TD-Leaf from plain TD. Slider is a quiet game: three plies on, the
# features have changed by a step or two. In chess the board may be halfway through an exchange of
# queens, and then it says little about the leaf. There, TD-Leaf's inventors found that it learned
# faster.
#
# </details>
#
# ## Where it breaks: chasing its own tail
#
# Regression had a fixed target. TD's target is its own next forecast, and that can go badly wrong.
# Let us give it back `moves_made`, which looks harmless: it is the same at every leaf of a search,
# so it cannot change a move.

# %%
broken = train("slider-td", 0, 200, ignored=(), **yours)
curves = broken.history.set_index("generation")[["w_progress", "w_moves_made"]]
ax = curves.plot(xlabel="games", ylabel="weight")
show(ax, "The weight of moves_made shoots up, and that of progress falls.")
print(f"Against equal weights it scores {exam(broken.champion, EQUAL)['score'].mean():.2f}")

# %% [markdown]
# It is worse than when it began, and the one useless weight has grown. Why? Remember that these
# rows come from three plies down, with their signs changed.
#
# <details><summary>Explanation</summary>
#
# In the rows, `moves_made` goes −1, −2, −3... So each forecast is a little lower than the last, and
# every turn has a negative surprise. TD answers by lowering the earlier forecasts, which it does by
# *raising* that weight. That makes the next game's surprises larger still.
#
# Soon every forecast is near −1, where tanh is flat. The result could put it right, but it arrives
# where the gradient is nearly 0, and fades before it reaches the early turns. A higher λ carries it
# back further: add `lam=0.95` to that `train`, and see. Whenever you use TD, plot the weights.
#
# </details>

# %% [markdown]
# ## In your own words
#
# No check reads these, but in a class your instructor may. Back each with something that you ran.
#
# **Question 1.** Why is the gradient taken at the leaf?

# %% [markdown]
# *Double-click here, and write your answer.*

# %% [markdown]
# **Question 2.** Why do the weights never quite settle?

# %% [markdown]
# *Double-click here, and write your answer.*

# %% [markdown]
# ## Recap
#
# - A surprise is the next forecast minus this one. λ says how far back its credit reaches.
# - Learning from the next forecast is less noisy than learning from the result, but it can feed on
#   itself.
# - With weights, move along the gradient. With a search, take the gradient at the leaf.
# - A constant learning rate never lets the weights settle.
#
# **Challenges**
#
# 1. On the walk, find the best learning rate for each λ. Is λ = 1 still the worst?
# 2. Wrap `learn` so that the rate shrinks with every call. Do the weights settle, and do they play
#    better?
# 3. A good surprise may only be the opponent's blunder. Ignore the positive ones, and see what
#    happens when the opponent is yourself.
#
# **Read more.** The library's version is `course_lib/learning/temporal_difference.py`. [Lesson
# 14](14_neuroevolution.ipynb) learns with no gradient at all.
#
# - Richard Sutton, "Learning to Predict by the Methods of Temporal Differences" (1988), which has
#   the random walk.
# - Gerald Tesauro, "Temporal Difference Learning and TD-Gammon" (1995).
# - Jonathan Baxter, Andrew Tridgell and Lex Weaver, "Learning to Play Chess Using Temporal
#   Differences" (2000).
#
# Next: [14 · Neuroevolution](14_neuroevolution.ipynb).
