"""One player's screen at a shared table. Every card on it comes from their own view."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..._activities.game import commentary
from ..._activities.game.game_state import GameState
from ..._activities.game.game_table import GameTable
from ..._activities.game.players import Player
from ..._engine.position import Position, moments_up_to
from ..._engine.view import View
from ..._room.table import Table
from ..._scene.blocks import Button
from ..._scene.scene import Status
from ..._scene.table import Seating

OWN_ACTIONS = ("hint", "last_trick", "cards_gone")
"""These change the screen alone. A move goes to the shared table."""


@dataclass(frozen=True, kw_only=True)
class OwnSeat(GameTable):
    """Begin with `OwnSeat.at`. The others stand in it as bots do, so it speaks to one player."""

    table: Table
    place: int
    away: frozenset[int]

    @classmethod
    def at(cls, table: Table, place: int, away: frozenset[int], before: OwnSeat | None) -> OwnSeat:
        """The table as it now stands, with whatever has been played since `before`."""
        players = tuple(
            Player(seat.name, None if at == place else table.level)
            for at, seat in enumerate(table.seats)
        )
        game = table.game
        seat = cls(GameState(game, players), place, table=table, place=place, away=away)
        if before is None:
            return seat
        was = before.game
        is_same_round = (was.seed, was.index) == (game.seed, game.index)
        seen = len(was.now.bids) + len(was.now.plays) + 1 if is_same_round else 0
        return replace(
            seat,
            lead_up=moments_up_to(game.now)[seen:] if game != was else (),
            hint=before.hint if game == was and seat._is_choosing and table.has_hints else None,
            shows_last_trick=before.shows_last_trick,
            shows_cards_gone=before.shows_cards_gone,
        )

    @property
    def _is_choosing(self) -> bool:
        return self.place in self.table.awaited and not self.game.now.is_over

    def _seen(self, then: Position) -> View:
        view = super()._seen(then)
        if not (self.table.is_sealing and then.is_bidding):
            return view
        # Secret bids are made in any order.
        mover = self.place if self._is_choosing else self.table.awaited[0]
        return replace(view, to_move=self.game.seat(mover, self.game.index))

    def _seating(self) -> Seating:
        places, seats = self.game.places(self.game.index), self.table.seats
        badges = {seat: badge for seat, place in enumerate(places) if (badge := self._badge(place))}
        sealed = (seat for seat, place in enumerate(places) if seats[place].sealed_bid is not None)
        return replace(super()._seating(), badges=badges, sealed=tuple(sealed))

    def _badge(self, place: int) -> str:
        if self.table.seats[place].has_stand_in:
            return "bot"
        return "away" if place in self.away else ""

    def _prompt(self, view: View, names: Sequence[str]) -> Status:
        if self._is_choosing:
            return commentary.prompt(view, names)
        awaited = [self.players[place].name for place in self.table.awaited]
        status = commentary.waiting(view, awaited, names)
        if (bid := self.table.seats[self.place].sealed_bid) is not None:
            status["text"] = f"You bid {bid}. {status['text']}"
        return status

    def _buttons(self) -> list[Button]:
        buttons: list[Button] = []
        for button in super()._buttons():
            if button["action"] == "hint" and self.table.has_hints:
                buttons.append({**button, "enabled": self._is_choosing})
            elif button["action"] not in ("hint", "deal"):
                buttons.append(button)
        return buttons
