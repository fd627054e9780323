"""The training loop that every recipe shares."""

import contextlib
import logging
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from course_lib.experiments.history import MAX_GENERATIONS, History
from course_lib.experiments.protocols import Gradual, Recipe, Trainer
from course_lib.experiments.recipes import configure
from course_lib.experiments.run_folder import RunFolder
from course_lib.experiments.workers import ALONE, Workers, hire
from course_lib.support.files import FilePath, locked
from course_lib.support.progress import progress_bar
from course_lib.support.validation import MAX_SEED, whole_number

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Run:
    recipe: Recipe = field(repr=False)
    seed: int
    history: pd.DataFrame = field(repr=False)
    champion: Any


def train(
    recipe: str | Recipe,
    seed: int = 0,
    generations: int = 200,
    *,
    out: FilePath | None = None,
    resume: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
    **settings: Any,
) -> Run:
    """Run a recipe until there are `generations` in all. Other keywords change its settings.

    With `out`, the run is saved in that folder as it goes, and `resume` goes on from there.
    Its games are shared among so many `workers`, or among those of a Dask `scheduler`.
    """
    chosen: Recipe = configure(recipe, **settings)
    seed = whole_number("seed", seed, 0, MAX_SEED)
    generations = whole_number("generations", generations, 1, MAX_GENERATIONS)
    if resume and out is None:
        raise ValueError("To resume, give the folder that holds the run (--out, or out=).")
    trainer, history = chosen.start(seed), History()
    folder = None if out is None else RunFolder(out, chosen, seed)
    with contextlib.ExitStack() as held:
        held.enter_context(_plain_interrupts())
        hired = held.enter_context(hire(workers, scheduler))
        if folder:
            held.enter_context(locked(folder.path))
            history = folder.open(trainer, resume)
        if progress and len(history):
            print(f"Resuming from generation {len(history)}.", flush=True)
        bar = held.enter_context(progress_bar(chosen.name, generations, progress, len(history)))
        while len(history) < generations:
            record_step(trainer, history, hired, folder)
            bar.set_postfix_str(f"best {history.last('best'):,.4g}", refresh=False)
            bar.update()
        if folder:
            folder.save(trainer, history)
    return Run(chosen, seed, history.table(), trainer.champion)


def record_step(
    trainer: Trainer,
    history: History,
    workers: Workers = ALONE,
    folder: RunFolder | None = None,
    /,
    **extra: Any,
) -> None:
    """Run one generation, and add its row to the history."""
    started = time.perf_counter()
    while folder and isinstance(trainer, Gradual) and trainer.play_on(workers):
        folder.save_if_due(trainer, history)
    row = trainer.step(workers)
    history.append(row | extra, time.perf_counter() - started)
    log.info("Generation %d: best %.6g, mean %.6g", len(history) - 1, row["best"], row["mean"])
    if folder:
        folder.note_generation(trainer)
        folder.save_if_due(trainer, history)


@contextlib.contextmanager
def _plain_interrupts() -> Iterator[None]:
    """A Ctrl-C that falls as compiled code returns comes out wrapped in SystemErrors."""
    try:
        yield
    except SystemError as error:
        cause: BaseException | None = error
        while isinstance(cause, SystemError):
            cause = cause.__cause__
        raise (cause if isinstance(cause, KeyboardInterrupt) else error) from None
