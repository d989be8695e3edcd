"""A page's WebSocket, and the limits on what it may send. `_web/room/room.js` is the other end."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from tornado.ioloop import PeriodicCallback
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from ..._session import Session
from .admission import TEACHER
from .door import Doorkeeper, RateLimit
from .tabs import Goodbye, MalformedError, Tab, Tabs

MOST_BYTES = 2**20 + 4096
"""In one message: a piece of a large value, or a value that is one piece long and its click."""
MOST_PIECES = 48
MESSAGES_AT_ONCE, MESSAGES_PER_SECOND = 60, 20
BEAT_SECONDS, SILENT_SECONDS = 5, 30
_LEAVING = (1000, 1001)  # A browser closes a socket so when its page goes.


class PageSocket(WebSocketHandler):
    """Tornado refuses a page from another origin, and reads no message while one is in hand.

    Compression stays off, since Safari is reported to drop a connection that has it.
    """

    def initialize(
        self, keeper: Doorkeeper, tabs: Tabs, begin: Callable[[str, bool], Session]
    ) -> None:
        self._keeper, self._tabs, self._begin = keeper, tabs, begin
        self._tab: Tab | None = None
        self._pieces: list[bytes] = []
        self._limit = RateLimit(MESSAGES_AT_ONCE, MESSAGES_PER_SECOND)
        self._heart: PeriodicCallback | None = None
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
        self._heart = PeriodicCallback(self._beat, 1000 * BEAT_SECONDS)
        self._heart.start()
        if not id:
            await tab.start(lambda: self._begin(token, is_teacher))
        return await tab.greet()

    async def on_message(self, message: str | bytes) -> None:
        await asyncio.sleep(self._limit.wait(time.monotonic()))
        self._limit.spend(time.monotonic())
        self._silence = 0
        if (tab := self._own_tab) is None:
            return
        if isinstance(message, bytes):
            self._pieces.append(message)
            if len(self._pieces) > MOST_PIECES:
                self._tabs.end(tab, Goodbye.MALFORMED)
            return
        pieces, self._pieces = self._pieces, []
        try:
            await tab.answer(message, pieces)
        except MalformedError:
            self._tabs.end(tab, Goodbye.MALFORMED)

    def on_pong(self, data: bytes) -> None:
        self._silence = 0

    def on_close(self) -> None:
        if tab := self._own_tab:
            self._tabs.drop(tab)
            if self.close_code in _LEAVING:
                self._tabs.end(tab)
        if self._heart:
            self._heart.stop()
        self._tab, self._heart, self._pieces = None, None, []

    def say(self, text: str) -> "asyncio.Future[None] | None":
        """Send a message, unless the socket has closed."""
        with suppress(WebSocketClosedError):
            sending = self.write_message(text)
            sending.add_done_callback(lambda sent: sent.cancelled() or sent.exception())
            return sending
        return None

    @property
    def _own_tab(self) -> Tab | None:
        """None once the tab has ended, or has come back by another socket."""
        return self._tab if self._tab and self._tab.line is self else None

    def _beat(self) -> None:
        """A browser answers a ping by itself, but its page can hear only a message."""
        if (tab := self._own_tab) is None:
            return
        self._silence = 0 if tab.is_busy else self._silence + BEAT_SECONDS
        if self._silence > SILENT_SECONDS:
            self._tabs.drop(tab)
            self.close(Goodbye.SILENT)
        elif self.say("{}"):
            self.ping()
