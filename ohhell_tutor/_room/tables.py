"""A room's tables: how their seats are taken and given up, their files, and their sets.

Those that play the same deals form a set. A seat can be claimed back in a new browser, which only
a host of its table can grant.
"""

from __future__ import annotations

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, fields, replace
from functools import cached_property
from typing import Any

from .._activities.game.players import LONGEST_NAME, Player
from .._activities.game.saved import SavedPlayer, read_game, write_game
from .._activities.game.table import GameTable, Seat
from .._coach.bots import LEVELS
from .._engine.errors import OhHellError, placed, quoted
from .._engine.game import GameSoFar
from .._engine.notation import check_player_name, one_of
from .._puzzles.formats.versions import JsonFormat, structured
from .._scene.scene import fresh_seed
from .._text.words import YOU, one_line, visible
from .shared import Host, Shared, Stored

FORMAT = 2
"""Format 2 adds the keys that have defaults."""
FREE = "Free"
"""What a page calls a seat that nobody has taken."""
MOST_TABLES = 100
"""In use at once. Any number are kept."""
MOST_IN_SET = 30
"""One device may have this many in use, too."""
_CHECKED_AT_START = 10
"""Damage to the moves of an older table is named when it is first looked at."""
_DAY = 24 * 3600


@dataclass(frozen=True, kw_only=True)
class _Heading:
    """What a table and its file have alike. Each field is a key of that file."""

    host: str
    """The token of the device that opened it."""
    opened: float
    level: str
    is_started: bool
    is_late: bool = False
    """Whether it started after another table of its set had finished a round."""
    is_closed: bool = False
    """Whether its host is done with it. It lasts until its players are, too."""
    sequel: str = ""
    """The key of the table to which "Play again" leads."""
    progress: tuple[int, int] = (0, 0)
    """How many rounds are over, and out of how many."""


@dataclass(frozen=True, kw_only=True)
class ListedTable(_Heading, ABC):
    """As much of a table as a list shows, which is known without replaying its game."""

    seats: tuple[Seat, ...]
    """One with no token is free, or a bot's once the game has started."""

    @property
    @abstractmethod
    def whole(self) -> RoomTable:
        """With its game."""

    @property
    def rounds_played(self) -> int:
        return self.progress[0]

    @property
    def is_over(self) -> bool:
        return self.progress[0] == self.progress[1]

    @property
    def owners(self) -> dict[str, int]:
        """The place of each device that has a seat and keeps the game, by its token."""
        seats = enumerate(self.seats)
        return {seat.token: place for place, seat in seats if seat.token and not seat.is_deleted}

    def place_of(self, token: str) -> int | None:
        """Where this device sits, or sat until it deleted the game."""
        return next((place for place, seat in enumerate(self.seats) if seat.token == token), None)


@dataclass(frozen=True, kw_only=True)
class RoomTable(ListedTable, GameTable):
    """A game whose people sit at their own devices. A device's token is its claim to a seat."""

    def __post_init__(self) -> None:
        over = self.game.index + self.game.now.is_over
        object.__setattr__(self, "progress", (over, len(self.game.schedule)))

    @classmethod
    def open(cls, host: str, time: float, level: str, game: GameSoFar) -> RoomTable:
        """With every seat free."""
        seats = tuple(_free_seat(place, level) for place in range(game.players))
        return cls(host=host, opened=time, level=level, is_started=False, seats=seats, game=game)

    @property
    def whole(self) -> RoomTable:
        return self

    def seating(self, token: str, typed: str) -> RoomTable:
        """Give a device the first free seat."""
        if self.place_of(token) is not None:
            return self
        if self.is_started or (place := self.place_of("")) is None:
            raise OhHellError("No seat is free at this table now.")
        return self.with_seat(place, name=self._checked(one_line(typed)), token=token)

    def vacating(self, place: int) -> RoomTable:
        """Free a seat before the start."""
        free = _free_seat(place, self.level)
        return self if self.is_started else self.with_seat(place, **asdict(free))

    def started(self, *, is_late: bool = False) -> RoomTable:
        """Let bots have the free seats, and begin."""
        if self.is_started or not self.people:
            return self
        return replace(self, is_started=True, is_late=is_late).played_on()

    def handed(self, old: str, new: str) -> RoomTable:
        """Move a seat to its owner's new browser. If they were the host, they still are."""
        if old not in self.owners or self.place_of(new) is not None:
            return self
        host = new if self.host == old else self.host
        return replace(self.with_seat(self.owners[old], token=new), host=host)

    def deleted_by(self, token: str, *, is_host: bool) -> RoomTable | None:
        """Give up one device's share in it, and the host's. None once nobody has one."""
        table = replace(self, is_closed=True) if is_host else self
        if (place := self.owners.get(token)) is not None:
            table = table.with_seat(place, is_deleted=True).with_stand_in(place)
        return None if table.is_closed and not (table.is_started and table.owners) else table

    def with_stand_in(self, place: int) -> RoomTable:
        """Let a bot play for someone. Bots would finish the game at once, so one person stays."""
        if not self.is_started or self.is_over or place not in self.people or not self.people[1:]:
            return self
        return self.with_seat(place, has_stand_in=True).played_on()

    def taken_back(self, place: int) -> RoomTable:
        """End a bot's turn in someone's seat."""
        if not self.seats[place].has_stand_in:
            return self
        table = self.with_seat(place, has_stand_in=False)
        # One who deleted the game may have been the last person in it, and will not be back.
        for other in set(table.people) - set(table.owners.values()):
            table = table.with_stand_in(other)
        return table

    def _checked(self, name: str) -> str:
        if not visible(name):
            raise OhHellError("Type the name that the others know you by.")
        bots = (_free_seat(place, self.level).name for place in range(len(self.seats)))
        kept = (YOU, FREE, *bots)
        if visible(name) in map(visible, kept) or any(suit in name for suit in "♠♥♦♣"):
            raise OhHellError(f"{quoted(name)} would confuse the others. Type your own name.")
        if visible(name) in (visible(seat.name) for seat in self.seats):
            raise OhHellError(f"Someone here is called {quoted(name)}. Add an initial to yours.")
        return check_player_name(name, longest=LONGEST_NAME)


def _free_seat(place: int, level: str) -> Seat:
    return Seat(f"Bot {place + 1}", level)


@dataclass(frozen=True, slots=True)
class _SavedSeat:
    """Its name is in the saved game."""

    token: str
    has_stand_in: bool
    helped_in: tuple[int, ...]
    wants_hints: bool
    is_ready: bool
    sealed_bid: int | None
    is_deleted: bool = False


@dataclass(frozen=True, kw_only=True)
class _SavedTable(_Heading):
    seats: tuple[_SavedSeat, ...]
    game: dict[str, Any]


@dataclass(frozen=True, slots=True)
class _Names:
    """All that a list needs of the saved game."""

    players: tuple[SavedPlayer, ...]


_FILE = JsonFormat("ohhell-tutor table", FORMAT, _SavedTable, "table")
_MISFIT = "Its seats do not fit its game."


@dataclass(frozen=True, kw_only=True)
class _Shelved(ListedTable):
    """A table from its file. A room keeps every game, and replays only those that are looked at."""

    saved_game: dict[str, Any]
    source: str

    @cached_property
    def whole(self) -> RoomTable:
        game, _ = read_game(json.dumps(self.saved_game), self.source)
        table = RoomTable(game=game, **_parts(self, ListedTable))
        bids = {seat.sealed_bid for seat in table.seats} - {None}
        is_waiting = table.awaited or game.is_over or not table.is_started
        if not (is_waiting and bids <= set(game.now.legal_bids)):
            raise _FILE.damaged(self.source, _MISFIT)
        return table


def write_table(table: ListedTable) -> str:
    """The text of a table's file. It holds the seed, so it never goes to a browser."""
    game = write_game(table.whole.game, [Player(seat.name) for seat in table.seats])
    seats = tuple(_SavedSeat(**_parts(seat, _SavedSeat)) for seat in table.seats)
    saved = _SavedTable(seats=seats, game=json.loads(game), **_parts(table, _Heading))
    return _FILE.write(saved, indent=1)


def read_table(text: str, source: str) -> ListedTable:
    """Read all of a table but its moves. `source` names the file in an error."""
    saved = _FILE.read(text, source)
    with placed(source):
        saved = replace(saved, level=one_of(saved.level, LEVELS, "a level"))
        players = structured(saved.game, _Names).players
    if len(players) != len(saved.seats):
        raise _FILE.damaged(source, _MISFIT)
    pairs = zip(players, saved.seats, strict=True)
    seats = tuple(Seat(player.name, saved.level, **asdict(seat)) for player, seat in pairs)
    table = _Shelved(seats=seats, saved_game=saved.game, source=source, **_parts(saved, _Heading))
    return table if any(saved.progress) else table.whole  # Format 1 does not state its progress.


def _parts(value: object, shape: Any) -> dict[str, Any]:
    """What a value has for each field of a dataclass."""
    return {each.name: getattr(value, each.name) for each in fields(shape)}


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
