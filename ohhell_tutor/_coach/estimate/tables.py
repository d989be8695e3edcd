"""The same round at many tables at once, each with its own layout of the cards."""

from itertools import zip_longest

import numpy as np

from ..._engine.bits import NO_SUIT, law_of, mask_of, suit_number, suits_mask
from ..._engine.cards import SUIT_SPAN, Suit
from ..._engine.round import Round, shown_voids, trumps_locked, winning_play
from ..._engine.rules import Rules, score_table
from ..trick_count import is_standard_play
from .masks import BEATERS, Array, index_of

_EVERY_SUIT = suits_mask(Suit)


class TablesInStep:
    """Tables that play in step. In every array, the last axis is the table."""

    def __init__(self, round_: Round, hands: Array, bids: Array) -> None:
        """Take up a round where it stands, with these hands and bids by seat."""
        self.players, self.count = hands.shape
        self.each = np.arange(self.count)
        self.scoring, self.trump = score_table(round_.rules).style, suit_number(round_.trump)
        self.is_standard, self.house_rules = is_standard_play(round_), house_rules(round_)
        self._law = law = law_of(round_.rules, round_.trump)
        self.is_locked = np.full(self.count, trumps_locked(round_))
        """Whether only a hand with nothing else may lead a trump."""
        self._duties = np.array([*zip_longest(*law.duties, fillvalue=0)], np.int64)
        self._reveals = np.array(law.reveals)
        self.hands = hands.copy()
        self.bids = bids
        self.needs = bids - np.repeat(np.array(round_.tricks_won)[:, None], self.count, axis=1)
        voids = [suits_mask(suits) for suits in shown_voids(round_)]
        self.voids = np.repeat(np.array(voids)[:, None], self.count, axis=1)
        """By seat, a bit for each suit that the player has shown out of."""
        self.left = round_.cards - sum(round_.tricks_won)
        """The tricks still to be won, counting one that has begun."""
        shown = [play.card for play in round_.plays] + ([round_.aside] if round_.aside else [])
        self.shown = np.full(self.count, mask_of(shown) | ~mask_of(round_.rules.deck), np.int64)
        """The cards that nobody can hold: played, turned or out of the deck."""
        self.unseen = len(round_.rules.deck) - len(shown)
        self.on_table = len(round_.trick)
        self.mover = np.full(self.count, 0 if round_.is_bidding else round_.to_move)
        self.led = self.best = self.ahead = self.mover
        if self.on_table:
            seat, card = winning_play(round_.plays[-self.on_table :], round_.trump)
            self.led = np.full(self.count, round_.trick[0].suit.value)
            self.best, self.ahead = np.full(self.count, card.index), np.full(self.count, seat)

    def of(self, by_seat: Array, seats: Array) -> Array:
        """Pick the given seats' values at each table."""
        picked: Array = by_seat.take(seats * self.count + self.each)
        return picked

    @property
    def won(self) -> Array:
        """By seat, the tricks taken so far."""
        won: Array = self.bids - self.needs
        return won

    def playable(self) -> Array:
        """The cards of the mover's hand that may be played."""
        legal = hand = self.of(self.hands, self.mover)
        for duty in self._duties[::-1]:  # The first duty has the last word.
            due = hand & duty.take(self.led if self.on_table else NO_SUIT)
            legal = np.where(due != 0, due, legal)
        if self._law.locked_lead and not self.on_table:
            due = hand & np.int64(self._law.locked_lead)
            legal = np.where(self.is_locked & (due != 0), due, legal)
        return legal

    def play(self, bits: Array) -> None:
        """Play one card at each table."""
        card, place = index_of(bits), self.mover * self.count + self.each
        self.hands.reshape(-1)[place] ^= bits
        self.shown |= bits
        self.unseen -= 1
        suit, led = card // SUIT_SPAN, self.led if self.on_table else NO_SUIT
        self.voids.reshape(-1)[place] |= self._reveals[led, suit]
        if self._law.locked_lead:
            if not self.on_table:
                is_forced = self.is_locked & (suit == self.trump)
                self.voids.reshape(-1)[place] |= is_forced * (_EVERY_SUIT ^ 1 << self.trump)
            self.is_locked &= bits & np.int64(self._law.unlocking) == 0
        if self.on_table:
            better = BEATERS[self.trump].take(self.best) & bits != 0
            self.best = np.where(better, card, self.best)
            self.ahead = np.where(better, self.mover, self.ahead)
        else:
            self.led, self.best, self.ahead = suit, card, self.mover
        self.on_table = (self.on_table + 1) % self.players
        if self.on_table:
            self.mover = (self.mover + 1) % self.players
        else:
            self.needs[self.ahead, self.each] -= 1
            self.mover = self.ahead
            self.left -= 1


def house_rules(round_: Round) -> list[float]:
    """What the networks for other than standard play are told of the rules and the table."""
    rules, has_trump = round_.rules, round_.trump is not None
    return [
        has_trump and rules.must_trump,
        has_trump and rules.trump_lead == "broken",
        has_trump and rules.trump_lead == "not_first",
        (rules.lowest_rank - 2) / 7,
        round_.players == 2,
        max(round_.players - 7, 0) / 3,
    ]


def score_sheet(rules: Rules, cards: int) -> Array:
    """The points for each bid and number of tricks taken."""
    totals = range(cards + 1)
    return np.array([[rules.score(bid, won, cards) for won in totals] for bid in totals], float)
