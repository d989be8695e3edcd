"""What a teacher keeps about one assignment: the files added, and the rows merged or removed."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from .._engine.errors import OhHellError
from .._puzzles.formats.text_files import MAX_BYTES
from .._puzzles.formats.versions import JsonFormat
from .assignments import Assignment, assignment_from_link, assignment_link
from .hand_ins import HandIn
from .results import dump_results, read_results


@dataclass(frozen=True, slots=True)
class _StoredMarkbook:
    assignment: str
    files: list[tuple[str, str]]
    """Each one's name and text."""
    rows: Mapping[str, str]
    left_out: list[str]
    erased: Mapping[str, tuple[str, ...]]


_FORMAT = JsonFormat("ohhell-tutor markbook", 1, _StoredMarkbook, "markbook")


@dataclass(frozen=True, slots=True)
class Markbook:
    """It speaks of results by `HandIn.id`, and changes none, so each word can be taken back."""

    assignment: Assignment
    files: tuple[HandIn, ...] = ()
    rows: Mapping[str, str] = field(default_factory=dict)
    """For merged results, those whose name they go under."""
    left_out: frozenset[str] = frozenset()
    erased: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For live results that were deleted, their attempts' ids, by which new work is told."""

    def hand_ins(self, live: Iterable[HandIn] = ()) -> tuple[HandIn, ...]:
        """The files and any live results, each with the teacher's word on it."""
        return tuple(
            each._replace(row=self.rows.get(each.id, ""), is_left_out=each.id in self.left_out)
            for each in (*self.files, *live)
        )

    def adding(self, files: Iterable[HandIn]) -> Markbook:
        """With these files too. One that is added twice is kept once."""
        book = replace(self, files=tuple(dict.fromkeys((*self.files, *files))))
        if len(dump_markbook(book)) > MAX_BYTES:
            raise OhHellError(
                f"The page keeps {MAX_BYTES // 10**6} MB of results for one assignment. "
                "Give these to the command ohhell-tutor report."
            )
        return book

    def merging(self, ids: Sequence[str], into: Sequence[str]) -> Markbook:
        """With these results in the row of those, which keeps its name."""
        row = next((self.rows[id] for id in into if id in self.rows), into[-1])
        return replace(self, rows={**self.rows, **dict.fromkeys((*ids, *into), row)})

    def separating(self, ids: Sequence[str]) -> Markbook:
        """With these results in the rows that they had before any merge."""
        return replace(self, rows={id: row for id, row in self.rows.items() if id not in ids})

    def leaving_out(self, ids: Iterable[str]) -> Markbook:
        """With these results in no row, whatever is added to them."""
        return replace(self, left_out=self.left_out.union(ids))

    def putting_back(self, ids: Iterable[str]) -> Markbook:
        """With these results counted again."""
        return replace(self, left_out=self.left_out.difference(ids))

    def without_files(self) -> Markbook:
        """With no trace of the files."""
        ids = [each.id for each in self.files]
        return replace(self.separating(ids).putting_back(ids), files=())


def dump_markbook(book: Markbook) -> str:
    """Write it as JSON in ASCII."""
    link = assignment_link(book.assignment)
    files = [(each.source, dump_results(each.results)) for each in book.files]
    return _FORMAT.write(
        _StoredMarkbook(link, files, book.rows, sorted(book.left_out), book.erased)
    )


def read_markbook(text: str, source: str) -> Markbook:
    """Read what was kept, which `source` names in an error."""
    kept = _FORMAT.read(text, source)
    assignment = assignment_from_link(kept.assignment)
    files = tuple(HandIn(name, read_results(file, name)) for name, file in kept.files)
    return Markbook(assignment, files, kept.rows, frozenset(kept.left_out), kept.erased)
