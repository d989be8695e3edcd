"""Arrays of sets of cards, each an integer as in `_engine/bits.py`.

Such an array must ask for `int64`, since numpy's own integer has 32 bits in a browser.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._engine.bits import SUIT_MASKS, beaters
from ..._engine.cards import DECK, SUIT_SPAN, Hand, Suit

Array = NDArray[Any]

RANKS = 2**SUIT_SPAN - 1
"""Every rank of one suit, once that suit is shifted to the lowest bits."""
SUITS = np.array(SUIT_MASKS, np.int64)
SIZE = np.array([ranks.bit_count() for ranks in range(RANKS + 1)], np.int16)
"""The number of cards in each holding of one suit."""
BEATERS = np.array([beaters(trump) for trump in (*Suit, None)], np.int64)
"""By trump suit and card, the cards that would go ahead of it in a trick."""


def holding(masks: Array, suit: Array | int) -> Array:
    """The ranks held in one suit."""
    ranks: Array = (masks >> SUIT_SPAN * suit) & RANKS
    return ranks


def singles(masks: Array, count: int) -> Array:
    """Split sets of `count` cards each into single cards, lowest first, along a new first axis."""
    bits = np.empty((count, *masks.shape), np.int64)
    for place in range(count):
        bits[place] = masks & -masks
        masks = masks ^ bits[place]
    return bits


def index_of(bits: Array) -> Array:
    """The index of each single card, read from the exponent of its bit as a float."""
    return (bits.astype(np.float64).view(np.int64) >> 52) - 1023


def hands_in(layout: Array) -> tuple[Hand, ...]:
    """Each seat's cards in one layout."""
    return tuple(tuple(c for c in DECK if mask >> c.index & 1) for mask in layout.tolist())
