"""The `gamelab` command. Each command imports what it needs, so that the others start quickly."""

import contextlib
import logging
import os
import secrets
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from course_lib import __version__

USUAL_WORKERS = min(os.cpu_count() or 1, 8)  # for marking and tournaments


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        """Bad input, or a full disk, gets its message and no traceback."""
        try:
            return super().invoke(ctx)
        except (ValueError, OSError) as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def main() -> None:
    """Game AI Lab: a course on how programs play games."""


@main.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--port", type=click.IntRange(1, 65535), help="By default, 8888 or the next free.")
@click.option("--no-browser", is_flag=True, help="Print the address, and open nothing.")
def start(folder: Path, port: int | None, no_browser: bool) -> None:
    """Lay the course out in DIR, and open it in JupyterLab."""
    from course_lib.kit.jupyter import open_jupyterlab
    from course_lib.kit.layout import lay_out
    from course_lib.support.paths import course_root

    folder = folder.expanduser()
    layout = lay_out(course_root(), folder)
    if layout.written:
        click.echo(f"Wrote {len(layout.written)} files of the course to {folder}.")
    for name in layout.kept:
        click.echo(f"Kept your {name}. For a fresh copy, rename it and start again.")
    click.echo("Starting JupyterLab. Leave this window open; Ctrl-C twice stops it.")
    open_jupyterlab(folder, port, browser=not no_browser)


@main.command()
def doctor() -> None:
    """Check versions, the kernel, widgets and the compiler."""
    from course_lib import kit

    if not kit.doctor():
        raise SystemExit(1)


@contextlib.contextmanager
def _resumable() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        click.echo("Stopped. To go on, run the same command with --resume.", err=True)
        raise SystemExit(130) from None


def _recipe_options(command: Any) -> Any:
    for option in (
        click.option("--scheduler", metavar="ADDRESS", help="Share the work on this Dask cluster."),
        click.option("--workers", metavar="N", type=int, help="Share it among N local cores."),
        click.option("--config", metavar="FILE", help="Settings to change, in TOML or JSON."),
        click.argument("name"),
    ):
        command = option(command)
    return command


def _recipe(name: str, config: str | None) -> Any:
    from course_lib.experiments.recipes import configure, read_config
    from course_lib.support.compiling import announce_compiling

    announce_compiling(lambda text: click.echo(f"\r{text}", err=True) if text else None)
    return configure(name, **(read_config(config) if config else {}))


@main.command()
@_recipe_options
@click.option("--seed", default=0, show_default=True)
@click.option("--generations", default=200, show_default=True, help="In all, counting any resumed.")
@click.option("--out", metavar="DIR", help="Where to save. By default, runs/NAME-SEED.")
@click.option("--resume", is_flag=True, help="Go on from the checkpoint in DIR.")
@click.option("--verbose", is_flag=True, help="Log each generation, and each battle.")
def train(
    name: str, config: str | None, seed: int, out: str | None, verbose: bool, **options: Any
) -> None:
    """Train the recipe NAME, and save its history, champion and checkpoint."""
    from course_lib import experiments

    recipe, folder = _recipe(name, config), Path(out or f"runs/{name}-{seed}").expanduser()
    log = logging.getLogger("course_lib")
    log.addHandler(logging.StreamHandler(sys.stdout))
    log.setLevel(logging.INFO if verbose else logging.WARNING)
    with _resumable():
        run = experiments.train(recipe, seed, out=folder, progress=True, **options)
    solved = run.history.loc[run.history["solved"], "generation"]
    outcome = f"first solved in generation {solved.iloc[0]}" if len(solved) else "not solved yet"
    click.echo(
        f"{len(run.history)} generations, best fitness {run.history['best'].max():,.1f}, {outcome}."
    )
    click.echo(f"Saved history.csv, champion.json and checkpoint.npz in {folder}.")


@main.command()
@_recipe_options
@click.option(
    "--vary", metavar="SETTING=A,B", multiple=True, help="Values to try. May be repeated."
)
@click.option("--seeds", default=10, show_default=True, help="Runs for each combination.")
@click.option("--generations", default=200, show_default=True)
@click.option("--out", metavar="FILE", help="Where to save. By default, runs/NAME-sweep.csv.")
def sweep(
    name: str, config: str | None, vary: tuple[str, ...], out: str | None, **options: Any
) -> None:
    """Train the recipe NAME with every combination of some settings, and save one table."""
    from course_lib.experiments import sweeps
    from course_lib.support import files

    file = Path(out).expanduser() if out else files.unused_name(Path(f"runs/{name}-sweep.csv"))
    if file.exists():
        raise ValueError(f"{file} would be overwritten. Choose another name.")
    recipe, grid = _recipe(name, config), dict(map(sweeps.parse_axis, vary))
    files.check_writable(file)
    table = sweeps.sweep(recipe, grid, progress=True, **options)
    files.write_atomically(file, table.to_csv(index=False, lineterminator="\n").encode())
    click.echo(f"Saved {len(table):,} rows in {file}.")


@main.command()
@click.option(
    "--evaluation", metavar="FILE", help="One saved from the chess lab, in place of ours."
)
@click.option("--compile", "only_compile", is_flag=True, help="Compile the engine now, and exit.")
def uci(evaluation: str | None, only_compile: bool) -> None:
    """Run the chess engine, for a chess program that speaks UCI."""
    from course_lib.interop.uci import serve
    from course_lib.players.chess import warm_up

    if only_compile:
        warm_up()
        click.echo("The engine is compiled, and will start at once from now on.")
        return
    try:
        serve(evaluation)
    except ValueError as error:  # `gamelab-uci` comes here without passing through the group
        raise click.ClickException(str(error)) from None


@main.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--lessons", metavar="LIST", help="Such as 02,06-09. By default, all.")
@click.option("--no-solutions", is_flag=True, help="Leave out every worked answer.")
def release(folder: Path, lessons: str | None, no_solutions: bool) -> None:
    """Make a student copy of the course in DIR."""
    from course_lib.kit import course
    from course_lib.kit.release import release as make

    make(folder.expanduser(), chosen := course.choose(lessons), solutions=not no_solutions)
    click.echo(f"Wrote {len(chosen)} lessons to {folder}. There, students run: python launch.py")
    if no_solutions:
        click.echo("It has no worked answers. The library's own algorithms remain readable.")


@main.command()
@click.argument("submissions", type=click.Path(path_type=Path))
@click.option("--out", default="grades.csv", show_default=True, type=click.Path(path_type=Path))
@click.option("--force", is_flag=True, help="Overwrite the results of an earlier marking.")
@click.option("--seed", type=click.IntRange(0, 2**53), help="Of the cases. By default, a new one.")
@click.option("--seconds", default=120, type=click.IntRange(1), help="For each notebook: 120.")
@click.option("--memory", default=2048, type=click.IntRange(512), help="In MB, for each: 2048.")
@click.option("--workers", metavar="N", type=int, help="By default, one for each core, up to 8.")
def grade(submissions: Path, out: Path, force: bool, seed: int | None, **limits: Any) -> None:
    """Mark a folder or a zip of notebooks, as Canvas or Moodle export it.

    This runs students' code, and is no security sandbox. Use a container or a spare account.
    """
    from course_lib.kit.marking import grading, reports, running
    from course_lib.support.files import check_writable

    spreadsheet, summary, feedback = places = reports.places(out.expanduser())
    if not force and (taken := next((place for place in places if place.exists()), None)):
        raise ValueError(f"{taken} would be overwritten. Choose another --out, or use --force.")
    check_writable(spreadsheet)
    seed = secrets.randbelow(10**6) + 1000 if seed is None else seed
    conditions = running.Conditions(seed, limits["seconds"], limits["memory"])
    workers = USUAL_WORKERS if limits["workers"] is None else limits["workers"]
    papers = grading.grade(submissions.expanduser(), conditions, workers, progress=True)
    reports.write_reports(papers, spreadsheet, seed)
    troubled = sum(bool(paper.marks.problems) for paper in papers)
    click.echo(f"Wrote {len(papers)} rows to {spreadsheet}, {troubled} of them with a problem.")
    click.echo(f"Open {summary}. Each student's page is in {feedback}.")


@main.command()
@click.argument("agents", type=click.Path(path_type=Path))
@click.option("--game", required=True, metavar="connect4|slider|chess|battle")
@click.option("--games", default=10, show_default=True, help="For each pair.")
@click.option("--ms", default=100.0, show_default=True, help="Milliseconds for a move.")
@click.option("--seed", default=0, show_default=True, help="Of the openings.")
@click.option("--no-ladder", is_flag=True, help="Leave out our own players.")
@click.option("--out", metavar="DIR", help="Where to save. By default, runs/tournament-GAME.")
@click.option("--resume", is_flag=True, help="Play only the pairs that DIR does not have.")
@click.option("--workers", metavar="N", type=int, help="Games at once. By default, one a core.")
@click.option("--scheduler", metavar="ADDRESS", help="Share the work on this Dask cluster.")
def tournament(
    agents: Path, no_ladder: bool, out: str | None, resume: bool, **options: Any
) -> None:
    """Play a round robin among the Python files in AGENTS, a folder or a zip.

    This runs students' code, and is no security sandbox. Use a container or a spare account.
    """
    from course_lib.kit.tournament import round_robin

    workers, scheduler = options.pop("workers"), options.pop("scheduler")
    workers = USUAL_WORKERS if workers is None and scheduler is None else workers
    settings = round_robin.Settings(**options)
    folder = Path(out or f"runs/tournament-{settings.game}").expanduser()
    with _resumable():
        rated, left_out = round_robin.hold(
            agents.expanduser(), settings, folder, not no_ladder, resume, workers, scheduler
        )
    click.echo(rated.to_string())
    for name, why in left_out.items():
        click.echo(f"{name} was left out. {why}")
    click.echo(f"Open {folder / 'index.html'}. The spreadsheets are beside it.")


@main.command()
@click.argument("lessons", nargs=-1)
@click.option("--check", is_flag=True, help="Write nothing; fail if a notebook is out of date.")
@click.option("--force", is_flag=True, help="Overwrite notebooks that have been worked in.")
@click.option("--slides", is_flag=True, help="Make a deck for each lesson, in build/slides.")
@click.option("--site", is_flag=True, help="Make static pages with animations, in build/site.")
def build(lessons: tuple[str, ...], check: bool, force: bool, slides: bool, site: bool) -> None:
    """Make notebooks/ and solutions/ from solutions/src/: all, or the LESSONS named by number."""
    from course_lib.kit import build as builder

    here = Path.cwd()
    root = next((f for f in (here, *here.parents) if (f / "solutions/src").is_dir()), here)
    if slides or site:
        from course_lib.kit.publishing.site import build_site
        from course_lib.kit.publishing.slides import build_slides
        from course_lib.support.paths import course_root

        if check or force:
            raise ValueError("--check and --force are for notebooks. Leave them out.")
        course = root if (root / "solutions/src").is_dir() else course_root()
        for make, name in [(build_site, "site")] * site + [(build_slides, "slides")] * slides:
            for path in make(course, root / "build" / name, lessons):
                click.echo(f"Built {path.relative_to(root).as_posix()}")
    elif not check:
        for path in builder.build(root, lessons, force):
            click.echo(f"Built {path.relative_to(root).as_posix()}")
    elif problems := list(builder.stale(root, lessons)):
        raise ValueError("\n".join([*problems, "Run `gamelab build`."]))
    else:
        click.echo("Every notebook matches its source.")
