"""Stored files: versioned, written whole or not at all, and read however they were saved."""

import codecs
import contextlib
import io
import json
import os
import tempfile
import tomllib
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

MAX_TEXT_BYTES = 10_000_000

FilePath = str | os.PathLike[str]
Parsed = TypeVar("Parsed")


class Damaged(ValueError):
    """Unlike a file of another kind or of a newer version, which is sound."""


def write_atomically(path: FilePath, content: bytes, backup: Path | None = None) -> None:
    """After a crash the file is the old one or the new one, never a part of either.

    With `backup`, the old one is moved there, but only once the new one is safely on disk.
    """
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if backup and path.exists():
            path.replace(backup)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The system holds the lock, so it goes with the process, however that ends."""
    import filelock

    lock = filelock.FileLock(folder / ".lock", blocking=False)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except filelock.Timeout:
        raise ValueError(
            f"Another run is using {folder} now. Stop that one, or choose another folder."
        ) from None
    except OSError as error:
        raise ValueError(f"Cannot write in {folder}: {error.strerror}. Choose another.") from None
    try:
        yield
    finally:
        lock.release()


def check_writable(path: Path) -> None:
    """Before long work, and not after it."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise ValueError(f"Cannot write {path}: {error.strerror}. Choose another place.") from None


def remove_drafts(folder: Path) -> None:
    """Those that a killed writer left. Nobody else may be writing there."""
    for draft in folder.glob(".*.[0-9]*.tmp"):
        draft.unlink(missing_ok=True)


def unused_name(path: Path) -> Path:
    """`path`, or else the first of name-2.ext, name-3.ext... that is free."""
    candidate, copy = path, 1
    while candidate.exists():
        copy += 1
        candidate = path.with_stem(f"{path.stem}-{copy}")
    return candidate


def read_text(path: FilePath, limit: int = MAX_TEXT_BYTES) -> str:
    """A small text file, in any encoding and with any line ending that an editor may choose."""
    try:
        with Path(path).open("rb") as file:
            raw = b""
            # In pieces, since one read would set aside room for the whole limit.
            while len(raw) <= limit and (piece := file.read(len(raw) + 4096)):
                raw += piece
    except OSError as error:
        raise ValueError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    return decoded(raw, path, limit)


def decoded(raw: bytes, name: FilePath, limit: int = MAX_TEXT_BYTES) -> str:
    if len(raw) > limit:
        raise ValueError(f"{name} is over {limit:,} bytes. Is it the right file?")
    utf16 = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = raw.decode("utf-16" if utf16 else "utf-8-sig")
    except UnicodeDecodeError:
        text = raw.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def parse_file(
    path: FilePath, parse: Callable[[str], Parsed], limit: int = MAX_TEXT_BYTES
) -> Parsed:
    """`parse` of a text file. Its ValueError gains the file's name."""
    text = read_text(path, limit)
    try:
        return parse(text)
    except ValueError as fault:
        raise ValueError(f"Cannot read {path}. {fault}") from None


def read_settings(path: FilePath) -> dict[str, Any]:
    """Names and values from a TOML or JSON file, told apart by content."""
    text = read_text(path)
    if not text.strip():
        raise ValueError(f"{path} is empty. Write a setting in it, such as population = 50")
    is_json = text.lstrip().startswith(("{", "//"))
    try:
        return json.loads(text) if is_json else tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        example = '{"population": 50}' if is_json else 'population = 50 or selection = "rank"'
        raise ValueError(
            f"Cannot read {path} as {'JSON' if is_json else 'TOML'}: {error}. "
            f"Write settings like this: {example}"
        ) from None


def save_json(path: FilePath, kind: str, version: int, content: Mapping[str, Any]) -> None:
    text = json.dumps({"format": kind, "version": version, **content}, indent=1, ensure_ascii=False)
    write_atomically(path, f"{text}\n".encode())


def load_json(path: FilePath, kind: str, version: int) -> dict[str, Any]:
    text = read_text(path)
    try:
        content = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise _damaged(path, kind, error) from None
    return _checked(path, content, kind, version)


def save_npz(
    path: FilePath,
    kind: str,
    version: int,
    content: Mapping[str, Any],
    *,
    packed: bool = False,
    backup: Path | None = None,
) -> None:
    """Arrays are stored as arrays, and everything else in a JSON header."""
    arrays: dict[str, Any] = {k: v for k, v in content.items() if isinstance(v, np.ndarray)}
    rest = {key: value for key, value in content.items() if key not in arrays}
    header = json.dumps({"format": kind, "version": version, "arrays": [*arrays], **rest}).encode()
    buffer, save = io.BytesIO(), np.savez_compressed if packed else np.savez
    save(buffer, header=np.frombuffer(header, np.uint8), allow_pickle=False, **arrays)
    write_atomically(path, buffer.getvalue(), backup)


def load_npz(path: FilePath, kind: str, version: int) -> dict[str, Any]:
    try:
        with Path(path).open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as saved:
            if saved.zip is None or saved.zip.testzip():
                raise ValueError("its checksum is wrong")
            arrays = dict(saved)
        header = json.loads(arrays.pop("header").tobytes())
        if set(header.pop("arrays", arrays)) != set(arrays):
            raise ValueError("an array is missing")
    except Exception as error:  # zipfile has a different one for each byte that can go wrong
        raise _damaged(path, kind, error) from None
    return _checked(path, header, kind, version) | arrays


def _damaged(path: FilePath, kind: str, cause: object) -> Damaged:
    return Damaged(f"{path} is damaged, or is not a {kind} ({cause}). Use another copy.")


def _checked(path: FilePath, content: Any, kind: str, version: int) -> dict[str, Any]:
    if not isinstance(content, dict) or not isinstance(content.get("version"), int):
        raise _damaged(path, kind, "it has no format version")
    if content.get("format") != kind:
        raise ValueError(f"{path} has the format {content.get('format')!r:.40}, not {kind!r}.")
    if content["version"] > version:
        raise ValueError(
            f"{path} is format version {content['version']!s:.9}, and this release reads up to "
            f"{version}. Update Game AI Lab to open it."
        )
    return content
