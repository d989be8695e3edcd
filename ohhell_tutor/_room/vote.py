"""A class vote: one question, a choice from each device, and the answer once it is revealed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from .._engine.cards import Choice
from .._engine.errors import OhHellError, SearchLimitError
from .._engine.position import after_choice
from .._puzzles.puzzle import Puzzle, bare
from .._puzzles.referee import Verdict, referee_for
from .._solver.searches import search_budget


@dataclass(frozen=True, slots=True)
class Vote:
    """Begin with `Vote.on`."""

    number: int
    puzzle: Puzzle
    """Without its title, themes or note, which may tell the answer."""
    right: tuple[Choice, ...]
    ballots: Mapping[str, Choice] = field(default_factory=dict)
    """By each device's token."""
    verdicts: Mapping[Choice, Verdict] | None = None
    """On every choice that was made or is right. None until the teacher reveals them."""

    @classmethod
    def on(cls, puzzle: Puzzle, number: int) -> Vote:
        """Ask for a puzzle's first choice."""
        try:
            with search_budget():
                right = puzzle.right
        except SearchLimitError:
            raise OhHellError("This deal is too big to prove. Try one with fewer cards.") from None
        if not right:
            raise OhHellError("Against best play every choice here fails, so there is no answer.")
        return cls(number, bare(puzzle), right)

    @property
    def is_open(self) -> bool:
        """Whether the answer is still secret, and a learner may choose."""
        return self.verdicts is None

    @property
    def counts(self) -> dict[Choice, int]:
        """Every legal choice with its votes, the most popular first."""
        now, counts = self.puzzle.position, Counter(self.ballots.values())
        legal: tuple[Choice, ...] = now.legal_bids or now.legal_cards
        return {choice: counts[choice] for choice in sorted(legal, key=lambda each: -counts[each])}

    def casting(self, number: int, token: str, choice: Choice) -> Vote:
        """Note a device's choice in place of any earlier one, if this is still that question."""
        if not self.is_open or number != self.number:
            return self
        after_choice(self.puzzle.position, choice)  # It says why a choice is not legal.
        return replace(self, ballots={**self.ballots, token: choice})

    def revealed(self) -> Vote:
        """Close the vote, and explain each choice once for the whole class."""
        referee, now = referee_for(self.puzzle), self.puzzle.position
        choices = {*self.ballots.values(), *self.right}
        return replace(self, verdicts={choice: referee.judge(now, choice) for choice in choices})
