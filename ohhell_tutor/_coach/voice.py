"""Speak of the players, of whom one is "you", and of cards, counts and chances."""

from collections.abc import Sequence
from dataclasses import dataclass

from .._engine.cards import Card
from .._engine.notation import check_names
from .._engine.round import Play
from .._text.words import is_you, listed, seat_names

_IRREGULAR = {"are": "is", "have": "has", "do": "does", "go": "goes"}
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


@dataclass(frozen=True, slots=True)
class Voice:
    """The grammar for one table. Phrases come out ready for the middle of a sentence."""

    names: tuple[str, ...]
    you: int

    def who(self, seat: int) -> str:
        """Say "you" or "West"."""
        return "you" if seat == self.you else self.names[seat]

    def whose(self, seat: int) -> str:
        """Say "your" or "West's"."""
        return "your" if seat == self.you else f"{self.names[seat]}'s"

    def verb(self, seat: int, verb: str) -> str:
        """Make a verb agree with a player."""
        return verb if seat == self.you else _IRREGULAR.get(verb, f"{verb}s")

    def does(self, seat: int, verb: str) -> str:
        """Say "you lead" or "West leads"."""
        return f"{self.who(seat)} {self.verb(seat, verb)}"

    def others(self, seat: int, plural: str = "the others") -> str:
        """Everyone but this seat. Of two players, the other has a name."""
        return plural if self.names[2:] else self.who(1 - seat)

    def others_do(self, seat: int, verb: str) -> str:
        """Say "the others lead" or, of two players, "West leads"."""
        return f"the others {verb}" if self.names[2:] else self.does(1 - seat, verb)

    def owned(self, play: Play) -> str:
        """Say "your Q♥" or "West's A♥"."""
        return f"{self.whose(play.seat)} {play.card}"

    def opening(self, clause: str) -> str:
        """Begin with a capital, unless a name comes first: that keeps its own spelling."""
        as_typed = tuple(name + end for name in self.names for end in (" ", "'") if name != "you")
        return clause if clause.startswith(as_typed) else clause[0].upper() + clause[1:]

    def sentences(self, *clauses: str) -> str:
        """Make a sentence of each clause that is not empty."""
        return " ".join(f"{self.opening(clause)}." for clause in clauses if clause)


def voice_for(seat: int, players: int, names: Sequence[str] | None) -> Voice:
    """Address the player called "You" or, if there is none, this seat."""
    if names is None:
        return Voice(seat_names(players, seat), seat)
    checked = check_names(names, players)
    return Voice(checked, next((at for at, name in enumerate(checked) if is_you(name)), seat))


def number(count: int) -> str:
    """Spell out a small count, so that it is not taken for a card or a bid.

    >>> number(0), number(2), number(12)
    ('no', 'two', '12')
    """
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def tricks(count: int, adjective: str = "") -> str:
    """Count tricks in words.

    >>> tricks(1), tricks(0, "more")
    ('one trick', 'no more tricks')
    """
    return " ".join(filter(None, (number(count), adjective, "trick" if count == 1 else "tricks")))


def how_often(chance: float) -> str:
    """Put an estimate into words. It never rounds to a promise.

    >>> how_often(0.68), how_often(0.12), how_often(1.0), how_often(0.0)
    ('about 7 times in 10', 'about 1 time in 10', 'nearly every time', 'hardly ever')
    """
    tenths = round(chance * 10)
    if tenths in (0, 10):
        return "nearly every time" if tenths else "hardly ever"
    return f"about {tenths} {'time' if tenths == 1 else 'times'} in 10"


def the(cards: Sequence[Card], joiner: str = "and") -> str:
    """Name some cards.

    >>> the([Card("AS"), Card("KS")], "or")
    'the A♠ or K♠'
    """
    return f"the {listed(cards, joiner)}"


def as_many(things: Sequence[object], one: str, many: str) -> str:
    """Choose the wording that agrees with a list."""
    return one if len(things) == 1 else many


def players_do(voice: Voice, seats: Sequence[int], verb: str) -> str:
    """Say "West needs" or "West and East need"."""
    if len(seats) == 1:
        return voice.does(seats[0], verb)
    return f"{listed(map(voice.who, seats))} {verb}"
