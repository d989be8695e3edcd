"""Try every choice on the same layouts, and play each to the end of the round."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from ..._engine.bits import mask_of
from ..._engine.cards import SUIT_SPAN, Card, Choice
from ..._engine.position import Position, after_choice, mover
from ..._engine.view import View
from ..trick_count import is_standard_play
from .bid_policy import bid_chances, bid_lean, bid_options
from .card_policy import preferred_card, preferred_cards
from .inference import effective_count, likely_layouts
from .layouts import deal_again, deal_unseen
from .masks import Array, index_of
from .network import fitted
from .outlook import FATES, Outlook
from .tables import TablesInStep, score_sheet

WORK = 480_000
"""Roughly the cards looked at for one piece of advice. It sets the number of layouts."""
FEWEST_LAYOUTS, MOST_LAYOUTS = 100, 350
_FOR_A_BID = 1.5
"""A bid gets this many times the layouts, since more of the round is still in doubt."""
_UNLIKELY = 0.002
_SPARED = 6
"""A bid that the network finds so unlikely is tried on only one layout in this many."""
_IN_THE_RUNNING = 0.1
"""If it is made this often there, the network was wrong, and it gets every layout after all."""

Policy = Callable[[TablesInStep], Array]


@dataclass(frozen=True, eq=False)
class Trials:
    """Every choice played out on the same layouts, which are the last axis of every array."""

    view: View
    rows: Mapping[Choice, int]
    """Where each legal choice's results are. Equal cards share a row."""
    hands: Array
    """By seat."""
    weights: Array
    """By row. Each adds up to 1, and is 0 for the layouts that the choice was spared."""
    won: Array
    """By row, the player's tricks in the whole round."""
    fates: Array
    """By card in the player's hand and by row, the card's place in `FATES`."""
    scores: Array
    """By seat and row."""
    beyond: Array
    """By seat and row, the tricks taken beyond the bid."""

    def over(self, choice: Choice) -> Array:
        """The tricks taken beyond the bid, in each layout."""
        bid = choice if isinstance(choice, int) else self.view.bids[self.view.seat]
        over: Array = self.won[self.rows[choice]] - bid
        return over


def sampled_outlooks(
    view: View, random: np.random.Generator, count: int | None = None, rivals: Policy | None = None
) -> list[Outlook]:
    """The outlook for each legal bid or card, on `count` layouts or as many as time allows.

    `rivals` picks the other players' cards, in place of the network.
    """
    stand_ins: dict[Choice, Choice] = {bid: bid for bid in view.legal_bids}
    stand_ins.update(_lowest_equals(view).items())
    tried, left = tuple(dict.fromkeys(stand_ins.values())), len(view.hand)
    strides = np.ones(len(tried), int)
    if view.is_bidding and not view.is_ending:
        strides[bid_chances(view)[list(view.legal_bids)] < _UNLIKELY] = _SPARED
    cost = (1 / strides).sum() * view.players * left * (left + 9) / 2
    usual = min(max(WORK / cost, FEWEST_LAYOUTS), MOST_LAYOUTS)
    count = count or int(usual * (_FOR_A_BID if view.is_bidding else 1))
    hands, likelihood = likely_layouts(view, count, random)
    is_played = np.arange(len(likelihood)) % strides[:, None] == 0
    won, *_ = results = _results(view, tried, hands, is_played, rivals)
    for row in np.flatnonzero(strides > 1):
        bid, rest = tried[row], ~is_played[row]
        if np.average(won[row, ~rest] == bid, weights=likelihood[~rest]) >= _IN_THE_RUNNING:
            more = _results(view, (bid,), hands, rest[None], rivals)
            for whole, part in zip(results, more, strict=True):
                whole[..., row, :] += part[..., 0, :]
            is_played[row] = True
    weights = is_played * likelihood / (is_played @ likelihood)[:, None]
    rows = {choice: tried.index(stand_in) for choice, stand_in in stand_ins.items()}
    return _outlooks(Trials(view, rows, hands, weights, *results))


def unread_chances(
    view: View, choices: tuple[Choice, ...], count: int, seed: int = 0, *, voids: bool = False
) -> Array:
    """Each choice's chance if the rivals' bids and cards had told nothing, or only their `voids`.

    Rivals who bid before a bidder bid again, on the hands that they are now dealt.
    """
    random = np.random.default_rng(seed)
    hands = deal_unseen(view, count, random)
    if not voids:
        deal_again(view, hands, [s for s in range(view.players) if s != view.seat], random)
    unheard = replace(view, bids=()) if view.is_bidding else view
    won, *_ = _results(unheard, choices, hands, np.ones((len(choices), count), bool), None)
    bids = choices if view.is_bidding else [view.bids[view.seat]]
    return np.asarray((won == np.array(bids)[:, None]).mean(axis=1))


def _results(
    view: View, choices: tuple[Choice, ...], hands: Array, is_played: Array, rivals: Policy | None
) -> tuple[Array, Array, Array, Array]:
    """The last four arrays of `Trials`."""

    def spread(values: Array) -> Array:
        by_choice = np.zeros((*values.shape[:-1], *is_played.shape), values.dtype)
        by_choice[..., is_played] = values
        return by_choice

    tables = _after(view, choices, hands, is_played)
    fates = _played_out(view, tables, rivals)
    scores = score_sheet(view.rules, view.cards)[tables.bids, tables.won]
    won, beyond = tables.won[view.seat].astype(np.int8), -tables.needs.astype(np.int8)
    return spread(won), spread(fates), spread(scores), spread(beyond)


def noise_in(values: Array, weights: Array) -> Array:
    """The error of an average over the layouts, in independent parts."""
    noise = (values - (values * weights).sum(axis=-1, keepdims=True)) * weights
    # Copies of one hand lie side by side and err together, so their noise is added before squaring.
    return np.add.reduceat(noise, range(0, noise.shape[-1], _SPARED), axis=-1)


def takers(trials: Trials, cards: tuple[Choice, ...]) -> Array:
    """By card and layout, the seat that wins this trick."""
    is_played = np.ones((len(cards), trials.hands.shape[1]), bool)
    tables = _after(trials.view, cards, trials.hands, is_played)
    while tables.on_table:
        tables.play(preferred_cards(tables))
    return tables.ahead.reshape(len(cards), -1)


def _outlooks(trials: Trials) -> list[Outlook]:
    view, weights, scores = trials.view, trials.weights, trials.scores
    own = scores[view.seat]
    points = (own * weights).sum(axis=1)
    rivals = (scores.sum(axis=0) * weights).sum(axis=1) - points
    best = points.round(10).argmax()
    noise = noise_in(own, weights)
    margins = 2 * np.linalg.norm(noise[best] - noise, axis=1)
    outlooks = []
    for choice, row in trials.rows.items():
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
    network = fitted("bidding", is_standard_play(view))
    for seat in range(view.players):
        if seat < len(view.bids):
            bids[seat] = view.bids[seat]
        elif seat == view.seat:
            bids[seat] = move
        else:
            options = bid_options(view, seat, hands[seat], np.maximum(bids - won, 0))
            bids[seat] = won[seat] + network.favourites(options, bid_lean(view))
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
