"""Say which bid or card told most about a rival's hand."""

from ..._text.words import listed
from ..holdings import Shift
from ..voice import Voice
from . import say


@say.register
def _shift(clause: Shift, voice: Voice) -> str:
    choice, suits = clause.choice, [suit.plural for suit in clause.lacking]
    deed = f"{voice.whose(clause.seat)} {f'bid of {choice}' if isinstance(choice, int) else choice}"
    hint = f"{'more' if clause.more else 'fewer'} {'trumps' if clause.trump else 'top cards'}"
    if not suits:
        return f"{deed} points to {hint}"
    shown = f"{deed} showed that they have no {listed(suits, 'or')}"
    return shown if clause.trump in clause.lacking else f"{shown}, and points to {hint}"
