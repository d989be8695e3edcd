"""What a bid asks of a hand, and what the other bids say about it."""

from collections.abc import Sequence

from ohhell_tutor._engine.cards import Card, beats, winning_card
from ohhell_tutor._engine.words import counted, listed

from ..proof.voice import Voice, number, tricks
from .holding import Holding, Promise
from .phrases import as_many, the

_CALLED = {
    Promise.SURE: ("a sure trick", "sure tricks"),
    Promise.LIKELY: ("a likely winner", "likely winners"),
    Promise.MAYBE: ("a fair hope", "fair hopes"),
    Promise.LOW: ("a long shot", "long shots"),
}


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


def what_bid_asks(holding: Holding, bid: int, voice: Voice) -> str:
    """Name the cards that must win and the ones that must not."""
    view = holding.view
    if not view.hand:
        return _forehead(holding, voice)
    need = bid - view.tricks_won[view.seat]
    sure, trumps = holding.sure_tricks(view.hand)
    if not 0 <= need <= len(view.hand):
        won = tricks(view.tricks_won[view.seat])
        return f"{voice.does(view.seat, 'have')} {won}, with {number(len(view.hand))} to play"
    if need < sure:
        return f"{sure_winners(sure, trumps)}, so {bid} is too low"
    if len(view.hand) == 1:
        return _one_card(holding, need, voice)
    ranked = holding.strongest_first(view.hand)
    spare = [card for card in ranked[need:] if holding.promise(card) >= Promise.LIKELY]
    risky = [card for card in ranked[need:] if holding.promise(card) is Promise.MAYBE][:2]
    if not need:
        if spare or risky:
            dangers = _graded(holding, spare or risky)
            return f"a bid of {bid} means losing every trick, even with {dangers}"
        return f"no card here looks like a winner: the strongest is the {ranked[0]}"
    asks = f"a bid of {bid} counts on {_graded(holding, ranked[:need])}"
    if spare:
        return f"{asks}, but {the(spare[:3])} {as_many(spare, 'is', 'are')} likely to win as well"
    if risky:
        return f"{asks}, with {the(risky)} in reserve"
    return asks


def sure_winners(sure: int, trumps: Sequence[Card]) -> str:
    """Say what some top trumps are bound to take."""
    if sure == len(trumps):
        return f"{the(trumps)} {as_many(trumps, 'is a sure trick', 'are sure tricks')}"
    return f"{the(trumps)} are sure to take at least {tricks(sure)} between them"


def table_talk(holding: Holding, bid: int, voice: Voice) -> str:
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
        return hook + said
    if total > view.cards:
        return f"{hook}this takes the bids to {total} for {among}, so someone must go short"
    if len(view.bids) < view.players - 1:
        return ""
    if total < view.cards:
        spare = "so someone must take more than they bid"
        return f"{hook}this leaves the bids at {total} for {among}, {spare}"
    return f"this brings the bids to exactly {total}, so there is room for everyone to make theirs"


def _graded(holding: Holding, cards: Sequence[Card]) -> str:
    groups = []
    for promise, (one, many) in _CALLED.items():
        alike = [card for card in cards if holding.promise(card) is promise]
        if len(alike) > 3 and promise is Promise.LOW:
            groups.append(f"{number(len(alike))} {many}")
        elif alike:
            groups.append(f"{the(alike)} ({as_many(alike, one, many)})")
    return listed(groups)


def _one_card(holding: Holding, need: int, voice: Voice) -> str:
    view = holding.view
    (card,) = view.hand
    beaters = sum(beats(other, card, view.trump) for other in holding.out)
    count = f"{beaters or 'none'} of the {len(holding.out)} unseen cards can beat it"
    bid = view.tricks_won[view.seat] + need
    wants = f"a bid of {bid} needs the {card} to {'win' if need else 'lose'}"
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
    lower = any(other.suit is card.suit and other < card for other in holding.out)
    return view.seat != 0 and card.suit is not view.trump and not lower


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
