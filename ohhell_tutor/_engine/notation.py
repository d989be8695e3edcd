"""Read cards, trumps, numbers and names as people type them."""

import operator
import re
from collections.abc import Iterable, Mapping, Sequence, Set
from contextlib import suppress
from difflib import get_close_matches
from itertools import islice
from typing import Any, SupportsIndex

from .._text.words import counted, listed, name_key, one_line
from .card_text import plain, read_card, read_cards, read_suit
from .cards import DECK, Card, Hand, Suit
from .errors import OhHellError, quoted

CardsLike = str | Iterable[Card | str]
NumbersLike = str | Iterable[int]

MAX_ITEMS = 1000
"""The longest list that is read. No list at a card table has more than 52 items."""

_NO_TRUMP = re.compile(r"none|nt|no[-_\s]*trumps?")
# A leading zero is refused, since "011" may be three numbers run together.
_NUMBER = re.compile(r"[-+]?(?:0|[1-9][0-9]{0,17})")
_BETWEEN_NUMBERS = re.compile(r"[\s,;/]+|(?<=[0-9])-(?=[0-9])")
_KEY_SPELLING = str.maketrans("-", "_", "'\u2019")


def parse_list(items: object, wanted: str, *, ordered: bool = True) -> list[Any]:
    """Insist on a list, or something like one. `wanted` describes it in an error."""
    found = None
    if isinstance(items, list | tuple):
        found = list(items[: MAX_ITEMS + 1])
    elif ordered and isinstance(items, Set):
        raise OhHellError(f"{quoted(items)} is a set, which has no order. Give {wanted}.")
    elif isinstance(items, Iterable) and not isinstance(items, str | bytes | bytearray | Mapping):
        with suppress(TypeError):  # A numpy number looks like a list until it is asked.
            found = list(islice(items, MAX_ITEMS + 1))
    if found is None:
        raise OhHellError(f"{quoted(items)} will not do here. Give {wanted}.")
    if len(found) > MAX_ITEMS:
        raise OhHellError(f"{quoted(found)} has over {MAX_ITEMS:,} items. Give {wanted}.")
    return found


def parse_cards(cards: CardsLike) -> Hand:
    """Read any number of cards, in the order given.

    >>> parse_cards("ace of spades, 10♦")
    (Card('AS'), Card('TD'))
    """
    if isinstance(cards, str):
        return tuple([DECK[index] for index in read_cards(cards)])
    if isinstance(cards, Card):
        return (cards,)
    found: list[Card] = []
    for item in parse_list(cards, 'cards, like "AH 7H"', ordered=False):
        if isinstance(item, str) and item.strip():
            found += parse_cards(item)
        else:
            found.append(parse_card(item))
    return tuple(found)


def parse_card(card: Card | str) -> Card:
    """Read one card."""
    return card if isinstance(card, Card) else DECK[read_card(card)]


def parse_trump(trump: Suit | str | None) -> Suit | None:
    """Read a trump suit, or None for no trump.

    >>> parse_trump("Heart"), parse_trump("NT")
    (Suit.HEARTS, None)
    """
    if trump is None or isinstance(trump, Suit):
        return trump
    if isinstance(trump, str):
        if (suit := read_suit(trump)) is not None:
            return Suit(suit)
        if _NO_TRUMP.fullmatch(plain(trump).strip().lower()):
            return None
    advice = 'Choose "spades", "hearts", "diamonds", "clubs" or "none".'
    with suppress(OhHellError):
        advice = f'To name the turned card, use turned = "{parse_card(trump).code}".'
    raise OhHellError(f"{quoted(trump)} is not a trump suit. {advice}")


def parse_number(number: object, what: str) -> int:
    """Read one whole number. `what` names it in an error: "a bid"."""
    if type(number) is int and number.bit_length() < 64:
        return number
    if isinstance(number, str):
        if _NUMBER.fullmatch(text := plain(number).strip()):
            return int(text)
    elif isinstance(number, float):
        if number.is_integer():
            return parse_number(int(number), what)
    elif isinstance(number, SupportsIndex) and not isinstance(number, bool):
        with suppress(TypeError):  # A numpy array looks like a number until it is asked.
            if (whole := operator.index(number)).bit_length() < 64:
                return int(whole)
            raise OhHellError(f"{quoted(number)} is far too large for {what}.")
    raise OhHellError(f"{quoted(number)} is not {what}. Give a whole number.")


def parse_numbers(numbers: NumbersLike, what: str) -> tuple[int, ...]:
    """Read a row of whole numbers. `what` names one of them in an error: "a bid".

    >>> parse_numbers("0, 1 1", "a bid")
    (0, 1, 1)
    """
    if isinstance(numbers, str):
        each = [word for word in _BETWEEN_NUMBERS.split(plain(numbers)) if word]
    else:
        each = parse_list(numbers, "a list of numbers, like [1, 0, 0]")
    return tuple([parse_number(number, what) for number in each])


def spelled_as_key(text: str) -> str:
    """Respell a word as the keys and choices are spelled: "Max cards" is "max_cards"."""
    return "_".join(plain(text[:200]).lower().split()).translate(_KEY_SPELLING)


def known_keys(table: Mapping[Any, Any], known: Iterable[str], what: str) -> dict[str, Any]:
    """Match every key of a table to a known one, and refuse two spellings of the same key."""
    known = tuple(known)
    found: dict[str, Any] = {}
    for typed, value in table.items():
        key = one_of(typed, known, what)
        if key in found:
            raise OhHellError(f"{key} is given twice, once as {quoted(typed)}. Keep one.")
        found[key] = value
    return found


def one_of(value: object, known: Iterable[str], what: str) -> str:
    """Match a word to a known one in any case, or say which was probably meant.

    >>> one_of("Devil's Bridge", ["classic", "devils_bridge"], "a preset")
    'devils_bridge'
    """
    known = tuple(known)
    if isinstance(value, str) and value in known:
        return value
    word = spelled_as_key(value) if isinstance(value, str) else ""
    if word in known:
        return word
    nearest = get_close_matches(word, known, n=1)
    advice = f"Did you mean {nearest[0]!r}?" if nearest else f"Choose {listed(known, 'or')}."
    raise OhHellError(f"{quoted(value)} is not {what}. {advice}")


def check_player_name(name: object, others: Sequence[str] = (), longest: int | None = None) -> str:
    """Insist on a name in printable letters, that fits, and that none of the others has."""
    if not isinstance(name, str) or not name.strip() or one_line(name).split() != name.split():
        raise OhHellError(f'{quoted(name)} is not a name. Type a name in letters, like "Ana".')
    if longest and len(name) > longest:
        raise OhHellError(f"{quoted(name)} is too long. A name can have up to {longest} letters.")
    if name_key(name) in map(name_key, others):
        raise OhHellError(f"Two players are called {quoted(name)}. Rename one of them.")
    return name


def check_names(names: object, players: int) -> tuple[str, ...]:
    """Insist on one name for each seat, all different."""
    if isinstance(names, str) or not isinstance(names, Sequence):
        raise OhHellError(
            f"Give a list of {players} names, one for each seat, not {quoted(names)}."
        )
    if len(names) != players:
        raise OhHellError(
            f"There are {players} hands but {counted(len(names), 'name')}. "
            "Give one name for each player."
        )
    return tuple(check_player_name(name, names[:seat]) for seat, name in enumerate(names))
