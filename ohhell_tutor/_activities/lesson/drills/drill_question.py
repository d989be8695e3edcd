"""What every kind of drill is made from: a random table, and a question about it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from random import Random

from ...._coach.bots import Bot
from ...._engine.game import deal
from ...._engine.position import Position, after_choice
from ...._engine.rules import Rules
from ...._scene.blocks import Block
from ...._scene.clicks import Click
from ...._scene.scene import Outcome, Scene, TableScene
from ..question import Quiz


@dataclass(frozen=True, slots=True)
class Posed:
    """A question with more to look at than `Quiz` shows."""

    asking: Quiz
    exhibits: tuple[Block, ...] = ()
    """Shown between the question and its answers."""
    table: TableScene | None = None
    """Shown until the learner answers, in place of a table that would give the answer away."""

    @property
    def outcome(self) -> Outcome:
        """How the latest answer stands."""
        return self.asking.outcome

    def after(self, click: Click) -> Posed:
        """Take an answer."""
        asking = self.asking.after(click)
        return self if asking is self.asking else replace(self, asking=asking)

    def scene(self) -> Scene:
        """The question and its exhibits."""
        scene = self.asking.scene()
        scene["ask"] = [*self.exhibits, *scene["ask"]]
        if self.table and self.outcome == "playing":
            scene["table"] = self.table
        return scene


def dealt(
    chance: Random, players: int, cards: int, bidders: int, rules: Rules | None = None
) -> Position:
    """A fresh deal in which the first few players have bid sensibly."""
    now = deal(rules or Rules(), players, cards, chance.getrandbits(48), 1)
    # The coach's one-card odds assume rivals who bid for the most points, as the expert does.
    bot = Bot("expert" if cards == 1 and bidders < players else "club")
    for seat in range(bidders):
        now = after_choice(now, bot.choose(now.view(seat)))
    return now
