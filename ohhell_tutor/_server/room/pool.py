"""Where a room's heavy work is done: a few processes, the queue for them, and their last answers.

A click's thread waits here. Sessions, records and tables never leave the room's own process.
"""

import os
import pickle
import threading
import time
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from ..._engine.cancelling import Cancelled, check_cancelled
from .worker import UNABLE, Worker

MOST_WORKERS = 4
WAITING_PER_WORKER = 50
KEPT_BYTES = 20_000_000
FULL = "The room is very busy, so that was not done. Nothing is lost: please try again in a moment."
DIED = "The room could not finish that. Nothing is lost: please try again."
_GLANCE_SECONDS = 0.1
_GIVING_WAY = 30
"""For each second that its kind of work takes, a job lets quicker ones by for this many."""


@dataclass(slots=True)
class Errand:
    """One click, which may need several jobs. They all keep its place in the queue."""

    tab: str
    began: float = field(default_factory=time.monotonic)
    is_admitted: bool = False
    """Once it is, a full queue does not stop it half-way."""


@dataclass(slots=True, eq=False)
class _Job:
    errand: Errand
    kind: str
    order: bytes
    done: threading.Event = field(default_factory=threading.Event)
    worker: Worker | None = None
    answer: bytes | None = None


class _Kept(NamedTuple):
    answer: bytes
    tabs: set[str]
    """Those that have had it. One that asks again may want a search to go further."""


class Pool:
    """A process starts when it is first needed, or at `warm_up`."""

    def __init__(self, size: int = 0, most_waiting: int = 0) -> None:
        self.workers = [Worker() for _ in range(size or min(os.cpu_count() or 1, MOST_WORKERS))]
        self.waiting: list[_Job] = []
        self._most_waiting = most_waiting or WAITING_PER_WORKER * len(self.workers)
        self._changed = threading.Condition()
        self._seconds: dict[str, float] = {}  # What each kind of job has lately taken.
        self._kept: dict[bytes, _Kept] = {}
        for worker in self.workers:
            threading.Thread(target=self._tend, args=(worker,), daemon=True).start()

    def warm_up(self) -> None:
        """Start any process that is missing, so that no learner waits for it to load."""
        with self._changed:
            for worker in self.workers:
                worker.start()

    def run(self, errand: Errand, work: partial[Any]) -> Any:
        """Wait for the result. What cannot cross to a process is done here, on this thread."""
        try:
            job = _Job(errand, work.func.__qualname__, pickle.dumps(work))
        except Exception:  # It holds something of a teacher's, whose pickling may raise anything.
            return work()
        try:
            self._admit(job)
            while not job.done.wait(_GLANCE_SECONDS):
                check_cancelled()
        finally:
            self._withdraw(job)
        if job.answer is None:
            raise Cancelled(DIED)
        return work() if job.answer == UNABLE else pickle.loads(job.answer)

    def _admit(self, job: _Job) -> None:
        check_cancelled()
        with self._changed:
            if self._is_answered(job):
                return
            if len(self.waiting) >= self._most_waiting and not job.errand.is_admitted:
                raise Cancelled(FULL)
            job.errand.is_admitted = True
            self.waiting.append(job)
            self._changed.notify()

    def _withdraw(self, job: _Job) -> None:
        with self._changed:
            if job in self.waiting:
                self.waiting.remove(job)
            elif job.worker:
                job.worker.stop()

    def _tend(self, worker: Worker) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self.waiting)
                self.waiting.remove(job := min(self.waiting, key=self._due))
                worker.start()
                job.worker = worker
            began = time.monotonic()
            answer = worker.ask(job.order)
            with self._changed:
                job.worker, job.answer = None, answer
                job.done.set()
                if answer:
                    took = time.monotonic() - began
                    self._seconds[job.kind] = (self._seconds.get(job.kind, took) + took) / 2
                    self._keep(job, answer)

    def _due(self, job: _Job) -> float:
        return job.errand.began + _GIVING_WAY * self._seconds.get(job.kind, 0)

    def _keep(self, job: _Job, answer: bytes) -> None:
        """A class often asks one question, so this answers all who wait with the same."""
        tabs = earlier.tabs if (earlier := self._kept.pop(job.order, None)) else set()
        self._kept[job.order] = _Kept(answer, tabs | {job.errand.tab})
        self.waiting[:] = [each for each in self.waiting if not self._is_answered(each)]
        size = sum(len(order) + len(kept.answer) for order, kept in self._kept.items())
        while size > KEPT_BYTES:
            oldest = next(iter(self._kept))
            size -= len(oldest) + len(self._kept.pop(oldest).answer)

    def _is_answered(self, job: _Job) -> bool:
        if (kept := self._kept.get(job.order)) and job.errand.tab not in kept.tabs:
            kept.tabs.add(job.errand.tab)
            job.answer = kept.answer
            job.done.set()
        return job.done.is_set()
