"""CSV in which a spreadsheet finds no formula or date."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable

from .words import printable

_TRUTHS = {"true", "false", "wahr", "falsch", "vrai", "faux", "verdadero", "falso", "vero"}
# "May 2" is a date, and the months have other names in other languages, so few words are safe.
_WORD_AND_NUMBER = re.compile(
    r"(?!week|day|lesson|period|unit|homework|assignment|class|group|learner|student|pupil)"
    r"[^\W\d_]+[\s./,-]*\d[\d\s./,:-]*(?:[ap]m?)?",
    re.IGNORECASE,
)
# A spreadsheet that expects the other separator ignores the quotes, and starts a cell here.
_INNER_FORMULA = re.compile(r"([,;\t\r\n][\s\"]*)(?=[=+@-])")


def write_csv(rows: Iterable[Iterable[str | float]], separator: str = ",") -> str:
    """The text of a file to save in UTF-8. Its first character tells Excel that encoding."""
    file = io.StringIO()
    writer = csv.writer(file, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_as_text(c) if isinstance(c, str) else c for c in row] for row in rows)
    return "\N{ZERO WIDTH NO-BREAK SPACE}" + file.getvalue()


def _as_text(text: str) -> str:
    """Put an apostrophe before whatever might be taken for more than text.

    >>> print(*map(_as_text, ["Zoë", "=1+1", "007", "May 2"]))
    Zoë '=1+1 '007 'May 2
    """
    text = _INNER_FORMULA.sub(r"\1'", printable(text))
    plain = unicodedata.normalize("NFKC", text).strip()
    is_safe = text[:1].isalpha() and not (
        plain.casefold() in _TRUTHS or _WORD_AND_NUMBER.fullmatch(plain)
    )
    return text if is_safe or not text else f"'{text}"
