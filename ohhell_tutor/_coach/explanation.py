"""Say why a card or a bid is right or wrong when every hand is face up."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce

from .._engine.card_pictures import table_html, titled_html
from .._engine.cards import Card, Hand, cards_html
from .._engine.errors import OhHellError, quoted
from .._engine.notation import parse_card
from .._engine.position import Position, after_choice, check_seat, mover
from .._engine.round import tricks_of, winning_play
from .._solver.aims import Aim, bid_at_stake
from .._solver.answers import runs_of_equals
from .drawings import all_drawings, as_text, drawings_html
from .proof.causes import CauseKind
from .proof.contest import FAILURES, Contest, Failure
from .proof.story import Story, story_of_bid, story_of_card
from .proof.strategy import Strategy, later_bids
from .proof.wording.reasons import (
    Reason,
    bid_count_told,
    count_told,
    reason_for_bid,
    reason_for_card,
    threat_after,
)
from .reason import Picture
from .voice import Voice, voice_for

Names = Sequence[str] | None


@dataclass(frozen=True, slots=True)
class Line:
    """Every bid and card from one choice to the end of the round."""

    choices: tuple[Card | int, ...]
    branch: Card | None = None
    """The card at which it leaves an earlier line that starts with the same choice."""
    is_case: bool = False
    """Whether it shows one of a plan's cases. Its `branch` is then the answer in that case."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Explanation:
    """Why a card or a bid works, or how it fails. See `explain`."""

    works: bool
    """Whether the choice keeps the mover's goal forced."""
    headline: str
    why: str
    """The reason without its remedy, for a learner who will try again."""
    remedy: str
    """After a wrong choice, the text that names a right one and says what it achieves."""
    cause: CauseKind | None
    """The kind of cause that was proved, or None when there is only a line to show."""
    idea: str | None
    """The key of the theme that tells the right card from the wrong one."""
    lines: tuple[Line, ...] = field(repr=False)
    """The lines that the words were read from. The first starts with the choice that is judged."""
    before: Position = field(repr=False)
    contest: Contest = field(repr=False)
    voice: Voice = field(repr=False)
    picture: Picture = field(default_factory=Picture, repr=False)

    @property
    def reason(self) -> str:
        """Everything that follows the headline."""
        return f"{self.why} {self.remedy}".strip()

    @property
    def makes_bid(self) -> bool:
        """Whether the bid at stake, yours or the target's, is still forced after the choice."""
        return self.works == (self.contest.bidder == self.before.to_move)

    @property
    def line(self) -> Hand:
        """The cards of the first of `lines`."""
        return tuple(choice for choice in self.lines[0].choices if isinstance(choice, Card))

    @property
    def failure(self) -> Failure | None:
        """How the bid can be defeated. On a big deal this can take more search than the words."""
        after = after_choice(self.before, self.lines[0].choices[0])
        return None if self.makes_bid else FAILURES[self.contest.open_sides(after)]

    def renamed(self, equals: Mapping[Card, Card]) -> "Explanation":
        """The same story, with some equal cards in each other's places."""
        words = {str(old): str(new) for old, new in equals.items()}

        def told(text: str) -> str:
            return re.sub("|".join(words), lambda match: words[match[0]], text)

        lines = tuple(
            Line(
                tuple(equals.get(c, c) if isinstance(c, Card) else c for c in line.choices),
                line.branch and equals.get(line.branch, line.branch),
                line.is_case,
            )
            for line in self.lines
        )
        headline, why, remedy = map(told, (self.headline, self.why, self.remedy))
        return replace(self, headline=headline, why=why, remedy=remedy, lines=lines)

    def __str__(self) -> str:
        twins = as_text(all_drawings(self.picture, self.voice))
        return "\n".join([f"{self.headline} {self.reason}", *twins])

    def _repr_html_(self) -> str:
        drawn = drawings_html(all_drawings(self.picture, self.voice))
        line = line_html(self.before, self.lines[0].choices, self.voice, "One line of play")
        return titled_html(self.headline, self.reason, drawn + line)


def line_html(start: Position, line: tuple[Card | int, ...], voice: Voice, caption: str) -> str:
    """A line as a table of tricks: who leads, who wins, and the cards."""
    end, rows = reduce(after_choice, line, start), []
    for trick in tricks_of(end)[len(start.plays) // start.players :]:
        taker = winning_play(trick, end.trump).seat if len(trick) == end.players else None
        leads = voice.opening(voice.does(trick[0].seat, "lead"))
        wins = "" if taker is None else voice.opening(voice.does(taker, "win"))
        rows.append((leads, wins, cards_html(play.card for play in trick)))
    return table_html(caption, rows)


def explain(
    position: Position, card: Card | str | int, *, names: Names = None, target: int | None = None
) -> Explanation:
    """Say whether a card, or a bid, keeps the mover's bid forced, and why. `names` go by seat.

    With a `target` seat, the goal is to break that player's bid instead.

    >>> hands = ["AH 7H", "5H 2H", "QH 4H"]
    >>> deal = Position.from_hands(hands, trump="spades", bids=[1, 0, 0])
    >>> told = explain(deal.after_play("AH").after_play("2H"), "4H")
    >>> told.makes_bid, told.failure, told.cause, told.idea
    (False, 'too_many', 'danger_card', 'shed-under')
    """
    aim, choice = aim_in(position, target), read_choice(position, card)
    voice = voice_for(aim.seat, position.players, names)
    run = next((run for run in runs_of_equals(position) if choice in run), ())
    if choice in run[1:]:  # Equal cards get one story, in which they change places.
        told = explanation_of(position, run[0], aim, voice)
        return told.renamed(dict(zip(run, sorted(run, key=lambda c: c != choice), strict=True)))
    return explanation_of(position, choice, aim, voice)


def explanation_of(
    position: Position, choice: Card | int, aim: Aim, voice: Voice, plan: Strategy | None = None
) -> Explanation:
    """Explain a legal choice. Given its `plan`, tell that plan's cases and main line."""
    if isinstance(choice, Card):
        story = story_of_card(position, choice, aim, plan)
        reason = reason_for_card(story, choice, voice)
    elif aim.target is None:
        story = story_of_bid(position, choice, aim, plan)
        reason = reason_for_bid(story, choice, voice)
    else:
        raise OhHellError(
            "Your own bid does not count when you break another. Make any, and explain a card."
        )
    lines = sorted(_lines(position, story, reason), key=lambda e: e.choices[0] != choice)
    return Explanation(
        works=choice == story.right,
        headline=reason.headline,
        why=reason.why,
        remedy=reason.remedy,
        cause=story.defeat.cause.kind if story.defeat and story.defeat.cause else None,
        idea=story.idea.theme.key if story.idea else None,
        lines=tuple(lines),
        before=position,
        contest=story.contest if isinstance(choice, Card) else replace(story.contest, bid=choice),
        voice=voice,
    )


def hints(position: Position, right: Card | int, aim: Aim, voice: Voice) -> tuple[str, str]:
    """The count behind a right choice, and then the threat that a tempting one allows."""
    if position.is_bidding and aim.target is not None:
        return (voice.sentences("your own bid does not count in this puzzle"),) * 2
    if isinstance(right, Card):
        story = story_of_card(position, right, aim)
        count, tried = count_told(story, voice), f"suppose that you play the {story.wrong}"
    else:
        story = story_of_bid(position, right, aim)
        count, tried = bid_count_told(story, voice), f"suppose that you bid {story.wrong}"
    count = voice.sentences(count or "count the cards that must win, and then those that can")
    if story.wrong is None:
        unknown = "This deal is too big to find the threat in the time."
        return count, "No choice can go wrong here." if story.is_free else unknown
    return count, voice.sentences(tried, *threat_after(story, voice))


def aim_in(position: Position, target: int | None) -> Aim:
    """The mover's aim, once the position and the target have been checked."""
    if not isinstance(position, Position):
        raise OhHellError(
            f"A proof needs a Position, with every hand known, not {quoted(position)}."
        )
    aim = Aim(mover(position), None if target is None else check_seat(position, target))
    if target is not None:
        bid_at_stake(position, aim)
    return aim


def read_choice(position: Position, choice: Card | str | int) -> Card | int:
    """A legal bid or card, however it was given."""
    if not isinstance(choice, Card | str) or (isinstance(choice, str) and choice.strip().isdigit()):
        return position.after_bid(choice).bids[-1]  # type: ignore[arg-type]
    position.after_play(choice)
    return parse_card(choice)


def _lines(position: Position, story: Story, reason: Reason) -> Iterator[Line]:
    def bids(choice: Card | int | None) -> tuple[int, ...]:
        return (choice, *later_bids(position.after_bid(choice))) if isinstance(choice, int) else ()

    if story.success:
        yield Line((*bids(story.right), *story.success_line))
    if defeat := story.defeat:
        yield Line((*bids(story.wrong), *defeat.line))
        if defeat.other and defeat.fork:
            yield Line((*bids(story.wrong), *defeat.other.line), defeat.fork.under)
    for case in reason.cases:
        if (line := story.line_of(case)) != (*bids(story.right), *story.success_line):
            yield Line(line, case.card, is_case=True)
