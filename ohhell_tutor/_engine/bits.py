"""Cards and the law of play as plain numbers, for the searches and the coach.

A card is its `index` and a suit its `value`. A set of either has one bit for each member.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from .cards import DECK, Card, Suit, beats
from .rules import Rules, shown_lacking, unlocking_suits

NO_SUIT = len(Suit)
"""Stands for the trump where there is none, and for the suit led until there is one."""


def mask_of(cards: Iterable[Card]) -> int:
    """The set of these cards."""
    return sum(1 << card.index for card in cards)


def suits_mask(suits: Iterable[Suit]) -> int:
    """The set of these suits."""
    return sum({1 << suit.value for suit in suits})


def suit_number(suit: Suit | None) -> int:
    """A suit's value, or `NO_SUIT`."""
    return NO_SUIT if suit is None else suit.value


SUIT_MASKS = (*(mask_of(card for card in DECK if card.suit is suit) for suit in Suit), 0)
"""By suit number, its cards."""


@cache
def beaters(trump: Suit | None) -> tuple[int, ...]:
    """For each card, the cards that would go ahead of it in a trick."""
    return tuple(mask_of(card for card in DECK if beats(card, best, trump)) for best in DECK)


class Law(NamedTuple):
    """`Rules.duties` under one trump, by the number of the suit led. Get one from `law_of`."""

    duties: tuple[tuple[int, ...], ...]
    """Sets of cards. A player must play from the first that their hand shares a card with."""
    reveals: tuple[tuple[int, ...], ...]
    """By the suit played, the set of suits that its player cannot hold."""
    locked_lead: int
    """While `trumps_locked`, a leader who holds any of these cards must lead one.

    So any other lead shows that they hold only trumps. `duties` and `reveals` have the free lead.
    """
    unlocking: int
    """Playing any of these cards ends the lock for good. Both sets are empty if there is none."""


@lru_cache(maxsize=64)
def law_of(rules: Rules, trump: Suit | None) -> Law:
    """Put the duties of a round into numbers.

    >>> law_of(Rules(), trump=None).reveals[Suit.HEARTS.value]
    (2, 0, 2, 2)
    """
    by_led = [rules.duties(led, trump) for led in (*Suit, None)]
    return Law(
        tuple(tuple(_cards_of(duty.suits) for duty in duties) for duties in by_led),
        tuple(tuple(suits_mask(shown_lacking(duties, suit)) for suit in Suit) for duties in by_led),
        sum(_cards_of(duty.suits) for duty in rules.duties(None, trump, locked=True)),
        _cards_of(unlocking_suits(rules, trump)),
    )


def _cards_of(suits: Iterable[Suit]) -> int:
    return sum(SUIT_MASKS[suit.value] for suit in suits)
