"""The one shape of an explanation, with the hands open or hidden: clauses, and a picture.

An analysis gives facts, and holds no English. `wording` says the clauses, and the table draws the
picture. Nothing reads a sentence back.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from .._engine.cards import Card, Choice, Hand
from .._engine.round import Play

Standing = Literal["sure", "doubtful", "loser"]
Count = Mapping[Card, Standing]
"""Each card of a hand, by rules that a player can repeat. It is the same for every choice."""


@dataclass(frozen=True)
class Clause:
    """One thing to say. Each kind is a subclass that holds its facts."""


class Arrow(NamedTuple):
    """One card that must beat another. Both are in sight when the choice is made."""

    loser: Card
    winner: Card


class Parting(NamedTuple):
    """With open hands, one of two lines at the trick where they part."""

    choice: Choice
    works: bool
    number: int
    """Of the trick in the round, from 1."""
    trick: tuple[Play, ...]
    winner: int
    step: int
    """The bids and cards of the line up to the end of this trick, counting the choice itself."""
    struck: Card | None = None
    """The discard in this trick that decides the matter."""


class Bar(NamedTuple):
    """With hidden hands, the three chances after one choice. They add up to 1."""

    choice: Choice
    short: float
    made: float
    over: float


class Share(NamedTuple):
    """Some of the deals that fit the view, marked out by one fact."""

    when: Clause
    chance: float
    bars: tuple[Bar, ...]
    """Within these deals."""
    hand: Count | None = None
    """The hand as it stands in them, where that differs."""


class Rival(NamedTuple):
    """What one other player is likely to hold."""

    seat: int
    trumps: tuple[float, ...]
    """The chance of holding none, one, two and so on. It is empty at no trump."""
    tops: Mapping[Card, float]
    """The chance of holding each of the highest unseen cards."""
    shift: Clause | None
    """The bid or card of theirs that did most to move these chances."""


class Stakes(NamedTuple):
    """Each choice's chance of winning the game or, with a `rival`, of making that seat miss."""

    rival: int | None
    chances: Mapping[Choice, float]


@dataclass(frozen=True, slots=True)
class Picture:
    """What the table shows beside a reason. Any part may be empty."""

    count: Count = field(default_factory=dict)
    arrows: tuple[Arrow, ...] = ()
    struck: Hand = ()
    """Cards that are thrown away after the wrong choice, and so decide the matter."""
    partings: tuple[Parting, ...] = ()
    bars: tuple[Bar, ...] = ()
    split: tuple[Share, ...] = ()
    stakes: Stakes | None = None

    def unspoiled(self) -> "Picture":
        """Without what gives the right choice away, for a learner who will try again."""
        partings = tuple(each for each in self.partings if not each.works)
        return replace(self, arrows=(), partings=partings, bars=(), split=(), stakes=None)


class Reason(NamedTuple):
    """One choice, set against another."""

    idea: str | None
    """The key of the theme that passed its what-if. With none, the clauses say so."""
    why: tuple[Clause, ...]
    remedy: tuple[Clause, ...] = ()
    """After a wrong choice, what names a right one."""
    picture: Picture = Picture()
