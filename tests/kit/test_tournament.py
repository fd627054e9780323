import pandas as pd
import pytest
from playwright.sync_api import expect

from course_lib.kit.tournament import round_robin
from course_lib.kit.tournament.round_robin import Settings, hold
from tests.browser.driver import chromium, find_chromium

pytestmark = pytest.mark.slow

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
        (folder / f"{name}.py").write_text(source, encoding="utf-8")
    return folder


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


def test_it_resumes_with_only_the_pairs_that_are_missing(tmp_path, monkeypatch):
    folder, out = entered(tmp_path / "class", dict.fromkeys("abc", FIRST)), tmp_path / "out"
    real, calls, settings = round_robin.play_pair, [], Settings("slider", 2, ms=1000)

    def play_pair(*job):
        calls.append(job)
        if len(calls) == 3:
            raise KeyboardInterrupt
        return real(*job)

    monkeypatch.setattr(round_robin, "play_pair", play_pair)
    with pytest.raises(KeyboardInterrupt):
        hold(folder, settings, out, ladder=False)
    with pytest.raises(ValueError, match="already holds a tournament"):
        hold(folder, settings, out)
    with pytest.raises(ValueError, match="games = 2, not 4"):
        hold(folder, Settings("slider", 4), out, resume=True)
    rated, _ = hold(folder, settings, out, ladder=False, resume=True)
    assert (len(calls), rated["points"].tolist()) == (4, [2, 2, 2])


@pytest.mark.parametrize(
    ("game", "source", "best"),
    [("chess", FIRST, "2000 nodes"), ("battle", "agent = lambda me, it: (1, 0, 0, 5)", "dodger")],
)
def test_our_ladder_beats_a_thoughtless_agent(tmp_path, game, source, best):
    folder = entered(tmp_path / "class", {"mine": source})
    rated, left_out = hold(folder, Settings(game, 2, ms=500), tmp_path / "out", workers=2)
    assert (left_out, rated["forfeits"].sum()) == ({}, 0)
    assert rated["rating"][f"ladder: {best}"] > rated["rating"]["mine"] + 200
