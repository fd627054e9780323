"""The checks of `evaluate` and `Nim`."""

from typing import Any

from numpy.random import Generator

from course_lib.exercises.results import diagnose
from course_lib.exercises.searching import search_value, wandered
from course_lib.exercises.trial import Trial
from course_lib.games.connect_four import LINES, ConnectFour


def judge_evaluate(trial: Trial, rng: Generator) -> str:
    states = [ConnectFour.parse(moves) for moves in ("41", "1", "4142", "4453")]
    states += [wandered(ConnectFour(), plies, rng) for plies in (6, 9, 14, 21, 30)]
    for state in states:
        cells = state.grid()[LINES[..., 0], LINES[..., 1]]
        mine, theirs = (cells == 1).sum(axis=1), (cells == -1).sum(axis=1)
        is_open, squares = mine * theirs == 0, mine**2 - theirs**2
        if (got := search_value(trial, trial(state=state))) != (expected := squares @ is_open):
            suspects = [
                (squares.sum(), "counts blocked lines", "A line with both colours is worth 0."),
                ((mine - theirs) @ is_open, "no squares", "Square the number of discs in a line."),
                (mine**2 @ is_open, "only mine", "Subtract what the other side's lines are worth."),
                (abs(squares) @ is_open, "adds theirs", "Their lines count against you."),
                (-expected, "wrong side", "The player to move has the 1s, and the other the -1s."),
            ]
            why = diagnose(got, suspects, "Add up your open lines' squares, less theirs.")
            raise trial.mistake(*why, to_move="XO"[state.plies() % 2], expected=str(expected))
    return f"It judged all {len(states)} positions correctly."


def judge_nim(trial: Trial, rng: Generator) -> str:
    for stones in (5, 2, 0, 1, 3, 15):
        state = trial(stones=stones)
        if not all(
            hasattr(state, name) for name in ("stones", "moves", "play", "is_over", "outcome")
        ):
            raise trial.mistake("not a game", "It needs `stones`, and all four methods.")
        expected = list(range(1, min(3, stones) + 1))
        if sorted(trial.asking(_moves, state=state)) != expected:
            message = "You may take 1, 2 or 3 stones, but no more than there are."
            raise trial.mistake("wrong moves", message, expected=str(expected))
        for move in expected:
            after = trial.asking(_play, state=state, move=move)
            if state.stones != stones:
                raise trial.mistake("changes itself", "play must leave this position as it was.")
            if not isinstance(after, type(state)) or after.stones != stones - move:
                raise trial.mistake("wrong play", f"play should return Nim({stones - move}).")
        if bool(trial.asking(_is_over, state=state)) != (stones == 0):
            raise trial.mistake("wrong ending", "is_over is true only with no stones left.")
        if stones == 0 and trial.asking(_outcome, state=state) != -1:
            message = "The other player took the last stone. So for the player to move, it is -1."
            raise trial.mistake("wrong winner", message)
    return "It follows the rules, and has all that a search needs."


def _moves(state: Any) -> Any:
    moves = state.moves()
    return None if moves is None else list(moves)


def _play(state: Any, move: int) -> Any:
    return state.play(move)


def _is_over(state: Any) -> Any:
    return state.is_over()


def _outcome(state: Any) -> Any:
    return state.outcome()
