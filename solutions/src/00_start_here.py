# %% [markdown]
# # 00 · Start here
#
# In this course you teach programs to play games. You write each algorithm yourself, watch *your*
# code play, and turn its knobs while it runs.
#
# First, does this computer have all it needs? Click the cell below and press **Shift+Enter** to
# run it. Each check should end up saying `ok`. One that says `FAIL` also says how to mend it.

# %%
try:
    from course_lib.kit import doctor, prepare
except ImportError:
    raise SystemExit(
        "This Python does not have the course. Close JupyterLab, and start it with "
        "`python launch.py` (or `gamelab start`). Then choose Kernel > Change Kernel > Python 3."
    ) from None

if doctor():
    prepare()

# %% [markdown]
# - **You will** fly a lander, see evolution do it better, meet a search, and learn how the exercises work.
# - **You need** Python: functions, lists and loops.
# - **It takes** about 15 minutes.
#
# ## Land it yourself
#
# Run the next cell, **click the picture**, and fly to the green pad. **↑** burns the engine, which
# pushes the lander the way its nose points. **←** and **→** turn it. **R** starts again, and
# **Esc** pauses, and gives the keys back to the notebook.
#
# Arrive slowly and upright, with the whole lander over the pad: the two readings at the bottom must
# say *safe*. Touching anything else, even the edge of the picture, is a crash. You have fuel for
# 12 seconds of burning. If it all happens too quickly, turn down *speed*.

# %% tags=["lab"]
from course_lib.games import ConnectFour
from course_lib.labs import GameLab, LanderEvolution, LanderPilot

LanderPilot()

# %% [markdown]
# Hard, isn't it? To stop moving right you must lean left, well before you get there, and then be
# upright again in time.
#
# ## Now let evolution try
#
# Here are a hundred landers. None can see the pad, or anything else. Each just follows its own list
# of key presses, chosen at random. When all have flown, those that did least badly become parents.
# Their lists are mixed and slightly changed to make the next hundred, a new **generation**.
#
# Watch the yellow path, which is the best of each generation, and the curve of the *share landed*.
# Give it twenty seconds.

# %% tags=["lab"]
LanderEvolution(playing=True)

# %% [markdown]
# Nobody told them how to fly. The program is about thirty lines long, and you will write it in
# lesson 02.
#
# That was a **lab**, and every lab works in the same way:
#
# | Control | What it does |
# |---|---|
# | **Run** / **Pause**, **Step** | Go on, stop, or move on a little. A lab also rests while it is scrolled out of sight, or while a cell is running. |
# | **Reset** | Start again, keeping the sliders where they are. To put them back too, run the cell again. |
# | **seed** | Which random numbers to use. The same seed and sliders give the same run. |
# | The sliders | Act at once, on the run in progress. You can also click a slider's number, type, and press Enter. |
#
# Try one now. When all the landers land, untick *adaptive rate* and drag *mutation rate* to the far
# right. Then drag it down to 0.01.
#
# ## An opponent that looks ahead
#
# Evolution is one way for a program to play. **Search** is another: try the moves in your head, and
# the replies to those. Click a column, and get four in a row before it does. It looks four moves
# ahead, and shows what it expects on the right. The *red rings* menu has *easy* and *hard* too. You
# will write those in lessons 06 and 07, and the others later.

# %% tags=["lab"]
GameLab(ConnectFour(), "you", "medium")

# %% [markdown]
# ## How the exercises work
#
# An exercise is a function whose body is missing. Replace the `...` with your code and run the
# cell. Its last line tests your function, and if something is wrong it shows you a case that fails.
#
# **Exercise.** A touchdown is safe if the `speed` is at most 0.2, and the lander leans by at most
# 0.2 to either side. A lean to the left is a negative `angle`. Return `True` or `False`.
#
# Get it wrong on purpose first, to see what a check tells you: try `return speed <= 0.2`.

# %%
from course_lib.exercises.start_here import ex1


# %% tags=["exercise:is_safe"]
def is_safe(speed, angle):
    """Would a touchdown at this speed and angle be a landing?"""
    # BEGIN ANSWER
    return speed <= 0.2 and abs(angle) <= 0.2
    # END ANSWER


ex1.check(is_safe)

# %% [markdown] tags=["explains:is_safe"]
# Each comparison is already `True` or `False`, so there is no need for an `if`. `abs` makes a lean
# to the left count the same as a lean to the right.

# %% [markdown]
# Stuck? Remove the `#` before `ex1.hint()` and run the cell. Each run gives a little more away.
# `ex1.solution()` shows a worked answer and explains it.

# %%
# ex1.hint()
# ex1.solution()

# %% [markdown]
# ## In your own words
#
# No check reads these, but in a class your instructor may. Back each with something that you ran.
#
# **Question 1.** The evolved landers cannot see. How can they land?

# %% [markdown]
# *Double-click here, and write your answer.*

# %% [markdown]
# **Question 2.** A lab gives the same run twice. What makes it so, and why is that useful?

# %% [markdown]
# *Double-click here, and write your answer.*

# %% [markdown]
# ## How far have I got?
#
# Come back to this cell at any time. It reads your *saved* notebooks, and shows each exercise's last
# check: ✓ for passed, ✗ for not yet, and · for one that you have not tried. (In `solutions/`, the
# table is shown empty.)

# %%
from course_lib.kit import progress

progress()

# %% [markdown]
# ## Good to know
#
# - **You can skip an exercise.** A later cell that needs it uses the library's version, and says
#   "Not your code yet".
# - **Your work is saved** in this file as you go. After a break, or if things get into a muddle,
#   choose *Kernel > Restart Kernel and Run All Cells*. The kernel is the Python process behind the
#   page; restarting it loses nothing that you typed.
# - **A cell that will not finish** can be stopped with the ■ button at the top.
# - **Every lesson is in `solutions/`** too, answered and run, unless your instructor has kept those
#   back. The algorithms are in the `course_lib` package, and are written to be read.
#
# ## The map
#
# Each notebook runs alone, but its ideas build on others. Go in order, or follow the arrows to what
# you came for: 01, 02 and 06 are all places to begin.

# %%
from course_lib.views import draw_course_map, show

show(draw_course_map(), "Evolution is lessons 1 to 5, search 6 to 11, and learning 12 to 17.")

# %% [markdown]
# ## Which technique suits which problem?
#
# This will mean more with each lesson that you finish. Come back to it with a problem of your own.
#
# | Your problem | Try | Lesson |
# |---|---|---|
# | You can score a list of choices, and have no idea how to make a good one | A genetic algorithm | [02](02_genetic_algorithms.ipynb) |
# | The same, but it gets stuck just short of the goal | Local search inside it | [03](03_memetic_algorithms.ipynb) |
# | You know what matters in a position, but not how much | Evolving a weight for each thing | [04](04_evolving_heuristics.ipynb) |
# | A few numbers to tune, and the score is partly luck | The cross-entropy method, or CMA-ES | [05](05_evolution_strategies.ipynb) |
# | Two players take turns, and the game is small | Minimax, sped up by alpha-beta | [06](06_minimax.ipynb), [07](07_alpha_beta.ipynb) |
# | The game is too long to search, but you can tell who is ahead | Alpha-beta with an evaluation | [08](08_evaluation_functions.ipynb) |
# | There is a clock | Iterative deepening | [09](09_iterative_deepening.ipynb) |
# | There are dice | Expectimax | [10](10_expectimax.ipynb) |
# | You know the rules, but cannot tell who is ahead | Monte Carlo tree search | [11](11_monte_carlo_tree_search.ipynb) |
# | You have records of many games | Regression | [12](12_learning_from_games.ipynb) |
# | You have no records, but the program can play itself | TD-Leaf | [13](13_td_leaf.ipynb) |
# | It must react to what it sees, with no time to search | Evolving a neural network | [14](14_neuroevolution.ipynb) |
# | The same, and you do not know what shape of network it needs | NEAT | [16](16_neat.ipynb) |
# | There is no good opponent to train against | Coevolution, with a hall of fame | [15](15_coevolution.ipynb), [17](17_neat_self_play.ipynb) |
# | You need to know whether a change really helped | Paired matches, and intervals | [18](18_tournaments.ipynb) |
#
# Next is [01 · Cellular automata](01_cellular_automata.ipynb), or go straight to breeding a landing
# in [02 · Genetic algorithms](02_genetic_algorithms.ipynb).
