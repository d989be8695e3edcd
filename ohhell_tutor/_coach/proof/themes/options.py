"""One of the mover's cards: its shape, which is read from the hands, and what follows from it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from random import Random

from ...._engine.cached import cached_property
from ...._engine.cards import Card, Hand, Suit, beats, winning_card
from ...._engine.position import Position, mover
from ...._engine.round import playable, winning_play
from ...._solver.aims import Aim, good_cards, is_forced
from ...._solver.question import tricks_left
from ..card_facts import goes_ahead, rivals_of, seats_behind
from ..contest import Contest, contest_of
from ..what_ifs import LOWEST, recast

LINES = 24
"""How many lines are played out in search of a later turn that shows a theme at work."""


def possible_winners(position: Position, card: Card) -> frozenset[int]:
    """The seats that can end up with this trick, once the mover has played the card."""
    seat, trump, trick = mover(position), position.trump, (*position.trick, card)
    best = winning_card(trick, trump)
    later = seats_behind(position, seat)
    replies = {other: playable(position, position.hands[other], trick) for other in later}
    holder = seat if best == card else winning_play(position.plays[1 - len(trick) :], trump).seat
    tries = [(other, c) for other in later for c in replies[other] if beats(c, best, trump)]
    return frozenset(
        winner
        for winner, top in [(holder, best), *tries]
        if not any(all(beats(c, top, trump) for c in cards) for cards in replies.values())
    )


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

    @property
    def risks_too_many(self) -> bool:
        """Of a card that fails: is an extra trick at least part of the trouble?"""
        return self.goes_over or not self.falls_short

    @property
    def risks_too_few(self) -> bool:
        """Of a card that fails: is a missing trick at least part of the trouble?"""
        return self.falls_short or not self.goes_over

    def what_if(self, cards: Hand, suit: Suit, rank: int) -> bool | None:
        """Would it work if these held cards were of this suit and rank? None if they cannot be."""
        changed = recast(self.after, cards, suit, rank)
        return None if changed is None else is_forced(changed, self.aim)

    def works_without(self, cards: Hand) -> bool:
        """Would it work if these held cards were the lowest of some side suit?"""
        suits = (suit for suit in Suit if suit is not self.position.trump)
        return any(self.what_if(cards, suit, LOWEST) for suit in suits)

    def works_once_banked(self, card: Card) -> bool:
        """Would it work if this held card had taken its trick already?"""
        rest = replace(self.contest, bid=self.contest.bid - 1)
        suits = (suit for suit in Suit if suit is not self.position.trump)
        tamed = (recast(self.after, (card,), suit, LOWEST) for suit in suits)
        return self.need > 0 and any(each and rest.holds(each) for each in tamed)

    def is_burden(self, card: Card) -> bool:
        """Of a card that fails: would it work if this held card were too low to win?"""
        if not self.risks_too_many:
            return False
        return bool(self.what_if((card,), card.suit, LOWEST)) or self.works_without((card,))

    def later(self, shows: Callable[[Position, Hand], bool]) -> bool:
        """Of a card that works: does a later turn, with its right cards, show something?

        The lines are a fixed sample, so yes is proved and no is only likely.
        """
        return any(shows(turn, good) for turn, good in self._later_turns())

    def _later_turns(self) -> Iterator[tuple[Position, Hand]]:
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
