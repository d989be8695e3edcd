"""Decide whose work each file is. A name is not enough, since a class may have two of one."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..._progress.profiles import profile_key
from ..._progress.record import Attempt, Record
from ..._text.names import name_key
from ..._text.words import listed
from ..assignments import Assignment
from .hand_ins import HandIn


class Learner(NamedTuple):
    """One learner's work on one assignment, from all their files."""

    name: str
    """As typed, and numbered if it is not the only one."""
    attempts: tuple[Attempt, ...]
    sources: tuple[str, ...]
    notes: tuple[str, ...] = ()
    """What a teacher should check."""


def rolls(hand_ins: Iterable[HandIn]) -> list[tuple[Assignment, list[Learner]]]:
    """Each assignment, in order of title, with its learners in order of name."""
    by_id = defaultdict(list)
    for hand_in in sorted(hand_ins, key=lambda each: (each.results.saved, each.source)):
        by_id[hand_in.results.assignment.id].append(hand_in)
    found = [(files[0].results.assignment, _learners(files)) for files in by_id.values()]
    return sorted(found, key=lambda roll: (_as_people_sort(roll[0].title), roll[0].id))


def _learners(hand_ins: Sequence[HandIn]) -> list[Learner]:
    by_name = defaultdict(list)
    for hand_in in hand_ins:
        by_name[profile_key(hand_in.results.name)].append(hand_in)
    learners = []
    for files in sorted(by_name.values(), key=lambda files: _as_people_sort(files[0].results.name)):
        namesakes = [_merged(group) for group in _linked(files)]
        if len(namesakes) > 1:
            namesakes = [_numbered(each, n) for n, each in enumerate(namesakes, start=1)]
        learners += namesakes
    return _with_shared_work_noted(learners)


def _linked(hand_ins: Sequence[HandIn]) -> list[list[HandIn]]:
    """Group files that share an attempt, directly or through another. Attempts' ids are random."""
    groups: list[tuple[set[object], list[int]]] = []
    for place, (_, results) in enumerate(hand_ins):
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


def _merged(files: Sequence[HandIn]) -> Learner:
    """An attempt never changes, so where two files differ on one, the earlier is believed."""
    attempts = (attempt for file in reversed(files) for attempt in file.results.attempts)
    sources = tuple(dict.fromkeys(file.source for file in files))
    return Learner(files[-1].results.name, Record("", attempts).attempts, sources)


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
