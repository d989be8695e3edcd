"""What sets a better choice apart from a worse one, as facts. Figures are in 100 deals."""

from typing import Literal, NamedTuple

from ..._engine.cards import Card, Choice, Hand

Miss = Literal["over", "under"]
Fate = Literal["led", "followed", "ruffing", "beaten", "drawn", "ruffed", "thrown"]
FATES: tuple[Fate, ...] = ("led", "followed", "ruffing", "beaten", "drawn", "ruffed", "thrown")
"""Three ways for a card to win its trick, and four ways to lose it."""
WAYS_TO_WIN = 3
Fact = Literal["void", "higher", "no-higher", "trumps", "few-trumps"]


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
