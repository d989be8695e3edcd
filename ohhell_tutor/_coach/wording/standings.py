"""Speak of the scoreboard, and of a rival's bid to spoil."""

from ..._engine.cards import Card, Choice
from ..._engine.scoring import whole_if_possible
from ..._engine.view import rounds_left
from ..estimate.motives import Means, Purpose, Situation, any_miss, is_lost_in
from ..voice import Voice
from . import say


@say.register
def _situation(clause: Situation, voice: Voice) -> str:
    view, rival = clause.view, clause.motive.rival
    parts = [f"{voice.whose(view.seat)} bid is lost"] * is_lost_in(view)
    if view.totals:
        lead = whole_if_possible(view.totals[view.seat] - view.totals[rival])
        place = f"{abs(lead)} {'ahead of' if lead > 0 else 'behind'}" if lead else "level with"
        parts += [f"{voice.does(view.seat, 'are')} {place} {voice.who(rival)}, {rounds_left(view)}"]
    elif (score := any_miss(view)) is not None:
        parts.append(f"every miss scores {score}")
    return ", and ".join(parts)


@say.register
def _purpose(clause: Purpose, voice: Voice) -> str:
    (rival, way), worse = clause.motive, _name(clause.worse)
    if clause.motive.spoils:
        who = voice.who(rival)
        how = f"give {who} a trick too many" if way.startswith("over") else f"keep {who} short"
        return f"so spoil {voice.whose(rival)} bid: try to {how}"
    if way in ("reach", "cross"):
        return f"after {worse}, even making the bid is too often not enough"
    return {
        "safe": "making the bid now matters more than the average score",
        "cushion": f"after {worse}, a miss too often loses the game",
        "level": f"{worse} scores less than {_name(clause.better)}",
    }[way]


@say.register
def _means(clause: Means, voice: Voice) -> str:
    (rival, way), better, worse = clause.motive, clause.better, clause.worse
    if better == worse:
        return f"no card here clearly costs {voice.others(clause.view.seat)} more than another"
    if way == "level":
        return "but it wins the game about as often"
    first = f"{voice.does(clause.view.seat, 'come')} first more often"
    fails = f"{voice.whose(rival)} bid fails more often"
    why = {
        "safe": "the bid is then made more often",
        "reach": f"when that works, {first}",
        "cross": f"when that works, {fails}",
        "cushion": f"even when that fails, {first}",
        "over-now": f"{voice.does(rival, 'are')} then likelier to win this trick",
        "under-now": f"{voice.does(rival, 'are')} then less likely to win this trick",
        "over-later": f"that keeps the {worse}, to lose a later trick",
        "under-later": f"that keeps the {worse}, to win a later trick",
    }.get(way, f"{fails} than after {_name(worse)}")
    return f"{'play the' if isinstance(better, Card) else 'bid'} {better}: {why}"


def _name(choice: Choice) -> str:
    return f"the {choice}" if isinstance(choice, Card) else f"a bid of {choice}"
