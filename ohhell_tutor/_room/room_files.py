"""A room's own files, as JSON: its settings, and attempts that it holds for a learner."""

from dataclasses import dataclass
from typing import Any, Literal

from .._classroom.assignments import Assignment, assignment_from_link, assignment_link
from .._engine.errors import placed
from .._progress.record import Record
from .._progress.store.record_format import END_OF_TIME, read_rows
from .._puzzles.formats.versions import JsonFormat

_State = Literal["kept", "given", "deleted"]


@dataclass(frozen=True, slots=True)
class Held:
    """A learner's attempts, in the room's keeping."""

    record: Record
    used: float
    """When their owner last came for them or added to them."""
    state: _State = "kept"
    """A copy is "given" until its new browser takes it. A "deleted" one is empty."""


@dataclass(frozen=True, slots=True)
class _StoredHeld:
    name: str
    used: float
    state: _State
    attempts: tuple[Any, ...]
    """The lines of a progress file."""


@dataclass(frozen=True, slots=True)
class _StoredSettings:
    assignment: str


_HELD = JsonFormat("ohhell-tutor held attempts", 1, _StoredHeld, "file of attempts")
_SETTINGS = JsonFormat("ohhell-tutor room settings", 1, _StoredSettings, "file of settings")


def write_settings(assignment: Assignment) -> str:
    """The file that says which assignment is on every home page."""
    return _SETTINGS.write(_StoredSettings(assignment_link(assignment)))


def read_settings(text: str, source: str) -> Assignment:
    """`source` names the file in an error."""
    link = _SETTINGS.read(text, source).assignment
    with placed(source):
        return assignment_from_link(link)


def write_held(held: Held) -> str:
    """The file of one learner's attempts."""
    record = held.record
    return _HELD.write(_StoredHeld(record.profile, held.used, held.state, record.attempts))


def read_held(text: str, source: str) -> Held:
    """`source` names the file in an error."""
    stored = _HELD.read(text, source)
    attempts = read_rows(stored.attempts)
    if len(attempts) < len(stored.attempts) or not 0 <= stored.used < END_OF_TIME:
        raise _HELD.damaged(source, "An attempt or its date has been changed.")
    return Held(Record(stored.name, attempts), stored.used, stored.state)
