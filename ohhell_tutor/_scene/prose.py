"""An author's words as elements for the page: a notebook's cells and outputs, and a widget's texts.

Pictures travel inside the page, and links lead only to the web or to another lesson.
"""

import base64
import mimetypes
import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from inspect import cleandoc
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from .._engine.errors import quoted
from .._progress.course import START
from .._puzzles.formats.text_files import remark
from .blocks import Authored, Element, Prose
from .markup import FORMULA, from_html, from_markdown, from_tex

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_ALERT = re.compile(r"\balert-(info|success|warning|danger)\b")
_MARKUP = re.compile(r"[*_`$\\[|#>~&]|://|^\s*([-+]|\d+[.)])\s", re.MULTILINE)
Attachments = Mapping[str, Mapping[str, Any]]


@dataclass(frozen=True, slots=True)
class ProseReader:
    """Reads one notebook, cell by cell."""

    folder: Path
    """Its picture files are in here, at any depth."""
    reword: Callable[[str], str] = str
    problems: list[str] = field(default_factory=list)
    """A sentence for the author on each thing that could not be shown."""
    macros: dict[str, Any] = field(default_factory=dict)
    """What its formulas have defined so far."""

    def markdown(self, text: str, attachments: Attachments | None = None) -> list[Prose]:
        """A Markdown cell, or an output of Markdown or TeX."""
        parts = from_markdown(text, self.problems.append, is_label=False, has_html=True)
        return self.fitted(parts, attachments or {})

    def html(self, text: str) -> list[Prose]:
        """An output of HTML, such as a data frame."""
        return self.fitted(from_html(text, self.problems.append), {})

    def fitted(self, parts: Iterable[Prose], attachments: Attachments) -> list[Prose]:
        """The parts with their formulas set, their pictures fetched and their links resolved."""
        return [each for part in parts for each in self._fit(part, attachments, is_code=False)]

    def _fit(self, part: Prose, attachments: Attachments, is_code: bool) -> list[Prose]:
        if isinstance(part, str):
            return [part] if is_code else [*filter(None, self._with_formulas(part))]
        tag, given = part["tag"], dict(part.get("attributes", {}))
        classes = given.pop("class", "")
        is_code = is_code or tag in ("pre", "code") or "tex2jax_ignore" in classes
        inner = [each for one in part["children"] for each in self._fit(one, attachments, is_code)]
        # The app's own classes and ids are out of an author's reach.
        if alert := _ALERT.search(classes):
            given["data-alert"] = alert[1]
        if "dataframe" in classes.split():
            given["data-frame"] = ""
        if re.search(r"\blanguage-i?py(thon3?)?\b", classes, re.IGNORECASE):
            given["data-python"] = ""
        if given.pop("role", "") == "img":
            given["role"] = "img"
        if anchor := max(given.pop("id", ""), given.pop("name", "")):
            given["data-anchor"] = anchor
        fitted: Element = {"tag": tag, "children": inner}
        if tag == "img":
            given["src"] = self._picture(given.get("src", ""), attachments)
            if not given["src"]:
                return [given.get("alt", "")]
        elif "href" in given and not self._link(fitted, given.pop("href")):
            return inner
        return [{**fitted, "attributes": given} if given else fitted]

    def _with_formulas(self, text: str) -> Iterator[Prose]:
        place = 0
        for found in FORMULA.finditer(text):
            yield self.reword(text[place : found.start()].replace("\n", " "))
            yield from_tex(found, self.macros, self.problems.append)
            place = found.end()
        yield self.reword(text[place:].replace("\n", " "))

    def _picture(self, source: str, attachments: Attachments) -> str:
        """A picture travels inside the page, which asks no other host for anything."""
        if source.startswith("data:image/"):
            return source
        name = unquote(source.partition("?")[0])
        for kind, data in attachments.get(name.removeprefix("attachment:"), {}).items():
            return f"data:{kind};base64,{''.join(data)}"
        with suppress(OSError, ValueError):
            file = (self.folder / name).resolve()
            kind = mimetypes.guess_type(file.name)[0] or ""
            if kind.startswith("image/") and file.is_relative_to(self.folder.resolve()):
                return f"data:{kind};base64,{base64.b64encode(file.read_bytes()).decode()}"
        self.problems.append(f"The picture {quoted(source)} is not a file in the lessons' folder.")
        return ""

    def _link(self, link: Element, url: str) -> bool:
        """Give the link its way, if it has one."""
        name, ending = posixpath.splitext(posixpath.basename(unquote(re.split("[?#]", url)[0])))
        if url.lower().startswith(("https://", "http://", "mailto:", "#")):
            link["url"] = url
        elif ending == ".ipynb":
            link["address"] = (
                {"page": "lessons"} if name == START else {"page": "lesson", "lesson": name}
            )
        else:
            self.problems.append(f"The link to {quoted(url)} is to neither a lesson nor the web.")
        return "url" in link or "address" in link


def authored(typed: object, *, is_label: bool = False) -> str:
    """A widget's text, which takes Markdown and formulas. Its line breaks and HTML stay as typed.

    >>> authored("Bid *two*", is_label=True).prose
    ['Bid ', {'tag': 'em', 'children': ['two']}]
    """
    if not _MARKUP.search(plain := str(typed)):
        return plain
    text, reader = Authored(plain), ProseReader(Path())
    parts = from_markdown(cleandoc(text), reader.problems.append, is_label=is_label, has_html=False)
    text.prose = reader.fitted(parts, {})
    for problem in reader.problems:
        remark(problem)
    return text


def element(tag: str, *children: Prose) -> Prose:
    """An element with nothing but children."""
    return {"tag": tag, "children": list(children)}


def heading_level(prose: list[Prose]) -> int:
    """That of its biggest heading, or 0 if it has none."""
    tags = (part["tag"] for part in prose if not isinstance(part, str))
    return min((int(tag[1]) for tag in tags if tag in _HEADINGS), default=0)


def page_link(text: str, **address: str) -> Prose:
    """A link to another page of the dashboard."""
    return {"tag": "a", "children": [text], "address": address}
