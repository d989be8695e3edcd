"""The count and the trouble, with the hands open. "Must" is for a player with no other way."""

from collections.abc import Iterable

from ..._engine.cards import Card, Choice
from ..._engine.round import winning_play
from ..._solver.question import tricks_left
from ..._text.words import listed
from ..proof.bids import HardToLose, NoTrick, OnlySmallCards, Tally, TrumpLength
from ..proof.card_facts import cards_above, fate_of, must_trump, sure_trumps, table, with_equals
from ..proof.count import Wanted, trump_tricks
from ..proof.fates import Bound, Loss, Win
from ..proof.reasons import Miss, NoChoice, Otherwise, RightChoice, Supposing
from ..proof.story import Story
from ..proof.threats import Dilemma, Escape, NoRoom, NoSlack, Threat
from ..voice import Voice, as_many, number, the, tricks
from . import purposes, say
from .cases import deed_told

__all__ = ["headline", "purposes"]

_MOST_NAMED = 3
_ENDS = {"over": "a trick too many", "under": "a trick short"}


def headline(story: Story, choice: Choice) -> str:
    """The verdict."""
    is_card = isinstance(choice, Card)
    if choice == story.right:
        return f"Yes, the {choice}." if is_card else f"Yes, bid {choice}."
    if story.right is not None:
        return f"Not the {choice}." if is_card else f"Not {choice}."
    if not is_card:
        return f"No bid is safe here, {choice} included."
    return "No card was safe." if story.aim.target is None else "No card was sure to break the bid."


@say.register
def _wanted(count: Wanted, voice: Voice) -> str:
    position, seat, need = count.position, count.seat, count.need
    if need is None:
        return _winners(count, voice) or f"{voice.does(seat, 'hold')} only small cards"
    won, left = position.tricks_won[seat], tricks_left(position)
    trumps = sure_trumps(position, seat)
    wants = f"{voice.does(seat, 'want')} {tricks(max(need, 0), 'more' if won else '')}"
    if need < 0:
        return f"{voice.does(seat, 'have')} taken {tricks(won)} already, on a bid of {won + need}"
    if need > left:
        return f"{wants}, with only {number(left)} left"
    if need == left:
        return f"{voice.does(seat, 'need')} every trick{' that is left' * any(position.tricks_won)}"
    if not need:
        risky = (*count.sure, *count.doubtful)[:_MOST_NAMED]
        return f"{wants}, so watch {_the(risky)}" if risky else wants
    if len(trumps) == need:
        return f"{wants}, and {_the(trumps)} {as_many(trumps, 'is', 'are')} sure"
    ahead = winning_play(table(position), position.trump) if position.trick else None
    if ahead and ahead.seat == seat and not count.sure:
        return f"{wants}, and {voice.verb(seat, 'are')} winning this one with the {ahead.card}"
    return f"{wants}: {winners}" if (winners := _winners(count, voice)) else wants


def _winners(count: Wanted, voice: Voice) -> str:
    """The sure cards, and the likeliest of the doubtful. Trump length is one item."""
    sure, doubtful, parts = count.sure, count.doubtful, []
    trumps, suit = sure_trumps(count.position, count.seat), count.position.trump
    if count.trump_tricks > len(trumps):
        sure, doubtful = (tuple(c for c in cs if c.suit is not suit) for cs in (sure, doubtful))
        parts.append(f"{voice.whose(count.seat)} trumps must take {number(count.trump_tricks)}")
    if sure:
        are = "sure" if set(sure) <= set(trumps) else as_many(sure, "a winner", "winners")
        parts.append(f"{_the(sure)} {as_many(sure, 'is', 'are')} {are}")
    if doubtful := doubtful[: _MOST_NAMED - len(parts) - (len(sure) > 2)]:
        parts.append(f"{_the(doubtful)} may win")
    return ", and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))


def _the(cards: Iterable[Card]) -> str:
    return the(sorted(cards, key=lambda card: (card.suit.value, -card.rank)))


@say.register
def _win(fate: Win, voice: Voice) -> str:
    trick, seat, card = fate.trick, fate.trick.own.seat, fate.card
    if not fate.at and trick.is_now:
        is_open = trick.turn is not None and fate_of(trick.turn, card) == "open"
        return "wins, as nobody has to beat it" if is_open else "wins this trick"
    event = _event(fate, voice)
    if fate.at and card in sure_trumps(fate.tricks[fate.at - 1].after, seat):
        return f"is sure to win once {event}" if event else "must win, with no higher trump left"
    when = f"when {voice.does(trick.lead.seat, 'lead')} a {trick.lead.card.suit.singular}"
    if fate.way == "ruffing":
        is_alone = all(each.suit is card.suit for each in trick.after.hands[seat])
        only = ", with only trumps left" * is_alone
        return f"must ruff {when}{only}" if trick.cornered else f"ruffs {when}"
    if fate.way == "led":
        when = f"when {voice.does(seat, 'are')} left on lead" if fate.at else "as the first lead"
    wins = f"{'must win' if trick.is_forced_win else 'wins'} {when}"
    if fate.ducker is not None:
        wins = f"{wins} and {voice.does(fate.ducker, 'duck')}"
    return f"{wins}, once {event}" if event and (fate.thrown or fate.ducker is None) else wins


def _event(fate: Win, voice: Voice) -> str:
    """What has become of the cards that could have beaten it."""
    suit = "trumps" if fate.card.suit is fate.trick.after.trump else fate.card.suit.plural
    if len(fate.gone) >= _MOST_NAMED:
        return f"the higher {suit} have gone"
    thrown = fate.thrown
    gone = [card for card in fate.gone if not (thrown and card == thrown.card)]
    events = [f"{the(gone)} {as_many(gone, 'has', 'have')} gone"] if gone else []
    events += [f"{voice.does(thrown.seat, 'throw')} the {thrown.card} away"] if thrown else []
    return " and ".join(events)


@say.register
def _loss(fate: Loss, voice: Voice) -> str:
    trick, suit, ruffer = fate.trick, fate.card.suit, fate.trick.winner.seat
    if fate.way == "thrown":
        return f"is thrown away on a {trick.lead.card.suit.singular}"
    if fate.way != "ruffed" or ruffer == voice.you:
        is_drawn = fate.way == "drawn" and (fate.at or not trick.is_now)
        return f"{'is drawn by' if is_drawn else 'loses to'} {voice.owned(trick.winner)}"
    if fate.thrown:
        return f"is ruffed, once {voice.does(ruffer, 'throw')} the {fate.thrown.card} away"
    out = f"out of {suit.plural}{' and must trump' * must_trump(trick.after)}"
    return f"is ruffed by {voice.who(ruffer)}, who {voice.verb(ruffer, 'are')} {out}"


@say.register
def _bound(bound: Bound, voice: Voice) -> str:
    trick, card, now = bound.trick, bound.fate.card, bound.trick.after
    you = voice.who(trick.own.seat)
    if trick.led:
        wish = "get off lead with a trump" if trick.won else "draw trumps first"
        limit = "until broken" if now.rules.trump_lead == "broken" else "to the first trick"
        return f"{you} cannot {wish}: trumps may not be led {limit}"
    wish = "discard" if card.suit is now.trump else f"throw the {card}"
    return f"when a {trick.lead.card.suit.singular} is led {you} must trump, and cannot {wish}"


@say.register
def _threat(threat: Threat, voice: Voice) -> str:
    card, fate, first = threat.card, threat.fate, threat.fate.tricks[0]
    key, you, befalls = voice.owned(fate.trick.own), voice.who(first.own.seat), say(fate, voice)
    is_thrown = isinstance(fate, Loss) and fate.way == "thrown"
    if is_thrown:
        befalls = f"never scores, as they keep off {fate.card.suit.plural} until it is thrown away"
    follows = f"{key} {befalls}"
    if threat.is_stuck and isinstance(fate, Win):
        follows = _stuck(fate, voice)
    lets_in = f"the {card} lets {voice.who(first.winner.seat)} take this trick"
    match threat.link:
        case "lets go":
            told = f"{lets_in}, and they can stop {you} making it up"
        case "now" if is_thrown:
            is_top = not cards_above(first.after, first.own.seat, card)
            wasted = f"the top {card.suit.singular}, which" if is_top else "a card that"
            told = f"throwing the {card} wastes {wasted} is needed to win"
        case "now":
            told = f"the {card}, played now, {befalls}"
        case "kept" if isinstance(fate, Win) and not threat.is_stuck:
            run = with_equals(first.turn or first.after, first.own.seat, fate.card)
            kept = [each for each in run if each != card]
            leaves = f"{'wins, and ' * first.won}leaves {you} holding {_the(kept)}"
            told = f"the {card} {leaves}, {as_many(kept, 'which', 'one of which')} {befalls}"
            if {*kept} & {*threat.besides}:
                told = f"the {card} {'wins, and then' if first.won else 'means that'} {follows}"
        case "kept" | "wins" if first.won:
            told = f"the {card} wins, {'and' if isinstance(fate, Win) else 'but'} then {follows}"
        case "kept" | "lets in" if threat.link == "lets in" or threat.side == "under":
            told = f"{lets_in}, and then {follows}"
        case "exit":
            told = f"the {card} gives up a way off lead, and then {follows}"
        case "duck" | "guard" as use:
            told = f"without the {card} to {use} {'with' if use == 'duck' else 'it'}, {follows}"
        case "then":
            told = f"then {follows}" if fate.at else follows
        case _:
            told = f"after the {card}, {follows}"
    if more := threat.besides:
        told += f", and {_the(more)} {as_many(more, 'wins', 'win')} too"
    if (idle := threat.idle) and threat.side == "under":
        told += f", and {_the(idle)} {as_many(idle, 'fails', 'fail')} too"
    even = f", even without {_the(idle)}" if idle and threat.side == "over" else ""
    return f"{told}: {_ENDS[threat.side]}{even}"


def _stuck(fate: Win, voice: Voice) -> str:
    """How the bidder comes to be on lead with nothing but winners."""
    entry, seat = fate.tricks[fate.entry], fate.trick.own.seat
    rest = [trick.card for trick in fate.tricks[fate.entry + 1 :]]
    cards = _the(rest) if len(rest) < _MOST_NAMED else "all the rest"
    wins = f"{cards} {as_many(rest, 'wins', 'win')} too"
    if entry.led or entry.is_now:
        gone = f", once {event}" if (event := _event(fate, voice)) else ""
        return f"{voice.does(seat, 'are')} stuck on lead, where {wins}{gone}"
    puts = f"a {entry.lead.card.suit.singular} to {voice.owned(entry.own)} puts {voice.who(seat)}"
    return f"{puts} on lead, where {wins}"


@say.register
def _no_room(trouble: NoRoom, voice: Voice) -> str:
    wins = f"the {trouble.fate.card} {say(trouble.fate, voice)}"
    to_come = f", with {_the(trouble.sure)} still to come" if trouble.sure else ""
    return f"{wins}{to_come}: {_ENDS['over']}"


@say.register
def _no_slack(trouble: NoSlack, voice: Voice) -> str:
    fate = trouble.fate
    befalls = "gives this one up" if fate.way == "thrown" else say(fate, voice)
    return f"the {fate.card} {befalls}: {_ENDS['under']}"


@say.register
def _dilemma(trouble: Dilemma, voice: Voice) -> str:
    late = f"they decide whether the {trouble.doubtful} wins when it is too late to adjust"
    return f"after the {trouble.card}, {late}"


@say.register
def _escape(escape: Escape, voice: Voice) -> str:
    befalls = f"{voice.owned(escape.fate.trick.own)} {say(escape.fate, voice)}"
    return f"after the {escape.card}, {befalls}, and the bid is made"


@say.register
def _miss(miss: Miss, voice: Voice) -> str:
    you, choice = voice.who(miss.seat), miss.choice
    after = f"after the {choice}" if isinstance(choice, Card) else f"on a bid of {choice}"
    result = {
        "over": f"{voice.others(miss.seat)} can force {you} over",
        "under": f"{voice.others(miss.seat)} can hold {you} short",
        "either": f"{you} can avoid too many or too few, but not both",
        "neither": f"{you} can make the bid",
    }[miss.side]
    return f"there is no simple rule here: {after}, {result}"


@say.register
def _right_choice(right: RightChoice, voice: Voice) -> str:
    choice = right.choice
    if isinstance(choice, Card):
        return "instead, " * right.is_remedy + deed_told(right.position, choice)
    safe = f"with care, exactly {listed(right.totals, 'or')} can be forced"
    safe = "no other bid is safe" if len(right.totals) == 1 else safe
    why = f": {safe}" if right.totals else "" if choice else ": every card can be lost"
    if right.counted in right.totals and right.counted not in right.position.legal_bids:
        why = f", which can also be forced: the dealer may not bid {right.counted}"
    return f"instead, bid {choice}{why}" if right.is_remedy else safe


@say.register
def _otherwise(told: Otherwise, voice: Voice) -> str:
    return f"by contrast, {say(told.harm, voice)}"


@say.register
def _supposing(told: Supposing, voice: Voice) -> str:
    deed = "play the" if isinstance(told.choice, Card) else "bid"
    return f"suppose that you {deed} {told.choice}"


@say.register
def _no_choice(told: NoChoice, voice: Voice) -> str:
    if not told.works:
        safe = "with the others' help " * bool(voice.names[2:]) + "the bid is safe"
        why = safe if told.is_breaking else "the bid was already lost"
        return f"the {told.choice} is not to blame: {why}"
    if told.is_alone:
        return "there was no other card to play"
    return f"any legal {'card' if isinstance(told.choice, Card) else 'bid'} would have done"


@say.register
def _tally(tally: Tally, voice: Voice) -> str:
    position, seat, named = tally.position, tally.seat, _the(tally.sure) if tally.sure else ""
    you, total = voice.who(seat), tricks(tally.tricks, "more" if position.tricks_won[seat] else "")
    if tally.side == "over":
        forced = f"{voice.others(seat)} can make {you} take {total}"
        if shed := tally.shed:
            are, it = ("are winners", "them") if shed[1:] else ("is a winner", "it")
            forced = f"{_the(shed)} {are}, and even without {it} {forced}"
        rest = f"for instance {_the(tally.others)}" if tally.others else ""
        return f"{forced}: {', and '.join(filter(None, (named, rest)))}"
    if not tally.tricks:
        return f"{you} cannot force {'another' if position.tricks_won[seat] else 'a single'} trick"
    # Which of the other cards win depends on the defence, and trumps count by their length.
    side = [card for card in tally.others if card.suit is not position.trump]
    top, small = len(sure_trumps(position, seat)), len(tally.others) - len(side)
    trumps = f"{number(small)} {'more ' * bool(top)}trump{'s' * (small > 1)}"
    rest = " and ".join(filter(None, (trumps if small else "", _the(side) if side else "")))
    if side or top + small > trump_tricks(position, seat):
        rest = f"for instance {rest}"
    return f"{you} can force only {total}: {', and '.join(filter(None, (named, rest)))}"


@say.register
def _no_trick(told: NoTrick, voice: Voice) -> str:
    card, rival, suit = told.own.card, told.rival, told.own.card.suit
    what, it = f"the {card}", "it"
    if told.spare_trumps:
        what, it = "every trump" if told.spare_trumps == 1 else "more trumps", what
    if told.is_forced and told.obstacle == "outranked":
        why = f"{voice.who(rival)} can draw it with {the(told.cards)}"
    elif told.is_forced:
        voids = f"run out of {suit.plural}" if told.cards[1:] else f"throw {the(told.cards)} away"
        why = f"{voice.who(rival)} can {voids} first, and then ruff it"
    elif told.obstacle == "outranked":
        sit = as_many(told.cards, "sits", "sit")
        why = f"{voice.whose(rival)} {listed(told.cards)} {sit} over {it}"
        if told.beater and told.beater.card not in told.cards:
            why += f", as does {voice.owned(told.beater)}"
    elif told.obstacle == "no-way-in":
        why = f"{voice.does(told.own.seat, 'get')} no lead, and they can keep off {suit.plural}"
    else:
        short = f"only {number(len(told.cards))}" if told.cards else "no"
        held = f"{short} {suit.singular if len(told.cards) == 1 else suit.plural}"
        why = f"{voice.does(rival, 'have')} {held}, and can ruff it"
    if told.obstacle == "mind-the-ruff" and told.shown and told.shown.discarded:
        why += "; held back, it never scores" * (not told.is_second)
    return f"{'nor' if told.is_second else 'do not count'} {what}: {why}"


@say.register
def _only_small_cards(told: OnlySmallCards, voice: Voice) -> str:
    cards = "every card is" if told.is_whole_hand else "the rest are"
    return f"{cards} too low: even the {told.best} has {the(told.over)} waiting for it"


@say.register
def _trump_length(told: TrumpLength, voice: Voice) -> str:
    top, your = told.top, voice.whose(told.seat)
    if not told.higher:
        return f"a top trump wins whenever it is played, so count {_the(top)}"
    beat = f"only {number(told.higher)} of theirs can beat {your} {top[-1]}"
    least = number(len(top) - told.higher)
    return (
        f"count trump length: {beat}, so at least {least} of {your} top {number(len(top))} must win"
    )


@say.register
def _hard_to_lose(told: HardToLose, voice: Voice) -> str:
    fate, befalls = told.fate, say(told.fate, voice)
    card, suit, is_top = fate.card, fate.card.suit, not fate.gone and fate.ducker is None
    is_bound = fate.way == "followed" and fate.trick.is_forced_win
    if suit is fate.trick.after.trump:
        if 0 < len(fate.gone) < _MOST_NAMED and fate.ducker is None:
            befalls = f"wins, as they spend {the(fate.gone)} on other tricks"
        return f"a trump is hard to lose: in their best line, the {card} {befalls}"
    if fate.way == "led" and is_top:
        equal = f"so it is as good as the {told.top}, " * (told.top != card)
        late = f"{equal}and in their best line there is no time to throw it away"
        return f"the {card} is hard to lose: no rival has a higher {suit.singular}, {late}"
    if fate.way == "followed" and not is_bound:
        befalls += ", and to duck only puts the trick off"
    lower = f"{'only one' if told.small else 'no'} lower {suit.singular}"
    cover = f", with {lower} to duck with" if told.small < 2 and is_bound else ""
    return f"the {card} is hard to lose{cover}: in their best line, it {befalls}"
