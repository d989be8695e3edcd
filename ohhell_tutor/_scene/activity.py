"""An activity, and what it asks to have done after a click. It does none of that itself.

`after` gives the next state, alone or in a `Step` with effects. Each effect is performed once, by
the nearest owner that knows how: a `Stack` shows and closes screens, the router goes to addresses,
and the session does the rest. After a change to the store, the activity hears `Signal.REFRESH`.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, NamedTuple, Protocol, TypeAlias, TypeVar

from .._engine.cancelling import past_cancelling
from .._progress.record import Attempt, Record
from .._progress.store.kept import Kept
from .._progress.store.store import Store
from .blocks import Button
from .scene import Click, Scene, Signal, TableScene

_State = TypeVar("_State", covariant=True)
_Owner = TypeVar("_Owner")

CLOSE = "close"
"""The action of any button that leaves a screen with no answer."""


class Activity(Protocol):
    """Anything that a learner can do. It is a value: it may read the store, and never writes."""

    def scene(self) -> Scene:
        """Describe the page as it should look now."""

    def after(self, click: Click) -> Next[Activity]:
        """The next state. A click that makes no sense now gives back this same state."""


class Animate(NamedTuple):
    """Play through these tables, on the way to the one in the next scene."""

    frames: Sequence[TableScene]
    cell: str = ""
    """In a lesson, the prefix of the cell whose table it is."""


class Download(NamedTuple):
    """Have the browser save a file."""

    name: str
    text: str
    type: str


class Go(NamedTuple):
    """Open another page of the dashboard."""

    address: Mapping[str, str]


class Keep(NamedTuple):
    """Store the next version of a kept thing, which may be its deletion."""

    thing: Kept


class Write(NamedTuple):
    """Add attempts to the record of whoever is playing."""

    attempts: Sequence[Attempt]


class PlayAs(NamedTuple):
    """Choose the profile of this record's name, which may be new, and add its attempts."""

    record: Record
    brings_things: bool = False
    """Whether the games of the profile that is left go along."""


class Rename(NamedTuple):
    """Give whoever is playing another name. None deletes their profile."""

    name: str | None


class Show(NamedTuple):
    """Put a screen over this activity, until it closes."""

    screen: Activity


class Close(NamedTuple):
    """Take this screen away, and give any `answer` to the activity that showed it."""

    answer: Click | None = None


Effect = Animate | Download | Go | Keep | Write | PlayAs | Rename | Show | Close


@dataclass(frozen=True, slots=True, init=False)
class Step(Generic[_State]):
    """The next state, and what is to be done about it, in order."""

    state: _State
    effects: tuple[Effect, ...]

    def __init__(self, state: _State, *effects: Effect) -> None:
        object.__setattr__(self, "state", state)
        object.__setattr__(self, "effects", effects)

    def then(self, following: Callable[[_State], Next[_Owner]]) -> Step[_Owner]:
        """Go on from this state, and keep the effects of both."""
        step = as_step(following(self.state))
        return Step(step.state, *self.effects, *step.effects)


Next: TypeAlias = _State | Step[_State]


def as_step(following: Next[_Owner]) -> Step[_Owner]:
    """A state alone is a step with no effects."""
    return following if isinstance(following, Step) else Step(following)


def passed(owner: _Owner, field: str, click: Click) -> Step[_Owner]:
    """Give a click to the activity in one of an owner's fields, and pass its effects on."""
    whole: Any = owner
    inner = getattr(whole, field)
    step = as_step(inner.after(click))
    state = owner if step.state is inner else replace(whole, **{field: step.state})
    return Step(state, *step.effects)


@dataclass(frozen=True, slots=True)
class Stack:
    """An activity with a screen over it, which is on show and gets the clicks."""

    under: Activity
    screen: Activity

    def after(self, click: Click) -> Next[Activity]:
        """News goes underneath, where a `Close` takes the screen away. So does a new address."""
        if click.action == Signal.OPEN:
            return self.under.after(click)
        if click.action in tuple(Signal):
            step = passed(self, "under", click)
            if not any(isinstance(each, Close | Show) for each in step.effects):
                return Step(step.state, *_but(Animate, step.effects))  # Its table is covered.
            return Step(step.state.under, *_but(Close, step.effects))
        if click.action == CLOSE and not isinstance(self.screen, Stack):
            return self.under
        top = clicked(self.screen, click)
        close = next((each for each in top.effects if isinstance(each, Close)), None)
        if close is None:
            return top.then(
                lambda screen: self if screen is self.screen else Stack(self.under, screen)
            )
        closed = Step(self.under, *_but(Close, top.effects))
        answer = close.answer and replace(close.answer, time=click.time, seed=click.seed)
        return closed.then(lambda under: under.after(answer)) if answer else closed

    def scene(self) -> Scene:
        """The screen, which adds its own keys to the address of what is underneath."""
        scene, under = self.screen.scene(), self.under.scene()
        if "answered" in under:
            scene["answered"] = under["answered"]
        if "follows" in under:
            scene["follows"] = under["follows"]
        return {**scene, "address": under.get("address", {}) | scene.get("address", {})}


def clicked(activity: Activity, click: Click) -> Step[Activity]:
    """Give a click to a whole page or cell, and stack any screen that it shows."""
    step = as_step(activity.after(click))
    state = step.state
    for effect in step.effects:
        state = Stack(state, effect.screen) if isinstance(effect, Show) else state
    return Step(state, *_but(Show, step.effects))


def performed(activity: Activity, click: Click, store: Store | None) -> Step[Activity]:
    """Give a click, and make its changes to the store. The effects left are for the browser."""
    step = clicked(activity, click)
    if store is None or (step.state is activity and not step.effects):
        return step
    if any(isinstance(each, Write | Keep | PlayAs | Rename) for each in step.effects):
        past_cancelling()
    for effect in step.effects:
        match effect:
            case Write(attempts):
                store.add(*attempts)
            case Keep(thing):
                store.kept.put(thing)
            case PlayAs(record, brings_things):
                store.save(record, bringing=brings_things)
            case Rename(str(name)):
                store.rename(name)
            case Rename(None):
                store.delete()
    refresh = replace(click, action=Signal.REFRESH, value=None)
    return step.then(lambda state: clicked(state, refresh))


def _but(kind: type, effects: Sequence[Effect]) -> list[Effect]:
    return [each for each in effects if not isinstance(each, kind)]


@dataclass(frozen=True, slots=True)
class Still:
    """An activity that takes no clicks."""

    picture: Scene

    def scene(self) -> Scene:
        """Always the same."""
        return self.picture

    def after(self, click: Click) -> Still:
        """Nothing changes."""
        return self


@dataclass(frozen=True, slots=True)
class AreYouSure:
    """Ask before something that cannot be taken back. Yes performs the effects in `doing`.

    A `Close` among them gives its answer to the activity that asked.
    """

    title: str
    question: str
    text: str
    doing: tuple[Effect, ...]
    yes: str = "Yes, delete it"
    no: str = "No, keep it"
    first: tuple[str, Effect] | None = None
    """A label and an effect for something to do before answering, such as a download."""

    def after(self, click: Click) -> Next[AreYouSure]:
        """No is the stack's own `CLOSE`."""
        if click.action == "sure/first" and self.first:
            return Step(self, self.first[1])
        return Step(self, *self.doing, Close()) if click.action == "sure/yes" else self

    def scene(self) -> Scene:
        """The safe answer comes first."""
        buttons: list[Button] = [{"label": self.no, "action": CLOSE, "primary": True}]
        if self.first:
            buttons.append({"label": self.first[0], "action": "sure/first"})
        return {
            "title": self.title,
            "status": {"tone": "hint", "headline": self.question, "text": self.text},
            "buttons": [*buttons, {"label": self.yes, "action": "sure/yes", "careful": True}],
        }
