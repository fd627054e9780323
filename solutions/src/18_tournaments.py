# %% [markdown]
# # 18 · Tournaments
#
# **Is my agent really better, or was it lucky?** Each dot below is the share won in a match of 20
# games, between two players who are *exactly* as good as each other. Run the cell
# (**Shift+Enter**), and press **Run**. Ignore the bars for now, and see how far the dots stray. Had
# you just changed your agent, would you have believed one of the high ones?

# %% tags=["lab"]
from course_lib.kit import prepare
from course_lib.labs import MatchLab

prepare()
MatchLab()

# %% [markdown]
# In about one match in four, one side takes 13 games or more, which is 65%. Every lesson so far has
# ended by asking whether something helped. This one builds the tools to answer, and then you use
# them on an agent of your own.
#
# - **You will** hold a fair match, say how sure its result is, rate a whole field, and enter a
#   tournament.
# - **You need** a Connect Four search, from [lesson 07](07_alpha_beta.ipynb). Any other lesson may
#   help your project.
# - **It takes** about 75 minutes, and then as long as you like for the project.

# %%
import itertools

import numpy as np
import pandas as pd
from tqdm.auto import tqdm

from course_lib.exercises.tournaments import ex1, ex2, ex3, ex4, ex5, ex6, my_code
from course_lib.experiments import play_game, points_table, ratings
from course_lib.games import ConnectFour
from course_lib.players import connect_four, random_player
from course_lib.search import alphabeta
from course_lib.views import draw_cross_table, show

# %% [markdown]
# ## A fair match
#
# Two things can spoil a match before luck even starts. Moving first is an advantage. And two
# players with no randomness play the same game every time, so a thousand games are one game. So we
# begin from varied **openings**. But some openings are simply won for one side. The cure is to play
# each one twice, with the sides swapped.
#
# Here an opening is four random columns, such as `"4153"`. `play` gives the score of whoever goes
# first: 1 for a win, 0.5 for a draw and 0 for a loss.


# %%
def play(first, second, opening):
    positions = play_game(ConnectFour.parse(opening), first, second)
    outcome = positions[-1].outcome()  # for the player who would move next
    return (1 + outcome * (-1) ** (len(positions) - 1)) / 2


every_opening = ["".join(columns) for columns in itertools.product("1234567", repeat=4)]
openings = np.random.default_rng(0).choice(every_opening, 100, replace=False).tolist()
openings[:5]

# %% [markdown]
# Suppose that, from one opening, whoever goes first always wins. What do the two games add up to?
#
# <details><summary>Answer</summary>
#
# One point each. A lopsided opening cancels itself out, and tells us nothing. It is the openings in
# which one player does better with *both* sides that count.
#
# </details>
#
# **Exercise 1.** Return a list of `a`'s scores, two for each opening: with `a` going first, and
# then with `b` going first.


# %% tags=["exercise:paired_match"]
def paired_match(play, a, b, openings):
    """a's score in each game."""
    # BEGIN ANSWER
    scores = []
    for opening in openings:
        scores.append(play(a, b, opening))
        scores.append(1 - play(b, a, opening))
    return scores
    # END ANSWER


ex1.check(paired_match)

# %% [markdown] tags=["explains:paired_match"]
# `play` speaks for whoever goes first, so the second score must be turned round. A good test of any
# match code is to play something against itself: it should get exactly a half.

# %%
# Stuck? Remove a # and run this cell. Each hint gives more away.
# ex1.hint()
# ex1.solution()

# %% [markdown]
# `medium` looks four plies ahead, and `easy` two. (`my_code` gathers your functions, and lends you
# the library's for any that you have not written.)

# %%
mine = my_code(paired_match)
scores = []
for opening in tqdm(openings):
    scores += list(mine.paired_match(play, connect_four.medium, connect_four.easy, [opening]))
for games in (10, 20, 200):
    print(f"After {games} games, medium has {np.mean(scores[:games]):.0%} of the points.")

# %% [markdown]
# ## How sure are we?
#
# After 20 games `medium` looked much the better, and after 200 it hardly does. There is some true
# share that `medium` would get in a million games. An **interval** is a range that is built so as
# to hold that truth 19 times in 20. The usual one reaches one margin, two standard errors, to each
# side, as in lessons 05 and 09. But after ten wins out of ten it has no width at all, and claims a
# certain 100%. So we first pad the record with two imagined wins and two imagined losses:
#
# $$n = \text{games} + 4 \qquad p = \frac{\text{points} + 2}{n} \qquad \text{margin} = 2\sqrt{\frac{p\,(1 - p)}{n}}$$
#
# You win 14 of 20. Does the interval, from p − margin to p + margin, leave out 0.5?
#
# <details><summary>Answer</summary>
#
# No. Here n is 24 and p is 0.67, so the margin is 0.19. The truth could be anything from 0.47 to
# 0.86. You may be far better, or slightly worse.
#
# </details>
#
# **Exercise 2.** Return the low end and the high end.


# %% tags=["exercise:interval"]
def interval(points, games):
    """Where the true share very likely lies."""
    # BEGIN ANSWER
    n = games + 4
    p = (points + 2) / n
    margin = 2 * np.sqrt(p * (1 - p) / n)
    return p - margin, p + margin
    # END ANSWER


ex2.check(interval)

# %% [markdown] tags=["explains:interval"]
# The margin shrinks with the square root of the games, so halving it takes four times as many.
# Draws and paired openings make real results a little steadier than this assumes, so it errs on the
# safe side.

# %%
# ex2.hint()
# ex2.solution()

# %% [markdown]
# ## Predict, drag, explain
#
# This is the first lab again, with your interval. Call a match **decided** if its interval leaves
# out 50%.

# %% tags=["lab"]
mine = my_code(interval)
MatchLab(mine.interval)

# %% [markdown]
# For each of these, **write down your prediction first**. Then set the controls, let it run for 200
# matches or so, and only then unfold the explanation.
#
# **1.** The players are equal. Raise *games* from 20 to 1600. Do fewer matches look decided?
#
# <details><summary>Explanation</summary>
#
# No. The bars get shorter, but about one in 20 misses, at either length. That is the price of a 95%
# interval. Try 20 useless ideas, and one will seem to work.
#
# </details>
#
# **2.** Set *true share* to 0.55, a good week's work on an engine. How many games does it take
# before most matches notice?
#
# <details><summary>Explanation</summary>
#
# With 100 games, fewer than one match in five does. With 400 it is a toss-up. It takes about 800 to
# notice four times in five.
#
# </details>
#
# **3.** Games are slow, so why not look after every ten, and stop as soon as it is decided? Go back
# to 0.50, with 800 games, and tick *stop when decided*.
#
# <details><summary>Explanation</summary>
#
# Now nearly a third of the matches between *equal* players look decided. Each look is another
# chance for luck to cross the line. Choose the number of games before you start.
#
# </details>
#
# ## An experiment: telling 55% from 50%
#
# Let us pin that number down. `rng.binomial(games, truth)` plays a whole match of weighted coin
# tosses, so we can afford a thousand matches of each length.

# %%
rng, rows = np.random.default_rng(0), []
for truth, games in itertools.product((0.52, 0.55, 0.6), (25, 50, 100, 200, 400, 800, 1600, 3200)):
    for points in rng.binomial(games, truth, 1000):
        rows.append((truth, games, mine.interval(points, games)[0] > 0.5))
trials = pd.DataFrame(rows, columns=["truth", "games", "noticed"])
trials.head(3)

# %% [markdown]
# **Your turn.** `trials.groupby(["games", "truth"])["noticed"].mean()` is the share that noticed.
# Add `.unstack()` for a column for each truth, and `.plot(logx=True, marker="o")`. Where does each
# line pass 0.8?

# %%
# BEGIN ANSWER
noticed = trials.groupby(["games", "truth"])["noticed"].mean().unstack()
ax = noticed.plot(logx=True, marker="o", ylabel="share of matches that notice")
ax.set_xticks(noticed.index, noticed.index)
show(ax, "Three rising curves. The smaller the edge, the further right its curve lies.")
# END ANSWER

# %% [markdown]
# <details><summary>What it shows</summary>
#
# About 200 games for 60%, and 800 for 55%. For 52%, even 3,200 are too few. Half the edge takes
# four times the games.
#
# </details>
#
# ## One number each
#
# With many players we want a ranking, even if not all have met. The **Bradley-Terry** model gives
# each a **rating**, and says that only the gap between two matters. On the Elo scale of chess:
#
# $$\text{expected score} = \frac{1}{1 + 10^{(\text{rival} - \text{rating}) / 400}}$$
#
# Equal ratings expect 0.5. A lead of 100 expects 0.64, and of 400 expects ten points to one.
#
# **Exercise 3.** Return the expected score. Use no `if`, so that it works on arrays too.


# %% tags=["exercise:expected_score"]
def expected_score(rating, rival):
    """The share of the points that `rating` should take from `rival`."""
    # BEGIN ANSWER
    return 1 / (1 + 10 ** ((rival - rating) / 400))
    # END ANSWER


ex3.check(expected_score)

# %% [markdown] tags=["explains:expected_score"]
# It is lesson 12's sigmoid, on another scale. Adding the same number to every rating changes
# nothing, so we are free to make their mean 0.

# %%
# ex3.hint()
# ex3.solution()

# %% [markdown]
# Which ratings fit a table of results best? Those at which nobody is surprised: each player's
# expected points equal the points that they really won. To find them, start everybody at 0, and
# repeat this step:
#
# 1. A player's expected points are the sum, over their rivals, of the games between them × the
#    expected score.
# 2. Their **surprise** is their real points less their expected points, divided by all their games.
# 3. Add 400 × the surprise to their rating.
#
# A beats B by 3 points to 1. Where are they after one step?
#
# <details><summary>Answer</summary>
#
# Each expected 2 points of the 4. A's surprise is (3 − 2) / 4 = 0.25, so it goes to +100, and B to
# −100. Now A expects 3.04, and the next step is tiny.
#
# </details>
#
# **Exercise 4.** `points[i, j]` is what player `i` took from player `j`, so `points + points.T` is
# the games between each pair. Repeat the step 1,000 times, and return the ratings less their mean.
# `expected_score(ratings[:, None], ratings)` gives every pair's at once, and `.sum(axis=1)` adds up
# each row.


# %% tags=["exercise:fit_ratings"]
def fit_ratings(points):
    """A rating for each player, with a mean of 0."""
    # BEGIN ANSWER
    games, ratings = points + points.T, np.zeros(len(points))
    for _ in range(1000):
        expected = games * expected_score(ratings[:, None], ratings)
        surprise = (points - expected).sum(axis=1) / games.sum(axis=1)
        ratings = ratings + 400 * surprise
    return ratings - ratings.mean()
    # END ANSWER


ex4.check(fit_ratings)

# %% [markdown] tags=["explains:fit_ratings"]
# Unlike a plain count of points, this allows for who the rivals were. A player who has won every
# game has no finite rating, and here would just keep creeping up.

# %%
# ex4.hint()
# ex4.solution()

# %% [markdown]
# Here is a **round robin**, in which everyone meets everyone. The three networks are from lesson
# 15. As in lesson 17's cross table, purple means that the row did well against the column.

# %%
field = {"random": random_player, "easy": connect_four.easy, "hard": connect_four.hard}
field |= {name: connect_four.trained(name) for name in ("classic", "coevolved", "evaluation")}
names, mine = list(field), my_code(paired_match, expected_score, fit_ratings)


def round_robin(openings):
    rows = []
    for a, b in tqdm(list(itertools.combinations(names, 2))):
        rows += [(a, b, score) for score in mine.paired_match(play, field[a], field[b], openings)]
    games = pd.DataFrame(rows, columns=["first", "second", "score"])
    return games, points_table(games).loc[names, names].to_numpy()


results, points = round_robin(openings[:20])
show(draw_cross_table(points / 40 + np.eye(6) / 2, names), "The cross table of six players.")

# %% [markdown]
# A rating needs an interval too. The library's `ratings` gives one. Its fit is yours, but drawn
# slightly towards 0, so that even an unbeaten player gets a number. Where two intervals overlap a
# lot, the order may be luck.

# %%
table = ratings(results)
table.assign(yours=pd.Series(np.array(mine.fit_ratings(points)), names)).round()

# %% [markdown]
# Each of the top four overlaps the next, so their order may be luck. `classic` and `random` are far
# behind, and cannot be told apart.
#
# ## Where it breaks: a circle
#
# One number each assumes that if A beats B, and B beats C, then A beats C. Rock, paper and scissors
# do not oblige. Do our players?
#
# **Exercise 5.** Player `i` beats `j` if `points[i, j] > points[j, i]`. Return a list of every
# circle `(i, j, k)` in which `i` beats `j`, `j` beats `k` and `k` beats `i`. List each circle once,
# starting from its lowest number. `itertools.permutations(range(n), 3)` gives every ordered three.


# %% tags=["exercise:find_circles"]
def find_circles(points):
    """Every three players who beat one another in a ring."""
    # BEGIN ANSWER
    beats, circles = points > points.T, []
    for i, j, k in itertools.permutations(range(len(points)), 3):
        if i < j and i < k and beats[i, j] and beats[j, k] and beats[k, i]:
            circles.append((i, j, k))
    return circles
    # END ANSWER


ex5.check(find_circles)

# %% [markdown] tags=["explains:find_circles"]
# No ratings can describe a circle, since each of the three would have to be above the next. The fit
# will not complain. It just gives them similar numbers.

# %%
# ex5.hint()
# ex5.solution()

# %% [markdown]
# Try it on those results. Then hold the tournament again with no openings, so that every game
# starts from the empty board.

# %%
seeker = my_code(find_circles)
for start, won in {"varied openings": points, "the empty board": round_robin([""])[1]}.items():
    circles = [" > ".join(names[i] for i in (*c, c[0])) for c in seeker.find_circles(won)]
    print(f"From {start}:", *circles or ["no circles"], sep="\n    ")

# %% [markdown]
# From the empty board, `classic` beats `hard`, our six-ply search, because it has memorised one win
# as each colour. `hard` beats `coevolved`, and `coevolved` beats `classic`. So "A beats B" is a
# fact about *that pair, under those conditions*. A rating is a summary against one field, so always
# look at the cross table too.
#
# ## Your project
#
# Build the strongest Connect Four agent that you can, from anything in this course, for a clock of
# 100 ms a move. A better evaluation, deepening against the clock, Monte Carlo search, an evolved
# network and a stored list of good first moves are all fair.
#
# **Exercise 6.** Start with any agent that beats a random player, and blocks three in a row. This
# time you may use the library: `alphabeta(state, depth, connect_four.evaluate).move` is its search.
# Return a column, counting from 0. The check does not time it.


# %% tags=["exercise:agent"]
def agent(state):
    """The column to play."""
    # BEGIN ANSWER
    return alphabeta(state, 6, connect_four.evaluate).move
    # END ANSWER


ex6.check(agent)

# %% [markdown] tags=["explains:agent"]
# This is only `hard`, and is the baseline for a project to beat. It uses a small part of its clock,
# so there is plenty of room.

# %%
# ex6.hint()
# ex6.solution()

# %%
entry = my_code(paired_match, interval, agent)
scores = []
for opening in tqdm(openings[:50]):
    scores += list(entry.paired_match(play, entry.agent, connect_four.medium, [opening]))
low, high = entry.interval(sum(scores), len(scores))
print(f"Against medium it scores {np.mean(scores):.0%}, and very likely {low:.0%} to {high:.0%}.")

# %% [markdown]
# To enter, put `agent` and all that it needs, imports included, in one file such as `my_agent.py`.
# If you write it as `agent(state, seconds=0.1, rng=None)`, a tournament gives it its clock, and a
# random generator. A crash, an illegal move or a slow move loses that game. Try it against our
# players first, in a terminal in the course's folder:
#
#     python launch.py tournament my_agent.py --game connect4
#
# Then open `runs/tournament-connect4/index.html`. For another try, add `--resume`. For more games
# and other openings, add `--games 100 --seed 1 --out runs/second`.
#
# Hand in that file, and a report of a page or two. You can write it here, in a new Markdown cell.
#
# | Part | Points | For full points |
# |---|---|---|
# | It works | 20 | No forfeits, and in a paired match with `medium` its whole interval is above 50% |
# | The idea | 20 | You say what you tried and why, and the code can be read |
# | The experiment | 30 | One change is tested alone, in paired games, with the number chosen beforehand |
# | The honesty | 20 | Every score has an interval, from openings that you did not tune on. What failed is reported too. |
# | The tournament | 10 | In the class tournament, its rating is at least that of `hard` |

# %% [markdown]
# ## In your own words
#
# No check reads these, but in a class your instructor may. Back each with something that you ran.
#
# **Question 1.** Your change wins 58 of 100 games. What do you report?

# %% [markdown]
# *Double-click here, and write your answer.*

# %% [markdown]
# **Question 2.** What can a table of ratings hide?

# %% [markdown]
# *Double-click here, and write your answer.*

# %% [markdown]
# ## Recap
#
# - Vary the openings, and play each from both sides.
# - Give every score an interval. Telling 55% from 50% takes about 800 games.
# - Choose the number of games first. Peeking, or trying many ideas, manufactures wins.
# - Ratings sum up a field, and hide its circles.
#
# **Challenges**
#
# 1. Take the mean of each opening's two games, and then two standard errors of those means. How
#    much narrower than `interval` is that?
# 2. Fit ratings to a table in which `hard` and `random` never met. How well do they predict that
#    match?
# 3. Enter an agent in another game, with `--game slider`, `chess` or `battle`. For a battle, write
#    `agent(me, opponent)`, like lesson 17's bot.
#
# **Read more.** The library's fit is in `course_lib/experiments/ratings.py`.
#
# - Ralph Bradley and Milton Terry, "Rank Analysis of Incomplete Block Designs" (1952).
# - Alan Agresti and Brent Coull, "Approximate Is Better than 'Exact' for Interval Estimation of
#   Binomial Proportions" (1998): the two wins and two losses.
# - David Balduzzi and others, "Re-evaluating Evaluation" (2018): what to do about circles.
