"""A forehead round, in which a player sees every card but their own.

Whoever has bid saw the player's card, so the bid hints at it. A bidder is taken to go by the cards
in sight and by the first bid, as the bots do. A beginner bot plays without numpy, so none is used.
"""

from collections.abc import Iterator
from functools import cache, partial

from ..._engine.bits import beaters, mask_of
from ..._engine.cards import DECK, Suit
from ..._engine.rules import allowed_bids
from ..._engine.view import View
from ..trick_count import paying_bid

HEEDED = 1
"""How many bids a rival reads. Each one more would make the coach's count 50 times as long."""
SLIPS = 0.005
"""The share of bids put down to whim. With more, a bid that tells all would not be believed."""

Results = Iterator[tuple[float, tuple[int, ...], int]]
"""Ways for a one-card round to go: a weight, every bid, and the seat that takes the trick."""
_Deal = dict[int, int]
"""Each seat's card, as its index. A set of cards has a bit for each index."""


def forehead_chance(view: View, heard: int) -> float:
    """The chance of taking the trick, by the cards in sight and up to `heard` of the bids."""
    held = {seat: hand[0] for seat, hand in enumerate(view.hands) if hand} | dict(view.plays)
    reading, deal = _Reading(view), {seat: card.index for seat, card in held.items()}
    if view.seat in deal:
        return float(reading.winners(deal, view.seat) >> deal[view.seat] & 1)
    return reading.chance(deal, view.seat, min(heard, len(view.bids)))


def forehead_fits(view: View) -> dict[int, float]:
    """For each card that the player may be wearing, by its index, how well it fits the bids."""
    held = {seat: hand[0] for seat, hand in enumerate(view.hands) if hand} | dict(view.plays)
    deal = {seat: card.index for seat, card in held.items()}
    return _Reading(view).fits(deal, view.seat, len(view.bids), mask_of(view.unseen))


def forehead_results(view: View, bid: int) -> Results:
    """One for each card that the player may be wearing, once they have made this bid."""
    held = {seat: hand[0] for seat, hand in enumerate(view.hands) if hand} | dict(view.plays)
    seen = {seat: card.index for seat, card in held.items()}
    reading, is_secret = _Reading(view), view.rules.bidding == "simultaneous"
    for card, weight in (
        {seen[view.seat]: 1.0} if view.seat in seen else forehead_fits(view)
    ).items():
        deal, bids = seen | {view.seat: card}, view.bids
        for seat in range(len(bids), view.players):
            reading.bids, legal = bids, allowed_bids(view.rules, view.players, 1, bids)
            if seat != view.seat and legal[1:]:
                chance = reading.chance(deal, seat, 0 if is_secret else min(seat, HEEDED))
                legal = (paying_bid(view.rules, chance),)
            bids += (bid,) if seat == view.seat else legal
        yield weight, bids, next(s for s in deal if reading.winners(deal, s) >> deal[s] & 1)


class _Reading:
    """What each player would make of a deal, given the bids that a view has heard."""

    def __init__(self, view: View) -> None:
        self.bids, self._bid_with = view.bids, cache(partial(paying_bid, view.rules))
        self._above, self._below = beaters(view.trump), _beaten(view.trump)
        self._pack = mask_of(card for card in view.rules.deck if card != view.turned)

    def chance(self, deal: _Deal, seat: int, heard: int) -> float:
        """The chance that this seat gives itself, once it has read the first `heard` bids."""
        unseen = self._pack - sum([1 << card for other, card in deal.items() if other != seat])
        winners = self.winners(deal, seat) & unseen
        if not heard or not winners:
            return winners.bit_count() / unseen.bit_count()
        weights = self.fits(deal, seat, heard, unseen)
        return sum(weights[card] for card in weights if winners >> card & 1) / sum(weights.values())

    def fits(self, deal: _Deal, seat: int, heard: int, unseen: int) -> dict[int, float]:
        """How well each unseen card, on this seat's forehead, explains the first `heard` bids."""
        weights = {card: 1.0 for card in range(len(DECK)) if unseen >> card & 1}
        for card in weights:
            for bidder in range(heard):
                theirs = self.chance(deal | {seat: card}, bidder, min(bidder, HEEDED))
                weights[card] *= 1 if self._bid_with(theirs) == self.bids[bidder] else SLIPS
        return weights

    def winners(self, deal: _Deal, seat: int) -> int:
        """The cards with which this seat would take the trick."""
        others = [card for other, card in deal.items() if other != seat]
        if seat == 0:
            losers = 0
            for card in others:
                losers |= self._below[card]
            return ~losers
        best = deal[0]
        for card in others:
            best = card if self._above[best] >> card & 1 else best
        return self._above[best]


@cache
def _beaten(trump: Suit | None) -> list[int]:
    """For each card, the cards that it would go ahead of."""
    above = beaters(trump)
    return [mask_of(best for best in DECK if above[best.index] >> card.index & 1) for card in DECK]
