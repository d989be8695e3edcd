"""The one file that a learner hands in. It holds the assignment too, so it alone restores work."""

import json
from dataclasses import dataclass
from typing import Any

from .._engine.errors import OhHellError
from .._progress.profiles import GUEST, read_name
from .._progress.record import ASSIGNED, Attempt, Record
from .._progress.store.record_format import END_OF_TIME, read_rows, write_lines
from .._puzzles.formats.file_kinds import check_kind
from .._puzzles.formats.text_files import decode, shown
from .._puzzles.formats.versions import check_format
from .assignments import Assignment, assignment_from_link, assignment_link

FORMAT = 1
SUFFIX = ".json"

_KIND = "ohhell-tutor results"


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
    """Write the file: JSON in ASCII, which no change of encoding can garble."""
    top = {
        "format": FORMAT,
        "kind": _KIND,
        "name": results.name,
        "saved": results.saved,
        "assignment": assignment_link(results.assignment),
    }
    lines = "".join(f"{json.dumps(key)}: {json.dumps(value)},\n" for key, value in top.items())
    rows = ",\n".join(write_lines(results.attempts).splitlines())
    return f'{{\n{lines}"attempts": [\n{rows}\n]\n}}\n'


def is_results(text: str) -> bool:
    """Is this text meant as a results file, whole or damaged?"""
    return f'"{_KIND}"' in text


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
    try:
        document = json.loads(text.lstrip("\ufeff"))
    except json.JSONDecodeError as error:
        raise _damaged(source, f"It is cut short or changed at line {error.lineno}.") from None
    except (ValueError, RecursionError):
        raise _damaged(source, "It cannot be read.") from None
    return _results(document, source)


def _results(document: Any, source: str) -> Results:
    values = document if isinstance(document, dict) else {}
    if isinstance(version := values.get("format"), int) and version > FORMAT:
        check_format(version, FORMAT, source)
    name, saved, link, rows = map(values.get, ("name", "saved", "assignment", "attempts"))
    if version != FORMAT:
        raise _lacking(source, "format")
    if not isinstance(name, str):
        raise _lacking(source, "name")
    if not (isinstance(saved, int | float) and 0 <= saved < END_OF_TIME):
        raise _lacking(source, "saved")
    if not isinstance(link, str):
        raise _lacking(source, "assignment")
    if not isinstance(rows, list):
        raise _lacking(source, "attempts")
    attempts = read_rows(rows)
    if len(attempts) < len(rows):
        number = next(n for n, row in enumerate(rows, start=1) if not read_rows([row]))
        raise _damaged(source, f"Attempt {number} cannot be read.")
    try:
        name = read_name(name) or GUEST
    except OhHellError:
        raise _damaged(source, "The learner's name is blank or too long.") from None
    try:
        assignment = assignment_from_link(link)
    except OhHellError as error:
        raise OhHellError(f"{source}: Its assignment cannot be opened. {error}") from None
    return Results(name, assignment, Record(name, attempts).attempts, saved)


def _lacking(source: str, key: str) -> OhHellError:
    return _damaged(source, f'The value of "{key}" is missing or changed.')


def _damaged(source: str, how: str) -> OhHellError:
    return OhHellError(f"{source}: This results file is damaged. {how} Download it again.")
