"""A table as it stands for one visitor: where they sit, who is away, and what they may do."""

from __future__ import annotations

from dataclasses import dataclass

from .room import PRESENT, Visitor
from .table import RoomTable
from .tables import set_of


@dataclass(frozen=True, slots=True)
class TableVisit:
    """Begin with `TableVisit.to`."""

    visitor: Visitor
    key: str
    table: RoomTable
    present: frozenset[str]

    @classmethod
    def to(cls, visitor: Visitor, key: str) -> TableVisit | None:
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
