# %% [markdown]
# # 08 · Evaluation functions
#
# **How do I judge a position that I cannot search to the end?** Run the cell (**Shift+Enter**), and
# play White: click a piece, and then one of the marked squares. If chess is not your game, press
# **Step** a few times and the engine plays for you. The very first run compiles the engine, which
# takes some seconds.

# %% tags=["lab"]
from course_lib.kit import prepare
from course_lib.labs import ChessLab, GameLab

prepare()
ChessLab(evaluate="fitted", search="full strength")

# %% [markdown]
# It looks at about a million positions for each move, and hardly any of them is the end of a game.
# Nearly every line of play stops in the middle, with a guess at who is ahead. That guess is the
# **evaluation function**, and all that the engine knows about chess, beyond the rules, is in it.
# The panel beside the board lists its terms. You will write the first two, and can ignore the rest.
#
# - **You will** write an evaluation, watch it throw away a queen, cure that, and test some chess
#   advice in matches.
# - **You need** alpha-beta, from [lesson 07](07_alpha_beta.ipynb), and to know roughly how the
#   pieces move.
# - **It takes** about 90 minutes.

# %%
import math

import numpy as np
import pandas as pd
from tqdm.auto import tqdm

from course_lib.exercises.evaluation_functions import ex1, ex2, ex3, ex4, ex5, my_code
from course_lib.experiments import match, play_game, saved_result
from course_lib.games import Chess, Counted
from course_lib.games.chess import BISHOP, KINDS, KING, KNIGHT, PAWN, QUEEN, ROOK
from course_lib.players import chess
from course_lib.views import draw_states, draw_tables, plot_band, show

# %% [markdown]
# ## Count the pieces
#
# Beginners learn that a knight or a bishop is worth three pawns, a rook five, and a queen nine.
# Engines count in **centipawns**, hundredths of a pawn, to leave room for smaller things. The sum
# is called **material**. Who is ahead here, and by how much?
#
# The text in the cell is a **FEN**, the usual way to write a position: the rows from the top, with
# capitals for White and digits for empty squares, and then the side to move.

# %%
small = Chess.parse("3r2k1/5pp1/8/8/2B5/2N5/6P1/6K1 w")
show(
    draw_states({"White to move": small}),
    "A bishop, a knight and a pawn against a rook and two pawns.",
)
small.grid()

# %% [markdown]
# <details><summary>Answer</summary>
#
# Nobody. White has 300 + 300 + 100, and Black has 500 + 100 + 100. Each side always has a king, so
# kings cancel.
#
# </details>
#
# `grid()` is how your code sees a board. Each number is a **kind** of piece: `PAWN` is 1, and then
# come `KNIGHT`, `BISHOP`, `ROOK`, `QUEEN` and `KING`. An empty square is 0, and a piece of the
# other side's is minus its kind. The player to move **always sits at the bottom**: on Black's turn
# the grid is turned upside down. So your code never asks who is White.
#
# **Exercise 1.** `values[kind]` is what a kind is worth. Return the mover's material less the other
# side's. `for piece in grid.flat` visits every square.


# %% tags=["exercise:material"]
def material(grid, values):
    """The mover's material, less the other side's."""
    # BEGIN ANSWER
    total = 0
    for piece in grid.flat:
        if piece > 0:
            total += values[piece]
        elif piece < 0:
            total -= values[-piece]
    return total
    # END ANSWER


ex1.check(material)

# %% [markdown] tags=["explains:material"]
# Mind the minus sign inside the brackets. `values[-2]` is no error in Python: it counts from the
# end, and would quietly make their knight a queen.

# %%
# Stuck? Remove a # and run this cell. Each hint gives more away.
# ex1.hint()
# ex1.solution()

# %% [markdown]
# That is enough to play. `chess.plain(evaluate, depth)` is a player: lesson 07's alpha-beta,
# compiled, with any function at its leaves. Here yours plays itself, two plies deep. (A **ply** is
# one side's move.) Does it look like chess?

# %%
VALUES = np.array([0, 100, 300, 300, 500, 900, 0])  # by kind; 0 is an empty square
count = ex1.use(material)


def by_material(state):
    return count(state.grid(), VALUES)


game = play_game(Chess(), chess.plain(by_material, depth=2), seed=0)
show(draw_states({"material alone, after 4 moves each": game[8]}), "Pieces scattered with no plan.")

# %% [markdown]
# It does not give pieces away, but it has no plan. In a quiet position almost every move leaves the
# material as it was, so it picks any of them.
#
# ## A table for every piece
#
# A knight in a corner attacks two squares, and in the middle eight. We can say so with an 8 × 8
# **table** of bonuses, in centipawns. NumPy makes one without a loop: `row` and `column` hold each
# square's own row and column, and `central` runs from 0 in a corner to 6 in the middle.

# %%
row, column = np.indices((8, 8))
central = np.minimum(row, 7 - row) + np.minimum(column, 7 - column)
10 * central - 30

# %% [markdown]
# Here is some more advice. Remember that your own pieces start in rows 6 and 7, and go towards row
# 0.
#
# | Kind | It is better... |
# |---|---|
# | `PAWN` | the further it has come, since at row 0 it becomes a queen |
# | `KNIGHT` | in the middle, by a lot |
# | `BISHOP`, `QUEEN` | in the middle, by a little |
# | `ROOK` | in row 1, among the other side's pawns |
# | `KING` | at home in row 7, out of harm's way |
#
# **Exercise 2.** Return an 8 × 8 table for each kind. The numbers are yours to choose, within ±100:
# a good square should not be worth more than a pawn. A comparison counts as 0 or 1, so `20 * (row
# == 1)` is a table too.


# %% tags=["exercise:piece_table"]
def piece_table(kind):
    """An 8 × 8 array: the bonus for having this kind of piece on each square."""
    # BEGIN ANSWER
    row, column = np.indices((8, 8))
    central = np.minimum(row, 7 - row) + np.minimum(column, 7 - column)
    tables = {
        PAWN: (6 - row) * (2 + 3 * np.minimum(column, 7 - column)),
        KNIGHT: 10 * central - 30,
        BISHOP: 5 * central - 15 * (row == 7) - 10,
        ROOK: 20 * (row == 1),
        QUEEN: 2 * central - 6,
        KING: np.where(row == 7, 10, -20),
    }
    return tables[kind]
    # END ANSWER


ex2.check(piece_table)

# %% [markdown] tags=["explains:piece_table"]
# There is no one right answer. This one also pushes the middle pawns more than the outer ones, and
# marks down a bishop that stays at home. A table's average acts as part of the piece's value, so
# keep that small.

# %%
# ex2.hint()
# ex2.solution()

# %% [markdown]
# We stack the six in one array, indexed `[kind, row, column]`. Blue is good, and red is bad.

# %%
make_table, TABLES = ex2.use(piece_table), np.zeros((7, 8, 8))
for kind in KINDS:
    TABLES[kind] = make_table(kind)
show(draw_tables(TABLES), "Six heat maps, one for each kind of piece.")

# %% [markdown]
# The other side uses the same tables, from their own end of the board. Their pawn in row 1 has not
# moved yet, just like yours in row 6.
#
# **Exercise 3.** Return the bonuses of the mover's pieces, less those of the other side's.


# %% tags=["exercise:placement"]
def placement(grid, tables):
    """How much better the mover's pieces are placed than the other side's."""
    # BEGIN ANSWER
    total = 0
    for row in range(8):
        for column in range(8):
            piece = grid[row, column]
            if piece > 0:
                total += tables[piece, row, column]
            elif piece < 0:
                total -= tables[-piece, 7 - row, column]
    return total
    # END ANSWER


ex3.check(placement)

# %% [markdown] tags=["explains:placement"]
# Only the row is mirrored, because both queens start in the same column. A quick test for any
# evaluation: a position in which the two sides mirror each other, such as the start, must come to
# 0.

# %%
# ex3.hint()
# ex3.solution()

# %% [markdown]
# Your evaluation is the sum of the two. Here is the same search as before, with the same seed.

# %%
place = ex3.use(placement)


def evaluate(state):
    grid = state.grid()
    return count(grid, VALUES) + place(grid, TABLES)


game = play_game(Chess(), chess.plain(evaluate, depth=2), seed=0)
show(draw_states({"with tables, after 4 moves each": game[8]}), "Knights and pawns in the middle.")

# %% [markdown]
# The pieces have come out towards the middle. Nobody wrote "develop your knights": the search found
# the moves that lead to positions which the evaluation likes.
#
# ## How to lose a queen
#
# So far `chess.plain` has been doing you a favour. Let us switch that off, and search one ply from
# this position. **Predict** White's move.

# %%
from course_lib.games.chess import after_moves, line_text

sortie = after_moves("e4 e5 Qh5 Nc6")
grab = chess.plain(evaluate, depth=1, quiescence=False)(sortie)
taken = sortie.play(grab.move)
answer = chess.plain(evaluate, depth=1, quiescence=False)(taken)
pictures = {"White to move": sortie, line_text(sortie, [grab.move]): taken}
pictures[line_text(taken, [answer.move])] = taken.play(answer.move)
show(draw_states(pictures), "The queen takes a guarded pawn, and is taken.")
print(f"White thought that its move was worth {grab.value:+.0f}.")

# %% [markdown]
# It gave a queen for a pawn, and was pleased. (In a move's name, Q is the queen, R a rook, B a
# bishop and N a knight, and a pawn has no capital. x is a capture, and + a check. The rest is the
# square, by the letter and number at the board's edge. "3." is White's third move, and "3..." is
# Black's.) The reply lay one ply beyond the search's last, which is called its **horizon**. A
# mistake of this kind is the **horizon effect**.
#
# Searching deeper only moves the horizon. At any depth, whoever moves last can grab something, and
# nobody can answer. So look at what the search expects at each depth, and at the last move of each
# line.

# %%
for depth in range(1, 7):
    result = chess.plain(evaluate, depth, quiescence=False)(sortie)
    print(f"depth {depth}: {result.value:+5.0f}   {line_text(sortie, result.line)}")

# %% [markdown]
# The value swings up when White has the last word, and down when Black has. We are asking the
# evaluation at the wrong moment.
#
# ## Wait until it is quiet
#
# The cure is to go on past the horizon, but with captures only, until the position is **quiet**.
# This is a **quiescence search**. It always ends, since each capture takes a piece off.
#
# First we need the captures, and lesson 07 showed that their order matters. A good guess is to take
# the biggest piece on offer, and with the smallest piece that can do it.
#
# **Exercise 4.** Return the moves of `state.moves()` that capture, in that order.
# `state.victim(move)` is the kind that a move takes, or 0, and `state.attacker(move)` is the kind
# that moves. A higher kind is a bigger piece.


# %% tags=["exercise:best_captures"]
def best_captures(state):
    """The captures: the biggest victim first, and for equal victims the smallest attacker."""
    # BEGIN ANSWER
    captures = [move for move in state.moves() if state.victim(move)]
    return sorted(captures, key=lambda move: (-state.victim(move), state.attacker(move)))
    # END ANSWER


ex4.check(best_captures)

# %% [markdown] tags=["explains:best_captures"]
# Pairs are compared by their first parts, and then by their second. Chess programmers call this
# order MVV-LVA: most valuable victim, least valuable attacker.

# %%
# ex4.hint()
# ex4.solution()

# %% [markdown]
# Here is lesson 07's search, with one change. At the horizon it calls `leaf`, and hands over its
# window.

# %%
MATE = 100_000  # more than any evaluation


def alpha_beta(state, depth, alpha, beta, evaluate, leaf):
    if state.is_over():
        return state.outcome() * (MATE + depth)
    if depth == 0:
        return leaf(state, alpha, beta, evaluate)
    best = -math.inf
    for move in state.moves():
        best = max(best, -alpha_beta(state.play(move), depth - 1, -beta, -alpha, evaluate, leaf))
        alpha = max(alpha, best)
        if alpha >= beta:
            break
    return best


# %% [markdown]
# Your leaf will be alpha-beta again, over captures and with no depth. But there is a catch: nobody
# *has* to capture. If the only capture is queen takes guarded pawn, you would play some quiet move,
# and keep about what you have. That choice is called **standing pat**, and it is worth
# `evaluate(state)`.
#
# **Exercise 5.** A finished game is worth `state.outcome() * MATE`. Otherwise start with standing
# pat as the best so far, and then try each of `best_captures(state)`. Prune as usual. Standing pat
# counts there too: it can raise `alpha`, and if it reaches `beta`, no capture need be tried.


# %% tags=["exercise:quiesce"]
def quiesce(state, alpha, beta, evaluate):
    """The state's value, once the captures that are worth making have been made."""
    # BEGIN ANSWER
    if state.is_over():
        return state.outcome() * MATE
    best = evaluate(state)
    for move in best_captures(state):
        alpha = max(alpha, best)
        if alpha >= beta:
            break
        best = max(best, -quiesce(state.play(move), -beta, -alpha, evaluate))
    return best
    # END ANSWER


ex5.check(quiesce)

# %% [markdown] tags=["explains:quiesce"]
# The test comes before each capture, so it covers standing pat too. One flaw remains: a player in
# check cannot stand pat, since the check must be answered. The library's engine tries every move
# there.

# %%
# ex5.hint()
# ex5.solution()

# %% [markdown]
# Now the same position, with and without your function at the horizon. Watch for the zigzag.

# %%
mine = my_code(best_captures, quiesce)
leaves = {
    "evaluate at once": lambda state, alpha, beta, evaluate: evaluate(state),
    "quiesce": mine.quiesce,
}
rows = []
for depth in tqdm(range(1, 5)):
    for name, leaf in leaves.items():
        state = Counted(sortie)
        value = alpha_beta(state, depth, -math.inf, math.inf, evaluate, leaf)
        rows.append((name, depth, value, state.nodes))
swings = pd.DataFrame(rows, columns=["horizon", "depth", "value", "nodes"])
ax = plot_band(swings, "value", by="horizon", x="depth")
ax.set(xlabel="depth (plies)", ylabel="value for White (centipawns)", xticks=[1, 2, 3, 4])
show(ax, "Without quiescence the value zigzags with depth. With it, the line is much flatter.")

# %% [markdown]
# A small wobble is left, since whoever moves last has one more move to improve a piece. But the big
# swings are gone. Now play against a program that is built from all five exercises. It searches two
# plies, in plain Python.

# %% tags=["lab"]
mine = my_code(material, piece_table, placement, best_captures, quiesce)


def my_engine(state):
    best, choice = -math.inf, None
    for move in state.moves():
        value = -alpha_beta(state.play(move), 1, -math.inf, -best, evaluate, mine.quiesce)
        if value > best:
            best, choice = value, move
    return choice


GameLab(Chess(), "you", my_engine)

# %% [markdown]
# ## Predict, drag, explain
#
# This lab has your values and tables behind sliders, in the compiled search. The blue arrow is the
# engine's choice. Beside the board are its **best line**, the moves that it expects, and the
# evaluation term by term. The bottom row loads and saves games, as PGN files.

# %% tags=["lab"]
ChessLab(sortie, values=VALUES, tables=TABLES, depth=1, engine_plays="neither")

# %% [markdown]
# **Write down each prediction first.** Then try it, and only then unfold the explanation.
#
# **1.** Untick *quiescence*, and the queen takes a pawn again. Tick it once more. Now, how cheap
# must the *queen* be before the engine gives her for a pawn on purpose?
#
# <details><summary>Explanation</summary>
#
# About as cheap as the pawn: a little under 100. The best line now shows the queen being taken, and
# the search does not mind. It gets whatever the evaluation asks for. Put the queen back to 900.
#
# </details>
#
# **2.** Choose the knight's table, and set the *brush* to 100. Click h3 on the heat map, which is
# labelled like the board. Where does the arrow go?
#
# <details><summary>Explanation</summary>
#
# The knight goes to h3, on the edge, where no player would want it. You have told the engine that
# the square is worth a pawn. Drag *table weight* to 0, and the preference is gone: the safe moves
# all tie, and the seed picks one. Put that back to 1, and press **Unpaint**.
#
# </details>
#
# **3.** Drag *depth* up from 1 to 6, and watch the nodes. By what factor do they grow with each
# ply? White has 39 moves here.
#
# <details><summary>Explanation</summary>
#
# It is uneven, but about five on average, and not 39. That is near lesson 07's square root. Then
# try *search*: *full strength* goes much deeper in a second, because it also takes risks, such as
# looking less deeply at moves that seem bad.
#
# </details>
#
# Any function of a position can drive that search. Here is yours, at full strength. To see it think
# differently, change `evaluate` above, and run its cell and this one again.

# %% tags=["lab"]
my_code(material, piece_table, placement)  # which says if any of these is not yours yet
ChessLab(evaluate=evaluate, values=VALUES, tables=TABLES, search="full strength")

# %% [markdown]
# ## An experiment: deeper, or wiser?
#
# A ply of depth costs several times the nodes. Tables cost almost nothing. Which is worth more?
# **Predict**, and then we play it out. `chess.weighted` makes the same evaluation as yours, from
# values and tables. A `match` plays each random opening twice, with the colours swapped, and scores
# a win 1 and a draw ½.

# %%
bare, tabled = chess.weighted(VALUES), chess.weighted(VALUES, TABLES)
players = {"a ply": chess.plain(bare, depth=2), "tables": chess.plain(tabled, depth=1)}
live = pd.concat(
    match(Chess(), player, chess.plain(bare, depth=1), 30, opening=4, progress=True).assign(
        gain=name
    )
    for name, player in players.items()
)
live.groupby("gain")["score"].agg(["mean", "sem"]).round(2)

# %% [markdown]
# Each plays against material alone at depth 1. `sem` is the standard error, so the true score is
# very likely within a margin of two `sem` of the `mean`. Thirty games can show that both help, but
# not which helps more.
#
# So here is a saved run with 400 games a pairing, which takes some minutes. It has the library's
# tables. A row is a game: `gain` says what one player has that the other lacks, and `depth` is the
# lesser of their depths.
#
# **Your turn.** Group `saved` by `["gain", "depth"]`, and get the `mean` and `sem` of the score.

# %%
saved = saved_result("chess_knowledge")
# BEGIN ANSWER
saved.groupby(["gain", "depth"])["score"].agg(["mean", "sem"]).round(3)
# END ANSWER

# %% [markdown]
# The plot has the same numbers, with bars two standard errors each way. In *tables against a ply*,
# the two improved players meet. Above the grey line, the tables win.

# %%
scores = saved.groupby(["depth", "gain"])["score"]
ax = scores.mean().unstack().plot(yerr=2 * scores.sem().unstack(), marker="o", capsize=4)
ax.axhline(0.5, color="grey", linestyle="-", linewidth=1)
ax.set(xlabel="depth of the shallower player (plies)", ylabel="mean score", xticks=[1, 2, 3])
show(ax, "Scores of a deeper player and of one with tables, at three depths.")

# %% [markdown]
# <details><summary>What it shows</summary>
#
# Against material alone, either one scores about 80 to 90%. Head to head, the extra ply wins
# narrowly at depth 1. At depth 2 they are about level, and at depth 3 the tables take nearly three
# points in four. So once a search sees the simple traps, more depth is of little use unless it has
# something to aim for. That is for these tables and these small depths: strong engines need both.
#
# </details>
#
# ## "Rooks belong on the edge"
#
# Here is a piece of advice that goes round: *give a rook +50 on the edge of the board, and −50 in
# the centre.* A rook sweeps 14 squares from anywhere, and in the middle it gets chased. Will it
# survive a match against the same engine with no rook table at all?

# %%
neutral, edgy = chess.simple_tables(), chess.simple_tables()
neutral[ROOK] = 0
edgy[ROOK] = 50
edgy[ROOK, 1:7, 1:7] = 0
edgy[ROOK, 2:6, 2:6] = -50
believer, doubter = (chess.plain(chess.weighted(VALUES, t), depth=2) for t in (edgy, neutral))
few = match(Chess(), believer, doubter, 30, seed=1, opening=4, progress=True)["score"]
many = saved_result("chess_rooks").query("rival == 'no rook table'")["score"]
for name, score in {"just now": few, "saved": many}.items():
    print(f"{name}: {len(score)} games, {score.mean():.1%} ± {2 * score.sem():.1%}")

# %% [markdown]
# <details><summary>What it shows</summary>
#
# No. The believer scores about 43%, and over 1,000 games that is clearly under a half. Thirty games
# could not have told you. One likely reason: rooks *start* on the edge, so the table charges 50 or
# 100 for ever stepping into the game. And it gives nothing for row 1, except at its two ends.
#
# </details>
#
# ## Where it breaks
#
# A king and a rook against a bare king is an easy win: walk your king up, and squeeze the other one
# to an edge. If fifty moves pass with no capture or pawn move, though, it is a draw. The full
# engine defends, and each attacker searches six plies. **Predict** who wins.

# %%
ending = Chess.parse("8/8/8/4k3/8/8/8/R3K3 w")
attackers = {
    "simple tables": chess.weighted(VALUES, chess.simple_tables()),
    "fitted": chess.fitted(),
}
for name, judge in tqdm(attackers.items()):
    last = play_game(ending, chess.plain(judge, depth=6), chess.Searcher(nodes=5000))[-1]
    print(f"{name}: {last.ending()}, at move {last.number}")

# %% [markdown]
# The mate is far beyond the horizon, so only the evaluation can lead the way. And ours says that
# the king belongs at home! That was good advice with the queens on. **An evaluation is right only
# for the kind of position that its author had in mind.**
#
# The engine that you met at the start has two sets of tables, for a full board and for an ending,
# and blends them as the pieces come off. It also has a term for chasing a bare king. Nobody chose
# its tables: they were fitted to games that it played against itself, by much the method of lesson
# 12.

# %% [markdown]
# ## In your own words
#
# No check reads these, but in a class your instructor may. Back each with something that you ran.
#
# **Question 1.** What is the horizon effect, and why does one more ply not cure it?

# %% [markdown]
# *Double-click here, and write your answer.*

# %% [markdown]
# **Question 2.** How would you test a piece of chess advice?

# %% [markdown]
# *Double-click here, and write your answer.*

# %% [markdown]
# ## Recap
#
# - A search gets what its evaluation asks for. Material keeps the pieces, and tables give them a
#   plan.
# - Never evaluate in the middle of an exchange. Play the captures out, and allow standing pat.
# - Advice that sounds right may lose. It takes hundreds of games to know.
#
# **Challenges**
#
# 1. Load your engine into a chess program, such as Cute Chess or Arena. In the lab with the three
#    predictions, press **Save evaluation**. Then add `gamelab-uci` to the program as an engine (UCI
#    is the language that they talk in), and set its option *EvalFile* to the saved file. To find
#    the folder that `gamelab-uci` is in, run `import sysconfig; sysconfig.get_path("scripts")`.
# 2. Make `evaluate` win the rook ending. When one side has only a king, reward the other for each
#    step that it is from the middle, and for each step less between the two kings. Start with 30
#    and 15 a step, to outweigh your king's table. Either side may be the mover. Try it with
#    `chess.plain(evaluate, depth=6)`.
# 3. Add a penalty for two pawns in one column. How many games do you need to see whether it helps?
#
# **Read more.** The engine's `quiesce` is in `course_lib/players/chess/search.py`.
#
# - Claude Shannon, "Programming a Computer for Playing Chess" (1950): material, position, and why
#   only quiet positions can be judged.
# - Hans Berliner, "Some Necessary Conditions for a Master Chess Program" (1973): the horizon
#   effect.
# - Ken Thompson, "Computer Chess Strength" (1982): what a ply is worth.
#
# Next: [09 · Iterative deepening](09_iterative_deepening.ipynb).
