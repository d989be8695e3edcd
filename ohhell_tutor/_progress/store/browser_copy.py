"""The browser's copy of a record: batches of attempts, each stored under a digest of its ids.

A key says what its batch holds. So two tabs never write different things under one key, and a
list of keys is enough to show that the browser has nothing new.
"""

from collections.abc import Collection, Mapping, Sequence
from hashlib import sha256
from typing import TypedDict

from ..._engine.errors import OhHellError
from ..._puzzles.formats.versions import NewerFormatError
from ..record import Attempt, Record
from .record_format import Reading, heading, read_lines, write_lines

BATCH = 500
_SOURCE = "Some progress kept in this browser"


class Changes(TypedDict):
    """One transaction. The browser drops nothing unless it then holds every key in `needs`."""

    put: dict[str, str]
    drop: list[str]
    needs: list[str]


class BrowserCopy:
    """What is known of one profile's batches."""

    def __init__(self, id: str, first_name: str) -> None:
        self.report = ""
        """What the browser holds that could not be read."""
        self._prefix, self._name = _prefix(id), first_name
        self._known: set[str] = set()  # Batches whose every attempt is in the record.
        self._damaged: dict[str, str] = {}

    def wanted(self, record: Record, keys: Collection[str]) -> list[str]:
        """Which of the browser's keys may hold something that the record lacks."""
        self._known.update(self._cut(record.attempts))
        return [key for key in keys if key.startswith(self._prefix) and key not in self._known]

    def read(self, record: Record, texts: Mapping[str, str]) -> Record:
        """The record with these batches added."""
        attempts = []
        for key, text in texts.items():
            if not key.startswith(self._prefix):
                continue
            try:
                reading = read_lines(text, _SOURCE)
            except NewerFormatError as error:
                self.report = str(error)
                continue
            except OhHellError:
                reading = Reading(None, [], [1])
            if reading.is_of(self._name):
                attempts += reading.attempts
            if reading.damaged or not reading.is_of(self._name) or not reading.attempts:
                self._damaged[key] = text
                self.report = f"{_SOURCE} was damaged. It is set aside, and the rest is in use."
            self._known.add(key)
        return record.adding(*attempts)

    def additions(self, before: Record, record: Record) -> Changes | None:
        """Just what a click has added."""
        batches = self._cut(record.beyond(before))
        self._known.update(batches)
        return {"put": self._texts(batches), "drop": [], "needs": []} if batches else None

    def tidied(self, record: Record, keys: Collection[str]) -> Changes:
        """Fill the gaps, and replace small or overlapping batches with full ones."""
        batches = self._cut(record.attempts)
        self._known.update(batches)
        damaged, self._damaged = self._damaged, {}
        sound = set(keys) - damaged.keys()
        put = self._texts({key: batch for key, batch in batches.items() if key not in sound})
        put |= {f"damaged/{key}": text for key, text in damaged.items()}
        drop = [key for key in keys if key in self._known and key not in batches]
        return {"put": put, "drop": drop, "needs": list(batches)}

    def erased(self) -> Changes:
        """Drop every batch that has been read or written."""
        return {"put": {}, "drop": sorted(self._known), "needs": []}

    def _cut(self, attempts: Sequence[Attempt]) -> dict[str, Sequence[Attempt]]:
        batches = (attempts[start : start + BATCH] for start in range(0, len(attempts), BATCH))
        return {self._prefix + _digest(batch): batch for batch in batches}

    def _texts(self, batches: Mapping[str, Sequence[Attempt]]) -> dict[str, str]:
        return {key: heading(self._name) + write_lines(batch) for key, batch in batches.items()}


def batches_of(id: str, keys: Collection[str]) -> list[str]:
    """Those of the browser's keys that hold any of a profile's attempts, sound or damaged."""
    return [key for key in keys if _prefix(id) in key]


def _prefix(id: str) -> str:
    return f"attempts/{id}/"


def _digest(batch: Sequence[Attempt]) -> str:
    ids = "\n".join([attempt.id for attempt in batch])
    return sha256(ids.encode(errors="surrogatepass")).hexdigest()[:24]
