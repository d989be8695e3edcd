"""A puzzle's solution as a tree: a line that can be turned into any case, or any other defence."""

from __future__ import annotations

from dataclasses import dataclass, replace

from ..._coach.plan import Plan
from ..._engine.cards import Card, Choice, Hand
from ..._engine.position import Position, mover
from ..._puzzles.referee import OpenHandReferee, along, choices_between
from ..._scene.blocks import Block, Button, CardRow, CardScene
from ..._scene.scene import Click
from ..._scene.table import Marks, Seating, arranged
from ..replay import Move, Replay


def judged(
    referee: OpenHandReferee, now: Position, choice: Choice, end: Position | None = None
) -> Move:
    """Put a legal choice to the referee, or a right one with the `end` of its line."""
    verdict, offered = referee.judge(now, choice, end), len(now.legal_bids or now.legal_cards)
    return Move(now, choice, verdict, not verdict.works or len(referee.right(now)) < offered)


@dataclass(frozen=True, slots=True, kw_only=True)
class Solution(Replay):
    """Begin with `Solution.start`. Its reason is that of the latest choice that mattered."""

    referee: OpenHandReferee
    first: Move
    """The choice that it was opened from, which may be a wrong one."""
    ends: tuple[Position, ...]
    """For each moment, the end of the line that it came with. Its reason and cases keep to that."""
    plan: Plan | None = None
    """That of the learner's latest choice, while something can still go wrong."""

    @classmethod
    def start(cls, referee: OpenHandReferee, first: Move, watched: int) -> Solution:
        """Open at the right choice of this move's verdict."""
        line = next(filter(first.is_right, first.verdict.lines), None)
        moments = _completed(
            referee, along(first.before, line.choices if line else (first.choice,))
        )
        marks: Marks = dict.fromkeys(referee.right(first.before), "good")
        ends = moments[-1:] * len(moments)
        opened = cls(
            moments, "The solution", "", watched, marks, referee=referee, first=first, ends=ends
        )
        return opened._explained()

    def after(self, click: Click) -> Replay:
        """Take a case or another card of the defence, or else move along the line."""
        if click.action == "case" and self.plan and click.value in range(len(self.plan.branches)):
            branch = self.plan.branches[int(click.value)]
            passed = along(self.moments[self._turns[-1] + 1], branch.replies)
            return self._turned(self._turns[-1] + 1, passed, branch.plan)
        if click.action == "what-if" and click.value in [card.code for card in self._what_ifs]:
            now, turn = self.moments[self.step], self._turns[-1]
            passed = (now, *self.referee.replies(now.after_play(click.value)))
            replies = choices_between(self.moments[turn + 1], passed[-1])
            return self._turned(self.step, passed, self.plan and self.plan.after(replies))
        moved = Replay.after(self, click)
        assert isinstance(moved, Solution)
        return moved if moved._stage == self._stage else moved._explained()

    def blocks(self, seating: Seating) -> list[Block]:
        """The cases, and the cards that the next rival could play."""
        blocks: list[Block] = []
        if plan := self.plan:
            buttons: list[Button] = [
                {"label": branch.text, "action": "case", "value": number}
                for number, branch in enumerate(plan.branches)
            ]
            named = f"the {plan.choice}" if isinstance(plan.choice, Card) else "that bid"
            some = "The cases" if plan.strategy.is_whole else "Some of the cases"
            blocks.append({"kind": "choices", "label": f"{some} after {named}", "buttons": buttons})
        if self._what_ifs:
            now = self.moments[self.step]
            label = f"What if {seating.names[mover(now)]} {'plays' if now.trick else 'leads'}"
            cards: list[CardScene] = [
                {"code": card.code, "playable": True}
                for card in arranged(self._what_ifs, now.trump)
            ]
            row: CardRow = {"label": label, "cards": cards}
            blocks.append({"kind": "cards", "label": "What if", "rows": [row], "action": "what-if"})
        return blocks

    @property
    def _turns(self) -> list[int]:
        """The steps so far at which the learner was to move."""
        learner = self.first.before.to_move
        return [step for step in range(self.step) if self.moments[step].to_move == learner]

    @property
    def _stage(self) -> tuple[list[int], bool]:
        """All that the reason and the cases depend on, along one line."""
        return self._turns, self.referee.is_won(self.moments[self.step])

    @property
    def _what_ifs(self) -> Hand:
        now = self.moments[self.step]
        is_open = now.to_move != self.first.before.to_move and len(now.legal_cards) > 1
        return now.legal_cards if is_open else ()

    def _line_at(self, turn: int) -> tuple[Position, Choice, Position]:
        """The position at a turn, the choice made there, and where its line ends."""
        now, end = self.moments[turn], self.ends[turn]
        return now, choices_between(now, end)[0], end

    def _turned(self, step: int, passed: tuple[Position, ...], onward: Plan | None) -> Solution:
        """Leave the line at `step` for these moments, and stop at the learner's answer."""
        moments, ends = self.moments, self.ends
        if passed[-1] not in moments:
            moments = (*moments[:step], *_completed(self.referee, passed, onward))
            ends = ends[:step] + moments[-1:] * (len(moments) - step)
        stop = min(step + len(passed), len(moments) - 1)
        return replace(self, moments=moments, ends=ends, step=stop, came_from=step)._explained()

    def _explained(self) -> Solution:
        referee, turns = self.referee, self._turns
        live = [turn for turn in turns if not referee.is_won(self.moments[turn])]
        moves = (judged(referee, *self._line_at(at)) for at in live[:0:-1])
        told = next((move for move in moves if move.mattered), self.first)
        plan = None
        if turns and not referee.is_won(self.moments[self.step]):
            plan = referee.plan(*self._line_at(turns[-1]))
        shown = choices_between(told.before, self.moments[-1])
        lines = (line for line in told.verdict.lines if line.choices != shown)
        asides = told.replays(lines, self.watched)
        return replace(self, reason=told.verdict.told, asides=asides, move=told, plan=plan)


def _completed(
    referee: OpenHandReferee, passed: tuple[Position, ...], plan: Plan | None = None
) -> tuple[Position, ...]:
    """These moments, and then the line of the reason for the learner's next card."""
    moments = (*passed[:-1], *referee.replies(passed[-1]))
    if (now := moments[-1]).is_over:
        return moments
    choice = plan.choice if plan else referee.right(now)[0]
    return (*moments[:-1], *along(now, referee.judge(now, choice).line))
