"""Make attempts, and an activity that adds one at each click."""

from copy import deepcopy
from dataclasses import dataclass

from ohhell_tutor._progress.course import lessons
from ohhell_tutor._progress.record import Attempt, Record
from ohhell_tutor._progress.store.store import Store
from ohhell_tutor._scene.scene import Signal
from tests.clicking import clicked

START = 1_800_000_000


def attempt(number, **changes):
    """A made, rated puzzle. Each number has its own id and subject, a second after the last."""
    usual = Attempt(f"a{number}", START + number, "puzzle", f"p{number}", "rated", "made")
    return usual._replace(**{"rating": 1200, "choices": ("1", "KD"), **changes})


def record_of(numbers, profile=""):
    return Record(profile, map(attempt, numbers))


def store_with(record=None):
    """A store that keeps nothing on disk."""
    store = Store()
    if record is not None:
        store.save(record)
    return store


def given(activity, record):
    """The activity, once another tab has saved this record and made its owner the one playing."""
    activity.store.save(record)
    return clicked(activity, Signal.REFRESH)


def forked(activity):
    """A twin with a store of its own, to try another way from the same moment."""
    return deepcopy(activity)


@dataclass(frozen=True)
class Exercise:
    store: Store
    name: str = "Answer"

    def scene(self):
        record = self.store.record
        button = {"label": self.name, "action": "answer"}
        title = f"{record.profile} has {len(record.attempts)}"
        return {"title": title, "outcome": "playing", "buttons": [button]}

    def after(self, click):
        if click.action == "answer":
            name = self.store.record.next_id(click.time, click.seed, self.name)
            self.store.add(Attempt(name, click.time, "lesson", self.name, "lesson", "made"))
        return self


def store_keeping(*things):
    """As after a reload: a new store, which has heard of these things from the browser."""
    store = Store()
    store.kept.learn(things)
    return store


def finished_lessons(record):
    return tuple(lesson for lesson in lessons() if lesson.is_finished_in(record))
