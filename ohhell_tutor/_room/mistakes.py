"""Find the mistakes in a shared round in the background, and hold them for their learner.

A search takes a third of a second, and a whole class may end a round together.
"""

from collections.abc import Callable, Iterable

from .._progress.record import Attempt, Record
from .._progress.store.store import Store
from .room_files import Held, read_held, write_held
from .shared import Host, Stored


class Mistakes(Stored[Held]):
    """By learner, until one of their pages collects them."""

    def __init__(self, host: Host) -> None:
        super().__init__("mistakes", host, write_held, read_held)

    def search(self, learner: str, find: Callable[[], Iterable[Attempt]]) -> None:
        """Have `find` called when the room has time."""
        self._host.defer(lambda: self.hold(learner, *find()))

    def hold(self, learner: str, *found: Attempt) -> None:
        """Add to what is waiting for a learner."""

        def with_them(before: Held | None) -> Held:
            record = (before.record if before else Record()).adding(*found)
            return Held(record, record.attempts[-1].time)

        if found:
            self.change(learner, with_them)

    def collect(self, learner: str, store: Store) -> None:
        """Add them to the record. After a reload, a round may have been searched twice."""

        def hand_over(found: Held | None) -> None:
            for attempt in found.record.attempts if found else ():
                if not store.record.tried(attempt.subject):
                    store.add(attempt)

        if self.get(learner):
            self.change(learner, hand_over)
