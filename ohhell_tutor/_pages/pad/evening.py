"""An evening's score: who played, what each bid and took, and how that is stored.

No total is stored. Each is worked out from the bids and tricks, so a correction mends them all.

The JSON has `day`, `rules_text` (as in a link), `plan` (the hand sizes) and `is_ended`. `people` go
clockwise, and each of the `rounds` has its `seats` from the dealer's left.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, NamedTuple

from ..._activities.game.players import Player, checked
from ..._engine.cards import Suit
from ..._engine.deal_checks import check_cards
from ..._engine.errors import OhHellError, placed, quoted
from ..._engine.game import deal
from ..._engine.notation import check_player_name
from ..._engine.rules import MOST_ROUNDS, Rules, allowed_bids, rules_as_text, rules_from_text
from ..._engine.scoring import read_points, whole_if_possible
from ..._puzzles.formats.versions import JsonFormat

FORMAT = 1
NO_TRUMP = "no trump"
TRUMPS = (*(suit.plural for suit in Suit), NO_TRUMP)
MOST_START = 100_000
_rules = lru_cache(maxsize=16)(rules_from_text)


class Box(NamedTuple):
    """Where one number of a round is written."""

    part: Literal["bid", "took"]
    seat: int


@dataclass(frozen=True, slots=True)
class Entry:
    """One player's part in one round. None is a box that is still empty."""

    name: str
    bid: int | None = None
    took: int | None = None


@dataclass(frozen=True, slots=True)
class PadRound:
    """A round as it is written down."""

    cards: int
    trump: str
    """One of `TRUMPS`, or empty until someone says what was turned."""
    seats: tuple[Entry, ...]
    """From the dealer's left."""

    def __getitem__(self, box: Box) -> int | None:
        entry = self.seats[box.seat]
        return entry.bid if box.part == "bid" else entry.took

    @property
    def boxes(self) -> list[Box]:
        """In the order in which they are filled."""
        seats = range(len(self.seats))
        return [*(Box("bid", seat) for seat in seats), *(Box("took", seat) for seat in seats)]

    @property
    def next_box(self) -> Box | None:
        """The first that is empty."""
        return next((box for box in self.boxes if self[box] is None), None)

    @property
    def dealer(self) -> str:
        """Their name."""
        return self.seats[-1].name

    @property
    def bids(self) -> list[int]:
        """Those written so far."""
        return [each.bid for each in self.seats if each.bid is not None]

    @property
    def taken(self) -> int:
        """The sum of the tricks written so far."""
        return sum(each.took or 0 for each in self.seats)

    @property
    def is_blank(self) -> bool:
        """Whether no number is written yet."""
        return all(self[box] is None for box in self.boxes)

    @property
    def is_scored(self) -> bool:
        """A round counts once every box is filled and the tricks add up."""
        return self.next_box is None and self.taken == self.cards


@dataclass(frozen=True, slots=True)
class Person:
    """Someone who has had a place at the table."""

    name: str
    start: float = 0
    """The total that a latecomer was given."""
    is_away: bool = False


@dataclass(frozen=True, slots=True)
class Evening:
    """It never changes: each tap gives a new one. Rounds are indexed from 0."""

    day: str
    rules_text: str
    plan: tuple[int, ...]
    """The hand sizes agreed at the start. A fuller table may cut them, and adds no round."""
    people: tuple[Person, ...]
    """Clockwise."""
    rounds: tuple[PadRound, ...] = ()
    is_ended: bool = False
    """Whether they stopped early, which leaves the last round out."""

    @classmethod
    def start(cls, names: Sequence[str], rules: Rules, day: str) -> Evening:
        """The first of the names deals."""
        _check_table(names)
        people = tuple(map(Person, names))
        return cls(day, rules_as_text(rules), rules.schedule(len(names)), people)._dealt(names[0])

    @property
    def rules(self) -> Rules:
        """Those of the whole evening."""
        return _rules(self.rules_text)

    @property
    def present(self) -> list[str]:
        """Who is dealt into a new round, clockwise."""
        return [each.name for each in self.people if not each.is_away]

    @property
    def waiting(self) -> int | None:
        """The first round that needs a number or a correction. None once the evening is over."""
        rounds = self.rounds[:-1] if self.is_ended else self.rounds
        return next((index for index, each in enumerate(rounds) if not each.is_scored), None)

    def sizes_after(self, index: int) -> list[int]:
        """The hands of the later rounds, for those who are at the table now."""
        most = self.rules.most_cards(len(self.present))
        to_come = [min(cards, most) for cards in self.plan[len(self.rounds) :]]
        return [each.cards for each in self.rounds[index + 1 :]] + to_come

    def set_trump(self, index: int) -> str:
        """The trump that the rules give a round. It is empty if a card is turned for it."""
        now = self.rounds[index]
        dealt = deal(self.rules, len(now.seats), now.cards, 0, index + 1)
        return "" if dealt.turned else dealt.trump.plural if dealt.trump else NO_TRUMP

    def barred(self, index: int) -> list[int]:
        """What the dealer may not bid, once all the others have."""
        now = self.rounds[index]
        earlier = [each.bid for each in now.seats[:-1] if each.bid is not None]
        allowed = allowed_bids(self.rules, len(now.seats), now.cards, earlier)
        return [bid for bid in range(now.cards + 1) if bid not in allowed]

    def points(self, index: int) -> dict[str, float]:
        """By name, for those who played the round. It is empty until the round is scored."""
        now, score = self.rounds[index], self.rules.score
        seats = now.seats if now.is_scored else ()
        return {each.name: score(each.bid or 0, each.took or 0, now.cards) for each in seats}

    def running_totals(self) -> list[dict[str, float]]:
        """Everyone's total at the start, and then after each round."""
        totals = [{each.name: each.start for each in self.people}]
        for points in map(self.points, range(len(self.rounds))):
            before = totals[-1].items()
            totals.append({name: whole_if_possible(n + points.get(name, 0)) for name, n in before})
        return totals

    def gaps(self, name: str) -> list[int]:
        """Tricks taken less tricks bid, in each scored round that this player was in."""
        entries = (each for now in self.rounds if now.is_scored for each in now.seats)
        return [(each.took or 0) - (each.bid or 0) for each in entries if each.name == name]

    def standings(self) -> dict[str, float]:
        """The totals of all who have played a round, highest first. A leaver's stands."""
        totals = sorted(self.running_totals()[-1].items(), key=lambda pair: -pair[1])
        return {name: total for name, total in totals if self.gaps(name)}

    def written(self, index: int, box: Box, number: int | None) -> Evening:
        """With this in a box. When that completes the latest round, the next is dealt."""
        seats = list(self.rounds[index].seats)
        old = seats[box.seat]
        seats[box.seat] = (
            replace(old, bid=number) if box.part == "bid" else replace(old, took=number)
        )
        evening = self._with(index, replace(self.rounds[index], seats=tuple(seats)))
        last = evening.rounds[-1]
        if not last.is_scored or len(self.rounds) == len(self.plan):
            return evening
        return evening._dealt(last.dealer, passes=self.rules.dealer == "rotates")

    def undone(self) -> Evening:
        """Without the last number, even if that was in the round before."""
        *earlier, last = self.rounds
        if last.is_blank:
            return replace(self, rounds=tuple(earlier)).undone() if earlier else self
        filled = [box for box in last.boxes if last[box] is not None]
        evening = self.written(len(earlier), filled[-1], None)
        # Anyone who came or went during this round was waiting for a fresh deal.
        is_stale = {each.name for each in last.seats} != set(self.present)
        return evening.dealt_by(last.dealer) if is_stale else evening

    def with_trump(self, index: int, trump: str) -> Evening:
        """With the suit that was turned."""
        return self._with(index, replace(self.rounds[index], trump=trump))

    def dealt_by(self, dealer: str) -> Evening:
        """Seat the latest round afresh, unless it has begun. A round in play is never disturbed."""
        *earlier, last = self.rounds
        if not last.is_blank:
            return self
        evening = replace(self, rounds=tuple(earlier))
        if not earlier:  # Nothing has been played, so the rounds are those for this many players.
            with suppress(OhHellError):
                evening = replace(evening, plan=self.rules.schedule(len(self.present)))
        return evening._dealt(dealer)

    def joined(self, name: str, left_of: str, start: float) -> Evening:
        """With a newcomer on somebody's left. Whoever was to deal still does."""
        names = [each.name for each in self.people]
        _check_table([*self.present, check_player_name(name, names)])
        place = names.index(_known(left_of, names)) + 1
        people = (*self.people[:place], Person(name, start), *self.people[place:])
        return replace(self, people=people).dealt_by(self.rounds[-1].dealer)

    def moved(self, name: str, *, is_away: bool) -> Evening:
        """With someone gone or back, and their total as it was. A leaver's deal passes left."""
        people = (replace(p, is_away=is_away) if p.name == name else p for p in self.people)
        evening = replace(self, people=tuple(people))
        _check_table(evening.present)
        return evening.dealt_by(self.rounds[-1].dealer)

    def renamed(self, old: str, new: str) -> Evening:
        """With a name put right, in every round."""
        names = [each.name for each in self.people]
        check_player_name(new, [name for name in names if name != _known(old, names)])
        _check_table([new, *(name for name in self.present if name != old)][: len(self.present)])
        people = tuple(replace(p, name=new) if p.name == old else p for p in self.people)
        rounds = []
        for now in self.rounds:
            seats = (replace(each, name=new) if each.name == old else each for each in now.seats)
            rounds.append(replace(now, seats=tuple(seats)))
        return replace(self, people=people, rounds=tuple(rounds))

    def _with(self, index: int, changed: PadRound) -> Evening:
        return replace(self, rounds=(*self.rounds[:index], changed, *self.rounds[index + 1 :]))

    def _dealt(self, dealer: str, *, passes: bool = False) -> Evening:
        """With one more round. The deal goes on clockwise until it finds someone at the table."""
        place = ([each.name for each in self.people].index(dealer) + passes) % len(self.people)
        clockwise = (*self.people[place:], *self.people[:place])
        first, *others = (Entry(each.name) for each in clockwise if not each.is_away)
        index = len(self.rounds)
        fresh = PadRound(self.sizes_after(index - 1)[0], "", (*others, first))
        evening = self._with(index, fresh)
        return evening._with(index, replace(fresh, trump=evening.set_trump(index)))


def _check_table(names: Sequence[str]) -> None:
    checked([Player(name) for name in names])


FILE = JsonFormat("ohhell-tutor score pad", FORMAT, Evening, "score pad")


@lru_cache(maxsize=8)
def read_evening(text: str, source: str) -> Evening:
    """Check every name and number. `source` names the text in an error."""
    evening = FILE.read(text, source)
    names = [each.name for each in evening.people]
    try:
        rules, rounds, plan = evening.rules, evening.rounds, evening.plan
        _check_table(evening.present)
        for place, person in enumerate(evening.people):
            check_player_name(person.name, names[:place])
            read_points(person.start, "A starting total", MOST_START)
        if not 1 <= len(rounds) <= len(plan) <= MOST_ROUNDS or min(plan) < 1:
            raise OhHellError("Its rounds do not fit its plan.")
        if rounds[-1].is_scored and len(rounds) < len(plan):
            raise OhHellError(f"Round {len(rounds) + 1} is missing.")
        for number, each in enumerate(rounds, start=1):
            with placed(f"Round {number}"):
                _check_round(each, rules, names)
    except OhHellError as error:
        raise FILE.damaged(source, str(error)) from None
    return evening


def _check_round(now: PadRound, rules: Rules, names: Sequence[str]) -> None:
    _check_table([_known(each.name, names) for each in now.seats])
    check_cards(rules, now.cards, len(now.seats))
    if now.trump not in ("", *TRUMPS):
        raise OhHellError(f"{quoted(now.trump)} is not a trump.")
    for each in now.seats:
        rules.score(each.bid or 0, each.took or 0, now.cards)


def _known(name: str, names: Sequence[str]) -> str:
    if name not in names:
        raise OhHellError(f"{quoted(name)} is not one of the players.")
    return name
