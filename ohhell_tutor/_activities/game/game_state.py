"""A game and its players, whatever devices they sit at. Bots move by themselves."""

from __future__ import annotations

from dataclasses import dataclass

from ..._coach.bots import Bot
from ..._engine.cards import Card
from ..._engine.game import GameSoFar, lot
from ..._engine.position import Position
from ..review.round_review import RoundReview
from .players import Player

COACH_SEED = 0
"""Hints and reviews share it, so that a review does not fault what a hint advised."""


@dataclass(frozen=True, slots=True)
class GameState:
    """Everything about a game that is the same on every screen."""

    game: GameSoFar
    players: tuple[Player, ...]

    @property
    def people(self) -> tuple[int, ...]:
        """The places that are not bots."""
        return tuple(place for place, player in enumerate(self.players) if not player.bot)

    def names(self, index: int) -> tuple[str, ...]:
        """The players' names by seat in a round."""
        return tuple(self.players[place].name for place in self.game.places(index))

    def review(self, which: object) -> RoundReview | None:
        """The review of a finished round, given its index and a person's place."""
        game = self.game
        match which:
            case [int(index), int(place)] if 0 <= index <= game.index and place in self.people:
                if game.rounds[index].is_over:
                    seat, names = game.seat(place, index), self.names(index)
                    return RoundReview.start(game.rounds[index], seat, names, COACH_SEED)
        return None

    def played_on(self, game: GameSoFar) -> tuple[GameState, tuple[Position, ...]]:
        """From this later game, make every move up to a person's. Give the moments on the way."""
        moments = [game.now]
        while (choice := self._automatic(game)) is not None:
            game = game.after(choice)
            moments.append(game.now)
        return GameState(game, self.players), tuple(moments)

    def _automatic(self, game: GameSoFar) -> int | Card | None:
        now, place = game.now, game.to_move
        if place is None or now.to_move is None:
            return None
        if level := self.players[place].bot:
            if len(choices := now.legal_bids or now.legal_cards) == 1:
                return choices[0]
            if own := self.players[place].own:
                return own.choose(now, choices, f"in the game with seed {game.seed}")
            seed = lot(game.seed, "bot", game.index, place) % 2**32
            return Bot(level, seed).choose(now.view(now.to_move))
        # Nobody wants to pass the device round for the last card.
        is_last_card = not now.is_bidding and len(now.hands[now.to_move]) == 1
        return now.legal_cards[0] if is_last_card and len(self.people) > 1 else None
