"""What every lab shares: Run/Pause, Step, Reset, a seed, errors on show, and a still picture."""

import base64
import contextlib
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import pandas as pd
from PIL import Image

from course_lib.labs import controls
from course_lib.labs.loop import Loop, replace_earlier
from course_lib.labs.screen import Screen
from course_lib.support.files import FilePath, unused_name
from course_lib.support.learner_code import FAULTS, Printout, their_line, what_happened
from course_lib.support.validation import one_of, whole_number
from course_lib.support.watchdog import Watchdog
from course_lib.views.images import jpeg

PATIENCE_SECONDS = 3.0  # for one step of a learner's code


class Lab(widgets.VBox):
    """A subclass supplies what is unwritten at the end, then calls `_open` with its controls.

    Widget callbacks may arrive on any thread. They go through `_later`, so that the simulation
    and the drawing are only ever touched by the loop.
    """

    _work_seconds = 0.02  # of each frame, after which no new step is begun

    def __init__(self, seed: int, playing: bool) -> None:
        super().__init__()
        self.add_class("gamelab")
        self.error = ""
        self.knobs: dict[str, Any] = {}
        self._note = ""
        self._playing, self._dirty, self._catching_up = playing, False, False
        self._picture, self._owed = b"", 0.0  # a fraction of a step
        self._speeds: Mapping[str, float] = {}
        self._panels: dict[str, tuple[Any, Image.Image]] = {}
        self._held: frozenset[str] = frozenset()
        self._pending: deque[Callable[[], None]] = deque()
        self._seed_box = controls.seed_box(whole_number("seed", seed, 0, 2**53))
        self._watch(self._seed_box, lambda _: self.reset())
        self._run_button = controls.button("Run", "play", lambda: self._later(self._toggle))

    def run(self) -> None:
        self.error = ""
        self._set_playing(True)

    def pause(self) -> None:
        self._set_playing(False)

    def step(self, count: int = 1) -> None:
        """Pause, and move on by `count` steps: for an evolving population, generations."""
        self._catch_up()
        self.pause()
        self.error = ""
        for _ in range(count):
            if not self.error:
                with self._guarded():
                    self._step()

    def reset(self) -> None:
        """Start again from the seed, with the knobs as they are now."""
        self._catch_up()
        self.error, self._note, self._owed = "", "", 0.0
        self._panels.clear()
        with self._guarded():
            self._restart(self.seed)

    @property
    def seed(self) -> int:
        return self._seed_box.value

    @property
    def playing(self) -> bool:
        return self._playing

    def close(self) -> None:
        if loop := getattr(self, "_loop", None):
            loop.stop()
        if self.comm is not None:
            controls.close_all(self)
        super().close()

    def _use_speeds(self, speed: str, speeds: Mapping[str, float]) -> None:
        """A slider in the toolbar, with the `_rate` that each of its labels stands for."""
        self._speeds = speeds
        self.knobs["speed"] = controls.speed_slider(one_of("speed", speed, speeds), speeds)

    @property
    def _rate(self) -> float:
        return self._speeds[self.knobs["speed"].value]

    def _open(
        self,
        description: str,
        tools: Sequence[Any] = (),
        keys_used: Sequence[str] = (),
        uses_pointer: bool = False,
    ) -> None:
        self._loop = Loop(lambda: self._screen.ready and self._has_news(), self._tick)
        self._screen = Screen(
            self._loop.wake,
            lambda message: self._later(lambda: self._on_input(message)),
            description=description,
            uses_pointer=uses_pointer,
            keys_used=tuple(keys_used),
        )
        self.reset()
        self._set_playing(self._playing)
        self._screen.size = self._draw().size
        step = controls.button("Step", "step-forward", lambda: self._later(self._on_step))
        reset = controls.button("Reset", "undo", lambda: self._later(self.reset))
        tools = [*tools, self.knobs["speed"]] if self._speeds else tools
        toolbar = controls.row(self._run_button, step, reset, self._seed_box, *tools)
        below = controls.grid(knob for knob in self.knobs.values() if knob not in tools)
        self.children = [toolbar, self._screen, below]
        replace_earlier(self)

    def _save_button(self, name: str, save: Callable[[], Path]) -> Any:
        def on_click() -> None:
            try:
                self._note = f"Saved {save().resolve()}"
            except OSError as error:
                self._note = f"Could not save in {Path.cwd()}: {error.strerror}."
            except ValueError as error:
                self._note = str(error)

        return controls.button(name, "save", lambda: self._later(on_click))

    def _target(self, path: FilePath | None, usual_name: str) -> Path:
        """Where to save what is on show: at `path`, or else under a name that is not yet taken."""
        self._catch_up()
        return unused_name(Path(usual_name)) if path is None else Path(path)

    def _watch(self, widget: Any, action: Callable[[Any], None]) -> None:
        widget.observe(lambda change: self._later(lambda: action(change.new)), "value")

    def _later(self, action: Callable[[], None]) -> None:
        self._pending.append(action)
        self._loop.wake()

    def _catch_up(self) -> None:
        """Do what the controls have asked for, in order."""
        if self._catching_up:
            return
        self._catching_up = True
        try:
            while self._pending:
                with self._guarded(watched=False):
                    self._pending.popleft()()
        finally:
            self._catching_up = False

    def _has_news(self) -> bool:
        return self._playing or self._dirty or bool(self._pending) or self._screen.needs_frame

    def _tick(self, seconds: float) -> None:
        self._catch_up()
        if self._playing:
            with self._guarded():
                self._advance(seconds)
        with self._guarded(watched=False):
            self._picture = jpeg(self._draw())
        self._dirty = False
        self._screen.show(self._picture, self._status(), self._note, self.error)

    @contextlib.contextmanager
    def _guarded(self, watched: bool = True) -> Iterator[None]:
        """Whatever goes wrong inside pauses the lab and shows on it."""
        printout = Printout(limit=120)
        watchdog = Watchdog(PATIENCE_SECONDS) if watched else contextlib.nullcontext()
        if isinstance(watchdog, Watchdog):
            self._still_alive = watchdog.kick  # for a long step that is making progress
        try:
            with contextlib.redirect_stdout(printout), watchdog:
                yield
        except FAULTS as fault:
            advice = "Mend it, run that cell, then run this lab's cell again."
            self.error = "\n".join(filter(None, (what_happened(fault), their_line(fault), advice)))
            self.pause()
        if printout.text.strip():
            self._note = f"Your code printed: {' '.join(printout.text.split())} ..."
        self._dirty = True
        self._loop.wake()

    def _repeat(self, action: Callable[[], None], times: float) -> None:
        """As many of those times as a frame has room for. Slow code gets fewer, not a backlog."""
        due, self._owed = divmod(self._owed + times, 1)
        deadline = time.perf_counter() + self._work_seconds
        for _ in range(int(due)):
            action()
            if not self._playing or time.perf_counter() > deadline:
                break

    def _panel(self, name: str, showing: Any, draw: Callable[[], Image.Image]) -> Image.Image:
        """A part of the picture, drawn again only when what it shows has changed."""
        if name not in self._panels or self._panels[name][0] != showing:
            self._panels[name] = showing, draw()
        return self._panels[name][1]

    def _toggle(self) -> None:
        self.pause() if self._playing else self.run()

    def _set_playing(self, playing: bool) -> None:
        self._playing, self._dirty = playing, True
        with self._run_button.hold_sync():
            self._run_button.description = "Pause" if playing else "Run"
            self._run_button.icon = "pause" if playing else "play"
            self._run_button.button_style = "" if playing else "primary"
        self._loop.wake()

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """With a still picture, for a page that has no kernel behind it."""
        return (super()._repr_mimebundle_(**options) or {}) | {
            "image/jpeg": base64.b64encode(jpeg(self._draw())).decode(),
            "text/plain": self.error or f"{self._screen.description} Run this cell to use the lab.",
        }

    def _on_input(self, message: dict[str, Any]) -> None:
        match message:
            case {"type": "keys", "held": held}:
                self._on_keys(frozenset(held))
            case {"type": "escape"}:
                self._on_escape()
            case {"type": "pointer", "x": x, "y": y, "pressed": pressed}:
                self._on_pointer(x, y, pressed)
            case {"type": "typed", "label": label, "number": number}:
                for knob in self.knobs.values():
                    if knob.description == label:
                        knob.value = min(knob.options, key=lambda each: abs(each - number))

    def _on_step(self) -> None:
        self.step()

    def _on_pointer(self, x: float, y: float, pressed: bool) -> None:
        """The mouse has been pressed on this pixel, or else dragged to it."""

    def _on_keys(self, held: frozenset[str]) -> None:
        pressed, self._held = held - self._held, held
        if pressed:
            self._on_press(pressed)

    def _on_press(self, pressed: frozenset[str]) -> None:
        """These keys have just gone down."""

    def _on_escape(self) -> None:
        """The keys have been given back to the notebook."""

    def _advance(self, seconds: float) -> None:
        """Move on by this much of the viewer's time."""
        self._repeat(self._step, seconds * self._rate)

    @property
    def history(self) -> pd.DataFrame:
        """What has happened since the last reset."""
        raise NotImplementedError

    def _restart(self, seed: int) -> None:
        raise NotImplementedError

    def _step(self) -> None:
        raise NotImplementedError

    def _draw(self) -> Image.Image:
        raise NotImplementedError

    def _status(self) -> str:
        raise NotImplementedError
