"""The chances that the coach states, set beside what then happens. The benchmark uses it too."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

import numpy as np

import ohhell_tutor as oh

ALLOWED = {"beginner": 8, "club": 5, "expert": 5}
"""The points by which a band may be out, beyond its margin."""
ENOUGH = 400
"""A band with fewer choices is not judged."""


class Band(NamedTuple):
    """Figures are in 100. The margin is two standard errors, with the deal as the unit."""

    low: int
    choices: int
    stated: float
    error: float
    margin: float


@lru_cache(maxsize=4096)
def _best(view):
    best = oh.advise(view)[0]
    return best.choice, best.chance


def forecasts(level, size, rules, seed):
    """For each choice that the coach makes among such bots, its chance and whether it came true.

    The level "coach" puts it in every seat.
    """
    start, (players, cards) = oh.deal(*size, seed, rules), size
    stated = []

    def coached(view):
        choice, chance = _best(view)
        stated.append((view.seat, choice, chance))
        return choice

    if cards == 1:
        # No bid changes who takes the trick, so one deal tries the coach in every seat.
        now, bot = start, oh.Bot(level, seed)
        while now.is_bidding:
            coached(view := now.view(now.to_move))
            now = now.after_bid(bot.choose(view))
        won = oh.play_round(now, [bot] * players).tricks_won
        return [(chance, bid == won[seat]) for seat, bid, chance in stated]
    table = [coached if level == "coach" else level] * players
    table[Random(seed).randrange(players)] = coached
    end = oh.play_round(start, table, seed)
    return [(chance, end.bids[seat] == end.tricks_won[seat]) for seat, _, chance in stated]


def bands(results, width=10):
    """Sort the forecasts of many deals by the chance stated."""
    deals = np.array([number for number, each in enumerate(results) for _ in each])
    chances, made = np.array([pair for each in results for pair in each]).T * 100
    lows = np.minimum(chances // width * width, 100 - width).astype(int)
    for low in np.unique(lows).tolist():
        band = lows == low
        error, count = made[band] - chances[band], int(band.sum())
        margin = 2 * np.linalg.norm(np.bincount(deals[band], error - error.mean())) / count
        yield Band(low, count, chances[band].mean(), error.mean(), margin)
