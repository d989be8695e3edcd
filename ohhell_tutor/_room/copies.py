"""The attempts that a room holds for learners: a copy of each named record, and old mistakes.

A copy is for the day that a browser has none. A wiped browser can keep its cookie, so a learner's
key proves nothing. A copy is theirs only if their record shares an attempt with it, or the teacher
has given it to them.
"""

from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any, Literal

from .._progress.record import Attempt, Record, profile_key
from .._progress.rounds import has_played
from .._progress.store.record_files import END_OF_TIME, read_rows
from .._progress.store.store import Store
from .._puzzles.formats.versions import JsonFormat
from .shared import Host, Shared, Stored

MOST_COPIES, MOST_ATTEMPTS = 2_000, 20_000
_DAY = 24 * 3600
_GIVEN = "Your teacher has given this browser your earlier progress."
_State = Literal["kept", "given", "deleted"]


@dataclass(frozen=True, slots=True)
class Held:
    """A learner's attempts, in the room's keeping."""

    record: Record
    used: float
    """When their owner last came for them or added to them."""
    state: _State = "kept"
    """A copy is "given" until its new browser takes it. A "deleted" one is empty and bars more."""


@dataclass(frozen=True, slots=True)
class _StoredHeld:
    name: str
    used: float
    state: _State
    attempts: tuple[Any, ...]
    """The lines of a progress file."""


_HELD = JsonFormat("ohhell-tutor held attempts", 2, _StoredHeld, "file of attempts")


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


def owner_of(key: str) -> str:
    """The learner who has the copy with this key."""
    return key.partition("-")[0]


class Copies(Stored[Held]):
    """Each by a key that begins with its learner's."""

    def __init__(self, host: Host) -> None:
        super().__init__("copies", host, write_held, read_held, lambda held: held.record.profile)
        self.requests: Shared[tuple[str, ...]] = Shared("requests", host)
        """For each learner who is asking, the keys of the copies that may be theirs."""

    def own(self, learner: str, record: Record) -> dict[str, Held]:
        """This learner's copies, or the mark that they are to have none."""
        return {
            key: held
            for key, held in self.all().items()
            if key.startswith(learner)
            if held.state != "kept" or len(held.record.beyond(record)) < len(held.record.attempts)
        }

    def earlier(self, record: Record) -> tuple[str, ...]:
        """The keys of the copies that have this record's name, and work that it lacks."""
        name = profile_key(record.profile)
        return tuple(
            key
            for key, held in self.all().items()
            if self._host.keeps_copies and has_played(held.record)
            if profile_key(held.record.profile) == name and held.record.beyond(record)
        )

    def keep(self, learner: str, store: Store, time: float) -> None:
        """Hand over what the teacher has given, and bring the copy up to date."""
        if not (self._host.keeps_copies and store.record.profile):
            return None
        own, record = self.own(learner, store.record), store.record
        fits = 0 < len(record.attempts) <= MOST_ATTEMPTS and (own or len(self.all()) < MOST_COPIES)
        for key, held in own.items():
            if held.state == "deleted":
                return self.change(key, lambda before: before and _used(before, time))
            if held.state == "given":
                store.add(*held.record.attempts)
                store.notice, record, fits = _GIVEN, store.record, True
        if fits:
            fresh = f"{learner}-{sha256(ascii(record.attempts[0].id).encode()).hexdigest()[:8]}"
            self._join(min(own, default=fresh), Held(record, time), own)
        return None

    def ask(self, learner: str, record: Record) -> None:
        """Ask the teacher for any earlier record of this name."""
        self.requests.change(learner, lambda _: self.earlier(record) or None)

    def wanted(self, learner: str) -> dict[str, Held]:
        """The copies that a learner is asking for, and that are still here."""
        return {key: held for key in self.requests.get(learner) or () if (held := self.get(key))}

    def give(self, key: str, learner: str, time: float) -> None:
        """Move a copy to a learner, whose next page to stir will take it."""
        if held := self.get(key):
            self.remove(learner)
            self._join(f"{learner}-{key[-8:]}", Held(held.record, time, "given"), {key: held})
        self.requests.remove(learner)

    def delete(self, learner: str, keys: list[str], time: float) -> None:
        """Erase these copies, and make no more for this learner until that mark is removed."""
        self.change(learner, lambda _: Held(Record(), time, "deleted"))
        for key in set(keys) - {learner}:
            self.remove(key)
        self.requests.remove(learner)

    def _join(self, key: str, new: Held, parts: dict[str, Held]) -> None:
        """A copy only grows, since a page may have heard only part of its browser's record."""

        def joined(before: Held | None) -> Held:
            record = new.record
            for part in filter(None, (before, *parts.values())):
                record = record.merged(part.record)
            if before and (before.record, before.state) == (record, new.state):
                return _used(before, new.used)
            return replace(new, record=record)

        self.change(key, joined)
        for other in parts.keys() - {key} if key not in self.unsaved else ():
            self.remove(other)


def _used(held: Held, time: float) -> Held:
    return replace(held, used=time) if time > held.used + _DAY else held


class Mistakes(Stored[Held]):
    """Those that an earlier release found at a shared table, until their learner collects them."""

    def __init__(self, host: Host) -> None:
        super().__init__("mistakes", host, write_held, read_held)

    def hold(self, learner: str, *found: Attempt) -> None:
        """Add to what is waiting for a learner."""

        def with_them(before: Held | None) -> Held:
            record = (before.record if before else Record()).adding(*found)
            return Held(record, record.attempts[-1].time)

        if found:
            self.change(learner, with_them)

    def collect(self, learner: str, store: Store) -> None:
        """Add them to the record. After a reload, a round may have been searched twice."""

        def hand_over(found: Held | None) -> None:
            for attempt in found.record.attempts if found else ():
                if not store.record.tried(attempt.subject):
                    store.add(attempt)

        if self.get(learner):
            self.change(learner, hand_over)
