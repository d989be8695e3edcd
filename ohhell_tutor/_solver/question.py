"""The one question that both searches answer, put in plain numbers."""

from collections.abc import Iterable
from typing import NamedTuple

from .._engine.bits import mask_of, suit_number
from .._engine.position import Position
from .._engine.round import trumps_locked

FREE, UNTIL_BROKEN, THIS_TRICK = range(3)
_LOCKS = {"broken": UNTIL_BROKEN, "not_first": THIS_TRICK}


class TrickQuestion(NamedTuple):
    """Can the `keepers` make the `counted` seats take from `low` to `high` more tricks?

    Cards and suits are written as in `_engine/bits.py`, and a set of seats has a bit for each.
    """

    hands: tuple[int, ...]
    trump: int
    must_trump: bool
    trump_lock: int
    """How long from now a hand with a side card may not lead a trump."""
    leader: int
    trick: tuple[int, ...]
    tricks_left: int
    """The unfinished trick is one of them."""
    keepers: int
    counted: int
    low: int
    high: int


def question_of(
    position: Position, keepers: Iterable[int], counted: Iterable[int], low: int, high: int
) -> TrickQuestion:
    """Turn a question about totals for the round into one about the tricks still to come."""
    seats = set(counted)
    won = sum(position.tricks_won[seat] for seat in seats)
    left = tricks_left(position)
    trick = position.trick
    leader = position.plays[-len(trick)].seat if trick else position.to_move
    return TrickQuestion(
        hands=tuple(map(mask_of, position.hands)),
        trump=suit_number(position.trump),
        must_trump=position.rules.must_trump,
        trump_lock=_LOCKS[position.rules.trump_lead] if trumps_locked(position) else FREE,
        leader=0 if leader is None or position.is_bidding else leader,
        trick=tuple(card.index for card in trick),
        tricks_left=left,
        keepers=_bits(keepers),
        counted=_bits(seats),
        low=max(low - won, 0),
        high=min(high - won, left),
    )


def tricks_left(position: Position) -> int:
    """The tricks that nobody has won yet."""
    return position.cards - sum(position.tricks_won)


def _bits(members: Iterable[int]) -> int:
    return sum({1 << member for member in members})
