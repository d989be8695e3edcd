"""Small pieces of English that every room uses, and text in columns."""

import unicodedata
from collections.abc import Iterable, Sequence

from .names import YOU, is_you

_NAMES = ("Ana", "Ben", "Cleo", "Dev", "Eva", "Finn")
_COMPASS = {3: ("West", "East"), 4: ("West", "North", "East")}
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")


def seat_names(players: int, learner: int) -> tuple[str, ...]:
    """Name the seats as the learner sees them, clockwise round the table.

    >>> seat_names(4, learner=1)
    ('East', 'You', 'West', 'North')
    """
    clockwise = (YOU, *_COMPASS.get(players, _NAMES))
    return tuple(clockwise[(seat - learner) % players] for seat in range(players))


def numbered_seats(players: int) -> tuple[str, ...]:
    """Name the seats as a program counts them, where nobody is the learner."""
    return tuple(f"Seat {seat}" for seat in range(players))


def counted(number: float, noun: str) -> str:
    """Give a number with its noun.

    >>> counted(1, "trick"), counted(0, "trick")
    ('1 trick', '0 tricks')
    """
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(items: Iterable[object], joiner: str = "and") -> str:
    """Join things as one would say them.

    >>> listed([0, 2, 3], "or")
    '0, 2 or 3'
    """
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)


def does(name: str, verb: str) -> str:
    """Make a regular verb agree with a player.

    >>> does("You", "lead"), does("West", "lead")
    ('You lead', 'West leads')
    """
    return f"{name} {verb}" if is_you(name) else f"{name} {verb}s"


def in_percent(chance: float, *, is_certain: bool) -> str:
    """Write a chance, and never round a doubt away.

    >>> [in_percent(chance, is_certain=False) for chance in (0.004, 0.724, 0.999)]
    ['<1%', '72%', '>99%']
    >>> in_percent(1.0, is_certain=True)
    '100%'
    """
    percent = round(chance * 100)
    if 0 < percent < 100 or is_certain:
        return f"{percent}%"
    return ">99%" if percent else "<1%"


def in_points(points: float) -> str:
    """Write expected points to one place, with a true minus sign.

    >>> in_points(-0.04), in_points(7.26)
    ('0.0', '7.3')
    """
    return f"{points:z.1f}".replace("-", "\N{MINUS SIGN}")


def in_columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """One line for each row.

    >>> in_columns([["Ana", "10"], ["Bo", "0"]])
    ['Ana  10', 'Bo   0']
    """
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(_padded, row, widths)).rstrip() for row in rows]


def _padded(text: str, width: int) -> str:
    return text + " " * (width - _width(text))


def _width(text: str) -> int:
    """In a terminal, Chinese letters take two columns and accents take none."""
    letters = (letter for letter in text if unicodedata.category(letter) not in ("Mn", "Me", "Cf"))
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in letters)
