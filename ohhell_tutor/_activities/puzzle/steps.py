"""A learner's choice with its verdict, and the lines of that verdict as replays."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..._coach.explanation import Line
from ..._engine.cards import Choice
from ..._engine.position import Position
from ..._puzzles.referee import Referee, Verdict, along
from ..._scene.table import Marks
from .. import narration
from ..replay import Replay


@dataclass(frozen=True, slots=True)
class Step:
    """One of the learner's choices, with the position it was made in and its verdict."""

    before: Position
    choice: Choice
    verdict: Verdict
    mattered: bool
    """Whether there was a wrong choice to be made."""

    @property
    def reason(self) -> str:
        """The whole verdict in words."""
        return f"{self.verdict.headline} {self.verdict.reason}"

    def is_right(self, line: Line) -> bool:
        """Does this line start with a right choice? A reason sets right against wrong."""
        return (line.choices[0] == self.choice) == self.verdict.works

    def replays(self, lines: Iterable[Line], watched: int) -> tuple[Replay, ...]:
        """Each of these lines of the verdict, under a heading that names it."""
        replays = []
        for line in lines:
            marks: Marks = {line.choices[0]: "good" if self.is_right(line) else "bad"}
            moments, name = along(self.before, line.choices), narration.line_name(line)
            replays.append(Replay(moments, f"After {name}", self.reason, watched, marks))
        return tuple(replays)


def judged(referee: Referee, now: Position, choice: Choice, end: Position | None = None) -> Step:
    """Put a legal choice to the referee, or a right one with the `end` of its line."""
    verdict, offered = referee.judge(now, choice, end), len(now.legal_bids or now.legal_cards)
    return Step(now, choice, verdict, not verdict.works or len(referee.right(now)) < offered)
