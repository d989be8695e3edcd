"""Say why one choice beats another, with the other hands hidden."""

from ...._engine.cards import Card, Choice
from ...voice import Voice, number, tricks
from ..contrast import Comparison, Contrast, Split
from ..hand_facts import Holding
from .bid_comparisons import bid_difference, what_bids_reveal
from .bids import sure_winners
from .fates import going_right, going_wrong
from .phrases import players_do, so_often, the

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


def compared(holding: Holding, pair: Comparison, own: Choice, voice: Voice) -> list[str]:
    """The count, what separates the two, what the table reveals, and the figures."""
    if isinstance(pair.better, int):
        told = [*bid_difference(holding, pair, voice), what_bids_reveal(holding, pair, voice)]
    else:
        count = count_told(holding, pair.contrast, voice)
        told = [count, *difference(holding, pair, voice), table_reading(holding, pair, voice)]
    close = "it is close" * (pair.makes[0] - pair.makes[1] < _CLOSE and pair.makes[0] < 100)
    return [close, *told, figures_told(holding, pair, own), _split_told(pair.contrast.split)]


def hints_told(holding: Holding, pair: Comparison, voice: Voice) -> tuple[str, str]:
    """The count, and then the card to think about, without the answer."""
    if isinstance(pair.better, int):
        count = "ask of each card whether it is easier to win with or to lose"
        reading = what_bids_reveal(holding, pair, voice)
    else:
        count = count_told(holding, pair.contrast, voice)
        reading = table_reading(holding, pair, voice)
    card = pair.contrast.card
    risk = f"the risk is too {'many' if pair.contrast.miss == 'over' else 'few'} tricks"
    focus = f"think about what becomes of the {card}" if card else ""
    return voice.sentences(count), voice.sentences(risk, focus, reading)


def count_told(holding: Holding, contrast: Contrast, voice: Voice) -> str:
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


def difference(holding: Holding, pair: Comparison, voice: Voice) -> list[str]:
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
        going_wrong(holding, contrast, voice),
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
        else [cure + going_right(holding, contrast), _purpose(holding, pair, voice)]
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


def table_reading(holding: Holding, pair: Comparison, voice: Voice) -> str:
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
