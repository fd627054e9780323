# %% [markdown]
# # 12 · Learning from games
#
# **Can a table of old games teach an evaluation?** Nobody told this opponent how to play Slider. It
# has only studied a thousand games between two players who moved *at random*. You are blue (H),
# and must get your pieces off the **right** edge before orange (V) gets its own off the **top**. A
# piece steps forwards or sideways. Run the cell (**Shift+Enter**), and click a small arrow.

# %% tags=["lab"]
from course_lib.experiments import exam, sweep, train
from course_lib.games import Slider
from course_lib.kit import prepare
from course_lib.labs import GameLab, WeightsLab
from course_lib.search import alphabeta

prepare()
studied = train("slider-regression", generations=1, games=1000).champion


def student(state):
    return alphabeta(state, 3, studied)


GameLab(Slider(), "you", student)

# %% [markdown]
# It races, and it gets in your way. How did it learn that from players who did neither?
#
# - **You will** fit two models to a table of games, play them, and catch a test that lies.
# - **You need** to know what an evaluation is, from [lesson 06](06_minimax.ipynb). The pandas
#   that you must write is explained as it comes.
# - **It takes** about 80 minutes.

# %%
import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.spatial import KDTree
from tqdm.auto import tqdm

from course_lib.exercises.learning_from_games import ex1, ex2, ex3, ex4, ex5, my_code
from course_lib.players.slider import EQUAL, FEATURES, Weights, as_weights, read_games, record_games
from course_lib.views import show

# %% [markdown]
# ## A row for every position
#
# An evaluation counts some **features** of a position, multiplies each by a **weight**, and adds
# them up. The Slider player of [lesson 09](09_iterative_deepening.ipynb) had six weights that we
# chose by hand: 1 for progress, 0.5 for blocking and for in path, and 0 for the rest.
#
# | Feature | For the player to move, less the same for the opponent |
# |---|---|
# | `progress` | Steps made towards the far edge |
# | `blocking` | Opposing pieces that have one of yours directly in front |
# | `pieces_off` | Pieces that have left the board |
# | `unblocked` | Pieces with nothing in their way, anywhere ahead |
# | `moves_made` | The moves that this player has made. This one is not a difference. |
# | `in_path` | Your pieces that lie anywhere ahead of an opposing piece |
#
# What we want from an evaluation is a forecast of who will win. So let us collect some examples.
# This cell plays 1,000 random games, and writes a row for every position to a file beside the
# notebook. `result` is how that game ended **for the player to move**: 1 for a win, 0 for a draw,
# −1 for a defeat. That is why it changes sign from row to row.

# %%
record_games(1000, "random", seed=0).to_csv("slider_games.csv", index=False)
table = read_games("slider_games.csv")
print(f"{len(table):,} rows")
table.loc[30:35]  # these rows

# %% [markdown]
# You can open that file in a spreadsheet. `read_games` will still read it after it has been saved
# with semicolons, decimal commas or empty rows, or else it says which line is wrong.
#
# Look before you fit. As a reminder, `groupby` gathers the rows that have the same value in one
# column, and `mean` averages each group. If progress matters, the mean result should rise with it.

# %%
close = table[table["progress"].abs() <= 10]  # the rows in which that is true
by_progress = close.groupby("progress")["result"].mean()
ax = by_progress.plot(marker="o", xlabel="lead in progress (steps)", ylabel="mean result (−1 to 1)")
show(ax, "The mean result for each lead in progress. It rises in an S shape.")

# %% [markdown]
# It does, although these players never *tried* to lead. One game is mostly luck, but the luck
# averages out, and what remains is what the position was worth. Notice the S shape, too. We will
# come back to it.
#
# **Your turn.** Show the mean result for each value of `pieces_off`. Does a piece that is off look
# valuable? Remember your answer.

# %%
# BEGIN ANSWER
table.groupby("pieces_off")["result"].mean().round(2)
# END ANSWER

# %% [markdown]
# ## The weights that miss by least
#
# Take one feature, and three positions:
#
# | `progress` | `result` |
# |---|---|
# | 2 | 1 |
# | −1 | −1 |
# | 1 | −1 |
#
# A weight of 0.5 predicts 1, −0.5 and 0.5. It misses by 0, 0.5 and 1.5. We square the misses, so
# that they cannot cancel, and take their mean: (0 + 0.25 + 2.25) / 3 = 0.83. A number like this,
# which says how bad some weights are, is called a **loss**, though no game need be lost. Is a
# weight of 1 better or worse? What about 0?
#
# <details><summary>Answer</summary>
#
# A weight of 1 misses by 1, 0 and 2, for a loss of 1.67. A weight of 0 misses by 1 each time, for a
# loss of 1. The best is between them, at ⅓. No weight gets every row right, because the third game
# was lost from ahead.
#
# </details>
#
# **Exercise 1.** `features` is an array with a row for each position and a column for each feature.
# `features @ weights` gives the weighted sum of every row at once. Return the mean squared miss.


# %% tags=["exercise:squared_error"]
def squared_error(weights, features, results):
    """How far the weighted sums are from the results."""
    # BEGIN ANSWER
    misses = features @ weights - results
    return np.mean(misses**2)
    # END ANSWER


ex1.check(squared_error)

# %% [markdown] tags=["explains:squared_error"]
# Squaring makes one large miss cost more than several small ones. It also makes the loss a smooth
# bowl, with a single lowest point that is easy to find.

# %%
# Stuck? Remove a # and run this cell. Each hint gives more away.
# ex1.hint()
# ex1.solution()

# %% [markdown]
# To **fit** a model is to find the weights with the least loss. SciPy's `minimize` does the
# looking. It takes a function of one array, and a place to start. It feels which way is downhill,
# and goes that way until the ground is flat. It returns a report, in which `.x` is where it
# stopped. Here `bowl` takes two arguments, so we wrap it in a `lambda` that takes only the first:


# %%
def bowl(point, centre):
    return np.sum((point - centre) ** 2)


minimize(lambda point: bowl(point, [3, -1]), np.zeros(2)).x.round(3)

# %% [markdown]
# **Exercise 2.** Return the weights that make `loss(weights, features, results)` least. Start from
# all zeros, with one weight for each column of `features`.


# %% tags=["exercise:fit"]
def fit(loss, features, results):
    """The weights with the least loss."""
    # BEGIN ANSWER
    start = np.zeros(features.shape[1])
    report = minimize(lambda weights: loss(weights, features, results), start)
    return report.x
    # END ANSWER


ex2.check(fit)

# %% [markdown] tags=["explains:fit"]
# The table stays fixed while the weights vary, so we hand `minimize` a function of the weights
# alone. Since the loss is a parameter, this one function will fit both of our models.

# %%
# ex2.hint()
# ex2.solution()

# %% [markdown]
# Fitting a weighted sum by its squared error is called **linear regression**. (`my_code` gathers
# your functions, and lends you the library's for any that you have not written.)

# %%
mine = my_code(squared_error, fit)
features, results = table[list(FEATURES)].to_numpy(float), table["result"].to_numpy()
linear = mine.fit(mine.squared_error, features, results)
pd.Series(linear, FEATURES).round(3)

# %% [markdown]
# Look at `pieces_off`. By itself, one piece off was worth about 0.4 of a result. Yet its weight is
# only 0.02, which is less than that of one step of progress. Why?
#
# <details><summary>Answer</summary>
#
# A weight says what one more of that feature is worth *if the others stay the same*. A player with
# more pieces off usually has more progress too, and `progress` has already taken the credit for
# that. So a feature can foretell wins and still add nothing.
#
# </details>
#
# ## Chances, not scores
#
# A straight line is the wrong shape for that S. It must go on rising, so for a big lead it predicts
# a result of more than 1, and is punished for being *too right*. Better to predict the **chance**
# of winning. We keep the weighted sum, and squash it with the **sigmoid**:
#
# $$\text{chance} = \frac{1}{1 + e^{-\text{sum}}}$$
#
# A sum of 0 gives ½. A sum of 2 gives 0.88, and −2 gives 0.12. No sum gives more than 1.
#
# **Exercise 3.** Return an array with the chance for each row. `np.exp(x)` is $e^x$.


# %% tags=["exercise:win_chance"]
def win_chance(weights, features):
    """For each row, the chance that the player to move wins."""
    # BEGIN ANSWER
    sums = features @ weights
    return 1 / (1 + np.exp(-sums))
    # END ANSWER


ex3.check(win_chance)

# %% [markdown] tags=["explains:win_chance"]
# The sigmoid never changes which of two sums is higher. So a search can go on using the plain sum,
# and will choose the very same moves.

# %%
# ex3.hint()
# ex3.solution()

# %% [markdown]
# A forecast of a chance needs its own loss. If you said 90% and won, that is no surprise. If you
# said 90% and lost, you gave what happened only 10%. The **log loss** charges you −log of the
# chance that you gave to what happened: 0.11 in the first case, and 2.3 in the second.
#
# Count a win as 1 point, a draw as ½ and a defeat as 0. Then one formula covers all three:
#
# $$\text{cost} = -\,\text{points} \times \log(\text{chance}) - (1 - \text{points}) \times \log(1 - \text{chance})$$
#
# **Exercise 4.** Return the mean cost of the rows, using your `win_chance` and `np.log`. `results`
# are still −1, 0 and 1. A chance can round to exactly 0 or 1, and log 0 is infinite, so first keep
# it inside with `np.clip(chance, 1e-9, 1 - 1e-9)`.


# %% tags=["exercise:log_loss"]
def log_loss(weights, features, results):
    """How surprised these weights are by the results."""
    # BEGIN ANSWER
    chance = np.clip(win_chance(weights, features), 1e-9, 1 - 1e-9)
    points = (results + 1) / 2
    return np.mean(-points * np.log(chance) - (1 - points) * np.log(1 - chance))
    # END ANSWER


ex4.check(log_loss)

# %% [markdown] tags=["explains:log_loss"]
# The way to pay least is to be honest. If you win 70% of some kind of position, then forecasting
# 70% costs less than forecasting anything else.

# %%
# ex4.hint()
# ex4.solution()

# %% [markdown]
# That is **logistic regression**. Here are both models' forecasts, over the results themselves.
# Doubling a chance and taking away 1 puts it on the results' scale. Watch the two ends.

# %%
mine = my_code(squared_error, fit, win_chance, log_loss)
logistic = mine.fit(mine.log_loss, features, results)
chances = np.array(mine.win_chance(logistic, features))
forecasts = table.assign(linear=features @ linear, logistic=2 * chances - 1)  # two more columns
curves = forecasts.groupby("progress")[["result", "linear", "logistic"]].mean().loc[-12:12]
ax = curves.plot(style=["o", "--", "-"], xlabel="lead in progress (steps)")
ax.set_ylabel("mean result (−1 to 1)")
show(ax, "The results rise in an S. The logistic model follows it, and the linear one cannot.")

# %% [markdown]
# ## Can it play?
#
# A good fit is not what we were after. We want good *moves*. `exam` gives two sets of weights the
# same search, three plies deep, and plays them from 200 **openings**, each a few random first
# moves, once from each side. No training run in this course starts from those openings. A win
# scores 1 and a draw ½.
#
# The rival has all six weights equal. The **margin** is two standard errors: the true score is very
# likely within that of the one measured.


# %%
def report(weights, rival):
    scores = exam(weights, rival)["score"]
    return {"score": scores.mean(), "margin": 2 * scores.sem()}  # sem: the standard error


players = {"linear": linear, "logistic": logistic, "set by hand": Weights()}
pd.DataFrame({name: report(weights, EQUAL) for name, weights in players.items()}).round(2)

# %% [markdown]
# Both models beat equal weights clearly, and neither is far behind the weights that we tuned by
# hand. Here are your own logistic weights, in blue, against the hand-set ones. Press **Run**.


# %% tags=["lab"]
def learned(state):
    return alphabeta(state, 3, as_weights(logistic))


def by_hand(state):
    return alphabeta(state, 3, Weights())


GameLab(Slider(), learned, by_hand, speed="10 moves/s")

# %% [markdown]
# ## Predict, drag, explain
#
# One table is one roll of the dice. This lab plays a fresh table again and again, fits it with your
# code, and examines the weights. Press **Run**.


# %% tags=["lab"]
def my_model(features, results):
    return mine.fit(mine.log_loss, features, results)


WeightsLab("slider-regression", model=my_model, games=30)

# %% [markdown]
# For each of these, **write down your prediction first**. Then move the slider, press Reset and
# Run, and only then unfold the explanation.
#
# **1.** Set *games per fit* to 3. That is still over 200 rows, for only six weights. Is it enough?
#
# <details><summary>Explanation</summary>
#
# No. The weights leap about, and often lose to equal weights. All the rows of one game share one
# result, so three games are more like three facts than 200. The model explains those three with
# whatever feature happens to fit. That is **overfitting**.
#
# </details>
#
# **2.** Set it to 300. Which weight ends up nearest to zero?
#
# <details><summary>Explanation</summary>
#
# `moves_made`. It is the same for the winner and the loser, so it tells nothing about which is
# which. With few games, the model could not know that.
#
# </details>
#
# **3.** Go back to 30, and have the games *played by* the *searcher*. This is a simpler one than
# lesson 09's: it looks three plies ahead, and knows only that progress is good. What happens to the
# weight of `progress`?
#
# <details><summary>Explanation</summary>
#
# It roughly doubles. Good players throw fewer leads away, so the same lead means a higher chance. A
# model learns what a position is worth *to the players in the table*.
#
# </details>
#
# ## An experiment: must the teachers be good?
#
# It is often said that random games teach nothing useful, and that better games cost too much. Let
# us test both halves. The *70/30* player goes forwards 70% of the time. The *searcher* plays one
# move in five at random, so that its games differ. `sweep` and `train` speak evolution's language:
# one fit is a *generation*, and its weights are the *champion*.
#
# `sweep` fits each kind of table, at three sizes, with eight seeds each. In its rows, `best` is the
# score against equal weights.

# %%
grid = {"players": ["random", "70/30", "searcher"], "games": [10, 100, 1000]}
fits = sweep("slider-regression", grid, seeds=8, generations=1, progress=True)
score = fits.groupby(["games", "players"])["best"]
means, margins = score.mean().unstack(), 2 * score.sem().unstack()  # a column for each teacher
ax = means.plot.bar(yerr=margins, rot=0, ylim=(0, 1), ylabel="score against equal weights")
ax.legend(ncols=3)
show(ax, "Scores for three kinds of teacher and three sizes of table, with error bars.")

# %% [markdown]
# **Your turn.** What did they cost? Take the rows with `fits[fits["games"] == 1000]`, group them by
# `"players"`, and show the `median()` of `"seconds"`. That is the time to play the games, fit them
# and examine the fit.

# %%
# BEGIN ANSWER
fits[fits["games"] == 1000].groupby("players")["seconds"].median().round(2)
# END ANSWER

# %% [markdown]
# Last, a match. Each seed's pupil of the searcher plays that seed's pupil of each of the others.


# %%
def pupil(players, seed):
    return train("slider-regression", seed, 1, players=players, games=1000).champion


duels = []
for seed in tqdm(range(6)):
    well_taught = pupil("searcher", seed)
    rivals = {players: pupil(players, seed) for players in ("random", "70/30")}
    duels.append({name: exam(well_taught, w, 100)["score"].mean() for name, w in rivals.items()})
duels = pd.DataFrame(duels)
pd.DataFrame({"the searcher's pupil scores": duels.mean(), "margin": 2 * duels.sem()}).round(2)

# %% [markdown]
# <details><summary>What it shows</summary>
#
# Both halves are wrong, for this game. Random games teach a good deal, if there are enough of them.
# The searcher's games do teach more, and their pupil wins the match. But they cost little more,
# because the search is compiled, and random games last twice as long and leave twice as many rows
# to fit. And better is not always more instructive: the 70/30 player beats the random one, and is
# no better a teacher.
#
# Do not stretch this too far. Slider is a race, and a lead helps even a random player. Random chess
# players hardly ever make use of an extra queen.
#
# </details>
#
# ## Where it breaks: a test that lies
#
# Matches are slow in most games, so people test a model on the table itself. They **hold out** some
# rows, fit to the rest, and count how often the model names the winner of the held-out rows. It has
# never seen those rows, so that must be fair. Is it?
#
# Here is a model that does nothing *but* memorise. It finds the most similar row that it has seen,
# and gives that row's result. We test it on a small table, with a quarter of the rows held out at
# random.


# %%
def accuracy(seen, held):
    """The share of `held` whose result is that of the nearest row in `seen`."""
    index = KDTree(seen[list(FEATURES)])  # it finds the nearest row quickly
    _, nearest = index.query(held[list(FEATURES)])
    return np.mean(seen["result"].to_numpy()[nearest] == held["result"])


def split_by_position(table, share, rng):
    is_held = rng.random(len(table)) < share
    return table[~is_held], table[is_held]  # ~ swaps True and False


small = record_games(12, seed=3)
seen, held = split_by_position(small, 0.25, np.random.default_rng(0))
print(f"On the held-out rows: {accuracy(seen, held):.0%}")
print(f"On 200 new games: {accuracy(seen, record_games(200, seed=99)):.0%}")

# %% [markdown]
# The test promised far more than the model can do. A held-out position looks much like the one two
# plies before it, which was *not* held out, and which has the same result. The answer has
# **leaked** into the test. The cure is to hold out whole games.
#
# **Exercise 5.** Pick `round(share * the number of games)` different games with `rng`. Return two
# tables: the rows of all the other games, and then the rows of those. `table["game"].unique()`
# lists the games, `rng.permutation(games)` shuffles them, and `table["game"].isin(some)` says which
# rows belong to some of them.


# %% tags=["exercise:split_by_game"]
def split_by_game(table, share, rng):
    """The rows to fit to, and the rows that are held out."""
    # BEGIN ANSWER
    games = table["game"].unique()
    held = rng.permutation(games)[: round(share * len(games))]
    is_held = table["game"].isin(held)
    return table[~is_held], table[is_held]
    # END ANSWER


ex5.check(split_by_game)

# %% [markdown] tags=["explains:split_by_game"]
# Hold out the thing that will be new when the model is used. Ours will meet new games, and not new
# positions from games whose endings it already knows.

# %%
# ex5.hint()
# ex5.solution()

# %% [markdown]
# One small table may be a fluke, so here are 40. Which test tells the truth?

# %%
mine = my_code(squared_error, fit, win_chance, log_loss, split_by_game)
rng, trials = np.random.default_rng(0), []
new_games = record_games(50, seed=100)
for seed in range(40):
    small = record_games(12, seed=seed)
    seen, held = mine.split_by_game(small, 0.25, rng)
    leaky = accuracy(*split_by_position(small, 0.25, rng))
    trials.append((leaky, accuracy(seen, held), accuracy(seen, new_games)))
trials = pd.DataFrame(trials, columns=["split by position", "split by game", "new games"])
pd.DataFrame({"accuracy": trials.mean(), "margin": 2 * trials.sem()}).round(2)

# %% [markdown]
# The split by game agrees with new games, and the split by position flatters. The leak is worst
# when games are few and the model has room to memorise. Ask it of every result in the next three
# lessons: *did it learn, or did it memorise?*

# %% [markdown]
# ## In your own words
#
# No check reads these, but in a class your instructor may. Back each with something that you ran.
#
# **Question 1.** Why does splitting by position flatter a model?

# %% [markdown]
# *Double-click here, and write your answer.*

# %% [markdown]
# **Question 2.** A feature foretells wins, yet gets a weight near 0. How?

# %% [markdown]
# *Double-click here, and write your answer.*

# %% [markdown]
# ## Recap
#
# - A table of positions and results turns "choose the weights" into "minimise a loss".
# - Linear regression predicts the result. Logistic regression predicts a chance, which has the
#   right shape.
# - Even random games teach, and better games teach more. Count games, and not rows.
# - Test on whole games that the fit never saw, and best of all by playing.
#
# **Challenges**
#
# 1. Fit only to the early positions, `table[table["moves_made"] < 10]`, and then only to the
#    endings. How do the weights differ, and which play better?
# 2. Add a seventh column, such as `progress` times `moves_made`. Does the log loss fall on held-out
#    games, or only on those that you fitted to?
# 3. For the squared error, `scipy.linalg.lstsq(features, results)` finds the bottom of the bowl in
#    one step. Check it against `linear`, and time them both.
#
# **Read more.** The library's fits are in `course_lib/learning/regression.py`. [Lesson
# 13](13_td_leaf.ipynb) learns while it plays, with no table.
#
# - Arthur Samuel, "Some Studies in Machine Learning Using the Game of Checkers" (1959).
# - Michael Buro, "Statistical Feature Combination for the Evaluation of Game Positions" (1995):
#   logistic regression, for Othello.
# - Shachar Kaufman, Saharon Rosset and Claudia Perlich, "Leakage in Data Mining" (2011).
#
# Next: [13 · TD-Leaf](13_td_leaf.ipynb).
