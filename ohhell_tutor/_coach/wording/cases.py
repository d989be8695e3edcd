"""A strategy's cases as "if… if…". Each is true of every turn that it covers."""

from ..._engine.cards import Card
from ..._engine.position import Position
from ..._engine.round import Round
from ..._solver.question import tricks_left
from ..._text.words import listed
from ..proof.card_facts import Deed, beaters, bound_to_ruff, deed_of, fate_of
from ..proof.contest import contest_of
from ..proof.strategy import Case, RivalCard, Strategy, Turn
from ..voice import Voice

NO_FULL_PLAN = "there are too many replies for a full plan"

DEEDS: dict[Deed, str] = {
    "cash": "cash the {}",
    "lead": "lead the {}",
    "give up": "get off lead with the {}",
    "win": "win with the {}",
    "play": "play the {}",
    "ruff": "ruff with the {}",
    "duck": "duck with the {}",
    "under-ruff": "under-ruff with the {}",
    "throw": "throw the {}",
}


def deed_told(position: Position, card: Card) -> str:
    """Tell the mover to play this card, in the words for what it does in this trick."""
    deed = deed_of(position, card)
    return DEEDS["lead" if deed == "give up" else deed].format(card)


def must_beat(position: Position, card: Card, voice: Voice, seat: int) -> str:
    """Say that this seat has to beat the mover's card, and name the rule if that is why."""
    return f"{voice.who(seat)} must {'trump' if seat in bound_to_ruff(position, card) else 'beat'}"


def _any_card(now: Round) -> str:
    is_strict = now.rules.must_trump or now.rules.trump_lead != "free"
    return f"any {'legal ' * is_strict}card will do"


def case_told(strategy: Strategy, case: Case, voice: Voice) -> str:
    """The condition, and what to do then."""
    if case.card is None and not (case.given or case.unless):
        if strategy.is_settled or strategy.start.is_over or case.turns[0].position.is_over:
            return "nothing can go wrong now"
        opening = "otherwise" if len(strategy.cases) > 1 else "at the next turn"
        return f"{opening}, {_any_card(strategy.start)}"
    condition = _condition(strategy, case, voice)
    return f"{condition}{',' if ' ' in condition else ''} {_answer(strategy, case, voice)}"


def _condition(strategy: Strategy, case: Case, voice: Voice) -> str:
    """What the others do to bring this case about."""
    seat, first = strategy.aim.seat, case.turns[0]
    if len(case.given) > 1:
        cards = listed(reply.run[0] for reply in case.given)
        return f"if {voice.others_do(seat, 'play')} the {cards}"
    everywhere = [turn for each in strategy.cases for turn in each.turns]
    alike = [turn for turn in everywhere if _role(strategy, turn) == _role(strategy, first)]
    is_in_doubt = len(alike) < len(everywhere)
    parts, is_lead = [], False
    if first.led is None:
        parts = [f"the {strategy.choice} wins"] if is_in_doubt else []
    else:
        leaders = {turn.taker or 0 for turn in case.turns}
        leader = leaders.pop() if len(leaders) == 1 else None
        who = "another player" if leader is None else voice.who(leader)
        wins, leads = (
            f"{v}s" if leader is None else voice.verb(leader, v) for v in ("win", "lead")
        )
        suits = sorted({turn.led.singular for turn in case.turns if turn.led})
        is_any = len(suits) > 1 and len(suits) == len({turn.led for turn in alike})
        lead = f"{leads} a {listed(suits, 'or')}"
        if is_lead := any(
            r.seat == leader and first.position.trick[0] in r.run for r in case.given
        ):
            lead = f"{leads} the {listed(case.given[0].run, 'or')}"
        if is_in_doubt:
            parts = [f"{who} {wins}" if is_any else f"{who} {wins} and {lead}"]
        elif is_any and not (case.given or case.unless):
            return "whatever is led"
        else:
            parts = [f"a {listed(suits, 'or')} is led" if leader is None else f"{who} {lead}"]
    parts += [_played(reply, voice) for reply in case.given if not is_lead]
    if parts and _are_leads(case, everywhere):
        others = listed((card for reply in case.unless for card in reply.run), "or")
        return f"if {' and '.join(parts)} other than the {others}"
    condition = f"if {' and '.join(parts)}" if parts else ""
    if case.unless:
        unless = f"unless {listed((_played(reply, voice) for reply in case.unless), 'or')}"
        return f"{condition}, {unless}" if condition else unless
    return condition or ("then" if first.taker == seat else "first")


def _are_leads(case: Case, everywhere: list[Turn]) -> bool:
    """Is each of this case's exceptions a lead of its suit, wherever it is played?"""
    return bool(case.unless) and all(
        turn.led is case.turns[0].led and turn.position.trick[:1] == reply.run[:1]
        for reply in case.unless
        for turn in everywhere
        if reply in turn.replies
    )


def _role(strategy: Strategy, turn: Turn) -> tuple[bool, bool]:
    return turn.taker == strategy.aim.seat, turn.taker == strategy.aim.bidder


def _played(reply: RivalCard, voice: Voice) -> str:
    return f"{voice.does(reply.seat, 'play')} the {listed(reply.run, 'or')}"


def _answer(strategy: Strategy, case: Case, voice: Voice) -> str:
    if (card := case.card) is None:
        return _any_card(strategy.start)
    deeds = {deed_of(turn.position, card) for turn in case.turns}
    deed = deeds.pop() if len(deeds) == 1 else "play" if case.turns[0].led else "lead"
    told, first = DEEDS[deed].format(card), case.turns[0].position
    fates = {fate_of(turn.position, card) for turn in case.turns}
    left = tricks_left(first) - 1
    if strategy.aim.target is not None or not left:
        return told
    need = contest_of(first, strategy.aim).need(first)
    if need > left or (fates == {"loses"} and need == left):
        return f"{told} and win the rest"
    if deed == "give up" and (takers := _takers(case)):
        said = (must_beat(turn.position, card, voice, takers[0]) for turn in case.turns)
        return f"{told}, which {min(said)}"  # "Beat", unless it is "trump" at every turn.
    return f"{told} and lose the rest" if fates == {"wins"} and need == 1 else told


def _takers(case: Case) -> list[int]:
    """Who must beat the case's card at every one of its turns, in order of play."""
    assert case.card
    first, *rest = (beaters(turn.position, case.card)[0] for turn in case.turns)
    return [seat for seat in first if all(seat in others for others in rest)]
