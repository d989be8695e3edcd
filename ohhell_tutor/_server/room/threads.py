"""The threads that do a room's work. All are daemons, so no search keeps Ctrl-C waiting."""

import asyncio
import itertools
import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from typing import TypeVar

from ..._coach.estimate.outlook import SAMPLING_TURN

_Answer = TypeVar("_Answer")
_CHORES = "chores"
_log = logging.getLogger(__name__)


class Threads:
    """One for each job that somebody is waiting for, and one for all the chores."""

    def __init__(self) -> None:
        self._samplers = _Queue()
        self._chores: SimpleQueue[Callable[[], object]] = SimpleQueue()
        threading.Thread(target=self._do_chores, name=_CHORES, daemon=True).start()

    async def run(self, job: Callable[[], _Answer]) -> _Answer:
        """Start a job at once. A pool's threads could all be taken by slow ones."""
        outcome: Future[_Answer] = Future()

        def work() -> None:
            SAMPLING_TURN.set(self._samplers)
            if outcome.set_running_or_notify_cancel():
                try:
                    outcome.set_result(job())
                except Exception as error:
                    outcome.set_exception(error)

        threading.Thread(target=work, daemon=True).start()
        return await asyncio.wrap_future(outcome)

    def defer(self, chore: Callable[[], object]) -> None:
        """Do something that nobody is waiting for, after the chores before it."""
        self._chores.put(chore)

    def finish(self, seconds: float) -> bool:
        """Wait a while for the chores, and say whether they are done."""
        done = threading.Event()
        self.defer(done.set)
        return done.wait(seconds)

    def _do_chores(self) -> None:
        SAMPLING_TURN.set(self._samplers)
        while True:
            try:
                self._chores.get()()
            except Exception:
                _log.exception("A chore failed")


class _Queue:
    """A lock that goes to whoever asked first, except that a chore waits for every click."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._numbers = itertools.count()
        self._waiting: set[tuple[bool, int]] = set()
        self._is_held = False

    def __enter__(self) -> None:
        is_chore = threading.current_thread().name == _CHORES
        with self._changed:
            self._waiting.add(ticket := (is_chore, next(self._numbers)))
            self._changed.wait_for(lambda: not self._is_held and ticket == min(self._waiting))
            self._waiting.remove(ticket)
            self._is_held = True

    def __exit__(self, *_error: object) -> None:
        with self._changed:
            self._is_held = False
            self._changed.notify_all()
