"""Still pictures of cards for a notebook. They need no script and no style sheet."""

from collections.abc import Iterable, Sequence
from typing import Any, TypedDict, TypeVar

from .._text.words import as_html, in_columns

_CARD = (
    "display:inline-block;box-sizing:border-box;width:2.5em;height:3.5em;margin:2px;"
    "padding-top:.35em;border:1px solid #8a8f98;border-radius:.35em;background:#fff;"
    "text-align:center;vertical-align:middle;font:700 16px/1.25 Georgia,serif"
)
# Jupyter would otherwise typeset whatever stands between two dollar signs in a title or a name.
NO_MATHS = 'class="tex2jax_ignore mathjax_ignore"'
_SHOWN = 10
_Drawn = TypeVar("_Drawn", bound=Any)
TableRow = tuple[str, str, str]


class Part(TypedDict):
    """A box in a drawing, with its CSS. A string in it is plain text."""

    style: str
    children: "list[Part | str]"


def part(style: str, *children: Part | str) -> Part:
    """A box round those of its children that are not blank."""
    return {"style": style, "children": [child for child in children if child]}


def part_html(drawn: Part | str) -> str:
    """What `_web/blocks/figures.js` builds on the page."""
    if isinstance(drawn, str):
        return as_html(drawn)
    return f'<span style="{drawn["style"]}">{"".join(map(part_html, drawn["children"]))}</span>'


class Gallery(tuple[_Drawn, ...]):
    """Deals or puzzles. It is a plain tuple that prints and draws its first few."""

    __slots__ = ()

    def __str__(self) -> str:
        return "\n\n".join([*map(str, self[:_SHOWN]), self._rest]).strip()

    def _repr_html_(self) -> str:
        drawn = (f'<div style="margin:.5em 0">{each._repr_html_()}</div>' for each in self[:_SHOWN])
        return "".join(drawn) + self._rest

    @property
    def _rest(self) -> str:
        return f"… and {len(self) - _SHOWN:,} more." if self[_SHOWN:] else "" if self else "None."


def card_html(label: str, name: str) -> str:
    """Draw a card from its printed form, such as "10♦", and its spoken name."""
    ink = "#c0182b" if label[-1] in "♥♦" else "#15181d"
    return (
        f'<span role="img" aria-label="{name}" style="{_CARD};color:{ink}">{label[:-1]}<br>'
        f'<span style="font-size:1.4em;line-height:1">{label[-1]}&#xFE0E;</span></span>'
    )


def table_html(caption: str, rows: Iterable[TableRow]) -> str:
    """Draw a table on felt. Each row is a heading, a remark and the HTML of some cards."""
    body = "".join(
        '<div style="display:flex;align-items:center;gap:.6em;margin-top:.3em">'
        f'<div style="flex:0 0 8em"><b>{as_html(heading)}</b><br>{as_html(remark)}</div>'
        f"<div>{cards}</div></div>"
        for heading, remark, cards in rows
    )
    return (
        f'<div {NO_MATHS} style="display:inline-block;padding:.8em 1em;border-radius:.8em;'
        "background:#17573c;"
        f'color:#fff;font:14px/1.3 system-ui,sans-serif">{as_html(caption)}{body}</div>'
    )


def table_text(caption: str, rows: Iterable[TableRow]) -> str:
    """The same for `print`, where each row ends in the text of its cards."""
    return "\n".join([caption, *in_columns(list(rows))]).lstrip("\n")


def titled_html(title: str, remark: str, picture: str) -> str:
    """Put a title and a remark, both plain text, above the HTML of a picture."""
    words = f'<p style="max-width:40em"><b>{as_html(title)}</b><br>{as_html(remark)}</p>'
    return f"<div {NO_MATHS}>{words}{picture}</div>"


def grid_html(title: str, rows: Sequence[Sequence[str]], *remarks: str, picture: str = "") -> str:
    """Draw a title, the HTML of a picture, a table whose first row is its head, and remarks."""
    head, *body = (
        "".join(f'<{tag} style="text-align:left">{as_html(text)}</{tag}>' for text in row)
        for tag, row in zip(["th", *["td"] * len(rows)], rows, strict=False)
    )
    lines = "".join(f"<tr>{row}</tr>" for row in body)
    table = (
        f'<table style="margin:.5em 0"><thead><tr>{head}</tr></thead><tbody>{lines}</tbody></table>'
    )
    notes = "".join(f'<p style="margin:.4em 0">{as_html(remark)}</p>' for remark in remarks)
    return (
        f'<div {NO_MATHS} style="max-width:46em;padding-right:0"><b>{as_html(title)}</b>{picture}'
        f'<div style="overflow-x:auto">{table if body else ""}</div>{notes}</div>'
    )
