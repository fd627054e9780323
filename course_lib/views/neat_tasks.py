"""Small pictures of what a NEAT champion can do."""

import itertools

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageColor

from course_lib.evolution.neat import NeatNetwork
from course_lib.experiments.neat import XOR_INPUTS, XOR_OUTPUTS
from course_lib.games.lander import HEIGHT, WIDTH, Flights
from course_lib.players.pilot import CONTROLS, SENSES, Pilot
from course_lib.views.genomes import network_picture
from course_lib.views.images import above, beside
from course_lib.views.lander import paint_world
from course_lib.views.pen import Pen, PixelPen
from course_lib.views.style import BLUE, GREEN, PALE, VERMILION, YELLOW

SAMPLES = 40  # along each side of XOR's square
CHAMPION_SIZE, PART_SIZE = (630, 400), (290, 200)


def champion_picture(
    champion: NeatNetwork | Pilot, starts: ArrayLike, below: Image.Image
) -> Image.Image:
    """Draw a network beside what it does, with a picture of PART_SIZE under that."""
    if isinstance(champion, Pilot):
        network, names = champion.network, [*SENSES, *CONTROLS]
        task = flights_picture(champion.fly(starts), PART_SIZE)
    else:
        network, names, task = champion, ["a", "b", "XOR"], xor_picture(champion, PART_SIZE)
    size = CHAMPION_SIZE[0] - PART_SIZE[0], CHAMPION_SIZE[1]
    return beside(network_picture(network, size, names, "champion"), above(task, below))


def xor_picture(network: NeatNetwork, size: tuple[int, int]) -> Image.Image:
    """Draw the output for every pair of inputs from 0 to 1, and whether each corner is correct."""
    pen, side = Pen(*size), size[1] - 56
    left, top = (size[0] - side) // 2, 28
    pen.text(6, 12, "its output: blue is 0, yellow is 1", 12, at="lm")
    for (a, b), wanted, [got] in zip(XOR_INPUTS, XOR_OUTPUTS, network(XOR_INPUTS), strict=True):
        x, y = left + (side + 6 if a else -6), top + (8 if b else side - 22)
        verdict = "✓" if abs(got - wanted) < 0.5 else "✗"
        pen.text(x, y, f"({a:.0f}, {b:.0f})", 11, at="lm" if a else "rm")
        pen.text(x, y + 15, f"{got:.2f} {verdict}", 11, at="lm" if a else "rm")
    a, b = np.meshgrid(np.linspace(0, 1, SAMPLES), np.linspace(1, 0, SAMPLES))
    outputs = network(np.c_[a.ravel(), b.ravel()]).reshape(SAMPLES, SAMPLES, 1)
    low, high = (np.array(ImageColor.getrgb(colour)) for colour in (BLUE, YELLOW))
    square = Image.fromarray((low + outputs * (high - low)).astype(np.uint8))
    picture = pen.picture()
    PixelPen(picture).paste(square, (left, top), (side, side), Image.Resampling.BILINEAR)
    return picture


def flights_picture(flights: Flights, size: tuple[int, int]) -> Image.Image:
    pen, world, scale = Pen(*size), flights.world, (size[0] - 12) / WIDTH

    def at(x: float, y: float) -> tuple[float, float]:
        return 6 + x * scale, 24 + (HEIGHT - y) * scale

    pen.text(6, 12, f"it lands {flights.facts.landed.sum()} of {len(flights)}", 12, at="lm")
    paint_world(pen, world, at, PALE)
    for path, steps, landed in zip(flights.paths, flights.steps, flights.facts.landed, strict=True):
        points = [at(x, y) for x, y in path[[*range(0, steps, 8), steps], :2].tolist()]
        for start, end in itertools.pairwise(points):
            pen.line(start, end, GREEN if landed else VERMILION)
        pen.text(*points[-1], "" if landed else "×", 14, VERMILION)
    return pen.picture()
