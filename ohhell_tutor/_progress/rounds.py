"""The learner's finished rounds, and their grades, as entries of the record.

Every id is worked out from the game and its cards. So a round is kept once, however many tabs,
reloads or reviews write it. An entry's details are read only when they are wanted.
"""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from .._coach.assessment import RECENT, Assessment, assessment_of
from .._coach.gaps import Gap, GradedRound
from .._engine.cached import cached_property
from .._engine.cards import codes
from .._engine.deal_checks import with_totals
from .._engine.errors import OhHellError
from .._engine.game import lot
from .._engine.notation import parse_card
from .._engine.position import Position, before_play, check_seat
from .._engine.rules import rules_as_text, rules_from_text
from .._puzzles.formats.deals import DealSpec, deal_of
from .._puzzles.formats.versions import structured
from .record import GRADES, NOTE, ROUND, Attempt, Record

HINT, STAND_IN, OPEN_HANDS = "hint", "stand-in", "open-hands"
"""The notes that say a round was not all the learner's own work."""
PLAYED = "played"
"""At a shared table, the note that says which profile made a move in a round."""
_FAR_TOO_MANY = 10**6


@dataclass(frozen=True, slots=True)
class _Details:
    """All of a round but its bids and cards, from which the hands follow."""

    seat: int
    names: tuple[str, ...]
    number: int
    rules: str
    trump: str
    turned: str
    won: tuple[int, ...] | None
    totals: tuple[float, ...] | None
    rounds_to_come: tuple[int, ...]


class Played(NamedTuple):
    """A finished round, and whose it is."""

    finished: Position
    seat: int
    names: tuple[str, ...]
    """By seat."""
    number: int = 1
    """Which round of its game it is."""


class Grades(NamedTuple):
    """What the coach makes of a round."""

    worth: float
    """The points that the hand was worth, with the best bid."""
    graded: GradedRound


class KeptRound(NamedTuple):
    """One of the learner's rounds."""

    entry: Attempt
    """Its subject is the game's id, and its mode where that was played."""
    grading: Attempt | None
    notes: frozenset[str]
    is_replay: bool
    """Whether these cards had been played before."""

    @property
    def counts(self) -> bool:
        """Whether it is all the learner's own work, and so can show their level."""
        return not (self.is_replay or self.notes - {PLAYED})

    @property
    def played(self) -> Played | None:
        """None if the entry is damaged, or has rules that this release does not know."""
        return _played(self.entry)

    @property
    def grades(self) -> Grades | None:
        """None until it has been graded."""
        return self.grading and _grades(self.grading.deal)


def game_id(first: Position, *labels: int | str) -> str:
    """Name a game by the cards of its first round, and whatever else sets it apart."""
    return f"{lot(*map(codes, before_play(first).hands), str(first.trump), *labels) % 16**12:012x}"


def note_entry(game: str, number: int, note: str, time: float) -> Attempt:
    """It is written at once, so that it outlasts a reload before the round is over."""
    return Attempt(f"{game}-{number:02}-{note}", time, NOTE, game, "", note)


def round_entry(game: str, played: Played, mode: str, time: float) -> Attempt:
    """A finished round. `mode` says where it was played: "solo", "table" or "home"."""
    now, seat = played.finished, played.seat
    choices = (*map(str, now.bids), *(play.card.code for play in now.plays))
    details = _Details(
        seat=seat,
        names=played.names,
        number=played.number,
        rules=rules_as_text(now.rules),
        trump=now.trump.plural if now.trump else "none",
        turned=now.turned.code if now.turned else "",
        won=before_play(now).tricks_won if now.is_ending else None,
        totals=now.totals,
        rounds_to_come=now.rounds_to_come,
    )
    id = f"{game}-{played.number:02}-{lot(*choices) % 16**6:06x}"
    outcome = "made" if now.bids[seat] == now.tricks_won[seat] else "missed"
    return Attempt(id, time, ROUND, game, mode, outcome, choices, deal=_text(asdict(details)))


def home_entry(finished: Position, seat: int, names: Sequence[str], time: float) -> Attempt:
    """A round that was typed in, which is a game on its own."""
    return round_entry(game_id(finished, seat), Played(finished, seat, tuple(names)), "home", time)


def grades_entry(round_id: str, grades: Grades, time: float) -> Attempt:
    """Grading is seeded, so every tab would write the same, and every host within noise."""
    return Attempt(f"{round_id}-grades", time, GRADES, round_id, "", "", deal=_text(grades))


@dataclass(frozen=True)
class Rounds:
    """All that a record holds of rounds. Get it from `rounds_of`."""

    entries: tuple[Attempt, ...] = ()

    @cached_property
    def by_id(self) -> Mapping[str, KeptRound]:
        """Oldest first."""
        gradings = {each.subject: each for each in self.entries if each.kind == GRADES}
        notes: dict[str, frozenset[str]] = {}
        for each in (each for each in self.entries if each.kind == NOTE):
            deal = each.id.removesuffix(f"-{each.outcome}")
            notes[deal] = notes.get(deal, frozenset()) | {each.outcome}
        kept, seen = {}, set()
        for each in (each for each in self.entries if each.kind == ROUND):
            deal = each.id.rpartition("-")[0]
            own = notes.get(deal, frozenset())
            kept[each.id] = KeptRound(each, gradings.get(each.id), own, deal in seen)
            seen.add(deal)
        return kept

    @cached_property
    def ungraded(self) -> tuple[KeptRound, ...]:
        """Newest first."""
        return tuple(each for each in reversed([*self.by_id.values()]) if not each.grading)

    @cached_property
    def games(self) -> Mapping[str, Sequence[KeptRound]]:
        """Each game's rounds, by its id, with the last played first."""
        games: dict[str, list[KeptRound]] = {}
        for each in reversed([*self.by_id.values()]):
            games.setdefault(each.entry.subject, []).insert(0, each)
        return games

    @cached_property
    def standing(self) -> Assessment:
        """From the latest graded rounds that count. A slip names its round by id."""

        def latest() -> Iterator[tuple[str, GradedRound]]:
            for id, each in reversed([*self.by_id.items()]):
                if each.counts and (grades := each.grades):
                    yield id, grades.graded

        return assessment_of(dict(reversed([*islice(latest(), RECENT)])))


def rounds_of(record: Record) -> Rounds:
    """The same value until a round, a note or a grade is added, so what it works out is kept."""
    return record.summary(_extended)


def standing_of(record: Record) -> Assessment:
    """The learner's number, level and leaks."""
    return rounds_of(record).standing


def has_played(record: Record) -> bool:
    """Whether it holds any attempt or round."""
    return bool(record.goes or rounds_of(record).entries)


def review_address(round_id: str, step: int = 0) -> dict[str, str]:
    """Where a kept round's review is: at a decision, or else at its summary."""
    return {"page": "games", "round": round_id} | ({"step": str(step)} if step else {})


def _extended(earlier: Rounds | None, attempts: Sequence[Attempt]) -> Rounds:
    new = tuple([each for each in attempts if each.kind in (ROUND, NOTE, GRADES)])
    return earlier if earlier and not new else Rounds((earlier.entries if earlier else ()) + new)


def _text(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


@lru_cache(maxsize=512)
def _played(entry: Attempt) -> Played | None:
    with suppress(OhHellError, ValueError, RecursionError):
        stored = structured(json.loads(entry.deal), _Details)
        players, turned = len(stored.names), parse_card(stored.turned) if stored.turned else None
        bids, cards = " ".join(entry.choices[:players]), entry.choices[players:]
        rules, hands = rules_from_text(stored.rules), [None] * players
        spec = DealSpec(hands, rules, turned, stored.trump, bids, stored.won, cards, stored.names)
        if players:
            now = with_totals(deal_of(spec).position, stored.totals, stored.rounds_to_come)
            return Played(now, check_seat(now, stored.seat), stored.names, stored.number)
    return None


@lru_cache(maxsize=512)
def _grades(text: str) -> Grades | None:
    """Home wants these, and must not wait for cattrs to load."""
    with suppress(TypeError, ValueError, OverflowError, RecursionError):
        worth, (players, cards, scale, rows) = json.loads(text)
        gaps = tuple(
            Gap(int(step), str(kind), float(points), (str(task), *map(str, when)))
            for step, kind, points, (task, *when) in rows
        )
        figures = (worth, players, cards, scale, *(gap.points for gap in gaps))
        if all(abs(each) < _FAR_TOO_MANY for each in figures) and min(players, cards) > 0:
            return Grades(worth, GradedRound(players, cards, scale, gaps))
    return None
