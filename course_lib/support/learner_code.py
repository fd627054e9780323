"""Running a learner's code: what it printed, and which of their own lines went wrong."""

import io
import linecache
import re
import statistics
import sysconfig
import traceback
from pathlib import Path

from course_lib.support.watchdog import TooSlow

_LIBRARIES = (
    str(Path(__file__).resolve().parents[1]),
    sysconfig.get_path("stdlib"),
    "<frozen",
)

_ADVICE = {
    "arrays can be converted to Python scalars": (
        "(A whole array went where one number was needed. On arrays, use NumPy, not math.)"
    ),
    "tuple indices must be integers or slices, not str": "(Use a dot: thing.name.)",
    "gufunc signature": "(The two sides of @ do not fit. Are they in the right order?)",
}

_ARRAY_ADVICE = (  # by what the learner's line holds
    (
        r"sort|\b(max|min)\(",
        "Pairs of (score, array) compare arrays when scores tie: use np.argsort.",
    ),
    (r"\b(and|or|not)\b|[&|]", "On arrays, write & and |, with brackets round each comparison."),
    ("", "Did you mean one cell of it? Print its .shape to see what you have."),
)

# Everything that their code can raise, except the Interrupt button.
FAULTS = (Exception, SystemExit, TooSlow)


class Printout(io.TextIOBase):
    """Stands in for stdout, and keeps only the start, so a print in a loop cannot flood a page."""

    def __init__(self, limit: int = 400) -> None:
        self.text, self.limit = "", limit

    def write(self, text: str) -> int:
        self.text += text[: self.limit - len(self.text)]
        return len(text)


def what_happened(fault: BaseException) -> str:
    if isinstance(fault, TooSlow):
        return "It ran for too long, so it was stopped. Is there a loop that never ends?"
    if isinstance(fault, RecursionError):
        return "It keeps calling itself and never stops (RecursionError)."
    if isinstance(fault, SystemExit):
        return "It called exit(). To leave a function, use return."
    if "truth value of an array" in str(fault):
        cure = next(text for sign, text in _ARRAY_ADVICE if re.search(sign, their_line(fault)))
        return f"ValueError: a whole array was used as one True or False. {cure}"
    advice = (text for symptom, text in _ADVICE.items() if symptom in str(fault))
    return " ".join([f"{type(fault).__name__}: {str(fault).strip()[:500]}", *advice])


def their_line(fault: BaseException) -> str:
    """The learner's own line where it happened, or "" if none of their code was running."""
    theirs = [
        (frame.f_code, line or frame.f_code.co_firstlineno)  # a loop's jump may have no line
        for frame, line in traceback.walk_tb(fault.__traceback__)
        if _is_theirs(frame.f_code.co_filename)
    ]
    if not theirs:
        return ""
    code, line = statistics.mode(theirs) if isinstance(fault, RecursionError) else theirs[-1]
    source = linecache.getline(code.co_filename, line).strip()
    return f"In your {code.co_qualname.split('.<')[0]}, line {line}:  {source}"


def _is_theirs(file: str) -> bool:
    is_installed = not {"site-packages", "dist-packages"}.isdisjoint(Path(file).parts)
    return not (is_installed or file.startswith(_LIBRARIES) or file.endswith((".pyx", ".pxi")))
