"""An average, and how far it may be trusted."""

from collections.abc import Sequence
from math import fsum, inf, sqrt
from typing import NamedTuple


class Estimate(NamedTuple):
    """A measured average. About 19 times in 20, the truth is within `margin` of `mean`."""

    mean: float
    margin: float

    def __repr__(self) -> str:
        return f"{self.mean:z.2f} ± {self.margin:.2f}"


def estimate_of(values: Sequence[float], stake: float) -> Estimate:
    """The mean of one figure for each deal. One rare event in a deal is worth the `stake`."""
    count = len(values)
    mean = fsum(values) / count
    if not (free := count - 1):
        return Estimate(mean, inf)
    error = sqrt(fsum((each - mean) ** 2 for each in values) / count / free)
    # Student's t, as a series: 12.7 standard errors for two deals, and two from 60 deals on.
    t = round(1.96 + 2.37 / free + 2.82 / free**2 + 2.56 / free**3 + 3 / free**4, 2)
    # A few deals can agree by luck. This share of all deals could be otherwise and go unseen, so
    # allow for that event in half of them.
    unseen = 1 - 0.05 ** (1 / count)
    return Estimate(mean, max(max(t, 2) * error, unseen * stake / 2))
