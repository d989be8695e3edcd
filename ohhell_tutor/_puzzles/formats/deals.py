"""What every way of writing a deal gives, and the one builder that checks it."""

from collections.abc import Sequence
from types import EllipsisType
from typing import Any, NamedTuple

from ..._engine.cards import Card, Hand, Suit
from ..._engine.deal_checks import distinct_hands, hand_part, read_trump
from ..._engine.errors import OhHellError, quoted, reading
from ..._engine.notation import CardsLike, NumbersLike, check_names, parse_cards
from ..._engine.position import Position, before_play, mover
from ..._engine.round import Round, binding_duty
from ..._engine.rules import Rules, check_in_deck
from ..._engine.view_checks import replayed
from ..._text.words import NAMES, ORDINALS, counted, is_you, listed
from ..puzzle import Puzzle, make_puzzle, names_around


class DealSpec(NamedTuple):
    """A deal as it was written, and not yet checked. Most parts are `Position.from_hands`'s."""

    hands: Any
    """In a list, None is a hand that must follow from the cards played."""
    rules: Rules = Rules()
    turned: Card | None = None
    trump: Suit | str | EllipsisType | None = ...
    bids: NumbersLike = ()
    won: NumbersLike | None = None
    played: CardsLike = ()
    names: tuple[str, ...] = ()
    title: str = ""
    note: str = ""


class Deal(NamedTuple):
    """A round at any moment, finished or not, and what was said about it."""

    position: Position
    names: tuple[str, ...]
    title: str = ""
    note: str = ""
    seat: int | None = None
    """Whose round it is, if the text tells."""

    def as_puzzle(self) -> Puzzle:
        """As a question. A finished round goes back to its first lead."""
        now = before_play(self.position) if self.position.is_over else self.position
        names = names_around(self.names, mover(now), NAMES)
        return make_puzzle(now, title=self.title, note=self.note, names=names)

    def assumptions(self) -> str:
        """What was inferred about a finished round, which nothing in it could contradict."""
        seat = self.seat or 0
        whose = "Your" if is_you(self.names[seat]) else f"{self.names[seat]}'s"
        return (
            f"{whose} seat is taken to be the {ORDINALS[seat]} of {len(self.names)} to bid, with a "
            f"bid of {self.position.bids[seat]}. The first bidder is taken to have led."
        )


def deal_of(spec: DealSpec) -> Deal:
    """Check and build a deal. A mistake is an error that names its part, or its `hand_part`."""
    hands, seats = spec.hands, []
    if isinstance(hands, list) and None in hands:
        seats = [seat for seat, hand in enumerate(hands) if hand is not None]
        hands = _completed(spec)
    now = Position.from_hands(
        hands, trump=spec.trump, turned=spec.turned, bids=spec.bids, won=spec.won, rules=spec.rules
    )
    with reading("names"):
        names = check_names(spec.names, now.players) if spec.names else NAMES[: now.players]
    with reading("played"):
        for card in parse_cards(spec.played):
            check_in_deck([card], spec.rules)
            try:
                now = now.after_play(card)
            except OhHellError:
                raise OhHellError(_why_not(card, now, spec.names)) from None
    seats = [seat for seat, name in enumerate(spec.names) if is_you(name)] or seats
    return Deal(now, names, spec.title, spec.note, seats[0] if len(seats) == 1 else None)


def hands_by_play(spec: DealSpec, players: int) -> tuple[Hand, ...]:
    """Every hand, from the cards of a whole round: each trick's winner leads to the next."""
    with reading("played"):
        cards = parse_cards(spec.played)
        if len(cards) % players or not cards:
            raise OhHellError(
                "A hand that is left out can follow only from the whole round, and "
                f"{counted(len(cards), 'card')} do not make whole tricks for {players} players."
            )
        trump, size = read_trump(spec.trump, spec.turned), len(cards) // players
    none = (0,) * players
    start = Round(
        rules=spec.rules, cards=size, trump=trump, turned=spec.turned, bids=none, tricks_won=none
    )
    plays = replayed(start, cards)[-1].plays
    return tuple(tuple(sorted(card for by, card in plays if by == seat)) for seat in range(players))


def _completed(spec: DealSpec) -> tuple[Hand, ...]:
    given = distinct_hands([hand or "" for hand in spec.hands], spec.rules)
    hands = hands_by_play(spec, len(given))
    for seat, (own, played) in enumerate(zip(given, hands, strict=True)):
        with reading("played" if len(own) > len(played) else hand_part(seat)):
            if len(own) > len(played):
                raise OhHellError(
                    f"These cards stop after trick {len(played)} of {len(own)}. "
                    "Give the whole round, or else every hand."
                )
            if own and own != played:
                raise OhHellError(
                    f"By the order of the cards, this player played the {listed(played)}. "
                    "Check the hand, the trump and who led each trick."
                )
    return hands


def _why_not(card: Card, now: Position, names: Sequence[str]) -> str:
    """Tell an author why a card cannot come next."""

    def player(seat: int) -> str:
        # A puzzle's default names go by the learner's seat, which only the last card settles.
        return f"the {ORDINALS[seat]} player" + (f" ({quoted(names[seat])})" if names else "")

    if now.is_bidding:
        return (
            f"Everyone bids before the first card is played, but there are {now.players} players "
            f"and {counted(len(now.bids), 'bid')}. Add each missing bid."
        )
    if now.to_move is None:
        return f"The {card} is one card too many: the round is over after {len(now.plays)} cards."
    start = f"In trick {len(now.plays) // now.players + 1}, {player(now.to_move)}"
    choices, hand = listed(now.legal_cards, "or"), now.hands[now.to_move]
    if card in hand:
        return f"{binding_duty(now, hand).reason(start)}. Change the {card} to {choices}."
    if holders := [other for other, held in enumerate(now.hands) if card in held]:
        where = f"{player(holders[0])} does"
    elif any(play.card == card for play in now.plays):
        where = "it has been played"
    else:
        where = "it is in no hand"
    turn = " won the last trick and leads, but" if now.plays and not now.trick else ""
    return f"{start}{turn} does not hold the {card}: {where}. Change it to {choices}."
