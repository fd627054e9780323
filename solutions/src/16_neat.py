# %% [markdown]
# # 16 · NEAT
#
# **Can evolution design the network too?** This pilot begins as the smallest network that could
# work: each sense wired straight to each control. Nobody will tell it how many neurons to use. Run
# the cell (**Shift+Enter**), press **Run**, and watch it grow new ones as it learns to land.

# %% tags=["lab"]
from course_lib.kit import prepare
from course_lib.labs import NeatLab

prepare()
NeatLab("lander-neat", starts=10)

# %% [markdown]
# In [lesson 14](14_neuroevolution.ipynb) we chose the shape, and evolution found the weights. But
# too few neurons cannot learn the task, and too many make the search slow. **NEAT**, for
# NeuroEvolution of Augmenting Topologies, starts with none and adds them one at a time.
#
# - **You will** write the five steps that make it work, and then take its ideas away to see which
#   matter.
# - **You need** neurons and weights, from [lesson 14](14_neuroevolution.ipynb), and crossover, from
#   [lesson 02](02_genetic_algorithms.ipynb).
# - **It takes** about 90 minutes.

# %%
import numpy as np
import pandas as pd
from tqdm.auto import tqdm

from course_lib.evolution import NEAT, Link, NeatNetwork, NeatSettings
from course_lib.exercises.neat import ex1, ex2, ex3, ex4, ex5, my_code
from course_lib.experiments import sweep, train
from course_lib.games.lander import fly_all
from course_lib.players.pilot import random_starts
from course_lib.views import draw_alignment, draw_flights, draw_networks, draw_species, show

# %% [markdown]
# ## A problem that needs a neuron
#
# **XOR** takes two inputs, each 0 or 1. It should give 1 if exactly one of them is 1, and otherwise
# 0. Suppose that we wire both inputs straight to the output. Can any weights do it?
#
# <details><summary>Answer</summary>
#
# No. Each input alone must turn the output on, so each must push it up. Then the two together push
# it up further, and it should be off. It takes a **hidden** neuron, one between the inputs and the
# output, to notice *both*. So XOR is the smallest test of whether a network can grow.
#
# </details>
#
# A list of weights can no longer be the genome, since it does not say what is joined to what. So
# each gene is a **link**: `Link(source, target, weight, enabled)`. Neurons are known by number.
# Here 0 and 1 are the inputs, and 3 is the output. Neuron 2 is the **bias**, an input that is
# always 1. The weight of a link from it does the job of lesson 14's bias.
#
# A genome is a dict of links. Each key is that link's **innovation number**, a serial number that
# it was given when it first appeared in the population. Blue links have positive weights, and
# orange ones negative.

# %%
ancestor = {0: Link(0, 3, 1.5), 1: Link(1, 3, -2.0), 2: Link(2, 3, 0.5)}
network = NeatNetwork(ancestor, inputs=2, outputs=1)
show(draw_networks({"the ancestor": network}), "Three links to one output.")
ancestor[1]

# %% [markdown]
# ## Growing
#
# Two mutations change the shape. One adds a link between two neurons. The other adds a neuron, by
# **splitting** a link in two.
#
# A new neuron with random weights would wreck a network that was doing well. So we disturb it as
# little as we can. To split the link 1 → 3, of weight −2, with the new neuron 4:
#
# | Gene | Link | Weight | |
# |---|---|---|---|
# | `number` | 1 → 3 | −2 | It stays in the genome, but is disabled |
# | `first` | 1 → 4 | 1 | New: the way in |
# | `first + 1` | 4 → 3 | −2 | New: the way out, with the old weight |
#
# **Exercise 1.** Return a new genome, in which the link `genome[number]` has been split.
# `dict(genome)` makes a copy. A `Link` is enabled unless you say otherwise, and cannot be changed,
# but `link._replace(enabled=False)` gives a changed copy of one.


# %% tags=["exercise:split_link"]
def split_link(genome, number, neuron, first):
    """A copy, with `neuron` in the middle of the link that has this number."""
    # BEGIN ANSWER
    child, old = dict(genome), genome[number]
    child[number] = old._replace(enabled=False)
    child[first] = Link(old.source, neuron, 1.0)
    child[first + 1] = Link(neuron, old.target, old.weight)
    return child
    # END ANSWER


ex1.check(split_link)

# %% [markdown] tags=["explains:split_link"]
# The signal takes nearly the same path as before, so the child is nearly as fit as its parent. But
# it now has a neuron that later mutations can put to work.

# %%
# Stuck? Remove a # and run this cell. Each hint gives more away.
# ex1.hint()
# ex1.solution()

# %% [markdown]
# Here are two of its descendants, made by your function. A has had one split, and then a new link.
# B has had a different split, and its weights have drifted. Disabled links are dotted. (`my_code`
# gathers your functions, and lends you the library's for any that you have not written.)

# %%
mine = my_code(split_link)
a = mine.split_link(ancestor, number=1, neuron=4, first=3) | {7: Link(0, 4, 0.8)}
b = mine.split_link(ancestor, number=0, neuron=5, first=5) | {2: Link(2, 3, -2.5)}
family = {"A": a, "B": b}
pictures = {name: NeatNetwork(genome, 2, 1) for name, genome in family.items()}
show(draw_networks(pictures), "Two networks, each with one hidden neuron on a different link.")

# %% [markdown]
# ## Breeding two different shapes
#
# How can we cross those? Cutting and splicing the lists would join links to neurons that are not
# there. Comparing the two graphs would be slow. NEAT's trick is the innovation number. Two genes
# with the same number descend from the same mutation, so they do the same job, and we need only
# line the numbers up.

# %%
show(draw_alignment(family), "A's and B's genes in two rows, lined up by innovation number.")

# %% [markdown]
# Genes that both have are **matching**: 0, 1 and 2. The others are of two kinds. B's highest number
# is 6. A's gene 7 lies beyond the end of B, and is called **excess**. The unmatched ones up to that
# border, 3 to 6, are **disjoint**. The border is always the lower of the two genomes' highest
# numbers.
#
# **Exercise 2.** Return three lists of innovation numbers. `set(a)` is the numbers of `a`, and
# `max(a)` is its highest. A genome may be empty, and then all of the other's genes are excess: use
# `max(a, default=-1)`.


# %% tags=["exercise:line_up"]
def line_up(a, b):
    """The numbers that are matching, disjoint and excess."""
    # BEGIN ANSWER
    border = min(max(a, default=-1), max(b, default=-1))
    matching, others = set(a) & set(b), set(a) ^ set(b)
    disjoint = [number for number in others if number <= border]
    excess = [number for number in others if number > border]
    return sorted(matching), sorted(disjoint), sorted(excess)
    # END ANSWER


ex2.check(line_up)

# %% [markdown] tags=["explains:line_up"]
# No graph is ever looked at. For this to work, the same split made by two children in one
# generation must get the same numbers, which is why `split_link` is told them.

# %%
# ex2.hint()
# ex2.solution()

# %% [markdown]
# Now crossover is easy. The child has exactly the genes of its **fitter** parent, so its shape is
# one that is known to work. But each matching gene may come from the weaker parent instead.
#
# **Exercise 3.** Return the child. For each matching gene, take the weaker parent's whole link with
# the chance `from_weaker`. `rng.random()` gives a number from 0 to 1. You may call your `line_up`.


# %% tags=["exercise:cross_genomes"]
def cross_genomes(fitter, weaker, from_weaker, rng):
    """The fitter one's shape, with some of the weaker one's matching genes."""
    # BEGIN ANSWER
    child = dict(fitter)
    matching, _, _ = line_up(fitter, weaker)
    for number in matching:
        if rng.random() < from_weaker:
            child[number] = weaker[number]
    return child
    # END ANSWER


ex3.check(cross_genomes)

# %% [markdown] tags=["explains:cross_genomes"]
# Nothing that only the weaker parent has is passed on. So a genome grows only by mutation, and a
# new part spreads only while its owners do well.

# %%
# ex3.hint()
# ex3.solution()

# %%
mine = my_code(line_up, cross_genomes)
child = mine.cross_genomes(a, b, 0.5, np.random.default_rng(1))
show(draw_alignment(family | {"child": child}), "The child has A's genes, and one is B's copy.")

# %% [markdown]
# ## Protecting the young
#
# A new neuron is not yet any use. It needs some generations to have its weights tuned, and against
# well-tuned simple rivals it would be dead by then. So NEAT sorts genomes into **species** of
# similar ones, which compete mainly among themselves.
#
# How similar are two genomes? Count the unmatched genes, and see how far apart the matching ones'
# weights are:
#
# $$\text{distance} = c_\text{excess} \times \text{excess genes} + c_\text{disjoint} \times \text{disjoint genes} + c_\text{weight} \times \text{mean gap}$$
#
# The usual coefficients are 1, 1 and 0.4. From the picture, how far is A from B?
#
# <details><summary>Answer</summary>
#
# There is one excess gene, and four disjoint ones. The matching weights differ by 0, 0 and 3, so
# the mean gap is 1. That makes 1 + 4 + 0.4 = 5.4.
#
# </details>
#
# **Exercise 4.** Return the distance, using your `line_up`. `coefficients` holds the three, in that
# order. Disabled genes count like any other. If no gene matches, the mean gap is 0.


# %% tags=["exercise:compatibility"]
def compatibility(a, b, coefficients):
    """How far apart two genomes are."""
    # BEGIN ANSWER
    c_excess, c_disjoint, c_weight = coefficients
    matching, disjoint, excess = line_up(a, b)
    gaps = [abs(a[number].weight - b[number].weight) for number in matching]
    mean_gap = sum(gaps) / max(len(gaps), 1)
    return c_excess * len(excess) + c_disjoint * len(disjoint) + c_weight * mean_gap
    # END ANSWER


ex4.check(compatibility)

# %% [markdown] tags=["explains:compatibility"]
# The mean of no gaps would be NaN, and NaN is never under any threshold. Such a genome would found
# a species of its own in every generation, and nothing would say why.

# %%
# ex4.hint()
# ex4.solution()

# %% [markdown]
# Each species has a **representative**, a random member from the generation before. We take the
# genomes in turn. Each joins the *first* species whose representative is nearer than a
# **threshold**. If there is none, it founds a new species, and is that one's representative from
# then on.
#
# Try it with plain numbers for genomes. The representatives are 0 and 10, the threshold is 3, and
# the genomes are 1, 9, 20, 22 and 12. Which species does each join?
#
# <details><summary>Answer</summary>
#
# Species 0, 1, 2, 2 and 1. The 20 is near to nobody, so it founds species 2, which the 22 then
# joins.
#
# </details>
#
# **Exercise 5.** Return a list with each genome's species. Species `i` is that of
# `representatives[i]`, and new ones take the next numbers. `distance(a, b)` is a function. Do not
# change the list that you are given.


# %% tags=["exercise:speciate"]
def speciate(genomes, representatives, distance, threshold):
    """The number of each genome's species."""
    # BEGIN ANSWER
    known, species = list(representatives), []
    for genome in genomes:
        number = 0
        while number < len(known) and distance(genome, known[number]) >= threshold:
            number += 1
        if number == len(known):
            known.append(genome)
        species.append(number)
    return species
    # END ANSWER


ex5.check(speciate)

# %% [markdown] tags=["explains:speciate"]
# Each genome is compared with one member of each species, and not with everybody. Taking the first
# that is near enough keeps old species together as they drift.

# %%
# ex5.hint()
# ex5.solution()

# %% [markdown]
# Species protect nobody until they change who breeds. That is **fitness sharing**: each genome's
# fitness is divided by the size of its species. So a species earns children by its *mean* fitness,
# however many members it has, and one newcomer counts for as much as a crowd that is equally fit.
# Within a species, the best fifth are the parents. A species that sets no record for 15 generations
# is **stagnant**, and dies, unless it holds the best genome of all.
#
# ## Your NEAT
#
# Here is the whole loop, with your five functions inside it. `ask` breeds the next 150 networks,
# and calling them gives every one's answer to each of the four cases. `tell` takes their fitness,
# which is 4 less the squared misses. XOR is solved when one has all four on the right side of 0.5.

# %%
mine = my_code(split_link, line_up, cross_genomes, compatibility, speciate)
yours = {"split": mine.split_link, "crossover": mine.cross_genomes}
yours |= {"distance": mine.compatibility, "speciate": mine.speciate}

cases, wanted = [[0, 0], [0, 1], [1, 0], [1, 1]], np.array([0, 1, 1, 0])
neat, champions, census = NEAT(2, 1, NeatSettings(**yours), seed=3), [], []
for _ in range(60):
    networks = neat.ask()
    misses = abs(networks(cases)[:, :, 0] - wanted)  # the axes are network, case, output
    neat.tell(4 - (misses**2).sum(axis=1))
    champions.append(networks[misses.max(axis=1).argmin()])  # the one whose worst miss is least
    census.append(neat.species)
    if misses.max(axis=1).min() < 0.5:
        break
last = len(champions) - 1
verdict = "Solved" if misses.max(axis=1).min() < 0.5 else "Not solved"
print(f"{verdict} in generation {last}:", champions[-1](cases).ravel().round(2))

# %% [markdown]
# Look at how the champion grew. Then look at the species. Each colour is one, and is as thick as it
# has members.

# %%
stages = {f"generation {g}": champions[g] for g in (0, 2 * last // 3, last)}
show(draw_networks(stages), "The champion at three times. It gains hidden neurons and links.")
show(draw_species(census), "One species at first, and then many bands that appear and thin out.")

# %% [markdown]
# There is only one species until some genome has about three new genes. From then on, each new
# shape gets a small place of its own in which to be tuned.
#
# ## Predict, drag, explain
#
# This lab runs your code too. The square shows the champion's output for all inputs from 0 to 1. It
# is solved when yellow lies on just two opposite corners. Press **Run**.

# %% tags=["lab"]
NeatLab("xor-neat", **yours)

# %% [markdown]
# For each of these, **write down your prediction first**. Then move the slider, press Reset and
# Run, and only then unfold the explanation. Put each slider back afterwards.
#
# **1.** Set *split a link* to 0. How high can the best fitness go? A perfect network scores 4.
#
# <details><summary>Explanation</summary>
#
# It sticks at 3. With no hidden neuron, the best that it can do is to get three corners right and
# one wholly wrong, which scores 4 − 1.
#
# </details>
#
# **2.** Set *threshold* to 100, so that everybody is of one species. Splits go on happening. Will
# it solve XOR?
#
# <details><summary>Explanation</summary>
#
# Seldom. New neurons are born as often as ever, but each must at once beat 149 rivals that are
# already tuned to score 3. Watch *hidden*: it hardly leaves 0.
#
# </details>
#
# **3.** Put that back, and set *c excess* and *c disjoint* to 0.
#
# <details><summary>Explanation</summary>
#
# It is one species again, with the same result. Only the weights now count towards distance, so a
# new shape looks like everyone else.
#
# </details>
#
# **4.** If neurons are good, set *split a link* to 1.
#
# <details><summary>Explanation</summary>
#
# It gets worse. Every child has a new shape, so nearly every child is its own species, and is split
# again before any weight has been tuned. Structure must come more slowly than tuning.
#
# </details>
#
# ## An experiment: which ideas matter?
#
# NEAT has three big ideas: species, crossover by innovation number, and starting small. Take each
# away in turn. To take away the small start, each first genome gets five random splits. We run 20
# seeds of each for 60 generations, with the library's compiled functions, and keep each run's first
# solved generation.

# %%
versions = {
    "NEAT": {},
    "no species": {"threshold": 1000},
    "no crossover": {"crossover_rate": 0},
    "no small start": {"start_hidden": 5},
}
tables = []
for version, settings in versions.items():
    runs = sweep("xor-neat", seeds=20, generations=60, progress=True, **settings)
    tables.append(runs[runs["solved"]].groupby("seed").first().assign(version=version))
solved = pd.concat(tables)
solved[["version", "generation", "evaluations", "hidden", "links"]].head(3)

# %% [markdown]
# **Your turn.** Group with `solved.groupby("version")`, choose the columns `[["generation",
# "hidden"]]`, and give them to `.agg(["count", "mean", "sem"])`. The count is how many of the 20
# were solved. `sem` is the standard error: the true mean is very likely within two of them.

# %%
# BEGIN ANSWER
solved.groupby("version")[["generation", "hidden"]].agg(["count", "mean", "sem"]).round(1)
# END ANSWER

# %% [markdown]
# <details><summary>What it shows</summary>
#
# Species are essential: without them, hardly a run is solved. Crossover makes no difference that 20
# seeds can show. And a big start is about a third *quicker* here, since it begins with the neurons
# that XOR needs. What it costs is size: its solutions have nearly twice the hidden neurons.
#
# XOR is tiny, so do not conclude too much. NEAT's inventors made this test on a much harder task,
# balancing two poles, and there all three ideas helped.
#
# </details>
#
# ## Where it breaks: one start
#
# Back to the lander. [Lesson 02](02_genetic_algorithms.ipynb) bred a fixed plan, which landed from
# one spot. A pilot is a network that *looks*: at where the pad is, its own speed and its lean. Here
# are both, from 40 starts that neither has seen.

# %%
plan = train("lander-lesson", seed=0, generations=100).champion
pilot = train("lander-neat", seed=0, generations=60, progress=True).champion
starts = random_starts(40, seed=0)
both = {"the plan": fly_all([plan.genes] * 40, starts=starts), "the pilot": pilot.fly(starts)}
for name, flights in both.items():
    ax = draw_flights(flights)
    ax.set_title(f"{name} lands {flights.facts.landed.sum()} of 40")
    show(ax, f"Forty flights of {name}, from all over the sky.")

# %% [markdown]
# The recipe tests each generation from 40 fresh starts. That is slow, so let us save time with
# `starts=1`. It is still a fresh one in each generation, so there is nothing to memorise.
# **Predict** what happens. `landings` is the share of its test flights that the champion landed.

# %%
hasty = [train("lander-neat", seed, 60, starts=1) for seed in tqdm(range(8))]
claimed = [run.history["landings"].iloc[-1] for run in hasty]
real = [run.champion.fly(starts).facts.landed.mean() for run in hasty]
pd.DataFrame({"in its own test": claimed, "from our 40 starts": real}).rename_axis("seed").T

# %% [markdown]
# <details><summary>Explanation</summary>
#
# By their own tests the champions are perfect, and in truth many are poor. Among 150 pilots,
# *somebody* will suit any one start, and that somebody is crowned. It is lesson 05's lucky champion
# again. Never quote a champion's training score: test it afresh.
#
# </details>

# %% [markdown]
# ## In your own words
#
# No check reads these, but in a class your instructor may. Back each with something that you ran.
#
# **Question 1.** What problem do innovation numbers solve?

# %% [markdown]
# *Double-click here, and write your answer.*

# %% [markdown]
# **Question 2.** Why does XOR go unsolved with one species?

# %% [markdown]
# *Double-click here, and write your answer.*

# %% [markdown]
# ## Recap
#
# - A genome is a set of links. It grows by adding a link, or by splitting one.
# - Innovation numbers line up two genomes of any shapes, for crossover and for distance.
# - New structure is a handicap at first. Species and fitness sharing give it time.
# - Starting small keeps the answer small.
#
# **Challenges**
#
# 1. XOR can be done with one hidden neuron. Build such a genome by hand, and test it with
#    `NeatNetwork(genome, 2, 1)(cases)`. A neuron here gives $1 / (1 + e^{-4.9 \times
#    \text{total}})$.
# 2. Keep the species, but turn off sharing, with `sharing=False`. Is that any better than no
#    species?
# 3. Change the loop to three inputs, with the answer 1 when an odd number of them are 1. It will
#    need more than 60 generations. How many?
#
# **Read more.** The library's version is in `course_lib/evolution/neat/`. In [lesson
# 17](17_neat_self_play.ipynb), these networks fight.
#
# - Kenneth Stanley and Risto Miikkulainen, "Evolving Neural Networks through Augmenting Topologies"
#   (2002).
# - David Goldberg and Jon Richardson, "Genetic Algorithms with Sharing for Multimodal Function
#   Optimization" (1987).
#
# Next: [17 · Battle bots](17_neat_self_play.ipynb).
