"""Stated chances come true against every level of bot. `benchmarks/bots.py` measures it finely."""

import pytest

import ohhell_tutor as oh
from tests.forecasts import ALLOWED, ENOUGH, bands, forecasts


@pytest.mark.parametrize("level", ALLOWED)
@pytest.mark.parametrize(
    ("size", "rules", "deals", "width"),
    [((3, 1), "devils_bridge", 400, 25), ((3, 2), "classic", 360, 50)],
    ids=["forehead", "ordinary"],
)
def test_stated_chances_come_true(level, size, rules, deals, width):
    results = [forecasts(level, size, rules, seed) for seed in range(deals)]
    judged = [band for band in bands(results, width) if band.choices >= ENOUGH]
    assert judged
    for band in judged:
        assert abs(band.error) - band.margin <= ALLOWED[level], band


def on_foreheads(cards, **table):
    table = {"players": 4, "turned": "8S", "rules": "devils_bridge"} | table
    return oh.View.from_hand("", foreheads=cards, **table)


@pytest.mark.parametrize("level", ALLOWED)
def test_every_bot_reads_the_foreheads_and_the_first_bid(level):
    bid = oh.Bot(level).choose
    assert bid(on_foreheads("4C 3D 2H", seat=0)) == 1
    assert bid(on_foreheads("4C 3D KS", seat=0)) == 0
    # With such low cards about, only a trump on our forehead explains a first bid of 0.
    assert bid(on_foreheads("4C 3D 2H", seat=1, bids=[0])) == 1
    assert bid(on_foreheads("4C 3D 2H", seat=1, bids=[1])) == 0


def test_the_coach_reads_a_later_bid_too():
    def wins(second):
        return oh.advise(on_foreheads("3D 2H 3S", seat=2, bids=[0, second]))[0].tricks[1]

    # The second bidder has the 3♠, and bids for it unless we show a trump as well.
    assert wins(1) < 0.01
    assert wins(0) > 0.8


@pytest.mark.parametrize("level", ALLOWED)
def test_every_bot_sees_the_dealers_card_and_the_scoring_in_a_one_card_round(level):
    def bid(card, **rules):
        view = oh.View.from_hand(card, players=3, seat=0, turned="QS", rules=rules)
        return oh.Bot(level).choose(view)

    assert [bid(card) for card in ("AH", "JS", "KS", "3H")] == [1, 1, 1, 0]
    assert [bid(card, trump="dealer_card") for card in ("AH", "JS", "KS")] == [0, 0, 1]
    assert bid("3H", scoring={"per_bid": 10}) == 1


NO_ZERO = {"scoring": {"per_bid": 10}}


@pytest.mark.parametrize("level", ALLOWED)
def test_no_bot_bids_a_zero_that_pays_nothing(level):
    weak = oh.View.from_hand("9H 8D", players=4, seat=0, turned="2S", rules=NO_ZERO)
    assert oh.Bot(level).choose(weak) == 1


def test_the_coach_reads_little_into_a_bid_of_one_where_zero_pays_nothing():
    def both_win(rules):
        table = {"players": 4, "seat": 3, "turned": "2S", "bids": "1 1 1", "rules": rules}
        return next(
            a.chance for a in oh.advise(oh.View.from_hand("9S 8S", **table)) if a.choice == 2
        )

    assert both_win(NO_ZERO) > both_win("classic") + 0.15
