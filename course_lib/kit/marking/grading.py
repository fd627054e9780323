"""Mark a whole export, and settle on one paper for each student and lesson."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path

from course_lib.exercises import Verdict
from course_lib.experiments.workers import hire
from course_lib.kit.course import exercises_of
from course_lib.kit.marking.reading import lesson_of, read_cells, written_answers
from course_lib.kit.marking.running import Conditions, Marks, mark
from course_lib.kit.submissions import Submission, submissions_in
from course_lib.support.progress import progress_bar


@dataclass
class Paper:
    student: str
    file: str
    number: str = ""
    is_late: bool = False
    lesson: str | None = None
    marks: Marks = field(default_factory=Marks)
    writing: list[tuple[str, str]] = field(default_factory=list)


def grade(
    export: Path, conditions: Conditions, workers: int, progress: bool = False
) -> list[Paper]:
    papers = []
    with (
        submissions_in(export) as found,
        hire(workers, None) as hired,
        progress_bar("marking", len(found), progress, unit="file") as bar,
    ):
        try:
            for paper in hired.each(_paper, [(each, conditions) for each in found]):
                papers.append(paper)
                bar.update()
        finally:
            conditions.stopping.set()  # so that Ctrl-C does not wait for those under way
    return _settled(papers)


def _paper(submission: Submission, conditions: Conditions) -> Paper:
    paper = Paper(submission.student, submission.file, submission.number, submission.is_late)
    try:
        cells, problem = read_cells(submission.read(), submission.file)
    except ValueError as fault:
        cells, problem = [], str(fault)
    if cells and (lesson := lesson_of(cells)):
        paper.lesson, paper.marks = lesson, mark(cells, lesson, conditions)
        paper.writing = written_answers(cells, lesson)
        if all(verdict.status == "not attempted" for verdict in paper.marks.verdicts.values()):
            paper.marks.note("No exercise was attempted. Was it saved before it was handed in?")
    paper.marks.note(problem or ("" if paper.lesson else "It is none of the course's lessons."))
    return paper


def _settled(papers: list[Paper]) -> list[Paper]:
    """Of two for one lesson, the better counts. An export's dates cannot say which came last."""
    lessons = Counter(paper.lesson for paper in papers if paper.lesson)
    by_student, settled = defaultdict(list), []
    for paper in papers:
        by_student[paper.student].append(paper)
    for own in by_student.values():
        rows = []
        for lesson in sorted({paper.lesson for paper in own if paper.lesson}):
            rivals = [paper for paper in own if paper.lesson == lesson]
            rows.append(best := max(reversed(rivals), key=lambda paper: paper.marks.score))
            for other in (paper for paper in rivals if paper is not best):
                best.writing += [each for each in other.writing if each not in best.writing]
                best.marks.note(
                    f"Two submissions: {best.file} counts, and {other.file} scored "
                    f"{other.marks.score}."
                )
        unread = [paper for paper in own if not paper.lesson]
        if not rows:  # a row of zeros, under the lesson that most of the class handed in
            usual = max(lessons, key=lessons.__getitem__, default=None)
            rows = [replace(own[0], lesson=usual, marks=Marks())]
            unmarked = Verdict("not attempted", "The notebook could not be read.")
            names = exercises_of(rows[0].lesson) if rows[0].lesson else ()
            rows[0].marks.verdicts = dict.fromkeys(names, unmarked)
        for paper in unread:
            rows[0].marks.note(f"{paper.file}: {paper.marks.problems[0]}")
        settled += rows
    return settled
