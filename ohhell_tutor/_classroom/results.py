"""The one file that a learner hands in, and how a class's are read: loose, in folders or in zips.

The file holds the assignment too, so it alone restores work. Taking an assignment up and
downloading the file are entries in the record, and so follow the profile to wherever it is kept.
"""

import io
import os
import zipfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from .._engine.errors import OhHellError
from .._progress.record import ASSIGNED, ENROLMENT, GUEST, Attempt, Record, attempt_id, read_name
from .._progress.store.record_files import END_OF_TIME, read_rows
from .._puzzles.formats.text_files import MAX_BYTES, as_text, likeliest_text, shown, unreadable
from .._puzzles.formats.versions import JsonFormat, check_kind, other_kind
from .._puzzles.reader import HIDDEN
from .assignments import Assignment, assignment_from_link, assignment_link

SUFFIX = ".json"
_OPENED, _DOWNLOADED = "opened", "downloaded"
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


@dataclass(frozen=True, slots=True)
class _StoredResults:
    name: str
    saved: float
    assignment: str
    attempts: tuple[Any, ...]


_FORMAT = JsonFormat(
    "ohhell-tutor results", 1, _StoredResults, "results file", "Download it again."
)


@dataclass(frozen=True, slots=True)
class Results:
    """One learner's work on one assignment. Nothing in it is a score, and nothing is proved."""

    name: str
    assignment: Assignment
    attempts: tuple[Attempt, ...]
    """Oldest first. A subject is a puzzle's id, or a lesson's name, a slash and an exercise's."""
    saved: float
    """When the file was made, in seconds since 1970."""


def work_on(assignment: Assignment, record: Record) -> tuple[Attempt, ...]:
    """The attempts that belong in the results. A lesson counts whenever it was taken."""
    ids = {puzzle.id for puzzle in assignment.puzzles}
    lessons = tuple(f"{name}/" for name in assignment.lessons)
    return tuple(
        each
        for each in record.attempts
        if (each.mode == ASSIGNED and each.subject in ids) or each.subject.startswith(lessons)
    )


def dump_results(results: Results) -> str:
    """Write the file."""
    link = assignment_link(results.assignment)
    return _FORMAT.write(_StoredResults(results.name, results.saved, link, results.attempts))


def is_results(text: str) -> bool:
    """Is this text meant as a results file, whole or damaged?"""
    return f'"{_FORMAT.kind}"' in text


def read_results(text: str | bytes, source: str = "The file") -> Results:
    """Read a file, which `source` names in an error."""
    source = shown(source)
    text = as_text(text, source)
    if not is_results(text):
        check_kind(text, source, "results")
        raise OhHellError(
            f"{source}: This is not a results file. "
            f'Choose the {SUFFIX} file that "Download my results" saved.'
        )
    stored = _FORMAT.read(text, source)
    if not 0 <= stored.saved < END_OF_TIME:
        raise _FORMAT.damaged(source, 'The value of "saved" has been changed.')
    if len(attempts := read_rows(stored.attempts)) < len(stored.attempts):
        number = next(n for n, row in enumerate(stored.attempts, 1) if not read_rows([row]))
        raise _FORMAT.damaged(source, f"Attempt {number} cannot be read.")
    try:
        name = read_name(stored.name) or GUEST
    except OhHellError:
        raise _FORMAT.damaged(source, "The learner's name is blank or too long.") from None
    try:
        assignment = assignment_from_link(stored.assignment)
    except OhHellError as error:
        raise OhHellError(f"{source}: Its assignment cannot be opened. {error}") from None
    return Results(name, assignment, Record(name, attempts).attempts, stored.saved)


def taken_up(record: Record, most: int = 1) -> tuple[Assignment, ...]:
    """This learner's latest assignments, the one last opened first."""
    found: dict[str, Assignment] = {}
    for link in dict.fromkeys(entry.deal for entry in reversed(_entries(record, _OPENED))):
        # A record from another release may hold a link that this one cannot open.
        with suppress(OhHellError):
            assignment = assignment_from_link(link)
            found.setdefault(assignment.id, assignment)
        if len(found) == most:
            break
    return tuple(found.values())


def has_taken_up(record: Record, assignment: Assignment) -> bool:
    """Whether this learner has put their name to it."""
    return any(entry.subject == assignment.id for entry in _entries(record, _OPENED))


def with_opening(record: Record, assignment: Assignment, time: float) -> Record:
    """Make this the learner's present assignment."""
    if [entry.subject for entry in _entries(record, _OPENED)[-1:]] == [assignment.id]:
        return record
    entry = _entry(assignment, time, _OPENED)
    return record.adding(
        entry._replace(id=record.next_id(time, 0, entry.id), deal=assignment_link(assignment))
    )


def download_entry(results: Results) -> Attempt:
    """The record's note that this work is in a file."""
    entry = _entry(results.assignment, results.saved, _DOWNLOADED)
    return entry._replace(choices=(_digest(results.attempts),))


def needs_download(record: Record, assignment: Assignment) -> bool:
    """Whether there is work that no results file holds the whole of."""
    work = work_on(assignment, record)
    files = (entry for entry in _entries(record, _DOWNLOADED) if entry.subject == assignment.id)
    return bool(work) and (_digest(work),) not in {entry.choices for entry in files}


def _entry(assignment: Assignment, time: float, outcome: str) -> Attempt:
    id = attempt_id(time, 0, f"{assignment.id} {outcome}")
    return Attempt(id, time, ENROLMENT, assignment.id, ASSIGNED, outcome)


def _entries(record: Record, outcome: str) -> list[Attempt]:
    return [entry for entry in record.summary(_ours) if entry.outcome == outcome]


def _ours(earlier: list[Attempt] | None, attempts: Sequence[Attempt]) -> list[Attempt]:
    return [*(earlier or ()), *(each for each in attempts if each.kind == ENROLMENT)]


def _digest(attempts: Iterable[Attempt]) -> str:
    return sha256(ascii(sorted(each.id for each in attempts)).encode()).hexdigest()[:16]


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
