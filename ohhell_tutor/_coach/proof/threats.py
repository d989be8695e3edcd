"""What a card allows: the one card of the bidder's that then goes wrong, and what ties the two."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from ..._engine.cards import Card, Hand
from ..._engine.position import Position
from ..._solver.question import tricks_left
from ..reason import Clause
from .card_facts import cards_above, fate_of, may_lead, sure_trumps, with_equals
from .contest import Contest, Side
from .defeat import Defeat
from .fates import Loss, Win, fate_in
from .lines import Trick
from .themes import KEYS, Idea
from .what_ifs import tamed

Link = Literal[
    "now", "lets go", "kept", "exit", "duck", "guard", "wins", "lets in", "after", "then"
]
_NEAR = 3
"""A fate that comes later than this many tricks is hard to foresee, unless no card can alter it."""


@dataclass(frozen=True)
class Threat(Clause):
    """After `card`, another card of the bidder's, or the same, meets a fate that loses the bid."""

    card: Card
    link: Link
    fate: Win | Loss
    side: Side
    is_stuck: bool = False
    """Whether the bidder is then on lead with nothing but winners."""
    besides: Hand = ()
    """Other unsure cards that win in the same line, without which too many does not add up."""
    idle: Hand = ()
    """Other cards that look like winners, and take no trick in that line."""


@dataclass(frozen=True)
class NoRoom(Clause):
    """The card takes this trick, when the sure trumps to come fill the bid."""

    fate: Win
    sure: Hand


@dataclass(frozen=True)
class NoSlack(Clause):
    """The card loses this trick, when every trick is needed."""

    fate: Loss


@dataclass(frozen=True)
class Dilemma(Clause):
    """After the lead either miss can be avoided, but not both, for want of settling a card."""

    card: Card
    doubtful: Card


@dataclass(frozen=True)
class Escape(Clause):
    """After the learner's card, the target's card goes the way that makes the bid."""

    card: Card
    fate: Win | Loss


Trouble = Threat | NoRoom | NoSlack | Dilemma


def counted_trouble(defeat: Defeat, contest: Contest) -> NoRoom | NoSlack | None:
    """The trouble, where this trick and arithmetic show it."""
    start, first = defeat.start, defeat.tricks[0]
    fate, need = fate_in(start, defeat.tricks, first.card), contest.need(start)
    if start.to_move != contest.bidder:
        return None
    if isinstance(fate, Loss):
        return NoSlack(fate) if need == tricks_left(start) else None
    sure = tuple(card for card in sure_trumps(start, contest.bidder) if card != first.card)
    return NoRoom(fate, sure) if len(sure) >= need >= 0 else None


def trouble_for(
    idea: Idea, defeat: Defeat, success: tuple[Trick, ...], contest: Contest
) -> Trouble | None:
    """The trouble that an idea speaks of, if the two lines show it."""
    start, card, key = defeat.start, defeat.line[0], KEYS[idea.test][1]
    if counted := counted_trouble(defeat, contest):
        if isinstance(counted, NoRoom):
            return counted if idea.side == "over" else None
        return counted if key == "taken" or (idea.side == "under" and not start.trick) else None
    if key == "untold" or idea.side not in (None, defeat.side):
        return None
    if defeat.fork:
        return Dilemma(card, idea.right) if key == "doubt" else None
    threats = []
    for suspect in _suspects(idea, defeat, success, contest):
        fate = fate_in(start, defeat.tricks, suspect)
        is_stuck = defeat.is_stuck and isinstance(fate, Win) and fate.at > defeat.decided
        goes_wrong = isinstance(fate, Win) == (defeat.side == "over")
        if link := goes_wrong and _link(idea, fate, defeat, is_stuck=is_stuck):
            threats.append(Threat(card, link, fate, defeat.side, is_stuck))
            if is_plain(threats[-1], start):
                return threats[-1]
    return next(iter(threats), None)


def any_threat(defeat: Defeat, success: tuple[Trick, ...], contest: Contest) -> Threat | None:
    """How the target's bid is lost: by the first card that goes the other way in `success`."""
    if not (turned := next(_turned(defeat, success), None)):
        return None
    fate = fate_in(defeat.start, defeat.tricks, turned)
    is_stuck = defeat.is_stuck and isinstance(fate, Win) and fate.at > defeat.decided
    return Threat(defeat.line[0], "then", fate, defeat.side, is_stuck)


def is_plain(trouble: Trouble, start: Position) -> bool:
    """Would a learner see it coming?"""
    if not isinstance(trouble, Threat):
        return True
    return trouble.fate.entry < _NEAR if trouble.is_stuck else is_foreseen(trouble.fate, start)


def is_foreseen(fate: Win | Loss, start: Position) -> bool:
    """Is it near, or bound to come, with no other card that the learner would ask about?"""
    trick, seat = fate.trick, fate.trick.own.seat
    if not fate.at:
        return True
    is_top = not cards_above(start, seat, fate.card)
    if isinstance(fate, Win):
        if fate.card in sure_trumps(fate.tricks[fate.at - 1].after, seat):
            return True
        return (trick.cornered or not trick.after.hands[seat]) and (fate.at < _NEAR or is_top)
    if fate.way == "thrown":
        return is_top and not any(each.led for each in fate.tricks[1 : fate.at])
    return fate.at < _NEAR or is_top or fate.card.suit is start.trump


def _suspects(
    idea: Idea, defeat: Defeat, success: tuple[Trick, ...], contest: Contest
) -> Iterator[Card]:
    """The cards that the idea could be about."""
    start, seat, played = defeat.start, contest.bidder, defeat.line[0]
    hand, key, turned = start.hands[seat], KEYS[idea.test][1], list(_turned(defeat, success))

    run = with_equals(start, seat, idea.right)
    rights = [trick.card for trick in defeat.tricks if trick.card in run]
    if key in ("shed", "doubt"):
        spared = (played, *sure_trumps(start, seat))
        # One that wins in both lines is to blame only if it and the sure ones make too many.
        winners = {*sure_trumps(start, seat), *([played] if defeat.tricks[0].won else [])}
        adds_up = len(winners) >= contest.need(start)
        yield from (c for c in rights if c not in spared and (c in turned or adds_up))
    elif key == "taken":
        yield from rights
        if start.trick and not defeat.tricks[0].won:
            yield from (*sorted(turned, key=lambda card: card != played), played)
    elif key == "saved":
        saved = with_equals(start, seat, idea.wrong)
        if any(trick.won and trick.card in saved for trick in success[1:]):
            yield from (idea.wrong, *(card for card in turned if card.suit is played.suit))
    elif key == "ruffed":
        ruffed = (trick.card for trick in defeat.tricks if trick.was_ruffed)
        yield from (card for card in ruffed if card in turned)
    elif key == "guarded":
        yield from (card for card in reversed(hand) if card.suit is played.suit and card > played)
    elif key == "promoted":
        yield from sorted((c for c in turned if c.suit is idea.right.suit), reverse=True)
        if idea.right.suit is start.trump:
            yield from (t.card for t in defeat.tricks if t.was_ruffed and t.card in turned)
    elif key == "void":
        freed = (t.card for t in success[1:] if t.lead.card.suit is idea.right.suit and not t.led)
        if cards_above(start, seat, idea.right):  # A top card goes for its own sake.
            yield from (card for card in freed if card in turned)
    else:
        later = (card for card in turned if card != played)
        is_tested = key in ("thrown in", "built up")
        yield from (card for card in later if is_tested or _is_to_blame(card, defeat, contest))
        if defeat.is_stuck:
            yield from (trick.card for trick in defeat.tricks[defeat.decided + 1 :])
        if key == "delayed":
            won = (trick.card for trick in defeat.tricks[1:] if trick.won)
            yield from (card for card in won if card not in sure_trumps(start, seat))


def _turned(defeat: Defeat, success: tuple[Trick, ...]) -> Iterator[Card]:
    """The cards that go wrong in the defeat, where they or an equal go right in `success`."""
    is_over = defeat.side == "over"
    for trick in defeat.tricks:
        run = with_equals(defeat.start, trick.own.seat, trick.card)
        wrong_too = sum(each.card in run and each.won == is_over for each in success)
        wrong = sum(each.card in run and each.won == is_over for each in defeat.tricks)
        if trick.won == is_over and wrong > wrong_too:
            yield trick.card


def _is_to_blame(card: Card, defeat: Defeat, contest: Contest) -> bool:
    """Would too many be avoided, were this card too low to win? A lost winner needs no what-if."""
    what_ifs = tamed(defeat.start.after_play(defeat.line[0]), card)
    return defeat.side == "under" or any(contest.avoids(each, "over") for each in what_ifs)


def _link(idea: Idea, fate: Win | Loss, defeat: Defeat, *, is_stuck: bool) -> Link | None:
    """How the card that is judged brings that fate about, if it does so as the idea says."""
    key, first, trick = KEYS[idea.test][1], defeat.tricks[0], fate.trick
    card = first.card
    is_stranded = is_stuck or (trick.led and fate.card.suit is not defeat.start.trump)
    if not fate.at:
        start = defeat.start
        is_a_hope = card.suit is start.trump or not cards_above(start, trick.own.seat, card)
        return "lets go" if key == "taken" and not is_a_hope else "now"
    match key:
        case "shed" | "doubt" | "taken" | "saved":
            return "kept"
        case "guarded":
            return "guard"
        case "low" if card.suit is fate.card.suit and card < fate.card and not trick.led:
            return "duck"
        case "low":
            turn = defeat.tricks[defeat.decided + 1].turn if is_stuck else trick.turn
            is_legal = turn and may_lead(turn, turn.hands[trick.own.seat], card)
            is_exit = is_stranded and turn and is_legal and fate_of(turn, card) == "loses"
            return "exit" if is_exit else "after" if is_stuck else None
        case "exit":
            return "exit" if is_stranded else None
        case "entry" if is_stuck and not fate.entry:
            return "wins"
        case "entry":
            is_entry = is_stuck and defeat.tricks[fate.entry].card.suit is idea.right.suit
            return "after" if is_entry else None
        case "delayed":
            return "wins" if first.won else None
        case "thrown in":
            return "lets in" if fate.at == 1 or (is_stuck and fate.entry == 1) else None
    return "after"
