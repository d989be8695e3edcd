"""Which assignments a learner has taken up, and whether their work has been downloaded.

Both are entries in their record, so that they follow the profile to wherever it is kept.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from hashlib import sha256

from .._engine.errors import OhHellError
from .._progress.record import ASSIGNED, ENROLMENT, Attempt, Record, attempt_id
from .assignments import Assignment, assignment_from_link, assignment_link
from .results import Results, work_on

_OPENED, _DOWNLOADED = "opened", "downloaded"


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


def with_download(record: Record, results: Results) -> Record:
    """Note that this work is in a file."""
    entry = _entry(results.assignment, results.saved, _DOWNLOADED)
    return record.adding(entry._replace(choices=(_digest(results.attempts),)))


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
