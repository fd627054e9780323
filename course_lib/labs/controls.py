"""The one set of controls that every lab is built from."""

from collections.abc import Callable, Iterable
from typing import Any

import ipywidgets as widgets


def _look(name: str) -> dict[str, Any]:
    return {
        "description": name,
        "style": {"description_width": "120px"},
        "layout": widgets.Layout(width="auto"),
    }


def slider(
    name: str, value: float, low: float, high: float, step: float = 1, digits: int = 1
) -> Any:
    """Whole numbers if `step` is an int. The range stretches to take in the first `value`."""
    span = {"value": value, "min": min(low, value), "max": max(high, value), "step": step}
    if isinstance(step, int):
        return widgets.IntSlider(**span, **_look(name))
    return widgets.FloatSlider(**span, readout_format=f".{digits}f", **_look(name))


def ladder(name: str, value: float, *usual: float) -> Any:
    """For a setting that ranges over powers of ten. `value` joins the usual ones."""
    made = widgets.SelectionSlider(value=value, options=sorted({value, *usual}), **_look(name))
    return made.add_class("gamelab-ladder")


def rates(unit: str, *each_second: int) -> dict[str, float]:
    """Labels for a speed slider."""
    one = unit.removesuffix("s")
    return {f"{rate} {one if rate == 1 else unit}/s": rate for rate in each_second}


def speed_slider(value: str, options: Iterable[str], name: str = "speed") -> Any:
    """For the toolbar."""
    made = widgets.SelectionSlider(value=value, options=list(options), **_look(name))
    made.style.description_width = "48px"
    made.layout.flex, made.layout.max_width = "1 1 230px", "320px"
    return made.add_class("gamelab-speed")


def menu(name: str, value: str, options: Iterable[str]) -> Any:
    return widgets.Dropdown(value=value, options=list(options), **_look(name))


def text_box(name: str, value: str) -> Any:
    """It sends its text on Enter, or when it is left."""
    return widgets.Text(value=value, continuous_update=False, **_look(name))


def switch(name: str, value: bool) -> Any:
    return widgets.Checkbox(value=value, **_look(name))


def button(name: str, icon: str, action: Callable[[], None]) -> Any:
    made = widgets.Button(description=name, icon=icon, layout=widgets.Layout(width="auto"))
    made.layout.min_width = "78px"
    made.on_click(lambda _: action())
    return made


def seed_box(seed: int) -> Any:
    return widgets.BoundedIntText(
        value=seed,
        min=0,
        max=2**53,  # the most that a browser can count exactly
        description="seed",
        style={"description_width": "34px"},
        layout=widgets.Layout(width="104px"),
    )


def row(*children: Any) -> Any:
    return widgets.HBox(children, layout=widgets.Layout(flex_flow="row wrap"))


def grid(children: Iterable[Any]) -> Any:
    columns = "repeat(auto-fill, minmax(260px, 1fr))"
    return widgets.GridBox(list(children), layout=widgets.Layout(grid_template_columns=columns))


def close_all(widget: Any) -> None:
    """Close what is inside a widget. ipywidgets keeps each alive until it is closed."""
    parts = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in (*getattr(widget, "children", ()), *parts):
        if isinstance(part, widgets.Widget):
            close_all(part)
            part.close()
