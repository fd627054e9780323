"""Compile plain Python with Numba, and let a front end say when that is happening."""

import hashlib
import re
import threading
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function, home: str = "", **options: Any) -> Function:
    """Compile on first use, and keep the result on disk. `.py_func` is the plain version.

    Compiled code lets go of Python's lock, so that threads can run it side by side.
    """
    try:
        made = numba.njit(cache=True, nogil=True, **options)(function)
    except RuntimeError:  # no folder to write to: compile afresh in each process
        return cast(Function, numba.njit(nogil=True, **options)(function))
    if made is not function:  # as it is under NUMBA_DISABLE_JIT
        # Left alone, Numba looks only at the function's own file, and runs stale code when
        # something that it calls or reads from another file has changed.
        index = made._cache._cache_file
        digest = _digest(home or function.__module__, _root(function))
        index._source_stamp = (index._source_stamp, digest)
    return cast(Function, made)


def lean(function: Function) -> Function:
    """`compiled`, for code that makes no arrays, and so need not count references to them."""
    return compiled(function, _nrt=False)


def lean_copy(function: Any, home: str) -> Any:
    """A `lean` copy of a recursive function, for the module `home` to call from compiled code.

    Always give it the same types: Numba's cache can crash on recursion with two signatures.
    """
    scope = dict(function.__globals__)
    copy = FunctionType(function.__code__, scope, function.__name__)
    copy.__qualname__ = f"{function.__name__}_for_{home.replace('.', '_')}"
    scope[function.__name__] = compiled(copy, home, _nrt=False)
    return scope[function.__name__]


def inlined(function: Function) -> Function:
    """For a small function: compiled callers get a copy of it, and Python calls it as it is."""
    return cast(Function, register_jitable(forceinline=True)(function))


def _root(function: Callable[..., Any]) -> Path:
    """The folder from which the function's module was imported."""
    return Path(function.__code__.co_filename).parents[function.__module__.count(".")]


@cache
def _digest(module: str, root: Path) -> str:
    """Of a module's source, and of all under `root` that it reaches by `from ... import`."""
    sources: dict[str, bytes] = {}
    waiting = [module]
    while waiting:
        path = root.joinpath(*(name := waiting.pop()).split("."))
        for file in (path.with_suffix(".py"), path / "__init__.py"):
            if name not in sources and file.is_file():
                sources[name] = file.read_bytes()
                waiting += re.findall(r"^from (\w[\w.]*) import", sources[name].decode(), re.M)
    return hashlib.sha256(b"".join(sources.values())).hexdigest()


class _Announcer(event.Listener):
    def __init__(self) -> None:
        self.say: Callable[[str | None], None] = lambda text: None
        self.depth = 0  # compiling a function compiles those that it calls

    def on_start(self, started: Any) -> None:
        self.depth += 1
        if self.depth == 1 and threading.current_thread() is threading.main_thread():
            name = started.data["dispatcher"].py_func.__name__.strip("_")
            self.say(f"Compiling {name}() to machine code. The first time takes a few seconds...")

    def on_end(self, ended: Any) -> None:
        self.depth -= 1
        if self.depth == 0 and threading.current_thread() is threading.main_thread():
            self.say(None)


class _Occupancy(event.Listener):
    def __init__(self) -> None:
        self.depth, self.seconds = 0, 0.0
        self.tell: Callable[[bool], None] = lambda is_busy: None

    def on_start(self, _: Any) -> None:
        self.depth += 1
        if self.depth == 1:
            self._since = time.perf_counter()
            self.tell(True)

    def on_end(self, _: Any) -> None:
        self.depth -= 1
        if self.depth == 0:
            self.seconds += time.perf_counter() - self._since
            self.tell(False)


_announcer, _compiler = _Announcer(), _Occupancy()
event.register("numba:compiler_lock", _compiler)
event.register("numba:compile", _announcer)


def announce_compiling(say: Callable[[str | None], None]) -> None:
    """From now on, call `say(text)` as a compilation starts and `say(None)` as it ends."""
    _announcer.say = say


def on_compiling(tell: Callable[[bool], None]) -> None:
    """From now on, call `tell(True)` when Numba gets busy, and `tell(False)` when it is done."""
    _compiler.tell = tell


def seconds_compiling() -> float:
    """In this process, so far."""
    return _compiler.seconds


def is_compiling() -> bool:
    """Whether Numba is compiling, or loading what was compiled, which is slow too."""
    # Numba's events would not do: an interrupt can leave one that has no end.
    lock = global_compiler_lock._lock
    if is_free := lock.acquire(blocking=False):
        lock.release()
    return not is_free or global_compiler_lock.is_locked()
