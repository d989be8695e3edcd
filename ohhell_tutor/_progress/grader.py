"""Grade the kept rounds a small step at a time, and find the mistakes that come back as puzzles."""

from collections.abc import Iterator
from dataclasses import replace

from .._coach.advice import advise
from .._coach.gaps import GradedRound, gap_at, steps_to_grade
from .._coach.review import moments_of
from .._engine.cards import Choice
from .._engine.heavy import heavy
from .._puzzles.formats.puzzle_links import to_link
from .record import GRADES, Attempt, Record
from .rounds import STAND_IN, Grades, KeptRound, Played, grades_entry, rounds_of


class Grader:
    """One profile's work in hand. A step weighs one decision, and a reload loses one round's."""

    def __init__(self) -> None:
        self._id = ""
        self._steps: Iterator[Attempt | None] = iter(())
        self._unreadable: set[str] = set()

    def step(self, record: Record, time: float) -> list[Attempt]:
        """Go on with the round in hand, or else begin the newest. Give what is to be stored."""
        if not (waiting := self.waiting(record)):
            return []
        id, self._id = self._id, ""  # A step that is interrupted begins its round again.
        if id not in waiting:
            id, kept = next(iter(waiting.items()))
            if not (played := kept.played):
                self._unreadable.add(id)
                return []
            self._steps = _steps(kept, played)
        entry, self._id = next(self._steps), id
        if entry and entry.kind == GRADES:
            self._id, self._steps = "", iter(())
        return [entry._replace(time=time)] if entry else []

    def waiting(self, record: Record) -> dict[str, KeptRound]:
        """The rounds that are still to be graded, by id, newest first."""
        ungraded = rounds_of(record).ungraded
        return {each.entry.id: each for each in ungraded if each.entry.id not in self._unreadable}


def _steps(kept: KeptRound, played: Played) -> Iterator[Attempt | None]:
    """The grades come last, so a round that has them has been searched for mistakes too."""
    from .._puzzles.mining.hidden_puzzle import posed_mistake  # Loads numpy.

    finished, seat, gaps = played.finished, played.seat, []
    moments = moments_of(finished)
    choices: tuple[Choice, ...] = (*finished.bids, *(play.card for play in finished.plays))
    yield None
    for step in steps_to_grade(finished, seat):
        gaps.append(gap := heavy(gap_at, finished, step))
        yield None
        if gap.points > 0 and finished.cards > 1 and STAND_IN not in kept.notes:
            if puzzle := heavy(posed_mistake, moments[step - 1], choices[step - 1]):
                link = to_link(replace(puzzle, title="From one of your games"))
                facts = (f"{kept.entry.id}-{step}", 0, "puzzle", puzzle.id, "game", "missed")
                yield Attempt(*facts, kept.entry.choices[step - 1 : step], deal=link)
            else:
                yield None
    worth = round(advise(moments[seat].view(seat))[0].points, 2)
    yield grades_entry(kept.entry.id, Grades(worth, GradedRound.of(finished, gaps)), 0)
