"""Ideas for breaking a rival's bid."""

from ...._engine.cards import Hand
from ..what_ifs import HIGHEST, LOWEST
from .options import Option


def force_a_trick(right: Option, wrong: Option) -> bool:
    """The rival is at their bid and must win this trick, which the wrong card lets them lose."""
    only_rival = {right.aim.bidder}
    return right.need == 0 and right.winners == only_rival != wrong.winners


def steal_a_trick(right: Option, wrong: Option) -> bool:
    """The rival could have had this trick, and ends short by just that one."""
    rival = right.aim.bidder
    if right.leads or right.need < 1 or right.loses:
        return False
    if rival in right.winners or rival not in wrong.winners:
        return False
    return right.falls_short and right.contest.avoids(right.after, "under", slack=1)


def pull_their_trump(right: Option, wrong: Option) -> bool:
    """The rival must follow with a loser, and without that trump the side lead would do."""
    if not (right.leads and right.is_trump) or wrong.is_trump or right.aim.bidder in right.winners:
        return False
    if not (trumps := _rivals_cards(right)) or trumps[0] > right.card:
        return False
    return right.falls_short and wrong.works_without(trumps[0])


def feed_a_trick(right: Option, wrong: Option) -> bool:
    """The rival wants more, but must take this trick on top of those that are to come."""
    only_rival = {right.aim.bidder}
    return right.need > 0 and right.winners == only_rival != wrong.winners and right.goes_over


def strip_an_exit(right: Option, wrong: Option) -> bool:
    """The lead draws the rival's low card, and the wrong card would do if that one were high."""
    low = _rivals_cards(right)[:1]
    if not (right.leads and low and right.goes_over) or right.aim.bidder in right.winners:
        return False
    if not right.need and len(_rivals_cards(right)) == 1:
        return False  # With no trick to get out after, a low card matters only as a guard.
    return wrong.card.suit is not right.card.suit and wrong.works_if(low[0], HIGHEST)


def knock_out_a_winner(right: Option, wrong: Option) -> bool:
    """The lead catches the rival's top card in its suit, which the wrong card leaves a winner."""
    top = _rivals_cards(right)[-1:]
    if not (right.leads and top and right.falls_short) or right.aim.bidder in right.winners:
        return False
    return wrong.works_if(top[0], LOWEST) or wrong.works_without(top[0])


def unblock(right: Option, wrong: Option) -> bool:
    """Kept, the card would win a trick that the rival could be made to take."""
    if not (right.loses and right.goes_over):
        return False
    return wrong.works_if(right.card, LOWEST) or (
        right.is_trump and wrong.works_without(right.card)
    )


def keep_a_stopper(right: Option, wrong: Option) -> bool:
    """The right card would fail too, if the one that it keeps could not win."""
    return right.falls_short and right.counts_on(wrong.card)


def keep_an_underlead(right: Option, wrong: Option) -> bool:
    """The right card would fail too, if the one that it keeps were high."""
    return right.goes_over and not right.works_if(wrong.card, HIGHEST)


def _rivals_cards(option: Option) -> Hand:
    hand = option.position.hands[option.aim.bidder]
    return tuple(card for card in hand if card.suit is option.card.suit)
