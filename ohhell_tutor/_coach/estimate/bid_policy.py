"""How a simulated player bids: from their own hand and the bids that they have heard."""

import numpy as np

from ..._engine.bits import NO_SUIT, mask_of, suit_number
from ..._engine.cards import SUIT_SPAN
from ..._engine.round import Round
from ..._engine.rules import allowed_bids, score_table
from ..._engine.view import View
from ..trick_count import favours, is_standard_play
from .masks import SIZE, Array, holding, index_of, singles
from .network import Options, chances, features, fitted
from .outlook import PRECISION
from .tables import house_rules

_GREED = 5
"""With this, the network gives up fewest points against the coach's own bids."""


def bid_chances(view: View) -> Array:
    """The chance that a simulated player in this seat bids for each number of tricks to come."""
    hand = np.array([mask_of(view.hand)], np.int64)
    wanted = np.zeros((view.players, 1), np.int64)
    for seat, bid in enumerate(view.bids):
        wanted[seat] = max(bid - view.tricks_won[seat], 0)
    return bid_odds(view, view.seat, hand, wanted)[:, 0]


def bid_odds(round_: Round, seat: int, hand: Array, earlier: Array) -> Array:
    """The same by layout, for any seat."""
    network = fitted("bidding", is_standard_play(round_))
    return chances(network.scores(bid_options(round_, seat, hand, earlier)) + bid_lean(round_))


def bid_lean(round_: Round) -> Array | float:
    """What a table of the players' own adds to each bid's score. The network knows the named."""
    if round_.is_ending:
        return 0
    return _GREED * np.array(favours(score_table(round_.rules), round_.cards), np.float32)[:, None]


def bid_options(round_: Round, seat: int, hand: Array, earlier: Array) -> Options:
    """What speaks for each number of tricks still to take, given the earlier seats' numbers.

    `hand` is the seat's hand as dealt in each layout, and `earlier` is seat by layout.
    """
    rules, players, trump = round_.rules, round_.players, suit_number(round_.trump)
    cards, count = int(hand[0]).bit_count(), len(hand)
    hidden = ~hand & np.int64(
        mask_of(rules.deck) ^ (1 << round_.aside.index if round_.aside else 0)
    )
    dealt = min(cards * (players - 1) / (len(rules.deck) - cards), 0.75)
    absent = (1 - dealt) ** np.arange(SUIT_SPAN + 1, dtype=PRECISION.get())
    card = index_of(singles(hand, cards))
    suit = card // SUIT_SPAN
    out = holding(hidden, suit)
    higher = SIZE.take(out >> (card - SUIT_SPAN * suit))
    top, bottom = absent.take(higher), absent.take(SIZE.take(out) - higher)
    is_trump, height = suit == trump, 1 - higher.astype(PRECISION.get()) / (14 - rules.lowest_rank)
    sides = np.array([SIZE.take(holding(hand, side)) for side in range(4) if side != trump])
    trumps = is_trump.sum(axis=0)
    top_trumps, top_others = (top * is_trump).sum(axis=0), (top * ~is_trump).sum(axis=0)
    high_trumps = (height**2 * is_trump).sum(axis=0)
    high_others = (height**3 * ~is_trump).sum(axis=0)

    style = score_table(rules).style
    heard = 0 if rules.bidding == "simultaneous" else seat
    total = earlier[:heard].sum(axis=0)
    crowding = np.clip(total - heard * cards / players, -4, 4)
    worth = 0.4 * top_trumps + (1.2 * trumps + 1.2 * high_trumps + 1.3 * high_others) / players
    worth += 0.2 * top_others - 0.2 * crowding
    house_setting: list[Array | float] = []
    if not is_standard_play(round_):
        # Roughly, the chance that every rival can follow to the first lead of each card's suit.
        followed = (1 - (1 - dealt / (players - 1)) ** SIZE.take(out)) ** (players - 1)
        cashed = (top * followed * ~is_trump).sum(axis=0)
        house_setting = [*house_rules(round_), dealt, cashed, (worth - cards / players) / 2]
    setting = features(
        1,
        top_trumps - cards / 13,
        top_others - cards / 5,
        high_trumps - cards / 10,
        high_others - cards / 4,
        (trumps - cards / 4) / 2,
        (bottom * ~is_trump).sum(axis=0) - cards / 5,
        (sides == 0).sum(axis=0) * np.minimum(trumps, 2) / 2,
        (sides == 1).sum(axis=0) * np.minimum(trumps, 2) / 2,
        (is_trump & (higher == 0)).sum(axis=0),
        (~is_trump & (higher == 0)).sum(axis=0) / 2,
        (bottom * is_trump).sum(axis=0),
        sides.max(axis=0) / cards,
        crowding,
        heard / players,
        seat == 0,
        seat == players - 1,
        cards / 6,
        2 / cards,
        players / 2 - 2,
        trump == NO_SUIT,
        style == "tricks",
        style == "penalty",
        style == "squares",
        *house_setting,
        shape=(count,),
    )

    legal = np.ones((cards + 1, count), bool)
    if seat == players - 1 and not round_.is_ending:
        for so_far in np.unique(total).tolist():
            allowed = allowed_bids(rules, players, cards, [so_far] + [0] * (seat - 1))
            legal[:, total == so_far] = np.isin(np.arange(cards + 1), allowed)[:, None]
    bid = np.arange(cards + 1, dtype=np.float32)[:, None]
    excess = np.clip(bid - worth.astype(np.float32), -5, 5)
    traits = features(
        excess,
        np.abs(excess),
        excess**2 / 4,
        bid == 0,
        bid == 1,
        bid / cards,
        bid < (is_trump & (higher == 0)).sum(axis=0),
        shape=legal.shape,
    )
    return Options(legal, traits, setting)
