"""Read what a class has handed in: loose files, folders and zip archives."""

import io
import os
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import BinaryIO, NamedTuple

from .._engine.errors import OhHellError
from .._puzzles.formats.file_kinds import other_kind
from .._puzzles.formats.text_files import MAX_BYTES, likeliest_text, shown, unreadable
from .._puzzles.reader import HIDDEN
from .results import Results, is_results, read_results

MAX_FILES = 5_000
MAX_UNPACKED = 200_000_000
"""In bytes, for all the archives of one reading."""
_MAX_DEPTH = 2
"""A platform's archive may hold one that a learner made."""
_LITTER = ("thumbs.db", "desktop.ini")
_OFFICE_PARTS = {"[Content_Types].xml", "mimetype"}
_UTF8_NAME, _ENCRYPTED = 0x800, 0x1
# Each way of packing has its own error, in a module that Python may have been built without.
_ZIP_FAULTS = Exception
_ZIP = b"PK"
_FOREIGN = "This is not a results file."
_OVER_LIMIT = "This is too large for a results file, whose limit is {} MB."
_STUCK = "This cannot be unpacked. Unpack it yourself, or download it again."


class HandIn(NamedTuple):
    """A results file that could be read."""

    source: str
    results: Results
    key: str = ""
    """Where a room keeps them, if they are live."""
    row: str = ""
    """The id of the results into whose row the teacher has merged these."""
    is_left_out: bool = False

    @property
    def id(self) -> str:
        """What a markbook knows them by. Live results keep theirs as they grow."""
        facts = self.results.name, self.results.saved, [a.id for a in self.results.attempts[-1:]]
        return self.key or sha256(ascii(facts).encode()).hexdigest()[:16]


class Pile(NamedTuple):
    """What was read, and a sentence for each file that was not."""

    hand_ins: tuple[HandIn, ...] = ()
    skipped: tuple[str, ...] = ()


def from_files(files: Iterable[tuple[str, bytes]]) -> Pile:
    """Read files given by name and content. Nothing here touches a disk."""
    reader = _Reader()
    for name, data in files:
        reader.take(name, data)
    return reader.pile()


def from_paths(paths: Iterable[Path]) -> Pile:
    """Read these files, and every file in or below these folders."""
    reader = _Reader()
    for path in paths:
        try:
            path.stat()
        except (OSError, ValueError) as error:
            raise unreadable(path, error) from None
        if path.is_dir():
            reader.take_folder(path)
        else:
            reader.take_file(path)
    return reader.pile()


class _Reader:
    def __init__(self) -> None:
        self._found: list[HandIn | str] = []
        self._room = MAX_UNPACKED

    def pile(self) -> Pile:
        hand_ins = tuple(each for each in self._found if isinstance(each, HandIn))
        return Pile(hand_ins, tuple(each for each in self._found if isinstance(each, str)))

    def take_folder(self, folder: Path) -> None:
        def refuse(error: OSError) -> None:
            self._note(str(unreadable(error.filename, error)))

        for parent, folders, names in os.walk(folder, onerror=refuse):
            folders[:] = sorted(filter(_is_wanted, folders))
            for name in sorted(filter(_is_wanted, names)):
                self.take_file(Path(parent, name))

    def take_file(self, path: Path) -> None:
        try:
            if not path.is_file():
                return self._skip(path, "This is not a file.")
            with path.open("rb") as file:
                if file.peek().startswith(_ZIP):  # Only its members are read, so any size will do.
                    return self._unpack(str(path), file, depth=0)
                data = file.read(MAX_BYTES + 1)
        except OSError as error:
            return self._note(str(unreadable(path, error)))
        return self.take(str(path), data)

    def take(self, name: str, data: bytes, depth: int = 0) -> None:
        if data.startswith(_ZIP):
            self._unpack(name, io.BytesIO(data), depth)
        elif len(data) > MAX_BYTES:
            self._skip(name, _OVER_LIMIT.format(MAX_BYTES // 10**6))
        elif not is_results(text := likeliest_text(data).text):
            self._skip(name, other_kind(text, "results") or _FOREIGN)
        else:
            try:
                found: HandIn | str = HandIn(shown(name), read_results(data, name))
            except OhHellError as error:
                found = str(error)
            self._note(found)

    def _unpack(self, name: str, file: BinaryIO, depth: int) -> None:
        try:
            archive = zipfile.ZipFile(file)
        except _ZIP_FAULTS:
            return self._skip(name, "This archive is damaged. Download it again.")
        if _OFFICE_PARTS.intersection(archive.namelist()):
            return self._skip(name, _FOREIGN)
        if depth == _MAX_DEPTH:
            return self._skip(name, "This archive lies inside two others. Unpack it.")
        named = [(_name_of(member), member) for member in archive.infolist()]
        files = [(inner, member) for inner, member in named if _is_file(inner)]
        if not files:
            self._skip(name, "This archive is empty.")
        for inner, member in files:
            self._take_member(f"{name}/{inner}", archive, member, depth + 1)
        return None

    def _take_member(
        self, name: str, archive: zipfile.ZipFile, member: zipfile.ZipInfo, depth: int
    ) -> None:
        if member.flag_bits & _ENCRYPTED:
            return self._skip(name, "This is locked with a password. Unpack it first.")
        if member.file_size > MAX_BYTES and not name.lower().endswith(".zip"):
            return self._skip(name, _OVER_LIMIT.format(MAX_BYTES // 10**6))
        if member.file_size > self._room:
            return self._note(
                f"{shown(name)}: This is too large for what is left of the "
                f"{MAX_UNPACKED // 10**6} MB that one reading unpacks. Unpack the archive first."
            )
        self._room -= member.file_size
        try:
            with archive.open(member) as file:
                data = file.read(member.file_size + 1)
        except _ZIP_FAULTS:
            return self._skip(name, _STUCK)
        return self.take(name, data, depth)

    def _skip(self, name: object, why: str) -> None:
        self._note(f"{shown(name)}: {why}")

    def _note(self, found: HandIn | str) -> None:
        """Add a file's results, or why it is skipped."""
        if len(self._found) >= MAX_FILES:
            raise OhHellError(f"There are over {MAX_FILES:,} files. Choose only the results.")
        self._found.append(found)


def too_large(name: str) -> str:
    """Why a file was not sent to the page."""
    return (
        f"{shown(name)}: This is too large for the page, which takes {MAX_BYTES // 10**6} MB at a "
        "time. Choose the results in it alone, or give it to the command ohhell-tutor report."
    )


def _is_wanted(name: str) -> bool:
    return not name.startswith(HIDDEN) and name.lower() not in _LITTER


def _is_file(inner: str) -> bool:
    parts = inner.split("/")
    return bool(parts[-1]) and all(_is_wanted(part) for part in parts if part.strip("."))


def _name_of(member: zipfile.ZipInfo) -> str:
    """Many programs write UTF-8 without saying so, and some write backslashes."""
    name = member.filename.replace("\\", "/")
    if not member.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            return name.encode("cp437").decode()
    return name
