"""What a player can tell about their own cards, without seeing anyone else's."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..._engine.cached import cached_property
from ..._engine.cards import Card, Choice, Hand, Suit, beats, winning_card
from ..._engine.round import shown_voids, tricks_of, winning_play
from ..._engine.view import View
from ..proof.card_facts import goes_ahead, may_lead, must_trump, seats_behind
from ..reason import Count

_TELLING = 0.75
"""The tricks by which the bids must pass or miss their share, to say something."""


@dataclass(frozen=True)
class Holding:
    """One player's reading of the cards. Get one from `Holding.of`."""

    view: View
    voids: tuple[frozenset[Suit], ...]
    unseen: Hand
    out: Hand
    """Every card that some rival may still hold."""

    @classmethod
    def of(cls, view: View) -> "Holding":
        """Read a view."""
        voids, unseen = shown_voids(view), view.unseen
        rivals = (seat for seat in range(view.players) if seat != view.seat)
        out = {card for seat in rivals for card in _may_hold(view, seat, unseen, voids[seat])}
        return cls(view, voids, unseen, tuple(sorted(out)))

    @property
    def need(self) -> int:
        """The tricks still wanted; below zero once the player is over the bid."""
        return self.view.bids[self.view.seat] - self.view.tricks_won[self.view.seat]

    @property
    def behind(self) -> tuple[int, ...]:
        """The seats that play to this trick after the player."""
        return seats_behind(self.view, self.view.seat)

    @property
    def table_strength(self) -> int:
        """1 if the bids so far are well above their share of the tricks, -1 if below, or else 0."""
        view = self.view
        crowding = sum(view.bids) - len(view.bids) * view.cards / view.players
        return 0 if view.is_ending else (crowding >= _TELLING) - (crowding <= -_TELLING)

    @property
    def few(self) -> int:
        """A card with more than this many above it is low: four, or fewer in a stripped deck."""
        return max((14 - self.view.rules.lowest_rank) // 3, 2)

    def cannot_discard(self, *played: Card) -> bool:
        """Once these are played, does the must-trump rule still bar a discard?"""
        view = self.view
        return must_trump(view) and any(c.suit is view.trump for c in {*view.hand} - {*played})

    def may_lead_after(self, played: Card, card: Card) -> bool:
        """Is a held card sure to be a legal lead, once the other has been played to this trick?"""
        view = self.view
        is_free = view.rules.trump_lead != "broken" or played.suit is view.trump
        return is_free or may_lead(view, tuple(c for c in view.hand if c != played), card)

    def higher(self, card: Card) -> Hand:
        """The cards of its suit that a rival may hold above this one."""
        return tuple(other for other in self.out if other.suit is card.suit and other > card)

    def sure_tricks(self, cards: Iterable[Card]) -> tuple[int, Hand]:
        """The tricks that these cards take however anyone plays, and the trumps that take them.

        It holds for tricks yet to be led: a card already on the table is not counted against them.
        """
        # Every card is played in the end, and each higher trump can beat only one of ours.
        trumps = sorted((card for card in cards if card.suit is self.view.trump), reverse=True)
        sure, used = 0, 0
        for count, trump in enumerate(trumps, start=1):
            if count - len(self.higher(trump)) > sure:
                sure, used = count - len(self.higher(trump)), count
        return sure, tuple(trumps[:used])

    def suit_of(self, card: Card) -> Hand:
        """The player's cards of the same suit, lowest first."""
        return tuple(own for own in self.view.hand if own.suit is card.suit)

    def equals(self, card: Card) -> Hand:
        """The card, and any others of the player's that no live card parts from it."""
        view = self.view
        shown = (c for seat, hand in enumerate(view.hands) if seat != view.seat for c in hand)
        live = [c for c in (*self.unseen, *shown, *view.trick) if c.suit is card.suit]
        return tuple(o for o in self.suit_of(card) if all((c < o) == (c < card) for c in live))

    @cached_property
    def count(self) -> Count:
        """Trumps that must win are sure. Other trumps, and high side cards, are doubtful.

        A side card is high with at most two above it, or four if it has no low card under it or
        the bids are low. A suit's best card may have three among three players, and six with two.
        In play, a loser is low with four above it, and cannot beat the trick. Four is `few`.
        """
        view = self.view
        sure, trumps = self.sure_tricks(filter(self.can_still_win, view.hand))

        def may_win(card: Card) -> bool:
            higher, suit = len(self.higher(card)), self.suit_of(card)
            if card.suit is view.trump or higher <= 2:
                return True
            if view.is_bidding:
                lowest = card if self.table_strength < 0 else suit[0]
                best = self.few + {2: 2, 3: -1}.get(view.players, -self.few)
                is_high = len(self.higher(lowest)) <= self.few or higher <= best
                return is_high and card in self.equals(suit[-1])
            # A low lead can win too, once a rival is known to have none to beat it with.
            is_open = bool(view.trick) or any(card.suit in each for each in self.voids)
            is_up = is_open and card in view.legal_cards and self.is_ahead(card)
            return is_up or higher < self.few or not self.is_exit(card)

        return {
            card: "sure" if card in trumps[:sure] else "doubtful" if may_win(card) else "loser"
            for card in view.hand
        }

    @cached_property
    def likeliest(self) -> Hand:
        """The hand in the order of counting: high or long trumps, aces, kings, a lone low trump."""
        count = self.count

        def place(card: Card) -> tuple[bool, float, int]:
            higher, suit = len(self.higher(card)), self.suit_of(card)
            if card.suit is self.view.trump:
                return count[card] != "sure", higher / 4.5 - 0.3 * (len(suit) - 1), -card.rank
            # Each round of a side suit is likelier to be ruffed than the last, or never played.
            return True, 0.7 + higher + sum(own > card for own in suit) / 2, len(suit)

        return tuple(sorted(self.view.hand, key=place))

    @property
    def hopes(self) -> Hand:
        """The cards to count on for the tricks still wanted."""
        return self.likeliest[: max(self.need, 0)]

    def is_ahead(self, card: Card) -> bool:
        """Would this card be winning the trick so far?"""
        return goes_ahead(self.view, card)

    def threats(self, card: Card) -> Hand:
        """The cards with which someone still to play might beat this one."""
        found = {
            other
            for seat in self.behind
            for other in _may_hold(self.view, seat, self.unseen, self.voids[seat])
            if beats(other, card, self.view.trump)
        }
        return tuple(sorted(found, reverse=True))

    def takes_trick(self, card: Card) -> bool | None:
        """Whether this card wins the trick, or None where the view does not settle it."""
        if not self.is_ahead(card):
            return False
        return None if self.threats(card) else True

    def can_still_win(self, card: Card) -> bool:
        """False for a trump that may yet be thrown under one that is on the table."""
        return card not in self.view.legal_cards or self.is_ahead(card)

    def ruffers(self, card: Card, *, is_now: bool) -> list[int]:
        """The rivals who have shown out of a side suit and may beat this card with a trump.

        They play after it in this trick, or else to a later one of its suit.
        """
        view = self.view
        suit = view.trick[0].suit if is_now and view.trick else card.suit
        seats = self.behind if is_now else range(view.players)
        if not any(c.suit is view.trump and beats(c, card, view.trump) for c in self.out):
            return []
        voids = ((seat, self.voids[seat]) for seat in seats if seat != view.seat)
        return [seat for seat, out in voids if suit in out and view.trump not in out]

    def discarders(self, card: Card) -> list[int]:
        """The rivals who have shown out of this card's suit, and need not and would not ruff."""
        view = self.view
        lacking = {card.suit, view.trump} if must_trump(view) else {card.suit}
        out = (seat for seat in self.behind if lacking <= self.voids[seat])
        return [seat for seat in out if view.bids[seat] == view.tricks_won[seat]]

    def is_exit(self, card: Card) -> bool:
        """Is this a low card in a suit where most of the cards still out are higher?"""
        higher = len(self.higher(card))
        return higher >= 2 and 3 * higher >= 2 * self.left(card)

    def left(self, card: Card) -> int:
        """How many cards of its suit a rival may hold."""
        return sum(other.suit is card.suit for other in self.out)


def _may_hold(view: View, seat: int, unseen: Hand, voids: frozenset[Suit]) -> list[Card]:
    shown = view.hands[seat]
    hidden = () if shown and not view.hidden_cards(seat) else unseen
    return [card for card in (*shown, *hidden) if card.suit not in voids]


def settled_by(view: View, choice: Choice) -> bool | None:
    """Whether the view proves the bid made or missed after this choice. None if it does not."""
    holding = Holding.of(view)
    if isinstance(choice, int):
        return settled_bid(holding, choice)
    return settled_card(holding, choice)


def settled_card(holding: Holding, card: Card) -> bool | None:
    """Whether the view proves the bid made or missed after this card, however play goes on."""
    takes = holding.takes_trick(card)
    rest = tuple(own for own in holding.view.hand if own != card)
    least = (takes is True) + holding.sure_tricks(rest)[0]
    most = (takes is not False) + len(rest)
    if takes is False and all(_void_leaders(holding, own) for own in rest):
        most = 0
    if not least <= holding.need <= most or is_lost(holding):
        return False
    return True if least == most else None


def settled_bid(holding: Holding, bid: int) -> bool | None:
    """Whether the view proves this bid made or missed, however the cards are played."""
    view = holding.view
    won = view.tricks_won[view.seat]
    if not view.hand:
        winners = forehead_winners(holding)
        return None if 0 < winners < len(holding.unseen) else bool(winners) == bool(bid)
    least, most = won + holding.sure_tricks(view.hand)[0], won + len(view.hand)
    if len(view.hand) == 1 and cannot_win(holding):
        most = won
    if not least <= bid <= most:
        return False
    return True if least == most else None


def is_lost(holding: Holding) -> bool:
    """Is the bid plainly out of reach before this card is chosen?"""
    hand = holding.view.hand
    return (
        not holding.sure_tricks(filter(holding.can_still_win, hand))[0] <= holding.need <= len(hand)
    )


def _void_leaders(holding: Holding, card: Card) -> list[int]:
    """The rivals who may lead once this trick is lost, if none can give this card a trick."""
    view = holding.view
    leaders = [seat for seat in range(view.players) if seat != view.seat]
    if len(view.hand) == 2:
        leaders = [winning_play(tricks_of(view)[-1], view.trump).seat, *holding.behind]
    is_void = all(card.suit in holding.voids[seat] for seat in leaders)
    return leaders if is_void and card.suit is not view.trump else []


def cannot_win(holding: Holding) -> bool:
    """A lone side card that is not led wins only over a lower card of its suit."""
    view = holding.view
    (card,) = view.hand
    if (shown := shown_by_dealer(holding)) and beats(shown, card, view.trump):
        return True
    lower = any(other.suit is card.suit and other < card for other in holding.out)
    return view.seat != 0 and card.suit is not view.trump and not lower


def shown_by_dealer(holding: Holding) -> Card | None:
    """The dealer's shown card, unless the player is the dealer."""
    view = holding.view
    return None if view.seat == view.players - 1 else view.dealers_card


def forehead_winners(holding: Holding) -> int:
    """How many of the unseen cards would take the trick from the player's forehead."""
    view = holding.view
    return sum(
        winning_card([hand[0] if hand else own for hand in view.hands], view.trump) == own
        for own in holding.unseen
    )
