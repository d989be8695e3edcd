"""A good player, who sees every hand, works out two tricks, and judges the rest by counting."""

from collections.abc import Iterable
from math import inf

from ..._coach.proof.card_facts import choices, fate_of, goes_ahead
from ..._engine.cards import Card, Choice, Suit
from ..._engine.position import Position, after_choice, mover
from ..._solver.aims import Aim
from ..._solver.question import tricks_left

SIGHT = 2
"""The tricks that are worked out card by card."""
_LIKELY, _EVEN = 0.75, 0.5
"""What a card counts for when it matters who gets the lead."""


def habits(now: Position) -> set[Card]:
    """The cards that sound rules of thumb pick. There are none unless a trick is on offer."""
    seat, is_lead = mover(now), not now.trick
    cards = sorted(now.legal_cards, key=lambda card: (card.suit is now.trump, card.rank))
    winners = [c for c in cards if (fate_of(now, c) == "wins" if is_lead else goes_ahead(now, c))]
    usual = {*winners, cards[0], cards[-1]} if is_lead else {*winners}  # Get out, or draw trumps.
    hopes = {*winners, *(card for card in now.hands[seat] if card.suit is now.trump)}
    if now.tricks_won[seat] + len(hopes) >= now.bids[seat]:  # Shed the top loser of a weak suit.
        strong = {card.suit for card in winners}
        usual.update([c for c in cards if c.suit not in strong and fate_of(now, c) == "loses"][-1:])
    return usual if winners else set()


def favourite(now: Position, aim: Aim, tries: Iterable[Choice]) -> Choice:
    """The first of these bids or cards that no other looks better than."""

    def miss(at: Position, low: float, high: float) -> float:
        """How far out the count will be, by alpha-beta search from `low` to `high`."""
        while at.is_bidding:  # The others' bids change nothing that can be forced.
            at = at.after_bid(at.legal_bids[0])
        if tricks_left(at) == tricks_left(now) - SIGHT:
            return _counted_miss(at, aim.bidder)
        is_keeper = (mover(at) == aim.seat) == (aim.target is None)
        for card in choices(at):
            if low < high:
                found = miss(at.after_play(card), low, high)
                low, high = (low, min(high, found)) if is_keeper else (max(low, found), high)
        return high if is_keeper else low

    if aim.target is not None:  # A miss by one trick breaks a bid as well as any.
        return max(tries, key=lambda choice: min(miss(after_choice(now, choice), 0, 1), 1))
    misses: dict[Choice, float] = {}
    for choice in tries:
        misses[choice] = miss(after_choice(now, choice), 0, min(misses.values(), default=inf))
    return min(misses, key=misses.__getitem__)


def _counted_miss(now: Position, seat: int) -> float:
    """Between tricks, count suit by suit: the winners lacking, and the dangers too many."""

    def held(suit: Suit | None) -> tuple[list[Card], list[list[Card]]]:
        hands = [[card for card in hand if card.suit is suit] for hand in now.hands]
        return hands.pop(seat), hands

    own, trumps = held(now.trump)
    lead = (n - sum(c > top for h in trumps for c in h) for n, top in enumerate(own[::-1], 1))
    tops = max([0, *lead])  # Each higher trump may capture one of ours.
    winners: float = max(tops, len(own) - max(map(len, trumps)))
    worth, dangers = 1 if now.to_move == seat else _LIKELY if winners else _EVEN, 0.0
    for suit in Suit:
        own, others = held(suit)
        for turn, card in enumerate(own):  # From the bottom up, can they all get under it?
            under = [hand[turn] < card for hand in others if len(hand) > turn]
            dangers += all(under) * (1 if suit is now.trump else _LIKELY * bool(under))
        for turn, card in enumerate(own[::-1] if suit is not now.trump else ()):
            rivals = zip(others, trumps, strict=True)
            if any(h[-1] > card if len(h) > turn else len(ruffs) > tops for h, ruffs in rivals):
                break
            winners += worth
    need = now.bids[seat] - now.tricks_won[seat]
    return max(dangers - need, 0) + max(need - winners, 0)
