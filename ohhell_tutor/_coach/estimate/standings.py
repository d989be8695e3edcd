"""The chance of finishing first: each way for this round to end, and a model of the later ones."""

from collections.abc import Sequence
from functools import lru_cache
from math import comb

import numpy as np

from ..._engine.rules import Rules
from ..._engine.view import View
from .masks import Array
from .one_card import one_card_endings
from .outlook import SLIM, Endings, Outlook, Race
from .rollouts import noise_in

_MADE, _FALLS = 0.72, -0.15
"""A later bid is made with this chance, times the hand size to this power."""
_MISSES = {-2: 1, -1: 5, 1: 5, 2: 1}
"""How the other bids end, in proportion."""
_STEPS, _SUMMED = 500, 48
"""A long game's scores are rounded to this many steps, and the player's own to this many."""


def endings_of(view: View, outlook: Outlook) -> Endings:
    """How the round may end for every seat after a choice."""
    if not (trials := outlook.trials):
        return one_card_endings(view, outlook.bid(view))
    row = trials.rows[outlook.choice]
    scores, over = trials.scores[:, row].copy(), trials.beyond[:, row].copy()
    if outlook.is_sure:  # A simulated player can go wrong later, where the proof does not.
        scores[view.seat], over[view.seat] = outlook.points, 0
    return Endings(trials.weights[row], scores, over)


def firsts(view: View, scores: Array) -> Array:
    """For each ending, the chance that no rival finishes the game ahead of the player."""
    totals = np.array(view.totals)[:, None] + scores
    leads = totals[view.seat] - np.delete(totals, view.seat, axis=0)
    steps, at_most, own, chances = _later(view.rules, view.players, view.rounds_to_come)
    different, places = np.unique(leads, return_inverse=True)
    stays_behind = np.interp(different[:, None] + own, steps, at_most, left=0)
    return np.asarray(stays_behind[places.reshape(leads.shape)].prod(axis=0) @ chances)


def ranked_for_the_win(view: View, by_points: Sequence[Outlook]) -> list[Outlook]:
    """Give each choice its race, and move it ahead of any that it clearly beats there."""
    endings = {each.choice: endings_of(view, each) for each in by_points}
    rest, ranked = [], []
    for each in by_points:
        weights, scores, _ = endings[each.choice]
        first = firsts(view, scores)
        noise = tuple(noise_in(first, weights).tolist()) if each.trials else ()
        race = Race(round(float(first @ weights), 10), noise, SLIM * len(view.rounds_to_come))
        rest.append(each._replace(race=race))
    while rest:
        top = rest[0]
        while better := [each for each in rest if each.wins_more_than(top)]:
            top = better[0]
        ranked.append(top)
        rest.remove(top)
    if ranked[0].choice == by_points[0].choice or not ranked[0].trials:
        return ranked
    best, *_ = noises = [
        noise_in(endings[each.choice].scores[view.seat], endings[each.choice].weights)
        for each in ranked
    ]
    margins = (round(2 * float(np.linalg.norm(best - each)), 10) for each in noises)
    return [each._replace(margin=margin) for each, margin in zip(ranked, margins, strict=True)]


@lru_cache(maxsize=64)
def _later(rules: Rules, players: int, sizes: tuple[int, ...]) -> tuple[Array, Array, Array, Array]:
    """A player's later points, above the least: steps, with the chance of each or less, and then
    a few values with their chances. Players are taken to be alike, and independent."""
    rounds = [_one_round(rules, players, cards) for cards in sizes]
    step = max(0.5, sum(points.max() for points, _ in rounds) / _STEPS)
    spread = np.ones(1)
    for points, chances in rounds:
        spread = np.convolve(spread, np.bincount(np.rint(points / step).astype(int), chances))
    steps, likely = step * np.arange(len(spread)), np.flatnonzero(spread > 1e-7)
    starts = likely[:: len(likely) // _SUMMED + 1]
    shares = np.add.reduceat(spread, starts)
    own = (
        steps[starts] if len(likely) < _SUMMED else np.add.reduceat(spread * steps, starts) / shares
    )
    return steps, spread.cumsum(), own, shares / shares.sum()


@lru_cache(maxsize=64)
def _one_round(rules: Rules, players: int, cards: int) -> tuple[Array, Array]:
    """The scores of a round not yet dealt, above the least, and the chance of each."""
    made, results = _MADE * cards**_FALLS, []
    for bid in range(cards + 1):
        often = comb(cards, bid) * (players - 1) ** (cards - bid) / players**cards
        misses = {off: share for off, share in _MISSES.items() if 0 <= bid + off <= cards}
        ends = {off: (1 - made) * share / sum(misses.values()) for off, share in misses.items()}
        for off, chance in (ends | {0: made}).items():
            results.append((rules.score(bid, bid + off, cards), often * chance))
    points, chances = np.array(results).T
    return points - points.min(), chances
