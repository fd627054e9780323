"""One set of tests for every exercise of every lesson.

answers_NN.py lists other RIGHT answers, and typical MISTAKES. A mistake is an edit to the worked
answer: (the name that the check must give it, old, new).
"""

import importlib
import itertools
import linecache
import math
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.signal import convolve2d

from course_lib import evolution
from course_lib.exercises import Exercise, exercise, verdict
from course_lib.exercises.genetic_algorithms import ex1, ex4, my_code
from course_lib.experiments import sweep
from course_lib.games import OutOfTime, lander, life
from course_lib.games.battle import relative
from course_lib.games.chess import NAMES
from course_lib.games.connect_four import LINES
from course_lib.kit.build import sources
from course_lib.kit.lesson import solution_notebook, student_notebook
from course_lib.players import connect_four
from course_lib.players.slider import features
from course_lib.search import alphabeta
from course_lib.support.paths import course_root

SOURCES = {source.stem: source for source in sources(course_root())}
EXERCISES = {
    value.name: value
    for lesson in SOURCES
    for value in vars(importlib.import_module(f"course_lib.exercises.{lesson[3:]}")).values()
    if isinstance(value, Exercise)
}
ANSWERS = [importlib.import_module(f"tests.exercises.answers_{name[:2]}") for name in SOURCES]
RIGHT = {name: code for lesson in ANSWERS for name, code in lesson.RIGHT.items()}
MISTAKES = {name: edits for lesson in ANSWERS for name, edits in lesson.MISTAKES.items()}
IMPORTS = {"np": np, "lander": lander, "life": life, "evolution": evolution}
IMPORTS |= {"combinations": combinations, "convolve2d": convolve2d, "math": math}
IMPORTS |= {"NamedTuple": NamedTuple, "OutOfTime": OutOfTime, "LINES": LINES}
IMPORTS |= {"minimize": minimize, "features": features, "Link": evolution.Link}
IMPORTS |= {"relative": relative, "itertools": itertools, "alphabeta": alphabeta}
IMPORTS |= {"connect_four": connect_four}
IMPORTS |= {name.upper(): kind for kind, name in enumerate(NAMES)} | {"MATE": 100_000}
FIVE = ("fitness", "select", "crossover", "mutate", "next_generation")
each_exercise = pytest.mark.parametrize("name", EXERCISES)


@cache
def code_of(name, notebook=solution_notebook):
    cells = notebook(SOURCES[EXERCISES[name].lesson]).cells
    [code] = (c.source for c in cells if f"exercise:{name}" in c.metadata.get("tags", ()))
    return code[: code.rindex("\n")]  # without the call to check()


def define(code):
    """Run code as a notebook would, so that its lines can be quoted."""
    file, scope = f"<cell {hash(code)}>", dict(IMPORTS)
    linecache.cache[file] = (len(code), None, code.splitlines(True), file)
    exec(compile(code, file, "exec"), scope)
    return scope


def mark(name, code, seed=0):
    return EXERCISES[name].mark(define(code)[name], seed)


@each_exercise
def test_the_stub_is_not_attempted(name):
    assert mark(name, code_of(name, student_notebook)).status == "not attempted"


@each_exercise
@pytest.mark.parametrize("seed", range(4))
def test_right_answers_pass_however_they_are_written(name, seed):
    for code in (code_of(name), *RIGHT[name]):
        result = mark(name, code, seed)
        assert result.status == "passed", result


@pytest.mark.parametrize(
    ("name", "mistake", "old", "new"),
    [
        pytest.param(name, *edit, id=f"{name}: {edit[0]}")
        for name in MISTAKES
        for edit in MISTAKES[name]
    ],
)
def test_a_typical_mistake_is_named(name, mistake, old, new):
    assert old in code_of(name)
    for seed in range(1 if mistake == "endless loop" else 3):
        result = mark(name, code_of(name).replace(old, new), seed)
        assert (result.status, result.mistake) == ("failed", mistake), result


@each_exercise
def test_every_exercise_has_its_mistakes_hints_and_solution(name, capsys):
    assert len({mistake for mistake, *_ in MISTAKES[name]}) >= 2
    hints = EXERCISES[name].hints
    assert 2 <= len(hints) <= 3
    for shown in range(1, len(hints) + 2):
        EXERCISES[name].hint()
        out = capsys.readouterr().out
        assert [hint in out for hint in hints] == [i < shown for i in range(len(hints))]
    EXERCISES[name].solution()
    code, explanation = capsys.readouterr().out.split("```\n")
    assert f" {name}(" in code
    assert "your code here" not in code
    assert len(explanation.split()) > 15


@each_exercise
def test_the_librarys_version_is_not_an_answer(name):
    stand_in = EXERCISES[name].stand_in
    for answer in (stand_in, lambda *arguments: stand_in(*arguments)):
        assert EXERCISES[name].mark(answer).mistake == "calls the library"


@each_exercise
@pytest.mark.parametrize(
    "junk", ["'text'", "[]", "[[1], [1, 2]]", "{}", "object()", "np.nan", "np.array(3)",
             "[None] * 2", "np.zeros((2, 2, 2))", "(i for i in range(2))", "10**400", "1j",
             "{1: 'a', 'b': 2}"]
)  # fmt: skip
def test_any_junk_gets_a_verdict_and_not_a_traceback(name, junk):
    assert mark(name, f"def {name}(*_): return {junk}").status == "failed"


@pytest.mark.parametrize(
    ("body", "mistake", "line"),
    [
        ("return genes[99]", "exception", "line 2:  return genes[99]"),
        ("return np.concatenate(genes, genes)", "exception", "line 2:  return np.concatenate"),
        ("return mutate(genes, rate, rng)", "endless recursion", "line 2:  return mutate("),
        ("while True: pass", "endless loop", "In your mutate, line"),
        ("raise SystemExit", "exception", "line 2:  raise SystemExit"),
        ("print('here'); genes.copy()", "no return", "began by printing:\nhere"),
        ("genes[0] = 1; return genes", "changes its input", "afterwards: genes = [1, 3, 0"),
    ],
)
def test_a_fault_gets_a_plain_message_with_the_learners_line(body, mistake, line, monkeypatch):
    monkeypatch.setattr(exercise, "CALL_SECONDS", 1)
    result = mark("mutate", f"def mutate(genes, rate, rng):\n    {body}")
    assert result.mistake == mistake
    assert line in result.evidence


def test_what_is_not_the_function_is_named():
    assert ex4.mark([1, 2]).mistake == "not a function"
    assert "mutate(genes, rate, rng)" in ex4.mark(lambda genes: genes).message


def test_a_learners_text_stays_text(monkeypatch):
    shown = []
    monkeypatch.setattr(verdict, "show_rich", lambda plain, kind, rich: shown.append(rich))
    ex1.check(lambda flight, weights: {}["<img src=x>"])
    ex1.check(lambda flight, weights: "<img src=x>")
    assert ["&lt;img" in html and "<img" not in html for html in shown] == [True, True]


@pytest.mark.parametrize("written", [(), FIVE[1:4], FIVE[4:], FIVE])
def test_any_mix_of_written_and_unwritten_code_lands_and_says_whose_it_is(written, capsys):
    notebooks = {name: solution_notebook if name in written else student_notebook for name in FIVE}
    scope = define("\n".join(code_of(*item) for item in notebooks.items()))
    mine = my_code(*(scope[name] for name in FIVE))
    said = capsys.readouterr().out
    assert [name for name in FIVE if name not in said] == list(written)
    assert said.count("\n") == (written != FIVE)
    code = {"fitness": mine.fitness, "next_generation": mine.next_generation}
    assert sweep("lander-lesson", seeds=2, generations=60, **code)["solved"].any()


def test_the_learners_operators_drive_the_librarys_loop():
    stubs = define("\n".join(code_of(name, student_notebook) for name in FIVE))
    stubs["mutate"] = lambda genes, rate, rng: np.full(len(genes), 4)
    mine = my_code(*(stubs[name] for name in FIVE))
    children = mine.next_generation(
        np.zeros((5, 3), int), [1] * 5, 2, 0, 1, np.random.default_rng(0)
    )
    assert children[:, 0].tolist() == [0, 4, 4, 4, 4]


def test_code_that_failed_its_check_is_used_with_a_warning(capsys):
    wrong, right = (
        define(code_of("mutate").replace("< rate", sign))["mutate"] for sign in ("> rate", "< rate")
    )
    for answer, warned in ((wrong, True), (right, False)):
        ex4.check(answer)
        assert ex4.use(answer) is answer
        assert ("failed its check: mutate" in capsys.readouterr().out) == warned


@pytest.mark.parametrize(
    ("name", "old", "new", "advice"),
    [
        ("material", "grid.flat", "grid", "Loop over grid.flat"),
        ("best_captures", "sorted(captures, ", "captures.sort(", ".sort() gives None"),
        ("quiesce", "-beta, -alpha", "-alpha, -beta", "(-beta, -alpha)"),
    ],
)
def test_a_general_fault_gets_the_exercises_own_advice(name, old, new, advice):
    assert advice in mark(name, code_of(name).replace(old, new)).message
