"""Run All on every lesson. They are made afresh, since notebooks/ may hold a learner's work."""

import nbformat
import pytest

from course_lib.kit.build import execute, sources
from course_lib.kit.lesson import solution_notebook, student_notebook
from course_lib.support.paths import course_root
from tests.browser.driver import find_chromium
from tests.notebooks.outputs import (
    assert_labs_are_pictures,
    assert_nothing_is_claimed,
    said,
    tagged,
)

each_lesson = pytest.mark.parametrize("source", sources(course_root()), ids=lambda path: path.stem)


@each_lesson
def test_the_shape_of_a_lesson(source):
    notebook = solution_notebook(source)
    nbformat.validate(notebook)
    assert len(tagged(notebook, "exercise:")) == len(tagged(notebook, "explains:")) > 0
    assert max(c.source.count("\n") for c in notebook.cells if c.cell_type == "code") < 20


@pytest.mark.slow
@pytest.mark.skipif(bool(find_chromium()), reason="The browser tests do this, in JupyterLab.")
@each_lesson
def test_an_untouched_student_notebook_runs_and_claims_nothing(source):
    assert_nothing_is_claimed(execute(student_notebook(source)))


@pytest.mark.slow
@each_lesson
def test_a_solution_passes_and_bears_out_its_prose(source):
    notebook = solution_notebook(source)
    claims = course_root() / "tests/notebooks" / f"claims_{source.name[:2]}.py"
    notebook.cells.append(nbformat.v4.new_code_cell(claims.read_text(encoding="utf-8")))
    execute(notebook)
    assert all("Passed" in said(cell) for cell in tagged(notebook, "exercise:"))
    assert not any(word in said(*notebook.cells) for word in ("Not your code", "FAIL", "Warning"))
    assert_labs_are_pictures(notebook)
    assert len(nbformat.writes(notebook).encode()) < 1_000_000
