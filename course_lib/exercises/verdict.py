"""What a check found, and how that is shown."""

import contextlib
import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from IPython.core.getipython import get_ipython
from IPython.display import display

from course_lib.views.style import GREEN, SKY, VERMILION

Status = Literal["passed", "failed", "not attempted"]
_LOOKS = {
    "passed": ("✓ Passed.", GREEN),
    "failed": ("✗ Not yet.", VERMILION),
    "not attempted": ("○ Not attempted.", SKY),
}


class Mistake(Exception):
    """Raised by a check. `name` is the kind of mistake, and `evidence` is the failing case."""

    def __init__(self, name: str, message: str, evidence: str = "") -> None:
        super().__init__(message)
        self.name, self.message, self.evidence = name, message, evidence


@contextlib.contextmanager
def reworded(symptom: str, message: str) -> Iterator[None]:
    """Where one exercise knows the likely cause of a general fault, it can say that instead."""
    try:
        yield
    except Mistake as mistake:
        if symptom in mistake.message:
            mistake.message = message
        raise


@dataclass(frozen=True)
class Verdict:
    status: Status
    message: str
    mistake: str = ""
    evidence: str = ""

    def __bool__(self) -> bool:
        return self.status == "passed"

    def show(self) -> None:
        title, colour = _LOOKS[self.status]
        notice(title, self.message, self.evidence, colour)


def notice(title: str, message: str, evidence: str = "", colour: str = SKY) -> None:
    """A short boxed message. All of it is escaped, because a learner's values are in it."""
    plain = f"{title} {message}\n{evidence}".strip()
    box = f"border-left:4px solid {colour};background:{colour}1f;padding:6px 12px"
    block = "margin:6px 0 0;background:none;white-space:pre-wrap"
    details = f'<pre style="{block}">{html.escape(evidence)}</pre>' if evidence else ""
    words = re.sub("`(.+?)`", r"<code>\1</code>", html.escape(message))
    text = f"<b>{html.escape(title)}</b> {words}"
    show_rich(
        plain, "text/html", f'<div class="mathjax_ignore" style="{box}">{text}{details}</div>'
    )


def show_rich(plain: str, mimetype: str, rich: str) -> None:
    if get_ipython():
        display({"text/plain": plain, mimetype: rich}, raw=True)
    else:
        print(plain)
