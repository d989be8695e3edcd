"""What the servers share: their port, their addresses, Jupyter's settings and stopping."""

import asyncio
import errno
import logging
import os
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from .._configuration import hand_on, inherited
from .._engine.errors import OhHellError

LOOPBACK = "127.0.0.1"
JUPYTER_FILES = Path(__file__).resolve().parent / "jupyter"
ICON = JUPYTER_FILES / "data/voila/templates/ohhell/icon.html"
_PORTS_TRIED = 20


def choose_port(asked: int | None, usual: int, host: str = LOOPBACK) -> int:
    """The port asked for, or else a free one.

    The usual port comes first, since a browser keeps a site's data under its address.
    """
    if asked is None:
        for port in range(usual, usual + _PORTS_TRIED):
            with suppress(OSError):
                return _claim(host, port)
    try:
        return _claim(host, asked or 0)
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL:
            raise OhHellError(
                f"{host} is not an address of this computer. Check --host, or leave it out."
            ) from None
        why = "is already in use" if error.errno == errno.EADDRINUSE else "is not open to you"
        raise OhHellError(
            f"Port {asked} {why}. Choose another with --port, or leave it out to get a free one."
        ) from None


def use_our_jupyter_settings(**others: str) -> None:
    """Put our template, settings and Python ahead of the user's, and configure every kernel."""
    for variable, folder in (("JUPYTER_PATH", "data"), ("JUPYTER_CONFIG_PATH", "config")):
        paths = (str(JUPYTER_FILES / folder), inherited(variable))
        others[variable] = os.pathsep.join(filter(None, paths))
    hand_on(JUPYTER_PREFER_ENV_PATH="1", **others)
    skip_slow_imports()


def skip_slow_imports() -> None:
    """jsonschema can do without this parser of IRIs, which takes a second to import."""
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


def new_loop() -> asyncio.AbstractEventLoop:
    """The loop on which Tornado will serve."""
    logging.getLogger("tornado").setLevel(logging.ERROR)  # A mistyped address is no news.
    asyncio.set_event_loop(loop := asyncio.new_event_loop())
    return loop


def stop_on_signals(loop: asyncio.AbstractEventLoop, stop: Callable[[], object]) -> None:
    """Call `stop` once: on Ctrl-C, on a request to end, or when the terminal closes."""
    # Under `nohup` the terminal's closing is ignored, and it stays so.
    numbers = [signal.SIGINT, signal.SIGTERM]
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        numbers.append(signal.SIGHUP)

    def stop_once(*_: object) -> None:
        # A second Ctrl-C must not cut short the ending of the kernels.
        for number in numbers:
            signal.signal(number, signal.SIG_IGN)
        loop.call_soon_threadsafe(stop)

    for number in numbers:
        signal.signal(number, stop_once)


def _claim(host: str, port: int) -> int:
    with socket.create_server((host, port)) as trial:
        return int(trial.getsockname()[1])
