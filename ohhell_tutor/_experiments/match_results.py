"""What a match found: its rows and rounds, its averages with their margins, and any faults."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from html import escape
from math import fsum, inf
from typing import NamedTuple

from .._coach.margins import Estimate, estimate_of
from .._engine.card_pictures import grid_html
from .._engine.cards import DECK
from .._engine.columns import columns
from .._engine.errors import OhHellError, quoted
from .._engine.position import Position, after_plays
from .._engine.view import View
from .._text.words import counted, in_columns, listed

_MARGINS = "Margins hold about 19 times in 20. A gap within its margin may be luck."


class MatchRow(NamedTuple):
    """One seat in one round."""

    deal: int
    replay: int
    seat: int
    entrant: str
    bid: int
    won: int
    made: bool
    points: float


class GameRow(NamedTuple):
    """One seat in one round of a whole game. A player keeps one `place` as the deal moves round."""

    deal: int
    replay: int
    seat: int
    entrant: str
    bid: int
    won: int
    made: bool
    points: float
    game: int
    place: int


Replay = tuple[Position, tuple[int, ...], bytes]
"""A round in little room: its start, its bids, and the index of each card played from there."""


@columns("count", "message")
@dataclass(frozen=True, slots=True)
class Faults:
    """The rounds that an entrant forfeited, with the first one's cause."""

    count: int
    message: str
    view: View | None
    """What it was asked about, or None if it never loaded."""

    def __str__(self) -> str:
        return f"{counted(self.count, 'round')} forfeited. {self.message}"


@columns("points", "made", "wins")
@dataclass(frozen=True, repr=False)
class MatchResult:
    """Get one from `match`. Replays share luck, so every margin's unit is the deal or the game."""

    entrants: tuple[str, ...]
    players: int
    rows: tuple[MatchRow | GameRow, ...]
    """`pandas.DataFrame(result.rows)` makes a table of them."""
    faults: dict[str, Faults]
    """Only for the entrants that had any."""
    _replays: tuple[Replay, ...]
    _heading: str
    _stake: float
    """The points between making a bid of 1 and missing it."""

    @cached_property
    def rounds(self) -> tuple[Position, ...]:
        """The finished positions, in the order of the rows, of which each has one for each seat."""
        return tuple(
            after_plays(
                reduce(Position.after_bid, bids[len(start.bids) :], start),
                (DECK[index] for index in cards),
            )
            for start, bids, cards in self._replays
        )

    @cached_property
    def points(self) -> dict[str, Estimate]:
        """Each entrant's points a round."""
        return {name: estimate_of(means, self._stake) for name, means in self._points.items()}

    @cached_property
    def made(self) -> dict[str, Estimate]:
        """The share of its bids that each entrant made."""
        shares = self._means(row.made for row in self.rows)
        return {name: _share(means) for name, means in shares.items()}

    @cached_property
    def wins(self) -> dict[str, Estimate]:
        """The share of each entrant's seats that won their game or deal, alone or tied."""
        places = [row.place if isinstance(row, GameRow) else row.seat for row in self.rows]
        tables: dict[tuple[int, int], list[float]] = defaultdict(lambda: [0.0] * self.players)
        totals = [tables[_unit(row), row.replay] for row in self.rows]
        for row, table, place in zip(self.rows, totals, places, strict=True):
            table[place] += row.points
        firsts = (table[place] == max(table) for table, place in zip(totals, places, strict=True))
        return {name: _share(means) for name, means in self._means(firsts).items()}

    def gap(self, first: str, second: str) -> Estimate:
        """By how many points a round the first leads the second, on the same cards."""
        for name in (first, second):
            if name not in self.entrants:
                known = listed(map(quoted, self.entrants), "or")
                raise OhHellError(f"{quoted(name)} was not in this match. Choose {known}.")
        pairs = zip(self._points[first], self._points[second], strict=True)
        return estimate_of([one - other for one, other in pairs], self._stake * (first != second))

    @cached_property
    def _points(self) -> dict[str, list[float]]:
        return self._means(row.points for row in self.rows)

    def _means(self, values: Iterable[float]) -> dict[str, list[float]]:
        """From a value for each row, each entrant's mean in each deal or game."""
        units: dict[str, dict[int, list[float]]] = {n: defaultdict(list) for n in self.entrants}
        for row, value in zip(self.rows, values, strict=True):
            units[row.entrant][_unit(row)].append(value)
        return {name: [fsum(each) / len(each) for each in units[name].values()] for name in units}

    @property
    def ranks(self) -> dict[str, int]:
        """From 1, with the leader first. Equal points share a rank."""
        means = {name: round(points.mean, 9) for name, points in self.points.items()}
        ranked = sorted(means, key=lambda name: (-means[name], name in self.faults))
        return {name: 1 + sum(mean > means[name] for mean in means.values()) for name in ranked}

    def _table(self) -> list[list[str]]:
        """The rows under their headings, with the leader first."""
        leader, *others = names = list(self.ranks)
        table = [
            ["Entrant", *names],
            ["Points a round", *(str(self.points[name]) for name in names)],
            ["Bids made, %", *(_in_percent(self.made[name]) for name in names)],
            ["Behind the leader", "", *(str(self.gap(leader, name)) for name in others)],
        ]
        if isinstance(self.rows[0], GameRow):
            table.append(["Games won, %", *(_in_percent(self.wins[name]) for name in names)])
        if counts := {name: str(faults.count) for name, faults in self.faults.items()}:
            table.append(["Faults", *(counts.get(name, "") for name in names)])
        return [list(row) for row in zip(*table, strict=True)]

    def __repr__(self) -> str:
        return "\n".join([self._heading, *in_columns(self._table()), _MARGINS])

    def _repr_html_(self) -> str:
        bars = _error_bars({name: self.points[name] for name in self.ranks})
        return grid_html(self._heading, self._table(), _MARGINS, picture=bars)


def _unit(row: MatchRow | GameRow) -> int:
    return row.game if isinstance(row, GameRow) else row.deal


def _in_percent(share: Estimate) -> str:
    return f"{100 * share.mean:.1f} ± {100 * share.margin:.1f}"


def _share(values: Sequence[float]) -> Estimate:
    mean, margin = estimate_of(values, stake=1)
    return Estimate(mean, min(margin, max(mean, 1 - mean)))


def _error_bars(points: dict[str, Estimate]) -> str:
    """A dot for each mean, on a line that spans its margin."""
    spans = {name: (m - e, m + e) if e < inf else (m, m) for name, (m, e) in points.items()}
    low, high = min(min(spans.values())), max(end for _, end in spans.values())

    def at(value: float) -> str:
        return f"{100 * (value - low) / (high - low) if high > low else 50:.1f}%"

    rows = "".join(
        f'<div style="overflow-wrap:anywhere">{escape(name)}</div>'
        '<svg width="100%" height="20" style="overflow:visible" stroke="#3584e4" fill="#3584e4">'
        f'<line x1="{at(start)}" x2="{at(end)}" y1="10" y2="10" stroke-width="2"/>'
        + "".join(f'<line x1="{at(x)}" x2="{at(x)}" y1="4" y2="16"/>' for x in (start, end))
        + f'<circle cx="{at(points[name].mean)}" cy="10" r="4"/></svg>'
        for name, (start, end) in spans.items()
    )
    return (
        '<div role="img" aria-label="Points a round, with error bars" style="display:grid;'
        'grid-template-columns:fit-content(40%) 1fr;gap:.2em 1em;max-width:34em;margin:.5em">'
        f'{rows}<div></div><div style="display:flex;justify-content:space-between;'
        f'border-top:1px solid"><span>{low:z.1f}</span>points a round<span>{high:z.1f}</span>'
        "</div></div>"
    )
