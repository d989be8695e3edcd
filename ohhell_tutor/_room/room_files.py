"""A room's own files, as JSON: its settings, and attempts that it holds for a learner."""

import json
from dataclasses import dataclass
from typing import Any, Literal

from .._classroom.assignments import Assignment, assignment_from_link, assignment_link
from .._engine.errors import OhHellError, placed
from .._progress.record import Record
from .._progress.store.record_format import END_OF_TIME, read_rows
from .._puzzles.formats.versions import check_format

FORMAT = 1
_SETTINGS, _HELD = "ohhell-tutor room settings", "ohhell-tutor held attempts"


@dataclass(frozen=True, slots=True)
class Held:
    """A learner's attempts, in the room's keeping."""

    record: Record
    used: float
    """When their owner last came for them or added to them."""
    state: Literal["kept", "given", "deleted"] = "kept"
    """A copy is "given" until its new browser takes it. A "deleted" one is empty."""


def write_settings(assignment: Assignment) -> str:
    """The file that says which assignment is on every home page."""
    return _written(_SETTINGS, assignment=assignment_link(assignment))


def read_settings(text: str, source: str) -> Assignment:
    """`source` names the file in an error."""
    match _document(text, _SETTINGS, source):
        case {"assignment": str(link)}:
            with placed(source):
                return assignment_from_link(link)
    raise _damaged(source)


def write_held(held: Held) -> str:
    """The attempts are the lines of a progress file."""
    name, attempts = held.record.profile, held.record.attempts
    return _written(_HELD, name=name, used=held.used, state=held.state, attempts=attempts)


def read_held(text: str, source: str) -> Held:
    """`source` names the file in an error."""
    match _document(text, _HELD, source):
        case {
            "name": str(name),
            "used": float(used) | int(used),
            "state": "kept" | "given" | "deleted" as state,
            "attempts": list(rows),
        } if len(attempts := read_rows(rows)) == len(rows) and 0 <= used < END_OF_TIME:
            return Held(Record(name, attempts), used, state)
    raise _damaged(source)


def _written(kind: str, **parts: object) -> str:
    return json.dumps({"kind": kind, "format": FORMAT, **parts}) + "\n"


def _document(text: str, kind: str, source: str) -> dict[str, Any]:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        raise _damaged(source) from None
    if not isinstance(document, dict) or document.get("kind") != kind:
        raise _damaged(source)
    check_format(document.get("format"), FORMAT, source)
    return document


def _damaged(source: str) -> OhHellError:
    return OhHellError(f"{source}: This is damaged. A part is missing or changed.")
