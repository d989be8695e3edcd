"""Decide whose work each file is. A name is not enough, since a class may have two of one.

The teacher has the last word, in a markbook: the files added, and the rows merged or removed.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self, TypeVar

from .._engine.errors import OhHellError
from .._progress.record import Record, profile_key
from .._puzzles.formats.text_files import MAX_BYTES
from .._puzzles.formats.versions import JsonFormat
from .._text.words import listed, name_key
from .assignments import Assignment, assignment_from_link, assignment_link
from .results import HandIn, dump_results, read_results

_Item = TypeVar("_Item")


class Learner(NamedTuple):
    """One learner's work on one assignment, from all their files."""

    name: str
    """As typed, and numbered if it is not the only one."""
    files: tuple[HandIn, ...]
    notes: tuple[str, ...] = ()
    """What a teacher should check."""

    @property
    def record(self) -> Record:
        """An attempt never changes, so where two files differ on one, the earlier is believed."""
        return Record("", (each for file in reversed(self.files) for each in file.results.attempts))

    @property
    def sources(self) -> tuple[str, ...]:
        """Where the files came from."""
        return tuple(dict.fromkeys(file.source for file in self.files))

    @property
    def is_left_out(self) -> bool:
        """Whether the teacher has removed their row."""
        return any(file.is_left_out for file in self.files)


def by_assignment(hand_ins: Iterable[HandIn]) -> dict[Assignment, list[HandIn]]:
    """Sort results into their assignments, which are told apart by id."""
    groups = _grouped(hand_ins, lambda each: each.results.assignment.id)
    return {files[0].results.assignment: files for files in groups}


def titles(assignments: Iterable[Assignment]) -> dict[str, str]:
    """By id, in order of title. Two with one title are told apart by their ids."""
    in_order = sorted(assignments, key=lambda each: (_as_people_sort(each.title), each.id))
    count = Counter(each.title for each in in_order)
    return {
        each.id: f"{each.title} ({each.id[:6]})" if count[each.title] > 1 else each.title
        for each in in_order
    }


def roll(hand_ins: Sequence[HandIn]) -> list[Learner]:
    """In order of name. Those left out come last, and make no namesake or copy of anyone."""
    everyone = sorted(_rows(hand_ins), key=lambda each: _as_people_sort(each.name))
    present = (each for each in everyone if not each.is_left_out)
    learners = [
        _numbered(each, number) if namesakes[1:] else each
        for namesakes in _grouped(present, lambda each: profile_key(each.name))
        for number, each in enumerate(namesakes, start=1)
    ]
    return _with_shared_work_noted(learners) + [each for each in everyone if each.is_left_out]


def _rows(hand_ins: Sequence[HandIn]) -> Iterator[Learner]:
    """Join the files that are plainly one learner's, and then those that the teacher merged."""
    by_row: defaultdict[str | int, list[HandIn]] = defaultdict(list)
    namesakes = _grouped(hand_ins, lambda each: profile_key(each.results.name))
    for place, files in enumerate(group for own in namesakes for group in _linked(own)):
        by_row[next((file.row for file in files if file.row), place)] += files
    for row, files in by_row.items():
        named = next((file for file in files if file.row and file.id == row), files[-1])
        yield Learner(named.results.name, tuple(files))


def _linked(hand_ins: Sequence[HandIn]) -> list[list[HandIn]]:
    """Group files that share an attempt, directly or through another. Attempts' ids are random."""
    groups: list[tuple[set[object], list[int]]] = []
    for place, (_, results, *_) in enumerate(hand_ins):
        # The moment of saving links two copies of a file that has no attempts.
        marks: set[object] = {attempt.id for attempt in results.attempts} or {results.saved}
        places, apart = [place], []
        for group in groups:
            if marks.isdisjoint(group[0]):
                apart.append(group)
            else:
                marks |= group[0]
                places += group[1]
        groups = [*apart, (marks, places)]
    in_order = sorted(sorted(places) for _, places in groups)
    return [[hand_ins[place] for place in places] for places in in_order]


def _grouped(items: Iterable[_Item], key: Callable[[_Item], str]) -> list[list[_Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return list(groups.values())


def _numbered(learner: Learner, number: int) -> Learner:
    note = (
        f"From {listed(learner.sources)}. Other results have this name but none of this work, "
        "so they are counted as different learners."
    )
    return learner._replace(name=f"{learner.name} ({number})", notes=(note,))


def _with_shared_work_noted(learners: list[Learner]) -> list[Learner]:
    """Only puzzles count: on a shared computer, a lesson may have been taken as the guest."""
    ids = [{each.id for each in one.record.attempts if each.kind == "puzzle"} for one in learners]
    shared = {id for id, count in Counter(id for own in ids for id in own).items() if count > 1}
    sharing = [(place, own) for place, own in enumerate(ids) if not shared.isdisjoint(own)]
    noted = list(learners)
    for place, own in sharing:
        other = next(n for n, theirs in sharing if n != place and not own.isdisjoint(theirs))
        note = f"Has the very same attempts as {learners[other].name}: a new name, or a copy."
        noted[place] = noted[place]._replace(notes=(*noted[place].notes, note))
    return noted


def _as_people_sort(text: str) -> str:
    """Put Émile beside Emma, and week 2 before week 10."""
    letters = unicodedata.normalize("NFD", name_key(text))
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.sub("[0-9]+", lambda number: number[0].zfill(20), plain)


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

    def adding(self, files: Iterable[HandIn]) -> Self:
        """With these files too. One that is added twice is kept once."""
        book = replace(self, files=tuple(dict.fromkeys((*self.files, *files))))
        if len(dump_markbook(book)) > MAX_BYTES:
            raise OhHellError(
                f"The page keeps {MAX_BYTES // 10**6} MB of results for one assignment. "
                "Give these to the command ohhell-tutor report."
            )
        return book

    def merging(self, ids: Sequence[str], into: Sequence[str]) -> Self:
        """With these results in the row of those, which keeps its name."""
        row = next((self.rows[id] for id in into if id in self.rows), into[-1])
        return replace(self, rows={**self.rows, **dict.fromkeys((*ids, *into), row)})

    def separating(self, ids: Sequence[str]) -> Self:
        """With these results in the rows that they had before any merge."""
        return replace(self, rows={id: row for id, row in self.rows.items() if id not in ids})

    def leaving_out(self, ids: Iterable[str]) -> Self:
        """With these results in no row, whatever is added to them."""
        return replace(self, left_out=self.left_out.union(ids))

    def putting_back(self, ids: Iterable[str]) -> Self:
        """With these results counted again."""
        return replace(self, left_out=self.left_out.difference(ids))

    def without_files(self) -> Self:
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
