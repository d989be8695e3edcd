"""A learner's work on an assignment, and the one file that they hand in.

The file holds the assignment too, so it alone restores work. Taking an assignment up and
downloading the file are entries in the record, and so follow the profile to wherever it is kept.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from .._engine.errors import OhHellError
from .._progress.profiles import GUEST, read_name
from .._progress.record import ASSIGNED, ENROLMENT, Attempt, Record, attempt_id
from .._progress.store.record_format import END_OF_TIME, read_rows
from .._puzzles.formats.file_kinds import check_kind
from .._puzzles.formats.text_files import decode, shown
from .._puzzles.formats.versions import JsonFormat
from .assignments import Assignment, assignment_from_link, assignment_link

SUFFIX = ".json"
_OPENED, _DOWNLOADED = "opened", "downloaded"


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
    text = decode(text, source) if isinstance(text, bytes) else text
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
