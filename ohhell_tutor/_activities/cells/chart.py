"""A chart of a learner's own numbers."""

from collections.abc import Mapping
from math import isfinite
from numbers import Real
from typing import Any

from ..._engine.errors import OhHellError, quoted
from ..._scene.activity import Still
from ..._scene.blocks import ChartBlock, Series
from .hosted import Hosted


class Chart(Hosted):
    """Bars, or `lines`, from a mapping of label to number, or of series name to such a mapping.

    `axis` says what the labels count. With `percent` the numbers are chances, from 0 to 1.

    >>> import ohhell_tutor as oh
    >>> chart = oh.widgets.Chart("Cards tried", {"Plain": 900, "With a table": 40}, log=True)
    """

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
        chart: ChartBlock = {
            "kind": "chart",
            "label": str(title),
            "type": "lines" if lines else "bars",
            "steps": [str(step) for step in steps],
            "series": series,
            "axis": str(axis),
            "log": bool(log),
            "percent": bool(percent),
        }
        super().__init__(Still({"title": "", "outcome": "playing", "blocks": [chart]}))


def _height(step: object, value: object, log: bool) -> float:
    if not isinstance(value, Real) or not isfinite(value) or (log and value <= 0):
        wanted = "a number above 0, for a log scale" if log else "a number"
        raise OhHellError(f"The value for {quoted(step)} must be {wanted}, not {quoted(value)}.")
    return float(value)
