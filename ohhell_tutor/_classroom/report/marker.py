"""Mark a learner's attempts at one puzzle by replaying them. No stored outcome earns anything.

An attempt holds the opponents' cards too. Any legal reply is accepted, so the marks do not depend
on which one a release would choose.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..._engine.cached import cached_property
from ..._engine.cards import Card, Choice
from ..._engine.errors import OhHellError, SearchLimitError
from ..._engine.notation import parse_number
from ..._engine.position import Position, after_choice
from ..._progress.grades import Grade, grade_of
from ..._progress.record import Attempt
from ..._puzzles.puzzle import Puzzle
from ..._puzzles.referee import referee_for
from ..._solver.answers import runs_of_equals
from ..._solver.searches import search_budget


class Slip(NamedTuple):
    """A wrong card or bid."""

    path: tuple[int, ...]
    """Which run of equals, or which bid, was chosen at each turn. Equal slips share it."""
    before: Position
    choice: Choice
    equals: tuple[Choice, ...]
    """The choice, with any cards that come to the same."""


class Marked(NamedTuple):
    """One learner at one puzzle."""

    grade: Grade
    slips: tuple[Slip, ...]
    is_doubtful: bool
    """Whether some attempt does not replay as it was recorded."""


@dataclass
class Marker:
    """A moment of a puzzle, and the tree of lines played from it. Each is proved only once."""

    puzzle: Puzzle
    now: Position
    path: tuple[int, ...] = ()
    slip: Slip | None = None
    _next: dict[str, Marker] = field(default_factory=dict)

    def mark(self, attempts: Sequence[Attempt]) -> Marked:
        """Grade these attempts, oldest first. Slips count only until the first success."""
        borne_out, slips = [], []
        is_doubtful = was_made = False
        for attempt in attempts:
            with search_budget():
                end = self._end_of(attempt.choices)
                made = end is not None and end._is_made
            is_doubtful |= end is None or (attempt.outcome == "made" and not made)
            if end and end.slip and not was_made:
                slips.append(end.slip)
            was_made |= made
            # Only the learner's file can say that help was taken. The cards say the rest.
            is_help = attempt.outcome in ("shown", "hinted")
            outcome = attempt.outcome if is_help else "made" if made else "missed"
            borne_out.append(attempt._replace(outcome=outcome))
        return Marked(grade_of(borne_out), tuple(slips), is_doubtful)

    def _end_of(self, line: Sequence[str]) -> Marker | None:
        """Follow a line as far as its first slip. None if it breaks the rules."""
        moment = self
        for code in line:
            if code not in moment._next:
                try:
                    moment._next[code] = moment._after(code)
                except SearchLimitError:
                    raise
                except OhHellError:
                    return None
            moment = moment._next[code]
            if moment.slip:
                break
        return moment

    def _after(self, code: str) -> Marker:
        now = self.now
        choice = parse_number(code, "a bid") if now.is_bidding else Card(code)
        then = after_choice(now, choice)
        # With the hands hidden, the layout cannot say which cards are equal.
        is_open = isinstance(choice, Card) and not self.puzzle.view
        legal: Sequence[Choice] = now.legal_bids or now.legal_cards
        runs: Sequence[tuple[Choice, ...]] = runs_of_equals(now) if is_open else [*zip(legal)]
        step = next(n for n, run in enumerate(runs) if choice in run)
        path, is_own = (*self.path, step), now.to_move == self.puzzle.learner
        slip = Slip(path, now, choice, runs[step]) if is_own and choice not in self._right else None
        return Marker(self.puzzle, then, path, slip)

    @cached_property
    def _right(self) -> tuple[Choice, ...]:
        return referee_for(self.puzzle).right(self.now)

    @cached_property
    def _is_made(self) -> bool:
        if self.slip or not self.path:
            return False
        return referee_for(self.puzzle).is_won(self.now)
