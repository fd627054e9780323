"""The process in which one agent lives. It answers a line of JSON with a line of JSON."""

import gc
import inspect
import json
import linecache
import os
import sys
import time
import types
from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np

from course_lib.games.battle import Battle, Bot
from course_lib.games.battle.battle import as_action
from course_lib.kit import limits
from course_lib.kit.tournament.games import GAMES
from course_lib.search import SearchResult
from course_lib.support.compiling import on_compiling
from course_lib.support.learner_code import their_line, what_happened


class Clock:
    """Processor and wall time together. It stands still while anything is being compiled."""

    def __init__(self, say: Callable[..., None]) -> None:
        self._say, self._lost, self._paused = say, np.zeros(2), np.zeros(2)
        on_compiling(self._on_compiling)

    def read(self) -> Any:
        return np.array([time.process_time(), time.perf_counter()]) - self._lost

    def _on_compiling(self, is_busy: bool) -> None:
        if is_busy:
            self._paused = self.read()
        else:
            self._lost = self._lost + self.read() - self._paused
        self._say(compiling=is_busy)


class Host:
    def __init__(self, game: str, source: str, seconds: float) -> None:
        module = sys.modules["agent"] = types.ModuleType("agent")
        linecache.cache["<agent>"] = len(source), None, source.splitlines(True), "<agent>"
        exec(compile(source, "<agent>", "exec"), vars(module))
        if not callable(agent := getattr(module, "agent", None)):
            raise ValueError("The file must define a function called agent.")
        self._agent, self._start, self._seconds = agent, GAMES[game].start, seconds
        self._wants = {"rng", "seconds"}.intersection(inspect.signature(agent).parameters)
        self.rng = np.random.default_rng(0)

    def arguments(self, position: Any) -> list[Any]:
        if self._start:
            return [reduce(self._start.play, position, self._start())]
        return [Bot(*bot[:4], np.reshape(bot[4], (-1, 4))) for bot in position]  # type: ignore[call-arg]

    def choose(self, arguments: list[Any]) -> Any:
        offered = {"rng": self.rng, "seconds": self._seconds}
        return self._agent(*arguments, **{name: offered[name] for name in self._wants})

    def plain(self, answer: Any) -> Any:
        """As JSON can carry it. The referee says whether a move is legal."""
        if not self._start:
            return as_action(answer)
        move = answer.move if isinstance(answer, SearchResult) else answer
        is_whole = isinstance(move, int | np.integer) and not isinstance(move, bool)
        return int(move) if is_whole and abs(move) < 2**63 else f"{move!r:.40}"

    def warm_up(self) -> None:
        """Off the clock, so that imports and tables made on first use cost nothing."""
        self.choose([self._start()] if self._start else list(Battle().view(0)))


def serve(requests: Any, say: Callable[..., None]) -> None:
    clock, job = Clock(say), json.loads(requests.readline())
    limits.confine(job.pop("megabytes"))
    try:
        host = Host(**job)
    except BaseException as fault:
        return say(fault=_described(fault))
    say(loaded=True)
    try:
        host.warm_up()
    except BaseException as fault:  # the games will show whether it always fails
        say(ready=_described(fault))
    else:
        say(ready="")
    gc.freeze()  # or a collection of all that has been imported would fall on somebody's clock
    for request in map(json.loads, requests):
        if "seed" in request:
            host.rng = np.random.default_rng(request["seed"])
        try:
            arguments, started = host.arguments(request["position"]), clock.read()
            answer = host.choose(arguments)
            say(seconds=(clock.read() - started).tolist(), answer=host.plain(answer))
        except BaseException as fault:
            say(fault=_described(fault))


def _described(fault: BaseException) -> str:
    return f"{what_happened(fault)} {their_line(fault)}".strip()[:300]


if __name__ == "__main__":
    # Our two pipes move aside, so that the agent's print and input cannot touch them.
    with os.fdopen(os.dup(0), encoding="utf-8") as requests, os.fdopen(os.dup(1), "w") as replies:
        for stream in (0, 1):
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        serve(requests, lambda **news: print(json.dumps(news), file=replies, flush=True))
