"""A page's WebSocket, and the limits on what it may send. `_web/room/room.js` is the other end."""

import asyncio
import json
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from tornado.websocket import WebSocketClosedError, WebSocketHandler

from ..._session import Session
from .admission import TEACHER
from .door import Doorkeeper, RateLimit
from .tabs import Goodbye, Tab, Tabs

Begin = Callable[[str, bool], Session]
"""Makes a session, given a device's token and whether it is a teacher's."""
MOST_BYTES = 2**20 + 4096
"""In one message: a piece of a large value, or a value that is one piece long and its click."""
MOST_PIECES = 48
MESSAGES_AT_ONCE, MESSAGES_PER_SECOND = 60, 20
SILENT_SECONDS = 30
_LEAVING = (1000, 1001)  # A browser closes a socket so when its page goes.


class PageSocket(WebSocketHandler):
    """Tornado refuses a page from another origin, and reads no message while one is in hand.

    Compression stays off, since Safari is reported to drop a connection that has it.
    """

    def initialize(self, keeper: Doorkeeper, tabs: Tabs, begin: Begin) -> None:
        self._keeper, self._tabs, self._begin = keeper, tabs, begin
        self._tab: Tab | None = None
        self._pieces: list[bytes] = []
        self._limit = RateLimit(MESSAGES_AT_ONCE, MESSAGES_PER_SECOND)
        self._silence = 0

    async def open(self, *_args: str, **_kwargs: str) -> None:
        self.set_nodelay(True)
        token = self._keeper.token(self.request)
        is_teacher = self._keeper.role(self.request) == TEACHER
        if id := self.get_query_argument("tab", ""):
            self._tab = self._tabs.resume(id, token, self)
        else:
            self._tab = self._tabs.add(token, self)
        if (tab := self._tab) is None:
            return self.close(Goodbye.GONE if id else Goodbye.FULL)
        if not id:
            await tab.start(lambda: self._begin(token, is_teacher))
        return await tab.greet()

    async def on_message(self, message: str | bytes) -> None:
        await asyncio.sleep(self._limit.wait(time.monotonic()))
        self._limit.spend(time.monotonic())
        self._silence = 0
        if (tab := self._own_tab) is None:
            return
        if isinstance(message, bytes) and len(self._pieces) < MOST_PIECES:
            self._pieces.append(message)
        elif isinstance(message, str) and (click := _read(message)):
            pieces, self._pieces = self._pieces, []
            await tab.answer(click, pieces)
        else:
            self._tabs.end(tab, Goodbye.MALFORMED)

    def on_pong(self, data: bytes) -> None:
        self._silence = 0

    def on_close(self) -> None:
        if tab := self._own_tab:
            self._tabs.drop(tab)
            if self.close_code in _LEAVING:
                self._tabs.end(tab)
        self._tab, self._pieces = None, []

    def say(self, text: str) -> "asyncio.Future[None] | None":
        """Send a message, unless the socket has closed."""
        with suppress(WebSocketClosedError):
            sending = self.write_message(text)
            sending.add_done_callback(lambda sent: sent.cancelled() or sent.exception())
            return sending
        return None

    def beat(self, seconds: int) -> bool:
        """A browser answers a ping by itself, but its page can hear only a message."""
        self._silence = 0 if self._tab and self._tab.is_busy else self._silence + seconds
        self.say("{}")
        with suppress(WebSocketClosedError):
            self.ping()
        return self._silence <= SILENT_SECONDS

    @property
    def _own_tab(self) -> Tab | None:
        """None once the tab has ended, or has come back by another socket."""
        return self._tab if self._tab and self._tab.line is self else None


def _read(text: str) -> dict[str, Any] | None:
    """None if no page of ours would have sent it."""
    with suppress(ValueError, RecursionError):
        match json.loads(text):
            case {"id": str(), **rest} as message if "piece" not in rest:
                return dict(message)
    return None
