"""Pictures of an agent in its environment, and of what its network outputs."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from gymnasium.envs.classic_control import CartPoleEnv
from numpy.typing import NDArray
from PIL import Image

from course_lib.games.lander import ARROWS, HEIGHT, WIDTH, World
from course_lib.games.lander.physics import BURN, RADIUS
from course_lib.players.environments import Env
from course_lib.views.lander import FLAME, HULL, WINDOW, paint_world
from course_lib.views.pen import Pen
from course_lib.views.style import GREEN, GRID, NIGHT, ORANGE, PALE, ROCK, SKY, STONE, YELLOW

SCENE, PART, WHOLE_WIDTH = (440, 230), (220, 190), (440, 190)
MAX_BARS = 16
TRACK = 2.4  # CartPole's episode ends when the cart is this far from the centre.

Numbers = NDArray[np.floating]


class Bars(NamedTuple):
    """Some named numbers, drawn between `low` and `high`. The `chosen` one is yellow."""

    title: str
    names: Sequence[str]
    values: Sequence[float]
    low: float
    high: float
    chosen: int | None = None


def action_names(env: Env, count: int) -> list[str]:
    if isinstance(env.unwrapped, CartPoleEnv) and count == 2:
        return ["left", "right"]
    is_lander = _lander_world(env) is not None and count == len(ARROWS)
    return list(ARROWS) if is_lander else [str(action) for action in range(count)]


def scene_picture(env: Env, observation: Numbers, action: int | None, caption: str) -> Image.Image:
    """Draw CartPole or the lander. Any other environment is drawn as its observation."""
    pen, is_unchanged = Pen(*SCENE), env.observation_space == env.unwrapped.observation_space
    if is_unchanged and isinstance(env.unwrapped, CartPoleEnv):
        _paint_cart_pole(pen, observation, action)
    elif is_unchanged and (world := _lander_world(env)):
        _paint_lander(pen, world, observation, action)
    else:
        space, names = env.observation_space, [str(i) for i in range(len(observation))]
        size = max(1.0, float(abs(observation).max()))
        title = f"the observation ({type(space).__name__})"
        _paint_bars(pen, Bars(title, names, observation.tolist(), -size, size), 20, SCENE)
    pen.text(8, 12, caption, 12, at="lm")
    return pen.picture()


def bars_picture(bars: Bars, size: tuple[int, int] = PART) -> Image.Image:
    _paint_bars(pen := Pen(*size), bars, 0, size)
    return pen.picture()


def returns_picture(predicted: Numbers, real: Numbers) -> Image.Image:
    """Plot each state's predicted value against the return that really followed it."""
    pen, (left, top, right, bottom) = Pen(*PART), (46, 26, PART[0] - 14, PART[1] - 34)
    pen.text(8, 12, "predicted against real return", 12, at="lm")
    both = np.r_[predicted, real, 0]
    low, high = float(both.min()), max(float(both.max()), 1.0)

    def at(x: float, y: float) -> tuple[float, float]:
        across, up = ((value - low) / (high - low) for value in (x, y))
        return left + across * (right - left), bottom - up * (bottom - top)

    pen.box((left, top, right, bottom), NIGHT, radius=0)
    pen.line(at(low, low), at(high, high), STONE)
    every = 1 + len(real) // 60
    for x, y in zip(real[::every].tolist(), predicted[::every].tolist(), strict=True):
        pen.disc(*at(x, y), 2, YELLOW)
    for value in (low, high):
        pen.text(left - 4, at(value, value)[1], _short(value), 10, at="rm")
        pen.text(
            at(value, value)[0], bottom + 9, _short(value), 10, at="mm" if value == low else "rm"
        )
    pen.text(left - 4, (top + bottom) / 2, "Q", 11, at="rm")
    pen.text((left + right) / 2, bottom + 23, "real discounted return", 11)
    return pen.picture()


def _lander_world(env: Env) -> World | None:
    world = getattr(env.unwrapped, "world", None)
    return world if isinstance(world, World) else None


def _paint_cart_pole(pen: Pen, observation: Numbers, action: int | None) -> None:
    scale, rail = 78, SCENE[1] - 52
    x, angle = SCENE[0] / 2 + scale * float(observation[0]), float(observation[2])
    pen.box((6, 24, SCENE[0] - 6, SCENE[1] - 6), NIGHT, radius=0)
    ends = [SCENE[0] / 2 + side * scale * TRACK for side in (-1, 1)]
    pen.line((ends[0], rail + 19), (ends[1], rail + 19), STONE, 2)
    for end in ends:
        pen.line((end, rail + 4), (end, rail + 20), STONE, 3)
    pen.box((x - 26, rail - 10, x + 26, rail + 10), SKY, radius=4)
    for wheel in (x - 15, x + 15):
        pen.disc(wheel, rail + 12, 6, ROCK, PALE, 1)
    pen.line(
        (x, rail - 8), (x + 120 * math.sin(angle), rail - 8 - 120 * math.cos(angle)), ORANGE, 7
    )
    pen.disc(x, rail - 8, 4, PALE)
    if action is not None:
        side = 1 if action else -1
        pen.arrow(x - 40 * side, rail, 8, (side, 0), YELLOW)


def _paint_lander(pen: Pen, world: World, observation: Numbers, action: int | None) -> None:
    scale = (SCENE[1] - 30) / HEIGHT

    def at(x: float, y: float) -> tuple[float, float]:
        return SCENE[0] / 2 + (x - WIDTH / 2) * scale, 24 + (HEIGHT - y) * scale

    paint_world(pen, world, at, GREEN)
    across, up, _, _, tilt, fuel = observation.tolist()
    x, y = world.pad_x - 200 * across, world.pad_y + RADIUS + 200 * up
    cos, sin = 1.5 * math.cos(tilt / 2), 1.5 * math.sin(tilt / 2)  # It is drawn larger than life.
    burns = action is not None and action >= BURN and fuel > 0
    for shape, colour in [(FLAME, ORANGE)] * burns + [(HULL, YELLOW), (WINDOW, NIGHT)]:
        pen.polygon([at(x + a * cos + b * sin, y - a * sin + b * cos) for a, b in shape], colour)


def _paint_bars(pen: Pen, bars: Bars, top: float, size: tuple[int, int]) -> None:
    count, bottom = min(len(bars.values), MAX_BARS), size[1] - 24
    more = f", first {count}" * (count < len(bars.values))
    pen.text(8, top + 12, bars.title + more, 12, at="lm")
    width, span = (size[0] - 16) / count, (bars.high - bars.low) or 1

    def height(value: float) -> float:
        return bottom - (bottom - top - 42) * min(max((value - bars.low) / span, 0), 1)

    zero = height(0)
    pen.line((8, zero), (size[0] - 8, zero), GRID)
    for i, (name, value) in enumerate(zip(bars.names[:count], bars.values, strict=False)):
        x, half = 8 + width * (i + 0.5), min(0.4 * width, 26)
        upper, lower = sorted((zero, height(value)))
        pen.box(
            (x - half, upper, x + half, lower + 1), YELLOW if i == bars.chosen else SKY, radius=0
        )
        pen.text(x, bottom + 13, name, 12)
        if width > 30:
            pen.text(x, upper - 8, _short(value), 10)


def _short(value: float) -> str:
    if abs(value) >= 1e5:
        return f"{value:.0e}"
    return f"{value:.{0 if abs(value) >= 100 else 1 if abs(value) >= 10 else 2}f}"
