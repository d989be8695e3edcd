"""A moment in a round, with every hand known."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import accumulate
from types import EllipsisType
from typing import Any

from .._text.words import counted, does, listed, numbered_seats, seat_names
from .card_pictures import table_html
from .cards import Card, Choice, Hand, Suit, cards_html, codes
from .deal_checks import read_hands, read_trump, read_turned, read_won, with_bids, with_totals
from .errors import OhHellError, reading
from .notation import CardsLike, NumbersLike, parse_card, parse_number
from .round import (
    Play,
    Round,
    binding_duty,
    duties_to,
    next_turn,
    playable,
    tricks_of,
    winning_play,
)
from .rules import Rules, read_rules, rules_as_text, shown_lacking, why_barred
from .view import View, seen_by
from .view_checks import read_seat


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Position(Round):
    """A moment in a round. It never changes: a bid or a card gives a new position.

    Seats count from 0, clockwise. Seat 0 bids and leads first, and the last seat deals.

    >>> deal = Position.from_hands(["KD 5D 3C", "JS QD JD", "6S 5C 3H"], trump="hearts")
    >>> now = deal.after_bid(1).after_bid(0).after_bid(1)
    >>> now.after_play("KD").after_play("JD").after_play("3H").tricks_won
    (0, 0, 1)
    """

    hands: tuple[Hand, ...]
    """The cards that each seat still holds, sorted."""

    @classmethod
    def from_hands(
        cls,
        hands: Iterable[CardsLike],
        *,
        trump: Suit | str | EllipsisType | None = ...,
        turned: Card | str | None = None,
        bids: NumbersLike | None = None,
        won: NumbersLike | None = None,
        rules: Rules | str | Mapping[str, Any] | None = None,
        totals: Iterable[float] | None = None,
        rounds_to_come: NumbersLike = (),
    ) -> Position:
        """Set up a round from its hands and either `trump` (a suit or None) or the `turned` card.

        `bids` are those made so far. With `won`, the tricks already taken, it is an ending:
        `hands` are the cards left, seat 0 is on lead, and the hook is not checked.
        """
        with reading("rules"):
            rules = read_rules(rules)
        held = read_hands(hands, rules)
        shown = read_turned(turned, held, rules, won is not None)
        tricks = None if won is None else read_won(won, held, shown, rules)
        with reading("trump"):
            deal = before_bidding(held, read_trump(trump, shown), shown, tricks, rules)
        deal = with_totals(deal, totals, rounds_to_come)
        return deal if bids is None else with_bids(deal, bids)

    @property
    def legal_cards(self) -> Hand:
        """The cards open to the player whose turn it is; none while bidding or at the end."""
        if self.to_move is None or self.is_bidding:
            return ()
        return playable(self, self.hands[self.to_move], self.trick)

    @property
    def scores(self) -> tuple[float, ...]:
        """Each seat's points, once the round is over."""
        if not self.is_over:
            raise OhHellError("Nobody scores until the last trick has been played.")
        results = zip(self.bids, self.tricks_won, strict=True)
        return tuple([self.rules.score(bid, won, self.cards) for bid, won in results])

    def after_bid(self, bid: int) -> Position:
        """The position once the next player has made this bid."""
        if not self.is_bidding:
            raise OhHellError("Everyone has bid, and a bid cannot be changed.")
        bid = parse_number(bid, "a bid")
        if bid not in self.legal_bids:
            raise OhHellError(why_barred(bid, self.cards, self.bids))
        return self.after_legal_bid(bid)

    def after_legal_bid(self, bid: int) -> Position:
        """The same unchecked, for one of `legal_bids`."""
        bids = (*self.bids, bid)
        return self._next(bids, self.plays, self.tricks_won, len(bids) % self.players, self.hands)

    def after_play(self, card: Card | str) -> Position:
        """The position once the next player has played this card."""
        card = parse_card(card)
        seat, players = self.to_move, len(self.hands)
        if seat is None or len(self.bids) < players:
            raise OhHellError(self._why_illegal(card))
        hand = self.hands[seat]
        on_table = len(self.plays) % players
        lead = (self.plays[-on_table].card,) if on_table else ()
        lacking = shown_lacking(duties_to(self, lead), card.suit)
        is_held = card.index in [held.index for held in hand]
        if not is_held or (lacking and [held for held in hand if held.suit in lacking]):
            raise OhHellError(self._why_illegal(card))
        return self.after_legal_card(seat, card)

    def after_legal_card(self, seat: int, card: Card) -> Position:
        """The same unchecked, for the mover and one of `legal_cards`."""
        rest = tuple([held for held in self.hands[seat] if held.index != card.index])
        plays = (*self.plays, Play(seat, card))
        tricks_won, to_move = next_turn(self, plays)
        hands = (*self.hands[:seat], rest, *self.hands[seat + 1 :])
        return self._next(self.bids, plays, tricks_won, to_move, hands)

    def _next(
        self,
        bids: tuple[int, ...],
        plays: tuple[Play, ...],
        tricks_won: tuple[int, ...],
        to_move: int | None,
        hands: tuple[Hand, ...],
    ) -> Position:
        # `replace` would do, but it is slow, and every move comes through here.
        return Position(
            rules=self.rules,
            cards=self.cards,
            trump=self.trump,
            turned=self.turned,
            is_ending=self.is_ending,
            totals=self.totals,
            rounds_to_come=self.rounds_to_come,
            bids=bids,
            plays=plays,
            tricks_won=tricks_won,
            to_move=to_move,
            hands=hands,
        )

    def view(self, seat: int) -> View:
        """What this seat may know, and nothing else."""
        return seen_by(self, check_seat(self, seat), self.hands)

    def _why_illegal(self, card: Card) -> str:
        hand = self.hands[mover(self)]
        if self.is_bidding:
            return "Everyone must bid before the first card is played."
        if card not in hand:
            return f"You do not hold the {card}. Play from your own hand: {listed(hand, 'or')}."
        reason = binding_duty(self, hand).reason()
        return f"{reason}: {listed(self.legal_cards, 'or')}, not the {card}."

    def __repr__(self) -> str:
        return (
            f"<Position hands={[codes(hand) for hand in self.hands]} trump={self.trump} "
            f"bids={self.bids} tricks_won={self.tricks_won} trick={codes(self.trick)!r}>"
        )

    def __str__(self) -> str:
        return round_text(self)

    def _repr_html_(self) -> str:
        if self.is_over:
            return position_html(self, numbered_seats(self.players))
        return position_html(self, seat_names(self.players, mover(self)))


def before_bidding(
    hands: tuple[Hand, ...],
    trump: Suit | None,
    turned: Card | None,
    won: tuple[int, ...] | None,
    rules: Rules,
) -> Position:
    """Start a round, or with `won` an ending, from parts that have been checked."""
    return Position(
        rules=rules,
        cards=len(hands[0]) + sum(won or ()),
        trump=trump,
        turned=turned,
        tricks_won=won or (0,) * len(hands),
        is_ending=won is not None,
        hands=hands,
    )


def check_seat(round_: Round, seat: int) -> int:
    """Insist on a seat that this table has."""
    return read_seat(seat, round_.players)


def mover(round_: Round) -> int:
    """The seat whose turn it is, in a round that must not be over."""
    if round_.to_move is None:
        raise OhHellError("The round is over: every card has been played.")
    return round_.to_move


def after_choice(position: Position, choice: Choice) -> Position:
    """The position once the next player has made this bid or played this card."""
    return position.after_play(choice) if isinstance(choice, Card) else position.after_bid(choice)


def after_plays(position: Position, cards: Iterable[Card | str]) -> Position:
    """The position once these cards have been played in order."""
    return reduce(Position.after_play, cards, position)


def before_play(position: Position) -> Position:
    """Take back every card played, and keep the bids."""
    hands = [list(hand) for hand in position.hands]
    won = list(position.tricks_won)
    for seat, card in position.plays:
        hands[seat].append(card)
    for trick in tricks_of(position):
        if len(trick) == position.players:
            won[winning_play(trick, position.trump).seat] -= 1
    return replace(
        position,
        hands=tuple(tuple(sorted(hand)) for hand in hands),
        plays=(),
        tricks_won=tuple(won),
        to_move=len(position.bids) % position.players,
    )


def moments_up_to(end: Position) -> tuple[Position, ...]:
    """The deal, and then the position after each bid and each card so far."""
    deal = replace(before_play(end), bids=(), to_move=0)
    choices: tuple[Choice, ...] = (*end.bids, *(play.card for play in end.plays))
    return tuple(accumulate(choices, after_choice, initial=deal))


def position_html(position: Position, names: Sequence[str]) -> str:
    """Draw a position for a notebook, with every hand face up."""
    caption = f"{position.trump.plural.title()} are trump." if position.trump else "No trump."
    if position.to_move is None:
        return table_html(caption, _whole_round(position, names))
    verb = "bid" if position.is_bidding else "play"
    caption += f" {does(names[position.to_move], verb)} next."
    rows = [
        (
            names[seat],
            f"bid {position.bids[seat]}, won {won}" if seat < len(position.bids) else "yet to bid",
            cards_html(position.hands[seat]),
        )
        for seat, won in enumerate(position.tricks_won)
    ]
    if position.turned:
        rows.insert(0, ("Turned", "", cards_html([position.turned])))
    if position.trick:
        leader = names[position.plays[-len(position.trick)].seat]
        rows.append(("Trick", f"{leader} led", cards_html(position.trick)))
    return table_html(caption, rows)


def round_text(position: Position, names: Sequence[str] = ()) -> str:
    """The deal and its play so far, as `read_deals` takes them."""
    start, names = before_play(position), names or numbered_seats(position.players)
    parts = dict(zip(names, map(codes, start.hands), strict=True))
    if position.turned:
        parts["turned"] = position.turned.code
    else:
        parts["trump"] = position.trump.plural if position.trump else "none"
    parts |= {
        "rules": "" if position.rules == Rules() else rules_as_text(position.rules),
        "won": " ".join(map(str, start.tricks_won if position.is_ending else ())),
        "bids": " ".join(map(str, position.bids)),
        "played": ", ".join(codes(card for _, card in trick) for trick in tricks_of(position)),
        "scores": " ".join(map(str, position.scores if position.is_over else ())),
    }
    return "\n".join(f"{label}: {text}" for label, text in parts.items() if text)


def _whole_round(done: Position, names: Sequence[str]) -> list[tuple[str, str, str]]:
    seats = zip(
        names, done.bids, done.tricks_won, done.scores, before_play(done).hands, strict=True
    )
    rows = [
        (name, f"bid {bid}, won {won}: {counted(points, 'point')}", cards_html(hand))
        for name, bid, won, points, hand in seats
    ]
    for number, trick in enumerate(tricks_of(done), start=1):
        winner = names[winning_play(trick, done.trump).seat]
        faces = cards_html(card for _, card in trick)
        rows.append((f"Trick {number}", f"{names[trick[0].seat]} led, {winner} won", faces))
    return rows
