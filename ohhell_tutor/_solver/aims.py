"""A learner's aim, to make their own bid or break a rival's, and best play for and against it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from .._engine.cards import Card, Hand, beats, winning_card
from .._engine.errors import OhHellError
from .._engine.position import Position, check_seat, mover
from .answers import can_keep, cards_that, runs_of_equals
from .searches import search_budget

LOOKAHEAD = 100
"""For each card of the defence, how many ways of reaching the learner's next turn are weighed."""


@dataclass(frozen=True, slots=True)
class Aim:
    """`seat` wants to make its own bid or, given a `target`, to make that seat miss."""

    seat: int
    target: int | None = None

    def __post_init__(self) -> None:
        if self.target == self.seat:
            raise OhHellError("The target must be another player: you cannot break your own bid.")

    @property
    def bidder(self) -> int:
        """The seat whose bid is at stake."""
        return self.seat if self.target is None else self.target


def bid_at_stake(position: Position, aim: Aim) -> int:
    """The bid to be made or broken."""
    check_seat(position, aim.seat)
    if check_seat(position, aim.bidder) >= len(position.bids):
        raise OhHellError("There is no bid to make or break yet: that player has still to bid.")
    return position.bids[aim.bidder]


def is_forced(position: Position, aim: Aim) -> bool:
    """Can the aim be achieved whatever all the others play?"""
    bid = bid_at_stake(position, aim)
    if aim.target is None:
        return can_keep(position, [aim.seat], [aim.seat], bid, bid)
    others = [seat for seat in range(position.players) if seat != aim.seat]
    return not can_keep(position, others, [aim.target], bid, bid)


def good_cards(position: Position, aim: Aim) -> Hand:
    """Every card of the learner's that keeps the aim forced; none once the round is over."""
    _check_playing(position, aim)
    if position.to_move not in (aim.seat, None):
        raise OhHellError("It is another player's turn, so there is no card to choose yet.")
    with search_budget():
        return cards_that(position, lambda after: is_forced(after, aim))


def best_defence(position: Position, aim: Aim) -> Card:
    """Choose a card for one of the learner's opponents.

    It defeats the aim if any card does. Otherwise it leaves the learner the fewest good cards at
    their next turn and, among such cards, prefers one that leaves something to get wrong.
    Of equally good cards, it takes one that leaves the player a chance of their own bid.
    """
    _check_playing(position, aim)
    if mover(position) == aim.seat:
        raise OhHellError("It is the learner's turn, so the defence has no card to play.")
    cards = _natural_order(position)
    ranks: dict[Card, tuple[int, ...]]
    with search_budget():
        if len(cards) == 1:
            return cards[0]
        defeating = [card for card in cards if not is_forced(position.after_play(card), aim)]
        if defeating:
            ranks = {card: (_hopes(position.after_play(card), aim),) for card in defeating}
        elif no_decision_left(position, aim):
            ranks = dict.fromkeys(cards, ())
        else:
            ranks = {card: _least_ease(position.after_play(card), aim) for card in cards}
        best = [card for card, rank in ranks.items() if rank == min(ranks.values())]
        if len(best) == 1 or not _may_make(position, mover(position)):
            return best[0]
        suiting = (c for c in best if _may_make(_finished(position, c, aim), mover(position)))
        return next(suiting, best[0])


def best_line(position: Position, aim: Aim) -> Hand:
    """Best play by both sides, from here to the end of the round.

    A forced aim is achieved and any other fails. A learner whose bid is lost still takes at
    least the bid if that can be forced, or else at most the bid, and misses by as little as can be.
    """
    _check_playing(position, aim)
    line = []
    with search_budget():
        ranges = _ranges_to_try(position, aim)
        while not position.is_over:
            if position.to_move == aim.seat:
                card = _best_try(position, aim, ranges)
            else:
                card = best_defence(position, aim)
            line.append(card)
            position = position.after_play(card)
    return tuple(line)


def best_try(position: Position, aim: Aim) -> Card:
    """The learner's card in `best_line`."""
    return _best_try(position, aim, _ranges_to_try(position, aim))


def no_decision_left(position: Position, aim: Aim) -> bool:
    """Is the aim achieved however anyone plays from here, the learner included?"""
    bid = bid_at_stake(position, aim)
    if aim.target is None:
        return can_keep(position, [], [aim.seat], bid, bid)
    return not can_keep(position, range(position.players), [aim.target], bid, bid)


def _check_playing(position: Position, aim: Aim) -> None:
    if position.is_bidding:
        raise OhHellError("No card can be played until everyone has bid.")
    bid_at_stake(position, aim)


def _natural_order(position: Position) -> list[Card]:
    """The lowest card of each run, starting with what a player chasing their own bid would try."""
    seat, trump = mover(position), position.trump
    wants_trick = position.tricks_won[seat] < position.bids[seat]
    best = winning_card(position.trick, trump) if position.trick else None

    def oddness(card: Card) -> tuple[bool, bool, int]:
        if best is None:
            return False, card.suit is trump, -card.rank if wants_trick else card.rank
        return beats(card, best, trump) != wants_trick, card.suit is trump, card.rank

    return sorted((run[0] for run in runs_of_equals(position)), key=oddness)


def _may_make(position: Position, seat: int) -> bool:
    """Could this seat still make its bid, if everyone helped?"""
    bid = position.bids[seat]
    return can_keep(position, range(position.players), [seat], bid, bid)


def _finished(position: Position, card: Card, aim: Aim) -> Position:
    """The end of this trick, if after the card each player takes the first that serves them."""
    now = position.after_play(card)
    while now.trick:
        afters = [now.after_play(each) for each in _natural_order(now)]
        serving = (each for each in afters if is_forced(each, aim) == (now.to_move == aim.seat))
        now = next(serving, afters[0])
    return now


def _keeps(position: Position, aim: Aim, low: int, high: int) -> bool:
    return can_keep(position, [aim.seat], [aim.seat], low, high)


def _hopes(position: Position, aim: Aim) -> int:
    """How many of "at least the bid" and "at most the bid" a beaten learner can still force."""
    # Leaving the fewest gives the plainest refutation: a trick that cannot be avoided, or won.
    if aim.target is not None:
        return 0
    bid = bid_at_stake(position, aim)
    return _keeps(position, aim, bid, position.cards) + _keeps(position, aim, 0, bid)


def _least_ease(position: Position, aim: Aim) -> tuple[int, bool, int]:
    return min(_ease(turn, aim) for turn in islice(_next_turns(position, aim), LOOKAHEAD))


def _next_turns(position: Position, aim: Aim) -> Iterator[Position]:
    """Every way for the others to play until it is the learner's turn, or the round is over."""
    if position.to_move in (aim.seat, None):
        yield position
        return
    for card in _natural_order(position):
        yield from _next_turns(position.after_play(card), aim)


def _ease(turn: Position, aim: Aim) -> tuple[int, bool, int]:
    """Rank a turn: fewest good cards, then a decision now or later, then most bad cards."""
    good = len(good_cards(turn, aim))
    bad = len(turn.legal_cards) - good
    return good, not bad and no_decision_left(turn, aim), -bad


def _ranges_to_try(position: Position, aim: Aim) -> list[tuple[int, int]]:
    """The totals that a learner would settle for, from the bid itself outwards."""
    if aim.target is not None:
        return []
    bid, misses = bid_at_stake(position, aim), range(position.cards + 1)
    if _keeps(position, aim, bid, position.cards):
        return [(bid, bid + miss) for miss in misses]
    if _keeps(position, aim, 0, bid):
        return [(bid - miss, bid) for miss in misses]
    return [(bid - miss, bid + miss) for miss in misses]


def _best_try(position: Position, aim: Aim, ranges: list[tuple[int, int]]) -> Card:
    cards = _natural_order(position)
    if len(cards) == 1:
        return cards[0]
    if aim.target is not None:
        return next((card for card in cards if is_forced(position.after_play(card), aim)), cards[0])
    return next(
        card
        for low, high in ranges
        for card in cards
        if _keeps(position.after_play(card), aim, low, high)
    )
