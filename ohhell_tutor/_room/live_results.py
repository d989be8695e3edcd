"""The results that learners hand in as they work. Each is stored as an ordinary results file."""

from .._classroom.assignments import Assignment
from .._classroom.report.hand_ins import HandIn, Pile
from .._classroom.results import Results, dump_results, read_results, work_on
from .._engine.errors import OhHellError
from .._progress.profiles import profile_key
from .._progress.record import Record
from .shared import Host, Stored

MOST_RESULTS = 2_000
MOST_ATTEMPTS = 2_000
"""For one learner at one assignment."""
_SOURCE = "a device in the room"


class LiveResults(Stored[Results]):
    """One for each learner, as `Visitor.learner` knows them, at each assignment."""

    def __init__(self, host: Host) -> None:
        super().__init__("results", host, dump_results, read_results)

    def pile(self) -> Pile:
        """As if all had been handed in. A learner who only gave a name elsewhere counts once."""
        everyone = self.all().values()
        working = [each for each in everyone if each.attempts]
        idle = {_name(each): each for each in everyone if not each.attempts}
        for each in working:
            idle.pop(_name(each), None)
        return Pile(tuple(HandIn(_SOURCE, each) for each in (*working, *idle.values())))

    def hand_in(self, learner: str, record: Record, assignment: Assignment, time: float) -> None:
        """Bring a learner's results up to date. Call it only once they have been told."""

        def merged(before: Results | None) -> Results | None:
            if not before and len(self.all()) >= MOST_RESULTS:
                raise OhHellError("The room can hold no more results. Tell your teacher.")
            known = Record("", before.attempts if before else ())
            attempts = known.adding(*work_on(assignment, record)).attempts[:MOST_ATTEMPTS]
            if before and before.attempts == attempts:
                return before
            return Results(record.profile, assignment, attempts, time)

        own, device = f"{learner}-{assignment.id}", learner.partition(".")[0]
        if self.get(own) is None:  # A name with no work that is then changed was mistyped.
            for key, other in self.all().items():
                if key.startswith(device) and key.endswith(assignment.id) and not other.attempts:
                    self.remove(key)
        self.change(own, merged)

    def follow(self, learner: str, record: Record, time: float) -> None:
        """Add new work, wherever it was done, to the results that this learner has begun."""
        for key, results in self.all().items():
            if key.startswith(learner):
                self.hand_in(learner, record, results.assignment, time)

    def has(self, assignment_id: str) -> bool:
        """Whether anyone has begun this assignment here."""
        return any(each.assignment.id == assignment_id for each in self.all().values())

    def delete(self, assignment_id: str) -> None:
        """Erase everyone's results for an assignment."""
        for key, results in self.all().items():
            if results.assignment.id == assignment_id:
                self.remove(key)


def _name(results: Results) -> tuple[str, str]:
    return results.assignment.id, profile_key(results.name)
