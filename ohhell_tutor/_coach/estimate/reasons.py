"""Choose what to say of a bid or a card, and what to draw, from what its player can see."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..._engine.cards import Card, Choice, Suit
from ..._engine.view import View
from ..reason import Bar, Clause, Picture, Reason, Share
from .hand_facts import Holding, is_lost, settled_by, settled_card
from .ideas import Idea, kind_of, themes_of
from .outlook import Outlook

_CLEAR = 0.08
"""A good choice is set against one that is this far behind, if there is any."""
_LIKELIER = 0.02
"""A smaller gap in the chance needs no account."""
_COSTLY = 1
"""A choice that gives up this many points is set against the best, even within the noise."""


@dataclass(frozen=True)
class OfIdea(Clause):
    """One part of an idea."""

    idea: Idea


class Goal(OfIdea):
    """The tricks wanted, and the cards to count on for them."""


class Fault(OfIdea):
    """What goes wrong after the worse choice."""


class Cure(OfIdea):
    """The better choice, and why it works."""


class NoRule(OfIdea):
    """No idea passed its test."""


class Certain(OfIdea):
    """The better card is proved to make the bid."""


class Tally(OfIdea):
    """For a hint: the count of the hand."""


class Focus(OfIdea):
    """For a hint: the risk, and the card to think about."""


@dataclass(frozen=True)
class Result(Clause):
    """The deals in which a card wins this trick, or loses it."""

    card: Card
    wins: bool


class Close(OfIdea):
    """The gap is within the noise."""


@dataclass(frozen=True)
class AsGood(Clause):
    """A right choice that is not the best."""

    choice: Choice
    best: Choice


@dataclass(frozen=True)
class Shift(Clause):
    """Without this bid or card, a rival would be thought to hold more, or fewer, of something."""

    seat: int
    choice: Choice
    trump: Suit | None
    """None where it tells of the top cards, and not of their trumps."""
    more: bool
    lacking: tuple[Suit, ...]
    """The suits that it first showed them to be out of."""


@dataclass(frozen=True)
class OfHand(Clause):
    """Something about one choice by itself."""

    holding: Holding


@dataclass(frozen=True)
class ThisTrick(OfHand):
    """Whether a card wins this trick."""

    card: Card


@dataclass(frozen=True)
class LoneCard(OfHand):
    """What a bid asks of the only card, in the hand or on the forehead."""

    bid: int


@dataclass(frozen=True)
class TableTalk(OfHand):
    """What the bids so far mean for this one."""

    own: Outlook


@dataclass(frozen=True)
class LostBid(OfHand):
    """What is left to play for."""

    own: Outlook


@dataclass(frozen=True)
class Prospect(OfHand):
    """How likely the bid is. `settled` is a proof, either way."""

    own: Outlook
    settled: bool | None
    needs_care: bool


@dataclass(frozen=True)
class Trade(OfHand):
    """One choice scores more, and the other makes the bid at least as often."""

    rich: Outlook
    safe: Outlook
    is_likelier: bool


def reason_for(view: View, own: Outlook, ranked: Sequence[Outlook]) -> Reason:
    """Explain one of some choices that come best first, by setting it against another."""
    holding, choice, best = Holding.of(view), own.choice, ranked[0]
    better, worse = _pair(view, own, ranked)
    bars = tuple({each.choice: each.bar(view) for each in (better, worse)}.values())
    picture = Picture(count=holding.count, bars=bars)
    if isinstance(choice, Card) and is_lost(holding):
        return Reason(None, (LostBid(holding, own), ThisTrick(holding, choice)), picture=picture)
    trade = tuple(_trade(holding, own, ranked))
    gap = better.chance(view) - worse.chance(view)
    if not (own.trials and view.hand[1:] and (gap >= _LIKELIER or better.is_sure > worse.is_sure)):
        return Reason(None, (*_on_its_own(holding, own), *trade), picture=picture)
    from .what_ifs import contrast_of  # Loads numpy, which a stored puzzle's reason does not need.

    contrast = contrast_of(own.trials, better.choice, worse.choice)
    idea = Idea(holding, better.choice, worse.choice, contrast)
    reason = compared(idea, bars, is_sure=better.is_sure)
    close = [Close(idea)] if own is worse and own.is_as_good_as(best) else []
    return reason._replace(remedy=(*reason.remedy, *close, *trade))


def compared(idea: Idea, bars: tuple[Bar, ...], *, is_sure: bool) -> Reason:
    """The reason for both of an idea's choices. `is_sure` is a proof of the better."""
    key = [None, *["sure-thing"] * is_sure, *themes_of(idea)][-1]
    picture = Picture(count=idea.holding.count, bars=bars, split=tuple(_split(idea)))
    proof = (Certain(idea),) * is_sure
    if kind_of(idea) is None:
        return Reason(key, (Goal(idea),), proof or (NoRule(idea),), picture)
    return Reason(key, (Goal(idea), Fault(idea)), (Cure(idea), *proof), picture)


def _split(idea: Idea) -> Iterator[Share]:
    holding, better, worse, contrast = idea
    if contrast.split and isinstance(better, Card):
        wins, *shares = (each / 100 for each in contrast.split)
        for is_won, figures in ((True, shares[:4]), (False, shares[4:])):
            results = zip((better, worse), figures[::2], figures[1::2], strict=True)
            bars = tuple(Bar(c, max(1 - made - over, 0), made, over) for c, made, over in results)
            rest = {card: each for card, each in holding.count.items() if card != better}
            rest[idea.card] = "loser" if is_won else "doubtful"
            yield Share(Result(better, is_won), wins if is_won else 1 - wins, bars, rest)


def _pair(view: View, own: Outlook, ranked: Sequence[Outlook]) -> tuple[Outlook, Outlook]:
    """A poor choice meets the best, and a good one the best of the poor."""
    best = ranked[0]
    poor = [e for e in ranked if not e.is_as_good_as(best) or best.points - e.points >= _COSTLY]
    if isinstance(bid := own.choice, int):  # A neighbour shows best which card is in doubt.
        poor.sort(key=lambda each: abs(each.bid(view) - bid))
    poor.sort(key=lambda each: own.chance(view) - each.chance(view) < _CLEAR)
    return (best, own) if own in poor else (own, poor[0] if poor else own)


def _on_its_own(holding: Holding, own: Outlook) -> Iterator[Clause]:
    view, choice = holding.view, own.choice
    settled = True if own.is_sure else settled_by(view, choice)
    if isinstance(choice, Card):
        yield ThisTrick(holding, choice)
    else:
        yield from [LoneCard(holding, choice)] * (len(view.hand) <= 1)
        yield from [TableTalk(holding, own)] * (settled is None)
    is_searched = own.is_sure and isinstance(choice, Card) and not settled_card(holding, choice)
    yield Prospect(holding, own, settled, needs_care=is_searched and len(view.hand) > 2)


def _trade(holding: Holding, own: Outlook, ranked: Sequence[Outlook]) -> Iterator[Trade]:
    view, is_good = holding.view, own.is_as_good_as(ranked[0])
    likeliest = max(ranked, key=lambda each: each.chance(view))
    rich, safe = (own, likeliest) if is_good else (ranked[0], own)
    gap = safe.chance(view) - rich.chance(view)
    if gap >= _LIKELIER * is_good and safe.chance(view) and rich.points > safe.points:
        yield Trade(holding, rich, safe, is_likelier=gap >= _LIKELIER)
