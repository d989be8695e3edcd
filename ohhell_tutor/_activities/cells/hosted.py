"""An activity as the value of a cell."""

from contextvars import ContextVar

from ..._progress.store.store import Store
from ..._scene.activity import Activity, performed
from ..._scene.clicks import Click

PAGE_STORE: ContextVar[Store] = ContextVar("PAGE_STORE")
"""Set while a lesson page runs its cells."""


class Hosted:
    """It only holds its activity, for a lesson page to take. A widget replaces every method."""

    def __init__(self, activity: Activity, store: Store | None = None) -> None:
        self._activity, self._store = activity, store

    @staticmethod
    def host_store() -> Store:
        """Where the learner's record is."""
        return PAGE_STORE.get()

    @property
    def activity(self) -> Activity:
        """The state on show."""
        return self._activity

    def press(self, action: str, value: object = None) -> None:
        """Make a click from Python."""
        self._activity = performed(self._activity, Click(action, value), self._store).state
