"""Count the tricks in a hand by rule of thumb, as a player does before bidding."""

from functools import lru_cache
from math import comb, log

from .._engine.cards import Card, beats
from .._engine.rules import Rules, score_table
from .._engine.scoring import SCORINGS, ScoreTable
from .._engine.view import View
from .estimate.outlook import TIE

_LEAST_STAKE = 0.1


def likely_tricks(view: View) -> float:
    """A rough count of the tricks that this hand will take in ordinary play."""
    if not view.hand:
        return view.cards / view.players
    return view.tricks_won[view.seat] + sum(_worth(card, view) for card in view.hand)


def sensible_bid(view: View) -> int:
    """The legal bid nearest to the count."""
    return nearest_bid(view, likely_tricks(view))


def nearest_bid(view: View, count: float, greed: float = 0) -> int:
    """The legal bid nearest to a count, and not below the sure tricks if that can be helped.

    With `greed`, a bid that the scoring favours seems nearer.
    """
    sure = view.tricks_won[view.seat] + _sure_trumps(view)
    pull = [greed * each for each in favours(score_table(view.rules), view.cards)]
    return min(view.legal_bids, key=lambda bid: (bid < sure, (bid - count) ** 2 - pull[bid]))


@lru_cache(maxsize=64)
def favours(table: ScoreTable, cards: int) -> tuple[float, ...]:
    """By bid, the logarithm of what is at stake over what the nearest named scoring stakes.

    >>> [round(each, 1) for each in favours(ScoreTable({"zero": 5, "per_bid": 10}), cards=2)]
    [-0.7, -0.1, 0.5]
    """

    def stake(table: ScoreTable, bid: int) -> float:
        miss = (table.score(bid, abs(bid - 1), cards) + table.score(bid, bid + 1, cards)) / 2
        return max(table.score(bid, bid, cards) - miss, _LEAST_STAKE)

    named = SCORINGS[table.style]
    return tuple(log(stake(table, bid) / stake(named, bid)) for bid in range(cards + 1))


def lone_card_chance(view: View) -> float:
    """The chance that the player's only card wins, over all deals alike, before any is played."""
    (card,), unseen = view.hand, view.unseen
    shown = view.live[len(unseen) :]
    if any(beats(other, card, view.trump) for other in shown):
        return 0.0
    harmless = sum(not beats(other, card, view.trump) for other in unseen)
    # The lead must be a card that this one goes ahead of, and the rest must only not beat it.
    leads = sum(beats(card, other, view.trump) for other in unseen) if view.seat else harmless
    rest = view.players - 2 - len(shown)
    return leads / len(unseen) * comb(max(harmless - 1, 0), rest) / comb(len(unseen) - 1, rest)


def paying_bid(rules: Rules, chance: float) -> int:
    """The bid that earns more in a one-card round, with this chance of taking the trick.

    >>> paying_bid(Rules(), 0.4), paying_bid(Rules(zero_bonus="by_cards"), 0.4)
    (0, 1)
    """
    if_lost, if_won = (rules.score(1, won, 1) - rules.score(0, won, 1) for won in (0, 1))
    return int((1 - chance) * if_lost + chance * if_won > TIE)


def _sure_trumps(view: View) -> int:
    """The trumps that win whatever happens: each higher trump unseen may capture one."""
    sure = lead = 0
    for card in sorted((*view.hand, *view.live), reverse=True):
        if card.suit is view.trump:
            lead += 1 if card in view.hand else -1
            sure = max(sure, lead)
    return sure


def _worth(card: Card, view: View) -> float:
    unseen = view.live
    dealt = min(1.0, len(view.hand) * (view.players - 1) / len(unseen))
    higher = sum(other.suit is card.suit and other.rank > card.rank for other in unseen)
    if card.suit is view.trump:
        # A trump that is not the best may still win by ruffing, more often in a long hand.
        top = (1 - dealt / 2) ** higher
        return top + (1 - top) * min(0.45, 0.1 * (len(view.hand) - 1)) * 4 / view.players
    in_suit = sum(other.suit is card.suit for other in unseen)
    share = dealt / (view.players - 1)
    ruffed = (1 - share) ** in_suit * (1 - (1 - share) ** 11) if view.trump else 0.0
    led = min(1.0, len(view.hand) / 4 + (0.5 if view.seat == 0 else 0.0))
    return (1 - dealt) ** higher * (1 - ruffed) ** (view.players - 1) * led
