"""Tell a puzzle that one idea explains from one that is merely deep."""

from ..._coach.explanation import reasoned
from ..._coach.proof.card_facts import choices
from ..._engine.position import Position
from ..._solver.aims import Aim
from .decisions import Decision

_MOST_CLAUSES = 4


def is_clear(now: Position, aim: Aim, *, is_hard: bool = False) -> bool:
    """Does every first choice have an idea, told in a few clauses, that could be foreseen?

    A hard puzzle is asked only of right and tempting choices, and what tempts may fail far off.
    """
    first = Decision(now, aim)
    for choice in dict.fromkeys(first.likely if is_hard else now.legal_bids or choices(now)):
        story, reason = reasoned(now, choice, aim)
        is_short = len(reason.why) + len(reason.remedy) <= _MOST_CLAUSES
        may_be_far = now.is_bidding or (is_hard and choice not in first.right)
        if not (reason.idea and is_short and (may_be_far or story.is_plain)):
            return False
    return True
