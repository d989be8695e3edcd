import re
from collections import Counter
from dataclasses import replace

import pytest

import ohhell_tutor as oh
from ohhell_tutor._engine.cards import beats
from tests.lessons.running import exercises, prose_of
from tests.lessons.verdicts import chances, clear_choices, in_ten, misses, tenths

LESSON = "16-the-last-rounds"
EAST, YOU, WEST = SEATS = range(3)
RULES = oh.Rules()
BEHIND, AHEAD = (
    [int(score) for score in row]
    for row in re.findall(r"^\| (\d+) \| (\d+) \| (\d+) \|$", prose_of(LESSON), re.M)
)


@pytest.fixture(scope="module")
def calls():
    return {name: widget.call for name, widget in exercises(LESSON).items()}


def totals(scores, bid, taker):
    """The final scores when East bids 1. West is given the most that a round can pay."""
    east, you, west = scores
    return (
        east + RULES.score(1, int(taker == EAST), 1),
        you + RULES.score(bid, int(taker == YOU), 1),
        west + RULES.score(1, 1, 1),
    )


def winning_takers(scores, bid):
    """Who may take the trick, if you are to win the game outright."""
    ends = {taker: totals(scores, bid, taker) for taker in SEATS}
    return {taker for taker, (east, you, west) in ends.items() if you > max(east, west)}


def trick_chances(view):
    """Each seat's chance of the trick, over every deal in which the coach bids 1 for East."""
    takers = Counter()
    for led in view.unseen:
        if oh.advise(oh.View.from_hand([led], players=3, seat=EAST, turned=view.turned))[0].choice:
            (own,) = view.hand
            ahead, best = (YOU, own) if beats(own, led, view.trump) else (EAST, led)
            rest = (card for card in view.unseen if card != led)
            takers.update(WEST if beats(card, best, view.trump) else ahead for card in rest)
    return [takers[seat] / takers.total() for seat in SEATS]


def test_a_safe_lead_is_one_more_than_two_rounds_can_pay(calls):
    most = [max(RULES.score(bid, bid, cards) for bid in range(cards + 1)) for cards in (2, 1)]
    assert most == [12, 11]
    assert RULES.schedule(3)[-2:] == (2, 1)
    assert calls["safe-lead"]["right"] == f"{sum(most) + 1} points"


def test_five_behind_the_less_likely_bid_wins_more_games(calls):
    view, reasons = calls["behind"]["table"], calls["behind"][1]
    coach = oh.advise(view)[0]
    assert (view.seat, view.bids, BEHIND[EAST] - BEHIND[YOU]) == (YOU, (1,), 5)
    assert (coach.choice, tenths(*coach.tricks)) == (0, [6, 4])
    assert [winning_takers(BEHIND, bid) for bid in (0, 1)] == [{WEST}, {YOU}]
    east, you, west = trick_chances(view)
    assert in_ten(prose_of(LESSON)) == in_ten(reasons["Bid 1"]) == tenths(you)
    assert west < in_ten(reasons["Bid 0"])[0] / 10 < east
    assert "{} to {}".format(*totals(BEHIND, 0, EAST)) in reasons["Bid 0"]
    assert "{1} to {0}".format(*totals(BEHIND, 1, YOU)) in reasons["Bid 1"]
    assert calls["behind"]["right"] == "Bid 1"


def test_given_the_totals_the_coach_bids_as_the_lesson_does(calls):
    view = calls["behind"]["table"]
    one, zero = oh.advise(replace(view, totals=tuple(BEHIND)))
    _, you, west = trick_chances(view)
    assert (one.choice, one.idea, one.wins_margin) == (1, "scoreboard", 0)
    assert (one.wins, zero.wins) == pytest.approx((you, west), abs=0.02)
    assert zero.points - one.points > 1
    assert one.wins > 2 * zero.wins
    ahead = oh.advise(replace(view, totals=tuple(AHEAD)))[0]
    assert (ahead.choice, ahead.wins) == (0, 1)


def test_five_ahead_a_zero_wins_the_game_whoever_takes_the_trick(calls):
    assert calls["ahead"]["table"] == calls["behind"]["table"]
    assert AHEAD[YOU] - AHEAD[EAST] == 5
    assert [winning_takers(AHEAD, bid) for bid in (0, 1)] == [set(SEATS), {YOU, WEST}]
    east, you, _ = totals(AHEAD, 0, EAST)
    assert f"reach {you}, and East at most {east}" in calls["ahead"][1]["Every time"]
    assert calls["ahead"]["right"] == "Every time"


def test_once_bust_a_duck_takes_ten_points_from_a_rival_who_bid_nothing():
    view = oh.View.from_hand(
        "AC 5D KH 3H",
        players=3,
        seat=2,
        turned="2S",
        bids="2 0 0",
        played="2C 4C AC 5D KD 3D 4H 9H",
    )
    duck, take = oh.advise(view)
    assert (view.tricks_won, duck.choice, duck.idea) == ((1, 0, 1), oh.Card("3H"), "spoil")
    assert "East" in duck.reason
    assert (duck.table_points[1], RULES.score(0, 0, view.cards)) == (0, 10)
    assert take.table_points[1] > 5


@pytest.mark.parametrize(
    ("name", "trump", "needed", "card"),
    [("first-test", oh.Suit.HEARTS, 3, "QH"), ("second-test", oh.Suit.CLUBS, 1, "6D")],
)
def test_each_test_has_a_clear_card_that_makes_as_often_as_quoted(calls, name, trump, needed, card):
    view = calls[name][0]
    assert (view.trump, view.bids[view.seat], view.tricks_won[view.seat]) == (trump, needed, 0)
    assert clear_choices(view) == {card}
    assert in_ten(calls[name]["afterword"]) == tenths(chances(view)[card])


def test_the_queen_and_the_ace_of_trumps_are_one_trick_too_many(calls):
    view = calls["second-test"][0]
    assert len(view.trick) == view.players - 1
    assert all(beats(oh.Card("QD"), card, view.trump) for card in view.trick)
    assert misses(view, "QD") == pytest.approx((0, 1))
