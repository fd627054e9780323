"""Share work among local cores, or a Dask cluster. No result depends on who did the work."""

import contextlib
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

import numpy as np

from course_lib import __version__
from course_lib.support.validation import whole_number

Result = TypeVar("Result")

MAX_WORKERS = 256
SHARES_EACH = 4  # so that a worker which finishes early finds more to do
CONNECT_SECONDS, IDLE_SECONDS = 10, 10


class Workers:
    """With no `submit`, the work is done here, one job after another."""

    def __init__(self, count: int = 1, submit: Callable[..., Any] | None = None) -> None:
        self.count, self._submit = count, submit

    def each(self, function: Callable[..., Result], jobs: Iterable[Any]) -> Iterator[Result]:
        """`function(*job)` for every job, in order."""
        calls = (partial(function, *job) for job in jobs)
        if self._submit is None:
            yield from (call() for call in calls)
            return
        futures = [self._submit(call) for call in calls]
        try:
            while futures:
                yield futures[0].result()
                del futures[0]
        finally:
            for future in futures:
                future.cancel()

    def shares(self, count: int) -> list[slice]:
        """Cut so many rows into jobs."""
        parts = min(count, SHARES_EACH * self.count) if self._submit else 1
        edges = np.linspace(0, count, parts + 1).astype(int).tolist()
        return list(map(slice, edges, edges[1:]))


ALONE = Workers()


@contextlib.contextmanager
def hire(workers: int | None, scheduler: str | None, processes: bool = False) -> Iterator[Workers]:
    """Threads suit compiled code, which runs side by side. Whole runs need `processes`."""
    if scheduler is not None:
        if workers is not None:
            raise ValueError("Give workers or a scheduler, not both: a cluster has its own.")
        with _cluster(scheduler) as hired:
            yield hired
    elif workers is None:
        yield ALONE
    elif (count := whole_number("workers", workers, 1, MAX_WORKERS)) == 1:
        yield Workers()
    elif processes:
        import loky

        # The time-out ends a worker whose parent was killed.
        with loky.ProcessPoolExecutor(count, timeout=IDLE_SECONDS) as pool:
            try:
                yield Workers(count, pool.submit)
            except BaseException:
                pool.shutdown(kill_workers=True)  # a whole run is too long to wait for
                raise
    else:
        with ThreadPoolExecutor(count) as threads:
            yield Workers(count, threads.submit)


@contextlib.contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    try:
        import distributed
    except ImportError:
        raise ValueError("A cluster needs Dask. Install it with: pip install distributed") from None
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as fault:
        raise ValueError(
            f"No Dask scheduler answers at {address} ({fault}). Start one with `dask scheduler`, "
            "and give the address that it prints."
        ) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError:
            advice = f"Start one with: dask worker {address}"
            raise ValueError(f"The scheduler at {address} has no workers. {advice}") from None
        try:
            versions = client.run(_version) | {"the scheduler": client.run_on_scheduler(_version)}
        except ImportError:
            versions = {"the scheduler and every worker": None}
        for worker, version in versions.items():
            if version != __version__:
                raise ValueError(
                    f"Install Game AI Lab {__version__} on {worker}: it has {version}."
                )
        try:
            # A job carries all its data, so if its worker dies the scheduler gives it to another.
            yield Workers(sum(client.nthreads().values()), partial(client.submit, pure=False))
        except Exception as fault:
            losses = CancelledError, distributed.KilledWorker, distributed.comm.CommClosedError
            if client.status == "running" and not isinstance(fault, losses):
                raise
            raise OSError(
                f"The cluster at {address} was lost ({type(fault).__name__}). "
                "Start it again. A saved run can be resumed."
            ) from None


def _version() -> str:
    import course_lib

    return course_lib.__version__
