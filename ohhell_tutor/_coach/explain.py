"""Say why a card or a bid is right or wrong when every hand is face up."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from .._engine.cards import Card
from .._engine.errors import OhHellError, quoted
from .._engine.notation import parse_card
from .._engine.position import Position, check_seat, mover
from .._solver.aims import Aim, bid_at_stake
from .._solver.answers import runs_of_equals
from .explanation import Explanation, Line
from .proof.story import Story, story_of_bid, story_of_card
from .proof.strategy import Strategy, later_bids
from .proof.wording.count import bid_count_told, count_told
from .proof.wording.reasons import Reason, reason_for_bid, reason_for_card, threat_after
from .voice import Voice, voice_for

Names = Sequence[str] | None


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
