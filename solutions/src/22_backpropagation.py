# %% [markdown]
# # 22 · Back-propagation
#
# **How does a network learn from its errors?** This network must output 1 at the blue circles, and
# −1 at the orange triangles. The background shows its output at every point, which is its
# **decision surface**. Run the cell (**Shift+Enter**) to open `BackpropLab`, and press **Run**.

# %% tags=["lab"]
from course_lib.kit import prepare
from course_lib.labs import BackpropLab, GameLab

prepare()
preview_lab = BackpropLab("spirals")
preview_lab

# %% [markdown]
# In a few seconds, over a thousand weights have moved to the right places. Evolution would have
# tried random changes. This network calculates, for every weight at once, which way to move it.
#
# - **You will** write that calculation, test it, and use it to train a Connect Four player.
# - **You need** gradient descent from [lesson 12](12_learning_from_games.ipynb), and layers from
#   [lesson 14](14_neuroevolution.ipynb). There are reminders below. The last part uses a search
#   from [lesson 07](07_alpha_beta.ipynb), and compares with [lesson 15](15_coevolution.ipynb).
# - **It takes** about 90 minutes.

# %%
import itertools
from dataclasses import replace

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits
from tqdm.auto import tqdm

from course_lib.exercises.backpropagation import ex1, ex2, ex3, ex4, ex5, ex6, my_code
from course_lib.experiments import exam, train
from course_lib.games import ConnectFour
from course_lib.games.points import labelled_points
from course_lib.learning import Network
from course_lib.players import connect_four
from course_lib.views import draw_surfaces, show

_ = threadpool_limits(1)  # Our matrices are small, so NumPy is quickest on one core.

# %% [markdown]
# ## One neuron's slope
#
# A neuron has the weight $w = 0.5$ and the bias $b = 1$. For the input $x = 2$, its output is
# $y = wx + b = 2$. The right answer, or **target**, is $t = 5$. We measure how wrong it is by a
# **loss**, here the squared error $L = (y - t)^2 = 9$.
#
# What happens to the loss if $w$ rises a little? Follow the effect in two steps:
#
# - When $w$ rises by a small amount, $y$ rises by $x = 2$ times that amount.
# - When $y$ rises by a small amount, $L$ changes by $2(y - t) = -6$ times that amount.
#
# So the loss changes by $-6 \times 2 = -12$ times the change in $w$. Multiplying slopes along a
# path is the **chain rule**. We write $\partial L / \partial w$ for the slope of $L$ as $w$
# changes:
#
# $$\frac{\partial L}{\partial w} = \frac{\partial L}{\partial y} \, \frac{\partial y}{\partial w} = -6 \times 2 = -12$$
#
# What are the slopes for $b$ and for $x$? **Gradient descent** subtracts each slope, times a small
# **learning rate**, from $w$ and $b$. What is the new loss, if the rate is 0.05?
#
# <details keep><summary>Answer</summary>
#
# They are −6 × 1 = −6 for $b$, and −6 × 0.5 = −3 for $x$. The step gives $w$ = 1.1 and $b$ = 1.3.
# The output is then 3.5, and the loss has fallen from 9 to 2.25.
#
# </details>
#
# All three slopes began with the same −6. That is the idea of **back-propagation**: start at the
# loss, and work backwards, so that each slope is computed only once. An array of slopes is called a
# **gradient**.
#
# With many outputs, the loss is their **mean squared error**. Each of $n$ outputs then has the
# slope $2(y - t) / n$.
#
# **Exercise 1.** `outputs` and `targets` have a row for each example, and a column for each output.
# Return the mean squared error of all the entries, and then its gradient, which has the shape of
# `outputs`.

# %% tags=["exercise:mse_loss"]
from course_lib.textbook.backpropagation import mse_loss

ex1.check(mse_loss)

# %% [markdown] tags=["explains:mse_loss"]
# The gradient is positive where an output is too high. Because the loss is a mean, the same
# learning rate suits a few examples or many.

# %%
# If you need help, remove a # and run this cell. Each hint tells you more.
# ex1.hint()
# ex1.solution()

# %% [markdown]
# ## One layer at a time
#
# A **layer** is a row of neurons, which are also called **units**. It computes
# `inputs @ weights + biases`, and we call those results its *sums*. Every layer but the last is a
# **hidden layer**, and then applies **ReLU**, max(0, sum), to give its **activations**. This is the
# **forward pass**. It keeps every layer's activations, because we will need them on the way back.

# %% tags=["textbook"]
from course_lib.textbook.backpropagation import forward, make_layers

# %% [markdown]
# Each part of a network is given the gradient for whatever it outputs. That is called its
# **upstream** gradient, because it comes from the direction of the loss. For a layer it is the
# gradient for the sums, like the −6 above. Each slope is then the same product as for one neuron,
# and where a number affects several sums, we add its effects:
#
# | Gradient for | Each entry is | Shape |
# |---|---|---|
# | the sums (`upstream`) | given | examples × units |
# | the inputs | upstream × weight, added over the units | examples × inputs |
# | the weights | input × upstream, added over the examples | inputs × units |
# | the biases | upstream, added over the examples | units |
#
# "Multiply and add" is what a matrix product does. `A @ B` adds over the columns of `A` and the
# rows of `B`, and `A.T` exchanges the rows and columns of `A`. So a 4 × 3 array `@` a 3 × 2 array
# has the shape 4 × 2. Let the shapes guide you.
#
# **Exercise 2.** Return three gradients: for the inputs, the weights and the biases. You need no
# loop.

# %% tags=["exercise:linear_backward"]
from course_lib.textbook.backpropagation import linear_backward

ex2.check(linear_backward)

# %% [markdown] tags=["explains:linear_backward"]
# The backward pass of a layer is two matrix products, and its forward pass is one. So all the
# gradients together cost only about twice as much as the outputs.

# %%
# ex2.hint()
# ex2.solution()

# %% [markdown]
# ReLU has no weights, but the gradient must pass through it. Where a sum is positive, ReLU copies
# it, so its slope is 1. Elsewhere the activation is 0, and a small change in the sum has no effect,
# so the slope is 0.
#
# **Exercise 3.** Here `upstream` is the gradient for the `activations`. Return the gradient for the
# sums.

# %% tags=["exercise:relu_backward"]
from course_lib.textbook.backpropagation import relu_backward

ex3.check(relu_backward)

# %% [markdown] tags=["explains:relu_backward"]
# An activation is positive exactly where its sum was, so we did not need to keep the sums.

# %%
# ex3.hint()
# ex3.solution()

# %% [markdown]
# ## The backward pass
#
# One layer's inputs are the activations of the layer before it. So take the gradient for its
# inputs, and pass it back through the ReLU that made those inputs. The result is the earlier
# layer's upstream gradient. Here are two layers, where `a` stands for `activations`:
#
# ```text
# forward:   a[0] → layer 0 → ReLU → a[1] → layer 1 → a[2], the outputs
# backward:  1. linear_backward for layer 1, with a[1] as its inputs
#            2. relu_backward, with a[1] as its activations
#            3. linear_backward for layer 0, with a[0] as its inputs
# ```
#
# **Exercise 4.** `layers` is a list of `(weights, biases)`. `activations` is the list from
# `forward`, so the inputs of layer `depth` are `activations[depth]`. `upstream` is the gradient for
# the outputs. Return a list with a pair for each layer, first layer first: the gradient for its
# weights, and that for its biases.

# %% tags=["exercise:backward"]
from course_lib.textbook.backpropagation import backward

ex4.check(backward)

# %% [markdown] tags=["explains:backward"]
# Each part knows only its own slope, and the loop chains them together. Libraries such as PyTorch
# do the same for any calculation, which is called automatic differentiation.

# %%
# ex4.hint()
# ex4.solution()

# %% [markdown]
# A wrong gradient gives no error message. The network often still learns, but badly. So always make
# a **gradient check**: measure each slope directly, by moving one weight a tiny distance $h$ each
# way. This method is called **finite differences**.
#
# $$\frac{\partial L}{\partial w} \approx \frac{L(w + h) - L(w - h)}{2h}$$
#
# **Exercise 5.** `loss_of(array)` returns a number. Return an array of the same shape as `array`,
# with this estimate for each entry. Use `h = 1e-5`, and leave `array` unchanged.
# `for index in np.ndindex(array.shape)` visits every entry, whatever the shape.

# %% tags=["exercise:numerical_gradient"]
from course_lib.textbook.backpropagation import numerical_gradient

ex5.check(numerical_gradient)

# %% [markdown] tags=["explains:numerical_gradient"]
# This needs two forward passes for every weight, which is far too slow for training. But it is so
# simple that it is unlikely to have the same bug as the backward pass.

# %%
# ex5.hint()
# ex5.solution()

# %% [markdown]
# We check the first layer's weights, because their gradient has passed through everything else. The
# last column has a planted bug: it ignores the ReLUs. Which two columns agree? (`my_code` collects
# your functions. It uses the library's version of any that you have not written.)

# %%
mine = my_code(mse_loss, linear_backward, relu_backward, backward, numerical_gradient)
points, labels = labelled_points("spirals", 300)
layers = make_layers([2, 3, 3, 1], np.random.default_rng(1))
activations = forward(layers, points)
_, upstream = mine.mse_loss(activations[-1], labels)


def loss_of(weights):
    changed = [(weights, layers[0][1]), *layers[1:]]
    return mine.mse_loss(forward(changed, points)[-1], labels)[0]


columns = {
    "measured": mine.numerical_gradient(loss_of, layers[0][0]),
    "back-propagation": mine.backward(layers, activations, upstream)[0][0],
    "with the bug": points.T @ upstream @ layers[2][0].T @ layers[1][0].T,
}
pd.DataFrame({name: gradient.ravel() for name, gradient in columns.items()}).round(6)

# %% [markdown]
# The first two agree to all six places. The wrong gradient has numbers of a believable size, and
# only the check shows that they are wrong.
#
# ## Minibatch gradient descent
#
# A gradient from all the examples is slow to compute, and a few examples give nearly the same
# direction. So we shuffle the examples, and take one step for each small group, or **minibatch**.
# This is **stochastic gradient descent** (SGD). One pass through all the examples is an **epoch**.
#
# **Exercise 6.** `order` is an array of the shuffled row numbers. Take `batch_size` of them at a
# time; the last minibatch may be smaller. For each, use `forward`, your `mse_loss` and your
# `backward`, and subtract `rate` times each gradient. Return the final list of layers. Make new
# arrays, so that the caller's stay unchanged.

# %% tags=["exercise:sgd_epoch"]
from course_lib.textbook.backpropagation import sgd_epoch

ex6.check(sgd_epoch)

# %% [markdown] tags=["explains:sgd_epoch"]
# Each step starts from the weights that the last one left. With 300 examples and minibatches of 16,
# an epoch makes 19 steps for about the price of one step on all the examples.

# %%
# ex6.hint()
# ex6.solution()

# %% [markdown]
# That is the whole method. Here it trains two hidden layers of 32 units. The white line is where
# the output is 0.

# %%
mine = my_code(mse_loss, linear_backward, relu_backward, backward, sgd_epoch)
rng = np.random.default_rng(0)
layers, surfaces = make_layers([2, 32, 32, 1], rng), {}
for epoch in range(1, 201):
    layers = mine.sgd_epoch(layers, points, labels, rng.permutation(300), 16, 0.03)
    if epoch in (1, 10, 200):
        surfaces[f"epoch {epoch}"] = lambda grid, now=layers: forward(now, grid)[-1]
show(
    draw_surfaces(surfaces, points, labels),
    "The boundary bends until it separates the two spirals.",
)

# %% [markdown]
# ## Adam
#
# SGD uses one learning rate for all the weights, but some have much larger gradients than others. A
# rate that is safe for those is too slow for the rest. A rule for turning gradients into steps is
# an **optimiser**, and the usual one is **Adam**. For each weight, it keeps two averages in which
# recent steps count most: $m$, of the gradient $g$, and $v$, of its square.
#
# $$m \leftarrow 0.9\,m + 0.1\,g, \qquad v \leftarrow 0.999\,v + 0.001\,g^2, \qquad w \leftarrow w - \text{rate} \times \frac{m}{\sqrt{v}}$$
#
# Averaging the gradient is called **momentum**, and it smooths the differences between minibatches.
# Dividing by $\sqrt{v}$ removes the gradient's size. A weight whose gradient is always 100 moves by
# the rate on each step, and so does one whose gradient is always 0.01. The code also corrects both
# averages for starting at 0, and avoids dividing by 0.

# %% tags=["textbook"]
from course_lib.textbook.backpropagation import adam_step

# %%
weights, mean, mean_square, gradient = np.zeros(2), np.zeros(2), np.zeros(2), np.array([100, 0.01])
for step in range(1, 11):
    weights, mean, mean_square = adam_step(weights, gradient, mean, mean_square, step, 0.1)
print("After ten steps, Adam:", weights.round(3), " SGD:", (-10 * 0.1 * gradient).tolist())

# %% [markdown]
# ## Predict, drag, explain
#
# This lab runs your `sgd_epoch`. Each small picture shows where one hidden unit is active. The
# **validation** loss is measured on other points, which are never used for training.

# %% tags=["lab"]
mine = my_code(mse_loss, linear_backward, relu_backward, backward, sgd_epoch)
backprop_lab = BackpropLab("spirals", sgd_epoch=mine.sgd_epoch, speed="100 epochs/s")
backprop_lab

# %% [markdown]
# For each question, **write down your prediction first**. Then try it, and only then open the
# explanation.
#
# **1.** Set *width*, the number of units in each hidden layer, to 2, and run it. Then try 32 again.
#
# <details keep><summary>Explanation</summary>
#
# Each first-layer unit is 0 on one side of a straight line, and rises on the other, as its small
# picture shows. Two such lines cannot make a spiral, so the loss stays high however long it trains.
#
# </details>
#
# **2.** Press Reset and Run with a *batch size* of 300, and then of 4. Which needs fewer epochs?
# Which curve is smoother?
#
# <details keep><summary>Explanation</summary>
#
# With 300 an epoch is one exact step, so the curve is smooth but slow. With 4 it is 75 noisy steps,
# and the loss falls in far fewer epochs.
#
# </details>
#
# **3.** Set the batch size to 16. Press Reset and Run with a *learning rate* of 0.3, and then of 1.
# A **dead unit** is 0 for every training point, and is drawn as a cross. What share of the units
# will die at 0.3? What will happen at 1?
#
# <details><summary>Explanation</summary>
#
# At 0.3, more than half of them die in the first few epochs. One step that is too long makes a
# unit's sum negative everywhere. Then ReLU passes no gradient to its weights, so it cannot learn.
# (A few second-layer units return, because the first layer changes their inputs.) At 1, each step
# goes so far past the minimum that the next gradient is even larger. Training **diverges**, and the
# lab stops.
#
# </details>
#
# **4.** Choose the *shape* "line", 50 *training points*, 0.2 *wrong labels*, and the *optimiser*
# Adam with a rate of 0.01. Run it for 1,000 epochs. What will the two loss curves do?
#
# <details keep><summary>Explanation</summary>
#
# The training loss keeps falling, but the validation loss soon rises. The surface bends round each
# wrong label, although the true boundary is a straight line. This is **overfitting**. The cures are
# more data, a smaller network, or **early stopping**: keep the weights from the epoch with the
# lowest validation loss. With 1,000 points, the two curves stay close together. Neither reaches 0,
# because a fifth of the validation labels are wrong too.
#
# </details>
#
# `backprop_lab.history` is a DataFrame with one row for each epoch, which its column `generation`
# numbers. Run this cell again whenever you want the latest rows. If there are only a few, it first
# trains for 100 epochs.

# %%
if len(backprop_lab.history) < 20:
    backprop_lab.step(100)
history = backprop_lab.history
ax = history.plot(
    x="generation", y=["training_loss", "validation_loss"], xlabel="epoch", ylabel="loss"
)
show(ax, "The training and validation losses after each epoch so far.")
history[["generation", "training_loss", "validation_loss", "dead_share"]].tail(3)

# %% [markdown]
# ## Your code learns Connect Four
#
# Learning from examples with known targets is **supervised learning**. Our solver, a search that
# reaches the end of the game, has labelled 131,000 positions with their result under perfect play:
# 1, 0 or −1 for the player to move. A position has 182 inputs. Fourteen are counts, such as the
# number of unblocked lines of three. The others mark the cells with each side's discs, and the
# empty cells that would complete a four for each side. Each position is also used in its mirror
# image. The positions come from 6,000 games, and those of every tenth game are kept for validation.

# %%
inputs, targets = connect_four.labelled_positions("planes")
held_inputs, held_targets = connect_four.labelled_positions("planes", validation=True)
rng = np.random.default_rng(0)
layers = make_layers([182, 64, 1], rng)
for rate in tqdm([0.05, 0.05, 0.05, 0.05, 0.02, 0.005], "epochs"):
    layers = mine.sgd_epoch(layers, inputs, targets, rng.permutation(len(inputs)), 64, rate)
loss, _ = mine.mse_loss(forward(layers, held_inputs)[-1], held_targets)
print(
    f"The validation loss is {loss:.2f}. Always answering the mean would give {held_targets.var():.2f}."
)

# %% [markdown]
# The rate falls at the end, so that the weights settle. Now we copy them into the library's fast
# `Network`. The player searches 4 plies (single moves) ahead, and the network judges the positions
# there. It plays the `medium` player, which searches equally deeply with a hand-made evaluation.
# Each of 200 new openings is played from both sides. A win scores 1, and a draw ½.

# %%
flat = np.concatenate([array.ravel() for layer in layers for array in layer])
my_player = connect_four.NetworkPlayer(Network((182, 64, 1), flat, "relu"), "planes", depth=4)
players = {
    "your network": my_player,
    "lesson 15's evolved network": connect_four.trained("evaluation"),
}
exams = pd.DataFrame(
    {name: exam(player, "medium", 200)["score"] for name, player in players.items()}
)
exams.agg(["mean", "sem"]).T.round(3)

# %% [markdown]
# `sem` is the standard error of the mean. Your network scores about 0.7, which is above the network
# that we evolved for several minutes. Can you beat it? In `GameLab`, click a column to play.

# %% tags=["lab"]
play_lab = GameLab(ConnectFour(), "you", my_player)
play_lab

# %% [markdown]
# ## An experiment: gradients against evolution
#
# Now each method gets the same time, one second, with three seeds. The recipe `connect4-backprop`
# is the library's version of your loop, with Adam. `connect4-search` is lesson 15's coevolution.
# Each is tried with the 14 inputs called "lines", and with all 182, called "planes". Each run's
# final player, its `champion`, then searches 4 plies. The runs are timed, so your numbers will
# differ a little from anyone else's.

# %%
methods, race = {"gradients": "connect4-backprop", "evolution": "connect4-search"}, []
for seed, method, senses in tqdm([*itertools.product(range(3), methods, ("lines", "planes"))]):
    champion = train(methods[method], seed, minutes=1 / 60, senses=senses).champion
    score = exam(replace(champion, depth=4), "medium", 100)["score"].mean()
    race.append((f"{method}, {senses}", seed, score))
race = pd.DataFrame(race, columns=["method", "seed", "score"])
ax = race.plot.scatter("score", "method", xlim=(0, 1), ylim=(-0.5, 3.5), figsize=(7.5, 2.4))
ax.set(xlabel="score against medium")
show(
    ax, "After one second, gradients with all the inputs score most, and evolution with them least."
)
race.groupby("method")["score"].agg(["mean", "sem"]).round(3)

# %% [markdown]
# <details><summary>What it shows</summary>
#
# With 14 inputs, back-propagation is somewhat ahead. The extra inputs help back-propagation,
# because each position tells it how to change every weight. They harm evolution, which plays many
# whole games to get one noisy number, and now has far more weights to find. But the race is not
# entirely fair. The labels took minutes to make, and they needed a solver, which most games do not
# have. Evolution needs only the rules.
#
# </details>

# %% [markdown] tags=["questions"]
# ## In your own words
#
# No check reads these, but in a class your instructor may. Support each answer with something that
# you ran.

# %% [markdown]
# ## Recap
#
# ```text
# MINIBATCH-DESCENT(rate), for layers 1 ... n with weights W and biases b (∇ is a gradient)
#     for each epoch, and each minibatch (X, T) of the shuffled examples:
#         A[0] ← X
#         for k = 1 ... n:   A[k] ← A[k − 1] W[k] + b[k], and then ReLU unless k = n
#         G ← 2 (A[n] − T) / the number of entries
#         for k = n ... 1:
#             ∇W[k] ← A[k − 1]ᵀ G
#             ∇b[k] ← the sum of the rows of G
#             G ← G W[k]ᵀ, with 0 wherever A[k − 1] is 0
#         for every k:   W[k] ← W[k] − rate ∇W[k],   b[k] ← b[k] − rate ∇b[k]
# ```
#
# | Term | Meaning |
# |---|---|
# | chain rule | The slope along a path of calculations is the product of the slopes of its steps. |
# | back-propagation | Computing the gradient for every weight by applying the chain rule from the loss backwards. |
# | gradient check | Comparing a computed gradient with slopes that are measured by finite differences. |
# | minibatch | A small random group of examples, from which one step is computed. |
# | epoch | One pass through all the training examples. |
# | stochastic gradient descent | Gradient descent in which each step uses only a minibatch. |
# | Adam | An optimiser that divides each weight's averaged gradient by its typical size. |
# | dead unit | A ReLU unit that is 0 for every example, and so receives no gradient. |
# | validation set | Examples that are kept out of training, to measure the loss on new examples. |
# | finite differences | Estimating a slope from the change in a function over a tiny step. |
# | overfitting | Fitting the accidents of the training examples, so that the loss on new examples rises. |
#
# **Challenges**
#
# 1. Start every weight at 0. Which gradients are not 0, and what can the network learn?
# 2. Write `adam_epoch`, with `adam_step`. Does your Connect Four player improve?
# 3. Train on `labelled_positions("cells")`, which has only the discs, as 126 inputs. How much did
#    the other inputs help?
#
# **Read more.** The whole algorithm is in `course_lib/textbook/backpropagation.py`. The tuned
# version is `MLP` and `Adam`, in `course_lib/learning/mlp.py`.
#
# - Ian Goodfellow, Yoshua Bengio and Aaron Courville, *Deep Learning* (2016): section 6.5
#   (back-propagation) and chapter 8 (optimisation).
# - David Rumelhart, Geoffrey Hinton and Ronald Williams, "Learning Representations by
#   Back-propagating Errors" (1986).
# - Diederik Kingma and Jimmy Ba, "Adam: A Method for Stochastic Optimization" (2015).
#
# Next: [23 · Deep Q-learning](23_deep_q_learning.ipynb).

# %% tags=["slide-code"]
import matplotlib.pyplot as plt
import numpy as np

from course_lib.kit.publishing.slide_figures import draw_steps
from course_lib.labs import BackpropLab
from course_lib.views import show

show(
    draw_steps(["weight\nw = 0.5", "output\ny = 2w + 1 = 2", "loss\nL = (y − 5)² = 9"]),
    "A weight changes the output, which changes the loss.",
)

w = np.linspace(-0.5, 4.5, 100)
_, ax = plt.subplots(figsize=(5.6, 4.8))
ax.plot(w, (2 * w - 4) ** 2)
ax.plot([-0.25, 1.25], [18, 0])
ax.plot(0.5, 9, "o", markersize=14)
ax.set(xlabel="weight w", ylabel="loss L")
show(ax, "The loss is a bowl, and its slope at w = 0.5 is −12.")

show(
    draw_steps(["layer", "ReLU", "layer", "loss"], "the gradient flows backwards"),
    "Activations flow forwards, and gradients flow backwards.",
)

lab = BackpropLab("line", points=50, wrong_share=0.2, optimiser="Adam", rate=0.01)
lab.step(1000)
smooth = lab.history[["training_loss", "validation_loss"]].rolling(10).mean()
ax = smooth.set_axis(["training", "validation"], axis=1).plot(
    xlabel="epoch", ylabel="loss", figsize=(10, 3.6)
)
show(ax, "The training loss keeps falling, while the validation loss rises.")

# %% [markdown] tags=["slide"]
# # 22 · Back-propagation
#
# How does a network learn from its errors?

# %% [markdown] tags=["slide-notes"]
# The class needs gradient descent from lesson 12, and layers from lesson 14. Until now, our
# networks were evolved by random changes. Today we calculate which way each weight should move.

# %% [markdown] tags=["slide"]
# ## A network bends to fit its examples
#
# It must output 1 at the circles, and −1 at the triangles. A **loss** measures how wrong it is.
#
# ![The boundary bends](below)

# %% [markdown] tags=["slide-notes"]
# The network has two hidden layers of 32 units, and 1,185 weights and biases. The white line is
# where the output is 0. Our question is how to find the slope of the loss for all of those numbers
# cheaply.

# %% [markdown] tags=["slide"]
# ## Begin with one neuron
#
# Its input is 2, its bias is 1, and the right answer is 5. The loss is the squared error.
#
# > If $w$ rises by 0.01, how much does $y$ change? And $L$?
#
# ![A weight changes the output](below)

# %% [markdown] tags=["slide-notes"]
# The output rises by 0.02. The loss changes by 2(y − 5) = −6 times that, which is about −0.12. So
# the slope of the loss for this weight is −12.

# %% [markdown] tags=["slide"]
# ## The chain rule multiplies slopes
#
# $$\frac{\partial L}{\partial w} = \frac{\partial L}{\partial y} \, \frac{\partial y}{\partial w}$$
#
# Here that is −6 × 2 = −12.
#
# **Gradient descent** subtracts the slope, times a small **learning rate**.
#
# ![The loss is a bowl](right)

# %% [markdown] tags=["slide-notes"]
# The slope is negative, so the weight rises. The bias has the slope −6 × 1, and the input has −6 ×
# 0.5. All three reuse the same −6. An array of such slopes is a gradient.

# %% [markdown] tags=["slide"]
# ## Back-propagation works from the loss
#
# Each part receives the gradient for its outputs, the **upstream** gradient. It passes on the
# gradient for its inputs.
#
# ![Activations flow forwards](below)

# %% [markdown] tags=["slide-notes"]
# Each part needs only its own slope, and the inputs that it had in the forward pass. Nothing is
# computed twice. ReLU passes the gradient where its unit was active, and passes 0 elsewhere.

# %% [markdown] tags=["slide"]
# ## A layer needs two matrix products
#
# Its inputs $X$ have a row for each example, and it computes $XW + b$. Its upstream gradient is
# $G$.
#
# | Gradient for | Formula |
# |---|---|
# | the weights $W$ | $X^T G$ |
# | the biases $b$ | the sum of the rows of $G$ |
# | the inputs $X$ | $G \, W^T$ |
#
# > $X$ is 16 × 2, and $W$ is 2 × 32. What is the shape of each gradient?

# %% [markdown] tags=["slide-notes"]
# G is 16 × 32. The three gradients are 2 × 32, 32 and 16 × 2: each has the shape of the thing that
# it is for. The products add over the examples, or over the units, because a number that affects
# several sums gets all their effects.

# %% [markdown] tags=["slide"]
# ## Always check a gradient
#
# A wrong gradient gives no error message. So measure each slope, by moving one weight a tiny
# distance $h$ each way:
#
# $$\frac{\partial L}{\partial w} \approx \frac{L(w + h) - L(w - h)}{2h}$$
#
# > Why not train with this formula, for a network of a million weights?

# %% [markdown] tags=["slide-notes"]
# It needs two million forward passes for one step. Back-propagation gives all the slopes for about
# the price of three forward passes. That difference is why large networks can be trained at all.

# %% [markdown] tags=["slide"]
# ## The algorithm
#
# Each step uses a small random group of examples, a **minibatch**.
#
# ```text
# for each minibatch (X, T):
#     A[0] ← X
#     for k = 1 ... n:
#         A[k] ← A[k − 1] W[k] + b[k], then ReLU unless k = n
#     G ← 2 (A[n] − T) / the number of entries
#     for k = n ... 1:
#         ∇W[k] ← transpose(A[k − 1]) G
#         ∇b[k] ← the sum of the rows of G
#         G ← G transpose(W[k]), and 0 where A[k − 1] is 0
#     subtract rate × its gradient from each W and b
# ```

# %% [markdown] tags=["slide-notes"]
# T holds the targets, and A the activations. This is stochastic gradient descent, and one pass
# through all the examples is an epoch. A minibatch gives nearly the right direction, for a small
# part of the work.

# %% [markdown] tags=["slide"]
# ## Adam gives each weight its own step size
#
# It keeps moving averages of each gradient $g$, and of its square:
#
# $$m \leftarrow 0.9 \, m + 0.1 \, g, \qquad v \leftarrow 0.999 \, v + 0.001 \, g^2$$
#
# $$w \leftarrow w - \text{rate} \times m / \sqrt{v}$$
#
# > How far does a weight move if its gradient is always 100? And if it is always 0.01?

# %% [markdown] tags=["slide-notes"]
# Both move by the rate, because the size of the gradient cancels. If the gradient keeps changing
# its sign, m is small, and the weight moves less. The full method also corrects the two averages
# for starting at 0.

# %% [markdown] tags=["slide"]
# ## Where it breaks: too high a rate
#
# - A step that goes far past the minimum makes the next gradient larger. The loss grows without
#   limit, which is **divergence**.
# - A **dead unit** is 0 for every example.
#
# > Can gradient descent bring a dead unit back?

# %% [markdown] tags=["slide-notes"]
# A written question asks this, so let the room answer. ReLU passes no gradient to that unit's
# weights, so they do not change. Only a change in its inputs can make it active again. Run
# BackpropLab now, with a rate of 0.3 and then of 1. At 0.3 more than half of the units die.

# %% [markdown] tags=["slide"]
# ## Where it breaks: overfitting
#
# This network has 50 examples, and a fifth of their labels are wrong. The **validation** loss is
# measured on other examples.
#
# ![The training loss keeps falling](below)

# %% [markdown] tags=["slide-notes"]
# The network learns the true boundary first, and then bends round each wrong label. The training
# loss cannot show this. Ask for cures: more data, a smaller network, or stopping at the lowest
# validation loss.

# %% [markdown] tags=["slide"]
# ## Gradients against evolution, in Connect Four
#
# One network learns from positions that a solver has labelled. The other evolves by playing. Each
# gets one second.
#
# ![After one second](below)

# %% [markdown] tags=["slide-notes"]
# Lines are 14 inputs, and planes are 182. Each dot is one seed, and 0.5 would be equal to the
# hand-made evaluation. Ask whether the race is fair. The labels took minutes to make, and needed a
# solver. Evolution needs only the rules.

# %% [markdown] tags=["slide"]
# ## Summary
#
# - Back-propagation is the chain rule, applied from the loss backwards.
# - A gradient check finds the bugs that give no error.
# - Minibatches and Adam make descent fast.
# - Watch the validation loss, and not only the training loss.
#
# **In the lab** you will write the backward pass, and train a Connect Four player with it.

# %% [markdown] tags=["slide-notes"]
# The lab takes about 90 minutes and has six exercises. Tell anyone who is lost to write down the
# shape of every array. Look for the ReLU of the wrong layer, and for gradients in reverse order.
