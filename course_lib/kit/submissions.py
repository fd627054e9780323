"""Whose file is which, in a folder or a zip as Canvas or Moodle export it.

A zip is only ever read into memory, so no name inside it can say where to write.
"""

import contextlib
import io
import re
import unicodedata
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from course_lib.kit.course import LESSONS

MAX_FILES, MAX_FILE_BYTES, MAX_UNPACKED_BYTES = 20_000, 100_000_000, 2_000_000_000
JUNK = re.compile(r"\.[^.].*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini")
MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_.*", re.DOTALL)
CANVAS = re.compile(r"(?:(?P<name>.+?)_)??(?:(?:LATE|late)_)?(?P<id>\d{3,})_\d{3,}_.+", re.DOTALL)
COPY = re.compile(r"( \(\d+\)|-Copy\d+|[ _-]copy|-\d)+$", re.IGNORECASE)
LESSON = re.compile("|".join(LESSONS))

Parts = tuple[str, ...]


@dataclass(frozen=True)
class Submission:
    student: str
    file: str  # its path in the export
    size: int
    _open: Callable[[], IO[bytes]]
    number: str = ""  # the student's, in Canvas or Moodle

    @property
    def is_late(self) -> bool:
        """Only Canvas says."""
        return bool(re.search(r"(?i)(^|[/_])late_\d{3,}_\d{3,}_", self.file))

    def read(self) -> bytes:
        too_big = f"It is over {MAX_FILE_BYTES:,} bytes. Clear its outputs, and hand it in again."
        if self.size > MAX_FILE_BYTES:
            raise ValueError(too_big)
        try:
            with self._open() as file:
                return file.read(self.size)
        except Exception as fault:  # zipfile has a different one for each byte that can go wrong
            raise ValueError(f"It cannot be read ({fault}).") from None


@contextlib.contextmanager
def submissions_in(path: Path) -> Iterator[list[Submission]]:
    """In order of student. Two students with one name are told apart by their numbers."""
    with contextlib.ExitStack() as held:
        if path.is_dir():
            files = (f for f in sorted(path.rglob("*")) if f.is_file() and not f.is_symlink())
            found = [_on_disk(file, file.relative_to(path).as_posix()) for file in files]
        elif zipfile.is_zipfile(path):
            try:
                found = list(_members(held.enter_context(zipfile.ZipFile(path)), ""))
            except (zipfile.BadZipFile, ValueError, NotImplementedError) as fault:
                raise ValueError(f"{path} is damaged ({fault}). Download it again.") from None
        elif path.is_file() and path.suffix.lower() != ".zip":
            found = [_on_disk(path, path.name)]
        else:
            raise ValueError(
                f"{path} is not a folder, or a whole zip. Check it, or download it again."
            )
        found = _within_limits(path, found)
        found = _within_limits(path, [inner for each in found for inner in _unzipped(each)])
        if not found:
            raise ValueError(
                f"There are no files in {path}. Give the export, as a folder or a zip."
            )
        yield sorted(_named(found), key=lambda each: (each.student.casefold(), each.file))


def _on_disk(file: Path, name: str) -> Submission:
    name = name.encode(errors="replace").decode()  # a name on disk may be in no known encoding
    return Submission("", name, file.stat().st_size, lambda: file.open("rb"))


def _members(archive: zipfile.ZipFile, prefix: str) -> Iterator[Submission]:
    for member in archive.infolist():
        name = member.filename.replace("\\", "/")
        if not member.flag_bits & 0x800:  # many programs write UTF-8, and do not say so
            with contextlib.suppress(UnicodeError):
                name = name.encode("cp437").decode()
        if not name.endswith("/"):
            yield Submission("", prefix + name, member.file_size, partial(archive.open, member))


def _within_limits(path: Path, found: list[Submission]) -> list[Submission]:
    found = [each for each in found if not any(map(JUNK.fullmatch, _parts(each)))]
    if len(found) > MAX_FILES or sum(each.size for each in found) > MAX_UNPACKED_BYTES:
        raise ValueError(
            f"{path} holds over {MAX_FILES:,} files, or unpacks to over {MAX_UNPACKED_BYTES:,} "
            "bytes. Take out what is not a submission, or split it."
        )
    return found


def _unzipped(each: Submission) -> list[Submission]:
    """A student's own zip is opened, if it is of a fair size. A zip inside that one is not."""
    if each.file.lower().endswith(".zip"):
        with contextlib.suppress(ValueError, zipfile.BadZipFile, NotImplementedError):
            inner = list(_members(zipfile.ZipFile(io.BytesIO(each.read())), f"{each.file[:-4]}/"))
            if 0 < len(inner) < MAX_FILES // 10 and sum(x.size for x in inner) <= MAX_FILE_BYTES:
                return inner
    return [each]


def _parts(each: Submission) -> Parts:
    parts = PurePosixPath(unicodedata.normalize("NFC", each.file)).parts
    return tuple(part for part in parts if part.strip("/.")) or ("unnamed",)


def _named(found: list[Submission]) -> list[Submission]:
    paths, wrappers = [_parts(each) for each in found], 0
    while all(len(p) > wrappers + 1 and p[wrappers] == paths[0][wrappers] for p in paths):
        wrappers += 1
    owners = [_owner(path, wrappers) for path in paths]
    numbers = defaultdict(set)
    for name, number in owners:
        numbers[name].add(number)
    names = (
        f"{name} ({number})" if len(numbers[name]) > 1 and number else name
        for name, number in owners
    )
    return [
        replace(each, student=name, number=number)
        for each, name, (_, number) in zip(found, names, owners, strict=True)
    ]


def _owner(path: Parts, wrappers: int) -> tuple[str, str]:
    """A name and a number. Failing an export's pattern, the folder's name, or else the file's."""
    for pattern, parts in ((MOODLE, path), (CANVAS, path[max(wrappers - 1, 0) :][::-1])):
        for part in parts:
            if known := pattern.fullmatch(part):
                return known["name"] or known["id"], known["id"]
    if len(path) > wrappers + 1:
        return path[wrappers], ""
    stem = re.sub(r"(\.(ipynb|json|txt|py|pdf|html|zip|docx))+$", "", path[-1], flags=re.IGNORECASE)
    name = LESSON.sub("", COPY.sub("", stem)).strip(" _")
    name = name.strip(" _-") if LESSON.search(stem) else name
    folders = [part for part in path[:-1] if part != "notebooks"]
    return name or (folders[-1] if folders else stem), ""
