"""What every cell has, with or without Jupyter."""

from contextvars import ContextVar
from typing import Any, ClassVar, cast

from ..._progress.store.store import Store
from ..._scene.activity import Activity, Stack, performed
from ..._scene.scene import Click, Outcome, Scene
from ..._scene.stills import still_html, still_text
from ..lesson.exercise import Exercise, Task

PAGE_STORE: ContextVar[Store] = ContextVar("PAGE_STORE")
"""Set while a lesson page runs its cells."""


class Hosted:
    """It only holds its activity, for a lesson page to take. A widget holds it in a session.

    To record, give `host_store()` to both this and the activity. That returns `Write`, and takes
    `Signal.REFRESH` to mean that the record or the learner may have changed.
    """

    TRAITS: ClassVar[tuple[str, ...]] = ()
    """The properties of which a widget makes traits."""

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

    def observe(self, *how: Any, **which: Any) -> None:
        """Only a widget calls its observers. A lesson page runs none."""

    def _begin(self, activity: Activity) -> None:
        self._activity = activity

    @property
    def _state(self) -> Any:
        """The activity, under any screens."""
        state = self.activity
        while isinstance(state, Stack):
            state = state.under
        return state

    def _still(self) -> Scene:
        """What is shown where nothing can be pressed."""
        return self.activity.scene()

    def __str__(self) -> str:
        return still_text(self._still())

    def __repr__(self) -> str:
        # Our JupyterLab extension looks for the package's name in a cell's output.
        return f"<ohhell_tutor {type(self).__name__}: {' | '.join(str(self).splitlines())}>"

    def _repr_html_(self) -> str:
        return f'<div class="ohhell_tutor">{still_html(self._still())}</div>'


class HostedExercise(Hosted):
    """A task that goes into the learner's record under its name, if it has one."""

    TRAITS: ClassVar[tuple[str, ...]] = ("outcome",)

    def __init__(self, task: Task, name: str | None) -> None:
        store = self.host_store()
        super().__init__(Exercise.start(task, name, store), store)

    @property
    def outcome(self) -> Outcome:
        """How the latest answer stands."""
        return cast(Task, self._state.task).outcome

    def _still(self) -> Scene:
        """Only the question, even once it has been answered."""
        return cast(Task, self._state.untouched).scene()
