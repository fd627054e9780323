"""Enter the agents, and have every pair play."""

import contextlib
import hashlib
import itertools
import json
import zlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path

import pandas as pd
from tqdm.auto import tqdm

from course_lib.experiments.workers import Workers, executor
from course_lib.kit.lms.exports import Export, open_export
from course_lib.kit.spreadsheets import write_csv
from course_lib.kit.tournament import own_game
from course_lib.kit.tournament.agents import MAX_IDLE, Entry, pool, stopping
from course_lib.kit.tournament.entrants import Entrant, entrants_in
from course_lib.kit.tournament.frames import side_names
from course_lib.kit.tournament.game_file import GameFile
from course_lib.kit.tournament.games import GAMES
from course_lib.kit.tournament.privacy import Privacy
from course_lib.kit.tournament.refereeing import Record, fault_of, play_game
from course_lib.kit.tournament.results import forfeits, summary, write_results
from course_lib.kit.tournament.saved_games import SavedPair
from course_lib.support import files
from course_lib.support.progress import progress_bar
from course_lib.support.validation import MAX_SEED, number, one_of, whole_number

SETTINGS_FORMAT = ("tournament", 1)
KEY = "key.csv"


@dataclass(frozen=True)
class Settings:
    game: str  # one of GAMES, or the path of a .py file
    games: int = 10  # for each pair
    ms: float = 100  # for a move
    seed: int = 0

    def __post_init__(self) -> None:
        if self.file is None:
            one_of("game", self.game, [*GAMES, "FILE.py"])
        number("ms", self.ms, 1, 60_000)
        whole_number("seed", self.seed, 0, MAX_SEED)
        if whole_number("games", self.games, 2, 1000) % 2:
            raise ValueError("games must be even, since each opening is played from both sides.")

    @cached_property
    def file(self) -> GameFile | None:
        """Return the user's game. It is read once, so a later edit has no effect."""
        is_file = str(self.game).lower().endswith(".py")
        return GameFile.read(Path(self.game).expanduser()) if is_file else None

    @property
    def name(self) -> str:
        return self.file.name if self.file else self.game

    def entry(self, source: str) -> Entry:
        return Entry(self.name, source, self.ms / 1000, self.file)

    def stored(self) -> dict[str, object]:
        """Return what must not change when a tournament is resumed."""
        if self.file is None:
            return asdict(self)
        digest = hashlib.sha256(self.file.source.encode()).hexdigest()
        return asdict(self) | {"game": self.name, "rules": digest}


def hold(
    export: Path,
    settings: Settings,
    folder: Path,
    ladder: bool = True,
    resume: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    *,
    alphazero: bool = False,
    privacy: Privacy = Privacy(),  # noqa: B008 (it is immutable)
    say: Callable[[str], None] = lambda text: None,
) -> tuple[pd.DataFrame, dict[str, str]]:
    """Play the tournament, and return the ratings and the reason that each entry was left out.

    Both contain only what `privacy` allows to be shown.
    """
    if file := settings.file:
        own_game.check(file)
    game = own_game.game_of(file) if file else GAMES[settings.game]
    sources = {f"ladder: {n}": text for n, text in game.ladder.items() if ladder}
    if alphazero:
        if game.alphazero is None:
            raise ValueError("Our AlphaZero player plays only connect4. Leave out --alphazero.")
        sources["ladder: AlphaZero"] = game.alphazero
    with contextlib.ExitStack() as held:
        with privacy.hiding_errors(export):
            found = held.enter_context(open_export(export, every_module=True))
        entrants = entrants_in(found, export, set(sources))
    say(_description(found, privacy))
    sources |= {name: each.source for name, each in entrants.items() if not each.problem}
    problems = {name: each.problem for name, each in entrants.items() if each.problem}
    with _referees(workers, scheduler) as worker_pool, files.locked(folder):
        _claim(folder, settings, resume)
        names = privacy.names(entrants, folder)
        problems |= _failing_agents(sources, settings, worker_pool)
        _write_key(folder, found, entrants, names, problems)
        left_out = dict(sorted((names.get(n, n), privacy.reason(p)) for n, p in problems.items()))
        sources = {name: text for name, text in sources.items() if name not in problems}
        if len(sources) < 2:
            reasons = " ".join(f"{name}: {why}" for name, why in left_out.items())
            more = f" The full reasons are in {folder / KEY}." * any(privacy)
            raise ValueError(f"A tournament needs two agents that load. {reasons}{more}")
        records = _play_all(sources, settings, folder, worker_pool)
        ids = {name: e.submission.number for name, e in entrants.items() if e.submission.number}
        shown = privacy.games(records, names)
        shown_ids, sides = None if privacy.pseudonyms else ids, side_names(file) if file else None
        rated = write_results(folder, settings.name, shown, left_out, shown_ids, sides)
        problems |= {name: f"Forfeits: {summary(each)}" for name, each in forfeits(records).items()}
        _write_key(folder, found, entrants, names, problems, rated["rating"].to_dict())
        return rated, left_out


def _description(export: Export, privacy: Privacy) -> str:
    """Return the layout that was recognised, and the files whose owners are unclear."""
    students = len({each.student for each in export.submissions})
    lines = [f"Layout: {export.layout}. Students: {students}."]
    if export.unclear and privacy.pseudonyms:
        lines.append(f"Files whose owner is unclear: {len(export.unclear)}. {KEY} lists them.")
    else:
        lines += [f"{file}: {reason}" for file, reason in export.unclear]
    return "\n".join(lines)


def _write_key(
    folder: Path,
    export: Export,
    entrants: Mapping[str, Entrant],
    names: Mapping[str, str],
    problems: Mapping[str, str],
    ratings: Mapping[str, int] | None = None,
) -> None:
    """Write the instructor's table of each player's real name, id and errors."""
    rows: list[list[object]] = []
    for name, (work, _, _) in entrants.items():
        rating, problem = (ratings or {}).get(names[name], ""), problems.get(name, "")
        rows.append([names[name], work.student, work.number, work.file, rating, problem])
    rows += [["", "", "", file, "", reason] for file, reason in export.unclear]
    write_csv(folder / KEY, ["player", "student", "id", "file", "rating", "problem"], rows)


@contextlib.contextmanager
def _referees(workers: int | None, scheduler: str | None) -> Iterator[Workers]:
    """Provide workers. On exit, stop the games in progress and end every agent's process."""
    stopping.clear()
    with contextlib.ExitStack() as held:
        held.callback(stopping.clear)
        held.callback(pool.close)
        worker_pool = held.enter_context(executor(workers, scheduler))
        held.callback(stopping.set)  # first, since leaving `executor` waits for its threads
        yield worker_pool


def _claim(folder: Path, settings: Settings, resume: bool) -> None:
    file = folder / "tournament.json"
    if not file.exists():
        if any(not path.name.startswith(".") for path in folder.iterdir()):
            raise ValueError(f"{folder} is in use. Give a folder that is new or empty.")
        return files.save_json(file, *SETTINGS_FORMAT, settings.stored())
    if not resume:
        raise ValueError(f"{folder} already holds a tournament. Use --resume, or another folder.")
    saved = files.load_json(file, *SETTINGS_FORMAT)
    for name, now in settings.stored().items():
        if name == "rules" and saved.get(name) != now:
            raise ValueError(
                f"{settings.name} has been edited since the games in {folder} were played. "
                "Restore the earlier file, or choose another folder."
            )
        if saved.get(name) != now:
            raise ValueError(
                f"The tournament in {folder} has {name} = {saved.get(name)!r}, not {now!r}. "
                "Resume it with the settings that it began with, or choose another folder."
            )


def _failing_agents(
    sources: dict[str, str], settings: Settings, workers: Workers
) -> dict[str, str]:
    """Return the reason that each failing agent does not load, by the agent's name."""
    faults = workers.each(fault_of, [(settings.entry(text),) for text in sources.values()])
    faults = tqdm(faults, "loading", len(sources), unit="agent")
    return {name: fault for name, fault in zip(sources, faults, strict=True) if fault}


def _play_all(
    sources: dict[str, str], settings: Settings, folder: Path, workers: Workers
) -> list[Record]:
    """Play the games that are not yet saved, and return a record of every game."""
    pairs = [SavedPair(folder, pair, sources, settings.games) for pair in _pairs(sorted(sources))]
    # Games at the same time should be of different pairs, or an agent needs several processes.
    size = 2 * workers.count
    waiting = [
        (pair, game)
        for start in range(0, len(pairs), size)
        for game in range(settings.games)
        for pair in pairs[start : start + size]
        if game not in pair.games
    ]
    jobs = (
        ([settings.entry(sources[name]) for name in pair.names], game, _seed(pair.names, settings))
        for pair, game in waiting
    )
    total = len(pairs) * settings.games
    with progress_bar("playing", total, True, total - len(waiting), unit="game") as bar:
        for index, record in workers.as_completed(play_game, jobs):
            pair, game = waiting[index]
            pair.add(game, record)
            bar.update()
    return [game for pair in sorted(pairs, key=lambda pair: pair.names) for game in pair.in_order()]


def _seed(pair: tuple[str, str], settings: Settings) -> list[int]:
    """Return a different seed for each pair, so that each pair has its own openings.

    A few openings shared by all would favour some agents, and the confidence intervals would not
    show that bias.
    """
    return [settings.seed, zlib.crc32(json.dumps(pair).encode())]


def _pairs(names: list[str]) -> Iterator[tuple[str, str]]:
    """Yield every pair, in an order that lets the agents' processes be reused.

    Only a few agents play at a time, and consecutive pairs seldom share an agent.
    """
    size = MAX_IDLE // 2

    def turn(pair: tuple[int, int]) -> tuple[int, ...]:
        return pair[0] // size, pair[1] // size, sum(pair) % size

    for a, b in sorted(itertools.combinations(range(len(names)), 2), key=turn):
        yield names[a], names[b]
