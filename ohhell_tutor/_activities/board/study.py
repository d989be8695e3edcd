"""A deal, a line of play through it, and what is proved at one moment of that line."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field, replace

from ..._coach.explanation import Line
from ..._coach.proof.strategy import later_bids, strategy_for
from ..._engine.cards import Choice
from ..._engine.errors import SearchLimitError
from ..._engine.heavy import heavy
from ..._engine.position import Position, after_choice, before_play, moments_up_to, mover
from ..._puzzles.formats.deals import Deal
from ..._puzzles.puzzle import Puzzle, face_up, make_puzzle
from ..._puzzles.referee import Verdict, along
from ..._scene.scene import Click, choice_in
from ..._solver.aims import Aim, best_try, is_forced
from ..._solver.searches import search_budget
from ..move_list import step_after
from ..narration import last_choice
from ..replay import Move
from .proofs import Proofs, explained, prove, share

_FEW_CARDS = 16
"""With no more than these left, a proof is too quick to be worth a place in a room's queue."""


@dataclass(frozen=True, slots=True)
class Study:
    """Begin with `Study.start` or `Study.of`."""

    opening: Puzzle
    """The position as it was set up, with its names, title, note and target."""
    given: tuple[Position, ...]
    """The line that it came with."""
    line: tuple[Position, ...]
    """Every moment from before the first bid. Those after `place` have been taken back."""
    place: int
    proofs: Proofs = field(default_factory=Proofs)
    worked: bool | None = None
    """Whether the last bid or card kept its player's aim forced, if that is known."""
    verdict: Verdict | None = None
    own_seat: int = 0
    """Whose review comes first."""
    best: tuple[Position, ...] = ()
    """The best play that was last followed. Along it, a reason tells of that same line."""
    compared: Move | None = None
    """The choice whose two lines are being compared, until another is made."""

    @classmethod
    def start(cls, puzzle: Puzzle, end: Position | None = None) -> Study:
        """Open on a puzzle's position, with the way forward to `end` if there is one."""
        puzzle = face_up(puzzle)
        line = moments_up_to(end or puzzle.position)
        return cls(puzzle, line, line, 0)._at(line, line.index(puzzle.position))

    @classmethod
    def of(cls, deal: Deal) -> Study:
        """Open on a deal or, if the round is over, on its first lead."""
        now, names, title, note, seat = deal
        first = before_play(now) if now.is_over else now
        puzzle = make_puzzle(first, names=names, title=title, note=note)
        return replace(cls.start(puzzle, now), own_seat=seat or 0)

    @property
    def now(self) -> Position:
        """The position on the table."""
        return self.line[self.place]

    @property
    def moved(self) -> bool:
        """Is the table or the line other than it was set up?"""
        return self.now != self.opening.position or self.line != self.given

    @property
    def best_play(self) -> tuple[Choice, ...]:
        """What best play may begin with: a choice that works, or any once all are known to fail."""
        good, bad, unknown = map(self.proofs.choices_that, (True, False, None))
        return tuple(good if good or unknown else bad)

    @property
    def asides(self) -> tuple[Line, ...]:
        """The lines that the explanation tells of, each from the moment before this one."""
        return self.verdict.lines if self.verdict and not self.now.is_over else ()

    @property
    def move(self) -> Move | None:
        """The last choice, if its reason is known."""
        if self.verdict is None:
            return None
        return Move(self.line[self.place - 1], last_choice(self.now), self.verdict)

    def aim_at(self, moment: Position) -> Aim:
        """Everyone plays for their own bid, except a learner who was given a target."""
        seat = mover(moment)
        breaking = seat == self.opening.learner and not moment.is_bidding
        return Aim(seat, self.opening.target if breaking else None)

    def after(self, click: Click) -> Study:
        """Play on, or move along the line."""
        if (place := step_after(self.line, self.place, click)) is not None:
            return self._at(self.line, place)
        if click.action == "parting" and (move := self.compared or self.move):
            return self._parted(move, click)
        return replace(self, compared=None)._changed(click) or self

    def _changed(self, click: Click) -> Study | None:
        match click.action:
            case "bid" | "play":
                return self._choose(choice_in(click))
            case "reset" if self.moved:
                return self._at(self.given, self.given.index(self.opening.position))
            case "best" if self.best_play:
                best = heavy(self._best)
                line = (*self.line[: self.place], *best)
                return replace(self, best=best)._at(line, self.place + 1)
            case "aside" if click.value in range(len(self.asides)):
                return self._follow(self.asides[int(click.value)])
            case "deeper" if not self.proofs.complete:
                return self._at(self.line, self.place, self.proofs)
        return None

    def _parted(self, move: Move, click: Click) -> Study:
        """Make one of a choice's two lines the way forward, and go to the trick where they part."""
        if (found := move.parting(click)) is None:
            return self
        (parting, line), start = found, self.line.index(move.before)
        moments = (*self.line[:start], *along(move.before, line.choices))
        return replace(self, compared=move)._at(moments, start + parting.step)

    def _choose(self, choice: Choice) -> Study:
        then, place = after_choice(self.now, choice), self.place + 1
        follows = self.line[place : place + 1] == (then,)
        return self._at(self.line if follows else (*self.line[:place], then), place)

    def _best(self) -> tuple[Position, ...]:
        """Play on as far as is proved, each for their own aim. The reason's line breaks ties."""
        if self.now in self.best[:-1] and self.best[-1].is_over:
            return self.best[self.best.index(self.now) :]
        told = self.verdict.line[1:] if self.verdict else ()
        named = dict(zip(along(self.now, told), told, strict=False))
        moments = [self.now]
        with suppress(SearchLimitError), search_budget(share()):
            while not (now := moments[-1]).is_over:
                choice = _best_choice(now, self.aim_at(now), named.get(now))
                moments.append(after_choice(now, choice))
        return tuple(moments) if moments[1:] else along(self.now, self.best_play[:1])

    def _follow(self, aside: Line) -> Study:
        """Make this line the way forward, and go to the choice that sets it apart."""
        rest = along(self.line[self.place - 1], aside.choices)
        apart = aside.choices.index(aside.branch) if aside.branch else int(rest[1] == self.now)
        return self._at((*self.line[: self.place - 1], *rest), self.place + apart)

    def _at(self, line: tuple[Position, ...], place: int, known: Proofs | None = None) -> Study:
        if sum(map(len, line[place].hands)) <= _FEW_CARDS:
            return self._proved(line, place, known)
        return heavy(self._proved, line, place, known)

    def _proved(self, line: tuple[Position, ...], place: int, known: Proofs | None) -> Study:
        now, proofs = line[place], known or Proofs()
        worked = verdict = total = None
        if place:
            before = line[place - 1]
            asked = make_puzzle(before, target=self.aim_at(before).target, names=self.opening.names)
            is_best = before in self.best and now in self.best and self.best[-1].is_over
            end = self.best[-1] if is_best and asked.target is None else None
            worked, verdict = explained(asked, last_choice(now), end)
            if worked is None and before == self.now:
                worked = self.proofs.choices.get(last_choice(now))
            if asked.target is None:  # The verdict and its player's total are one question.
                total = (asked.learner, now.bids[asked.learner])
        if not now.is_over:
            if total and worked is not None:
                proofs = replace(proofs, totals={**proofs.totals, total: worked})
            proofs = prove(now, self.aim_at(now), proofs)
            worked = proofs.totals.get(total, False) if total else worked
        return replace(self, line=line, place=place, proofs=proofs, worked=worked, verdict=verdict)


def _best_choice(now: Position, aim: Aim, named: Choice | None) -> Choice:
    """The choice that is named, unless it fails and another works."""
    if named is not None and is_forced(after_choice(now, named), aim):
        return named
    if now.is_bidding:
        strategy = strategy_for(now, aim)
        return strategy.choice if strategy else later_bids(now)[0]
    return best_try(now, aim) if named is None or is_forced(now, aim) else named
