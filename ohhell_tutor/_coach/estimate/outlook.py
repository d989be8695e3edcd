"""What an estimate says about one choice, and what sets it apart from another."""

from __future__ import annotations

from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from typing import TYPE_CHECKING, Literal, NamedTuple

from ..._engine.cards import Card, Hand
from ..._engine.view import View
from ..reason import Bar

if TYPE_CHECKING:
    from .rollouts import Trials

TIE = 1e-9
"""Points that differ by less than this differ only by rounding."""
TRIVIAL = 0.5
"""A gap of fewer points than this is no mistake, however well it is measured."""

Miss = Literal["over", "under"]
Fate = Literal["led", "followed", "ruffing", "beaten", "drawn", "ruffed", "thrown"]
FATES: tuple[Fate, ...] = ("led", "followed", "ruffing", "beaten", "drawn", "ruffed", "thrown")
"""Three ways for a card to win its trick, and four ways to lose it."""
WAYS_TO_WIN = 3

_AT_ONCE = nullcontext()

SAMPLING_TURN: ContextVar[AbstractContextManager[object]] = ContextVar("turn", default=_AT_ONCE)
"""Held for each sample. numpy gives up Python's lock at each of its many small steps, so threads
that sample together take twice as long as they would in turn."""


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
        """Whether the gap in points to the best choice is within the noise."""
        return best.points - self.points <= self.margin + TIE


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
