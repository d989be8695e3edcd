"""A table as it stands for one visitor: where they sit, who is away, and what they may do."""

from __future__ import annotations

from dataclasses import dataclass

from .room import PRESENT, Visitor
from .table import Table
from .tables import set_of


@dataclass(frozen=True, slots=True)
class TableVisit:
    """Begin with `TableVisit.to`."""

    visitor: Visitor
    key: str
    table: Table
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
        return [own, f"{PRESENT}/{own}", *([tables] if set_of(self.key) else [])]

    @property
    def place(self) -> int | None:
        """Where the visitor sits."""
        return self.table.place_of(self.visitor.token)

    @property
    def away(self) -> frozenset[int]:
        """The places whose owners do not have the table open."""
        seats = enumerate(self.table.seats)
        return frozenset(at for at, seat in seats if seat.token and seat.token not in self.present)

    @property
    def is_host(self) -> bool:
        """Whether the visitor may start and close the table."""
        return self.visitor.hosts(self.table)

    def may_unseat(self, place: int) -> bool:
        """Whether the visitor may free this seat before the start, or give it a bot afterwards."""
        table = self.table
        if place not in table.people or (table.is_started and not table.people[1:]):
            return False
        # A game must not be stuck for want of its host.
        is_deputy = table.is_started and self.place is not None and table.host not in self.present
        return self.is_host or place == self.place or (is_deputy and place in self.away)
