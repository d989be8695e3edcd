"""A small neural network that ranks a player's options. One bids and one plays cards."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..._engine.cancelling import check_cancelled
from .masks import Array
from .outlook import PRECISION

WEIGHTS = Path(__file__).with_name("weights.json")
HOUSE_WEIGHTS = Path(__file__).with_name("house_weights.json")
"""For standard play, and for all other. `scripts/train_players.py` writes both."""

_BLOCK = 200  # Products this small stay in the cache, and BLAS starts no threads for them.
_ROUNDING = 1e-4  # BLAS can score equal options a little apart, and differently on each processor.


class Options(NamedTuple):
    """One decision in each of many layouts, described by what the player can see."""

    legal: Array
    """Option by layout: whether it may be chosen."""
    traits: Array
    """Option by feature by layout."""
    setting: Array
    """Feature by layout: what all of its options share."""


@dataclass(frozen=True)
class Network:
    """Two hidden layers. The second sees the sum of the first over all options: the whole hand.

    A score is the logarithm of the odds that an option is chosen.
    """

    traits: Array
    setting: Array
    """Its upper half feeds the first layer, and its lower half the second."""
    own: Array
    pooled: Array
    output: Array

    def layers(self, traits: Array, setting: Array) -> tuple[Array, Array]:
        """Both hidden layers, as option by unit by layout."""
        shared, first = self.setting @ setting, self.traits @ traits
        first += shared[: len(self.own)]
        np.maximum(first, 0, out=first)
        second = self.own @ first
        second += self.pooled @ first.sum(axis=0) + shared[len(self.own) :]
        return first, np.maximum(second, 0, out=second)

    def scores(self, options: Options) -> Array:
        """Option by layout; minus infinity where the option is not legal."""
        check_cancelled()
        legal, traits, setting = options
        traits, setting = (np.asarray(each, PRECISION.get()) for each in (traits, setting))
        scores = np.empty(legal.shape, traits.dtype)
        for start in range(0, legal.shape[1], _BLOCK):
            block = slice(start, start + _BLOCK)
            scores[:, block] = self.output @ self.layers(traits[..., block], setting[:, block])[1]
        return np.where(legal, scores, -np.inf)

    def favourites(self, options: Options, lean: Array | float = 0) -> Array:
        """The best option in each layout, and of equals the first on any processor."""
        scores = self.scores(options) + lean
        chosen: Array = (scores >= scores.max(axis=0) - _ROUNDING).argmax(axis=0)
        return chosen


def features(*rows: Array | float, shape: tuple[int, ...]) -> Array:
    """Stack features along the last axis but one. Each is spread to fill the `shape`."""
    stacked = np.empty((*shape[:-1], len(rows), shape[-1]), np.float32)
    for place, row in enumerate(rows):
        stacked[..., place, :] = row
    return stacked


def chances(scores: Array) -> Array:
    """Turn scores into the chance that each option is chosen."""
    odds: Array = np.exp(scores - scores.max(axis=0))
    odds /= odds.sum(axis=0)
    return odds


@cache
def fitted(name: str, is_standard: bool) -> Network:
    """The shipped network for "bidding" or "playing", in standard play or in any other."""
    layers = json.loads((WEIGHTS if is_standard else HOUSE_WEIGHTS).read_bytes())[name]
    return Network(**{layer: np.array(values, np.float32) for layer, values in layers.items()})
