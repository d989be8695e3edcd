"""A room's open pages: how many there may be, how long each is kept, and who hears what news.

Each page's session does its work on a thread, which waits for `pool.py` to do the heavy parts.
All are daemons, so none keeps Ctrl-C waiting. A page's line to the browser is a WebSocket, and
`_web/room/room.js` is the other end.
"""

from __future__ import annotations

import asyncio
import json
import logging
import secrets
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from enum import IntEnum
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeVar

from tornado.websocket import WebSocketClosedError, WebSocketHandler

from ..._engine.heavy import ELSEWHERE
from ..._session import Session, is_idle
from .admission import TEACHER
from .door import Doorkeeper, RateLimit
from .pool import Errand, Pool

Topics = frozenset[str]
Begin = Callable[[str, bool], Session]
"""Makes a session, given a device's token and whether it is a teacher's."""
Attendance = Callable[[str, frozenset[str]], None]
_Answer = TypeVar("_Answer")
_LONGEST_REST = 1.0
_log = logging.getLogger(__name__)
DROPPED_SECONDS = 15 * 60
"""How long a page that has lost its connection can resume, unless its place is needed."""
IDLE_SECONDS = 3 * 3600
MOST_BYTES = 2**20 + 4096
"""In one message: a piece of a large value, or a value that is one piece long and its click."""
MOST_PIECES = 48
MESSAGES_AT_ONCE, MESSAGES_PER_SECOND = 60, 20
MOST_IN_HAND = 8
"""A page's unanswered messages. The next is not read until one of them has its answer."""
SILENT_SECONDS = 30
WAITING = "The room is busy, so you are in a queue. There is no need to press again."
_NOTICE_SECONDS = 0.5
_LEAVING = (1000, 1001)  # A browser closes a socket so when its page goes.


class Tab:
    """It does one job at a time, and outlasts its line. All but the jobs run on the event loop."""

    def __init__(self, token: str, threads: Threads, on_change: Callable[[Topics], None]) -> None:
        self.id, self.token = secrets.token_hex(16), token
        self.line: PageSocket | None = None
        self.topics = Topics()
        """What its scene follows, while it has a line."""
        self.idle_seconds = self.dropped_seconds = 0
        self._threads, self._on_change = threads, on_change
        self._session: Session
        self._turn = asyncio.Lock()
        self._last: dict[str, str] = {}  # The last reply, by its message's id.
        self._has_news = False
        self.has_ended = False
        self.cancelled: deque[str] = deque(maxlen=MOST_IN_HAND)
        """The ids of the last messages that its page has taken back."""
        self._catching_up: asyncio.Task[None] | None = None

    @property
    def is_busy(self) -> bool:
        """Whether a job is running."""
        return self._turn.locked()

    async def start(self, begin: Callable[[], Session]) -> None:
        """Make its session."""
        self._session = await self._run(begin)

    async def greet(self) -> None:
        """Tell a new line where things stand."""
        session = self._session
        await self._tell(
            lambda: json.dumps({"tab": self.id, "scene": session.scene, "turn": session.turn})
        )

    async def answer(self, message: dict[str, Any], pieces: Sequence[bytes]) -> None:
        """Act on a message, and reply by whichever line the tab has by then."""
        self.idle_seconds = 0
        if self._threads.running and is_idle(message):
            # Work that can wait is done only in a lull, so a click is behind one step at most.
            if self.line:
                self.line.say(json.dumps({"reply_to": message["id"], "turn": 0}))
            return
        notices = asyncio.create_task(self._tell_of_queue())
        try:
            await self._tell(lambda: self._reply(message, pieces))
        finally:
            notices.cancel()

    def hear_news(self) -> None:
        """Redraw the scene soon. News that comes in the meantime is taken together."""
        self._has_news = True
        if self.topics and not self._catching_up:
            self._catching_up = asyncio.create_task(self._catch_up())

    def follow(self) -> None:
        """Join and leave topics, now that the scene or the line has changed."""
        before = self.topics
        self.topics = Topics(self._session.scene.get("follows", ()) if self.line else ())
        if self.topics != before:
            self._on_change(self.topics ^ before)
            self.hear_news()  # There may have been some since it last read the room.

    async def _tell(self, job: Callable[[], str]) -> None:
        text = await self._run(job)
        sending = self.line.say(text) if self.line else None
        self.follow()
        if sending:
            await asyncio.wait([sending])  # A browser that does not read is not read either.

    async def _tell_of_queue(self) -> None:
        """It is repeated, so that the page knows that it has not been forgotten."""
        while True:
            await asyncio.sleep(_NOTICE_SECONDS)
            if self.line and self.is_busy and self._threads.pool.waiting:
                self.line.say(json.dumps({"turn": 0, "wait": WAITING}))
                await asyncio.sleep(SILENT_SECONDS / 3)

    def _reply(self, message: dict[str, Any], pieces: Sequence[bytes]) -> str:
        # After a drop, the page sends again what it has had no answer to.
        if (id := message["id"]) not in self._last:
            self._session.answer({"id": id, "piece": True}, pieces)
            ELSEWHERE.set(partial(self._threads.pool.run, Errand(self.id)))  # For this thread.
            reply = self._session.answer(
                message, (), lambda: self.has_ended or id in self.cancelled
            )
            self._last = {id: json.dumps(reply)}
        return self._last[id]

    async def _catch_up(self) -> None:
        def news() -> str:
            reply = self._session.catch_up() if "follows" in self._session.scene else None
            return json.dumps(reply) if reply else ""

        try:
            while self._has_news and self.line:
                self._has_news, began = False, time.monotonic()
                if (text := await self._run(news)) and self.line:
                    self.line.say(text)
                    self.follow()
                # A scene that is slow to draw must not take the processor from everyone's clicks.
                await asyncio.sleep(min(3 * (time.monotonic() - began), _LONGEST_REST))
        except Exception:
            _log.exception("A page could not be brought up to date")
        finally:
            self._catching_up = None

    async def _run(self, job: Callable[[], _Answer]) -> _Answer:
        async with self._turn:
            return await self._threads.run(job)


class Goodbye(IntEnum):
    """Why the server closes a socket."""

    MALFORMED = 4400
    IDLE = 4408
    SILENT = 4409
    GONE = 4410
    FULL = 4503


class Tabs:
    """Nothing here waits, so the limit holds however many arrive together."""

    def __init__(self, most: int, threads: Threads, note_present: Attendance) -> None:
        self._most, self._threads, self._note_present = most, threads, note_present
        self._open: dict[str, Tab] = {}

    def add(self, token: str, line: PageSocket) -> Tab | None:
        """A new tab. In a full room it takes the place of the one that was dropped longest ago."""
        if len(self._open) >= self._most:
            dropped = [tab for tab in self._open.values() if not (tab.line or tab.is_busy)]
            if not dropped:
                return None
            self.end(max(dropped, key=lambda tab: tab.dropped_seconds))
        tab = Tab(token, self._threads, self._count)
        self._open[tab.id], tab.line = tab, line
        return tab

    def resume(self, id: str, token: str, line: PageSocket) -> Tab | None:
        """Give a tab a new line. Another device's tab looks like one that has gone."""
        tab = self._open.get(id)
        if tab is None or tab.token != token:
            return None
        old, tab.line, tab.dropped_seconds = tab.line, line, 0
        if old:
            old.close(Goodbye.SILENT)
        return tab

    def drop(self, tab: Tab, why: Goodbye = Goodbye.SILENT) -> None:
        """Hang up on a tab, and keep it."""
        line, tab.line = tab.line, None
        tab.follow()
        if line:
            line.close(why)

    def end(self, tab: Tab, why: Goodbye = Goodbye.GONE) -> None:
        """Hang up on a tab, forget it, and drop any work that it is waiting for."""
        tab.has_ended = True
        self._open.pop(tab.id, None)
        self.drop(tab, why)

    def announce(self, topic: str) -> None:
        """Pass news on to those who follow it."""
        for tab in self._followers(topic):
            tab.hear_news()

    def tick(self, seconds: int) -> None:
        """Let time pass. Any that the server spends asleep is not held against anyone."""
        for tab in list(self._open.values()):
            tab.idle_seconds += seconds
            tab.dropped_seconds += 0 if tab.line else seconds
            if tab.idle_seconds >= IDLE_SECONDS or tab.dropped_seconds >= DROPPED_SECONDS:
                self.end(tab, Goodbye.IDLE)
            elif tab.line and not tab.line.beat(seconds):
                self.drop(tab)

    def _followers(self, topic: str) -> list[Tab]:
        return [tab for tab in self._open.values() if topic in tab.topics]

    def _count(self, topics: Topics) -> None:
        """Tell the room which devices now follow each of these."""
        for topic in topics:
            self._note_present(topic, frozenset(tab.token for tab in self._followers(topic)))


class PageSocket(WebSocketHandler):
    """Tornado refuses a page from another origin. A cancel or a goodbye is heard during a click.

    Compression stays off, since Safari is reported to drop a connection that has it.
    """

    def initialize(self, keeper: Doorkeeper, tabs: Tabs, begin: Begin) -> None:
        self._keeper, self._tabs, self._begin = keeper, tabs, begin
        self._tab: Tab | None = None
        self._pieces: list[bytes] = []
        self._limit = RateLimit(MESSAGES_AT_ONCE, MESSAGES_PER_SECOND)
        self._silence = 0
        self._in_hand: list[asyncio.Task[None]] = []

    async def open(self, *_args: str, **_kwargs: str) -> None:
        self.set_nodelay(True)
        token = self._keeper.token(self.request)
        is_teacher = self._keeper.role(self.request) == TEACHER
        id = self.get_query_argument("tab", "")
        self._tab = self._tabs.resume(id, token, self) if id else self._tabs.add(token, self)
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
            if "cancel" in click:
                tab.cancelled.append(click["id"])
                return
            pieces, self._pieces = self._pieces, []
            self._in_hand = earlier = [each for each in self._in_hand if not each.done()]
            self._in_hand.append(asyncio.create_task(self._answer(click, pieces, earlier[-1:])))
            if pieces or len(self._in_hand) >= MOST_IN_HAND:
                await self._in_hand[-1]
        else:
            self._tabs.end(tab, Goodbye.MALFORMED)

    async def _answer(
        self, click: dict[str, Any], pieces: Sequence[bytes], earlier: list[asyncio.Task[None]]
    ) -> None:
        """In its turn, unless the line has gone by then. A page that resumes sends it again."""
        try:
            for task in earlier:
                await task
            if tab := self._own_tab:
                await tab.answer(click, pieces)
        except Exception:
            _log.exception("A message could not be answered")
            self.close(Goodbye.MALFORMED)

    def on_pong(self, data: bytes) -> None:
        self._silence = 0

    def on_close(self) -> None:
        if (tab := self._own_tab) and self.close_code in _LEAVING:
            self._tabs.end(tab)
        elif tab:
            self._tabs.drop(tab)
        self._tab, self._pieces = None, []

    def say(self, text: str) -> asyncio.Future[None] | None:
        """Send a message, unless the socket has closed."""
        with suppress(WebSocketClosedError):
            sending = self.write_message(text)
            sending.add_done_callback(lambda sent: sent.cancelled() or sent.exception())
            return sending
        return None

    def beat(self, seconds: int) -> bool:
        """Give a sign of life, and say whether the browser has lately given one."""
        self._silence = 0 if self._tab and self._tab.is_busy else self._silence + seconds
        self.say("{}")  # A browser answers a ping by itself, but its page can hear only a message.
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


class Threads:
    """One for each job that somebody is waiting for, and one for all the chores."""

    def __init__(self, pool: Pool | None = None) -> None:
        self.pool = pool or Pool()
        self.running = 0
        """How many jobs there are now."""
        self._chores: SimpleQueue[Callable[[], object]] = SimpleQueue()
        threading.Thread(target=self._do_chores, daemon=True).start()

    async def run(self, job: Callable[[], _Answer]) -> _Answer:
        """Start a job at once. A fixed few threads could all be taken by slow ones."""
        outcome: Future[_Answer] = Future()

        def work() -> None:
            if outcome.set_running_or_notify_cancel():
                try:
                    outcome.set_result(job())
                except Exception as error:
                    outcome.set_exception(error)

        threading.Thread(target=work, daemon=True).start()
        self.running += 1
        try:
            return await asyncio.wrap_future(outcome)
        finally:
            self.running -= 1

    def defer(self, chore: Callable[[], object]) -> None:
        """Do something that nobody is waiting for, after the chores before it."""
        self._chores.put(chore)

    def finish(self, seconds: float) -> bool:
        """Wait a while for the chores, and say whether they are done."""
        done = threading.Event()
        self.defer(done.set)
        return done.wait(seconds)

    def _do_chores(self) -> None:
        while True:
            try:
                self._chores.get()()
            except Exception:
                _log.exception("A chore failed")
