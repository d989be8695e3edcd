"""Which puzzle comes next: in a streak, on a day, up the ladder, in review, or in a day's plan.

A record may also hold misses that nobody could mend, which never come back.
"""

from collections.abc import Collection, Sequence
from datetime import UTC, date, datetime
from functools import cache, lru_cache, partial
from hashlib import sha256
from itertools import takewhile
from random import Random
from typing import NamedTuple

from .._engine.errors import OhHellError
from .._puzzles import library
from .._puzzles.formats.puzzle_links import from_link
from .._puzzles.index import Listing
from .._puzzles.puzzle import Puzzle, bare
from .._puzzles.soundness import has_solution
from .course import SHORT_GAME, finished, lessons_named
from .rating import rating_of
from .record import ASSIGNED, HIDDEN_MODE, ROUND, TODAY, Attempt, Grade, Record, grade_of

DAY = 86_400
GAPS = (1, 3, 7, 21)
"""Days to wait after a miss, and then after each review that is made. The last one retires it."""
EARLY = 4 * 3600
"""A review opens this many seconds early, so that a daily habit need not drift later."""
_CLOCKS_DIFFER = 3600


class Streak(NamedTuple):
    """A run of ever harder puzzles, each solved at the first go and without help."""

    length: int
    """Of the streak in progress."""
    best: int
    ended: int
    """The length of the last streak to end."""
    played: frozenset[str]
    """The puzzles that cannot count now: this streak's, and the one that ended the last."""


def streak_of(record: Record, mode: str = "streak") -> Streak:
    """Work it out from the attempts, so that it outlasts a reload and travels with the record."""
    streak: Streak = record.summary(STREAKS[mode])
    return streak


def _extended(mode: str, earlier: Streak | None, attempts: Sequence[Attempt]) -> Streak:
    length, best, ended, before = earlier or Streak(0, 0, 0, frozenset())
    played = set(before)
    for attempt in attempts:
        if attempt.mode != mode or attempt.subject in played:
            continue
        if attempt.is_clean:
            length += 1
            best = max(best, length)
        else:
            length, ended, played = 0, length, set()
        played.add(attempt.subject)
    return Streak(length, best, ended, frozenset(played))


STREAKS = {mode: partial(_extended, mode) for mode in ("streak", f"{HIDDEN_MODE}streak")}


def day_of(time: float) -> date:
    """Days run by UTC, so that everyone has the same daily puzzle at once."""
    return datetime.fromtimestamp(time, UTC).date()


def printed_day(time: float) -> str:
    """Give the date as the pages print it.

    >>> printed_day(0)
    '1 Jan'
    """
    day = day_of(time)
    return f"{day.day} {day:%b}"


def daily_id(time: float, kind: str | None = None) -> str:
    """The day's puzzle. None comes twice until all of medium level have had their day."""
    ids = _daily_order(kind)
    return ids[day_of(time).toordinal() % len(ids)]


@cache
def _daily_order(kind: str | None) -> tuple[str, ...]:
    pool = library.select(level="medium", kind=kind) or library.select(kind=kind)
    return tuple(sorted((each.id for each in pool), key=lambda id: sha256(id.encode()).digest()))


def daily_grade(record: Record, time: float, kind: str | None = None) -> Grade:
    """How the day's puzzle has gone on its day."""
    goes = record.attempts_at(daily_id(time, kind))
    return grade_of(each for each in goes if day_of(each.time) == day_of(time))


LEVELS = (
    ("One trick at a time", "Win it or lose it, and keep the right card."),
    ("Danger cards", "Find the card that could win too many, and deal with it."),
    ("The order of play", "Cash, get off lead, and choose who is on lead."),
    ("The other side", "Find your bid, and break a rival's."),
    ("If… if…", "Plans that must answer more than one defence."),
)
RUNGS = 20
"""The puzzles in each level."""


def ladder_ids() -> list[str]:
    """The most instructive puzzles, from the bottom up."""
    return [each.id for each in library.ladder()]


def next_rung(record: Record) -> int:
    """How many are solved from the bottom with no gap, which is the place of the last open one."""
    return len(list(takewhile(record.has_made, ladder_ids())))


def rung_name(rung: int) -> str:
    """Say where a puzzle stands.

    >>> rung_name(0), rung_name(45)
    ('Level 1, puzzle 1 of 20', 'Level 3, puzzle 6 of 20')
    """
    return f"Level {rung // RUNGS + 1}, puzzle {rung % RUNGS + 1} of {RUNGS}"


_EASIEST = 700
_WARM_UP_STEP = 100
"""A newcomer's rating is a guess, so the level rises towards it by this much for each success."""
_STREAK_STEP = 70
_NEAR = 75
"""Any puzzle within this many points of the nearest will do."""


def at_own_level(pool: Sequence[Listing], record: Record, seed: int, leaving: str = "") -> Puzzle:
    """A puzzle of the pool at the learner's level, and a new one while any is left."""
    if not pool:
        raise OhHellError("The library has no puzzle of that sort. Choose another.")
    pool = _without(pool, {leaving})
    if unseen := [each for each in pool if not record.tried(each.id)]:
        pool = _near(unseen, _own_level(record, pool[0].kind))
    return library.find(Random(seed).choice(pool).id)


def for_own_table(pool: Sequence[Listing], record: Record, players: int, seed: int) -> list[str]:
    """The ids of hidden-hand puzzles, fittest first: new, then by table size, then by level."""
    level, chance = _own_level(record, library.HIDDEN), Random(seed)

    def unfitness(each: Listing) -> tuple[bool, int, float]:
        off_level = abs(each.rating - level) + chance.uniform(0, 2 * _NEAR)
        return record.tried(each.id), abs(each.players - players), off_level

    return [each.id for each in sorted(pool, key=unfitness)]


def _own_level(record: Record, kind: str) -> float:
    warmed_up = _EASIEST + _WARM_UP_STEP * len(record.summary(_solved))
    return min(rating_of(record, mode_for("rated", kind)).value, warmed_up)


def mode_for(mode: str, kind: str | None) -> str:
    """What a record calls a mode that has puzzles both face up and with the hands hidden."""
    return HIDDEN_MODE + mode if kind == library.HIDDEN else mode


def _solved(earlier: frozenset[str] | None, attempts: Sequence[Attempt]) -> frozenset[str]:
    made = {each.subject for each in attempts if each.kind == "puzzle" and each.outcome == "made"}
    return (earlier or frozenset()) | made


def _without(pool: Sequence[Listing], ids: Collection[str]) -> Sequence[Listing]:
    return [each for each in pool if each.id not in ids] or pool


def _near(pool: Sequence[Listing], level: float) -> Sequence[Listing]:
    reach = min(abs(each.rating - level) for each in pool) + _NEAR
    return [each for each in pool if abs(each.rating - level) <= reach]


def next_in_streak(pool: Sequence[Listing], record: Record, streak: Streak) -> Puzzle:
    """The puzzle that would lengthen this streak."""
    # Level comes before novelty, or using up the easy puzzles would make every streak start hard.
    pool = _near(_without(pool, streak.played), _EASIEST + _STREAK_STEP * streak.length)
    # The streak so far decides the draw, so that leaving and coming back skips nothing.
    chance = Random(" ".join(sorted(streak.played)))
    unseen = [each for each in pool if not record.tried(each.id)]
    return library.find(chance.choice(unseen or pool).id)


def is_solved(puzzle: Puzzle, record: Record) -> bool:
    """Whether the learner has ever solved it."""
    # Telling a library puzzle from its namesake reads a pack, so it comes last.
    names = (puzzle.id, bare(puzzle).id) if library.listing(puzzle.id) else (puzzle.id,)
    return any(map(record.has_made, names)) and record.has_made(subject_of(puzzle))


def subject_of(puzzle: Puzzle) -> str:
    """A file may reuse a library id for another deal, which must not share its history."""
    if library.listing(puzzle.id) and bare(library.find(puzzle.id)).id != bare(puzzle).id:
        return bare(puzzle).id
    return puzzle.id


class Revisit(NamedTuple):
    """A puzzle to try again. `deal` is its link, when it is not in the library."""

    subject: str
    deal: str
    due: float
    since: float
    """When the wait began."""
    stage: int = 0
    """Which of the gaps it is in."""

    def is_due(self, now: float) -> bool:
        """A wait that began in the future was stamped by a wrong clock, so it counts as over."""
        return not self.since - _CLOCKS_DIFFER <= now < self.due


_Waiting = dict[str, Revisit]


def reviews(record: Record) -> tuple[Revisit, ...]:
    """Every puzzle that is waiting to come back, soonest first."""
    found = record.summary(_waiting).values()
    return tuple(sorted(found, key=lambda review: (review.due, review.subject)))


def _waiting(earlier: _Waiting | None, attempts: Sequence[Attempt]) -> _Waiting:
    waiting = dict(earlier or {})
    for attempt in (each for each in attempts if each.kind == "puzzle"):
        subject, time = attempt.subject, attempt.time
        if not attempt.is_clean:
            # A miss in a game has yet to be seen as a puzzle, so there is nothing to forget first.
            due = time if attempt.mode == "game" else time + GAPS[0] * DAY - EARLY
            waiting[subject] = Revisit(subject, attempt.deal, due, time)
        elif subject in waiting and waiting[subject].is_due(time):
            last = waiting.pop(subject)
            if (stage := last.stage + 1) < len(GAPS):
                due = time + GAPS[stage] * DAY - EARLY
                waiting[subject] = Revisit(subject, last.deal, due, time, stage)
    return waiting


def queued(record: Record) -> list[Revisit]:
    """Every puzzle that will come back, soonest first."""
    return [each for each in reviews(record) if _can_be_cleared(each, record)]


def due(record: Record, now: float) -> list[Revisit]:
    """Those whose time has come."""
    return [each for each in reviews(record) if each.is_due(now) and _can_be_cleared(each, record)]


def _can_be_cleared(review: Revisit, record: Record) -> bool:
    """A deal needs no search if a game or an assignment proved it, or if it was solved."""
    if not review.deal:
        return library.listing(review.subject) is not None
    goes = (each for each in record.attempts_at(review.subject) if each.deal == review.deal)
    is_proved = any(each.mode in ("game", ASSIGNED) or each.outcome == "made" for each in goes)
    return is_proved or _is_sound(review.deal)


def puzzle_under(subject: str, record: Record) -> Puzzle | None:
    """None if it will not open, as may happen with a record from another release."""
    deals = [each.deal for each in record.attempts_at(subject) if each.deal]
    try:
        return from_link(deals[-1]) if deals else library.find(subject)
    except OhHellError:
        return None


@lru_cache(maxsize=4096)
def _is_sound(deal: str) -> bool:
    try:
        return has_solution(from_link(deal))
    except OhHellError:
        return False


class Task(NamedTuple):
    """One part of a day's plan: a "review", a "puzzle", a "lesson" or a "game"."""

    kind: str
    subject: str = ""
    is_done: bool = False


class Plan(NamedTuple):
    """A day's practice, and the kind of leak at which its puzzles are aimed, if any."""

    tasks: tuple[Task, ...]
    leak: str = ""

    @property
    def tally(self) -> str:
        """How far it has come."""
        done = sum(task.is_done for task in self.tasks)
        return f"{done} of {len(self.tasks)} done" if done < len(self.tasks) else "✓ Done for today"

    def entry(self, record: Record, time: float, seed: int) -> Attempt:
        """As the record keeps it. Only what comes after this entry counts towards it."""
        tasks = tuple(f"{task.kind} {task.subject}" for task in self.tasks)
        return Attempt(
            record.next_id(time, seed, TODAY), time, TODAY, TODAY, "plan", self.leak, tasks
        )


def begun_plan(record: Record, time: float) -> Plan | None:
    """The plan that was begun on this day, unless the learner has changed their answers since."""
    entry = next(reversed(record.attempts_at(TODAY)), None)
    if not entry or entry.mode != "plan" or day_of(entry.time) != day_of(time):
        return None
    since = list(takewhile(lambda each: each.id != entry.id, reversed(record.attempts)))
    ended = {each.subject for each in since if each.outcome != "hinted" and each.mode != "game"}

    def task(text: str) -> Task:
        kind, _, subject = text.partition(" ")
        if kind == "game":
            return Task(kind, subject, sum(each.kind == ROUND for each in since) >= len(SHORT_GAME))
        if kind == "lesson":  # A whole one would leave no time for the rest, so half will do.
            (lesson,), ids = lessons_named([subject]), {each.id for each in since}
            new = sum(finished(record).get(name) in ids for name in lesson.exercises)
            is_half = 0 < len(lesson.exercises) <= 2 * new
            return Task(kind, subject, is_half or lesson.is_finished_in(record))
        return Task(kind, subject, subject in ended)

    return Plan(tuple(map(task, entry.choices)), entry.outcome)
