"""Say why one choice beats another, with the other hands hidden."""

from collections.abc import Sequence

from ..._engine.cards import Card, Choice
from ..._engine.view import View
from ..._text.words import listed
from ..voice import Voice, as_many, number, players_do, so_often, the, tricks
from .hand_facts import Holding
from .outlook import FATES, WAYS_TO_WIN, Comparison, Contrast, Fate, Split

_FACTS = {
    "void": "some rival holds no {suit}s",
    "higher": "a rival holds a {suit} above the {card}",
    "no-higher": "no rival holds a {suit} above the {card}",
    "trumps": "the others hold at least {trumps}",
    "few-trumps": "the others hold {few}",
}
_SELDOM = 35
_USUALLY = 90
_CLOSE = 6

_OFTEN, _NOTABLY = 50, 6

_HOW: dict[Fate, str] = {
    "led": "mostly when {you} {have} to lead it",
    "followed": "mostly when {suit}s are led",
    "ruffing": "mostly by ruffing",
    "beaten": "and otherwise mostly loses to a higher {suit}",
    "drawn": "and otherwise mostly falls when trumps are led",
    "ruffed": "and otherwise is mostly ruffed",
    "thrown": "and otherwise is mostly thrown away on another suit",
}
_CURES: dict[Fate, str] = {
    "led": "it is usually led once the time is right",
    "followed": "it usually wins when {suit}s are led",
    "ruffing": "it usually wins by ruffing",
    "beaten": "it can usually be lost to a higher {suit}",
    "drawn": "it can usually be dropped under a higher trump",
    "ruffed": "it is usually lost to a ruff",
    "thrown": "it can usually be thrown away on another suit",
}


def compared(holding: Holding, pair: Comparison, own: Choice, voice: Voice) -> list[str]:
    """The count, what separates the two, what the table reveals, and the figures."""
    if isinstance(pair.better, int):
        told = [*_bid_difference(holding, pair, voice), _what_bids_reveal(holding, pair, voice)]
    else:
        count = _count_told(holding, pair.contrast, voice)
        told = [count, *_difference(holding, pair, voice), _table_reading(holding, pair, voice)]
    close = "it is close" * (pair.makes[0] - pair.makes[1] < _CLOSE and pair.makes[0] < 100)
    return [close, *told, figures_told(holding, pair, own), _split_told(pair.contrast.split)]


def hints_told(holding: Holding, pair: Comparison, voice: Voice) -> tuple[str, str]:
    """The count, and then the card to think about, without the answer."""
    if isinstance(pair.better, int):
        count = "ask of each card whether it is easier to win with or to lose"
        reading = _what_bids_reveal(holding, pair, voice)
    else:
        count = _count_told(holding, pair.contrast, voice)
        reading = _table_reading(holding, pair, voice)
    card = pair.contrast.card
    risk = f"the risk is too {'many' if pair.contrast.miss == 'over' else 'few'} tricks"
    focus = f"think about what becomes of the {card}" if card else ""
    return voice.sentences(count), voice.sentences(risk, focus, reading)


def _count_told(holding: Holding, contrast: Contrast, voice: Voice) -> str:
    """What is wanted, and where it is likeliest to come from."""
    view, need, hopes = holding.view, holding.need, contrast.hopes
    more = "more" if view.tricks_won[view.seat] else ""
    wants = f"{voice.does(view.seat, 'want')} {tricks(need, more)}"
    if need == len(view.hand):
        return f"{voice.does(view.seat, 'need')} every trick that is left"
    sure, trumps = holding.sure_tricks(filter(holding.can_still_win, view.hand))
    if sure and sure == need:
        return f"{wants}, and {sure_winners(sure, trumps)}, so everything else has to lose"
    spare = ", and any other is one too many" if contrast.miss == "over" else ""
    return f"{wants}, most likely from {the(hopes)}{spare}" if hopes else wants


def _difference(holding: Holding, pair: Comparison, voice: Voice) -> list[str]:
    """What becomes of the card that decides between two cards."""
    better, worse, _, contrast = pair
    assert isinstance(better, Card)
    assert isinstance(worse, Card)
    card, is_over = contrast.card, contrast.miss == "over"
    if card is None:
        side = "a trick too many" if is_over else "too few tricks"
        return [f"the {worse} more often ends in {side}", _purpose(holding, pair, voice)]
    # One of the two figures is the low one, which the other is set against.
    after_better = so_often("wins", contrast.wins[0], "only" if is_over else "")
    after_worse = so_often("wins", contrast.wins[1], "" if is_over else "only")
    how, link = (
        _going_wrong(holding, contrast, voice),
        _link(holding, better, worse, contrast, voice),
    )
    is_either = bool(holding.view.trick) and holding.is_ahead(better) and holding.is_ahead(worse)
    is_either &= better.suit is worse.suit and holding.need > 0
    if is_either and card == worse < better and is_over:
        spend = f"go for this trick with the {better}, which would be hard to lose later"
        return [spend, f"the {worse} is easier to lose: kept, it {after_better}"]
    if is_either and card == better < worse and not is_over:
        spend = f"go for this trick with the {better}, and save the {worse} for another"
        return [spend, f"kept, the {better} {after_worse}{how}"]
    if card == better:
        out, result = _now(holding, card, after_better)
        deed = _deed(holding, card, "it" if is_over else f"the {card}")
        now, kept = f"{deed} now, {out}and it {result}", f"kept for later, it {after_worse}{how}"
        if not is_over:
            return [now, kept]
        is_low = holding.is_exit(worse) and worse not in contrast.hopes
        low = f"the {worse} is low enough to keep" if is_low else ""
        suit = (own for own in holding.view.hand if own.suit is card.suit and own != card)
        equals = [own for own in suit if holding.higher(own) == holding.higher(card)]
        danger = f"a danger, like {the(equals)}" if equals else "the danger"
        return [f"the {card} is {danger}: {kept}", now, _guard(holding, better, worse) or low]
    later = "later " * (card == worse)
    cure = (
        f"{_deed(holding, better, f'the {better}')} instead, and {later}the {card} {after_better}"
    )
    ending = (
        [cure + link]
        if link
        else [cure + _going_right(holding, contrast), _purpose(holding, pair, voice)]
    )
    if card == worse:
        when = "played" if holding.view.trick else "led"
        out, result = _now(holding, card, after_worse)
        now = f"{when} now, {out}the {card} {result}"
        trouble = _unwanted(holding, voice) if is_over else how * holding.is_ahead(card)
        return [now + trouble, *ending]
    role = "is the spare card that may win" if is_over else "is one of the hopes"
    plays = voice.does(holding.view.seat, "play" if holding.view.trick else "lead")
    return [f"the {card} {role}", f"if {plays} the {worse}, the {card} {after_worse}{how}", *ending]


def _table_reading(holding: Holding, pair: Comparison, voice: Voice) -> str:
    """What the voids shown or the tricks still wanted have to do with it, if anything."""
    view, contrast = holding.view, pair.contrast
    played = [card for card in (contrast.card, pair.better) if isinstance(card, Card)]
    for card in played:
        is_now = card in (pair.better, pair.worse) and holding.is_ahead(card)
        is_ruffed = card == contrast.card and contrast.fate == "ruffed"
        is_now &= card != contrast.card or max(contrast.wins) < _USUALLY
        if (is_now or is_ruffed) and (ruffers := holding.ruffers(card, is_now=not is_ruffed)):
            led = view.trick[0].suit if view.trick and not is_ruffed else card.suit
            may = (
                "but need not ruff"
                if contrast.miss == "over" and card == pair.worse
                else "and may ruff"
            )
            return f"{players_do(voice, ruffers, 'have')} shown out of {led.plural}, {may}"
    wants = {s: bid - view.tricks_won[s] for s, bid in enumerate(view.bids) if s != view.seat}
    wanted, left = sum(max(want, 0) for want in wants.values()), len(view.hand)
    keen = [seat for seat in holding.behind if wants[seat] > 0]
    if contrast.miss == "under" and holding.need < left < wanted + holding.need:
        total = f"the table still wants {tricks(wanted + holding.need)} in all"
        return f"{total}, with only {number(left)} left, so expect a fight for each"
    is_shed = contrast.card == pair.better and contrast.wins[0] < _SELDOM
    if is_shed and keen and contrast.card and holding.takes_trick(contrast.card) is None:
        return f"{players_do(voice, keen, 'want')} a trick now, but may not later"
    is_open = (
        contrast.card == pair.worse and contrast.card and not holding.takes_trick(contrast.card)
    )
    is_open = is_open and contrast.card not in contrast.hopes
    if contrast.miss == "over" and is_open and (spare := left - wanted - holding.need) > 0:
        unwanted = f"{number(spare)} of the tricks left {'is' if spare == 1 else 'are'}"
        ducked = f"the others may duck {voice.whose(view.seat)} {contrast.card}"
        return f"by the bids, {unwanted} wanted by nobody, so {ducked}"
    return ""


def _deed(holding: Holding, card: Card, name: str) -> str:
    trick = holding.view.trick
    if not trick:
        return f"lead {name}"
    if holding.is_ahead(card):
        return f"{'play' if card.suit is trick[0].suit else 'ruff with'} {name}"
    return f"{'duck with' if card.suit is trick[0].suit else 'throw'} {name}"


def _now(holding: Holding, card: Card, wins: str) -> tuple[str, str]:
    """What stands against a card in this trick, and what it does, given its sampled `wins`."""
    view, takes = holding.view, holding.takes_trick(card)
    if takes is not None:
        return "", "is sure to win" if takes else "cannot win"
    if view.trick and view.trick[0].suit is not card.suit:
        return "", wins
    higher = sum(other.suit is card.suit for other in holding.threats(card))
    suit = card.suit.plural if higher > 1 else card.suit.singular
    return f"with {number(higher)} higher {suit} still out, ", wins


def _unwanted(holding: Holding, voice: Voice) -> str:
    if holding.need == holding.sure_tricks(filter(holding.can_still_win, holding.view.hand))[0]:
        return ": a trick too many"
    return f", leaving {voice.who(holding.view.seat)} on lead with other cards that can win"


def _guard(holding: Holding, better: Card, worse: Card) -> str:
    """Say so if the worse card is the cover for a higher one of its suit."""
    suit = [own for own in holding.view.hand if own.suit is worse.suit]
    is_cover = len(holding.higher(worse)) > len(holding.higher(suit[-1])) + 1
    if better.suit is worse.suit or not is_cover or worse != suit[0]:
        return ""
    return f"keep the {worse}, to play in place of the {suit[-1]} when {worse.suit.plural} are led"


def _purpose(holding: Holding, pair: Comparison, voice: Voice) -> str:
    """What the better card does in itself, where the figures are about another."""
    view, card, worse, contrast = holding.view, pair.better, pair.worse, pair.contrast
    assert isinstance(card, Card)
    assert isinstance(worse, Card)
    you, is_over, takes = voice.who(view.seat), contrast.miss == "over", holding.takes_trick(card)
    if is_over and contrast.card != worse and (guard := _guard(holding, card, worse)):
        return guard
    if is_over and takes is False and card.suit is worse.suit and card > worse:
        return f"neither can win this trick, so shed the higher, the {card}"
    if not is_over and takes and holding.takes_trick(worse):
        return f"the {card} wins this trick as surely as the {worse}, which can then be kept"
    if is_over and takes and not view.trick:
        return f"once the {card} is cashed, it cannot put {you} back on lead"
    if is_over and card.suit is view.trump and card not in contrast.hopes:
        return f"the {card} is a trump that could be forced to win if it were kept"
    lengths = [sum(own.suit is each.suit for own in view.hand) for each in (card, worse)]
    if card.suit is not view.trump and lengths[0] == 1 < lengths[1]:
        can_ruff = not is_over and any(own.suit is view.trump for own in view.hand)
        free = f"free to {'ruff' if can_ruff else 'discard'} when {card.suit.plural} are led"
        last = f"{voice.whose(view.seat)} last {card.suit.singular}"
        return f"the {card} is {last}, so it leaves {you} {free}"
    above = [len(holding.higher(each)) for each in (card, worse)]
    if is_over and takes is None and above[0] > above[1]:
        return f"the {card} has more cards out above it in its suit than the {worse} has"
    if not is_over and card not in contrast.hopes:
        return f"the {card} is the card to spare"
    return (
        f"the {card} goes for one of the tricks now" if not is_over and takes is not False else ""
    )


def _link(holding: Holding, better: Card, worse: Card, contrast: Contrast, voice: Voice) -> str:
    """How one of the two cards bears on a third."""
    view, card, fate = holding.view, contrast.card, contrast.fate
    assert card
    is_over, you = contrast.miss == "over", voice.who(view.seat)
    is_last = sum(own.suit is better.suit for own in view.hand) == 1
    is_lower = worse.suit is card.suit and len(holding.higher(worse)) > len(holding.higher(card))
    if is_lower and better.suit is not card.suit and fate != "led" and worse not in contrast.hopes:
        return f", as the {worse} is kept to {'duck with' if is_over else 'guard it'}"
    if not view.trick and better.suit is view.trump and fate == "ruffed":
        return ", as that lead draws trumps"
    if not view.trick and better.suit is card.suit and not is_over:
        return f", as that lead draws other {card.suit.plural}"
    if fate == "led" and card != worse and holding.is_ahead(worse) and not holding.is_ahead(better):
        return f", as losing this trick keeps {you} off lead"
    if fate == "led" and card != worse and holding.is_exit(worse):
        return f", as the {worse} is kept to get off lead with"
    if is_last and better.suit is not view.trump and is_over != (card.suit is view.trump):
        use = "be thrown away" if is_over else "ruff"
        return f": with no {better.suit.plural} left, it can {use} when they are led"
    if fate == "thrown" and holding.is_ahead(better) and not holding.is_ahead(worse):
        return f", as winning this trick gives {you} the lead"
    return ""


def figures_told(holding: Holding, pair: Comparison, own: Choice) -> str:
    """The choice that is being explained comes first."""
    ranked = [*zip((pair.better, pair.worse), pair.makes, strict=True)]
    (first, made), (second, other) = ranked if own == pair.better else ranked[::-1]
    view, start = holding.view, "in 100 deals"
    if view.plays or (view.bids and not view.is_ending):
        start += f" that fit the {'play so far' if view.plays else 'bidding'}"
    if pair.makes[0] == 100:
        certain = f"the {pair.better} makes the bid certain, however the unseen cards lie"
        rest = f"the {pair.worse} {so_often('makes it', pair.makes[1])}"
        worse = f"the {pair.worse} {so_often('makes the bid', pair.makes[1])}"
        return f"{certain}, while {rest}" if own == pair.better else f"{worse}, while {certain}"
    if isinstance(first, int):
        return f"{start}, a bid of {first} is made in {made} and a bid of {second} in {other}"
    return f"{start}, the {first} makes the bid in {made} and the {second} in {other}"


def _split_told(split: Split | None) -> str:
    if split is None:
        return ""
    trumps = f"{number(split.trumps)} {'trump' if split.trumps == 1 else 'trumps'}"
    fact = _FACTS[split.fact].format(
        suit=split.card.suit.singular,
        card=split.card,
        trumps=trumps,
        few=f"at most {trumps}" if split.trumps else trumps,
    )
    return f"most of that gap is in the {split.deals} deals where {fact}"


def _bid_difference(holding: Holding, pair: Comparison, voice: Voice) -> list[str]:
    """The likeliest winners, and the card on which the two bids part."""
    better, worse, _, contrast = pair
    assert isinstance(worse, int)
    assert isinstance(better, int)
    view, hopes, won = holding.view, contrast.hopes, holding.view.tricks_won[holding.view.seat]
    winners = f"{voice.whose(view.seat)} likeliest {as_many(hopes, 'winner is', 'winners are')}"
    count = f"{winners} {the(hopes)}" if hopes else ""
    sure, trumps = holding.sure_tricks(view.hand)
    if not won <= worse <= won + len(view.hand):
        return [f"{voice.does(view.seat, 'have')} {tricks(won)}, so {worse} cannot be made", count]
    if worse - won < sure:
        return [f"{sure_winners(sure, trumps)}, so {worse} is too low", count * (len(hopes) > sure)]
    if worse > better:
        return [count, _spare_trump(holding, contrast), *_too_high(holding, pair, voice)]
    return [count, *_too_low(holding, pair, voice)]


def _what_bids_reveal(holding: Holding, pair: Comparison, voice: Voice) -> str:
    """Read the earlier bids against a fair share of the tricks, and name any bid that is barred."""
    view, strength = holding.view, holding.table_strength
    hook = hook_told(view)
    assert isinstance(pair.worse, int)
    assert isinstance(pair.better, int)
    if strength != (1 if pair.better < pair.worse else -1):
        return hook
    total, heard, you = sum(view.bids), len(view.bids), voice.who(view.seat)
    who = voice.does(0, "have") if heard == 1 else f"the {number(heard)} before {you} have"
    said = f"{who} bid {number(total) if total else 'nothing'}{' between them' * (heard > 1)}"
    strong = "trumps and high cards" if view.trump else "high cards"
    if strength > 0:
        told = f"{said}, so expect {strong} against {you}: count less"
    else:
        told = f"{said}, so expect few {strong} there, and tricks to be ducked: count more"
    return f"{told}; {hook}" if hook else told


def _too_high(holding: Holding, pair: Comparison, voice: Voice) -> list[str]:
    better, worse, _, contrast = pair
    card, (after_better, after_worse) = contrast.card, contrast.wins
    misses = f"a bid of {worse} {_misses(contrast)}"
    if card is None:
        return [misses]
    plays, how = _when_playing_for(holding, voice), _going_wrong(holding, contrast, voice)
    needs = f"a bid of {worse} {'also ' * bool(contrast.hopes)}counts on the {card}"
    if isinstance(better, int) and worse != better + 1:
        needs = f"a bid of {worse} needs several more winners, and one would be the {card}"
    wins = so_often("wins", after_worse, "only")
    tried = f"{'even ' * (after_worse < _OFTEN)}{plays} {worse}, it {wins}{how}"
    if after_worse - after_better <= _NOTABLY or after_better >= _OFTEN:
        return [needs, tried, f"in all, {misses}" if after_worse >= _OFTEN else ""]
    shed = f"{plays} {better}, it {so_often('wins', after_better, 'only')}"
    return [needs, tried, shed + _going_right(holding, contrast)]


def _too_low(holding: Holding, pair: Comparison, voice: Voice) -> list[str]:
    better, worse, _, contrast = pair
    card, (after_better, after_worse) = contrast.card, contrast.wins
    misses = f"a bid of {worse} {_misses(contrast)}"
    if card is None:
        return [misses]
    plays, how = _when_playing_for(holding, voice), _going_wrong(holding, contrast, voice)
    tried = f"{plays} {worse}, the {card} {so_often('wins', after_worse)}{how}"
    if after_better > 100 - after_worse:
        return [tried, f"{plays} {better}, it {so_often('wins', after_better)}: count it"]
    rest = (own for own in holding.view.hand if own != card and not holding.is_exit(own))
    others = sorted(rest, key=lambda own: -own.rank)[:2]
    return [tried, f"with {the(others) if others else 'the rest of the hand'} as well, {misses}"]


def _when_playing_for(holding: Holding, voice: Voice) -> str:
    return f"when {voice.does(holding.view.seat, 'play')} for"


def _misses(contrast: Contrast) -> str:
    return so_often("goes over" if contrast.miss == "over" else "falls short", contrast.misses)


def _spare_trump(holding: Holding, contrast: Contrast) -> str:
    """Say why the best trump that the reason does not count is no sure trick."""
    view, counted = holding.view, (*contrast.hopes, contrast.card)
    spare = [card for card in view.hand if card.suit is view.trump and card not in counted]
    higher = len(holding.higher(spare[-1])) if spare else 0
    if higher < 2:
        return ""
    return f"the {spare[-1]} is a trump, but {number(higher)} higher ones may be out"


def _going_wrong(holding: Holding, contrast: Contrast, voice: Voice) -> str:
    """How the deciding card goes wrong, to end a sentence."""
    if not (contrast.fate and contrast.card):
        return ""
    me, suit = holding.view.seat, _suit_word(holding, contrast.card)
    return ", " + _HOW[contrast.fate].format(
        you=voice.who(me), have=voice.verb(me, "have"), suit=suit
    )


def _going_right(holding: Holding, contrast: Contrast) -> str:
    """How it goes right, to end a sentence. "Usually" needs it to go right more often than not."""
    wins = contrast.wins[0]
    if not (contrast.cure and contrast.card):
        return ""
    is_usual = wins >= 50 if FATES.index(contrast.cure) < WAYS_TO_WIN else wins < 50
    told = _CURES[contrast.cure].format(suit=_suit_word(holding, contrast.card))
    return f": {told if is_usual else told.replace('usually', 'sometimes')}"


def sure_winners(sure: int, trumps: Sequence[Card]) -> str:
    """Say what some top trumps are bound to take."""
    if sure == len(trumps):
        return f"{the(trumps)} {as_many(trumps, 'is a sure trick', 'are sure tricks')}"
    return f"{the(trumps)} are sure to take at least {tricks(sure)} between them"


def _suit_word(holding: Holding, card: Card) -> str:
    return "trump" if card.suit is holding.view.trump else card.suit.singular


def hook_told(view: View) -> str:
    """Name the bids that the hook bars, if there are any."""
    barred = [other for other in range(view.cards + 1) if other not in view.legal_bids]
    return f"the hook bars {listed(barred)}" if barred else ""
