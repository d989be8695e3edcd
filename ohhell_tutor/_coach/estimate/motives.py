"""Reasons that look beyond the player's own bid: the scoreboard, and a rival's bid to spoil."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from ..._engine.cards import Choice
from ..._engine.view import View
from ..reason import Clause, Picture, Reason, Stakes
from .hand_facts import Holding, is_lost

OwnWay = Literal["safe", "reach", "cross", "cushion", "level"]
"""The better choice makes the bid more often; wins more when it is made; does so as the rival's
then fails; wins more when it is missed; or only scores more."""
Spoiling = Literal["over", "over-now", "over-later", "under", "under-now", "under-later"]
"""The side on which the rival misses, and whether that turns on this trick or on the card kept."""
WAYS = tuple(way for way in (*get_args(OwnWay), *get_args(Spoiling)) if way != "level")
"""Those that make a choice wrong."""


class Motive(NamedTuple):
    """What sets a choice apart from a worse one, and the rival whom that concerns."""

    rival: int
    way: OwnWay | Spoiling

    @property
    def spoils(self) -> bool:
        """Whether the point is to make the rival miss."""
        return self.way.startswith(("over", "under"))


@dataclass(frozen=True)
class OfMotive(Clause):
    """One part of such a reason."""

    view: View
    motive: Motive
    better: Choice
    worse: Choice


class Situation(OfMotive):
    """The bid is lost, or the game stands so."""


class Purpose(OfMotive):
    """What to play for, then."""


class Means(OfMotive):
    """The choice that does it. With the same choice twice, none stands out."""


def is_lost_in(view: View) -> bool:
    """Whether the player has bid, and plainly cannot make it."""
    return not view.is_bidding and is_lost(Holding.of(view))


def any_miss(view: View) -> float | None:
    """The score for missing the player's bid, where it is the same for every miss."""
    bid, cards = view.bids[view.seat], view.cards
    first, *others = {view.rules.score(bid, won, cards) for won in range(cards + 1) if won != bid}
    return None if others else first


def motivated(
    view: View, motive: Motive, pair: Sequence[Choice], chances: Mapping[Choice, float]
) -> Reason:
    """For a better choice and a worse. The chances are of the win, or with no totals the miss."""
    situation, purpose, means = (kind(view, motive, *pair) for kind in (Situation, Purpose, Means))
    stakes = Stakes(None if view.totals else motive.rival, chances)
    idea = "scoreboard" if view.totals else "spoil"
    return Reason(idea, (situation, purpose), (means,), Picture(stakes=stakes))
