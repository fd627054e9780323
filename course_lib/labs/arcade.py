"""What the games that a person plays in real time share: the keys, and when the clock runs."""

import math

from course_lib.labs.lab import Lab

RESET_KEY = "KeyR"


class ArcadeLab(Lab):
    """A key starts the game, R starts it again, and Esc pauses it."""

    _work_seconds = math.inf  # dropping a tick would change the game
    _tapped: frozenset[str] = frozenset()  # a tap can be over before the next tick

    def reset(self) -> None:
        super().reset()
        self._tapped = frozenset()

    def _on_press(self, pressed: frozenset[str]) -> None:
        if RESET_KEY in pressed:
            self.reset()
        elif not self._is_over:
            self._tapped |= pressed
            self.run()

    def _on_escape(self) -> None:
        self.pause()

    def _keys_down(self) -> frozenset[str]:
        """For the next tick."""
        keys, self._tapped = self._held | self._tapped, frozenset()
        return keys

    def _instructions(self, keys: str) -> str:
        keys = f"{keys}, R restarts, Esc pauses."
        return keys if self._playing else f"Click the picture, then press a key. {keys}"

    @property
    def _is_over(self) -> bool:
        raise NotImplementedError
