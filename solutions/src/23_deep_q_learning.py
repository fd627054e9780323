# %% [markdown]
# # 23 · Deep Q-learning
#
# **Why does Q-learning break with a network, and what repairs it?** This cart must keep its pole
# upright, and it can only push left or right. Nobody has told it any physics. Run the cell
# (**Shift+Enter**) to open `DQNLab`, and press **Run**.

# %% tags=["lab"]
from course_lib.kit import prepare
from course_lib.labs import DQNLab

prepare()
preview_lab = DQNLab("CartPole")
preview_lab

# %% [markdown]
# Within a few seconds the pole stays up much longer. The method is called **DQN**, for deep
# Q-network. In 2015 it learned dozens of Atari games from their screens alone. It is Q-learning
# with a network, and with two repairs, without which it often fails.
#
# - **You will** write DQN, break it in two ways, and measure whether its values are true.
# - **You need** Q-learning from [lesson 20](20_q_learning.ipynb), and gradients from [lesson
#   22](22_backpropagation.ipynb). There are reminders below.
# - **It takes** about 90 minutes.

# %%
import copy
import itertools

import gymnasium
import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits
from tqdm.auto import tqdm

from course_lib.exercises.deep_q_learning import ex1, ex2, ex3, ex4, ex5, ex6, my_code
from course_lib.experiments import train
from course_lib.learning import MLP, Adam
from course_lib.players.lander_batch import fly_policy
from course_lib.players.pilot import random_starts
from course_lib.views import draw_flights, plot_band, show

_ = threadpool_limits(1)  # Our matrices are small, so NumPy is quickest on one core.

# %% [markdown]
# ## A network in place of the table
#
# The game is called **CartPole**. A state is four numbers: the cart's position and velocity, and
# the pole's angle and angular velocity. Each step earns the reward 1. An episode is **terminated**
# when the pole leans by 12 degrees or the cart leaves the track. Otherwise a time limit cuts it
# short after 500 steps, and we say that it is **truncated**.
#
# Recall that $Q(s, a)$ is the **return** that we expect from taking action $a$ in state $s$, and
# then acting well. The return is the sum of the rewards, in which a reward $k$ steps later is
# multiplied by $\gamma^k$. We use $\gamma = 0.99$, so no return can exceed
# $1 + 0.99 + 0.99^2 + \dots = 100$. Remember that number.
#
# The same four numbers never occur twice, so a table is useless. Instead, a network takes the
# state, and has one output for each action. `MLP` is the library's version of your network from
# lesson 22. It takes a row for each state, so we put a single state in a list.

# %%
env = gymnasium.make("CartPole-v1")
state, _ = env.reset(seed=0)
network = MLP([4, 64, 64, 2], seed=0)
print("state:", state.round(3), " Q-values of left and right:", network([state])[0].round(3))

# %% [markdown]
# One step of experience is a **transition**: (state, action, reward, next state, terminated).
# Q-learning moves the value of the action towards the **TD target**, which is the reward plus the
# discounted value of the best next action:
#
# $$y = r + \gamma \max_{a'} Q(s', a')$$
#
# Try one by hand, with $\gamma = 0.9$. The values in state $s$ are 25 for left and 22 for right.
# The agent goes right and gets the reward 1. In the next state, the values are 20 and 30. What is
# $y$? The loss is $(Q(s, a) - y)^2$. What is its slope for each of the two outputs in state $s$?
#
# <details keep><summary>Answer</summary>
#
# The target is 1 + 0.9 × 30 = 28. The slope for right is 2 × (22 − 28) = −12, so gradient descent
# raises that value. The slope for left is 0, because we learned nothing about going left. We treat
# $y$ as a constant, although it also came from the network.
#
# </details>
#
# ## Two things go wrong
#
# An update to a table changes one entry. An update to a network changes weights that all the states
# share. That is how it generalises, but it causes two problems.
#
# **The target moves.** Here is the smallest example. There is one weight, $w$. State A has the
# value $w$, and the next state, B, has the value $2w$. Every reward is 0, so the right answer is
# $w = 0$. We learn only from the step from A to B. Its target, $0.99 \times 2w$, is above A's
# value, so we raise $w$. But that raises the target by even more.

# %%
w, weights = 1.0, []
for _ in range(40):
    weights.append(w)
    w += 0.1 * (0 + 0.99 * 2 * w - w)  # 0.1 is the learning rate
ax = pd.Series(weights).plot(xlabel="updates", ylabel="weight w", figsize=(7.5, 2.4))
show(ax, "The weight grows faster and faster, although the right answer is 0.")

# %% [markdown]
# The values **diverge**. Three things together allow this, and they are called the **deadly
# triad**: shared weights (**function approximation**), targets that use our own estimates
# (**bootstrapping**), and learning about another policy than the one that collected the data
# (**off-policy** learning). DQN has all three.
#
# **The examples are alike.** Gradient descent needs shuffled examples. But one state of an episode
# is almost the same as the next. While the pole leans left, every update is about leaning left, and
# it overwrites what the network knew about leaning right.
#
# ## The replay buffer
#
# We repair the second problem first. We keep the latest transitions in a **replay buffer**, and
# learn from a random minibatch of them after each step. This is called **experience replay**.

# %% tags=["textbook"]
from course_lib.textbook.deep_q_learning import Buffer

# %% [markdown]
# **Exercise 1.** Add the transition to `buffer.items`, and add 1 to `buffer.count`. If the buffer
# is already full, the new transition replaces the oldest one. Return nothing. With a capacity of 3,
# the fourth transition goes at index 0, and the fifth at index 1.

# %% tags=["exercise:store_transition"]
from course_lib.textbook.deep_q_learning import store_transition

ex1.check(store_transition)

# %% [markdown] tags=["explains:store_transition"]
# The place to write goes round and round the list, so this is called a circular buffer. No item
# ever has to move.

# %%
# If you need help, remove a # and run this cell. Each hint tells you more.
# ex1.hint()
# ex1.solution()

# %% [markdown]
# **Exercise 2.** Draw `size` items from `buffer.items`, each uniformly at random, using `rng`. The
# same item may be drawn twice. Each item is a tuple, but the network needs arrays. So return a list
# with one array for each part of the tuple: all the states, then all the actions, and so on.
# `zip(*[(1, "a"), (2, "b")])` gives `(1, 2)` and then `("a", "b")`.

# %% tags=["exercise:sample_minibatch"]
from course_lib.textbook.deep_q_learning import sample_minibatch

ex2.check(sample_minibatch)

# %% [markdown] tags=["explains:sample_minibatch"]
# A minibatch now mixes many episodes. Each transition is also used many times, so the agent needs
# fewer steps in the game.

# %%
# ex2.hint()
# ex2.solution()

# %% [markdown]
# ## Targets and their gradient
#
# **Exercise 3.** Return the TD target of each transition. `rewards` and `terminated` have one entry
# for each, and `next_q` has a row of Q-values for each next state. Nothing follows a terminated
# step, so its target is the reward alone.

# %% tags=["exercise:td_targets"]
from course_lib.textbook.deep_q_learning import td_targets

ex3.check(td_targets)

# %% [markdown] tags=["explains:td_targets"]
# In CartPole every reward is the same. So the missing next value of a terminated step is the
# agent's only sign that falling is bad.

# %%
# ex3.hint()
# ex3.solution()

# %% [markdown]
# **Exercise 4.** `q` has a row of Q-values for each transition. The loss is the mean, over the
# rows, of (the value of the action that was taken − its target)². Return its gradient, which is the
# slope of the loss for each entry of `q`. For the values `[[25, 22]]`, action 1 and the target 28,
# that is `[[0, -12]]`. With two arrays of indices, `q[rows, actions]` picks one entry from each
# row.

# %% tags=["exercise:q_loss_gradient"]
from course_lib.textbook.deep_q_learning import q_loss_gradient

ex4.check(q_loss_gradient)

# %% [markdown] tags=["explains:q_loss_gradient"]
# This is lesson 22's mean squared error, except that each example gives a target for only one of
# the outputs.

# %%
# ex4.hint()
# ex4.solution()

# %% [markdown]
# ## The target network
#
# To repair the moving target, we compute the targets with a frozen copy of the network, the
# **target network**. We make a new copy only every 100 steps or so. In between, the targets stay
# still, and the task is ordinary supervised learning. An error can still feed on itself, but only
# once for each copy, which usually gives the rewards time to correct it.
#
# One step of gradient descent always has this form. `optimiser` is lesson 22's Adam.
#
# ```python
# activations = network.forward(inputs)  # activations[-1] are the outputs
# gradient = ...  # of the loss, for those outputs
# optimiser.step(network.backward(activations, gradient))
# ```
#
# **Exercise 5.** `batch` is five arrays: states, actions, rewards, next states and terminated. Take
# one step, using your `td_targets` and `q_loss_gradient`. The next values are
# `target_network(next_states)`. Return nothing.

# %% tags=["exercise:dqn_update"]
from course_lib.textbook.deep_q_learning import dqn_update

ex5.check(dqn_update)

# %% [markdown] tags=["explains:dqn_update"]
# No gradient passes through the target network. It only supplies numbers, as the solver's labels
# did in lesson 22.

# %%
# ex5.hint()
# ex5.solution()

# %% [markdown]
# ## The loop
#
# The agent explores as in lesson 20, by **ε-greedy** with ε = 0.1.

# %% tags=["textbook"]
from course_lib.textbook.deep_q_learning import choose_action

# %% [markdown]
# **Exercise 6.** Begin with `state, _ = env.reset()`. Then do this `steps` times:
#
# 1. At the first step, and then once in every `target_every` steps, make the target network with
#    `copy.deepcopy(network)`.
# 2. Get an action from `choose_action(network, state, rng)`. `env.step(action)` returns
#    `next_state, reward, terminated, truncated, _`.
# 3. Store `(state, action, reward, next_state, terminated)`. A truncated episode could have gone
#    on, so it does not count as terminated.
# 4. Call `dqn_update` with a minibatch of 64, and with γ = 0.99.
# 5. Move on to the next state. If the episode has ended, in either way, start another.
#
# Return a list with the plain sum of the rewards of each episode that has ended.

# %% tags=["exercise:dqn"]
from course_lib.textbook.deep_q_learning import dqn

ex6.check(dqn)

# %% [markdown] tags=["explains:dqn"]
# Acting and learning are now almost separate. One part fills the buffer, and the other learns from
# whatever is in it.

# %%
# ex6.hint()
# ex6.solution()

# %% [markdown]
# ## Are the values true?
#
# Your code now learns CartPole. A random policy lasts for about 22 steps. (`my_code` collects your
# functions. It uses the library's version of any that you have not written.)

# %%
mine = my_code(store_transition, sample_minibatch, td_targets, q_loss_gradient, dqn_update, dqn)
env.reset(seed=0)
network, buffer, rng = MLP([4, 64, 64, 2], seed=0), Buffer(10_000), np.random.default_rng(0)
optimiser, totals = Adam(network.parameters, rate=0.001), []
for _ in tqdm(range(5), "2,000 steps each"):
    totals += mine.dqn(env, network, optimiser, buffer, 2000, 100, rng)
ax = pd.Series(totals).plot(xlabel="episode", ylabel="total reward", figsize=(7.5, 2.8))
show(ax, "The first episodes last about ten steps, and the later ones last over a hundred.")

# %% [markdown]
# The curve rises, but not smoothly. That is usual for DQN, and it makes bugs hard to notice. So we
# need a second test. A Q-value is a prediction, and we can check it: play an episode with no
# exploration, and compare each prediction with the return that really followed.


# %%
def predictions(network, seed):
    """Play one episode, and return each step's predicted return and its real return."""
    (state, _), predicted, has_ended = env.reset(seed=seed), [], False
    while not has_ended:
        q = network([state])[0]
        state, _, terminated, truncated, _ = env.step(int(q.argmax()))
        predicted.append(float(q.max()))
        has_ended = terminated or truncated
    # After a time limit, we assume that the pole would have stayed up for ever.
    steps_left = np.arange(len(predicted), 0, -1) if terminated else np.inf
    return pd.DataFrame({"predicted": predicted, "real": (1 - 0.99**steps_left) / (1 - 0.99)})


checked = pd.concat([predictions(network, seed) for seed in range(3)])
ax = checked.plot.scatter("real", "predicted", s=6, figsize=(5, 3.6))
ax.axline((0, 0), slope=1, color="grey", label="a true prediction")
ax.set(xlabel="real return", ylabel="predicted return")
ax.legend()
show(ax, "Predicted returns against real ones, for three episodes, beside the line of equality.")

# %% [markdown]
# Points on the grey line would be perfect. Ours are not, but they are in the possible range, and
# they are lowest shortly before a fall. Some are much too high there: the network has seen few
# falls of that kind, so it does not expect them. Elsewhere they are too low. A target adds one real
# reward to the last copy's value, so after 100 copies the values include only about 100 steps of
# rewards.
#
# ## The maximum is too high
#
# There is a third, smaller problem. Suppose that six actions are all worth 0, and that our
# estimates have random errors. The highest estimate is then usually above 0. Every TD target has
# this **overestimation**. The repair is to choose the action with one estimate, and to take its
# value from another.

# %%
first, second = np.random.default_rng(0).normal(0, 1, (2, 10_000, 6))
chosen = first.argmax(axis=1)
print(f"The mean of the highest estimate: {first.max(axis=1).mean():.2f}")
print(f"The mean of a second estimate of that action: {second[range(10_000), chosen].mean():z.2f}")

# %% [markdown]
# We already have two networks. In **double Q-learning**, the learning network, which is also called
# the **online** network, chooses the next action. The target network gives its value. They are not
# independent, so this removes only part of the error.

# %% tags=["textbook"]
from course_lib.textbook.deep_q_learning import double_targets

# %% [markdown]
# ## Predict, drag, explain
#
# This lab uses your targets and your gradient. After each round of 200 steps it plays a test
# episode. The lower curves are the predicted and the real return of that episode's first state.

# %% tags=["lab"]
mine = my_code(td_targets, q_loss_gradient)
dqn_lab = DQNLab("CartPole", td_targets=mine.td_targets, q_loss_gradient=mine.q_loss_gradient)
dqn_lab

# %% [markdown]
# For each question, **write down your prediction first**. Then try it, and only then open the
# explanation.
#
# **1.** Switch off the *target network*, set the *learning rate* to 0.003, and run it for 30
# rounds. How high will the predicted return go?
#
# <details><summary>Explanation</summary>
#
# It goes far above 100, which is impossible. The values are raising their own targets. They may
# jump to thousands, and fall back again. The reward may stay good for a while, because the agent
# needs only the difference between the two values. But that difference becomes tiny beside the
# error, so the policy can collapse at any time.
#
# </details>
#
# **2.** Press Reset and Run, and pause it as soon as the prediction passes 200. Switch the *target
# network* on, set *copy every* to 1000, and press Run. Will the growth stop? Would *double
# Q-learning* have helped instead?
#
# <details keep><summary>Explanation</summary>
#
# The target network holds the values nearly still. It does not quickly undo the error, so it must
# be on from the start. Double Q-learning could not help. Without a target network, both of its
# networks are the same one, so it changes nothing.
#
# </details>
#
# **3.** Put the rate back to 0.001, and *copy every* to 100. Leave *double Q-learning* off. Switch
# off *replay*, and press Reset and Run. The network now learns only from the newest transition.
# What happens to the reward?
#
# <details keep><summary>Explanation</summary>
#
# It rises later, and it falls back again and again. Each stretch of similar states overwrites what
# was learned from the others. The values do not diverge, so this is a different failure.
#
# </details>
#
# **4.** Switch *replay* on, set the *discount γ* to 0.5, and press Reset and Run. What is the
# largest return now? Can the agent still balance?
#
# <details keep><summary>Explanation</summary>
#
# It is 2, and the prediction soon gets there. But a fall that is 20 steps away changes the value by
# only a few millionths. The agent cannot see danger until it is too late, so it does much worse.
#
# </details>
#
# `dqn_lab.history` is a DataFrame with one row for each round. Run this cell again whenever you
# want the latest rows. If there are only a few, it first trains for 15 rounds.

# %%
if len(dqn_lab.history) < 10:
    dqn_lab.step(15)
history = dqn_lab.history
ax = history.plot(x="steps", y=["predicted", "real"], xlabel="steps", ylabel="first state's return")
show(ax, "The predicted and the real return of each test episode so far.")
history[["steps", "test", "predicted", "real"]].tail(3).round(1)

# %% [markdown]
# ## An experiment: remove each repair
#
# One run proves little, because DQN varies greatly between seeds. So we run your loop three ways,
# with three seeds each. A buffer of one transition is no replay, and a copy at every step is no
# target network. After each 1,000 steps, we record the steps of a test episode and its first
# prediction.

# %%
mine = my_code(store_transition, sample_minibatch, td_targets, q_loss_gradient, dqn_update, dqn)
variants, rows = {"DQN": (10_000, 100), "no replay": (1, 100), "no target network": (10_000, 1)}, []
for variant, seed in tqdm([*itertools.product(variants, range(3))]):
    (capacity, target_every), rng = variants[variant], np.random.default_rng(seed)
    network, buffer = MLP([4, 64, 64, 2], seed), Buffer(capacity)
    optimiser = Adam(network.parameters, rate=0.002)
    for steps in range(1000, 6001, 1000):
        env.reset(seed=seed + steps)
        mine.dqn(env, network, optimiser, buffer, 1000, target_every, rng)
        test = predictions(network, seed=0)
        rows.append((variant, seed, steps, len(test), test["predicted"][0]))
runs = pd.DataFrame(rows, columns=["variant", "seed", "steps", "reward", "predicted"])

ax = plot_band(runs, "predicted", by="variant", x="steps")
ax.axhline(100, color="grey", linewidth=1)
ax.set(yscale="log", ylabel="predicted return")
show(ax, "Without a target network, the predictions pass the largest possible return of 100.")
runs[runs["steps"] > 2000].groupby("variant")[["reward", "predicted"]].median().round()

# %% [markdown]
# <details><summary>What it shows</summary>
#
# Each line is the median of the seeds, and its band shows their spread. The table has the medians
# after step 2,000. Without replay, the reward is much lower. Without a target network, the
# predictions are impossible, although the reward may even be higher than DQN's in so short a run.
# If we had looked only at the reward, we would have concluded that the target network is useless.
#
# </details>
#
# ## The lander
#
# `train("dqn", ...)` runs the library's version of your loop. It adds double Q-learning, plays 16
# copies of the game at once, and scales the inputs. It works for any Gymnasium environment that has
# discrete actions. Our lander observes six numbers and has six actions. Its reward is the progress
# towards resting on the pad, plus 10 for a landing. We train for 290 rounds, which is 150,000
# steps. The best policy of the run, its `champion`, then flies from 30 new starts.

# %%
lander_run = train("dqn", env="lander", generations=290, progress=True)
flights = fly_policy(lander_run.champion, random_starts(30, seed=1))
show(draw_flights(flights), "Flights from 30 different starts, most of which end on the pad.")
print(f"It lands from {flights.facts.landed.sum()} of the 30 starts.")

# %% [markdown] tags=["questions"]
# ## In your own words
#
# No check reads these, but in a class your instructor may. Support each answer with something that
# you ran.

# %% [markdown]
# ## Recap
#
# ```text
# DQN(γ, ε, C), for a network Q
#     for each step:
#         every C steps:   Q⁻ ← a copy of Q
#         take an ε-greedy action a, and store (s, a, r, s′, terminated) in the buffer
#         draw a minibatch from the buffer, and for each of its transitions:
#             y ← r if terminated, and otherwise r + γ max Q⁻(s′, ·)
#         take one step of gradient descent on the mean of (Q(s, a) − y)²
# ```
#
# With weights $\theta$, and $\theta^-$ for the target network, the loss is
#
# $$L(\theta) = \text{mean} \, \big(Q_\theta(s, a) - r - \gamma \max_{a'} Q_{\theta^-}(s', a')\big)^2$$
#
# | Term | Meaning |
# |---|---|
# | DQN | Q-learning with a network, a replay buffer and a target network. |
# | transition | One step of experience: a state, an action, a reward, the next state, and whether it terminated. |
# | replay buffer | A store of recent transitions, from which random minibatches are drawn. |
# | target network | A copy of the network that is rarely renewed, and that computes the TD targets. |
# | deadly triad | Function approximation, bootstrapping and off-policy learning, which together can diverge. |
# | overestimation | The upward error of the maximum of several noisy estimates. |
# | double Q-learning | Choosing the next action with one estimate, and valuing it with another. |
#
# **Challenges**
#
# 1. Use `double_targets` in a copy of your `dqn_update`. (The check expects the plain version.)
#    Over five seeds, do the predictions change?
# 2. The **Huber loss** limits the effect of large errors. Clip each error to the range −1 to 1, in
#    a copy of `q_loss_gradient`. Does that prevent divergence without a target network?
# 3. Try `train("dqn", env="Acrobot-v1", minutes=0.5)`, and then `.champion.rewards(20)`. Why is
#    `"MountainCar-v0"` much harder?
#
# **Read more.** The whole algorithm is in `course_lib/textbook/deep_q_learning.py`. The tuned
# version is in `course_lib/experiments/dqn.py`.
#
# - Richard Sutton and Andrew Barto, *Reinforcement Learning: An Introduction* (2nd edition, 2018):
#   sections 11.2 and 11.3, which have the example of $w$ and $2w$, and section 16.5.
# - Volodymyr Mnih and others, "Human-level Control through Deep Reinforcement Learning" (2015).
# - Hado van Hasselt, Arthur Guez and David Silver, "Deep Reinforcement Learning with Double
#   Q-learning" (2016).
#
# Next: [24 · Policy gradients](24_policy_gradients.ipynb).

# %% tags=["slide-code"]
from course_lib.kit.publishing.slide_figures import draw_steps
from course_lib.views import show

show(
    draw_steps(["act", "store the\ntransition", "draw a\nminibatch", "learn"], "at every step"),
    "The agent acts, stores the transition, draws a minibatch and learns.",
)

# %% [markdown] tags=["slide"]
# # 23 · Deep Q-learning
#
# Why does Q-learning break with a network, and what repairs it?

# %% [markdown] tags=["slide-notes"]
# The class needs Q-learning from lesson 20, and gradient descent from lesson 22. Joining them takes
# one line, and it does not work reliably. Today we find out why.

# %% [markdown] tags=["slide"]
# ## CartPole has too many states for a table
#
# A state is four numbers. Each step earns 1, until the pole falls.
#
# ![An agent in its environment](below)

# %% [markdown] tags=["slide-notes"]
# The numbers are the cart's position and velocity, and the pole's angle and angular velocity. No
# state occurs twice. So a network takes the state, and has one output for each action.

# %% [markdown] tags=["slide"]
# ## Q-learning as a loss
#
# $$y = r + \gamma \max_{a'} Q(s', a'), \qquad L = (Q(s, a) - y)^2$$
#
# The values are 25 for left and 22 for right. We go right, and earn 1. The next values are 20 and
# 30, and γ is 0.9.
#
# > What is the target? What is the slope for each output?

# %% [markdown] tags=["slide-notes"]
# The target is 28. The slope is −12 for right, and 0 for left. We treat the target as a constant,
# although the network made it. If the episode has terminated, the target is the reward alone.

# %% [markdown] tags=["slide"]
# ## Problem 1: the target moves
#
# State A has the value $w$, and the next state has $2w$. Every reward is 0. We learn only from that
# step.
#
# ![The weight grows faster](below)

# %% [markdown] tags=["slide-notes"]
# Raising the value of A raises its own target by twice as much. The right answer is 0. A table
# cannot do this, because its entries are separate.

# %% [markdown] tags=["slide"]
# ## The deadly triad
#
# Values can diverge when we have all three:
#
# - **Function approximation**: states share weights.
# - **Bootstrapping**: a target uses our own estimate.
# - **Off-policy learning**: the data come from another policy.
#
# > Which of them did lesson 21's 2048 player lack?

# %% [markdown] tags=["slide-notes"]
# It was on-policy: it learned about the moves that it really played. In the last example, an
# on-policy learner would also leave the second state, and that update would pull the weight down.

# %% [markdown] tags=["slide"]
# ## Repair 1: a target network
#
# Compute the targets with a frozen copy, $Q^-$. Renew it every 100 steps or so.
#
# $$y = r + \gamma \max_{a'} Q^-(s', a')$$
#
# Between copies, this is ordinary supervised learning.

# %% [markdown] tags=["slide-notes"]
# It is not a guarantee. An error can still feed on itself, but only once for each copy. The price
# is speed, since the values look only one step further ahead with each copy.

# %% [markdown] tags=["slide"]
# ## Problem 2: the examples are alike
#
# Each state is almost the same as the last. So we learn from a **replay buffer** of old
# transitions.
#
# ![The agent acts, stores](below)

# %% [markdown] tags=["slide-notes"]
# Without it, the network forgets about leaning right while the pole leans left. Old transitions are
# still valid, because Q-learning is off-policy. Each one is also used many times.

# %% [markdown] tags=["slide"]
# ## The algorithm
#
# ```text
# for each step:
#     every C steps:  Q⁻ ← a copy of Q
#     take an ε-greedy action
#     store (s, a, r, s′, terminated)
#     draw a minibatch, and for each transition:
#         y ← r                      if terminated
#         y ← r + γ max Q⁻(s′, ·)    otherwise
#     descend on the mean of (Q(s, a) − y)²
# ```
#
# > An episode reaches its time limit. Has it terminated?

# %% [markdown] tags=["slide-notes"]
# No. The pole was still up, and the state does not show the clock. So its target includes the next
# value. Treating a time limit as a terminal state is a very common bug.

# %% [markdown] tags=["slide"]
# ## It learns, but not smoothly
#
# A random policy lasts for about 22 steps.
#
# ![The first episodes last](below)

# %% [markdown] tags=["slide-notes"]
# Each episode's reward is noisy, and the policy itself can get worse. So a reward curve is a poor
# way to find a bug. We need a second test.

# %% [markdown] tags=["slide"]
# ## Check the predictions
#
# Each Q-value predicts a return. Play the episode, and compare.
#
# > With a reward of 1 a step and γ = 0.99, what is the largest possible return?
#
# ![Predicted returns against real ones](right)

# %% [markdown] tags=["slide-notes"]
# It is 1 / (1 − 0.99), which is 100. Any higher value is certainly wrong. Run DQNLab now, switch
# off the target network, and watch the prediction pass 100.

# %% [markdown] tags=["slide"]
# ## Remove each repair
#
# The grey line is the largest possible return. There are three seeds.
#
# ![Without a target network](below)

# %% [markdown] tags=["slide-notes"]
# Without replay, the values are reasonable but the reward is low. Without a target network, the
# values are impossible, but the reward can still look good for a while.

# %% [markdown] tags=["slide"]
# ## The maximum is too high
#
# Six actions are all worth 0, and each estimate has an error of about 1.
#
# > What is the highest estimate, on average?
#
# **Double Q-learning** chooses with $Q$, and takes the value from $Q^-$.

# %% [markdown] tags=["slide-notes"]
# It is about 1.27. A second, independent estimate of the chosen action averages 0. Lesson 05 met
# the same effect, in the best of many noisy scores.

# %% [markdown] tags=["slide"]
# ## Summary
#
# - A network generalises, so each update changes many values.
# - Replay mixes the examples.
# - A target network holds the targets still.
# - Compare predicted with real returns.
#
# **In the lab** you will write DQN, and break it.

# %% [markdown] tags=["slide-notes"]
# The lab takes about 90 minutes and has six exercises. In the loop, look for a target network that
# is not a copy, and for a state that is not renewed after an episode ends.
