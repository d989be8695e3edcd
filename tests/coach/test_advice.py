"""What advice promises under every rule, and the layouts behind it."""

import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from ohhell_tutor import OhHellError, Position, Rules, advise
from ohhell_tutor._coach.estimate.card_policy import card_options, preferred_cards
from ohhell_tutor._coach.estimate.inference import evidence, likely_layouts
from ohhell_tutor._coach.estimate.layouts import deal_unseen
from ohhell_tutor._coach.estimate.masks import SIZE, SUITS, holding, index_of
from ohhell_tutor._coach.estimate.network import Network
from ohhell_tutor._coach.estimate.tables import TablesInStep
from ohhell_tutor._engine.bits import mask_of
from ohhell_tutor._engine.cards import DECK, Card, Suit
from ohhell_tutor._engine.position import after_plays
from ohhell_tutor._engine.round import shown_voids
from tests.deals import random_deal, random_position

DEAL = Position.from_hands(["KH QH 2D", "5H 4D 8C", "TH 7D AC"], turned="7S")
OPTIONS = [
    {"scoring": "squares", "zero_bonus": "by_cards"},
    {"scoring": "penalty", "hook": "overbid"},
    {"scoring": "tricks", "bidding": "simultaneous"},
    {"forehead": True, "hook": "off"},
]


@pytest.mark.parametrize("options", OPTIONS)
@pytest.mark.parametrize(("players", "cards", "ending"), [(5, 1, 0), (3, 2, 0), (4, 1, 1)])
def test_the_numbers_agree_with_each_other_and_the_rules(options, players, cards, ending):
    now = replace(
        random_deal(len(str(options)), players, cards, ending=ending), rules=Rules(**options)
    )
    while not now.is_over:
        view = now.view(now.to_move)
        advice = advise(view)
        assert sorted(each.choice for each in advice) == list(now.legal_bids or now.legal_cards)
        assert [a.points for a in advice] == sorted((a.points for a in advice), reverse=True)
        assert (advice[0].margin, advice[0].as_good_as_best) == (0, True)
        for each in advice:
            bid = each.choice if now.is_bidding else now.bids[view.seat]
            scores = [now.rules.score(bid, won, now.cards) for won in range(now.cards + 1)]
            assert sum(each.tricks) == pytest.approx(1)
            assert 0 <= each.chance == each.tricks[bid] <= 1
            assert each.points == pytest.approx(np.dot(scores, each.tricks))
            assert not any(each.tricks[: view.tricks_won[view.seat]])
        now = (now.after_bid if now.is_bidding else now.after_play)(advice[0].choice)


def test_only_the_view_and_the_seed_matter():
    other = Position.from_hands(["KH QH 2D", "AS KS QS", "AH 2C 3C"], turned="7S")
    assert advise(DEAL.view(0), seed=-4) == advise(other.view(0), seed=-4)
    assert advise(DEAL.view(0), seed=4) != advise(DEAL.view(0), seed=5)


def test_equal_cards_get_equal_numbers():
    advice = {a.choice.code: a for a in advise(DEAL.after_bid(1).after_bid(0).after_bid(1).view(0))}
    assert replace(advice["KH"], choice=Card("QH")) == advice["QH"]
    assert advice["KH"].tricks != advice["2D"].tricks


def test_the_margin_is_the_noise_between_seeds():
    runs = [{a.choice: a for a in advise(DEAL.view(0), seed)} for seed in range(60)]
    best = advise(DEAL.view(0))[0].choice
    runs = [run for run in runs if next(iter(run)) == best]  # A margin is to that run's best.
    noise = np.std([run[best].points - run[2].points for run in runs], ddof=1)
    assert 1.2 < np.mean([run[2].margin for run in runs]) / noise < 3.5


@pytest.mark.parametrize(
    ("given", "words"),
    [(DEAL, r"shows every hand.*view\(0\)"), (DEAL.view(2), "turn of seat 0"), ("KH", "a View")],
)
def test_errors_say_what_to_give(given, words):
    with pytest.raises(OhHellError, match=words):
        advise(given)


def test_numpy_loads_only_when_it_is_needed():
    code = "import sys, ohhell_tutor; ohhell_tutor.Bot(); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize(("players", "cards"), [(4, 13), (3, 17), (7, 7), (5, 4)])
def test_layouts_hold_unseen_cards_and_respect_voids(players, cards):
    for seed in range(4):
        now = random_position(seed, players, cards, played=players * cards * 2 // 3, ending=False)
        view = now.view(now.to_move)
        hands = deal_unseen(view, 20, np.random.default_rng(seed))
        assert (hands.sum(axis=0) == np.bitwise_or.reduce(hands)).all()
        assert not (hands & ~mask_of(view.unseen + view.hand)).any()
        for layouts, real, voids in zip(hands.tolist(), now.hands, shown_voids(now), strict=True):
            assert {hand.bit_count() for hand in layouts} == {len(real)}
            assert not any(hand & SUITS[suit.value] for hand in layouts for suit in voids)


def test_every_layout_that_fits_the_voids_is_equally_likely(monkeypatch):
    deal = Position.from_hands(["AS AH 2S 3S", "2C 2H 3C 4C", "4S 2D 3D 4D"], trump=None)
    deal = deal.after_bid(0).after_bid(0).after_bid(0)
    now = after_plays(deal, ["AS", "2C", "4S", "AH", "2H", "2D"])
    hidden = [Card(code) for code in ["5S", "6S", "7S", "3H", "3C", "4C"]]
    monkeypatch.setattr(type(view := now.view(0)), "unseen", tuple(hidden))
    fits = {
        (mask_of(west), mask_of(east))
        for west in combinations([card for card in hidden if card.suit is not Suit.SPADES], 2)
        for east in combinations(set(hidden) - {*west, Card("3H")}, 2)
    }
    counts = Counter(map(tuple, deal_unseen(view, 9000, np.random.default_rng(0))[1:].T.tolist()))
    assert set(counts) == fits
    assert list(counts.values()) == pytest.approx([9000 / len(fits)] * len(fits), rel=0.15)


def test_a_high_bid_suggests_trumps():
    def trumps(bid):
        hands, weights = likely_layouts(DEAL.after_bid(bid).view(1), 300, np.random.default_rng(0))
        return weights @ [hand.bit_count() for hand in (hands[0] & SUITS[0]).tolist()]

    assert trumps(2) > trumps(0) + 0.7


def test_reading_the_rivals_in_turn_agrees_with_weighing_whole_layouts():
    now = DEAL.after_bid(2).after_bid(0).after_bid(0)
    for _ in range(2):
        now = now.after_play(now.legal_cards[0])
    view, random = now.view(2), np.random.default_rng(0)
    whole, weights = deal_unseen(view, 30_000, random), 1
    for seat, _ in view.plays:
        for _, fit in evidence(view, seat, whole[seat]):
            weights = weights * fit
    hands, likelihood = likely_layouts(view, 6000, random)
    for seat in (0, 1):
        wanted, found = (SIZE.take(holding(each[seat], 0)) for each in (whole, hands))
        assert likelihood @ found == pytest.approx(weights @ wanted / weights.sum(), abs=0.05)
    assert (hands.sum(axis=0) == np.bitwise_or.reduce(hands)).all()


@pytest.mark.parametrize("seed", range(12))
def test_simulated_players_follow_the_rules_and_never_peek(seed):
    now = random_position(seed, 3 + seed % 5, 5)
    real = np.array([[mask_of(hand)] for hand in now.hands])
    bids = np.array(now.bids)[:, None]
    tables = TablesInStep(now, real, bids)
    while not now.is_over:
        bit = preferred_cards(tables)
        guesses = deal_unseen(now.view(now.to_move), 8, np.random.default_rng(seed))
        _, seen = card_options(tables, np.arange(1))
        _, guessed = card_options(TablesInStep(now, guesses, bids), np.arange(8))
        assert np.allclose(guessed.setting, seen.setting)
        assert np.allclose(guessed.traits, seen.traits)
        now = now.after_play(DECK[index_of(bit)[0]])
        tables.play(bit)
    assert tuple(tables.won[:, 0]) == now.tricks_won


def test_a_host_that_adds_in_another_order_draws_the_same_layouts(monkeypatch):
    def backwards(network, traits, setting):
        turned = replace(network, traits=network.traits[:, ::-1], setting=network.setting[:, ::-1])
        return layers(turned, traits[:, ::-1].copy(), setting[::-1].copy())

    now, layers = random_position(0, 4, 6, played=6, ending=False), Network.layers
    hands, weights = likely_layouts(now.view(now.to_move), 300, np.random.default_rng(0))
    monkeypatch.setattr(Network, "layers", backwards)
    again = likely_layouts(now.view(now.to_move), 300, np.random.default_rng(0))
    assert np.array_equal(again[0], hands)
    assert again[1] == pytest.approx(weights, rel=1e-10, abs=0)
