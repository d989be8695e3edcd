"""One profile's log of attempts, which is in charge wherever the tutor runs.

Its file and the browser's batches are copies. Whatever one holds is imported into the log, and
whatever it then lacks is written to it. No copy is ever compared with another.

A batch is stored under a digest of its ids. So two tabs never write different things under one
key, and a list of keys is enough to show that the browser has nothing new.
"""

from collections.abc import Collection, Mapping, Sequence
from hashlib import sha256
from pathlib import Path
from typing import TypedDict

from ..._puzzles.formats.text_files import shown
from ..._puzzles.formats.versions import NewerFormatError
from ..profiles import GUEST
from ..record import Attempt, Record
from .record_files import RecordFile
from .record_format import heading, read_copy, write_lines

BATCH = 500
_TRIES = 5
_SOURCE = "Some progress kept in this browser"


class Changes(TypedDict):
    """One transaction. The browser drops nothing unless it then holds every key in `needs`."""

    put: dict[str, str]
    drop: list[str]
    needs: list[str]


class Log:
    """One learner's record. Its id outlasts a change of name, and is never used again."""

    def __init__(self, folder: Path | None, id: str, first_name: str, name: str) -> None:
        self.id, self.record = id, Record(name)
        self.file = RecordFile(folder, id, first_name) if folder else None
        self.failure = ""
        """Why the file is behind, if it is."""
        self.report = ""
        """What the browser holds that could not be read."""
        self._prefix, self._first_name = _prefix(id), first_name
        self._known: set[str] = set()  # Batches whose every attempt is in the record.
        self._damaged: dict[str, str] = {}
        self.sync()

    @property
    def name(self) -> str:
        """It is empty for the guest."""
        return self.record.profile

    def add(self, record: Record) -> list[Changes]:
        """Import a record's attempts, and give the browser just those that are new."""
        before, self.record = self.record, self.record.merged(record)
        batches = self._cut(self.record.beyond(before))
        self.sync()
        return [{"put": self._texts(batches), "drop": [], "needs": []}] if batches else []

    def sync(self) -> None:
        """Import what others have added to the file, and add what it lacks."""
        if not self.file:
            return
        self.failure = ""
        try:
            for _ in range(_TRIES):
                for found in self.file.read():
                    self.record = self.record.merged(found)
                if not self.file.write(self.record):
                    return
            raise OSError("the file does not keep what is written to it")
        except NewerFormatError as error:
            self.failure = f"{error} It is left as it is, and new work stays in this browser."
        except OSError as error:
            self.failure = (
                f"{self.name or GUEST}'s progress could not be saved in "
                f"{shown(self.file.path.parent)} ({error.strerror or error}). "
                "The tutor will keep trying."
            )

    def wanted(self, keys: Collection[str]) -> list[str]:
        """Which of the browser's keys may hold something that the log lacks."""
        self._cut(self.record.attempts)
        return [key for key in keys if key.startswith(self._prefix) and key not in self._known]

    def take(self, texts: Mapping[str, str]) -> None:
        """Import the batches that the browser was asked for."""
        attempts = []
        for key, text in texts.items():
            if not key.startswith(self._prefix):
                continue
            try:
                reading = read_copy(text, _SOURCE, self._first_name)
            except NewerFormatError as error:
                self.report = str(error)
                continue
            attempts += reading.attempts
            if reading.damaged or not reading.attempts:
                self._damaged[key] = text
                self.report = f"{_SOURCE} was damaged. It is set aside, and the rest is in use."
            self._known.add(key)
        self.record = self.record.adding(*attempts)
        self.sync()

    def tidied(self, keys: Collection[str]) -> Changes:
        """Fill the browser's gaps, and replace small or overlapping batches with full ones."""
        batches = self._cut(self.record.attempts)
        damaged, self._damaged = self._damaged, {}
        sound = set(keys) - damaged.keys()
        put = self._texts({key: batch for key, batch in batches.items() if key not in sound})
        put |= {f"damaged/{key}": text for key, text in damaged.items()}
        drop = [key for key in keys if key in self._known and key not in batches]
        return {"put": put, "drop": drop, "needs": list(batches)}

    def erase(self) -> Changes:
        """Delete the file, and have the browser drop every batch that has been read or written."""
        if self.file:
            self.file.delete()
        return {"put": {}, "drop": sorted(self._known), "needs": []}

    def _cut(self, attempts: Sequence[Attempt]) -> dict[str, Sequence[Attempt]]:
        """Some of the log's attempts as batches, whose keys are known from now on."""
        runs = (attempts[start : start + BATCH] for start in range(0, len(attempts), BATCH))
        batches = {self._prefix + _digest(run): run for run in runs}
        self._known.update(batches)
        return batches

    def _texts(self, batches: Mapping[str, Sequence[Attempt]]) -> dict[str, str]:
        top = heading(self._first_name)
        return {key: top + write_lines(batch) for key, batch in batches.items()}


def batches_of(id: str, keys: Collection[str]) -> list[str]:
    """Those of the browser's keys that hold any of a profile's attempts, sound or damaged."""
    return [key for key in keys if _prefix(id) in key]


def _prefix(id: str) -> str:
    return f"attempts/{id}/"


def _digest(batch: Sequence[Attempt]) -> str:
    ids = "\n".join([attempt.id for attempt in batch])
    return sha256(ids.encode(errors="surrogatepass")).hexdigest()[:24]
