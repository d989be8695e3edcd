"""The three levels of bot."""

from dataclasses import replace

import pytest

from ohhell_tutor import Bot, Card, OhHellError, Position, Rules
from ohhell_tutor._engine.rules import PRESETS
from tests.deals import random_deal


def played(now, bots):
    while not now.is_over:
        choice = bots[now.to_move % len(bots)].choose(now.view(now.to_move))
        now = now.after_bid(choice) if now.is_bidding else now.after_play(choice)
    return now


@pytest.mark.parametrize("preset", PRESETS)
def test_bots_finish_rounds_under_every_preset(preset):
    for players, cards in [(3, 17), (4, 1), (5, 3), (7, 7)]:
        rules = Rules.preset(preset, bidding="simultaneous" if players == 5 else "in_turn")
        deal = replace(random_deal(preset, players, cards, ending=players == 5), rules=rules)
        assert sum(played(deal, [Bot("beginner"), Bot("club")]).tricks_won) == deal.cards


def test_club_players_make_more_bids_than_beginners():
    made = {"club": 0, "beginner": 0}
    for seed in range(60):
        for levels in (("club", "beginner"), ("beginner", "club")):
            end = played(random_deal(seed, 4, 4), [Bot(level) for level in levels])
            for level, bid, won in zip(levels * 2, end.bids, end.tricks_won, strict=True):
                made[level] += bid == won
    assert made["club"] > made["beginner"] + 12


def test_a_beginner_keeps_the_dangerous_card_that_the_others_drop():
    deal = Position.from_hands(["AH 7H", "5H 2H", "QH 4H"], trump="spades", bids=[1, 0, 0])
    view = deal.after_play("AH").after_play("2H").view(2)
    assert Bot("beginner").choose(view) == Card("4H")
    assert Bot("club").choose(view) == Bot("expert").choose(view) == Card("QH")


def test_mistaken_arguments_are_explained():
    with pytest.raises(OhHellError, match="Did you mean 'expert'"):
        Bot("exprt")
    with pytest.raises(OhHellError, match="a seed"):
        Bot(seed="lucky")
    with pytest.raises(OhHellError, match="shows every hand"):
        Bot().choose(random_deal(0, 3, 2))
