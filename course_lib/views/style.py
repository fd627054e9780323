"""One look for the whole course. Every figure has its own background, so any theme suits it."""

import base64
import io
from typing import Any

import matplotlib as mpl
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from PIL import Image

from course_lib.views.images import small_png

# Okabe and Ito's palette, whose colours stay apart under colour blindness.
BLUE, ORANGE, GREEN, VERMILION = "#0072B2", "#E69F00", "#009E73", "#D55E00"
PURPLE, SKY, YELLOW = "#CC79A7", "#56B4E9", "#F0E442"
PALETTE = (BLUE, ORANGE, GREEN, VERMILION, PURPLE, SKY)
LINE_STYLES = ("-", "--", "-.", ":", (0, (5, 1, 1, 1, 1, 1)), (0, (8, 2)))

# Games are played at night.
NIGHT, PANEL, GRID = "#0B1020", "#161C30", "#2C3450"
ROCK, STONE, PALE = "#4A5168", "#8A92AB", "#DDE3F0"


def use_style() -> None:
    """Give every later figure the course's look, a learner's own plots included."""
    mpl.rcParams["axes.prop_cycle"] = cycler(color=PALETTE) + cycler(linestyle=LINE_STYLES)
    mpl.rcParams.update(
        {
            "figure.figsize": (7.5, 3.4),
            "figure.facecolor": "white",
            "figure.constrained_layout.use": True,
            "axes.facecolor": "white",
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.grid": True,
            "axes.axisbelow": True,
            "grid.color": "#E6E6E6",
            "legend.frameon": False,
            "lines.linewidth": 2,
        }
    )


def show(picture: Figure | Axes | None, description: str) -> None:
    """Display a figure, with a text description for anyone who cannot see it."""
    from IPython.display import display
    from matplotlib import pyplot

    figure: Any = picture.figure if isinstance(picture, Axes) else picture or pyplot.gcf()
    rendered = io.BytesIO()
    figure.savefig(rendered, format="png", dpi=100)
    png = small_png(Image.open(rendered))
    pyplot.close(figure)  # or Jupyter would show it a second time
    display(
        {"image/png": base64.b64encode(png).decode(), "text/plain": description},
        metadata={"image/png": {"alt": description}},
        raw=True,
    )
