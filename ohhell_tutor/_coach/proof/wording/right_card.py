"""The right card and its purpose, and then a strategy's cases as "if… if…".

An idea's sentence says only what its test proves. A case's is true of every turn that it covers.
"""

from ...._engine.cards import Card
from ...._engine.position import Position, mover
from ...._engine.round import winning_play
from ...._solver.question import tricks_left
from ...._text.words import listed
from ...voice import Voice, number
from ..card_facts import (
    Deed,
    beaters,
    deed_of,
    drawn_by,
    fate_of,
    goes_ahead,
    possible_winners,
    rivals_of,
    sure_trumps,
    table,
)
from ..contest import contest_of
from ..defeat import Defeat
from ..strategy import Case, RivalCard, Strategy, Turn
from ..themes import Idea, breaking, following, leading
from ..themes.options import Test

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

ADVICE: dict[Test, str] = {
    following.ruff_a_wanted_trick: "{deed} now, before {spoiled}",
    following.ruff_before_it_is_forced: (
        "{deed} now, while the trick is wanted, so that it cannot be forced to win later"
    ),
    following.discard_a_winner: (
        "throw the {right} now, while it cannot win: later, no {suit} could beat it"
    ),
    following.keep_the_exit_card: (
        "{deed}, and keep the {wrong}, lower than any of theirs, to get off lead after winning"
    ),
    following.shed_instead_of_ruffing: (
        "throw the {right} now, while it cannot win, and leave the {wrong} for later"
    ),
    following.refuse_an_early_ruff: "{deed} and let this trick go: {later}",
    following.refuse_for_now: (
        "{deed} and stay off lead, keeping the {wrong} until the count is clearer"
    ),
    following.save_the_trump: "{deed}, and save the {wrong} to win a later trick",
    following.duck_an_early_trick: "{deed} and let this trick go: {later}",
    following.duck_for_now: (
        "{deed} and stay off lead, keeping the {wrong} until the count is clearer"
    ),
    following.duck_to_save_a_winner: "{deed}, and save the {wrong} to win a later trick",
    following.make_a_void: (
        "throw the {right}, {your} last {suit}, to be free to {use} when {suit}s are led"
    ),
    following.win_cheaply: (
        "win with the {right}, which is high enough, and keep the {wrong} to win another trick"
    ),
    following.win_high: ("spend the {right} on this trick, and keep the {wrong}, which {beatable}"),
    following.under_ruff: "drop the {right} under {ahead}: this is the chance to lose a trump",
    following.shed_under: (
        "drop the {right} now, under {ahead}, and keep the {wrong}, which is easier to lose"
    ),
    following.take_it_now: "{deed} now, before {spoiled}",
    following.shed_the_danger: "{deed} now, while {loses}{can_wait}",
    following.keep_a_guard: (
        "{deed}, and keep the {wrong} to play under a high {wrong_suit}, so that the {guarded} "
        "survives"
    ),
    following.keep_a_winner: "{deed}, and save the {wrong}{as_top} to win a later trick",
    following.keep_a_low_card: "{deed}, and save the {wrong} to lose a later trick",
    following.lose_this_trick: "{deed}, since {loses}",
    leading.cash_then_get_out: (
        "cash the {right} first, while {safe}{you} can still get off lead with the {wrong}"
    ),
    leading.lose_a_trump: (
        "lead the {right} now, while {loses}: a trump that is kept can be forced to win"
    ),
    leading.lose_first_win_last: (
        "lead the {right} first, while {loses}, and let the {wrong} win later"
    ),
    leading.draw_trumps: (
        "lead the {right} first to draw {trumps}, before the {wrong} can be ruffed"
    ),
    leading.throw_in: (
        "lead the {right}, which {taker} must win, and so keep {other_taker} off lead"
    ),
    leading.from_the_top: "cash the {right} first{draws}, to clear the way for the {wrong}",
    leading.cash_before_the_throw_in: (
        "cash the {right} now, while {you} can still get off lead afterwards"
    ),
    leading.cash_while_you_can: (
        "cash the {right} now, while {you} can lead it and nobody can beat it"
    ),
    leading.establish_a_suit: (
        "lead the {right} to {attack}, and set up the {partner} as a winner"
    ),
    leading.promote_a_trump: ("lead the {right} to {attack}, and set up the {partner} as a winner"),
    leading.force_a_ruff: (
        "lead the {right}: either it wins, or {ruffers} must spend a trump on it, which builds up "
        "{your} {top_trump}"
    ),
    leading.settle_it_first: (
        "lead the {right} first, so that {choosers} must choose whether to beat it while {you} can "
        "still adjust"
    ),
    leading.lead_the_danger: "lead the {right} now, while {loses}, before it can be forced to win",
    breaking.force_a_trick: "{deed}, which leaves {rival} no way to lose this trick",
    breaking.steal_a_trick: "{deed}, to deny {rival} this trick: no later one makes up for it",
    breaking.pull_their_trump: "lead the {right}, to pull a trump from {rival} before it can win",
    breaking.strip_an_exit: (
        "lead the {right} first, to draw {exit}, which {rival} could later lose a trick with"
    ),
    breaking.feed_a_trick: "{deed}, to {feed}",
    breaking.knock_out_a_winner: ("lead the {right}, to force out {winner} while it can be beaten"),
    breaking.unblock: (
        "{deed} now, so that it cannot win a trick that {rival} could be made to take"
    ),
    breaking.keep_a_stopper: "{deed}, and save the {wrong} to win a trick that {rival} needs",
    breaking.keep_an_underlead: (
        "{deed}, and save the {wrong}, so that {rival} can be left to win"
    ),
}


def deed_told(position: Position, card: Card) -> str:
    """Tell the mover to play this card, in the words for what it does in this trick."""
    deed = deed_of(position, card)
    return DEEDS["lead" if deed == "give up" else deed].format(card)


def advice_told(position: Position, idea: Idea, rival: int, defeat: Defeat, voice: Voice) -> str:
    """The right card, and what it does that the wrong one does not."""
    seat, right, wrong = mover(position), idea.right, idea.wrong
    hand, takers = position.hands[seat], possible_winners(position, right)
    partner = max((c for c in hand if c.suit is right.suit and c != right), default=right)
    must, may = beaters(position, right)
    ahead = voice.owned(winning_play(table(position), position.trump)) if position.trick else ""
    drawn = listed(voice.owned(play) for play in drawn_by(position, right, wrong))
    higher = [card for card in rivals_of(position, seat, right) if card > partner]
    named = listed(higher) if len(higher) < 5 else f"higher {right.suit.singular}s"
    bare = {play.card for play in drawn_by(position, right, partner)}
    sure, later = sure_trumps(position, seat), "winning it puts {} on lead too soon"
    if wrong in sure:
        later = f"the {wrong} will win later anyway"
    elif len(sure) >= position.bids[seat] - position.tricks_won[seat]:
        later = "there is no room for it"
    is_beaten = must and goes_ahead(position, right)
    use = "ruff" if any(card.suit is position.trump for card in hand) else "discard"
    if dangers := [card for card in defeat.winners if card != right and defeat.side == "over"]:
        use = f"drop the {dangers[0]}" if len(dangers) == 1 else "drop a high card"
    is_top = bool(position.trick) and all(c < wrong for c in rivals_of(position, seat, wrong))
    exits = [card for card in position.hands[rival] if card.suit is right.suit]
    feed = f"give {voice.who(rival)} a trick that is not wanted"
    if defeat.is_stuck and not defeat.decided:
        feed = f"put {voice.who(rival)} on lead, with no way to get off it"
    covers = [card for card in rivals_of(position, seat, wrong) if card > wrong]
    return ADVICE[idea.test].format(
        deed=deed_told(position, right),
        right=right,
        wrong=wrong,
        suit=right.suit.singular,
        wrong_suit=wrong.suit.singular,
        partner=partner,
        guarded=max(card for card in hand if card.suit is wrong.suit),
        you=voice.who(seat),
        your=voice.whose(seat),
        rival=voice.who(rival),
        winner=f"{voice.whose(rival)} {exits[0] if len(exits) == 1 else right.suit.singular}",
        ahead=ahead,
        beatable=f"can lose to the {listed(covers[:2], 'or')}" if covers else "is easier to lose",
        later=later.format(voice.who(seat)),
        can_wait=_can_wait(position, idea),
        as_top=f", higher than any of their {wrong.suit.singular}s," if is_top else "",
        use=use,
        spoiled=_spoiled(right, defeat),
        feed=feed,
        exit=f"the {exits[0]}" if len(exits) == 1 else f"a {right.suit.singular}",
        safe="" if right in sure else "it is sure to win and ",
        loses=f"{voice.who(must[0])} must beat it" if is_beaten else "it cannot win",
        taker=voice.who(min(takers)),
        other_taker=listed(map(voice.who, sorted(possible_winners(position, wrong) - takers))),
        choosers=voice.who(may[0]) if len(may) == 1 else "the others",
        ruffers=listed(map(voice.who, may), "or"),
        top_trump=max((card for card in hand if card.suit is position.trump), default=right),
        draws=f", dropping {drawn}" if drawn else "",
        trumps=drawn or "trumps",
        attack=f"draw the bare {named}" if set(higher) <= bare else f"attack the {named}",
    )


def _spoiled(card: Card, defeat: Defeat) -> str:
    """What becomes of a card that is not used now."""
    trick = next((trick for trick in defeat.tricks if trick.card == card), None)
    if trick is None or trick.won:
        return "the others can take that chance away"
    if trick.discarded:
        return "they turn to other suits and leave it stranded"
    is_topped = any(other.suit is card.suit and other > card for _, other in trick.trick)
    if trick.was_ruffed and not is_topped:
        return "it can be ruffed"
    return "it can be drawn" if trick.lead.card.suit is trick.after.trump else "it can be beaten"


def _can_wait(position: Position, idea: Idea) -> str:
    """Why a higher card than the one shed is less of a danger, if it has more cards under it."""
    hand, right, wrong = position.hands[mover(position)], idea.right, idea.wrong
    few, many = (sum(c.suit is top.suit and c < top for c in hand) for top in (right, wrong))
    if wrong.suit is right.suit or wrong.rank < right.rank or many <= few:
        return ""
    lower = f"{number(many)} lower {wrong.suit.singular}{'s' if many > 1 else ''}"
    return f": the {wrong} can wait, with {lower} to duck with"


def case_told(strategy: Strategy, case: Case, voice: Voice) -> str:
    """The condition, and what to do then."""
    if case.card is None and not (case.given or case.unless):
        if strategy.is_settled or strategy.start.is_over or case.turns[0].position.is_over:
            return "nothing can go wrong now"
        opening = "otherwise" if len(strategy.cases) > 1 else "at the next turn"
        return f"{opening}, any card will do"
    condition = _condition(strategy, case, voice)
    return f"{condition}{',' if ' ' in condition else ''} {_answer(strategy, case, voice)}"


def _condition(strategy: Strategy, case: Case, voice: Voice) -> str:
    """What the others do to bring this case about."""
    seat, first = strategy.aim.seat, case.turns[0]
    if len(case.given) > 1:
        return f"if the others play the {listed(reply.run[0] for reply in case.given)}"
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
        return "any card will do"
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
        return f"{told}, which {voice.who(takers[0])} must beat"
    return f"{told} and lose the rest" if fates == {"wins"} and need == 1 else told


def _takers(case: Case) -> list[int]:
    """Who must beat the case's card at every one of its turns, in order of play."""
    assert case.card
    first, *rest = (beaters(turn.position, case.card)[0] for turn in case.turns)
    return [seat for seat in first if all(seat in others for others in rest)]
