"""Set one bid against another: the cards on which they part, the rule, and the count."""

from collections.abc import Sequence

from ..._engine.cards import SUIT_SPAN, Card
from ..estimate.ideas import Idea
from ..proof.card_facts import must_trump
from ..voice import Voice, as_many, number, the, tricks
from .hidden_choices import hook_told, sure_winners


def bids_told(idea: Idea) -> str:
    """What the earlier bids say, where that is the idea."""
    view, (better, worse) = idea.holding.view, _bids(idea)
    if not (idea.contrast.is_read and view.bids):
        return ""
    total, is_low = sum(view.bids), better > worse
    bids = f"{number(len(view.bids))} bids claim" if view.bids[1:] else "one bid claims"
    share = f"{'under' if is_low else 'over'} {as_many(view.bids, 'its', 'their')} share"
    claim = f"{number(total)} of {number(view.cards)}, {share}" if total else "nothing"
    rivals = "strong rivals" if view.players > 2 else "a strong rival"
    return f"{bids} {claim}, so expect {'spare tricks' if is_low else rivals}"


def fault_told(idea: Idea, voice: Voice) -> str:
    """What the worse bid asks of some cards, and why they will not oblige."""
    holding, view, cards = idea.holding, idea.holding.view, sorted(idea.contrast.cards)[::-1]
    (better, worse), won = _bids(idea), view.tricks_won[view.seat]
    is_high, bidding = worse > better, f"bidding {worse}"
    if not won <= worse <= won + len(view.hand):
        return f"{voice.does(view.seat, 'have')} {tricks(won)}, so {worse} cannot be made"
    if worse - won < holding.sure_tricks(view.hand)[0]:
        return f"{sure_winners(holding)}, so {worse} is too low"
    if not cards:
        return f"{bidding} cannot succeed"
    if _is_pool(idea) and is_high:
        return f"{bidding} needs {the(cards)}, and too often one of them fails"
    if _is_pool(idea) and idea.card.suit is view.trump:
        rest = the([card for card in cards if card != idea.card], "or")
        hard = (
            f"a trump is hard to lose{' under must-trump' * must_trump(view)}, and {rest} may win"
        )
        return f"{bidding} means losing the {idea.card}, but {hard}"
    if _is_pool(idea):
        return f"{bidding} means losing {the(cards)}, and too often one of them wins"
    counted = sum(card in holding.likeliest[: worse - won] for card in cards)
    asked = counted if is_high else len(cards) - counted
    is_length, named = idea.is_of_trumps and asked > 1, f"the {idea.card}"
    what, it = (_trumps(idea, asked, voice), named) if is_length else (named, "it")
    if is_high:
        return f"{bidding} counts on {what}, but {_why_loses(idea, it)}"
    return f"{bidding} means losing {what}, but {_why_wins(idea, it, voice)}"


def cure_told(idea: Idea, voice: Voice) -> str:
    """The rule, and the count that gives the better bid."""
    holding, view, cards = idea.holding, idea.holding.view, idea.contrast.cards
    better, worse = _bids(idea)
    wanted = max(better - view.tricks_won[view.seat], 0)
    if any(bid not in view.legal_bids for bid in range(*sorted((better, worse)))):
        more = holding.likeliest[wanted : wanted + 1] if worse > better else ()
        easier = f"lose {the(more)} than to find a trick" if more else "find a trick than lose one"
        return f"{hook_told(view)}, and it is easier to {easier}: bid {better}"
    # The card in doubt goes last for a bid that leaves it out, and first for one that counts it.
    order = sorted(holding.likeliest, key=lambda card: (card in cards[-1:]) == (worse > better))
    counted = [card for card in holding.likeliest if card in order[:wanted]]
    share, rest = len({*cards} & {*counted}), [card for card in counted if card not in cards]
    parts_trumps = all(any(card.suit is view.trump for card in each) for each in (cards, rest))
    if _is_pool(idea) and 0 < share < len(cards) and not parts_trumps:
        besides = f", besides {_items(idea, rest, voice)}" if rest else ""
        risk = "against such bids," if idea.contrast.is_read else f"{_risks(idea)}, so"
        rule = "such chances add up, so" if worse < better else risk
        return f"{rule} count {number(share)} between them{besides}: bid {better}"
    items = _items(idea, counted, voice) if counted else "nothing"
    left_out = [card for card in holding.likeliest if card not in counted]
    if worse > better and cards and left_out:
        why = "against such bids," if idea.contrast.is_read else f"{_rule(idea, left_out[0])}, so"
        return f"{why} count {'just ' * bool(counted)}{items}: bid {better}"
    spare = [card for card in left_out if card in cards and _is_pool(idea)]
    reserve = f", with {the(spare)} in reserve" if spare else ""
    return f"count {items}{reserve}: bid {better}"


def _risks(idea: Idea) -> str:
    """Why several half chances cannot all be counted."""
    holding, view, cards = idea.holding, idea.holding.view, sorted(idea.contrast.cards)[::-1]
    if not (tops := [card for card in cards if not holding.higher(card)]):
        return "each can be beaten"
    suit = max(map(holding.suit_of, tops), key=len)
    risk = "ruffed" + " or never led" * bool(view.seat) if view.trump else "stranded"
    if view.trump and suit[3:]:
        risk = f"ruffed in a {number(len(suit))}-card suit"
        tops = [card for card in tops if card in suit]
    beaten = [card for card in cards if holding.higher(card)]
    first = f"{the(beaten, 'or')} can be beaten, and " if beaten else ""
    return f"{first}{the(tops, 'or')} may be {risk}"


def _rule(idea: Idea, card: Card) -> str:
    """Why a card is left out of the count."""
    holding, suit, higher = idea.holding, idea.holding.suit_of(card), idea.holding.higher(card)
    it = f"the {card}" if card == idea.card or _is_pool(idea) else f"even the {card}"
    if card.suit is holding.view.trump:
        is_low = len(higher) > holding.few and len(suit) <= 2
        return "a low trump needs length" if is_low else f"{it} can go under a higher trump"
    if len(holding.higher(suit[0])) > holding.few and suit[0] != card:
        return f"with the {suit[0]} to duck with, {it} is easy to lose"
    if card != suit[-1]:
        return f"{card.suit.plural} are not worth another trick"
    if higher:
        return "a side card below the top is no safe trick"
    if must_trump(holding.view):
        return f"a rival with no {card.suit.plural} must trump {it} if able"
    return f"{it} can be discarded on another suit"


def _why_loses(idea: Idea, it: str) -> str:
    holding, view, card, fate = idea.holding, idea.holding.view, idea.card, idea.contrast.fate
    higher, suit, plural = holding.higher(card)[::-1], holding.suit_of(card), card.suit.plural
    many = f"{number(len(higher))} unseen {'trumps' if card.suit is view.trump else plural}"
    beaten = f"{the(higher, 'or') if 0 < len(higher) < 3 else many} can beat {it}"
    waits = f"{plural} may never be led"
    if card.suit is view.trump:
        is_drawn = fate == "drawn" and not (idea.contrast.is_read or suit[2:])
        return beaten + ", and a trump lead may draw it out" * is_drawn
    if higher and fate == "thrown":
        return f"{beaten}, and {waits}"
    if higher:
        return beaten + ", and so can a ruff" * bool(view.trump and fate != "beaten")
    if card != suit[-1]:
        return f"a suit's later rounds are often {'ruffed or ' * bool(view.trump)}never played"
    if fate == "ruffed":
        short = "so few cards dealt" if view.players < 8 else "so many players"
        if (ranks := len(view.rules.deck) // 4) < SUIT_SPAN:
            short = f"only {number(ranks)} in the deck"
        held = f"{number(len(suit))} in this hand" if suit[3:] else short
        return f"with {held}, a rival may have no {plural} and {'have to ' * must_trump(view)}ruff"
    return waits if fate == "thrown" or not view.trump else f"it may be ruffed, or {waits}"


def _why_wins(idea: Idea, it: str, voice: Voice) -> str:
    holding, view, card = idea.holding, idea.holding.view, idea.card
    suit, higher = holding.suit_of(card), holding.higher(card)[::-1]
    few = f"only {the(higher, 'or')} ranks above {it}" if 0 < len(higher) <= 2 else ""
    if card.suit is view.trump and len(suit) > 2:
        theirs = "the others'" if view.players > 2 else voice.whose(1 - view.seat)
        return few or f"long trumps tend to outlast {theirs} and win"
    if card.suit is view.trump and must_trump(view):
        return few or f"{voice.who(view.seat)} must trump when out of the suit led"
    if card.suit is view.trump:
        return few or "a trump cannot be discarded, and may have to ruff"
    if holding.count[suit[0]] != "loser" and len(holding.higher(suit[0])) <= holding.few:
        return f"it is high, with no low {card.suit.singular} to duck with"
    if idea.contrast.fate == "led":
        return f"it tends to win when {voice.does(view.seat, 'have')} to lead it"
    strong = few or (f"{voice.others(view.seat)} may duck it" if higher else "it tops its suit")
    if holding.cannot_discard():
        return f"{strong}, and it cannot be discarded while {voice.does(view.seat, 'hold')} a trump"
    return f"{strong}, and it is hard to discard in time"


def _is_pool(idea: Idea) -> bool:
    """Whether the bids part on several half chances, and not on one card or on the trumps."""
    cards = set(idea.contrast.cards)
    return len(cards) > 1 and not (idea.is_of_trumps or cards <= {*idea.holding.equals(idea.card)})


def _items(idea: Idea, counted: Sequence[Card], voice: Voice) -> str:
    """Some cards, with two or more trumps as one item."""
    sides = [card for card in counted if card.suit is not idea.holding.view.trump]
    if len(counted) - len(sides) < 2:
        return the(counted)
    return _trumps(idea, len(counted) - len(sides), voice) + f" plus {the(sides)}" * bool(sides)


def _trumps(idea: Idea, count: int, voice: Voice) -> str:
    """Say "your three trumps" or "two of your four trumps"."""
    view = idea.holding.view
    held = sum(card.suit is view.trump for card in view.hand)
    share = f"{number(count)} of " * (count < held)
    return f"{share}{voice.whose(view.seat)} {number(held)} trumps"


def _bids(idea: Idea) -> tuple[int, int]:
    assert isinstance(idea.better, int)
    assert isinstance(idea.worse, int)
    return idea.better, idea.worse
