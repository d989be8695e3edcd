"""What should I have bid? The form, the deck and the answer."""

import json
from dataclasses import replace

import pytest

from ohhell_tutor import Rules, View
from ohhell_tutor._coach.advice import advise
from ohhell_tutor._coach.own_turns import OwnTurn, decisions
from ohhell_tutor._engine.rules import CHOICES
from ohhell_tutor._pages.advice import EXAMPLE, AdviceForm
from ohhell_tutor._pages.router import ADDRESS_KEYS
from tests.clicking import buttons, clicked, labels, press
from tests.engine.test_view import moments, remembered
from tests.screens import opened, sent

TOP_TRUMPS = {"hand": "AS KS", "turned": "2S", "players": "3", "seat": "first", "played": ""}


def fields(page):
    return {field["name"]: field for field in page.scene()["ask"][0]["fields"]}


def send(page, label="Ask the coach", **typed):
    values = {name: field["value"] for name, field in fields(page).items()}
    action = next(each["action"] for each in buttons(page.scene()) if each["label"] == label)
    return clicked(page, action, values | typed)


def headline(page):
    return page.scene()["status"]["headline"]


def test_the_example_answers_for_the_bid_the_turn_now_and_each_earlier_card():
    answer = send(AdviceForm.start())
    assert answer.scene()["title"] == "What should I have bid?"
    assert "It is your turn in trick 2." in json.dumps(answer.scene())
    assert labels(answer)[:3] == ["My bid", "Trick 1: K♥", "My turn now"]
    assert press(answer, "Trick 1: K♥").scene()["title"] == "What should I have played in trick 1?"
    assert press(answer, "My turn now").scene()["title"] == "What should I play now?"
    assert press(answer, "Change the hand") == AdviceForm.start()
    assert fields(press(answer, "Another hand"))["hand"]["value"] == ""


def test_the_two_top_trumps_are_worth_two():
    assert headline(send(AdviceForm.start(), **TOP_TRUMPS, bids="")) == "Bid 2."
    right = send(AdviceForm.start(), **TOP_TRUMPS, bids="2")
    assert headline(right) == "Your bid of 2 is the coach's choice too."
    wrong = send(AdviceForm.start(), **TOP_TRUMPS, bids="0 1")
    assert wrong.scene()["status"]["tone"] == "bad"
    assert headline(wrong).endswith("bid 2. Your bid of 0 gave up about 12.0 points on average.")
    squares = send(AdviceForm.start(), **TOP_TRUMPS, bids="0", scoring="squares")
    assert "about 18.0 points" in headline(squares)


def test_a_bid_that_scores_more_but_wins_less_is_not_said_to_give_up_points():
    # In the last round the scores are level, so bidding 1 against a 0 cannot lose.
    free = {"hook": "off"}
    view = View.from_hand("9H", players=2, seat=1, turned="2S", bids=[0], rules=free, totals=[0, 0])
    turn = OwnTurn(view, 0)
    assert turn.taken.points > turn.advice[0].points
    assert turn.verdict == "The coach would have bid 1. Your bid of 0 wins the game less often."


def test_two_who_share_the_whole_deck_are_warned_that_the_chances_run_high():
    for hand, is_open in [("AS KS QS JS AH KH QH JH AD KD QD JD", True), ("AS KS", False)]:
        typed = {**TOP_TRUMPS, "hand": hand, "turned": "no trump", "players": "2", "bids": ""}
        told = json.dumps(send(AdviceForm.start(), **typed, lowest_rank="9").scene())
        assert ("far too high" in told, "Estimated from" in told) == (is_open, not is_open)


def test_a_gap_within_noise_is_no_mistake(monkeypatch):
    view = View.from_hand("AS KS", players=3, seat=0, turned="2S")
    best, second, *_ = advise(view, seed=0)
    monkeypatch.setattr(OwnTurn, "advice", (best, replace(second, as_good_as_best=True)))
    assert "was fine" in OwnTurn(view, second.choice).verdict


@pytest.mark.parametrize(
    ("cards", "rules"),
    [(4, Rules()), (3, Rules(bidding="simultaneous")), (1, Rules(forehead=True))],
)
def test_each_turn_is_judged_on_what_was_known_then(cards, rules):
    rounds = list(moments(4, cards, rules))
    dealt = rounds[0].hands
    for seat in range(4):
        others = [hand[0] for hand in dealt[seat + 1 :] + dealt[:seat]] if rules.forehead else ()
        turns = decisions(remembered(rounds[-1], seat, dealt[seat], foreheads=others))
        assert [turn.view for turn in turns] == [
            now.view(seat) for now in rounds if now.to_move == seat
        ]
        played = [play.card for play in rounds[-1].plays if play.seat == seat]
        assert [turn.chosen for turn in turns] == [rounds[-1].bids[seat], *played]


@pytest.mark.parametrize(
    ("typed", "name", "said"),
    [
        ({"hand": "AS  kx"}, "hand", "'kx' is not a card"),
        ({"hand": " "}, "hand", "Give your cards"),
        ({"turned": ""}, "turned", "Give the turned card"),
        ({"turned": "1S"}, "turned", "'1S' is not a card"),
        ({"bids": "", "played": ""}, "bids", "Add what the player who bid first said"),
        ({"bids": "1 3 0 1"}, "bids", "hook"),
        ({"played": "QH 3C"}, "played", "3♣"),
        ({"cards": "five"}, "cards", "'five'"),
        ({"rules": "devils_bridge", "hand": "AS"}, "foreheads", "forehead"),
        ({"rules": "devils_bridge", "hand": ""}, "hand", "Give your cards"),
    ],
)
def test_a_mistake_stands_beside_its_field_and_nothing_is_lost(typed, name, said):
    shown = fields(send(AdviceForm.start(), **typed))
    assert [each for each in shown if "error" in shown[each]] == [name]
    assert said in shown[name]["error"]
    assert {each: shown[each]["value"] for each in typed} == typed


def test_the_cards_left_will_do_with_the_number_dealt():
    left = AdviceForm.holding({**EXAMPLE, "hand": "AS 9S 4H 3C", "cards": "5"})
    assert send(left).screen.turns == send(AdviceForm.start()).screen.turns


def test_new_cards_take_the_examples_bids_and_plays_away():
    answer = send(AdviceForm.start(), hand="KS 7S 2D")
    assert answer.scene()["title"] == "What should I bid?"


def test_a_reload_brings_back_the_hand_and_its_answer():
    answer = sent(opened("kitchen"), "Ask the coach", hand="KS QS 2D", turned="3H")
    address = {key: text for key, text in answer.scene()["address"].items() if key in ADDRESS_KEYS}
    assert opened(**address).scene() == answer.scene()


def test_every_way_of_scoring_is_offered():
    offered = [value for value, _ in fields(AdviceForm.start())["scoring"]["options"]]
    assert offered == ["", *CHOICES["scoring"], "own"]


def test_the_places_to_bid_from_follow_the_number_of_players():
    seat = fields(clicked(AdviceForm.start(), "change", {"players": "3", "seat": "third"}))["seat"]
    assert [label for _, label in seat["options"]] == ["first", "second", "last, as dealer"]
    assert seat["value"] == "last"


def test_cards_are_clicked_from_a_deck_and_join_those_typed():
    deck = send(send(AdviceForm.start(), "Clear"), "Click cards from a deck", hand="as", bids="1")
    for code in ("KS", "3D", "3D"):
        deck = clicked(deck, "pick", code)
    deck = press(deck, "Turned card")
    for code in ("9C", "2S", "KS"):
        deck = clicked(deck, "pick", code)
    shown = fields(press(deck, "Done"))
    assert [shown[name]["value"] for name in ("hand", "turned", "bids")] == ["A♠ K♠", "2♠", "1"]


def test_the_deck_says_whose_card_comes_next():
    deck = press(send(AdviceForm.start(), "Click cards from a deck"), "Cards played")
    assert "comes from you" in json.dumps(deck.scene())
    assert "who bid third" in json.dumps(clicked(deck, "pick", "9S").scene())


def test_the_deck_does_not_overwrite_text_that_it_cannot_read():
    shown = fields(send(AdviceForm.start(), "Click cards from a deck", hand="AS KX"))["hand"]
    assert (shown["value"], "KX" in shown["error"]) == ("AS KX", True)


def test_a_click_that_makes_no_sense_changes_nothing():
    form = AdviceForm.start()
    for page in (form, send(form), send(form, "Click cards from a deck")):
        for action in ("turn", "part", "pick", "play"):
            for value in (None, 99, "x", {"page": "kitchen"}, []):
                assert clicked(page, action, value) is page
