"""What an estimate says about one choice, and what sets it apart from another."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import dist
from typing import TYPE_CHECKING, Literal, NamedTuple

from ..._engine.cards import Card, Hand
from ..._engine.view import View
from ..reason import Bar

if TYPE_CHECKING:
    from .masks import Array
    from .rollouts import Trials

TIE = 1e-9
"""Points that differ by less than this differ only by rounding."""
TRIVIAL = 0.5
"""A gap of fewer points than this is no mistake, however well it is measured."""
SLIM = 0.005
"""A smaller chance of the win is not worth playing for. Each later round adds as much doubt."""

Miss = Literal["over", "under"]
Fate = Literal["led", "followed", "ruffing", "beaten", "drawn", "ruffed", "thrown"]
FATES: tuple[Fate, ...] = ("led", "followed", "ruffing", "beaten", "drawn", "ruffed", "thrown")
"""Three ways for a card to win its trick, and four ways to lose it."""
WAYS_TO_WIN = 3

PRECISION = ContextVar("precision", default="float32")
"""Of the networks' sums and powers. Hosts round differently, which at 32 bits alters samples."""


@contextmanager
def in_64_bits() -> Iterator[None]:
    """Work so that every host draws the same sample. It is slower, so play-outs do without."""
    token = PRECISION.set("float64")
    try:
        yield
    finally:
        PRECISION.reset(token)


class Endings(NamedTuple):
    """The ways for a round to end after one choice, which are the last axis of every array."""

    weights: Array
    scores: Array
    """By seat."""
    over: Array
    """By seat, the tricks taken beyond the bid."""

    @property
    def made(self) -> Array:
        """Each seat's chance of making its bid."""
        made: Array = (self.over == 0) @ self.weights
        return made


class Race(NamedTuple):
    """The chance of finishing first after one choice."""

    wins: float
    noise: tuple[float, ...]
    """Its error, in parts that pair with any other choice's. An exact count has none."""
    doubt: float
    """What to allow for the later rounds, which are only modelled."""

    def margin(self, other: Race) -> float:
        """Two standard errors of the gap between the two."""
        return round(2 * dist(self.noise, other.noise), 10)


class Outlook(NamedTuple):
    """The expected result of a bid or a card."""

    choice: int | Card
    tricks: tuple[float, ...]
    points: float
    samples: int = 0
    margin: float = 0.0
    rival_points: float = 0.0
    """What the other players can expect together. It is left at 0 in one-card rounds."""
    is_sure: bool = False
    """Whether this card is proved to make the bid, on every layout."""
    trials: Trials | None = None
    """The play behind the figures. A one-card round has none."""
    race: Race | None = None
    """Only where the view has totals."""

    def bid(self, view: View) -> int:
        """The bid at stake."""
        return self.choice if isinstance(self.choice, int) else view.bids[view.seat]

    def chance(self, view: View) -> float:
        """The chance of making it."""
        return self.tricks[self.bid(view)]

    def bar(self, view: View) -> Bar:
        """The chances of ending short of it, on it and over it."""
        bid, tricks = self.bid(view), self.tricks
        return Bar(self.choice, sum(tricks[:bid]), tricks[bid], sum(tricks[bid + 1 :]))

    def is_as_good_as(self, best: Outlook) -> bool:
        """Whether it keeps up for the win, or else in points without falling behind for the win."""
        is_close = best.points - self.points <= self.margin + TIE
        return self.wins_as_often_as(best) or (is_close and not best.wins_more_than(self))

    def wins_more_than(self, other: Outlook) -> bool:
        """Whether it is clearly better for the win."""
        own, theirs = self.race, other.race
        return bool(
            own and theirs and own.wins - theirs.wins > own.margin(theirs) + own.doubt + SLIM
        )

    def wins_as_often_as(self, best: Outlook) -> bool:
        """Whether it is as good for the win. One who cannot win has only points to play for.

        Early in a game every gap is small, so noise excuses less the more rounds are to come.
        """
        if not ((own := self.race) and (top := best.race)) or top.wins < SLIM:
            return False
        return top.wins - own.wins <= max(own.margin(top) - own.doubt, 0) + TIE


class Contrast(NamedTuple):
    """What accounts for at least half of the gap between a choice and a better one."""

    miss: Miss
    """The side on which the worse choice loses more."""
    cards: Hand = ()
    """The cards whose tricks make the difference: one or a few, and last the one to speak of."""
    fate: Fate | None = None
    """After the worse choice, how they go wrong."""
    cure: Fate | None = None
    """After the better one, how they go right."""
    is_read: bool = False
    """For two bids: whether the gap would halve if the earlier bids had not been heard."""
    keeps: bool = False
    """Whether the gap lies where the worse card, which wins now, would have won later anyway."""
    split: tuple[int, ...] = ()
    """Where `cards` can make up for the better card's result. In 100: the deals in which that card
    wins, and then made and over for each choice, in those deals and in the rest."""


def in_100(chance: float, *, is_sure: bool = False) -> int:
    """A chance as deals in 100.

    >>> in_100(0.674), in_100(1.0), in_100(1.0, is_sure=True)
    (67, 99, 100)
    """
    return 100 if is_sure else min(round(100 * chance), 99)
