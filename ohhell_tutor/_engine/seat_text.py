"""Read a seat or a trump as a player would say it, in a form or on the command line."""

from contextlib import suppress

from .._text.words import ORDINALS
from .cards import Card, Suit
from .errors import OhHellError, quoted, reading
from .notation import parse_card, parse_trump


def seat_called(word: str, players: int) -> int:
    """Find a seat from when it bids.

    >>> seat_called("second", 4), seat_called("3rd", 4), seat_called("dealer", 4)
    (1, 2, 3)
    """
    called = {"last": players - 1, "dealer": players - 1}
    short = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th")
    for seat, names in enumerate(zip(ORDINALS, short, strict=True)):
        called |= dict.fromkeys(names, seat)
    found = called.get(word.strip().lower())
    with reading("seat"):
        if found is None:
            raise OhHellError(
                f"{quoted(word)} does not say when you bid. Use first, second and so on, or last."
            )
        if found >= players:
            raise OhHellError(f"Nobody bids {ORDINALS[found]} among {players} players.")
    return found


def turned_or_trump(text: str) -> tuple[Card | None, Suit | None]:
    """Read a turned card, a trump suit or "no trump"."""
    with suppress(OhHellError):
        return None, parse_trump(text)
    with reading("turned"):
        try:
            card = parse_card(text)
        except OhHellError as error:
            cause = error if text.strip() else "Give the turned card, like 7S."
            raise OhHellError(f'{cause} Or name the trump suit, or say "no trump".') from None
    return card, card.suit
