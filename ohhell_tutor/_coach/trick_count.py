"""Count the tricks in a hand by rule of thumb, as a player does before bidding."""

from functools import lru_cache
from itertools import accumulate
from math import comb, log
from statistics import fmean

from .._engine.cards import Card, Hand, beats
from .._engine.round import Round
from .._engine.rules import USUAL_COUNTS, Rules, score_table
from .._engine.scoring import SCORINGS, ScoreTable
from .._engine.view import View
from .estimate.outlook import TIE

_LEAST_STAKE = 0.1


def is_standard_play(round_: Round) -> bool:
    """Whether three to seven play with a whole deck, and need only follow suit."""
    rules = round_.rules
    is_free = not round_.trump or (not rules.must_trump and rules.trump_lead == "free")
    return is_free and rules.lowest_rank == 2 and round_.players in USUAL_COUNTS


def likely_tricks(view: View) -> float:
    """A rough count of the tricks that this hand will take in ordinary play."""
    if not view.hand:
        return view.cards / view.players
    won, live = view.tricks_won[view.seat], view.live
    count = won + sum(_worth(card, view, live) for card in view.hand)
    if is_standard_play(view):
        return count
    # The worths were set for standard play. Elsewhere, see that an average hand gets its share.
    usual = fmean(_worth(card, view, live) for card in (*view.hand, *live))
    return max(count + len(view.hand) * (1 / view.players - usual), won)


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
    """By bid, how much more the table favours it over 0 than the nearest named scoring does.

    Each step up adds the logarithm of what it gains when right, over what it loses when wrong.

    >>> [round(each, 1) for each in favours(ScoreTable({"zero": 5, "per_bid": 10}), cards=2)]
    [0, 0.6, 1.2]
    """

    def step(table: ScoreTable, bid: int) -> float:
        gain = table.score(bid, bid, cards) - table.score(bid - 1, bid, cards)
        loss = table.score(bid - 1, bid - 1, cards) - table.score(bid, bid - 1, cards)
        loss -= table.get("per_trick", 0) * (bid == 1)  # Any miss of a zero scores a trick.
        return log(max(gain, _LEAST_STAKE) / max(loss, _LEAST_STAKE))

    named = SCORINGS[table.style]
    steps = (step(table, bid) - step(named, bid) for bid in range(1, cards + 1))
    return tuple(accumulate(steps, initial=0))


def lone_card_chance(view: View) -> float:
    """The chance that the player's only card wins, over all deals alike, before any is played."""
    (card,), unseen = view.hand, view.unseen
    shown = view.live[len(unseen) :]
    if any(beats(other, card, view.trump) for other in shown):
        return 0.0
    harmless = sum(not beats(other, card, view.trump) for other in unseen)
    # The lead must be a card that this one goes ahead of, and the rest must only not beat it.
    leads = sum(beats(card, other, view.trump) for other in unseen) if view.seat else harmless
    if (rest := view.players - 2 - len(shown)) < 0:  # The only rival's card is on show.
        return 1.0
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


def _worth(card: Card, view: View, unseen: Hand) -> float:
    dealt = min(1.0, len(view.hand) * (view.players - 1) / len(unseen))
    higher = sum(other.suit is card.suit and other.rank > card.rank for other in unseen)
    if card.suit is view.trump:
        # A trump that is not the best may still win by ruffing, more often in a long hand.
        top = (1 - dealt / 2) ** higher
        return top + (1 - top) * min(0.45, 0.1 * (len(view.hand) - 1)) * 4 / max(view.players, 3)
    in_suit = sum(other.suit is card.suit for other in unseen)
    share = dealt / (view.players - 1)
    trumps = 13 - view.rules.lowest_rank  # All but the turned one and about one of our own.
    ruffed = (1 - share) ** in_suit * (1 - (1 - share) ** trumps) if view.trump else 0.0
    led = min(1.0, len(view.hand) / 4 + (0.5 if view.seat == 0 else 0.0))
    return (1 - dealt) ** higher * (1 - ruffed) ** (view.players - 1) * led
