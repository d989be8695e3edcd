"""A winning strategy as a tree. Replies that call for the same card are merged into one case."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from random import Random
from typing import NamedTuple

from ..._engine.cached import cached_property
from ..._engine.cards import Card, Hand, Suit
from ..._engine.position import Position, after_choice, mover
from ..._solver.aims import Aim, good_cards, is_forced, no_decision_left
from ..._solver.answers import forcible_bids, runs_of_equals
from ..._solver.searches import glance, within
from ..trick_count import sensible_bid
from .contest import contest_of
from .lines import natural_order

MOST_TURNS = 200
"""With more ways than this to reach the learner's next turn, the cases are only examples."""
MOST_CASES = 3
_SAMPLES = 16


class RivalCard(NamedTuple):
    """A card played by another seat, with its equals."""

    seat: int
    run: Hand


Way = tuple[tuple[RivalCard, ...], Position]
_Runs = Callable[[Position], Sequence[Hand]]


@dataclass(frozen=True, slots=True)
class Turn:
    """One way for the others to play until the learner is to move, or the round is over."""

    replies: tuple[RivalCard, ...]
    position: Position
    right: frozenset[Card]
    taker: int | None
    """Who won the trick that the learner had played to."""
    answers: frozenset[Card]
    """The right cards that a case may name. On the main line, only the one that it plays."""

    @property
    def led(self) -> Suit | None:
        """The suit that the learner must now follow."""
        return self.position.trick[0].suit if self.position.trick else None

    @property
    def traps(self) -> int:
        """How many of the legal cards fail."""
        return len(self.position.legal_cards) - len(self.right)


@dataclass(frozen=True, slots=True)
class Case:
    """The turns that one rule covers, the most testing first."""

    turns: tuple[Turn, ...]
    card: Card | None
    """Right at every one of them. None where any legal card is."""
    given: tuple[RivalCard, ...] = ()
    """The replies that set this case apart from others with the same taker and lead."""
    unless: tuple[RivalCard, ...] = ()
    """The replies that lead to other cases."""


@dataclass(frozen=True)
class Strategy:
    """A choice that keeps the aim forced, and what to do about each reply, found on demand."""

    position: Position
    aim: Aim
    choice: Card | int
    end: Position | None = None
    """The end of the main line, which a reason is read from. The cases keep to its cards."""

    @cached_property
    def start(self) -> Position:
        """The position in which the others' cards begin."""
        return after_bidding(after_choice(self.position, self.choice))

    @cached_property
    def is_settled(self) -> bool:
        """Whether nothing could go wrong any more, even before this choice."""
        return not self.position.is_bidding and no_decision_left(self.position, self.aim)

    @property
    def is_whole(self) -> bool:
        """Whether the cases cover every reply, and are not just examples."""
        return len(self._ways) <= MOST_TURNS

    @cached_property
    def cases(self) -> tuple[Case, ...]:
        """The cases that a teacher would tell apart, those with something to get wrong first."""
        if self.is_settled or self.start.is_over:
            return (Case((self._turn(*next(self._ways_on())),), None),)
        groups: dict[object, list[Turn]] = {}
        for way in self._ways if self.is_whole else self._some_ways():
            turn = self._turn(*way)
            groups.setdefault(self._kind_of(turn), []).append(turn)
        sorted_groups = [sorted(turns, key=lambda turn: -turn.traps) for turns in groups.values()]
        if self.is_whole:
            cases = self._merged([case for turns in sorted_groups for case in self._rules(turns)])
        else:
            cases = [self._case(turns[:1], turns[0].replies) for turns in sorted_groups]
        cases.sort(key=lambda case: (case.card is None, not case.turns[0].traps))
        return tuple(cases if self.is_whole else cases[:MOST_CASES])

    def replies(self, case: Case) -> tuple[Card | int, ...]:
        """The others' choices on the way to a case's most testing turn."""
        bids = self.start.bids[len(self.position.bids) + 1 :]
        return (*bids, *(reply.run[0] for reply in case.turns[0].replies))

    def following(self, case: Case) -> Strategy | None:
        """The strategy at a case's most testing turn."""
        then = case.turns[0].position
        return self._at(then, [case.card] if case.card else [])

    def at(self, then: Position) -> Strategy | None:
        """The strategy at any turn that can come next."""
        made = {play.card for play in then.plays}
        kind = self._kind_of(self._turn((), then))
        fitting = [
            case.card
            for case in self.cases
            if case.card
            and any(self._kind_of(turn) == kind for turn in case.turns)
            and all(made.intersection(reply.run) for reply in case.given)
            and not any(made.intersection(reply.run) for reply in case.unless)
        ]
        return self._at(then, fitting)

    def _at(self, then: Position, preferred: Sequence[Card]) -> Strategy | None:
        if then.is_over:
            return None
        order = (*rest_of(self.end, then)[:1], *preferred, *self._natural(then))
        cards = [card for card in order if card in then.legal_cards]
        card = next(card for card in cards if is_forced(then.after_play(card), self.aim))
        return Strategy(then, self.aim, card, self.end)

    def _natural(self, then: Position) -> list[Card]:
        """The cards as a player would try them. Of equals, the first that the main line uses."""
        used = [play.card for play in self.end.plays] if self.end else []
        runs = {run[0]: run for run in runs_of_equals(then)}
        return [next((c for c in used if c in runs[low]), low) for low in _in_order(then, self.aim)]

    @cached_property
    def _ways(self) -> list[Way]:
        return list(islice(self._ways_on(), MOST_TURNS + 1))

    def _some_ways(self) -> Iterator[Way]:
        chance = Random(0)
        for _ in range(_SAMPLES):
            yield from self._ways_on(lambda now: [chance.choice(runs_of_equals(now))[:1]])

    def _ways_on(self, runs: _Runs = runs_of_equals) -> Iterator[Way]:
        return ways_on(self.start, lambda now: now.to_move in (self.aim.seat, None), runs)

    def _turn(self, replies: tuple[RivalCard, ...], then: Position) -> Turn:
        has_choice = not self.is_settled and len(then.legal_cards) > 1
        right = good_cards(then, self.aim) if has_choice else then.legal_cards
        gains = [
            now - was for was, now in zip(self.position.tricks_won, then.tricks_won, strict=True)
        ]
        taker, answers = gains.index(1) if any(gains) else None, rest_of(self.end, then)[:1]
        return Turn(replies, then, frozenset(right), taker, frozenset(answers or right))

    def _kind_of(self, turn: Turn) -> tuple[bool, bool, Suit | None]:
        return turn.taker == self.aim.seat, turn.taker == self.aim.bidder, turn.led

    def _rules(self, turns: list[Turn]) -> Iterator[Case]:
        """One card for all these turns if there is one, or else exceptions and then a rule."""
        unless: list[RivalCard] = []
        while not _shared(turns) and any(turn.traps for turn in turns):
            rights = Counter(card for turn in turns for card in sorted(turn.answers))
            usual = rights.most_common(1)[0][0]
            odd = [turn for turn in turns if usual not in turn.answers]
            signs = Counter(reply for turn in odd for reply in turn.replies).most_common()
            for sign, _ in signs:
                shown = [t for t in turns if any(set(r.run) & set(sign.run) for r in t.replies)]
                if _shared(shown):
                    yield self._case(shown, (sign,))
                    turns = [turn for turn in turns if sign not in turn.replies]
                    break
            else:
                if main := [turn for turn in turns if turn.answers != turn.right]:
                    yield self._case(main, main[0].replies)
                    turns = [turn for turn in turns if turn not in main]
                    continue
                # No one card tells these turns from the rest, so there is only an example.
                yield self._case(odd[:1], odd[0].replies)
                yield from (
                    self._case([t], t.replies) for t in [t for t in turns if t not in odd][:1]
                )
                return
            unless.append(sign)
        if turns:
            yield replace(self._case(turns), unless=tuple(unless))

    def _case(self, turns: Sequence[Turn], given: tuple[RivalCard, ...] = ()) -> Case:
        shared, first = _shared(turns), turns[0].position
        order = (*self._natural(first), *first.legal_cards) if shared else ()
        return Case(tuple(turns), next((card for card in order if card in shared), None), given)

    def _merged(self, cases: list[Case]) -> list[Case]:
        """Join the leads that one card answers, and then, if need be, those that hold no trap."""
        merged: list[Case] = []
        for case in cases:
            for place, other in enumerate(merged):
                alike = self._kind_of(case.turns[0])[:2] == self._kind_of(other.turns[0])[:2]
                turns = sorted((*other.turns, *case.turns), key=lambda turn: -turn.traps)
                if alike and _is_plain(case) and _is_plain(other) and _shared(turns):
                    merged[place] = self._case(turns)
                    break
            else:
                merged.append(case)
        free = [case for case in merged if _is_plain(case) and not case.turns[0].traps]
        if (len(merged) <= MOST_CASES and all(case.card for case in merged)) or not free:
            return merged
        rest = Case(tuple(turn for case in free for turn in case.turns), None)
        return [*(case for case in merged if case not in free), rest]


def strategy_for(position: Position, aim: Aim) -> Strategy | None:
    """A strategy from the mover's most natural right choice, if there is one."""
    if not position.is_bidding:
        right = (c for c in _in_order(position, aim) if is_forced(position.after_play(c), aim))
        return next((Strategy(position, aim, card) for card in right), None)
    natural = sensible_bid(position.view(aim.seat))
    if aim.target is not None:
        return Strategy(position, aim, natural) if is_forced(position, aim) else None
    bids = [bid for bid in forcible_bids(position, aim.seat) if bid in position.legal_bids]
    return Strategy(position, aim, min(bids, key=lambda b: abs(b - natural))) if bids else None


def in_time(strategy: Strategy) -> Strategy | None:
    """The strategy, if its cases can be found without keeping a learner waiting."""
    return strategy if within(glance() // 2, lambda: strategy.cases) else None


def rest_of(end: Position | None, now: Position) -> Hand:
    """The cards still to come in the line to `end`, or none if play has left that line."""
    plays, done = end.plays if end else (), len(now.plays)
    return tuple(play.card for play in plays[done:]) if plays[:done] == now.plays else ()


def after_bidding(position: Position) -> Position:
    """The first lead, once those still to bid have done so. They cannot change what is forced."""
    while position.is_bidding:
        position = position.after_bid(sensible_bid(position.view(mover(position))))
    return position


def later_bids(position: Position) -> tuple[int, ...]:
    """What the players who have still to bid will say."""
    return after_bidding(position).bids[len(position.bids) :]


def _in_order(position: Position, aim: Aim) -> list[Card]:
    contest = contest_of(position, aim)
    return natural_order(position, contest, "under" if contest.need(position) > 0 else "over")


def _shared(turns: Sequence[Turn]) -> frozenset[Card]:
    return frozenset.intersection(*(turn.answers for turn in turns)) if turns else frozenset()


def _is_plain(case: Case) -> bool:
    return not (case.given or case.unless)


def ways_on(
    now: Position, until: Callable[[Position], bool], runs: _Runs = runs_of_equals
) -> Iterator[Way]:
    """Every way to play on, with a card from each run, and the position at which it stops."""
    if until(now):
        yield (), now
        return
    for run in runs(now):
        for replies, then in ways_on(now.after_play(run[0]), until, runs):
            yield (RivalCard(mover(now), run), *replies), then
