"""How many open pages the operating system lets one server hold."""

import sys
from contextlib import suppress

_OWN_FILES = 56
"""Beside each page's one socket: our own files, and the requests of those who are arriving."""
_MOST_FILES = 10_240  # macOS may refuse more, even where it reports no hard limit.
WINDOWS_PAGES, WINDOWS_CONNECTIONS = 400, 500
"""There the server can watch only 512 sockets, its own among them, and one more would stop it."""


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
    raised = min(wanted, _MOST_FILES if hard == resource.RLIM_INFINITY else hard)
    with suppress(OSError, ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, raised), hard))
        soft = max(soft, raised)
    return max(1, min(pages, soft - _OWN_FILES))
