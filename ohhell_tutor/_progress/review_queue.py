"""When each missed puzzle comes back. A record may also hold misses that nobody could mend."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from .._engine.errors import OhHellError
from .._puzzles import library
from .._puzzles.formats.puzzle_links import from_link
from .._puzzles.soundness import has_solution
from .record import ASSIGNED, Attempt, Record

DAY = 86_400
GAPS = (1, 3, 7, 21)
"""Days to wait after a miss, and then after each review that is made. The last one retires it."""
EARLY = 4 * 3600
"""A review opens this many seconds early, so that a daily habit need not drift later."""
_CLOCKS_DIFFER = 3600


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
    for attempt in _since_last_miss(attempts):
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


def _since_last_miss(attempts: Sequence[Attempt]) -> list[Attempt]:
    """A miss starts a puzzle afresh, so the goes before it can be passed over."""
    missed, kept = set(), []
    for attempt in reversed(attempts):
        if attempt.subject not in missed and attempt.kind == "puzzle":
            kept.append(attempt)
            if not attempt.is_clean:
                missed.add(attempt.subject)
    return kept[::-1]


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


@lru_cache(maxsize=4096)
def _is_sound(deal: str) -> bool:
    try:
        return has_solution(from_link(deal))
    except OhHellError:
        return False
