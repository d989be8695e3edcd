"""A scene as text or plain HTML, for wherever no kernel runs. It has no buttons and no marks."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from .._engine.card_pictures import TableRow, grid_html, table_html, table_text
from .._engine.cards import Card, cards_html, cards_text
from .._engine.notation import parse_trump
from .._text.words import counted, in_columns, printable
from .blocks import Authored, Block, Button, CardScene, ChartBlock
from .scene import Scene, TableScene

_LONGEST_BAR = 20
_Draw = Callable[[Iterable[Card]], str]
_Write = Callable[[str, Sequence[Sequence[str]]], str]


def still_text(scene: Scene) -> str:
    """For `print`."""
    return printable("\n".join(_parts(scene, _grid_text, table_text, cards_text)))


def still_html(scene: Scene) -> str:
    """For an exported notebook."""
    return "".join(_parts(scene, _grid_html, table_html, cards_html))


def _grid_text(title: str, rows: Sequence[Sequence[str]]) -> str:
    return "\n".join(filter(None, [title, *in_columns(rows)]))


def _grid_html(title: str, rows: Sequence[Sequence[str]]) -> str:
    return grid_html(title, [[], *rows])


def _parts(
    scene: Scene, write: _Write, felt: Callable[[str, list[TableRow]], str], draw: _Draw
) -> Iterator[str]:
    yield from (write(text, []) for text in (scene["title"], scene.get("goal")) if text)
    if table := scene.get("table"):
        trump = parse_trump(table["trump"])
        caption = f"{trump.plural.title()} are trump." if trump else "No trump."
        yield felt("" if caption in scene.get("goal", "") else caption, list(_seats(table, draw)))
    elif status := scene.get("status"):
        yield write(status["headline"], [[status["text"]]])
    for block in (*scene.get("ask", ()), *(() if table else scene.get("blocks", ()))):
        if block["kind"] == "cards" and "action" not in block:
            rows = [(row["label"], "", _cards(row["cards"], draw)) for row in block["rows"]]
            yield felt(block["label"], rows)
        elif words := _words(block):
            yield write("" if block["kind"] == "choices" else str(block.get("label", "")), words)


def _seats(table: TableScene, draw: _Draw) -> Iterator[TableRow]:
    if table["turned"]:
        yield "Turned", "", draw([Card(table["turned"])])
    for seat in table["seats"]:
        standing = "" if seat["bid"] is None else f"bid {seat['bid']}, won {seat['won']}"
        yield seat["name"], standing, _cards(seat["hand"], draw)
    if trick := table["trick"]:
        yield "Trick", f"{table['seats'][trick[0]['seat']]['name']} led", _cards(trick, draw)


def _cards(cards: Sequence[CardScene], draw: _Draw) -> str:
    shown = [Card(card["code"]) for card in cards if card["code"]]
    hidden = len(cards) - len(shown)
    return f"{draw(shown)} {counted(hidden, 'hidden card') * bool(hidden)}".strip()


def _words(block: Block) -> list[list[str]]:
    if block["kind"] == "paragraph":
        return [[block["text"]]]
    if block["kind"] == "choices":
        return [[_option(button)] for button in block["buttons"]]
    if block["kind"] == "tiles":
        return [[tile["label"], tile["text"]] for tile in block["tiles"]]
    if block["kind"] == "grid":
        return [
            row for row in (block["head"], *([c["text"] for c in r] for r in block["rows"])) if row
        ]
    if block["kind"] == "form":
        sliders = (each for each in block["fields"] if each["type"] == "slider")
        return [[each["label"], dict(each["options"])[each["value"]]] for each in sliders]
    return _chart(block) if block["kind"] == "chart" else []


def _option(button: Button) -> str:
    option = Authored(f"○ {button['label']}")
    option.prose = ["○ ", *button.get("prose", [button["label"]])]
    return option


def _chart(chart: ChartBlock) -> list[list[str]]:
    series, form = chart["series"], ".1%" if chart.get("percent") else ",.8g"
    most = max(value for each in series for value in each["values"])
    scale = _LONGEST_BAR / most if most > 0 and not chart.get("log") else 0
    rows = [[chart.get("axis", ""), *(each["name"] if series[1:] else "" for each in series)]]
    for at, step in enumerate(chart["steps"]):
        values = (each["values"][at] for each in series)
        rows.append(
            [step, *(f"{'█' * round(max(v, 0) * scale)} {v:{form}}".strip() for v in values)]
        )
    return [row for row in rows if any(row)]
