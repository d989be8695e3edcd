"""One learner's conversation with the tutor: a message in, and a reply with the scene out.

A host carries the messages. Nothing here knows of Jupyter, and sessions share nothing unless
they are handed the same store. `_web/host/connection.js` is the other end.
"""

import json
import logging
import time
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, TypedDict, cast

from ._engine.cancelling import (
    Cancelled,
    IsCancelled,
    cancellable,
    check_cancelled,
    past_cancelling,
)
from ._engine.errors import OhHellError
from ._progress.store.kept import Kept, read_kept
from ._progress.store.store import Changes, Store
from ._puzzles.formats.text_files import remarks_to
from ._scene.activity import Activity, Animate, Download, Effect, clicked, performed
from ._scene.scene import Click, Scene, Signal, fresh_seed

_log = logging.getLogger(__name__)
_MOST_REMARKS = 3
_LEAVING = (Signal.GO, Signal.OPEN)
IDLE = "idle"
"""The value of a "sync" that asks for one step of the work that has been put off."""
_OVERTAKEN = "This had been changed in another tab. Here it is as it now stands."


class Message(TypedDict, total=False):
    """What the page should send. The session takes none of it on trust."""

    id: str
    piece: bool
    """Bytes come with it: part of the value of the next message with this id."""
    turn: int
    """That of the scene on which the click was made."""
    learner: str | None
    action: str
    value: object


class Problem(TypedDict):
    """Words for the banner."""

    kind: Literal["refused", "fault", "remark"]
    text: str


class RecordNews(TypedDict):
    """Whose record this is, and how its saving goes."""

    playing: str
    name: str
    goes: int
    kinds: list[str]
    """Of the kept things that the session wants."""
    notice: str
    warning: str
    behind: bool
    in_file: bool
    has_work: bool
    """Whether the page should say when it is idle."""


class News(TypedDict, total=False):
    """Whatever has changed. `Annotated` names the tuple whose fields a dictionary has."""

    scene: Scene
    download: Annotated[dict[str, Any], Download]
    record: RecordNews
    changes: list[Changes]
    kept: list[Annotated[dict[str, Any], Kept]]
    wanted: list[str]
    """The keys of the record's batches that the browser should send."""
    switched: bool
    """The tab has a new learner."""
    reply_to: str | None
    """The message's id. A room's news comes unasked, and has none."""
    problem: Problem | None
    wait: str
    """From a host, ahead of a reply: why that is slow to come."""


class Reply(News):
    """News as it goes out, with the count of the scenes shown so far."""

    turn: int


class Session:
    """An activity, and the store that it was started with if it keeps a record."""

    def __init__(self, activity: Activity, store: Store | None = None) -> None:
        self.activity, self.store = activity, store
        self.scene = self._still = activity.scene()
        """The last one sent, and the same without the moments that led up to it."""
        self.turn = 0
        """Counts the scenes shown."""
        self._since = 0
        """A click made on a scene before this one is ignored."""
        self._clicked = 0
        """The last scene that a click led to. A way to another page still holds after that."""
        self._overtaken = 0
        """The last scene that another tab's work led to."""
        self._heard = self._standing()
        self._has_switched = False
        self._left: str | None = None
        """Who was playing before a switch that the page has yet to hear of."""
        self.remarks: list[str] = []
        """How files were read, for the next reply to tell."""
        self._pieces: dict[str, list[bytes | memoryview]] = {}

    def answer(
        self,
        message: object,
        pieces: Iterable[bytes | memoryview] = (),
        is_cancelled: IsCancelled | None = None,
    ) -> Reply | None:
        """Act on a message from the page. A large value comes ahead in pieces, unanswered.

        `is_cancelled` is asked often, until the click first changes something.
        """
        fields = cast(Message, message if isinstance(message, dict) else {})
        id, turn = fields.get("id"), self.turn
        if "piece" in fields:
            self._pieces.setdefault(str(id), []).extend(pieces)
            return None
        reply: News = {"reply_to": id, "problem": None}
        try:
            if sent := self._pieces.pop(str(id), None):
                fields = {**fields, "value": json.loads(b"".join(sent))}
            with remarks_to(self.remarks.append), cancellable(is_cancelled):
                reply |= self._take(fields)
        except OhHellError as error:
            reply["problem"] = {"kind": "refused", "text": str(error)}
        except Cancelled as why:  # A host that calls a click off gives its reason.
            text = str(why) or "Cancelled. Nothing has changed."
            reply["problem"] = {"kind": "remark", "text": text}
        except KeyboardInterrupt:
            text = "Python was interrupted, so nothing changed."
            reply["problem"] = {"kind": "refused", "text": text}
        except Exception as error:
            _log.exception("The click %r failed", fields.get("action"))
            reply["problem"] = {"kind": "fault", "text": f"{type(error).__name__}: {error}"}
        if self.remarks and not reply["problem"]:
            reply["problem"] = {"kind": "remark", "text": " ".join(self.remarks[:_MOST_REMARKS])}
        self.remarks.clear()
        if self.turn != turn:
            reply["scene"] = self.scene
        return {**reply, **self._news_of_record(), "turn": self.turn}

    def press(self, action: str, value: object = None) -> News:
        """Make a click now. If what follows cannot be drawn, the present scene stays."""
        check_cancelled()
        if self.store:
            with cancellable(None):  # What has been heard must also be shown.
                self.store.refresh()
                if self._hear_store() and self._redraw() and action not in _LEAVING:
                    raise OhHellError(_OVERTAKEN)
        before = self.store and self.store.record
        step = performed(self.activity, _click(action, value), self.store)
        now, self._heard = self.store and self.store.record, self._standing()
        if step.state is self.activity and now is before and not step.effects:
            return {}
        scene = step.state.scene()
        past_cancelling()
        self._show(step.state, scene, step.effects)
        self._clicked = self.turn
        # A file goes out with the reply to its click. In the scene, every new view would save it.
        file = next((each for each in step.effects if isinstance(each, Download)), None)
        return {"download": file._asdict()} if file else {}

    def begin(self, activity: Activity) -> None:
        """Put another activity on show, at the host's word."""
        self._show(activity, activity.scene())

    def catch_up(self) -> Reply | None:
        """Let the activity hear a room's news. Give what the page must be told, if anything."""
        before, since = self._still, self._since
        step = performed(self.activity, _click(Signal.NEWS), self.store)
        scene, news = step.state.scene(), self._news_of_record()
        self.activity = step.state
        if scene == before:
            return {**news, "turn": self.turn} if news.get("changes") or news.get("kept") else None
        self._show(step.state, scene, step.effects)
        # Another player's move must not void a click, but a new round or question must.
        if all(scene.get(part) == before.get(part) for part in ("title", "subtitle")):
            self._since = since
        return {**news, "scene": self.scene, "turn": self.turn}

    def _take(self, message: Message) -> News:
        action, value, turn = message.get("action"), message.get("value"), message.get("turn")
        if not (store := self.store):
            return self._clicked_on(action, value, turn)
        if action == "sync" and isinstance(value, dict) and isinstance(value.get("kept"), list):
            store.kept.learn(filter(None, map(read_kept, value["kept"])))
        # Each tab says whose it is, so a choice made in another tab never takes its work.
        learner = message.get("learner")
        if learner != self._left:
            self._left = None
        if not isinstance(learner, str) or learner == self._left:
            learner = store.profile.id
        store.resume(learner)
        try:
            return (
                self._sync(store, value)
                if action == "sync"
                else self._clicked_on(action, value, turn)
            )
        finally:
            if store.profile.id != learner:
                self._left = learner if self._left is None else self._left
                self._has_switched = True

    def _clicked_on(self, action: object, value: object, turn: object) -> News:
        if not (isinstance(action, str) and turn in range(self._clicked, self.turn + 1)):
            return {}
        if turn in range(self._since, self.turn + 1) or action in _LEAVING:
            return self.press(action, value)
        if turn in range(self._overtaken):
            raise OhHellError(_OVERTAKEN)
        return {}

    def _sync(self, store: Store, value: object) -> News:
        """Take a step in squaring the store with the browser's copy, or in grading its rounds."""
        news: News = {}
        match value:
            case {"meet": list(keys)}:
                news["wanted"] = store.meet([key for key in keys if isinstance(key, str)])
            case {"take": dict(texts)}:
                store.profile.take({key: str(text) for key, text in texts.items()})
            case {"tidy": list(keys), "versions": dict(versions)}:
                store.tidy([key for key in keys if isinstance(key, str)])
                store.kept.offer({key: n for key, n in versions.items() if isinstance(n, int)})
            case _:
                store.refresh()
        if value == IDLE:
            store.add(*store.profile.grader.step(store.record, time.time()))
        has_news, since = self._hear_store(), self._since
        if self._redraw() and has_news:
            self._overtaken = self.turn
        elif value == IDLE:
            self._since = since
        if store.kept.is_overruled:
            store.notice, store.kept.is_overruled = _OVERTAKEN, False
        return news

    def _standing(self) -> object:
        return self.store and (self.store.profile.id, self.store.kept.changes)

    def _hear_store(self) -> bool:
        """Pass on what has changed elsewhere. Say whether the learner or any kept thing has."""
        self.activity = clicked(self.activity, _click(Signal.REFRESH)).state
        if self._heard == self._standing():
            return False
        self.activity = clicked(self.activity, _click(Signal.KEPT)).state
        self._heard = self._standing()
        return True

    def _redraw(self) -> bool:
        """Send the scene if it looks different. Say whether that voids a click on its way here."""
        before, since, scene = self._still, self._since, self.activity.scene()
        if scene != before:
            self._show(self.activity, scene)
        if {**scene, "nav": []} == {**before, "nav": []}:
            self._since = since
        return self._since != since

    def _show(self, activity: Activity, scene: Scene, effects: Iterable[Effect] = ()) -> None:
        self.activity, self._still, self.scene = activity, scene, _moving(scene, effects)
        self._since = self.turn = self.turn + 1

    def _news_of_record(self) -> News:
        if (store := self.store) is None:
            return {}
        record: RecordNews = {
            "playing": store.profile.id,
            "name": store.profile.name,
            "goes": store.record.goes,
            "kinds": sorted(store.kept.kinds),
            "notice": store.notice,
            "warning": store.warning(),
            "behind": store.is_behind,
            "in_file": store.file is not None,
            "has_work": bool(store.profile.grader.waiting(store.record)),
        }
        news = News(record=record, changes=store.for_browser(), kept=store.kept.for_browser())
        switched, self._has_switched, store.notice = self._has_switched, False, ""
        return {**news, "switched": True} if switched else news


def is_idle(message: Mapping[str, object]) -> bool:
    """Whether it asks only for work that can wait. A host may answer with no news, for "later"."""
    return (message.get("action"), message.get("value")) == ("sync", IDLE)


def _click(action: str, value: object = None) -> Click:
    return Click(action, value, time.time(), fresh_seed())


def _moving(scene: Scene, effects: Iterable[Effect]) -> Scene:
    """The scene as it goes out this once, with the moments that lead up to its table."""
    for frames, prefix in (each for each in effects if isinstance(each, Animate)):
        if not prefix:
            scene = {**scene, "lead_up": list(frames)}
        elif cells := list(scene.get("cells", ())):
            for place, cell in enumerate(cells):
                if cell.get("prefix") == prefix:
                    cells[place] = {**cell, "scene": _moving(cell["scene"], [Animate(frames)])}
            scene = {**scene, "cells": cells}
    return scene
