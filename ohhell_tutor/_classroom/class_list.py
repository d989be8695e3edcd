"""Decide whose work each file is. A name is not enough, since a class may have two of one."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from .._progress.profiles import profile_key
from .._progress.record import Attempt, Record
from .._text.names import name_key
from .._text.words import listed
from .assignments import Assignment
from .hand_ins import HandIn

_Item = TypeVar("_Item")


class Learner(NamedTuple):
    """One learner's work on one assignment, from all their files."""

    name: str
    """As typed, and numbered if it is not the only one."""
    files: tuple[HandIn, ...]
    notes: tuple[str, ...] = ()
    """What a teacher should check."""

    @property
    def attempts(self) -> tuple[Attempt, ...]:
        """An attempt never changes, so where two files differ on one, the earlier is believed."""
        attempts = (each for file in reversed(self.files) for each in file.results.attempts)
        return Record("", attempts).attempts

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
    ids = [{each.id for each in one.attempts if each.kind == "puzzle"} for one in learners]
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
