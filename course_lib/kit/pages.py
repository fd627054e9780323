"""Pages and spreadsheets in which people's text stays text."""

import csv
import io
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from typing import Any

from course_lib.support.files import write_atomically

STYLE = """
:root { color-scheme: light dark; font: 17px/1.5 system-ui, sans-serif; }
body { max-width: 58rem; margin: 2rem auto; padding: 0 1rem; }
table { border-collapse: collapse; margin: 1em 0; }
th, td { padding: 0.2em 0.7em; border-bottom: 1px solid #8884; text-align: left; }
pre, blockquote { margin: 0.5em 0; padding: 0.5em 0.8em; background: #8881; white-space: pre-wrap; }
pre, code { font-size: 0.88em; overflow-wrap: anywhere; }
img { max-width: 100%; height: auto; }
.passed { color: #009e73; } .failed { color: #d55e00; }
"""


class Html(str):
    """Text that is known to be markup. All other text is escaped."""


def tag(name: str, *content: Any, **attributes: Any) -> Html:
    """`tag("a", "next", href="b.html")`. Write `class_` for class."""
    marks = "".join(f' {key.rstrip("_")}="{escape(str(v))}"' for key, v in attributes.items())
    inside = "".join(part if isinstance(part, Html) else escape(str(part)) for part in content)
    return Html(f"<{name}{marks}>" if name == "img" else f"<{name}{marks}>{inside}</{name}>")


def table(header: Sequence[Any], rows: Iterable[Sequence[Any]], **attributes: Any) -> Html:
    body = (tag("tr", *(tag("td", cell) for cell in row)) for row in rows)
    return tag("table", tag("tr", *(tag("th", cell) for cell in header)), *body, **attributes)


def write_page(path: Path, title: str, *body: Any, style: str = "") -> None:
    meta = Html('<meta charset="utf-8"><meta name="viewport" content="width=device-width">')
    head = tag("head", meta, tag("title", title), tag("style", Html(STYLE + style)))
    page = f"<!doctype html>\n{tag('html', head, tag('body', *body), lang='en')}\n"
    write_atomically(path, page.encode(errors="replace"))


def write_csv(path: Path, header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """With a byte-order mark, without which Excel garbles accents."""
    text = io.StringIO()
    csv.writer(text).writerows([map(_inert, row) for row in (header, *rows)])
    write_atomically(path, text.getvalue().encode("utf-8-sig", errors="replace"))


def _inert(cell: Any) -> Any:
    is_formula = isinstance(cell, str) and cell.lstrip()[:1] in set("=+-@")
    return f"'{cell}" if is_formula else cell
