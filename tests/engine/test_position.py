import pickle
import random

import pytest

from ohhell_tutor import Card, OhHellError, Position, Suit
from ohhell_tutor._engine.cards import DECK, codes
from ohhell_tutor._engine.position import after_plays, before_play, position_html
from ohhell_tutor._engine.round import shown_voids
from tests.deals import random_position

HANDS = ["KH 2H KD", "5H 4D 8C", "TH 7D AC"]
DEAL = Position.from_hands(HANDS, trump="spades")
NOW = DEAL.after_bid(1).after_bid(1).after_bid(0)
OVER = after_plays(NOW, ["KD", "4D", "7D", "2H", "5H", "TH", "AC", "KH", "8C"])


def test_bidding_and_play_give_new_positions():
    assert (DEAL.legal_bids, DEAL.legal_cards, DEAL.bids) == ((0, 1, 2, 3), (), ())
    assert (NOW.to_move, NOW.bids, NOW.legal_bids, NOW.is_over) == (0, (1, 1, 0), (), False)
    assert (str(NOW.after_play("KD").trick[0]), str(NOW.trump)) == ("K♦", "♠")
    assert (codes(NOW.legal_cards), NOW.trick, NOW.tricks_won) == ("2H KH KD", (), (0, 0, 0))
    assert (OVER.is_over, OVER.tricks_won, OVER.legal_cards) == (True, (1, 0, 2), ())


def test_a_position_is_a_value():
    same = Position.from_hands(["kd kh 2h", *HANDS[1:]], trump="S", bids="1 1 0")
    assert {NOW, same, pickle.loads(pickle.dumps(NOW))} == {NOW}
    with pytest.raises(AttributeError):
        NOW.bids = ()


@pytest.mark.parametrize(("trump", "winner"), [("hearts", 2), ("spades", 0), (None, 0)])
def test_the_highest_trump_wins_or_else_the_highest_of_the_suit_led(trump, winner):
    deal = Position.from_hands(["K♦ 5♦ 3♣", "J♠ Q♦ J♦", "6♠ 5♣ 3♥"], trump=trump, bids=[0, 0, 0])
    after = after_plays(deal, ["K♦", "J♦", "3♥"])
    assert (after.to_move, after.tricks_won[winner]) == (winner, 1)
    assert shown_voids(after) == (set(), set(), {Suit.DIAMONDS})


@pytest.mark.parametrize("players", range(2, 11))
@pytest.mark.parametrize("seed", range(3))
def test_whole_rounds_follow_the_rules(players, seed):
    chance = random.Random(seed)
    start = now = random_position(seed, players, min(52 // players, 17), played=0, ending=False)
    leader, won = 0, [0] * players
    for _ in range(start.cards):
        trick = []
        for turn in range(players):
            assert (now.to_move, now.trick) == ((leader + turn) % players, tuple(trick))
            hand = now.hands[now.to_move]
            following = tuple(card for card in hand if trick and card.suit is trick[0].suit)
            assert now.legal_cards == now.view(now.to_move).legal_cards == (following or hand)
            if barred := sorted(set(hand) - set(now.legal_cards)):
                with pytest.raises(OhHellError, match="must follow suit"):
                    now.after_play(barred[0])
            trick.append(chance.choice(now.legal_cards))
            now = now.after_play(trick[-1])
        power = [(card.suit is now.trump, card.suit is trick[0].suit, card.rank) for card in trick]
        leader = (leader + power.index(max(power))) % players
        won[leader] += 1
        assert now.tricks_won == tuple(won)
        assert before_play(now) == start
    assert now.is_over


def test_an_ending_counts_earlier_tricks_and_has_no_hook():
    ending = Position.from_hands(["AS", "2S", "3S"], turned="7H", won=[1, 2, 0], bids=[2, 2])
    assert (ending.cards, ending.trump, ending.legal_bids) == (4, Suit.HEARTS, (0, 1, 2, 3, 4))
    assert after_plays(ending.after_bid(0), ["AS", "2S", "3S"]).tricks_won == (2, 2, 0)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: DEAL.after_play("KD"), "must bid before the first card"),
        (lambda: NOW.after_bid(1), "Everyone has bid"),
        (lambda: NOW.after_play("AC"), "do not hold the A♣.*2♥, K♥ or K♦"),
        (lambda: after_plays(NOW, ["KH", "8C"]), "hold a heart, so you must follow suit.*5♥"),
        (lambda: OVER.after_play("KD"), "round is over"),
        (lambda: NOW.view(-1), "seats run from 0 to 2"),
        (lambda: NOW.view(3), "no seat 3"),
    ],
)
def test_an_illegal_move_is_told_the_rule(mistake, message):
    with pytest.raises(OhHellError, match=message):
        mistake()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"hands": ["AS", "KS", "AS"]}, "A♠ is in both the first and the third hand"),
        ({"hands": ["AS AS", "2S 3S", "4S 5S"]}, "first hand twice"),
        ({"hands": ["AS", "KS QS", "2S"]}, "1, 2 and 1"),
        ({"hands": ["AS"]}, "not 1"),
        ({"hands": DECK[:11]}, "not 11"),
        ({"hands": ["", "", ""]}, "empty"),
        ({"hands": ["AS", "KX", "2S"]}, "second hand, 'KX'"),
        ({"turned": "5H", "trump": ...}, "5♥ is turned and is also in the second hand"),
        ({"turned": "9H"}, "spades, but the turned 9♥ makes it hearts"),
        ({"trump": ...}, "Say what is trump"),
        ({"bids": [0, 0, 0, 0]}, "4 bids for 3 players"),
        ({"won": [1, 1]}, "3 hands but 2 numbers"),
        ({"won": [1, -1, 0]}, "least is 0"),
        ({"won": [5, 5, 5]}, "at most 17 cards"),
    ],
)
def test_an_impossible_deal_is_refused(change, message):
    with pytest.raises(OhHellError, match=message):
        Position.from_hands(**{"hands": HANDS, "trump": "S", **change})


def test_a_view_is_the_same_whatever_the_others_hold():
    other = Position.from_hands(["KD 9C 3S", HANDS[1], "JH QD 2C"], trump="S", bids=NOW.bids)
    view, twin = (position.after_play("KD").view(1) for position in (NOW, other))
    assert (view, repr(view), pickle.dumps(view)) == (twin, repr(twin), pickle.dumps(twin))
    assert (codes(view.hand), codes(view.legal_cards), len(view.unseen)) == ("5H 4D 8C", "4D", 48)
    assert (NOW.view(1).legal_cards, DEAL.view(1).legal_bids) == ((), ())


def test_on_the_forehead_a_player_sees_every_card_but_their_own():
    def deal(own):
        return Position.from_hands([own, "5H", "QH"], turned="2S", rules="devils_bridge")

    view = deal("AH").view(0)
    assert view == deal("3C").view(0)
    assert [codes(hand) for hand in view.hands] == ["", "5H", "QH"]
    assert (Card("AH") in view.unseen, len(view.unseen)) == (True, 49)
    playing = deal("AH").after_bid(0).after_bid(0).after_bid(0)
    assert (codes(playing.view(0).legal_cards), playing.view(1).hand) == ("AH", ())


def test_the_forehead_rule_is_only_for_one_card_rounds():
    for hands, won in ((HANDS, None), (["AH", "5H", "QH"], [1, 0, 0])):
        deal = Position.from_hands(hands, trump="S", won=won, rules="devils_bridge")
        assert deal.view(0).hands == (deal.hands[0], (), ())


def test_simultaneous_bids_stay_hidden_until_all_are_in():
    deal = Position.from_hands(HANDS, trump="S", rules={"bidding": "simultaneous"})
    high, low = deal.after_bid(2).after_bid(1), deal.after_bid(0).after_bid(0)
    assert high.view(2) == low.view(2)
    assert high.view(2).legal_bids == (0, 1, 2, 3)
    assert high.after_bid(0).view(0).bids == (2, 1, 0)


def test_cards_and_positions_draw_themselves():
    assert 'aria-label="10 of diamonds"' in Card("TD")._repr_html_()
    html = Position.from_hands(HANDS, turned="7S", bids=NOW.bids).after_play("KD")._repr_html_()
    assert html.count('role="img"') == 10
    for words in ("Spades are trump. You play next.", "East led", "bid 1, won 0", "7 of spades"):
        assert words in html
    assert "yet to bid" in DEAL._repr_html_()
    assert "next" not in OVER._repr_html_()


def test_names_are_drawn_as_text():
    html = position_html(NOW.after_play("KD"), ["<i>Ana", "<i>Ben", "C & D"])
    assert "<i>" not in html
    assert (html.count("&lt;i&gt;"), html.count("C &amp; D")) == (4, 1)


def test_a_notebook_shows_the_rule_without_a_traceback():
    assert OhHellError("Follow suit.")._render_traceback_() == ["OhHellError: Follow suit."]
