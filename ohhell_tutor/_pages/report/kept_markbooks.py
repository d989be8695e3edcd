"""The markbooks of a teacher who has no room to hold them. The browser keeps them."""

from collections.abc import Callable

from ..._classroom.markbook import Markbook, dump_markbook, read_markbook
from ..._engine.errors import OhHellError
from ..._progress.store.kept import Kept, KeptThings

_KIND = "markbook"
_SOURCE = "What this browser had kept"


class KeptMarkbooks:
    """As a room has them, by assignment. They are no profile's, since a teacher tries several."""

    def __init__(self, kept: KeptThings) -> None:
        self._kept = kept
        self._read: dict[str, tuple[Kept, Markbook]] = {}
        self.faults: list[str] = []
        """Why any could not be read."""

    def all(self) -> dict[str, Markbook]:
        """Each version is read only once."""
        self.faults = []
        for thing in self._kept.all(_KIND):
            try:
                if thing.id not in self._read or self._read[thing.id][0] != thing:
                    self._read[thing.id] = thing, read_markbook(thing.text, _SOURCE)
            except OhHellError as error:
                self.faults.append(str(error))
        return {id: book for id, (_, book) in self._read.items()}

    def change(self, id: str, how: Callable[[Markbook | None], Markbook]) -> None:
        """One that cannot be read is never replaced."""
        thing = self._kept.get(key := f"{_KIND}/{id}") or Kept(key)
        book = how(read_markbook(thing.text, _SOURCE) if thing.text else None)
        self._kept.save(thing, 0, text=dump_markbook(book))
