"""The room's HTTP server, which counts its connections."""

from typing import Any

from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream


class Listener(HTTPServer):
    """At the limit, the oldest connection that is not a page's makes way. Browsers open spares."""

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
