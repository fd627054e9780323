"""Compiled code cannot be interrupted. So it runs on a thread, and is asked to stop."""

import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

from course_lib.support.garbage import no_sweeps

Result = TypeVar("Result")

POLL_SECONDS = 0.02
TIGHT_SECONDS = 2.0  # in a budget this short, a sweep for garbage (0.1 s) would show


def run_until(
    task: Callable[[], Result], stop: Callable[[], None], deadline: float = math.inf
) -> Result:
    """`stop()` must make `task` end soon. It is called at the deadline, or on an interrupt."""
    future: Future[Result] = Future()

    def work() -> None:
        try:
            future.set_result(task())
        except Exception as error:
            future.set_exception(error)

    try:
        threading.Thread(target=work, daemon=True).start()
        while not future.done() and (left := deadline - time.perf_counter()) > 0:
            wait([future], min(left, POLL_SECONDS))
    finally:
        if not future.done():
            stop()
    return future.result()


def run_here_until(
    task: Callable[[], Result], stop: Callable[[], None], deadline: float = math.inf
) -> Result:
    """The same for plain Python, which can be interrupted where it is."""
    if deadline == math.inf:
        return task()
    alarm = threading.Timer(deadline - time.perf_counter(), stop)
    alarm.daemon = True
    alarm.start()
    try:
        with no_sweeps(alarm.interval < TIGHT_SECONDS):
            return task()
    finally:
        alarm.cancel()
