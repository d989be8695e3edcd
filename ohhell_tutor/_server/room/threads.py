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
_CLICK, _CHORE = 0, 1
_log = logging.getLogger(__name__)


class Threads:
    """One for each job that somebody is waiting for, and one for all the chores."""

    def __init__(self) -> None:
        self._samplers = _Queue()
        self._chores: SimpleQueue[Callable[[], object]] = SimpleQueue()
        threading.Thread(target=self._do_chores, daemon=True).start()

    async def run(self, job: Callable[[], _Answer]) -> _Answer:
        """Start a job at once. A pool's threads could all be taken by slow ones."""
        outcome: Future[_Answer] = Future()

        def work() -> None:
            SAMPLING_TURN.set(_QueuePlace(self._samplers, _CLICK))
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
        SAMPLING_TURN.set(_QueuePlace(self._samplers, _CHORE))
        while True:
            try:
                self._chores.get()()
            except Exception:
                _log.exception("A chore failed")


class _Queue:
    """A lock that goes to the lowest rank, and within a rank to whoever asked first."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._numbers = itertools.count()
        self._waiting: set[tuple[int, int]] = set()
        self._is_held = False

    def take(self, rank: int) -> None:
        with self._changed:
            self._waiting.add(ticket := (rank, next(self._numbers)))
            self._changed.wait_for(lambda: not self._is_held and ticket == min(self._waiting))
            self._waiting.remove(ticket)
            self._is_held = True

    def give_back(self) -> None:
        with self._changed:
            self._is_held = False
            self._changed.notify_all()


class _QueuePlace:
    def __init__(self, queue: _Queue, rank: int) -> None:
        self._queue, self._rank = queue, rank

    def __enter__(self) -> None:
        self._queue.take(self._rank)

    def __exit__(self, *_error: object) -> None:
        self._queue.give_back()
