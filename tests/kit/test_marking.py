import csv
import io
import json
import subprocess
import sys
import unicodedata
import zipfile

import pytest

from course_lib.kit import progress, submissions
from course_lib.kit.course import LESSONS, blank_notebook, exercises_of
from course_lib.kit.marking.reading import lesson_of, read_cells, written_answers
from course_lib.kit.marking.running import Conditions, mark
from course_lib.kit.submissions import submissions_in
from course_lib.support.paths import course_root
from tests.kit.papers import KINDS, LESSON, adding, edited, mutate_is, worked

POSSIBLE = len(exercises_of(LESSON))


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def grade(folder, *arguments):
    command = [sys.executable, "-m", "course_lib", "grade", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")


def cells_of(notebook):
    return read_cells(json.dumps(notebook).encode(), "x")[0]


@pytest.mark.slow
def test_a_class_with_every_kind_of_trouble_is_marked(tmp_path):
    files = {
        f"{kind}_{i}_assignsubmission_file_/a.ipynb": KINDS[kind][0]()
        for i, kind in enumerate(KINDS)
    }
    answer = adding("I think <script>alert(1)</script>", "markdown")
    files |= {
        "=1+1 <b>_90_assignsubmission_file_/renamed.txt": edited(answer),
        unicodedata.normalize("NFD", "Été_91_assignsubmission_file_/b.ipynb"): edited(),
        "Été_91_assignsubmission_file_/c.ipynb": edited(mutate_is("return genes")),
        "Été_91_assignsubmission_file_/d.ipynb": json.dumps(worked("00")),
        "printed_92_assignsubmission_file_/a.pdf": b"%PDF-1.7 \xff\x00",
    }
    result = grade(tmp_path, zipped(tmp_path / "class.zip", files), "--memory", "1024")
    assert result.returncode == 0, result.stderr
    table = list(csv.DictReader(io.StringIO((tmp_path / "grades.csv").read_text("utf-8-sig"))))
    assert list(table[0])[:5] == ["student", "lesson", "score", "possible", "is_safe"]
    rows = {row["student"]: row for row in table if row["lesson"] == LESSON}
    expected = {kind: each[1:] for kind, each in KINDS.items()}
    expected |= {
        "'=1+1 <b>": (0, ""),
        "Été": (0, "Two submissions"),
        "printed": (None, "not a note"),
    }
    assert (rows.keys(), len(table)) == (expected.keys(), len(expected) + 1)
    for student, (lost, cause) in expected.items():
        row = rows[student]
        assert int(row["score"]) == (0 if lost is None else POSSIBLE - lost), row
        assert cause in row["problems"] and bool(cause) == bool(row["problems"]), row

    page = (tmp_path / "grades-feedback/_1_1 _b_.html").read_text("utf-8")
    summary = (tmp_path / "grades-summary.html").read_text("utf-8")
    assert "<blockquote>I think &lt;script&gt;" in page and page.count("<blockquote>") == 1
    assert rows["printed"]["id"] == "92" and "syntax error (1)" in summary
    assert "<blockquote>I think &lt;script&gt;" in summary
    assert "endless loop (1)" in summary and "=1+1 &lt;b&gt;" in summary
    assert "would be overwritten" in grade(tmp_path, "class.zip").stderr


@pytest.mark.slow
@pytest.mark.parametrize("lesson", LESSONS)
def test_a_solution_earns_full_marks(lesson):
    marks = mark(cells_of(worked(lesson)), lesson, Conditions(seed=1234))
    assert (marks.score, marks.problems) == (len(exercises_of(lesson)), []), marks


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_lesson_is_told_from_the_content(lesson):
    assert lesson_of(cells_of(blank_notebook(lesson))) == lesson


@pytest.mark.parametrize("lesson", LESSONS)
def test_each_written_answer_is_found_under_a_question_that_has_a_rubric(lesson):
    text = json.dumps(blank_notebook(lesson)).replace("*Double-click here, and", "I will")
    found = written_answers(cells_of(json.loads(text)), lesson)
    notes = (course_root() / "docs/teaching-notes.md").read_text("utf-8")
    assert [question[:10] for question, _ in found] == ["Question 1", "Question 2"]
    assert all(f"| {question[12:]} |" in notes for question, _ in found)


def test_the_list_of_lessons_is_complete():
    assert list(LESSONS) == sorted(p.stem for p in course_root().glob("solutions/src/[0-9]*.py"))


@pytest.mark.parametrize(
    "names",
    [
        {"oneé_123_4567_02_x.ipynb": "oneé", "two_LATE_124_4568_a-1.ipynb": "two"},
        {"same_123_456_a.ipynb": "same (123)", "same_124_457_a.ipynb": "same (124)"},
        {
            "all/A B_7_assignsubmission_file/a.ipynb": "A B",
            "all/C_8_assignsubmission_file_a.ipynb": "C",
        },
        {"class/one/notebooks/a.ipynb": "one", "class/two/a.ipynb": "two"},
        {f"one_{LESSON} (1).ipynb": "one", "two.ipynb.txt": "two", "-3.ipynb": "-3"},
        {f"one/{LESSON}.ipynb": "one", "one/00_start_here.ipynb": "one"},
        {"../../up.ipynb": "up", "/root.ipynb": "root"},
    ],
)
def test_whose_file_is_which(tmp_path, names):
    junk = {"__MACOSX/._a.ipynb": "", "x/.ipynb_checkpoints/a.ipynb": "", ".DS_Store": ""}
    with submissions_in(zipped(tmp_path / "a.zip", dict.fromkeys(names, "{}") | junk)) as found:
        assert {each.file: each.student for each in found} == names
        assert [each.is_late for each in found] == ["LATE" in each.file for each in found]
    assert [path.name for path in tmp_path.iterdir()] == ["a.zip"]


def test_a_students_own_zip_is_opened(tmp_path):
    (tmp_path / "class").mkdir()
    for student in ("one_123_456_work", "two_124_457_work"):
        zipped(tmp_path / f"class/{student}.zip", {"notebooks/a.ipynb": student})
    with submissions_in(tmp_path / "class") as found:
        assert [(each.student, each.read()[:3]) for each in found] == [
            ("one", b"one"),
            ("two", b"two"),
        ]


def test_a_zip_cannot_unpack_past_the_limits(tmp_path, monkeypatch):
    export = zipped(tmp_path / "a.zip", {"big.ipynb": " " * 5000, "small.ipynb": "{}"})
    monkeypatch.setattr(submissions, "MAX_FILE_BYTES", 1000)
    with (
        submissions_in(export) as (big, small),
        pytest.raises(ValueError, match="over 1,000 bytes"),
    ):
        assert small.read() == b"{}"
        big.read()
    monkeypatch.setattr(submissions, "MAX_UNPACKED_BYTES", 4000)
    with pytest.raises(ValueError, match="unpacks to over"), submissions_in(export):
        pass


def test_progress_is_read_from_saved_notebooks(tmp_path):
    text = (course_root() / f"solutions/{LESSON}.ipynb").read_text("utf-8")
    (tmp_path / f"{LESSON}.ipynb").write_text(text.replace("Passed.", "Not yet.", 2), "utf-8")
    (tmp_path / "07_alpha_beta.ipynb").write_text("{")
    (tmp_path / "00_start_here.ipynb").write_text(json.dumps(blank_notebook("00_start_here")))
    table = progress(tmp_path)
    assert table.loc[LESSON].tolist()[1:] == [POSSIBLE - 1, POSSIBLE, "fitness"]
    assert table["exercises"].iloc[[0, -1]].tolist() == ["·", "cannot be read"]
