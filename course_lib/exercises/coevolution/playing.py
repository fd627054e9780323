"""The checks of `encode` and `strongest_column`."""

import numpy as np
from numpy.random import Generator

from course_lib.exercises.coevolution.stand_ins import encode, strongest_column
from course_lib.exercises.results import as_numbers, diagnose, matches
from course_lib.exercises.trial import Trial, brief
from course_lib.experiments import play_game
from course_lib.games import ConnectFour
from course_lib.players import random_player


def judge_encode(trial: Trial, rng: Generator) -> str:
    game = play_game(ConnectFour(), random_player, seed=rng)
    for state in (ConnectFour.parse("12"), ConnectFour.parse("443"), ConnectFour(), *game[::3]):
        if (got := as_numbers(trial(state=state), (126,))) is None:
            raise trial.mistake("wrong shape", "It should return 126 numbers, in a flat array.")
        right = encode(state).reshape(6, 7, 3)
        if not matches(got, right.ravel()):
            layouts = [
                (right.transpose(2, 0, 1), "in three blocks", "Keep each cell's three together."),
                (right.transpose(1, 0, 2), "column by column", "Go along each row in turn."),
                (right[::-1], "upside down", "Begin with the top row, as grid() does."),
                (right[..., [1, 0, 2]], "sides swapped", "Mine is 1 in the grid, and comes first."),
            ]
            suspects = [(layout.ravel(), name, message) for layout, name, message in layouts]
            why = diagnose(got, suspects, "Each cell gives three numbers: mine, theirs, empty.")
            cell = int(np.argmax(got != right.ravel())) // 3
            where = f"for row {cell // 7}, column {cell % 7}"
            yours, ours = (brief(each.reshape(-1, 3)[cell]) for each in (got, right))
            raise trial.mistake(*why, got=f"{yours} {where}", expected=ours)
    return "Each cell lights exactly one of its three inputs."


def judge_strongest_column(trial: Trial, rng: Generator) -> str:
    small = np.array([0.1, 0.2, 0.0, 0.9, 0.3, 0.7, 0.4])
    cases = [(small, ""), (small, "444444"), (small - 5, "444444")]
    for moves in ("", "111111", "111111777777", "222222333333666666") * 5:
        cases.append((rng.permutation(7) + rng.choice([-9.0, -3.0, 1.0]), moves))
    for outputs, moves in cases:
        state = ConnectFour.parse(moves)
        got, right = trial(outputs=outputs, state=state), strongest_column(outputs, state)
        if isinstance(got, bool) or not isinstance(got, int | np.integer):
            why = "not a column", "Return the column's number, from 0 to 6."
        elif got == right:
            continue
        elif got == outputs.argmax():
            why = "plays a full column", "That column is full. Choose among state.moves()."
        elif got == right + 1 and not moves:
            why = "counts from 1", "Columns are numbered from 0 here, like the outputs."
        elif got == list(state.moves()).index(right) and not moves:
            why = "a place, not a column", "That is a place in the list of moves. Return the move."
        elif outputs[right] < 0:
            why = "trips on negatives", "Every output may be below 0. Take the highest anyway."
        else:
            why = "wrong column", "Of the columns in state.moves(), take the one that is strongest."
        raise trial.mistake(*why, expected=str(right))
    return "It takes the strongest column that has room."
