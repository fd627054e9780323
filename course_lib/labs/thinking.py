"""Think on another thread, so that a board goes on answering the mouse."""

import contextlib
import threading
import time
from collections.abc import Callable
from typing import Any

from course_lib.support.compiling import seconds_compiling
from course_lib.support.learner_code import FAULTS
from course_lib.support.watchdog import TooSlow, Watchdog


class Thinking:
    def __init__(self, task: Callable[[], Any]) -> None:
        self._task, self._watchdog = task, Watchdog(0.05)
        self._result: Any = None
        self._fault: BaseException | None = None
        self._cancelled, self._done = False, threading.Event()
        self.started, self.seconds = time.perf_counter(), 0.0
        threading.Thread(target=self._think, daemon=True, name="gamelab thinking").start()

    def is_done(self, wait: float = 0) -> bool:
        return self._done.wait(wait)

    def result(self) -> Any:
        """What the task returned. What it raised is raised here."""
        if self._fault:
            raise self._fault
        return self._result

    def cancel(self) -> None:
        """The watchdog breaks in, once any compiling has finished."""
        self._cancelled = True
        self._watchdog.kick()

    def _think(self) -> None:
        before = seconds_compiling()
        with contextlib.suppress(TooSlow), self._watchdog:
            self._watchdog.rest()
            try:
                self._result = None if self._cancelled else self._task()
            except FAULTS as fault:
                self._fault = fault
        self.seconds = max(0, time.perf_counter() - self.started - (seconds_compiling() - before))
        self._done.set()
