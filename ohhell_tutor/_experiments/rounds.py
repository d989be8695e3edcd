"""One round for a study: dealt round any fixed cards, and played out by bots."""

import random
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib import import_module
from itertools import islice
from typing import Any, Protocol, TypeVar

from .._coach.bots import PlayerLike, SeatedBot
from .._engine import game
from .._engine.cards import Card, Choice, Hand
from .._engine.deal_checks import check_cards, distinct_hands, read_turned
from .._engine.errors import OhHellError, quoted
from .._engine.notation import CardsLike, parse_list, parse_number
from .._engine.position import Position, before_bidding
from .._engine.round import playable
from .._engine.rules import Rules, check_players, read_rules
from .._engine.view_checks import read_seat

RulesLike = Rules | str | Mapping[str, Any] | None
_Choice = TypeVar("_Choice", bound=Choice)


def deal(
    players: int = 4,
    cards: int = 5,
    seed: int = 1,
    rules: RulesLike = None,
    *,
    hands: Mapping[int, CardsLike] | None = None,
    turned: Card | str | None = None,
) -> Position:
    """Shuffle and deal a round. The same seed always gives the same cards.

    `hands` fixes some or all of the cards of some seats, and `turned` the card that shows trump.

    >>> start = deal(players=3, cards=2, hands={0: "KS 2H"}, turned="7S")
    >>> start.hands[0], start.trump
    ((Card('KS'), Card('2H')), Suit.SPADES)
    """
    players, rules = check_players(players), read_rules(rules)
    cards, seed = check_cards(rules, cards, players), parse_number(seed, "a seed")
    plain = game.deal(rules, players, cards, seed, 1)
    if hands is None and turned is None:
        return plain
    held, shown = _fixed_cards(plain, {} if hands is None else hands, turned)
    fixed = {shown}.union(*held)
    rest = (card for card in game.shuffled(rules, seed, 1) if card not in fixed)
    dealt = tuple(tuple(sorted((*hand, *islice(rest, cards - len(hand))))) for hand in held)
    if plain.turned and not shown:
        shown = next(rest) if plain.aside else dealt[-1][game.lot(seed, "turned") % cards]
    return before_bidding(dealt, shown.suit if shown else plain.trump, shown, None, rules)


def _fixed_cards(
    table: Position, hands: Mapping[int, CardsLike], turned: Card | str | None
) -> tuple[list[Hand], Card | None]:
    """Each seat's fixed cards and the turned one, if such a table could be dealt them."""
    if not isinstance(hands, Mapping):
        raise OhHellError(f'hands goes by seat, as in {{0: "KS 2H"}}, not {quoted(hands)}.')
    given = {read_seat(seat, table.players): hand for seat, hand in hands.items()}
    held = list(distinct_hands([given.get(seat, ()) for seat in range(table.players)], table.rules))
    if turned is not None and not table.turned:
        raise OhHellError(
            "No card is turned in this round: the rules name the trump, or every card is dealt. "
            "Leave out turned, or change the rules or the cards."
        )
    if turned is not None and not table.aside:  # It is the dealer's own.
        held = list(distinct_hands([*held[:-1], tuple({*held[-1], Card(turned)})], table.rules))
    shown = read_turned(turned, held, table.rules, False)
    for seat, hand in enumerate(held):
        if len(hand) > table.cards:
            raise OhHellError(
                f"Seat {seat} is given {len(hand)} cards, and a hand has {table.cards}. "
                "Fix fewer, or raise cards."
            )
    return held, shown


def play_round(position: Position, players: Iterable[PlayerLike], seed: int = 0) -> Position:
    """Play a round to its end, with one player for each seat.

    A player is a level's name, a function from a `View` to a choice, or anything with
    `.choose(view)`. It is asked only when there is more than one legal choice.

    >>> play_round(deal(players=3), ["club", "beginner", "club"]).is_over
    True
    """
    if not isinstance(position, Position):
        raise OhHellError(f"{quoted(position)} is not a position. Get one from oh.deal().")
    seed = parse_number(seed, "a seed")
    seats = parse_list(players, 'a list with a player for each seat, like ["club", "club", mine]')
    if len(seats) != position.players:
        raise OhHellError(
            f"This deal has {position.players} hands, and needs as many players, not {len(seats)}."
        )
    bots = [SeatedBot.of(player, seed) for player in seats]
    with generators_restored():
        seed_generators(seed)
        return played_by(bots, position, f"with seed {seed}")


class Seated(Protocol):
    """Whoever makes one seat's choices, as a `SeatedBot` does."""

    def choose(self, now: Position, legal: Sequence[_Choice], occasion: str) -> _Choice:
        """One of the mover's legal choices."""


def played_by(bots: Sequence[Seated], now: Position, occasion: str) -> Position:
    """The end of the round."""
    while (seat := now.to_move) is not None and (bids := now.legal_bids):
        now = now.after_legal_bid(bots[seat].choose(now, bids, occasion))
    trick = now.trick
    while (seat := now.to_move) is not None:
        hand = now.hands[seat]
        cards = playable(now, hand, trick) if hand[1:] else hand
        card = bots[seat].choose(now, cards, occasion) if cards[1:] else cards[0]
        now = now.after_legal_card(seat, card)
        trick = (*trick, card) if len(trick) + 1 < len(bots) else ()
    return now


def seed_generators(seed: int) -> None:
    """Make a bot that uses `random` or `numpy.random` repeat itself."""
    random.seed(seed)
    if "numpy" in sys.modules:
        import_module("numpy.random").seed(seed % 2**32)


@contextmanager
def generators_restored() -> Iterator[None]:
    """Leave the notebook's own random numbers as they were."""
    numpy = import_module("numpy.random") if "numpy" in sys.modules else None
    ours, theirs = random.getstate(), numpy and numpy.get_state()
    try:
        yield
    finally:
        random.setstate(ours)
        if numpy:
            numpy.set_state(theirs)
