"""Read and write a puzzle file."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from ..._engine.cards import Card, Hand, codes
from ..._engine.deal_checks import read_hands, read_trump, read_turned, read_won
from ..._engine.errors import OhHellError, placed, quoted
from ..._engine.notation import check_names, known_keys, parse_cards, parse_list, parse_number
from ..._engine.position import Position, before_bidding, before_play, mover, with_bids
from ..._engine.round import is_dealers
from ..._engine.rules import PRESETS, Rules, changed_options, fits_first_format, read_rules
from ..._text.names import is_you, name_key, one_line
from ..._text.words import ORDINALS, counted, listed, seat_names
from ..puzzle import Puzzle, bare, check_target, make_puzzle, odds_of
from .deal_text import as_puzzle, deals_in, is_deal_text
from .file_kinds import check_kind
from .odds_fields import odds_table, read_chances, read_contrasts
from .text_files import decode, shown
from .toml_reader import read_document
from .versions import check_format

FORMAT = 2
"""Format 2 adds hidden hands and house rules. A file with neither is written as format 1."""
MAX_PUZZLES = 100_000
RATINGS = range(10_000)
KEYS = (
    *("hands", "trump", "turned", "bids", "played", "won", "rules", "target"),
    *("title", "note", "names", "id", "themes", "rating", "format", "chances", "contrasts"),
)

_Value = TypeVar("_Value")


class Entry(NamedTuple):
    """A puzzle, and where it was found."""

    puzzle: Puzzle
    place: str
    has_own_id: bool


def read_entries(document: dict[str, Any], source: str) -> Iterator[Entry]:
    """Read a file's one puzzle, or each of its `[[puzzle]]` tables."""
    for number, table in enumerate(_tables(document, source), start=1):
        yield read_entry(table, f"{source}, puzzle {number}")


def read_entry(table: object, place: str) -> Entry:
    """Read one puzzle's table. An error begins with the place."""
    if not isinstance(table, dict):
        raise OhHellError(f"{place}: Begin it with the line [[puzzle]], not {quoted(table)}.")
    if isinstance(label := table.get("title") or table.get("id"), str):
        place += f" ({quoted(label, 60)})"
    fields = _Fields(table, place)
    return Entry(_read_puzzle(fields), place, "id" in fields.values)


def check_count(puzzles: int, source: str) -> None:
    """Refuse more puzzles than can be read in good time."""
    if puzzles > MAX_PUZZLES:
        raise OhHellError(
            f"{source}: This is over the limit of {MAX_PUZZLES:,} puzzles. "
            "Split it, and open one part at a time."
        )


def _tables(document: dict[str, Any], source: str) -> list[Any]:
    for key, value in document.items():
        is_heading = isinstance(value, list) and value and isinstance(value[0], dict)
        if is_heading and key != "puzzle" and key not in KEYS:
            raise OhHellError(f"{source}: {quoted(key)} is not a heading. Write [[puzzle]].")
    if document and "puzzle" not in document:
        return [document]
    for key in document:
        if key != "puzzle":
            raise OhHellError(
                f"{source}: {quoted(key)} stands outside every puzzle, where only format may. "
                "Move it into a puzzle, or put the line [[puzzle]] above it."
            )
    tables = document.get("puzzle")
    if not tables:
        raise OhHellError(
            f"{source}: There are no puzzles here. The least that a puzzle needs is a line like "
            'trump = "spades" and a line like hands = ["AH 7H", "5H 2H", "QH 4H"].'
        )
    tables = tables if isinstance(tables, list) else [tables]
    check_count(len(tables), source)
    return tables


class _Fields:
    """One puzzle's table. It adds the place and the field to any error in reading a value."""

    def __init__(self, table: dict[str, Any], place: str) -> None:
        self._place = place
        # Files joined end to end repeat this line. It comes first: a newer format has newer keys.
        self.values = table
        self.optional("format", check_format, FORMAT)
        with placed(place):
            values = known_keys(table, KEYS, "a key of a puzzle")
        # A value left blank, as in a template, is a value not given.
        self.values = {
            key: value
            for key, value in values.items()
            if (value.strip() if isinstance(value, str) else value != [])
        }

    def read(self, key: str, reader: Callable[..., _Value], *context: object) -> _Value:
        """Pass a field's value, or None if it is absent, to its reader."""
        try:
            return reader(self.values.get(key), *context)
        except OhHellError as error:
            raise OhHellError(f"{self._place}, {key}: {error}") from None

    def optional(self, key: str, reader: Callable[..., _Value], *context: object) -> _Value | None:
        """Read a field if it is there."""
        return self.read(key, reader, *context) if key in self.values else None


def _read_puzzle(fields: _Fields) -> Puzzle:
    hands = fields.read("hands", _read_hands)
    rules = fields.read("rules", read_rules)
    turned = fields.optional(
        "turned", read_turned, hands, is_dealers(rules, "won" in fields.values)
    )
    trump = fields.read("trump", lambda typed: read_trump(... if typed is None else typed, turned))
    won = fields.optional("won", read_won, hands, turned)
    position = before_bidding(hands, trump, turned, won, rules)
    position = fields.optional("bids", lambda typed: with_bids(position, typed)) or position
    names = fields.optional("names", _read_names, len(hands))
    position = fields.optional("played", _read_played, position, names) or position
    fields.optional("names", lambda _: _check_you(names or (), mover(position)))
    odds = fields.optional("chances", read_chances, position) or ()
    odds = fields.optional("contrasts", read_contrasts, position, odds) or odds
    if odds:
        fields.optional("target", _refuse_target)
    return make_puzzle(
        position,
        id=fields.optional("id", _read_id),
        title=fields.optional("title", _read_text),
        themes=fields.optional("themes", _read_texts, '["duck", "ruff"]') or (),
        rating=fields.optional("rating", _read_rating),
        target=fields.optional("target", _read_target, position, names),
        note=fields.optional("note", _read_text) or "",
        names=names,
        odds=odds,
    )


def _refuse_target(_typed: object) -> None:
    raise OhHellError("With chances, the hands are hidden and the learner plays for their own bid.")


def _read_hands(typed: Any) -> tuple[Hand, ...]:
    if typed is None:
        raise OhHellError('Add a hand for each player, like hands = ["AH 7H", "5H 2H", "QH 4H"].')
    return read_hands(typed)


def _read_text(typed: object) -> str:
    if not isinstance(typed, str):
        raise OhHellError(f"{quoted(typed)} is not text. Put it in quotes.")
    return typed


def _read_id(typed: object) -> str:
    return str(parse_number(typed, "an id")) if type(typed) is int else _read_text(typed)


def _read_texts(typed: object, example: str) -> tuple[str, ...]:
    each = typed.split(",") if isinstance(typed, str) else typed
    return tuple(one_line(_read_text(text)) for text in parse_list(each, f"a list like {example}"))


def _read_rating(typed: object) -> int:
    rating = parse_number(typed, "a rating")
    if rating not in RATINGS:
        raise OhHellError(f"A rating runs from 0 to {RATINGS[-1]}, not {rating}.")
    return rating


def _read_names(typed: object, players: int) -> tuple[str, ...]:
    if isinstance(typed, str) and "," not in typed:
        typed = typed.split()
    names = _read_texts(typed, '["Ana", "Ben", "Cleo"]')
    check_names(names, players)
    return names


def _check_you(names: Sequence[str], learner: int) -> None:
    for seat, name in enumerate(names):
        if seat != learner and is_you(name):
            raise OhHellError(
                f"The {ORDINALS[seat]} player is called {quoted(name)}, but the learner is whoever "
                f"moves next, and that is {quoted(names[learner])}. Change the names, or the bids "
                "and cards so far."
            )


def _read_target(typed: object, position: Position, names: Sequence[str] | None) -> int:
    names = names or seat_names(position.players, mover(position))
    keys = [name_key(name) for name in names]
    key = name_key(one_line(typed)) if isinstance(typed, str) else None
    if key is None or key not in keys:
        rivals = [quoted(name) for seat, name in enumerate(names) if seat != position.to_move]
        raise OhHellError(f"{quoted(typed)} is not a player's name. Choose {listed(rivals, 'or')}.")
    return check_target(keys.index(key), position, names)


def _read_played(typed: Any, position: Position, names: Sequence[str] | None) -> Position:
    # A list may hold one list for each trick.
    rows = parse_list(typed, 'cards, like "AH 2H"') if isinstance(typed, list) else [typed]
    cards = [card for row in rows for card in parse_cards(row)]
    if cards and position.is_bidding:
        raise OhHellError(
            f"Everyone bids before the first card is played, but there are {position.players} "
            f"players and {counted(len(position.bids), 'bid')}. Add the rest to bids."
        )
    for card in cards:
        try:
            position = position.after_play(card)
        except OhHellError:
            raise OhHellError(_why_not(card, position, names)) from None
        if position.is_over:
            raise OhHellError(
                "These cards finish the round, which leaves the learner nothing to play. "
                "Stop before the card that the learner must find."
            )
    return position


def _why_not(card: Card, position: Position, names: Sequence[str] | None) -> str:
    """Tell an author why a card cannot come next."""

    def player(seat: int) -> str:
        # The default names go by the learner's seat, which is not known until the last card.
        return f"the {ORDINALS[seat]} player" + (f" ({quoted(names[seat])})" if names else "")

    seat = mover(position)
    start = f"In trick {len(position.plays) // position.players + 1}, {player(seat)}"
    choices = listed(position.legal_cards, "or")
    if card in position.hands[seat]:
        return (
            f"{start} holds a {position.trick[0].suit.singular} and so must follow suit. "
            f"Change the {card} to {choices}."
        )
    holders = [other for other, hand in enumerate(position.hands) if card in hand]
    if holders:
        where = f"{player(holders[0])} does"
    elif any(play.card == card for play in position.plays):
        where = "it has been played"
    else:
        where = "it is in no hand"
    turn = " won the last trick and leads, but" if position.plays and not position.trick else ""
    return f"{start}{turn} does not hold the {card}: {where}. Change it to {choices}."


_FILE = re.compile(r"^[^\w\n]*+(?:hands[^\w\n]*?=|puzzle\W?\])", re.IGNORECASE | re.MULTILINE)
_QUICK_TO_PARSE = 500_000  # Characters. Up to here, a wrong file gets the parser's closer account.
_HANDS = re.compile(r"hands\W{0,9}=", re.IGNORECASE)
_HEADING = re.compile(r"^[ \t]*+\[\[ ?puzzle ?\]\]", re.IGNORECASE | re.MULTILINE)


def read_puzzles(text: str | bytes, source: str = "The text") -> tuple[Puzzle, ...]:
    """Read a puzzle file that was pasted or uploaded. `source` names it in an error.

    >>> (puzzle,) = read_puzzles('trump = "none"\\nhands = ["AH", "5H", "QH"]\\nbids = [1]')
    >>> puzzle.learner
    1
    """
    source = shown(source)
    if isinstance(text, bytes):
        text = decode(text, source)
    if not isinstance(text, str):
        raise OhHellError(f"{source}: {quoted(text)} is not text. Give the text of a puzzle file.")
    check_count(puzzles_headed(text), source)
    return with_unique_ids(list(entries_in(text, source)))


def puzzles_headed(text: str) -> int:
    """Count the headings, so that too many can be refused before any is read."""
    return len(_HEADING.findall(text))


def is_puzzle_file(text: str) -> bool:
    """Is this text meant as a puzzle file, whole or damaged?"""
    return _FILE.search(text) is not None


def entries_in(text: str, source: str) -> Iterator[Entry]:
    check_kind(text, source, "deals")
    if is_deal_text(text) and not is_puzzle_file(text):
        return (Entry(as_puzzle(deal), source, False) for deal in deals_in(text, source))
    if len(text) > _QUICK_TO_PARSE and not (is_puzzle_file(text) or _HANDS.search(text)):
        raise OhHellError(f"{source}: There are no puzzles or deals here. Is it the right file?")
    return read_entries(read_document(text, source, item="puzzle", newest=FORMAT), source)


def with_unique_ids(entries: Sequence[Entry]) -> tuple[Puzzle, ...]:
    """Refuse an id that is typed twice, and number the repeats of a derived one."""
    taken: dict[str, str] = {}
    for puzzle, place, has_own_id in entries:
        if has_own_id and puzzle.id in taken:
            raise OhHellError(
                f"{place}, id: {quoted(puzzle.id)} is already the id of {taken[puzzle.id]}. "
                "Change one of them."
            )
        if has_own_id:
            taken[puzzle.id] = place
    puzzles = []
    repeats: Counter[str] = Counter()
    for puzzle, place, has_own_id in entries:
        unique = puzzle.id
        while not has_own_id and unique in taken:
            repeats[puzzle.id] += 1
            unique = f"{puzzle.id}-{repeats[puzzle.id] + 1}"
        taken[unique] = place
        puzzles.append(puzzle if unique == puzzle.id else replace(puzzle, id=unique))
    return tuple(puzzles)


_ESCAPES = {code: f"\\u{code:04X}" for code in (*range(0x20), *range(0x7F, 0xA1), 0x2028, 0x2029)}
_ESCAPES |= str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\t": "\\t"})


def dump_puzzles(puzzles: Iterable[Puzzle]) -> str:
    """Write a puzzle file that reads back as the same puzzles. Defaults are left out."""
    puzzles = tuple(puzzles)
    lines = [f"format = {FORMAT if any(map(_needs_format_2, puzzles)) else 1}"]
    for puzzle in puzzles:
        lines += ["", "[[puzzle]]", *puzzle_lines(puzzle)]
    return "\n".join(lines) + "\n"


def puzzle_lines(puzzle: Puzzle) -> list[str]:
    """What stands under a puzzle's heading."""
    return [f"{key} = {toml_value(value)}" for key, value in _table(puzzle).items()]


def _table(puzzle: Puzzle) -> dict[str, Any]:
    now, start = puzzle.position, before_play(puzzle.position)
    plain = bare(puzzle)
    trump = now.trump.plural if now.trump else "none"
    table = {
        "id": None if puzzle.id == plain.id else puzzle.id,
        "title": None if puzzle.title == plain.title else puzzle.title,
        "themes": puzzle.themes or None,
        "rating": puzzle.rating,
        "rules": _rules(now.rules),
        "names": None if puzzle.names == seat_names(now.players, puzzle.learner) else puzzle.names,
        "trump": None if now.turned else trump,
        "turned": now.turned.code if now.turned else None,
        "hands": tuple(
            codes(sorted(hand, key=lambda card: (card.suit.value, -card.rank)))
            for hand in start.hands
        ),
        "bids": now.bids or None,
        "won": start.tricks_won if now.is_ending else None,
        "played": codes(play.card for play in now.plays) or None,
        "target": None if puzzle.target is None else puzzle.names[puzzle.target],
        "note": puzzle.note or None,
    }
    if _needs_format_2(puzzle):  # It says its own format, since an assignment may hold it.
        table["format"] = FORMAT
    if odds := odds_of(puzzle):
        table |= odds_table(odds)
    return {key: value for key, value in table.items() if value is not None}


def _needs_format_2(puzzle: Puzzle) -> bool:
    return bool(odds_of(puzzle)) or not fits_first_format(puzzle.position.rules)


def _rules(rules: Rules) -> str | dict[str, Any] | None:
    changes = changed_options(rules)
    if not changes:
        return None
    return next((name for name, preset in PRESETS.items() if preset == changes), changes)


def toml_value(value: object) -> str:
    """Write a text, a number, a boolean, or a tuple or dict of those."""
    if isinstance(value, str):
        return f'"{value.translate(_ESCAPES)}"'
    if isinstance(value, tuple):
        return f"[{', '.join(map(toml_value, value))}]"
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{key} = {toml_value(each)}' for key, each in value.items())} }}"
    return str(value).lower()
