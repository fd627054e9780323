# %% [markdown]
# # 05 · Evolution strategies
#
# **What if we evolve a distribution, and the fitness is noisy?** Noisy means partly luck, as any
# Tetris score is. This Tetris board is half the usual height. On the right is a decent player,
# tuned by hand. On the left is one that was trained by the method of this lesson. They get the same
# pieces. Run the cell (**Shift+Enter**), and see who lasts.

# %% tags=["lab"]
from course_lib.kit import prepare
from course_lib.labs import CloudLab, TetrisEvolution, TetrisWatch
from course_lib.players.tetris import evolved

prepare()
by_hand = {"holes": -2, "roughness": -4, "total_height": -1}
names = ("evolved", "by hand")
TetrisWatch(evolved(), by_hand, names=names, height=10, speed="30 keys/s", playing=True)

# %% [markdown]
# The one on the left beats the best published player that we know of for this board. The method
# that made it has no parents, no children and no crossover, and it fits in three lines.
#
# - **You will** write the cross-entropy method, see it fail and mend it, and learn how far to trust
#   a score.
# - **You need** Python and a little NumPy. [Lesson 04](04_evolving_heuristics.ipynb) explains how
#   weights play Tetris.
# - **It takes** about 90 minutes.

# %%
import numpy as np
import pandas as pd
from tqdm.auto import tqdm

from course_lib.evolution import CMA, CMASettings
from course_lib.exercises.evolution_strategies import ex1, ex2, ex3, ex4, ex5, my_code
from course_lib.experiments import saved_result, train
from course_lib.games.landscapes import hill, ridge
from course_lib.players.tetris import BCTS, DT_10, DT_20, play_games
from course_lib.views import draw_clouds, show

# %% [markdown]
# ## A cloud instead of a family
#
# When a population of weights has evolved for a while, it is a blob of points. Two things describe
# that blob well: where its middle is, and how wide it is. An **evolution strategy** keeps only that
# description, and draws a fresh population from it in every generation.
#
# Our cloud is a **normal distribution**, the bell curve. For each weight it has a **mean**, its
# middle, and a **standard deviation**, which we will call its **spread**. About two points in three
# fall within one spread of the mean. The square of the spread is the **variance**.
#
# Try one generation with a pencil, for a single weight. We draw six points from a cloud with a mean
# of 0 and a spread of 3, and score them:
#
# | point | −4 | −2 | 0 | 1 | 2 | 4 |
# |---|---|---|---|---|---|---|
# | score | 10 | 25 | 40 | 55 | 70 | 90 |
#
# Pick the best two, the **elites**. Unlike lesson 02's, they do not live on: the next cloud is just
# the one that fits them. What are its mean and spread? What would worry you, if the best weight of
# all is 20?
#
# <details><summary>Answer</summary>
#
# The elites are 2 and 4. Their mean is 3, and each is 1 away from it, so the spread is 1. The cloud
# has moved the right way. But it is a third as wide, so its next step will be shorter. Keep that
# worry in mind.
#
# </details>
#
# *Sample, pick the elites, refit.* That is the **cross-entropy method**, or CEM. (The name comes from
# a measure of how well a distribution fits some points. You will not need it.)
#
# **Exercise 1.** `mean` and `spread` are arrays, with a number for each weight. Return `count` points,
# one in each row. `rng.normal(size=(rows, columns))` gives a table of random numbers with a mean of 0
# and a spread of 1.


# %% tags=["exercise:sample"]
def sample(mean, spread, count, rng):
    """`count` random points from the cloud."""
    # BEGIN ANSWER
    return mean + spread * rng.normal(size=(count, len(mean)))
    # END ANSWER


ex1.check(sample)

# %% [markdown] tags=["explains:sample"]
# Start with a round cloud at the origin, stretch each column by its own spread, and slide it to the
# mean. NumPy applies both short arrays to every row of the table.

# %%
# Stuck? Remove a # and run this cell. Each hint gives more away.
# ex1.hint()
# ex1.solution()

# %% [markdown]
# **Exercise 2.** `scores` has a number for each row of `points`. Return the `keep` rows with the
# highest scores, in any order. `np.argsort(scores)` lists the rows' numbers from worst to best.


# %% tags=["exercise:pick_elites"]
def pick_elites(points, scores, keep):
    """The best few points."""
    # BEGIN ANSWER
    return points[np.argsort(scores)[::-1][:keep]]
    # END ANSWER


ex2.check(pick_elites)

# %% [markdown] tags=["explains:pick_elites"]
# Only the order of the scores is used. One freak score of a million lines earns its owner a place
# among the elites, and no more say than any other elite.

# %%
# ex2.hint()
# ex2.solution()

# %% [markdown]
# **Exercise 3.** Return the next cloud's mean and spread, each an array with a number for every
# column of `elites`. The spread is $\sqrt{\text{variance} + \text{noise}}$, where `noise` is a number
# that we will leave at 0 for now. It is not the luck in the scores, but width that we add on
# purpose. `elites.var(axis=0)` is the variance of each column.


# %% tags=["exercise:refit"]
def refit(elites, noise):
    """The mean and the spread of the cloud that fits these points."""
    # BEGIN ANSWER
    return elites.mean(axis=0), np.sqrt(elites.var(axis=0) + noise)
    # END ANSWER


ex3.check(refit)

# %% [markdown] tags=["explains:refit"]
# Each weight gets its own spread, so the cloud can be sure of one while it still explores another.
# Variances add when independent randomness is added, which is why the noise goes under the root.

# %%
# ex3.hint()
# ex3.solution()

# %% [markdown]
# ## Your cloud climbs
#
# With only two weights, x and y, we can draw the score as a map. `hill` gives each point's height,
# and the star is the summit, at 100. Here is the whole method. (`my_code` gathers your functions, and
# lends you the library's for any that you have not written.) Follow the yellow elites from left to
# right.

# %%
mine = my_code(sample, pick_elites, refit)


def climb(noise):
    rng, album = np.random.default_rng(0), {}
    mean, spread = np.array([-7.0, -7.0]), np.array([1.5, 1.5])
    for generation in range(16):
        points = np.array(mine.sample(mean, spread, 100, rng))
        elites = np.array(mine.pick_elites(points, hill(points), 10))
        mean, spread = map(np.array, mine.refit(elites, noise))
        if generation in (0, 2, 6, 15):
            album[f"generation {generation}: height {hill(mean):.0f}"] = points, elites
    return draw_clouds(hill, album)


show(climb(noise=0), "The cloud moves a little way uphill, shrinks to a dot, and stops.")

# %% [markdown]
# ## The trap: a cloud that collapses
#
# It stopped low on a smooth slope! There is no lesser peak to be caught on, and your code has no
# bug. Why did it stop?
#
# <details><summary>Why</summary>
#
# The elites are always a thin slice from the uphill edge of the cloud, so they are narrower than the
# cloud was. And the cloud can only move about as far as it is wide. Each step is a fraction of the
# last, as in 1 + ½ + ¼ + …, and such steps never get far. The method grows *certain* because it has
# been selective, and not because it has arrived.
#
# </details>
#
# The cure is the `noise` in your `refit`. With 0.3 added to the variance, the spread can never fall
# below √0.3, or about 0.55.

# %%
show(climb(noise=0.3), "The cloud keeps its width, and walks all the way up to the summit.")

# %% [markdown]
# ## Predict, drag, explain
#
# This lab runs your three functions. The dashed ring is the next cloud, two spreads out from its
# centre. Click the map to start somewhere else.

# %% tags=["lab"]
mine = my_code(sample, pick_elites, refit)
lab = CloudLab(sample=mine.sample, pick_elites=mine.pick_elites, refit=mine.refit)
lab

# %% [markdown]
# For each of these, **write down your prediction first**. Then try it, and only then unfold the
# explanation.
#
# **1.** Press Run and let it collapse. Now raise *added noise* to 0.1. Can a dead cloud come back?
#
# <details><summary>Explanation</summary>
#
# At once. Noise gives it a width again, and so a step. The price is that it never settles: at the
# summit it stays that wide.
#
# </details>
#
# **2.** Keep that noise, and choose the landscape *two peaks*. Which peak does it reach? How much
# noise does it take to leave?
#
# <details><summary>Explanation</summary>
#
# The nearer, lower one, and it stays there until the cloud is wide enough for several points to land
# high on the other. That takes the slider's largest noise, 10. Noise cures collapse cheaply, but a
# local peak only at a price: even on the summit, most points are then far from it.
#
# </details>
#
# **3.** Go back to the *hill*, with noise at 0.1. Set *luck in scores* to 20, which adds a random
# error to every score, press Reset, and raise the speed. Will the *best* curve still tell you how high the cloud is?
#
# <details><summary>Explanation</summary>
#
# No. The best score is far above the centre's true height, and ends up above 100, where no point on
# the map is. The winner is mostly whoever was luckiest. Yet the cloud still climbs, slowly, because
# it moves to the *average* of many elites.
#
# </details>
#
# ## Tetris, as researchers play it
#
# Now nine weights in place of two, and lines in place of height. Researchers use a simple version of
# the game, and so does `play_games`. Pieces drop straight down, there is no look at the next one,
# and a piece that sticks out of the top ends the game before any row is cleared. They often use a
# 10 × 10 board, because on 10 × 20 a good player's game lasts for tens of millions of lines.
#
# They have also found better features than lesson 04's:
#
# | Feature | What it measures |
# |---|---|
# | `landing_height` | How high the piece came to rest |
# | `eroded_cells` | Rows cleared, times the piece's own cells that went with them |
# | `row_transitions`, `column_transitions` | How often filled and empty alternate, across and up |
# | `holes`, `rows_with_holes`, `hole_depth` | Covered gaps, the rows that they spoil, and the cells above them |
# | `fast_wells` | Narrow shafts; deep ones count for much more |
# | `diversity` | How many kinds of small step the surface has (no relation to a population's diversity) |
#
# Here is your code on that game: 100 points a generation, five games each, a first spread of 10, and
# a noise of 4. In a 2015 paper, Scherrer and his colleagues report **3,000 lines** for this method.
# Press **Run**, and give it a minute. The champion on show is the cloud's centre. Is it better
# or worse than the *mean* curve, which averages the points round it?

# %% tags=["lab"]
mine = my_code(sample, pick_elites, refit)
steps = {"sample": mine.sample, "pick_elites": mine.pick_elites, "refit": mine.refit}
training = TetrisEvolution("tetris-cem", **steps)
training

# %% [markdown]
# Pause it, and run this cell to test the centre on 40 new games. After ten generations or so it
# is usually past the paper's figure, and well above the *mean* curve: each point is the centre plus a
# random error, and errors mostly hurt.

# %%
lines = play_games(training.champion, games=40, height=10, seed=1)["lines"]
print(f"After generation {len(training.history) - 1}, the centre clears {lines.mean():,.0f} lines.")

# %% [markdown]
# ## How far can you trust a score?
#
# That was only 40 games. Here are 2,000, all by one published player, DT-10. They take a while, so
# this is a **saved** result. Look at how wide it is.

# %%
published = saved_result("tetris_published")  # a row a game, and a column a player
ax = published["DT-10"].plot.hist(bins=50)
ax.set(xlabel="lines in one game", ylabel="games")
show(ax, "Short games are the most common, and a long tail stretches past 30,000 lines.")
published["DT-10"].agg(["mean", "std", "min", "max"]).round()

# %% [markdown]
# The standard deviation, `std`, is as large as the mean. A game ends when a bad run of pieces turns
# up, and that can happen at any time. So one game says almost nothing. The mean of $n$ games is
# steadier, but only by $\sqrt{n}$. About 19 times in 20, it is within this **margin** of the truth:
#
# $$\text{margin} = \frac{2 \times \text{standard deviation}}{\sqrt{n}}$$
#
# The mean, plus or minus the margin, is called a **95% interval**.
#
# **Exercise 4.** `lines` holds the result of each game. Return the margin of their mean. `np.std`
# gives the standard deviation.


# %% tags=["exercise:margin"]
def margin(lines):
    """How far the mean of these games may be from the player's true mean."""
    # BEGIN ANSWER
    return 2 * np.std(lines) / np.sqrt(len(lines))
    # END ANSWER


ex4.check(margin)

# %% [markdown] tags=["explains:margin"]
# The square root is the bad news: half the margin costs four times the games. In Tetris, 100 games
# are good to about 20%, and it takes 10,000 to get to 2%.

# %%
# ex4.hint()
# ex4.solution()

# %% [markdown]
# Now we can check someone else's science. Three players' weights and scores have been published: BCTS,
# DT-10 and DT-20 (the last two were trained for boards 10 and 20 high). We play 60 games of each, live, and put them beside the saved 2,000 and the paper's figure.

# %%
plus_or_minus = ex4.use(margin)


def summary(lines):
    return f"{np.mean(lines):,.0f} ± {plus_or_minus(np.array(lines)):,.0f}"


players = {"BCTS": BCTS, "DT-10": DT_10, "DT-20": DT_20}
live = {name: play_games(w, 60, height=10)["lines"] for name, w in tqdm(players.items())}
table = {"60 games": pd.DataFrame(live).apply(summary), "2,000 games": published.apply(summary)}
pd.DataFrame(table).loc[list(players)].assign(paper=["3,800", "5,000", "4,300"])

# %% [markdown]
# With 2,000 games, all three are within 5% of the paper, so our game and features match theirs. With
# 60 games the intervals overlap, and you could not even say which player is best.
#
# ## The lucky champion
#
# If 60 games cannot rank three players, what does evolution see with only a few? Here are 100
# candidates, each DT-10 with its weights nudged. Each plays **one** game, on a board 6 rows high to
# save time. We take the winner, and **re-test** it on 300 games that it has never seen.

# %%
rng = np.random.default_rng(0)
candidates = [{name: w + rng.normal(0, 3) for name, w in DT_10.items()} for _ in range(100)]


def mean_lines(number, games, seed):
    return play_games(candidates[number], games, height=6, seed=seed)["lines"].mean()


scores = np.array([mean_lines(number, 1, seed=100 + number) for number in range(100)])
winner = scores.argmax()
print(f"Candidate {winner} won, with {scores[winner]:.0f} lines.")
print(f"On unseen games it averages {mean_lines(winner, 300, seed=1):.0f}.")

# %% [markdown]
# The champion was mostly lucky. Pick the highest of many scores that are partly luck, and you pick
# the most *luck*. So never report the score that won the contest. Report a re-test.
#
# A re-test can also choose better. It would be costly to test all hundred well, so hold a final.
#
# **Exercise 5.** Take the `finalists` candidates with the highest `scores`. Call `replay(number)` once
# for each, which gives its score on new games. Return the number of the one that does best *on those*.


# %% tags=["exercise:retest"]
def retest(scores, replay, finalists):
    """The number of the finalist that does best on new games."""
    # BEGIN ANSWER
    final = np.argsort(scores)[::-1][:finalists]
    fresh = [replay(number) for number in final]
    return final[np.argmax(fresh)]
    # END ANSWER


ex5.check(retest)

# %% [markdown] tags=["explains:retest"]
# The first scores chose the finalists, so they are all too high and are left out. The final's top
# score is a little lucky in its turn, so the figure to report comes from a third set of games.

# %%
# ex5.hint()
# ex5.solution()

# %%
chosen = ex5.use(retest)(scores, lambda number: mean_lines(number, 50, seed=2), 10)
print(f"The final chose candidate {chosen}. It averages {mean_lines(chosen, 300, seed=1):.0f}.")

# %% [markdown]
# A much better player, for 500 more games. (With other seeds, the first winner sometimes wins again.)
#
# ### The same pieces for all
#
# Those candidates each had their own pieces, so some had an easier game. The usual remedy is to deal
# everyone the same ones, as a seed does in `play_games`. How much luck does that remove? We nudge
# DT-10 by more and more, and play it against the original on the same 500 games. A **correlation** of
# 1 means that they share all their luck, and 0 that they share none.

# %%
original = play_games(DT_10, 500, height=6, seed=3)["lines"]
shared = {}
for size in (0, 0.01, 0.1, 0.3, 1):
    nudged = {name: w + rng.normal(0, size) for name, w in DT_10.items()}
    shared[size] = original.corr(play_games(nudged, 500, height=6, seed=3)["lines"])
pd.Series(shared, name="correlation").rename_axis("nudge").round(2).to_frame().T

# %% [markdown]
# For near twins the same pieces remove much of the luck. But once two players make one different move
# their boards differ, and a piece that saves one can sink the other. So it is worth doing, since it is
# free, but it is no substitute for more games. And deal *new* pieces in each generation, or you will
# breed a specialist in those few games.
#
# ## A cloud that can tilt
#
# Your cloud has a spread for each axis, so it can stretch sideways or upwards, but never diagonally.
# That hurts when weights must change *together*. **CMA-ES** (covariance matrix adaptation) also learns
# the cloud's tilt, and widens it when several steps go the same way, so it needs no added noise.
#
# There is no need to write this one. `CMA` wraps Nikolaus Hansen's `cma` package in the two calls that
# all our optimisers have: `ask` for points, and `tell` their scores.

# %%
optimiser, album = CMA([-7, -7], CMASettings(population=100, spread=1), seed=0), {}
for generation in range(16):
    points = optimiser.ask()
    optimiser.tell(ridge(points))
    if generation in (0, 4, 8, 15):
        album[f"generation {generation}: height {ridge(optimiser.mean):.0f}"] = points, []
show(draw_clouds(ridge, album), "The cloud stretches along a diagonal ridge, and runs up it.")

# %% [markdown]
# Run the map lab's cell again, choose the *ridge*, and try your method there. Then switch *method*.
# With little noise your cloud creeps, because only a very short step stays on the ridge.
#
# ## An experiment: does any of this matter in Tetris?
#
# We train three methods on 10 seeds each, on the low board, with the same number of games. Each
# champion is then re-tested on 100 unseen games.

# %%
methods = {
    "CEM, no noise": ("tetris-cem", {"noise": 0}),
    "CEM, noise 4": ("tetris-cem", {"noise": 4}),
    "CMA-ES": ("tetris-cma", {}),
}
rows = []
for seed in tqdm(range(10)):
    for method, (recipe, settings) in methods.items():
        run = train(recipe, seed, generations=30, height=6, population=40, games=1, **settings)
        tested = play_games(run.champion, 100, height=6, seed=1)["lines"].mean()
        record = run.history["best"].max()
        rows.append({"method": method, "seed": seed, "record": record, "tested": tested})
results = pd.DataFrame(rows)

# %% [markdown]
# **Your turn.** `results.groupby("method")["record"].agg(summary)` gives each method's mean record in
# training, with your margin. Run it, and then do the same for `"tested"`. Which should you publish?

# %%
# BEGIN ANSWER
results.groupby("method")[["record", "tested"]].agg(summary)
# END ANSWER

# %%
ax = results.plot.scatter("tested", "method", s=40, alpha=0.6, figsize=(7.5, 2.2))
ax.set(xlabel="mean lines on unseen games (a dot a seed)", ylabel="", xlim=0, ylim=(-0.5, 2.5))
show(ax, "For each of the three methods, ten dots that show its champions' tested scores.")

# %% [markdown]
# <details><summary>What it shows</summary>
#
# Publish *tested*. Records average over five times what a champion can really do. Without noise,
# CEM does worse, by about as much as the two margins together: probably real, but worth more seeds.
# Between CEM with noise and CMA-ES, ten seeds show no difference at all. CMA-ES wins on a smooth
# ridge, but here the luck in the scores matters more than the shape of the cloud.
#
# </details>
#
# ## Past the record
#
# The player in the first lab came from this method, with 14 features, five of them our own. Here it
# is against DT-10, on the same 10,000 games, none of which it met in training. This is a saved result.

# %%
duel = saved_result("tetris_duel")
duel["difference"] = duel["evolved"] - duel["DT-10"]
duel.apply(summary)

# %% [markdown]
# The difference is many times its margin, so it is not luck. As in lesson 04, the gain came from
# better *features*. On the full 10 × 20 board, we stopped each of its games after a million lines.

# %% [markdown]
# ## In your own words
#
# No check reads these, but in a class your instructor may. Back each with something that you ran.
#
# **Question 1.** Why can the cloud stop before it reaches the top?

# %% [markdown]
# *Double-click here, and write your answer.*

# %% [markdown]
# **Question 2.** Why does the best of 100 players do worse when it is tested again?

# %% [markdown]
# *Double-click here, and write your answer.*

# %% [markdown]
# ## Recap
#
# - An evolution strategy moves a cloud: sample, pick the elites, refit.
# - Selection shrinks the cloud whether or not it has arrived. Add noise, or use CMA-ES.
# - The best of many scores is mostly luck. Re-test on unseen games, and give a margin.
#
# **Challenges**
#
# 1. Noise helps early and blurs late. In `climb`, make it fade: `noise * (1 - generation / 15)`. Does
#    it still reach the summit? Start with more noise. How tight can you make the last cloud?
# 2. Is a budget better spent on points or on games? In the experiment, compare `population=200,
#    games=1` with `population=40, games=5`.
# 3. `print(evolved())` lists its features, and `course_lib/players/tetris/features.py` defines them.
#    Pass them as `features=[...]` to `train`, leaving out one
#    at a time. Which would it miss most? Mind your margins.
#
# **Read more.** Your three functions are at the top of `course_lib/evolution/cross_entropy.py`.
#
# - István Szita and András Lőrincz, "Learning Tetris Using the Noisy Cross-Entropy Method" (2006).
# - Christophe Thiery and Bruno Scherrer, "Improvements on Learning Tetris with Cross Entropy" (2009):
#   BCTS.
# - Bruno Scherrer and others, "Approximate Modified Policy Iteration and its Application to the Game
#   of Tetris" (2015): DT-10, DT-20, and the scores quoted here.
# - Nikolaus Hansen, "The CMA Evolution Strategy: A Tutorial" (2016).
#
# Next, the search unit: [06 · Minimax](06_minimax.ipynb).
