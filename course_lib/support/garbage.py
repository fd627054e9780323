"""Python's sweep for garbage takes 0.1 s once Numba is loaded, and may come at any moment."""

import contextlib
import gc
from collections.abc import Iterator
from functools import cache


@contextlib.contextmanager
def no_sweeps(is_wanted: bool = True) -> Iterator[None]:
    """For brief work that somebody is waiting on."""
    is_ours = is_wanted and gc.isenabled()
    try:
        if is_ours:
            gc.disable()
        yield
    finally:
        if is_ours:
            gc.enable()


@cache
def spare_the_libraries() -> None:
    """Let every later sweep pass over all that has been imported. Only the first call acts."""
    gc.freeze()
