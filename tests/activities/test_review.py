"""The review of a round, driven through its buttons."""

import json
import random
from dataclasses import replace

import pytest

from ohhell_tutor import Position, Rules
from ohhell_tutor._activities.review import RoundReview
from ohhell_tutor._activities.review import _ledger as ledger
from ohhell_tutor._coach.review import summary
from ohhell_tutor._engine.position import after_plays
from ohhell_tutor._text.words import seat_names
from tests.clicking import buttons, choose, clicked, labels, press

NAMES = ("West", "East", "You")


def reviewed(hands, bids, cards, seat=2, **options):
    deal = Position.from_hands(hands, bids=bids, **{"trump": "S", **options})
    return RoundReview.start(after_plays(deal, cards.split()), seat, seat_names(3, seat))


def words(review):
    return json.dumps(review.scene(), ensure_ascii=False)


@pytest.fixture(scope="module")
def ruffed():
    """The learner ruffs with the sure trick, and then has to win with the Q♦."""
    return reviewed(["8H 2C", "9H 3C", "AS QD"], [0, 0, 1], "8H 9H AS QD 2C 3C")


def test_it_opens_on_the_whole_deal_with_a_verdict(ruffed):
    scene = ruffed.scene()
    assert [len(seat["hand"]) for seat in scene["table"]["seats"]] == [2, 2, 2]
    assert all(card["code"] for seat in scene["table"]["seats"] for card in seat["hand"])
    assert scene["status"]["headline"] == "Missed, and better choices were there."
    assert "the A♠ in trick 1" in scene["status"]["text"].replace("The", "the")
    assert "close" in [button["action"] for button in scene["buttons"]]


def test_a_mistake_is_marked_beside_the_better_card(ruffed):
    review = press(ruffed, "Next mistake")
    table = review.scene()["table"]
    assert table["trick"][-1] == {"seat": 2, "code": "AS", "mark": "bad", "standing": "sure"}
    assert table["seats"][2]["hand"][0]["mark"] == "good"
    assert "Better: Q♦" in words(review)
    assert "certain, even with the other hands hidden" in words(review)


def test_a_bid_thrown_away_is_replayed_as_a_puzzle_with_a_way_back(ruffed):
    solving = choose(press(ruffed, "Replay as a puzzle"), "QD")
    assert press(solving, "Finish the hand").scene()["outcome"] == "made"
    assert press(solving, "Back to the review").scene() == press(ruffed, "Next mistake").scene()


def test_a_sound_bid_that_fails_is_bad_luck_and_a_wild_one_that_works_is_not_good_play():
    unlucky = reviewed(["KS", "AS", "3H"], [1, 1, 0], "KS AS 3H", seat=0)
    assert unlucky.scene()["status"]["headline"] == "Bad luck, not bad play."
    lucky = reviewed(["KS", "AS", "3H"], [0, 0, 0], "KS AS 3H", seat=0)
    assert lucky.scene()["status"]["headline"] == "Made, with points put at risk."


def test_a_miss_is_not_put_down_to_luck_while_points_are_in_doubt(ruffed):
    unproved = tuple(replace(each, cost=0.0) for each in ruffed.report.decisions)
    report = replace(ruffed.report, decisions=unproved)
    status = summary(report)._asdict()
    assert status["headline"] == "Missed, and a sure card was there."
    guesses = tuple(
        replace(
            each,
            advice=tuple(
                replace(one, _own=one._own._replace(is_sure=False)) for one in each.advice
            ),
        )
        for each in unproved
    )
    status = summary(replace(report, decisions=guesses))._asdict()
    assert status["headline"] == "Missed, with no clear mistake."


def test_the_hand_the_choices_and_luck_add_up_to_the_score(ruffed):
    grid = ledger(ruffed.report)
    worth, choices, luck = (
        float(row[1]["text"].replace("\N{MINUS SIGN}", "-")) for row in grid["rows"]
    )
    assert choices < -2
    assert worth + choices + luck == pytest.approx(0)
    assert grid["foot"][1]["text"] == "0"


def test_a_proof_that_needed_the_other_hands_is_no_mistake():
    # The two fours look alike from the learner's seat, but nobody else holds a heart.
    review = reviewed(["4H 4D", "6D KC", "9D KD"], [0, 1, 0], "4H 6D KD 4D KC 9D", seat=0)
    assert review.scene()["status"]["headline"] == "Bad luck, not bad play."
    lead = press(press(review, "Next decision"), "Next decision")
    assert "needed sight of the other hands" in words(lead)
    assert "Replay as a puzzle" in labels(lead)


def test_another_player_can_be_reviewed_and_the_first_is_kept(ruffed):
    west = press(ruffed, "West")
    assert west.scene()["status"]["text"].startswith("West bid 0 and took exactly 0.")
    assert press(west, "You").report is ruffed.report


@pytest.mark.parametrize("value", [None, "1", -1, 99, True, [1], 1.0])
def test_a_click_that_makes_no_sense_changes_nothing(ruffed, value):
    for action in ("go", "seat", "play", "review", "back"):
        assert clicked(ruffed, action, value) is ruffed


@pytest.mark.parametrize(
    ("hands", "rules"),
    [
        (["KS 2H 9D", "AS 5H 3C", "3H TD JC", "4S QH 2C"], Rules(scoring="penalty")),
        (["KS 2H", "AS 5H", "3H TD"], Rules(bidding="simultaneous", scoring="tricks")),
        (["KS", "5H", "3H"], Rules(forehead=True)),
    ],
)
def test_every_button_leads_to_a_page(hands, rules):
    chance, now = random.Random(1), Position.from_hands(hands, turned="7S", rules=rules)
    while now.is_bidding:
        now = now.after_bid(chance.choice(now.legal_bids))
    while not now.is_over:
        now = now.after_play(chance.choice(now.legal_cards))
    review = RoundReview.start(now, 0, ["Ana", "Ben", "Cleo", "Dev"][: len(hands)])
    for _ in range(60):
        button = chance.choice(list(buttons(review.scene())))
        review = clicked(review, button["action"], button.get("value"))
        assert "None" not in words(review)
        assert {"Close the review", "Back to the review"} & set(labels(review))
