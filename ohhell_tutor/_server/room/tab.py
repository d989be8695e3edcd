"""One open page's session. Its work runs on a thread, so a slow search holds up nobody else."""

import asyncio
import json
import logging
import secrets
import time
from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from ..._session import Session
from .threads import Threads

_Answer = TypeVar("_Answer")
_LONGEST_REST = 1.0
_log = logging.getLogger(__name__)


class MalformedError(Exception):
    """No page of ours would have sent this."""


class Line(Protocol):
    """The connection to a browser."""

    def say(self, text: str) -> "asyncio.Future[None] | None":
        """Send a message, unless the line has closed."""

    def close(self, code: int) -> None:
        """Hang up, with one of the codes that `_web/room/room.js` knows."""


class Tab:
    """It does one job at a time, and outlasts its line. All but the jobs run on the event loop."""

    def __init__(self, token: str, threads: Threads, on_change: "Callable[[Tab], None]") -> None:
        self.id, self.token = secrets.token_hex(16), token
        self.line: Line | None = None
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
