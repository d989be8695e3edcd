"""Say why a bid or a card is good or poor, from what its player can see.

"Sure" and "certain" are proved from the view. Everything else is an estimate, and sounds like one.
"""

from __future__ import annotations

from collections.abc import Sequence

from ...._engine.cards import Card
from ...._engine.rules import score_table
from ...._engine.view import View
from ...._text.words import in_points
from ...voice import Voice, voice_for
from ..contrast import Comparison, in_100
from ..hand_facts import Holding
from ..outlook import Outlook
from . import bids, cards
from .comparisons import compared
from .phrases import so_often, the

_CLEAR = 0.08
"""A good choice is set against one that is this far behind, if there is any."""
_LIKELIER = 0.02
"""A good choice must answer for giving up this much of the chance."""


def reason_for(
    view: View, own: Outlook, ranked: Sequence[Outlook], names: Sequence[str] | None = None
) -> str:
    """Explain one of some choices that come best first, by setting it against another."""
    holding, choice = Holding.of(view), own.choice
    voice = voice_for(view.seat, view.players, names)
    if isinstance(choice, Card) and cards.is_lost(holding):
        average = sum(total * chance for total, chance in enumerate(own.tricks))
        ends = f"with this card the round's total averages {average:.1f} tricks"
        now, is_exact = cards.this_trick(holding, choice, voice), cards.is_flat(view.rules)
        return voice.sentences(cards.lost_bid(holding, voice), now, "" if is_exact else ends)
    if pair := _comparison(view, own, ranked):
        told = compared(holding, pair, choice, voice)
    else:
        told = _on_its_own(holding, own, voice)
    return voice.sentences(*told, *_trade(holding, own, ranked))


def _on_its_own(holding: Holding, own: Outlook, voice: Voice) -> list[str]:
    view, choice = holding.view, own.choice
    settled = True if own.is_sure else settled_by(view, choice)
    outlook = _outlook(view, own, settled, voice)
    if isinstance(choice, Card):
        is_searched = own.is_sure and not cards.settled_card(holding, choice)
        promise = cards.sure_plan(holding, choice, voice) if is_searched else outlook
        return [cards.this_trick(holding, choice, voice), promise]
    talk = bids.table_talk(holding, choice, own.tricks, voice) if settled is None else ""
    if len(view.hand) <= 1:
        return [bids.one_card_bid(holding, choice, voice), talk, outlook]
    hopes = own.trials.contrast(choice, choice).hopes if own.trials else ()
    asks = f"counts most on {the(hopes)}" if hopes else "means losing every trick"
    return [f"a bid of {choice} {asks}", talk, outlook]


def _trade(holding: Holding, own: Outlook, ranked: Sequence[Outlook]) -> list[str]:
    """Where the most points and the best chance part, say what in the scoring parts them."""
    view, is_good = holding.view, own.is_as_good_as(ranked[0])
    likeliest = max(ranked, key=lambda each: each.chance(view))
    rich, safe = (own, likeliest) if is_good else (ranked[0], own)
    gap = safe.chance(view) - rich.chance(view)
    if gap < _LIKELIER * is_good or not safe.chance(view) or rich.points <= safe.points:
        return []
    pair = (rich, safe)
    pays = [view.rules.score(each.bid(view), each.bid(view), view.cards) for each in pair]
    names = [f"{'a bid of' if view.is_bidding else 'the'} {each.choice}" for each in pair]
    if rich.points > pays[0]:
        is_taken = isinstance(rich.choice, Card) and holding.takes_trick(rich.choice)
        prize = "the trick pays" if is_taken else "tricks pay"
        prize = prize if score_table(view.rules).get("per_trick", 0) > 0 else "a miss pays"
        why = f"under this scoring {prize} more than the bid, which is worth {pays[0]}"
    elif pays[0] > pays[1]:
        why = f"when made, {names[0]} scores {pays[0]} and {names[1]} scores {pays[1]}"
    else:
        why = f"under this scoring misses differ, and those after {names[0]} score better"
    first, second = (in_points(each.points) for each in pair)
    ahead = f"averages {first} points to {second}" if first != second else "does about as well"
    often = f"{'more' if gap >= _LIKELIER else 'as'} often"
    makes = f"is made {often}" if view.is_bidding else f"makes the bid {often}"
    return [why, f"so {names[0]} {ahead}, though {names[1]} {makes}"]


def _comparison(view: View, own: Outlook, ranked: Sequence[Outlook]) -> Comparison | None:
    """A poor choice meets the best, and a good one the best of the poor. Both must make more."""
    best = ranked[0]
    poor = [each for each in ranked if not each.is_as_good_as(best)]
    if isinstance(bid := own.choice, int):  # A neighbour shows best which card is in doubt.
        poor.sort(key=lambda each: abs(each.bid(view) - bid))
    poor.sort(key=lambda each: own.chance(view) - each.chance(view) < _CLEAR)
    better, worse = (best, own) if own in poor else (own, poor[0] if poor else own)
    makes = tuple(in_100(each.chance(view), is_sure=each.is_sure) for each in (better, worse))
    if own.trials is None or len(view.hand) == 1 or makes[0] <= makes[1]:
        return None
    contrast = own.trials.contrast(better.choice, worse.choice)
    return Comparison(better.choice, worse.choice, (makes[0], makes[1]), contrast)


def settled_by(view: View, choice: Card | int) -> bool | None:
    """Whether the view proves the bid made or missed after this choice. None if it does not."""
    holding = Holding.of(view)
    if isinstance(choice, int):
        return bids.settled_bid(holding, choice)
    return cards.settled_card(holding, choice)


def _outlook(view: View, own: Outlook, settled: bool | None, voice: Voice) -> str:
    if settled is not None:
        return "the bid is then certain" if settled else "the bid cannot then be made"
    chance, bid = own.chance(view), own.bid(view)
    makes = so_often(f"{voice.verb(view.seat, 'make')} the bid", in_100(chance))
    odds = f"{voice.who(view.seat)} {makes}"
    under, over = sum(own.tricks[:bid]), sum(own.tricks[bid + 1 :])
    goes_without_saying = not under or bid == len(own.tricks) - 1 or chance >= 0.85
    if goes_without_saying or max(under, over) < 2 * min(under, over):
        return odds
    return f"{odds}; the main risk is too {'many' if over > under else 'few'} tricks"
