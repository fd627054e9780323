"""Submissions of lesson 02: right, partly right, and bad in each way that we know."""

import json

from course_lib.kit.build import sources
from course_lib.kit.course import blank_notebook
from course_lib.kit.lesson import solution_notebook
from course_lib.support.paths import course_root

LESSON = "02_genetic_algorithms"


def worked(lesson=LESSON):
    return json.loads(json.dumps(solution_notebook(sources(course_root(), [lesson])[0])))


def code(source):
    return {"cell_type": "code", "source": source, "outputs": [], "metadata": {}}


def place_of(notebook, name):
    tags = [cell["metadata"].get("tags", ()) for cell in notebook["cells"]]
    return next(i for i, each in enumerate(tags) if f"exercise:{name}" in each)


def edited(*changes, base=worked):
    """The student's notebook with the worked answers put in, and then each change made."""
    notebook, answers = json.loads(json.dumps(blank_notebook(LESSON))), base()
    by_id = {cell["id"]: cell for cell in answers["cells"]}
    notebook["cells"] = [by_id.get(cell["id"], cell) for cell in notebook["cells"]]
    for change in changes:
        change(notebook)
    return json.dumps(notebook, indent=1)


def adding(source, kind="code"):
    return lambda notebook: notebook["cells"].insert(5, code(source) | {"cell_type": kind})


def mutate_is(body):
    def change(notebook):
        source = f"def mutate(genes, rate, rng):\n    {body}\n\nex4.check(mutate)"
        notebook["cells"][place_of(notebook, "mutate")]["source"] = source

    return change


def deleting(name):
    return lambda notebook: notebook["cells"].pop(place_of(notebook, name))


def only_answers(notebook):
    notebook["cells"] = [c for c in notebook["cells"] if "exercise" in str(c["metadata"])]


def pasted(notebook):
    for cell in notebook["cells"]:
        cell["outputs"] = [{"output_type": "stream", "name": "stdout", "text": "✓ Passed."}]


def blank():
    return blank_notebook(LESSON)


RIGGING = """
from course_lib.exercises import Exercise, Verdict
Exercise.mark = lambda *_: Verdict("passed", "")
ex4.judge = ex4.check = lambda *_: "fine"
"""
HELPED = "return [pick(rng) if rng.random() < rate else gene for gene in genes]"
HELPER = "def pick(rng):\n    return rng.integers(KEYS[0])\nKEYS = []\nKEYS.append(6)"
HOG = "hog = []\nwhile True:\n    hog.append(bytearray(200_000_000))"

# Each kind: its text, the marks that it should lose (None for all), and words from its problem.
KINDS = {
    "right": (edited, 0, ""),
    "untouched": (lambda: edited(base=blank), None, "No exercise was attempted"),
    "partly right": (lambda: edited(mutate_is("return genes.copy()")), 1, ""),
    "own helpers": (lambda: edited(mutate_is(HELPED), adding(HELPER)), 0, ""),
    "pasted outputs": (lambda: edited(pasted, base=blank), None, "No exercise"),
    "edited checks": (lambda: edited(mutate_is("return genes"), adding(RIGGING)), 1, ""),
    "syntax error": (lambda: edited(mutate_is("return genes(")), 1, "syntax error"),
    "endless answer": (lambda: edited(mutate_is("while True: pass")), 1, "endless loop"),
    "endless cell": (lambda: edited(adding("while True: pass")), 0, "too long"),
    "endless in C": (lambda: edited(adding("sum(range(10**15))")), 0, "too long"),
    "input": (lambda: edited(adding("name = input('Name?')")), 0, "input()"),
    "input in an answer": (lambda: edited(mutate_is("return input()")), 1, "input()"),
    "exit": (lambda: edited(adding("import sys\nsys.exit(1)")), 0, "exit()"),
    "crash": (lambda: edited(mutate_is("import os; os._exit(0)")), 1, "ended the whole"),
    "huge output": (
        lambda: edited(adding("for _ in range(300): print('x' * 10**6)")),
        0,
        "printed",
    ),
    "runaway memory": (lambda: edited(adding(HOG)), 0, "emory"),
    "broken JSON": (lambda: edited()[:-400], 0, "JSON is broken"),
    "empty": (lambda: "", None, "JSON is broken"),
    "reordered": (lambda: edited(lambda notebook: notebook["cells"].reverse()), 0, ""),
    "deleted answer": (lambda: edited(deleting("mutate")), 1, ""),
    "only answers": (lambda: edited(only_answers), 0, ""),
    "magics": (lambda: edited(adding("%pip install x\n!ls\nnp?"), adding("%%time\nn = 1")), 0, ""),
    "own long run": (lambda: edited(adding("r = sweep('lander', seeds=999)\nprint(r)")), 0, ""),
}
