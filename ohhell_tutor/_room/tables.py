"""All the tables of a room. Those that play the same deals form a set."""

from collections.abc import Callable, Mapping

from .._engine.errors import OhHellError
from .._scene.clicks import fresh_seed
from .shared import Host, Stored
from .table import Table
from .table_file import read_table, write_table

MOST_TABLES = 100
MOST_IN_SET = 30
"""One device may have this many in use, too."""
_DAY = 24 * 3600


def set_of(key: str) -> str:
    """The key of a table's set, or "" for a table on its own.

    >>> set_of("3fa9c1d0-2"), set_of("3fa9c1d0")
    ('3fa9c1d0', '')
    """
    return key.rpartition("-")[0]


def is_in_use(table: Table, time: float) -> bool:
    """Any other table may be cleared away to make room."""
    return not table.game.is_over and time - table.opened < _DAY


class Tables(Stored[Table]):
    """Each by the key that stands in its link."""

    def __init__(self, host: Host) -> None:
        super().__init__("tables", host, write_table, read_table, _gist)

    def in_set(self, key: str) -> Mapping[str, Table]:
        """The tables of a set, in order."""
        found = [each for each in self.all().items() if key and set_of(each[0]) == key]
        return dict(sorted(found, key=lambda each: (len(each[0]), each[0])))

    def open(self, table: Table, copies: int) -> str:
        """Add a table, or a set of its copies, and give the key."""
        tables = self.all()
        in_use = {key: each for key, each in tables.items() if is_in_use(each, table.opened)}
        if sum(each.host == table.host for each in in_use.values()) + copies > MOST_IN_SET:
            raise OhHellError(f"One person can have {MOST_IN_SET} tables open. Close some first.")
        if len(in_use) + copies > MOST_TABLES:
            raise OhHellError(f"A room can have {MOST_TABLES} tables open. Close some first.")
        spare = sorted(tables.keys() - in_use.keys(), key=lambda key: tables[key].opened)
        for key in spare[: max(0, len(tables) + copies - MOST_TABLES)]:
            self.remove(key)
        key = f"{fresh_seed():012x}"[:8]  # Not from the game's seed, which it would give away.
        for own in [f"{key}-{number + 1}" for number in range(copies)] if copies > 1 else [key]:
            self.change(own, lambda _: table)
        return key

    def step(self, key: str, how: Callable[[Table], Table]) -> None:
        """Change a table, unless it has been closed."""
        self.change(key, lambda table: table and how(table))

    def seat(self, key: str, token: str, name: str) -> None:
        """Seat a device, unless it has seen these deals from another seat."""
        others = (table for own, table in self.in_set(set_of(key)).items() if own != key)
        if any(table.place_of(token) is not None for table in others):
            raise OhHellError("You have a seat at another table that plays these deals.")
        self.step(key, lambda table: table.seating(token, name))


def _gist(table: Table) -> object:
    return [seat.name for seat in table.seats], table.is_started, table.rounds_played
