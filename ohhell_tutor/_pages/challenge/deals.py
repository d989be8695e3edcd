"""A challenge's deals and what was chosen in them, as they are kept and as a link carries them.

The cards and every seat's choices are written out, so neither rests on the shuffle or on the bots.
No score is written: it comes from making the choices again, under the classic rules.

In the JSON, each of the five `deals` is the turned card and then four hands from the dealer's left,
as in "7S KH2HKD ...". The challenger has seats 0, 1, 2, 3 and 0. `own` and `expert` have each
deal's choices by every seat, and `friends` each one's `name` and `choices`.
"""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from ..._engine.cards import codes
from ..._engine.errors import OhHellError, placed
from ..._engine.game import deal, lot
from ..._engine.notation import parse_cards
from ..._engine.position import Position, after_choice, mover
from ..._engine.rules import Rules
from ..._progress.record import read_name
from ..._puzzles.formats.puzzle_links import LinkFormat
from ..._puzzles.formats.versions import JsonFormat

FORMAT = 1
PLAYERS, SIZES, MOST_FRIENDS = 4, (3, 4, 5, 6, 7), 5
_CARD = "(?:[2-9TJQKA][CDHS])"
# Deflate refers back to this text, so no link can be read without it. It must never change.
_COMMON = (
    b'{"format": 1, "kind": "ohhell-tutor challenge", "deals": [""], "own": ["", "", "", "", ""], '
    b'"expert": ["", "", "", "", ""], "friends": [{"name": "", "choices": [""]}]}\n'
)
LINK = LinkFormat("challenge", "challenge", "c", FORMAT, _COMMON, longest=2000, has_file=False)


@dataclass(frozen=True, slots=True)
class Friend:
    """Somebody who has played every deal."""

    name: str
    choices: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Challenge:
    """The deals, and each one's choices as `replayed` takes them. A link's sender is a friend."""

    deals: tuple[str, ...]
    """Each is the turned card, and then the hands from the dealer's left."""
    own: tuple[str, ...] = ("",) * len(SIZES)
    expert: tuple[str, ...] = ("",) * len(SIZES)
    friends: tuple[Friend, ...] = ()

    @property
    def id(self) -> str:
        """It is made from the cards, so every way to the same deals leads to the same play."""
        return f"{lot(*self.deals) % 16**12:012x}"

    def link(self, *sender: Friend) -> str:
        """The value of `challenge=` in an address: the deals alone, or with this play."""
        return LINK.write(FILE.write(Challenge(self.deals, friends=sender)), "")


FILE = JsonFormat("ohhell-tutor challenge", FORMAT, Challenge, "challenge")


def dealt(label: int | str) -> Challenge:
    """The same date or seed gives the same deals on every host."""
    rounds = (deal(Rules(), PLAYERS, cards, lot("challenge", label), cards) for cards in SIZES)
    parts = ([[each.turned] if each.turned else [], *each.hands] for each in rounds)
    return Challenge(tuple(" ".join(codes(p).replace(" ", "") for p in each) for each in parts))


@lru_cache(maxsize=256)
def replayed(cards: str, choices: str) -> Position:
    """Each digit is a bid, or the place of a card in its hand as that is written, from 0.

    >>> replayed("7S KH2H 5H4D TH7D AC3C", "1000" "1001").tricks_won
    (0, 0, 1, 0)
    """
    turned, *hands = cards.split()
    now = Position.from_hands(hands, turned=turned)
    for count, digit in enumerate(choices, start=1):
        try:
            number, hand = "0123456789".index(digit), parse_cards(hands[mover(now)])
            now = after_choice(now, number if now.is_bidding else hand[number])
        except (ValueError, IndexError):  # The engine's own message would list a hidden hand.
            raise OhHellError(f"Choice {count} is against the rules.") from None
    return now


def written(cards: str, now: Position) -> str:
    """The choices that lead to this position."""
    hands = [parse_cards(each) for each in cards.split()[1:]]
    return "".join(map(str, (*now.bids, *(hands[seat].index(card) for seat, card in now.plays))))


@lru_cache(maxsize=16)
def read_challenge(text: str, source: str) -> Challenge:
    """Check every card and choice. `source` names the text in an error."""
    found = FILE.read(text, source)
    columns = (found.deals, found.own, found.expert, *(each.choices for each in found.friends))
    if set(map(len, columns)) != {len(SIZES)} or len(found.friends) > MOST_FRIENDS:
        wanted = f"{len(SIZES)} deals, and the play of {MOST_FRIENDS} people at most"
        raise FILE.damaged(source, f"It should have {wanted}.")
    for number, (size, cards, *choices) in enumerate(zip(SIZES, *columns, strict=True), start=1):
        with placed(f"{source}: Deal {number} is damaged"):
            if not re.fullmatch(rf"{_CARD}(?: {_CARD}{{{size}}}){{{PLAYERS}}}", cards):
                raise OhHellError(f"It needs a turned card and {PLAYERS} hands of {size} cards.")
            own, expert, *theirs = (replayed(cards, each) for each in choices)
            if own.is_over != expert.is_over or not all(each.is_over for each in theirs):
                raise OhHellError("Its play stops before the last trick.")
    with placed(source):
        named = [replace(each, name=each.name and read_name(each.name)) for each in found.friends]
    return replace(found, friends=tuple(named))


def from_link(link: str) -> Challenge:
    """Nothing in a link counts as the play of whoever opens it, or as the expert's."""
    found = read_challenge(LINK.read(link), "The link")
    return Challenge(found.deals, friends=found.friends)
