"""Positions that differ from the real one in a single way.

If the trouble goes away in such a position, that difference was a cause of it.
Only the order of cards within a suit matters, so ranks are renumbered to make room.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from ..._engine.cards import SUIT_SPAN, Card, Suit, card_of
from ..._engine.position import Position
from ..._engine.round import Play, trumps_locked
from .card_facts import table

LOWEST, HIGHEST = 0, 15


def recast(position: Position, cards: Iterable[Card], suit: Suit, rank: int) -> Position | None:
    """Turn these held cards into cards of this suit and about this rank, if the suit has room."""
    moved = set(cards)
    live = [card for hand in (*position.hands, position.trick) for card in hand]
    order = sorted(
        (card for card in live if card.suit is suit or card in moved),
        key=lambda card: (rank if card in moved else card.rank, card.index),
    )
    if len(order) > SUIT_SPAN:
        return None
    new = {card: card_of(suit, place) for place, card in enumerate(order, start=2)}
    trick = (Play(seat, new.get(card, card)) for seat, card in table(position))
    return replace(
        position,
        hands=tuple(tuple(sorted(new.get(card, card) for card in hand)) for hand in position.hands),
        plays=(*_history(position), *trick),
        turned=None,
    )


def _history(position: Position) -> tuple[Play, ...]:
    """The finished tricks, where they are needed to show that trumps have not been broken."""
    done = len(position.plays) - len(position.trick)
    return position.plays[:done] if trumps_locked(position) else ()


def shifted(position: Position, cards: Collection[Card], rank: int) -> Position:
    """Move each of these cards to the bottom or the top of its own suit, which always has room."""
    for suit in {card.suit for card in cards}:
        position = recast(position, [c for c in cards if c.suit is suit], suit, rank) or position
    return position


def tamed(position: Position, card: Card) -> Iterator[Position]:
    """With this held card made the lowest of its own suit, and then of each other side suit."""
    suits = (suit for suit in Suit if suit not in (position.trump, card.suit))
    yield shifted(position, [card], LOWEST)
    yield from filter(None, (recast(position, [card], suit, LOWEST) for suit in suits))


def with_lead(position: Position, seat: int) -> Position:
    """Between tricks, hand the lead to this seat."""
    return replace(position, to_move=seat, plays=_history(position))


def with_trick_moved(position: Position, giver: int, taker: int) -> Position:
    """Credit one of the giver's tricks to the taker."""
    won = list(position.tricks_won)
    won[giver] -= 1
    won[taker] += 1
    return replace(position, tricks_won=tuple(won))
