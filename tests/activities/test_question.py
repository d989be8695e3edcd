import json

import pytest

import ohhell_tutor as oh
from ohhell_tutor._activities.lesson.question import Quiz
from tests.clicking import clicked, press

ANSWERS = {"Ace": "Aces are high.", "King": "One card beats it."}
DEAL = oh.Position.from_hands(["KH 2H", "5H 4D", "TH 7D"], trump="S", bids=[1, 0, 0])


def test_no_reason_is_sent_before_the_learner_commits():
    asking = Quiz.start("Which wins?", ANSWERS, "Ace")
    assert not any(reason in json.dumps(asking.scene()) for reason in ANSWERS.values())
    wrong = press(asking, "King")
    assert (wrong.outcome, wrong.scene()["status"]["text"]) == ("missed", "One card beats it.")
    assert "Aces are high" not in json.dumps(wrong.scene())
    assert press(wrong, "Ace").outcome == "made"


def test_an_answer_that_was_not_offered_changes_nothing():
    asking = Quiz.start("Which wins?", ANSWERS, "Ace")
    assert clicked(asking, "answer", 2) is asking


def test_the_right_answer_must_be_on_offer():
    with pytest.raises(oh.OhHellError, match="'Queen', must be one of"):
        Quiz.start("Which wins?", ANSWERS, "Queen")


def test_a_view_shows_the_other_hands_from_the_back():
    seats = Quiz.start("Well?", ANSWERS, "Ace", DEAL.after_play("KH").view(1)).scene()["table"]
    hands = [[card["code"] for card in seat["hand"]] for seat in seats["seats"]]
    assert hands == [[None], ["5H", "4D"], [None, None]]
