"""One-card rounds, counted over every deal with no sampling.

A rival is taken to bid for the most points, apart from a small share of slips.
"""

from functools import lru_cache

import numpy as np

from ..._engine.bits import suit_number
from ..._engine.cards import DECK, Card, Suit
from ..._engine.rules import Rules, allowed_bids
from ..._engine.view import View
from .forehead import forehead_chance
from .masks import BEATERS, Array
from .outlook import Outlook
from .tables import score_sheet

SLIPS = 0.02

_CARDS = np.arange(len(DECK))


def exact_outlooks(view: View) -> list[Outlook]:
    """The outlook for each legal bid, or for the only card."""
    win = forehead_chance(view, view.players) if view.rules.forehead else _chance(view)
    sheet = score_sheet(view.rules, 1)
    bids: dict[int | Card, int] = {bid: bid for bid in view.legal_bids}
    bids.update((card, view.bids[view.seat]) for card in view.legal_cards)
    return [
        Outlook(choice, (1 - win, win), float(sheet[bid] @ (1 - win, win)))
        for choice, bid in bids.items()
    ]


def _chance(view: View) -> float:
    fits = bid_fits(view.rules, view.players, view.trump, view.turned, view.bids).copy()
    for seat, card in view.plays:
        fits[seat] = card.index == _CARDS
    return float(_wins(fits, view.seat, view.trump, np.array([view.hand[0].index]))[0])


@lru_cache(maxsize=256)
def bid_fits(
    rules: Rules, players: int, trump: Suit | None, turned: Card | None, bids: tuple[int, ...]
) -> Array:
    """By seat and card, how likely the seat was to bid as it did with that card."""
    if not bids:
        pack = set(rules.deck) - {turned}
        fits = np.tile([float(card in pack) for card in DECK], (players, 1))
        if turned and rules.trump == "dealer_card":
            fits[-1] = turned.index == _CARDS
        return fits
    seat, earlier = len(bids) - 1, bids[:-1]
    fits = bid_fits(rules, players, trump, turned, earlier).copy()
    heard = bid_fits(rules, players, trump, turned, ()) if rules.bidding == "simultaneous" else fits
    fits[seat] *= _fit(rules, players, bids, _wins(heard, seat, trump, _CARDS))
    return fits


def _fit(rules: Rules, players: int, bids: tuple[int, ...], wins: Array) -> Array:
    """How likely the last of these bids is, for each chance of winning the trick."""
    if len(allowed_bids(rules, players, 1, bids[:-1])) == 1:
        return np.ones(len(wins))
    zero, one = score_sheet(rules, 1) @ np.array([1 - wins, wins])
    return np.where((one > zero) == bids[-1], 1 - SLIPS, SLIPS)


def _wins(fits: Array, seat: int, trump: Suit | None, held: Array) -> Array:
    """The chance that this seat wins with each of the cards `held`."""
    others = np.delete(fits, seat, axis=0)[:, None, :] * (held[:, None] != _CARDS)
    beaters = BEATERS[suit_number(trump)]
    losing = others * (beaters[held, None] >> _CARDS & 1 == 0)
    if seat:
        losing[0] *= beaters >> held[:, None] & 1  # Our card must also go ahead of the lead.
    won, dealt = _deals(np.concatenate([losing, others], axis=1)).reshape(2, -1)
    wins: Array = won / np.where(dealt, dealt, 1)  # No deal gives this seat the dealer's card.
    return wins


def _deals(fits: Array) -> Array:
    """Add up the weight of all deals of one card to each seat. `fits` is seat, case and card."""
    seats, cases, _ = fits.shape
    # Each card in turn goes to nobody or to a seat without one. An axis says who has theirs.
    ways = np.zeros((2,) * seats + (cases,))
    ways[(0,) * seats] = 1
    for card in range(len(DECK)):
        before = ways.copy()
        for seat in range(seats):
            dealt = before.reshape(2**seat, 2, -1, cases)[:, 0] * fits[seat, :, card]
            ways.reshape(2**seat, 2, -1, cases)[:, 1] += dealt
    total: Array = ways[(1,) * seats]
    return total
