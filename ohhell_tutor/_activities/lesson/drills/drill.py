"""Ask fresh questions of one kind for as long as the learner likes."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from random import Random

from ...._engine.errors import OhHellError
from ...._engine.notation import one_of, parse_number
from ...._scene.activity import passed
from ...._scene.blocks import Button
from ...._scene.clicks import Click
from ...._scene.scene import Outcome, Scene
from ...puzzle.judges import CoachJudge
from ...puzzle.table import DecisionTable
from ..question import Quiz
from . import basics, coached

KINDS: Mapping[str, Callable[[Random, int | None], Quiz | CoachJudge]] = {
    "winner": basics.winner,
    "legal": basics.legal,
    "score": basics.score,
    "hook": basics.hook,
    "one_card": coached.one_card,
    "bid": coached.bid,
    "table": coached.table,
    "voids": basics.voids,
    "scoring": coached.scoring,
    "play": coached.play,
}
_SIZES = {"legal": (4, 12), "score": (2, 13), "hook": (2, 10), "voids": (5, 12), "play": (3, 9)}
_SIZES |= dict.fromkeys(("bid", "table", "scoring"), (3, 12))
_SIZES |= dict.fromkeys(("winner", "one_card"), (1, 1))


@dataclass(frozen=True, slots=True)
class DrillRun:
    """A run of questions. Only the first answer to each counts. Begin with `DrillRun.start`."""

    kind: str
    count: int
    asked: Quiz | DecisionTable
    solved: frozenset[str] = frozenset()
    """A name for each question that was answered rightly."""
    cards: int | None = None
    """The size of the hands. With None, each kind has its own."""
    tried: frozenset[str] = frozenset()

    @classmethod
    def start(cls, kind: str, count: int, seed: int, cards: int | None = None) -> DrillRun:
        """Check the drill as its author typed it, and draw the first question."""
        kind, count = one_of(kind, KINDS, "a kind of drill"), parse_number(count, "a count")
        if count < 1:
            raise OhHellError(f"A drill needs a count of 1 or more, not {count}.")
        if cards is not None:
            cards, (least, most) = parse_number(cards, "a number of cards"), _SIZES[kind]
            if not least <= cards <= most:
                sizes = f"{least} to {most} cards" if least < most else "one card"
                raise OhHellError(f"The {kind} drill deals {sizes} each, not {cards}.")
        return cls(kind, count, _drawn(kind, Random(seed), cards), cards=cards)

    @property
    def outcome(self) -> Outcome:
        """How the latest answer stands."""
        return self.asked.outcome

    @property
    def is_done(self) -> bool:
        """Whether enough have been answered rightly."""
        return len(self.solved) >= self.count

    def after(self, click: Click) -> DrillRun:
        """Take an answer, or go on from a question that has been answered."""
        is_new = self.outcome == "playing"
        if click.action == "next" and not is_new:
            # The same question twice running would look like a click that did nothing.
            chance, asked = Random(click.seed), self.asked
            while _face(asked) == _face(self.asked):
                asked = _drawn(self.kind, chance, self.cards)
            return replace(self, asked=asked)
        asked = passed(self, "asked", click).state.asked
        if asked is self.asked:
            return self
        # The seed keeps apart the answers given on two computers, so that they add up.
        name = f"{len(self.tried | self.solved) + 1}-{click.seed}"
        tried = {name} if is_new and asked.outcome != "playing" else set()
        solved = tried if asked.outcome == "made" else set()
        return replace(self, asked=asked, solved=self.solved | solved, tried=self.tried | tried)

    def scene(self) -> Scene:
        """The question, with the tally and the way to the next."""
        scene = self.asked.scene()
        if self.is_done:
            scene["subtitle"] = f"✓ Done, with {len(self.solved)} right. Go on if you like."
        else:
            scene["subtitle"] = f"{len(self.solved)} of {self.count} right at the first try"
        if self.outcome != "playing":
            label = "One more" if self.is_done else "Next question"
            onward: Button = {"label": label, "action": "next", "primary": not self.is_done}
            scene["buttons"] = [onward]
        return scene


def _drawn(kind: str, chance: Random, cards: int | None) -> Quiz | DecisionTable:
    asked = KINDS[kind](chance, cards)
    return asked if isinstance(asked, Quiz) else DecisionTable(asked)


def _face(asked: Quiz | DecisionTable) -> object:
    return (asked.question, asked.shown) if isinstance(asked, Quiz) else asked.judge.ruling().seen
