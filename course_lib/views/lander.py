"""The Moon, the pad, and a population of landers above them."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from numpy.typing import NDArray

from course_lib.games.lander import HEIGHT, WIDTH, Flights, World
from course_lib.views.pen import Pen
from course_lib.views.style import GREEN, NIGHT, ORANGE, PALE, ROCK, SKY, STONE, VERMILION, YELLOW

MAX_DRAWN = 150  # more paths than this only blur the picture and slow it down

_RIGHT_SIDE = [(3, 12), (7, 8), (7, 2), (9, 1), (9, -4), (12, -12), (9, -12), (6, -5), (3, -5)]
HULL = np.array(_RIGHT_SIDE + [(-x, y) for x, y in reversed(_RIGHT_SIDE)], dtype=float)
WINDOW = np.array([(-3, 4), (3, 4), (2, 9), (-2, 9)], dtype=float)
FLAME = np.array([(-3, -5), (3, -5), (4.5, -12), (0, -27), (-4.5, -12)], dtype=float)


class Scene:
    """A world that is drawn once. `trails` and `craft` hold the artists that change."""

    def __init__(self, ax: Axes, world: World) -> None:
        self.ax = ax
        _draw_world(ax, world)
        self._paths = self._line(SKY, 0.7, alpha=0.35)
        self._landed_paths = self._line(GREEN, 0.9, alpha=0.8)
        self._best_path = self._line(YELLOW, 2)
        self._wrecks = self._line(VERMILION, 0, marker="x", markersize=6, markeredgewidth=1.5)
        self._landed = self._shapes(GREEN)
        self._flames, self._hulls = self._shapes(ORANGE), self._shapes(PALE)
        self._best_flame, self._best_hull = self._shapes(ORANGE), self._shapes(YELLOW)
        self._best_window = self._shapes(NIGHT)
        self.trails: list[Artist] = [self._paths, self._landed_paths, self._best_path]
        self.trails += [self._wrecks, self._landed]
        self.craft: list[Artist] = [self._flames, self._hulls]
        self.craft += [self._best_flame, self._best_hull, self._best_window]

    def show_paths(self, flights: Flights, best: int, until: int | None = None) -> None:
        """Draw each path as far as step `until`, or all of it, and how it ended if it has."""
        drawn = _sample(flights)
        ends = flights.steps if until is None else np.minimum(flights.steps, until)
        ended, last = (ends == flights.steps)[drawn], flights.paths[drawn, ends[drawn]]
        landed = flights.facts.landed[drawn] & ended
        self._wrecks.set_data(*last[flights.facts.crashed[drawn] & ended, :2].T)
        _place(self._landed, HULL, last[landed])
        self._paths.set_data(*_polyline(flights, drawn[~landed], ends, stride=10))
        self._landed_paths.set_data(*_polyline(flights, drawn[landed], ends, stride=10))
        self._best_path.set_data(*_polyline(flights, np.array([best]), ends, stride=3))

    def show_landers(self, flights: Flights, best: int, step: int | None = None) -> None:
        """Draw the landers that are in the air at `step` or at the end. Always draw the best."""
        now = flights.steps if step is None else np.minimum(flights.steps, step)
        everyone = np.arange(len(flights))
        craft = flights.paths[everyone, now]
        down = (flights.facts.crashed | flights.facts.landed) & (now == flights.steps)
        used_fuel = craft[:, 5] < flights.paths[everyone, np.maximum(now - 1, 0), 5]
        burning = used_fuel & ~down
        drawn, is_best = np.isin(everyone, _sample(flights)), everyone == best

        _place(self._hulls, HULL, craft[drawn & ~down])
        _place(self._flames, FLAME, craft[drawn & burning])
        _place(self._best_flame, FLAME, craft[is_best & burning])
        _place(self._best_hull, HULL, craft[is_best])
        self._best_hull.set_facecolor(VERMILION if down[best] and flights[best].crashed else YELLOW)
        _place(self._best_window, WINDOW, craft[is_best])

    def legend(self) -> None:
        keys = {
            "best": Line2D([], [], color=YELLOW, lw=2),
            "landed": Line2D([], [], color=GREEN, lw=1),
            "crashed": Line2D([], [], color=VERMILION, lw=0, marker="x", markeredgewidth=1.5),
        }
        look: dict[str, Any] = {"fontsize": 9, "labelcolor": PALE, "frameon": False, "ncols": 3}
        self.ax.legend(keys.values(), keys, loc="lower right", borderaxespad=0.2, **look)

    def _line(self, colour: str, width: float, **look: Any) -> Line2D:
        return self.ax.plot(
            [], [], color=colour, lw=width, ls="-" if width else "", zorder=3, **look
        )[0]

    def _shapes(self, colour: str) -> PolyCollection:
        shapes = PolyCollection([], facecolor=colour, edgecolor=NIGHT, linewidth=0.4, zorder=4)
        self.ax.add_collection(shapes, autolim=False)
        return shapes


def draw_flights(flights: Flights, fitness: Any = None, ax: Axes | None = None) -> Axes:
    """Draw every path and how it ended.

    The fittest lander is marked. Without `fitness`, the one nearest to the pad is marked.
    """
    ax = ax or Figure(figsize=(6.8, 4.4), layout="constrained").add_subplot()
    best = int(np.argmax(-flights.facts.distance if fitness is None else fitness))
    scene = Scene(ax, flights.world)
    scene.show_paths(flights, best)
    scene.show_landers(flights, best)
    ax.set(xlabel="x (pixels)", ylabel="y (pixels)")
    if len(flights) > 1:
        scene.legend()
    return ax


def draw_generations(generations: Mapping[int, tuple[Flights, Any]]) -> Figure:
    """Draw each of `{generation: (flights, fitness)}` side by side."""
    figure = Figure(figsize=(9, 0.45 + 5.5 / len(generations)), layout="constrained")
    axes = figure.subplots(1, len(generations), squeeze=False)[0]
    for ax, (generation, (flights, fitness)) in zip(axes, generations.items(), strict=True):
        draw_flights(flights, fitness, ax).set(xticks=[], yticks=[], xlabel="", ylabel="")
        if legend := ax.get_legend():
            legend.remove()
        ax.set_title(f"generation {generation}: {flights.facts.landed.sum()} landed", fontsize=10)
    return figure


def paint_world(
    pen: Pen, world: World, at: Callable[[float, float], tuple[float, float]], pad_colour: str
) -> None:
    """Paint the sky, the ground and the pad. `at` gives the pixel of a point of the world."""
    pen.box((*at(0, HEIGHT), *at(WIDTH, 0)), NIGHT, radius=0)
    ground = [at(x, world.ground[x]) for x in range(0, WIDTH + 1, 5)]
    pen.polygon([at(0, 0), *ground, at(WIDTH, 0)], ROCK)
    left, right = world.rules.pad_left, world.rules.pad_right
    pen.line(at(left, world.pad_y), at(right, world.pad_y), pad_colour, 3)


def _draw_world(ax: Axes, world: World) -> None:
    ax.set(xlim=(0, WIDTH), ylim=(0, HEIGHT), facecolor=NIGHT, aspect="equal")
    ax.grid(False)
    x, y, size = np.random.default_rng(0).uniform(0, (WIDTH, HEIGHT, 1.5), (90, 3)).T
    ax.scatter(x, y, s=size, color=PALE, alpha=0.7, linewidths=0, zorder=0)
    ax.fill_between(np.arange(WIDTH + 1), world.ground, color=ROCK, lw=0, zorder=1)
    ax.plot(world.ground, color=STONE, lw=1, ls="-", zorder=1)
    left, right, top = world.rules.pad_left, world.rules.pad_right, world.pad_y
    ax.fill_between([left, right], top - 7, top, color=GREEN, lw=0, zorder=2)
    ax.text(world.pad_x, top - 13, "PAD", color=PALE, fontsize=8, ha="center", va="top")
    ax.plot(world.start_x, world.start_y, marker="+", color=PALE, markersize=7, zorder=2)


def _sample(flights: Flights) -> NDArray[np.intp]:
    return np.linspace(0, len(flights) - 1, min(len(flights), MAX_DRAWN)).astype(np.intp)


def _polyline(flights: Flights, landers: Any, ends: Any, stride: int) -> Any:
    """Return the x and y of several paths as one line, with NaN between the paths.

    One line is much faster to draw than a line for each path.
    """
    steps = np.arange(0, ends.max() + 2 * stride, stride)
    last = ends[landers, None]
    points = flights.paths[landers[:, None], np.minimum(steps, last), :2]
    points[steps - stride >= last] = np.nan
    return points.reshape(-1, 2).T


def _place(shapes: PolyCollection, shape: NDArray[np.float64], craft: NDArray[np.float32]) -> None:
    """Show a copy of `shape` for each craft, at that craft's position and angle."""
    x, y, angle = (craft[:, [column]] for column in (0, 1, 4))
    across, up = shape.T
    cos, sin = np.cos(angle), np.sin(angle)
    corners: Any = np.stack([x + across * cos + up * sin, y - across * sin + up * cos], axis=-1)
    shapes.set_verts(corners)
    shapes.set_visible(len(craft) > 0)  # even an empty collection takes time to draw
