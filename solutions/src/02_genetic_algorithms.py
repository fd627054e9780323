# %% [markdown]
# # 02 · Genetic algorithms
#
# **Can random button presses be bred into a landing?** These hundred landers are blind: each
# follows a random list of key presses. The least bad become parents, and their children fly next.
# Run the cell (**Shift+Enter**) and watch for twenty seconds.

# %% tags=["lab"]
from course_lib.kit import prepare
from course_lib.labs import LanderEvolution, LanderReplay

prepare()
LanderEvolution(playing=True)

# %% [markdown]
# Soon that code will be yours.
#
# - **You will** write a genetic algorithm, find out what its knobs do, and see two ways it fails.
# - **You need** Python and a little NumPy. [Lesson 00](00_start_here.ipynb) shows the controls.
# - **It takes** about 90 minutes.

# %%
import numpy as np
import pandas as pd

from course_lib.exercises.genetic_algorithms import ex1, ex2, ex3, ex4, ex5, ex6, my_code
from course_lib.experiments import sweep, train
from course_lib.games import lander
from course_lib.views import draw_chromosomes, draw_flights, draw_generations, plot_band, show

# %% [markdown]
# ## A flight is a list of numbers
#
# Every quarter of a second, a lander obeys one instruction:
#
# | 0 `·` | 1 `←` | 2 `→` | 3 `↑` | 4 `↖` | 5 `↗` |
# |---|---|---|---|---|---|
# | coast | turn left | turn right | burn | burn, turn left | burn, turn right |
#
# Sixty instructions make a 15-second plan. Borrowing from biology, we call each instruction a
# **gene**, the plan a **chromosome**, and a hundred plans a **population**: an array with a plan in
# each row. A landing is a touchdown on the pad, with a speed and a lean of at most 0.2. Touching
# anything else is a crash.
#
# Why not just guess? `rng` below is a random number generator. Its **seed**, 0, makes it give the
# same numbers every time. Look at how many guesses land.

# %%
rng = np.random.default_rng(0)
guesses = rng.integers(6, size=(20_000, 60))  # whole numbers from 0 to 5

print("The first plan:", lander.arrows(guesses[0]))
print("Landings:", sum(flight.landed for flight in lander.fly_all(guesses)), "of", len(guesses))

guessed = lander.fly_all(guesses[:100])
# show() displays a figure. The text describes it for anyone who cannot see it.
show(draw_flights(guessed), "A hundred random flights fan out, and nearly all end in a crash.")

# %% [markdown]
# None. Yet some failures are better than others: the yellow one came nearest to the pad. Guessing
# throws that knowledge away. A genetic algorithm builds on it.
#
# ## One generation, by hand
#
# Take four plans of six genes, and a toy goal: as many `↑` as possible. A plan's score, its
# **fitness**, is how many it has.
#
# | | A | B | C | D |
# |---|---|---|---|---|
# | plan | `↑ ↑ ↑ · ← →` | `· → ← ↑ · ↑` | `← · · → ↑ ·` | `→ · ← · · →` |
# | fitness | 3 | 2 | 1 | 0 |
#
# We **select** two good parents, say A and B. **Crossover** cuts both at the same place and swaps
# their tails. **Mutation** then changes the odd gene at random. Before you read on: which cut gives the
# fittest child? Could A, B and their children ever make a perfect plan by crossover alone?

# %%
family = {
    "mother (A)": ("↑↑↑·←→", "mmmmmm"),
    "father (B)": ("·→←↑·↑", "ffffff"),
    "first child": ("↑↑↑↑·↑", "mmmfff"),
    "second child": ("·→←·←→", "fffmmm"),
    "first, mutated": ("↑↑↑↑↑↑", "mmmf*f"),
}
show(draw_chromosomes(family), "Two parents swap their last three genes; then one gene mutates.")

# %% [markdown]
# Cutting after the third gene gives a child with fitness 5, better than either parent, and a dud
# with 0. Selection will see to the dud. But neither parent has a `↑` in the fifth place, so no
# crossing will ever put one there. That takes a lucky mutation.
#
# That is the whole algorithm: score, select, cross, mutate, repeat.
#
# ## Fitness: which crash is better?
#
# Score 1 for a landing and 0 for a crash, and everyone scores 0: there is nothing to select. We
# must reward *getting warmer*. A flight reports how it ended:
#
# | | |
# |---|---|
# | `flight.landed`, `flight.crashed` | `True` or `False`. A lander still in the air after 15 seconds has done neither. |
# | `flight.distance` | From the pad's centre, in pixels. The screen is `lander.WIDTH` = 800 wide. |
# | `flight.angle` | The lean, in radians (0.2 is about 11°). Negative is to the left. |
# | `flight.time` | In **ticks**, which are hundredths of a second. |
# | `flight.speed` | In pixels a tick. |
#
# We want it near the pad, upright, and gentle (a long flight that ends slowly), so we add three
# terms. Each `+ 1` stops a division by zero.
#
# $$\text{near} = 800 - \text{distance} \qquad \text{upright} = \frac{500}{|\text{angle}| + 1}
# \qquad \text{gentle} = \frac{\text{time}}{\text{speed} + 1}$$
#
# Why 500, and why such odd units? Compare the terms for a typical random flight, first in our
# units, and then in degrees and seconds.

# %%
distance = np.median([flight.distance for flight in guessed])
angle = np.median([abs(flight.angle) for flight in guessed])
time = np.median([flight.time for flight in guessed])
speed = np.median([flight.speed for flight in guessed])

ours = [800 - distance, 500 / (angle + 1), time / (speed + 1)]
everyday = [800 - distance, 500 / (np.degrees(angle) + 1), (time / 100) / (speed * 100 + 1)]
terms = {"radians and ticks": ours, "degrees and seconds": everyday}
pd.DataFrame(terms, index=["near", "upright", "gentle"]).round(1)

# %% [markdown]
# In our units each term is roughly 400, so each gets a say. The 500 is there to lift *upright* to
# that size. In everyday units *gentle* is about 0.1, and one pixel of distance outweighs it: we
# would breed missiles that hit the pad dead centre. **When you add terms, their sizes are your
# priorities.**
#
# **Exercise 1.** A landing scores `10000 - flight.time`, which beats every failure and favours
# quick landings. Any other flight scores the sum of the three terms, each multiplied by its weight.
# `weights` holds three numbers: for near, upright and gentle, in that order.


# %% tags=["exercise:fitness"]
def fitness(flight, weights):
    """How good one flight was. Higher is better."""
    # BEGIN ANSWER
    if flight.landed:
        return 10000 - flight.time
    near = lander.WIDTH - flight.distance
    upright = 500 / (abs(flight.angle) + 1)
    gentle = flight.time / (flight.speed + 1)
    return weights[0] * near + weights[1] * upright + weights[2] * gentle
    # END ANSWER


ex1.check(fitness)

# %% [markdown] tags=["explains:fitness"]
# A landing returns early, so no weight can make a failure beat it. Without `abs`, a lean to the
# left would shrink the divisor and earn a huge score.

# %%
# Stuck? Remove a # and run this cell. Each hint gives more away.
# ex1.hint()
# ex1.solution()

# %% [markdown]
# ## Selection: who becomes a parent?
#
# Breed only from the best lander, and soon all hundred make its mistakes. We want good landers to
# have more children, but not all the children. So hold a **tournament**: draw a few landers at
# random, and let the fittest of those be a parent. It is simplest to let a lander be drawn twice.
#
# With A, B, C and D above and two entrants, how often does D, the worst, win?
#
# <details><summary>Answer</summary>
#
# Only when it is drawn both times: 1 in 16. A wins 7 in 16. Bigger tournaments favour the best more.
#
# </details>
#
# **Exercise 2.** `scores` is an array with each lander's fitness. Draw `size` entrants, and return
# the winner's *number*: its index in `scores`. `rng.integers(n, size=k)` draws `k` whole numbers
# from 0 to `n - 1`, and `np.argmax` finds where an array's largest value is.


# %% tags=["exercise:select"]
def select(scores, size, rng):
    """The number of the lander that wins one tournament."""
    # BEGIN ANSWER
    entrants = rng.integers(len(scores), size=size)
    return entrants[np.argmax(scores[entrants])]
    # END ANSWER


ex2.check(select)

# %% [markdown] tags=["explains:select"]
# `argmax` gives the winner's place among the entrants, and `entrants[...]` turns that back into a
# lander's number. Only the order of the scores matters, so negative ones are fine.

# %%
# ex2.hint()
# ex2.solution()

# %% [markdown]
# ## Crossover: her start, his finish
#
# One parent sets off well, and another brakes well. With luck, a child does both.
#
# **Exercise 3.** The parents are arrays of equal length. Choose one random cut, from 1 to
# `len(mother) - 1`, so that each child gets something from both. Return two children: her head
# with his tail, and his head with her tail. `rng.integers(low, high)` never gives `high` itself.
# `np.concatenate([a, b])` joins two arrays.


# %% tags=["exercise:crossover"]
def crossover(mother, father, rng):
    """Two children, made by swapping the parents' tails."""
    # BEGIN ANSWER
    cut = rng.integers(1, len(mother))
    first = np.concatenate([mother[:cut], father[cut:]])
    second = np.concatenate([father[:cut], mother[cut:]])
    return first, second
    # END ANSWER


ex3.check(crossover)

# %% [markdown] tags=["explains:crossover"]
# One cut serves both children, so no gene is lost, and every gene keeps its moment in the flight.
# `concatenate` makes new arrays, which leaves the parents free to breed again.

# %%
# ex3.hint()
# ex3.solution()

# %% [markdown]
# ## Mutation: something new
#
# Crossover only reshuffles what the population already has. Mutation adds to it.
#
# **Exercise 4.** Return a *copy* of `genes` in which each gene, with probability `rate`, is replaced
# by a random instruction from 0 to 5. (It may happen to be the same one.) `rng.random()` gives a
# random number between 0 and 1.


# %% tags=["exercise:mutate"]
def mutate(genes, rate, rng):
    """A copy of the genes, with a few replaced at random."""
    # BEGIN ANSWER
    child = genes.copy()
    for i in range(len(child)):
        if rng.random() < rate:
            child[i] = rng.integers(6)
    return child
    # END ANSWER


ex4.check(mutate)

# %% [markdown] tags=["explains:mutate"]
# Every gene gets its own chance, so at a rate of 0.03 a plan has about two genes redrawn, and
# sometimes none. The copy matters: a row of an array is a view of it, and changing the row would
# change the population.

# %%
# ex4.hint()
# ex4.solution()

# %% [markdown]
# ## The next generation
#
# Breeding is a gamble, and could lose the best plan that we have. So the best few, the **elites**,
# pass into the next generation untouched.
#
# **Exercise 5.** Return a list of plans, exactly as many as there are in `population`.
#
# 1. Start with the `elites` best plans. `np.argsort(scores)` lists the landers' numbers from worst
#    to best, and `population[number]` is that lander's plan. `elites` may be 0.
# 2. Until there are enough: `select` a mother and a father (with tournaments of `size`), make two
#    children with `crossover`, `mutate` each at `rate`, and add them.


# %% tags=["exercise:next_generation"]
def next_generation(population, scores, size, rate, elites, rng):
    """A new population, as large as the old one."""
    # BEGIN ANSWER
    best_first = np.argsort(scores)[::-1]
    children = [population[number] for number in best_first[:elites]]
    while len(children) < len(population):
        mother = population[select(scores, size, rng)]
        father = population[select(scores, size, rng)]
        for child in crossover(mother, father, rng):
            children.append(mutate(child, rate, rng))
    return children[: len(population)]
    # END ANSWER


ex5.check(next_generation)

# %% [markdown] tags=["explains:next_generation"]
# Children come in twos, so the last slice drops a spare one. Reversing and then taking `[:elites]`
# works for 0 elites, where `[-elites:]` would keep everybody.

# %%
# ex5.hint()
# ex5.solution()

# %% [markdown]
# ## Your code flies
#
# Here is the whole algorithm. `my_code` gathers your five functions, and lends you the library's
# for any that you have not written. We weight *near* by 1.5; at 1, some runs dawdle far from the
# pad. Look at how the paths gather, from left to right.

# %%
mine = my_code(fitness, select, crossover, mutate, next_generation)
rng = np.random.default_rng(1)
population = rng.integers(6, size=(100, 60))
size, rate, elites = 5, 0.03, 2
album = {}

for generation in range(81):
    flights = lander.fly_all(population)
    scores = np.array([mine.fitness(flight, (1.5, 1, 1)) for flight in flights])
    if generation in (0, 10, 80):
        album[generation] = flights, scores
    population = np.array(mine.next_generation(population, scores, size, rate, elites, rng))

print("The best of the last generation:", flights[scores.argmax()].outcome)
show(draw_generations(album), "Paths scatter at first, and later gather into a stream to the pad.")

# %% [markdown]
# About 8,000 flights did what 20,000 guesses could not. (Evolution is luck as well as skill. If your
# best has not landed, change the seed.)
#
# But why do so few of the last generation land? Their parents did. The trouble is that one changed
# gene early in a flight spoils everything after it, and most children have one. We needed mutation
# to *find* a landing, and now it stops us *keeping* one. The cure is an **adaptive rate**, which
# falls as more landers land: we multiply the rate by $1 - \sqrt{\text{share landed}}$.
#
# ## Predict, drag, explain
#
# This lab runs your functions, with an adaptive rate. If you change one, run its cell and then this
# one again. The bottom curve is **diversity**: pick two landers, and it is the share of their genes
# that differ. Random plans differ in 5 genes of 6, and clones in none.
#
# Press **Run** and see all hundred land (an unlucky seed takes a minute).
# Slide *speed* left to follow one flight, or pause and drag *replay step*, which counts twenty to a
# second.

# %% tags=["lab"]
mine = my_code(fitness, select, crossover, mutate, next_generation)
lab = LanderEvolution(fitness=mine.fitness, next_generation=mine.next_generation, seed=2)
lab

# %% [markdown]
# For each of these, **write down your prediction first**. Then try it, and only then unfold the
# explanation. Run the lab's cell again between them, to put the sliders back.
#
# **1.** Set *mutation rate* to 0 and press Run. What happens to diversity? Will they land?
#
# <details><summary>Explanation</summary>
#
# Diversity falls to zero, usually before any landing. Crossing two clones gives two more, so
# nothing can change. This is **premature convergence**. Raise the rate now, and the run revives.
#
# </details>
#
# **2.** Set *tournament size* to 1 and *elites* to 0. Does the mean fitness rise?
#
# <details><summary>Explanation</summary>
#
# No. A tournament of one ignores fitness, so the population only drifts. Crossover and mutation
# make variety; all the *direction* comes from selection.
#
# </details>
#
# **3.** Set *gentle weight* to 0. Where do the landers end up, and how?
#
# <details><summary>Explanation</summary>
#
# On the pad, upright, and far too fast. Nothing now rewards braking until it is good enough for a
# landing, and that is too big a leap for luck.
#
# </details>
#
# ## An experiment: how much mutation?
#
# One run is an anecdote. `sweep` tries four fixed rates on 20 seeds each. It runs a **recipe**, a
# named set of settings: `"lander-lesson"` is the library's quicker version of your algorithm. It
# returns a pandas **DataFrame**, a table with a row for each rate, seed and generation. `best` is
# that generation's top fitness, and `landed` is the share of it that landed.

# %%
rates = {"mutation_rate": [0, 0.003, 0.03, 0.3]}
runs = sweep("lander-lesson", rates, seeds=20, generations=80, adaptive=False, progress=True)
runs[["mutation_rate", "seed", "generation", "best", "diversity", "landed"]]

# %% [markdown]
# `groupby` splits a table into groups and boils each down to a number. Read the next cell as "for each rate and
# seed, the largest value in the column `best`". The result is a **Series**, a labelled column. You
# can compare it with a number, as you would an array, or `groupby` it again by one of its labels.

# %%
records = runs.groupby(["mutation_rate", "seed"])["best"].max()  # one number for each run
records.groupby("mutation_rate").mean().round()  # one number for each rate

# %% [markdown]
# **Exercise 6.** For each mutation rate, in what share of its runs did any lander ever land? Return
# a Series with a number from 0 to 1 for each rate.


# %% tags=["exercise:success_rate"]
def success_rate(runs):
    """For each mutation rate, the share of seeds that ever had a landing."""
    # BEGIN ANSWER
    ever_landed = runs.groupby(["mutation_rate", "seed"])["landed"].max() > 0
    return ever_landed.groupby("mutation_rate").mean()
    # END ANSWER


ex6.check(success_rate)

# %% [markdown] tags=["explains:success_rate"]
# The run is the unit of evidence, so first reduce each run to `True` or `False`. `True` counts as 1,
# which makes the mean a share.

# %%
# ex6.hint()
# ex6.solution()

# %% [markdown]
# Before you plot it: which rate do you expect to win?

# %%
shares = ex6.use(success_rate)(runs)
ax = pd.Series(shares).plot.bar(rot=0)
ax.set(xlabel="mutation rate", ylabel="share of 20 runs with a landing", axisbelow=True)
show(ax, "A bar for each mutation rate: the share of its runs that found a landing.")

# %% [markdown]
# The rate of 0.03 wins. Too little fails, and so does too much. For the same reason?
# `plot_band` draws the median of the
# seeds as a line, in a band that holds the middle half of them. A landing shows as a leap.

# %%
ax = plot_band(runs, "best", by="mutation_rate")
show(ax, "Best fitness by generation: a line and a band for each mutation rate.")

# %% [markdown]
# The curves for 0 and 0.3 stall together, and the wide band says that 0.003 is a gamble.
# **Your turn:** plot the column `"diversity"` in the same way,
# and use it to explain each failure.

# %%
# BEGIN ANSWER
ax = plot_band(runs, "diversity", by="mutation_rate")
show(ax, "Diversity collapses at rates 0 and 0.003, stays high at 0.3, and lies between at 0.03.")
# END ANSWER

# %% [markdown]
# <details><summary>What the plot shows</summary>
#
# They fail for opposite reasons. At 0, diversity is gone within 20 generations: nothing is left to
# try. At 0.3 it stays near that of random plans: children hardly resemble their parents, so nothing
# is kept. At 0.03 there is enough of both. At 0.003 the landers are nearly clones, but a trickle of
# new genes keeps arriving, so some runs creep to a landing.
#
# This shows that 0.03 is the best of these four, for 60 genes, on this terrain, in 80 generations.
# It does not show that 0.03 is best in general.
#
# </details>
#
# ## The first trap
#
# A colleague proposes a simpler fitness: "A crash cuts a flight short, so reward surviving. And end
# up near the pad, going slowly." It sounds like a description of a landing. Run it, and follow the
# best lander in real time. What does it learn, and why? Then change `careful` until they land.


# %% tags=["lab"]
def careful(flight):
    return flight.time - flight.distance - 500 * flight.speed


LanderEvolution(fitness=careful)

# %% [markdown]
# <details><summary>What went wrong, and a cure</summary>
#
# They learn to **hover**, still in the air and hardly moving when time runs out. A landing cuts a
# flight short too, so it costs points. Evolution maximises what you wrote, not what you meant. Your
# *gentle* term also pays for hovering, which is why a landing needs its own score. So stop paying for
# time: return 10000 for a landing, and otherwise
# `-flight.distance - 500 * flight.speed - 100 * abs(flight.angle)`.
#
# </details>
#
# ## The second trap
#
# Now for a perfect plan: the champion of a run like yours. Below, a hundred copies fly its plan, and
# all land. *Scatter* moves each one's start by up to that many pixels; the lander itself is 24
# wide. Predict how much scatter it takes to cause a crash, and then drag. Try a breath of
# *wind* too.

# %% tags=["lab"]
champion = train("lander-lesson", seed=1, generations=100).champion
LanderReplay(champion)

# %% [markdown]
# <details><summary>Why so fragile?</summary>
#
# One pixel is enough, and at ten only about half land.
# We bred a *plan*, not a *pilot*: it cannot see, so it cannot correct. It
# was only ever tested from one start, and it has **overfitted** to that start. To cope with any
# start, we would have to evolve something that looks before it acts.
#
# </details>

# %% [markdown]
# ## In your own words
#
# No check reads these, but in a class your instructor may. Back each with something that you ran.
#
# **Question 1.** With tournaments of size 1 and no elites, why does fitness not rise?

# %% [markdown]
# *Double-click here, and write your answer.*

# %% [markdown]
# **Question 2.** The champion crashes from a start a few pixels away. What did it learn?

# %% [markdown]
# *Double-click here, and write your answer.*

# %% [markdown]
# ## Recap
#
# - A genetic algorithm needs only a way to write a solution as genes, and a score.
# - Selection gives direction. Crossover and mutation give it something to choose from.
# - Watch diversity: too little and the search stops, too much and it forgets.
# - You get what you score, and only in the conditions that you tested.
#
# **Challenges**
#
# 1. Does crossover earn its keep? Sweep `{"crossover_rate": [0, 1]}`, the share of pairs that cross.
#    Both will land in the end, so compare *how soon*, with `plot_band`.
# 2. The recipe `"lander-classic"` is the textbook scheme: no elites, a cut in the middle, and at most
#    one new gene in a plan. Watch `LanderEvolution("lander-classic")`. Then compare
#    `sweep("lander-classic", seeds=20)` with `sweep("lander", seeds=20)`.
# 3. Breed a sturdier plan. In your own loop, score each plan by its mean fitness from several starts
#    near the usual (230, 420), as in `lander.fly_all(population, lander.World(start_y=423))`. Test
#    the best with `LanderReplay(flights.plans[scores.argmax()])`.
#
# **Read more.** Your algorithm, on whole arrays, is `breed` in `course_lib/evolution/genetic.py`.
#
# - John Holland, *Adaptation in Natural and Artificial Systems* (1975): where it began.
# - David Goldberg and Kalyanmoy Deb, "A Comparative Analysis of Selection Schemes Used in Genetic
#   Algorithms" (1991).
# - Joel Lehman and others, "The Surprising Creativity of Digital Evolution" (2020): true stories of
#   gamed fitness functions.
#
# Next: [03 · Memetic algorithms](03_memetic_algorithms.ipynb).
