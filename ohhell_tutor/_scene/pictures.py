"""A picture's blocks, for the panel. Its marks on the cards come from `Seating.table`."""

from collections.abc import Iterable, Sequence

from .._coach.drawings import Drawing, Grades, Row, panel_drawings, rivals_drawing
from .._coach.reason import Picture, Rival
from .._coach.voice import Voice
from .._engine.cards import Card, Choice
from .blocks import Block, DrawingBlock, DrawingRow

_MOST_BARS = 5


def picture_blocks(
    picture: Picture,
    voice: Voice,
    *,
    grades: Grades | None = None,
    chosen: Choice | None = None,
    action: str = "",
) -> list[Block]:
    """The two tricks, the bars and the split. Of many bars, the last are folded away.

    A trick or a bar sends any `action`, with {"choice": a bid or a card's code, "step": a number}.
    """
    blocks: list[Block] = []
    for drawing in panel_drawings(picture, voice, grades, chosen):
        rows = drawing.rows
        rest = [row for row in rows[_MOST_BARS - 1 :] if row.choice not in (chosen, None)]
        rest = rest if len(rows) > _MOST_BARS else []
        blocks.append(_block(drawing, [row for row in rows if row not in rest], action, chosen))
        if rest:
            label = f"{len(rest)} more choices"
            more = _block(Drawing(label, rest), rest, action)
            blocks.append({"kind": "fold", "label": label, "blocks": [more]})
    return blocks


def rival_blocks(rivals: Iterable[Rival], voice: Voice) -> list[Block]:
    """Who holds what."""
    drawing = rivals_drawing(rivals, voice)
    return [_block(drawing, drawing.rows)] if drawing.rows else []


def _block(
    drawing: Drawing, rows: Sequence[Row], action: str = "", chosen: Choice | None = None
) -> DrawingBlock:
    shown: list[DrawingRow] = []
    for row in rows:
        shown.append({"label": row.twin, "drawn": row.drawn})
        if action and row.choice is not None:
            choice = row.choice.code if isinstance(row.choice, Card) else row.choice
            shown[-1] |= {"action": action, "value": {"choice": choice, "step": row.step}}
            shown[-1]["current"] = row.choice == chosen
    title, _, key, abreast = drawing
    return {"kind": "drawing", "label": title, "key": key, "rows": shown, "abreast": abreast}
