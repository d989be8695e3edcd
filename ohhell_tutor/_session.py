"""One learner's conversation with the tutor: a message in, and a reply with the scene out.

A host carries the messages. Nothing here knows of Jupyter, and sessions share nothing unless
they are handed the same store. `_web/host/connection.js` is the other end.
"""

import json
import logging
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from ._engine.errors import OhHellError
from ._progress.profiles import GUEST, read_name
from ._progress.store.store import Store
from ._scene.clicks import Click, Signal, fresh_seed
from ._scene.scene import Activity, Scene

Reply = dict[str, Any]
"""`reply_to`, `turn` and `problem`, and then whichever of `scene`, `download`, `record`,
`changes`, `wanted` and `switched` there is news of."""

_log = logging.getLogger(__name__)


class Session:
    """An activity, and the store that it was started with if it keeps a record."""

    def __init__(self, activity: Activity, store: Store | None = None) -> None:
        self.activity, self.store = activity, store
        self.scene = activity.scene()
        self.scene.pop("download", None)
        self.turn = 0
        """Counts the scenes shown."""
        self._since = 0
        """A click made on a scene before this one is ignored."""
        self._left: str | None = None
        """Who was playing before a switch that the page has yet to hear of."""
        self._pieces: dict[str, list[bytes | memoryview]] = {}

    def answer(self, message: object, pieces: Iterable[bytes | memoryview] = ()) -> Reply | None:
        """Act on a message from the page. A large value comes ahead in pieces, unanswered."""
        fields = message if isinstance(message, dict) else {}
        id, turn = fields.get("id"), self.turn
        if "piece" in fields:
            self._pieces.setdefault(str(id), []).extend(pieces)
            return None
        reply: Reply = {"reply_to": id, "problem": None}
        try:
            if sent := self._pieces.pop(str(id), None):
                fields = {**fields, "value": json.loads(b"".join(sent))}
            reply |= self._take(fields)
        except OhHellError as error:
            reply["problem"] = {"kind": "refused", "text": str(error)}
        except KeyboardInterrupt:
            text = "Python was interrupted, so nothing changed."
            reply["problem"] = {"kind": "refused", "text": text}
        except Exception as error:
            _log.exception("The click %r failed", fields.get("action"))
            reply["problem"] = {"kind": "fault", "text": f"{type(error).__name__}: {error}"}
        if self.turn != turn:
            reply["scene"] = self.scene
        return {**reply, **self._news_of_record(), "turn": self.turn}

    def press(self, action: str, value: object = None) -> Reply:
        """Make a click now. If what follows cannot be drawn, the present scene stays."""
        if self.store:
            self.store.refresh()
            self.activity = self.activity.after(_click(Signal.REFRESH))
        before = self.store and self.store.record
        following = self.activity.after(_click(action, value))
        now = self.store and self.store.record
        if following is self.activity and now is before:
            return {}
        scene = following.scene()
        # A file goes out with the reply to its click. In the scene, every new view would save it.
        news: Reply = {"download": scene.pop("download")} if "download" in scene else {}
        if before and now and now.profile != before.profile:
            news["switched"], self._left = True, before.profile
        self._show(following, scene)
        return news

    def catch_up(self) -> Reply | None:
        """Let the activity hear a room's news. Give what the page must be told, if anything."""
        before, since = self.scene, self._since
        activity = self.activity.after(_click(Signal.NEWS))
        scene, news = activity.scene(), self._news_of_record()
        self.activity = activity
        if _at_rest(scene) == _at_rest(before):
            return {**news, "turn": self.turn} if news.get("changes") else None
        scene.pop("download", None)
        self._show(activity, scene)
        # Another player's move must not void a click, but a new round or question must.
        if all(scene.get(part) == before.get(part) for part in ("title", "subtitle")):
            self._since = since
        return {**news, "scene": scene, "turn": self.turn}

    def _take(self, message: dict[str, Any]) -> Reply:
        action, value = message.get("action"), message.get("value")
        # Each tab says whose it is, so a choice made in another tab never takes its work.
        learner = message.get("learner")
        if self.store and isinstance(learner, str) and learner != self._left:
            self._left = None
            with suppress(OhHellError):
                self.store.choose(read_name(learner or GUEST))
        if action == "sync" and self.store:
            return self._sync(self.store, value)
        turns = range(self._since, self.turn + 1)
        is_current = isinstance(action, str) and message.get("turn") in turns
        return self.press(str(action), value) if is_current else {}

    def _sync(self, store: Store, value: object) -> Reply:
        """Take a step in squaring the store with the browser's copy."""
        news: Reply = {}
        match value:
            case {"meet": list(keys)}:
                news["wanted"] = store.meet([key for key in keys if isinstance(key, str)])
            case {"take": dict(texts)}:
                store.take({key: str(text) for key, text in texts.items()})
            case {"tidy": list(keys)}:
                store.tidy([key for key in keys if isinstance(key, str)])
        self.activity = self.activity.after(_click(Signal.REFRESH))
        # A new scene voids any click on its way here, so send one only if it looks different.
        if (scene := _at_rest(self.activity.scene())) != _at_rest(self.scene):
            self._show(self.activity, scene)
        return news

    def _show(self, activity: Activity, scene: Scene) -> None:
        self.activity, self.scene, self.turn = activity, scene, self.turn + 1
        self._since = self.turn

    def _news_of_record(self) -> Reply:
        if (store := self.store) is None:
            return {}
        record = {
            "playing": store.record.profile,
            "warning": store.warning(),
            "behind": store.is_behind,
            "in_file": store.file is not None,
        }
        return {"record": record, "changes": store.for_browser()}


def _click(action: str, value: object = None) -> Click:
    return Click(action, value, time.time(), fresh_seed())


def _at_rest(scene: Scene) -> Scene:
    """Without what happens only once."""
    still = scene.copy()
    still.pop("download", None)
    still.pop("lead_up", None)
    return still
