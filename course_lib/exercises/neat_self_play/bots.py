"""The checks of `my_bot` and `see_grid`."""

from typing import Any

import numpy as np
from numpy.random import Generator

from course_lib.exercises.neat_self_play.stand_ins import see_grid
from course_lib.exercises.results import as_numbers, diagnose, matches
from course_lib.exercises.trial import Trial
from course_lib.games.battle import Action, Arena, Bot
from course_lib.games.battle.battle import as_action
from course_lib.players.battle import replay

BATTLES, GOAL, SHORT = 10, 8, Arena(time_limit=20)
_NONE = np.empty((0, 4))


def _bot_text(bot: Bot) -> str:
    bullets = "".join(f", a bullet at ({x:.0f}, {y:.0f})" for x, y, *_ in bot.bullets)
    return f"at ({bot.x:.0f}, {bot.y:.0f}), heading {bot.heading:.0f}{bullets}"


def judge_my_bot(trial: Trial, rng: Generator) -> str:
    """Always the same ten battles, so that a bot which passes once passes every time."""
    trial.drawn = dict.fromkeys(("me", "opponent"), _bot_text)
    actions: list[Action] = []

    def bot(me: Bot, opponent: Bot) -> Action:
        answer = trial(me=me, opponent=opponent)
        try:
            actions.append(as_action(answer))
        except ValueError as fault:
            raise trial.mistake("not an action", str(fault)) from None
        return actions[-1]

    failures = 0
    for seed in range(BATTLES):
        *_, battle = replay(bot, "random", seed, SHORT)
        if (failures := failures + (battle.result().outcome != 1)) > BATTLES - GOAL:
            break
    else:
        return f"It knocked out the random bot in {BATTLES - failures} of {BATTLES} battles."
    turn = bot(Bot(400, 300, 90, 5, _NONE), Bot(573, 200, 0, 5, _NONE)).turn
    if turn < 0:
        why = "turns away", "The opponent is to its right, and it turns left. Right is positive."
    elif turn == 0:
        why = "never turns", "The opponent is to its right. The turn comes last."
    elif turn < 1:
        why = "radians", "That turn is tiny. It is in degrees: use np.degrees."
    elif not any(action.shoot for action in actions):
        why = "never shoots", "It never fired. Shoot when the turn that you need is small."
    else:
        why = "too weak", "Face it, by np.arctan2(right, ahead) in that order, and then shoot."
    record = f"It won {seed + 1 - failures} of {seed + 1}, and must win {GOAL} of {BATTLES}"
    message = f"{record}, each within {SHORT.time_limit:.0f} s. {why[1]}"
    raise trial.mistake(why[0], message, bearing="30 degrees")


def _grid_text(grid: Any) -> str:
    return "\n".join(" ".join(f"{value:2.0f}" if value else " ." for value in row) for row in grid)


def judge_see_grid(trial: Trial, rng: Generator) -> str:
    trial.drawn = dict.fromkeys(("me", "opponent"), _bot_text)
    north, east = Bot(400, 300, 0, 5, _NONE), Bot(400, 300, 90, 5, _NONE)

    def rival(x: float, y: float, *bullets: tuple[float, float]) -> Bot:
        return Bot(x, y, 0, 5, np.array([(*at, 0, 30) for at in bullets], float).reshape(-1, 4))

    cases = [
        (north, rival(460, 470), 5, "Follow the formula, with squares / 2 and not // 2."),
        (east, rival(510, 490), 5, "The grid turns with the bot. Use relative()."),
        (north, rival(510, 490, (290, 310), (410, 90)), 5, "Each of its bullets is a -1."),
        (north, rival(510, 490, (505, 495)), 5, "The opponent's 1 goes on top of a bullet."),
        (north, rival(510, 390), 7, "The middle is squares / 2, with one slash, for any size."),
        (north, rival(110, 310, (410, 10)), 3, "Leave out what is off the grid. -1 wraps round!"),
        (north, rival(230, 310), 3, "Round down with np.floor: int(-0.2) is 0, which is on it."),
    ]
    names = ["wrong square", "not turned", "no bullets", "bullet on top"]
    names += ["wrong middle", "wraps", "truncates"]
    for squares in (3, 4, 11, 11, 11, 11):
        me, *things = rng.uniform(0, 600, (5, 2)).tolist()
        own = rival(0, 0, things[3]).bullets
        me = Bot(me[0], me[1], rng.uniform(0, 360), 5, own)
        cases.append(
            (me, rival(*things[0], *things[1:3]), squares, "Mark only its bullets, not yours.")
        )
    for number, (me, opponent, squares, advice) in enumerate(cases):
        square = 100.0 if number < len(names) else 80.0
        result = trial(me=me, opponent=opponent, squares=squares, square=square)
        if (got := as_numbers(result, (squares, squares))) is None:
            raise trial.mistake("wrong shape", f"Return an array of {squares} rows of {squares}.")
        if not matches(got, right := see_grid(me, opponent, squares, square)):
            suspects = [
                (right[::-1], "upside down", "Ahead is at the top, so it makes the row smaller."),
                (right.T, "transposed", "Index it as grid[row, column]."),
                (0 * right, "no opponent", "Mark the opponent's own square with a 1."),
            ][: 3 * (number == 0)]
            if square != 100:
                fixed = see_grid(me, opponent, squares, 100.0)
                suspects.append((fixed, "ignores square", "Divide by `square`, and not by 100."))
            name, message = diagnose(got, suspects, advice)
            name = names[number] if name == "wrong answer" and number < len(names) else name
            raise trial.mistake(name, message, got=_grid_text(got), expected=_grid_text(right))
    return "It is centred on the bot, and turns with it."
