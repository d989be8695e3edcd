"""Turn a cell's Markdown into elements for the page. What Jupyter hides or folds, so does this.

Only the tags listed here become elements. Any other is shown as it was typed.
"""

import base64
import mimetypes
import posixpath
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from html.parser import HTMLParser
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from ..._progress.course import START
from ..._scene.scene import Prose

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_TAGS = {
    **{tag: tag for tag in (*_HEADINGS, "p", "em", "strong", "s", "code", "pre", "br", "hr")},
    **{tag: tag for tag in ("blockquote", "ol", "ul", "li", "details", "summary", "div", "span")},
    **{tag: tag for tag in ("table", "thead", "tbody", "tr", "th", "td")},
    **{"b": "strong", "i": "em", "del": "s"},
}
"""What the page draws for each tag. No attribute goes with it."""
_EMPTY = ("br", "hr", "img")
_UNSEEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)


@dataclass(slots=True)
class _Node:
    tag: str
    attributes: dict[str, str | None]
    typed: str = ""
    """Its opening tag, as the author wrote it."""
    children: "list[_Node | str]" = field(default_factory=list)
    is_closed: bool = False


class _Tree(HTMLParser):
    """Nests the tags, and drops the comments."""

    def __init__(self) -> None:
        super().__init__()
        self.open = [_Node("", {})]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("details", "div"):  # As in a browser. Or the paragraph's end would be theirs.
            self.handle_endtag("p")
        node = _Node(tag, dict(attrs), self.get_starttag_text() or "")
        self.open[-1].children.append(node)
        if tag not in _EMPTY:
            self.open.append(node)

    def handle_endtag(self, tag: str) -> None:
        if places := [place for place, node in enumerate(self.open) if node.tag == tag]:
            self.open[places[-1]].is_closed = True
            del self.open[places[-1] :]

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(data)


@dataclass(frozen=True, slots=True)
class ProseReader:
    """Reads one cell."""

    folder: Path
    """Where its picture files are."""
    attachments: Mapping[str, Mapping[str, Any]]
    reword: Callable[[str], str]

    def read(self, markdown: str) -> list[Prose]:
        """The cell's elements."""
        import mistune

        # Links are vetted below, and the page is never sent this HTML.
        writer = mistune.HTMLRenderer(escape=False, allow_harmful_protocols=True)
        render = mistune.create_markdown(renderer=writer, plugins=["table", "strikethrough"])
        tree = _Tree()
        # The parser fails on "<![", and the ending closes a comment that was left open.
        tree.feed(f"{render(markdown)}<!---->".replace("<![", "<! ["))
        tree.close()
        blocks: list[Prose] = []
        for node in tree.open[0].children:
            parts = [part for part in self._parts(node, is_code=False) if str(part).strip()]
            is_loose = any(isinstance(part, str) for part in parts)
            blocks += [element("p", *parts)] if is_loose else parts
        return blocks

    def _parts(self, node: _Node | str, is_code: bool) -> list[Prose]:
        if isinstance(node, str):
            return [node if is_code else self.reword(node.replace("\n", " "))]
        given = {name: value or "" for name, value in node.attributes.items()}
        if "hidden" in given or _UNSEEN.search(given.get("style", "")):
            return []
        is_code = is_code or node.tag in ("pre", "code")
        inner = [part for child in node.children for part in self._parts(child, is_code)]
        if node.tag == "a":
            return _linked(given.get("href", ""), inner)
        if node.tag == "img":
            words, source = given.get("alt", ""), self._picture(unquote(given.get("src", "")))
            return [{"tag": "img", "children": [words], "url": source} if source else words]
        if node.tag in _TAGS and (node.is_closed or node.tag not in ("b", "i")):
            return [element(_TAGS[node.tag], *inner)]
        end = f"</{node.tag}>" if node.is_closed else ""
        if all(isinstance(part, str) for part in inner):
            return ["".join(map(str, (node.typed, *inner, end)))]
        return [node.typed, *inner, end]

    def _picture(self, name: str) -> str:
        """A picture travels inside the page, which asks no other host for anything."""
        for kind, data in self.attachments.get(name.removeprefix("attachment:"), {}).items():
            return f"data:{kind};base64,{''.join(data)}"
        kind, file = mimetypes.guess_type(name)[0] or "", self.folder / posixpath.basename(name)
        if kind.startswith("image/") and file.is_file():
            return f"data:{kind};base64,{base64.b64encode(file.read_bytes()).decode()}"
        return ""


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


def _linked(url: str, words: list[Prose]) -> list[Prose]:
    if url.startswith(("https://", "http://", "mailto:", "#")):
        return [{"tag": "a", "children": words, "url": url}]
    name, ending = posixpath.splitext(posixpath.basename(unquote(urlsplit(url).path)))
    address = {"page": "lessons"} if name == START else {"page": "lesson", "lesson": name}
    return [{"tag": "a", "children": words, "address": address}] if ending == ".ipynb" else words
