"""Tell a good puzzle from a position that merely has an answer."""

from ..._coach.trick_count import likely_tricks
from ..._engine.cards import Card, Choice
from ..._solver.aims import Aim, is_forced
from .decisions import Decision

_MOST_RIGHT = 1 / 3


def opens_well(first: Decision, aim: Aim) -> bool:
    """Do few choices work, and does a natural one fail?"""
    now = first.position
    if not first.tempting or 2 * len(first.right) > len(now.legal_bids or now.legal_cards):
        return False
    if first.share_right > max(1 / len(first.options), _MOST_RIGHT):
        return False
    if now.is_bidding:
        count = likely_tricks(now.view(aim.seat))
        return _is_plausible(first.right, count) and _is_plausible(first.tempting, count)
    return aim.target is None or _is_in_doubt(first, aim.target)


def _is_plausible(bids: tuple[Choice, ...], count: float) -> bool:
    """Might a player who counts this many tricks make one of these bids?"""
    return any(isinstance(bid, int) and abs(bid - count) < 1 for bid in bids)


def _is_in_doubt(first: Decision, target: int) -> bool:
    """After a tempting card, can the target make the bid with no help from anyone?"""
    cards = {card for card in first.tempting if isinstance(card, Card)}
    return any(is_forced(first.position.after_play(card), Aim(target)) for card in sorted(cards))
