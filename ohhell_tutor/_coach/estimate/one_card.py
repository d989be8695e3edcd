"""One-card rounds, counted over every deal with no sampling.

A rival is taken to bid for the most points, apart from a small share of slips.
"""

from functools import cache, lru_cache

import numpy as np

from ..._engine.bits import suit_number
from ..._engine.cards import DECK, Card, Suit
from ..._engine.rules import Rules, allowed_bids
from ..._engine.view import View
from .forehead import Results, forehead_chance, forehead_results
from .masks import BEATERS, Array
from .outlook import Endings, Outlook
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


def one_card_endings(view: View, bid: int) -> Endings:
    """Every way for the bidding and the trick to go, once the player has made this bid."""
    results = (forehead_results if view.rules.forehead else _results)(view, bid)
    weights, bids, takers = map(np.array, zip(*results, strict=True))
    won = 1 * (takers == np.arange(view.players)[:, None])
    if not view.rules.forehead:  # The player's own chance is known exactly.
        own, chance = won[view.seat] == 1, _chance(view)
        for side, share in ((own, chance), (~own, 1 - chance)):
            weights[side] *= share / (weights[side].sum() or 1)
    return Endings(weights / weights.sum(), score_sheet(view.rules, 1)[bids.T, won], won - bids.T)


def _results(view: View, bid: int) -> Results:
    """The same, bid by bid. To be quick, this lets two losing rivals hold the same card."""
    rules, players, trump = view.rules, view.players, view.trump
    own = view.hand[0].index == _CARDS

    def onward(bids: tuple[int, ...], heard: Array, fits: Array) -> Results:
        if (seat := len(bids)) == players:
            for taker in range(players):
                yield fits[taker] @ _losing(fits, taker, trump), bids, taker
            return
        others = np.delete(heard, seat, axis=0)
        dealt = np.maximum(others.sum(axis=1, keepdims=True) - others, 1e-9)
        wins = _losing(heard, seat, trump) / dealt.prod(axis=0)
        for choice in (bid,) if seat == view.seat else allowed_bids(rules, players, 1, bids):
            fit, told, known = (
                _fit(rules, players, (*bids, choice), wins),
                heard.copy(),
                fits.copy(),
            )
            told[seat] *= 1 if rules.bidding == "simultaneous" else fit
            known[seat] *= 1 if seat == view.seat else fit > SLIPS
            yield from onward((*bids, choice), told, known) if known[seat].any() else ()

    fits = _fits(view) * ~own
    fits[view.seat] = own
    return onward(view.bids, bid_fits(rules, players, trump, view.turned, view.bids), fits)


def _fits(view: View) -> Array:
    fits = bid_fits(view.rules, view.players, view.trump, view.turned, view.bids).copy()
    for seat, card in view.plays:
        fits[seat] = card.index == _CARDS
    return fits


def _chance(view: View) -> float:
    return float(_wins(_fits(view), view.seat, view.trump, np.array([view.hand[0].index]))[0])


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
    harmless, passed = _losers(trump)
    others = np.delete(fits, seat, axis=0)[:, None, :] * (held[:, None] != _CARDS)
    losing = others * harmless[held]
    if seat:
        losing[0] *= passed[held]
    won, dealt = _deals(np.concatenate([losing, others], axis=1)).reshape(2, -1)
    wins: Array = won / np.where(dealt, dealt, 1)  # No deal gives this seat the dealer's card.
    return wins


def _losing(fits: Array, seat: int, trump: Suit | None) -> Array:
    """By this seat's card, the weight of the others' cards that lose to it, even if two are one."""
    harmless, passed = _losers(trump)
    losing: Array = fits @ harmless.T
    losing[0], losing[seat] = passed @ fits[0], 1
    return np.asarray(losing.prod(axis=0))


@cache
def _losers(trump: Suit | None) -> tuple[Array, Array]:
    """By our card and another: 1 if that does not beat ours, and 1 if ours beats it as a lead."""
    beaten = (BEATERS[suit_number(trump)][:, None] >> _CARDS & 1).astype(float)
    return 1 - beaten - np.eye(len(DECK)), beaten.T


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
