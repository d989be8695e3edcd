"""The named ideas behind a right card, in the order in which they are tried."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from types import MappingProxyType
from typing import Literal

from ...._engine.cards import Card
from ...._engine.position import Position, mover
from ...._solver.aims import Aim, good_cards
from ...._solver.answers import runs_of_equals
from ...._solver.searches import within
from ..contest import Side
from . import breaking, following, leading
from .options import Option, Test


@dataclass(frozen=True, slots=True)
class Theme:
    """An idea to practise."""

    name: str
    idea: str
    """One sentence for a learner."""
    tests: tuple[Test, ...] = ()
    """With the hands open, a what-if search for each reason that the right card can have."""

    @property
    def key(self) -> str:
        """The name as a slug. Puzzles and records hold it, so the name must never change."""
        return re.sub(r"\W+", "-", self.name.lower())


TO_MAKE = (
    Theme(
        "Ruff now",
        "Trump this trick while you can, even though there are other tricks to come.",
        (following.ruff_a_wanted_trick, following.ruff_before_it_is_forced),
    ),
    Theme(
        "Discard a winner",
        "When you cannot follow suit, throw away a top card before it wins a trick too many.",
        (following.discard_a_winner,),
    ),
    Theme(
        "Keep the exit card",
        "Hold on to a low card, so that you can give the lead away after winning a trick.",
        (following.keep_the_exit_card,),
    ),
    Theme(
        "Draw trumps",
        "Lead a winning trump first, so that your top card in another suit is not trumped.",
        (leading.draw_trumps,),
    ),
    Theme(
        "Cash, then get out",
        "Take your trick first, and only then lead a loser to give the lead away.",
        (leading.cash_then_get_out,),
    ),
    Theme(
        "Refuse to ruff",
        "You still need a trick, but not this one: discard, and keep your trump for later.",
        (
            following.shed_instead_of_ruffing,
            following.refuse_an_early_ruff,
            following.refuse_for_now,
            following.save_the_trump,
        ),
    ),
    Theme(
        "Lose a trump",
        "Lead a trump that must be beaten, before it can win a trick that you do not want.",
        (leading.lose_a_trump,),
    ),
    Theme(
        "Lose first, win last",
        "Give up a trick now, and let your winner take its trick later.",
        (leading.lose_first_win_last,),
    ),
    Theme(
        "Make a void",
        "Throw your last card of a suit, so that you can trump or discard when it is led.",
        (following.make_a_void,),
    ),
    Theme(
        "Win cheaply",
        "Win with a low card, because the high one is needed for a later trick.",
        (following.win_cheaply,),
    ),
    Theme(
        "Duck",
        "You still need a trick, but not this one: play low and let it go.",
        (
            following.duck_an_early_trick,
            following.duck_for_now,
            following.duck_to_save_a_winner,
        ),
    ),
    Theme(
        "Win high",
        "Win with a high card, and keep the low one to lose a later trick.",
        (following.win_high,),
    ),
    Theme(
        "Throw-in",
        "Choose who wins the trick: give the lead to a player who cannot hurt you with it.",
        (leading.throw_in,),
    ),
    Theme(
        "Under-ruff",
        "Drop your trump under a higher one, before it can win a trick that you do not want.",
        (following.under_ruff,),
    ),
    Theme(
        "Shed under",
        "Play your highest card that still loses, and keep the low one for later.",
        (following.shed_under,),
    ),
    Theme(
        "From the top",
        "When you need every trick, lead your top card first, so that the lower one wins later.",
        (leading.from_the_top,),
    ),
    Theme(
        "Promote a trump",
        "Draw out a higher trump, or make its owner ruff, so that a trump of yours wins later.",
        (leading.promote_a_trump, leading.force_a_ruff, leading.make_them_trump),
    ),
    Theme(
        "Establish a suit",
        "Lead a suit to drive out its high cards, so that your other card in it wins later.",
        (leading.establish_a_suit,),
    ),
    Theme(
        "Cash before the throw-in",
        "Take a sure trick now, before the others use it to put you on lead with no way out.",
        (leading.cash_before_the_throw_in,),
    ),
    Theme(
        "Keep a guard",
        "Keep a low card beside a high one, so that the high one does not fall under a higher.",
        (following.keep_a_guard,),
    ),
    Theme(
        "Cash while you can",
        "Take a trick while it is sure, before it is trumped or its suit is never led.",
        (leading.cash_while_you_can,),
    ),
)

BROAD_TO_MAKE = (
    Theme(
        "Settle it first",
        "Lead the card that may win or lose, while you have others to put the count right.",
        (leading.settle_it_first,),
    ),
    Theme(
        "Lose the danger card",
        "Get rid of a card that could win a trick too many, at a moment when it is sure to lose.",
        (leading.lead_the_danger, following.shed_the_danger),
    ),
    Theme(
        "Take it now",
        "Go for the trick that is on offer, because you cannot be sure of a later one.",
        (following.take_it_now,),
    ),
    Theme(
        "Keep a winner",
        "Hold on to the card that must win a later trick, and part with another.",
        (following.keep_a_winner,),
    ),
    Theme(
        "Keep a low card",
        "Hold on to the card that must lose a later trick, and part with another.",
        (following.keep_a_low_card,),
    ),
    Theme(
        "Lose this one",
        "Choose a card that is sure to lose, since the others would let another one win.",
        (following.lose_this_trick,),
    ),
)
"""A broad theme is named only where no theme before it fits."""

TO_BREAK = (
    Theme(
        "Force a trick",
        "A rival who wants no more tricks is broken by one: play so that they must win this one.",
        (breaking.force_a_trick,),
    ),
    Theme(
        "Steal a trick",
        "Go for a trick that a rival is counting on, so that they fall short.",
        (breaking.steal_a_trick,),
    ),
    Theme(
        "Pull their trump",
        "Lead a trump, so that a rival must waste the trump that would have won them a trick.",
        (breaking.pull_their_trump,),
    ),
    Theme(
        "Strip an exit",
        "Draw a rival's low card first, so that they have no way left to lose a trick.",
        (breaking.strip_an_exit,),
    ),
)

BROAD_TO_BREAK = (
    Theme(
        "Feed a trick",
        "Make a rival win now, when the tricks that they cannot avoid already fill their bid.",
        (breaking.feed_a_trick,),
    ),
    Theme(
        "Knock out a winner",
        "Lead the suit of a rival's high card while it can be beaten.",
        (breaking.knock_out_a_winner,),
    ),
    Theme(
        "Unblock",
        "Get rid of your high card, so that it does not win a trick meant for a rival.",
        (breaking.unblock,),
    ),
    Theme(
        "Keep a stopper",
        "Hold on to the card that will take a trick that a rival needs.",
        (breaking.keep_a_stopper,),
    ),
    Theme(
        "Keep an underlead",
        "Hold on to a low card that can go under a rival's, so that theirs must win.",
        (breaking.keep_an_underlead,),
    ),
)

TO_BID = (
    Theme("Count your trumps", "A trump is hard to lose: once the higher ones have gone, it wins."),
    Theme("Hard to lose", "A high card with too few small ones beside it can be made to win."),
    Theme("Outranked", "A card is no trick while a higher one can wait for it, or draw it."),
    Theme("Mind the ruff", "A top card is no trick if a rival with trumps is out of its suit."),
    Theme("No way in", "A top card is no trick if you get no lead, and its suit is not led."),
    Theme("Count your winners", "Bid the tricks that you can force. Small cards give none."),
)
"""The ideas behind a bid. `bids.py` tests them."""

Key = Literal[
    "shed", "taken", "saved", "ruffed", "guarded", "promoted", "built up", "exit", "low", "entry",
    "delayed", "thrown in", "void", "doubt", "untold", "target's",
]  # fmt: skip
"""The card on which a reason turns, and what the right choice does about it."""

_ABOUT: dict[tuple[Side | None, Key], tuple[Test, ...]] = {
    ("over", "shed"): (
        *(following.discard_a_winner, following.shed_instead_of_ruffing, following.under_ruff),
        *(following.shed_the_danger, following.ruff_before_it_is_forced, following.shed_under),
        *(following.win_high, leading.lose_a_trump, leading.lead_the_danger),
        leading.lose_first_win_last,
    ),
    ("under", "taken"): (
        *(following.ruff_a_wanted_trick, following.take_it_now, following.win_cheaply),
        leading.cash_while_you_can,
    ),
    ("under", "saved"): (
        *(following.save_the_trump, following.duck_to_save_a_winner, following.keep_a_winner),
        leading.from_the_top,
    ),
    ("under", "ruffed"): (leading.draw_trumps,),
    ("under", "guarded"): (following.keep_a_guard,),
    ("under", "promoted"): (leading.establish_a_suit, leading.promote_a_trump),
    ("over", "exit"): (following.keep_the_exit_card, leading.cash_then_get_out),
    ("over", "low"): (following.keep_a_low_card,),
    ("over", "entry"): (leading.cash_before_the_throw_in,),
    ("over", "delayed"): (
        *(following.refuse_an_early_ruff, following.duck_an_early_trick, following.lose_this_trick),
    ),
    (None, "thrown in"): (leading.throw_in,),
    (None, "void"): (following.make_a_void,),
    ("under", "built up"): (leading.force_a_ruff, leading.make_them_trump),
    (None, "doubt"): (leading.settle_it_first,),
    (None, "untold"): (following.refuse_for_now, following.duck_for_now),
    ("under", "target's"): (
        *(breaking.steal_a_trick, breaking.pull_their_trump, breaking.knock_out_a_winner),
        breaking.keep_a_stopper,
    ),
    ("over", "target's"): (
        *(breaking.force_a_trick, breaking.feed_a_trick, breaking.strip_an_exit),
        *(breaking.unblock, breaking.keep_an_underlead),
    ),
}
KEYS = {test: about for about, tests in _ABOUT.items() for test in tests}
"""For each test, the miss that it is about, unless it suits any, and its key card."""

THEME_BUDGET = 300_000
"""The most cards to try for one theme. A theme that needs more is not named."""

_MAKING, _BREAKING = (*TO_MAKE, *BROAD_TO_MAKE), (*TO_BREAK, *BROAD_TO_BREAK)
THEMES: Mapping[str, Theme] = MappingProxyType({t.key: t for t in (*_MAKING, *_BREAKING)})
BID_THEMES: Mapping[str, Theme] = MappingProxyType({theme.key: theme for theme in TO_BID})
BREAKING = tuple(theme.key for theme in _BREAKING)
"""The keys of the themes for breaking a rival's bid. The rest are for making your own."""


@dataclass(frozen=True, slots=True)
class Idea:
    """What makes one card right and another wrong, as a what-if search has shown."""

    theme: Theme
    test: Test
    right: Card
    wrong: Card

    @property
    def side(self) -> Side | None:
        """The kind of miss that it is about, unless it suits any."""
        return KEYS[self.test][0]


def ideas_of(
    pairs: Sequence[tuple[Option, Option]], judged: Option | None = None
) -> Iterator[Idea]:
    """The ideas that tell a pair's right card from its wrong one, the narrowest first.

    Each is about a miss that can be forced after the pair's card, or else after `judged`.
    """
    is_breaking = bool(pairs) and pairs[0][0].aim.target is not None
    for themes in (TO_BREAK, BROAD_TO_BREAK) if is_breaking else (TO_MAKE, BROAD_TO_MAKE):
        for (right, wrong), theme in product(pairs, themes):
            losing = right if is_breaking else judged or wrong
            for test in theme.tests:
                idea = Idea(theme, test, right.card, wrong.card)
                if (idea.side is None or losing.risks(idea.side)) and test(right, wrong):
                    yield idea


def themes_of(position: Position, target: int | None = None) -> tuple[str, ...]:
    """The keys of the themes in the mover's choice of card, in the order of `THEMES`.

    The mover wants to make their bid or, given a `target`, to break that seat's.
    A theme must fit every right card. There is none unless some card works and another fails.

    >>> deal = Position.from_hands(["AH 7H", "5H 2H", "QH 4H"], trump="S", bids=[1, 0, 0])
    >>> themes_of(deal.after_play("AH").after_play("2H"))
    ('shed-under',)
    """
    runs = runs_of_equals(position)
    if len(runs) < 2:
        return ()
    aim = Aim(mover(position), target)
    good = good_cards(position, aim)
    rights = [Option(position, aim, run) for run in runs if run[0] in good]
    wrongs = [Option(position, aim, run) for run in runs if run[0] not in good]
    if not (rights and wrongs):
        return ()

    def fits(theme: Theme) -> bool:
        tries = list(product(wrongs, theme.tests))
        explained = (any(test(right, wrong) for wrong, test in tries) for right in rights)
        return bool(within(THEME_BUDGET, lambda: all(explained)))

    narrow, broad = (TO_MAKE, BROAD_TO_MAKE) if target is None else (TO_BREAK, BROAD_TO_BREAK)
    found = tuple(theme.key for theme in narrow if fits(theme))
    return found or next(((theme.key,) for theme in broad if fits(theme)), ())
