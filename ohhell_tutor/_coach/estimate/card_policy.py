"""How a simulated player picks a card: from their own hand and the public facts alone."""

import numpy as np

from ..._engine.bits import NO_SUIT, mask_of
from ..._engine.cards import DECK, SUIT_SPAN, Card
from ..._engine.view import View
from .masks import BEATERS, RANKS, SIZE, Array, holding, index_of, singles
from .network import Options, features, fitted
from .outlook import PRECISION
from .tables import TablesInStep

_SUIT = np.array([card.suit.value for card in DECK], np.int8)
_START = np.arange(len(DECK)) // SUIT_SPAN * SUIT_SPAN


def preferred_card(view: View) -> Card:
    """The card that this player likes best at a glance, with no look ahead."""
    hands = np.array([[mask_of(hand)] for hand in view.hands], np.int64)
    tables = TablesInStep(view, hands, np.array(view.bids)[:, None])
    return DECK[int(index_of(preferred_cards(tables))[0])]


def preferred_cards(tables: TablesInStep) -> Array:
    """The card that the mover likes best at each table."""
    chosen = tables.playable()
    if len(open_ := np.flatnonzero(chosen & chosen - 1)):
        bits, options = card_options(tables, open_)
        rows = fitted("playing", tables.is_standard).favourites(options)
        chosen[open_] = bits[rows, np.arange(len(open_))]
    return chosen


def greedy_cards(tables: TablesInStep) -> Array:
    """Another kind of player, who wins high while tricks are wanted, and otherwise plays low."""
    bits, playable = singles(tables.of(tables.hands, tables.mover), tables.left), tables.playable()
    card = index_of(bits)
    height = card % SUIT_SPAN + SUIT_SPAN * (card // SUIT_SPAN == tables.trump)
    winners = BEATERS[tables.trump].take(tables.best) if tables.on_table else playable
    grabs = (bits & winners != 0) & (tables.of(tables.needs, tables.mover) > 0)
    liking = np.where(bits & playable, np.where(grabs, 1 + height, -height), -np.inf)
    chosen: Array = bits[liking.argmax(axis=0), tables.each]
    return chosen


def card_options(tables: TablesInStep, open_: Array) -> tuple[Array, Options]:
    """The mover's cards at the `open_` tables, lowest first, and what speaks for each."""
    left, trump, players = tables.left, tables.trump, tables.players
    to_come = players - 1 - tables.on_table
    # Each row is a seat, clockwise from the mover. Only the mover's hand is looked at.
    seats = (
        tables.mover.take(open_) + np.arange(players)[:, None]
    ) % players * tables.count + open_
    hand = tables.hands.take(seats[0])
    hidden = ~(hand | tables.shown.take(open_))
    share = left / max(tables.unseen - left, left)  # The chance that one rival has a given card.
    counts = np.arange(SUIT_SPAN + 1, dtype=PRECISION.get())
    absent = np.float32(1 - min(share * (players - 1), 0.75)) ** counts

    bits = singles(hand, left)
    card = index_of(bits)
    suit, start = _SUIT.take(card), _START.take(card)
    out, own = hidden >> start & RANKS, hand >> start & RANKS
    higher, still_out = SIZE.take(out >> card - start), SIZE.take(out)
    lower, above = still_out - higher, SIZE.take(own >> card - start)
    top, bottom, is_trump = absent.take(higher), absent.take(lower), suit == trump
    trumps_out = SIZE.take(holding(hidden, trump)) * (trump != NO_SUIT)

    voids = tables.voids.take(seats[1:])
    ruffing = np.where(voids >> trump & 1, 0, voids) * (trumps_out > 0)
    playable = tables.playable().take(open_)
    beaters = BEATERS[trump].take(tables.best.take(open_)) if tables.on_table else hand
    winners = playable & beaters
    legal, ahead = bits & playable != 0, bits & winners != 0
    exposed = _any_in(~voids[:to_come], suit) * higher
    holds = ahead * (np.float32(1 - min(share * to_come, 0.9)) ** counts).take(exposed)
    house_traits: list[Array] = []
    house_setting: list[Array | float] = []
    if not tables.is_standard:
        # Roughly, the chances that a rival has none of the card's suit, and has no trump.
        lacks = np.float32(1 - min(share, 0.9)) ** counts
        ruffs = lacks.take(still_out) * (1 - lacks.take(trumps_out)) * ~is_trump
        house_traits = [ruffs, (1 - ruffs) ** to_come * holds]
        house_setting = [*tables.house_rules, tables.is_locked.take(open_), share * (players - 1)]
    traits = features(
        is_trump,
        legal,
        ahead,
        holds,
        top,
        bottom,
        higher == 0,
        lower == 0,
        (lower + np.float32(0.5)) / (still_out + np.float32(1)),
        above * np.float32(0.5),
        (SIZE.take(own) - above) * np.float32(0.5),
        above == 1,
        own & own - 1 == 0,
        absent.take(SIZE.take(out & (own & -own) - 1)),  # How surely the suit's lowest card loses.
        still_out * np.float32(share / 2),
        _any_in(ruffing[:to_come], suit),
        _any_in(ruffing, suit),
        _any_in(voids, suit),
        *house_traits,
        shape=bits.shape,
    )

    needs = tables.needs.take(seats)
    # Once over the bid, a player goes for every trick if tricks score, and otherwise for none.
    aims = np.where(needs < 0, left if tables.scoring == "tricks" else 0, np.minimum(needs, left))
    aim, later, trumps = aims[0], aims[1 : to_come + 1], is_trump.sum(axis=0)
    top_trumps = (top * is_trump).sum(axis=0)
    top_others = top.sum(axis=0) - top_trumps
    leader = tables.needs.take(tables.ahead.take(open_) * tables.count + open_)
    setting = features(
        1,
        aim == 0,
        aim == 1,
        aim == left,
        aim / left,
        np.minimum(aim, 6) / 3,
        (needs[0] < 0) | (needs[0] > left),
        np.clip(aim - 0.6 * top_trumps - 0.35 * trumps - 0.5 * top_others, -2, 2),
        np.clip(aim - (is_trump & (higher == 0)).sum(axis=0), -1, 2),
        np.clip(aim - trumps, -2, 2) / 2,
        np.clip(aims.sum(axis=0) - left, -3, 3) / 2,
        tables.on_table == 0,
        to_come == 0,
        to_come / 3,
        (later > 0).sum(axis=0) / 2,
        later.sum(axis=0) / left,
        (aims[1:] == 0).sum(axis=0) / 2,
        aims[1] / left,
        aims[-1] / left,
        (leader != 0) if tables.on_table else 0,
        (playable == hand) if tables.on_table else 0,
        winners == playable,
        winners == 0,
        top_others / 2,
        np.minimum(trumps_out * share, 3) / 2,
        (voids >> trump & 1).sum(axis=0) / 2,
        trump == NO_SUIT,
        tables.scoring == "tricks",
        2 / left,
        left / 8,
        players / 2 - 2,
        *house_setting,
        shape=hand.shape,
    )
    return bits, Options(legal, traits, setting)


def _any_in(suits_by_seat: Array, suit: Array) -> Array:
    """Whether any of these seats has the bit for each card's suit."""
    found: Array = np.bitwise_or.reduce(suits_by_seat, axis=0).astype(np.int8) >> suit & 1
    return found
