"""One process of a room's pool, from both ends. Orders and answers cross its pipes as pickles.

It is started afresh on every system, and never forked from a room that has threads.
"""

import os
import pickle
import signal
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from queue import SimpleQueue
from subprocess import PIPE, Popen
from threading import Thread
from typing import NoReturn

from ..._configuration import environment_with

_MAIN = f"import sys; sys.path[:] = sys.argv[1:]; import {__name__} as worker; worker.serve()"
_NEEDED = (
    "_activities.board.study",
    "_activities.lesson.exercise",
    "_activities.review",
    "_puzzles.mining.hidden_puzzle",
)
_NICENESS = 5
"""The room's own process comes first, since it answers all the quick clicks."""
UNABLE = b""
"""The answer to an order that raised an error, or needs a teacher's code that only the room has."""


class Worker:
    """The room's end."""

    def __init__(self) -> None:
        self.process: Popen[bytes] | None = None

    def start(self) -> None:
        """Make sure of a living process, if the system allows one."""
        if self.process and self.process.poll() is None:
            return
        # -P keeps a teacher's random.py off the path, and the group keeps Ctrl-C for the room.
        command = [sys.executable, "-P", "-c", _MAIN, *(str(Path(p).absolute()) for p in sys.path)]
        variables = environment_with(OPENBLAS_NUM_THREADS="1")
        if self.process:
            with suppress(OSError), self.process:  # This closes its pipes.
                self.process = None
        with suppress(OSError):
            self.process = Popen(command, stdin=PIPE, stdout=PIPE, env=variables, process_group=0)

    def ask(self, order: bytes) -> bytes | None:
        """Wait for the answer. None means that the process has died."""
        if not ((process := self.process) and process.stdin and process.stdout):
            return UNABLE
        try:
            pickle.dump(order, process.stdin)
            process.stdin.flush()
            return bytes(pickle.load(process.stdout))
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            process.kill()
            process.wait()
            return None

    def stop(self) -> None:
        """End the process, whatever it is doing."""
        if self.process:
            self.process.kill()
            self.process.wait()


def serve() -> NoReturn:
    """The process's end: answer one order at a time, until the room's end of the pipe closes."""
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows sends it to all who share a console.
    for name in _NEEDED:
        import_module(f"...{name}", __package__)
    if sys.platform != "win32":
        os.nice(_NICENESS)
    orders: SimpleQueue[bytes] = SimpleQueue()

    def listen() -> None:
        """However the room ends, the system closes its pipes, and this hears that in mid-search."""
        try:
            while True:
                orders.put(pickle.load(incoming))
        finally:
            os._exit(0)

    Thread(target=listen, daemon=True).start()
    try:
        while True:
            pickle.dump(_answer(orders.get()), outgoing)
            outgoing.flush()
    finally:
        os._exit(1)


def _answer(order: bytes) -> bytes:
    try:
        return pickle.dumps(pickle.loads(order)())
    except MemoryError:  # The room must not try it.
        raise
    except Exception:
        return UNABLE
