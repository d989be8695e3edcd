"""Things that a person keeps: profiles, games, sets of house rules, drafts and homework.

Each has a key, an owner and a version. A change names the version that it was made from, so
nothing is written blind. A deleted thing leaves its key behind, so no stale copy brings it back.
`_web/storage/record.js` holds them in the browser, by the same rules.

Before each click the page sends whatever other tabs have changed. Activities hear `Signal.KEPT`,
and a click on a scene that this changes is dropped. A bid or card is noted in the tab until it is
stored, and sent again after a reload.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import count
from typing import Any, NamedTuple

from ..._engine.errors import OhHellError

GAME = "game"
"""The kind of the dashboard's games. Each cell of a notebook that sets one up has its own."""
PAD = "pad"
"""The kind of the score pad's evenings."""
EVERYONE = ""
"""The owner of what belongs to all who use one browser, such as a family's rules."""


class Kept(NamedTuple):
    """One version of one thing."""

    key: str
    """Its kind, a slash, and an id that is never used again."""
    text: str = ""
    """Empty once it has been deleted."""
    owner: str = EVERYONE
    """A profile's id."""
    about: Mapping[str, Any] = {}
    """What a list needs to show it, without reading the text."""
    version: int = 0
    """0 until it is first saved."""
    time: float = 0.0
    """When it was last saved, in seconds since 1970."""

    @property
    def id(self) -> str:
        """What names it in an address."""
        return self.key.partition("/")[2]

    def next(self, time: float, **changes: Any) -> Kept:
        """The version that follows this one."""
        return self._replace(**changes, version=self.version + 1, time=time)

    def deleted(self) -> Kept:
        """The version that erases all of it but its key."""
        return Kept(self.key, version=self.version + 1)

    def outdates(self, other: Kept | None) -> bool:
        """Whether this is the later of two versions. Nothing comes after a deletion."""
        return other is None or bool(other.text and (not self.text or self.version > other.version))


def read_kept(fields: object) -> Kept | None:
    """A thing as JSON has it, or None if that is not one."""
    match fields:
        case {
            "key": str(key),
            "text": str(text),
            "owner": str(owner),
            "about": dict(about),
            "version": int(version),
            "time": int(time) | float(time),
        }:
            return Kept(key, text, owner, about, version, time)
    return None


class KeptThings:
    """All that is known here of what has been kept."""

    def __init__(self) -> None:
        self.kinds: set[str] = set()
        """Those that a page has asked for. The browser sends no others."""
        self.changes = 0
        """Counts them, wherever they were made."""
        self.is_overruled = False
        """Whether a save has lost to one that another tab made at the same moment."""
        self._things: dict[str, Kept] = {}
        self._unsent: list[Kept] = []

    def get(self, key: str) -> Kept | None:
        """The latest version, even if that is its deletion."""
        return self._things.get(key)

    def all(self, kind: str, owner: str = EVERYONE) -> list[Kept]:
        """Those of a kind that are this owner's or everyone's, with the last saved first."""
        owned = (each for each in self.versions(kind) if each.owner in (owner, EVERYONE))
        return sorted((each for each in owned if each.text), key=lambda each: -each.time)

    def versions(self, kind: str) -> list[Kept]:
        """The latest version of everything of a kind, with the deletions."""
        self.kinds.add(kind)
        return [each for key, each in self._things.items() if key.startswith(f"{kind}/")]

    def owned_by(self, owner: str) -> list[Kept]:
        """Whatever is this profile's own."""
        return [each for each in self._things.values() if each.owner == owner and each.text]

    def new(self, kind: str, seed: int) -> Kept:
        """A blank to save. The seed is a click's, so no other tab makes the same id."""
        keys = (f"{kind}/{number:012x}" for number in count(seed))
        return Kept(next(key for key in keys if key not in self._things))

    def put(self, thing: Kept) -> None:
        """Keep a new thing, or the version that follows the latest."""
        latest = self._things.get(thing.key)
        if latest and (thing.version != latest.version + 1 or not latest.text):
            raise OhHellError("That has been changed in another tab, so nothing was saved.")
        self._things[thing.key] = thing
        self._unsent.append(thing)
        self.changes += 1

    def learn(self, things: Iterable[Kept]) -> None:
        """Take in what is stored. Of two with one version, the one that was stored first stands."""
        for thing in things:
            mine = self._things.get(thing.key)
            if thing != mine and not (mine and mine.outdates(thing)):
                self.is_overruled |= bool(mine and mine.time and mine.version == thing.version)
                self._things[thing.key] = thing
                self.changes += 1

    def offer(self, versions: Mapping[str, int]) -> None:
        """Given the browser's versions, have it sent whatever it lacks."""
        self._unsent += (
            each for key, each in self._things.items() if each.version > versions.get(key, 0)
        )

    def for_browser(self) -> list[dict[str, Any]]:
        """What it must store, in order. Each is given once."""
        unsent, self._unsent = self._unsent, []
        return [thing._asdict() for thing in unsent]
