"""Layouts fit the view that they are drawn for, and say truly who holds what."""

import pytest

import ohhell_tutor as oh
from ohhell_tutor._coach.holdings import who_holds_what
from ohhell_tutor._coach.voice import voice_for
from ohhell_tutor._coach.wording import told
from ohhell_tutor._engine.position import after_plays, before_play, moments_up_to
from tests.holdings import brier_scores, claims, stated_bands

VIEW = oh.View.from_hand("9S 4H 9H 2C 7D", players=4, seat=2, turned="7S", bids="3 0")
ENDING = oh.Position.from_hands(["AS 2H", "5H 4D", "TH 7D"], trump="S", won=[1, 0, 2])
DEALS = {
    "classic": oh.deal(3, 3),
    "one card": oh.deal(4, 1),
    "foreheads": oh.deal(3, 1, rules={"forehead": True}),
    "secret bids": oh.deal(3, 2, rules={"bidding": "simultaneous"}),
    "dealer's card": oh.deal(3, 2, rules={"trump": "dealer_card"}),
    "dealer's only card": oh.deal(3, 1, rules={"trump": "dealer_card"}),
    "no trump": oh.deal(3, 2, rules={"trump": "none"}),
    "ending": ENDING,
}


@pytest.mark.parametrize("name", DEALS)
def test_every_layout_is_a_legal_round_that_gives_the_same_view(name):
    for turn, now in enumerate(
        moments_up_to(oh.play_round(DEALS[name], ["club"] * DEALS[name].players))
    ):
        view = now.view(turn // 2 % now.players)
        for layout in oh.layouts(view, 3):
            assert layout.view(view.seat) == view
            assert [*map(len, layout.hands)] == [*map(len, now.hands)]
            assert after_plays(before_play(layout), [card for _, card in now.plays]) == layout
        for rival in who_holds_what(view):
            assert sum(rival.trumps) == pytest.approx(1 if view.trump else 0)


def test_the_same_seed_draws_the_same_layouts_and_there_are_as_many_as_asked():
    assert oh.layouts(VIEW, 5) == oh.layouts(VIEW, 5, seed=0) != oh.layouts(VIEW, 5, seed=1)
    assert (len(oh.layouts(VIEW)), len(oh.layouts(VIEW, 777))) == (100, 777)


def test_layouts_and_chances_agree_that_a_high_bidder_has_the_trumps():
    drawn, (unheard, high, low) = oh.layouts(VIEW, 1000), who_holds_what(VIEW)
    assert high.tops[oh.Card("AS")] > unheard.tops[oh.Card("AS")] > low.tops[oh.Card("AS")]
    share = sum(oh.Card("AS") in each.hands[0] for each in drawn) / len(drawn)
    assert share == pytest.approx(high.tops[oh.Card("AS")], abs=0.06)
    assert unheard.shift is None
    assert told([high.shift, low.shift], voice_for(2, 4, None)) == (
        "North's bid of 3 suggests more trumps. East's bid of 0 suggests fewer trumps."
    )


def test_a_player_who_shows_out_of_trumps_holds_none_and_that_card_is_why():
    view = oh.View.from_hand(
        "AS 4H 9H 2C", players=3, seat=0, turned="7S", bids="1 1 1", played="AS 3D 5S"
    )
    west = who_holds_what(view)[0]
    assert west.trumps == pytest.approx((1,))
    assert told([west.shift], voice_for(0, 3, None)) == "West's 3♦ showed that they have no spades."


def test_a_forehead_is_read_from_the_bids_of_those_who_see_it():
    def trumps(bids):
        table = {"players": 3, "seat": 2, "turned": "2S", "rules": {"forehead": True}}
        view = oh.View.from_hand("", foreheads="3H 4D", bids=bids, **table)
        return sum(each.hands[2][0].suit is oh.Suit.SPADES for each in oh.layouts(view))

    assert trumps("0 0") > 10 + trumps("1 0")


def test_layouts_print_and_draw_themselves():
    drawn = oh.layouts(VIEW, 12)
    title, head, *rows = str(drawn).splitlines()
    assert (title[:10], head.split(), len(rows)) == (
        "12 layouts",
        ["North", "East", "You", "West"],
        10,
    )
    assert "2♣ 7♦ 9♥ 4♥ 9♠" in rows[0]
    assert drawn._repr_html_().count("2♣ 7♦ 9♥ 4♥ 9♠") == 10


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ((ENDING,), r"position.view\(0\)"),
        (("AS",), "need a View"),
        ((VIEW, 0), "1 to 100,000 layouts, not 0"),
        ((VIEW, "many"), "a number of layouts"),
        ((VIEW, 5, 0.5), "a seed"),
    ],
)
def test_bad_input_is_named(given, words):
    with pytest.raises(oh.OhHellError, match=words):
        oh.layouts(*given)


def test_the_chances_come_true_and_beat_a_uniform_guess():
    deals = [claims(seed, "club") for seed in range(30)]
    stated, uniform = brier_scores(deals)
    assert stated < uniform
    big = [abs(each.error) - each.margin for each in stated_bands(deals) if each.choices >= 100]
    assert len(big) >= 2
    assert max(big) < 5
