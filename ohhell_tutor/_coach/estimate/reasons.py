"""Say why a bid or a card is good or poor, from what its player can see.

"Sure" and "certain" are proved from the view. Everything else is an estimate, and sounds like one.
"""

from __future__ import annotations

from collections.abc import Sequence

from ..._engine.cards import Card, beats
from ..._engine.round import tricks_of, winning_play
from ..._engine.rules import Rules, score_table
from ..._engine.view import View
from ..._text.words import counted, in_percent, in_points, listed
from ..trick_count import lone_card_chance
from ..voice import Voice, number, players_do, so_often, the, tricks, voice_for
from .comparisons import compared, hook_told, sure_winners
from .forehead import forehead_chance
from .hand_facts import (
    Holding,
    cannot_win,
    forehead_winners,
    is_lost,
    settled_by,
    settled_card,
    shown_by_dealer,
)
from .outlook import Comparison, Outlook, in_100

_CLEAR = 0.08
"""A good choice is set against one that is this far behind, if there is any."""
_LIKELIER = 0.02
"""A good choice must answer for giving up this much of the chance."""

_BY_THE_MISS = ("per_trick", "per_trick_off", "per_trick_off_squared")

_NOTABLE = 0.05
"""A smaller change in a chance is not worth a word."""


def reason_for(
    view: View, own: Outlook, ranked: Sequence[Outlook], names: Sequence[str] | None = None
) -> str:
    """Explain one of some choices that come best first, by setting it against another."""
    holding, choice = Holding.of(view), own.choice
    voice = voice_for(view.seat, view.players, names)
    if isinstance(choice, Card) and is_lost(holding):
        average = sum(total * chance for total, chance in enumerate(own.tricks))
        ends = f"with this card the round's total averages {average:.1f} tricks"
        now, is_exact = _this_trick(holding, choice, voice), _is_flat(view.rules)
        return voice.sentences(_lost_bid(holding, voice), now, "" if is_exact else ends)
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
        is_searched = own.is_sure and not settled_card(holding, choice)
        promise = _sure_plan(holding, voice) if is_searched else outlook
        return [_this_trick(holding, choice, voice), promise]
    talk = _table_talk(holding, choice, own.tricks, voice) if settled is None else ""
    if len(view.hand) <= 1:
        return [_one_card_bid(holding, choice, voice), talk, outlook]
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


def _sure_plan(holding: Holding, voice: Voice) -> str:
    """Promise the bid after a sure card. Any choice still to come has to be the right one."""
    certain = "the bid is then certain, however the unseen cards lie and whatever the others play"
    if len(holding.view.hand) <= 2:
        return certain
    me = holding.view.seat
    return f"{certain}, so long as {voice.does(me, 'pick')} the right cards later"


def _this_trick(holding: Holding, card: Card, voice: Voice) -> str:
    """Say whether the card wins, loses or may do either, and who can decide that."""
    view = holding.view
    takes = holding.takes_trick(card)
    ruff = _ruffs(holding, card)
    if takes is False:
        best = voice.owned(winning_play(tricks_of(view)[-1], view.trump))
        if card.suit is not view.trick[0].suit and not ruff:
            return f"discarding the {card} gives up this trick"
        if any(map(holding.is_ahead, view.legal_cards)):
            return f"the {card} ducks under {best}"
        return f"the {card} loses to {best}"
    subject = f"ruffing with the {card}" if ruff else f"the {card}"
    if takes:
        if not holding.behind:
            return f"{subject} takes this trick"
        shown_out = all(card.suit in holding.voids[seat] for seat in holding.behind)
        if shown_out and any(other.suit is card.suit and other > card for other in holding.unseen):
            out = f"everyone still to play has shown out of {card.suit.plural}"
            return f"{subject} is sure to take this trick, since {out}"
        return f"{subject} is sure to take this trick"
    return _open_trick(holding, card, subject, voice)


def _is_flat(rules: Rules) -> bool:
    """Whether every miss scores the same."""
    return score_table(rules).keys().isdisjoint(_BY_THE_MISS)


def _lost_bid(holding: Holding, voice: Voice) -> str:
    """Say what there is left to play for, under the scoring in force."""
    view = holding.view
    me, over = view.seat, holding.need <= len(view.hand)
    if holding.need < 0:
        state = f"{voice.does(me, 'are')} already over the bid"
    elif over:
        state = f"{voice.whose(me)} top trumps are sure to take too many tricks"
    else:
        state = f"too few tricks are left for {voice.whose(me)} bid"
    table = score_table(view.rules)
    if _is_flat(view.rules):
        same = f"every miss scores {table.score(0, 1)}"
        return f"{state}, and {same}, so all that is left is to spoil a rival's bid"
    each, off, square = (table.get(key, 0) for key in _BY_THE_MISS)
    if each > 0 and not (off or square):
        worth = "a point" if each == 1 else f"{each} points"
        return f"{state}, but each trick still scores {worth}, so the aim is to take more"
    if each or max(off, square) > 0:
        return f"{state}, but the number of tricks still changes the score"
    if over:
        return f"{state}, and each extra trick costs more points, so the aim is to take no more"
    return f"{state}, but each trick makes the penalty smaller, so the aim is to take more"


def _ruffs(holding: Holding, card: Card) -> bool:
    trick = holding.view.trick
    return bool(trick) and card.suit is holding.view.trump and trick[0].suit is not card.suit


def _open_trick(holding: Holding, card: Card, subject: str, voice: Voice) -> str:
    view = holding.view
    threats = holding.threats(card)
    higher = [other for other in threats if other.suit is card.suit]
    led = view.trick[0].suit if view.trick else card.suit
    if not higher:
        beaten = f"{subject} can be beaten only by a ruff"
    elif card.suit is not led:
        beaten = f"{subject} wins unless someone else is out of {led.plural} and ruffs higher"
    elif len(higher) <= 2:
        ruff = " or a ruff" if len(higher) < len(threats) else ""
        named = f"{higher[0]}, the {higher[1]}" if ruff and higher[1:] else listed(higher, "or")
        beaten = f"{subject} can be beaten only by the {named}{ruff}"
    elif holding.is_exit(card):
        beaten = f"the {card} is low: any of {number(len(higher))} {led.plural} would beat it"
    else:
        beaten = f"the {card} may win or lose, with {number(len(higher))} {led.plural} above it"
    void = [seat for seat in holding.behind if led in holding.voids[seat]]
    ruffers = [seat for seat in void if view.trump not in holding.voids[seat]]
    if ruffers and any(other.suit is not led for other in threats):
        return f"{beaten}; {players_do(voice, ruffers, 'have')} no {led.plural} and may ruff"
    if void:
        return f"{beaten}; {players_do(voice, void, 'have')} no {led.plural}"
    keen = [seat for seat in holding.behind if view.bids[seat] > view.tricks_won[seat]]
    if not keen:
        return f"{beaten}; nobody still to play needs a trick"
    if higher and len(keen) <= 2:
        return f"{beaten}; {players_do(voice, keen, 'want')} a trick"
    return beaten


def _one_card_bid(holding: Holding, bid: int, voice: Voice) -> str:
    """Say what a bid asks of the only card."""
    view = holding.view
    if not view.hand:
        return _forehead(holding, voice)
    need = bid - view.tricks_won[view.seat]
    if not 0 <= need <= 1:
        won = tricks(view.tricks_won[view.seat])
        return f"{voice.does(view.seat, 'have')} {won}, with one to play"
    sure, trumps = holding.sure_tricks(view.hand)
    if need < sure:
        return f"{sure_winners(sure, trumps)}, so {bid} is too low"
    return _one_card(holding, need, voice)


def _table_talk(holding: Holding, bid: int, totals: Sequence[float], voice: Voice) -> str:
    """Say what the bids so far mean for this one, if they mean anything yet."""
    view = holding.view
    total, among = sum(view.bids) + bid, counted(view.cards, "trick")
    hook = f"{barred}, and " if (barred := hook_told(view)) else ""
    if not view.bids:
        return ""
    if view.cards == 1:
        claims = [voice.who(seat) for seat, made in enumerate(view.bids) if made]
        said = f"{listed(claims)} bid 1" if claims else "nobody so far has bid for the trick"
        return hook + said + _what_bids_show(holding, totals[1], voice)
    if total > view.cards:
        return f"{hook}this takes the bids to {total} for {among}, so someone must go short"
    if len(view.bids) < view.players - 1:
        return ""
    if total < view.cards:
        spare = "so someone must take more than they bid"
        return f"{hook}this leaves the bids at {total} for {among}, {spare}"
    return f"this brings the bids to exactly {total}, so there is room for everyone to make theirs"


def _what_bids_show(holding: Holding, wins: float, voice: Voice) -> str:
    """In a one-card round, say how far the bids move the chance that the cards alone give."""
    view = holding.view
    blind = lone_card_chance(view) if view.hand else forehead_chance(view, heard=0)
    if abs(wins - blind) < _NOTABLE:
        return ""
    whose = voice.whose(view.seat)
    bids, card = "the bidding", f"{whose} card"
    if not view.hand:
        bids, card = f"the others bid with {whose} card in sight, so the bidding", "it"
    before, after = (in_percent(chance, is_certain=False) for chance in (blind, wins))
    moves = "lifts" if wins > blind else "lowers"
    return f"; {bids} {moves} the chance that {card} wins from {before} to {after}"


def _one_card(holding: Holding, need: int, voice: Voice) -> str:
    view = holding.view
    (card,) = view.hand
    beaters = sum(beats(other, card, view.trump) for other in holding.unseen)
    count = f"{beaters or 'none'} of the {len(holding.unseen)} unseen cards can beat it"
    bid = view.tricks_won[view.seat] + need
    wants = f"a bid of {bid} needs the {card} to {'win' if need else 'lose'}"
    if (shown := shown_by_dealer(holding)) and beats(shown, card, view.trump):
        return f"{wants}, and the dealer's {shown} beats it"
    if card.suit is view.trump:
        return f"{wants}: it is a trump, and {count}"
    if view.seat == 0:
        return f"{wants}: {voice.does(view.seat, 'lead')} it, and {count}"
    if cannot_win(holding):
        return f"{wants}: it is not a trump, and no {card.suit.singular} that could be led is lower"
    led = f"{voice.does(0, 'lead')} a lower {card.suit.singular}"
    return f"{wants}: it is not a trump, so it can win only if {led}"


def _forehead(holding: Holding, voice: Voice) -> str:
    shown = [hand[0] for hand in holding.view.hands if hand]
    return (
        f"{voice.whose(holding.view.seat)} card is one of {len(holding.unseen)}, "
        f"and {forehead_winners(holding) or 'none'} of them would win against {the(shown)}"
    )
