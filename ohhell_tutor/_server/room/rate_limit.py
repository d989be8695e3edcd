"""A limit on how often something may happen."""

from dataclasses import dataclass


@dataclass(slots=True)
class RateLimit:
    """Allows a burst, and then so many a second.

    >>> limit = RateLimit(burst=2, per_second=0.5)
    >>> limit.spend(now=0), limit.spend(now=0), limit.wait(now=0), limit.wait(now=2)
    (None, None, 2.0, 0.0)
    """

    burst: int
    per_second: float
    _rested: float = 0.0
    """When the whole burst will be allowed again."""

    def wait(self, now: float) -> float:
        """The seconds until one more is allowed."""
        return max(0.0, self._rested - now - (self.burst - 1) / self.per_second)

    def spend(self, now: float) -> None:
        """Count one."""
        self._rested = max(self._rested, now) + 1 / self.per_second
