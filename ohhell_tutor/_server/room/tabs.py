"""A room's open pages: how many there may be, how long each is kept, and who hears what news."""

from collections import defaultdict
from collections.abc import Callable
from enum import IntEnum

from .tab import Line, Tab
from .threads import Threads

DROPPED_SECONDS = 15 * 60
"""How long a page that has lost its connection can resume, unless its place is needed."""
IDLE_SECONDS = 3 * 3600


class Goodbye(IntEnum):
    """Why the server closes a socket."""

    MALFORMED = 4400
    IDLE = 4408
    SILENT = 4409
    GONE = 4410
    FULL = 4503


class Tabs:
    """Nothing here waits, so the limit holds however many arrive together."""

    def __init__(
        self, most: int, threads: Threads, note_present: Callable[[str, frozenset[str]], None]
    ) -> None:
        self._most, self._threads, self._note_present = most, threads, note_present
        self._open: dict[str, Tab] = {}
        self._followed: dict[Tab, frozenset[str]] = {}
        self._followers: defaultdict[str, set[Tab]] = defaultdict(set)

    def __len__(self) -> int:
        return len(self._open)

    def add(self, token: str, line: Line) -> Tab | None:
        """A new tab. In a full room it takes the place of the one that was dropped longest ago."""
        if len(self._open) >= self._most:
            dropped = [tab for tab in self._open.values() if not (tab.line or tab.is_busy)]
            if not dropped:
                return None
            self.end(max(dropped, key=lambda tab: tab.dropped_seconds))
        tab = Tab(token, self._threads, self._refile)
        self._open[tab.id], tab.line = tab, line
        return tab

    def resume(self, id: str, token: str, line: Line) -> Tab | None:
        """Give a tab a new line. Another device's tab looks like one that has gone."""
        tab = self._open.get(id)
        if tab is None or tab.token != token:
            return None
        old, tab.line, tab.dropped_seconds = tab.line, line, 0
        if old:
            old.close(Goodbye.SILENT)
        return tab

    def drop(self, tab: Tab) -> None:
        """Keep a tab whose connection is lost."""
        tab.line = None
        self._refile(tab)

    def end(self, tab: Tab, why: Goodbye = Goodbye.GONE) -> None:
        """Forget a tab."""
        line = tab.line
        self._open.pop(tab.id, None)
        self.drop(tab)
        if line:
            line.close(why)

    def announce(self, topic: str) -> None:
        """Pass news on to those who follow it."""
        for tab in self._followers.get(topic, ()):
            tab.hear_news()

    def tick(self, seconds: int) -> None:
        """Let time pass. Any that the server spends asleep is not held against anyone."""
        for tab in list(self._open.values()):
            tab.idle_seconds += seconds
            tab.dropped_seconds += 0 if tab.line else seconds
            if tab.idle_seconds >= IDLE_SECONDS or tab.dropped_seconds >= DROPPED_SECONDS:
                self.end(tab, Goodbye.IDLE)

    def _refile(self, tab: Tab) -> None:
        before = self._followed.pop(tab, frozenset())
        now = frozenset(tab.topics if tab.line else ())
        if now:
            self._followed[tab] = now
        for topic in before ^ now:
            followers = self._followers[topic]
            followers ^= {tab}
            self._note_present(topic, frozenset(each.token for each in followers))
            if not followers:
                del self._followers[topic]
