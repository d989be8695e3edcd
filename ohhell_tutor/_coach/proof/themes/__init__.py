"""Themes: the named ideas behind a right card."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType

from ...._engine.cards import Card
from ...._engine.position import Position, mover
from ...._solver.aims import Aim, good_cards
from ...._solver.answers import runs_of_equals
from ...._solver.searches import within
from ..contest import Side
from .catalogue import (
    AGAINST_EITHER,
    AGAINST_TOO_FEW,
    BROAD_TO_BREAK,
    BROAD_TO_MAKE,
    TO_BREAK,
    TO_MAKE,
    Theme,
)
from .options import Option, Test

THEME_BUDGET = 300_000
"""The most cards to try for one theme. A theme that needs more is not named."""

_MAKING, _BREAKING = (*TO_MAKE, *BROAD_TO_MAKE), (*TO_BREAK, *BROAD_TO_BREAK)
THEMES: Mapping[str, Theme] = MappingProxyType({t.key: t for t in (*_MAKING, *_BREAKING)})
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
        return _side_of(self.test)


def ideas_of(
    pairs: Sequence[tuple[Option, Option]], judged: Option | None = None
) -> Iterator[Idea]:
    """The ideas that tell a pair's right card from its wrong one, the narrowest first.

    Each is about a miss that can be forced after the pair's card, or else after `judged`.
    """
    is_breaking = bool(pairs) and pairs[0][0].aim.target is not None
    return (
        Idea(theme, test, right.card, wrong.card)
        for themes in ((TO_BREAK, BROAD_TO_BREAK) if is_breaking else (TO_MAKE, BROAD_TO_MAKE))
        for right, wrong in pairs
        for theme in themes
        for test in theme.tests
        if _suits(test, right if is_breaking else judged or wrong) and test(right, wrong)
    )


def _side_of(test: Test) -> Side | None:
    return None if test in AGAINST_EITHER else "under" if test in AGAINST_TOO_FEW else "over"


def _suits(test: Test, losing: Option) -> bool:
    side = _side_of(test)
    return side is None or (losing.risks_too_many if side == "over" else losing.risks_too_few)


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
    narrow, broad = (TO_MAKE, BROAD_TO_MAKE) if target is None else (TO_BREAK, BROAD_TO_BREAK)
    found = tuple(theme.key for theme in narrow if _fits(theme, rights, wrongs))
    return found or next(((theme.key,) for theme in broad if _fits(theme, rights, wrongs)), ())


def _fits(theme: Theme, rights: Iterable[Option], wrongs: list[Option]) -> bool:
    def explains(right: Option) -> bool:
        return any(test(right, wrong) for wrong in wrongs for test in theme.tests)

    return bool(within(THEME_BUDGET, lambda: all(map(explains, rights))))
