"""The one table at which games are played. Its seats belong to devices, and bots play the rest.

In a room each device has one seat. A phone that is passed round has several.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from ..._coach.bots import Bot
from ..._engine.cards import Choice
from ..._engine.game import GameSoFar, lot
from .players import Player

HERE = "here"
"""The token of the only device, outside a room."""


@dataclass(frozen=True, slots=True)
class Seat(Player):
    """One place at the table. Its `bot` plays whenever no person does."""

    token: str = ""
    """That of the device which has the seat, if any."""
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
class GameTable:
    """It never changes, and a step that makes no sense now gives back this same table."""

    game: GameSoFar
    seats: tuple[Seat, ...]
    """By place."""

    @staticmethod
    def on_one_device(game: GameSoFar, players: Sequence[Player]) -> GameTable:
        """A game, new or under way, at its next person's turn."""
        seats = (
            Seat(each.name, each.bot, each.own, "" if each.bot else HERE, wants_hints=True)
            for each in players
        )
        return GameTable(game=game, seats=tuple(seats)).played_on()

    @property
    def people(self) -> tuple[int, ...]:
        """The places that no bot plays."""
        return tuple(place for place, seat in enumerate(self.seats) if seat.is_person)

    @property
    def has_hints(self) -> bool:
        """Whether everyone has agreed to them."""
        return all(seat.wants_hints for seat in self.seats if seat.token and not seat.is_deleted)

    @property
    def is_sealing(self) -> bool:
        """Whether secret bids are being made. The game hears of none until all are in."""
        return self.game.rules.bidding == "simultaneous" and self.game.now.is_bidding

    @property
    def sealed(self) -> tuple[int, ...]:
        """The places that have made their secret bid. A prepared deal may come with some."""
        made = self.game.places(self.game.index)[: len(self.game.now.bids)]
        seats = enumerate(self.seats)
        return tuple(place for place, seat in seats if place in made or seat.sealed_bid is not None)

    @property
    def awaited(self) -> tuple[int, ...]:
        """The places that must choose, or say that they are ready."""
        if self.game.is_over:
            return ()
        if self.game.now.is_over:
            return tuple(place for place in self.people if not self.seats[place].is_ready)
        if self.is_sealing:
            return tuple(place for place in self.people if place not in self.sealed)
        return tuple(place for place in self.people if place == self.game.to_move)

    def names(self, index: int) -> tuple[str, ...]:
        """The players' names by seat in a round."""
        return tuple(self.seats[place].name for place in self.game.places(index))

    def places_of(self, token: str) -> tuple[int, ...]:
        """Those that belong to a device."""
        return tuple(place for place, seat in enumerate(self.seats) if seat.token == token)

    def choosing(self, place: int, choice: Choice) -> Self:
        """Make a bid or play a card. The engine says why a choice is not legal."""
        if self.game.now.is_over or place not in self.awaited:
            return self
        game = self.game.after(choice)  # With secret bids, every seat has the same ones to make.
        if self.is_sealing:
            return self.with_seat(place, sealed_bid=choice).played_on()
        return replace(self, game=game).played_on()

    def readied(self, token: str) -> Self:
        """Note that everyone at a device has seen the round's result."""
        table = self
        for place in set(self.awaited) & set(self.places_of(token)):
            table = table.with_seat(place, is_ready=True)
        return table.played_on() if self.game.now.is_over and table is not self else self

    def with_seat(self, place: int, **changes: Any) -> Self:
        seat = replace(self.seats[place], **changes)
        return replace(self, seats=(*self.seats[:place], seat, *self.seats[place + 1 :]))

    def played_on(self) -> Self:
        """Go on until a person is needed."""
        game = self.game
        if game.is_over or (self.awaited and (game.now.is_over or self.is_sealing)):
            return self
        if game.now.is_over:
            seats = tuple(replace(seat, is_ready=False) for seat in self.seats)
            return replace(self, game=game.next_round(), seats=seats).played_on()
        while (choice := self._unasked(game)) is not None:
            game = game.after(choice)

        def settled(seat: Seat) -> Seat:
            helped_in = {*seat.helped_in, *([game.index] if seat.has_stand_in else [])}
            return replace(seat, sealed_bid=None, helped_in=tuple(sorted(helped_in)))

        return replace(self, game=game, seats=tuple(map(settled, self.seats)))

    def _unasked(self, game: GameSoFar) -> Choice | None:
        """The next choice, unless a person must make it."""
        now, place = game.now, game.to_move
        if place is None or now.to_move is None:
            return None
        seat = self.seats[place]
        if now.is_bidding and seat.sealed_bid is not None:
            return seat.sealed_bid  # It stands, even if a bot has taken the seat since.
        if seat.bot and not seat.is_person:
            if len(choices := now.legal_bids or now.legal_cards) == 1:
                return choices[0]
            if seat.own:
                return seat.own.choose(now, choices, f"in the game with seed {game.seed}")
            seed = lot(game.seed, "bot", game.index, place) % 2**32
            return Bot(seat.bot, seed).choose(now.view(now.to_move))
        # Nobody wants to pass the device round, or wait, for the last card.
        is_last_card = not now.is_bidding and len(now.hands[now.to_move]) == 1
        return now.legal_cards[0] if is_last_card and self.people[1:] else None
