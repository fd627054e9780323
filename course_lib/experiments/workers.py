"""Divide work among local cores or a Dask cluster. No result depends on which worker ran it."""

import contextlib
import itertools
import queue
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

import numpy as np

from course_lib import __version__
from course_lib.support.stopping import run_within
from course_lib.support.validation import whole_number

Result = TypeVar("Result")
Other = TypeVar("Other")

MAX_WORKERS = 256
# There are several jobs for each worker, so that one which finishes early gets another.
SHARES_EACH = 4
CONNECT_SECONDS = 10
MIN_QUEUED = 64  # Jobs are submitted in advance, for workers that join a cluster late.


class WorkerDied(OSError):
    """Every worker that tried the job with this `index` died."""

    def __init__(self, index: int) -> None:
        super().__init__(
            f"Each worker that tried job {index + 1} died. It may have run out of memory: "
            "try fewer workers."
        )
        self.index = index


class Workers:
    """A pool of workers. Without `submit`, the jobs run serially on the calling thread.

    `deaths` are the errors by which the pool gives up a job whose workers keep dying. `are_threads`
    says that the workers share this process's memory.
    """

    def __init__(
        self,
        count: int = 1,
        submit: Callable[..., Any] | None = None,
        deaths: tuple[type[Exception], ...] = (),
        are_threads: bool = False,
    ) -> None:
        self.count, self._submit, self._deaths = count, submit, deaths
        self._are_threads = are_threads

    def each(self, function: Callable[..., Result], jobs: Iterable[Any]) -> Iterator[Result]:
        """Yield `function(*job)` for every job, in order."""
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

    def alongside(
        self, task: Callable[[], Other], function: Callable[..., Result], jobs: Iterable[Any]
    ) -> tuple[Other, list[Result]]:
        """Return `task()`, and `function(*job)` for every job. The task runs in this process.

        It runs at the same time as the jobs, so they must not use anything that it changes.
        """
        if self._submit is None:
            return task(), [function(*job) for job in jobs]
        # On one of the threads, the task does not compete with all of them for a core.
        own = [self._submit(task)] if self._are_threads else []
        futures = [self._submit(partial(function, *job)) for job in jobs]
        try:
            return own[0].result() if own else task(), [future.result() for future in futures]
        finally:
            for future in futures:
                future.cancel()

    def as_completed(
        self, function: Callable[..., Result], jobs: Iterable[Any]
    ) -> Iterator[tuple[int, Result]]:
        """Yield each job's index and `function(*job)`, in the order in which they finish."""
        calls = enumerate(partial(function, *job) for job in jobs)
        if self._submit is None:
            yield from ((index, call()) for index, call in calls)
            return
        futures: dict[int, Any] = {}
        finished: queue.SimpleQueue[int] = queue.SimpleQueue()
        # Submitting thousands of jobs at once would delay the first results.
        most = max(MIN_QUEUED, SHARES_EACH * self.count)
        try:
            while True:
                for index, call in itertools.islice(calls, most - len(futures)):
                    futures[index] = self._submit(call)
                    futures[index].add_done_callback(lambda _, index=index: finished.put(index))
                if not futures:
                    return
                try:
                    # Windows cannot interrupt a wait that has no time-out.
                    index = finished.get(timeout=0.5)
                except queue.Empty:
                    continue
                try:
                    result = futures.pop(index).result()
                except self._deaths:
                    raise WorkerDied(index) from None
                yield index, result
        finally:
            for future in futures.values():
                future.cancel()

    def shares(self, count: int) -> list[slice]:
        """Return slices that divide `count` rows into jobs."""
        parts = min(count, SHARES_EACH * self.count) if self._submit else 1
        edges = np.linspace(0, count, parts + 1).astype(int).tolist()
        return list(map(slice, edges, edges[1:]))


SERIAL = Workers()


def is_cancelled() -> bool:
    """Return whether this thread runs a Dask job that its client has cancelled or abandoned.

    Dask cannot stop a running job, so a long one should ask this regularly and return early.
    """
    if (dask_worker := sys.modules.get("distributed.worker")) is None:
        return False
    try:
        worker = dask_worker.get_worker()
        task = worker.state.tasks.get(worker.get_current_task())
    except (ValueError, KeyError, AttributeError):  # this thread is not running a job
        return False
    is_closing = worker.status.name in ("closing", "closed", "failed")
    return is_closing or task is None or task.state == "cancelled"


@contextlib.contextmanager
def executor(
    workers: int | None, scheduler: str | None, processes: bool = False
) -> Iterator[Workers]:
    """Yield a pool of threads, of processes or of a Dask cluster's workers.

    Threads suit compiled code, which runs in parallel. Whole runs need `processes`.
    """
    if scheduler is not None:
        if workers is not None:
            raise ValueError(
                "Give workers or a scheduler, not both: a cluster has its own workers."
            )
        with _cluster(scheduler) as worker_pool:
            yield worker_pool
    elif workers is None:
        yield SERIAL
    elif (count := whole_number("workers", workers, 1, MAX_WORKERS)) == 1:
        yield Workers()
    elif processes:
        from course_lib.experiments.processes import ProcessPool

        with ProcessPool(count) as pool:
            yield Workers(count, pool.submit, (pool.Death,))
    else:
        with ThreadPoolExecutor(count) as threads:
            yield Workers(count, threads.submit, are_threads=True)


@contextlib.contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    try:
        import distributed
    except ImportError:
        raise ValueError("A cluster needs Dask. Install it with: pip install distributed") from None
    connect = partial(distributed.Client, address, timeout=CONNECT_SECONDS, set_as_default=False)
    try:
        # Dask's own limit does not apply once another kind of server has accepted the connection.
        client = run_within(connect, 3 * CONNECT_SECONDS)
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
            count, submit = sum(client.nthreads().values()), partial(client.submit, pure=False)
            yield Workers(count, submit, (distributed.KilledWorker,))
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
