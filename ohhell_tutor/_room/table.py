"""A room's table: its host, how its seats are taken and given up, and its file."""

from __future__ import annotations

import json
from abc import ABC, abstractmethod
from dataclasses import asdict, dataclass, fields, replace
from functools import cached_property
from typing import Any

from .._activities.game.players import LONGEST_NAME, Player
from .._activities.game.saved_game import SavedPlayer, read_game, write_game
from .._activities.game.table import GameTable, Seat
from .._coach.bots import LEVELS
from .._engine.errors import OhHellError, placed, quoted
from .._engine.game import GameSoFar
from .._engine.notation import check_player_name, one_of
from .._puzzles.formats.versions import JsonFormat, structured
from .._text.names import YOU, one_line, visible

FORMAT = 2
"""Format 2 adds the keys that have defaults."""
FREE = "Free"
"""What a page calls a seat that nobody has taken."""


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
        level = one_of(saved.level, LEVELS, "a level")
        players = structured(saved.game, _Names).players
    if len(players) != len(saved.seats):
        raise _FILE.damaged(source, _MISFIT)
    pairs = zip(players, saved.seats, strict=True)
    seats = tuple(Seat(player.name, level, **asdict(seat)) for player, seat in pairs)
    table = _Shelved(seats=seats, saved_game=saved.game, source=source, **_parts(saved, _Heading))
    return table if any(saved.progress) else table.whole  # Format 1 does not state its progress.


def _parts(value: object, shape: Any) -> dict[str, Any]:
    """What a value has for each field of a dataclass."""
    return {each.name: getattr(value, each.name) for each in fields(shape)}
