# %% [markdown]
# # 17 · Battle bots
#
# **Does an arms race make better fighters, and how would we know?** You are the blue bot. Your
# opponent moves and shoots at random. Each of you has five lives. Run the cell (**Shift+Enter**),
# set the speed to *half*, and click the picture. **← →** turn, **↑ ↓** move, **A** and **D** step
# sideways, and **Space** shoots. **Esc** pauses, and frees the keys.

# %% tags=["lab"]
from course_lib.kit import prepare
from course_lib.labs import BattleEvolution, BattleLab, BattleReplay

prepare()
BattleLab("you", "random")

# %% [markdown]
# Now choose *turret* in the orange menu, which stands still and aims, and keep stepping sideways.
# Then try *evolved*. That one was bred by NEAT, and never met a bot that somebody had taught to
# aim. It learned in an **arms race**: each new trick of its relatives forced a better one.
#
# - **You will** write a bot, give a network its eyes, catch a curve that lies, and build three
#   measures that do not.
# - **You need** NEAT, from [lesson 16](16_neat.ipynb). [Lesson 15](15_coevolution.ipynb) helps.
# - **It takes** about 90 minutes.

# %%
import numpy as np
import pandas as pd
from tqdm.auto import tqdm

from course_lib.exercises.neat_self_play import ex1, ex2, ex3, ex4, ex5, ex6, my_code
from course_lib.experiments import Roster, saved_result, train
from course_lib.games.battle import relative
from course_lib.players.battle import LADDER, evolved, fight
from course_lib.views import draw_cross_table, plot_band, show

# %% [markdown]
# ## A bot is a function
#
# Time moves in **ticks**, which in this game are 75 ms. In each, a bot is told about itself and its
# opponent: `me.x`, `me.y`, `me.heading`, `me.lives` and `me.bullets`, and the same for `opponent`.
# It answers with four things:
#
# | `shoot` | `x_speed` | `y_speed` | `turn` |
# |---|---|---|---|
# | True or False | To its right, in pixels | Forwards, in pixels | To its right, in degrees |
#
# The last three run from −15 to 15, and anything more counts as 15. A bot can have five bullets in
# flight. A battle is won by taking all five lives. It is a draw after a minute, or after ten
# seconds in which nobody shoots, or nobody moves.
#
# Everything that a bot does is from its own point of view, so that is how to think. `relative(me,
# x, y)` gives a place as two numbers: how far it is to my **right**, and how far **ahead**. If the
# opponent is at (100, 100) in those terms, which way should I turn, and how far? And at (−100, 0)?
#
# <details><summary>Answer</summary>
#
# The first is 45 degrees to the right. The second is straight to my left, a turn of −90. This angle
# is the opponent's **bearing**. In general it is `np.degrees(np.arctan2(right, ahead))`.
#
# </details>
#
# **Exercise 1.** Write a bot that beats one which moves and shoots at random. Turning to face it
# and shooting is enough.


# %% tags=["exercise:my_bot"]
def my_bot(me, opponent):
    """Return (shoot, x_speed, y_speed, turn)."""
    # BEGIN ANSWER
    right, ahead = relative(me, opponent.x, opponent.y)
    turn = np.degrees(np.arctan2(right, ahead))
    return abs(turn) < 10, 0, ahead - 200, turn
    # END ANSWER


ex1.check(my_bot)

# %% [markdown] tags=["explains:my_bot"]
# It asks for the whole turn, and gets 15 degrees of it in each tick. It shoots only when it is
# nearly on target, which saves its five bullets, and it closes to 200 pixels.

# %%
# Stuck? Remove a # and run this cell. Each hint gives more away.
# ex1.hint()
# ex1.solution()

# %% [markdown]
# Here it is. Try it against the others in the orange menu: the `hunter` closes in, and the `dodger`
# also steps away from bullets. (`my_code` gathers your functions, and lends you the library's for
# any that you have not written.)

# %% tags=["lab"]
mine = my_code(my_bot)
BattleLab(mine.my_bot, "random")

# %% [markdown]
# ## What a network sees
#
# You had `relative` and `arctan2`. A network that is given raw coordinates must discover all that
# trigonometry by mutation. So we do some of it first, and hand it a **grid** of squares. The bot is
# in the middle, and the grid turns with it, so *ahead* is always the top. A square holds 1 for the
# opponent, −1 for one of its bullets, and otherwise 0.
#
# With `squares` of them along each side, each `square` pixels wide, a thing at (`right`, `ahead`)
# is in
#
# $$\text{row} = \lfloor \text{squares}/2 - \text{ahead}/\text{square} \rfloor \qquad \text{column} = \lfloor \text{squares}/2 + \text{right}/\text{square} \rfloor$$
#
# where ⌊ ⌋ means *round down*. Take 5 squares of 100 pixels. Where is the bot itself? And a thing
# 110 to the right and 190 ahead?
#
# <details><summary>Answer</summary>
#
# The bot is at (0, 0), so in row 2 and column 2. The other is in row ⌊0.6⌋ = 0 and column ⌊3.6⌋ =
# 3: the top row, just right of the middle.
#
# </details>
#
# **Exercise 2.** Return the grid, as an array. Each row of `opponent.bullets` is `x, y, dx, dy`.
# Leave out whatever is off the grid. If the opponent shares a square with a bullet, show the
# opponent. `int(np.floor(x))` rounds down.


# %% tags=["exercise:see_grid"]
def see_grid(me, opponent, squares, square):
    """What is around me: 1 for the opponent, and -1 for its bullets."""
    # BEGIN ANSWER
    grid = np.zeros((squares, squares))
    things = [(x, y, -1) for x, y, dx, dy in opponent.bullets] + [(opponent.x, opponent.y, 1)]
    for x, y, value in things:
        right, ahead = relative(me, x, y)
        row = int(np.floor(squares / 2 - ahead / square))
        column = int(np.floor(squares / 2 + right / square))
        if 0 <= row < squares and 0 <= column < squares:
            grid[row, column] = value
    return grid
    # END ANSWER


ex2.check(see_grid)

# %% [markdown] tags=["explains:see_grid"]
# "The opponent is ahead and to the right" now lights the same square wherever the bot is, and
# whichever way it faces. So one link, from that square to the turn, is a whole rule.

# %%
# ex2.hint()
# ex2.solution()

# %% [markdown]
# This is the *grid network*, a **saved** NEAT network with 121 inputs, looking through your grid.
# Its four outputs run from 0 to 1, so we stretch the last three. Press **Run**. Then change blue to
# *network*, which is the same network through the library's grid, to see what it senses.

# %% tags=["lab"]
eyes, classic = my_code(see_grid), evolved("battle-classic")


def through_my_grid(me, opponent):
    shoot, x, y, turn = classic.network(np.ravel(eyes.see_grid(me, opponent, 11, 80)))
    return shoot > 0.5, 30 * x - 15, 30 * y - 15, 30 * turn - 15


BattleLab(through_my_grid, classic)

# %% [markdown]
# ## What is a battle worth?
#
# Each of 100 genomes fights five battles a generation, and its scores are added up. For the first
# ten generations its rival is the random bot. After that it is a random member of the population.
# Only the first bot of a battle is scored.
#
# | | Points |
# |---|---|
# | Always | 20 for each hit that it made |
# | If it lost | 1 for each second that it survived |
# | If it won | 100, and 10 for each life left, and 1 for each second left |
#
# **Exercise 3.** `result.outcome` is 1 for a win, 0 for a draw and −1 for a loss. There are also
# `result.hits`, `.lives`, `.seconds` and `.seconds_left`. Return the score.


# %% tags=["exercise:battle_score"]
def battle_score(result):
    """The points for one battle."""
    # BEGIN ANSWER
    score = 20 * result.hits
    if result.outcome == -1:
        score += result.seconds
    if result.outcome == 1:
        score += 100 + 10 * result.lives + result.seconds_left
    return score
    # END ANSWER


ex3.check(battle_score)

# %% [markdown] tags=["explains:battle_score"]
# Hits give a hopeless beginner something to climb. A loser should lose slowly, and a winner should
# win quickly. Notice that a draw pays nothing for time, so hiding is no way to make a living.

# %%
# ex3.hint()
# ex3.solution()

# %% [markdown]
# This is the recipe `battle-classic`, with your score. It follows a design that is often seen,
# which also adds the generation's number to every fitness, as a reward for having lasted. Here is a
# short run, with small battles of two lives. Is it learning?

# %%
mine = my_code(battle_score)
quick = {"fitness": mine.battle_score, "population": 30, "battles": 1, "lives": 2, "warm_up": 0}
quick |= {"squares": 5, "square": 160, "time_limit": 20}
mystery = train("battle-classic", 0, 300, progress=True, blind=True, **quick).history
ax = mystery.plot(x="generation", y=["best", "mean"], ylabel="fitness (points)")
show(ax, "The best and the mean fitness both rise steadily for 300 generations.")

# %% [markdown]
# ## Where it breaks: a curve that lies
#
# It is as handsome a curve as any in this course. But look at the code again. `blind=True` shuffles
# the scores before breeding, so the parents are picked at random. *Nobody can have learned
# anything.*
#
# **Your turn.** Take the bonus off again. Plot `mystery["mean"] - mystery["generation"]`, with
# `.plot(ylim=(0, 200))`.

# %%
# BEGIN ANSWER
ax = (mystery["mean"] - mystery["generation"]).plot(ylim=(0, 200))
ax.set(xlabel="generation", ylabel="mean fitness, less the bonus (points)")
show(ax, "Without the bonus, the mean fitness is flat.")
# END ANSWER

# %% [markdown]
# The whole rise was the bonus. It goes to everyone alike, so it cannot even change who breeds.
#
# So leave it out, and trust the curve? No. In **self-play**, which lesson 15 called coevolution,
# the rivals are the population itself, so one bot's win is another's loss. If everybody becomes
# twice as good, the mean fitness may not move at all. So this curve can rise when nobody learns,
# and stay flat when all do. We need measures that stand still.
#
# ## Three honest measures
#
# The first is a **ladder**: a few fixed bots, from the hopeless to the very hard. Ours is `LADDER`,
# the names `random`, `turret`, `hunter` and `dodger`. Only the first is ever met in training.
#
# **Exercise 4.** `fight(bot, rival, battles)` gives a table with a row for each battle. Its column
# `["outcome"]` is 1 where `bot` won. Return a dict with the share of the battles won against each
# rival.


# %% tags=["exercise:climb_ladder"]
def climb_ladder(bot, rivals, battles):
    """For each rival's name, the share of the battles that the bot wins."""
    # BEGIN ANSWER
    shares = {}
    for rival in rivals:
        shares[rival] = np.mean(fight(bot, rival, battles)["outcome"] == 1)
    return shares
    # END ANSWER


ex4.check(climb_ladder)

# %% [markdown] tags=["explains:climb_ladder"]
# The rungs never change, so a number means the same in generation 500 as in generation 5. Several
# rungs are needed, because a share of 0 or of 1 shows no progress.

# %%
# ex4.hint()
# ex4.solution()

# %% [markdown]
# Now for a real run. The recipe `battle` differs in three ways:
#
# - It has no bonus, and a simpler score: 2 a hit, 1 a life left, and 5 for a win. So five perfect
#   battles make 100.
# - Its rivals are the random bot, its peers, and a **hall of fame** of past champions.
# - In place of the grid it has ten senses that we call `keen`: the opponent's bearing (also
#   magnified, for fine aim), its distance, whether it is in the sights and how far its own aim is
#   off; how near a bullet is, and which way to step from it; where the arena's centre is; and its
#   own bullets in flight.
#
# We save the run in a folder, which keeps the best bots of every generation. With `resume=True`,
# running the cell again costs nothing. Compare its fitness with your ladder's verdict on the ten
# best of every fourth generation.

# %%
mine, folder = my_code(climb_ladder), "runs/lesson-17"
run = train("battle", 0, 61, battles=5, out=folder, resume=True, progress=True)
generations = range(0, 61, 4)
rosters = [Roster.load(folder, generation) for generation in generations]  # the fittest is first
shares = [mine.climb_ladder(roster[rank], LADDER, 20) for roster in rosters for rank in range(10)]
ladder = pd.DataFrame(shares, np.repeat(generations, 10)).groupby(level=0).mean()
ax = run.history.plot(x="generation", y=["best", "mean"], ylabel="fitness (points)")
show(ax, "Fitness drops when self-play begins, and then wanders with no trend.")
ax = ladder.plot(xlabel="generation", ylabel="share of battles won")
show(ax, "The ten best come to beat three of the four rungs of the ladder.")

# %% [markdown]
# The mean fitness *falls* in generation 10, when the easy rival gives way to real ones, and then it
# goes nowhere. The ladder tells the true story: they learn to beat bots that they have never met,
# though not the dodger.
#
# A ladder runs out, though. Once a bot wins everything, or nothing, on each rung, we are blind
# again. The run's own champions make a ladder that grows as they do. So let every champion fight
# every other.
#
# **Exercise 5.** `score(a, b)` is `a`'s share of the points against `b`, from 0 to 1. Return a
# square array with bot `i`'s score against bot `j` in row `i` and column `j`. Battles are slow, so
# call it only once for each pair: if `a` gets 0.7, then `b` gets 0.3. A bot scores 0.5 against
# itself.


# %% tags=["exercise:cross_table"]
def cross_table(bots, score):
    """Each bot's score against each other."""
    # BEGIN ANSWER
    table = np.full((len(bots), len(bots)), 0.5)
    for i in range(len(bots)):
        for j in range(i):
            table[i, j] = score(bots[i], bots[j])
            table[j, i] = 1 - table[i, j]
    return table
    # END ANSWER


ex5.check(cross_table)

# %% [markdown] tags=["explains:cross_table"]
# The two halves of the table mirror each other. It still takes n × (n − 1) / 2 matches, which is
# why we use only every fourth champion.

# %%
# ex5.hint()
# ex5.solution()

# %% [markdown]
# If there was an arms race, later beats earlier. Then everything below the diagonal is purple, for
# a win.


# %%
def points(a, b):
    return (fight(a, b, 20)["outcome"].mean() + 1) / 2  # a draw counts a half


champions = [roster[0] for roster in rosters]
table = np.array(my_code(cross_table).cross_table(champions, points))
ax = draw_cross_table(table, generations, "the champion of generation")
show(ax, "A heat map that is mostly purple below the diagonal, with a few orange squares.")

# %% [markdown]
# Mostly it is. But look for dark orange squares down there. (A pale one may be luck, in only 20
# battles.) Each is a champion that loses to an earlier one. It was bred to beat the rivals of its
# day, and may have forgotten an older trick.
#
# **Exercise 6.** Boil that down to one curve. For each champion after the first, return its mean
# score against all the champions *before* it: its hall of fame. `table[i, :3]` is the first three
# numbers of row `i`.


# %% tags=["exercise:against_the_hall"]
def against_the_hall(table):
    """For champions 1, 2, 3..., the mean score against those who came earlier."""
    # BEGIN ANSWER
    return [table[i, :i].mean() for i in range(1, len(table))]
    # END ANSWER


ex6.check(against_the_hall)

# %% [markdown] tags=["explains:against_the_hall"]
# The hall gets stronger too, so this curve need not rise. Staying well above 0.5 is what progress
# looks like, and sinking to 0.5 means that it has stopped.

# %%
# ex6.hint()
# ex6.solution()

# %%
hall = pd.Series(np.array(my_code(against_the_hall).against_the_hall(table)), generations[1:])
ax = hall.plot(marker="o", ylim=(0, 1), xlabel="generation", ylabel="score against the hall")
ax.axhline(0.5, color="grey")
show(ax, "The score against all earlier champions is nearly always above a half.")

# %% [markdown]
# Numbers say who won, and watching says how. Pick any generation of that run, and any two of its
# best. A bot that was carried over from the generation before shows its previous fitness, and a
# child shows *new*. Notice how far the same bot's two scores can differ. Any run that you make with
# `train("battle", out="runs/mine")` appears in the menu too.

# %% tags=["lab"]
BattleReplay("runs")

# %% [markdown]
# ## Predict, drag, explain
#
# Here they train while you watch. The lower chart is a small exam on two rungs of the ladder. Press
# **Run**.

# %% tags=["lab"]
BattleEvolution("battle", battles=5)

# %% [markdown]
# For each of these, **write down your prediction first**. Then set the control, press Reset and Run
# for 40 generations or so, and only then unfold the explanation. Put each control back afterwards.
#
# **1.** Tick *breed blindly*. Will the champions now lose to the random bot?
#
# <details><summary>Explanation</summary>
#
# Mostly not. A champion is the best of 100, and with senses this keen some random networks happen
# to circle and shoot. Now and then one even beats the hunter. So the score to beat is that of blind
# luck, and not zero. What real breeding adds is that nearly *every* champion wins.
#
# </details>
#
# **2.** Set *bullet speed* to 120, which is four times the usual. Which chart will change?
#
# <details><summary>Explanation</summary>
#
# Only the lower one: they now seldom beat the hunter. It aims at where its opponent *is*, so moving
# sideways used to be enough, and now a bullet arrives too soon for that. The fitness chart looks
# just as it did, because everyone in the population has the same new problem.
#
# </details>
#
# ## An experiment: does the grid help?
#
# We claimed that a grid is easier to learn from than raw coordinates. To test that we need a curve
# that can be trusted, so these runs only ever fought the random bot, with no bonus. They are
# **saved** runs of `battle-classic`, ten seeds for each kind of senses. Each line is the median, in
# a band that holds the middle half.

# %%
runs = saved_result("battle_senses")
show(plot_band(runs, "mean", by="senses"), "Keen senses learn fastest, then the grid, then raw.")

# %% [markdown]
# **Your turn.** `vs_random` and `vs_turret` are the champion's share of wins. Keep the rows with
# `runs[runs["generation"] >= 30]`. Group them by `"senses"`, choose those two columns, and take the
# `mean()`.

# %%
# BEGIN ANSWER
late = runs[runs["generation"] >= 30]
late.groupby("senses")[["vs_random", "vs_turret"]].mean().round(2)
# END ANSWER

# %% [markdown]
# <details><summary>What it shows</summary>
#
# The claim holds: the grid learns faster than raw coordinates, and gets further. But neither can
# touch the turret, which kills in two seconds. A square is four times as wide as a bot's radius,
# which is a poor sight to aim through. Ten keen senses beat 121 coarse ones.
#
# </details>
#
# Last, where do you stand? `evolved()` is a saved run of `battle`, some minutes long.

# %%
mine = my_code(my_bot, climb_ladder)
bots = {"yours": mine.my_bot, "grid network": classic, "evolved": evolved()}
pd.DataFrame({name: mine.climb_ladder(bot, LADDER, 20) for name, bot in tqdm(bots.items())}).T

# %% [markdown]
# ## In your own words
#
# No check reads these, but in a class your instructor may. Back each with something that you ran.
#
# **Question 1.** Give two ways in which a self-play fitness curve can mislead.

# %% [markdown]
# *Double-click here, and write your answer.*

# %% [markdown]
# **Question 2.** What does an orange square below the diagonal mean?

# %% [markdown]
# *Double-click here, and write your answer.*

# %% [markdown]
# ## Recap
#
# - Put the world to a network from its own point of view, and as sharply as the task needs.
# - In self-play, fitness is relative. Its curve can rise with no learning, and stay flat with a
#   lot.
# - Run a control in which learning is impossible, and see whether your curve can tell.
# - Measure against a fixed ladder, and against the past. A cross table shows what was forgotten.
#
# **Challenges**
#
# 1. Improve `my_bot` until it beats the dodger. Where will it be when your bullet gets there? A
#    bullet flies 30 pixels a tick. To find the dodger's speed, keep its last place in a dict
#    outside your function.
# 2. Train with no hall of fame, `famous_share=0`, in another folder, and draw its cross table. Does
#    it forget more? Try several seeds before you say.
# 3. Give the arena a wall, with `walls=[[380, 200, 420, 400]]`. No sense shows it. Can they still
#    learn?
#
# **Read more.** The rules are in `course_lib/games/battle/`, and the recipes in
# `course_lib/experiments/battle.py`.
#
# - Dave Cliff and Geoffrey Miller, "Tracking the Red Queen" (1995): the cross table of champions.
# - Kenneth Stanley and Risto Miikkulainen, "Competitive Coevolution through Evolutionary
#   Complexification" (2004): NEAT in a duel of robots.
# - Karl Sims, "Evolving 3D Morphology and Behavior by Competition" (1994).
#
# Next: [18 · Tournaments](18_tournaments.ipynb).
