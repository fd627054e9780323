import contextlib
import csv
import os
import signal
import subprocess
import sys
import time

import numpy as np
import pandas as pd
import psutil
import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from course_lib.cli import main
from course_lib.kit.tournament import round_robin
from course_lib.kit.tournament.agents import Agent, Entry, Forfeit
from course_lib.kit.tournament.privacy import Privacy
from course_lib.kit.tournament.round_robin import Settings, hold
from tests.browser.driver import chromium, find_chromium, wait_until
from tests.kit.test_limits import survivors

pytestmark = pytest.mark.slow
only_linux = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux reports enough.")

FIRST = "def agent(state): return next(iter(state.moves()))"
# It goes wrong only as the second player, in the middle of a game.
FAULTY = """
import os, time
def agent(state):
    print("thinking" * 10000)
    if state.plies() == 5:
        {}
    return next(state.moves())
"""
FAULTS = {
    "raises": ("1 / 0", "crash: ZeroDivisionError"),
    "dies": ("os._exit(1)", "crash: its process ended"),
    "cheats": ("return 9", "illegal move: 9"),
    "loops": ("sum(range(10**15))", "time-out"),
}
COMPILER = """
import numba
def agent(state, rng, seconds):
    if state.plies() in (4, 5):
        numba.njit(lambda n: sum([i for i in range(n)]))(3)
    return rng.choice(list(state.moves()))
"""


def entered(folder, agents):
    folder.mkdir(exist_ok=True)
    for name, source in agents.items():
        (file := folder / f"{name}.py").parent.mkdir(exist_ok=True)
        file.write_text(source, encoding="utf-8")
    return folder


def rows_in(file):
    return list(csv.DictReader(file.read_text("utf-8-sig").splitlines()))


@pytest.fixture
def unplayed(monkeypatch):
    """Start no processes: every agent loads, and the first player wins every game."""
    game = {"score": 1, "ending": "played out", "moves": [], "replay": ""}
    monkeypatch.setattr(round_robin, "fault_of", lambda entry: "")
    monkeypatch.setattr(round_robin, "play_game", lambda *job: dict(game))


def test_a_fault_forfeits_only_its_game_and_compiling_is_off_the_clock(tmp_path, need):
    agents = {name: FAULTY.format(line) for name, (line, _) in FAULTS.items()}
    agents = {"=<img src=x>": COMPILER, "broken": "def agent(:", "nameless": "x = 1", **agents}
    folder, out = entered(tmp_path / "class", agents), tmp_path / "out"
    rated, left_out = hold(folder, Settings("connect4", 2, ms=50), out, ladder=False, workers=2)
    assert "SyntaxError" in left_out["broken"] and "called agent" in left_out["nameless"]
    assert rated["forfeits"].to_dict() == dict.fromkeys(FAULTS, 4) | {"=<img src=x>": 0}
    games = pd.read_csv(out / "games.csv")
    for name, (_, ending) in FAULTS.items():
        own = games[games["second"] == name]
        assert own["ending"].str.startswith(ending).all() and (own["score"] == 1).all()
    assert "'=<img src=x>" in set(games["first"])

    need(find_chromium(), "Install Chromium.")
    with chromium() as browser:
        (page := browser.new_page()).goto((out / "index.html").as_uri())
        page.locator("#cross button").last.click()
        page.locator("#play").click()
        expect(page.locator("#caption")).to_contain_text("Ply 2 of")
        expect(page.locator("#games option")).to_have_count(2)
        assert page.locator("img").count() == 0


def test_it_resumes_with_only_the_games_that_are_missing(tmp_path, monkeypatch):
    folder, out = entered(tmp_path / "class", dict.fromkeys("abc", FIRST)), tmp_path / "out"
    real, calls, settings = round_robin.play_game, [], Settings("slider", 2, ms=1000)

    def play_game(*job):
        calls.append(job)
        if len(calls) == 4:
            raise KeyboardInterrupt
        return real(*job)

    monkeypatch.setattr(round_robin, "play_game", play_game)
    with pytest.raises(KeyboardInterrupt):
        hold(folder, settings, out, ladder=False)
    with pytest.raises(ValueError, match="already holds a tournament"):
        hold(folder, settings, out)
    with pytest.raises(ValueError, match="games = 2, not 4"):
        hold(folder, Settings("slider", 4), out, resume=True)
    rated, _ = hold(folder, settings, out, ladder=False, resume=True)
    assert (len(calls), rated["points"].tolist()) == (7, [2, 2, 2])
    assert [path.suffix for path in (out / "pairs").iterdir()] == [".json"] * 3


@pytest.mark.parametrize(
    ("game", "source", "best"),
    [("chess", FIRST, "2000 nodes"), ("battle", "agent = lambda me, it: (1, 0, 0, 5)", "dodger")],
)
def test_our_ladder_beats_a_thoughtless_agent(tmp_path, game, source, best):
    folder = entered(tmp_path / "class", {"mine": source})
    rated, left_out = hold(folder, Settings(game, 2, ms=500), tmp_path / "out", workers=2)
    assert (left_out, rated["forfeits"].sum()) == ({}, 0)
    assert rated["rating"][f"ladder: {best}"] > rated["rating"]["mine"] + 200


def test_alphazero_is_an_optional_rung_of_connect_four(tmp_path):
    folder, options = entered(tmp_path / "class", {"mine": FIRST}), {"alphazero": True}
    rated, _ = hold(folder, Settings("connect4", 4, ms=100), tmp_path / "out", False, **options)
    assert rated.index.tolist() == ["ladder: AlphaZero", "mine"] and not rated["forfeits"].any()
    with pytest.raises(ValueError, match="plays only connect4"):
        hold(folder, Settings("slider"), tmp_path / "other", **options)


# The first move of the position says what it does, so that one process serves several cases.
HABITS = """
import os, subprocess, sys, threading, time
from concurrent.futures import ThreadPoolExecutor
def burn(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end: pass
def until(clock, seconds):
    end, used = clock() + seconds, time.process_time()
    while clock() < end: pass
    return round(100 * (time.process_time() - used) / seconds)
def in_child(seconds):
    if not (pid := os.fork()):
        burn(seconds)
        os._exit(0)
    return pid
def agent(state, seconds):
    return [lambda: 0, {}][state.plies()]() or 0
"""


@contextlib.contextmanager
def agent_that(*actions, seconds=0.1):
    """Yield the agent's process, and a function that has it do the action with some index."""
    source = HABITS.format(", ".join(f"lambda: {action}" for action in actions))
    with contextlib.closing(Agent(Entry("connect4", source, seconds))) as agent:
        yield agent._process, lambda index: agent.ask(list(range(index + 1)))


@contextlib.contextmanager
def sharing_its_core(process, count):
    command = [sys.executable, "-c", "import time\nwhile time.process_time() < 60: pass"]
    busy = [psutil.Popen(command, start_new_session=True) for _ in range(count)]
    try:
        for each in (process, *busy):
            each.cpu_affinity([min(os.sched_getaffinity(0))])
        yield
    finally:
        for each in busy:
            each.kill()
            each.wait()


@only_linux
def test_a_busy_machine_costs_neither_a_game_nor_thinking_time():
    clocks = [f"until(time.{name}, seconds)" for name in ("time", "perf_counter", "monotonic")]
    on_thread = "ThreadPoolExecutor().submit(until, time.time, seconds).result()"
    actions = [*clocks, on_thread, "burn(seconds)", "time.sleep(seconds / 2)"]
    with agent_that(*actions) as (process, do), sharing_its_core(process, 3):
        answers = [do(index) for index in range(len(actions))]
    # By the real clock, each search would have had a quarter of its time.
    assert min(answers[:4]) >= 80 and answers[4:] == [0, 0]


@only_linux
@pytest.mark.parametrize(
    ("action", "ending"),
    [
        ("time.sleep(5)", "time-out: it slept"),
        ("[time.sleep(0.005) for _ in range(1000)]", "time-out: it slept"),
        ("ThreadPoolExecutor().submit(burn, 0.3).result()", "time-out"),
        ("os.waitpid(in_child(0.3), 0)[1]", "time-out"),
        ("os.waitpid(in_child(1000), 0)[1]", "time-out: it kept running"),
    ],
)
def test_sleep_and_work_in_threads_or_children_are_on_the_clock(action, ending):
    with agent_that(action) as (_, do), pytest.raises(Forfeit, match=ending):
        do(0)


@only_linux
def test_an_agent_cannot_think_between_its_moves():
    thread = "threading.Thread(target=burn, args=(1000,)).start()"
    with agent_that("in_child(1000) * 0", thread, seconds=1) as (process, do):
        assert (do(0), do(1)) == (0, 0)
        family = [process, *process.children()]
        wait_until(lambda: {each.status() for each in family} == {"stopped"}, "a pause", 20)
        time.sleep(0.05)
        assert [each.status() for each in family] == ["stopped"] * 2
    assert not survivors(family)


# In its third game it starts a child, says so, and never answers.
STUCK = """
import os, pathlib, subprocess, time
games = 0
def agent(state):
    global games
    games += state.plies() in (4, 5)
    if games == 3 and not (note := pathlib.Path({!r})).exists():
        subprocess.Popen(["sleep", "300"], start_new_session=True)
        note.touch()
        time.sleep(300)
    return next(state.moves())
"""


@only_linux
@pytest.mark.parametrize(("name", "code"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_a_stopped_command_leaves_no_process_and_keeps_its_games(tmp_path, name, code, unplayed):
    note, out = tmp_path / "stuck", tmp_path / "out"
    folder = entered(tmp_path / "class", {"a": FIRST, "b": STUCK.format(str(note))})
    options = f"--game connect4 --games 4 --ms 60000 --no-ladder --workers 1 --out {out}".split()
    command = psutil.Popen(
        [sys.executable, "-m", "course_lib", "tournament", folder, *options],
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )
    try:
        wait_until(note.exists, "the third game")
        started = command.children(recursive=True)
        command.send_signal(getattr(signal, name))
        assert command.wait(60) == code
    finally:
        survivors([command])
    assert len(started) == 4 and not survivors(started)

    hold(folder, Settings("connect4", 4, 60000), out, ladder=False, resume=True)
    assert [bool(game["moves"]) for game in rows_in(out / "games.csv")] == [1, 1, 0, 0]


@pytest.mark.parametrize(
    ("names", "ids"),
    [
        (["kimana_4101_901_agent", "kimana_LATE_4102_902_agent"], ["4101", "4102"]),
        ([f"Ana Kim_{n}_assignsubmission_file/agent" for n in (7, 8)], ["7", "8"]),
        (
            [f"Lab_{n}_attempt_2026-03-0{d}-10-00-00_a" for n, d in [(51, 1), (51, 2), (52, 1)]],
            ["51", "52"],
        ),
    ],
)
def test_namesakes_keep_their_ids_and_the_last_attempt_plays(tmp_path, names, ids, unplayed):
    folder, out = entered(tmp_path / "class", dict.fromkeys(names, FIRST)), tmp_path / "out"
    hold(folder, Settings("connect4", 2), out, ladder=False)
    assert sorted(row["id"] for row in rows_in(out / "ratings.csv")) == ids
    files = {row["id"]: row["file"] for row in rows_in(out / "key.csv")}
    assert files == {id: f"{name}.py" for id, name in zip(ids, names[-2:], strict=True)}


SIGNED = """
class OkaforError(Exception): pass
def agent(state):
    if state.plies() == 4:
        raise OkaforError("by Okafor")  # Okafor's secret
    return "Okafor"
"""


def test_pseudonyms_show_no_name_id_file_or_code(tmp_path):
    agents = {"okafor_770101_901_secret": SIGNED, "quispe_770202_902_secret": FIRST}
    agents["rahimi_770303_903_secret"] = "import rahimi_secret"
    folder, out = entered(tmp_path / "class", agents), tmp_path / "out"
    (folder / "svoboda_770404_904_secret.pdf").write_bytes(b"%PDF")
    (folder / "tanaka secret.py").write_text("def agent(:  # tanaka")
    command = f"tournament {folder} --game connect4 --games 2 --ms 500 --no-ladder --out {out}"
    said = CliRunner().invoke(main, [*command.split(), "--pseudonyms"], catch_exceptions=False)
    assert said.exit_code == 0, said.output

    shared = ("index.html", "ratings.csv", "cross_table.csv", "games.csv")
    shown = (said.output + "".join((out / name).read_text("utf-8") for name in shared)).lower()
    private = ("okafor", "quispe", "rahimi", "svoboda", "tanaka", "secret", "770101", "770202")
    key_text = (out / "key.csv").read_text("utf-8")
    assert [word for word in private if word in shown or word not in key_text] == []
    assert {game["ending"] for game in rows_in(out / "games.csv")} == {"crash", "illegal move"}
    key = {row["id"]: row for row in rows_in(out / "key.csv")}
    ranking = [row["player"] for row in rows_in(out / "ratings.csv")]
    assert ranking == [key["770202"]["player"], key["770101"]["player"]]
    assert f"{key['770303']['player']} was left out. crash: modulenotfounderror<" in shown
    assert "Okafor" in key["770101"]["problem"]


def test_pseudonyms_are_kept_and_do_not_follow_the_order_of_names(tmp_path, unplayed):
    names = [f"student {letter}" for letter in "abcdefghijkl"]
    folder, out = entered(tmp_path / "class", dict.fromkeys(names, FIRST)), tmp_path / "out"

    def held():
        hold(folder, Settings("connect4", 2), out, False, True, privacy=Privacy(pseudonyms=True))
        return {row["student"]: row["player"] for row in rows_in(out / "key.csv")}

    before = held()
    entered(folder, {"a late entry": FIRST})
    after = held()
    assert before.items() < after.items() and len(set(after.values())) == 13
    assert list(before.values()) != sorted(before.values())
    # Everybody is level, so only the order of the games decides that of the table.
    assert [row["player"] for row in rows_in(out / "ratings.csv")] == sorted(after.values())


def test_hidden_code_leaves_only_words_of_our_own():
    pieces = [
        "crash: ",
        "illegal move: ",
        "time-out: ",
        "KeyError",
        "AnaError",
        "print",
        ": ",
        "\n",
    ]
    allowed = {"crash", "crash: KeyError", "illegal move", "time-out"}
    rng = np.random.default_rng(0)
    texts = ["".join(rng.choice(pieces, rng.integers(1, 5))) for _ in range(2000)]
    shown = set(map(Privacy(hide_code=True).reason, texts))
    assert shown == allowed | {"No usable .py file was handed in."}
    assert list(map(Privacy().reason, texts)) == texts


def test_too_few_agents_is_an_error_that_names_nobody(tmp_path, unplayed):
    folder = entered(tmp_path / "class", {"okafor": FIRST, "quispe": "#" * 2_000_001})
    with pytest.raises(ValueError, match=r"needs two agents.*key\.csv") as refusal:
        hold(folder, Settings("connect4"), tmp_path / "out", False, privacy=Privacy(True))
    assert "quispe" not in str(refusal.value)
    assert "over 2,000,000 bytes" in rows_in(tmp_path / "out/key.csv")[1]["problem"]


def test_an_unusable_export_is_an_error_that_names_nobody(tmp_path):
    (folder := tmp_path / "class").mkdir()
    (folder / "okafor.jar").write_bytes(b"x")
    with pytest.raises(ValueError, match=r"okafor\.jar"):
        hold(folder, Settings("connect4"), tmp_path / "out")
    with pytest.raises(ValueError, match=r"class cannot be used.*without --pseudonyms"):
        hold(folder, Settings("connect4"), tmp_path / "out", privacy=Privacy(pseudonyms=True))
