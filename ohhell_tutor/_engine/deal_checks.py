"""Check that typed hands, a trump, bids and tricks won could come from one round."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from types import EllipsisType
from typing import TypeVar

from .._text.words import ORDINALS, counted, listed
from .cards import Card, Hand, Suit
from .errors import OhHellError, quoted, reading
from .notation import (
    CardsLike,
    NumbersLike,
    parse_cards,
    parse_list,
    parse_number,
    parse_numbers,
    parse_trump,
)
from .round import Round, is_dealers
from .rules import (
    MOST_ROUNDS,
    Rules,
    allowed_bids,
    as_words,
    check_in_deck,
    check_players,
    why_barred,
)
from .scoring import read_points

_Round = TypeVar("_Round", bound=Round)
_MOST_TOTAL = 100_000_000


def hand_part(seat: int) -> str:
    """What an error in one hand gives as its part."""
    return f"hand{seat}"


@reading("hands")
def read_hands(typed: Iterable[CardsLike], rules: Rules) -> tuple[Hand, ...]:
    """Read a hand for each player, all of one size."""
    each = parse_list(
        typed, 'a list with one hand for each player, like ["AH 7H", "5H 2H", "QH 4H"]'
    )
    check_players(len(each))
    hands = distinct_hands(each, rules)
    sizes = [len(hand) for hand in hands]
    if len(set(sizes)) == 1 and sizes[0]:
        check_cards(rules, sizes[0], len(hands))
        return hands
    usual = max(sizes, key=lambda size: (bool(size), sizes.count(size)))
    odd = next(seat for seat, size in enumerate(sizes) if size != usual or not size)
    with reading(hand_part(odd)):
        if not usual:
            raise OhHellError("The hands are empty. Give each player at least one card.")
        has = f"has {counted(sizes[odd], 'card')}" if sizes[odd] else "is empty"
        raise OhHellError(
            f"The {ORDINALS[odd]} hand {has}. Every hand needs the same number of cards; "
            f"these have {listed(sizes)}."
        )


def check_cards(rules: Rules, cards: int, players: int) -> int:
    """Insist on a hand size that the deck can deal."""
    size, most = parse_number(cards, "a number of cards"), rules.most_cards(players)
    if not 1 <= size <= most:
        raise OhHellError(
            f"{players} players can be dealt from 1 to {most} cards each, not {quoted(cards)}."
        )
    return size


def distinct_hands(typed: Iterable[CardsLike], rules: Rules) -> tuple[Hand, ...]:
    """Read hands of any size with no card twice, and sort each."""
    hands = []
    holder: dict[int, str] = {}
    for seat, (ordinal, text) in enumerate(zip(ORDINALS, typed, strict=False)):
        with reading(hand_part(seat)):
            try:
                hand = parse_cards(text)
            except OhHellError as error:
                raise OhHellError(f"In the {ordinal} hand, {error}") from None
            check_in_deck(hand, rules)
            for card in hand:
                if first := holder.get(card.index):
                    both = f"both the {first} and the {ordinal} hand"
                    where = f"the {ordinal} hand twice" if first == ordinal else both
                    raise OhHellError(f"The {card} is in {where}. Change one.")
                holder[card.index] = ordinal
        hands.append(tuple(sorted(hand)))
    return tuple(hands)


@reading("turned")
def read_turned(
    turned: Card | str | None, hands: Sequence[Hand], rules: Rules, is_ending: bool
) -> Card | None:
    """Read the turned card. Nobody can hold it, unless the rules make it the dealer's."""
    if turned is None:
        return None
    card = Card(turned)
    check_in_deck([card], rules)
    if is_dealers(rules, is_ending):
        if card not in hands[-1]:
            raise OhHellError(
                f"These rules turn the dealer's own card, but the {card} is not in the last hand. "
                "Turn one of the dealer's cards, or choose another trump rule."
            )
        return card
    for ordinal, hand in zip(ORDINALS, hands, strict=False):
        if card in hand:
            raise OhHellError(
                f"The {card} is turned and is also in the {ordinal} hand. Change one."
            )
    return card


def read_trump(trump: Suit | str | EllipsisType | None, turned: Card | None) -> Suit | None:
    """Settle the trump from a named suit (`...` when none was named), a turned card, or both."""
    if trump is ...:
        if turned is None:
            raise OhHellError(
                'Say what is trump: add trump = "spades" (or "none"), or turned = "7S".'
            )
        return turned.suit
    suit = parse_trump(trump)
    if turned is not None and turned.suit is not suit:
        raise OhHellError(
            f"The trump is given as {suit.plural if suit else 'none'}, but the turned {turned} "
            f"makes it {turned.suit.plural}. Keep one of the two."
        )
    return suit


@reading("turned")
def turned_or_trump(text: str) -> tuple[Card | None, Suit | None]:
    """Read a turned card, a trump suit or "no trump"."""
    with suppress(OhHellError):
        return None, parse_trump(text)
    try:
        card = Card(text)
    except OhHellError as error:
        cause = error if text.strip() else "Give the turned card, like 7S."
        raise OhHellError(f'{cause} Or name the trump suit, or say "no trump".') from None
    return card, card.suit


@reading("turned")
def told_trump(rules: Rules, *texts: str) -> tuple[Card | None, Suit | None]:
    """The turned card and the trump, from all that a player said. It must agree with the rules."""
    named = (rules.trump,) if rules.trump in ("spades", "none") else rules.trump
    fixed = () if isinstance(named, str) else tuple(set(map(parse_trump, named)))
    given = [text.strip() for text in texts if text.strip()]
    if not given and len(fixed) == 1:
        return None, fixed[0]
    cards, suits = zip(*map(turned_or_trump, given or [""]), strict=True)
    if len(set(suits)) > 1 or len(set(cards) - {None}) > 1:
        both = listed(map(quoted, given), "and as")
        raise OhHellError(f"The trump is given as {both}. Keep one of the two.")
    if fixed and suits[0] not in fixed:
        raise OhHellError(
            f"The rules say trump={as_words(named)}, but the trump or turned card is given as "
            f"{quoted(given[0])}. Keep one of the two."
        )
    return next(filter(None, cards), None), suits[0]


@reading("bids")
def with_bids(start: _Round, typed: NumbersLike) -> _Round:
    """Add the bids made so far, from seat 0, to a round in which nobody has bid."""
    bids, players = parse_numbers(typed, "a bid"), start.players
    if len(bids) > players:
        raise OhHellError(
            f"There are {len(bids)} bids for {players} players. Give at most one for each."
        )
    for seat, bid in enumerate(bids):
        if not 0 <= bid <= start.cards:
            raise OhHellError(why_barred(bid, start.cards, bids[:seat]))
    # Only the dealer can be hooked, so only the last bid needs a closer look.
    if len(bids) == players and not start.is_ending:
        *earlier, last = bids
        if last not in allowed_bids(start.rules, players, start.cards, earlier):
            raise OhHellError(
                f"{why_barred(last, start.cards, earlier)} If your table allows it, turn the hook "
                'off. As text that is rules: hook=off, or in a file rules = { hook = "off" }.'
            )
    return replace(start, bids=bids, to_move=len(bids) % players)


def with_totals(start: _Round, totals: Iterable[float] | None, later: NumbersLike) -> _Round:
    """Place a round in a game: the scores so far, and the hand sizes of the later rounds."""
    with reading("rounds_to_come"):
        sizes, most = parse_numbers(later, "a hand size"), start.rules.most_cards(start.players)
        if sizes[MOST_ROUNDS:] or not all(1 <= cards <= most for cards in sizes):
            limits = f"up to {MOST_ROUNDS} hand sizes from 1 to {most}"
            raise OhHellError(f"rounds_to_come takes {limits}, not {quoted(sizes)}.")
        if sizes and totals is None:
            raise OhHellError("rounds_to_come needs totals too: each seat's score so far.")
    if totals is None:
        return start
    with reading("totals"):
        typed = totals.split() if isinstance(totals, str) else totals
        scores = parse_list(typed, "each seat's total, like [50, 61, 20]")
        if len(scores) != start.players:
            raise OhHellError(f"Give {start.players} totals, one for each seat, not {len(scores)}.")
        read = tuple(read_points(each, "A total", _MOST_TOTAL) for each in scores)
    return replace(start, totals=read, rounds_to_come=sizes)


@reading("won")
def read_won(
    won: NumbersLike, hands: Sequence[Hand], turned: Card | None, rules: Rules
) -> tuple[int, ...]:
    """Read the tricks already taken in an ending."""
    players = len(hands)
    tricks = parse_numbers(won, "a number of tricks")
    if len(tricks) != players:
        raise OhHellError(
            f"There are {players} hands but {counted(len(tricks), 'number')} of tricks won. "
            "Give one for each player."
        )
    if min(tricks) < 0:
        raise OhHellError(f"Nobody can have won {quoted(min(tricks))} tricks. The least is 0.")
    most = rules.most_cards(players, one_aside=turned is not None)
    if sum(tricks) + len(hands[0]) > most:
        raise OhHellError(
            f"{quoted(sum(tricks))} tricks won and {len(hands[0])} to play is too many: "
            f"{players} players get at most {most} cards each"
            f"{' when a card is turned' if turned else ''}."
        )
    return tricks
