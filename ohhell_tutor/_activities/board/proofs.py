"""Prove as much about a position as one click has time for. What is not proved stays unknown."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from ..._engine.cards import Choice
from ..._engine.errors import SearchLimitError
from ..._engine.position import Position, after_choice
from ..._puzzles.puzzle import Puzzle, aim_of
from ..._puzzles.referee import Verdict, referee_for
from ..._solver.aims import Aim, is_forced
from ..._solver.answers import can_keep, runs_of_equals
from ..._solver.question import tricks_left
from ..._solver.searches import current_search, search_budget

_SHARES = {"kernel": 3_000_000, "plain": 60_000}
_FIRST_LAP = 1_000

_Key = TypeVar("_Key")


def share() -> int:
    """The cards that one job may try. A click has up to three jobs."""
    return _SHARES[current_search().NAME]


@dataclass(frozen=True, slots=True)
class Proofs:
    """What is known of one position. None is an answer that the solver did not reach."""

    choices: Mapping[Choice, bool | None] = field(default_factory=dict)
    """Whether each legal bid or card keeps the mover's aim forced."""
    totals: Mapping[tuple[int, int], bool | None] = field(default_factory=dict)
    """Whether a seat can force a total, by seat and total."""

    @property
    def complete(self) -> bool:
        """Has every question been answered?"""
        return None not in (*self.choices.values(), *self.totals.values())

    def choices_that(self, answer: bool | None) -> list[Choice]:
        """The bids or cards that work, or fail, or are unknown."""
        return [choice for choice, found in self.choices.items() if found is answer]

    def totals_that(self, seat: int, answer: bool | None) -> list[int]:
        """The totals that a seat can force, or cannot, or that are unknown."""
        found = self.totals.items()
        return [total for (owner, total), each in found if owner == seat and each is answer]


def prove(now: Position, aim: Aim, known: Proofs) -> Proofs:
    """Judge the mover's choices and every seat's totals, going on from what is `known`."""
    questions = {
        (seat, total): partial(can_keep, now, [seat], [seat], total, total)
        for seat, won in enumerate(now.tricks_won)
        for total in range(won, won + tricks_left(now) + 1)
    }
    with search_budget(share()):
        totals = _answers(questions, {**known.totals, **_out_of_reach(now, known)})
    choices = dict(known.choices)
    # The choices and the mover's totals answer one another, so neither is unknown beside the other.
    asked = {bid: (aim.seat, bid) for bid in now.legal_bids}
    for bid, total in asked.items():
        if choices.get(bid) is None:
            choices[bid] = totals.get(total, False)
    own = (aim.seat, now.bids[aim.seat]) if now.legal_cards and aim.target is None else None
    if own in totals and totals[own] is False:
        choices = dict.fromkeys(now.legal_cards, False)
    choices = prove_choices(now, aim, choices)
    totals |= {total: choices[bid] for bid, total in asked.items() if total in totals}
    if own in totals and (any(choices.values()) or None not in choices.values()):
        totals[own] = any(choices.values())
    return Proofs(choices, totals)


def prove_choices(
    now: Position, aim: Aim, known: Mapping[Choice, bool | None]
) -> dict[Choice, bool | None]:
    """Say of each legal bid or card whether it keeps the aim forced."""
    runs: list[tuple[Choice, ...]] = [(bid,) for bid in now.legal_bids]
    runs += runs_of_equals(now)
    questions = {run[0]: partial(is_forced, after_choice(now, run[0]), aim) for run in runs}
    answers = _answers(questions, known)
    return {choice: answers[run[0]] for run in runs for choice in run}


def explained(
    puzzle: Puzzle, choice: Choice, end: Position | None
) -> tuple[bool | None, Verdict | None]:
    """Whether a choice works and why, as far as is proved. If it works, tell the line to `end`."""
    works = verdict = None
    with suppress(SearchLimitError), search_budget(share()):
        works = is_forced(after_choice(puzzle.position, choice), aim_of(puzzle))
        verdict = referee_for(puzzle).judge(puzzle.position, choice, end if works else None)
    return works, verdict


def _out_of_reach(now: Position, known: Proofs) -> dict[tuple[int, int], bool]:
    """Rule out each seat's highest and lowest totals, which takes little work, on half a share."""
    found = {}
    for seat, won in enumerate(now.tricks_won):
        totals = range(won, won + tricks_left(now) + 1)
        for upwards in (True, False):
            with suppress(SearchLimitError), search_budget(share() // (4 * now.players)):
                for total in totals if upwards else reversed(totals):
                    low, high = (0, total) if upwards else (total, now.cards)
                    is_out = known.totals.get((seat, total)) is False
                    if not is_out and can_keep(now, [seat], [seat], low, high):
                        break
                    found[seat, total] = False
    return found


def _answers(
    questions: Mapping[_Key, Callable[[], bool]], known: Mapping[_Key, bool | None]
) -> dict[_Key, bool | None]:
    # The questions take turns on growing laps, so that a hard one cannot starve the easy ones.
    answers = {key: known.get(key) for key in questions}
    lap = _FIRST_LAP
    with search_budget(share()) as budget:
        while budget.left > 0 and (waiting := [key for key in answers if answers[key] is None]):
            for key in waiting:
                with suppress(SearchLimitError), search_budget(lap):
                    answers[key] = questions[key]()
            lap *= 4
    return answers
