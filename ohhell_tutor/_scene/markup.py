"""Markdown, HTML and TeX as elements that are safe to draw. Three libraries do the reading.

Each is imported only when a text needs it, since the web site must compile whatever it imports.
"""

import html
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any
from urllib.parse import quote
from xml.etree import ElementTree

from .blocks import Element, Prose

Report = Callable[[str], None]
"""Takes a sentence about something that cannot be shown."""

_RUN = r"(?:(?!\n\s*\n)(?:\\.|[^\\]))+?"  # As in Jupyter, a blank line ends the search.
FORMULA = re.compile(
    rf"\\[\\]?\[(?P<bracketed>{_RUN})\\[\\]?\]|\\[\\]?\((?P<inline>{_RUN})\\[\\]?\)"
    rf"|(?P<environment>\\begin\{{(?P<name>[a-zA-Z]+\*?)\}}{_RUN}\\end\{{(?P=name)\}})"
    rf"|\\[\\]?\$|\$\$(?P<display>{_RUN})\$\$"
    r"|\$(?P<dollars>(?:(?!\n\s*\n)(?:\\.|[^\\$]))+)\$(?!\d)",
    re.DOTALL,
)
"""A formula, or an escaped dollar. In "$5 or $10" there is neither."""
_STASHED = re.compile(r"@@(\d+)@@")
_CODE = rf"```.*?```|(?P<ticks>`+){_RUN}(?P=ticks)|\\\[|\]\([^)\s]*\)"  # Or a link's address.
_CODE_OR_FORMULA = re.compile(rf"(?P<code>{_CODE})|@@\d+@@|{FORMULA.pattern}", re.DOTALL)
_RESPELT = {
    r"\\(begin|end)\{(equation|displaymath)\*?\}|\\label\{[^}]*\}": "",
    r"\\(begin|end)\{(align(ed)?(at)?|eqnarray|flalign)\*?\}(\{\d\})?": r"\\\1{align*}",
    r"\\(begin|end)\{(gather(ed)?|multline)\*?\}": r"\\\1{matrix}",
    r"\\begin\{vmatrix\}": r"\\left|\\begin{matrix}",
    r"\\end\{vmatrix\}": r"\\end{matrix}\\right|",
    r"\\text(?=\{[^}]*\$)": r"\\hbox",
    r"\\tag\b": r"\\qquad\\tag",
}
"""What the converter would run into one line or set badly. Jupyter numbers no equation unasked."""
_NOT_LAYOUT = ("href", "style", "class", "id", "xmlns")

_TAGS = """a abbr b big blockquote br caption center cite code dd del details div dl dt em
    figcaption figure font h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark ol p pre q s samp small span
    strike strong sub summary sup table tbody td tfoot th thead tr tt u ul var"""
_ATTRIBUTES = """align alt aria-hidden aria-label class color colspan data-sheet dir height id lang
    name open reversed role rowspan scope size start style title type value width"""
_STYLES = """align-items background background-color border border-bottom border-color border-left
    border-radius border-right border-style border-top border-width box-shadow box-sizing
    break-inside color display flex flex-wrap float font font-family font-size font-style
    font-variant-emoji font-weight gap grid-template-columns height justify-content justify-items
    letter-spacing line-height list-style-type margin margin-bottom margin-left margin-right
    margin-top max-width min-width overflow overflow-wrap overflow-x padding padding-bottom
    padding-left padding-right padding-top print-color-adjust text-align text-decoration
    vertical-align white-space width"""
_DEEPEST = 60
"""Tags that are never closed nest without end. Below this many, only the text is kept."""
_UNSEEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_ACTIVE = "audio button canvas embed iframe input math object script select style textarea video"


def from_markdown(text: str, report: Report, *, is_label: bool, has_html: bool) -> list[Prose]:
    """Formulas are left as typed. A label has no paragraphs, headings or lists."""
    formulas: list[str] = []

    def stash(found: re.Match[str]) -> str:
        """Keep a formula's stars and backslashes from Markdown, as JupyterLab does."""
        is_quoted = text[text.rfind("\n", 0, found.start()) + 1 :].startswith(">")
        formulas.append(re.sub(r"\n[> ]+", "\n", found[0]) if is_quoted else found[0])
        return found["code"] or f"@@{len(formulas) - 1}@@"

    def restore(found: re.Match[str]) -> str:
        return html.escape(formulas[int(found[1])]) if int(found[1]) < len(formulas) else found[0]

    text = _CODE_OR_FORMULA.sub(stash, text)
    written = _STASHED.sub(restore, _as_html(text, is_label, has_html))
    if not (has_html and "<" in text):  # Every tag is then Markdown's own.
        with suppress(ElementTree.ParseError):
            return _from_xml(ElementTree.fromstring(f"<div>{written}</div>"))["children"]
    return from_html(written, report)


@lru_cache(maxsize=512)  # In a room, everyone reads the same lesson.
def _as_html(text: str, is_label: bool, has_html: bool) -> str:
    read = _markdown(has_html)
    return str(
        read.renderer(read.inline(text, {"ref_links": {}}), None) if is_label else read(text)
    )


@cache
def _markdown(has_html: bool) -> Any:
    import mistune

    # Links are vetted by `ProseReader`, and the page is never sent this HTML.
    writer = mistune.HTMLRenderer(escape=not has_html, allow_harmful_protocols=True)
    plugins = ["table", "strikethrough", "url", "task_lists"]
    read = mistune.create_markdown(hard_wrap=not has_html, renderer=writer, plugins=plugins)
    writer.register("task_list_item", lambda _, text, checked: f"<li>{'☐☑'[checked]} {text}</li>")
    return read


def from_html(text: str, report: Report) -> list[Prose]:
    """Parse as a browser would, and keep only what is both visible and harmless."""
    from justhtml import Element as Tag
    from justhtml import JustHTML, sanitize_dom

    page: Any = JustHTML(text, fragment=True, sanitize=False)
    for node in page.query("[hidden], [style]"):
        if "hidden" in node.attrs or _UNSEEN.search(node.attrs["style"] or ""):
            node.parent.remove_child(node)
    for node in page.query("svg"):  # As a picture's file, it can run nothing and fetch nothing.
        node.attrs["xmlns"] = "http://www.w3.org/2000/svg"
        source = f"data:image/svg+xml,{quote(node.to_html(pretty=False))}"
        words, width = node.attrs.get("aria-label", ""), node.attrs.get("width", "auto")
        picture = Tag("img", {"src": source, "alt": words, "style": f"width: {width}"}, "html")
        node.parent.replace_child(picture, node)
    for node in page.query(", ".join(_ACTIVE.split())):
        if "scoped" not in node.attrs:  # A data frame brings a style sheet, and we have our own.
            report(f"A lesson page leaves out <{node.name}>.")
    return list(_from_dom(sanitize_dom(page.root, policy=_policy())))


@cache
def _policy() -> Any:
    from justhtml import Regex, SanitizationPolicy, UrlPolicy, UrlRule

    links = UrlRule(allowed_schemes=["http", "https", "mailto"])
    pictures = UrlRule(allowed_schemes=["http", "https", "data", "attachment"])
    return SanitizationPolicy(
        allowed_tags=_TAGS.split(),
        allowed_attributes={"*": _ATTRIBUTES.split(), "a": ["href"], "img": ["src"]},
        # Given a rule, a value may name the theme's colours, as our own pictures do. Never a URL.
        allowed_css_properties={name: [Regex(".*")] for name in _STYLES.split()},
        url_policy=UrlPolicy(allow_rules={("a", "href"): links, ("img", "src"): pictures}),
        drop_content_tags=[*_ACTIVE.split(), "title"],
        strip_invisible_unicode=False,  # It joins emoji. The page drops what reorders text.
    )


def _from_dom(parent: Any, room: int = _DEEPEST) -> Iterator[Prose]:
    for node in parent.children or ():
        if node.name == "#text":
            yield node.data
        elif not room:
            yield node.to_text(separator="", strip=False)
        else:
            given = {name: value or "" for name, value in node.attrs.items()}
            inner = list(_from_dom(node, room - 1))
            yield {"tag": node.name, "children": inner, "attributes": given}


def _from_xml(node: ElementTree.Element) -> Element:
    parts = [node.text, *(part for child in node for part in (_from_xml(child), child.tail))]
    return {"tag": node.tag, "children": [*filter(None, parts)], "attributes": node.attrib}


def from_tex(found: re.Match[str], macros: dict[str, Any], report: Report) -> Prose:
    """A match of `FORMULA` as MathML, which browsers draw. It may use and add to the `macros`."""
    display = found["display"] or found["bracketed"] or found["environment"]
    if not (tex := display or found["inline"] or found["dollars"]):
        return "$"
    from latex2mathml.converter import Converter

    converter = Converter(display="block" if display else "inline")
    converter.macros = macros
    for pattern, spelling in _RESPELT.items():
        tex = re.sub(pattern, spelling, tex)
    try:
        math = converter.convert_to_element(tex)
    except Exception:  # Its errors have no common class, and no words.
        report(f"The formula {found[0]} cannot be read, so it is shown as typed.")
        return {"tag": "code", "children": [found[0]]}
    for node in math.iter():
        node.text = html.unescape(node.text or "")
        node.attrib = {name: value for name, value in node.items() if name not in _NOT_LAYOUT}
        if node.tag == "mi" and re.fullmatch("[a-z]{2,}", node.text):
            node.set("data-function", "")
        if re.fullmatch(r"\\[a-zA-Z].*", node.text):
            report(f"The formula {found[0]} has {node.text}, which is shown as typed.")
    return _from_xml(math)
