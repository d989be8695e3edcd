import json
import random

import pytest

import ohhell_tutor as oh
from ohhell_tutor._activities.puzzle.playlist import InOrder
from ohhell_tutor._activities.puzzle.table import DecisionTable
from ohhell_tutor._puzzles.puzzle import make_puzzle
from ohhell_tutor._puzzles.referee import referee_for
from ohhell_tutor._scene.scene import Click
from tests.clicking import choose, clicked, hand, labels, press
from tests.training import playing

KINGS = ["KH 2H KD", "5H 4D 8C", "TH 7D AC"]


def sit(hands=KINGS, trump="S", bids=(1, 1, 0), played="", won=None, **extras):
    position = oh.Position.from_hands(hands, trump=trump, bids=bids, won=won)
    for card in played.split():
        position = position.after_play(card)
    return DecisionTable.at(make_puzzle(position, **extras))


def queen():
    return sit(["AH 7H", "5H 2H", "QH 4H"], bids=[1, 0, 0], played="AH 2H")


def test_the_right_cards_make_the_bid():
    table = choose(choose(sit(), "KD"), "2H")
    assert table.outcome == "playing"
    done = press(table, "Finish the hand")
    assert done.outcome == "made"
    assert done.now.tricks_won[0] == 1
    assert "took exactly 1" in done.scene()["status"]["text"]


def test_the_hand_does_not_finish_itself_while_a_decision_is_left():
    table = choose(sit(), "KD")
    assert "Finish the hand" not in labels(table)
    assert clicked(table, "finish") is table


@pytest.mark.parametrize(
    ("card", "outcome"), [("JH", "playing"), ("QH", "playing"), ("9C", "playing"), ("AC", "missed")]
)
def test_every_safe_card_is_accepted(card, outcome):
    table = sit(["QH JH AC 9C", "8S 7S 3H KC", "AS TH 2H 6D"], "C", [3, 1, 1])
    assert choose(table, card).outcome == outcome


def test_a_wrong_card_gets_its_reason_at_once_and_stops_play():
    table = choose(queen(), "4H")
    status = table.scene()["status"]
    assert (table.outcome, status["tone"]) == ("missed", "bad")
    assert "Q♥" in status["text"]
    assert not any(card["playable"] for card in hand(table))
    assert clicked(table, "play", "QH") is table


def test_show_me_steps_through_the_refutation_and_back():
    table = press(choose(queen(), "4H"), "Show me")
    assert table.scene()["table"]["winner"] == 0
    table = press(table, "Next card")
    assert table.scene()["status"]["text"] == "West leads the 7♥."
    end = press(table, "Whole trick")
    assert "You bid 0 and took 1: 1 trick too many." in end.scene()["status"]["text"]
    assert end.outcome == "missed"
    assert "Next card" not in labels(end)
    assert press(end, "Step back").scene()["status"]["text"] == "East plays the 5♥."


def test_undo_is_an_earlier_position_whole():
    first = choose(sit(), "KD")
    back = press(choose(first, "KH"), "Undo")
    assert (back.now, back.outcome) == (first.now, "playing")
    assert press(back, "Retry").scene() == sit().scene()
    assert press(choose(first, "KH"), "Retry").scene() == sit().scene()


def test_hints_give_the_count_then_the_threat_then_the_card():
    count = press(sit(), "Hint")
    assert count.scene()["status"]["text"].startswith("You want one trick")
    threat = press(count, "Hint: the threat")
    assert threat.scene()["status"]["text"].startswith("Suppose that you play the")
    card = press(threat, "Hint: the card")
    assert [held["code"] for held in hand(card) if held.get("mark")] == ["KD"]
    assert "Hint: the card" not in labels(card)
    assert "Hint" in labels(choose(card, "KD"))


def test_the_solution_plays_to_the_bid_and_is_not_a_win():
    table = press(sit(), "Solution")
    while "Whole trick" in labels(table):
        table = press(table, "Whole trick")
    assert "took exactly 1" in table.scene()["status"]["text"]
    assert table.outcome == "playing"
    assert press(table, "Back to the puzzle").now == sit().now


@pytest.mark.parametrize(("bid", "right"), [(0, False), (1, True), (2, False), (3, True)])
def test_every_forcible_bid_is_right_and_any_other_is_refuted(bid, right):
    table = choose(sit(bids=[]), bid)
    assert table.outcome == ("playing" if right else "missed")
    if right:
        assert not table.now.is_bidding
    else:
        end = press(table, "Show me").replay.moments[-1]
        assert end.is_over
        assert end.tricks_won[0] != bid


def test_an_ending_counts_the_tricks_already_won():
    table = sit(bids=[3, 1, 0], won=[2, 0, 0])
    assert "take exactly 1 more" in table.scene()["goal"]
    assert press(choose(choose(table, "KD"), "2H"), "Finish the hand").outcome == "made"


def test_a_rivals_bid_can_be_the_target():
    table = sit(["AH 2C", "KH 6D", "4C 5D"], bids=[1, 1, 1], target=1)
    assert table.scene()["title"].startswith("Break West's bid")
    assert table.scene()["goal"].startswith("Stop West from taking exactly")
    assert choose(table, "2C").outcome == "missed"
    assert press(choose(table, "AH"), "Finish the hand").outcome == "made"


def test_an_unsolvable_puzzle_says_so_before_a_card_is_played():
    table = sit(bids=[2, 0, 0])
    assert "no solution" in table.scene()["status"]["headline"]
    assert "no solution" in press(table, "Solution").scene()["status"]["headline"]
    assert "every choice" in press(table, "Hint").scene()["status"]["text"]


def test_an_illegal_card_teaches_the_rule():
    with pytest.raises(oh.OhHellError, match="must follow"):
        choose(sit(played="KD"), "8C")


def test_the_afterword_waits_for_success():
    table = DecisionTable.at(queen().puzzle, afterword="Shed it early.")
    assert "Shed it" not in json.dumps([table.scene(), choose(table, "4H").scene()])
    assert "Shed it" in json.dumps(press(choose(table, "QH"), "Finish the hand").scene())


def test_an_authors_puzzles_go_round_in_a_ring():
    puzzles = (sit().puzzle, queen().puzzle)
    second = press(playing(InOrder(puzzles)), "Next puzzle")
    assert (second.puzzle, second.scene()["subtitle"]) == (puzzles[1], "Puzzle 2 of 2")
    assert (
        press(second, "Previous").puzzle == press(second, "Back to the first").puzzle == puzzles[0]
    )


def test_any_run_of_clicks_leaves_a_table_that_can_be_drawn():
    chance = random.Random(1)
    for puzzle in chance.sample(oh.load_puzzles(), 12):
        table = DecisionTable.at(puzzle)
        for _ in range(25):
            scene = table.scene()
            json.dumps(scene)
            options = [Click(b["action"]) for b in scene["buttons"] if b.get("enabled", True)]
            options += [Click("play", c["code"]) for c in hand(table) if c["playable"]] * 3
            options += [Click("bid", b["bid"]) for b in scene["table"]["bids"] if b["enabled"]]
            table = clicked(table, chance.choice(options))
            assert table.outcome != "playing" or referee_for(puzzle).right(table.now)
