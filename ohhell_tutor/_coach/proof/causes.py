"""Look for the cause of a lost bid. Each suspect is tested by counting or by a what-if."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from ..._engine.cached import cached_property
from ..._engine.cards import Card, Suit
from ..._engine.errors import SearchLimitError
from ..._engine.position import Position
from ..._solver.question import tricks_left
from ..._solver.searches import search_budget
from .card_facts import cards_above, fate_of, height_of, may_lead, rivals_of, sure_trumps
from .contest import Contest, Side
from .lines import Trick
from .what_ifs import HIGHEST, LOWEST, recast, shifted, with_lead, with_trick_moved

WHAT_IF_BUDGET = 100_000
"""The most cards to try for one what-if. One that needs more is dropped."""

CauseKind = Literal[
    "already_over", "out_of_tricks", "extra_trick", "sure_tricks", "lost_trick", "no_slack",
    "danger_card", "forced_ruff", "danger_cards", "beaten", "stranded", "weak_cards", "ruffed",
    "lost_exit", "lost_duck", "lost_guard", "wasted_winner", "spent_winner", "no_void",
    "early_trick", "missed_trick", "stuck_on_lead", "wrong_lead", "dilemma",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Cause:
    """A proved reason for a miss on one side. docs/explanations.md lists the kinds."""

    kind: CauseKind
    what_if: Position | None = None
    """A position without this cause, in which the miss can no longer be forced."""


@dataclass(frozen=True, slots=True)
class WrongCard:
    """The bidder's wrong card, beside a right one."""

    before: Position
    wrong: Card
    right: Card


@dataclass(frozen=True)
class Inquiry:
    """The evidence about a miss that can be forced on one side."""

    position: Position
    contest: Contest
    side: Side
    moments: tuple[Trick, ...]
    """A line that ends in the miss."""
    contrast: tuple[Trick, ...] = ()
    """A line that makes the bid, after another card."""
    choice: WrongCard | None = None
    """Given when the bidder's last card is to blame."""

    def cause(self) -> Cause | None:
        """The most telling cause that can be proved. Those that the right card avoids go first."""
        return next(self._causes(), None)

    def _causes(self) -> Iterator[Cause]:
        yield from self.counted()
        # A card that the right play deals with comes first, since that joins fault and remedy.
        if self.choice:
            over, right = self.side == "over", self.choice.right
            if over:
                yield from self._lost_exit(self.choice)
            if self.contrast[0].won != over and (over or not self.moments[0].won):
                yield from self._culprits(m for m in self.suspects if m.card == right)
            yield from self._no_void(self.choice)
            yield from self._this_trick(self.choice)
            yield from self._spent_card(self.choice)
        yield from self._culprits(m for m in self.suspects if self._differs(m))
        yield from self._several_cards()
        yield from self._wrong_lead()
        yield from self._culprits(m for m in self.later if not self._differs(m))

    def _differs(self, moment: Trick) -> bool:
        """What happens after the right card too does little to explain the wrong one."""
        if self.contrast and moment is self.now:
            return self.contrast[0].won != moment.won
        return not any(m.card == moment.card and m.won == moment.won for m in self.contrast)

    @cached_property
    def suspects(self) -> list[Trick]:
        """The tricks that go the wrong way, those that the other line avoids coming first.

        A sure trump wins in every line, so it is never to blame.
        """
        over = self.side == "over"
        sure = sure_trumps(
            self.choice.before if self.choice else self.position, self.contest.bidder
        )

        def innocence(moment: Trick) -> tuple[bool, bool, int, int]:
            card, same = moment.card, not self._differs(moment)
            above = len(cards_above(self.position, self.contest.bidder, card))
            if over:
                return same, not moment.cornered, -above, 0
            return (
                same,
                card.suit is not self.position.trump and above > 0,
                above,
                -height_of(self.position, self.contest.bidder, card),
            )

        found = (m for m in self.moments if m.won == over and (m.card not in sure or m is self.now))
        return sorted(found, key=innocence)

    @cached_property
    def later(self) -> list[Trick]:
        """The suspects whose card is still in the bidder's hand."""
        hand = self.position.hands[self.contest.bidder]
        return [moment for moment in self.suspects if moment.card in hand]

    @property
    def now(self) -> Trick | None:
        """The trick in progress, if the bidder has played to it."""
        first = self.moments[0]
        return None if first.card in self.position.hands[self.contest.bidder] else first

    def _proved(self, kind: CauseKind, *what_ifs: Position | None) -> Iterator[Cause]:
        """Yield the cause if one of the what-ifs cures the miss."""
        for what_if in what_ifs:
            try:
                with search_budget(WHAT_IF_BUDGET):
                    cured = what_if is not None and self.contest.avoids(what_if, self.side)
            except SearchLimitError:
                continue
            if cured:
                yield Cause(kind, what_if)
                return

    def counted(self) -> Iterator[Cause]:
        """Causes that need only arithmetic."""
        start = self.choice.before if self.choice else self.position
        need, left, now = self.contest.need(start), tricks_left(start), self.now
        has_no_slack = need == left > 1 and not self.choice
        if now:
            # The last card may have finished the trick, which is then the cause and not history.
            need, left = self.contest.need(now.after) + now.won, tricks_left(now.after) + 1
            now = now if now.certain or now.settled else None
        if self.side == "under":
            if need > left:
                yield Cause("out_of_tricks")
            elif now and not now.won and need == left:
                yield Cause("lost_trick")
            elif has_no_slack:
                yield Cause("no_slack")
            return
        sure = sure_trumps(self.position, self.contest.bidder)
        if need < 0:
            yield Cause("already_over")
        elif now and now.won and need == 0:
            yield Cause("extra_trick")
        elif len(sure) > need or (now and now.won and len(sure) == need):
            yield Cause("sure_tricks")

    def _kept(self, choice: WrongCard, instead: Card) -> Position | None:
        """What if the bidder still held a card like the wrong one, in place of another?"""
        return recast(self.position, [instead], choice.wrong.suit, choice.wrong.rank)

    def _lost_exit(self, choice: WrongCard) -> Iterator[Cause]:
        """The wrong card was the way off lead."""
        rivals = rivals_of(self.position, self.contest.bidder, choice.wrong)
        for moment in self.later:
            turn = moment.turn
            if not (moment.led and turn and rivals and rivals[-1] > choice.wrong):
                continue
            stuck = all(fate_of(turn, card) != "loses" for card in turn.legal_cards)
            is_legal = may_lead(turn, turn.hands[self.contest.bidder], choice.wrong)
            if stuck and is_legal and fate_of(turn, choice.wrong) == "loses":
                yield from self._proved("lost_exit", self._kept(choice, moment.card))

    def _no_void(self, choice: WrongCard) -> Iterator[Cause]:
        """The right card was the last of its suit, and keeping it means following suit."""
        right, trump = choice.right, self.position.trump
        suit = [c for c in self.position.hands[self.contest.bidder] if c.suit is right.suit]
        if suit != [right] or right.suit in (trump, choice.wrong.suit):
            return
        for moment in self.moments:
            if moment.card != right or moment.led or moment.won or not moment.followed:
                continue
            held = moment.after.hands[self.contest.bidder]
            if self.side == "over":
                spare = [m.card for m in self.later if m.card in held and m.card.suit is not trump]
            else:
                spare = [card for card in held if card.suit is trump]
            uses_void = any(
                m.lead.card.suit is right.suit and m.card in spare and not m.is_now
                for m in self.contrast
            )
            if uses_void:
                yield from self._proved("no_void", self._kept(choice, right))

    def _this_trick(self, choice: WrongCard) -> Iterator[Cause]:
        """The right card would have settled the trick in progress the other way."""
        now, over = self.now, self.side == "over"
        if not now or now.won != over or not self.later or not self._differs(now):
            return
        bidder, players = self.contest.bidder, self.position.players
        right_fate = fate_of(choice.before, choice.right)
        if over and right_fate != "wins":
            if self.moments[1].won:
                leads = (with_lead(now.after, seat) for seat in range(players) if seat != bidder)
                yield from self._proved("stuck_on_lead", *leads)
            what_if = with_trick_moved(now.after, bidder, (bidder + 1) % players)
            yield from self._proved("early_trick", what_if)
        elif not over and right_fate == "wins" and not self._wins_later(choice.wrong):
            what_if = with_trick_moved(now.after, now.winner.seat, bidder)
            yield from self._proved("missed_trick", what_if)

    def _wins_later(self, card: Card) -> bool:
        return any(moment.won and moment.card == card for moment in self.contrast)

    def _spent_card(self, choice: WrongCard) -> Iterator[Cause]:
        """The wrong card had a job to do later."""
        wrong, now = choice.wrong, self.now
        what_if = self._kept(choice, choice.right)
        if self.side == "under" and now and self._wins_later(wrong):
            if not now.won:
                yield from self._proved("wasted_winner", what_if)
            elif self.later:
                yield from self._proved("spent_winner", what_if)
        for moment in self.later:
            if moment.card.suit is not wrong.suit or moment.card < wrong or moment.led:
                continue
            if not (moment.followed and moment.cornered):
                continue
            if self.side == "under" and not moment.was_ruffed and self._wins_later(moment.card):
                yield from self._proved("lost_guard", what_if)
            others = [play.card for play in moment.trick if play != moment.own]
            if self.side == "over" and any(c.suit is wrong.suit and c > wrong for c in others):
                yield from self._proved("lost_duck", what_if)

    def _culprits(self, suspects: Iterable[Trick]) -> Iterator[Cause]:
        """One card wins, or loses, when it should not."""
        position, trump = self.position, self.position.trump
        for moment in suspects:
            card = moment.card
            if moment not in self.later:
                yield from self._settled_trick(moment)
            elif self.side == "over":
                yield from self._proved("danger_card", shifted(position, [card], LOWEST))
                plain = (suit for suit in Suit if suit not in (trump, card.suit))
                losers = (recast(position, [card], suit, LOWEST) for suit in plain)
                kind: CauseKind = "danger_card" if moment.followed else "forced_ruff"
                yield from self._proved(kind, *losers)
            elif moment.discarded:
                if cards_above(
                    moment.after if self.choice else position, self.contest.bidder, card
                ):
                    continue  # It would not have been a winner anyway.
                what_if = recast(position, [card], moment.lead.card.suit, HIGHEST)
                yield from self._proved("stranded", what_if)
            elif moment.was_ruffed:
                unruffed = recast(position, [moment.winner.card], card.suit, LOWEST)
                on_table = moment.winner.card in position.trick
                as_trump = recast(position, [card], moment.winner.card.suit, HIGHEST)
                yield from self._proved("ruffed", None if on_table else unruffed, as_trump)
            elif card.suit is trump or self._beats_something(card):
                yield from self._proved("beaten", shifted(position, [card], HIGHEST))

    def _beats_something(self, card: Card) -> bool:
        """Nobody counts on the lowest card of a suit, so its loss explains nothing."""
        return any(other < card for other in rivals_of(self.position, self.contest.bidder, card))

    def _settled_trick(self, now: Trick) -> Iterator[Cause]:
        """The trick in progress goes the wrong way, and the rest cannot make up for it."""
        bidder = self.contest.bidder
        if not (self.later and now.certain):
            return
        if now.won:
            what_if = with_trick_moved(now.after, bidder, (bidder + 1) % self.position.players)
            yield from self._proved("early_trick", what_if)
        else:
            what_if = with_trick_moved(now.after, now.winner.seat, bidder)
            yield from self._proved("missed_trick", what_if)

    def _several_cards(self) -> Iterator[Cause]:
        """No single card explains the miss, but a few together do."""
        over, trump = self.side == "over", self.position.trump
        for count in range(2, len(self.later) + 1):
            cards = tuple(moment.card for moment in self.later[:count])
            rank = LOWEST if over else HIGHEST
            what_ifs: list[Position | None] = [shifted(self.position, cards, rank)]
            for suit in Suit:
                if (suit is not trump) if over else (trump in (suit, None)):
                    what_ifs.append(recast(self.position, cards, suit, rank))
            kind: CauseKind = "danger_cards" if over else "weak_cards"
            yield from self._proved(kind, *what_ifs)

    def _wrong_lead(self) -> Iterator[Cause]:
        """The same cards would do if someone else led to the next trick."""
        now = self.now
        if now and now.certain and self.later:
            seats = (seat for seat in range(self.position.players) if seat != now.winner.seat)
            leads = (with_lead(now.after, seat) for seat in seats)
            yield from self._proved("wrong_lead", *leads)
