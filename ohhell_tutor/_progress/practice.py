"""The ways to practise, and which library puzzle each offers next."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass
from random import Random

from .._coach.themes import HIDDEN_THEMES, theme_name, theme_named
from .._engine.errors import OhHellError
from .._engine.notation import one_of
from .._puzzles import library
from .._puzzles.library import Listing
from .rating import rating_of
from .record import HIDDEN_MODE, Record
from .streak import Streak, streak_of

KIND_NAMES = {
    "play": "Play the hand",
    "ending": "Endings",
    "bid": "Find the bid",
    "break": "Break a bid",
    library.HIDDEN: "Hidden hands",
}
_MODE_NAMES = {
    "rated": "Rated puzzle",
    "theme": "Practice",
    "ladder": "Ladder",
    "daily": "Daily puzzle",
    "streak": "Streak",
    "review": "Review",
    "link": "Shared puzzle",
}
OF_BOTH_KINDS = ("rated", "daily", "streak")

_EASIEST = 700
_WARM_UP_STEP = 100
"""A newcomer's rating is a guess, so the level rises towards it by this much for each success."""
_STREAK_STEP = 70
_NEAR = 75
"""Any puzzle within this many points of the nearest will do."""


@dataclass(frozen=True, slots=True)
class Practice:
    """A mode, and for the mode "theme" what it is narrowed to. Others may be "hidden"."""

    mode: str
    theme: str | None = None
    kind: str | None = None
    level: str | None = None

    @classmethod
    def at(cls, address: Mapping[str, str]) -> Practice:
        """Read an address. One that names only a puzzle is a shared link."""
        theme, kind, level = (address.get(key) for key in ("theme", "kind", "level"))
        kind = one_of(kind, tuple(KIND_NAMES), "a kind of puzzle") if kind else None
        if theme or level or kind not in (None, library.HIDDEN):
            return cls(
                "theme",
                theme_named(theme).key if theme else None,
                kind,
                one_of(level, library.LEVELS, "a level") if level else None,
            )
        usual = "link" if address.keys() & {"puzzle", "deal"} else "rated"
        mode = one_of(address.get("mode") or usual, tuple(_MODE_NAMES), "a way to practise")
        return cls(mode, kind=kind if mode in OF_BOTH_KINDS else None)

    @property
    def is_hidden(self) -> bool:
        """Whether it offers puzzles with the hands hidden."""
        return self.kind == library.HIDDEN or self.theme in HIDDEN_THEMES

    @property
    def recorded_mode(self) -> str:
        """The mode of its attempts."""
        return HIDDEN_MODE * (self.is_hidden and self.mode in OF_BOTH_KINDS) + self.mode

    @property
    def address(self) -> dict[str, str]:
        """What leads back to this practice."""
        return {} if self.mode == "link" else {k: v for k, v in asdict(self).items() if v}

    @property
    def name(self) -> str:
        """Its heading."""
        narrowed = (
            self.theme and theme_name(self.theme),
            self.kind and KIND_NAMES[self.kind],
            self.level and self.level.capitalize(),
        )
        return " · ".join(filter(None, (_MODE_NAMES[self.mode], *narrowed)))

    def for_puzzle(self, id: str) -> Practice:
        """Itself, or a plain link if an address pairs it with a puzzle that it never offers."""
        if self.mode not in ("ladder", "rated"):
            return self
        pool = library.ladder() if self.mode == "ladder" else library.select(kind=self.kind)
        return self if any(each.id == id for each in pool) else Practice("link")

    def pick(self, record: Record, seed: int, leaving: str = "") -> str:
        """The id of a library puzzle at the right level, and a new one while any is left."""
        pool: Sequence[Listing] = library.select(theme=self.theme, kind=self.kind, level=self.level)
        if not pool:
            raise OhHellError("The library has no puzzle of that sort. Choose another.")
        if self.mode == "streak":
            return _next_in_streak(pool, record, streak_of(record, is_hidden=self.is_hidden))
        pool = _without(pool, {leaving})
        if unseen := [each for each in pool if not record.tried(each.id)]:
            pool = _near(
                unseen, _level_for(record, rating_of(record, is_hidden=self.is_hidden).value)
            )
        return Random(seed).choice(pool).id


def _level_for(record: Record, rating: float) -> float:
    """Only so many successes are counted as it takes to reach the rating."""
    solved = set()
    for attempt in record.attempts:
        if attempt.kind == "puzzle" and attempt.outcome == "made":
            solved.add(attempt.subject)
            if _EASIEST + _WARM_UP_STEP * len(solved) >= rating:
                break
    return min(rating, _EASIEST + _WARM_UP_STEP * len(solved))


def _without(pool: Sequence[Listing], ids: Collection[str]) -> Sequence[Listing]:
    return [each for each in pool if each.id not in ids] or pool


def _near(pool: Sequence[Listing], level: float) -> Sequence[Listing]:
    reach = min(abs(each.rating - level) for each in pool) + _NEAR
    return [each for each in pool if abs(each.rating - level) <= reach]


def _next_in_streak(pool: Sequence[Listing], record: Record, streak: Streak) -> str:
    # Level comes before novelty, or using up the easy puzzles would make every streak start hard.
    pool = _near(_without(pool, streak.played), _EASIEST + _STREAK_STEP * streak.length)
    # The streak so far decides the draw, so that leaving and coming back skips nothing.
    chance = Random(" ".join(sorted(streak.played)))
    return chance.choice([each for each in pool if not record.tried(each.id)] or pool).id
