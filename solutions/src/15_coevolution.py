# %% [markdown]
# # 15 · Coevolution
#
# **What do networks learn from playing each other, and what do they only memorise?** Your opponent
# here is a neural network that does no search at all. It was evolved until it beat `hard`, our
# six-ply alpha-beta player, as both colours. Run the cell (**Shift+Enter**), and click a column.
# How long can you last?

# %% tags=["lab"]
from course_lib.games import ConnectFour
from course_lib.kit import prepare
from course_lib.labs import CoevolutionLab, GameLab

prepare()
GameLab(ConnectFour(), "you", "classic network")

# %% [markdown]
# You probably won, and quickly. Yet the claim is true: change *you* to *hard* in the menu, press
# Reset and Run, and watch the network win. By the end you will know how both can be so.
#
# - **You will** put a board into a network, breed players against each other, and grade them
#   against perfect play.
# - **You need** networks and genomes, from [lesson 14](14_neuroevolution.ipynb), and minimax, from
#   [lesson 06](06_minimax.ipynb).
# - **It takes** about 90 minutes.

# %%
from dataclasses import replace

import numpy as np
import pandas as pd
from tqdm.auto import tqdm

from course_lib.exercises.coevolution import ex1, ex2, ex3, ex4, ex5, my_code
from course_lib.experiments import exam, play_game, solved_positions, train
from course_lib.players import connect_four
from course_lib.players.connect_four import trained
from course_lib.views import draw_states, show

# %% [markdown]
# ## From a board to a move
#
# A network takes a flat list of numbers. `state.grid()` has 6 rows of 7, the top row first. It
# holds 1 for a disc of the player to move, −1 for the other's, and 0 for an empty cell. We could
# pass in those 42 numbers. But then one weight would have to serve all three cases, and "empty"
# would always count as halfway between "mine" and "theirs".
#
# So each cell gets three inputs: *is it mine, is it theirs, is it empty?* Exactly one of them is 1,
# which is called **one-hot**. A board of just three cells, `[0, 1, -1]`, would become:
#
#     0 0 1   1 0 0   0 1 0
#
# **Exercise 1.** Return the 126 inputs as a flat array. Take the cells row by row from the top,
# which is the order of `state.grid().flat`.


# %% tags=["exercise:encode"]
def encode(state):
    """Three inputs for each cell: mine, theirs, empty."""
    # BEGIN ANSWER
    inputs = []
    for cell in state.grid().flat:
        inputs += [cell == 1, cell == -1, cell == 0]
    return np.array(inputs, float)
    # END ANSWER


ex1.check(encode)

# %% [markdown] tags=["explains:encode"]
# The inputs say mine and theirs, and not yellow and red. So one network can play either colour, and
# what it learns as one serves it as the other.

# %%
# Stuck? Remove a # and run this cell. Each hint gives more away.
# ex1.hint()
# ex1.solution()

# %% [markdown]
# The network has two hidden layers of 126 neurons, and an output for each of the 7 columns. That
# makes 32,893 weights and biases. In place of the sigmoid, its hidden neurons just turn a negative
# total into 0, which is quicker. Its outputs are plain totals, and may be negative.
#
# Nothing stops it from liking a column that is full. Rather than make it learn that rule, we play
# its strongest *legal* column.
#
# **Exercise 2.** `outputs` has 7 numbers. Return the column among `state.moves()` whose output is
# highest. Both number the columns from 0. To index the moves, first make them a `list`.


# %% tags=["exercise:strongest_column"]
def strongest_column(outputs, state):
    """The legal column that the network likes best."""
    # BEGIN ANSWER
    return max(state.moves(), key=lambda column: outputs[column])
    # END ANSWER


ex2.check(strongest_column)

# %% [markdown] tags=["explains:strongest_column"]
# Setting a full column's output to 0 would not do, since all the others may be below 0. Choosing
# among the legal moves has no such trap.

# %%
# ex2.hint()
# ex2.solution()

# %% [markdown]
# Here is the network that you played, with your two functions as its eyes and its hand, against
# `hard`. (`my_code` gathers your functions, and lends you the library's for any that you have not
# written.)

# %%
mine, classic = my_code(encode, strongest_column), trained("classic")


def my_player(state):
    return mine.strongest_column(classic.network(mine.encode(state)), state)


endings = {
    "the network is yellow": play_game(ConnectFour(), my_player, connect_four.hard)[-1],
    "the network is red": play_game(ConnectFour(), connect_four.hard, my_player)[-1],
}
show(draw_states(endings), "Two finished games. The network has won both.")

# %% [markdown]
# ## Losing slowly
#
# How do you breed that? A random network loses every game to a minimax player. If fitness were the
# result, they would all tie, and selection would have nothing to work on. But some lose *later*
# than others. So we count the turns that a network survives, and add a bonus of 25 for a draw or 50
# for a win.
#
# A network plays two games, one as each colour. It loses the first after 7 of its own turns, and
# wins the second on its 12th. Its fitness is the mean: (7 + 12 + 50) / 2 = 34.5. A game has at most
# 21 turns each. Can a loss ever outscore a draw, or a draw a win?
#
# <details><summary>Answer</summary>
#
# No. The longest loss scores 21, a draw 21 + 25 = 46, and the quickest win 4 + 50 = 54. The bonuses
# were chosen so that the hint about survival never overrules what we really want.
#
# </details>
#
# **Exercise 3.** `games` is a list of pairs `(turns, result)`, where the result is −1, 0 or 1.
# Return the fitness.


# %% tags=["exercise:survival"]
def survival(games):
    """The mean of the turns played, with a bonus for a draw or a win."""
    # BEGIN ANSWER
    bonus = {-1: 0, 0: 25, 1: 50}
    return np.mean([turns + bonus[result] for turns, result in games])
    # END ANSWER


ex3.check(survival)

# %% [markdown] tags=["explains:survival"]
# Surviving one more turn usually means blocking one more threat. So this turns a cliff, win or
# lose, into a staircase that mutation can climb a step at a time.

# %%
# ex3.hint()
# ex3.solution()

# %% [markdown]
# This is the recipe `connect4-classic`: 100 networks, each playing those two games against `easy`,
# with lesson 14's elites and mutation. The board replays the champion's games. Press **Run**, and
# leave the sliders alone for now. In the lower chart, *seen* is the champion's score in the games
# that it trains on. *Unseen* is its score against the same opponent, from openings that it has
# never met.

# %% tags=["lab"]
mine = my_code(survival)
CoevolutionLab("connect4-classic", fitness=mine.survival)

# %% [markdown]
# When *seen* is 100%, it wins both games. That took seconds. Now change the *opponent* to
# `medium` or `hard`, turn the speed up, and be a little patient. If a run is stuck for 100
# generations, it starts again with new networks.
#
# ## Did it learn?
#
# A network with no search has beaten a six-ply search. Before we celebrate, one more test.
# **Predict** its score against `hard` if the first five discs are dropped at random. And against
# `easy`, which looks only two plies ahead?
#
# `exam` plays from openings that no training run ever starts from, once from each side. A win
# scores 1 and a draw ½. The **margin** is two standard errors: the true score is very likely within
# it. `greedy` looks just one ply ahead, so it never blocks on purpose.


# %%
def report(player, rivals=("random", "greedy", "easy", "medium", "hard")):
    scores = pd.DataFrame({rival: exam(player, rival, 100)["score"] for rival in rivals})
    return pd.DataFrame({"score": scores.mean(), "margin": 2 * scores.sem()}).round(2).T


report(classic)

# %% [markdown]
# It has collapsed. It even loses a good many games to a player that moves at random.
#
# `hard` has no randomness, and nor has the network. So "two games a generation" were *the same two
# games*, every time. Evolution found a few dozen moves that lead `hard` into a trap, and
# 32,893 weights are plenty to store them. It has memorised two games. The green curve in the lab,
# *unseen*, was saying so all along.
#
# ## Rivals that keep up
#
# We need many different games. Varied openings help. So do varied opponents, and the cheapest
# source of those is the population itself. When players are scored against each other, it is called
# **coevolution**. The rivals are never hopelessly strong, and they get better as you do.
#
# It has a known disease. If rock fills the population, paper takes over, then scissors, and then
# rock again. Everyone is always improving against today's rivals, and nobody gets anywhere. The
# medicine is a **hall of fame**: keep past champions, and make everyone go on beating those too.
#
# **Exercise 4.** Return one list, of `peers` different members of `population` and `famous`
# different members of `hall`, picked with `rng`. If a list is too short, take all of it. The
# members are not numbers, so pick their *places* in the list: `rng.permutation(n)` is 0 to n − 1,
# shuffled.


# %% tags=["exercise:pick_rivals"]
def pick_rivals(population, hall, peers, famous, rng):
    """Some of today's players, and some past champions."""
    # BEGIN ANSWER
    today = [population[i] for i in rng.permutation(len(population))[:peers]]
    past = [hall[i] for i in rng.permutation(len(hall))[:famous]]
    return today + past
    # END ANSWER


ex4.check(pick_rivals)

# %% [markdown] tags=["explains:pick_rivals"]
# We pick once in each generation, and everybody meets those same rivals from the same openings. So
# nobody wins by an easy draw, and next time the test is different.

# %%
# ex4.hint()
# ex4.solution()

# %% [markdown]
# In the recipe `connect4`, each network meets six peers, six famous players and six *fixed
# rivals*, who are `random`, `easy` and `greedy` in turn. Each brings a random opening. As in lesson
# 14, it breeds from the average of its elites.
#
# It also has better senses. A **threat** is an empty cell that would complete a four. To see one
# from 126 cells, a network must find each of the 69 lines of four by itself. So we tell it six
# things about each column. For each side: would a disc there make four, would a disc just above it,
# and how many new threats would it make? It has no hidden layer, and it still has to find out what
# to *do* about any of that.

# %% tags=["lab"]
mine = my_code(survival, pick_rivals)
yours = {"fitness": mine.survival, "pick_rivals": mine.pick_rivals}
CoevolutionLab("connect4", **yours)

# %% [markdown]
# Here *unseen* is the score against the last name in the *opponent* menu, which starts as `greedy`.
# For each of these, **write down your prediction first**. Then set the sliders, press Reset and
# Run, and only then unfold the explanation.
#
# **1.** Just run it, for 200 generations. Will the best fitness rise, as it did before?
#
# <details><summary>Explanation</summary>
#
# At first it does. Then it levels off and jumps about, while *unseen* goes on climbing. Most of the
# rivals are improving too, so a steady fitness can hide real progress. In coevolution fitness is
# *relative*, and you need a fixed yardstick to see whether anyone is getting better.
#
# </details>
#
# **2.** Set *fixed rivals* to 0. Now they only ever play each other, and they all start out
# clueless. Can they learn?
#
# <details><summary>Explanation</summary>
#
# Yes, nearly as well. Among clueless players, one that takes a win when it sees one does better.
# Once all do that, one that blocks does better. Each step makes the rivals for the next.
#
# </details>
#
# **3.** Set *opponent* to `easy`, *fixed rivals* to 1, *peers* and *hall of fame* to 0, and untick
# *varied openings*. It still has the good senses.
#
# <details><summary>Explanation</summary>
#
# *Seen* soon reaches 100%, and *unseen* stays low. Good senses make learning possible, but
# evolution still takes the cheapest way to a high score, and two games are cheap to memorise.
#
# </details>
#
# ## An experiment: which change mattered?
#
# We changed both the senses and the games. To tell them apart, try all four pairs, with four seeds
# each. The exam is against `medium`, which none of them has ever met.

# %%
games = {
    "two fixed games": {"opponent": "easy", "fixed": 1, "peers": 0, "famous": 0, "varied": False},
    "coevolution": {},
}
cases = [(senses, kind) for senses in ("cells", "columns") for kind in games]
rows = []
for seed in tqdm(range(4)):
    for senses, kind in cases:
        run = train("connect4", seed, 120, senses=senses, population=50, **games[kind], **yours)
        rows.append((senses, kind, seed, exam(run.champion, "medium", 100)["score"].mean()))
scores = pd.DataFrame(rows, columns=["senses", "games", "seed", "score"])
scores.head(4)

# %% [markdown]
# **Your turn.** Group `scores` by `["senses", "games"]`, and give the column `"score"` to
# `.agg(["mean", "sem"])`. `sem` is the standard error.

# %%
# BEGIN ANSWER
scores.groupby(["senses", "games"])["score"].agg(["mean", "sem"]).round(3)
# END ANSWER

# %% [markdown]
# <details><summary>What it shows</summary>
#
# It takes both. Varied games take away the reward for memorising, and good senses put something
# better within reach. From bare cells, a short run learns almost nothing that carries over. Even
# the best of the four is far behind `medium`.
#
# </details>
#
# ## Let search do the tactics
#
# We have been asking a network to find, by trial and error, what minimax gets for free. So divide
# the work. Alpha-beta looks ahead, and the network only *judges* the positions at the leaves, with
# a single output. It sees 14 counts, such as how many lines of four each side has begun and could
# still finish, and on which rows their threats lie.
#
# That is the recipe `connect4-search`. It trains only against its peers and its hall of fame, and
# never meets a minimax player. Here is a short live run, searching two plies. Then we give that
# network four plies, the same as `medium`, so that only the evaluations differ.

# %%
short = train(
    "connect4-search", 0, 80, pick_rivals=mine.pick_rivals, workers=2, progress=True
).champion
report(replace(short, depth=4), ["easy", "medium"])

# %% [markdown]
# After those few seconds it is about level with `medium`. Here are three **saved** runs: `classic`
# is the one that you played, `coevolved` is a longer run of `connect4`, and `evaluation` is some
# minutes of `connect4-search`, at four plies.

# %%
players = {name: trained(name) for name in ("classic", "coevolved", "evaluation")}
reports = {name: report(player) for name, player in tqdm(players.items())}
means, margins = (pd.DataFrame({n: r.iloc[i] for n, r in reports.items()}) for i in (0, 1))
ax = means.plot.bar(yerr=margins, rot=0, ylim=(0, 1.15), xlabel="rival", ylabel="score (0 to 1)")
ax.legend(ncols=3)
show(ax, "Three networks against five rivals. The evaluation inside a search is far the best.")

# %% [markdown]
# The saved evaluation beats `medium` at equal depth, so it judges positions better than the one
# that we wrote by hand.
#
# ## Grade it against the truth
#
# A match says only who is better. But Connect Four is solved, so we can ask how often a player is
# *right*. `solved_positions()` has 500 middle games in which the choice matters. Each is a pair
# `(state, outcomes)`. `outcomes` is a dict from each legal column, counting from 0, to its result
# under perfect play: −1, 0 or 1, for the player to move.

# %%
positions = solved_positions()
state, outcomes = positions[0]
title = "red to move" if state.plies() % 2 else "yellow to move"
show(draw_states({title: state}), "A Connect Four position from the middle of a game.")
outcomes

# %% [markdown]
# **Exercise 5.** `choose(state)` gives a column. It is right if no other column has a better
# outcome. Return the share of `positions` in which it is right.


# %% tags=["exercise:grade"]
def grade(choose, positions):
    """The share of the positions in which the chosen column is as good as any."""
    # BEGIN ANSWER
    right = []
    for state, outcomes in positions:
        right.append(outcomes[choose(state)] == max(outcomes.values()))
    return np.mean(right)
    # END ANSWER


ex5.check(grade)

# %% [markdown] tags=["explains:grade"]
# Several columns may be equally good, so compare outcomes and not columns. Unlike a match, this
# test does not depend on any opponent's weak spots.

# %%
# ex5.hint()
# ex5.solution()

# %%
mine, rng = my_code(grade), np.random.default_rng(0)
everyone = players | {"medium": connect_four.medium}
grades = {"random": mine.grade(lambda state: rng.choice(list(state.moves())), positions)}
for name, player in tqdm(everyone.items()):
    grades[name] = mine.grade(lambda state, player=player: player(state).move, positions)
grades = pd.Series(grades)
pd.DataFrame({"right": grades, "margin": 2 * np.sqrt(grades * (1 - grades) / 500)}).round(2)

# %% [markdown]
# The conqueror of `hard` is no better than chance. And even the best here goes wrong often
# enough to lose to a perfect player. Try it yourself. To keep a network of your own, use
# `short.save("mine.json")`, and `connect_four.NetworkPlayer.load` to get it back.

# %% tags=["lab"]
GameLab(ConnectFour(), "you", "evaluation network")

# %% [markdown]
# ## In your own words
#
# No check reads these, but in a class your instructor may. Back each with something that you ran.
#
# **Question 1.** How can a network beat `hard`, and lose to `easy`?

# %% [markdown]
# *Double-click here, and write your answer.*

# %% [markdown]
# **Question 2.** What is a hall of fame for?

# %% [markdown]
# *Double-click here, and write your answer.*

# %% [markdown]
# ## Recap
#
# - A fixed opponent with no randomness is a fixed exam paper. Evolution will learn the answers.
# - Coevolution supplies rivals at the right level. A hall of fame stops it from forgetting.
# - Its fitness is relative, so measure progress against something that stays still.
# - Let search do what search is good at, and evolve the judgement.
#
# **Challenges**
#
# 1. Is the hall of fame needed here? Compare `famous=0, peers=12` with the usual recipe, over
#    enough seeds to tell.
# 2. Let `connect4-search` see the bare board, with `senses="cells"`. How far behind does it fall?
# 3. Write a `pick_rivals` that always takes the newest champions, which are last in the hall. Do
#    its players forget how to beat the old ones?
#
# **Read more.** The recipes are in `course_lib/experiments/coevolution.py`.
#
# - Daniel Hillis, "Co-evolving Parasites Improve Simulated Evolution as an Optimization Procedure"
#   (1990).
# - Christopher Rosin and Richard Belew, "New Methods for Competitive Coevolution" (1997): the hall
#   of fame.
# - Kumar Chellapilla and David Fogel, "Evolving an Expert Checkers Playing Program without Using
#   Human Expertise" (2001).
#
# Next: [16 · NEAT](16_neat.ipynb).
