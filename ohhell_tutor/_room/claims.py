"""Requests to have a seat back in a new browser. Only a host of its table can grant one."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from .shared import Host, Shared
from .table import Listing, Seat
from .tables import Tables


@dataclass(frozen=True, slots=True)
class Claim:
    """One device's request at one table."""

    id: int
    table: str
    seat: Seat
    token: str
    is_refused: bool = False

    @property
    def number(self) -> int:
        """Shown to the asker and the host, who can then tell whose screen is asking."""
        return 1000 + self.id % 9000


class Claims(Shared[Claim]):
    """After a restart they must be made again."""

    def __init__(self, tables: Tables, host: Host) -> None:
        super().__init__("claims", host)
        self._tables = tables

    def of(self, table: str, token: str) -> Claim | None:
        """A device's request at a table, unless the seat has changed hands since."""
        claim, now = self.get(f"{table}/{token}"), self._tables.get(table)
        return claim if claim and now and claim.seat.token in now.owners else None

    def put(self, claim: Claim) -> None:
        """It replaces the device's last at that table."""
        self.change(f"{claim.table}/{claim.token}", lambda _: claim)

    def waiting(self, hosts: Callable[[Listing], bool]) -> list[Claim]:
        """Those that this host has yet to answer."""
        return [
            claim
            for claim in self.all().values()
            if self.of(claim.table, claim.token) and not claim.is_refused
            if (table := self._tables.get(claim.table)) and hosts(table)
        ]

    def refuse(self, claim: Claim) -> None:
        """The asker is told."""
        self.put(replace(claim, is_refused=True))

    def grant(self, claim: Claim, hosts: Callable[[Listing], bool]) -> None:
        """Move the seat, and that person's seats at this host's other tables, all lost with it."""
        tables, old = self._tables, claim.seat.token
        for key, table in tables.all().items():
            place = table.owners.get(old)
            is_theirs = place is not None and table.seats[place].name == claim.seat.name
            if is_theirs and hosts(table) and not tables.seat_in_set(key, claim.token):
                tables.step(key, lambda now: now.handed(old, claim.token))
        self.remove(f"{claim.table}/{claim.token}")
