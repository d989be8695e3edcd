"""The whole winning strategy, as a tree that can be read, printed and walked."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from html import escape

from .._engine.cached import cached_property
from .._engine.card_pictures import titled_html
from .._engine.cards import Card, Choice
from .._engine.columns import columns
from .._engine.errors import OhHellError
from .._engine.position import Position, after_choice
from .._solver.searches import glance, within
from .drawings import Drawing, all_drawings, as_text, drawings_html
from .explanation import Explanation, Names, aim_in, explanation_of, line_html, read_choice
from .proof.bids import story_of_bid
from .proof.story import story_of_card
from .proof.strategy import Strategy, strategy_for
from .voice import Voice, voice_for
from .wording.cases import NO_FULL_PLAN, case_told, deed_told

MOST_SHOWN = 150
"""A plan is written out a turn at a time, for as long as it has no more cases than this."""


def plan(position: Position, *, target: int | None = None, names: Names = None) -> Plan | None:
    """How the mover makes their bid, finds one, or breaks the `target`'s. None if nothing works.

    >>> hands = ["KH 2H KD", "5H 4D 8C", "TH 7D AC"]
    >>> way = plan(Position.from_hands(hands, trump="spades", bids=[1, 1, 0]))
    >>> way.choice, way.idea, way.after(["4D", "7D"]).choice
    (Card('KD'), 'cash-then-get-out', Card('2H'))
    """
    aim = aim_in(position, target)
    voice, strategy = voice_for(aim.seat, position.players, names), strategy_for(position, aim)
    if strategy is None:
        return None
    story = None
    if isinstance(choice := strategy.choice, Card):
        story = within(10 * glance(), lambda: story_of_card(position, choice, aim))
    elif target is None:
        story = within(10 * glance(), lambda: story_of_bid(position, choice, aim))
    return Plan(replace(strategy, end=story.end if story else None), voice)


@columns("text", "replies")
@dataclass(frozen=True, slots=True)
class Branch:
    """One of a plan's cases."""

    text: str
    replies: tuple[Choice, ...]
    """One way for the others to bring it about."""
    plan: Plan | None = field(repr=False)
    """The plan after those replies, or None if the round is then over."""

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return titled_html(self.text, "", self.plan._repr_html_() if self.plan else "")


@columns("choice", "idea")
@dataclass(frozen=True, repr=False)
class Plan:
    """What to do now, and after each reply. Get one from `plan`."""

    strategy: Strategy
    voice: Voice

    @property
    def choice(self) -> Choice:
        """The card or bid to make now."""
        return self.strategy.choice

    @cached_property
    def idea(self) -> str | None:
        """The key of the theme behind the choice, or for a bid behind the card that follows it."""
        now, aim, choice = self.strategy.position, self.strategy.aim, self.choice
        if not isinstance(choice, Card):
            return next((way.plan.idea for way in self.branches if way.plan), None)
        idea = story_of_card(now, choice, aim, self.strategy.end).idea
        return idea.theme.key if idea else None

    @cached_property
    def branches(self) -> tuple[Branch, ...]:
        """The cases that a teacher would tell apart."""
        strategy = self.strategy
        return tuple(
            Branch(
                self.voice.sentences(case_told(strategy, case, self.voice)),
                strategy.replies(case),
                self._with(strategy.following(case)),
            )
            for case in strategy.cases
        )

    def after(self, choices: Iterable[Card | str | int] | str) -> Plan | None:
        """The plan at the learner's next turn, after any legal choices of the others."""
        seat, now = self.strategy.aim.seat, after_choice(self.strategy.position, self.choice)
        for choice in choices.split() if isinstance(choices, str) else choices:
            if now.to_move == seat:
                raise OhHellError(
                    f"It is the learner's turn before the {choice}. Give only the others' choices, "
                    "and go on from the plan that comes back."
                )
            now = after_choice(now, read_choice(now, choice))
        if now.to_move not in (seat, None):
            raise OhHellError(
                f"{self.voice.names[now.to_move]} is still to move. "
                "Give every choice of the others, up to the learner's next turn."
            )
        return self._with(self.strategy.at(now))

    @cached_property
    def text(self) -> str:
        """The choice and its reason."""
        now, told = self.strategy.position, self._told
        if told is None:
            return f"Your own bid does not count, so bid {self.choice}."
        if isinstance(self.choice, Card) and len(told.lines) > 1:  # The reason names it.
            return told.reason
        choice = self.choice
        deed = deed_told(now, choice) if isinstance(choice, Card) else f"bid {choice}"
        return f"{self.voice.sentences(deed)} {told.reason}"

    def __str__(self) -> str:
        cut = self.voice.sentences(NO_FULL_PLAN)
        cases = (f"{'  ' * level}- {text or cut}" for level, text in outline(self))
        return "\n".join([self.text, *cases, *as_text(self._drawings())])

    def __repr__(self) -> str:
        return f"<Plan choice={self.choice}>"

    def _repr_html_(self) -> str:
        drawn, folds = drawings_html(self._drawings()), self._folds(self._depth(MOST_SHOWN))
        return f'<p style="max-width:40em">{escape(self.text)}</p>{drawn}{folds}'

    @cached_property
    def _told(self) -> Explanation | None:
        now, aim = self.strategy.position, self.strategy.aim
        if now.is_bidding and aim.target is not None:
            return None
        return explanation_of(now, self.choice, aim, self.voice, self.strategy.end)

    def _drawings(self) -> list[Drawing]:
        return all_drawings(self._told.picture, self.voice) if self._told else []

    def _with(self, strategy: Strategy | None) -> Plan | None:
        return Plan(strategy, self.voice) if strategy else None

    def _open(self) -> list[tuple[Branch, Plan | None]]:
        """Each branch, with its plan if something can still go wrong there."""
        return [
            (way, way.plan if way.plan and not way.plan.strategy.is_settled else None)
            for way in self.branches
        ]

    def _depth(self, most: int) -> int:
        level, depth, shown = [self], 0, 0
        while level and shown + len(level) <= most:
            shown, depth = shown + len(level), depth + 1
            level = [on for each in level if each.strategy.is_whole for _, on in each._open() if on]
        return depth

    def _outline(self, depth: int, level: int) -> Iterator[tuple[int, str]]:
        if not depth:
            yield level, ""
            return
        for way, onward in self._open():
            yield level, way.text
            if onward:
                yield from onward._outline(depth - 1 if self.strategy.is_whole else 0, level + 1)

    def _folds(self, depth: int) -> str:
        if not depth:
            return f"<p>{self.voice.sentences(NO_FULL_PLAN)}</p>"
        folds = ""
        for way, onward in self._open():
            line = (self.choice, *way.replies, *([way.plan.choice] if way.plan else []))
            inner = line_html(self.strategy.position, line, self.voice, "For example")
            inner += onward._folds(depth - 1 if self.strategy.is_whole else 0) if onward else ""
            summary = f'<summary style="display:list-item">{escape(way.text)}</summary>'
            folds += f'<details style="margin-left:1.2em">{summary}{inner}</details>'
        return folds


def outline(plan: Plan, most: int = MOST_SHOWN) -> Iterator[tuple[int, str]]:
    """Each case with its depth, over `most` turns at most. An empty text marks a cut."""
    return plan._outline(plan._depth(most), 0)
