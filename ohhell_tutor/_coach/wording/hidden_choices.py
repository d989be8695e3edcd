"""Speak of one bid or card by itself, the player's or a rival's, with the hands hidden.

"Sure" and "certain" are proved from the view. Everything else is an estimate, and sounds like one.
"""

from ..._engine.cards import Card, beats
from ..._engine.round import tricks_of, winning_play
from ..._engine.rules import score_table
from ..._engine.view import View
from ..._text.words import counted, in_percent, in_points, listed
from ..estimate.forehead import forehead_chance
from ..estimate.hand_facts import Holding, cannot_win, forehead_winners, shown_by_dealer
from ..estimate.reasons import LoneCard, LostBid, Prospect, Shift, TableTalk, ThisTrick, Trade
from ..proof.card_facts import must_trump
from ..trick_count import lone_card_chance
from ..voice import Voice, as_many, how_often, number, players_do, the, tricks
from . import say

_BY_THE_MISS = ("per_trick", "per_trick_off", "per_trick_off_squared")
_BY_THE_SIDE = ("per_trick_under", "per_trick_over")
_NOTABLE = 0.05
"""A smaller change in a chance is not worth a word."""


def sure_winners(holding: Holding) -> str:
    """Say what the top trumps are bound to take."""
    sure, trumps = holding.sure_tricks(filter(holding.can_still_win, holding.view.hand))
    if sure == len(trumps):
        return f"{the(trumps)} {as_many(trumps, 'is a sure trick', 'are sure tricks')}"
    return f"{the(trumps)} are sure to take at least {tricks(sure)} between them"


def may_ruff(view: View) -> str:
    """What a player does who has shown out of the suit led."""
    return "must trump if able" if must_trump(view) else "may ruff"


def hook_told(view: View) -> str:
    """Name the bids that the hook bars, if there are any."""
    barred = [other for other in range(view.cards + 1) if other not in view.legal_bids]
    return f"the hook bars {listed(barred)}" if barred else ""


@say.register
def _trade(clause: Trade, voice: Voice) -> str:
    holding, rich, safe = clause.holding, clause.rich, clause.safe
    view = holding.view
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
    often = f"{'more' if clause.is_likelier else 'as'} often"
    makes = f"is made {often}" if view.is_bidding else f"makes the bid {often}"
    return f"{why}, so {names[0]} {ahead}, though {names[1]} {makes}"


@say.register
def _prospect(clause: Prospect, voice: Voice) -> str:
    view, own = clause.holding.view, clause.own
    if clause.settled is False:
        return "the bid cannot then be made"
    if clause.settled:
        later = f", so long as {voice.does(view.seat, 'pick')} the right cards later"
        return f"the bid is then certain, however the unseen cards lie{later * clause.needs_care}"
    chance, bid = own.chance(view), own.bid(view)
    odds = f"{voice.does(view.seat, 'make')} the bid {how_often(chance)}"
    under, over = sum(own.tricks[:bid]), sum(own.tricks[bid + 1 :])
    goes_without_saying = not under or bid == len(own.tricks) - 1 or chance >= 0.85
    if goes_without_saying or max(under, over) < 2 * min(under, over):
        return odds
    return f"{odds}; the main risk is too {'many' if over > under else 'few'} tricks"


@say.register
def _this_trick(clause: ThisTrick, voice: Voice) -> str:
    """Say whether the card wins, loses or may do either, and who can decide that."""
    holding, card = clause.holding, clause.card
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


@say.register
def _lost_bid(clause: LostBid, voice: Voice) -> str:
    """Say what there is left to play for, under the scoring in force."""
    holding, view = clause.holding, clause.holding.view
    me, over = view.seat, holding.need <= len(view.hand)
    if holding.need < 0:
        state = f"{voice.does(me, 'are')} already over the bid"
    elif over:
        state = f"{voice.whose(me)} top trumps are sure to take too many tricks"
    else:
        state = f"too few tricks are left for {voice.whose(me)} bid"
    table = score_table(view.rules)
    each, off, square = (table.get(key, 0) for key in _BY_THE_MISS)
    side, bid = table.get(_BY_THE_SIDE[over], 0), view.bids[me]
    if over and (each or side > 0):
        each += side
    else:
        off += side
    if not (each or off or square):
        score = table.score(bid, bid + 1 if over else bid - 1, view.cards)
        same = f"this miss scores {score} whatever its size"
        if table.keys().isdisjoint((*_BY_THE_MISS, *_BY_THE_SIDE, "per_bid_missed")):
            same = f"every miss scores {score}"
        return f"{state}, and {same}, so all that is left is to spoil a rival's bid"
    average = sum(total * chance for total, chance in enumerate(clause.own.tricks))
    ends = f"; with this card the round's total averages {average:.1f} tricks"
    if each > 0 and not (off or square):
        worth = "a point" if each == 1 else f"{each} points"
        return f"{state}, but each trick still scores {worth}, so take more{ends}"
    if each or max(off, square) > 0:
        return f"{state}, but the number of tricks still changes the score{ends}"
    if over:
        return f"{state}, and each extra trick costs more points, so take no more{ends}"
    return f"{state}, but each trick makes the penalty smaller, so take more{ends}"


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
    can_be_ruffed = any(other.suit is not led for other in threats)
    if ruffers and can_be_ruffed:
        out = f"{players_do(voice, ruffers, 'have')} no {led.plural}"
        return f"{beaten}; {out} and {may_ruff(view)}"
    if void:
        return f"{beaten}; {players_do(voice, void, 'have')} no {led.plural}"
    keen = [seat for seat in holding.behind if view.bids[seat] > view.tricks_won[seat]]
    if not keen:
        forced = ", but a ruff may be forced" * (can_be_ruffed and must_trump(view))
        return f"{beaten}; nobody still to play needs a trick{forced}"
    if higher and len(keen) <= 2:
        return f"{beaten}; {players_do(voice, keen, 'want')} a trick"
    return beaten


@say.register
def _one_card_bid(clause: LoneCard, voice: Voice) -> str:
    """Say what a bid asks of the only card."""
    holding, view, bid = clause.holding, clause.holding.view, clause.bid
    if not view.hand:
        return _forehead(holding, voice)
    need = bid - view.tricks_won[view.seat]
    if not 0 <= need <= 1:
        won = tricks(view.tricks_won[view.seat])
        return f"{voice.does(view.seat, 'have')} {won}, with one to play"
    if need < holding.sure_tricks(view.hand)[0]:
        return f"{sure_winners(holding)}, so {bid} is too low"
    return _one_card(holding, need, voice)


@say.register
def _table_talk(clause: TableTalk, voice: Voice) -> str:
    """Say what the bids so far mean for this one, if they mean anything yet."""
    holding, view = clause.holding, clause.holding.view
    total, among = sum(view.bids) + clause.own.bid(view), counted(view.cards, "trick")
    hook = f"{barred}, and " if (barred := hook_told(view)) else ""
    if not view.bids:
        return ""
    if view.cards == 1:
        claims = [voice.who(seat) for seat, made in enumerate(view.bids) if made]
        said = f"{listed(claims)} bid 1" if claims else "nobody so far has bid for the trick"
        return hook + said + _what_bids_show(holding, clause.own.tricks[1], voice)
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
        others = voice.others(view.seat)
        bids, card = f"{others} bid with {whose} card in sight, so the bidding", "it"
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


@say.register
def _shift(clause: Shift, voice: Voice) -> str:
    choice, suits = clause.choice, [suit.plural for suit in clause.lacking]
    deed = f"{voice.whose(clause.seat)} {f'bid of {choice}' if isinstance(choice, int) else choice}"
    hint = f"{'more' if clause.more else 'fewer'} {'trumps' if clause.trump else 'top cards'}"
    if not suits:
        return f"{deed} suggests {hint}"
    shown = f"{deed} showed that they have no {listed(suits, 'or')}"
    if suits[2:]:
        return f"{shown}, since only a hand of trumps could lead one"
    if clause.trump in clause.lacking and suits[1:]:
        return f"{shown}, since they had to trump if they could"
    return shown if clause.trump in clause.lacking else f"{shown}, and suggests {hint}"
