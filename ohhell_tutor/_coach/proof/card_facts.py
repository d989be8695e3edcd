"""What can be read from the cards without a search."""

from typing import Literal

from ..._engine.cards import SUIT_SPAN, Card, Hand, beats, winning_card
from ..._engine.position import Position, mover
from ..._engine.round import Play, Round, playable, winning_play
from ..._solver.answers import runs_of_equals

TrickFate = Literal["wins", "loses", "open"]
Deed = Literal["cash", "lead", "give up", "win", "play", "ruff", "duck", "under-ruff", "throw"]


def table(position: Position) -> tuple[Play, ...]:
    """The unfinished trick, with the seat that played each card."""
    return position.plays[len(position.plays) - len(position.trick) :]


def rivals_of(position: Position, seat: int, card: Card) -> Hand:
    """The cards of this card's suit in the other hands, lowest first."""
    hands = (hand for holder, hand in enumerate(position.hands) if holder != seat)
    return tuple(sorted(held for hand in hands for held in hand if held.suit is card.suit))


def cards_above(position: Position, seat: int, card: Card) -> Hand:
    """The higher cards of the suit that are on the table or in other hands, highest first."""
    live = (*rivals_of(position, seat, card), *position.trick)
    return tuple(sorted((c for c in live if c.suit is card.suit and c > card), reverse=True))


def seats_behind(now: Round, seat: int) -> tuple[int, ...]:
    """The seats that play to this trick after the mover's."""
    return tuple((seat + step) % now.players for step in range(1, now.players - len(now.trick)))


def goes_ahead(position: Round, card: Card) -> bool:
    """Would this card be winning the trick so far?"""
    trick = position.trick
    return not trick or beats(card, winning_card(trick, position.trump), position.trump)


def beaters(position: Position, card: Card) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Of the seats after the mover, those that must beat a card that goes ahead, and that may."""
    must, may = [], []
    for seat in seats_behind(position, mover(position)):
        higher = [beats(reply, card, position.trump) for reply in replies(position, seat, card)]
        if all(higher):
            must.append(seat)
        elif any(higher):
            may.append(seat)
    return tuple(must), tuple(may)


def fate_of(position: Position, card: Card) -> TrickFate:
    """What becomes of the mover's card in this trick. It is open if later players can choose."""
    if not goes_ahead(position, card):
        return "loses"
    must, may = beaters(position, card)
    return "loses" if must else "open" if may else "wins"


def possible_winners(position: Position, card: Card) -> frozenset[int]:
    """The seats that can end up with this trick, once the mover has played the card."""
    seat, trump = mover(position), position.trump
    later = {other: replies(position, other, card) for other in seats_behind(position, seat)}
    ahead = winning_play((*table(position), Play(seat, card)), trump)
    tries = [(other, c) for other in later for c in later[other] if beats(c, ahead.card, trump)]
    return frozenset(
        winner
        for winner, top in [ahead, *tries]
        if not any(all(beats(c, top, trump) for c in cards) for cards in later.values())
    )


def replies(position: Position, seat: int, card: Card) -> Hand:
    """What a later seat may play to this trick after the mover's card."""
    return playable(position, position.hands[seat], (*position.trick, card))


def must_trump(now: Round) -> bool:
    """Must a player who cannot follow suit play a trump in this round?"""
    return now.rules.must_trump and now.trump is not None


def bound_to_ruff(position: Position, card: Card) -> tuple[int, ...]:
    """The later seats that the must-trump rule makes ruff the mover's side card."""
    if card.suit is position.trump or not (must_trump(position) and goes_ahead(position, card)):
        return ()
    seats = seats_behind(position, mover(position))
    return tuple(seat for seat in seats if replies(position, seat, card)[0].suit is position.trump)


def may_lead(now: Round, hand: Hand, card: Card) -> bool:
    """As things stand, could this card be led, were it held with these?"""
    return card in playable(now, (*hand, card), ())


def is_settled(position: Position, *plays: Play) -> bool:
    """Must the trick on the table hold these plays, and go to the first, whatever anyone does?"""
    forced = {play.seat for play in plays}
    for seat in (mover(position), *seats_behind(position, mover(position))):
        legal = playable(position, position.hands[seat], position.trick)
        if seat in forced and len(legal) > 1:
            return False
        if seat != plays[0].seat and any(beats(c, plays[0].card, position.trump) for c in legal):
            return False
    return True


def drawn_by(position: Position, lead: Card, card: Card) -> tuple[Play, ...]:
    """The cards that could beat `card`, and that are bare in the suit led and so must fall."""
    return tuple(
        Play(seat, held[0])
        for seat in range(position.players)
        if seat != mover(position)
        and len(held := replies(position, seat, lead)) == 1
        and held[0].suit is lead.suit
        and beats(held[0], card, position.trump)
    )


def deed_of(position: Position, card: Card) -> Deed:
    """What the mover does by playing this card."""
    fate, trick = fate_of(position, card), position.trick
    if not trick:
        return "cash" if fate == "wins" else "give up" if fate == "loses" else "lead"
    follows = card.suit is trick[0].suit
    if not goes_ahead(position, card):
        return "duck" if follows else "under-ruff" if card.suit is position.trump else "throw"
    return "ruff" if not follows else "win" if fate == "wins" else "play"


def height_of(position: Position, seat: int, card: Card) -> int:
    """How strong a card is among those left. Equal cards have the same height."""
    return SUIT_SPAN * (card.suit is position.trump) - len(cards_above(position, seat, card))


def with_equals(position: Position, seat: int, card: Card) -> Hand:
    """The card, and then the others of the seat's that no card in play parts from it."""
    suit = (held for held in position.hands[seat] if held.suit is card.suit and held != card)
    height = height_of(position, seat, card)
    return card, *(held for held in suit if height_of(position, seat, held) == height)


def sure_trumps(position: Position, seat: int) -> Hand:
    """The seat's trumps that win whenever they are played, highest first."""
    trumps = (card for card in reversed(position.hands[seat]) if card.suit is position.trump)
    return tuple(card for card in trumps if not cards_above(position, seat, card))


def choices(position: Position) -> Hand:
    """The mover's legal cards, keeping the lowest from each run of equals."""
    return tuple(run[0] for run in runs_of_equals(position))
