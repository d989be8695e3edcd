"""How ranks and suits are written, and how to read a row of cards, each as its `index`."""

import re
import unicodedata
from itertools import product
from typing import NamedTuple

from .errors import OhHellError, quoted

RANK_LETTERS = "23456789TJQKA"
RANK_WORDS = {11: "jack", 12: "queen", 13: "king", 14: "ace"}
SUIT_LETTERS = "SHDC"
SUIT_SYMBOLS = "♠♥♦♣"
MAX_TEXT = 5000
"""The longest text read as cards or numbers. The whole deck in words takes under 1,000."""

# Other shapes of the suit symbols, and the invisible marks that phones and web pages add.
_PLAIN = str.maketrans(
    "♤♡❤♢◆◇♧\u2010\u2012\u2013\u2014\u2212",
    "♠♥♥♦♦♦♣-----",
    "\ufe0e\ufe0f\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad",
)
_SPOKEN_RANKS = "two three four five six seven eight nine ten jack queen king ace"
_SPOKEN_SUITS = dict(zip(("spade", "heart", "diamond", "club"), SUIT_SYMBOLS, strict=True))
_SUITS = {
    **dict(zip(SUIT_LETTERS.lower(), SUIT_SYMBOLS, strict=True)),
    **{symbol: symbol for symbol in SUIT_SYMBOLS},
    **{word + end: symbol for word, symbol in _SPOKEN_SUITS.items() for end in ("", "s")},
}
_WORDS = {
    **dict(zip(_SPOKEN_RANKS.split(), RANK_LETTERS, strict=True)),
    **_SUITS,
    **dict.fromkeys(("void", "-", ":"), "-"),
    **dict.fromkeys(("of", "the", "and"), ""),
}
_LETTERS = str.maketrans("tjqkashdc", "TJQKA" + SUIT_SYMBOLS)

_RANK, _SUIT = f"[{RANK_LETTERS}]", f"[{SUIT_SYMBOLS}]"
_WORD = re.compile(r"[-:]|[^-:\s,;./|]+")
_SIGNS = re.compile(f"[{RANK_LETTERS}{SUIT_SYMBOLS}]+")
_RANK_FIRST = re.compile(f"(?:{_RANK}++{_SUIT})+")
_RANKS_THEN_SUIT = re.compile(f"({_RANK}+)({_SUIT})")
_SMALL_CARD = re.compile(f"{_SUIT}?{_RANK}*x+{_SUIT}?")
_NO_SUIT = re.compile(f"{_RANK}[a-z]")
_SUIT_AHEAD = re.compile(rf"\s*[{SUIT_LETTERS}{SUIT_SYMBOLS}]", re.IGNORECASE)
_SUIT_MARK = re.compile("!(?=[shdc])", re.IGNORECASE)  # As bridge players type a suit.
_SUIT_FIRST = re.compile(f"(?:{_SUIT}{_RANK}+)+")
_HOLDING = re.compile(f"({_SUIT})([^{SUIT_SYMBOLS}]*)")
_PBN = re.compile(r"(?:10|[-2-9tjqka.\s])*", re.IGNORECASE | re.ASCII)
# In "S: 6.A.Q." the S may be a seat, and then the dots part the suits.
_SEAT_OR_SUIT = re.compile(
    r"\s*[shdc][\s:]*+(?=[^.]*\.[-.\s]*[^-.\s])(?:10|[-2-9tjqka.\s])*", re.IGNORECASE | re.ASCII
)

_CODES = {
    rank + suit: index for index, (suit, rank) in enumerate(product(SUIT_LETTERS, RANK_LETTERS))
}


class _Word(NamedTuple):
    typed: str
    signs: str
    """The word in rank letters and suit symbols, or "-" for a dash or a colon."""


def plain(text: str) -> str:
    """Undo what keyboards and word processors do to spaces, dashes, digits and suit symbols."""
    if len(text) > MAX_TEXT:
        raise OhHellError(f"{quoted(text)} is too long: the limit is {MAX_TEXT:,} characters.")
    return text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_PLAIN)


def read_suit(text: str) -> int | None:
    """Read a suit's name, letter or symbol, or give None if the text is something else."""
    symbol = _SUITS.get(plain(text).strip().lower())
    return SUIT_SYMBOLS.index(symbol) if symbol else None


def read_card(text: object) -> int:
    """Read exactly one card."""
    if isinstance(text, str):
        found = read_cards(text)
        if len(found) == 1:
            return found[0]
        if found:
            raise OhHellError(f"{quoted(text)} is {len(found)} cards. Give just one.")
    raise _not_a_card(text)


def read_cards(text: str) -> list[int]:
    """Read any number of cards, in the order typed.

    >>> read_cards("10s kd") == read_cards("♠ 10 ♦ K") == read_cards("T..K.") == [8, 37]
    True
    """
    text = _SUIT_MARK.sub("", plain(text))
    try:
        return [_CODES[code] for code in text.split()]
    except KeyError:
        pass  # Not the two-letter codes that most files use, so look closer.
    if "." in text and _PBN.fullmatch(text):
        return _read_pbn(text)
    if _SEAT_OR_SUIT.fullmatch(text):
        raise OhHellError(
            f"{quoted(text)} begins with a suit, but dots stand between suits, as in 'AT..K.3'. "
            "Leave out the first letter, or the dots."
        )
    is_by_suit = _SUIT_AHEAD.match(text) is not None
    words = [word for typed in _WORD.findall(text) if (word := _read_word(typed, is_by_suit)).signs]
    cards = [word for word in words if word.signs != "-"]
    if not words:
        raise _not_a_card(text)
    if cards and cards[0].signs[0] in SUIT_SYMBOLS and not all(map(_stands_alone, cards)):
        return _read_holdings(words)
    return _read_each(cards)


def _read_word(typed: str, is_by_suit: bool) -> _Word:
    word = typed.lower()
    if word in _WORDS:
        return _Word(typed, _WORDS[word])
    signs = word.replace("10", "t").translate(_LETTERS)
    if not is_by_suit and _NO_SUIT.fullmatch(signs):
        raise OhHellError(
            f"{quoted(typed)} is not a card: {typed[-1]} is not a suit. Choose S, H, D or C."
        )
    if _SMALL_CARD.fullmatch(signs):
        raise OhHellError(
            f"{quoted(typed)} is not a card: x needs a rank, since the exact card matters here. "
            "If you have forgotten it, guess a low one."
        )
    if not _SIGNS.fullmatch(signs):
        raise _not_a_card(typed)
    return _Word(typed, signs)


def _stands_alone(word: _Word) -> bool:
    return bool(_RANK_FIRST.fullmatch(word.signs) or _SUIT_FIRST.fullmatch(word.signs))


def _read_each(words: list[_Word]) -> list[int]:
    """Read words that are whole cards, or ranks and then their suit: "ace and two of spades"."""
    found: list[int] = []
    waiting: list[_Word] = []
    for word in (*words, _Word("", "")):
        typed, signs = word
        # In "a king of spades", the first word is no ace.
        is_article = bool(waiting) and waiting[-1].typed in "aA" and typed.lower() in _WORDS
        if signs and not signs.strip(RANK_LETTERS) and not is_article:
            waiting.append(word)
        elif waiting and len(signs) == 1 and signs in SUIT_SYMBOLS:
            found += _indexes(signs, "".join(each.signs for each in waiting))
            waiting = []
        elif waiting:
            typed, signs = waiting[-1]
            raise OhHellError(f"{quoted(typed)} is not a card: add its suit, as in '{signs}S'.")
        elif _RANK_FIRST.fullmatch(signs):
            for ranks, suit in _RANKS_THEN_SUIT.findall(signs):
                found += _indexes(suit, ranks)
        elif _SUIT_FIRST.fullmatch(signs):
            for suit, ranks in _HOLDING.findall(signs):
                found += _indexes(suit, ranks)
        elif signs:
            raise _not_a_card(typed)
    return found


def _read_holdings(words: list[_Word]) -> list[int]:
    """Read each suit and then the ranks held in it, as in "♠ A 10 ♥ - ♦ K"."""
    for typed, signs in words:
        if signs[0] in RANK_LETTERS and _HOLDING.search(signs):
            raise OhHellError(
                f"{quoted(typed)} puts the rank first, among cards that put the suit first. "
                "Write them all one way, like 'AS 10S KD'."
            )
    holdings = _HOLDING.findall("".join(word.signs for word in words))
    # A suit with nothing after it may be a void or a slip. A full diagram leaves no doubt.
    if sorted(suit for suit, _ in holdings) != sorted(SUIT_SYMBOLS):
        for suit, ranks in holdings:
            if not ranks:
                raise OhHellError(
                    f"{quoted(' '.join(word.typed for word in words))} has a {suit} with no rank. "
                    "Add the rank, or a dash for a void."
                )
    return [card for suit, ranks in holdings for card in _indexes(suit, ranks.replace("-", ""))]


def _read_pbn(text: str) -> list[int]:
    """Read spades, hearts, diamonds and clubs between dots, as bridge programs write a hand."""
    holdings = re.sub(r"[-\s]", "", text.upper().replace("10", "T")).split(".")
    if len(holdings) != 4:
        raise OhHellError(
            f"{quoted(text)} is not a hand. With dots, give all four suits in the order "
            "spades, hearts, diamonds, clubs, like 'AT..K.3'."
        )
    pairs = zip(SUIT_SYMBOLS, holdings, strict=True)
    return [card for suit, ranks in pairs for card in _indexes(suit, ranks)]


def _indexes(suit: str, ranks: str) -> list[int]:
    return [_CODES[rank + SUIT_LETTERS[SUIT_SYMBOLS.index(suit)]] for rank in ranks]


def _not_a_card(typed: object) -> OhHellError:
    return OhHellError(
        f"{quoted(typed)} is not a card. Give a rank (2 to 10, J, Q, K or A) "
        "and a suit (S, H, D or C), like 'QS' or '10H'."
    )
