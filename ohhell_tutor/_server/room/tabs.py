"""A room's open pages: how many there may be, how long each is kept, and who hears what news.

Each page's session does its work on a thread, so a slow search holds up nobody else.
"""

import asyncio
import json
import logging
import secrets
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import Protocol, TypeVar

from ..._session import Session
from .threads import Threads

_Answer = TypeVar("_Answer")
_LONGEST_REST = 1.0
_log = logging.getLogger(__name__)
DROPPED_SECONDS = 15 * 60
"""How long a page that has lost its connection can resume, unless its place is needed."""
IDLE_SECONDS = 3 * 3600


class MalformedError(Exception):
    """No page of ours would have sent this."""


class Wire(Protocol):
    """The line to a browser."""

    def say(self, text: str) -> "asyncio.Future[None] | None":
        """Send a message, unless the line has closed."""

    def close(self, code: int) -> None:
        """Hang up, with one of the codes that `_web/room/room.js` knows."""


class Tab:
    """It does one job at a time, and outlasts its line. All but the jobs run on the event loop."""

    def __init__(self, token: str, threads: Threads, on_change: "Callable[[Tab], None]") -> None:
        self.id, self.token = secrets.token_hex(16), token
        self.line: Wire | None = None
        self.topics: Sequence[str] = ()
        """What its scene follows."""
        self.idle_seconds = self.dropped_seconds = 0
        self._threads, self._on_change = threads, on_change
        self._session: Session
        self._turn = asyncio.Lock()
        self._last: tuple[object, str] | None = None
        self._has_news = False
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

        def greeting() -> str:
            session = self._session
            return json.dumps({"tab": self.id, "scene": session.scene, "turn": session.turn})

        await self._tell(greeting)
        self.hear_news()  # It had none while it was cut off.

    async def answer(self, text: str, pieces: Sequence[bytes]) -> None:
        """Act on a message, and reply by whichever line the tab has by then."""
        self.idle_seconds = 0
        await self._tell(lambda: self._reply(text, pieces))

    def hear_news(self) -> None:
        """Redraw the scene soon. News that comes in the meantime is taken together."""
        self._has_news = True
        if self.line and self.topics and not self._catching_up:
            self._catching_up = asyncio.create_task(self._catch_up())

    async def _tell(self, job: Callable[[], str]) -> None:
        text = await self._run(job)
        sending = self.line.say(text) if self.line else None
        self._follow()
        if sending:
            await asyncio.wait([sending])  # A browser that does not read is not read either.

    def _reply(self, text: str, pieces: Sequence[bytes]) -> str:
        try:
            message = json.loads(text)
        except (ValueError, RecursionError):
            raise MalformedError from None
        if not (isinstance(message, dict) and isinstance(id := message.get("id"), str)):
            raise MalformedError
        if "piece" in message:
            raise MalformedError
        # After a drop, the page sends again what it has had no answer to.
        if not (self._last and self._last[0] == id):
            self._session.answer({"id": id, "piece": True}, pieces)
            self._last = id, json.dumps(self._session.answer(message))
        return self._last[1]

    async def _catch_up(self) -> None:
        def news() -> str:
            reply = self._session.catch_up() if "follows" in self._session.scene else None
            return json.dumps(reply) if reply else ""

        try:
            while self._has_news and self.line:
                self._has_news, began = False, time.monotonic()
                if (text := await self._run(news)) and self.line:
                    self.line.say(text)
                    self._follow()
                # A scene that is slow to draw must not take the processor from everyone's clicks.
                await asyncio.sleep(min(3 * (time.monotonic() - began), _LONGEST_REST))
        except Exception:
            _log.exception("A page could not be brought up to date")
        finally:
            self._catching_up = None

    def _follow(self) -> None:
        before, self.topics = self.topics, self._session.scene.get("follows", ())
        self._on_change(self)
        if self.topics != before:
            self.hear_news()  # There may have been some since the job read the room.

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

    def __init__(
        self, most: int, threads: Threads, note_present: Callable[[str, frozenset[str]], None]
    ) -> None:
        self._most, self._threads, self._note_present = most, threads, note_present
        self._open: dict[str, Tab] = {}
        self._followed: dict[Tab, frozenset[str]] = {}
        self._followers: defaultdict[str, set[Tab]] = defaultdict(set)

    def __len__(self) -> int:
        return len(self._open)

    def add(self, token: str, line: Wire) -> Tab | None:
        """A new tab. In a full room it takes the place of the one that was dropped longest ago."""
        if len(self._open) >= self._most:
            dropped = [tab for tab in self._open.values() if not (tab.line or tab.is_busy)]
            if not dropped:
                return None
            self.end(max(dropped, key=lambda tab: tab.dropped_seconds))
        tab = Tab(token, self._threads, self._refile)
        self._open[tab.id], tab.line = tab, line
        return tab

    def resume(self, id: str, token: str, line: Wire) -> Tab | None:
        """Give a tab a new line. Another device's tab looks like one that has gone."""
        tab = self._open.get(id)
        if tab is None or tab.token != token:
            return None
        old, tab.line, tab.dropped_seconds = tab.line, line, 0
        if old:
            old.close(Goodbye.SILENT)
        return tab

    def drop(self, tab: Tab) -> None:
        """Keep a tab whose connection is lost."""
        tab.line = None
        self._refile(tab)

    def end(self, tab: Tab, why: Goodbye = Goodbye.GONE) -> None:
        """Forget a tab."""
        line = tab.line
        self._open.pop(tab.id, None)
        self.drop(tab)
        if line:
            line.close(why)

    def announce(self, topic: str) -> None:
        """Pass news on to those who follow it."""
        for tab in self._followers.get(topic, ()):
            tab.hear_news()

    def tick(self, seconds: int) -> None:
        """Let time pass. Any that the server spends asleep is not held against anyone."""
        for tab in list(self._open.values()):
            tab.idle_seconds += seconds
            tab.dropped_seconds += 0 if tab.line else seconds
            if tab.idle_seconds >= IDLE_SECONDS or tab.dropped_seconds >= DROPPED_SECONDS:
                self.end(tab, Goodbye.IDLE)

    def _refile(self, tab: Tab) -> None:
        before = self._followed.pop(tab, frozenset())
        now = frozenset(tab.topics if tab.line else ())
        if now:
            self._followed[tab] = now
        for topic in before ^ now:
            followers = self._followers[topic]
            followers ^= {tab}
            self._note_present(topic, frozenset(each.token for each in followers))
            if not followers:
                del self._followers[topic]
