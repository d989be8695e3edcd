"""The coach at tables of two to ten, with a short deck, a duty to trump or a limit on the lead."""

import random
from itertools import permutations
from math import comb

import numpy as np
import pytest

import ohhell_tutor as oh
from ohhell_tutor._coach.bots import LEVELS
from ohhell_tutor._coach.estimate.bid_policy import bid_chances
from ohhell_tutor._coach.estimate.inference import weighed_layouts
from ohhell_tutor._coach.estimate.one_card import SLIPS
from ohhell_tutor._coach.estimate.outlook import PRECISION
from ohhell_tutor._coach.estimate.tables import TablesInStep
from ohhell_tutor._coach.holdings import who_holds_what
from ohhell_tutor._coach.trick_count import favours
from ohhell_tutor._engine.bits import SUIT_MASKS, mask_of, suits_mask
from ohhell_tutor._engine.cards import winning_card
from ohhell_tutor._engine.deal_checks import with_totals
from ohhell_tutor._engine.position import moments_up_to
from ohhell_tutor._engine.round import shown_voids
from ohhell_tutor._engine.scoring import ScoreTable
from tests.house_rules import at_random

FROM_NINE = {"lowest_rank": 9}


def mixed_deal(seed):
    chance, players = random.Random(seed), 2 + seed % 9
    rules = oh.Rules(
        must_trump=chance.random() < 0.5,
        trump_lead=("free", "broken", "not_first", "broken")[seed % 4],
        lowest_rank=chance.choice([2, 7, 9]),
        trump=chance.choice(["turned", "spades", "dealer_card"]),
    )
    return oh.deal(players, min(chance.randint(2, 6), rules.most_cards(players)), seed, rules)


def at_tables(moments):
    hands = np.array([[mask_of(hand) for hand in now.hands] for now in moments], np.int64).T
    return TablesInStep(moments[0], hands.copy(), np.array([now.bids for now in moments]).T)


def test_standard_play_keeps_the_advice_that_stored_odds_and_grades_rest_on():
    def points(hand, **table):
        return [each.points for each in oh.advise(oh.View.from_hand(hand, **table), seed=1)]

    token = PRECISION.set("float64")
    try:
        bidding = points("AS 9S KH 4H 7D", players=4, seat=2, turned="3S", bids="2 0")
        lead = points(
            "QS 5S AH 8C", players=3, seat=1, turned="3S", bids="1 1 1", played="KD 5S 2D"
        )
        no_trump = points("TS KH 3C", players=7, seat=0, trump=None)
    finally:
        PRECISION.reset(token)
    assert bidding == pytest.approx([8.895, 8.188, 5.907, 2.788, 0.163, 0], abs=1e-3)
    assert lead == pytest.approx([0.413, 0.292, 0], abs=1e-3)
    assert no_trump == pytest.approx([7.312, 4.933, 4.274, 0.148], abs=1e-3)


@pytest.mark.parametrize("seed", range(36))
def test_tables_that_part_ways_each_follow_the_engine(seed):
    start, chance = mixed_deal(seed), random.Random(seed)
    while start.is_bidding:
        start = start.after_bid(chance.choice(start.legal_bids))
    tables = at_tables(moments := [start] * 4)
    while tables.left:
        legal = [mask_of(now.legal_cards) for now in moments]
        assert tables.playable().tolist() == legal
        assert at_tables(moments[:1]).playable().tolist() == legal[:1]
        cards = [chance.choice(now.legal_cards) for now in moments]
        moments = [now.after_play(card) for now, card in zip(moments, cards, strict=True)]
        tables.play(np.array([1 << card.index for card in cards], np.int64))
        assert tables.voids.T.tolist() == [[*map(suits_mask, shown_voids(now))] for now in moments]
    assert tables.won.T.tolist() == [[*now.tricks_won] for now in moments]


@pytest.mark.parametrize("seed", range(12))
def test_every_layout_is_a_deal_in_which_the_same_cards_could_have_been_played(seed):
    start = mixed_deal(seed)
    moments = moments_up_to(oh.play_round(start, [at_random] * start.players, seed))
    now = moments[len(moments) * 2 // 3]
    view = now.view(now.to_move)
    hands, _ = weighed_layouts(view, 30, np.random.default_rng(seed))
    assert not (hands & ~mask_of(view.rules.deck)).any()
    for layout in oh.layouts(view, 3):
        assert moments_up_to(layout)[-1].view(view.seat) == view  # The engine checks each card.


@pytest.mark.parametrize(
    ("rules", "played", "seat", "suits"),
    [
        ({"must_trump": True}, "AH 2D 4H", 1, "HS"),
        ({"trump_lead": "broken"}, "AH 2H 4H 3C 5C KC 9S", 2, "CDH"),
    ],
)
def test_a_discard_or_a_forced_trump_lead_shows_what_a_rival_lacks(rules, played, seat, suits):
    def holds_any(rules):
        table = {"players": 3, "seat": 0, "turned": "7S", "bids": "1 1 1", "played": played}
        view = oh.View.from_hand("AH 3C 8D JD", rules=rules, **table)
        hands, _ = weighed_layouts(view, 50, np.random.default_rng(0))
        lacking = sum(SUIT_MASKS[oh.Card(f"A{suit}").suit.value] for suit in suits)
        tops = who_holds_what(view)[seat - 1].tops
        stated = any(chance for card, chance in tops.items() if lacking >> card.index & 1)
        return bool((hands[seat] & lacking).any()), stated

    assert holds_any(rules) == (False, False)
    assert holds_any(None) == (True, True)


def test_a_side_jack_is_worth_less_in_a_short_deck():
    def best(**rules):
        rules["scoring"] = "penalty"
        return oh.advise(oh.View.from_hand("JH", players=3, seat=0, turned="TS", rules=rules))[0]

    assert best(**FROM_NINE).tricks[1] == pytest.approx(182 / 462)
    assert (best(**FROM_NINE).choice, best().choice) == (0, 1)


@pytest.mark.parametrize("players", [2, 8, 10])
def test_one_card_is_counted_at_any_table(players):
    rules = FROM_NINE | {"must_trump": True, "trump_lead": "broken"}
    view = oh.View.from_hand("QS", players=players, seat=0, turned="TS", rules=rules)
    exact = comb(20, players - 1) / comb(22, players - 1)
    assert oh.advise(view)[0].tricks[1] == pytest.approx(exact)


def test_a_later_bidder_in_a_short_deck_matches_a_count_of_every_deal():
    view = oh.View.from_hand("KH", players=3, seat=1, turned="TS", bids="1", rules=FROM_NINE)
    pairs = list(permutations(view.unseen, 2))
    wins = [winning_card([a, *view.hand, b], view.trump) in view.hand for a, b in pairs]
    # A side queen wins 15 * 14 times in 462, too few for a bid of 1, and a side king 16 * 15.
    weights = [1 - SLIPS if a.suit is view.trump or a.rank > 12 else SLIPS for a, _ in pairs]
    assert oh.advise(view)[0].tricks[1] == pytest.approx(np.average(wins, weights=weights))


@pytest.mark.parametrize(
    ("foreheads", "chance"), [("JS", 3 / 22), ("9H TH JH QH KH 9D TD JD QS", 2 / 14)]
)
def test_a_forehead_card_comes_from_the_short_deck(foreheads, chance):
    table = {"players": len(foreheads.split()) + 1, "seat": 0, "turned": "TS"}
    view = oh.View.from_hand("", foreheads=foreheads, rules=FROM_NINE | {"forehead": True}, **table)
    assert oh.advise(view)[0].tricks[1] == pytest.approx(chance)


@pytest.mark.parametrize("level", LEVELS)
def test_of_two_players_the_first_knows_the_result_if_the_dealers_card_shows(level):
    table = {"players": 2, "seat": 0, "turned": "9S", "rules": {"trump": "dealer_card"}}
    bids = [oh.Bot(level).choose(oh.View.from_hand(card, **table)) for card in ("8S", "TS")]
    assert bids == [0, 1]


@pytest.mark.parametrize("level", ["beginner", "club"])
@pytest.mark.parametrize(
    ("players", "cards", "rules"), [(2, 7, {}), (10, 5, {}), (4, 5, FROM_NINE), (7, 3, FROM_NINE)]
)
def test_a_rule_of_thumb_bids_about_as_many_tricks_as_there_are(level, players, cards, rules):
    total = 0
    for seed in range(20):
        now = oh.deal(players, cards, seed, rules | {"hook": "off"})
        while now.is_bidding:
            now = now.after_bid(oh.Bot(level, seed).choose(now.view(now.to_move)))
        total += sum(now.bids)
    assert (0.85 if players == 2 else 0.7) < total / 20 / cards < 1.25


def test_simulated_players_know_what_the_rules_make_of_a_hand():
    def mean_bid(hand, players=4, **rules):
        view = oh.View.from_hand(hand, players=players, seat=0, turned="TS", rules=rules)
        return bid_chances(view) @ np.arange(view.cards + 1)

    assert mean_bid("AH KH AD QC", **FROM_NINE) < mean_bid("AH KH AD QC") - 0.5
    assert mean_bid("JS 9S KH 4D", players=10) < 1.2 < 2 < mean_bid("JS 9S KH 4D", players=2)


def test_bids_lean_to_what_a_miss_or_a_zero_scores():
    def lean(**keys):
        return favours(ScoreTable({"made": 10, "per_bid": 1} | keys), cards=5)[2]

    assert max(lean(per_trick_under=-10), lean(per_bid_missed=-3), lean(zero_per_card=1)) < -0.3
    assert lean(per_trick_over=-10) > 0.3


@pytest.mark.parametrize(
    ("players", "cards", "rules"),
    [
        (2, 3, {"trump_lead": "broken", "scoring": {"made": 10, "per_trick_under": -10}}),
        (10, 2, FROM_NINE | {"must_trump": True, "scoring": {"made": 10, "zero_per_card": 1}}),
        (8, 1, FROM_NINE),
        (2, 1, {"forehead": True}),
    ],
)
def test_the_last_round_of_a_game_is_played_advised_on_and_assessed(players, cards, rules):
    start = with_totals(oh.deal(players, cards, 1, rules), [0] * (players - 1) + [100], ())
    end = oh.play_round(start, (["expert", "club"] + ["beginner"] * 8)[:players])
    first = oh.advise(start.view(0))[0]
    assert first.wins == 0
    assert first.table_points[0] == pytest.approx(first.points)
    assert oh.assess([(end, 0)]).loss.mean < 1
