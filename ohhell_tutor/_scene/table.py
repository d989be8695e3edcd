"""Lay out a position or a view as a table scene."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

from .._coach.reason import Picture
from .._coach.wording.pictures import marks_told
from .._engine.card_text import SUIT_LETTERS
from .._engine.cards import Card, Choice, Hand, Suit
from .._engine.position import Position
from .._engine.round import binding_duty, cards_held, tricks_of, trumps_locked, winning_play
from .._engine.rules import why_barred
from .._engine.view import View
from .._puzzles.puzzle import Puzzle
from .blocks import CardScene, Mark
from .scene import BidScene, PlayScene, SeatScene, TableScene

_ALTERNATING = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)

Marks = Mapping[Choice, Mark]


def arranged(hand: Hand, trump: Suit | None) -> list[Card]:
    """Sort a hand as a player would: trumps first, colours alternating, high cards on the left."""
    first = _ALTERNATING.index(trump) if trump else 0
    return sorted(hand, key=lambda card: ((_ALTERNATING.index(card.suit) - first) % 4, -card.rank))


def total_badges(now: Position | View) -> dict[int, str]:
    """Each seat's score so far, for a question that has no score pad."""
    return {seat: f"{total} pts" for seat, total in enumerate(now.totals or ())}


@dataclass(frozen=True, slots=True)
class Seating:
    """Who sits where, and which hands the learner plays."""

    names: tuple[str, ...]
    bottom: int
    controlled: tuple[int, ...] = ()
    badges: Mapping[int, str] = field(default_factory=dict)
    sealed: tuple[int, ...] | None = None
    """The seats that have made a secret bid, if those are not made in turn."""

    @classmethod
    def at_puzzle(cls, puzzle: Puzzle) -> Self:
        """Its learner plays their own hand, and any target is marked."""
        badges = (
            total_badges(puzzle.position) if puzzle.target is None else {puzzle.target: "target"}
        )
        return cls(puzzle.names, puzzle.learner, (puzzle.learner,), badges)

    def table(
        self,
        now: Position | View,
        *,
        live: bool = False,
        linger: bool = False,
        marks: Marks | None = None,
        picture: Picture | None = None,
    ) -> TableScene:
        """Describe one moment. A view's hidden cards are drawn from the back.

        Only a `live` table offers choices. With `linger`, a trick that has just been finished is
        still on the table. A `picture` marks those of its cards that are in sight.
        """
        marks = marks or {}
        live = live and now.to_move in self.controlled
        plays = tricks_of(now)[-1] if now.trick or (now.plays and linger) else ()
        in_sight = {*(card for hand in now.hands for card in hand), *(card for _, card in plays)}
        picture = _within(picture or Picture(), in_sight)
        trick: list[PlayScene] = [{**_card(c, marks, picture), "seat": seat} for seat, c in plays]
        table: TableScene = {
            "seats": [self._seat(now, seat, live, marks, picture) for seat in range(now.players)],
            "bottom": self.bottom,
            "to_move": now.to_move,
            "trump": SUIT_LETTERS[now.trump.value] if now.trump else None,
            "turned": now.aside.code if now.aside else None,
            "cards": now.cards,
            "trick": trick,
            "winner": winning_play(plays, now.trump).seat if len(plays) == now.players else None,
            "bids": _bids(now, marks) if live and now.is_bidding else [],
        }
        if in_force := list(_in_force(now)):
            table["in_force"] = in_force
        if told := marks_told(picture):
            table["arrows"] = [(loser.code, winner.code) for loser, winner in picture.arrows]
            table["told"] = told
        return table

    def lead_up(self, moments: Sequence[Position | View]) -> list[TableScene]:
        """The tables to pass through, when the last of these moments is the one to be shown."""
        frames = [self.table(moment, linger=True) for moment in moments]
        ends_with_sweep = frames and frames[-1]["winner"] is not None and not moments[-1].is_over
        return frames if ends_with_sweep else frames[:-1]

    def _seat(
        self, now: Position | View, seat: int, live: bool, marks: Marks, picture: Picture
    ) -> SeatScene:
        choosing = live and seat == now.to_move and not now.is_bidding
        legal = now.legal_cards
        hand: list[CardScene] = []
        for card in arranged(now.hands[seat], now.trump):
            shown = _card(card, marks, picture)
            shown["playable"] = choosing and card in legal
            if choosing and card not in legal:
                shown["why_not"] = f"{binding_duty(now, now.hands[seat]).reason()}."
            hand.append(shown)
        hand += [{"code": None} for _ in range(cards_held(now, seat) - len(hand))]
        player: SeatScene = {
            "name": self.names[seat],
            "bid": now.bids[seat] if seat < len(now.bids) else None,
            "won": now.tricks_won[seat],
            "hand": hand,
            # An ending is turned so that seat 0 leads, and does not say who dealt.
            "dealer": seat == now.players - 1 and not now.is_ending,
            "controlled": seat in self.controlled,
        }
        sealed = range(now.to_move or 0) if self.sealed is None else self.sealed
        if player["bid"] is None and seat in sealed:
            player["has_sealed"] = True
        if seat in self.badges:
            player["badge"] = self.badges[seat]
        return player


def _in_force(now: Position | View) -> Iterator[str]:
    """A limit on leads is still named once it is lifted, so that the table keeps its size."""
    rules = now.rules
    if rules.lowest_rank > 2:
        yield f"Deck: {rules.lowest_rank} to ace"
    if now.trump and rules.must_trump:
        yield "Must trump"
    if now.trump and rules.trump_lead == "broken":
        yield "Trumps not broken yet" if trumps_locked(now) else "Trumps are broken"
    if now.trump and rules.trump_lead == "not_first":
        yield "First lead: not a trump"


def _within(picture: Picture, cards: set[Card]) -> Picture:
    return Picture(
        {card: standing for card, standing in picture.count.items() if card in cards},
        tuple(arrow for arrow in picture.arrows if cards.issuperset(arrow)),
        tuple(card for card in picture.struck if card in cards),
    )


def _card(card: Card, marks: Marks, picture: Picture) -> CardScene:
    shown: CardScene = {"code": card.code}
    if card in marks:
        shown["mark"] = marks[card]
    if card in picture.count:
        shown["standing"] = picture.count[card]
    if card in picture.struck:
        shown["struck"] = True
    return shown


def _bids(now: Position | View, marks: Marks) -> list[BidScene]:
    offers: list[BidScene] = []
    for bid in range(now.cards + 1):
        offer: BidScene = {"bid": bid, "enabled": bid in now.legal_bids}
        if not offer["enabled"]:
            offer["why_not"] = why_barred(bid, now.cards, now.bids)
        if bid in marks:
            offer["mark"] = marks[bid]
        offers.append(offer)
    return offers
