"""Read the deals of a bridge program's PBN file. Every other tag, and the play, is ignored."""

import re
from collections.abc import Iterator

from ..._engine.card_text import plain
from ..._engine.errors import OhHellError, placed, quoted
from .deals import Deal, DealSpec, deal_of
from .text_files import check_limit, remark

MAX_BOARDS = 20_000
COMPASS = ("North", "East", "South", "West")

_MOST_NAMED = 5
_READ = ("event", "board", "dealer", "deal", "contract")
_DEAL_TAG = re.compile(r"\[\s{0,9}deal\s{0,9}[\"“]", re.IGNORECASE)
_PIECE = re.compile(
    r"""\[\s{0,9}(?P<tag>\w{1,40})\s{0,9}["“]
        (?P<value>[^\n"”]{0,999}+|[^\n\]]{0,999}?)["”]\s{0,9}\]
    | (?P<gap>\n[ \t>]*+(?=\n)) | \{[^}]*+(?P<closed>\})? | (?:;|^%)[^\n]*+ | "[^\n"\[]*+"
    | \[\s{0,9}(?P<damaged>deal|dealer|contract)\b | (?P<stray>^(?:trump|turned):)""",
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
_SINGLE_SPACED = re.compile(r"\][ \t]*+\n?[ \t>]*+\[")
_CONTRACT = re.compile(r"[1-7]\s*(nt?|[shdc])\s*[xr]{0,2}(?:\s*[nesw])?|pass|ap|[-?]?")

_Tags = dict[str, str]


def is_pbn(text: str) -> bool:
    """Whether this is meant as a PBN file. One tag alone is just a way to type four hands."""
    return _DEAL_TAG.search(text) is not None and text.count("[") > 1


def read_pbn(text: str, source: str) -> list[Deal]:
    """Each sound board. The user is told of any other."""
    deals, faults, earlier = [], [], _Tags()
    check_limit(len(_DEAL_TAG.findall(text)), MAX_BOARDS, "boards", source)
    with placed(source):
        for number, tags in enumerate(_boards(text), start=1):
            # In PBN, "#" repeats the last board's value.
            earlier = {tag: earlier.get(tag, "") if v == "#" else v for tag, v in tags.items()}
            title = f"Board {earlier.get('board', '').strip('?')[:20] or number}"
            try:
                if earlier.get("deal", "").strip("? ") or "damage" in earlier:
                    deals.append(_deal(earlier, title))
            except OhHellError as error:
                faults.append(f"{title}: {error}")
        if not deals:
            none = 'No board here has its cards. They stand in a tag like [Deal "N:…"].'
            raise OhHellError(faults[0] if faults else none)
    if faults:
        left_out = f"{len(faults):,} of {len(faults) + len(deals):,} boards could not be opened"
        remark(f"{source}: {left_out}. {' '.join(faults[:_MOST_NAMED])}")
    return deals


def _boards(text: str) -> Iterator[_Tags]:
    """A blank line starts a game. So does a tag that comes again, since mail may drop the line.

    Mail may add blank lines too, so one starts nothing if the game before can take what follows.
    """
    board: _Tags = {}
    for block in _blocks(text):
        if board.keys() & block or ("deal" in board and block.keys() & {"event", "board"}):
            yield board
            board = {}
        board |= block
    yield board


def _blocks(text: str) -> Iterator[_Tags]:
    """The tags that are read, up to each blank line or each one that comes again."""
    spacing = 1 if _SINGLE_SPACED.search(text) else 2
    tags: _Tags = {}
    gaps, line, counted_to = 0, 1, 0
    for piece in _PIECE.finditer(text):
        gaps = gaps + 1 if piece["gap"] else 0
        tag = (piece["tag"] or piece["damaged"] or "").lower()
        if gaps >= spacing or (tag in tags and tag in _READ):
            yield tags
            tags = {}
        if tag in _READ:
            tags[tag] = plain(piece["value"] or "").strip()
        is_unclosed = piece[0][0] == "{" and not piece["closed"]
        if piece["damaged"] or piece["stray"] or is_unclosed:
            line, counted_to = line + text.count("\n", counted_to, piece.start()), piece.start()
            fix = 'Write it as a tag, like [Dealer "N"] or [Contract "4S"].'
            tags["damage"] = f"Line {line} is damaged or cut short. " + (
                "Close its comment with }." if is_unclosed else fix
            )
            if not piece["damaged"]:
                raise OhHellError(tags["damage"])
    yield tags


def _deal(tags: _Tags, title: str) -> Deal:
    """The hand on the dealer's left is first, and the contract's suit is trump."""
    if "damage" in tags:
        raise OhHellError(tags["damage"])
    first, _, cards = tags["deal"].rpartition(":")
    hands = cards.split()
    if len(hands) != 4 or "-" in hands:
        known = sum(hand != "-" for hand in hands)
        raise OhHellError(
            f"Its Deal has {known} of four hands. Give all four, with spaces between."
        )
    listed_first = _seat(first or "N", "the start of its Deal")
    dealer = tags.get("dealer", "").strip("?-")
    start = _seat(dealer, "its Dealer") + 1 if dealer else listed_first
    if not (contract := _CONTRACT.fullmatch(tags.get("contract", "").lower())):
        raise OhHellError(f"{quoted(tags['contract'])} is not a contract. Write it like 4S or 3NT.")
    trump = None if contract[1] == "n" else contract[1]
    seats = [(start + step) % 4 for step in range(4)]
    spec = DealSpec([hands[seat - listed_first] for seat in seats], trump=trump, title=title)
    return deal_of(spec)._replace(names=tuple(COMPASS[seat] for seat in seats))


def _seat(typed: str, where: str) -> int:
    if (seat := compass_seat(typed)) is None:
        raise OhHellError(f"{quoted(typed)}, at {where}, is not a seat. Choose N, E, S or W.")
    return seat


def compass_seat(typed: str) -> int | None:
    """Count clockwise from North to a point of the compass, or its letter."""
    word = typed.strip().title()
    return next((seat for seat, point in enumerate(COMPASS) if word in (point, point[0])), None)
