"""A plan is checked by following it against every legal defence."""

import re
from functools import reduce

import pytest

import ohhell_tutor as oh
from ohhell_tutor._engine.position import after_choice
from tests.coach.explained import CARD, decisions, keeps
from tests.deals import random_deal

KINGS = ["KH 2H KD", "5H 4D 8C", "TH 7D AC"]
LIBRARY = {puzzle.id: puzzle for puzzle in oh.load_puzzles()}


def defences(now, seat):
    """Every legal way for the others to reach the learner's next turn."""
    if now.to_move in (seat, None):
        return [()]
    offered = now.legal_bids or now.legal_cards
    return [(one, *rest) for one in offered for rest in defences(after_choice(now, one), seat)]


def ends(now, plan):
    """The end of the round after each defence, when the learner does as the plan says."""
    seat, then = now.to_move, after_choice(now, plan.choice)
    for replies in defences(then, seat):
        turn, onward = reduce(after_choice, replies, then), plan.after(replies)
        assert (onward is None) == turn.is_over
        yield from ends(turn, onward) if onward else [turn]


def test_a_plan_makes_the_bid_against_every_defence():
    for now in decisions()[:60]:
        seat = now.to_move
        assert {end.tricks_won[seat] for end in ends(now, oh.plan(now))} == {now.bids[seat]}


def test_a_plan_breaks_the_bid_against_every_defence_or_there_is_none():
    planned = 0
    for now in decisions()[:60]:
        target = (now.to_move + 1) % now.players
        bid, savers = now.bids[target], [s for s in range(now.players) if s != now.to_move]
        plan = oh.plan(now, target=target)
        assert (plan is None) == keeps(now, savers, target, bid, bid)
        if plan:
            assert bid not in {end.tricks_won[target] for end in ends(now, plan)}
            planned += 1
    assert 10 < planned < 60


def test_a_plan_finds_a_bid_and_makes_it_whatever_the_others_bid():
    planned = 0
    for seed in range(12):
        now = random_deal(seed, 3, 2)
        plan = oh.plan(now)
        assert (plan is None) == (not oh.forcible_bids(now, 0))
        if plan:
            assert {end.tricks_won[0] for end in ends(now, plan)} == {plan.choice}
            planned += 1
    assert planned > 5


def test_each_case_names_the_card_that_its_plan_starts_with():
    checked = 0
    for now in decisions():
        plan = oh.plan(now)
        for branch in plan.branches:
            onward = plan.after(branch.replies)
            assert (onward and onward.choice) == (branch.plan and branch.plan.choice)
            if "any card" not in branch.text and "go wrong" not in branch.text:
                assert re.findall(CARD, branch.text)[-1] == str(branch.plan.choice)
                checked += 1
    assert checked > 50


def test_west_is_left_to_choose_and_each_choice_has_its_answer():
    plan = oh.plan(LIBRARY["4bf370576f0f"].position)
    assert plan.choice == oh.Card("TD")
    assert [branch.text for branch in plan.branches] == [
        "If the 10♦ wins, get off lead with the 4♠ and win the rest.",
        "If West wins, play the K♠ and win the rest.",
    ]


def test_a_plan_is_written_out_with_its_cases_indented():
    text, *cases = str(oh.plan(LIBRARY["9471a6558f1c"].position)).splitlines()
    assert "Cash the Q♠ now, while you can still get off lead with the 10♦." in text
    assert cases[:2] == [
        "- Then get off lead with the 10♦, which East must beat.",
        "  - Whatever is led, throw the K♥.",
    ]


def test_a_lost_bid_has_no_plan():
    assert oh.plan(oh.Position.from_hands(KINGS, trump="S", bids=[2, 0, 0])) is None


def test_a_name_stays_text_in_a_notebook():
    now = LIBRARY["4bf370576f0f"].position
    names = [f"<i>{seat}" for seat in range(now.players)]
    html = oh.plan(now, names=names)._repr_html_()
    assert "<i>" not in html
    assert "<details" in html
    assert "&lt;i&gt;1" in html


def test_a_deal_too_big_to_plan_says_so_and_still_has_a_line():
    deal = random_deal(4, 7, 6)
    now = reduce(oh.Position.after_bid, [*oh.forcible_bids(deal, 0)[:1], *[0] * 6], deal)
    told = oh.explain(now, oh.plan(now).choice)
    assert "too many replies for a full plan" in str(oh.plan(now))
    assert len(told.line) == 42


@pytest.mark.parametrize(
    ("replies", "complaint"),
    [("4D", "East is still to move"), ("4D 7D 2H", "turn before the 2H"), ("8C 7D", "must follow")],
)
def test_replies_that_do_not_reach_the_next_turn_are_refused(replies, complaint):
    plan = oh.plan(oh.Position.from_hands(KINGS, trump="S", bids=[1, 1, 0]))
    with pytest.raises(oh.OhHellError, match=complaint):
        plan.after(replies)
