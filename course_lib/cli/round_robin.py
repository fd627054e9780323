"""The command that holds a tournament."""

from pathlib import Path
from typing import Any

import click

from course_lib.cli.common import USUAL_WORKERS, on_a_cluster, resumable


@click.command()
@click.argument("agents", type=click.Path(path_type=Path))
@click.option(
    "--game",
    required=True,
    metavar="GAME",
    help="connect4, slider, chess, kalah, battle, or your own game's .py file.",
)
@click.option("--games", default=10, show_default=True, help="The number of games for each pair.")
@click.option(
    "--ms", default=100.0, show_default=True, help="Milliseconds of processor time for each move."
)
@click.option("--seed", default=0, show_default=True, help="The random seed of the openings.")
@click.option("--no-ladder", is_flag=True, help="Leave out our own players.")
@click.option("--alphazero", is_flag=True, help="For connect4, add our strongest player.")
@click.option(
    "--pseudonyms", is_flag=True, help="Show no names, ids or code. The names are in key.csv."
)
@click.option("--hide-code", is_flag=True, help="Show only the kind of each error, and no code.")
@click.option("--out", metavar="DIR", help="Where to save. By default, runs/tournament-GAME.")
@click.option("--resume", is_flag=True, help="Play only the games that DIR does not have.")
@click.option(
    "--workers",
    metavar="N",
    type=int,
    help="The number of games to play at once. By default, one for each core, up to 8.",
)
@on_a_cluster
def tournament(
    agents: Path, no_ladder: bool, alphazero: bool, out: str | None, resume: bool, **options: Any
) -> None:
    """Play a round robin among the Python files in AGENTS, a folder, a zip or an LMS export.

    This runs students' code, and is not a security sandbox. Use a container or a separate account.
    """
    from course_lib.kit.tournament import round_robin
    from course_lib.kit.tournament.privacy import Privacy

    privacy = Privacy(options.pop("pseudonyms"), options.pop("hide_code"))
    workers, scheduler = options.pop("workers"), options.pop("scheduler")
    workers = USUAL_WORKERS if workers is None and scheduler is None else workers
    settings = round_robin.Settings(**options)
    folder = Path(out or f"runs/tournament-{Path(settings.name).stem}").expanduser()
    arguments = agents.expanduser(), settings, folder, not no_ladder, resume, workers, scheduler
    with resumable():
        rated, left_out = round_robin.hold(
            *arguments, alphazero=alphazero, privacy=privacy, say=click.echo
        )
    click.echo(rated.to_string())
    for name, why in left_out.items():
        click.echo(f"{name} was left out. {why}")
    click.echo(f"Open {folder / 'index.html'}. The spreadsheets are beside it.")
    if any(privacy):
        click.echo(
            f"Share the page, not the folder: {round_robin.KEY} and the saved games hold the "
            "students' names and errors."
        )
