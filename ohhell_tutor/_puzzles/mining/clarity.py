"""Tell a puzzle that one idea explains from one that is merely deep."""

from ..._coach.explanation import reasoned
from ..._coach.proof.card_facts import choices
from ..._engine.position import Position
from ..._solver.aims import Aim
from .decisions import Decision

_MOST_CLAUSES = 4


def is_clear(now: Position, aim: Aim, *, is_hard: bool = False) -> bool:
    """Does every first choice have an idea, told in a few clauses, that could be foreseen?

    Few hard puzzles could pass that, so of them only the right and tempting choices are asked.
    """
    first = Decision(now, aim)
    for choice in dict.fromkeys(first.likely if is_hard else now.legal_bids or choices(now)):
        story, reason = reasoned(now, choice, aim)
        is_short = len(reason.why) + len(reason.remedy) <= _MOST_CLAUSES
        if not (reason.idea and is_short and (now.is_bidding or story.is_plain)):
            return False
    return True
