"""A round as one player sees it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from types import EllipsisType
from typing import Any

from .._text.words import counted, does, seat_names
from . import view_checks
from .card_pictures import TableRow, table_html, table_text
from .cards import Card, Hand, Suit, cards_html, cards_text, codes
from .deal_checks import read_trump, with_bids, with_totals
from .errors import OhHellError, reading
from .notation import CardsLike, NumbersLike, parse_card, parse_number
from .round import Round, cards_held, is_dealers, playable, tricks_of
from .rules import Rules, check_in_deck, check_players, read_rules


@dataclass(frozen=True, slots=True, kw_only=True)
class View(Round):
    """What one seat may know, and nothing else. Get one from `Position.view` or `from_hand`.

    Under simultaneous bidding `bids` is empty until all are in. In a forehead round `hands`
    shows the others' cards, and the player's own stays hidden until it is their turn to play it.
    Where the dealer's last card is trump, it shows in the dealer's hand until it is played.
    """

    seat: int
    hands: tuple[Hand, ...]
    """The cards that this player can see in each hand."""

    @classmethod
    def from_hand(
        cls,
        hand: CardsLike,
        *,
        players: int,
        seat: int,
        trump: Suit | str | EllipsisType | None = ...,
        turned: Card | str | None = None,
        bids: NumbersLike = (),
        played: CardsLike = (),
        cards: int | None = None,
        foreheads: CardsLike = (),
        rules: Rules | str | Mapping[str, Any] | None = None,
        totals: Iterable[float] | None = None,
        rounds_to_come: NumbersLike = (),
    ) -> View:
        """Set up a round from one player's hand, and either `trump` or the `turned` card.

        `bids` and `played` are everyone's so far, in order. The hand is the one dealt. With
        `cards`, the number dealt to each player, it may be just the cards still held.
        A forehead round takes the others' cards as `foreheads`, clockwise from the player's left.
        Under simultaneous bidding, no bids means that it is this player's turn.

        >>> view = View.from_hand(
        ...     "AS 4H 9H", players=3, seat=1, turned="7S", bids="1 1 0", played="KH"
        ... )
        >>> view.legal_cards
        (Card('4H'), Card('9H'))
        """
        with reading("rules"):
            rules = read_rules(rules)
        with reading("players"):
            players = check_players(players)
        with reading("seat"):
            seat = view_checks.read_seat(seat, players)
        with reading("turned"):
            shown = None if turned is None else parse_card(turned)
            check_in_deck([shown] if shown else [], rules)
            suit = read_trump(trump, shown)
        aside = None if is_dealers(rules, False) else shown
        with reading("hand"):
            dealer_may_hold = seat == players - 1 and not aside
            held = view_checks.read_held(hand, None if dealer_may_hold else shown, "in your hand")
            check_in_deck(held, rules)
        with reading("foreheads"):
            others = view_checks.read_held(foreheads, shown, "on a forehead")
            check_in_deck(others, rules)
        with reading("hand" if cards is None else "cards"):
            size = len(held or others[:1]) if cards is None else parse_number(cards, "a hand size")
            view_checks.check_size(size, players, aside, rules)
        start = Round(rules=rules, cards=size, trump=suit, turned=shown, tricks_won=(0,) * players)
        known = _known_hands(others, held, seat, start)
        start = with_bids(with_totals(start, totals, rounds_to_come), () if bids is None else bids)
        moments = view_checks.replayed(start, () if played is None else played)
        now = moments[-1]
        if held or _sees_own(now, seat):
            known[seat] = view_checks.as_dealt(held, seat, now)
        view_checks.check_plays(moments, seat, known)
        if not now.bids and rules.bidding == "simultaneous":
            now = replace(now, to_move=seat)
        gone = {play.card for play in now.plays}
        return seen_by(now, seat, [tuple(sorted(set(dealt) - gone)) for dealt in known])

    @property
    def hand(self) -> Hand:
        """The player's own cards, as far as they can see them."""
        return self.hands[self.seat]

    @property
    def legal_bids(self) -> tuple[int, ...]:
        """The bids open to this player; none unless it is their turn to bid."""
        return super(View, self).legal_bids if self.to_move == self.seat else ()

    @property
    def legal_cards(self) -> Hand:
        """The cards open to this player; none unless it is their turn to play."""
        if self.is_bidding or self.to_move != self.seat:
            return ()
        return playable(self, self.hand, self.trick)

    @property
    def unseen(self) -> Hand:
        """Every card that this player has not seen, whether it was dealt or not."""
        seen = {self.turned, *(play.card for play in self.plays)}.union(*self.hands)
        return tuple(card for card in self.rules.deck if card not in seen)

    @property
    def live(self) -> Hand:
        """Every card that another player may hold: the unseen ones, and those on show."""
        shown = (hand for seat, hand in enumerate(self.hands) if seat != self.seat)
        return sum(shown, self.unseen)

    def hidden_cards(self, seat: int) -> int:
        """How many cards this seat holds that the player cannot see."""
        return cards_held(self, seat) - len(self.hands[seat])

    def __str__(self) -> str:
        return table_text(*self._laid_out(cards_text))

    def _repr_html_(self) -> str:
        return table_html(*self._laid_out(cards_html))

    def _laid_out(self, draw: Callable[[Iterable[Card]], str]) -> tuple[str, list[TableRow]]:
        names = seat_names(self.players, self.seat)
        caption = f"{self.trump.plural.title()} are trump" if self.trump else "No trump"
        caption += f", with {counted(self.cards, 'card')} each."
        if self.to_move is not None:
            caption += f" {does(names[self.to_move], 'bid' if self.is_bidding else 'play')} next."
        rows = [("Turned", "", draw([self.turned]))] if self.turned else []
        for seat, name in enumerate(names):
            hidden = self.hidden_cards(seat)
            has_bid = seat < len(self.bids)
            standing = f"bid {self.bids[seat]}, won {self.tricks_won[seat]}" if has_bid else ""
            shown = f"{draw(self.hands[seat])} {counted(hidden, 'hidden card') * bool(hidden)}"
            rows.append((name, standing or "no bid shown", shown.strip()))
        for number, trick in enumerate(tricks_of(self), start=1):
            faces = draw(play.card for play in trick)
            rows.append((f"Trick {number}", f"{names[trick[0].seat]} led", faces))
        return f"{caption} {standings_told(self, names)}".strip(), rows


def rounds_left(now: Round) -> str:
    """Place a round in its game."""
    later = len(now.rounds_to_come)
    return f"with {counted(later, 'round')} to come" if later else "in the last round"


def standings_told(now: Round, names: Sequence[str]) -> str:
    """The totals in a sentence, or nothing for a round on its own."""
    totals = ", ".join(f"{names[seat]} {total}" for seat, total in enumerate(now.totals or ()))
    return totals and f"Totals {rounds_left(now)}: {totals}."


def seen_by(now: Round, seat: int, held: Sequence[Hand]) -> View:
    """Hide from a seat whatever it may not know of a round, and of the cards still held."""
    hands: list[Hand] = list(held) if now.is_on_foreheads else [()] * len(held)
    if shown := now.dealers_card:
        hands[-1] = (shown,)
    hands[seat] = held[seat] if _sees_own(now, seat) else ()
    return View(
        rules=now.rules,
        cards=now.cards,
        trump=now.trump,
        turned=now.turned,
        is_ending=now.is_ending,
        totals=now.totals,
        rounds_to_come=now.rounds_to_come,
        bids=() if now.rules.bidding == "simultaneous" and now.is_bidding else now.bids,
        plays=now.plays,
        tricks_won=now.tricks_won,
        to_move=now.to_move,
        seat=seat,
        hands=tuple(hands),
    )


def keywords_of(view: View) -> dict[str, Any]:
    """What `View.from_hand` needs to make this view again, besides the hand and the rules."""
    given: dict[str, Any] = {"players": view.players, "seat": view.seat, "cards": view.cards}
    if view.turned:
        given["turned"] = view.turned.code
    else:
        given["trump"] = view.trump.plural if view.trump else None
    given |= {"bids": view.bids, "played": codes(card for _, card in view.plays)}
    if view.totals:
        given |= {"totals": view.totals, "rounds_to_come": view.rounds_to_come}
    if view.is_on_foreheads:
        held = {seat: hand[0] for seat, hand in enumerate(view.hands) if hand} | dict(view.plays)
        seats = ((view.seat + step) % view.players for step in range(1, view.players))
        given["foreheads"] = codes(held[seat] for seat in seats)
    return given


def _sees_own(now: Round, seat: int) -> bool:
    return not now.is_on_foreheads or (now.to_move == seat and not now.is_bidding)


@reading("foreheads")
def _known_hands(others: Hand, own: Hand, seat: int, start: Round) -> list[Hand]:
    """Seat the cards on the others' foreheads, if this round has them there."""
    players, shown = start.players, start.is_on_foreheads
    known: list[Hand] = [()] * players
    if others and not shown:
        raise OhHellError(
            f"You cannot have seen the {others[0]}: cards go on foreheads only in "
            "one-card rounds, and only if the rules say so."
        )
    if shown and len(others) != players - 1:
        raise OhHellError(
            f"These rules put the one card on each forehead. "
            f"Give the {counted(players - 1, 'card')} that you could see, clockwise from your left."
        )
    for step, card in enumerate(others, start=1):
        if card in own:
            raise OhHellError(f"The {card} is yours and is also another player's. Change one.")
        known[(seat + step) % players] = (card,)
    return known
