"""The words that every room uses: names as people type them, small English, and the game's name."""

import html
import re
import unicodedata
from collections.abc import Iterable, Sequence

from .._configuration import configuration

YOU = "You"

# Control codes would garble a terminal, and half of a character cannot be saved.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
# These reorder the text round them. Right-to-left letters need none, and joiners are not here.
_REORDERING = re.compile(r"[\u061c\u200e\u200f\u202a-\u202e\u2066-\u206f]")
NAMES = ("Ana", "Ben", "Cleo", "Dev", "Eva", "Finn", "Gus", "Hana", "Ivo", "Jo")
_COMPASS = {2: ("North",), 3: ("West", "East"), 4: ("West", "North", "East")}
ORDINALS = (
    *("first", "second", "third", "fourth", "fifth"),
    *("sixth", "seventh", "eighth", "ninth", "tenth"),
)
USUAL_NAME = "Oh Hell"
LONGEST_NAME = 40

_OTHER_NAMES = {f"{USUAL_NAME} is also called": "The names of this game include"}
_JOKES = {
    "how the game got its name": "why a trick can be bad news",
    "That is when people say the name of the game.": "That is when people groan.",
}
"""They need a name that one might groan, such as Oh Well. They make no sense with Blackout."""


def one_line(text: str) -> str:
    """Tidy a title, a name or the like into one line with single spaces."""
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def tidy_note(text: str) -> str:
    """Tidy a text that may have several lines."""
    return _UNPRINTABLE.sub("", "\n".join(text.splitlines())).strip()


def printable(text: str) -> str:
    """Text on its way out, with no code that steers a terminal or turns its neighbours round.

    What is stored keeps them, since keys and ids are made from it. `_web/dom.js` does the same.

    >>> printable("Ana\\u202e 10")
    'Ana 10'
    """
    return _UNPRINTABLE.sub(" ", _REORDERING.sub("", text))


def as_html(text: str) -> str:
    """Text on its way into a web page. As in Jinja, one that has `__html__` draws itself."""
    return str(text.__html__()) if hasattr(text, "__html__") else html.escape(printable(text))


def name_key(name: str) -> str:
    """What two spellings of one name share, whatever their case, accent codes and apostrophes."""
    return unicodedata.normalize("NFKC", name).casefold().replace("\u2019", "'")


def visible(name: str) -> str:
    """A name's key without the marks that take no room."""
    return one_line("".join(c for c in name_key(name) if unicodedata.category(c) != "Cf"))


def is_you(name: str) -> bool:
    """Whether a player of this name is the reader.

    >>> is_you("YOU"), is_you("Yousef")
    (True, False)
    """
    return name_key(name) == name_key(YOU)


def seat_names(players: int, learner: int) -> tuple[str, ...]:
    """Name the seats as the learner sees them, clockwise round the table.

    >>> seat_names(4, learner=1)
    ('East', 'You', 'West', 'North')
    """
    clockwise = (YOU, *_COMPASS.get(players, NAMES))
    return tuple(clockwise[(seat - learner) % players] for seat in range(players))


def numbered_seats(players: int) -> tuple[str, ...]:
    """Name the seats as a program counts them, where nobody is the learner."""
    return tuple(f"Seat {seat}" for seat in range(players))


def counted(number: float, noun: str) -> str:
    """Give a number with its noun.

    >>> counted(1, "trick"), counted(0, "trick")
    ('1 trick', '0 tricks')
    """
    return f"{number} {noun}" if abs(number) == 1 else f"{number} {noun}s"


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


def game_name() -> str:
    """The name of the game as the reader should see it. It is plain text, so escape it."""
    return tidy_name(configuration().name)[:LONGEST_NAME].strip() or USUAL_NAME


def tutor_name() -> str:
    """What the top bar and the browser's tab say."""
    return f"{game_name()} tutor"


def tidy_name(typed: str) -> str:
    """A name on one line, without the quotes that Windows leaves round a variable's value.

    >>> tidy_name(' "Oh   Well" ')
    'Oh Well'
    """
    name = one_line(typed)
    return name[1:-1].strip() if name.startswith('"') and name.endswith('"') else name


def without_the_names_jokes(lesson: str, name: str) -> str:
    """Reword the sentences of a shipped lesson that hold only under the usual name."""
    sentences = _OTHER_NAMES | ({} if name.lower().startswith(("oh ", "oh,")) else _JOKES)
    for usual, other in sentences.items() if name != USUAL_NAME else ():
        lesson = lesson.replace(usual, other)
    return lesson
