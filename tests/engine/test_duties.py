"""Every part that knows the deck or the legal cards has them from `Rules`."""

import random
from dataclasses import replace

import numpy as np
import pytest

from ohhell_tutor import Card, OhHellError, Position, Rules, Suit, View, advise
from ohhell_tutor._activities.narration import to_follow
from ohhell_tutor._coach.estimate.layouts import deal_unseen
from ohhell_tutor._coach.estimate.tables import TablesInStep
from ohhell_tutor._engine.bits import SUIT_MASKS, mask_of, suits_mask
from ohhell_tutor._engine.game import deal
from ohhell_tutor._engine.round import shown_voids
from ohhell_tutor._scene.table import Seating
from ohhell_tutor._solver.answers import forcible_bids
from tests.deals import LAWS, ORACLE_CARDS, oracle_forcible_bids, random_position


def second_to_play(lead):
    hands = ["AH 3C", "5S 2D", "4H 9C"]
    start = Position.from_hands(hands, trump="spades", bids="1 0 0", rules=LAWS["stricter"])
    return start.after_play(lead)


def test_the_engine_and_the_table_give_one_reason_for_a_barred_card():
    now, names = second_to_play("AH"), ("Ana", "You", "Cleo")
    assert now.legal_cards == now.view(1).legal_cards == (Card("5S"),)
    rule = "You hold a trump and no hearts, so you must play a trump, by the must-trump rule"
    with pytest.raises(OhHellError, match=f"{rule}: 5♠, not the 2♦"):
        now.after_play("2D")
    shown = Seating(names, 1, (1,)).table(now, live=True)["seats"][1]["hand"]
    assert [card.get("why_not") for card in shown] == [None, f"{rule}."]
    assert to_follow(now, names) == f"Ana led the A♥. {rule}."


def test_a_discard_shows_every_duty_that_could_not_be_met():
    now = second_to_play("3C").after_play("5S").after_play("9C").after_play("2D").after_play("4H")
    assert shown_voids(now) == (set(), {Suit.CLUBS}, {Suit.DIAMONDS, Suit.SPADES})


@pytest.mark.parametrize("law", LAWS)
@pytest.mark.parametrize("seed", range(10))
def test_the_coachs_arrays_follow_the_engine_through_a_round(law, seed):
    now, chance = random_position(seed, 3 + seed % 5, 5, law=law), random.Random(seed)
    hands = np.array([[mask_of(hand)] for hand in now.hands], np.int64)
    tables = TablesInStep(now, hands, np.array(now.bids)[:, None])
    while not now.is_over:
        voids = shown_voids(now)
        assert tables.playable().tolist() == [mask_of(now.legal_cards)]
        assert tables.voids[:, 0].tolist() == [suits_mask(suits) for suits in voids]
        guesses = deal_unseen(now.view(now.to_move), 4, np.random.default_rng(seed))
        for seat, suits in enumerate(voids):
            lacking = sum(SUIT_MASKS[suit.value] for suit in suits)
            assert not mask_of(now.hands[seat]) & lacking
            assert not (guesses[seat] & lacking).any()
        card = chance.choice(now.legal_cards)
        now = now.after_play(card)
        tables.play(np.array([mask_of([card])], np.int64))


def test_the_solver_plays_by_the_duties_and_keeps_their_answers_apart():
    changed = 0
    for seed in range(40):
        players = 3 + seed % 3
        now = random_position(seed, players, min(ORACLE_CARDS[players], 3), played=0)
        answers = set()
        for rules in LAWS.values():
            under = replace(now, rules=rules)
            found = tuple(forcible_bids(under, seat) for seat in range(players))
            assert found == tuple(oracle_forcible_bids(under, seat) for seat in range(players))
            answers.add(found)
        changed += len(answers) > 1
    assert changed >= 5


def test_only_the_rules_deck_is_dealt_or_feared():
    rules = Rules(lowest_rank=9)
    assert max(rules.schedule(4)) == 6
    whole = deal(rules, players=4, cards=6, seed=1, number=1)
    assert (tuple(sorted(sum(whole.hands, ()))), whole.turned) == (rules.deck, None)
    # Of the 22 unseen cards, 8 beat the jack: three hearts and five spades. 14 * 13 = 182.
    view = View.from_hand("JH", players=3, seat=0, turned="TS", rules=rules)
    assert len(view.unseen) == 22
    assert advise(view)[0].tricks[1] == pytest.approx(182 / (22 * 21))
