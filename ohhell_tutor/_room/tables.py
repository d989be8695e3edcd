"""All the tables of a room. Those that play the same deals form a set.

A seat can be claimed back in a new browser. Only a host of its table can grant that.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from .._activities.game.table import Seat
from .._engine.errors import OhHellError
from .._engine.game import GameSoFar
from .._scene.clicks import fresh_seed
from .shared import Host, Shared, Stored
from .table import ListedTable, RoomTable, read_table, write_table

MOST_TABLES = 100
"""In use at once. Any number are kept."""
MOST_IN_SET = 30
"""One device may have this many in use, too."""
_CHECKED_AT_START = 10
"""Damage to the moves of an older table is named when it is first looked at."""
_DAY = 24 * 3600


def set_of(key: str) -> str:
    """The key of a table's set, or "" for a table on its own.

    >>> set_of("3fa9c1d0-2"), set_of("3fa9c1d0")
    ('3fa9c1d0', '')
    """
    return key.rpartition("-")[0]


def is_in_use(table: ListedTable, time: float) -> bool:
    """Whether it is offered to everyone, and counts towards the limits."""
    return not (table.is_over or table.is_closed) and time - table.opened < _DAY


class Tables(Stored[ListedTable]):
    """Each by the key that stands in its link. One goes only when all its owners delete it."""

    def __init__(self, host: Host) -> None:
        super().__init__("tables", host, write_table, read_table, _gist)
        for key in list(self.newest_first())[:_CHECKED_AT_START]:
            self.get(key)

    def get(self, key: str) -> RoomTable | None:
        """The table with its game, unless its moves turn out to be damaged."""
        try:
            return listing.whole if (listing := super().get(key)) else None
        except OhHellError as error:
            self._values.pop(key, None)
            self._host.complain(f"{error} The file is left as it is, and is not in use.")
            return None

    def newest_first(self) -> Mapping[str, ListedTable]:
        return dict(sorted(self.all().items(), key=lambda each: -each[1].opened))

    def in_set(self, key: str) -> Mapping[str, RoomTable]:
        """The tables of a set, in order."""
        keys = (f"{key}-{number + 1}" for number in range(MOST_IN_SET))
        return {own: table for own in keys if (table := self.get(own))}

    def open(self, table: RoomTable, copies: int) -> str:
        """Add a table, or a set of its copies, and give the key."""
        tables = self.all()
        in_use = [each for each in tables.values() if is_in_use(each, table.opened)]
        if sum(each.host == table.host for each in in_use) + copies > MOST_IN_SET:
            raise OhHellError(f"One person can have {MOST_IN_SET} tables open. Close some first.")
        if len(in_use) + copies > MOST_TABLES:
            raise OhHellError(f"A room can have {MOST_TABLES} tables open. Close some first.")
        key = f"{fresh_seed():012x}"  # Not from the game's seed, which it would give away.
        for own in [f"{key}-{number + 1}" for number in range(copies)] if copies > 1 else [key]:
            self.change(own, lambda there: there or table)
        return key

    def step(self, key: str, how: Callable[[RoomTable], RoomTable | None]) -> None:
        """Change a table, unless it has gone."""
        self.change(key, lambda table: table and how(table.whole))

    def has_scores(self, key: str) -> bool:
        """Whether any table in this one's set has finished a round."""
        return any(table.rounds_played for table in self.in_set(set_of(key)).values())

    def seat_in_set(self, key: str, token: str) -> RoomTable | None:
        """The table at which a device has been dealt this one's cards, or will be."""
        tables = [self.get(key), *self.in_set(set_of(key)).values()]
        return next((each for each in tables if each and each.place_of(token) is not None), None)

    def again(self, key: str, token: str, time: float, seed: int) -> str:
        """Seat a player of a finished game at a new table beside it, and give that one's key.

        The first to ask opens it, and it starts by itself if all the others come.
        """

        def with_sequel(old: RoomTable) -> RoomTable:
            if (new := self.get(old.sequel)) and not new.is_started:
                return old
            game = GameSoFar.start(old.game.rules, old.game.players, seed)
            return replace(old, sequel=self.open(RoomTable.open(token, time, old.level, game), 1))

        self.step(key, with_sequel)
        if not (old := self.get(key)):
            return key

        def joined(new: RoomTable) -> RoomTable:
            new = new.seating(token, old.seats[old.owners[token]].name)
            return new.started() if old.owners.keys() <= new.owners.keys() else new

        self.step(old.sequel, joined)
        return old.sequel


def _gist(table: ListedTable) -> object:
    names = [seat.name for seat in table.seats]
    return names, table.owners, table.is_started, table.is_closed, table.progress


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

    def waiting(self, hosts: Callable[[ListedTable], bool]) -> list[Claim]:
        """Those that this host has yet to answer."""
        return [
            claim
            for claim in self.all().values()
            if self.of(claim.table, claim.token) and not claim.is_refused
            if (table := self._tables.get(claim.table)) and hosts(table)
        ]

    def answer(self, id: int, hosts: Callable[[ListedTable], bool], *, is_granted: bool) -> None:
        """Grant or refuse the claim with this id, if it waits for this host."""
        for claim in self.waiting(hosts):
            if claim.id == id and is_granted:
                self._grant(claim, hosts)
            elif claim.id == id:
                self.put(replace(claim, is_refused=True))

    def _grant(self, claim: Claim, hosts: Callable[[ListedTable], bool]) -> None:
        """Move the seat, and that person's seats at this host's other tables, all lost with it."""
        tables, old = self._tables, claim.seat.token
        for key, table in tables.all().items():
            place = table.owners.get(old)
            is_theirs = place is not None and table.seats[place].name == claim.seat.name
            if is_theirs and hosts(table) and not tables.seat_in_set(key, claim.token):
                tables.step(key, lambda now: now.handed(old, claim.token))
        self.remove(f"{claim.table}/{claim.token}")
