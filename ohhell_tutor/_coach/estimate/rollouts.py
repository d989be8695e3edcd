"""Try every choice on the same layouts, and play each to the end of the round."""

from collections.abc import Callable

import numpy as np

from ..._engine.bits import mask_of
from ..._engine.cards import SUIT_SPAN, Card, Choice
from ..._engine.position import Position, after_choice, mover
from ..._engine.view import View
from .bid_policy import bid_chances, bid_lean, bid_options
from .card_policy import preferred_card, preferred_cards
from .inference import effective_count, likely_layouts
from .masks import Array, index_of
from .network import fitted
from .outlook import FATES, SAMPLING_TURN, Outlook
from .tables import TablesInStep, score_sheet
from .trials import Trials

WORK = 480_000
"""Roughly the cards looked at for one piece of advice. It sets the number of layouts."""
FEWEST_LAYOUTS, MOST_LAYOUTS = 100, 350
_FOR_A_BID = 1.5
"""A bid gets this many times the layouts, since more of the round is still in doubt."""
_UNLIKELY = 0.002
_SPARED = 6
"""A bid that the network finds so unlikely is tried on only one layout in this many."""

Policy = Callable[[TablesInStep], Array]


def sampled_outlooks(
    view: View,
    random: np.random.Generator,
    count: int | None = None,
    rivals: Policy | None = None,
    effort: float = 1,
) -> list[Outlook]:
    """The outlook for each legal bid or card, on `count` layouts or as many as time allows.

    `rivals` picks the other players' cards, in place of the network. `effort` scales the time.
    """
    stand_ins: dict[Choice, Choice] = {bid: bid for bid in view.legal_bids}
    stand_ins.update(_lowest_equals(view).items())
    tried, left = tuple(dict.fromkeys(stand_ins.values())), len(view.hand)
    strides = np.ones(len(tried), int)
    if view.is_bidding and not view.is_ending:
        strides[bid_chances(view)[list(view.legal_bids)] < _UNLIKELY] = _SPARED
    cost = (1 / strides).sum() * view.players * left * (left + 9) / 2
    usual = min(effort * max(WORK / cost, FEWEST_LAYOUTS), MOST_LAYOUTS)
    count = count or int(usual * (_FOR_A_BID if view.is_bidding else 1))
    with SAMPLING_TURN.get():
        hands, likelihood = likely_layouts(view, count, random)
        is_played = np.arange(len(likelihood)) % strides[:, None] == 0
        tables = _after(view, tried, hands, is_played)
        fates = _played_out(view, tables, rivals)
    weights = is_played * likelihood / (is_played @ likelihood)[:, None]

    def spread(values: Array) -> Array:
        """Give the tables' results an axis for the choice and one for the layout."""
        by_choice = np.zeros((*values.shape[:-1], *is_played.shape), values.dtype)
        by_choice[..., is_played] = values
        return by_choice

    scores = spread(score_sheet(view.rules, view.cards)[tables.bids, tables.won])
    own = spread(tables.won[view.seat].astype(np.int8))
    return _outlooks(Trials(view, tried, stand_ins, hands, weights, own, spread(fates)), scores)


def _outlooks(trials: Trials, scores: Array) -> list[Outlook]:
    view, weights = trials.view, trials.weights
    own = scores[view.seat]
    points = (own * weights).sum(axis=1)
    rivals = (scores.sum(axis=0) * weights).sum(axis=1) - points
    best = points.round(10).argmax()
    noise = (own - points[:, None]) * weights
    # Copies of one hand lie side by side and err together, so their noise is added before squaring.
    noise = np.add.reduceat(noise[best] - noise, range(0, noise.shape[1], _SPARED), axis=1)
    margins = 2 * np.sqrt((noise**2).sum(axis=1))
    outlooks = []
    for choice in trials.stand_ins:
        row = trials.row(choice)
        tricks = np.bincount(trials.won[row], weights[row], view.cards + 1)
        outlooks.append(
            Outlook(
                choice,
                tuple((tricks / tricks.sum()).tolist()),
                round(float(points[row]), 10),
                round(effective_count(weights[row])),
                round(float(margins[row]), 10),
                float(rivals[row]),
                trials=trials,
            )
        )
    return outlooks


def _lowest_equals(view: View) -> dict[Card, Card]:
    """Map each legal card to its lowest equal. Only hidden cards and the trick part equals."""
    live = mask_of((*view.live, *view.trick))
    lowest: dict[tuple[int, int], Card] = {}
    return {
        card: lowest.setdefault((card.suit.value, (live >> card.index).bit_count()), card)
        for card in sorted(view.legal_cards)
    }


def _after(
    view: View, choices: tuple[Choice, ...], layouts: Array, is_played: Array
) -> TablesInStep:
    """A table for each choice and layout, with the choice made and the bidding finished."""
    choice, layout = is_played.nonzero()
    hands = layouts.take(layout, axis=1)
    moves = [1 << each.index if isinstance(each, Card) else each for each in choices]
    move = np.array(moves, np.int64)[choice]
    if not view.is_bidding:
        tables = TablesInStep(view, hands, np.array(view.bids)[:, None])
        tables.play(move)
        return tables
    bids, won = np.zeros_like(hands), np.array(view.tricks_won)[:, None]
    for seat in range(view.players):
        if seat < len(view.bids):
            bids[seat] = view.bids[seat]
        elif seat == view.seat:
            bids[seat] = move
        else:
            options = bid_options(view, seat, hands[seat], np.maximum(bids - won, 0))
            bids[seat] = won[seat] + fitted("bidding").favourites(options, bid_lean(view))
    return TablesInStep(view, hands, bids)


def _played_out(view: View, tables: TablesInStep, rivals: Policy | None) -> Array:
    """Finish the round, and give each of the player's cards its place in `FATES` at each table."""
    seat, indices = view.seat, np.array([card.index for card in view.hand])
    fates = np.zeros((len(indices), tables.count), np.int8)
    held = np.full(tables.count, mask_of(view.hand), np.int64)
    leader = 0 if view.is_bidding else (seat - len(view.trick)) % view.players
    leads = np.full(tables.count, leader == seat)
    for left in reversed(range(len(indices))):
        while tables.left > left:
            cards = preferred_cards(tables)
            tables.play(np.where(tables.mover == seat, cards, rivals(tables)) if rivals else cards)
        card, wins = index_of(held ^ tables.hands[seat]), tables.ahead == seat
        follows, is_trump = card // SUIT_SPAN == tables.led, card // SUIT_SPAN == tables.trump
        ways = {
            "led": wins & leads,
            "followed": wins & follows,
            "ruffing": wins,
            "drawn": is_trump & follows & ~leads,
            "beaten": card // SUIT_SPAN == tables.best // SUIT_SPAN,
            "ruffed": follows,
        }
        fate = np.select([*ways.values()], [*map(FATES.index, ways)], FATES.index("thrown"))
        fates[indices.searchsorted(card), tables.each] = fate
        held, leads = tables.hands[seat].copy(), wins
    return fates


def played_out(now: Position) -> tuple[Position, ...]:
    """This position, then every later one. Each player sees only their own hand."""
    moments = [now]
    while not now.is_over:
        moments.append(now := after_choice(now, favourite(now.view(mover(now)))))
    return tuple(moments)


def favourite(view: View) -> Choice:
    """The bid or card that a simulated player likes best."""
    if view.is_bidding:
        return view.tricks_won[view.seat] + int(bid_chances(view).argmax())
    return preferred_card(view) if view.legal_cards[1:] else view.legal_cards[0]
