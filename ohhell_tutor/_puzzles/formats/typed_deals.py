"""Read one deal or round as people type it: a line for each hand, and labelled lines."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from itertools import dropwhile, pairwise
from typing import NamedTuple

from ..._engine.card_text import MAX_TEXT, plain, read_suit
from ..._engine.cards import Hand
from ..._engine.deal_checks import hand_part, told_trump
from ..._engine.errors import OhHellError, quoted, reading
from ..._engine.notation import one_of, parse_cards, parse_number, parse_numbers, spelled_as_key
from ..._engine.rules import OPTIONS, PLAYER_COUNTS, SWITCHES, rules_from_text
from ..._engine.view_checks import seat_called
from ..._text.words import (
    NAMES,
    ORDINALS,
    YOU,
    counted,
    game_name,
    listed,
    name_key,
    one_line,
    seat_names,
)
from .deals import Deal, DealSpec, deal_of, hands_by_play
from .pbn import compass_seat

_SPELLINGS = {
    "rules": ("rule", "house_rules", *OPTIONS),
    "trump": ("trumps", "trump_suit"),
    "turned": ("turned_card", "turned_up", "turn_up", "trump_card", "upcard"),
    "bids": ("bid", "bidding"),
    "played": ("play", "plays", "trick", "tricks", "cards_played"),
    "won": ("tricks_won",),
    "dealer": (),
    "seat": (),
    "players": (),
    "title": ("date", "place", "event", "subject"),
    "note": ("notes",),
    "scores": ("score",),  # Ignored.
}
_PARTS = {label: part for part, others in _SPELLINGS.items() for label in (*others, part)}
_OF_CARDS = ("trump", "turned", "played", "title", "note")
"""After any other label, cards are the hand of a player with that name."""
_SAID_ONCE = ("trump", "turned", "bids", "won", "dealer", "seat", "players")
_OWN = ("me", "i", "you", "mine", "my_hand", "my_cards")

# Quoting, bullets and bold. A dash before three dotted hands is no bullet, but the fourth hand.
_MARKS = re.compile(
    r"""^(?:[\s>`#•·*+] | -\s*+(?=[\w♠♥♦♣?\[*])(?!(?:(?=\S*\.)[^\s:]++\s*+){3}$))*+
    | \*\*""",
    re.VERBOSE,
)
_BLANK = re.compile(r"[\s>]*+(?:[-=_*~]{3,}|```\w*)?\s*")
_TRICK = r"(?:trick ?#?[0-9]{1,2}\b|\w{3,10} trick(?= ?[-:])|t[0-9]{1,2}(?=:)) ?[-.:)]?"
_NUMBER = r"\(?[0-9]{1,2}(?:\)|\.(?! ?[^\s.]*+ ?\.))"
_STARTS_TRICK, _STARTS_NUMBERED = re.compile(_TRICK, re.IGNORECASE), re.compile(_NUMBER)
_BETWEEN_TRICKS = re.compile(rf"(?<![\w.])(?:{_TRICK}|{_NUMBER}|[0-9]{{1,2}}:)|[,;|/]", re.I)
_HEADING = re.compile(r"(?:round|game|deal|board)[_#0-9]*")
_NO_COLON = re.compile(r"(bids?|trumps?|turned|played|won|me) +(.*)", re.IGNORECASE)
_UNKNOWN = re.compile(r"[-?\s]*")
_WORD_OF_DEAL = re.compile(r"""[^\s|/;,:"'“”\[\]`]+:?""")
_CARDS = re.compile(
    r"[♠♥♦♣♤♡♢♧]|(?:\w{0,13}\.){3}|\b(?:10|[2-9tjqka])[shdc]\b|\b[SHDC][ :]{0,2}(?:10|[2-9TJQKA])"
    r"|![shdc]|\bof (?:spade|heart|diamond|club)",
    re.IGNORECASE,
)
_NEARLY_A_CARD = re.compile(
    r"(?![a-z]{3})!?[shdc]?(?:10|[-.1-9tjqkax])+!?[a-z]?|.*[♠♥♦♣].*|(?-i:[AKQJTXSHDC]+)"
    r"|(?:spade|heart|diamond|club)s?|of|ace|king|queen|jack|ten",
    re.IGNORECASE,
)
_HOLDINGS = re.compile(r"^(?:[ \t]*+(?:[SHDC♠♥♦♣][ :]*+)?[-0-9TJQKA][-0-9TJQKA ]*+){1,2}$", re.M)
_SIDE_BY_SIDE = re.compile(r"^[ \t]{3}.*+\n+[ \t]?(?:\S++ ?)++[ \t]{2,}+\S", re.MULTILINE)


class _Line(NamedTuple):
    number: int
    text: str
    """Without any bullet or number."""
    label: str
    value: str
    is_numbered: bool

    def __str__(self) -> str:
        return f"line {self.number} ({quoted(self.text, 50)})"


class _Seat(NamedTuple):
    name: str
    cards: str
    line: _Line | None = None


_Lines = dict[str, list[_Line]]
"""By the part of the deal that they give."""


def has_hands(text: str) -> bool:
    """Whether this could be a typed deal."""
    return len(text) <= MAX_TEXT and len(_CARDS.findall(text)) >= PLAYER_COUNTS[0]


def read_typed(text: str, source: str, rules: str = "") -> list[Deal]:
    """The one deal in some text, under `rules` if it names none. An error quotes its line."""
    lines: _Lines = defaultdict(list)
    text = "\n".join(plain(text).splitlines())
    try:
        _sort(text, lines)
        return [_seated(deal_of(_spec(lines, rules)), lines)]
    except OhHellError as error:
        if len(_HOLDINGS.findall(text)) >= 8 or _SIDE_BY_SIDE.search(text):
            raise OhHellError(
                f"{source}: This is a diagram, with the hands laid out like a compass or a suit to "
                "a line. Put each whole hand on a line of its own, clockwise from the first bidder."
            ) from None
        part = "trump" if error.part == "turned" and not lines["turned"] else error.part
        line = lines[part] if len(lines[part]) == 1 else []
        place = [source, *line, *([] if not part or part.startswith("hand") else [part])]
        raise OhHellError(f"{', '.join(map(str, place))}: {error}") from None


def _sort(text: str, lines: _Lines) -> None:
    """File each line under its part."""
    part, is_list = "", all(row[0] == "-" for row in map(str.strip, text.split("\n")) if row)
    for number, row in enumerate(text.split("\n"), start=1):
        bare = _MARKS.sub("", row.strip().removeprefix("-" * is_list)).strip(" `")
        if bare.lower() in ("", "hands:") or _BLANK.fullmatch(row):
            continue
        if numbered := _STARTS_NUMBERED.match(bare):
            bare = bare[numbered.end() :].strip()
        line = _Line(number, bare, *_labelled(bare), bool(numbered))
        with reading(str(line)):
            part = _part_of(line, lines, part)
            if part in _SAID_ONCE and lines[part] and not line.value.isdecimal():
                raise OhHellError(
                    f"This repeats {lines[part][0]}. Give one round at a time, and each part once."
                )
        lines[part].append(line)


def _labelled(line: str) -> tuple[str, str]:
    """Split "Ana: AS KD" at its colon, but not "S: AT D: K", where the colon follows a suit."""
    if _are_cards(line):
        return "", line
    if found := re.fullmatch(r"([^:=]*)[:=](.*)", line):
        is_suit = found[1].strip() in tuple("SHDC♠♥♦♣") and ":" in found[2]
        return ("", line) if is_suit else (found[1].strip(" *_"), found[2].strip(" *_"))
    found = _NO_COLON.fullmatch(line)
    if found and (_nearly_cards(found[2]) or re.fullmatch(r"[-0-9, ]+|(?i:no.*|nt)", found[2])):
        return found[1], found[2]
    return "", line


def _part_of(line: _Line, lines: _Lines, last: str) -> str:
    """The play may run on, a trick to a line. A first line that is nothing else is a title."""
    key, is_hand = spelled_as_key(line.label), _nearly_cards(line.value)
    is_switch = spelled_as_key(line.text) in SWITCHES
    if is_switch or (key == "bidding" and not re.search("[0-9]", line.value)):
        return "rules"
    if key in _PARTS and (_PARTS[key] in _OF_CARDS or not _are_cards(line.value)):
        return _PARTS[key]
    after_hand = any(not each.is_numbered for each in lines["hands"])
    runs_on = last == "played" or (line.is_numbered and after_hand)
    if _STARTS_TRICK.match(line.text) or (runs_on and (not key or key.isdecimal())):
        return "played"
    if _HEADING.fullmatch(key) and not is_hand:
        return "title"
    if is_hand or _UNKNOWN.fullmatch(line.value) or _dotted_hands(line.text):
        return "hands"
    if not last and (not key or "_" in key):
        return "title"
    if not key:
        raise OhHellError("This is not a hand, and it has no label, like bids: or played:.")
    return one_of(line.label, _SPELLINGS, "a label, and no cards follow it")


def _spec(lines: _Lines, usual_rules: str) -> DealSpec:
    def said(part: str, between: str = " ") -> str:
        return between.join(line.value for line in lines[part]).strip()

    with reading("rules"):
        rules = rules_from_text(", ".join(map(_as_option, lines["rules"])) or usual_rules)
    seats, tricks = _seats(lines["hands"]), _tricks(lines)
    told = [said("turned"), said("trump")]
    if not any(told) and any(_dotted_hands(line.text) for line in lines["hands"]):
        told = ["none"] * (rules.trump == "turned")  # Bridge's way has no place for a trump.
    with reading("bids"):
        bids = parse_numbers(said("bids"), "a bid")
    is_by_play = bool(tricks) and len(seats) < max(len(bids), 2)
    if not is_by_play:
        _check_seats(seats, bool(tricks))
    turned, trump = told_trump(rules, *told)
    titles = (each.value if each.label.lower() == "title" else each.text for each in lines["title"])
    spec = DealSpec([], rules, turned, trump, bids, said("won") or None, sum(tricks, ()))
    if is_by_play:
        seats = _placed_by_play(seats, spec, tricks)
    lines |= {hand_part(at): [seat.line] for at, seat in enumerate(seats) if seat.line}
    own = [seat.name for seat in seats if spelled_as_key(seat.name) in _OWN]
    names = [YOU if [seat.name] == own else one_line(seat.name) for seat in seats]
    return spec._replace(
        hands=[None if tricks and _UNKNOWN.fullmatch(cards) else cards for _, cards, _ in seats],
        names=tuple(names) if all(names) else _names_around(names),
        title=" ".join(titles),
        note=said("note", "\n"),
    )


def _as_option(line: _Line) -> str:
    """The rules in a line, whose label may be an option's name: "scoring: tricks"."""
    is_option = spelled_as_key(line.label) in OPTIONS and "=" not in line.value
    return f"{line.label}={line.value}" if is_option else line.value


def _tricks(lines: _Lines) -> list[Hand]:
    """The cards played, in the groups in which they were typed."""
    tricks: list[Hand] = []
    for line in lines["played"]:
        is_labelled = spelled_as_key(line.label) in _PARTS
        pieces = _BETWEEN_TRICKS.split(line.value if is_labelled else line.text)
        with reading(str(line)):
            cards = parse_cards(" ".join(pieces))
        is_grouped = all(_are_cards(piece) for piece in pieces if piece.strip())
        tricks += map(parse_cards, pieces) if is_grouped else [cards]
    return [trick for trick in tricks if trick]


def _seats(lines: list[_Line]) -> list[_Seat]:
    """The name, or "", and the cards of each hand."""
    seats = _seats_in([(line.text, line) for line in lines])
    if len(seats) == 1 and re.search(r"[|/;]", seats[0].cards):
        rows = re.split(r"[|/;]", lines[0].text if ":" in seats[0].cards else seats[0].cards)
        return _seats_in([(row, lines[0]) for row in rows if row])
    return seats


def _seats_in(rows: list[tuple[str, _Line]]) -> list[_Seat]:
    split = [(*row.partition(":"), line) for row, line in rows]
    named = [_Seat(name.strip(), cards.strip(), line) for name, _, cards, line in split]
    # Beside "N:" and "E:", "S:" is a seat, though it could be read as spades.
    is_each = all(":" in row and not _dotted_hands(row) for row, _ in rows)
    if is_each and rows[1:] and any(read_suit(seat.name) is None for seat in named):
        return named
    return [
        _Seat(name, cards, line)
        for row, line in rows
        for name, cards in [("", hand) for hand in _dotted_hands(row)] or [_labelled(row.strip())]
    ]


def _dotted_hands(line: str) -> list[str]:
    """Every hand, sound or not, if the line is like `N:A2.K.. 53.4.. - 76.8..`."""
    words = [word for word in _WORD_OF_DEAL.findall(line) if not word.endswith(":")]
    words = [word for word in words if compass_seat(word) is None]
    dotted = [word for word in words if word.count(".") >= 2]
    unknown = [word for word in words if _UNKNOWN.fullmatch(word)]
    if sum(word.count(".") for word in dotted) <= 3 and not (dotted and len(unknown) > 1):
        return []
    # Words before the first hand, such as "Deal" or "Board 7", are a heading.
    hands = list(dropwhile(lambda word: "." not in word and not _UNKNOWN.fullmatch(word), words))
    return hands if len(hands) > 1 else []


def _check_seats(seats: list[_Seat], is_played: bool) -> None:
    if len(seats) not in PLAYER_COUNTS:
        lines = listed(list(dict.fromkeys(seat.line for seat in seats))[: PLAYER_COUNTS[-1] + 1])
        raise OhHellError(
            f"{game_name()} is for {PLAYER_COUNTS[0]} to {PLAYER_COUNTS[-1]} players, and this has "
            f"{counted(len(seats), 'hand')}{lines and ', in '}{lines}. Put each hand on a line of "
            "its own, or give your own, the bids: and every card played:."
        )
    for ordinal, (_, cards, line) in zip(ORDINALS, seats, strict=False):
        if not is_played and _UNKNOWN.fullmatch(cards):
            raise OhHellError(
                f"The {ordinal} hand is unknown, in {line}. "
                "Type its cards there, or give every card that was played."
            )
    # A bridge diagram lists North, West, East, South.
    points = [point for seat in seats if (point := compass_seat(seat.name)) is not None]
    if len(set(points)) == len(seats) == 4 and any((b - a) % 4 != 1 for a, b in pairwise(points)):
        raise OhHellError(
            f"{', '.join(seat.name for seat in seats)} is not the order of play. List the hands "
            "clockwise, as in North, East, South, West, starting with whoever bids first."
        )


def _placed_by_play(given: list[_Seat], spec: DealSpec, tricks: list[Hand]) -> list[_Seat]:
    """Seat the few hands that are given, at a table with as many players as bids."""
    held = []
    for seat in given:
        with reading(str(seat.line)):
            held.append(set(parse_cards(seat.cards.strip("-? "))))
    with reading("bids"):
        players = _players(len(tuple(spec.bids)), tricks, len(held[0]) if held else 0)
    hands, seats = hands_by_play(spec, players), dict[int, _Seat]()
    for seat, cards in zip(given, held, strict=True):
        free = (at for at in range(players) if at not in seats)
        is_own = not given[1:] and seat.name.lower() in ("", "hand")
        place = max(free, key=lambda at: len(cards.intersection(hands[at])))
        seats[place] = seat._replace(name=YOU) if is_own else seat
    return [seats.get(at, _Seat("", "")) for at in range(players)]


def _players(bids: int, tricks: list[Hand], hand_size: int) -> int:
    """Insist on a bid for each player that the tricks, or else the size of a hand, tell of."""
    sizes, played = [len(trick) for trick in tricks], sum(map(len, tricks))
    players = bids
    if sizes[1:] and len(set(sizes)) == 1 and sizes[0] in PLAYER_COUNTS:
        # A line may hold several tricks. But two bids for tricks of four more likely lack two.
        is_several = bids > 2 and sizes[0] % bids == 0
        players = bids if bids * hand_size == played or is_several else sizes[0]
    elif hand_size and played % hand_size == 0 and played > 2 * hand_size and sizes[0] != bids:
        players = played // hand_size
    if players in PLAYER_COUNTS and players != bids:
        cure = "A bid is missing:" if bids < players else "One each is enough:"
        raise OhHellError(
            f"The cards played are those of {players} players, but this has {counted(bids, 'bid')}."
            f" {cure} give every bid, in order from the dealer's left."
        )
    if bids not in PLAYER_COUNTS:
        raise OhHellError("With the other hands left out, give every bid, like bids: 1 1 0.")
    return bids


def _names_around(names: list[str]) -> tuple[str, ...]:
    """Name those who have no name."""
    if [name for name in names if name] == [YOU]:
        return seat_names(len(names), names.index(YOU))
    spare = (name for name in NAMES if name_key(name) not in map(name_key, names))
    return tuple(name or next(spare) for name in names)


def _seated(deal: Deal, lines: _Lines) -> Deal:
    """Take in what is said of the table, and insist that the rest bears it out."""
    names, last = list(deal.names), deal.position.players - 1
    given = [name_key(seat.name) for seat in _seats(lines["hands"])]
    for line in lines["players"]:
        with reading("players"):
            if parse_number(line.value, "a number of players") != len(names):
                raise OhHellError(f"The rest of this is a deal for {len(names)} players.")
    for line in lines["dealer"]:
        name = YOU if spelled_as_key(line.value) in _OWN else one_line(line.value)
        is_nameless = names[last] != YOU and name_key(names[last]) not in given
        if is_nameless and name and name != YOU and name_key(name) not in given:
            others = [each if each == YOU or name_key(each) in given else "" for each in names]
            names = list(_names_around([*others[:last], name]))
        with reading("dealer"):
            is_point = compass_seat(name) is not None and name[0] == names[last][0]
            if name_key(name) != name_key(names[last]) and not is_point:
                raise OhHellError(
                    f"The dealer bids last, and here that is {quoted(names[last])}. List the hands "
                    "and the bids from the dealer's left, who leads."
                )
    for line in lines["seat"]:
        seat = seat_named(line.value, names)
        with reading("seat"):
            if deal.seat not in (None, seat):
                raise OhHellError(f"Your cards were played from the {ORDINALS[deal.seat]} seat.")
        deal = deal._replace(seat=seat)
    return deal._replace(names=tuple(names))


def seat_named(word: str, names: Sequence[str]) -> int:
    """Find a seat from its player's name, or from when it bids."""
    keys = [name_key(name) for name in names]
    return keys.index(name_key(word)) if name_key(word) in keys else seat_called(word, len(names))


def _are_cards(text: str) -> bool:
    with suppress(OhHellError):
        return bool(parse_cards(text))
    return False


def _nearly_cards(text: str) -> bool:
    """Whether this is meant as cards, though some may be mistyped."""
    words = [word for word in _WORD_OF_DEAL.findall(text) if not re.fullmatch(r".*:|\d+|-+", word)]
    nearly = sum(_NEARLY_A_CARD.fullmatch(word[:30]) is not None for word in words)
    return 2 * nearly > len(words) or _are_cards(text)
