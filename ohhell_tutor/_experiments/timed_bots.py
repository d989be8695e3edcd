"""Bots on the clock. Each has its own process, since nothing less can be stopped in every case."""

import json
import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from math import inf
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from threading import Event, Lock, Thread
from time import monotonic
from typing import Any, TypeVar

from .._coach.bots import Bot, BotFault, SeatedBot
from .._configuration import environment_with
from .._engine.cards import Choice
from .._engine.game import lot
from .._engine.view import View
from .._text.words import counted
from .bot_host import as_sent, load_coach
from .pickling import packed
from .submissions import Submission

LOADING_SECONDS = 10
_STRIKES = 3
_LONGEST_REPLY = 10_000
_HOST = (
    f"import sys; sys.path[:] = sys.argv[1:]; import {as_sent.__module__} as m; m.Host().serve()"
)
# Sets keep one order from run to run, no plot waits in a window, and a bot takes one core.
_VARIABLES = {"PYTHONHASHSEED": "0", "MPLBACKEND": "agg", "OPENBLAS_NUM_THREADS": "1"}
_Choice = TypeVar("_Choice", bound=Choice)


class _Stopped(BotFault):
    """The process overran or died, and is gone."""


@dataclass
class Conduct:
    """What all of an entrant's processes have against it."""

    strikes: int = 0
    why_out: str = ""
    """Once this is set, it forfeits every round unasked."""


class BotProcess:
    """One entrant's process, which starts afresh after an overrun or a crash."""

    def __init__(self, parcel: bytes, places: int, seconds: float, conduct: Conduct) -> None:
        self._parcel, self._places, self._seconds = parcel, places, seconds
        self.conduct = conduct
        self._child: Popen[bytes] | None = None
        self._deadline, self._overran = inf, False
        self._closed, self._lock = Event(), Lock()
        Thread(target=self._keep_time, daemon=True).start()

    def start(self) -> None:
        """Load the bot, or put it out of the match."""
        # -P keeps a learner's random.py off the path, and -B their folder clean.
        command = [sys.executable, "-P", "-B", "-c", _HOST, *(Path(p).absolute() for p in sys.path)]
        with self._lock:
            self._check_open()
            self._overran = False
            self._child = Popen(
                list(map(str, command)),
                stdin=PIPE,
                stdout=PIPE,
                stderr=DEVNULL,
                env=environment_with(**_VARIABLES),
                start_new_session=True,
            )
        try:
            for _ in range(self._places):
                self._ask(max(LOADING_SECONDS, self._seconds), 1, "load", self._parcel)
        except BotFault as fault:
            self._stop()
            self.conduct.why_out = f"did not load: it {fault.args[0]}"

    def choose(self, view: View, count: int, place: int, seed: int) -> int:
        """The index of its choice among the `count` legal ones."""
        if not self._child and not self.conduct.why_out:
            self.start()
        if self.conduct.why_out:
            raise BotFault(self.conduct.why_out)
        try:
            return self._ask(self._seconds, count, "choose", place, seed, as_sent(view))
        except _Stopped:
            self.conduct.strikes += 1
            if self.conduct.strikes >= _STRIKES:
                self.conduct.why_out = f"had to be stopped {_STRIKES} times"
            raise

    def close(self) -> None:
        """End it for good, from any thread."""
        self._closed.set()
        self._stop()

    def _ask(self, seconds: float, count: int, *order: object) -> int:
        child, reply = self._child, None
        if child and child.stdin and child.stdout:
            self._deadline = monotonic() + seconds
            with suppress(OSError, ValueError):  # It has died, or has written nonsense.
                child.stdin.write(pickle.dumps((seconds, *order)))
                child.stdin.flush()
                reply = json.loads(child.stdout.readline(_LONGEST_REPLY))
            self._deadline = inf
        if not self._overran:
            if type(reply) is int and 0 <= reply < count:
                return reply
            if isinstance(reply, list) and reply:
                raise BotFault(*map(str, reply))
        status = self._stop()
        self._check_open()
        if self._overran:
            raise _Stopped(f"took more than {counted(seconds, 'second')}")
        raise _Stopped(f"ended or crashed its process (status {status})")

    def _check_open(self) -> None:
        if self._closed.is_set():
            raise InterruptedError("The match was stopped.")

    def _keep_time(self) -> None:
        # No deadline is set less than `_seconds` ahead, so waking that often misses none.
        while not self._closed.wait(min(self._seconds, self._deadline - monotonic())):
            with self._lock:
                if self._child and monotonic() >= self._deadline:
                    self._overran, self._deadline = True, inf
                    _kill(self._child)

    def _stop(self) -> int | None:
        with self._lock:
            child, self._child, self._deadline = self._child, None, inf
            if not child:
                return None
            _kill(child)
            with suppress(OSError), child:  # This closes the pipes, and waits.
                pass
            return child.returncode


def _kill(child: "Popen[bytes]") -> None:
    with suppress(OSError):
        if sys.platform != "win32":
            os.killpg(child.pid, signal.SIGKILL)  # With any process that the bot started.
        child.kill()


@dataclass(frozen=True, slots=True)
class TimedBot(SeatedBot):
    """A bot that answers from its process, as the copy for one place."""

    process: BotProcess = field(repr=False)
    place: int = 0
    seed: int = 0

    def at(self, place: int, seed: int) -> "TimedBot":
        return TimedBot(
            self.name, self.function, self.process, place, lot(seed, ascii(self.name), place)
        )

    def why_out(self) -> str:
        return self.process.conduct.why_out

    def answer(self, view: View, legal: Sequence[_Choice]) -> _Choice:
        return legal[self.process.choose(view, len(legal), self.place, self.seed)]


@contextmanager
def on_the_clock(
    bots: Sequence[SeatedBot], places: int, seconds: float, jobs: int
) -> Iterator[list[tuple[SeatedBot, ...]]]:
    """For each job, these bots in processes of their own. The tutor's levels need none."""
    from joblib import Parallel, delayed

    with ExitStack() as cleanup:
        processes: list[BotProcess] = []

        def timed(bot: SeatedBot) -> Iterator[SeatedBot]:
            if type(getattr(bot.function, "__self__", None)) is Bot:
                yield from [bot] * jobs
                return
            parcel, conduct = pickle.dumps(_loader(bot.function)), Conduct()
            for _ in range(jobs):
                processes.append(process := BotProcess(parcel, places, seconds, conduct))
                cleanup.callback(process.close)
                yield TimedBot(bot.name, bot.function, process)

        benches = list(zip(*map(timed, bots), strict=True))
        Parallel(-1, backend="threading", batch_size=1)(delayed(each.start)() for each in processes)
        yield benches


def _loader(function: Callable[[View], Any]) -> Callable[[], object]:
    if isinstance(function, Submission):
        return function.load
    return partial(_unpacked, packed(function))


def _unpacked(parcel: bytes) -> object:
    load_coach()
    return pickle.loads(parcel)
