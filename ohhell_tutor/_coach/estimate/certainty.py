"""Put a proof in the place of an estimate, where a short search finds a sure card."""

from contextlib import suppress
from math import sqrt

from ..._engine.cards import Card
from ..._engine.errors import SearchLimitError
from ..._engine.view import View
from ..._solver.sure import SureSearch
from .hand_facts import Holding
from .outlook import Outlook
from .reasons import settled_card

NODES = 4000
"""Each card may use this, over the square of the hand's size. Long hands seldom have a proof."""
_SHORT, _HOPEFUL = 3, 0.8
"""In a longer hand than this, only a card with such a chance is worth the search."""


def with_proofs(view: View, outlooks: list[Outlook]) -> list[Outlook]:
    """Give each sure card its true figures, and measure the other cards against them."""
    holding = Holding.of(view)
    is_short = len(view.hand) <= _SHORT
    hopeful = (each.choice for each in outlooks if is_short or each.chance(view) >= _HOPEFUL)
    sure = [card for card in hopeful if isinstance(card, Card) and _is_sure(holding, card)]
    if not sure:
        return outlooks
    bid = view.bids[view.seat]
    scores = [view.rules.score(bid, won, view.cards) for won in range(view.cards + 1)]
    # The samples may have missed the bid, since a simulated player can go wrong later.
    made = tuple(float(won == bid) for won in range(view.cards + 1))
    return [
        each._replace(tricks=made, points=float(scores[bid]), margin=0.0, is_sure=True)
        if each.choice in sure
        else each._replace(margin=_own_margin(each, scores))
        for each in outlooks
    ]


def _is_sure(holding: Holding, card: Card) -> bool:
    if (settled := settled_card(holding, card)) is not None:
        return settled
    with suppress(SearchLimitError):
        return SureSearch(holding.view, NODES // len(holding.view.hand) ** 2).is_sure(card)
    return False


def _own_margin(outlook: Outlook, scores: list[float]) -> float:
    """A sure card's score does not vary, so all the noise in a gap is the other card's."""
    pairs = zip(scores, outlook.tricks, strict=True)
    variance = sum(chance * (score - outlook.points) ** 2 for score, chance in pairs)
    return round(2 * sqrt(variance / outlook.samples), 10) if outlook.samples else 0.0
