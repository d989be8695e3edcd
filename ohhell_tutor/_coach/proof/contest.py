"""One bid, the players who try to keep it, and the ways in which they can fail."""

from dataclasses import dataclass
from functools import partial
from typing import Literal

from ..._engine.position import Position
from ..._solver.aims import Aim
from ..._solver.answers import can_keep
from ..._solver.searches import glance, search_budget, within

Failure = Literal["too_many", "too_few", "either_way", "no_safe_plan"]
Side = Literal["over", "under"]
_SIDES: tuple[Side, ...] = ("over", "under")


@dataclass(frozen=True, slots=True)
class Contest:
    """The keepers want the bidder to take exactly the bid, and everyone else wants a miss.

    A learner keeps their own bid alone. Against a rival's bid, all but the learner are keepers.
    """

    bidder: int
    keepers: tuple[int, ...]
    bid: int

    def keeps(self, position: Position, low: int, high: int) -> bool:
        """Can the keepers hold the bidder's total within `low..high`?"""
        return can_keep(position, self.keepers, (self.bidder,), low, high)

    def holds(self, position: Position) -> bool:
        """Can the keepers force the bid exactly?"""
        return self.keeps(position, self.bid, self.bid)

    def avoids(self, position: Position, side: Side, slack: int = 0) -> bool:
        """Can the keepers rule out missing on this side by more than `slack` tricks?"""
        if side == "over":
            return self.keeps(position, 0, min(self.bid + slack, position.cards))
        return self.keeps(position, max(self.bid - slack, 0), position.cards)

    def open_sides(self, position: Position) -> tuple[Side, ...]:
        """The sides on which a miss can be forced."""
        return tuple(side for side in _SIDES if not self.avoids(position, side))

    def evident_sides(self, position: Position) -> tuple[Side, ...]:
        """The open sides, leaving out one that is hard to settle if the other is proved open."""
        lap = glance() // 4
        with search_budget():
            while True:
                avoided = {s: within(lap, partial(self.avoids, position, s)) for s in _SIDES}
                opened = tuple(side for side in _SIDES if avoided[side] is False)
                if opened or None not in avoided.values():
                    return opened
                lap *= 2

    def need(self, position: Position) -> int:
        """The tricks that the bidder has still to take."""
        return self.bid - position.tricks_won[self.bidder]


FAILURES: dict[tuple[Side, ...], Failure] = {
    ("over",): "too_many",
    ("under",): "too_few",
    ("over", "under"): "either_way",
    (): "no_safe_plan",
}
"""The name of a failure, from the sides on which the miss can be forced."""


def contest_of(position: Position, aim: Aim) -> Contest:
    """The contest behind an aim, once everyone has bid."""
    if aim.target is None:
        return Contest(aim.seat, (aim.seat,), position.bids[aim.seat])
    others = tuple(seat for seat in range(position.players) if seat != aim.seat)
    return Contest(aim.target, others, position.bids[aim.target])
