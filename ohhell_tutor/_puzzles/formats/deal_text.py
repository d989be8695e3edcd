"""Read deals that are not in a puzzle file: typed hands, a whole round, or a bridge record."""

import re

from ..._engine.card_text import MAX_TEXT
from ..._engine.errors import OhHellError, placed
from ..._engine.position import before_play
from ..._text.words import ORDINALS
from ..puzzle import Puzzle, make_puzzle, names_around
from .deal_fields import HANDS, NAMES, Deal, deal_of
from .pbn import is_pbn, read_pbn
from .text_files import check_size, shown
from .typed_hands import has_dotted_hands, typed_hands

_LIN = re.compile(r"(?:^|[|=\s]|%7c)md(?:\||%7c)[0-4]?s", re.IGNORECASE)
_RULES_LINE = re.compile(r"^\W{0,9}(?:rules|title)\s{0,9}:.*", re.IGNORECASE | re.MULTILINE)
_CARDS = re.compile(
    r"[♠♥♦♣♤♡♢♧]|(?:\w{0,13}\.){3}|\b(?:10|[2-9tjqka])[shdc]\b|\b[SHDC][ :]{0,2}(?:10|[2-9TJQKA])"
    r"|![shdc]|\bof (?:spade|heart|diamond|club)",
    re.IGNORECASE,
)


def is_bridge_record(text: str) -> bool:
    """Whether this is meant as a PBN file or a LIN record."""
    return is_pbn(text) or _LIN.search(text) is not None


def is_deal_text(text: str) -> bool:
    """Whether this is meant for `deals_in`. A puzzle file, however damaged, has an equals sign."""
    lines = _RULES_LINE.sub("", text) if len(text) <= MAX_TEXT else ""
    return is_bridge_record(text) or ("=" not in lines and len(_CARDS.findall(lines)) >= 3)


def deals_in(text: str, source: str) -> tuple[Deal, ...]:
    """The deals in some text, which `source` names in an error."""
    check_size(len(text), shown(source))
    with placed(shown(source)):
        if is_pbn(text):
            if not (deals := tuple(read_pbn(text))):
                raise OhHellError(
                    'No board here has its cards. They stand in a tag like [Deal "N:…"].'
                )
            return deals
        if _LIN.search(text):
            raise OhHellError(
                "This is a LIN record, from a bridge site. Export the deal as PBN and paste that, "
                "or type each hand on a line of its own."
            )
        typed = typed_hands(text)
        if has_dotted_hands(text):  # Bridge's way of writing a deal has no place for a trump.
            typed["turned"] = typed["turned"] or "none"
        try:
            return (deal_of(typed),)
        except OhHellError as error:
            hands = {name: f"the {place} hand" for name, place in zip(HANDS, ORDINALS, strict=True)}
            part = hands.get(error.part, "trump" if error.part == "turned" else error.part)
            raise OhHellError(f"{part}: {error}") from None


def as_puzzle(deal: Deal) -> Puzzle:
    """A deal as a question. A finished round goes back to its first lead."""
    now = before_play(deal.position) if deal.position.is_over else deal.position
    names = names_around(deal.names, now.to_move or 0, NAMES)
    return make_puzzle(now, title=deal.title, note=deal.note, names=names)
