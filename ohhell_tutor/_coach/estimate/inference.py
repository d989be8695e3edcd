"""Weigh layouts by how well they explain the bids and the cards that rivals have chosen."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..._engine.bits import mask_of
from ..._engine.cards import Choice
from ..._engine.round import shown_voids, tricks_of, winning_play
from ..._engine.view import View
from .bid_policy import bid_odds
from .card_policy import card_options
from .forehead import forehead_fits
from .layouts import deal_again, deal_unseen
from .masks import Array, index_of
from .network import chances, fitted
from .one_card import bid_fits
from .outlook import in_64_bits
from .tables import TablesInStep

ODD_BIDS = 0.06
ODD_CARDS = 0.3
"""The share of choices put down to whim, so that no choice rules a layout out."""

_DEALT, _DEALT_FOR_ONE = 2.2, 10
"""The layouts that are weighed for each one that is wanted."""
_CLOSEST_READING = 0.08


def likely_layouts(view: View, count: int, random: np.random.Generator) -> tuple[Array, Array]:
    """Up to `count` layouts, as hands by seat, and their weights, which add up to 1.

    A rival's choices depend on their own hand alone. So the rivals are read one at a time: the
    hands that fit are copied, and each copy gets a fresh deal of the hands still to be read.
    """
    voids, heard = shown_voids(view), {play.seat for play in view.plays}
    heard |= set() if view.is_ending else set(range(len(view.bids)))
    rivals = [seat for seat in range(view.players) if seat != view.seat]
    readable = sorted(heard - {view.seat}, key=lambda seat: not voids[seat])
    hands = deal_unseen(view, round(_DEALT * count) if readable else count, random)
    weights = np.ones(hands.shape[1])
    for place, seat in enumerate(readable, start=1):
        weights = weights * np.prod([fit for _, fit in evidence(view, seat, hands[seat])], axis=0)
        if place < len(readable) and not voids[readable[place]]:
            kept = copies(_tempered(weights), len(weights), random)
            hands, weights = hands[:, kept], np.ones(len(weights))
            free = [each for each in rivals if each not in readable[:place]]
            deal_again(view, hands, free, random)
    return _thinned(hands, _tempered(weights), count, random)


def weighed_layouts(view: View, count: int, random: np.random.Generator) -> tuple[Array, Array]:
    """The same for any view. A one-card round is read as `one_card` and `forehead` read it."""
    if view.cards > 1:
        return likely_layouts(view, count, random)
    if view.is_on_foreheads:
        hands = np.array([[mask_of(hand)] for hand in view.hands], np.int64)
        if not view.hidden_cards(view.seat):
            return hands, np.ones(1)
        cards, fits = map(np.array, zip(*forehead_fits(view).items(), strict=True))
        hands = hands.repeat(len(cards), axis=1)
        hands[view.seat] = 1 << cards.astype(np.int64)
        return hands, fits / fits.sum()
    hands = deal_unseen(view, _DEALT_FOR_ONE * count, random)
    weights = np.ones(hands.shape[1])
    for seat in filter(view.hidden_cards, range(len(view.bids))):
        weights *= _fit_of_bid(view, seat, hands[seat])
    return _thinned(hands, weights, count, random)


def evidence(view: View, seat: int, hand: Array) -> Iterator[tuple[Choice, Array]]:
    """A rival's bid and each of their cards, with how well it fits each hand still held."""
    played = [card for by, card in view.plays if by == seat]
    dealt = hand | mask_of(played)
    yield from zip(played, _fits_of_cards(view, seat, dealt), strict=True)
    # An ending's bids were made on cards that are no longer known.
    if seat < len(view.bids) and not view.is_ending:
        yield view.bids[seat], _fit_of_bid(view, seat, dealt)


def effective_count(weights: Array) -> float:
    """How many layouts of equal weight would tell as much as these."""
    return float(weights.sum() ** 2 / (weights**2).sum())


@in_64_bits()
def _fit_of_bid(view: View, seat: int, hand: Array) -> Array:
    if view.cards == 1:
        fits = bid_fits(view.rules, view.players, view.trump, view.turned, view.bids)
        return np.asarray(fits[seat, index_of(hand)])
    earlier = np.broadcast_to(np.array(view.bids)[:, None], (len(view.bids), len(hand)))
    odds = bid_odds(view, seat, hand, earlier)
    fit: Array = (1 - ODD_BIDS) * odds[view.bids[seat]] + ODD_BIDS / len(odds)
    return fit


def _fits_of_cards(view: View, seat: int, hand: Array) -> Iterator[Array]:
    tricks = (trick for trick in tricks_of(view) if len(trick) == view.players)
    takers = [winning_play(trick, view.trump).seat for trick in tricks]
    hands, bids = np.zeros((view.players, len(hand)), np.int64), np.array(view.bids)[:, None]
    hands[seat] = hand
    for place, (by, card) in enumerate(view.plays):
        if by == seat:
            since = takers[place // view.players :]
            won = tuple(count - since.count(each) for each, count in enumerate(view.tricks_won))
            then = replace(view, plays=view.plays[:place], tricks_won=won, to_move=seat)
            yield _fit_of_card(TablesInStep(then, hands, bids), 1 << card.index)
            hands[seat] ^= 1 << card.index


@in_64_bits()
def _fit_of_card(tables: TablesInStep, bit: int) -> Array:
    fit, playable = np.ones(tables.count), tables.playable()
    if len(open_ := np.flatnonzero(playable != bit)):
        bits, options = card_options(tables, open_)
        scores = fitted("playing", tables.is_standard).scores(options)
        odds = (chances(scores) * (bits == bit)).sum(axis=0)
        fit[open_] = (1 - ODD_CARDS) * odds + ODD_CARDS / options.legal.sum(axis=0)
    return fit


def _tempered(weights: Array) -> Array:
    """Where too few layouts fit, read less into the evidence."""
    while effective_count(weights) < _CLOSEST_READING * len(weights):
        weights = weights**0.8
    return weights


def copies(weights: Array, count: int, random: np.random.Generator) -> Array:
    """So many places among the weights, with each as often as its weight deserves."""
    marks = (np.arange(count) + random.random()) / count
    places: Array = (weights.cumsum() / weights.sum())[:-1].searchsorted(marks)
    return places


def _thinned(
    hands: Array, weights: Array, count: int, random: np.random.Generator
) -> tuple[Array, Array]:
    """Keep about `count` layouts: all the heavy ones, and a fair draw of the light ones."""
    if len(weights) > count:
        heaviest = np.sort(weights)[::-1]
        rest = heaviest[::-1].cumsum()[::-1]
        bar = (rest[:count] / np.arange(count, 0, -1)).min()
        steps = np.floor(np.minimum(weights / bar, 1).cumsum() + random.random())
        kept = np.diff(steps, prepend=0) > 0
        hands, weights = hands[:, kept], np.maximum(weights[kept], bar)
    return hands, weights / weights.sum()
