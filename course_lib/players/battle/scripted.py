"""Bots that follow a few rules. Each is `bot(me, opponent)`, as yours would be."""

import math

import numpy as np

from course_lib.games.battle import FULL, Action, Bot, bearing, relative
from course_lib.support.compiling import inlined

LADDER = ("random", "turret", "hunter", "dodger")
AIM = 8  # degrees off, within which they shoot
CLOSE, WIDE = 150, 40  # pixels: near enough to fight, and far enough to be missed
WHIM = 8  # ticks for which the random bot keeps to one action
WHIMS = np.random.default_rng(0).uniform(-FULL, FULL, (4096, 4))


@inlined
def random_bot(luck: int, tick: int) -> Action:
    """It looks at nothing. `luck` is where it starts in a long list of random actions."""
    whim = WHIMS[(luck + tick // WHIM) % len(WHIMS)]
    return Action(whim[0] > 0, whim[1], whim[2], whim[3])


@inlined
def turret(me: Bot, opponent: Bot) -> Action:
    """It stands still, aims, and shoots."""
    turn = bearing(me, opponent)
    return Action(abs(turn) < AIM, 0.0, 0.0, turn)


@inlined
def hunter(me: Bot, opponent: Bot) -> Action:
    """It aims and shoots, and closes in."""
    shoot, _, _, turn = turret(me, opponent)
    return Action(shoot, 0.0, relative(me, opponent.x, opponent.y)[1] - CLOSE, turn)


@inlined
def dodger(me: Bot, opponent: Bot) -> Action:
    """A hunter that steps out of the way of bullets."""
    shoot, _, forwards, turn = hunter(me, opponent)
    return Action(shoot, FULL * threat(me, opponent)[0], forwards, turn)


@inlined
def threat(me: Bot, opponent: Bot) -> tuple[float, float]:
    """Of the bullet that will pass close soonest: the way to step (-1 or 1), and its distance."""
    way, nearest = 0.0, math.inf
    for bullet in opponent.bullets:
        x, y, dx, dy = me.x - bullet[0], me.y - bullet[1], bullet[2], bullet[3]
        speed = math.sqrt(dx * dx + dy * dy)
        along, across = (x * dx + y * dy) / speed, (y * dx - x * dy) / speed
        if 0 < along < nearest and abs(across) < WIDE:
            way, nearest = math.copysign(1.0, across), along  # as one who faces the bullet
    return way, nearest
