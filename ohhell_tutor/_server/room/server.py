"""The dashboard's server for a class: every session in this process, and heavy work on a pool."""

import gc
import json
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.ioloop import PeriodicCallback
from tornado.iostream import IOStream
from tornado.routing import AnyMatches
from tornado.template import Loader
from tornado.web import Application

from ..._configuration import configuration, hand_on, inherited
from ..._engine.errors import OhHellError
from ..._pages.lessons import Shelf
from ..._pages.router import ADDRESS_KEYS, PAGES, Router, Setting
from ..._progress.store.store import Store, home_folder, records_folder
from ..._puzzles import library
from ..._room.room import Room, Visitor
from ..._room.shared import Host
from ..._session import Session
from ..._text.words import game_name, tutor_name
from ..._web import bundle
from .. import launcher
from .admission import Admission, most_connections
from .door import Door, Doorkeeper
from .tabs import MOST_BYTES, Begin, PageSocket, Tabs, Threads

_SWITCH_SECONDS = 0.001
"""How long one thread may run while others wait. A reply passes between threads several times."""
_BEAT_SECONDS = 5
_REQUEST_SECONDS = _CLOSING_SECONDS = 10
_MOST_REQUEST_BYTES = 10_000


def serve(
    admission: Admission, port: int, greet: Callable[[], None], complain: Callable[[str], None]
) -> None:
    """Greet the teacher, and serve those who have a code until told to stop."""

    def announce(topic: str) -> None:
        loop.call_soon_threadsafe(lambda: tabs.announce(topic))

    def begin(token: str, is_teacher: bool) -> Session:
        store, visitor = Store(), Visitor(room, token, is_teacher)
        return Session(Router.start(replace(setting, store=store, visitor=visitor)), store)

    def tick() -> None:
        tabs.tick(_BEAT_SECONDS)
        threads.defer(threads.pool.warm_up)
        threads.defer(lambda: room.tidy(time.time()))

    setting = Setting.served(configuration().puzzles or None, Shelf(), Store())
    loop, threads = launcher.new_loop(), Threads()
    host = Host(home_folder() / "room", threading.Lock, announce, complain)
    room = Room(admission.links(port)[0], replace(host, keeps_copies=bool(records_folder())))
    room.tidy(time.time())
    tabs = Tabs(admission.max_pages, threads, room.note_present)
    _warm_up(setting)
    sys.setswitchinterval(_SWITCH_SECONDS)
    _Listener(
        _application(Doorkeeper(admission, port), tabs, begin),
        max_body_size=_MOST_REQUEST_BYTES,
        idle_connection_timeout=_REQUEST_SECONDS,
        body_timeout=_REQUEST_SECONDS,
    ).listen(port, admission.host, backlog=1024)
    PeriodicCallback(tick, 1000 * _BEAT_SECONDS).start()
    launcher.stop_on_signals(loop, loop.stop)
    greet()
    loop.run_forever()

    if not threads.finish(_CLOSING_SECONDS):
        complain("The room stopped before it had found every mistake in the last rounds.")
    if not room.host.retry():
        raise OhHellError(
            f"{room.host.failure} What changed since then is not saved here. Each learner's "
            "browser has their work, and hands it in again when they open the assignment."
        )


def _application(keeper: Doorkeeper, tabs: Tabs, begin: Begin) -> Application:
    door = {"keeper": keeper}
    icon = launcher.ICON.read_text("utf-8")
    looks = {"game": game_name(), "icon": icon, "styles": bundle.styles()}
    templates = Loader(str(bundle.FOLDER / "room"))
    setup = {"name": tutor_name(), "addressKeys": ADDRESS_KEYS}
    # The script and the styles are in the page, so that an arrival costs one request.
    parts = {"script": bundle.script("room/room.js"), "setup": json.dumps(setup)}
    return Application(
        [
            (keeper, Door, door),
            ("/socket", PageSocket, {**door, "tabs": tabs, "begin": begin}),
            (AnyMatches(), Door, door),
        ],
        page=templates.load("index.html").generate(**looks, **parts),
        looks=looks,
        template_loader=templates,
        websocket_max_message_size=MOST_BYTES,
        log_function=lambda handler: None,  # An address may hold a code.
    )


def _warm_up(setting: Setting) -> None:
    """Import and read now what a whole class would otherwise wait for at once."""
    hand_on(OPENBLAS_NUM_THREADS=inherited("OPENBLAS_NUM_THREADS") or "1")  # Spare ones spin.
    for page in PAGES.values():
        page.start(setting)
    for name in ("mistune", "segno", "ohhell_tutor._puzzles.mining.hidden_puzzle"):
        import_module(name)
    library.listings()
    library.select(kind=library.HIDDEN)
    gc.freeze()  # Or each full collection would stop every click to look through all this.


class _Listener(HTTPServer):
    """Browsers open spare connections. At the limit, the oldest that is not a page's makes way."""

    def initialize(self, *args: Any, **options: Any) -> None:
        super().initialize(*args, **options)
        self._is_page: dict[IOStream, bool] = {}

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        self._is_page = {each: page for each, page in self._is_page.items() if not each.closed()}
        if len(self._is_page) >= most_connections():
            next((each for each, page in self._is_page.items() if not page), stream).close()
        if not stream.closed():
            self._is_page[stream] = False
            super().handle_stream(stream, address)

    def on_close(self, server_conn: Any) -> None:
        """A connection has done with HTTP. If it is still open, it has become a WebSocket."""
        super().on_close(server_conn)
        self._is_page[server_conn.stream] = True
