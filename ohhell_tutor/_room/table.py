"""A game whose people sit at their own devices. A device's token is its claim to a seat."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from .._activities.game.game_state import GameState
from .._activities.game.players import LONGEST_NAME, Player
from .._engine.cards import Card
from .._engine.errors import OhHellError, quoted
from .._engine.game import GameSoFar
from .._engine.notation import check_player_name
from .._text.names import YOU, one_line, visible

FREE = "Free"
"""What a page calls a seat that nobody has taken."""


@dataclass(frozen=True, slots=True)
class Seat:
    """One place at the table. With no token it is free, or a bot's once the game has started."""

    name: str
    token: str = ""
    has_stand_in: bool = False
    """Whether a bot plays for its owner."""
    helped_in: tuple[int, ...] = ()
    """The rounds of this game in which one has done so."""
    wants_hints: bool = False
    is_ready: bool = False
    """For the next deal."""
    sealed_bid: int | None = None
    is_deleted: bool = False
    """Whether its owner has deleted the game. The token stays, since they have seen the cards."""

    @property
    def is_person(self) -> bool:
        """Whether the table waits for someone to choose here."""
        return bool(self.token) and not self.has_stand_in


@dataclass(frozen=True, kw_only=True)
class Listing(ABC):
    """As much of a table as a list shows, which is known without replaying its game."""

    host: str
    """The token of the device that opened it."""
    opened: float
    level: str
    seats: tuple[Seat, ...]
    is_started: bool = False
    is_late: bool = False
    """Whether it started after another table of its set had finished a round."""
    is_closed: bool = False
    """Whether its host is done with it. It lasts until its players are, too."""
    sequel: str = ""
    """The key of the table to which "Play again" leads."""

    @property
    @abstractmethod
    def progress(self) -> tuple[int, int]:
        """How many rounds are over, and out of how many."""

    @property
    @abstractmethod
    def whole(self) -> Table:
        """With its game."""

    @property
    def rounds_played(self) -> int:
        """How many rounds are over."""
        return self.progress[0]

    @property
    def is_over(self) -> bool:
        """Whether they all are."""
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
class Table(Listing):
    """It never changes, and a step that makes no sense now gives back this same table."""

    game: GameSoFar

    @classmethod
    def open(cls, host: str, time: float, level: str, game: GameSoFar) -> Table:
        """With every seat free."""
        seats = tuple(map(_free_seat, range(game.players)))
        return cls(host=host, opened=time, level=level, seats=seats, game=game)

    @property
    def progress(self) -> tuple[int, int]:
        """How many rounds are over, and out of how many."""
        return self.game.index + self.game.now.is_over, len(self.game.schedule)

    @property
    def whole(self) -> Table:
        """It has its game."""
        return self

    @property
    def people(self) -> tuple[int, ...]:
        """The places that no bot plays."""
        return tuple(place for place, seat in enumerate(self.seats) if seat.is_person)

    @property
    def has_hints(self) -> bool:
        """Whether everyone has agreed to them."""
        return all(self.seats[place].wants_hints for place in self.owners.values())

    @property
    def is_sealing(self) -> bool:
        """Whether secret bids are being made. The game hears of none until all are in."""
        return self.game.rules.bidding == "simultaneous" and self.game.now.is_bidding

    @property
    def awaited(self) -> tuple[int, ...]:
        """The places that must choose, or say that they are ready."""
        if self.is_over:
            return ()
        if self.game.now.is_over:
            return tuple(place for place in self.people if not self.seats[place].is_ready)
        if self.is_sealing:
            return tuple(place for place in self.people if self.seats[place].sealed_bid is None)
        return tuple(place for place in self.people if place == self.game.to_move)

    def seating(self, token: str, typed: str) -> Table:
        """Give a device the first free seat."""
        if self.place_of(token) is not None:
            return self
        if self.is_started or (place := self.place_of("")) is None:
            raise OhHellError("No seat is free at this table now.")
        return self._with(place, name=self._checked(one_line(typed)), token=token)

    def vacating(self, place: int) -> Table:
        """Free a seat before the start."""
        if self.is_started:
            return self
        seats = (*self.seats[:place], _free_seat(place), *self.seats[place + 1 :])
        return replace(self, seats=seats)

    def started(self, *, is_late: bool = False) -> Table:
        """Let bots have the free seats, and begin."""
        if self.is_started or not self.people:
            return self
        return replace(self, is_started=True, is_late=is_late)._played_on()

    def choosing(self, place: int, choice: int | Card) -> Table:
        """Make a bid or play a card. The engine says why a choice is not legal."""
        if not self.is_started or self.game.now.is_over or place not in self.awaited:
            return self
        if self.is_sealing:
            self.game.after(choice)  # With secret bids, every seat has the same ones to make.
            return self._with(place, sealed_bid=choice)._played_on()
        return replace(self, game=self.game.after(choice))._played_on()

    def readied(self, place: int) -> Table:
        """Note that someone has seen the round's result."""
        if not self.game.now.is_over or place not in self.awaited:
            return self
        return self._with(place, is_ready=True)._played_on()

    def handed(self, old: str, new: str) -> Table:
        """Move a seat to its owner's new browser. If they were the host, they still are."""
        if old not in self.owners or self.place_of(new) is not None:
            return self
        host = new if self.host == old else self.host
        return replace(self._with(self.owners[old], token=new), host=host)

    def deleted_by(self, token: str, *, is_host: bool) -> Table | None:
        """Give up one device's share in it, and the host's. None once nobody has one."""
        table = replace(self, is_closed=True) if is_host else self
        if (place := self.owners.get(token)) is not None:
            table = table._with(place, is_deleted=True).with_stand_in(place)
        return None if table.is_closed and not (table.is_started and table.owners) else table

    def with_hints(self, place: int, wanted: bool) -> Table:
        """Give one player's say on hints."""
        return self._with(place, wants_hints=wanted)

    def with_stand_in(self, place: int) -> Table:
        """Let a bot play for someone. Bots would finish the game at once, so one person stays."""
        if not self.is_started or self.is_over or place not in self.people or not self.people[1:]:
            return self
        return self._with(place, has_stand_in=True)._played_on()

    def taken_back(self, place: int) -> Table:
        """End a bot's turn in someone's seat."""
        if not self.seats[place].has_stand_in:
            return self
        table = self._with(place, has_stand_in=False)
        # One who deleted the game may have been the last person in it, and will not be back.
        for other in set(table.people) - set(table.owners.values()):
            table = table.with_stand_in(other)
        return table

    def _checked(self, name: str) -> str:
        if not visible(name):
            raise OhHellError("Type the name that the others know you by.")
        kept = (YOU, FREE, *(_free_seat(place).name for place in range(len(self.seats))))
        if visible(name) in map(visible, kept) or any(suit in name for suit in "♠♥♦♣"):
            raise OhHellError(f"{quoted(name)} would confuse the others. Type your own name.")
        if visible(name) in (visible(seat.name) for seat in self.seats):
            raise OhHellError(f"Someone here is called {quoted(name)}. Add an initial to yours.")
        return check_player_name(name, longest=LONGEST_NAME)

    def _with(self, place: int, **changes: Any) -> Table:
        seat = replace(self.seats[place], **changes)
        return replace(self, seats=(*self.seats[:place], seat, *self.seats[place + 1 :]))

    def _each(self, change: Callable[[Seat], Seat]) -> Table:
        return replace(self, seats=tuple(map(change, self.seats)))

    def _dealt(self, game: GameSoFar) -> Table:
        table = self._each(lambda seat: replace(seat, is_ready=False))
        return replace(table, game=game)._played_on()

    def _played_on(self) -> Table:
        """Go on until a person is needed."""
        game = self.game
        if game.now.is_over:
            return self if self.awaited or game.is_over else self._dealt(game.next_round())
        if self.is_sealing and self.awaited:
            return self
        # A bid that was sealed stands, even if a bot has taken the seat since.
        while self.is_sealing and game.now.is_bidding:
            game = self._after_bots(game, lambda seat: seat.sealed_bid is not None)
            bid = None if game.to_move is None else self.seats[game.to_move].sealed_bid
            if bid is not None and game.now.is_bidding:
                game = game.after(bid)
        game = self._after_bots(game, lambda seat: seat.is_person)

        def settled(seat: Seat) -> Seat:
            helped_in = {*seat.helped_in, *([game.index] if seat.has_stand_in else [])}
            return replace(seat, sealed_bid=None, helped_in=tuple(sorted(helped_in)))

        return replace(self._each(settled), game=game)

    def _after_bots(self, game: GameSoFar, stops_at: Callable[[Seat], bool]) -> GameSoFar:
        players = (Player(seat.name, None if stops_at(seat) else self.level) for seat in self.seats)
        return GameState(game, tuple(players)).played_on(game)[0].game


def _free_seat(place: int) -> Seat:
    return Seat(f"Bot {place + 1}")
