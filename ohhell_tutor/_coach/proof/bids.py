"""All that is proved about one bid: the tricks that the hand holds, and the card miscounted."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain, product
from typing import Literal

from ..._engine.cards import Card, Hand, Suit
from ..._engine.position import Position
from ..._engine.round import Play
from ..._solver.aims import Aim
from ..._solver.answers import forcible_bids
from ..reason import Clause, Count
from ..trick_count import sensible_bid
from .card_facts import cards_above, sure_trumps, with_equals
from .contest import Contest, Side
from .count import by_promise, ruffers_of, trump_tricks
from .defeat import Defeat, defeat_of
from .fates import Win, fate_in
from .lines import Trick, making_line, tricks_in
from .story import Story
from .strategy import after_bidding, rest_of
from .what_ifs import HIGHEST, LOWEST, recast, shifted, tamed, with_lead

Obstacle = Literal["outranked", "mind-the-ruff", "no-way-in"]
_MOST_MISCOUNTED = 2


@dataclass(frozen=True)
class Tally(Clause):
    """The most tricks that a seat can force, or else the fewest, beside its sure cards."""

    position: Position
    seat: int
    side: Side
    """That on which the wrong bid misses."""
    tricks: int
    sure: Hand
    others: Hand
    """The other cards that win in the wrong bid's line."""
    shed: Hand = ()
    """The cards marked sure that do not win there, which `sure` then leaves out."""


@dataclass(frozen=True)
class NoTrick(Clause):
    """A card that looks like a trick, and what stands in its way."""

    own: Play
    obstacle: Obstacle
    rival: int
    cards: Hand
    """The rival's that sit over it or, for a ruff, all that the rival holds in its suit."""
    is_forced: bool = False
    """Whether the rival can draw a trump, or first throw those cards so as to ruff."""
    spare_trumps: int = 0
    """Where some trumps are counted, the number that are not."""
    is_second: bool = False
    shown: Trick | None = None
    """Where the wrong bid's line loses it, or else the best card of its suit that is lost."""

    @property
    def beater(self) -> Play | None:
        """The higher card of its suit that wins that trick."""
        winner, card = self.shown and self.shown.winner, self.own.card
        return winner if winner and winner.card.suit is card.suit and winner.card > card else None


@dataclass(frozen=True)
class OnlySmallCards(Clause):
    """Every card that is not counted has a higher one against it, as the best of them has."""

    best: Card
    over: Hand
    is_whole_hand: bool


@dataclass(frozen=True)
class TrumpLength(Clause):
    """Too few higher trumps are out for the bid to be kept."""

    seat: int
    top: Hand
    higher: int
    """Than the last of the `top` trumps."""


@dataclass(frozen=True)
class HardToLose(Clause):
    """A card that the bid would have to lose."""

    fate: Win
    small: int
    """The lower cards of its suit in the same hand."""
    top: Card
    """The highest of its equals."""


Miscount = tuple[str, tuple[Clause, ...]]
"""The key of the idea that a wrong bid overlooks, and what shows it."""


def story_of_bid(position: Position, bid: int, aim: Aim, end: Position | None = None) -> Story:
    """Judge a legal bid, by playing the hand from the opening lead."""
    forcible = forcible_bids(position, aim.seat)
    works, natural = bid in forcible, sensible_bid(position.view(aim.seat))
    opposites = [other for other in position.legal_bids if (other in forcible) != works]
    other = min(opposites, key=lambda b: (abs(b - bid), abs(b - natural)), default=None)
    right, wrong = (bid, other) if works else (other, bid)
    start, contest = _opening(position, bid)
    success: tuple[Trick, ...] = ()
    if right is not None:
        start, contest = _opening(position, right)
        side: Side = "over" if wrong is None or wrong < right or not right else "under"
        line = rest_of(end, start) or making_line(start, contest, side)
        success = tricks_in(start, line, contest)
    defeat = None
    if wrong is not None:
        lost, lost_contest = _opening(position, wrong)
        # Too high a bid counts on more cards than the right one does.
        defeat = defeat_of(lost, None, lost_contest, success if right and wrong < right else ())
    return Story(start, aim, contest, right, wrong, success, defeat, is_free=wrong is None)


def _opening(position: Position, bid: int) -> tuple[Position, Contest]:
    """The first lead after this bid, and the contest over it."""
    seat = len(position.bids)
    return after_bidding(position.after_bid(bid)), Contest(seat, (seat,), bid)


def tally_of(defeat: Defeat, seat: int, count: Count) -> Tally:
    """Set the wrong bid's line beside the count."""
    start, winners = defeat.start, defeat.winners
    sure = tuple(card for card in count if count[card] == "sure")
    if defeat.side == "under":  # Of a suit's cards, the highest are counted.
        held = {suit: iter(_held(start, seat, suit)) for suit in Suit}
        tops = (next(held[card.suit]) for card in winners)
        others = by_promise(start, seat, (card for card in tops if card not in sure))
        return Tally(start, seat, "under", len(winners), sure, others[: len(winners) - len(sure)])
    spare, kept, shed = list(winners), [], []
    for card in sure:
        if won := [equal for equal in with_equals(start, seat, card) if equal in spare]:
            spare.remove(won[0])
            kept.append(won[0])
        else:
            shed.append(card)
    return Tally(start, seat, "over", len(winners), tuple(kept), tuple(spare), tuple(shed))


def miscount(defeat: Defeat, tally: Tally, count: Count) -> Miscount | None:
    """Find the card that the wrong bid counts on, or that it hopes to lose."""
    start, seat = defeat.start, tally.seat
    total = start.tricks_won[seat] + len(defeat.winners)
    if defeat.side == "over":
        return _too_low(defeat, tally, count, Contest(seat, (seat,), total - 1))
    counted = Counter(card.suit for card in (*tally.sure, *tally.others))
    nexts = (_held(start, seat, suit)[counted[suit] :][:1] for suit in Suit)
    spare = by_promise(start, seat, chain.from_iterable(nexts))
    hopes = [card for card in spare if _looks_a_trick(start, seat, card)][:_MOST_MISCOUNTED]
    obstacles = {c: _shown(each, defeat) for c in spare if (each := _obstacle(defeat, seat, c))}
    found = [obstacles[card] for card in hopes if card in obstacles]
    # A card that nothing sits over is the first that a player counts, so it must be answered.
    tops = [each for each in obstacles.values() if each.obstacle != "outranked"]
    if found and found[0].own.card == hopes[0]:
        one_more = Contest(seat, (seat,), total + 1)
        if proved := next((each for each in found if _stops(start, each, one_more)), None):
            honours = [each for each in tops if each.own.card.rank > 10]
            told = [*dict.fromkeys((*honours[:1], proved, *found))][:_MOST_MISCOUNTED]
            return proved.obstacle, tuple(replace(e, is_second=e != told[0]) for e in told)
    if spare and all(c.suit is not start.trump and cards_above(start, seat, c) for c in spare):
        small = OnlySmallCards(spare[0], cards_above(start, seat, spare[0])[:2], not tally.tricks)
        return "count-your-winners", tuple(tops[:1]) or (small,)
    return None


def _shown(told: NoTrick, defeat: Defeat) -> NoTrick:
    card = told.own.card
    lost = (trick for trick in defeat.tricks if not trick.won and trick.card.suit is card.suit)
    return replace(told, shown=max(lost, key=lambda t: (t.card == card, t.card), default=None))


def _held(position: Position, seat: int, suit: Suit | None) -> list[Card]:
    return [card for card in reversed(position.hands[seat]) if card.suit is suit]


def _looks_a_trick(position: Position, seat: int, card: Card) -> bool:
    above = len(cards_above(position, seat, card))
    return card.suit is position.trump or above <= (2 if card.rank > 11 else card.rank > 9)


def _too_low(defeat: Defeat, tally: Tally, count: Count, one_fewer: Contest) -> Miscount | None:
    """Find a winner without which the others could force one trick fewer."""
    start, seat = defeat.start, one_fewer.bidder
    trumps, least = _held(start, seat, start.trump), trump_tricks(start, seat)
    above = [len(cards_above(start, seat, card)) for card in trumps]
    counts = (TrumpLength(seat, tuple(trumps[:n]), higher) for n, higher in enumerate(above, 1))
    length = next((each for each in counts if len(each.top) - each.higher == least > 0), None)
    if length and start.tricks_won[seat] + least > start.bids[seat]:
        return "count-your-trumps", (length,)
    # Whoever has bid for all their sure cards has overlooked another.
    sure = tuple(card for card in count if count[card] == "sure")
    is_bid = start.bids[seat] - start.tricks_won[seat] >= len(sure)
    counted = sure if is_bid else sure_trumps(start, seat)
    unsure = [card for card in defeat.winners if card not in counted]
    unsure = [card for card in unsure if card in sure] or unsure
    # The first card beyond those that the bid counts comes first, and then the less likely.
    beyond = max(start.bids[seat] - start.tricks_won[seat] - len(counted), 0)
    ranked = [card for card in by_promise(start, seat, unsure) if count[card] != "loser"]
    fates = [fate_in(start, defeat.tricks, c) for c in ranked[beyond:] + ranked[:beyond][::-1]]
    side_cards = [card for card in start.hands[seat] if card.suit is not start.trump]
    # If no one card will do, another of them takes its place, so they are lowered together.
    for is_joint, fate in product((False, True), fates):
        lower = [card for card in _held(start, seat, fate.card.suit) if card <= fate.card]
        what_ifs: Iterable[Position] = (*tamed(start, fate.card), shifted(start, lower, LOWEST))
        if is_joint:
            what_ifs = [shifted(start, side_cards, LOWEST)] * (fate.card in side_cards)
        is_counted = is_joint and tally.tricks <= len(sure) and fate.card in sure
        cures = (one_fewer.avoids(each, "over") for each in what_ifs)
        if isinstance(fate, Win) and (is_counted or any(cures)):
            hard = HardToLose(fate, len(lower) - 1, max(with_equals(start, seat, fate.card)))
            if fate.card.suit is not start.trump:
                return "hard-to-lose", (hard,)
            is_length = least == sum(card in trumps for card in defeat.winners)
            return "count-your-trumps", (length if length and is_length else hard,)
    return None


def _obstacle(defeat: Defeat, seat: int, card: Card) -> NoTrick | None:
    """The plainest thing that can be seen to stand between a card and a trick."""
    start, own = defeat.start, Play(seat, card)
    trick, held = next(t for t in defeat.tricks if t.card == card), _held(start, seat, card.suit)
    # A higher card with too few guards falls under the cards above it.
    holdings = [_held(start, rival, card.suit) for rival in range(start.players)]
    overs = [
        [c for c in cards if c > card and cards != held and len(cards) > sum(h > c for h in held)]
        for cards in holdings
    ]
    rival, over = max(enumerate(overs), key=lambda pair: (len(pair[1]), pair[1]))
    is_trump, winner = card.suit is start.trump, trick.winner
    if is_trump and card == held[0] and trick.followed and not (trick.led or trick.won):
        return NoTrick(own, "outranked", winner.seat, (winner.card,), is_forced=True)
    if over:
        spare = len(held) - held.index(card) if is_trump and card != held[0] else 0
        return NoTrick(own, "outranked", rival, tuple(over[:2]), spare_trumps=spare)
    if ruffers := ruffers_of(start, seat, card):
        rival = min(ruffers, key=lambda each: len(holdings[each]))
        return NoTrick(own, "mind-the-ruff", rival, tuple(holdings[rival]))
    if not trick.won and (thrown := fate_in(start, defeat.tricks, card).thrown):
        return NoTrick(own, "mind-the-ruff", thrown.seat, (*holdings[thrown.seat],), is_forced=True)
    if not defeat.winners and start.to_move != seat and trick.discarded:
        return NoTrick(own, "no-way-in", start.to_move or 0, ())
    return None


def _stops(start: Position, first: NoTrick, one_more: Contest) -> bool:
    """Would the card be one more trick, if it were high and its ruffers could follow suit?

    Where only the others' start stands in its way, the what-if is to have the lead.
    """
    seat, card = first.own
    if first.obstacle == "no-way-in" or (first.obstacle == "mind-the-ruff" and first.is_forced):
        return one_more.avoids(with_lead(start, seat), "under")
    rounds = _held(start, seat, card.suit).index(card) + 1
    spare = [
        sorted(
            (held for held in start.hands[rival] if held.suit is not card.suit),
            key=lambda c: (c.suit is start.trump, -len(_held(start, rival, c.suit)), c.rank),
        )[: rounds - len(_held(start, rival, card.suit))]
        for rival in ruffers_of(start, seat, card)
    ]
    if (now := recast(start, chain.from_iterable(spare), card.suit, LOWEST)) is None:
        return False
    now = shifted(now, _held(now, seat, card.suit)[:rounds], HIGHEST)
    return any(one_more.avoids(each, "under") for each in (now, with_lead(now, seat)))
