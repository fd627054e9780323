# %% [markdown]
# # 03 · Memetic algorithms
#
# **Why does a population get stuck, and what frees it?** This genetic algorithm lands on open hills
# within seconds. But now the pad lies at the foot of a canyon. Run the cell (**Shift+Enter**), and
# watch the bottom curve as well as the landers.

# %% tags=["lab"]
from course_lib.kit import prepare
from course_lib.labs import MemeticLab

prepare()
MemeticLab(steps=0, mutation_rate=0.02, playing=True)

# %% [markdown]
# Within seconds, nearly all the landers make the same mistake, and they go on making it.
#
# - **You will** measure why, write a hill climber, put it inside evolution, and test fairly whether
#   that helps.
# - **You need** Python and a little NumPy. [Lesson 02](02_genetic_algorithms.ipynb) explains genetic
#   algorithms, but there is a reminder below.
# - **It takes** about 80 minutes.

# %%
from itertools import combinations

import numpy as np
import pandas as pd

from course_lib.evolution import Discrete, GeneticSettings, breed
from course_lib.exercises.memetic_algorithms import ex1, ex2, ex3, ex4, ex5, my_code
from course_lib.experiments import LANDER_METHODS, race, saved_result
from course_lib.games import lander
from course_lib.players.lander import shaped_fitness
from course_lib.views import draw_flights, draw_generations, draw_profile, show

# %% [markdown]
# ## A reminder
#
# A lander follows a **plan** of 60 instructions, its **genes**. Each is a number from 0 to 5: coast,
# turn, burn and so on. A **genetic algorithm** (GA) scores a **population** of plans, picks good
# ones as parents, mixes their genes, and **mutates** a few genes at random. The children are the
# next **generation**.
#
# The score, or **fitness**, is not lesson 02's, which pays a lander just for staying up. It is
# minus how far the flight was from a landing: too far away, too fast or too tilted. It also charges
# a little for time. So every crash scores below 0, and a landing scores over 1,000. `evaluate`
# flies one plan and scores it. `next_generation` is the library's version of lesson 02's, with only
# the mutation rate left to choose. It keeps the best two plans unchanged.


# %%
def evaluate(plan):
    return shaped_fitness(lander.fly(plan, lander.CANYON))


def next_generation(population, scores, rate, rng):
    settings = GeneticSettings(len(population), elites=2, tournament_size=5, mutation_rate=rate)
    return breed(np.array(population), np.array(scores), Discrete(60, 6), settings, rng)


# %% [markdown]
# ## Measure the sickness
#
# "They all look alike" should be a number. Lesson 02's lab drew it, and now you will compute it.
# Take three plans of five genes:
#
# | A | B | C |
# |---|---|---|
# | `3 3 0 1 1` | `3 3 0 1 5` | `3 2 0 0 5` |
#
# A and B differ in 1 gene of 5, A and C in 3, and B and C in 2. The mean of the three pairs is 2 of
# 5, so we say that their **diversity** is 0.4. Clones have 0. Random plans have about 0.83, because
# two random genes match one time in six.
#
# **Exercise 1.** `population` is an array with a plan in each row. Return its diversity.
# `combinations(population, 2)` gives every pair of rows once.


# %% tags=["exercise:diversity"]
def diversity(population):
    """The share of genes at which two members differ, averaged over all pairs."""
    # BEGIN ANSWER
    return np.mean([(a != b).mean() for a, b in combinations(population, 2)])
    # END ANSWER


ex1.check(diversity)

# %% [markdown] tags=["explains:diversity"]
# `a != b` is an array of `True` and `False`, and its mean is the share that are true. A plan is never
# paired with itself, which would drag the mean towards 0.

# %%
# Stuck? Remove a # and run this cell. Each hint gives more away.
# ex1.hint()
# ex1.solution()

# %% [markdown]
# Now take the GA's pulse. `my_code` gathers your functions, and lends you the library's for any
# that you have not written. Look at how soon diversity falls, and what the best fitness does
# afterwards.

# %%
mine = my_code(diversity)
rng = np.random.default_rng(0)
population, pulse = rng.integers(6, size=(50, 60)), {}

for generation in range(201):
    flights = lander.fly_all(population, lander.CANYON)
    scores = shaped_fitness(flights.facts)  # all fifty at once
    if generation in (0, 5, 10, 20, 50, 100, 200):
        pulse[generation] = {"diversity": mine.diversity(population), "best": scores.max()}
    population = next_generation(population, scores, 0.02, rng)

stuck = flights.plans[scores.argmax()].astype(int)  # the best plan at the end
show(
    draw_flights(flights, scores),
    "After 200 generations, most paths end on the slope before the canyon.",
)
pd.DataFrame(pulse).rename_axis(columns="generation").round(2)

# %% [markdown]
# In twenty generations the diversity falls from 0.83 to under 0.1, and from then on the best fitness
# hardly moves. The landers crash at the foot of the slope, which is the nearest that they can get to
# the pad through the rock. To clear the rim, they would first have to get *further* from it.
#
# This is **premature convergence**. One family got an early lead, and selection filled the
# population with it before anyone knew whether its route led anywhere. Crossing two near-clones
# makes nothing new, so only mutation is left.
#
# Then why not mutate more? Because one changed gene early in a flight shifts everything after it.
# A child with several new genes may be on a far better route, but its braking and steering were
# tuned for the old one. It crashes, and is thrown away before its idea gets a chance.
#
# What if a promising child could **practise** before it is judged?
#
# ## Practice: a hill climber
#
# The simplest search keeps one plan, tries a small change, and keeps the change unless it is worse.
# The plans that are one small change away are its **neighbours**. Here is a world with only 15
# plans, in a row, where each one's neighbours are to its left and right. Start at plan 2, and climb.
# Where do you stop? What if you start at 8? At 6?

# %%
heights = [1, 2, 3, 5, 6, 4, 2, 1, 3, 5, 5, 7, 9, 8, 6]
show(draw_profile(heights), "Fifteen bars, with a peak of 6 at plan 4 and a peak of 9 at plan 12.")

# %% [markdown]
# <details><summary>Answer</summary>
#
# From 2 or from 6 you reach plan 4 and stay there. It is a **local optimum**: better than its
# neighbours, but not the best. From 8 you reach the summit at 12, *provided* that you are willing to
# take the level step from 9 to 10.
#
# Notice too that plan 8 scores less than plan 5, and yet is the better place to start. A plan's
# score does not tell you what it could become.
#
# </details>
#
# What is a small change to a flight? Redrawing one gene is an obvious one, but it is not very
# small: one more burn changes the lander's speed for the rest of the flight. **Swapping** two
# genes that are next to each other is gentler. The lander does the same things, only a quarter of a
# second sooner or later. We will use both.
#
# **Exercise 2.** Return a changed *copy* of `plan`, which may be of any length. Half of the time (`rng.random() < 0.5`), swap a
# random gene with the one after it. Otherwise, replace one random gene with a random instruction
# from 0 to 5. `rng.integers(n)` draws a whole number from 0 to `n - 1`.


# %% tags=["exercise:neighbour"]
def neighbour(plan, rng):
    """A copy of the plan with one small change."""
    # BEGIN ANSWER
    near = plan.copy()
    if rng.random() < 0.5:
        i = rng.integers(len(plan) - 1)
        near[i], near[i + 1] = plan[i + 1], plan[i]
    else:
        near[rng.integers(len(plan))] = rng.integers(6)
    return near
    # END ANSWER


ex2.check(neighbour)

# %% [markdown] tags=["explains:neighbour"]
# The last gene has none after it, so a swap draws from one place fewer. This function is where your
# knowledge of the problem goes: a climber can only be as good as its idea of a small change.

# %%
# ex2.hint()
# ex2.solution()

# %% [markdown]
# **Exercise 3.** `plan` has already been flown, and got `score`. Do this `steps` times: make a
# `neighbour` of the present plan, `evaluate` it, and move to it if it scores *at least as well*.
# Return the final plan and its score. Flights are what cost time, so call `evaluate` only once in
# each step.


# %% tags=["exercise:hill_climb"]
def hill_climb(plan, score, evaluate, steps, rng):
    """The plan after some practice, and its score."""
    # BEGIN ANSWER
    for _ in range(steps):
        near = neighbour(plan, rng)
        near_score = evaluate(near)
        if near_score >= score:
            plan, score = near, near_score
    return plan, score
    # END ANSWER


ex3.check(hill_climb)

# %% [markdown] tags=["explains:hill_climb"]
# Level steps matter here. The genes after a crash are never flown, so changing them leaves the score
# alone. With `>=` they keep drifting, and may be just right when a later step lengthens the flight.

# %%
# ex3.hint()
# ex3.solution()

# %% [markdown]
# Let five random plans practise, and the GA's stuck champion too. Each column is 200 more steps.
# Where is most of the gain?

# %%
mine = my_code(neighbour, hill_climb)
rng = np.random.default_rng(0)
starts = {f"random {n}": rng.integers(6, size=60) for n in range(1, 6)} | {"the GA's best": stuck}
climbs = {}

for name, plan in starts.items():
    score = evaluate(plan)
    climbs[name] = {0: score}
    for done in range(200, 1001, 200):
        plan, score = mine.hill_climb(plan, score, evaluate, 200, rng)
        climbs[name][done] = score
pd.DataFrame(climbs).T.rename_axis(columns="steps").round()

# %% [markdown]
# Most of the gain comes in the first 200 steps. Then a climber usually stalls, on whichever peak it
# happened to start near. And it hardly helps the GA's champion, which is on a peak already.
#
# So the two searches have opposite faults. Heavy mutation finds new peaks of fitness, but arrives
# far below their tops. A climber gets to the top of one peak, but cannot leave it.
#
# ## Evolution with practice
#
# Combine them. In each generation the fittest few do some hill climbing, or **local search**, and
# *then* the parents are chosen. That is a **memetic algorithm**, named after *memes*: ideas, which
# unlike genes are improved by their owners before they are passed on.
#
# What should a child get from a parent that practised? There are two answers, each named after a
# naturalist.
#
# - **Lamarck:** the improved plan. What was learned is inherited. Biology does not work this way,
#   but our program can.
# - **Baldwin:** the plan that the parent was born with. Only the improved *score* counts, so those
#   who learn well have more children.
#
# **Exercise 4.** Let the `count` fittest plans each `hill_climb` for `steps` steps. Return the whole
# population and all its scores, in the same order, as new arrays. A climber's score always becomes
# its new one. Its plan does only if `inherit` is true. `np.argsort(scores)` lists the landers'
# numbers from worst to best, and `count` may be 0.


# %% tags=["exercise:refine"]
def refine(population, scores, evaluate, count, steps, inherit, rng):
    """The population and the scores to breed from."""
    # BEGIN ANSWER
    population, scores = population.copy(), scores.copy()
    for i in np.argsort(scores)[::-1][:count]:
        learned, scores[i] = hill_climb(population[i], scores[i], evaluate, steps, rng)
        if inherit:
            population[i] = learned
    return population, scores
    # END ANSWER


ex4.check(refine)

# %% [markdown] tags=["explains:refine"]
# The whole difference between Lamarck and Baldwin is that one `if`. Only a few plans climb, because
# each step is a flight, and most of a mutated generation is beyond saving.

# %%
# ex4.hint()
# ex4.solution()

# %% [markdown]
# ## Your code flies
#
# Here is the GA again, with one new line. Now that practice can repair what mutation breaks, we can
# afford six times the mutation: about seven genes redrawn in each child. We stop at the first
# landing. Look at how widely the paths spread, even then.

# %%
mine = my_code(neighbour, hill_climb, refine)
rng = np.random.default_rng(0)
population, album = rng.integers(6, size=(50, 60)), {}
count, steps, inherit = 5, 30, True

for generation in range(151):
    scores = shaped_fitness(lander.fly_all(population, lander.CANYON).facts)
    population, scores = mine.refine(population, scores, evaluate, count, steps, inherit, rng)
    if generation in (0, 10, 150) or max(scores) > 0:
        album[generation] = lander.fly_all(population, lander.CANYON), np.array(scores)
    if max(scores) > 0:
        break
    population = next_generation(population, scores, 0.12, rng)

print("Landed!" if max(scores) > 0 else "No landing. Try another seed in default_rng.")
show(draw_generations(album), "The paths stay spread out, while the best works its way to the pad.")

# %% [markdown]
# Most of every generation still crashes: they are the scouts. But with most seeds, the best gets down.
#
# ## Predict, drag, explain
#
# This lab runs your `refine`, `hill_climb` and `neighbour`. A landing shows as a leap in the yellow
# fitness curve. Keep an eye on the count of flights under the picture. *Share refined* sets your
# `count`, as a share of the 50, and *replay step* winds through the flights on show.

# %% tags=["lab"]
mine = my_code(neighbour, hill_climb, refine)
lab = MemeticLab(refine=mine.refine)
lab

# %% [markdown]
# Press **Run** once as it is. Then, for each of these, **write down your prediction first**. Try it,
# and only then unfold the explanation. Run the lab's cell again between them, to put the sliders back.
# Any one run can go against the trend, so try a second seed as well.
#
# **1.** Set *local search steps* to 0. Is the high mutation rate enough by itself?
#
# <details><summary>Explanation</summary>
#
# No. Diversity stays high, but the best fitness only creeps. Getting down the slot takes fine
# adjustments, and a child with seven new genes is never a fine adjustment.
#
# </details>
#
# **2.** Keep the local search, but set *mutation rate* to 0.01. What happens to diversity?
#
# <details><summary>Explanation</summary>
#
# It falls by about half, the paths bunch together, and the run usually sticks. Local search is no
# cure for convergence: the climbers pull ahead, and everyone becomes their child. It is mutation that
# finds new routes. Practice makes that mutation affordable.
#
# </details>
#
# **3.** Untick *inherit*, for Baldwin's way. Can the best fitness now go *down*?
#
# <details><summary>Explanation</summary>
#
# Yes, it jumps about. The best plan is passed on as it was born, so it must learn everything again in
# the next generation, and may have less luck.
#
# </details>
#
# **4.** Set *share refined* to 0.5. What happens to the flights that a generation takes?
#
# <details><summary>Explanation</summary>
#
# They go from 200 to 800: 50 to score the population, and 30 for each of 25 climbers. The plain GA
# takes 50. Remember that for the next section.
#
# </details>
#
# ## A trap: the unfair race
#
# A colleague tries both algorithms on lesson 02's open hills, 20 seeds each. `race` stops a run at
# its first landing, or when it has used up a budget of flights. Each method is a few changes to the
# **recipe** `"lander-memetic"`, which holds the settings that you just used.

# %%
methods = {"GA": {"steps": 0, "mutation_rate": 0.02}, "Lamarck": {}}
hills = race(
    "lander-memetic", methods, budget=20_000, seeds=20, world=lander.World(), progress=True
)
hills.groupby("method")["generations"].median()

# %% [markdown]
# "Memetic is over three times as fast!" says the colleague. **Your turn:** what is wrong with that?
# Show it, by taking the median of the column `"evaluations"`, which counts flights.

# %%
# BEGIN ANSWER
hills.groupby("method")["evaluations"].median()
# END ANSWER

# %% [markdown]
# <details><summary>What is wrong</summary>
#
# A memetic generation hides 150 practice flights, so it costs four times as much. Count flights, and
# the whole advantage is gone. You could make any algorithm look good by packing more work into a
# "generation". **Compare at equal cost**, in the unit that you really pay for.
#
# </details>
#
# ## The fair race
#
# So does practice ever pay? We need rivals that could explain a win in some other way. Perhaps more
# mutation is all that it takes, or perhaps hill climbing alone would do. Here are six methods.
# *Hill climbing* is ten separate climbers, and *GA, much more* mutates as much as Lamarck does.

# %%
for method, changes in LANDER_METHODS.items():
    print(f"{method:18} changes the recipe by {changes}")

# %% [markdown]
# Each got 20,000 flights, on 20 seeds, on each terrain. That is too long to wait, so we load a
# **saved** result; `race` made it, just as above. A run that never landed has `solved` false.

# %%
results = {"canyon": saved_result("race_canyon"), "hills": saved_result("race_hills")}
results["canyon"]

# %% [markdown]
# **Exercise 5.** For each method, what share of its runs landed within `budget` flights? That needs
# `solved` to be true, and `evaluations` to be at most `budget`. Return a Series or a dict, with a
# number from 0 to 1 for each method. For a column `x` of `True` and `False`,
# `x.groupby(runs["method"]).mean()` is the share of `True` for each method.


# %% tags=["exercise:landed_within"]
def landed_within(runs, budget):
    """For each method, the share of seeds that landed in at most `budget` flights."""
    # BEGIN ANSWER
    in_time = runs["solved"] & (runs["evaluations"] <= budget)
    return in_time.groupby(runs["method"]).mean()
    # END ANSWER


ex5.check(landed_within)

# %% [markdown] tags=["explains:landed_within"]
# The failures stay in the table as `False`. Dropping them, and averaging the flights of the rest,
# would flatter a method that is quick when it is lucky and otherwise never lands.

# %%
# ex5.hint()
# ex5.solution()

# %% [markdown]
# Now your function at every budget. Higher is better, and a vertical line through the curves is a
# comparison at equal cost.

# %%
share = ex5.use(landed_within)
budgets = range(0, 20_001, 250)

for terrain, runs in results.items():
    curves = pd.DataFrame({budget: pd.Series(share(runs, budget)) for budget in budgets}).T
    ax = curves[list(LANDER_METHODS)].plot(title=terrain, ylim=(-0.03, 1.03))
    ax.set(xlabel="flights, local search included", ylabel="share of 20 runs that have landed")
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
    show(ax, f"On the {terrain}: a rising curve of runs landed for each of the six methods.")

# %% [markdown]
# **In the canyon, Lamarck wins**, with 16 landings in 20. The GA with more mutation has 9, Baldwin 7,
# the plain GA 4, and hill climbing 2. The GA with Lamarck's mutation rate has none. So neither
# ingredient does it alone.
#
# **On the hills there is no clear winner.** Lamarck and the GA with more mutation run neck and neck, and
# even hill climbing always lands. Where few peaks are traps, practice is just another way to spend
# flights.
#
# How sure is this? With 20 runs, a share near a half can easily be out by 0.2 either way. So
# believe 16 against 4, be a little wary of 16 against 9, and do not rank 9 above 7. And we tuned
# the memetic settings for this very canyon.

# %% [markdown]
# ## In your own words
#
# No check reads these, but in a class your instructor may. Back each with something that you ran.
#
# **Question 1.** Why is it unfair to compare these methods by generations?

# %% [markdown]
# *Double-click here, and write your answer.*

# %% [markdown]
# **Question 2.** How do Lamarck's and Baldwin's ways differ?

# %% [markdown]
# *Double-click here, and write your answer.*

# %% [markdown]
# ## Recap
#
# - A population gets stuck when selection uses up its diversity on a local optimum.
# - Mutation explores and local search refines. A memetic algorithm judges a rough new idea by what
#   it can become.
# - Lamarck keeps what was learned. Baldwin pays to learn it again in every generation.
# - Count evaluations, not generations, and give the simple rivals a fair chance.
#
# **Challenges**
#
# 1. Settle 16 against 9 with fresh seeds: `race("lander-memetic", methods, 20_000, range(20, 80))`,
#    with those two in `methods`. With no `world=`, it flies in the canyon. It takes about a minute.
# 2. How much of the win is the swap? Write a `neighbour` that never swaps (its check will fail), and
#    race with `methods = {"mine": {"refine": my_code(neighbour, hill_climb, refine).refine}}`.
# 3. Dig your own terrain, from evenly spaced heights, and try both algorithms on it:
#    `MemeticLab(world=lander.World(terrain=[100, 100, 100, 330, 60, 60, 60, 200]))`.
#
# **Read more.** Your functions, on whole arrays, are in `course_lib/evolution/memetic.py`.
#
# - Pablo Moscato, "On Evolution, Search, Optimization, Genetic Algorithms and Martial Arts: Towards
#   Memetic Algorithms" (1989).
# - Geoffrey Hinton and Steven Nowlan, "How Learning Can Guide Evolution" (1987).
# - Darrell Whitley, Scott Gordon and Keith Mathias, "Lamarckian Evolution, the Baldwin Effect and
#   Function Optimization" (1994): problems on which Baldwin wins.
#
# Next: [04 · Evolving heuristics](04_evolving_heuristics.ipynb).
