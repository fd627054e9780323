"""What an earlier release stored opens whole."""

import json
import re
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from course_lib.experiments import Roster, train
from course_lib.kit import progress
from course_lib.kit.layout import lay_out
from course_lib.kit.tournament import round_robin
from course_lib.players import chess
from course_lib.support.paths import course_root
from tests.experiments.small import assert_same_run
from tests.stored.samples import GENERATIONS, RUNS, TOURNAMENT, course, entered

SETS = sorted(Path(__file__).parent.glob("[0-9]*"))


@pytest.fixture(params=SETS, ids=lambda folder: folder.name)
def stored(request, tmp_path):
    return Path(shutil.copytree(request.param, tmp_path / "stored"))


def assert_nothing_is_lost(file, load):
    load(file).save(again := file.with_name("again.json"))
    before, after = (json.loads(each.read_bytes()) for each in (file, again))
    assert all(after[key] == value for key, value in before.items() if key != "version")


@pytest.mark.parametrize("name", RUNS)
def test_a_champion_opens_and_its_run_goes_on(stored, name):
    (settings, kind), folder = RUNS[name], stored / name
    assert_nothing_is_lost(folder / "champion.json", kind.load)
    before = pd.read_csv(folder / "history.csv")
    run = train(name, 0, GENERATIONS + 1, out=folder, resume=True, **settings)
    assert len(run.history) == GENERATIONS + 1
    assert_same_run(run.history[:GENERATIONS], before)


def test_a_roster_and_a_chess_evaluation_open(stored):
    best = pd.read_csv(stored / "battle/history.csv")["best"]
    roster = Roster.load(stored / "battle", 1)
    assert (roster.fitness[0], roster[1].senses.senses) == (best[1], "keen")
    assert_nothing_is_lost(stored / "evaluation.json", chess.load)


def test_a_tournament_is_not_played_again(stored, monkeypatch):
    monkeypatch.setattr(round_robin, "play_pair", None)
    monkeypatch.setattr(round_robin, "fault_of", lambda entry: "")
    before = pd.read_csv(games := stored / "tournament/games.csv")
    round_robin.hold(entered(stored / "agents"), TOURNAMENT, games.parent, False, resume=True)
    assert pd.read_csv(games).equals(before)


def test_a_learners_folder_is_renewed_and_keeps_its_progress(stored):
    assert lay_out(course(stored / "newer", "new"), stored / "course").written == ["data/level.txt"]
    assert progress(stored / "course")["exercises"].tolist() == ["✓ ✗"]


def test_every_format_that_the_library_writes_has_a_sample():
    source = "".join(p.read_text("utf-8") for p in course_root().glob("course_lib/**/*.py"))
    lines = "".join(re.findall(r"^[A-Z_, ]*FORMAT[A-Z_, ]* = .*", source, re.MULTILINE))
    formats = set(re.findall(r'"([\w ]+)", (\d+)', lines))
    found = set()
    for file in Path(__file__).parent.glob("[0-9]*/**/*"):
        if file.suffix == ".npz":
            found.add(header_of(file))
        elif file.suffix == ".json":
            found.add(tuple(map(json.loads(file.read_bytes()).get, ("format", "version"))))
    assert len(formats) > 10
    assert formats <= {(kind, str(version)) for kind, version in found}


def header_of(file):
    with np.load(file) as arrays:
        return tuple(map(json.loads(arrays["header"].tobytes()).get, ("format", "version")))
