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

    @property
    def share(self) -> float:
        """From 0 to 1."""
        return self.solved / self.tried


class _Strength(NamedTuple):
    firsts: dict[str, Attempt]
    """The first go at each puzzle."""
    histories: dict[str, list[tuple[float, Rating]]]
    """By mode: the time and the new rating, for each of those that counted."""


def rating_of(record: Record, mode: str = "rated") -> Rating:
    """The rating now. Only a rated puzzle's first attempt counts, and only without a hint."""
    history = rating_history(record, mode)
    return history[-1][1] if history else START


def rating_history(record: Record, mode: str = "rated") -> Sequence[tuple[float, Rating]]:
    """The time and the new rating, for each attempt that counted."""
    return record.summary(_strength).histories[mode]


def theme_scores(record: Record) -> Mapping[str, ThemeScore]:
    """First attempts by theme. A game records only misses, which would skew the scores."""
    firsts = [each for each in record.summary(_strength).firsts.values() if each.mode != "game"]
    tried = Counter(key for each in firsts for key in each.themes)
    solved = Counter(key for each in firsts if each.is_clean for key in each.themes)
    return {key: ThemeScore(count, solved[key]) for key, count in tried.items()}


def _strength(earlier: _Strength | None, attempts: Sequence[Attempt]) -> _Strength:
    firsts = dict(earlier.firsts) if earlier else {}
    histories = {mode: list(earlier.histories[mode]) if earlier else [] for mode in RATED_MODES}
    for attempt in attempts:
        if attempt.subject in firsts or attempt.kind != "puzzle":
            continue
        firsts[attempt.subject] = attempt
        is_unaided = not attempt.hints and attempt.outcome in ("made", "missed", "shown")
        if attempt.mode in histories and is_unaided and attempt.rating is not None:
            history, puzzle = histories[attempt.mode], Rating(attempt.rating, PUZZLE_DEVIATION)
            before = history[-1][1] if history else START
            history.append((attempt.time, after_period(before, [(puzzle, attempt.is_clean)])))
    return _Strength(firsts, histories)
