# %% [markdown]
# # 14 · Neuroevolution
#
# **Can we evolve a brain, and not a list of moves?** First play the game yourself. This is Rainbow
# Climb, and the goal is the top. Your jump is too short to get there, so cast rainbows and walk up
# them. A rainbow also knocks out an enemy just in front of you, and it fades after three seconds.
#
# Run the cell (**Shift+Enter**), and click the picture. **← →** walk, **↑** jumps, and **Space**
# casts. Try holding → and Space together. **Esc** pauses, and frees the keys.

# %% tags=["lab"]
from course_lib.kit import prepare
from course_lib.labs import RainbowEvolution, RainbowPlay, RainbowWatch

prepare()
RainbowPlay(level=1)

# %% [markdown]
# In [lesson 02](02_genetic_algorithms.ipynb) we evolved a list of key presses. It landed from one
# spot, and crashed from any other, because it could not *look*. You just did something else: you
# looked, and then chose. A function from what is seen to what is done is called a **policy**.
# Lesson 04's brain only rated boards, and had to try every move to choose one. Today we evolve a
# policy that goes straight from senses to keys.
#
# - **You will** write a neural network from one neuron up, and evolve it until it reaches the top.
# - **You need** the idea of selection and mutation, from [lesson 02](02_genetic_algorithms.ipynb).
#   You need nothing about networks.
# - **It takes** about 85 minutes.

# %%
import numpy as np
import pandas as pd
from tqdm.auto import tqdm

from course_lib.exercises.neuroevolution import ex1, ex2, ex3, ex4, ex5, my_code
from course_lib.experiments import sweep, train
from course_lib.games import rainbow
from course_lib.players.rainbow import evolved
from course_lib.views import draw_levels, plot_band, show

# %% [markdown]
# ## One neuron
#
# A **neuron** makes one small decision. It multiplies each of its inputs by a **weight**, adds them
# up, and adds a **bias**. Then it squashes that total into the range 0 to 1, with the **sigmoid**,
# as in lesson 12:
#
# $$\text{output} = \frac{1}{1 + e^{-\text{total}}}$$
#
# A total of −4 gives 0.02, a total of 0 gives 0.5, and a total of 4 gives 0.98. We will hold a key
# down while its neuron gives more than 0.8, which takes a total of about 1.4.
#
# Here is a neuron for the jump key. Its inputs are *on the ground*, with a weight of 3, and *enemy
# above*, with a weight of −4. Each input is 1 or 0. Its bias is −1. When does it jump?
#
# <details><summary>Answer</summary>
#
# Only when it is on the ground with no enemy above, for a total of 2 and an output of 0.88. With an
# enemy above, the total is −2. In the air it is −1 or −5. So three numbers hold a rule, and other
# numbers would hold another rule. That is what makes a network something that can be evolved.
#
# </details>
#
# **Exercise 1.** `inputs` and `weights` are arrays of the same length. Return the neuron's output.
# `np.exp(x)` is $e^x$.


# %% tags=["exercise:neuron"]
def neuron(inputs, weights, bias):
    """One number, from 0 to 1."""
    # BEGIN ANSWER
    total = inputs @ weights + bias
    return 1 / (1 + np.exp(-total))
    # END ANSWER


ex1.check(neuron)

# %% [markdown] tags=["explains:neuron"]
# The bias is what the neuron does when all of its inputs are 0. A large negative one means that it
# takes a lot of evidence to fire.

# %%
# Stuck? Remove a # and run this cell. Each hint gives more away.
# ex1.hint()
# ex1.solution()

# %% [markdown]
# ## A layer
#
# We have four keys, so we need four neurons. They all see the same inputs, each through its own
# weights. That is a **layer**. Its weights make a table, with **a row for each input and a column
# for each neuron**:
#
# | | jump | rainbow |
# |---|---|---|
# | on the ground | 3 | 0 |
# | enemy above | −4 | 5 |
# | *bias* | −1 | −3 |
#
# **Exercise 2.** `weights` is such a table, without the last row, which is `biases`. Return an
# array with each neuron's output. You may call your `neuron` on each column. Or use `inputs @
# weights`, which gives every column's weighted sum at once.


# %% tags=["exercise:layer"]
def layer(inputs, weights, biases):
    """The output of each neuron."""
    # BEGIN ANSWER
    totals = inputs @ weights + biases
    return 1 / (1 + np.exp(-totals))
    # END ANSWER


ex2.check(layer)

# %% [markdown] tags=["explains:layer"]
# It is the neuron's code again, with a table where there was a row. Nearly all the work of any
# neural network, however large, is this one multiplication.

# %%
# ex2.hint()
# ex2.solution()

# %% [markdown]
# One layer can only weigh up evidence. It cannot say "jump if there is an enemy on one side, but
# not if there is one on both": if each enemy raises the total, two must raise it more. So we put a
# **hidden layer** between the senses and the keys. Its neurons can come to stand for things such as
# *surrounded*, and the keys listen to those.
#
# ## A network is a list of numbers
#
# Evolution wants a flat list of genes to mutate, a **genome**, which is another word for lesson
# 02's chromosome. So we lay all the weights end to end. A network with `sizes = (2, 3, 1)` has 2
# inputs, 3 hidden neurons and 1 output. Its genome is:
#
# | Genes | They are | Shape |
# |---|---|---|
# | 0 to 5 | the hidden layer's weights, row by row | (2, 3) |
# | 6 to 8 | its biases | (3,) |
# | 9 to 11 | the output layer's weights | (3, 1) |
# | 12 | its bias | (1,) |
#
# The climber that we will evolve has `sizes = (19, 8, 4)`. How long is its genome?
#
# <details><summary>Answer</summary>
#
# 19 × 8 + 8 = 160 genes for the hidden layer, and 8 × 4 + 4 = 36 for the keys. That is 196.
#
# </details>
#
# **Exercise 3.** Return a list with a pair `(weights, biases)` for each layer. `sizes` may be of
# any length. `genes.reshape(2, 3)` turns six genes into a table, row by row.


# %% tags=["exercise:unpack"]
def unpack(genome, sizes):
    """Each layer's table of weights, and its biases."""
    # BEGIN ANSWER
    layers, start = [], 0
    for i in range(len(sizes) - 1):
        inputs, neurons = sizes[i], sizes[i + 1]
        end = start + inputs * neurons
        weights = genome[start:end].reshape(inputs, neurons)
        layers.append((weights, genome[end : end + neurons]))
        start = end + neurons
    return layers
    # END ANSWER


ex3.check(unpack)

# %% [markdown] tags=["explains:unpack"]
# Any fixed order would do. Evolution never knows that the genes are a network: it only changes some
# numbers, and is told a score.

# %%
# ex3.hint()
# ex3.solution()

# %% [markdown]
# **Exercise 4.** Pass the inputs through each layer in turn, using your `unpack` and `layer`.
# Return the last layer's outputs.


# %% tags=["exercise:think"]
def think(genome, sizes, inputs):
    """What the network says to these inputs."""
    # BEGIN ANSWER
    signals = inputs
    for weights, biases in unpack(genome, sizes):
        signals = layer(signals, weights, biases)
    return signals
    # END ANSWER


ex4.check(think)

# %% [markdown] tags=["explains:think"]
# This is called a forward pass. The network has no memory, so the same senses always give the same
# keys. Whatever it needs to know must be among its inputs.

# %%
# ex4.hint()
# ex4.solution()

# %% [markdown]
# Here is your `think` at the controls, 20 times a second, with a genome that we evolved earlier,
# which has six hidden neurons. (`my_code` gathers your functions, and lends you the library's for
# any that you have not written.) Press **Run**. Then pause, and use **Step** to see which senses
# light up just before it turns round. A light is dark at 0, and yellow at 1. A sense can also go
# below 0, and is then orange. Blue links are pushing a neuron up, and orange ones down.

# %% tags=["lab"]
mine = my_code(neuron, layer, unpack, think)
RainbowWatch(evolved(), level="generated", think=mine.think)

# %% [markdown]
# We call these 19 senses `keen`. Some are yes or no, and some grow as a thing gets nearer.
#
# | Senses | They tell it |
# |---|---|
# | on ground, on rainbow, can cast, rising | What it is doing |
# | wall, rock above, ledge above, opening | What is in its way, and where the gap in the roof is |
# | fruit | Where the nearest one is |
# | enemy | Whether one is near (below, level or above), and whether it is coming closer |
#
# They say *ahead* and *behind*, so that what it knows about the right also serves for the left. In
# the same way, the outputs marked left and right really mean *back* and *forward*.
#
# ## What do we want?
#
# A climb ends at the top, at an enemy, or after ten seconds with no new height. It gives us facts:
# `climb.height` is the most tiles that it gained, and there are `climb.fruit` and `climb.seconds`.
# We cannot simply reward reaching the top, since fewer than one random network in a thousand does.
# The **fitness** must tell a bad climber from a slightly less bad one.
#
# **Exercise 5.** `prices` holds three numbers: the points for a tile of height, the points for a
# fruit, and the *cost* of a second. Return the climb's fitness.


# %% tags=["exercise:climb_fitness"]
def climb_fitness(climb, prices):
    """Points for height and for fruit, less the cost of the time."""
    # BEGIN ANSWER
    height, fruit, time = prices
    return height * climb.height + fruit * climb.fruit - time * climb.seconds
    # END ANSWER


ex5.check(climb_fitness)

# %% [markdown] tags=["explains:climb_fitness"]
# Height is the goal. Fruit and time only break ties between climbers that get equally far, as long
# as their prices stay small. You are about to see what happens when they do not.

# %%
# ex5.hint()
# ex5.solution()

# %% [markdown]
# ## Predict, drag, explain
#
# The rest is lesson 04, made simpler. Start with 100 random genomes. Keep the best 10, the
# **elites**. Fill the population with copies of them, and **mutate** each copy: add a small random
# number to some of its genes. There is no crossover, since two good networks seldom give the same
# job to the same hidden neuron, and half of each is good at nothing.
#
# Your fitness scores every climb. The library's compiled copy of your network plays them, and your
# own `think` plays the one on show. The three *price* sliders are your `prices`. Press **Run**.

# %% tags=["lab"]
mine = my_code(neuron, layer, unpack, think, climb_fitness)
RainbowEvolution("rainbow", think=mine.think, fitness=mine.climb_fitness)

# %% [markdown]
# For each of these, **write down your prediction first**. Then move the slider, press Reset and
# Run, and only then unfold the explanation. Put each slider back afterwards.
#
# **1.** Set *mutation size* to 0.01. Careful steps should be safer. Are they?
#
# <details><summary>Explanation</summary>
#
# It hardly gets anywhere. A key is either held or not, so a tiny change to a weight usually changes
# no key at all, and the child makes exactly its parent's climb. The mean sits close to the best,
# and selection has nothing to choose from.
#
# </details>
#
# **2.** Set *hidden neurons* to 1. Try a few seeds.
#
# <details><summary>Explanation</summary>
#
# It learns more slowly, and often sticks. Everything that it senses must squeeze through one
# number. That it *ever* reaches the top like this should make you suspicious. How much can it have
# understood?
#
# </details>
#
# **3.** Set *time price* to 5, to make it hurry.
#
# <details><summary>Explanation</summary>
#
# It hops once or twice, and then waits for the climb to be stopped. No climber gains five tiles a
# second, so every second of climbing loses points, and the best plan is to give up at once.
# Evolution gives you what you asked for, and not what you meant.
#
# </details>
#
# **4.** Set *height price* to 0, so that only fruit counts.
#
# <details><summary>Explanation</summary>
#
# It climbs some way to get fruit, and seldom finishes. Fruit is a staircase with very wide steps:
# nothing rewards getting *nearer* to the next one.
#
# </details>
#
# ## An experiment: what should it see?
#
# The recipe `rainbow-classic` is a design that is often tried first. It has only ten networks a
# generation, and 41 senses. Six are the distances to the nearest fruit and enemy, its height,
# whether the fruit is to the left or the right, and whether it stands on a rainbow. The other 35
# are the tiles around it. Each is 1 for an enemy, a rainbow, or a place outside the level.
#
# Run it, and watch the grid of lights as the yellow window passes over the level. What can it *not*
# see?

# %% tags=["lab"]
RainbowEvolution("rainbow-classic", speed="30 gen/s")

# %% [markdown]
# <details><summary>Answer</summary>
#
# Ledges and rock. It cannot see a platform, or the gap in a roof. It also cannot tell an enemy from
# a rainbow, since both are a 1.
#
# </details>
#
# Is it the senses that hold it back, or the small population? Change one thing at a time. Here the
# recipe `rainbow` runs with each kind of senses, on eight seeds. Each line is the median, in a band
# that holds the middle half. The top is 33 tiles up.

# %%
runs = sweep("rainbow", {"senses": ["keen", "classic"]}, seeds=8, generations=40, progress=True)
ax = plot_band(runs, "height", by="senses")
ax.set_ylabel("the best one's height (tiles)")
show(ax, "With keen senses the height soon reaches 33. With classic ones it rises slowly.")

# %% [markdown]
# **Your turn.** In what share of the runs does the last champion reach the top? The column
# `"solved"` says whether it did. `last = runs[runs["generation"] == 39]` keeps the last
# generation's rows. Then `last.groupby("senses")["solved"].mean()` averages that column for each
# kind of senses.

# %%
# BEGIN ANSWER
runs[runs["generation"] == 39].groupby("senses")["solved"].mean()
# END ANSWER

# %% [markdown]
# With keen senses nearly every run does, and with classic ones hardly any. Everything else was the
# same, so 19 well-chosen senses beat 41 poor ones. Deciding what a network is told
# often matters more than how it is trained.
#
# ## Where it breaks: a new tower
#
# We set out to evolve a brain, and not a list of moves. Did we? Here is a champion of level 1, on
# that level and on three that it has never seen. The dots are its trail.

# %%
champion = train("rainbow", seed=0, generations=40).champion
towers = {"level 1": 1, "level 2": 2, "level 3": 3, "generated": rainbow.generate(0)}
show(draw_levels(towers, champion), "The champion tops level 1, and fails on the other three.")

# %% [markdown]
# Level 1 is the same every time, with each enemy in the same place at the same moment. So a lucky
# sequence of twitches is as good as a skill, and is easier to find. The network has become a list
# of moves after all.
#
# The cure is to leave nothing to memorise. The recipe `rainbow-general` scores every generation on
# *freshly generated* levels. Scores are then partly luck, so it also breeds from the average of its
# elites, in which their luck cancels, as in [lesson 05](05_evolution_strategies.ipynb). We test
# both recipes on 100 more generated levels, with four seeds. `evolved()` is a **saved** run of that
# recipe, some minutes long.

# %%
unseen = [rainbow.generate(seed) for seed in range(100)]
shares = {}
for recipe, settings in {"rainbow": {}, "rainbow-general": {"fresh_levels": 5}}.items():
    trained = [train(recipe, seed, 50, workers=2, **settings) for seed in tqdm(range(4), recipe)]
    shares[recipe] = [run.champion.climb(unseen)["topped"].mean() for run in trained]
print(f"evolved() tops {evolved().climb(unseen)['topped'].mean():.0%}")
shares = pd.DataFrame(shares)
pd.DataFrame({"share topped": shares.mean(), "margin": 2 * shares.sem()}).round(2)

# %% [markdown]
# The true share is very likely within the **margin** of the one that we measured. Training on one
# level teaches next to nothing about others. A few seconds of fresh levels already teach something,
# and a long run tops most of them.
#
# Try the saved climber on a tower of your own. A level is only text: `#` is rock, `=` a ledge, `P`
# the player, `F` a fruit and `E` an enemy. Can you build one that you can climb, and it cannot? To
# play it yourself, change the last line to `RainbowPlay(my_level)`.

# %% tags=["lab"]
my_level = rainbow.parse_level("""
    ............
    ########====
    ............
    ..F....E....
    ............
    ====########
    ............
    ............
    .......F....
    ....P.......
    ############
""")
RainbowWatch(evolved(), my_level, think=mine.think)

# %% [markdown]
# ## How is this different from back-propagation?
#
# Most networks are trained by **back-propagation**, which is no relation to lesson 11's. You show
# the network an input together with the *right answer*. Calculus then says, for every weight at
# once, which way to move it to come nearer to that answer.
# [Lesson 12](12_learning_from_games.ipynb) fitted six weights to right answers, and
# [lesson 13](13_td_leaf.ipynb) followed such a gradient.
#
# | | Back-propagation | Neuroevolution |
# |---|---|---|
# | It needs | A target for each decision | One score for the whole climb |
# | Each trial tells it | A direction for every weight | Whether this genome was better |
# | The network must be | Smooth, so that it has slopes | Anything that runs |
# | It suits | Up to billions of weights | Small networks, and quick simulations |
#
# Nobody can tell us the right keys for step 212, and "hold the key above 0.8" has no slope. So
# evolution fits our problem. It pays by needing thousands of whole runs, which is why the
# simulation had to be fast.

# %% [markdown]
# ## In your own words
#
# No check reads these, but in a class your instructor may. Back each with something that you ran.
#
# **Question 1.** The champion tops level 1 and no other. Why?

# %% [markdown]
# *Double-click here, and write your answer.*

# %% [markdown]
# **Question 2.** Why evolve this network, and not use back-propagation?

# %% [markdown]
# *Double-click here, and write your answer.*

# %% [markdown]
# ## Recap
#
# - A neuron is a weighted sum, a bias and a squash. A network is layers of them, and its genome is
#   just their numbers.
# - Evolution needs only a score, but it needs one that rewards partial success, and it will exploit
#   any flaw in it.
# - A policy cannot act on what it cannot sense.
# - Trained on one level, a network memorises. Train on many, and test on others.
#
# **Challenges**
#
# 1. Get `rainbow-classic` to the top of level 1, by changing only its settings. `train` takes
#    `population=`, `hidden=` and `sigma=`, the mutation size. How many generations does it need?
# 2. Write a fitness, `pacifist(climb, prices)`, that spares the enemies. `climb.enemies` counts
#    those that it knocked out. Train with it by `train("rainbow", fitness=pacifist)`.
# 3. Does the hidden layer earn its place? Try `train("rainbow-general", hidden=h).champion` with
#    `h` as `()`, `(8,)` and `(8, 8)`, and judge each on the unseen levels.
#
# **Read more.** The library's network is `course_lib/learning/network.py`, and the senses are in
# `course_lib/players/rainbow/senses.py`. In [lesson 15](15_coevolution.ipynb), networks play each
# other.
#
# - David Montana and Lawrence Davis, "Training Feedforward Neural Networks Using Genetic
#   Algorithms" (1989).
# - Felipe Petroski Such and others, "Deep Neuroevolution" (2017): elites and mutation alone, on
#   Atari games.
# - Karl Cobbe and others, "Quantifying Generalization in Reinforcement Learning" (2019): how many
#   levels does it take?
#
# Next: [15 · Coevolution](15_coevolution.ipynb).
