"""The room's door: a code is traded for a cookie, and nothing is served without that."""

import secrets
import time
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from tornado.httputil import HTTPServerRequest
from tornado.routing import Matcher
from tornado.web import RequestHandler, create_signed_value, decode_signed_value

from .admission import TEACHER, Admission, letters_of

GUESSES_AT_ONCE, GUESSES_PER_SECOND = 10, 0.5
"""The wrong codes that one address may try."""
_DEVICE = "ohhell-device"
_DEVICE_DAYS = 400  # The longest that a browser allows.


@dataclass(slots=True)
class RateLimit:
    """Allows a burst, and then so many a second.

    >>> limit = RateLimit(burst=2, per_second=0.5)
    >>> limit.spend(now=0), limit.spend(now=0), limit.wait(now=0), limit.wait(now=2)
    (None, None, 2.0, 0.0)
    """

    burst: int
    per_second: float
    _rested: float = 0.0
    """When the whole burst will be allowed again."""

    def wait(self, now: float) -> float:
        """The seconds until one more is allowed."""
        return max(0.0, self._rested - now - (self.burst - 1) / self.per_second)

    def spend(self, now: float) -> None:
        """Count one."""
        self._rested = max(self._rested, now) + 1 / self.per_second


class Doorkeeper(Matcher):
    """Checks codes and cookies. A pass is void once the server stops, but a device's name lasts."""

    def __init__(self, admission: Admission, port: int) -> None:
        self._admission, self._secret = admission, secrets.token_bytes(32)
        self._pass = f"room-{port}"  # A browser sends a host's cookies to all of its ports.
        self._guesses: dict[str, RateLimit] = {}

    def role(self, request: HTTPServerRequest) -> str:
        """Whose code this browser has given, or "" for nobody's."""
        cookie = request.cookies.get(self._pass)
        found = cookie and decode_signed_value(self._secret, self._pass, cookie.value)
        return found.decode() if found and _DEVICE in request.cookies else ""

    def match(self, request: HTTPServerRequest) -> dict[str, Any] | None:
        """Stop every request that comes without a pass."""
        return None if self.role(request) else {}

    def token(self, request: HTTPServerRequest) -> str:
        """Which device is asking. It is a digest, so a table's file lets nobody take a seat."""
        return sha256(request.cookies[_DEVICE].value.encode()).hexdigest()[:32]

    def admit(self, handler: RequestHandler, typed: str) -> int:
        """Give a browser its cookies if this is a code, and say how it went as an HTTP status."""
        request, now = handler.request, time.monotonic()
        limit = self._guesses.get(address := str(request.remote_ip))
        if limit and limit.wait(now):
            return 429  # Even for the right code, or the guessing would not be slowed.
        if (role := self._admission.role_of(typed)) is None:
            fresh = RateLimit(GUESSES_AT_ONCE, GUESSES_PER_SECOND)
            self._guesses.setdefault(address, fresh).spend(now)
            return 403
        role = TEACHER if self.role(request) == TEACHER else role
        private: dict[str, Any] = {"httponly": True, "samesite": "Lax"}
        signed = create_signed_value(self._secret, self._pass, role)
        handler.set_cookie(self._pass, signed, expires_days=1, **private)
        device = handler.get_cookie(_DEVICE, "")
        device = device if len(device) == 32 and device.isalnum() else secrets.token_hex(16)
        handler.set_cookie(_DEVICE, device, expires_days=_DEVICE_DAYS, **private)
        return 303


class Door(RequestHandler):
    """Takes a code from the link or from a form, and gives the page to those who have a pass."""

    def initialize(self, keeper: Doorkeeper) -> None:
        self._keeper = keeper

    def set_default_headers(self) -> None:
        self.set_header("Content-Security-Policy", "frame-ancestors 'none'")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("Cache-Control", "no-cache")
        self.set_header("Connection", "close")  # An idle connection would use up an open file.

    def log_exception(self, *_error: object) -> None:
        """Log nothing, since the address may hold a code."""

    def get(self) -> None:
        typed = self.request.path.replace("%20", "")
        # A browser asks for icons and the like by itself, which must not count as guessing.
        is_code = len(letters := letters_of(typed)) in (12, 16) and letters.isalpha()
        if is_code and "/" not in typed.strip("/"):
            self._try(typed)
        elif not self._keeper.role(self.request):
            self._tell(403, "code")
        elif self.request.path == "/":
            self.write(self.settings["page"])
        else:
            self._tell(404, "missing")

    def head(self) -> None:
        """A page that has lost its socket asks whether its pass still holds."""
        self.set_status(204 if self._keeper.role(self.request) else 403)

    def post(self) -> None:
        self._try(self.request.body_arguments.get("code", [b""])[0].decode(errors="replace"))

    def _try(self, typed: str) -> None:
        if (status := self._keeper.admit(self, typed)) != 303:
            return self._tell(status, "wrong code" if status == 403 else "wait")
        # Go on to the page that was asked for, at an address that does not hold the code.
        query = self.request.query
        return self.redirect(f"/?{query}" if query else "/", status=status)

    def _tell(self, status: int, news: str) -> None:
        self.set_status(status)
        self.render("door.html", news=news, **self.settings["looks"])
