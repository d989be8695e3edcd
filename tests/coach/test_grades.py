"""Grades depend on what a player could see, and proofs on what was there."""

import random
from dataclasses import replace

import pytest

from ohhell_tutor import OhHellError, Position
from ohhell_tutor._coach.advice import advise
from ohhell_tutor._coach.review import moments_of, review, thrown_away
from ohhell_tutor._engine.position import after_plays
from tests.deals import oracle_safe_cards, random_position

DEAL = Position.from_hands(["9C 2H 3H", "JC 4H 5H", "AS KC 4C"], trump="S", bids=[0, 0, 1])
BLUNDER = after_plays(DEAL, ["9C", "JC", "KC", "4C", "2H", "4H", "AS", "3H", "5H"])


def test_winning_with_a_sure_trick_to_come_is_a_mistake_and_a_lost_proof():
    report = review(BLUNDER, 2)
    (mistake,) = [each for each in report.mistakes if not each.before.is_bidding]
    assert (str(mistake.chosen.choice), str(mistake.coach.choice)) == ("K♣", "4♣")
    assert mistake.cost == pytest.approx(mistake.coach.points, abs=0.05)
    assert (report.made, report.score) == (False, 0)


def test_forced_cards_are_not_graded():
    assert [str(each.chosen.choice) for each in review(BLUNDER, 1).decisions] == ["0", "4♥"]


def test_the_same_view_gets_the_same_grade_whatever_the_result():
    def lead(rival):
        deal = Position.from_hands(["KS", rival, "3H"], turned="2S", bids=[1, 0, 1])
        return review(after_plays(deal, ["KS", rival, "3H"]), 0)

    lucky, unlucky = lead("4H"), lead("AS")
    assert (lucky.made, unlucky.made) == (True, False)
    assert lucky.cost == unlucky.cost == 0
    assert lucky.worth == unlucky.worth == pytest.approx(11 * 48 / 50)
    assert unlucky.luck < 0 < lucky.luck


@pytest.mark.parametrize(
    ("gap", "margin", "cost"),
    [(3.0, 0.5, 3.0), (3.0, 3.5, 0), (3.0, 2.9, 0), (0.3, 0.0, 0)],
    ids=["clear", "noise", "noise among many comparisons", "trivial"],
)
def test_only_a_clear_gap_costs_anything(monkeypatch, gap, margin, cost):
    def rigged(view, seed):
        advice = advise(view, seed=seed)
        chosen = {*BLUNDER.bids[2:], *(play.card for play in BLUNDER.plays[2:4])}
        rest = [replace(each, points=5.0) for each in advice if each.choice not in chosen]
        mine = [
            replace(each, points=5.0 - gap, margin=margin, as_good_as_best=gap <= margin)
            for each in advice
            if each.choice in chosen
        ]
        return (*rest, *mine)

    monkeypatch.setattr("ohhell_tutor._coach.review.advise", rigged)
    assert review(BLUNDER, 2).decisions[0].cost == pytest.approx(cost)


def test_thrown_away_agrees_with_trying_every_card():
    found = 0
    for seed in range(80):
        chance, now = random.Random(seed), random_position(seed, 3, 3, played=0)
        expected = [[], [], []]
        while not now.is_over:
            card, safe = chance.choice(now.legal_cards), oracle_safe_cards(now)
            if safe and card not in safe:
                expected[now.to_move].append(now)
            now = now.after_play(card)
        for seat in range(3):
            assert list(thrown_away(now, seat)) == expected[seat]
            found += len(expected[seat])
            if expected[seat]:
                assert thrown_away(now, seat, budget=0) == ()
    assert found >= 10


def test_an_unfinished_round_is_refused():
    with pytest.raises(OhHellError, match="last trick"):
        moments_of(DEAL)


def test_a_miss_that_scores_more_than_the_bid_is_not_called_bad_luck():
    rules = {"scoring": {"made": 5, "per_bid": 1, "per_trick": 10}}
    deal = Position.from_hands(["AS", "2H", "3H"], trump="S", bids=[0, 0, 0], rules=rules)
    assert str(review(after_plays(deal, ["AS", "2H", "3H"]))).startswith("Missed, and better off.")
