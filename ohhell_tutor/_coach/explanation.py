"""Say why a card or a bid is right or wrong when every hand is face up."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce

from .._engine.card_pictures import table_html, titled_html
from .._engine.cards import Card, Choice, Hand, cards_html
from .._engine.columns import columns
from .._engine.errors import OhHellError, quoted
from .._engine.notation import parse_card
from .._engine.position import Position, after_choice, check_seat, mover
from .._engine.round import tricks_of, winning_play
from .._solver.aims import Aim, bid_at_stake
from .drawings import all_drawings, drawings_html
from .proof.bids import story_of_bid
from .proof.causes import CauseKind
from .proof.contest import FAILURES, Contest, Failure
from .proof.lines import Trick
from .proof.reasons import hints_for, reason_for_bid, reason_for_card
from .proof.story import Story, story_of_card
from .proof.strategy import later_bids
from .reason import Picture, Reason
from .voice import Voice, voice_for
from .wording import told
from .wording.open_hands import headline

Names = Sequence[str] | None


@dataclass(frozen=True, slots=True)
class Line:
    """Every bid and card from one choice to the end of the round."""

    choices: tuple[Card | int, ...]
    branch: Card | None = None
    """The card at which it leaves an earlier line that starts with the same choice."""


@columns("makes_bid", "failure", "line", "cause", "idea", "headline", "why", "remedy")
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

    def __str__(self) -> str:
        return f"{self.headline} {self.reason}"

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
    return explanation_of(position, choice, aim, voice_for(aim.seat, position.players, names))


def explanation_of(
    position: Position, choice: Choice, aim: Aim, voice: Voice, end: Position | None = None
) -> Explanation:
    """Explain a legal choice. A right one may bring the `end` of the line that is to be told."""
    story, reason = reasoned(position, choice, aim, end)
    return Explanation(
        works=choice == story.right,
        headline=headline(story, choice),
        why=told(reason.why, voice),
        remedy=told(reason.remedy, voice),
        cause=story.defeat.cause.kind if story.defeat and story.defeat.cause else None,
        idea=reason.idea,
        lines=tuple(sorted(_lines(position, story), key=lambda line: line.choices[0] != choice)),
        before=position,
        contest=story.contest if isinstance(choice, Card) else replace(story.contest, bid=choice),
        voice=voice,
        picture=reason.picture,
    )


def reasoned(
    position: Position, choice: Choice, aim: Aim, end: Position | None = None
) -> tuple[Story, Reason]:
    """What is proved about a legal choice, and what is to be said of it."""
    if isinstance(choice, Card):
        story = story_of_card(position, choice, aim, end)
        return story, reason_for_card(story, choice)
    if aim.target is not None:
        raise OhHellError(
            "Your own bid does not count when you break another. Make any, and explain a card."
        )
    story = story_of_bid(position, choice, aim, end)
    return story, reason_for_bid(story, choice)


def hints(position: Position, right: Choice, aim: Aim, voice: Voice) -> tuple[str, str]:
    """The count behind a right choice, and then the threat that a tempting one allows."""
    if position.is_bidding and aim.target is not None:
        return (voice.sentences("your own bid does not count in this puzzle"),) * 2
    story, _ = reasoned(position, right, aim)
    count, *threat = hints_for(story)
    if threat:
        return told([count], voice), told(threat, voice)
    unknown = "This deal is too big to find the threat in the time."
    return told([count], voice), "No choice can go wrong here." if story.is_free else unknown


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


def _lines(position: Position, story: Story) -> Iterator[Line]:
    def line(choice: Choice | None, tricks: tuple[Trick, ...]) -> tuple[Choice, ...]:
        bids = (choice, *later_bids(position.after_bid(choice))) if isinstance(choice, int) else ()
        cards = [play.card for trick in tricks for play in trick.trick]
        return (*bids, *cards[len(story.start.trick) :])

    if story.success:
        yield Line(line(story.right, story.success))
    if defeat := story.defeat:
        yield Line(line(story.wrong, defeat.tricks))
        if defeat.other and defeat.fork:
            yield Line(line(story.wrong, defeat.other.tricks), defeat.fork.under)
