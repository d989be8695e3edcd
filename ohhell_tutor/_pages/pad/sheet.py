"""What the pad shows of an evening: one round, every round, the result, and a spreadsheet."""

from collections.abc import Iterator

from ..._scene.blocks import GO, Block, Cell, ChartBlock, Series, paragraph, quiet_note
from ..._scene.scene import Status
from ..._text.spreadsheet import write_csv
from ..._text.words import counted, listed
from .evening import Box, Evening

_EMPTY = "\N{EN DASH}"


def round_grid(evening: Evening, index: int, chosen: Box | None) -> Block:
    """The players in the order of bidding. Each bid and each count of tricks can be chosen."""
    now, totals = evening.rounds[index], evening.running_totals()[index + 1]
    points, rows = evening.points(index), []
    for seat, entry in enumerate(now.seats):
        row = [Cell(text=entry.name, note="dealer" if entry.name == now.dealer else "")]
        for box in (Box("bid", seat), Box("took", seat)):
            number = now[box]
            told = f"{entry.name} {box.part} {'nothing yet' if number is None else number}"
            cell = Cell(text=_EMPTY if number is None else str(number), means=told)
            if box.part == "took" and now.next_box is None and not points:
                cell["mark"] = "bad"
            if box == chosen:
                row.append(cell | {"tags": ["current"]})
            else:
                row.append(cell | {"action": "choose", "value": list(box)})
        gain = f"{points[entry.name]:+}" if points else ""
        rows.append([*row, Cell(text=str(totals[entry.name]), note=gain)])
    head = ["Player", "Bid", "Took", "Total"]
    return {"kind": "grid", "label": "This round", "head": head, "rows": rows}


def all_rounds(evening: Evening, id: str, shown: int | None = None) -> Iterator[Block]:
    """The running totals, as on paper. Each round but the one `shown` opens, to be corrected."""
    names, totals, rows = list(evening.standings()), evening.running_totals(), []
    for number, now in enumerate(evening.rounds, start=1):
        if not now.is_scored:
            continue
        address = {"page": "pad", "evening": id, "step": str(number)}
        cells = {name: Cell(text="") for name in names}
        for each in now.seats:
            cell = Cell(text=str(totals[number][each.name]), note=f"{each.bid}/{each.took}")
            cells[each.name] = cell | {"mark": "good"} if each.bid == each.took else cell
        way = Cell(text=f"Round {number}", note=counted(now.cards, "card"))
        if number - 1 != shown:
            way |= {"action": GO, "value": address}
        rows.append([way, *cells.values()])
    if rows:
        foot = [Cell(text=str(each)) for each in ("Total", *evening.standings().values())]
        head = ["Round", *names]
        yield {"kind": "grid", "label": "Every round", "head": head, "rows": rows, "foot": foot}
        yield quiet_note("Under each total is bid/took. Choose a round to correct it.")


def leaders(evening: Evening, verb: str) -> str:
    """Who is on top, in a sentence, or nothing before anyone has scored."""
    totals = evening.standings()
    top = [name for name, total in totals.items() if total == max(totals.values())]
    if not top:
        return ""
    return (
        f"{listed(top)} {verb if top[1:] else verb + 's'} with {counted(totals[top[0]], 'point')}."
    )


def result(evening: Evening) -> tuple[Status, list[Block]]:
    """The winner, the race, and who overbids or underbids."""
    if not (totals := evening.standings()):
        return {"tone": "plain", "headline": "No round was played.", "text": ""}, []
    gaps = {name: evening.gaps(name) for name in totals}
    over = {name: sum(gap < 0 for gap in own) for name, own in gaps.items()}
    under = {name: sum(gap > 0 for gap in own) for name, own in gaps.items()}
    rows = []
    for name, total in totals.items():
        figures = (total, gaps[name].count(0), over[name], under[name])
        who = Cell(text=name, note="" if name in evening.present else "left")
        rows.append([who, *(Cell(text=str(each)) for each in figures)])
    head = ["Player", "Total", "Made", "Overbid", "Underbid"]
    table: Block = {"kind": "grid", "label": "How everyone bid", "head": head, "rows": rows}
    habits = _most(over, "Overbid most, taking too few") + _most(
        under, "Underbid most, taking too many"
    )
    status: Status = {"tone": "good", "headline": leaders(evening, "win"), "text": ""}
    tip = quiet_note("Tap a name to pick out its line.")
    return status, [_race(evening), tip, table, *map(paragraph, habits)]


def _most(misses: dict[str, int], habit: str) -> list[str]:
    most = max(misses.values())
    names = listed(name for name, times in misses.items() if times == most)
    return [f"{habit}: {names}, in {counted(most, 'round')}."] if most else []


def _race(evening: Evening) -> ChartBlock:
    """A line runs from the total before a player's first round to that after their last."""
    scored = [evening.points(index) for index, now in enumerate(evening.rounds) if now.is_scored]
    totals, lines = evening.running_totals()[: len(scored) + 1], []
    for name in evening.standings():
        own = [index for index, points in enumerate(scored) if name in points]
        values = [each[name] for each in totals[own[0] : own[-1] + 2]]
        lines.append(Series(name=name, values=values, first=own[0]))
    steps = [str(step) for step in range(len(totals))]
    chart = ChartBlock(kind="chart", label="The race", type="lines", steps=steps, series=lines)
    return chart | {"axis": "Rounds played", "race": True}


def as_csv(evening: Evening) -> str:
    """A row for each player in each round. One that is not scored has no points or total."""
    head = ["Round", "Cards", "Trump", "Dealer", "Player", "Bid", "Took", "Points", "Total"]
    rows: list[list[str | float]] = [[*head]]
    totals = evening.running_totals()
    for number, now in enumerate(evening.rounds, start=1):
        points = evening.points(number - 1)
        for each in () if now.is_blank else now.seats:
            written = ["" if n is None else n for n in (each.bid, each.took)]
            score = [points[each.name], totals[number][each.name]] if points else ["", ""]
            rows.append([number, now.cards, now.trump, now.dealer, each.name, *written, *score])
    return write_csv(rows)
