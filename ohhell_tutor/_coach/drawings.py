"""Draw a picture once, for the page, a notebook and paper alike. Every row has its text twin.

A colour is the page's own where it has one. Lines and words take the colour of the text round them.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from .._engine.card_pictures import NO_MATHS, Part, part, part_html
from .._engine.cards import Card, Choice
from .._text.words import as_html, in_columns, in_percent, in_points
from .reason import Bar, Count, Parting, Picture, Rival, Share, Stakes
from .voice import Voice
from .wording import pictures as words
from .wording import told
from .wording.pictures import Grade

Grades = Mapping[Choice, Grade]

_ROW = "display:flex;align-items:center;gap:6px"
_WRAP = "display:flex;flex-wrap:wrap;align-items:center;gap:3px 8px"
_STACK = "display:grid;grid-template-columns:minmax(0,1fr);gap:3px"
_CELL = "display:grid;justify-items:center;gap:3px"
_SMALL = "font-size:11px;line-height:13px;color:var(--oh-quiet)"
_NAME, _POINTS = "flex:0 0 44px;font-weight:700", "flex:0 0 62px;display:grid;justify-items:end"
_SHORT, _MADE, _OVER = (
    f"var(--oh-series-{at},{ink})" for at, ink in ((2, "#3f7fdc"), (0, "#23996a"), (1, "#d0761c"))
)
_PAINTS = {
    "short": f"repeating-linear-gradient(135deg,{_SHORT} 0 2px,transparent 0 5px)",
    "made": _MADE,
    "over": f"radial-gradient({_OVER} 1.5px,transparent 1.9px) 0 0/5px 5px",
}
_DISCS = {"sure": 100, "doubtful": 50, "loser": 0}
"""How much of a card's disc is filled. `_web/table/marks.css` has the same for the felt."""
_STRIKE = (
    "linear-gradient(to top right,transparent 47%,var(--oh-ink-H,#c0182b) 0 53%,transparent 0)"
)


class Row(NamedTuple):
    """One bar, trick, share or rival."""

    told: tuple[str, ...]
    drawn: Part
    choice: Choice | None = None
    step: int = 0

    @property
    def twin(self) -> str:
        return ", ".join(filter(None, self.told))


class Drawing(NamedTuple):
    """Rows under a title, and perhaps under a key to their signs."""

    title: str
    rows: Sequence[Row]
    key: Part | None = None
    is_abreast: bool = False
    """Whether the rows stand side by side, where there is room."""


def panel_drawings(
    picture: Picture, voice: Voice, grades: Grades | None = None, chosen: Choice | None = None
) -> list[Drawing]:
    """All that a card table cannot show."""
    grades = grades or {}
    partings = [_parting(each, voice) for each in picture.partings]
    every = {choice: grade.bar for choice, grade in grades.items() if grade.bar}
    every |= {bar.choice: bar for bar in picture.bars}
    bars = [_bar(bar, grades.get(key, Grade()), key == chosen) for key, bar in every.items()]
    has_points = any(grade.points is not None for grade in grades.values())
    shares = [_share(each, voice) for each in picture.split]
    stakes = [_stakes(picture.stakes, voice, chosen)] if picture.stakes else []
    if stakes and len({(grade.points, every[key].made) for key, grade in grades.items()}) == 1:
        bars = []  # With the bid lost, they would all be alike.
    drawings = (
        *stakes,
        Drawing("Where the lines part", partings, is_abreast=True),
        Drawing("The choices", bars, _bar_key("points" * has_points)),
        Drawing("How the deals split", shares, _count_key(picture.split)),
    )
    return [each for each in drawings if each.rows]


def all_drawings(
    picture: Picture, voice: Voice, grades: Grades | None = None, chosen: Choice | None = None
) -> list[Drawing]:
    """Where there is no card table, its marks come first."""
    arrows = [part(_ROW, _card(loser), "→", _card(winner)) for loser, winner in picture.arrows]
    struck = [part(_ROW, _card(card, is_struck=True), "thrown away") for card in picture.struck]
    marks = part(f"{_WRAP};gap:6px 22px", _hand(picture.count), *arrows, *struck)
    twin = words.marks_told(picture)
    key = part(_WRAP, *_discs() * bool(picture.count), part(_SMALL, "→ loses to" * bool(arrows)))
    first = [Drawing("The cards that matter", [Row((twin,), marks)], key)] if twin else []
    return [*first, *panel_drawings(picture, voice, grades, chosen)]


def rivals_drawing(rivals: Iterable[Rival], voice: Voice) -> Drawing:
    key = part(f"display:block;{_SMALL}", words.ESTIMATED)
    return Drawing("Who holds what", [_rival(each, voice) for each in rivals], key)


def as_text(drawings: Iterable[Drawing]) -> list[str]:
    """The twins, a line for each row."""
    tables = ([row.told for row in each.rows] for each in drawings)
    return [line for table in tables for line in in_columns(table)]


def drawings_html(drawings: Iterable[Drawing]) -> str:
    """For a notebook or paper: it needs no script and no style sheet."""
    html = ""
    for title, rows, key, is_abreast in drawings:
        drawn = "".join(
            f'<div role="img" aria-label="{as_html(row.twin)}" style="break-inside:avoid;'
            f'flex:1 1 {"auto" if is_abreast else "100%"};min-width:0">{part_html(row.drawn)}</div>'
            for row in rows
        )
        html += (
            f'<div {NO_MATHS} style="max-width:30em;margin:.7em 0;font:13px/1.25 system-ui,'
            'sans-serif;-webkit-print-color-adjust:exact;print-color-adjust:exact">'
            f'<b>{title}</b><div aria-hidden="true">{part_html(key or "")}</div>'
            f'<div style="display:flex;flex-wrap:wrap;gap:8px;margin-top:4px">{drawn}</div></div>'
        )
    return html


def _card(card: Card, *, is_struck: bool = False, wins: bool = False) -> Part:
    ink = f"var(--oh-ink-{card.code[1]},{'#c0182b' if card.code[1] in 'HD' else '#15181d'})"
    edge = "0 0 0 2px var(--oh-hint,#c8951a)" if wins else "0 0 0 1px #8a8f98"
    return part(
        "display:block;width:30px;border-radius:4px;font:700 13px/22px system-ui,sans-serif;"
        f"text-align:center;letter-spacing:-.4px;white-space:nowrap;font-variant-emoji:text;box-shadow:{edge};"
        f"color:{ink};background:{f'{_STRIKE},' * is_struck}#fff",
        str(card),
    )


def _disc(standing: str) -> Part:
    return part(
        "display:block;width:11px;height:11px;border-radius:50%;color:var(--oh-disc,#14689e);"
        "box-shadow:inset 0 0 0 1.5px,0 0 0 1px #fff;"
        f"background:linear-gradient(90deg,currentColor {_DISCS[standing]}%,#fff 0)"
    )


def _discs() -> list[Part]:
    return [part(f"{_ROW};gap:3px;{_SMALL}", _disc(key), words.STANDINGS[key]) for key in _DISCS]


def _count_key(split: Sequence[Share]) -> Part | None:
    return part(_WRAP, *_discs()) if any(share.hand for share in split) else None


def _hand(count: Count) -> Part:
    cards = sorted(count, key=lambda card: (card.suit.value, -card.rank))
    return part(f"{_WRAP};gap:4px", *(part(_CELL, _card(c), _disc(count[c])) for c in cards))


def _choice(choice: Choice) -> Part | str:
    return _card(choice) if isinstance(choice, Card) else words.label(choice)


def _parting(parting: Parting, voice: Voice) -> Row:
    plays, tiny = [], f"{_SMALL};font-size:10px;white-space:nowrap"
    for seat, card in parting.trick:
        is_struck, wins = card == parting.struck, seat == parting.winner
        name = part(f"{tiny};max-width:34px;overflow:hidden", voice.names[seat])
        fate = part(
            f"{tiny};font-weight:{700 if wins else 400}", "wins" if wins else "thrown" * is_struck
        )
        face = _card(card, is_struck=is_struck, wins=wins)
        plays.append(part(f"{_CELL};width:34px;justify-content:center", name, face, fate))
    sign, tone = ("✓", "good") if parting.works else ("✕", "bad")
    title = part(f"font-weight:700;color:var(--oh-{tone})", f"{sign} {words.label(parting.choice)}")
    head = part(f"{_ROW};align-items:baseline", title, part(_SMALL, f"trick {parting.number}"))
    drawn = part(_STACK, head, part(f"{_WRAP};align-items:start;gap:2px", *plays))
    return Row((words.parting_told(parting, voice),), drawn, parting.choice, parting.step)


def _bar_key(last: str) -> Part:
    swatches = (
        part(f"{_ROW};gap:3px", part(f"width:15px;height:10px;background:{paint}"), name)
        for name, paint in _PAINTS.items()
    )
    signs = part(f"{_ROW};flex:1;justify-content:space-between", *swatches)
    return part(f"{_ROW};{_SMALL}", part(_NAME), signs, part(_POINTS, last))


def _bar(bar: Bar, grade: Grade, is_chosen: bool = False) -> Row:
    figures, lengths = [], []
    for name, chance, figure in zip(_PAINTS, bar[1:], words.percents(bar, grade), strict=True):
        if figure:
            look = "font-weight:700;line-height:14px" if name == "made" else _SMALL
            figures.append(part(f"flex:{chance * 100:.0f} 0 0;text-align:center;{look}", figure))
            lengths.append(part(f"flex:{chance * 100:.1f} 0 0;background:{_PAINTS[name]}"))
    if (unknown := 1 - sum(bar[1:])) > 2 * words.SLIGHT:
        for pieces in (figures, lengths):
            pieces.append(part(f"flex:{unknown * 100:.0f} 0 0"))
    track = "display:flex;height:10px;border-radius:3px;overflow:hidden;box-shadow:0 0 0 1px #8886"
    middle = part(f"{_STACK};flex:1;gap:1px", part(_ROW, *figures), part(track, *lengths))
    start = part(
        f"{_NAME};{_STACK};gap:1px", _choice(bar.choice), part(_SMALL, "chosen" * is_chosen)
    )
    is_good = grade.rank not in ("", "wins less")
    look = "font-weight:700;color:var(--oh-good)" if is_good else ""
    remark = "✓ " * is_good + words.remark(bar, grade)
    points = "" if grade.points is None else in_points(grade.points)
    end = part(_POINTS, points, part(f"{_SMALL};white-space:nowrap;{look}", remark))
    return Row(words.bar_told(bar, grade, is_chosen), part(_ROW, start, middle, end), bar.choice)


def _stakes(stakes: Stakes, voice: Voice, chosen: Choice | None) -> Drawing:
    rows = []
    for choice, chance in stakes.chances.items():
        fill = f"linear-gradient(90deg,{_MADE} {chance:.1%},#8884 0)"
        mark = "chosen" * (choice == chosen)
        start = part(f"{_NAME};{_STACK};gap:1px", _choice(choice), part(_SMALL, mark))
        gauge = part(f"flex:1;height:10px;border-radius:3px;background:{fill}")
        figure = part(f"{_POINTS};font-weight:700", in_percent(chance, is_certain=False))
        told = (*words.stake_told(choice, chance, stakes, voice), mark)
        rows.append(Row(told, part(_ROW, start, gauge, figure), choice))
    return Drawing(words.stakes_title(stakes, voice), rows)


def _share(share: Share, voice: Voice) -> Row:
    fill = f"conic-gradient(currentColor {share.chance:.0%},#8884 0)"
    pie = part(f"flex:0 0 20px;height:20px;border-radius:50%;background:{fill}")
    head = part(f"{_ROW};font-weight:600", pie, words.share_heading(share, voice))
    bars = (_bar(bar, Grade()).drawn for bar in share.bars)
    hand = part("margin:0 0 2px 50px", _hand(share.hand)) if share.hand else ""
    drawn = part(f"{_STACK};gap:5px", head, hand, *bars)
    return Row((words.share_told(share, voice),), drawn)


def _chances(title: str, chances: Iterable[tuple[Part | str, float]]) -> Part | str:
    cells = []
    for name, chance in chances:
        fill = f"linear-gradient(90deg,{_MADE} {chance:.0%},#8884 0)"
        gauge = part(f"width:30px;height:5px;border-radius:2px;background:{fill}")
        figure = part(_SMALL, in_percent(chance, is_certain=False))
        cells.append(part(f"{_CELL};line-height:22px;font-weight:600", name, gauge, figure))
    return part(_STACK, part(_SMALL, title), part(f"{_WRAP};gap:4px", *cells)) if cells else ""


def _rival(rival: Rival, voice: Voice) -> Row:
    trumps = _chances("Trumps held", ((str(n), p) for n, p in words.likely_trumps(rival)))
    tops = _chances("Top cards", ((_card(card), p) for card, p in rival.tops.items()))
    name = part("font-weight:700", voice.names[rival.seat])
    shift = told([rival.shift] if rival.shift else [], voice)
    drawn = part(_STACK, name, part(f"{_WRAP};gap:4px 16px", tops, trumps), shift)
    return Row((words.rival_told(rival, voice),), drawn)
