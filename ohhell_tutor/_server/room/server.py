"""The dashboard's server for a class: every learner's session in this one process."""

import asyncio
import json
import logging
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
from tornado.routing import AnyMatches, Rule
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
from ..._text.game_name import game_name, tutor_name
from ..._web import bundle
from .. import launcher
from .admission import Admission, most_connections
from .door import Door, Doorkeeper, Outsiders
from .socket_handler import BEAT_SECONDS, MOST_BYTES, PageSocket
from .tabs import Tabs
from .threads import Threads

_SWITCH_SECONDS = 0.001
"""How long one thread may run while others wait. A reply passes between threads several times."""
_REQUEST_SECONDS = _CLOSING_SECONDS = 10
_MOST_REQUEST_BYTES = 10_000


class RoomServer:
    """Serves those who have a code."""

    def __init__(self, admission: Admission, port: int, complain: Callable[[str], None]) -> None:
        self._setting = Setting.served(configuration().puzzles or None, Shelf(), Store())
        self._keeper = Doorkeeper(admission, port)
        self._loop = asyncio.new_event_loop()
        front = f"http://{admission.host}:{port}/"
        self.teachers_link = front + admission.teachers_code
        threads = self._threads = Threads()
        host = Host(home_folder() / "room", threading.Lock, self._announce, complain, threads.defer)
        self.room = Room(front + admission.code, replace(host, keeps_copies=bool(records_folder())))
        self.room.tidy(time.time())
        self._tabs = Tabs(admission.max_pages, threads, self.room.note_present)

    def serve(self, greet: Callable[[], None]) -> None:
        """Greet the teacher, and serve until told to stop."""

        async def listen() -> None:
            _Listener(
                self._application(),
                most=most_connections(),
                max_body_size=_MOST_REQUEST_BYTES,
                idle_connection_timeout=_REQUEST_SECONDS,
                body_timeout=_REQUEST_SECONDS,
            ).listen(self._keeper.port, self._keeper.admission.host, backlog=1024)
            PeriodicCallback(self._tick, 1000 * BEAT_SECONDS).start()

        self._warm_up()
        sys.setswitchinterval(_SWITCH_SECONDS)
        logging.getLogger("tornado").setLevel(logging.ERROR)  # A mistyped address is no news.
        self._loop.run_until_complete(listen())
        launcher.stop_on_signals(self._loop, self._loop.stop)
        greet()
        self._loop.run_forever()
        self._close()

    def _tick(self) -> None:
        self._tabs.tick(BEAT_SECONDS)
        self._threads.defer(lambda: self.room.tidy(time.time()))

    def _close(self) -> None:
        host = self.room.host
        if not self._threads.finish(_CLOSING_SECONDS):
            host.complain("The room stopped before it had found every mistake in the last rounds.")
        if not host.retry():
            raise OhHellError(
                f"{host.failure} What changed since then is not saved here. Each learner's "
                "browser has their work, and hands it in again when they open the assignment."
            )

    def _application(self) -> Application:
        door = {"keeper": self._keeper}
        icon = launcher.ICON.read_text("utf-8")
        looks = {"game": game_name(), "icon": icon, "styles": bundle.styles()}
        templates = Loader(str(bundle.FOLDER / "room"))
        setup = {"name": tutor_name(), "addressKeys": ADDRESS_KEYS}
        parts = {"script": bundle.script("room/room.js"), "setup": json.dumps(setup)}
        page = templates.load("index.html").generate(**looks, **parts)
        return Application(
            [
                Rule(Outsiders(self._keeper), Door, door),
                ("/", _FrontPage, {**door, "page": page}),
                ("/socket", PageSocket, {**door, "tabs": self._tabs, "begin": self._begin}),
                Rule(AnyMatches(), Door, door),
            ],
            looks=looks,
            template_loader=templates,
            websocket_max_message_size=MOST_BYTES,
            log_function=lambda handler: None,  # An address may hold a code.
        )

    def _begin(self, token: str, is_teacher: bool) -> Session:
        store, visitor = Store(), Visitor(self.room, token, is_teacher)
        return Session(Router.start(replace(self._setting, store=store, visitor=visitor)), store)

    def _announce(self, topic: str) -> None:
        self._loop.call_soon_threadsafe(lambda: self._tabs.announce(topic))

    def _warm_up(self) -> None:
        """Import and read now what a whole class would otherwise wait for at once."""
        hand_on(OPENBLAS_NUM_THREADS=inherited("OPENBLAS_NUM_THREADS") or "1")  # Spare ones spin.
        for page in PAGES.values():
            page.start(self._setting)
        for name in ("mistune", "segno", "ohhell_tutor._puzzles.mining.hidden_puzzle"):
            import_module(name)
        library.listings()


class _FrontPage(Door):
    """The script and the styles are in it, so that an arrival costs one request."""

    def initialize(self, keeper: Doorkeeper, page: bytes = b"") -> None:
        super().initialize(keeper)
        self._page = page

    def get(self) -> None:
        self.write(self._page)


class _Listener(HTTPServer):
    """Counts connections. At the limit, the oldest that is not a page's makes way.

    Browsers open spares.
    """

    def initialize(self, *args: Any, most: int = 0, **options: Any) -> None:
        super().initialize(*args, **options)
        self._most = most
        self._is_page: dict[IOStream, bool] = {}

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        self._is_page = {each: page for each, page in self._is_page.items() if not each.closed()}
        if len(self._is_page) >= self._most:
            next((each for each, page in self._is_page.items() if not page), stream).close()
        if not stream.closed():
            self._is_page[stream] = False
            super().handle_stream(stream, address)

    def on_close(self, server_conn: Any) -> None:
        """A connection has done with HTTP. If it is still open, it has become a WebSocket."""
        super().on_close(server_conn)
        self._is_page[server_conn.stream] = True
