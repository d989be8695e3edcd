"""A learner's name, their attempts and their grade at a puzzle. All else derives from these."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from hashlib import sha256
from typing import Any, NamedTuple, TypeVar

from .._engine.errors import OhHellError
from .._engine.notation import check_player_name
from .._text.words import game_name, one_line, visible

_Summary = TypeVar("_Summary")
_BySubject = dict[str, tuple["Attempt", ...]]
_LATER = re.compile("@([0-9]{1,15})$")
ASSIGNED = "assignment"
"""The mode of an attempt at an assignment's puzzle."""
HIDDEN_MODE = "hidden-"
"""With the hands hidden, this comes before the modes "rated", "streak" and "daily"."""
ENROLMENT = "assignment"
"""The kind of an entry which notes that an assignment was opened or downloaded."""
ROUND, NOTE, GRADES = "round", "round-note", "round-grades"
"""The kinds of the entries in `rounds.py`."""
TODAY = "today"
"""The kind and subject of a learner's answers about themselves, and of each day's plan."""
_NO_GOES = frozenset((ENROLMENT, ROUND, NOTE, GRADES, TODAY))
GUEST = "Guest"
"""What pages call the profile whose name is empty."""
MAX_LETTERS = 60


class Attempt(NamedTuple):
    """One go at a puzzle or an exercise. Kinds, modes and outcomes not listed here are kept too."""

    id: str
    time: float
    """In seconds since 1970."""
    kind: str
    """Either "puzzle" or "lesson". Enrolments and rounds are stored alike, but are no goes."""
    subject: str
    """The puzzle's id, or the exercise's name."""
    mode: str
    """How the learner came to it: a way to practise, such as "rated", or else "game"."""
    outcome: str
    """One of "made", "missed", "shown" and "hinted", which is written as the hint is taken."""
    choices: tuple[str, ...] = ()
    """Every player's bids and card codes, in order from the puzzle's start."""
    hints: int = 0
    rating: int | None = None
    """The puzzle's."""
    themes: tuple[str, ...] = ()
    deal: str = ""
    """The puzzle as a link, when it is not in the library."""

    @property
    def is_clean(self) -> bool:
        """Whether it was made without a hint."""
        return self.outcome == "made" and not self.hints


def attempt_id(time: float, seed: int, subject: str) -> str:
    """Name the attempt that a click ended. A click's seed is random, so no two names are alike."""
    return sha256(f"{time!r} {seed} {subject!a}".encode()).hexdigest()[:16]


class Record:
    """One profile's attempts, each id once. It never changes: adding gives a new record."""

    __slots__ = ("_by_id", "_summaries", "attempts", "profile")

    def __init__(self, profile: str = "", attempts: Iterable[Attempt] = ()) -> None:
        self.profile = profile
        """The learner's name. It is empty for a guest."""
        self._by_id = {attempt.id: attempt for attempt in attempts}
        self.attempts = tuple(sorted(self._by_id.values(), key=_order))
        """Oldest first."""
        self._summaries: dict[object, tuple[int, Any]] = {}

    @property
    def goes(self) -> int:
        """How many attempts the learner has made. An enrolment or a round is not one."""
        return self.summary(_goes)

    def next_id(self, time: float, seed: int, subject: str) -> str:
        """The id for a new attempt, which puts it last even if the clock has been set back."""
        id = attempt_id(time, seed, subject)
        last = _order(self.attempts[-1])[0] if self.attempts else -1
        return id if time > last else f"{id}@{round(last * 1000) + 1}"

    def adding(self, *attempts: Attempt) -> Record:
        """With these attempts too. If none is new, it is this same record."""
        new = Record(self.profile, (each for each in attempts if each.id not in self._by_id))
        if not (new.attempts and self.attempts):
            return new if new.attempts else self
        if _order(new.attempts[0]) < _order(self.attempts[-1]):
            return Record(self.profile, self.attempts + new.attempts)
        new.attempts = self.attempts + new.attempts
        new._by_id = self._by_id | new._by_id
        new._summaries = dict(self._summaries)
        return new

    def merged(self, other: Record) -> Record:
        """The union of two records, under this one's name."""
        if other.attempts and not self.attempts and other.profile == self.profile:
            return other
        return self.adding(*other.beyond(self))

    def beyond(self, other: Record) -> tuple[Attempt, ...]:
        """The attempts that are here and not in the other record."""
        shared = len(other.attempts)
        if self.attempts[:shared] == other.attempts:
            return self.attempts[shared:]
        return tuple(each for each in self.attempts if each.id not in other._by_id)

    def attempts_at(self, subject: str) -> Sequence[Attempt]:
        """Those at one puzzle or exercise, oldest first."""
        return self.summary(_by_subject).get(subject, ())

    def tried(self, subject: str) -> bool:
        """Whether there are any of those."""
        return bool(self.attempts_at(subject))

    def has_made(self, subject: str) -> bool:
        """Whether any of those succeeded, even after a hint or the solution."""
        return any(each.outcome == "made" for each in self.attempts_at(subject))

    def summary(self, extend: Callable[[_Summary | None, Sequence[Attempt]], _Summary]) -> _Summary:
        """Sum up the attempts, reading each only once however the record grows.

        `extend(earlier, attempts)` gets its own last answer, or None, and must not change it.
        """
        count, summary = self._summaries.get(extend, (0, None))
        if summary is None or count < len(self.attempts):
            summary = extend(summary, self.attempts[count:])
            self._summaries[extend] = len(self.attempts), summary
        found: _Summary = summary
        return found

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Record):
            return NotImplemented
        return (self.profile, self.attempts) == (other.profile, other.attempts)

    def __hash__(self) -> int:
        return hash((self.profile, len(self.attempts)))

    def __repr__(self) -> str:
        return f"<Record of {self.profile!r} with {len(self.attempts)} attempts>"


def _order(attempt: Attempt) -> tuple[float, str]:
    """An attempt goes by its time, unless its id holds a later one. See `Record.next_id`."""
    if "@" in attempt.id and (later := _LATER.search(attempt.id)):
        return int(later[1]) / 1000, attempt.id
    return attempt.time, attempt.id


def _by_subject(earlier: _BySubject | None, attempts: Sequence[Attempt]) -> _BySubject:
    earlier, new = earlier or {}, defaultdict(list)
    for attempt in attempts:
        new[attempt.subject].append(attempt)
    return earlier | {subject: (*earlier.get(subject, ()), *own) for subject, own in new.items()}


def _goes(earlier: int | None, attempts: Sequence[Attempt]) -> int:
    return (earlier or 0) + sum(attempt.kind not in _NO_GOES for attempt in attempts)


def read_name(text: str) -> str:
    """Tidy a typed name. The guest's comes back empty."""
    name = unicodedata.normalize("NFC", one_line(text))
    if not visible(name):
        raise OhHellError("Type a name first.")
    check_player_name(name, longest=MAX_LETTERS)
    return "" if visible(name) == visible(GUEST) else name


def profile_key(name: str) -> str:
    """A file name's stem, safe on any disk. Spellings that differ only in case share one.

    Stored records are found by it, so it must never change.

    >>> profile_key("../Ana"), profile_key("ZOË") == profile_key("zoë") != profile_key("Zoe")
    ('ana-b70672d70e6c', True)
    """
    plain = visible(name or GUEST)
    letters = re.sub("[^a-z0-9]", "", unicodedata.normalize("NFKD", plain))[:20]
    return f"{letters or 'profile'}-{sha256(plain.encode()).hexdigest()[:12]}"


def is_profile_id(text: str) -> bool:
    """An id is the key of a profile's first name, with a number if that had been used.

    >>> is_profile_id("ana-b70672d70e6c-2"), is_profile_id("Ana")
    (True, False)
    """
    return re.fullmatch("[a-z0-9]{1,20}-[0-9a-f]{12}(-[0-9]{1,9})?", text) is not None


def file_label(name: str) -> str:
    """A name as part of a download's file name, in its own script."""
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in name or GUEST)
    return "-".join("".join(kept).split()) or "profile"


def game_file(rest: str) -> str:
    """The name of a download, which begins with that of the game."""
    return f"{file_label(game_name()).lower()}-{rest}"


class Grade(Enum):
    """How a learner did at a puzzle, in the words that a teacher reads."""

    FIRST_TRY = "first try"
    RETRIED = "after retries"
    HINTED = "with hints"
    SHOWN = "shown"
    UNSOLVED = "not solved"
    UNTRIED = "not tried"

    @property
    def is_solved(self) -> bool:
        """Whether the learner found the way, without opening the solution."""
        return self in (Grade.FIRST_TRY, Grade.RETRIED, Grade.HINTED)

    @property
    def is_final(self) -> bool:
        """Whether no later go can change it."""
        return self.is_solved or self is Grade.SHOWN


def grade_of(attempts: Iterable[Attempt]) -> Grade:
    """Grade the goes at one puzzle, oldest first. The first success or solution settles it."""
    grade, hinted = Grade.UNTRIED, False
    for attempt in attempts:
        hinted |= attempt.hints > 0 or attempt.outcome == "hinted"
        if attempt.outcome == "shown":
            return Grade.SHOWN
        if attempt.outcome == "made":
            unaided = Grade.FIRST_TRY if grade is Grade.UNTRIED else Grade.RETRIED
            return Grade.HINTED if hinted else unaided
        grade = Grade.UNSOLVED
    return grade
