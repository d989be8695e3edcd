"""All that is proved about one choice, set against the one that it is best compared with."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain

from ..._engine.cards import Card, Choice, Hand, Suit
from ..._engine.position import Position
from ..._solver.aims import Aim, good_cards, is_forced
from ..._solver.answers import forcible_bids, runs_of_equals
from ..._solver.searches import glance, within
from ..trick_count import sensible_bid
from .card_facts import fate_of, height_of, sure_trumps
from .contest import Contest, Side, contest_of
from .defeat import Defeat, defeat_of, hopes_of
from .lines import Trick, making_line, tricks_in
from .strategy import Case, Strategy, after_bidding, in_time, rest_of
from .themes import SAVING, SHEDDING, TAKING, WHATEVER_ELSE, Idea, ideas_of
from .themes.breaking import keep_a_stopper, keep_an_underlead
from .themes.following import make_a_void
from .themes.options import Option


@dataclass(frozen=True, slots=True)
class Story:
    """A right choice and a wrong one, of which either may be missing, and what comes of each.

    The bid at stake is made in `success` and missed in `defeat`. So for a learner who has a rival's
    bid to break, the defeat is the right card's line.
    """

    start: Position
    """Where the cards begin: for a bid, at the first lead."""
    aim: Aim
    contest: Contest
    right: Choice | None
    wrong: Choice | None
    success: tuple[Trick, ...]
    defeat: Defeat | None
    idea: Idea | None = None
    strategy: Strategy | None = None
    """That of the right choice, unless its cases took too long to find."""
    lead: "Story | None" = None
    """For a right bid, the story of the opening lead, if that has an idea."""
    is_free: bool = False
    """Whether every choice is proved right. A `wrong` one may be missing only for want of time."""

    @property
    def end(self) -> Position | None:
        """Where the right choice's line ends."""
        tricks = self.defeat.tricks if self.defeat and self.aim.target is not None else self.success
        return tricks[-1].after if tricks and self.right is not None else None

    @property
    def hopes(self) -> Hand:
        """The cards that the bidder counts on to win."""
        hopes = list(hopes_of(self.start, self.contest, self.success))
        if (idea := self.idea) and idea.test in SAVING and idea.wrong not in hopes:
            kinds = list(map(self.strength, hopes))
            if self.strength(idea.wrong) in kinds:  # The advice saves this one of two equals.
                hopes[kinds.index(self.strength(idea.wrong))] = idea.wrong
        return tuple(hopes)

    @property
    def dangers(self) -> Hand:
        """The cards that win in a `defeat` by too many, beyond the hopes or their equals."""
        winners = self.defeat.winners if self.defeat and self.defeat.side == "over" else ()
        extra = Counter(map(self.strength, winners)) - Counter(map(self.strength, self.hopes))
        held = (*winners, *self.start.hands[self.contest.bidder])
        others = [card for card in dict.fromkeys(held) if card not in self.hopes]
        equals = ([card for card in others if self.strength(card) == kind] for kind in extra)
        return tuple(c for run, n in zip(equals, extra.values(), strict=True) for c in run[:n])

    @property
    def threatened(self) -> Hand:
        """The cards that win before a `defeat` by too many is plain, and then their equals."""
        if not (defeat := self.defeat) or defeat.side == "under":
            return ()
        told = defeat.tricks if defeat.is_stuck else defeat.tricks[: defeat.decided + 1]
        won = [trick.card for trick in told if trick.won]
        won += sure_trumps(told[-1].after, self.contest.bidder)
        hand, kinds = self.start.hands[self.contest.bidder], set(map(self.strength, won))
        return tuple(dict.fromkeys((*won, *(c for c in hand if self.strength(c) in kinds))))

    def strength(self, card: Card) -> tuple[Suit, int]:
        """The same for equal cards of the bidder's."""
        return card.suit, height_of(self.start, self.contest.bidder, card)

    @property
    def success_line(self) -> Hand:
        """The cards of `success` that are still to be played."""
        cards = [play.card for trick in self.success for play in trick.trick]
        return tuple(cards[len(self.start.trick) :])

    @property
    def escape(self) -> int:
        """The place in `success` of the first card that goes the other way in the `defeat`."""
        told = self.defeat.tricks if self.defeat else ()
        is_over = self.defeat is not None and self.defeat.side == "over"
        spoiled = {trick.card for trick in told if trick.won == is_over}
        turned = (at for at, t in enumerate(self.success) if t.card in spoiled and t.won != is_over)
        return next(turned, 0)

    def line_of(self, case: Case) -> tuple[Choice, ...]:
        """The right choice, a case's replies and its answer, and best play from there."""
        assert self.strategy
        strategy, turn = self.strategy, case.turns[0]
        line = [strategy.choice, *strategy.replies(case)]
        if not (following := strategy.following(case)):
            return tuple(line)
        assert isinstance(following.choice, Card)
        contest = contest_of(turn.position, self.aim)
        if self.aim.target is not None:
            return (*line, *defeat_of(turn.position, following.choice, contest).line)
        side = self.defeat.side if self.defeat else "over"
        return (*line, following.choice, *making_line(following.start, contest, side))


def story_of_card(position: Position, card: Card, aim: Aim, plan: Strategy | None = None) -> Story:
    """Judge a legal card, and find the idea that it has or lacks. Keep to its `plan`, if given."""
    own = _option(position, aim, card)
    works = is_forced(own.after, aim)
    others = [Option(position, aim, run) for run in runs_of_equals(position) if card not in run]
    others.sort(key=lambda other: (_temptation if works else _likeness)(other, own))
    proved = _opposites(position, aim, others, works)
    opposites = proved or []
    ideas = ideas_of([(own, other) if works else (other, own) for other in opposites])
    if not works:  # What the right card does about another wrong one may answer this one too.
        rest = [(good, bad) for good in opposites for bad in others if bad not in opposites]
        ideas = chain(ideas, (i for i in ideas_of(rest, own) if i.test in WHATEVER_ELSE))

    @cache
    def lines(other: Card | None, side: Side | None) -> Story:
        right, wrong = (card, other) if works else (other, card)
        return _compared(position, aim, right, wrong, side, plan.end if plan else None)

    def with_idea() -> Story | None:
        stories = (replace(lines(i.wrong if works else i.right, i.side), idea=i) for i in ideas)
        return next(filter(_shows_its_idea, stories), None)

    story = within(glance(), with_idea) or lines(opposites[0].card if opposites else None, None)
    if story.right is None:
        return story
    strategy = in_time(plan or Strategy(position, aim, story.right, story.end))
    return replace(story, strategy=strategy, is_free=proved == [])


def _compared(
    position: Position,
    aim: Aim,
    right: Card | None,
    wrong: Card | None,
    side: Side | None,
    end: Position | None,
) -> Story:
    """Play both cards out against the same kind of attack, on this side if it is open."""
    contest = contest_of(position, aim)
    making, losing = (right, wrong) if aim.target is None else (wrong, right)
    sides = contest.evident_sides(position.after_play(losing)) if losing else ()
    made, missed = (end, None) if aim.target is None else (None, end)
    if missed:
        side = "under" if contest.need(missed) > 0 else "over"
    sides = (side,) if side and side in sides else sides
    success: tuple[Trick, ...] = ()
    if making:
        side = sides[0] if sides else "under" if contest.need(position) > 0 else "over"
        then = position.after_play(making)
        line = (making, *(rest_of(made, then) or making_line(then, contest, side)))
        success = tricks_in(position, line, contest, 1)
    better = right if aim.target is None else None
    defeat = (
        defeat_of(position, losing, contest, success, better, sides, missed) if losing else None
    )
    return Story(position, aim, contest, right, wrong, success, defeat)


def _shows_its_idea(story: Story) -> bool:
    """Does what the idea says of the card that is kept happen in the line that keeps it?"""
    idea, defeat = story.idea, story.defeat
    if idea and defeat and idea.test in SHEDDING:
        return not set(_option(story.start, story.aim, idea.right).run).isdisjoint(story.threatened)
    if idea and defeat and idea.test is make_a_void:
        return idea.right not in defeat.winners and idea.wrong not in story.hopes
    if idea and defeat and idea.test in TAKING:
        lost = (trick.card for trick in defeat.tricks[: defeat.decided + 1] if not trick.won)
        return not set(_option(story.start, story.aim, idea.right).run).isdisjoint(lost)
    if idea and defeat and idea.test in (keep_a_stopper, keep_an_underlead):
        kept = _option(story.start, story.aim, idea.wrong).run
        uses = [t for t in defeat.tricks if any(play.card in kept for play in t.trick)]
        return any(t.winner.card in kept if idea.test is keep_a_stopper else t.won for t in uses)
    if idea and idea.test in SAVING:
        return not set(_option(story.start, story.aim, idea.wrong).run).isdisjoint(story.hopes)
    return True


def story_of_bid(position: Position, bid: int, aim: Aim, plan: Strategy | None = None) -> Story:
    """Judge a legal bid, by playing the hand from the opening lead."""
    forcible = forcible_bids(position, aim.seat)
    works, natural = bid in forcible, sensible_bid(position.view(aim.seat))
    opposites = [other for other in position.legal_bids if (other in forcible) != works]
    other = min(opposites, key=lambda b: (abs(b - bid), abs(b - natural)), default=None)
    right, wrong = (bid, other) if works else (other, bid)
    start, contest = opening(position, bid)
    success: tuple[Trick, ...] = ()
    if right is not None:
        start, contest = opening(position, right)
        side: Side = "over" if wrong is None or wrong < right or not right else "under"
        line = rest_of(plan.end if plan else None, start) or making_line(start, contest, side)
        success = tricks_in(start, line, contest)
    defeat = None
    if wrong is not None:
        lost, lost_contest = opening(position, wrong)
        # Too high a bid counts on more cards than the right one does.
        defeat = defeat_of(lost, None, lost_contest, success if right and wrong < right else ())
    story = Story(start, aim, contest, right, wrong, success, defeat, is_free=wrong is None)
    if right is None:
        return story
    lead, card = None, success[0].card
    if start.to_move == aim.seat:
        lead = story_of_card(start, card, aim, plan and Strategy(start, aim, card, story.end))
    if lead and lead.idea:
        story = replace(story, success=lead.success, lead=lead)
    strategy = in_time(plan or Strategy(position, aim, right, story.end))
    return replace(story, idea=lead.idea if lead else None, strategy=strategy)


def _option(position: Position, aim: Aim, card: Card) -> Option:
    run = next(run for run in runs_of_equals(position) if card in run)
    return Option(position, aim, (card, *(other for other in run if other != card)))


def opening(position: Position, bid: int) -> tuple[Position, Contest]:
    """The first lead after this bid, and the contest over it."""
    seat = len(position.bids)
    return after_bidding(position.after_bid(bid)), Contest(seat, (seat,), bid)


def _opposites(
    position: Position, aim: Aim, others: list[Option], works: bool
) -> list[Option] | None:
    """The choices with the other verdict, or None if unknown. On a big deal one is enough."""
    if (good := within(glance() // 2, lambda: good_cards(position, aim))) is not None:
        return [other for other in others if (other.card in good) != works]
    if works:
        return None if others else []
    return next(([other] for other in others if is_forced(other.after, aim)), [])


def _temptation(other: Option, _own: Option) -> tuple[int, int]:
    """A player tends to win cheaply while tricks are wanted, and else to shed a high card."""
    fates = ("wins", "open", "loses") if other.need > 0 else ("loses", "open", "wins")
    height = height_of(other.position, other.aim.seat, other.card)
    fate = fate_of(other.position, other.card)
    is_high = fate == ("open" if other.need > 0 else "loses")
    return fates.index(fate), -height if is_high else height


def _likeness(other: Option, own: Option) -> tuple[bool, int]:
    height = height_of(other.position, other.aim.seat, other.card)
    return other.card.suit is not own.card.suit, -height
