"""Read a file as text, however an editor saved it, or replace one. Nothing here knows puzzles."""

import os
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from math import ceil, inf
from pathlib import Path
from typing import NamedTuple

from ..._engine.errors import OhHellError

MAX_BYTES = 32_000_000

# With more code pages to choose from, short Western titles such as "Déjà vu" are garbled.
# The last takes any bytes at all.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
_MOST_CHAOS = 0.2  # charset-normalizer's own bar for a reading that looks like words.
_NOT_TEXT = {
    b"PK\x03\x04": "a Word document, a spreadsheet or a zip archive",
    b"\xd0\xcf\x11\xe0": "a Word document or a spreadsheet",
    b"{\\rtf": "rich text",
    b"%PDF": "a PDF",
    b"\x1f\x8b": "a compressed archive",
}
_SAVE_AGAIN = "Save it as UTF-8, in plain text."
_READ_AS_WESTERN = (
    "This is not in Unicode, so it was read as Western text (Windows-1252). "
    "If any letters look wrong, save it as UTF-8 and open it again."
)

_listener: ContextVar[Callable[[str], object]] = ContextVar("listener")


class Decoded(NamedTuple):
    """Some bytes as text, and how far that can be trusted."""

    text: str
    is_unicode: bool
    is_garbled: bool


def shown(source: object) -> str:
    """Show a file's name or path inside a message, on one line."""
    name = str(source)
    unjoined = name.replace("\N{ZWNJ}", "").replace("\N{ZWJ}", "")  # Persian is spelt with them.
    return name if unjoined.isprintable() else ascii(name)


def typed_path(text: str) -> Path:
    """Expand a leading ~ if it names a home folder. pathlib's own way raises an error if not."""
    return Path(text if "\0" in text else os.path.expanduser(text))  # noqa: PTH111


def read_text(path: Path) -> str:
    """Read a file of text."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:  # A path with a null character gives a ValueError.
        raise unreadable(path, error) from None
    return decode(data, shown(path))


def stamp(file: Path) -> tuple[int, int, int] | None:
    """It differs for each version of a file, and is None if there is no file."""
    with suppress(FileNotFoundError, NotADirectoryError):
        status = file.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns
    return None


@contextmanager
def draft_of(file: Path, mode: int = 0o666) -> Iterator[Path]:
    """An empty file to write, which then takes this one's place. No failure leaves half a file."""
    draft = file.with_name(f"{file.stem[:50]}.{os.urandom(4).hex()}.part")
    draft.touch(mode)
    try:
        yield draft
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


def unreadable(path: object, error: Exception) -> OhHellError:
    """Say why a file or a folder would not open."""
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return OhHellError(f"{shown(path)}: There is no such file or folder. Check the path.")
    reason = getattr(error, "strerror", None) or error
    return OhHellError(
        f"{shown(path)}: This cannot be read ({reason}). Check the path and its permissions."
    )


def check_limit(count: int, limit: int, unit: str, source: str) -> None:
    """Refuse more than can be read in good time."""
    if count > limit:
        raise OhHellError(
            f"{source}: This is over the limit of {limit:,} {unit}. "
            "Split it, and open one part at a time."
        )


def check_size(size: int, source: str) -> None:
    """Refuse too many bytes."""
    check_limit(ceil(size / 10**6), MAX_BYTES // 10**6, "MB", source)


def decode(data: bytes, source: str, *, may_be_damaged: bool = False) -> str:
    """The text of a user's file, which `source` names. If it was not Unicode, the user is told.

    >>> decode('name = "Zoë"'.encode("utf-16"), "a file")
    'name = "Zoë"'
    """
    check_size(len(data), source)
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise OhHellError(f"{source}: This is {kind}. {_SAVE_AGAIN}")
    text, is_unicode, is_garbled = likeliest_text(data)
    if is_garbled and not may_be_damaged:
        raise OhHellError(
            f"{source}: This is not a text file, or it is in an encoding that cannot be made out. "
            f"{_SAVE_AGAIN}"
        )
    if not is_unicode and not is_garbled:
        remark(f"{source}: {_READ_AS_WESTERN}", UnicodeWarning)
    return text


def likeliest_text(data: bytes) -> Decoded:
    """Any bytes as text, however damaged."""
    from charset_normalizer import from_bytes  # Importing the tutor loads no other library.

    # No reading is dropped for looking odd, as a short title or a row of suits does.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    match = next((each for each in matches if "utf_8" in each.could_be_from_charset), matches[0])
    text = str(match).rstrip("\0\x1a")  # Padding, and DOS's end-of-file mark.
    is_unicode = any(name.startswith("utf") for name in match.could_be_from_charset)
    is_likely = is_unicode or (match.encoding == "cp1252" and match.chaos < _MOST_CHAOS)
    return Decoded(text, is_unicode, "\0" in text or not is_likely)


def as_text(given: str | bytes, source: str) -> str:
    """What was pasted or uploaded, with each line ended in one way, wherever it has been."""
    text = decode(given, source) if isinstance(given, bytes) else given
    check_size(len(text), source)
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def remarks_to(listener: Callable[[str], object]) -> Iterator[None]:
    """Hear how this thread's files were read, in place of a warning, which any thread may catch."""
    earlier = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(earlier)


def remark(text: str, kind: type[Warning] = UserWarning) -> None:
    """Tell the user something about a file that did open."""
    _listener.get(lambda text: warnings.warn(text, kind, stacklevel=2))(text)
