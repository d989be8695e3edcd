"""The results that learners hand in as they work. Each is stored as an ordinary results file."""

from collections.abc import Callable
from dataclasses import replace

from .._classroom.assignments import Assignment
from .._classroom.class_list import Markbook, dump_markbook, read_markbook
from .._classroom.results import HandIn, Pile, Results, dump_results, read_results, work_on
from .._engine.errors import OhHellError
from .._progress.record import Record, profile_key
from .shared import Host, Stored

MOST_RESULTS = 2_000
MOST_ATTEMPTS = 2_000
"""For one learner at one assignment."""
_SOURCE = "a device in the room"


class LiveResults(Stored[Results]):
    """One for each learner, as `Visitor.learner` knows them, at each assignment."""

    def __init__(self, host: Host) -> None:
        super().__init__("results", host, dump_results, read_results)
        self.markbooks = Stored("markbooks", host, dump_markbook, read_markbook)
        """By the id of their assignment."""

    def hand_ins(self, assignment: Assignment) -> list[HandIn]:
        """As if handed in. A learner who only gave their name elsewhere counts once."""
        everyone = [HandIn(_SOURCE, each, key) for key, each in self._at(assignment).items()]
        everyone.sort(key=lambda each: (not each.results.attempts, each.results.saved, each.key))
        firsts = set({profile_key(each.results.name): each.key for each in everyone[::-1]}.values())
        return [each for each in everyone if each.results.attempts or each.key in firsts]

    def pile(self) -> Pile:
        """All that the class report counts, at every assignment."""
        books = {each.assignment.id: Markbook(each.assignment) for each in self.all().values()}
        books |= self.markbooks.all()
        found = (book.hand_ins(self.hand_ins(book.assignment)) for book in books.values())
        return Pile(tuple(each for hand_ins in found for each in hand_ins))

    def hand_in(self, learner: str, record: Record, assignment: Assignment, time: float) -> None:
        """Bring a learner's results up to date. Call it only once they have been told."""
        own, device = _key(learner, assignment), learner.partition(".")[0]

        def merged(before: Results | None) -> Results | None:
            known = Record("", before.attempts if before else ())
            attempts = known.adding(*work_on(assignment, record)).attempts[:MOST_ATTEMPTS]
            if before and (before.name, before.attempts) == (record.profile, attempts):
                return before
            if not before:
                erased = (self.markbooks.get(assignment.id) or Markbook(assignment)).erased.get(own)
                if erased is not None and {each.id for each in attempts}.issubset(erased):
                    return None
                if len(self.all()) >= MOST_RESULTS:
                    raise OhHellError("The room can hold no more results. Tell your teacher.")
            return Results(record.profile, assignment, attempts, time)

        is_new = self.get(own) is None
        self.change(own, merged)
        if is_new and self.get(own):  # A name with no work that is then changed was mistyped.
            for key, other in self._at(assignment).items():
                if key.startswith(device) and key != own and not other.attempts:
                    self.remove(key)

    def follow(self, learner: str, record: Record, before: Record, time: float) -> None:
        """Pass on a new name, or new work from any page, to the assignments begun here."""
        news = Record("", record.beyond(before))
        for assignment in self._begun(learner):
            if record.profile != before.profile or work_on(assignment, news):
                self.hand_in(learner, record, assignment, time)

    def merge(self, old: str, new: str) -> None:
        """Let a learner carry on in the same rows under a new key, as from another browser."""
        for assignment in self._begun(old) if old != new else ():
            self._carry_on(assignment, _key(old, assignment), _key(new, assignment))

    def delete(self, assignment: Assignment) -> None:
        """Erase everyone's results for an assignment. Only new work brings a learner back."""
        everyone = self._at(assignment).items()
        gone = {key: tuple(attempt.id for attempt in each.attempts) for key, each in everyone}
        self.note(assignment, lambda book: replace(book, erased={**book.erased, **gone}))
        self.note(assignment, lambda book: book.putting_back(gone))
        for key in gone:
            self.remove(key)

    def note(self, assignment: Assignment, how: Callable[[Markbook], Markbook]) -> None:
        """Change an assignment's markbook."""
        self.markbooks.change(assignment.id, lambda book: how(book or Markbook(assignment)))

    def _carry_on(self, assignment: Assignment, old: str, new: str) -> None:
        def joined(book: Markbook) -> Markbook:
            erased = {new: book.erased[old]} if old in book.erased else {}
            return replace(book.merging([], into=[old, new]), erased={**erased, **book.erased})

        self.note(assignment, joined)
        self.change(new, lambda before: before or self.get(old))

    def _at(self, assignment: Assignment) -> dict[str, Results]:
        return {key: each for key, each in self.all().items() if key.endswith(assignment.id)}

    def _begun(self, learner: str) -> list[Assignment]:
        """Those at which this learner was told that the teacher sees their work."""
        found = [each.assignment for key, each in self.all().items() if key.startswith(learner)]
        books = self.markbooks.all().values()
        return found + [b.assignment for b in books if _key(learner, b.assignment) in b.erased]


def _key(learner: str, assignment: Assignment) -> str:
    return f"{learner}-{assignment.id}"
