"""Find the mistakes in a shared round in the background, and hold them for their learner.

A search takes a third of a second, and a whole class may end a round together.
"""

from collections.abc import Callable, Iterable

from .._progress.record import Attempt
from .._progress.store.store import Store
from .shared import Host, Shared


class Mistakes(Shared[tuple[Attempt, ...]]):
    """By learner, until one of their pages collects them."""

    def __init__(self, host: Host) -> None:
        super().__init__("mistakes", host)

    def search(self, learner: str, find: Callable[[], Iterable[Attempt]]) -> None:
        """Have `find` called when the room has time."""

        def chore() -> None:
            if found := tuple(find()):
                self.change(learner, lambda before: (*(before or ()), *found))

        self._host.defer(chore)

    def collect(self, learner: str, store: Store) -> None:
        """Add them to the record. After a reload, a round may have been searched twice."""

        def hand_over(found: tuple[Attempt, ...] | None) -> None:
            for attempt in found or ():
                if not store.record.tried(attempt.subject):
                    store.add(attempt)

        if self.get(learner):
            self.change(learner, hand_over)
