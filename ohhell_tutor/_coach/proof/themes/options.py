"""One of the mover's cards: its shape, which is read from the hands, and what follows from it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

from ...._engine.cached import cached_property
from ...._engine.cards import Card, Hand, Suit
from ...._engine.position import Position
from ...._solver.aims import Aim, good_cards, is_forced
from ...._solver.question import tricks_left
from ..card_facts import goes_ahead, possible_winners, rivals_of
from ..contest import Contest, Side, contest_of
from ..what_ifs import LOWEST, recast, shifted

LINES = 24
"""How many lines are played out in search of a later turn that shows a theme at work."""


@dataclass(frozen=True)
class Option:
    """A run of equal cards that the mover could play."""

    position: Position
    aim: Aim
    run: Hand
    """The card that stands for the run comes first."""

    @property
    def card(self) -> Card:
        """The card that stands for the run."""
        return self.run[0]

    @cached_property
    def contest(self) -> Contest:
        """The bid at stake, and who wants it made."""
        return contest_of(self.position, self.aim)

    @property
    def need(self) -> int:
        """The tricks that the bidder has still to take."""
        return self.contest.need(self.position)

    @property
    def needs_all(self) -> bool:
        """Does the bidder need every trick that is left?"""
        return self.need == tricks_left(self.position)

    @cached_property
    def leads(self) -> bool:
        """Does the card start a trick?"""
        return not self.position.trick

    @property
    def is_trump(self) -> bool:
        """Is it a trump?"""
        return self.card.suit is self.position.trump

    @cached_property
    def follows(self) -> bool:
        """Is it of the suit that another player led?"""
        return not self.leads and self.card.suit is self.position.trick[0].suit

    @property
    def ruffs(self) -> bool:
        """Is it a trump played to a lead of a side suit?"""
        return self.is_trump and not (self.leads or self.follows)

    @property
    def discards(self) -> bool:
        """Is it a side card that does not follow suit?"""
        return not (self.is_trump or self.leads or self.follows)

    @property
    def ahead(self) -> bool:
        """Would it be winning the trick so far?"""
        return goes_ahead(self.position, self.card)

    @cached_property
    def winners(self) -> frozenset[int]:
        """The seats that can end up with the trick."""
        return possible_winners(self.position, self.card)

    @property
    def wins(self) -> bool:
        """Does it win the trick whatever the others play?"""
        return self.winners == {self.aim.seat}

    @property
    def loses(self) -> bool:
        """Does it lose the trick whatever the others play?"""
        return self.aim.seat not in self.winners

    @cached_property
    def rivals(self) -> Hand:
        """The other players' cards of its suit, lowest first."""
        return rivals_of(self.position, self.aim.seat, self.card)

    @property
    def is_side_boss(self) -> bool:
        """Is it a side card above all that the others hold in its suit?"""
        return not self.is_trump and all(rival < self.card for rival in self.rivals)

    @property
    def suit_held(self) -> Hand:
        """The mover's cards of its suit, lowest first."""
        return tuple(c for c in self.position.hands[self.aim.seat] if c.suit is self.card.suit)

    @property
    def partner(self) -> Card | None:
        """The mover's highest other card of its suit."""
        return max((card for card in self.suit_held if card != self.card), default=None)

    def outranks(self, other: "Option") -> bool:
        """Is it a higher card of the other's suit?"""
        return self.card.suit is other.card.suit and self.card > other.card

    @cached_property
    def after(self) -> Position:
        """The position once it is played."""
        return self.position.after_play(self.card)

    @cached_property
    def goes_over(self) -> bool:
        """After it, can the bidder be forced to take too many?"""
        return not self.contest.avoids(self.after, "over")

    @cached_property
    def falls_short(self) -> bool:
        """After it, can the bidder be held to too few?"""
        return not self.contest.avoids(self.after, "under")

    def risks(self, side: Side) -> bool:
        """Of a card that fails: is a miss on this side at least part of the trouble?"""
        if side == "over":
            return self.goes_over or not self.falls_short
        return self.falls_short or not self.goes_over

    def works_if(self, card: Card, rank: int) -> bool:
        """Would it work if this held card were the `LOWEST` or the `HIGHEST` of its suit?"""
        return is_forced(shifted(self.after, [card], rank), self.aim)

    def works_without(self, card: Card) -> bool:
        """Would it work if this held card were the lowest of some side suit?"""
        return any(is_forced(tamed, self.aim) for tamed in self.tamed(card))

    def tamed(self, card: Card) -> Iterator[Position]:
        """The position after it, with this held card made the lowest of each side suit in turn."""
        suits = (suit for suit in Suit if suit is not self.position.trump)
        return filter(None, (recast(self.after, [card], suit, LOWEST) for suit in suits))

    def is_burden(self, card: Card) -> bool:
        """Of a card that fails: would it work if this held card were too low to win?"""
        return self.risks("over") and (self.works_if(card, LOWEST) or self.works_without(card))

    def counts_on(self, card: Card) -> bool:
        """Of a card that works: would it fail if this held card were too low to win?"""
        return not (self.works_if(card, LOWEST) and self.works_without(card))

    def later_turns(self) -> Iterator[tuple[Position, Hand]]:
        """Of a card that works: the mover's later turns, each with its right cards.

        The lines are a fixed sample, so what they show is proved and what they lack is only likely.
        """
        chance = Random(0)
        for _ in range(LINES):
            position = self.after
            while not position.is_over:
                cards = position.legal_cards
                if position.to_move == self.aim.seat:
                    if len(cards) > 1:
                        cards = good_cards(position, self.aim)
                    yield position, cards
                position = position.after_play(chance.choice(cards))


Test = Callable[[Option, Option], bool]
"""Does a theme tell a right card from a wrong one? The shape is read before any search."""
