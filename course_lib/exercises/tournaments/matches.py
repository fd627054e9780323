"""The checks of `paired_match`, `interval` and `agent`."""

from typing import Any

import numpy as np
from numpy.random import Generator

from course_lib.exercises.results import require
from course_lib.exercises.tournaments.stand_ins import interval, paired_match
from course_lib.exercises.trial import Trial
from course_lib.experiments import match
from course_lib.games import ConnectFour
from course_lib.players import random_player

GAMES, GOAL = 20, 17


def _always(text: str) -> Any:
    return lambda _: text


THREATS = {"17273": 3, "12121": 0, "13151": 0, "74757": 6}  # and the column that blocks each


def judge_paired_match(trial: Trial, rng: Generator) -> str:
    cases = [{"x": (1, 1), "y": (0.5, 0)}]
    cases += [{n: tuple(rng.choice([0, 0.5, 1], 2).tolist()) for n in "uvwxyz"} for _ in range(3)]
    for results in cases:
        told = (
            f"from {n}, play(a, b) is {x} and play(b, a) is {y}" for n, (x, y) in results.items()
        )
        trial.drawn = {"play": _always("\n".join(told))}

        def play(first: str, second: str, opening: str, results: Any = results) -> float:
            return results[opening][first == "b"]

        table, right = np.array([*results.values()]), paired_match(play, "a", "b", [*results])
        got = trial(play=play, a="a", b="b", openings=[*results])
        if np.shape(got) == (len(results),):
            raise trial.mistake("one game each", "Return a score for every game: two an opening.")
        if np.shape(got) == table.shape:
            raise trial.mistake("in pairs", "Return one flat list of scores, and not pairs.")
        suspects = [
            ((table * [1, -1]).ravel(), "negates", "Scores run from 0 to 1, so use 1 - score."),
            (
                table.ravel(),
                "the rival's score",
                "When b goes first, play gives b's score, not a's.",
            ),
            (table[:, 0].repeat(2), "never swaps", "In the second game, b goes first."),
            (
                np.reshape(right, (-1, 2)).T.ravel(),
                "not in pairs",
                "Keep an opening's two together.",
            ),
        ]
        require(
            trial, got, right, suspects, "Each opening gives a's score as first, then as second."
        )
    return "Each opening is played from both sides, and every score is a's."


def judge_interval(trial: Trial, rng: Generator) -> str:
    cases = [(14, 20), (10, 10), (0, 5), *((rng.integers(2 * n) / 2, n) for n in (50, 400))]
    for points, games in cases:
        right, share, sides = np.array(interval(points, games)), points / games, np.array([-1, 1])
        centre, margin = right.mean(), np.ptp(right) / 2
        suspects = [
            (right[::-1], "high first", "The low end comes first."),
            (centre + sides * margin / 2, "one standard error", "The margin is 2 × the root."),
            (centre + sides * margin**2 / 2, "no root", "Take the square root."),
            (
                share + sides * 2 * (share * (1 - share) / games) ** 0.5,
                "not padded",
                "Pad it first.",
            ),
            (
                centre + sides * margin * (1 + 4 / games) ** 0.5,
                "half padded",
                "Divide by n here too.",
            ),
        ]
        got = trial(points=points, games=games)
        if np.shape(got) == (2,) and np.allclose(np.clip(got, 0, 1), right.clip(0, 1), atol=1e-9):
            continue  # cutting it off at 0 and 1 is fine
        require(trial, got, right, suspects, "It runs from p - margin to p + margin.")
    return "It narrows as the games add up, and even ten wins out of ten leave some doubt."


def judge_agent(trial: Trial, rng: Generator) -> str:
    """Always the same games, so that an agent which passes once passes every time."""

    def player(state: ConnectFour) -> Any:
        answer = trial(state=state)
        move = getattr(answer, "move", answer)
        if not isinstance(move, int | np.integer) or int(move) not in state.moves():
            raise trial.mistake(
                "not a legal move", "Return one of state.moves(). They count from 0."
            )
        return move

    points = match(ConnectFour(), player, random_player, GAMES, opening=2)["score"].sum()
    record = f"It scored {points:g} of {GAMES} against a random player"
    if points < GOAL:
        raise trial.mistake("too weak", f"{record}, and needs {GOAL}.")
    for moves, column in THREATS.items():
        if player(ConnectFour.parse(moves)) != column:
            message = "It misses a threat. A search needs two plies to see the reply."
            raise trial.mistake("does not block", message, expected=str(column))
    return f"{record}, and blocks three in a row. It is fit to enter."
