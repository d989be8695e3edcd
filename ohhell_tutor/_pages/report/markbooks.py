"""A teacher's markbooks, which a room holds, or else the browser, and the marks that they give."""

from collections.abc import Callable
from typing import NamedTuple

from ..._classroom.assignments import Assignment
from ..._classroom.hand_ins import HandIn, Pile
from ..._classroom.markbook import Markbook, dump_markbook, read_markbook
from ..._classroom.marks import ClassMarks, reports_of
from ..._engine.errors import OhHellError
from ..._progress.store.kept import Kept, KeptThings
from ..._room.live_results import LiveResults
from ..._scene.activity import Keep

_KIND = "markbook"
_SOURCE = "What this browser had kept"


class Marking(NamedTuple):
    """One assignment's results as they stand, and their report if they can be marked."""

    hand_ins: tuple[HandIn, ...] = ()
    report: ClassMarks | None = None
    skipped: tuple[str, ...] = ()


class Markbooks:
    """They are no profile's, since a teacher tries several. Each version is read only once."""

    def __init__(self, kept: KeptThings, live: LiveResults | None) -> None:
        self.live = live
        """Only the teacher's link to a room brings them."""
        self.faults: list[str] = []
        """Why any could not be read."""
        self._kept, self._last = kept, Marking()
        self._read: dict[str, tuple[Kept, Markbook]] = {}

    def assignments(self) -> list[Assignment]:
        """Those that have results, with the latest first."""
        found = [each.results for book in self._all().values() for each in book.files]
        found += self.live.all().values() if self.live else ()
        return [each.assignment for each in sorted(found, key=lambda each: -each.saved)]

    def marking(self, assignment: Assignment) -> Marking:
        """It is worked out again only when the results change."""
        book = self._all().get(assignment.id) or Markbook(assignment)
        hand_ins = book.hand_ins(self.live.hand_ins(assignment) if self.live else ())
        if hand_ins != self._last.hand_ins:
            reports, skipped = reports_of(Pile(hand_ins))
            self._last = Marking(hand_ins, next(iter(reports), None), skipped)
        return self._last

    def change(self, assignment: Assignment, how: Callable[[Markbook], Markbook]) -> list[Keep]:
        """A room's changes at once, and the browser's by these effects."""
        if self.live:
            self.live.note(assignment, how)
            return []
        thing = self._kept.get(key := f"{_KIND}/{assignment.id}") or Kept(key)
        # One that cannot be read is never replaced.
        book = read_markbook(thing.text, _SOURCE) if thing.text else Markbook(assignment)
        return [Keep(thing.next(0, text=dump_markbook(how(book))))]

    def _all(self) -> dict[str, Markbook]:
        if self.live:
            return dict(self.live.markbooks.all())
        self.faults = []
        for thing in self._kept.all(_KIND):
            try:
                if thing.id not in self._read or self._read[thing.id][0] != thing:
                    self._read[thing.id] = thing, read_markbook(thing.text, _SOURCE)
            except OhHellError as error:
                self.faults.append(str(error))
        return {id: book for id, (_, book) in self._read.items()}
