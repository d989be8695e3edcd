"""A small neural network that ranks a player's options. One bids and one plays cards."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from .masks import Array

WEIGHTS = Path(__file__).with_name("weights.json")
"""Written by `benchmarks/fit_policy.py`."""

_BLOCK = 400  # Products this small stay in the cache, and BLAS starts no threads for them.
_ROUNDING = 1e-4  # BLAS can score equal options a little apart, and differently on each processor.


class Options(NamedTuple):
    """One decision in each of many layouts, described by what the player can see."""

    legal: Array
    """Option by layout: whether it may be chosen."""
    layout: Array
    """The layout of each legal option, in the order of `legal.nonzero()`."""
    traits: Array
    """Feature by legal option."""
    setting: Array
    """Feature by layout: what all of its options share."""
    instinct: Array
    """A rule-of-thumb score for each legal option, which the network corrects."""


@dataclass(frozen=True)
class Network:
    """One hidden layer. A score is the logarithm of the odds that an option is chosen."""

    traits: Array
    setting: Array
    output: Array

    def hidden(self, options: Options) -> Array:
        """The hidden layer for each legal option."""
        layer = _product(options.traits, self.traits)
        layer += _product(options.setting, self.setting).take(options.layout, axis=0)
        return np.maximum(layer, 0, out=layer)

    def scores(self, options: Options, hidden: Array | None = None) -> Array:
        """Option by layout; minus infinity where the option is not legal."""
        hidden = self.hidden(options) if hidden is None else hidden
        scores = np.full(options.legal.shape, -np.inf, np.float32)
        scores[options.legal] = np.einsum("oh,h->o", hidden, self.output) + options.instinct
        return scores

    def favourites(self, options: Options) -> Array:
        """The best option in each layout, and of equals the first on any processor."""
        scores = self.scores(options)
        chosen: Array = (scores >= scores.max(axis=0) - _ROUNDING).argmax(axis=0)
        return chosen


def features(*rows: Array | float, size: int) -> Array:
    """Stack features, each an array or one number for all."""
    stacked = np.empty((len(rows), size), np.float32)
    for place, row in enumerate(rows):
        stacked[place] = row
    return stacked


def chances(scores: Array) -> Array:
    """Turn scores into the chance that each option is chosen."""
    odds: Array = np.exp(scores - scores.max(axis=0))
    odds /= odds.sum(axis=0)
    return odds


@cache
def fitted(name: str) -> Network:
    """The shipped network for "bidding" or "playing"."""
    layers = json.loads(WEIGHTS.read_text(encoding="utf-8"))[name]
    return Network(**{layer: np.array(values, np.float32) for layer, values in layers.items()})


def _product(inputs: Array, weights: Array) -> Array:
    result = np.empty((inputs.shape[1], weights.shape[1]), np.float32)
    for start in range(0, len(result), _BLOCK):
        block = slice(start, start + _BLOCK)
        np.matmul(inputs[:, block].T, weights, out=result[block])
    return result
