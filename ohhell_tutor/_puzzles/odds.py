"""The stored figures of a puzzle with the hands hidden."""

from collections.abc import Sequence
from typing import NamedTuple

from .._coach.estimate.contrast import Contrast
from .._engine.cards import Choice

CERTAIN = 100
CLEARLY_WORSE = 10
"""A choice is wrong when it makes the bid in this many fewer deals of 100 than the best."""


class Odds(NamedTuple):
    """One legal bid or card."""

    choice: Choice
    makes: int
    """In 100 deals. Only a sure card has all of them."""
    contrast: Contrast | None = None
    """What sets a wrong choice apart from the best. The most tempting comes first."""


def best_of(odds: Sequence[Odds]) -> Odds:
    """The choice that makes the bid most often."""
    return max(odds, key=lambda each: each.makes)


def accepted(odds: Sequence[Odds]) -> tuple[Choice, ...]:
    """The sure cards if there are any, and otherwise every choice that is not clearly worse."""
    most = best_of(odds).makes
    least = CERTAIN if most == CERTAIN else most - CLEARLY_WORSE + 1
    return tuple(sorted(each.choice for each in odds if each.makes >= least))
