import pytest

import ohhell_tutor as oh
from ohhell_tutor._engine.position import after_plays
from ohhell_tutor._puzzles.library import KINDS, listing_of
from ohhell_tutor._puzzles.mining import candidates, mine, relabelled
from ohhell_tutor._puzzles.mining.decisions import Decision, decisions, opens_well
from ohhell_tutor._puzzles.mining.filters import Wanted, shape_of
from ohhell_tutor._puzzles.mining.good_player import habits
from ohhell_tutor._puzzles.puzzle import aim_of, make_puzzle
from ohhell_tutor._puzzles.referee import referee_for
from scripts.mine_hard import mined
from scripts.rebuild_library import judged

QUEEN = ["AH 7H", "5H 2H", "QH 4H"]


def posed(hands, bids=(1, 0, 0), played="", trump="S", target=None):
    deal = oh.Position.from_hands(hands, trump=trump, bids=bids, rules=oh.Rules(hook="off"))
    return make_puzzle(after_plays(deal, played.split()), target=target)


def is_good(puzzle):
    return opens_well(Decision(puzzle.position, aim_of(puzzle)))


@pytest.mark.parametrize("kind", KINDS)
def test_a_mined_puzzle_is_of_the_sort_wanted_and_few_choices_work(kind):
    found = [p for n in range(25) if (p := mine(5, n, Wanted(kind=kind, players=3, cards=3)))]
    assert found
    for puzzle in found:
        now = puzzle.position
        assert listing_of(puzzle)[3:] == (kind, 3, 3)
        assert 0 < 2 * len(referee_for(puzzle).right(now)) <= len(now.legal_bids or now.legal_cards)
        assert relabelled(puzzle) == puzzle
        if kind == "bid":
            assert len(list(decisions(now, aim_of(puzzle)))) > 1


def test_earlier_bids_and_cards_are_the_club_bots():
    moments = [now for n in range(5) for now, _ in candidates(0, n, Wanted(kind="play"))]
    assert any(now.plays for now in moments)
    for now in moments:
        hands = [
            [*hand, *(card for owner, card in now.plays if owner == seat)]
            for seat, hand in enumerate(now.hands)
        ]
        again = oh.Position.from_hands(hands, turned=now.turned)
        for made in (*now.bids, *now.trick):
            assert oh.Bot("club").choose(again.view(again.to_move)) == made
            again = again.after_bid(made) if again.is_bidding else again.after_play(made)


def test_a_good_puzzle_needs_a_tempting_card():
    # The beginner plays low and is left with the queen. But nobody would win with the ace.
    assert is_good(posed(QUEEN, played="AH 2H"))
    assert not is_good(posed(["9H 7D", "5H 8D", "AH 4H"], played="9H 5H"))


def test_a_subtler_puzzle_is_rated_higher():
    small = relabelled(posed(QUEEN, played="AH 2H"))
    kings = relabelled(posed(["KH 2H KD", "5H 4D 8C", "TH 7D AC"], bids=(1, 1, 0)))
    assert small.themes == ("shed-under",)
    assert 600 <= small.rating < 900
    assert kings.rating > small.rating


def test_more_cards_to_scan_do_not_make_a_puzzle_harder():
    idle = ["2C 3C", "4C 5C", "6C 7C", "8C 9C"]
    crowded = posed([*QUEEN, *idle], bids=(1, 0, 0, 0, 0, 0, 0), played="AH 2H")
    assert relabelled(crowded).rating == relabelled(posed(QUEEN, played="AH 2H")).rating


def test_a_good_player_sees_a_danger_that_is_near():
    # Both bots ruff, but three top trumps are the whole bid, so the ace must go.
    near = posed(["KS 4S JH KC", "AH KD 8D 6D", "5H 5D 2D 6C"], (1, 3, 2), "KC", trump="D")
    first = Decision(near.position, aim_of(near))
    assert (first.right, first.fools_both, first.trap) == ((oh.Card("AH"),), True, None)
    assert relabelled(near).rating < 1200


def test_a_danger_beyond_two_tricks_is_a_trap_and_a_second_makes_the_puzzle_hard():
    # The K♥ looks safe to cash, but the Q♠ must go first. Next, the 7♠ is too early an exit.
    hands = ["QS 7S KH QH 6H 3H TC", "9S 5S JH TH AD 7C 5C", "KS TS 5H KD JD 4D 6C"]
    far = posed(hands, bids=(2, 3, 3), trump="C")
    traps = [each.trap.code for each in decisions(far.position, aim_of(far)) if each.trap]
    assert traps == ["KH", "7S"]
    assert relabelled(far).rating >= 1800


@pytest.mark.parametrize(
    ("hands", "bids", "played", "usual"),
    [
        (["AS 9S 8D 4D 2C 5H", "KS 3S KD 3D 7C 6H"], (3, 1), "", "AS 2C 5H"),
        (["AS 9S 8D 4D 2C 5H", "KS 3S KD QD 7C 3H"], (2, 1), "", "AS 2C 5H 8D"),
        (["AS 9S 8D 4D 2C 5H", "KS 3S KD QD 7C 6H"], (2, 1), "", "AS 2C 5H"),  # A trump loses.
        (["QS 9S 8D 4D 2C 5H", "KS JS KD QD 7C 6H"], (2, 1), "", ""),
        (["AC 9S 8D", "KS 3S 6H"], (1, 2), "AC", "6H"),
        (["AC 9S 8D", "KS 3S 6H"], (1, 1), "AC", "6H KS"),
    ],
)
def test_the_habits_of_a_good_player(hands, bids, played, usual):
    third = " ".join(["2S", "2D", "3C", "4S", "5D", "4C"][: len(hands[0].split())])
    now = posed([*hands, third], (*bids, 0), played, trump="H").position
    assert {card.code for card in habits(now)} == set(usual.split())


def test_a_puzzle_that_a_habit_solves_is_not_hard():
    # Both bots and the look ahead go wrong, but anyone would try drawing trumps.
    hands = ["AS 3S AH 5H KD 4D KC", "JS 6S 2S QH 2H 3D 2D", "TS 8S KH 9H 3H 7D 5C"]
    drawing = posed(hands, bids=(4, 2, 3), trump="H")
    first = Decision(drawing.position, aim_of(drawing))
    assert (first.right, first.trap is None) == ((oh.Card("AH"),), False)
    assert relabelled(drawing).rating < 1800


def test_the_script_mines_hard_puzzles_that_are_fit_to_offer():
    puzzle = next(filter(None, mined(3, 7, 421, ruffs=True)))
    assert puzzle.rating >= 1800
    assert judged(puzzle) == (puzzle, True)


def test_a_bid_that_a_recount_finds_is_not_hard_though_it_traps_twice():
    # Two small trumps win once the others are out, so one more than the count is right.
    hands = ["TS 8D 3D 2D TC 6C", "2S 9H 7H 6H 9C 5C", "QS 3H 2H AD JD 4C", "KS 8S AH TH 8H 2C"]
    recount = posed(hands, bids=(), trump="C")
    first, second, *_ = decisions(recount.position, aim_of(recount))
    assert (first.trap, first.right, second.trap) == (1, (2,), oh.Card("3D"))
    assert relabelled(recount).rating < 1800


def test_a_bidding_puzzle_is_named_first_for_what_the_tempting_bid_overlooks():
    (puzzle, *_) = filter(None, (mine(5, n, Wanted(theme="outranked", cards=3)) for n in range(40)))
    first = Decision(puzzle.position, aim_of(puzzle))
    assert puzzle.themes[0] == oh.explain(puzzle.position, first.tempting[0]).idea == "outranked"


def test_a_puzzle_with_no_decision_has_no_rating():
    with pytest.raises(oh.OhHellError, match="no decision"):
        relabelled(posed(["AS KS", "5H 2H", "QH 4H"], bids=(2, 0, 0)))


@pytest.mark.parametrize(
    ("changes", "alike"),
    [
        ({"hands": ["AC 7C", "5C 2C", "QC 4C"], "played": "AC 2C", "trump": "D"}, True),
        ({"hands": ["KH 9H", "6H 3H", "JH 2H"], "played": "KH 3H"}, True),
        ({"hands": ["AH 5H", "7H 2H", "QH 4H"]}, True),
        ({"bids": (2, 1, 0)}, True),
        ({"bids": (1, 0, 1)}, False),
        ({"hands": ["AH QH", "5H 2H", "7H 4H"]}, False),
        ({"trump": "H"}, False),
        ({"target": 1}, False),
    ],
)
def test_a_change_of_suits_or_small_cards_is_not_a_new_puzzle(changes, alike):
    queen = {"hands": QUEEN, "played": "AH 2H"}
    assert (shape_of(posed(**queen)) == shape_of(posed(**queen | changes))) == alike
