"""Choose what to say of a story, and what to draw: the count, the trouble and the right choice."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from ..._engine.cards import Card, Choice, Hand, winning_card
from ..._engine.position import Position
from ..._solver.answers import forcible_bids
from ..._solver.searches import glance, within
from ..reason import Arrow, Clause, Count, Parting, Picture, Reason
from .bids import HardToLose, NoTrick, OnlySmallCards, miscount, tally_of
from .card_facts import beaters, cards_above, goes_ahead, replies, with_equals
from .contest import Side
from .count import count_of, wanted
from .defeat import Defeat
from .fates import Fate, Loss, Win, bounds_on, fate_in
from .lines import Trick
from .story import Story
from .themes import Idea
from .threats import Dilemma, Escape, Threat, Trouble, counted_trouble


@dataclass(frozen=True)
class Purpose(Clause):
    """A right card, and what it does that the wrong one does not."""

    position: Position
    idea: Idea
    bidder: int
    trouble: Trouble
    cure: Win | Loss | None
    """What becomes of the trouble's card where the bid is made."""
    is_remedy: bool


@dataclass(frozen=True)
class RightChoice(Clause):
    """A right choice, with no purpose that one idea tells."""

    position: Position
    choice: Choice
    is_remedy: bool
    totals: tuple[int, ...] = ()
    """Every bid that can be forced, where the count does not come to this one."""
    counted: int | None = None


@dataclass(frozen=True)
class Miss(Clause):
    """No idea passed its test, so there is only the result of a choice."""

    choice: Choice
    seat: int
    side: Side | Literal["either", "neither"]
    """On which the bid can be made to miss."""


@dataclass(frozen=True)
class Otherwise(Clause):
    """The trouble that a right card has avoided."""

    harm: Clause


@dataclass(frozen=True)
class Supposing(Clause):
    """A tempting choice, which a hint goes on to refute."""

    choice: Choice


@dataclass(frozen=True)
class NoChoice(Clause):
    """Every choice has the same verdict."""

    choice: Choice
    works: bool
    is_alone: bool
    is_breaking: bool


def reason_for_card(story: Story, card: Choice) -> Reason:
    """Why this card, which is the story's right one or its wrong one, is so."""
    start, defeat, seat = story.start, story.defeat, story.contest.bidder
    count, is_breaking = count_of(start, seat), story.aim.target is not None
    need = wanted(start, seat, count, story.contest.need(start))
    if story.right is None or story.wrong is None:
        works, is_alone = story.right is not None, len(start.legal_cards) == 1
        told: list[Clause] = [need]
        if story.is_free or not works:
            told.insert(0, NoChoice(card, works, is_alone, is_breaking))
        if defeat and not works:
            told.append(counted_trouble(defeat, story.contest) or _miss(story, card))
        return Reason(None, tuple(told), picture=Picture(count))
    assert isinstance(story.right, Card)
    assert isinstance(story.wrong, Card)
    assert defeat
    is_wrong, trouble = card != story.right, story.trouble
    if isinstance(trouble, Threat) and trouble.side == "over" and not trouble.is_stuck:
        trouble = replace(trouble, besides=_besides(trouble, count, story.contest.need(start)))
    if isinstance(trouble, Threat) and not is_breaking:
        trouble = replace(trouble, idle=_idle(trouble, start, count))
    fate = None if trouble is None or isinstance(trouble, Dilemma) else trouble.fate
    cure = _cure(story, fate) if fate else None
    way: Clause = RightChoice(start, story.right, is_wrong)
    if story.idea and trouble:
        way = Purpose(start, story.idea, seat, trouble, cure, is_wrong)
    harm: Clause = trouble or _miss(story, story.wrong)
    gain: list[Clause] = [trouble] if is_breaking and trouble else []
    if is_breaking and cure:
        harm = Escape(story.wrong, cure)
    made, missed = _parting(story, story.success, cure), _parting(story, defeat.tricks, fate)
    picture = Picture(
        count,
        arrows=(*_must_beat(start, story.right), *_beaten(fate)),
        struck=_struck(made if is_breaking else missed),
        partings=(made, missed) if is_breaking else (missed, made),
    )
    key = story.idea.theme.key if story.idea else None
    # Of the card that is judged, the learner knows what the rules allowed.
    bounds = bounds_on(fate) if fate and (fate.at or is_breaking) else ()
    gain, harms = ([*gain, *bounds], []) if gain else ([], [*bounds])
    if is_wrong:
        return Reason(key, (need, harm, *harms), (way, *gain), picture)
    other = Otherwise(harm) if trouble else harm
    return Reason(key, (need, way, *(gain or [other, *harms])), (), picture)


def reason_for_bid(story: Story, bid: Choice) -> Reason:
    """Why this bid, which is the story's right one or its wrong one, is so."""
    start, defeat, seat = story.start, story.defeat, story.aim.seat
    count = count_of(start, seat)
    if defeat is None or story.wrong is None:
        return Reason(None, (NoChoice(bid, True, False, False),), picture=Picture(count))
    key, total, told = None, None, [_miss(story, story.wrong)]
    if defeat.is_least and not defeat.fork:
        tally, total = tally_of(defeat, seat, count), defeat.tricks[-1].after.tricks_won[seat]
        # A count that comes to no safe bid would not lead the learner to the right one.
        is_guide = story.right is None or total in forcible_bids(start, seat)
        found = within(glance(), lambda: miscount(defeat, tally, count)) if is_guide else None
        key, told = (found[0], [tally, *found[1]]) if found else (None, [tally, *told])
        told += [*_bounds_in(defeat, told)][:1]
    picture = replace(_bid_picture(story, defeat, bid, told), count=count)
    if story.right is None or (story.right == bid == total):
        return Reason(key, tuple(told), (), picture)
    totals = () if story.right == total else tuple(forcible_bids(start, seat))
    way = RightChoice(start, story.right, story.right != bid, totals, total)
    if way.is_remedy:
        return Reason(key, tuple(told), (way,), picture)
    return Reason(key, (way, *told), (), picture)


def _bounds_in(defeat: Defeat, told: list[Clause]) -> Iterator[Clause]:
    """The house rules that have a hand in a miscount."""
    for each in told:
        if isinstance(each, HardToLose):
            yield from bounds_on(each.fate)
        elif isinstance(each, NoTrick) and each.obstacle == "mind-the-ruff":
            fate = fate_in(defeat.start, defeat.tricks, each.own.card)
            yield from bounds_on(fate) if fate.way == "ruffed" else ()


def _bid_picture(story: Story, defeat: Defeat, bid: Choice, told: list[Clause]) -> Picture:
    """The miscounted card in the wrong bid's line, beside a trick that makes the right bid."""
    start, arrows = story.start, []
    cards = [each.fate.card for each in told if isinstance(each, HardToLose)]
    cards += [each.best for each in told if isinstance(each, OnlySmallCards)]
    for each in told:
        if isinstance(each, NoTrick) and (shown := each.shown):
            cards.append(shown.card)
            if each.obstacle == "outranked" and shown.card < each.cards[-1]:
                over = each.beater.card if each.beater else each.cards[-1]
                arrows.append(Arrow(shown.card, over))
    if not cards and defeat.side == "over":
        cards = [card for card in defeat.winners[::-1] if card.suit is start.trump]
    lines = [(defeat.tricks, cards[:1])]
    if story.success:
        won = [trick.card for trick in story.success[::-1] if trick.won]
        # A card that was hard to lose is shown winning, and one that was no trick is not.
        won = sorted(won, key=lambda card: (card in cards) != (defeat.side == "over"))
        suits = {card.suit for card in defeat.winners}
        counted = [card for card in won if defeat.side == "over" or card.suit in suits]
        if counted or not won or bid == story.right:
            lines.append((story.success, (counted or won or cards)[:1]))
    partings = [
        _parting(story, tricks, fate_in(start, tricks, keys[0]) if keys else None)
        for tricks, keys in lines
    ]
    if partings[0].trick == partings[-1].trick:  # The bids part, and the play does not.
        partings = [each for each in partings if each.choice == bid]
    return Picture(arrows=tuple(arrows), struck=_struck(partings[0]), partings=tuple(partings))


def hints_for(story: Story) -> tuple[Clause, ...]:
    """The count, and then what the wrong choice allows. Neither names a right one."""
    start, seat, wrong = story.start, story.contest.bidder, story.wrong
    need = None if isinstance(story.right, int) else story.contest.need(start)
    count = wanted(start, seat, count_of(start, seat), need)
    if wrong is None:
        return (count,)
    told = (reason_for_card if isinstance(wrong, Card) else reason_for_bid)(story, wrong)
    return count, Supposing(wrong), *(told.why[1:] or told.why)


def _besides(threat: Threat, count: Count, need: int) -> Hand:
    """The winners that it takes, beyond the sure ones and the threat, to make too many."""
    won, told = [t.card for t in threat.fate.tricks if t.won], (threat.card, threat.fate.card)
    untold = [card for card in won if card not in told and count.get(card) != "sure"]
    return tuple(untold[: max(need + 1 - len(won) + len(untold), 0)])


def _idle(threat: Threat, start: Position, count: Count) -> Hand:
    """The top cards that fail too, or for too many the sure ones that are got rid of in vain."""
    seat, told = threat.fate.trick.own.seat, (threat.card, threat.fate.card)
    lost = [t.card for t in threat.fate.tricks if not t.won and t.card not in told]
    if threat.side == "over":
        return tuple(card for card in lost if count.get(card) == "sure")
    tops = (card for card in lost if not cards_above(start, seat, card))
    return tuple(card for card in tops if count.get(card, "loser") != "loser")[:2]


def _cure(story: Story, fate: Fate) -> Win | Loss:
    """In the line that makes the bid, the fate of the same card, an equal, or the wrong one."""
    run, first = with_equals(story.start, story.contest.bidder, fate.card), fate.tricks[0]
    run += (first.card,) * (first.won and fate.trick.won and story.aim.target is None)
    fates = [fate_in(story.start, story.success, card) for card in run]
    return next((each for each in fates if each.trick.won != fate.trick.won), fates[0])


def _miss(story: Story, choice: Choice) -> Clause:
    defeat, seat = story.defeat, story.contest.bidder
    if story.aim.target is not None or defeat is None:
        return Miss(choice, seat, "neither")
    return Miss(choice, seat, "either" if defeat.fork else defeat.side)


def _parting(story: Story, tricks: tuple[Trick, ...], fate: Fate | None) -> Parting:
    """A line at the trick that decides its key card, or else at its first."""
    is_defeat = story.defeat is not None and tricks is story.defeat.tricks
    works = is_defeat == (story.aim.target is not None)
    choice, start = story.right if works else story.wrong, story.start
    assert choice is not None
    trick = tricks[fate.turning if fate else 0]
    bids = 0 if isinstance(choice, Card) else start.players - story.aim.seat
    step = bids + len(trick.after.plays) - len(start.plays)
    struck = fate.thrown.card if fate and fate.thrown else None
    if isinstance(fate, Loss) and fate.way == "thrown" and fate.at and not works:
        struck = fate.card
    number = sum(trick.after.tricks_won)
    return Parting(choice, works, number, trick.trick, trick.winner.seat, step, struck)


def _struck(parting: Parting) -> Hand:
    return (parting.struck,) if parting.struck else ()


def _must_beat(position: Position, card: Card) -> tuple[Arrow, ...]:
    """From a card that is meant to lose, to one that is bound to beat it."""
    if not goes_ahead(position, card):
        ahead = winning_card(position.trick, position.trump)
        return (Arrow(card, ahead),) if card.suit is ahead.suit else ()
    must = beaters(position, card)[0]
    return tuple(Arrow(card, min(replies(position, seat, card))) for seat in must[:1])


def _beaten(fate: Fate | None) -> tuple[Arrow, ...]:
    if isinstance(fate, Loss) and fate.way != "thrown":
        return (Arrow(fate.card, fate.trick.winner.card),)
    return ()
