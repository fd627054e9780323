"""Enter the agents, and have every pair play. Each pair's games are saved as they finish."""

import contextlib
import hashlib
import itertools
import json
import zlib
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from tqdm.auto import tqdm

from course_lib.experiments.workers import Workers, hire
from course_lib.kit.submissions import submissions_in
from course_lib.kit.tournament.agents import MAX_IDLE, Entry, dismiss
from course_lib.kit.tournament.games import GAMES
from course_lib.kit.tournament.refereeing import fault_of, play_pair
from course_lib.kit.tournament.results import write_results
from course_lib.support import files
from course_lib.support.progress import progress_bar
from course_lib.support.validation import MAX_SEED, number, one_of, whole_number

MAX_AGENTS, MAX_SOURCE_BYTES = 300, 2_000_000
SETTINGS_FORMAT, PAIR_FORMAT = ("tournament", 1), ("tournament pair", 1)


@dataclass(frozen=True)
class Settings:
    game: str
    games: int = 10  # for each pair
    ms: float = 100  # for a move
    seed: int = 0

    def __post_init__(self) -> None:
        one_of("game", self.game, GAMES)
        number("ms", self.ms, 1, 60_000)
        whole_number("seed", self.seed, 0, MAX_SEED)
        if whole_number("games", self.games, 2, 1000) % 2:
            raise ValueError("games must be even, since each opening is played from both sides.")

    def entry(self, source: str) -> Entry:
        return Entry(self.game, source, self.ms / 1000)


def hold(
    export: Path,
    settings: Settings,
    folder: Path,
    ladder: bool = True,
    resume: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
) -> tuple[Any, dict[str, str]]:
    """The ratings, and why anyone was left out."""
    sources, left_out = _read_agents(export, settings.game, ladder)
    with contextlib.ExitStack() as held:
        held.callback(dismiss)
        hired = held.enter_context(hire(workers, scheduler))
        held.enter_context(files.locked(folder))
        _claim(folder, settings, resume)
        left_out |= _unfit(sources, settings, hired)
        sources = {name: text for name, text in sources.items() if name not in left_out}
        if len(sources) < 2:
            reasons = " ".join(f"{name}: {why}" for name, why in left_out.items())
            raise ValueError(f"A tournament needs two agents that load. {reasons}")
        records = _play_all(sources, settings, folder, hired)
        return write_results(folder, settings.game, records, left_out), left_out


def _read_agents(export: Path, game: str, ladder: bool) -> tuple[dict[str, str], dict[str, str]]:
    """Each agent's source by its name, and why any student's file was left out."""
    sources = {f"ladder: {name}": text for name, text in GAMES[game].ladder.items() if ladder}
    left_out, ours = {}, len(sources)
    with submissions_in(export) as found:
        has_python = {each.student for each in found if each.file.lower().endswith(".py")}
        for each in found:
            names = (each.student + f" ({n})" * (n > 1) for n in itertools.count(1))
            name = next(name for name in names if name not in sources)
            try:
                if each.file.lower().endswith(".py"):
                    sources[name] = files.decoded(each.read(), each.file, MAX_SOURCE_BYTES)
                elif each.student not in has_python:
                    raise ValueError(f"{each.file} is not a .py file.")
            except ValueError as fault:
                left_out[name] = str(fault)
    if not 1 <= len(sources) - ours <= MAX_AGENTS:
        raise ValueError(
            f"{export} holds {len(sources) - ours} .py files. Give 1 to {MAX_AGENTS}, "
            "each with a function called agent, and its imports. A notebook is not an entry."
        )
    return sources, left_out


def _claim(folder: Path, settings: Settings, resume: bool) -> None:
    file = folder / "tournament.json"
    if not file.exists():
        if any(not path.name.startswith(".") for path in folder.iterdir()):
            raise ValueError(f"{folder} is in use. Give a folder that is new or empty.")
        return files.save_json(file, *SETTINGS_FORMAT, asdict(settings))
    if not resume:
        raise ValueError(f"{folder} already holds a tournament. Use --resume, or another folder.")
    saved = files.load_json(file, *SETTINGS_FORMAT)
    for name, now in asdict(settings).items():
        if saved.get(name) != now:
            raise ValueError(
                f"The tournament in {folder} has {name} = {saved.get(name)!r}, not {now!r}. "
                "Resume it with the settings that it began with, or choose another folder."
            )


def _unfit(sources: dict[str, str], settings: Settings, workers: Workers) -> dict[str, str]:
    """Those that do not even load, and why."""
    faults = workers.each(fault_of, [(settings.entry(text),) for text in sources.values()])
    faults = tqdm(faults, "loading", len(sources), unit="agent")
    return {name: fault for name, fault in zip(sources, faults, strict=True) if fault}


def _play_all(
    sources: dict[str, str], settings: Settings, folder: Path, workers: Workers
) -> list[dict[str, Any]]:
    """A record of every game. A pair is played again only if one of its two files has changed."""
    places = {pair: _place(folder, pair, sources) for pair in _pairs(sorted(sources))}
    done = {pair: saved for pair, place in places.items() if (saved := _load(place))}
    waiting = [pair for pair in places if pair not in done]
    jobs = [
        ([settings.entry(sources[name]) for name in pair], settings.games, _seed(pair, settings))
        for pair in waiting
    ]
    with progress_bar(
        f"playing {len(places) * settings.games:,} games", len(places), True, len(done), unit="pair"
    ) as bar:
        for pair, games in zip(waiting, workers.each(play_pair, jobs), strict=True):
            for i, game in enumerate(games):
                game["first"], game["second"] = pair[::-1] if i % 2 else pair
            files.save_json(places[pair], *PAIR_FORMAT, {"games": games})
            done[pair] = games
            bar.update()
    return [game for pair in sorted(done) for game in done[pair]]


def _seed(pair: tuple[str, str], settings: Settings) -> list[int]:
    """A few openings shared by all would favour whoever suits them, unseen by any interval."""
    return [settings.seed, zlib.crc32(json.dumps(pair).encode())]


def _pairs(names: list[str]) -> Iterator[tuple[str, str]]:
    """A few at a time, so that their processes can be kept; and seldom one agent twice running."""
    size = MAX_IDLE // 2

    def turn(pair: tuple[int, int]) -> tuple[int, ...]:
        return pair[0] // size, pair[1] // size, sum(pair) % size

    for a, b in sorted(itertools.combinations(range(len(names)), 2), key=turn):
        yield names[a], names[b]


def _place(folder: Path, pair: tuple[str, str], sources: dict[str, str]) -> Path:
    text = json.dumps([(name, sources[name]) for name in pair])
    return folder / f"pairs/{hashlib.sha256(text.encode()).hexdigest()[:20]}.json"


def _load(place: Path) -> Any:
    try:
        return files.load_json(place, *PAIR_FORMAT).get("games") if place.exists() else None
    except files.Damaged:
        return None
