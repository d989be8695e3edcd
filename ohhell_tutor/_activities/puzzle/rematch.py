"""Play a solved puzzle again, against a defence that the learner has not met."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

from ..._engine.cards import Choice
from ..._engine.errors import OhHellError
from ..._engine.position import Position, after_choice
from ..._puzzles.referee import Referee, choices_between
from .steps import Step


@dataclass(frozen=True, slots=True)
class Rematch:
    """What the others mean to play. With nothing in mind, they play their best defence."""

    script: tuple[tuple[Choice, ...], ...] = ()
    """Their replies to each of the learner's first choices."""
    met: frozenset[Position] = frozenset()
    """The turns that the learner has solved."""

    def replies(self, referee: Referee, steps: Sequence[Step]) -> tuple[Position, ...]:
        """The position after the last step, then each reply until it is the learner's turn."""
        last = steps[-1]
        moments = [after_choice(last.before, last.choice)]
        # After another right card than last time, the rules may not allow the whole script.
        with suppress(OhHellError):
            for choice in self.script[len(steps) - 1] if len(steps) <= len(self.script) else ():
                if moments[-1].to_move != last.before.to_move:
                    moments.append(after_choice(moments[-1], choice))
        return (*moments[:-1], *referee.replies(moments[-1]))

    def following(self, referee: Referee, steps: Sequence[Step]) -> Rematch | None:
        """After these steps have solved the puzzle, the earliest way to turn off from them."""
        met = self.met | {step.before for step in steps}
        script: list[tuple[Choice, ...]] = []
        for step, then in pairwise(steps):
            if replies := referee.other_defence(step.before, step.choice, met):
                return Rematch((*script, replies), met)
            script.append(choices_between(step.before, then.before)[1:])
        return None
