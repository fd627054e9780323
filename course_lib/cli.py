"""The `gamelab` command. Each command imports what it needs, so that the others start quickly."""

from pathlib import Path
from typing import Any

import click

from course_lib import __version__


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


@main.command()
@click.argument("name")
@click.option("--seed", default=0, show_default=True)
@click.option("--generations", default=200, show_default=True, help="In all, counting any resumed.")
@click.option("--out", metavar="DIR", help="Where to save. By default, runs/NAME-SEED.")
@click.option("--resume", is_flag=True, help="Go on from the checkpoint in DIR.")
@click.option("--config", metavar="FILE", help="Settings to change, in TOML or JSON.")
def train(
    name: str, seed: int, generations: int, out: str | None, resume: bool, config: str | None
) -> None:
    """Train the recipe NAME, and save its history, champion and checkpoint."""
    from course_lib import experiments
    from course_lib.support.compiling import announce_compiling
    from course_lib.support.files import read_settings

    announce_compiling(lambda text: click.echo(f"\r{text}", err=True) if text else None)
    recipe = experiments.configure(name, **(read_settings(config) if config else {}))
    folder = Path(out or f"runs/{name}-{seed}").expanduser()
    try:
        run = experiments.train(recipe, seed, generations, out=folder, resume=resume, progress=True)
    except KeyboardInterrupt:
        click.echo("Stopped. To go on, run the same command with --resume.", err=True)
        raise SystemExit(130) from None
    solved = run.history.loc[run.history["solved"], "generation"]
    outcome = f"first solved in generation {solved.iloc[0]}" if len(solved) else "not solved yet"
    click.echo(
        f"{len(run.history)} generations, best fitness {run.history['best'].max():,.1f}, {outcome}."
    )
    click.echo(f"Saved history.csv, champion.json and checkpoint.npz in {folder}.")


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
@click.argument("lessons", nargs=-1)
@click.option("--check", is_flag=True, help="Write nothing; fail if a notebook is out of date.")
@click.option("--force", is_flag=True, help="Overwrite notebooks that have been worked in.")
def build(lessons: tuple[str, ...], check: bool, force: bool) -> None:
    """Make notebooks/ and solutions/ from solutions/src/: all, or the LESSONS named by number."""
    from course_lib.kit import build as builder

    here = Path.cwd()
    root = next((f for f in (here, *here.parents) if (f / "solutions/src").is_dir()), here)
    if not check:
        for path in builder.build(root, lessons, force):
            click.echo(f"Built {path.relative_to(root).as_posix()}")
    elif problems := list(builder.stale(root, lessons)):
        raise ValueError("\n".join([*problems, "Run `gamelab build`."]))
    else:
        click.echo("Every notebook matches its source.")
