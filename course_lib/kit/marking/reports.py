"""What marking leaves: a spreadsheet, a page for each student, and a summary of the class."""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from course_lib.kit.marking.grading import Paper
from course_lib.kit.pages import Html, table, tag, write_csv, write_page

SIGNS = {"passed": "✓", "failed": "✗", "not attempted": "○"}


def places(out: Path) -> tuple[Path, Path, Path]:
    """The spreadsheet, the summary, and the folder of feedback."""
    return out, out.with_name(f"{out.stem}-summary.html"), out.with_name(f"{out.stem}-feedback")


def write_reports(papers: list[Paper], out: Path, seed: int) -> None:
    _, summary, folder = places(out)
    by_lesson = sorted(papers, key=lambda paper: paper.lesson or "")
    names = list(dict.fromkeys(name for paper in by_lesson for name in paper.marks.verdicts))
    header = ["student", "lesson", "score", "possible", *names, "problems", "id", "late"]
    write_csv(out, header, (_row(paper, names) for paper in papers))

    pages: dict[str, str] = {}
    for student, own in itertools.groupby(papers, lambda paper: paper.student):
        pages[student] = _file_name(student, set(map(str.casefold, pages.values())))
        body = (part for paper in own for part in _feedback(paper))
        write_page(folder / pages[student], student, tag("h1", student), *body)
    links = {student: quote(f"{folder.name}/{page}") for student, page in pages.items()}
    sections = (
        part
        for lesson, some in itertools.groupby(by_lesson, lambda paper: paper.lesson)
        for part in _summary(lesson, list(some), links)
    )
    repeat = tag("p", f"To mark on the same cases again, use --seed {seed}.")
    write_page(summary, "Class summary", tag("h1", "Class summary"), *sections, repeat)


def _row(paper: Paper, names: list[str]) -> list[object]:
    marks, verdicts = paper.marks, paper.marks.verdicts
    each = (int(bool(verdicts[name])) if name in verdicts else "" for name in names)
    problems = " | ".join(" ".join(problem.split()) for problem in marks.problems)
    extra = problems, paper.number, "late" * paper.is_late
    return [paper.student, paper.lesson or "", marks.score, len(verdicts), *each, *extra]


def _file_name(student: str, taken: set[str]) -> str:
    stem = re.sub(r"[^\w -]+", "_", student).strip(" -")[:60] or "_"
    stem += "_" * bool(re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", stem))  # Windows' own
    names = (f"{stem}{f'-{n}' if n > 1 else ''}.html" for n in itertools.count(1))
    return next(name for name in names if name.casefold() not in taken)


def _feedback(paper: Paper) -> Iterator[Html]:
    marks = paper.marks
    yield tag("h2", f"{paper.lesson or 'No lesson'}: {marks.score} of {len(marks.verdicts)}")
    yield tag("ul", *(tag("li", problem, class_="failed") for problem in marks.problems))
    for name, verdict in marks.verdicts.items():
        yield tag("h3", f"{SIGNS[verdict.status]} {name}", class_=verdict.status)
        is_blank = verdict.status == "not attempted"
        yield tag("p", "No answer was found." if is_blank else verdict.message)
        if verdict.evidence:
            yield tag("pre", verdict.evidence)
    yield tag("h3", "Written answers, for a person to read")
    for heading, text in paper.writing:
        yield tag("p", tag("b", heading))
        yield tag("blockquote", text)
    if not paper.writing:
        yield tag("p", "None.")


def _summary(lesson: str | None, papers: list[Paper], links: dict[str, str]) -> Iterator[Html]:
    mean = sum(paper.marks.score for paper in papers) / len(papers)
    yield tag("h2", f"{lesson or 'No lesson'}: {len(papers)} students, with a mean of {mean:.1f}")
    rows = []
    for name in papers[0].marks.verdicts:
        verdicts = [paper.marks.verdicts[name] for paper in papers]
        statuses = Counter(verdict.status for verdict in verdicts)
        mistakes = Counter(verdict.mistake for verdict in verdicts if verdict.mistake)
        named = ", ".join(f"{mistake} ({count})" for mistake, count in mistakes.most_common())
        rows.append([name, *map(statuses.__getitem__, SIGNS), named])  # type: ignore[arg-type]
    yield table(["exercise", *SIGNS, "by which mistake"], rows)
    students = (
        [
            tag("a", p.student, href=links[p.student]),
            p.marks.score,
            len(p.writing),
            " ".join(p.marks.problems)[:160],
        ]
        for p in papers
    )
    yield table(["student", "score", "written answers", "problems"], students)
    answers: dict[str, list[str]] = defaultdict(list)
    for paper in papers:
        for question, text in paper.writing:
            answers[question] += tag("b", paper.student), tag("blockquote", text)
    for question, written in sorted(answers.items()):
        yield tag("details", tag("summary", f"{question} ({len(written) // 2} answers)"), *written)
