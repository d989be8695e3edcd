"""The atlas: its stored results are right, and its sentences follow whatever results it has."""

import json
from contextlib import chdir
from functools import cache
from itertools import permutations
from math import factorial, hypot, prod

import numpy as np
import pytest

import ohhell_tutor as oh
from scripts.rebuild_atlas import NOTEBOOK, RESULTS, method
from tests.lessons.running import cells_of, run_cell

STORED = json.loads(RESULTS.read_bytes())
METHOD = method()
CLASSIC = oh.Rules()
SLIPS = 0.02
PACK = [(suit, rank) for suit in "SHDC" for rank in range(2, 15)][1:]  # The 2♠ is turned.


def beats(card, best):
    return card[1] > best[1] if card[0] == best[0] else card[0] == "S"


BEATS = np.array([[beats(card, best) for best in PACK] for card in PACK])


def partitions(items):
    if not items:
        yield []
        return
    for blocks in partitions(items[1:]):
        yield [items[:1], *blocks]
        for at, block in enumerate(blocks):
            yield [*blocks[:at], items[:1] + block, *blocks[at + 1 :]]


def over_deals(weights):
    """The weight of all deals of different cards, by inclusion and exclusion on who shares one."""
    shared = cache(lambda block: prod(weights[seat] for seat in block).sum(axis=1))
    return sum(
        prod((-1) ** (len(block) - 1) * factorial(len(block) - 1) * shared(block) for block in way)
        for way in partitions(tuple(range(len(weights))))
    )


def fits(players, bids):
    """By seat and card, the chance of that seat's bid. A made 1 scores 11, and a made 0 ten."""
    wanted = (chances(players, bids[:seat]) > 10 / 21 for seat in range(len(bids)))
    heard = [np.where(one == bid, 1 - SLIPS, SLIPS) for one, bid in zip(wanted, bids, strict=True)]
    return heard + [np.ones(len(PACK))] * (players - len(bids))


@cache
def chances(players, bids):
    """The chance that each card wins for the next bidder. This uses nothing of the tutor's."""
    seat = len(bids)
    rivals = [
        fit * (1 - np.eye(len(PACK))) for at, fit in enumerate(fits(players, bids)) if at != seat
    ]
    losers = [fit * (BEATS if seat and not at else ~BEATS.T) for at, fit in enumerate(rivals)]
    return over_deals(losers) / over_deals(rivals)


@pytest.mark.parametrize("bids", [(), (1,), (1, 1)])
def test_the_count_by_formula_agrees_with_playing_every_deal(bids):
    seat, weights, tally = len(bids), fits(3, bids), np.zeros((len(PACK), 2))
    deals = np.array(list(permutations(range(len(PACK)), 3))).T
    best = deals[0]
    for card in deals[1:]:
        best = np.where(BEATS[card, best], card, best)
    weight = prod(fit[cards] for fit, cards in zip(weights, deals, strict=True))
    np.add.at(tally, (deals[seat], 1 * (best == deals[seat])), weight)
    assert chances(3, bids) == pytest.approx(tally[:, 1] / tally.sum(axis=1))


def test_every_square_of_the_one_card_chart_agrees_with_an_independent_count():
    seats = {(case["players"], len(case["bids"])) for case in STORED["one_card"]}
    assert seats >= {(players, seat) for players in range(3, 8) for seat in range(players)}
    for case in STORED["one_card"]:
        players, bids = case["players"], tuple(case["bids"])
        barred = 1 - sum(bids) if len(bids) == players - 1 else None
        assert case["legal"] == [bid for bid in (0, 1) if bid != barred]
        if case["legal"] == [0, 1]:
            charted = [rank >= (case["trump" if s == "S" else "side"] or 15) for s, rank in PACK]
            assert charted == list(chances(players, bids) > 10 / 21), case


def test_a_trump_below_the_turned_card_counts_one_rank_higher():
    def chance(card, turned):
        view = oh.View.from_hand(card, players=5, seat=2, bids=(0, 1), turned=turned)
        return oh.advise(view)[0].tricks[1]

    assert chance("9S", "QS") == pytest.approx(chance("TS", "2S"))
    assert chance("KS", "QS") == pytest.approx(chance("KS", "2S"))


def stored_row(players, cards):
    return next(
        row for row in STORED["rounds"] if (row["players"], row["cards"]) == (players, cards)
    )


def test_a_stored_row_is_just_what_the_notebook_measures_today():
    row = stored_row(3, 1)
    again = METHOD["study_rounds"](CLASSIC, 3, 1, row["deals"])
    assert row["hook"] + row["barred"] == pytest.approx(again["hook"] + again["barred"], abs=1e-4)


def test_a_sample_of_the_cards_worths_agrees_with_the_stored_figures():
    stored = stored_row(3, 3)["worth"]
    for kind, (worth, margin) in METHOD["study_rounds"](CLASSIC, 3, 3, 120)["worth"].items():
        # Three standard errors: of twelve figures, one would often miss by two.
        assert abs(worth - stored[kind][0]) < 1.5 * hypot(margin, stored[kind][1]), kind


def test_club_bots_bid_too_little_with_the_longest_hands():
    deals = (oh.deal(4, 12, seed) for seed in range(20))
    bids = (METHOD["bid_up_to"](deal, 3).bids for deal in deals)
    assert np.mean([*bids]) < 12 / 4 - 0.25


def test_a_sample_of_the_dealers_listening_agrees_with_the_stored_figure():
    (row,) = (row for row in STORED["listening"] if (row["players"], row["seats"]) == (3, "Dealer"))
    fall, margin = METHOD["study_listening"](CLASSIC, 3, [2], row["sizes"], 15)["fall"]
    assert abs(fall - row["fall"][0]) < hypot(margin, row["fall"][1])
    assert fall > margin


def test_the_stored_worths_add_up_to_the_tricks_in_a_round():
    for row in (row for row in STORED["rounds"] if row["worth"]):
        kinds = METHOD["kinds_of"](oh.deal().view(0)).values()
        share = sum(row["worth"][kind][0] * (12 / 13 if "Trump" in kind else 1) for kind in kinds)
        tricks = row["worth"]["Start"][0] + share * row["cards"] / 51
        assert tricks == pytest.approx(row["cards"] / row["players"], abs=0.04)


def said(atlas):
    """All that the notebook says of these results."""
    names, shown = {}, []
    with chdir(NOTEBOOK.parent):
        for cell in cells_of("atlas"):
            if cell.cell_type == "code":
                shown.append(run_cell(cell.source, names))
                names["atlas"] = atlas
    return " ".join(map(repr, filter(None, shown))).replace("\xa0", " ")


@pytest.mark.parametrize(
    ("figure", "words"),
    [
        ([2, 0.1], "costs the dealer 2.00 ± 0.02 points a deal."),
        ([-2, 0.1], "earns the dealer 2.00 ± 0.02 points a deal."),
        ([0.01, 0.1], "costs the dealer 0.01 ± 0.02 points a deal, which is within noise."),
    ],
)
def test_a_sentence_follows_its_figures(figure, words):
    text = said(STORED | {"rounds": [row | {"hook": figure} for row in STORED["rounds"][:25]]})
    assert words in text
    assert "-card hand, a difference that is within noise" in text.partition("the hook bars")[2]


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        (
            {"trump": "none", "bidding": "simultaneous", "scoring": "squares", "hand_sizes": [2]},
            ["no trumps", "no hook", "no bids to hear", "no one-card round", "a side ace adds"],
        ),
        ({"forehead": True, "max_cards": 1}, ["no chart can hold it", "the hook bars"]),
    ],
)
def test_other_rules_are_measured_and_told_in_their_own_words(rules, expected):
    text = said(METHOD["measure"](rules, effort=0.005, jobs=1))
    assert [words for words in expected if words not in text] == []
    assert [words for words in expected[:1] if words in said(STORED)] == []
