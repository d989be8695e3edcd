"""The cells that show an author's own numbers."""

from collections.abc import Callable, Iterable, Mapping
from math import isfinite
from numbers import Real
from typing import Any

from ..._engine.errors import OhHellError, quoted
from ..._engine.position import Position
from ..._engine.view import View
from ..._scene.activity import Still
from ..._scene.blocks import ChartBlock, Series
from ..._scene.prose import authored
from ..lesson.question import OddsExplorer
from .hosted import Hosted


class Odds(Hosted):
    """Sliders, and the odds that go with them.

    Each slider is a keyword of `function`, with its values or a mapping of label to value. The
    function gives a position or a view for the coach to weigh, or a mapping of label to chance.

    >>> import ohhell_tutor as oh
    >>> odds = oh.widgets.Odds(
    ...     lambda card, players: oh.View.from_hand(card, players=players, seat=0, turned="7S"),
    ...     card=["2H", "AH", "2S"],
    ...     players=range(3, 8),
    ... )
    """

    def __init__(
        self,
        function: Callable[..., Position | View | Mapping[Any, float]],
        *,
        title: str = "",
        **sliders: Iterable[Any],
    ) -> None:
        super().__init__(OddsExplorer.start(function, authored(title), sliders))


class Chart(Hosted):
    """Bars, or `lines`, from a mapping of label to number, or of series name to such a mapping.

    `axis` says what the labels count. With `percent` the numbers are chances, from 0 to 1.

    >>> import ohhell_tutor as oh
    >>> chart = oh.widgets.Chart("Cards tried", {"Plain": 900, "With a table": 40}, log=True)
    """

    TRAITS = ("values",)

    def __init__(
        self,
        title: str,
        values: Mapping[Any, Any],
        *,
        axis: str = "",
        lines: bool = False,
        log: bool = False,
        percent: bool = False,
    ) -> None:
        self._chart: ChartBlock = {
            "kind": "chart",
            "label": str(title),
            "type": "lines" if lines else "bars",
            "steps": [],
            "series": [],
            "axis": str(axis),
            "log": bool(log),
            "percent": bool(percent),
        }
        super().__init__(self._drawn(values))

    @property
    def values(self) -> Mapping[Any, Any]:
        """What is drawn."""
        return self._values

    @values.setter
    def values(self, values: Mapping[Any, Any]) -> None:
        self._begin(self._drawn(values))

    def _drawn(self, values: Mapping[Any, Any]) -> Still:
        title, log = self._chart["label"], self._chart["log"]
        if not isinstance(values, Mapping) or not values:
            raise OhHellError('Give a chart some labels and numbers, like {"Ace": 4, "King": 3}.')
        several = all(isinstance(each, Mapping) and each for each in values.values())
        named = values if several else {title: values}
        steps = list(next(iter(named.values())))
        series: list[Series] = []
        for name, points in named.items():
            if points.keys() != set(steps):
                raise OhHellError(f"{quoted(name)} needs the same labels as the first series.")
            heights = [_height(step, points[step], log) for step in steps]
            series.append({"name": str(name), "values": heights})
        self._values = dict(values)
        chart: ChartBlock = {**self._chart, "steps": list(map(str, steps)), "series": series}
        return Still({"title": "", "blocks": [chart]})


def _height(step: object, value: object, log: bool) -> float:
    if not isinstance(value, Real) or not isfinite(value) or (log and value <= 0):
        wanted = "a number above 0, for a log scale" if log else "a number"
        raise OhHellError(f"The value for {quoted(step)} must be {wanted}, not {quoted(value)}.")
    return float(value)
