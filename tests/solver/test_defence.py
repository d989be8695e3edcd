"""Aims, best defence and lines of best play, against exhaustive play."""

import pytest

from ohhell_tutor._engine.errors import OhHellError
from ohhell_tutor._engine.position import Position, after_plays
from ohhell_tutor._solver.aims import (
    Aim,
    best_defence,
    best_line,
    good_cards,
    is_forced,
    no_decision_left,
)
from tests.deals import ORACLE_CARDS, oracle_can_keep, random_position
from tests.solved import SOLVED

NOW = Position.from_hands(["KH 2H KD", "5H 4D 8C", "TH 7D AC"], trump="spades", bids=[1, 1, 0])


def oracle_is_forced(position, aim, *, carelessly=False):
    bid = position.bids[aim.bidder]
    careful = set() if carelessly else {aim.seat}
    if aim.target is None:
        return oracle_can_keep(position, careful, [aim.seat], bid, bid)
    others = set(range(position.players)) - careful
    return not oracle_can_keep(position, others, [aim.target], bid, bid)


def fewest_good_cards(position, aim):
    """At the learner's next turn, over every legal way of getting there."""
    if position.to_move in (aim.seat, None):
        return len(good_cards(position, aim))
    return min(fewest_good_cards(position.after_play(card), aim) for card in position.legal_cards)


@pytest.mark.parametrize(("players", "cards"), ORACLE_CARDS.items())
def test_making_and_breaking_bids_match_exhaustive_play(search, players, cards):
    outcomes = set()
    for seed in range(100, 108):
        position = random_position(seed, players, cards)
        seat = position.to_move
        for target in (None, *(other for other in range(players) if other != seat)):
            aim = Aim(seat, target)
            forced = oracle_is_forced(position, aim)
            assert is_forced(position, aim) == forced, (seed, aim)
            careless = oracle_is_forced(position, aim, carelessly=True)
            assert no_decision_left(position, aim) == careless, (seed, aim)
            end = after_plays(position, best_line(position, aim))
            is_made = end.bids[aim.bidder] == end.tricks_won[aim.bidder]
            assert (is_made == (aim.target is None)) == forced, (seed, aim)
            outcomes.add((target is None, forced))
        assert good_cards(position, aim) == tuple(
            card
            for card in position.legal_cards
            if oracle_is_forced(position.after_play(card), aim)
        )
    assert {(False, True), (False, False), (True, False)} <= outcomes


@pytest.mark.parametrize("case", SOLVED, ids=lambda case: case.title)
def test_the_defence_leaves_the_fewest_safe_cards(case):
    aim = Aim(case.position.to_move)
    position = case.position.after_play(case.safe[0])
    while not no_decision_left(position, aim):
        if position.to_move == aim.seat:
            position = position.after_play(good_cards(position, aim)[0])
            continue
        after = position.after_play(best_defence(position, aim))
        assert fewest_good_cards(after, aim) == fewest_good_cards(position, aim)
        position = after
    assert oracle_is_forced(position, aim, carelessly=True)


@pytest.mark.parametrize("case", SOLVED, ids=lambda case: case.title)
def test_a_wrong_card_is_punished_in_the_way_that_it_fails(case):
    seat = case.position.to_move
    for card, kind in case.failures.items():
        after = case.position.after_play(card)
        end = after_plays(after, best_line(after, Aim(seat)))
        miss = end.tricks_won[seat] - end.bids[seat]
        assert {"too_many": miss > 0, "too_few": miss < 0}.get(kind, miss != 0), card


def test_a_rival_keeps_the_trump_that_she_needs_when_a_discard_defends_as_well():
    # The ace must ruff the diamond. Under it, the ten would be wasted.
    hands = ["4S 5D 2D", "TS QC 3C", "TH QD 4C", "5H 4H JC", "AS KH 6H"]
    led = Position.from_hands(hands, trump="S", bids=[0, 1, 0, 0, 1]).after_play("5D")
    assert not is_forced(led.after_play("TS"), Aim(0))
    assert after_plays(led, best_line(led, Aim(0))).tricks_won == (1, 1, 0, 0, 1)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: Aim(1, 1), "cannot break your own bid"),
        (lambda: best_defence(NOW, Aim(0)), "learner's turn"),
        (lambda: good_cards(NOW, Aim(1)), "another player's turn"),
        (lambda: good_cards(NOW, Aim(5)), "no seat 5"),
        (lambda: best_defence(NOW.after_play("KD"), Aim(5)), "no seat 5"),
        (lambda: best_line(NOW, Aim(0, 7)), "no seat 7"),
    ],
)
def test_a_question_out_of_place_is_refused(ask, message):
    with pytest.raises(OhHellError, match=message):
        ask()
