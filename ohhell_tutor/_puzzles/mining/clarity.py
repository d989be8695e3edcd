"""Tell a puzzle that one idea explains from one that is merely deep."""

from ..._coach.explanation import reasoned
from ..._coach.proof.card_facts import choices
from ..._engine.position import Position
from ..._solver.aims import Aim

_MOST_CLAUSES = 4


def is_clear(now: Position, aim: Aim) -> bool:
    """Does every first choice have an idea, told in a few clauses, that could be foreseen?"""
    for choice in now.legal_bids or choices(now):
        story, reason = reasoned(now, choice, aim)
        is_short = len(reason.why) + len(reason.remedy) <= _MOST_CLAUSES
        if not (reason.idea and is_short and (now.is_bidding or story.is_plain)):
            return False
    return True
