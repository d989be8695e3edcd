from itertools import chain

import pytest

import ohhell_tutor as oh
from ohhell_tutor._engine.position import after_plays
from ohhell_tutor._solver.aims import Aim, good_cards, is_forced
from tests.lessons.club_rounds import PLAYERS, bid_rounds
from tests.lessons.running import exercises, quoted

LESSON = "11-defence"


@pytest.fixture(scope="module")
def lesson():
    return exercises(LESSON)


@pytest.mark.parametrize(("name", "card"), [("first", "3H"), ("second", "5D")])
def test_one_card_breaks_the_bid_and_it_costs_the_defender_nothing(lesson, name, card):
    now, target = lesson[name].call[0], lesson[name].call["target"]
    assert now.bids[target] == 0
    assert good_cards(now, Aim(now.to_move, target)) == (oh.Card(card),)
    assert oh.Card(card) in oh.safe_cards(now)


def test_a_bodyguard_for_the_nine_saves_east(lesson):
    before, now = lesson["second"].call[0], lesson["third"].call["table"]
    assert set(chain(*before.hands)) ^ set(chain(*now.hands)) == {oh.Card("QC"), oh.Card("2D")}
    assert good_cards(now, Aim(0, 2)) == ()
    assert oh.safe_cards(now)


@pytest.mark.parametrize("line", ["5D 7D 2D", "3C KC 2C 6H 9D", "AS 6H 9D"])
def test_the_escapes_quoted_are_real(lesson, line):
    assert not is_forced(after_plays(lesson["third"].call["table"], line.split()), Aim(0, 2))


def test_cashing_the_ace_lets_east_throw_the_nine(lesson):
    assert not is_forced(after_plays(lesson["second"].call[0], ["AS", "6H", "9D"]), Aim(0, 2))


@pytest.mark.parametrize(
    ("line", "scores"), [("3H 4D KH 7H", [10, 0, 0]), ("KH 3H 7H 4D", [0, 10, 11])]
)
def test_breaking_east_costs_the_defender_the_bid(lesson, line, scores):
    end = after_plays(lesson["fifth"].call["table"], line.split())
    results = zip(end.bids, end.tricks_won, strict=True)
    assert [end.rules.score(bid, won, end.cards) for bid, won in results] == scores


def test_a_player_at_their_bid_can_seldom_be_forced(lesson):
    alone, together = [], []
    for now in chain(*bid_rounds(quoted(LESSON, "stopped # five-card rounds"), 5)):
        while len(now.plays) < 2 * PLAYERS:
            now = now.after_play(oh.Bot("club").choose(now.view(now.to_move)))
        for seat, bid in enumerate(now.bids):
            if seat != now.to_move and now.tricks_won[seat] == bid:
                alone.append(is_forced(now, Aim(now.to_move, seat)))
                together.append(bid not in oh.forcible_bids(now, seat))
    assert quoted(LESSON, "We found # players") == len(alone)
    question = lesson["fourth"].call
    reason = question[1][question["right"]]
    assert question["right"] == f"About 1 time in {round(len(alone) / sum(alone))}"
    assert reason.startswith(f"{sum(alone)} times out of {len(alone)}.")
    assert f"rose to {sum(together)}, still well under half" in reason
    assert sum(together) < 0.4 * len(together)
