"""The widget that shows a lab's frames, and knows whether anyone is looking."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets

MAX_FRAMES_AHEAD = 8  # any more, and a slow browser falls seconds behind the sliders


class Screen(anywidget.AnyWidget):
    """Messages may arrive on any thread, so they only store a value or call a listener."""

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    _css = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
    description = traitlets.Unicode().tag(sync=True)
    size = traitlets.Tuple(default_value=(0, 0)).tag(sync=True)
    keys_used = traitlets.Tuple().tag(sync=True)  # as KeyboardEvent.code, which ignores layout
    uses_pointer = traitlets.Bool().tag(sync=True)

    def __init__(
        self, wake: Callable[[], None], on_input: Callable[[Any], None], **traits: Any
    ) -> None:
        super().__init__(**traits)
        self.needs_frame = False  # a view has appeared, and may have nothing on it
        self._wake, self._on_input = wake, on_input
        self._visible_views: set[str] = set()
        self._sent = self._seen = 0
        self.on_msg(self._receive)

    @property
    def ready(self) -> bool:
        """Someone can see the screen, and has kept up with it."""
        return bool(self._visible_views) and self._sent < self._seen + MAX_FRAMES_AHEAD

    def show(self, jpeg: bytes, status: str, note: str, error: str) -> None:
        self.needs_frame = False
        self._sent += 1
        texts = {"status": status, "note": note, "error": error}
        self.send({"type": "frame", "number": self._sent, **texts}, [jpeg])

    def _receive(self, _: object, message: dict[str, Any], __: object) -> None:
        match message:
            case {"type": "seen", "number": number}:
                self._seen = max(self._seen, number)
            case {"type": "visible", "visible": True, "view": view}:
                self._visible_views.add(view)
                self._seen, self.needs_frame = self._sent, True
            case {"type": "visible", "view": view}:
                self._visible_views.discard(view)
            case _:
                self._on_input(message)
        self._wake()
