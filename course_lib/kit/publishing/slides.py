"""A short deck for each lesson: its question, figures, exercises, predictions and recap."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import nbformat

from course_lib.kit.build import sources
from course_lib.kit.lesson import student_notebook
from course_lib.kit.pages import Html, tag, write_page
from course_lib.kit.publishing import rendering

MAX_FIGURES = 2  # from each section
STYLE = """
html { scroll-snap-type: y mandatory; font-size: min(3.9vh, 2.4vw); }
body { max-width: none; margin: 0; padding: 0; counter-reset: slide; }
section { box-sizing: border-box; height: 100vh; padding: 4vh 7vw; scroll-snap-align: start;
  display: flex; flex-direction: column; justify-content: center; position: relative;
  overflow: auto; break-after: page; }
section::after { counter-increment: slide; content: counter(slide); position: absolute;
  right: 2vw; bottom: 2vh; opacity: 0.5; font-size: 0.7em; }
h1 { font-size: 2.4em; margin: 0; } h2 { margin: 0 0 0.5em; color: #0072b2; }
p, ul { margin: 0.4em 0; }
section > img { min-height: 0; flex: 1; object-fit: contain; }
"""
KEYS = """
addEventListener("keydown", (event) => {
  const way = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
  if (way) scrollBy(0, way * innerHeight);
});
"""


def build_slides(root: Path, folder: Path, lessons: Sequence[str] = ()) -> Iterator[Path]:
    """The words are the student's, so no answer is shown. The figures are the built solution's."""
    for source in sources(root, lessons):
        notebook, deck = student_notebook(source), folder / f"{source.stem}.html"
        if not (solved := root / f"solutions/{source.stem}.ipynb").exists():
            raise ValueError(f"{solved} is missing, and has the figures. Run `gamelab build`.")
        ran = {cell.id: cell for cell in nbformat.read(solved, 4).cells}
        slides = (tag("section", *parts) for parts in _slides(notebook, ran))
        title, style = rendering.title_of(notebook), rendering.STYLE + STYLE
        write_page(deck, title, *slides, tag("script", Html(KEYS)), style=style)
        yield deck


def _slides(notebook: Any, ran: dict[str, Any]) -> Iterator[list[Html]]:
    opening = _paragraphs(notebook.cells[0].source)[1]
    question = re.match(r"\*\*(.+?)\*\*", opening, re.DOTALL)
    yield [
        tag("h1", rendering.title_of(notebook)),
        rendering.prose(question[1] if question else opening),
    ]
    heading, figures = rendering.title_of(notebook), 0
    for cell in notebook.cells[1:]:
        for picture in rendering.pictures(ran.get(cell.id, {})):
            if (figures := figures + 1) <= MAX_FIGURES:
                yield [tag("h2", heading), picture]
        sections = (
            re.split(r"^## (.*)\n", cell.source, flags=re.M)
            if cell.cell_type == "markdown"
            else [""]
        )
        for i, text in enumerate(sections):
            if i % 2:
                heading, figures = text, 0
            elif points := _points(_paragraphs(text), is_opening=i > 0):
                yield [tag("h2", heading), rendering.prose("\n\n".join(points))]


def _paragraphs(text: str) -> list[str]:
    text = re.sub(r"<details>.*?</details>", "", text, flags=re.DOTALL)
    return [paragraph for paragraph in re.split(r"\n{2,}", text.strip()) if paragraph]


def _points(paragraphs: list[str], is_opening: bool) -> list[str]:
    """A section's first paragraph, and whatever a class would be asked to look at or to do."""
    if predictions := [each for each in paragraphs if re.match(r"\*\*\d\.\*\*", each)]:
        return predictions
    wanted = ("$$", "**Exercise", "- **You will")
    return [each for i, each in enumerate(paragraphs) if each.startswith(wanted) or i < is_opening]
