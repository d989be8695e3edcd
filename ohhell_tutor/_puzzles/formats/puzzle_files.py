"""Read and write a puzzle file."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar, get_args

from ..._coach.estimate.motives import WAYS, Motive, is_lost_in
from ..._coach.estimate.outlook import FATES, Contrast, Miss
from ..._engine.cards import Card, Choice, Hand, codes
from ..._engine.deal_checks import with_totals
from ..._engine.errors import OhHellError, quoted, reading
from ..._engine.notation import known_keys, one_of, parse_cards, parse_list, parse_number
from ..._engine.position import Position, before_play, check_seat, mover
from ..._engine.rules import PRESETS, Rules, changed_options, read_rules
from ..._text.words import ORDINALS, is_you, listed, name_key, one_line, seat_names
from ..puzzle import CERTAIN, ChoiceOdds, Puzzle, accepted, bare, check_target, make_puzzle, odds_of
from .deals import DealSpec, deal_of
from .text_files import check_limit
from .toml_reader import read_document
from .versions import check_format

FORMAT = 3
"""Format 2 added hidden hands and house rules. Format 3 added `over`, `motives`, totals, rules
of play, stripped decks and 2 to 10 players, and changed `contrasts`."""
MAX_PUZZLES = 100_000
RATINGS = range(10_000)
KEYS = (
    *("hands", "trump", "turned", "bids", "played", "won", "rules", "target"),
    *("title", "note", "names", "id", "themes", "rating", "format", "chances", "over", "contrasts"),
    *("totals", "rounds_to_come", "motives"),
)
_CONTRAST_KEYS = ("miss", "card", "fate", "cure", "read", "keeps", "split")
_FIGURE_KEYS = ("misses", "hopes", "wins", "after_best", "where", "deals", "trumps")
"""Format 2 stored figures for its sentences to quote. No reason uses them now."""
_SPLIT_FIGURES = 9
_HEADING = re.compile(r"^[ \t]*+\[\[ ?puzzle ?\]\]", re.IGNORECASE | re.MULTILINE)
_ESCAPES = {code: f"\\u{code:04X}" for code in (*range(0x20), *range(0x7F, 0xA1), 0x2028, 0x2029)}
_ESCAPES |= str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\t": "\\t"})

_Value = TypeVar("_Value")


def read_file(text: str, source: str) -> list[Puzzle]:
    """Read a file's one puzzle, or each of its `[[puzzle]]` tables. `source` names it in an error.

    >>> read_file('trump = "none"\\nhands = ["AH", "5H", "QH"]\\nbids = [1]', "A file")[0].learner
    1
    """
    check_count(puzzles_headed(text), source)
    tables = _tables(read_document(text, source, item="puzzle", newest=FORMAT), source)
    return [read_table(table, f"{source}, puzzle {n}") for n, table in enumerate(tables, start=1)]


def read_table(table: object, place: str) -> Puzzle:
    """Read one puzzle's table. An error begins with the place and the key."""
    if not isinstance(table, dict):
        raise OhHellError(f"{place}: Begin it with the line [[puzzle]], not {quoted(table)}.")
    try:
        return _puzzle(table)
    except OhHellError as error:
        if isinstance(label := table.get("title") or table.get("id"), str):
            place += f" ({quoted(label, 60)})"
        key = "hands" if error.part.startswith("hand") else error.part
        raise OhHellError(f"{place}{key and ', '}{key}: {error}") from None


def puzzles_headed(text: str) -> int:
    """Count the headings, so that too many can be refused before any is read."""
    return len(_HEADING.findall(text))


def check_count(puzzles: int, source: str) -> None:
    """Refuse more puzzles than can be read in good time."""
    check_limit(puzzles, MAX_PUZZLES, "puzzles", source)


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


def _puzzle(table: dict[str, Any]) -> Puzzle:
    def read(key: str, reader: Callable[..., _Value], *context: object) -> _Value | None:
        if key not in table:
            return None
        with reading(key):
            return reader(table[key], *context)

    # Files joined end to end repeat this line. It comes first: a newer format has newer keys.
    read("format", check_format, FORMAT)
    # A value left blank, as in a template, is a value not given.
    table = {
        key: value
        for key, value in known_keys(table, KEYS, "a key of a puzzle").items()
        if (value.strip() if isinstance(value, str) else value != [])
    }
    if "hands" not in table:
        with reading("hands"):
            raise OhHellError(
                'Add a hand for each player, like hands = ["AH 7H", "5H 2H", "QH 4H"].'
            )
    names = read("names", _read_names)
    spec = DealSpec(
        **{key: table[key] for key in ("hands", "trump", "bids", "won") if key in table},
        rules=read("rules", read_rules) or read_rules(None),
        turned=read("turned", Card),
        played=read("played", _read_played) or (),
        names=names or (),
    )
    now = with_totals(deal_of(spec).position, table.get("totals"), table.get("rounds_to_come", ()))
    with reading("played"):
        if now.is_over:
            raise OhHellError(
                "These cards finish the round, which leaves the learner nothing to play. "
                "Stop before the card that the learner must find."
            )
    with reading("names"):
        _check_you(spec.names, mover(now))
    odds = read("chances", _read_chances, now) or ()
    odds = read("over", _read_over, now, odds) or odds
    odds = read("contrasts", _read_contrasts, now, odds) or odds
    if now.totals or "motives" in table:
        odds = _read_motives(table.get("motives", {}), now, odds)
    return make_puzzle(
        now,
        id=read("id", _read_id),
        title=read("title", _read_text),
        themes=read("themes", _read_texts, '["duck", "ruff"]') or (),
        rating=read("rating", _read_up_to, RATINGS[-1], "a rating"),
        target=read("target", _read_target, now, names, odds),
        note=read("note", _read_text) or "",
        names=names,
        odds=odds,
    )


def _read_names(typed: object) -> tuple[str, ...]:
    is_spaced = isinstance(typed, str) and "," not in typed
    return _read_texts(str(typed).split() if is_spaced else typed, '["Ana", "Ben", "Cleo"]')


def _read_played(typed: Any) -> Hand:
    # A list may hold one list for each trick.
    rows = parse_list(typed, 'cards, like "AH 2H"') if isinstance(typed, list) else [typed]
    return tuple(card for row in rows for card in parse_cards(row))


def _read_text(typed: object) -> str:
    if not isinstance(typed, str):
        raise OhHellError(f"{quoted(typed)} is not text. Put it in quotes.")
    return typed


def _read_id(typed: object) -> str:
    return str(parse_number(typed, "an id")) if type(typed) is int else _read_text(typed)


def _read_texts(typed: object, example: str) -> tuple[str, ...]:
    each = typed.split(",") if isinstance(typed, str) else typed
    return tuple(one_line(_read_text(text)) for text in parse_list(each, f"a list like {example}"))


def _read_up_to(typed: object, most: int, noun: str) -> int:
    if not 0 <= (number := parse_number(typed, noun)) <= most:
        raise OhHellError(f"{noun.capitalize()} runs from 0 to {most}, not {number}.")
    return number


def _check_you(names: Sequence[str], learner: int) -> None:
    for seat, name in enumerate(names):
        if seat != learner and is_you(name):
            raise OhHellError(
                f"The {ORDINALS[seat]} player is called {quoted(name)}, but the learner is whoever "
                f"moves next, and that is {quoted(names[learner])}. Change the names, or the bids "
                "and cards so far."
            )


def _read_target(
    typed: object, position: Position, names: Sequence[str] | None, odds: object
) -> int:
    if odds:
        raise OhHellError(
            "With chances, the hands are hidden and the learner plays for their own bid."
        )
    names = names or seat_names(position.players, mover(position))
    keys = [name_key(name) for name in names]
    key = name_key(one_line(typed)) if isinstance(typed, str) else None
    if key is None or key not in keys:
        rivals = [quoted(name) for seat, name in enumerate(names) if seat != position.to_move]
        raise OhHellError(f"{quoted(typed)} is not a player's name. Choose {listed(rivals, 'or')}.")
    return check_target(keys.index(key), position, names)


def _read_chances(typed: object, now: Position) -> tuple[ChoiceOdds, ...]:
    """Each legal choice, with the deals in 100 in which it makes the bid."""
    if now.cards == 1:
        raise OhHellError("A puzzle with the hands hidden needs at least two cards in each hand.")
    legal: Sequence[Choice] = now.legal_bids or now.legal_cards
    makes = {choice: _count(value) for choice, value in _by_choice(typed, now).items()}
    if missing := [choice for choice in legal if choice not in makes]:
        raise OhHellError(f"Give a chance for every legal choice, and add {listed(missing)}.")
    if now.is_bidding and CERTAIN in makes.values():
        raise OhHellError(f"Only a sure card has {CERTAIN}. Give a bid {CERTAIN - 1} at most.")
    return tuple(ChoiceOdds(*each) for each in makes.items())


def _read_over(typed: object, now: Position, odds: Sequence[ChoiceOdds]) -> tuple[ChoiceOdds, ...]:
    """The same odds, with the deals in 100 in which each choice ends over the bid."""
    found = {choice: _count(value) for choice, value in _by_choice(typed, now).items()}
    for choice, makes, *_ in odds:
        if makes + found.get(choice, 0) > CERTAIN:
            raise OhHellError(f"{choice} is made in {makes} deals, so this passes 100.")
    return tuple(each._replace(over=found.get(each.choice, 0)) for each in odds)


def _read_contrasts(
    typed: object, now: Position, odds: Sequence[ChoiceOdds]
) -> tuple[ChoiceOdds, ...]:
    """The same odds, with what sets each wrong choice apart."""
    found = {choice: _contrast(value, now) for choice, value in _by_choice(typed, now).items()}
    return tuple(each._replace(contrast=found.get(each.choice)) for each in odds)


@reading("motives")
def _read_motives(
    typed: object, now: Position, odds: Sequence[ChoiceOdds]
) -> tuple[ChoiceOdds, ...]:
    """The same odds, in a puzzle about winning the game or spoiling a bid."""
    found = {choice: _motive(value, now) for choice, value in _by_choice(typed, now).items()}
    if not found or not odds or {*found} != {each.choice for each in odds} - {*accepted(odds)}:
        raise OhHellError("Totals and motives need chances, and a motive for each wrong choice.")
    aims = {each.spoils and str(each.rival) for each in found.values()}
    if not now.totals and not (all(aims) and len(aims) == 1 and is_lost_in(now.view(mover(now)))):
        raise OhHellError("Add totals, unless the bid is lost and every motive spoils one rival.")
    return tuple(each._replace(motive=found.get(each.choice)) for each in odds)


def _motive(typed: Any, now: Position) -> Motive:
    given = known_keys(typed, Motive._fields, "a key of a motive") if type(typed) is dict else {}
    if len(given) < 2 or (rival := check_seat(now, given["rival"])) == now.to_move:
        example = '{ rival = 2, way = "over" }'
        raise OhHellError(f"{quoted(typed)} is not another seat and a way, like {example}.")
    way: Any = one_of(given["way"], WAYS, "a way")
    return Motive(rival, way)


def _by_choice(typed: object, now: Position) -> dict[Choice, object]:
    legal: Sequence[Choice] = now.legal_bids or now.legal_cards
    if not isinstance(typed, dict):
        example = f"{{ {_key(legal[0])} = … }}"
        raise OhHellError(f"{quoted(typed)} is not a table of choices, like {example}.")
    found: dict[Choice, object] = {}
    for key, value in typed.items():
        choice = parse_number(key, "a bid") if now.is_bidding else Card(key)
        if choice not in legal:
            raise OhHellError(f"{choice} is not a legal choice here: {listed(legal, 'or')}.")
        found[choice] = value
    return found


def _count(typed: object) -> int:
    return _read_up_to(typed, CERTAIN, "a number of deals in 100")


def _contrast(typed: Any, now: Position) -> Contrast:
    if not isinstance(typed, dict):
        raise OhHellError(f'{quoted(typed)} is not a table, like {{ miss = "over", card = "AS" }}.')
    kept = {key: value for key, value in typed.items() if key not in _FIGURE_KEYS}
    values = known_keys(kept, _CONTRAST_KEYS, "a key of a contrast")
    cards = parse_cards(values.get("card", ""))
    if strays := [card for card in cards if card not in now.hands[mover(now)]]:
        raise OhHellError(f"The learner does not hold the {strays[0]}.")
    miss: Any = one_of(values.get("miss"), get_args(Miss), "a way to miss")
    fates: Any = [
        one_of(values[k], FATES, "a fate") if k in values else None for k in ("fate", "cure")
    ]
    split = tuple(map(_count, parse_list(values.get("split", []), "a list of numbers")))
    if split and not (len(split) == _SPLIT_FIGURES and cards):
        raise OhHellError(f"A split needs a card and {_SPLIT_FIGURES} numbers. Leave it out.")
    is_read, keeps = flags = [values.get(key, False) for key in ("read", "keeps")]
    if odd := [flag for flag in flags if not isinstance(flag, bool)]:
        raise OhHellError(f"Write true or false, with no quotes, not {quoted(odd[0])}.")
    return Contrast(miss, cards, fates[0], fates[1], is_read, keeps, split)


def dump_puzzles(puzzles: Iterable[Puzzle]) -> str:
    """Write a puzzle file that reads back as the same puzzles. Defaults are left out."""
    lines = [f"format = {FORMAT}"]
    for puzzle in puzzles:
        lines += ["", "[[puzzle]]", *puzzle_lines(puzzle)]
    return "\n".join(lines) + "\n"


def puzzle_lines(puzzle: Puzzle) -> list[str]:
    """What stands under a puzzle's heading."""
    now, start = puzzle.position, before_play(puzzle.position)
    plain, odds = bare(puzzle), odds_of(puzzle)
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
        "totals": now.totals,
        "rounds_to_come": now.rounds_to_come or None,
        "target": None if puzzle.target is None else puzzle.names[puzzle.target],
        "note": puzzle.note or None,
        "chances": {_key(each.choice): each.makes for each in odds} or None,
        "over": {_key(c): over for c, _, _, over, _ in odds if over is not None} or None,
        **{f"contrasts.{_key(e.choice)}": _written(e.contrast) for e in odds if e.contrast},
        **{f"motives.{_key(e.choice)}": e.motive._asdict() for e in odds if e.motive},
    }
    return [f"{key} = {toml_value(value)}" for key, value in table.items() if value is not None]


def _key(choice: Choice) -> str:
    return choice.code if isinstance(choice, Card) else str(choice)


def _written(contrast: Contrast) -> dict[str, Any]:
    values = (contrast.miss, codes(contrast.cards), *contrast[2:])
    return {key: value for key, value in zip(_CONTRAST_KEYS, values, strict=True) if value}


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
