"""A room, one device's way into it, and what that device may do at a table."""

from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple, Self

from .._classroom.assignments import Assignment, assignment_from_link, assignment_link
from .._engine.errors import placed
from .._progress.record import Record
from .._progress.store.store import Store
from .._puzzles.formats.versions import JsonFormat
from .copies import Copies, Mistakes, owner_of
from .live_results import LiveResults
from .shared import Host, Shared, Stored
from .tables import Claims, ListedTable, RoomTable, Tables, set_of
from .vote import Vote

PRESENT = "present"
"""Before a topic, this makes the topic of who is following it."""
SETTINGS = "settings"
_CLASS = "class"
_YEAR = 366 * 24 * 3600


@dataclass(frozen=True, slots=True)
class _StoredSettings:
    assignment: str


_FILE = JsonFormat("ohhell-tutor room settings", 1, _StoredSettings, "file of settings")


def write_settings(assignment: Assignment) -> str:
    """The file that says which assignment is on every home page."""
    return _FILE.write(_StoredSettings(assignment_link(assignment)))


def read_settings(text: str, source: str) -> Assignment:
    """`source` names the file in an error."""
    link = _FILE.read(text, source).assignment
    with placed(source):
        return assignment_from_link(link)


class Room:
    """All that its sessions share. `link` lets a newcomer in."""

    def __init__(self, link: str, host: Host) -> None:
        self.link, self.host = link, host
        if host.folder:
            with suppress(OSError):  # An earlier release left it open to other accounts.
                host.folder.chmod(host.folder.stat().st_mode & 0o700)
        self.tables = Tables(host)
        self.claims = Claims(self.tables, host)
        self.votes: Shared[Vote] = Shared(
            "votes", host, lambda vote: (vote.number, vote.puzzle, vote.is_open)
        )
        self.questions_asked = 0
        self._settings = Stored(SETTINGS, host, write_settings, read_settings)
        self.results = LiveResults(host)
        self.mistakes = Mistakes(host)
        self.copies = Copies(host)
        self._present: Shared[frozenset[str]] = Shared(PRESENT, host)

    @property
    def assignment(self) -> Assignment | None:
        """The one that the teacher has put on every home page, for those who cannot scan a link."""
        return self._settings.get(_CLASS)

    def set_work(self, assignment: Assignment | None) -> None:
        """Put an assignment on every home page, or take it off."""
        self._settings.change(_CLASS, lambda _: assignment)

    def give(self, key: str, learner: str, time: float) -> None:
        """Grant a request for a copy. Their results and mistakes follow the learner too."""
        if key not in self.copies.wanted(learner):
            return
        if (old := owner_of(key)) != learner:
            self.results.merge(old, learner)
            if waiting := self.mistakes.get(old):
                self.mistakes.hold(learner, *waiting.record.attempts)
                self.mistakes.remove(old)
        self.copies.give(key, learner, time)

    def tidy(self, time: float) -> None:
        """Try failed saves again, and erase what no learner has come back for in a year."""
        self.host.retry()
        for kept in (self.copies, self.mistakes):
            for key, held in kept.all().items():
                if held.used < time - _YEAR:  # Another room may know better.
                    kept.change(key, lambda now: now if now and now.used >= time - _YEAR else None)

    def present(self, topic: str) -> frozenset[str]:
        """The tokens of the devices that have a page open on this topic."""
        return self._present.get(topic) or frozenset()

    def note_present(self, topic: str, tokens: frozenset[str]) -> None:
        """Hear from the server who follows a topic."""
        if tokens != self.present(topic):
            self._present.change(topic, lambda _: tokens or None)


class Standing(NamedTuple):
    """Who is playing at one moment, with their record and the names of all the profiles."""

    id: str
    record: Record
    names: tuple[str, ...]

    @classmethod
    def of(cls, store: Store) -> Self:
        return cls(store.profile.id, store.record, store.profiles())


@dataclass(frozen=True, slots=True)
class Visitor:
    """A device in a room."""

    room: Room
    token: str
    """It outlasts a reload and a restart, and is never shown."""
    is_teacher: bool = False

    def hosts(self, table: ListedTable) -> bool:
        """Whether they opened it. The teacher is a host of every table."""
        return self.is_teacher or self.token == table.host

    def learner(self, store: Store) -> str:
        """A key for one profile on this device, as "DEVICE.PROFILE". It hides the token."""
        return self._key(store.profile.id)

    def _key(self, profile_id: str) -> str:
        parts = (self.token, profile_id)
        return ".".join(sha256(part.encode()).hexdigest()[:12] for part in parts)

    def attend(self, store: Store, before: Standing | None, time: float) -> None:
        """Hand over what waits for the learner, and have the room follow their last click."""
        copies, learner = self.room.copies, self.learner(store)
        self.room.mistakes.collect(learner, store)
        if not before:
            copies.keep(learner, store, time)
            return
        if before.id != store.profile.id and before.record.profile not in store.profiles():
            left = self._key(before.id)
            copies.delete(left, [*copies.own(left, before.record)], time)
        copies.keep(learner, store, time)
        if store.record.profile not in before.names:
            copies.ask(learner, store.record)
        if store.record is not before.record:
            self.room.results.follow(learner, store.record, before.record, time)


@dataclass(frozen=True, slots=True)
class TableVisit:
    """Begin with `TableVisit.to`."""

    visitor: Visitor
    key: str
    table: RoomTable
    present: frozenset[str]

    @classmethod
    def to(cls, visitor: Visitor, key: str) -> Self | None:
        """None if there is no such table."""
        room = visitor.room
        table, present = room.tables.get(key), room.present(f"{room.tables.topic}/{key}")
        return cls(visitor, key, table, present | {visitor.token}) if table else None

    @property
    def topics(self) -> list[str]:
        """Whose news can change what they see."""
        tables = self.visitor.room.tables.topic
        own = f"{tables}/{self.key}"
        is_linked = set_of(self.key) or self.table.sequel
        return [own, f"{PRESENT}/{own}", *([tables] if is_linked else [])]

    @property
    def place(self) -> int | None:
        """Where the visitor sits."""
        return self.table.owners.get(self.visitor.token)

    @property
    def away(self) -> frozenset[int]:
        """The places whose owners do not have the table open."""
        seats = enumerate(self.table.seats)
        return frozenset(at for at, seat in seats if seat.token and seat.token not in self.present)

    @property
    def is_host(self) -> bool:
        """Whether the visitor may close the table, and give its seats back."""
        return self.visitor.hosts(self.table)

    @property
    def is_deputy(self) -> bool:
        """Whether they have a seat and the host is away, which must not hold up the game."""
        return self.place is not None and self.table.host not in self.present

    @property
    def may_start(self) -> bool:
        """Whoever pressed "Play again" first may not have meant to be its host."""
        sequels = (table.sequel for table in self.visitor.room.tables.all().values())
        return self.is_host or (self.is_deputy and self.key in sequels)

    @property
    def own_table(self) -> RoomTable | None:
        """Where the visitor has a seat for these deals: here, or elsewhere in the set."""
        return self.visitor.room.tables.seat_in_set(self.key, self.visitor.token)

    @property
    def why_no_seat(self) -> str:
        """What bars the visitor from taking a free seat here, if anything."""
        if self.own_table:
            return "You have a seat at another table that plays these deals."
        if self.is_host and self.visitor.room.tables.has_scores(self.key):
            return "As a host you can read the scores for these deals, so it is too late to sit."
        return ""

    @property
    def may_ask(self) -> bool:
        """For a seat back. Whoever opened the table has lost nothing, and could say yes too."""
        return not self.own_table and self.visitor.token != self.table.host

    @property
    def sees_scores(self) -> bool:
        """A host does, unless they have these deals still to play."""
        own = self.own_table
        return self.is_host and self.table.rounds_played > 0 and (own is None or own.is_over)

    def may_unseat(self, place: int) -> bool:
        """Whether the visitor may free this seat before the start, or give it a bot afterwards."""
        table = self.table
        if (
            table.is_over
            or place not in table.people
            or (table.is_started and not table.people[1:])
        ):
            return False
        is_holding_up = table.is_started and place in self.away
        return self.is_host or place == self.place or (self.is_deputy and is_holding_up)
