"""What everyone at the table knows about a round. Positions and views both build on it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .cards import Card, Hand, Suit, winning_card
from .rules import Duty, Rules, allowed_bids, shown_lacking, unlocking_suits


class Play(NamedTuple):
    """A card, and the seat that played it."""

    seat: int
    card: Card


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Round:
    """The public facts of a round. By default it stands before the first bid."""

    rules: Rules
    cards: int
    """The cards dealt to each player, which is also the number of tricks in the round."""
    trump: Suit | None
    turned: Card | None
    bids: tuple[int, ...] = ()
    """The bids made so far, from seat 0."""
    plays: tuple[Play, ...] = ()
    """Every card played so far, in order. An ending starts with none."""
    tricks_won: tuple[int, ...]
    to_move: int | None = 0
    """The seat whose turn it is, or None when the round is over."""
    is_ending: bool = False
    """Whether the round was set up part way through, with seat 0 on lead and no hook."""
    totals: tuple[float, ...] | None = None
    """In a game, each seat's score before this round. A round on its own has None."""
    rounds_to_come: tuple[int, ...] = ()
    """The hand size of each later round of that game."""

    @property
    def players(self) -> int:
        """The number of players."""
        return len(self.tricks_won)

    @property
    def is_bidding(self) -> bool:
        """Whether a bid is still to come."""
        return len(self.bids) < len(self.tricks_won)

    @property
    def is_over(self) -> bool:
        """Whether the last trick has been played."""
        return self.to_move is None

    @property
    def trick(self) -> Hand:
        """The unfinished trick, in the order played."""
        start = len(self.plays) - len(self.plays) % len(self.tricks_won)
        return tuple([play.card for play in self.plays[start:]])

    @property
    def trick_number(self) -> int:
        """The number of the trick in play, from 1."""
        return sum(self.tricks_won) + 1

    @property
    def is_on_foreheads(self) -> bool:
        """Whether each player sees every card but their own."""
        return self.rules.forehead and self.cards == 1

    @property
    def aside(self) -> Card | None:
        """The turned card, unless it is the dealer's own. Nobody can hold it."""
        return None if is_dealers(self.rules, self.is_ending) else self.turned

    @property
    def dealers_card(self) -> Card | None:
        """The turned card, if it is the dealer's own and has yet to be played."""
        if self.aside or not self.turned or any(self.turned == card for _, card in self.plays):
            return None
        return self.turned

    @property
    def legal_bids(self) -> tuple[int, ...]:
        """The bids open to the player whose turn it is; none once the bidding is over."""
        if not self.is_bidding:
            return ()
        if self.is_ending:
            return tuple(range(self.cards + 1))
        return allowed_bids(self.rules, self.players, self.cards, self.bids)


def is_dealers(rules: Rules, is_ending: bool) -> bool:
    """Whether the turned card belongs to the last hand. An ending does not say who dealt."""
    return rules.trump == "dealer_card" and not is_ending


def winning_play(trick: Sequence[Play], trump: Suit | None) -> Play:
    """The play that wins a trick, or is ahead in an unfinished one."""
    cards = [play.card for play in trick]
    return trick[cards.index(winning_card(cards, trump))]


def next_turn(round_: Round, plays: Sequence[Play]) -> tuple[tuple[int, ...], int | None]:
    """The tricks won and the seat to move, where `plays` has one card more than the round."""
    won, players = round_.tricks_won, len(round_.tricks_won)
    if len(plays) % players:
        return won, (plays[-1].seat + 1) % players
    winner = winning_play(plays[-players:], round_.trump).seat
    won = (*won[:winner], won[winner] + 1, *won[winner + 1 :])
    return won, winner if sum(won) < round_.cards else None


def tricks_of(round_: Round) -> tuple[tuple[Play, ...], ...]:
    """The plays trick by trick. The last trick may be unfinished."""
    plays, size = round_.plays, round_.players
    return tuple(plays[start : start + size] for start in range(0, len(plays), size))


def cards_held(round_: Round, seat: int) -> int:
    """How many cards a seat has still to play."""
    on_table = round_.plays[len(round_.plays) - len(round_.plays) % round_.players :]
    return round_.cards - sum(round_.tricks_won) - any(play.seat == seat for play in on_table)


def trumps_locked(round_: Round) -> bool:
    """Whether `trump_lead` limits the next lead, as things stand.

    An ending does not say what its earlier tricks held. If it has any, trumps count as broken.
    """
    unlocking = unlocking_suits(round_.rules, round_.trump)
    if not unlocking or _has_unknown_tricks(round_):
        return False
    return not any(card.suit in unlocking for _, card in round_.plays)


def _has_unknown_tricks(round_: Round) -> bool:
    return sum(round_.tricks_won) > len(round_.plays) // round_.players


def duties_to(round_: Round, trick: Sequence[Card]) -> tuple[Duty, ...]:
    """What the rules ask of the next player to this trick, which may be imagined."""
    rules = round_.rules
    if trick:
        return rules.duties(trick[0].suit, round_.trump)
    if rules.trump_lead == "free":  # Most leads come through here, so spare them the rest.
        return ()
    return rules.duties(None, round_.trump, trumps_locked(round_))


def playable(round_: Round, hand: Hand, trick: Sequence[Card]) -> Hand:
    """The cards of a hand that may be played to this trick."""
    for duty in duties_to(round_, trick):
        if cards := [card for card in hand if card.suit in duty.suits]:
            return tuple(cards)
    return hand


def binding_duty(round_: Round, hand: Hand) -> Duty:
    """The duty that the mover must obey, where `playable` leaves out some card of their hand."""
    duties = duties_to(round_, round_.trick)
    return next(duty for duty in duties if any(card.suit in duty.suits for card in hand))


def revealed_by(round_: Round, card: Card, trick: Sequence[Card]) -> tuple[Suit, ...]:
    """The suits that a player is shown to lack, by playing this card to this trick now."""
    return shown_lacking(duties_to(round_, trick), card.suit)


def showings(round_: Round) -> Iterator[tuple[Play, tuple[Suit, ...]]]:
    """Each play so far that showed its player to lack some suits, and those suits."""
    rules, trump = round_.rules, round_.trump
    unlocking = unlocking_suits(rules, trump)
    locked = bool(unlocking) and not _has_unknown_tricks(round_)
    for trick in tricks_of(round_):
        leading = rules.duties(None, trump, locked)
        following = rules.duties(trick[0].card.suit, trump)
        for place, play in enumerate(trick):
            if lacking := shown_lacking(following if place else leading, play.card.suit):
                yield play, lacking
        locked = locked and not any(card.suit in unlocking for _, card in trick)


def shown_voids(round_: Round) -> tuple[frozenset[Suit], ...]:
    """For each seat, the suits that its plays have shown it to lack."""
    voids: list[set[Suit]] = [set() for _ in range(round_.players)]
    for play, lacking in showings(round_):
        voids[play.seat].update(lacking)
    return tuple(frozenset(suits) for suits in voids)
