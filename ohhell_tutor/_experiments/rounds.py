"""Deal a round, and have bots play it."""

import random
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from .._coach.bots import PlayerLike, SeatedBot
from .._engine import game
from .._engine.errors import OhHellError, quoted
from .._engine.notation import parse_list, parse_number
from .._engine.position import Position
from .._engine.round import playable
from .._engine.rules import Rules, check_players, read_rules

RulesLike = Rules | str | Mapping[str, Any] | None


def deal(players: int = 4, cards: int = 5, seed: int = 1, rules: RulesLike = None) -> Position:
    """Shuffle and deal a round. The same seed always gives the same cards.

    >>> [len(hand) for hand in deal(players=3, cards=2).hands]
    [2, 2, 2]
    """
    players, rules = check_players(players), read_rules(rules)
    cards, seed = game.check_cards(rules, cards, players), parse_number(seed, "a seed")
    return game.deal(rules, players, cards, seed, 1)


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


def played_by(bots: Sequence[SeatedBot], now: Position, occasion: str) -> Position:
    """The end of the round."""
    while (seat := now.to_move) is not None and (bids := now.legal_bids):
        now = now.after_bid(bots[seat].choose(now, bids, occasion))
    while (seat := now.to_move) is not None:
        hand = now.hands[seat]
        cards = playable(now, hand, now.trick) if hand[1:] else hand
        now = now.after_play(bots[seat].choose(now, cards, occasion))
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
