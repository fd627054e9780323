"""The checks of `survival`, `pick_rivals` and `grade`."""

from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from course_lib.exercises.chance import DRAWS, plausible, require_repeatable
from course_lib.exercises.coevolution.stand_ins import survival
from course_lib.exercises.results import require
from course_lib.exercises.trial import Trial
from course_lib.experiments.grading import solved_positions


def judge_survival(trial: Trial, rng: Generator) -> str:
    cases = [[(7, -1), (12, 1)], [(21, 0), (9, 1)]]
    for count in (1, 3, 8):
        cases.append([(int(rng.integers(4, 22)), int(rng.integers(-1, 2))) for _ in range(count)])
    for games in cases:
        (turns, results), right = np.transpose(games), survival(games)
        suspects = [
            (right * len(games), "sums", "That is the total. Take the mean, over the games."),
            (right * len(games) / 2, "two games only", "Divide by the length of the list."),
            (turns.mean(), "no bonus", "Add 25 for a draw, and 50 for a win."),
            (np.mean(turns + 50 * (results > 0)), "forgets draws", "A draw earns 25."),
            (np.mean(turns + 50 * results), "fines a loss", "A loss keeps its turns."),
            (np.mean(turns + 50 * (results != 0)), "pays for a loss", "In an `if`, -1 is true."),
        ]
        require(trial, trial(games=games), right, suspects, "A game is its turns, plus its bonus.")
    return "A longer loss beats a shorter one, and a win beats both."


def judge_pick_rivals(trial: Trial, rng: Generator) -> str:
    for sizes in [(5, 4, 2, 2)] * 30 + [(5, 4, 3, 0), (5, 4, 0, 1), (5, 1, 2, 3), (2, 0, 4, 2)]:
        _rivals(trial, sizes, rng)
    require_repeatable(partial(_rivals, trial, (5, 4, 2, 1)))
    picks = [rival.name for _ in range(DRAWS) for rival in _rivals(trial, (5, 4, 2, 1), rng)]
    counts = [picks.count(name) for name in "abcdeABCD"]
    if not plausible(counts, DRAWS, [2 / 5] * 5 + [1 / 4] * 4):
        message = (
            "Each of a list should be picked as often as any other. Shuffle all of its places "
            "with the rng that is passed in, and then take the first few."
        )
        raise trial.mistake("not random", message)
    return "So many of each, at random, with nobody twice."


class _Member(tuple[str, tuple[int, int]]):
    """Like a real player, it is nothing that NumPy could make an array of."""

    @property
    def name(self) -> str:
        return self[0]

    def __repr__(self) -> str:
        return self.name


def _rivals(trial: Trial, sizes: tuple[int, ...], rng: Generator) -> list[Any]:
    population, hall = (
        [_Member((name, (0, 0))) for name in names[:size]]
        for names, size in zip(("abcde", "ABCD"), sizes, strict=False)
    )
    trial.drawn = dict.fromkeys(("population", "hall"), _names)
    got = trial(population=population, hall=hall, peers=sizes[2], famous=sizes[3], rng=rng)
    if not isinstance(got, list) or not all(isinstance(each, _Member) for each in got):
        raise trial.mistake("not a list of players", "Return one list, of the players themselves.")
    wanted = [min(sizes[0], sizes[2]), min(sizes[1], sizes[3])]
    if len(set(got)) < len(got):
        raise trial.mistake("repeats", "Nobody should be picked twice.", got=_names(got))
    if [sum(each in group for each in got) for group in (population, hall)] != wanted:
        message = f"It should have {wanted[0]} of the population, and {wanted[1]} from the hall."
        raise trial.mistake("wrong counts", message, got=_names(got))
    return got


def _names(players: list[_Member]) -> str:
    return f"players {', '.join(each.name for each in players)}" if players else "nobody"


def judge_grade(trial: Trial, rng: Generator) -> str:
    trial.drawn = {"positions": lambda some: f"{len(some)} pairs like (a state, {some[0][1]})"}
    everything, judged = solved_positions(), 0
    while judged < 2:
        positions = [everything[i] for i in rng.permutation(len(everything))[:60]]
        chosen = {state: int(rng.choice(list(outcomes))) for state, outcomes in positions}
        kept = np.array([outcomes[chosen[state]] for state, outcomes in positions])
        is_best = kept == [max(outcomes.values()) for _, outcomes in positions]
        is_first = [chosen[state] == max(o, key=o.__getitem__) for state, o in positions]
        suspects = [
            (is_best.sum(), "counts", "That is how many. Return the share, from 0 to 1."),
            (is_best.sum() / 500, "always 500", "Divide by the length of the list."),
            (100 * is_best.mean(), "percentage", "Return the share, from 0 to 1."),
            (np.mean(kept == 1), "wins only", "Where nothing wins, a draw is a right move."),
            (np.mean(kept >= 0), "not losing", "A draw is wrong, where there was a win."),
            (np.mean(is_first), "one right column", "Several columns may be equally good."),
            (kept.mean(), "mean outcome", "Count the moves that have the best outcome."),
        ]
        if len({is_best.mean(), *(value for value, _, _ in suspects)}) <= len(suspects):
            continue  # two of them agree by chance, and could not be told apart
        judged += 1

        def choose(state: Any, chosen: Any = chosen) -> int:
            return chosen[state]

        got = trial(choose=choose, positions=positions)
        require(trial, got, is_best.mean(), suspects, "A move is right if no other is better.")
    return "A move is right when no other has a better outcome."
