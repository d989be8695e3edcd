"""Turn TOML, as people type and paste it, into tables. Nothing here is about puzzles."""

import re
import tomllib
from typing import Any

from ..._engine.errors import OhHellError, placed, quoted
from .text_files import as_text
from .versions import check_format

MAX_DEPTH = 20

_DOUBLE, _SINGLE = "\u201c\u201d\u201e\u00ab\u00bb", "\u2018\u2019\u201a"
_SPACES = "\u00a0\u2000-\u200a\u202f\u205f\u3000\f"
_INVISIBLE = "\u200b-\u200f\u2060\ufeff"
_GAP = rf"[ \t{_SPACES}{_INVISIBLE}]*"
_VALUE_ENDS = rf"(?={_GAP}(?:[,\]}}#=]|$))"


def _closing(marks: str) -> str:
    """Match the mark that ends a value, which in “The “duck” # 2” is the last.

    What follows a # is no comment if it has a mark without a partner, at the end of a value.
    """
    words = rf"(?:[^{marks}\n]|(?<=\w)['\u2019](?=\w))*+"  # An apostrophe needs no partner.
    pairs = rf"(?:{words}[{marks}]{words}[{marks}]){{0,9}}"
    goes_on = rf"{_GAP}\#{pairs}{words}[{marks}]{_GAP}(?:[,\]}}#]|$)"
    return rf"[{marks}]{_VALUE_ENDS}(?!{goes_on})"


_CLOSING_DOUBLE, _CLOSING_SINGLE = _closing(f'{_DOUBLE}"'), _closing(f"{_SINGLE}'")

# Every kind of string also matches when it is never closed, so that no text is searched twice.
_KEPT = r"""
    \#[^\n]*
  | \"\"\"(?:[^"\\]+|\\[\s\S]?|"(?!""))*+"{0,5}
  | '''(?:[^']+|'(?!''))*+'{0,5}
  | "(?:[^"\\\n]+|\\.?)*+"?
  | '[^'\n]*'?
"""
_STRINGS_AND_COMMENTS = re.compile(_KEPT, re.VERBOSE)
_PIECES = re.compile(
    rf"""{_KEPT}
  | [{_DOUBLE}]{{3}} (?P<lines>[\s\S]*?) (?:(?P<closed>[{_DOUBLE}"]{{3}}){_VALUE_ENDS}|\Z)
  | [{_DOUBLE}] (?P<double>(?:[^\\\n]|\\.)*?) {_CLOSING_DOUBLE}
  | [{_SINGLE}] (?P<single>.*?) {_CLOSING_SINGLE}
  | [{_DOUBLE}{_SINGLE}].*
  | (?P<space>[{_SPACES}]+)
  | (?P<invisible>[{_INVISIBLE}]+)
  | (?P<capitals>\b[A-Z][A-Za-z]*\b)
    """,
    re.VERBOSE | re.MULTILINE,
)
_MANY_DOTS = re.compile(rf"\.(?:[^.=,\n]*+\.){{{MAX_DEPTH}}}")
# Python will neither read nor print a number of thousands of digits, in any base.
_LONG_NUMBER = re.compile(r"\b[0-9][0-9a-fox_]{500}", re.IGNORECASE)
_FENCE = re.compile(r"\A\s*+```\w*\n([\s\S]*\n)```\s*\Z")

_FIXES = {
    "Cannot overwrite": "This key is given twice. Keep one, or start a new [[{item}]] above it.",
    "Cannot declare": "This heading is given twice. Begin each {item} with [[{item}]].",
    "Duplicate inline": "A key is given twice. Keep one.",
    "Unclosed array": "Put a comma between the items of a list, and close it with ].",
    "Unclosed inline": "Put commas between the options, and close them with }} on the same line.",
    "Unescaped": "Type a backslash twice.",
    "Invalid hex": "Type a backslash twice.",
    "Illegal character '\\n'": "Close the quotes on the line where they open.",
    "Unterminated": "Close the quotes.",
    "Expected \"'": "Close the quotes.",
    "Found invalid character '\\n'": "Close the quotes on the line where they open.",
    "Illegal character": "There is a hidden character here. Type the line again.",
    "Found invalid character": "There is a hidden character here. Type the line again.",
    "Expected ']": "Write a heading as [[{item}]].",
    "Invalid value": 'Put text in quotes and a list in square brackets, like "text" or [1, 0].',
    "Expected newline": 'Give one value a line: text in quotes ("like this") or a list ([1, 0]).',
}
_USUAL_FIX = 'Write each line as key = "value", and begin a comment with #.'


def read_document(text: str, source: str, *, item: str, newest: int) -> dict[str, Any]:
    """Read TOML whose `format` is at most `newest`, and give its other keys.

    An error names the `source` and, where the text has `[[item]]` headings, which item it is in.

    >>> read_document("Format = 1\\r\\nName = “Zoë”", "a file", item="pupil", newest=1)
    {'name': 'Zoë'}
    """
    text = as_text(text, source)
    if fenced := _FENCE.match(text):  # Copied from a chat or a web page, with its code fence.
        text = "\n" * text.count("\n", 0, fenced.start(1)) + fenced[1]
    mended = _PIECES.sub(_mend, text)
    _check_cost(mended, source)
    try:
        document = tomllib.loads(mended)
    except tomllib.TOMLDecodeError as error:
        raise OhHellError(f"{source}, {_explain(str(error), text, item)}") from None
    with placed(f"{source}, format"):
        check_format(document.pop("format", 1), newest)
    return document


def _mend(piece: re.Match[str]) -> str:
    """Undo a word processor's work outside strings. What is inside them is the author's."""
    match piece.lastgroup:
        case "closed":
            return f'"""{piece["lines"]}"""'
        case "double":
            inside = re.sub(r'(\\.)|"', lambda found: found[1] or '\\"', piece["double"])
            return f'"{inside}"'
        case "single":
            inside = piece["single"].replace("\\", "\\\\").replace('"', '\\"')
            return f'"{inside}"'
        case "space":
            return " "
        case "invisible":
            return ""
        case "capitals":  # Outside a string, a word is a key, a heading, True or False.
            return piece[0].lower()
    return piece[0]


def _check_cost(text: str, source: str) -> None:
    """Refuse deep lists, long dotted keys and long numbers, which would cost the parser dearly."""
    bare = _STRINGS_AND_COMMENTS.sub(lambda piece: "\n" * piece[0].count("\n"), text)
    too_deep = _MANY_DOTS.search(bare)
    depth = 0
    for bracket in re.finditer(r"[\[\]{}]", bare):
        depth += 1 if bracket[0] in "[{" else -1
        if depth > MAX_DEPTH:
            too_deep = bracket
        if not 0 <= depth <= MAX_DEPTH:  # The parser stops at a bracket that closes nothing.
            break
    if found := too_deep or _LONG_NUMBER.search(bare):
        line = bare.count("\n", 0, found.start()) + 1
        nested = f"This is nested more than {MAX_DEPTH} deep. Check that every bracket is closed."
        fault = nested if too_deep else "A number here is far too long. Shorten it."
        raise OhHellError(f"{source}, line {line}: {fault}")


def _explain(complaint: str, text: str, item: str) -> str:
    """Turn the parser's complaint into a place, the line as typed and a fix."""
    lines = text.rstrip().split("\n")
    found = re.search(r"\(at line (\d+), column (\d+)\)$", complaint)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    fix = next((fix for start, fix in _FIXES.items() if complaint.startswith(start)), _USUAL_FIX)
    at_start = found and len(lines[number - 1][: int(found[2]) - 1].strip()) == 0
    if complaint.startswith("Unclosed array") and at_start:
        # The parser only notices at the next line that holds something.
        earlier = (n for n in range(number - 1, 0, -1) if lines[n - 1].strip()[:1] not in "#")
        number = next(earlier, number)
    line = lines[number - 1].strip()
    if re.search(f"[{_DOUBLE}]|(?<!\\w)[{_SINGLE}]", line):
        fix += ' This line has curly quotes: use straight ones (") around a value.'
    headings = sum(
        "".join(each.lower().split()).startswith(f"[[{item}]]") for each in lines[:number]
    )
    place = f"{item} {headings}, line {number}" if headings else f"line {number}"
    return f"{place}: Cannot read {quoted(line, 70)}. {fix.format(item=item)}"
