from itertools import product

import pytest

import ohhell_tutor as oh
from ohhell_tutor._engine.game import GameSoFar
from ohhell_tutor._engine.position import after_plays
from ohhell_tutor._engine.rules import allowed_bids
from tests.lessons.running import cells_of, exercises

NAME = "02-bids-and-scores"


@pytest.fixture(scope="module")
def lesson():
    return exercises(NAME)


@pytest.mark.parametrize(
    ("bid", "won", "points"), [(3, 4, 0), (0, 0, 10), (3, 1, 0), (3, 3, 13), (2, 2, 12)]
)
def test_the_scores_quoted_are_the_classic_ones(bid, won, points):
    assert oh.Rules().score(bid, won, 5) == points


def test_the_three_friends_bids_are_legal_and_ben_wins(lesson):
    assert 3 in allowed_bids(oh.Rules(), 3, 5, [3, 0])
    assert lesson["three-friends"].call["right"] == "Ben"


def test_winning_with_the_king_makes_too_many_tricks(lesson):
    now = lesson["just-one"].call[0]
    assert oh.safe_cards(now) == (oh.Card("4C"),)
    assert oh.forcible_bids(now.after_play("KC"), 2) == (3,)


def test_the_first_bid_is_two_and_the_small_heart_can_be_lost(lesson):
    deal = lesson["first-bid"].call[0]
    assert oh.forcible_bids(deal, 0) == (2,)
    now = deal.after_bid(2).after_bid(0).after_bid(0)
    line = ["AS", "3S", "6S", "KS", "4S", "7S", "2H", "9H", "JH"]
    assert after_plays(now, line).tricks_won[0] == 2


@pytest.mark.parametrize(("name", "barred"), [("dealer", {1}), ("braver", set())])
def test_the_hook_bars_the_bid_named(lesson, name, barred):
    call = lesson[name].call
    assert set(range(5)) - set(call["table"].legal_bids) == barred
    assert call["right"] == next(map(str, barred), "None of them")


def test_the_hooked_dealer_wanted_to_bid_one(lesson):
    view = lesson["dealer"].call["table"]
    unhooked = oh.View.from_hand(
        view.hand, players=3, seat=2, turned=view.turned, bids=view.bids, rules={"hook": "off"}
    )
    assert [each.choice for each in oh.advise(unhooked) if each.as_good_as_best] == [1]


def test_under_the_hook_the_bids_never_add_up_so_somebody_misses():
    for earlier in product(range(5), repeat=2):
        assert 4 - sum(earlier) not in allowed_bids(oh.Rules(), 3, 4, earlier)


def test_a_game_goes_up_and_down_by_one_card():
    assert oh.Rules(max_cards=3).schedule(3) == (1, 2, 3, 2, 1)


def test_a_learner_who_follows_the_coach_makes_the_first_round():
    assert any('players=3, cards=4, level="beginner", seed=6' in c.source for c in cells_of(NAME))
    game = GameSoFar.start(oh.Rules(), players=3, seed=6, cards=4)
    while not game.is_over:
        player = oh.Bot("expert" if game.to_move == 0 else "beginner", seed=6)
        game = game.after(player.choose(game.now.view(game.now.to_move)))
    assert game.totals()[0] == 12
