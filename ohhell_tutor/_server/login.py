"""The token that keeps a computer's other accounts out of the dashboard."""

import hmac
import re
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any

from jupyter_core.paths import secure_write
from tornado.httputil import HTTPServerRequest
from tornado.routing import Matcher
from tornado.web import RequestHandler, decode_signed_value

COOKIE_DAYS = 365


def kept_token(file: Path) -> str:
    """The token in this private file, so that a bookmark outlasts a restart, or else a new one."""
    with suppress(OSError, ValueError):
        if re.fullmatch("[0-9a-f]{48}", token := file.read_text("ascii")):
            return token
    token = secrets.token_hex(24)
    # On a disk that is full, or that cannot keep a file private, the token lasts for this run.
    with suppress(OSError, RuntimeError):
        file.parent.mkdir(0o700, parents=True, exist_ok=True)
        with secure_write(str(file)) as private:
            private.write(token)
    return token


class Strangers(Matcher):
    """Matches every request with neither the token nor the cookie that Jupyter gives for it.

    Jupyter checks both too, but not on every one of Voilà's routes.
    """

    def __init__(self, token: str, cookie: str) -> None:
        self._token, self._cookie = token, cookie

    def match(self, request: HTTPServerRequest) -> dict[str, Any] | None:
        given = request.query_arguments.get("token", [b""])[-1]
        cookie = request.cookies.get(self._cookie)
        signed = cookie and decode_signed_value(
            self._token, self._cookie, cookie.value, COOKIE_DAYS
        )
        return None if signed or hmac.compare_digest(given, self._token.encode()) else {}


class Refusal(RequestHandler):
    """Tells a stranger how to get in."""

    def prepare(self) -> None:
        self.set_status(403)
        page = self.settings["voila_jinja2_env"].get_template("error.html")
        self.finish(page.render(lacks_token=True))
