"""Ideas for a player who follows suit, ruffs or discards, or has a card to keep."""

from ..card_facts import fate_of
from ..what_ifs import HIGHEST, LOWEST
from .options import Option


def ruff_a_wanted_trick(right: Option, wrong: Option) -> bool:
    """The discard leaves the bid short of just this trick."""
    return _ruffs_or_discards(right, wrong) and _lacks_this_trick(wrong)


def ruff_before_it_is_forced(right: Option, wrong: Option) -> bool:
    """Kept, the trump wins at a bad time."""
    return _ruffs_or_discards(right, wrong) and right.wins and wrong.works_without(right.card)


def _ruffs_or_discards(right: Option, wrong: Option) -> bool:
    is_choice = right.ruffs and wrong.discards and right.need > 0
    return is_choice and not (right.needs_all or right.loses)


def _lacks_this_trick(wrong: Option) -> bool:
    bid = wrong.contest.bid
    return wrong.risks("under") and wrong.contest.keeps(wrong.after, bid - 1, bid)


def discard_a_winner(right: Option, wrong: Option) -> bool:
    """The boss goes because it is high: were it low, the other discard would do."""
    if not (right.discards and wrong.discards and right.is_side_boss and wrong.risks("over")):
        return False
    if not right.rivals:  # It is its suit's lowest card too, so only another suit can tame it.
        return right.need > 0 and wrong.works_without(right.card)
    return wrong.works_if(right.card, LOWEST)


def keep_the_exit_card(right: Option, wrong: Option) -> bool:
    """The wrong card is needed because it is low, and it is needed as a lead."""
    way_out = wrong.card
    if wrong.is_trump or not wrong.rivals or wrong.rivals[0] < way_out or right.need < 1:
        return False
    if not wrong.loses or (right.wins and right.leads) or not wrong.risks("over"):
        return False
    return not right.works_if(way_out, HIGHEST) and any(
        not turn.trick
        and way_out in good
        and all(card.suit is way_out.suit for card in good)
        and fate_of(turn, way_out) == "loses"
        for turn, good in right.later_turns()
    )


def shed_instead_of_ruffing(right: Option, wrong: Option) -> bool:
    """A discard, of a card that would do harm if it were kept."""
    return _refuses(right, wrong) and wrong.is_burden(right.card)


def refuse_an_early_ruff(right: Option, wrong: Option) -> bool:
    """A discard, where a ruff would win too soon."""
    return _refuses(right, wrong) and wrong.goes_over


def save_the_trump(right: Option, wrong: Option) -> bool:
    """A discard, since the trump has work to do later."""
    return _refuses(right, wrong) and not right.works_without(wrong.card)


def refuse_for_now(right: Option, wrong: Option) -> bool:
    """A discard, where a ruff would settle the count too soon."""
    return _refuses(right, wrong) and not (wrong.goes_over or wrong.falls_short)


def duck_an_early_trick(right: Option, wrong: Option) -> bool:
    """A low card of the suit led, where a higher one would win too soon."""
    return _ducks(right, wrong) and wrong.goes_over


def duck_to_save_a_winner(right: Option, wrong: Option) -> bool:
    """A low card of the suit led, since the higher one has work to do later."""
    return _ducks(right, wrong) and not right.works_without(wrong.card)


def duck_for_now(right: Option, wrong: Option) -> bool:
    """A low card of the suit led, where a higher one would settle the count too soon."""
    return _ducks(right, wrong) and not (wrong.goes_over or wrong.falls_short)


def _refuses(right: Option, wrong: Option) -> bool:
    return right.discards and wrong.ruffs and _declines(right, wrong)


def _ducks(right: Option, wrong: Option) -> bool:
    return right.follows and not right.ahead and _declines(right, wrong)


def _declines(right: Option, wrong: Option) -> bool:
    """The trick is the trouble, not the card that is kept; or the winner has work to do later."""
    if right.need < 1 or wrong.loses:
        return False
    is_too_soon = wrong.risks("over") and not wrong.works_without(right.card)
    return is_too_soon or not right.works_without(wrong.card)


def make_a_void(right: Option, wrong: Option) -> bool:
    """The singleton goes though it is no danger, and the void is put to use."""
    suit = right.card.suit
    if not (right.discards and wrong.discards and right.rivals and len(right.suit_held) == 1):
        return False
    return not wrong.works_if(right.card, LOWEST) and any(
        all(fate_of(turn, card) == "wins" for card in good)
        or (wrong.risks("over") and len(good) < len(turn.legal_cards))
        for turn, good in right.later_turns()
        if turn.trick and turn.trick[0].suit is suit
    )


def win_cheaply(right: Option, wrong: Option) -> bool:
    """Both cards win, so only the one that is kept differs, and the low one is too weak."""
    return not right.leads and wrong.outranks(right) and right.wins and wrong.risks("under")


def win_high(right: Option, wrong: Option) -> bool:
    """Both cards win, so only the one that is kept differs, and the high one is too strong."""
    return not right.leads and right.outranks(wrong) and wrong.wins and wrong.risks("over")


def under_ruff(right: Option, wrong: Option) -> bool:
    """The trump goes because it is a danger: were it a low side card, the discard would do."""
    if not (right.ruffs and wrong.discards) or right.ahead:
        return False
    return wrong.risks("over") and wrong.works_without(right.card)


def shed_under(right: Option, wrong: Option) -> bool:
    """Both cards stay behind, so only the one that is kept differs, and the high one can win."""
    if not (right.follows and right.outranks(wrong)) or right.ahead:
        return False
    higher = (card for card in right.suit_held if card > max(right.run))
    next_up = [Option(right.position, right.aim, (card,)) for card in higher]
    return all(up.ahead or up.contest.holds(up.after) for up in next_up) and wrong.risks("over")


def take_it_now(right: Option, wrong: Option) -> bool:
    """The other card lets this trick go, and leaves the bid short of just that."""
    if right.leads or right.loses or wrong.wins or right.need < 1:
        return False
    return (right.wins or wrong.loses) and _lacks_this_trick(wrong)


def shed_the_danger(right: Option, wrong: Option) -> bool:
    """The card cannot win now, and would do harm if it were kept."""
    return not right.leads and right.loses and wrong.is_burden(right.card)


def keep_a_guard(right: Option, wrong: Option) -> bool:
    """The wrong card leaves a higher one bare, and would do if that one could not be beaten."""
    high = wrong.partner
    if not (high and high > wrong.card and len(wrong.suit_held) == 2 and wrong.loses):
        return False
    is_exposed = high.suit is not right.card.suit and wrong.rivals[-1:] > (high,)
    return is_exposed and wrong.falls_short and wrong.works_if(high, HIGHEST)


def keep_a_winner(right: Option, wrong: Option) -> bool:
    """The right card would fail too, if the one that it keeps were too low to win."""
    return right.need > 0 and wrong.risks("under") and right.counts_on(wrong.card)


def keep_a_low_card(right: Option, wrong: Option) -> bool:
    """The right card would fail too, if the one that it keeps were high."""
    if not wrong.risks("over") or (right.loses and not wrong.loses):
        return False
    return not right.works_if(wrong.card, HIGHEST)


def lose_this_trick(right: Option, wrong: Option) -> bool:
    """The wrong card can be left to win, and is just that one trick too many."""
    bid = wrong.contest.bid
    is_choice = right.loses and not wrong.loses and wrong.goes_over
    return is_choice and wrong.contest.keeps(wrong.after, bid, bid + 1)
