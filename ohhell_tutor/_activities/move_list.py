"""The one move list: a row for each trick, and the controls that step along it."""

from collections.abc import Mapping, Sequence

from .._engine.position import Position
from .._engine.round import Round, tricks_of, winning_play
from .._scene.blocks import Button, Cell, Grid, Mark, Tag
from .._scene.scene import Click, LineScene


def step_after(moments: Sequence[Position], step: int, click: Click) -> int | None:
    """Where a control or a pressed card leads, if that is another step of this line."""
    last = len(moments) - 1
    row_ends = (at for at in range(step + 1, last) if _made(moments[at]) % moments[0].players == 0)
    steps = {"first": 0, "back": step - 1, "forward": step + 1, "trick": next(row_ends, last)}
    wanted = click.value if click.action == "jump" else steps.get(click.action)
    return wanted if type(wanted) is int and wanted != step and 0 <= wanted <= last else None


def line_scene(
    moments: Sequence[Position],
    step: int,
    names: Sequence[str],
    marks: Mapping[int, Mark] | None = None,
    *,
    leads: bool = True,
) -> LineScene:
    """A line at one step. `marks` go by step. If it `leads`, the next card is the main action."""
    moves, more = _grid("The line", moments[-1], names, _made(moments[0])), step < len(moments) - 1
    for cell in (cell for row in moves["rows"] for cell in row if "value" in cell):
        if cell["value"] == step:
            cell["tags"].append("current")
            del cell["action"]
        if marks and cell["value"] in marks:
            cell["mark"] = marks[cell["value"]]
            cell["means"] += ", right" if cell["mark"] == "good" else ", wrong"
    controls: list[Button] = [
        {"label": "First step", "action": "first", "enabled": step > 0},
        {"label": "Step back", "action": "back", "enabled": step > 0},
        {"label": "Next card", "action": "forward", "enabled": more, "primary": more and leads},
        {"label": "Whole trick", "action": "trick", "enabled": more},
    ]
    return {"controls": controls, "moves": moves}


def finished_tricks(now: Round, names: Sequence[str]) -> Grid:
    """The same list, only to be read."""
    grid = _grid("Tricks so far", now, names, None)
    return {**grid, "rows": grid["rows"][1 : 1 + len(now.plays) // now.players]}


def _made(now: Round) -> int:
    return len(now.bids) + len(now.plays)


def _grid(label: str, end: Round, names: Sequence[str], start: int | None) -> Grid:
    """A column for each seat. A line begins after `start` choices, and the rest can be pressed."""
    rows: list[list[Cell]] = []
    earlier, made = sum(end.tricks_won) - len(end.plays) // end.players, 0
    for number, trick in enumerate([(), *tricks_of(end)]):
        name = f"Trick {earlier + number}" if number else "Bids"
        winner = winning_play(trick, end.trump).seat if len(trick) == end.players else None
        row = [Cell(text=text) for text in (name, *[""] * end.players)]
        for seat, choice in trick if number else enumerate(end.bids):
            made += 1
            tags: list[Tag] = ["led"] if trick and seat == trick[0].seat else []
            tags += ["won"] if seat == winner else []
            means = ", ".join((name, f"{names[seat]}: {choice}", *tags))
            row[1 + seat] = {"text": str(choice), "means": means, "tags": tags}
            if start is not None and made > start:
                row[1 + seat] |= {"action": "jump", "value": made - start}
        if start is None or made > start:
            rows.append(row)
    return {"kind": "grid", "label": f"{label} (▸ led, ★ won)", "head": ["", *names], "rows": rows}
