"""Who may come into a room: the address that it is served on, its two codes and its size."""

import ipaddress
import re
import secrets
import socket
import sys
from contextlib import suppress
from dataclasses import dataclass, field

from ..._engine.errors import OhHellError

USUAL_PAGES = 200
LEARNER, TEACHER = "learner", "teacher"
_LETTERS = "abcdefghjkmnpqrstuvwxyz"  # Without i, l and o, which a projector turns into 1 and 0.
_AROUND_CODE = re.compile(r"\A(?:[^/]*://[^/]*|[^/]*[0-9])/|[?#].*", re.DOTALL)
_ELSEWHERE = ("192.0.2.1", 9)  # Reserved for examples, so it lies beyond any real network.
_OWN_FILES = 56
"""Beside each page's one socket: our own files, and the requests of those who are arriving."""
_MOST_FILES = 10_240  # macOS may refuse more, even where it reports no hard limit.
WINDOWS_PAGES, WINDOWS_CONNECTIONS = 400, 500
"""There the server can watch only 512 sockets, its own among them, and one more would stop it."""


def new_code(groups: int = 3) -> str:
    """Groups of four letters, 18 bits in each, and no digit to hunt for on a phone."""
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(groups))


def letters_of(typed: str) -> str:
    """The code in what was typed: itself or its whole link, in any case and any punctuation."""
    return "".join(filter(str.isalnum, _AROUND_CODE.sub("", typed).lower()))


@dataclass(frozen=True, slots=True)
class Admission:
    """The terms on which other computers can open the dashboard."""

    host: str
    max_pages: int = USUAL_PAGES
    code: str = field(default_factory=new_code, repr=False)
    teachers_code: str = field(default_factory=lambda: new_code(4), repr=False)
    is_capped: bool = False
    """Whether the system allows fewer pages than were wanted."""

    def role_of(self, typed: str) -> str | None:
        """Whose code this is: `LEARNER`, `TEACHER` or nobody's."""
        for role, code in ((LEARNER, self.code), (TEACHER, self.teachers_code)):
            if secrets.compare_digest(letters_of(typed).encode(), letters_of(code).encode()):
                return role
        return None

    def links(self, port: int) -> list[str]:
        """The learners', and then the teacher's."""
        return [f"http://{self.host}:{port}/{code}" for code in (self.code, self.teachers_code)]

    def terms(self, teachers_file: str) -> str:
        """What the teacher should know, to go under the learners' link."""
        reach = "Only this computer can open it."
        if not ipaddress.ip_address(self.host).is_loopback:
            reach = "Learners on the same network type it into a browser."
        why = "this computer allows no more" if self.is_capped else "change it with --max-pages"
        return (
            f"{reach} The code at its end is new at each start.\n"
            "A room is for a network that you trust: nothing in it is encrypted.\n\n"
            "The teacher's link is in a private file, so this screen is safe to show.\n"
            "To come in as the teacher, open the file in a browser on this computer:\n\n"
            f"    {teachers_file}\n\n"
            f"Pages open at once: at most {self.max_pages} ({why})."
        )


def network_address() -> str:
    """The address by which this computer's network knows it."""
    # Aiming a datagram socket sends nothing. It only makes the system choose an interface.
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_ELSEWHERE)
        return str(probe.getsockname()[0])
    with suppress(OSError):  # A classroom's own router may have no way out.
        for address in socket.gethostbyname_ex(socket.gethostname())[2]:
            if not ipaddress.ip_address(address).is_loopback:
                return address
    raise OhHellError(
        "This computer seems to be on no network. Join the learners' Wi-Fi, "
        "or give its address with --host."
    )


def most_connections() -> int:
    """How many the server may hold at once, whether they are pages' or not."""
    return WINDOWS_CONNECTIONS if sys.platform == "win32" else _MOST_FILES


def make_room_for(pages: int) -> int:
    """Raise this process's limit on open files, and say how many of these pages then fit."""
    if sys.platform == "win32":
        return min(pages, WINDOWS_PAGES)
    import resource

    wanted = _OWN_FILES + 2 * pages  # A browser may open a spare connection.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return pages
    raised = max(soft, min(wanted, _MOST_FILES if hard == resource.RLIM_INFINITY else hard))
    with suppress(OSError, ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (raised, hard))
        soft = raised
    return max(1, min(pages, soft - _OWN_FILES))
