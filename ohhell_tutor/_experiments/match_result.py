"""What a match found, with its margins, as figures and as a picture."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from html import escape
from math import fsum, inf, sqrt
from typing import NamedTuple

from .._engine.card_pictures import grid_html
from .._engine.errors import OhHellError, quoted
from .._text.words import counted, in_columns, listed

_MARGINS = "Margins hold about 19 times in 20. A gap within its margin may be luck."


class Estimate(NamedTuple):
    """A measured average. About 19 times in 20, the truth is within `margin` of `mean`."""

    mean: float
    margin: float

    def __repr__(self) -> str:
        return f"{self.mean:z.2f} ± {self.margin:.2f}"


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


@dataclass(frozen=True, repr=False)
class MatchResult:
    """Get one from `match`. Every margin takes the deal as its unit, since replays share luck."""

    entrants: tuple[str, ...]
    players: int
    cards: int
    rows: tuple[MatchRow, ...]
    """`pandas.DataFrame(result.rows)` makes a table of them."""
    _stake: float
    """The points between making a bid of 1 and missing it."""

    @cached_property
    def points(self) -> dict[str, Estimate]:
        """Each entrant's points a round."""
        return {name: _estimate(means, self._stake) for name, means in self._points.items()}

    @cached_property
    def made(self) -> dict[str, Estimate]:
        """The share of its bids that each entrant made."""
        return {name: _share(means) for name, means in self._by_deal("made").items()}

    def gap(self, first: str, second: str) -> Estimate:
        """By how many points a round the first leads the second, on the same cards."""
        for name in (first, second):
            if name not in self.entrants:
                known = listed(map(quoted, self.entrants), "or")
                raise OhHellError(f"{quoted(name)} was not in this match. Choose {known}.")
        pairs = zip(self._points[first], self._points[second], strict=True)
        return _estimate([one - other for one, other in pairs], self._stake * (first != second))

    @cached_property
    def _points(self) -> dict[str, list[float]]:
        return self._by_deal("points")

    def _by_deal(self, column: str) -> dict[str, list[float]]:
        sums: dict[str, defaultdict[int, float]] = {n: defaultdict(float) for n in self.entrants}
        for row in self.rows:
            sums[row.entrant][row.deal] += getattr(row, column)
        return {name: [total / self.players for total in sums[name].values()] for name in sums}

    def _table(self) -> tuple[str, list[list[str]]]:
        """The heading, and the rows with the leader first."""
        ranked = sorted(self.entrants, key=lambda name: -self.points[name].mean)
        rows = [["Entrant", "Points a round", "Bids made, %", "Behind the leader"]]
        for name in ranked:
            made = "{:.1f} ± {:.1f}".format(*(100 * each for each in self.made[name]))
            behind = "" if name == ranked[0] else str(self.gap(ranked[0], name))
            rows.append([name, str(self.points[name]), made, behind])
        deals = counted(self.rows[-1].deal + 1, "deal")
        return f"{deals}: {self.players} players, {counted(self.cards, 'card')} each", rows

    def __repr__(self) -> str:
        heading, rows = self._table()
        return "\n".join([heading, *in_columns(rows), _MARGINS])

    def _repr_html_(self) -> str:
        heading, rows = self._table()
        bars = _error_bars({row[0]: self.points[row[0]] for row in rows[1:]})
        return grid_html(heading, rows, _MARGINS, picture=bars)


def _estimate(values: Sequence[float], stake: float) -> Estimate:
    """The mean of one figure for each deal. One bid, made or missed, is worth the `stake`."""
    count = len(values)
    mean = fsum(values) / count
    if not (free := count - 1):
        return Estimate(mean, inf)
    error = sqrt(fsum((each - mean) ** 2 for each in values) / count / free)
    # Student's t, as a series: 12.7 standard errors for two deals, and two from 60 deals on.
    t = round(1.96 + 2.37 / free + 2.82 / free**2 + 2.56 / free**3 + 3 / free**4, 2)
    # A few deals can agree by luck. This share of all deals could be otherwise and go unseen, so
    # allow for half the bids in them going the other way.
    unseen = 1 - 0.05 ** (1 / count)
    return Estimate(mean, max(max(t, 2) * error, unseen * stake / 2))


def _share(values: Sequence[float]) -> Estimate:
    mean, margin = _estimate(values, stake=1)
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
