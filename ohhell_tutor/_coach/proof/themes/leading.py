"""Ideas for the player on lead."""

from dataclasses import replace
from itertools import islice

from ...._engine.cards import Card
from ...._solver.question import tricks_left
from ..card_facts import bound_to_ruff, fate_of
from ..strategy import ways_on
from ..what_ifs import HIGHEST, LOWEST, recast, shifted, with_lead
from .options import Option

ENDS = 24
"""How many ways of finishing a trick are tried for a throw-in."""


def cash_then_get_out(right: Option, wrong: Option) -> bool:
    """Only the order is wrong: the same loser is a right lead once the winners are cashed."""
    if not (right.leads and right.wins and wrong.loses) or right.needs_all:
        return False
    return any(
        right.need - right.contest.need(turn) == tricks_left(right.position) - tricks_left(turn)
        and wrong.card in good
        and fate_of(turn, wrong.card) == "loses"
        for turn, good in right.later_turns()
    )


def lose_a_trump(right: Option, wrong: Option) -> bool:
    """The trump goes because it is a danger: were it a low side card, the side lead would do."""
    if not (right.leads and right.is_trump and right.loses) or wrong.is_trump:
        return False
    return wrong.risks("over") and wrong.works_without(right.card)


def lose_first_win_last(right: Option, wrong: Option) -> bool:
    """Only the order is wrong: the same winner takes its trick later."""
    if not (right.leads and right.need > 0 and right.loses and wrong.wins):
        return False
    return _wins_later(right, wrong.card)


def draw_trumps(right: Option, wrong: Option) -> bool:
    """The side boss can be ruffed now but not later, and the others' trumps are the trouble."""
    if not (right.leads and right.is_trump and right.wins and wrong.is_side_boss) or wrong.wins:
        return False
    if not wrong.risks("under"):
        return False
    no_ruff = recast(wrong.after, right.rivals, wrong.card.suit, LOWEST)
    if no_ruff is None or not wrong.contest.avoids(no_ruff, "under"):
        return False
    return _wins_later(right, wrong.card)


def _wins_later(right: Option, card: Card) -> bool:
    return any(card in good and fate_of(turn, card) == "wins" for turn, good in right.later_turns())


def throw_in(right: Option, wrong: Option) -> bool:
    """It matters who wins: with the same cards left, another player's lead would be fatal."""
    if not (right.leads and right.loses and len(right.winners) == 1 and wrong.loses):
        return False
    others = wrong.winners - right.winners
    return bool(others) and any(
        not right.contest.holds(with_lead(end, seat))
        for _, end in islice(ways_on(right.after, until=lambda now: not now.trick), ENDS)
        for seat in others
    )


def from_the_top(right: Option, wrong: Option) -> bool:
    """Every trick is needed, and the lower card can be beaten now though not later."""
    return right.leads and right.needs_all and right.outranks(wrong) and not wrong.wins


def cash_before_the_throw_in(right: Option, wrong: Option) -> bool:
    """The winner is wanted, but later it wins the lead at a bad time."""
    return _is_better_cashed(right, wrong) and wrong.goes_over


def cash_while_you_can(right: Option, wrong: Option) -> bool:
    """The winner is wanted, and later it may not win at all."""
    return _is_better_cashed(right, wrong) and wrong.falls_short


def _is_better_cashed(right: Option, wrong: Option) -> bool:
    """The wrong lead would do if the winner had taken its trick already."""
    rest = replace(wrong.contest, bid=wrong.contest.bid - 1)
    is_choice = right.leads and right.wins and not wrong.wins and right.need > 0
    return is_choice and any(map(rest.holds, wrong.tamed(right.card)))


def establish_a_suit(right: Option, wrong: Option) -> bool:
    """A side suit is led so that its other card will win."""
    return not right.is_trump and _promotes(right, wrong)


def promote_a_trump(right: Option, wrong: Option) -> bool:
    """One trump is led so that another will win."""
    return right.is_trump and _promotes(right, wrong)


def force_a_ruff(right: Option, wrong: Option) -> bool:
    """Only a ruff beats the lead, and the wrong lead would do if the mover's trump were high."""
    return right.is_side_boss and not (right.wins or right.loses) and _builds_up(right, wrong)


def make_them_trump(right: Option, wrong: Option) -> bool:
    """The same, where the rules leave a rival no choice but to ruff."""
    return bool(bound_to_ruff(right.position, right.card)) and _builds_up(right, wrong)


def _builds_up(right: Option, wrong: Option) -> bool:
    hand, trump = right.position.hands[right.aim.seat], right.position.trump
    top = max((card for card in hand if card.suit is trump), default=None)
    if not (top and right.leads and right.need > 0 and wrong.falls_short):
        return False
    high = shifted(wrong.after, [top], HIGHEST)
    is_cured = top == wrong.card or wrong.contest.avoids(high, "under")
    return is_cured and not right.works_without(top) and _wins_later(right, top)


def _promotes(right: Option, wrong: Option) -> bool:
    """The other card is needed, and the wrong lead would do if that card were high already."""
    other = right.partner
    if not (right.leads and other and right.need > 0 and right.rivals[-1:] > (other,)):
        return False
    if wrong.card.suit is other.suit or not wrong.falls_short:
        return False
    high = shifted(wrong.after, [other], HIGHEST)
    return wrong.contest.avoids(high, "under") and _wins_later(right, other)


def settle_it_first(right: Option, wrong: Option) -> bool:
    """The others may beat the card or not. Left for later, that choice of theirs is fatal."""
    if not right.leads or right.wins or right.loses:
        return False
    return any(wrong.works_if(right.card, rank) for rank in (LOWEST, HIGHEST))


def lead_the_danger(right: Option, wrong: Option) -> bool:
    """The card must be beaten now, and would do harm if it were kept."""
    return right.leads and right.loses and wrong.is_burden(right.card)
