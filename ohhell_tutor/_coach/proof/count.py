"""Count a hand with all the cards face up, by rules that a player can repeat."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..._engine.cards import Card, Hand
from ..._engine.position import Position
from ..._solver.answers import can_keep
from ..._solver.searches import glance, within
from ..reason import Clause, Count, Standing
from .card_facts import cards_above, fate_of, rivals_of, sure_trumps, table
from .what_ifs import HIGHEST


@dataclass(frozen=True)
class Wanted(Clause):
    """The tricks that a bidder needs, beside the cards that could take them."""

    position: Position
    seat: int
    need: int | None
    """None before the bid."""
    sure: Hand
    doubtful: Hand
    """The likeliest to win come first."""
    trump_tricks: int
    """The fewest that the trumps can take."""


def wanted(position: Position, seat: int, count: Count, need: int | None) -> Wanted:
    """The count, as the first thing to say."""
    sure = tuple(card for card in count if count[card] == "sure")
    doubtful = by_promise(position, seat, (card for card in count if count[card] == "doubtful"))
    return Wanted(position, seat, need, sure, doubtful, trump_tricks(position, seat))


def by_promise(position: Position, seat: int, cards: Iterable[Card]) -> Hand:
    """As a player would count on them: top cards and trumps, and then by the cards above."""

    def doubt(card: Card) -> tuple[int, int]:
        above = len(cards_above(position, seat, card))
        if card.suit is position.trump:
            return min(above, 1), -card.rank - HIGHEST
        is_exposed = ruffers_of(position, seat, card) or not rivals_of(position, seat, card)
        return max(above, 2 * bool(is_exposed)), -card.rank

    return tuple(sorted(cards, key=doubt))


def count_of(position: Position, seat: int) -> Count:
    """Each card's standing. Side cards are sure only if the solver can cash them all."""
    count = {card: _standing(position, seat, card) for card in position.hands[seat]}
    sure = [card for card in count if count[card] == "sure"]
    side = [card for card in sure if card.suit is not position.trump]
    total = position.tricks_won[seat] + len(sure)
    if side and not within(
        glance() // 4, lambda: can_keep(position, [seat], [seat], total, position.cards)
    ):
        count.update(dict.fromkeys(side, "doubtful"))
    return count


def trump_tricks(position: Position, seat: int) -> int:
    """The tricks that a seat's trumps must take: each higher one can beat only one of them."""
    trumps = [card for card in reversed(position.hands[seat]) if card.suit is position.trump]
    above = (len(cards_above(position, seat, card)) for card in trumps)
    return max((held - higher for held, higher in enumerate(above, 1) if held > higher), default=0)


def ruffers_of(position: Position, seat: int, card: Card) -> tuple[int, ...]:
    """The rivals with a trump who run out of this side suit before the card's turn comes."""
    rounds = sum(own.suit is card.suit and own >= card for own in position.hands[seat])
    is_led = bool(position.trick) and position.trick[0].suit is card.suit
    down = {play.seat for play in table(position) if is_led and play.card.suit is card.suit}
    return tuple(
        rival
        for rival, hand in enumerate(position.hands)
        if rival != seat
        and card.suit is not position.trump
        and any(held.suit is position.trump for held in hand)
        and sum(held.suit is card.suit for held in hand) + (rival in down) < rounds
    )


def _standing(position: Position, seat: int, card: Card) -> Standing:
    above = len(cards_above(position, seat, card))
    if card.suit is position.trump:
        return "doubtful" if above else "sure"
    below = sum(other < card for other in rivals_of(position, seat, card))
    if above:
        can_win = position.trick and position.to_move == seat and card in position.legal_cards
        is_hope = above <= min(below, 2) or (can_win and fate_of(position, card) == "wins")
        return "doubtful" if is_hope else "loser"
    if not _has_entry(position, seat):
        return "doubtful" if below else "loser"
    return "doubtful" if ruffers_of(position, seat, card) else "sure"


def _has_entry(position: Position, seat: int) -> bool:
    """Is the seat on lead, or bound to be?"""
    cards = position.legal_cards if position.to_move == seat else ()
    is_in = any(not position.trick or fate_of(position, card) == "wins" for card in cards)
    return is_in or bool(sure_trumps(position, seat))
