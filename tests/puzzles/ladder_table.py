"""The questions that a ladder note's claims come down to. Cards go in and out as codes."""

from dataclasses import dataclass, replace

from ohhell_tutor._coach.proof.card_facts import choices
from ohhell_tutor._engine.cards import Card, codes
from ohhell_tutor._engine.position import Position, after_plays
from ohhell_tutor._engine.round import winning_play
from ohhell_tutor._puzzles.puzzle import forcing
from ohhell_tutor._solver.aims import Aim, is_forced
from ohhell_tutor._solver.answers import can_keep


@dataclass(frozen=True)
class Table:
    now: Position
    aim: Aim
    names: tuple[str, ...]

    def after(self, cards):
        return replace(self, now=after_plays(self.now, cards.split()))

    def bidding(self, bid):
        now = self.now.after_bid(bid)
        while now.is_bidding:
            now = now.after_bid(now.legal_bids[0])
        return replace(self, now=now)

    def holds(self, name, suit=""):
        return codes(c for c in self.now.hands[self.names.index(name)] if c.code.endswith(suit))

    def out(self, suit):
        """What the others hold in a suit."""
        held = sorted(card for hand in self.now.hands for card in hand if card.code[1] == suit)
        return codes(card for card in held if card not in self.now.hands[self.aim.seat])

    def above(self, code):
        """The higher cards of its suit, on the table or in other hands than its own."""
        card = Card(code)
        others = [hand for hand in (*self.now.hands, self.now.trick) if card not in hand]
        assert len(others) == self.now.players, f"{code} is not live"
        return codes(sorted(c for h in others for c in h if c.suit is card.suit and c > card))

    def needs(self, name="You"):
        seat = self.names.index(name)
        return self.now.bids[seat] - self.now.tricks_won[seat]

    def sure(self, cards):
        """Whether these are trumps that nothing can beat."""
        return all(Card(c).suit is self.now.trump and not self.above(c) for c in cards.split())

    def takers(self, code):
        """Everyone who can take this trick once the card is played, by trying every reply."""

        def seats(now):
            if not now.trick:
                return {winning_play(now.plays[-now.players :], now.trump).seat}
            return set().union(*(seats(now.after_play(card)) for card in choices(now)))

        return " ".join(sorted(self.names[seat] for seat in seats(self.now.after_play(code))))

    def wins(self, cards):
        return all(self.takers(card) == "You" for card in cards.split())

    def loses(self, cards):
        return all("You" not in self.takers(card) for card in cards.split())

    def may_win(self, code):
        return not (self.wins(code) or self.loses(code))

    @property
    def right(self):
        return " ".join(getattr(c, "code", str(c)) for c in forcing(self.now, self.aim))

    def survives(self, *lines):
        return all(is_forced(self.after(line).now, self.aim) for line in lines)

    def can_keep(self, low, high):
        return can_keep(self.now, [self.aim.seat], [self.aim.seat], low, high)

    def goes_over(self, cards):
        return not self.after(cards).can_keep(0, self.now.bids[self.aim.seat])

    def falls_short(self, cards):
        return not self.after(cards).can_keep(self.now.bids[self.aim.seat], self.now.cards)

    def you_can_win_with(self, code):
        """Whether the learner can make this card win, whatever the others do."""
        return self._comes_to_win(self.now, Card(code), any, all)

    def is_forced_to_win(self, code):
        """Whether the others can make this card win, whatever the learner does."""
        return self._comes_to_win(self.now, Card(code), all, any)

    def _comes_to_win(self, now, card, yours, theirs):
        if not now.trick and card not in now.hands[self.aim.seat]:
            return winning_play(now.plays[-now.players :], now.trump).card == card
        some, cards = (yours, now.legal_cards)
        if now.to_move != self.aim.seat:
            some, cards = theirs, choices(now)
        return some(self._comes_to_win(now.after_play(c), card, yours, theirs) for c in cards)
