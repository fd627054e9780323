"""The training loop that every recipe shares."""

import time
from dataclasses import dataclass, field
from typing import Any

import pandas as pd
from tqdm.auto import tqdm

from course_lib.experiments.history import MAX_GENERATIONS, History
from course_lib.experiments.protocols import Recipe, Trainer
from course_lib.experiments.recipes import configure
from course_lib.experiments.run_folder import RunFolder
from course_lib.support.files import FilePath
from course_lib.support.validation import MAX_SEED, whole_number

SECONDS_BETWEEN_CHECKPOINTS = 2.0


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
    progress: bool = False,
    **settings: Any,
) -> Run:
    """Run a recipe until there are `generations` in all. Other keywords change its settings.

    With `out`, the run is saved in that folder as it goes, and `resume` goes on from there.
    """
    chosen: Recipe = configure(recipe, **settings)
    seed = whole_number("seed", seed, 0, MAX_SEED)
    generations = whole_number("generations", generations, 1, MAX_GENERATIONS)
    if resume and out is None:
        raise ValueError("To resume, give the folder that holds the run (--out, or out=).")
    trainer = chosen.start(seed)
    folder = None if out is None else RunFolder(out, chosen, seed)
    history = folder.open(trainer, resume) if folder else History()
    if progress and resume:
        print(f"Resuming from generation {len(history)}.", flush=True)

    next_save = time.monotonic() + SECONDS_BETWEEN_CHECKPOINTS
    with progress_bar(chosen.name, generations, progress, done=len(history)) as bar:
        while len(history) < generations:
            record_step(trainer, history)
            bar.set_postfix_str(f"best {history.last('best'):,.4g}", refresh=False)
            bar.update()
            if folder and time.monotonic() >= next_save:
                folder.save(trainer, history)
                next_save = time.monotonic() + SECONDS_BETWEEN_CHECKPOINTS
    if folder:
        folder.save(trainer, history)
    return Run(chosen, seed, history.table(), trainer.champion)


def record_step(trainer: Trainer, history: History, **extra: Any) -> None:
    """Run one generation, and add its row to the history."""
    started = time.perf_counter()
    row = trainer.step()
    history.append(row | extra, time.perf_counter() - started)


def progress_bar(title: str, total: int, shown: bool, done: int = 0, unit: str = "gen") -> Any:
    return tqdm(desc=title, total=max(total, done), initial=done, unit=unit, disable=not shown)
