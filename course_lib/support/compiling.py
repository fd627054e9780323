"""Compile plain Python with Numba, and let a front end say when that is happening."""

import hashlib
import re
import threading
import time
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from types import FunctionType
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])

_STARTED = time.time()
_njit = partial(numba.njit, nogil=True)


def compiled(function: Function, homes: Sequence[str] = (), **options: Any) -> Function:
    """Compile on first use, and keep the result on disk. `.py_func` is the plain version.

    Compiled code lets go of Python's lock, so that threads can run it side by side. `homes` are
    the modules of any code that it runs but does not import.
    """
    try:
        made: Any = _njit(function, cache=True, **options)
    except RuntimeError:  # no folder to write to: compile afresh in each process
        return cast(Function, _njit(function, **options))
    if made is not function:  # as it is under NUMBA_DISABLE_JIT
        # Left alone, Numba looks only at the function's own file, and runs stale code when
        # something that it calls or reads from another file has changed.
        index = made._cache._cache_file
        sources = _sources([function.__module__, *homes], _root(function)).values()
        index._source_stamp = (index._source_stamp, hashlib.sha256(b"".join(sources)).hexdigest())
    return cast(Function, made)


def lean(function: Function) -> Function:
    """`compiled`, for code that makes no arrays, and so need not count references to them."""
    return compiled(function, _nrt=False)


def recursive_copy(function: Any, label: str, homes: Sequence[str], **options: Any) -> Any:
    """A compiled copy of `function`, which recurses into itself. With `homes` it is kept on disk.

    Give a copy one set of types, which `label` names.
    """
    scope = dict(function.__globals__)
    copy = FunctionType(function.__code__, scope, function.__name__)
    copy.__qualname__ = f"{function.__name__}_for_{label}"
    is_kept = homes and not _was_edited(homes, _root(function))
    made: Any = compiled(copy, homes, **options) if is_kept else _njit(copy, **options)
    scope[function.__name__] = made
    if is_kept and made is not copy:
        save = made._cache.save_overload

        def save_if_sound(signature: Any, result: Any) -> None:
            # If it calls itself with other types, loading either version could crash the process.
            if len(made.signatures) == made._compiling_counter.counter == 1:
                save(signature, result)

        made._cache.save_overload = save_if_sound
    return made


def inlined(function: Function) -> Function:
    """For a small function: compiled callers get a copy of it, and Python calls it as it is."""
    return cast(Function, register_jitable(forceinline=True)(function))


def _root(function: Callable[..., Any]) -> Path:
    """The folder from which the function's module was imported."""
    return Path(function.__code__.co_filename).parents[function.__module__.count(".")]


@cache
def _read(module: str, root: Path) -> tuple[dict[Path, bytes], list[str]]:
    """A module's source, if it is under `root`, and the modules that it imports from."""
    path = root.joinpath(*module.split("."))
    files = filter(Path.is_file, (path.with_suffix(".py"), path / "__init__.py"))
    source = {file: file.read_bytes() for file in files}
    return source, re.findall(r"^from (\w[\w.]*) import", b"".join(source.values()).decode(), re.M)


def _sources(modules: Sequence[str], root: Path) -> dict[Path, bytes]:
    """Of these modules, and of all under `root` that they reach by `from ... import`."""
    sources: dict[Path, bytes] = {}
    reached = list(modules)
    for module in reached:  # which grows
        source, imported = _read(module, root)
        sources |= source
        reached += [name for name in dict.fromkeys(imported) if name not in reached]
    return sources


def _was_edited(modules: Sequence[str], root: Path) -> bool:
    """Since this process started. If so, what it has imported may not be what is on disk."""
    files = filter(Path.is_file, _sources(modules, root))
    return any(_STARTED < file.stat().st_mtime <= time.time() for file in files)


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
