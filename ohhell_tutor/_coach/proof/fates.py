"""What becomes of one of the bidder's cards in a line, and the event that brings it about."""

from dataclasses import dataclass
from typing import Literal

from ..._engine.cards import Card, Hand
from ..._engine.position import Position
from ..._engine.round import Play
from ..reason import Clause
from .card_facts import fate_of, must_trump
from .lines import Trick


@dataclass(frozen=True)
class Fate(Clause):
    """Its words go on from the name of the card."""

    tricks: tuple[Trick, ...]
    """The whole line."""
    at: int
    """The place of the trick in which the card is played."""
    thrown: Play | None
    """A rival's earlier discard, without which the card would fare otherwise."""

    @property
    def trick(self) -> Trick:
        """The one in which the card is played."""
        return self.tricks[self.at]

    @property
    def card(self) -> Card:
        """The bidder's."""
        return self.trick.card

    @property
    def entry(self) -> int:
        """The place of the trick from which the bidder wins them all."""
        return max((at + 1 for at, trick in enumerate(self.tricks) if not trick.won), default=0)

    @property
    def turning(self) -> int:
        """The place of the trick that decides it."""
        return next((at for at, t in enumerate(self.tricks) if self.thrown in t.trick), self.at)


@dataclass(frozen=True)
class Win(Fate):
    """The card takes a trick."""

    way: Literal["led", "followed", "ruffing"]
    gone: Hand
    """The higher cards of its suit that have been played to earlier tricks."""
    ducker: int | None
    """A seat that holds a higher one still."""


@dataclass(frozen=True)
class Loss(Fate):
    """The card takes none."""

    way: Literal["beaten", "drawn", "ruffed", "over-ruffed", "thrown"]


@dataclass(frozen=True)
class Bound(Clause):
    """A house rule keeps the bidder from a discard, or from a trump lead, in this trick."""

    fate: Fate
    trick: Trick


def bounds_on(fate: Fate | None) -> tuple[Bound, ...]:
    """The house rule, if any, that bars the way round a fate which a player would think of."""
    if fate is None or (turn := fate.trick.turn) is None:
        return ()
    trick, trump = fate.trick, turn.trump
    barred = [card for card in turn.hands[trick.own.seat] if card not in turn.legal_cards]
    is_exit = trick.led and trick.won and any(fate_of(turn, card) == "loses" for card in barred)
    if is_exit or (trick.led and trick.was_ruffed and barred):
        return (Bound(fate, trick),)
    chances = (
        [trick] * bool(barred) if fate.card.suit is trump else fate.tricks[: fate.at * trick.won]
    )
    ruffs = [each for each in chances if each.turn and not (each.followed or each.discarded)]
    return (Bound(fate, ruffs[0]),) if ruffs and must_trump(turn) else ()


def fate_in(start: Position, tricks: tuple[Trick, ...], card: Card) -> Win | Loss:
    """Follow a card through a line that begins at `start`."""
    at = next(place for place, trick in enumerate(tricks) if trick.card == card)
    trick, held = tricks[at], {each for hand in start.hands for each in hand}
    earlier = [
        (play, play.card.suit not in (each.lead.card.suit, start.trump))
        for each in tricks[:at]
        for play in each.trick
        if play.card.suit is card.suit and play != each.own and play.card in held
    ]
    if trick.won:
        higher = [(play, is_discard) for play, is_discard in earlier if play.card > card]
        thrown = next((play for play, is_discard in reversed(higher) if is_discard), None)
        gone = tuple(sorted((play.card for play, _ in higher), reverse=True))
        ducker = trick.ducker.seat if trick.ducker else None
        if trick.led or trick.followed:
            return Win(tricks, at, thrown, "led" if trick.led else "followed", gone, ducker)
        return Win(tricks, at, None, "ruffing", gone, None)
    if trick.was_ruffed:
        own = (play for play, is_discard in earlier if is_discard)
        voiding = [play for play in own if play.seat == trick.winner.seat]
        return Loss(tricks, at, voiding[-1] if voiding else None, "ruffed")
    if trick.discarded:
        return Loss(tricks, at, None, "thrown")
    if not trick.followed:
        return Loss(tricks, at, None, "over-ruffed")
    is_drawn = card.suit is start.trump and not trick.led
    return Loss(tricks, at, None, "drawn" if is_drawn else "beaten")
