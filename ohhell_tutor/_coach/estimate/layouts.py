"""Deal the cards that a player has not seen, in every way that fits the suits shown out."""

from itertools import product
from math import comb

import numpy as np

from ..._engine.bits import mask_of
from ..._engine.cards import SUIT_SPAN, Suit
from ..._engine.errors import OhHellError
from ..._engine.round import shown_voids
from ..._engine.view import View
from .masks import Array

_LENGTHS = range(SUIT_SPAN + 1)
_CHOOSE = np.array([[comb(cards, taken) for taken in _LENGTHS] for cards in _LENGTHS], float)


def deal_unseen(view: View, count: int, random: np.random.Generator) -> Array:
    """Hands by seat and layout. Every layout that respects the voids is equally likely."""
    voids, hands = shown_voids(view), np.zeros((view.players, count), np.int64)
    rivals = [seat for seat in range(view.players) if seat != view.seat]
    hands[view.seat] = mask_of(view.hand)
    if limited := [seat for seat in rivals if voids[seat]]:
        splits = [_splits(view.hidden_cards(seat), voids[seat]) for seat in limited]
        hands[limited] = _deal_by_suit(_unseen(view), splits, count, random)
        for seat in limited:
            hands[seat] |= mask_of(view.hands[seat])
    deal_again(view, hands, [seat for seat in rivals if not voids[seat]], random)
    return hands


def deal_again(view: View, hands: Array, seats: list[int], random: np.random.Generator) -> None:
    """Give these seats, which have shown no void, new hands from the cards that no others hold."""
    unseen, hands[seats] = _unseen(view), 0
    taken = np.bitwise_or.reduce(hands, axis=0)[:, None] >> unseen & 1
    pack = 1 << unseen[(random.random(taken.shape) + taken).argsort(axis=1)]
    for seat in seats:
        size = view.hidden_cards(seat)
        hands[seat], pack = pack[:, :size].sum(axis=1) | mask_of(view.hands[seat]), pack[:, size:]


def _unseen(view: View) -> Array:
    return np.array([card.index for card in view.unseen], np.int64)


def draw(weights: Array, random: np.random.Generator) -> Array:
    """Pick one row in each column, with chances in proportion to the weights."""
    running = weights.cumsum(axis=0)
    rows: Array = (running < (1 - random.random(weights.shape[1])) * running[-1]).sum(axis=0)
    return rows


def _splits(size: int, voids: frozenset[Suit]) -> Array:
    """Every way to share a hand's cards among the suits that it may hold."""
    lengths = [range(1 if suit in voids else min(size, SUIT_SPAN) + 1) for suit in Suit]
    return np.array([each for each in product(*lengths) if sum(each) == size], int).reshape(-1, 4)


def _deal_by_suit(
    unseen: Array, splits: list[Array], count: int, random: np.random.Generator
) -> Array:
    """Draw each hand's suit lengths by the number of deals that have them, then its cards."""
    suits = [unseen[unseen // SUIT_SPAN == suit] for suit in range(len(Suit))]
    lengths = np.array([len(cards) for cards in suits])
    ways = _ways(lengths, splits)
    if not ways[0][tuple(lengths)]:
        raise OhHellError(
            "No deal fits these cards: too few are left in the suits that the players can "
            "still hold. Check the tricks in which someone did not follow suit."
        )
    piles = []  # By suit, layout and n: the bottom n cards of that suit's shuffled pile.
    for cards in suits:
        shuffled = random.permuted(np.tile(1 << cards, (count, 1)), axis=1)
        piles.append(np.pad(shuffled.cumsum(axis=1), ((0, 0), (1, 0))))
    each, remaining = np.arange(count), np.tile(lengths, (count, 1))
    hands = np.zeros((len(splits), count), np.int64)
    for hand, options, onward in zip(hands, splits, ways[1:], strict=True):
        codes, state = np.unique(np.ravel_multi_index(remaining.T, onward.shape), False, True)
        states = np.array(np.unravel_index(codes, onward.shape))[:, None, :]
        wanted = options.T[:, :, None]
        weights = _CHOOSE[states, wanted].prod(axis=0) * onward[*np.maximum(states - wanted, 0)]
        after = remaining - options[draw(weights[:, state], random)]
        for suit, pile in enumerate(piles):
            hand |= pile[each, remaining[:, suit]] ^ pile[each, after[:, suit]]
        remaining = after
    return hands


def _ways(lengths: Array, splits: list[Array]) -> list[Array]:
    """For each hand, the ways to deal it and the later ones, by the cards left in each suit."""
    ways = [np.ones(lengths + 1)]
    for options in reversed(splits):
        total = np.zeros(lengths + 1)
        for split in options[(options <= lengths).all(axis=1)]:
            pairs = list(zip(lengths + 1, split, strict=True))
            a, b, c, d = np.ix_(*(_CHOOSE[taken:end, taken] for end, taken in pairs))
            onward = ways[0][*(slice(end - taken) for end, taken in pairs)]
            total[*(slice(taken, None) for taken in split)] += (a * b) * (c * d) * onward
        ways.insert(0, total)
    return ways
