"""Start agents' processes, put positions to them against the clock, and keep them for later."""

import atexit
import contextlib
import json
import queue
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from course_lib.kit import limits

LOAD_SECONDS, COMPILE_SECONDS = 60, 180
GRACE = 0.02  # seconds of processor time, beyond a quarter more than the clock allows
STALL = 0.3  # and of wall time beyond that, since a busy machine is not the agent's fault
MEGABYTES, MAX_IDLE = 2048, 40


class Entry(NamedTuple):
    game: str
    source: str
    seconds: float  # for a move


class Forfeit(Exception):
    """Its text begins with "crash", "illegal move" or "time-out"."""


class Agent:
    def __init__(self, entry: Entry) -> None:
        self.entry, self.is_alive = entry, True
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        self._process = limits.start(f"{__package__}.host", Path(self._folder.name), **pipes)
        self._replies: queue.SimpleQueue[str] = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()
        try:
            self._send(entry._asdict() | {"megabytes": MEGABYTES})
            self._reply(LOAD_SECONDS)
            self._reply(LOAD_SECONDS / 6 + 2 * entry.seconds)
        except BaseException:
            self.close()
            raise

    def ask(self, position: Any, seed: list[int] | None = None) -> Any:
        allowed = 1.25 * self.entry.seconds + GRACE
        self._send({"position": position} | ({"seed": seed} if seed else {}))
        reply = self._reply(allowed + 2 * STALL)
        processor, wall = reply["seconds"]
        if processor > allowed or wall > allowed + STALL:
            raise Forfeit(f"time-out: it took {1000 * wall:,.0f} ms")
        if limits.megabytes_used(self._process) > MEGABYTES:
            self.close()
            raise Forfeit(f"crash: it used over {MEGABYTES:,} MB of memory")
        return reply["answer"]

    def close(self) -> None:
        if self.is_alive:
            self.is_alive = False
            limits.end(self._process)
            with contextlib.suppress(OSError):
                self._process.stdin.close()
            self._folder.cleanup()

    def _listen(self) -> None:
        with self._process.stdout as lines:
            for line in lines:
                self._replies.put(line)
        self._replies.put("")

    def _send(self, request: dict[str, Any]) -> None:
        with contextlib.suppress(OSError):  # if it has died, the reply will say so
            print(json.dumps(request), file=self._process.stdin, flush=True)

    def _reply(self, seconds: float) -> dict[str, Any]:
        """Waiting counts against `seconds`, or while it compiles, against a longer allowance."""
        left, is_compiling = [seconds, COMPILE_SECONDS], False
        while True:
            started = time.monotonic()
            try:
                reply = json.loads(self._replies.get(timeout=max(left[is_compiling], 0)))
            except (queue.Empty, ValueError) as fault:
                self.close()
                is_late = isinstance(fault, queue.Empty)
                raise Forfeit(
                    "time-out: no answer" if is_late else "crash: its process ended"
                ) from None
            left[is_compiling] -= time.monotonic() - started
            if "fault" in reply:
                raise Forfeit(f"crash: {reply['fault']}")
            if "compiling" not in reply:
                return reply
            is_compiling = reply["compiling"]


_idle: list[Agent] = []  # the one used longest ago is first
_lock = threading.Lock()


@contextlib.contextmanager
def borrowed(entry: Entry) -> Iterator[Agent]:
    """A process takes seconds to start, so each is kept for the agent's next game."""
    with _lock:
        agent = next((each for each in _idle if each.entry == entry), None)
        if agent:
            _idle.remove(agent)
    agent = agent or Agent(entry)
    try:
        yield agent
    finally:
        with _lock:
            _idle.extend([agent] if agent.is_alive else [])
            while len(_idle) > MAX_IDLE:
                _idle.pop(0).close()


@atexit.register
def dismiss() -> None:
    with _lock:
        while _idle:
            _idle.pop().close()
