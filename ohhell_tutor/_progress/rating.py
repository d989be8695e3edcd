"""What a learner's first attempts say about their strength: a Glicko-2 rating, and theme scores."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from math import exp, log, pi, sqrt
from typing import NamedTuple

from .record import HIDDEN_MODE, Attempt, Record

_SCALE = 173.7178
_TAU = 0.5
_TOLERANCE = 1e-6
_WIDEST_GAP = 12.0  # About 2,000 points. Much beyond it, a chance would round to 0 or 1.


class Rating(NamedTuple):
    """A strength. The true one is within about two deviations of `value`."""

    value: float
    deviation: float
    volatility: float = 0.06


def after_period(player: Rating, results: Iterable[tuple[Rating, float]]) -> Rating:
    """Mark Glickman's rule, for some games: each an opponent and a score from 0 to 1."""
    information = surprise = 0.0
    for opponent, score in results:
        weight = 1 / sqrt(1 + 3 * (opponent.deviation / _SCALE / pi) ** 2)
        gap = max(-_WIDEST_GAP, min(_WIDEST_GAP, (player.value - opponent.value) / _SCALE))
        expected = 1 / (1 + exp(-weight * gap))
        information += weight * weight * expected * (1 - expected)
        surprise += weight * (score - expected)
    variance = (player.deviation / _SCALE) ** 2
    volatility = _volatility(player.volatility, variance + 1 / information, surprise / information)
    variance = 1 / (1 / (variance + volatility**2) + information)
    return Rating(player.value + _SCALE * variance * surprise, _SCALE * sqrt(variance), volatility)


def _volatility(before: float, spread: float, improvement: float) -> float:
    start, excess = 2 * log(before), improvement**2 - spread

    def slope(x: float) -> float:
        square = exp(x)
        return square * (excess - square) / (2 * (spread + square) ** 2) - (x - start) / _TAU**2

    if excess > 0:
        end = log(excess)
    else:
        end = start - _TAU
        while slope(end) < 0:
            end -= _TAU
    return exp(_root(slope, start, end) / 2)


def _root(function: Callable[[float], float], far: float, near: float) -> float:
    """The Illinois method: false position, halving the weight of an end that does not move."""
    at_far, at_near = function(far), function(near)
    while abs(near - far) > _TOLERANCE:
        guess = far + (far - near) * at_far / (at_near - at_far)
        at_guess = function(guess)
        if at_guess * at_near <= 0:
            far, at_far = near, at_near
        else:
            at_far /= 2
        near, at_near = guess, at_guess
    return far


START = Rating(900.0, 350.0)
"""Among the easy puzzles, since most newcomers are new to the game as well."""
PUZZLE_DEVIATION = 100.0
"""A puzzle's rating is computed, so it is treated as uncertain."""
RATED_MODES = ("rated", f"{HIDDEN_MODE}rated")
"""Puzzles with the hands hidden have a rating of their own."""


class ThemeScore(NamedTuple):
    """Puzzles of one theme: how many were tried, and how many made at once without a hint."""

    tried: int
    solved: int


class _Strength(NamedTuple):
    met: set[str]
    ratings: dict[str, Rating]
    """By mode, as is the history."""
    histories: dict[str, tuple[tuple[float, float], ...]]
    tried: Counter[str]
    solved: Counter[str]


def rating_of(record: Record, mode: str = "rated") -> Rating:
    """The rating now. Only a rated puzzle's first attempt counts, and only without a hint."""
    return record.summary(_strength).ratings[mode]


def rating_history(record: Record, mode: str = "rated") -> tuple[tuple[float, float], ...]:
    """The time and the new value, for each attempt that counted."""
    return record.summary(_strength).histories[mode]


def theme_scores(record: Record) -> Mapping[str, ThemeScore]:
    """First attempts in any mode, by theme."""
    strength = record.summary(_strength)
    return {key: ThemeScore(tried, strength.solved[key]) for key, tried in strength.tried.items()}


def _strength(earlier: _Strength | None, attempts: Sequence[Attempt]) -> _Strength:
    met, ratings, histories, tried, solved = earlier or _Strength(
        set(),
        dict.fromkeys(RATED_MODES, START),
        dict.fromkeys(RATED_MODES, ()),
        Counter(),
        Counter(),
    )
    met, ratings, tried, solved = set(met), dict(ratings), tried.copy(), solved.copy()
    steps: dict[str, list[tuple[float, float]]] = {mode: [] for mode in RATED_MODES}
    for attempt in attempts:
        if attempt.subject in met or attempt.kind != "puzzle":
            continue
        met.add(attempt.subject)
        if attempt.mode != "game":  # A game records only misses, which would skew the scores.
            tried.update(attempt.themes)
            solved.update(attempt.themes if attempt.is_clean else ())
        is_unaided = not attempt.hints and attempt.outcome in ("made", "missed", "shown")
        if (mode := attempt.mode) in RATED_MODES and is_unaided and attempt.rating is not None:
            puzzle = Rating(attempt.rating, PUZZLE_DEVIATION)
            ratings[mode] = after_period(ratings[mode], [(puzzle, attempt.is_clean)])
            steps[mode].append((attempt.time, ratings[mode].value))
    histories = {mode: (*histories[mode], *steps[mode]) for mode in RATED_MODES}
    return _Strength(met, ratings, histories, tried, solved)
