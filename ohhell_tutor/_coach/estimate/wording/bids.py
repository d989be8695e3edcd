"""What a bid asks of a hand, and what the other bids say about it."""

from collections.abc import Sequence

from ...._engine.cards import Card, beats, winning_card
from ...._text.words import counted, in_percent, listed
from ...trick_count import lone_card_chance
from ...voice import Voice, tricks
from ..forehead import forehead_chance
from ..hand_facts import Holding
from .phrases import as_many, the

_NOTABLE = 0.05
"""A smaller change in a chance is not worth a word."""


def settled_bid(holding: Holding, bid: int) -> bool | None:
    """Whether the view proves this bid made or missed, however the cards are played."""
    view = holding.view
    won = view.tricks_won[view.seat]
    if not view.hand:
        winners = _forehead_winners(holding)
        return None if 0 < winners < len(holding.unseen) else bool(winners) == bool(bid)
    least, most = won + holding.sure_tricks(view.hand)[0], won + len(view.hand)
    if len(view.hand) == 1 and _cannot_win(holding):
        most = won
    if not least <= bid <= most:
        return False
    return True if least == most else None


def one_card_bid(holding: Holding, bid: int, voice: Voice) -> str:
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


def sure_winners(sure: int, trumps: Sequence[Card]) -> str:
    """Say what some top trumps are bound to take."""
    if sure == len(trumps):
        return f"{the(trumps)} {as_many(trumps, 'is a sure trick', 'are sure tricks')}"
    return f"{the(trumps)} are sure to take at least {tricks(sure)} between them"


def table_talk(holding: Holding, bid: int, totals: Sequence[float], voice: Voice) -> str:
    """Say what the bids so far mean for this one, if they mean anything yet."""
    view = holding.view
    total, among = sum(view.bids) + bid, counted(view.cards, "trick")
    barred = [other for other in range(view.cards + 1) if other not in view.legal_bids]
    hook = f"the hook bars {listed(barred)}, and " if barred else ""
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
    if (shown := _dealers(holding)) and beats(shown, card, view.trump):
        return f"{wants}, and the dealer's {shown} beats it"
    if card.suit is view.trump:
        return f"{wants}: it is a trump, and {count}"
    if view.seat == 0:
        return f"{wants}: {voice.does(view.seat, 'lead')} it, and {count}"
    if _cannot_win(holding):
        return f"{wants}: it is not a trump, and no {card.suit.singular} that could be led is lower"
    led = f"{voice.does(0, 'lead')} a lower {card.suit.singular}"
    return f"{wants}: it is not a trump, so it can win only if {led}"


def _cannot_win(holding: Holding) -> bool:
    """A lone side card that is not led wins only over a lower card of its suit."""
    view = holding.view
    (card,) = view.hand
    if (shown := _dealers(holding)) and beats(shown, card, view.trump):
        return True
    lower = any(other.suit is card.suit and other < card for other in holding.out)
    return view.seat != 0 and card.suit is not view.trump and not lower


def _dealers(holding: Holding) -> Card | None:
    view = holding.view
    return None if view.seat == view.players - 1 else view.dealers_card


def _forehead_winners(holding: Holding) -> int:
    view = holding.view
    return sum(
        winning_card([hand[0] if hand else own for hand in view.hands], view.trump) == own
        for own in holding.unseen
    )


def _forehead(holding: Holding, voice: Voice) -> str:
    shown = [hand[0] for hand in holding.view.hands if hand]
    return (
        f"{voice.whose(holding.view.seat)} card is one of {len(holding.unseen)}, "
        f"and {_forehead_winners(holding) or 'none'} of them would win against {the(shown)}"
    )
