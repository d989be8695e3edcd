"""Suits and cards."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum

from .card_pictures import card_html
from .card_text import RANK_LETTERS, RANK_WORDS, SUIT_LETTERS, SUIT_SYMBOLS, read_card

SUIT_SPAN = len(RANK_LETTERS)
"""The places that a suit takes in `DECK`. For the cards that a table uses, see `Rules.deck`."""


class Suit(Enum):
    """One of the four suits. It prints as its symbol.

    >>> str(Suit.HEARTS), Suit.HEARTS.plural
    ('♥', 'hearts')
    """

    SPADES = 0
    HEARTS = 1
    DIAMONDS = 2
    CLUBS = 3

    @property
    def plural(self) -> str:
        """The suit's name, as in "hearts are trump"."""
        return self.name.lower()

    @property
    def singular(self) -> str:
        """One card of the suit, as in "you hold a heart"."""
        return self.plural[:-1]

    def __str__(self) -> str:
        return SUIT_SYMBOLS[self.value]

    def __repr__(self) -> str:
        return f"Suit.{self.name}"


@dataclass(frozen=True, slots=True, init=False, repr=False, order=True)
class Card:
    """A playing card, made from its text. Ranks run from 2 to 14, the ace.

    Cards sort by suit (spades, hearts, diamonds, clubs) and then upwards by rank.

    >>> ten = Card("10c")
    >>> ten, str(ten), ten.name, ten.rank
    (Card('TC'), '10♣', '10 of clubs', 10)
    """

    suit: Suit = field(compare=False)
    rank: int = field(compare=False)
    index: int
    """The card's place in the sorted deck, from 0 to 51."""

    def __init__(self, text: str | Card) -> None:
        index = text.index if isinstance(text, Card) else read_card(text)
        object.__setattr__(self, "suit", Suit(index // SUIT_SPAN))
        object.__setattr__(self, "rank", index % SUIT_SPAN + 2)
        object.__setattr__(self, "index", index)

    @property
    def code(self) -> str:
        """Two plain characters, as in a puzzle file."""
        return RANK_LETTERS[self.rank - 2] + SUIT_LETTERS[self.index // SUIT_SPAN]

    @property
    def name(self) -> str:
        """The card as it is said aloud."""
        return f"{RANK_WORDS.get(self.rank, self.rank)} of {self.suit.plural}"

    def __hash__(self) -> int:
        return self.index

    def __str__(self) -> str:
        return f"{10 if self.rank == 10 else RANK_LETTERS[self.rank - 2]}{self.suit}"

    def __repr__(self) -> str:
        return f"Card({self.code!r})"

    def _repr_html_(self) -> str:
        return card_html(str(self), self.name)

    def __reduce__(self) -> tuple[type[Card], tuple[str]]:
        return Card, (self.code,)


del Card.__dataclass_fields__  # Or pandas would take each card in a result apart.

Hand = tuple[Card, ...]
Choice = Card | int
"""What a player does at their turn: a card, or a bid."""

DECK: Hand = tuple(Card(rank + suit) for suit in SUIT_LETTERS for rank in RANK_LETTERS)
"""All 52 cards, sorted, so that `DECK[card.index] == card`."""


def card_of(suit: Suit, rank: int) -> Card:
    """Find a card by suit and rank."""
    return DECK[SUIT_SPAN * suit.value + rank - 2]


def codes(cards: Iterable[Card]) -> str:
    """Write cards as a puzzle file does."""
    return " ".join([card.code for card in cards])


def cards_text(cards: Iterable[Card]) -> str:
    """Print a row of cards."""
    return " ".join(map(str, cards))


def cards_html(cards: Iterable[Card]) -> str:
    """Draw a row of cards for a notebook."""
    return "".join(card._repr_html_() for card in cards)


def beats(card: Card, best: Card, trump: Suit | None) -> bool:
    """Does this card go ahead of the one that is winning the trick so far?"""
    return card.rank > best.rank if card.suit is best.suit else card.suit is trump


def winning_card(trick: Sequence[Card], trump: Suit | None) -> Card:
    """The highest trump wins a trick, or else the highest card of the suit led."""
    best = trick[0]
    for card in trick[1:]:
        if beats(card, best, trump):
            best = card
    return best
