"""Scoring as data: a table of points, and the four tables that have names."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from .card_text import plain
from .errors import OhHellError, quoted
from .notation import known_keys, one_of

SCORE_KEYS = (
    *("made", "per_bid", "per_bid_squared", "zero", "zero_per_card"),
    *("missed", "per_trick", "per_trick_off", "per_trick_off_squared"),
    *("per_bid_missed", "per_trick_over", "per_trick_under"),
)
_MOST_POINTS = 1000


def whole_if_possible(points: float) -> float:
    """Two halves make an `int`.

    >>> whole_if_possible(2.5 + 0.5), whole_if_possible(2.5)
    (3, 2.5)
    """
    return int(points) if points == int(points) else points


def read_points(typed: Any, key: str, most: int = _MOST_POINTS) -> float:
    """Read one entry of a table, or a total."""
    if not isinstance(typed, bool):
        with suppress(TypeError, ValueError, OverflowError):
            points = float(plain(typed).replace(",", ".") if isinstance(typed, str) else typed)
            if abs(points) <= most and (2 * points).is_integer():
                return whole_if_possible(points)
    raise OhHellError(
        f"{key} cannot be {quoted(typed)}. Give whole or half points, like 10 or -0.5, "
        f"up to {most:,}."
    )


class ScoreTable(Mapping[str, float]):
    """The points for a made bid and for a miss. A key that is left out counts as 0.

    >>> ScoreTable({"made": 10, "per_trick_off": -0.5}).score(bid=2, won=5, cards=5)
    -1.5
    """

    def __init__(self, typed: Mapping[Any, Any]) -> None:
        given = known_keys(typed, SCORE_KEYS, "a key of a scoring table")
        read = ((key, read_points(given[key], key)) for key in SCORE_KEYS if key in given)
        self._points = {key: points for key, points in read if points or key == "zero"}
        if self.score(1, 1, 1) <= self.score(1, 0, 1):
            raise OhHellError(
                "In this scoring, making a bid of 1 earns no more than missing it. Raise made or "
                "per_bid, or give a miss a minus sign, as in per_trick_off=-1."
            )

    def score(self, bid: int, won: int, cards: int) -> float:
        """The points for one round, of this many cards."""
        of, gap = self._points.get, abs(bid - won)
        if gap:
            off = of("per_trick_off", 0) + of("per_trick_off_squared", 0) * gap
            off += of("per_trick_over" if won > bid else "per_trick_under", 0)
            flat = of("missed", 0) + of("per_bid_missed", 0) * bid
            return whole_if_possible(flat + of("per_trick", 0) * won + off * gap)
        if not bid:
            return whole_if_possible(of("zero", of("made", 0)) + of("zero_per_card", 0) * cards)
        each = of("per_bid", 0) + of("per_bid_squared", 0) * bid
        return whole_if_possible(of("made", 0) + each * bid)

    @property
    def style(self) -> str:
        """The named scoring that asks for the same sort of play."""
        extra_trick = self.score(0, 2, 2) - self.score(0, 1, 2)
        if extra_trick > 0:
            return "tricks"
        if self.get("per_bid_squared", 0) > 0:
            return "squares"
        return "penalty" if extra_trick else "exact"

    def __getitem__(self, key: str) -> float:
        return self._points[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._points)

    def __len__(self) -> int:
        return len(self._points)

    def __hash__(self) -> int:
        return hash(tuple(self._points.items()))

    def __repr__(self) -> str:
        return repr(self._points)


SCORINGS = {
    "exact": ScoreTable({"made": 10, "per_bid": 1}),
    "tricks": ScoreTable({"made": 10, "per_bid": 1, "per_trick": 1}),
    "penalty": ScoreTable({"made": 5, "per_bid": 1, "per_trick_off": -1}),
    "squares": ScoreTable({"made": 10, "per_bid_squared": 1, "per_trick_off_squared": -1}),
}


def read_scoring(typed: object) -> str | ScoreTable:
    """Read a name or a table. A table that has a name gives the name."""
    if not isinstance(typed, Mapping):
        return one_of(typed, SCORINGS, "a choice for scoring")
    table = ScoreTable(typed)
    return next((name for name, named in SCORINGS.items() if named == table), table)
