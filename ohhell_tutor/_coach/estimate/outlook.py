"""What an estimate says about one choice, and what sets it apart from another."""

from __future__ import annotations

from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from typing import TYPE_CHECKING, Literal, NamedTuple

from ..._engine.cards import Card, Choice, Hand
from ..._engine.view import View

if TYPE_CHECKING:
    from .trials import Trials

TIE = 1e-9
"""Points that differ by less than this differ only by rounding."""
TRIVIAL = 0.5
"""A gap of fewer points than this is no mistake, however well it is measured."""

Miss = Literal["over", "under"]
Fate = Literal["led", "followed", "ruffing", "beaten", "drawn", "ruffed", "thrown"]
FATES: tuple[Fate, ...] = ("led", "followed", "ruffing", "beaten", "drawn", "ruffed", "thrown")
"""Three ways for a card to win its trick, and four ways to lose it."""
WAYS_TO_WIN = 3
Fact = Literal["void", "higher", "no-higher", "trumps", "few-trumps"]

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

    def is_as_good_as(self, best: Outlook) -> bool:
        """Whether the gap in points to the best choice is within the noise."""
        return best.points - self.points <= self.margin + TIE


class Split(NamedTuple):
    """A plain fact about the unseen cards that marks out the deals with most of the gap."""

    fact: Fact
    card: Card
    """The player's card whose suit the fact is about."""
    deals: int
    trumps: int = 0
    """For "trumps" the fewest that the rivals hold, and for "few-trumps" the most."""


class Contrast(NamedTuple):
    """Why one choice makes the bid less often than the best."""

    miss: Miss
    """The side on which it loses more."""
    misses: int
    hopes: Hand = ()
    """The cards that win most often after the best choice, one for each trick wanted."""
    card: Card | None = None
    """The card whose trick makes the difference, if one stands out."""
    wins: tuple[int, int] = (0, 0)
    """How often that card wins after the best choice, and after this one."""
    fate: Fate | None = None
    """After this choice, the usual way in which that card goes wrong."""
    cure: Fate | None = None
    """After the best choice, the usual way in which it goes right."""
    split: Split | None = None


class Comparison(NamedTuple):
    """Two choices, and how often each makes the bid. Only a proof earns 100."""

    better: Choice
    worse: Choice
    makes: tuple[int, int]
    contrast: Contrast


def in_100(chance: float, *, is_sure: bool = False) -> int:
    """A chance as deals in 100.

    >>> in_100(0.674), in_100(1.0), in_100(1.0, is_sure=True)
    (67, 99, 100)
    """
    return 100 if is_sure else min(round(100 * chance), 99)
