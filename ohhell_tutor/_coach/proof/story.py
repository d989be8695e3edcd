"""All that is proved about one card, set against the one that it is best compared with."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain

from ..._engine.cards import Card, Choice
from ..._engine.position import Position
from ..._solver.aims import Aim, good_cards, is_forced
from ..._solver.answers import runs_of_equals
from ..._solver.searches import glance, within
from .card_facts import fate_of, height_of
from .contest import Contest, Side, contest_of
from .count import count_of
from .defeat import Defeat, defeat_of
from .fates import Win
from .lines import Trick, making_line, tricks_in
from .strategy import rest_of
from .themes import KEYS, THEMES, Idea, breaking, following, ideas_of, leading
from .themes.options import Option
from .threats import Threat, Trouble, any_threat, is_plain, trouble_for
from .what_ifs import tamed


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
    trouble: Trouble | None = None
    """How the bid is lost in the defeat, where one idea tells it."""
    is_free: bool = False
    """Whether every choice is proved right. A `wrong` one may be missing only for want of time."""

    @property
    def is_plain(self) -> bool:
        """Whether it has an idea, whose trouble a learner could see coming."""
        return self.trouble is not None and is_plain(self.trouble, self.start)

    @property
    def end(self) -> Position | None:
        """Where the right choice's line ends."""
        tricks = self.defeat.tricks if self.defeat and self.aim.target is not None else self.success
        return tricks[-1].after if tricks and self.right is not None else None


def story_of_card(position: Position, card: Card, aim: Aim, end: Position | None = None) -> Story:
    """Judge a legal card, and find the idea that it has or lacks. Keep to any line to `end`."""
    own = _option(position, aim, card)
    works = is_forced(own.after, aim)
    others = [Option(position, aim, run) for run in runs_of_equals(position) if card not in run]
    others.sort(key=lambda other: (_temptation if works else _likeness)(other, own))
    proved = _opposites(position, aim, others, works)
    opposites = proved or []
    pairs = [(own, other) if works else (other, own) for other in opposites]
    ideas = ideas_of(pairs)
    if not works:  # What the right card does about another wrong one may answer this one too.
        rest = [(good, bad) for good in opposites for bad in others if bad not in opposites]
        of_right = (i for i in ideas_of(rest, own) if KEYS[i.test][1] in _OF_THE_RIGHT)
        ideas = chain(ideas, (i for i in of_right if i.test not in _OF_BOTH))

    @cache
    def lines(other: Card | None, side: Side | None) -> Story:
        right, wrong = (card, other) if works else (other, card)
        return _compared(position, aim, right, wrong, side, end)

    def stories() -> Iterator[Story]:
        for idea in chain(ideas, _broader_ideas(pairs)):
            yield _with_idea(lines(idea.wrong if works else idea.right, idea.side), idea)

    def plainest() -> Story | None:
        first = None
        for story in (each for each in stories() if each.idea):
            if story.is_plain:
                return story
            first = first or (None if _is_far_fetched(story) else story)
        return first

    story = within(glance(), plainest) or lines(opposites[0].card if opposites else None, None)
    return replace(story, is_free=works and proved == [])


_OF_THE_RIGHT = ("shed", "taken", "entry", "ruffed", "promoted", "target's")
"""Ideas that are about the right card, and so can answer any wrong one."""
_OF_BOTH = {
    *(following.win_cheaply, following.win_high, following.shed_under),
    *(breaking.keep_a_stopper, breaking.keep_an_underlead),
}
"""But not these, whose advice speaks of the wrong card too."""


def _is_far_fetched(story: Story) -> bool:
    """Whether it would have a likely loser shed before a better card, for fear of a late trick."""
    if not (isinstance(trouble := story.trouble, Threat) and isinstance(trouble.fate, Win)):
        return False
    count = count_of(story.start, story.contest.bidder)
    is_low = count.get(trouble.fate.card) == "loser" != count.get(trouble.card)
    return trouble.link == "kept" and is_low


def _broader_ideas(pairs: list[tuple[Option, Option]]) -> Iterator[Idea]:
    """Ideas that account for one side of a miss, though the what-if leaves the other side open."""
    for right, wrong in (pair for pair in pairs if pair[0].aim.target is None):
        avoids, tests = wrong.contest.avoids, []
        if right.loses and wrong.goes_over:
            if any(avoids(now, "over") for now in tamed(wrong.after, right.card)):
                tests.append(leading.lead_the_danger if right.leads else following.shed_the_danger)
            if not wrong.loses:
                tests.append(following.lose_this_trick)
        elif not (right.loses or wrong.wins) and wrong.falls_short:
            if not right.leads and (right.needs_all or avoids(wrong.after, "under", slack=1)):
                tests.append(following.take_it_now)
            elif right.leads and right.wins and avoids(wrong.after, "under", slack=1):
                tests += [leading.draw_trumps] * right.is_trump + [leading.cash_while_you_can]
        for test in tests:
            theme = next(theme for theme in THEMES.values() if test in theme.tests)
            yield Idea(theme, test, right.card, wrong.card)


def _with_idea(story: Story, idea: Idea) -> Story:
    """The story with this idea, if its two lines show what the idea says."""
    if not (defeat := story.defeat):
        return story
    if story.aim.target is None:
        trouble = trouble_for(idea, defeat, story.success, story.contest)
    else:
        trouble = any_threat(defeat, story.success, story.contest)
        is_astray = trouble and trouble.fate.card.suit is not idea.right.suit
        if is_astray and idea.test in (breaking.knock_out_a_winner, breaking.pull_their_trump):
            return story
    return replace(story, idea=idea, trouble=trouble) if trouble else story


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


def _option(position: Position, aim: Aim, card: Card) -> Option:
    run = next(run for run in runs_of_equals(position) if card in run)
    return Option(position, aim, (card, *(other for other in run if other != card)))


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
