"""Reasons for advice: what they call sure is sure, and they tell good choices from poor ones."""

import random
import re
from collections import Counter
from dataclasses import replace

import pytest

from ohhell_tutor import Position, Rules, View, advise
from ohhell_tutor._coach.advice import is_sure, reason_with
from ohhell_tutor._coach.estimate.hand_facts import Holding, settled_by
from ohhell_tutor._coach.themes import HIDDEN_THEMES
from ohhell_tutor._engine.cards import Card
from ohhell_tutor._engine.position import after_choice, after_plays
from tests.deals import game_tree, random_deal, random_position


def reason(now, choice, names=None):
    choice = choice if isinstance(choice, int) else Card(choice)
    return reason_with(next(a for a in advise(now.view(now.to_move)) if a.choice == choice), names)


def played(hands, bids, cards="", **options):
    return after_plays(Position.from_hands(hands, trump="S", bids=bids, **options), cards.split())


def totals(position, seat):
    """Every total that any play at all can lead to."""

    def below(tree):
        mover, rest = tree
        return {rest[seat]} if mover is None else set().union(*map(below, rest))

    return below(game_tree(position))


def test_what_the_view_calls_sure_holds_in_every_line_of_play():
    claims = Counter()
    for seed in range(700):
        players = 3 + seed % 2
        now = random_position(seed, players, 5, played=2 * players + seed % (3 * players))
        seat = now.to_move
        now = replace(now, bids=tuple(won + seed // 12 % 3 for won in now.tricks_won))
        holding = Holding.of(now.view(seat))
        for card in now.legal_cards:
            after = now.after_play(card)
            possible, settled = totals(after, seat), settled_by(holding.view, card)
            if settled is not None:
                bid = now.bids[seat]
                assert possible == {bid} if settled else bid not in possible
            takes = holding.takes_trick(card)
            sure, _ = holding.sure_tricks(after.hands[seat])
            assert min(possible) >= now.tricks_won[seat] + (takes is True) + sure
            ends = [after]
            while ends[0].trick:
                ends = [end.after_play(each) for end in ends for each in end.legal_cards]
            if takes is not None:
                assert {end.tricks_won[seat] - now.tricks_won[seat] for end in ends} == {takes}
            claims.update([("bid", settled), ("trick", takes), ("sure", sure > 0)])
    assert len(claims) == 8
    assert min(claims.values()) >= 10


def test_a_hand_of_suits_that_nobody_can_lead_takes_no_trick():
    proved = 0
    for seed in range(600):
        players = 3 + seed % 2
        now = random_position(seed, players, 7, played=4 * players + seed % (2 * players))
        now = replace(now, bids=tuple(now.tricks_won))
        for card in now.legal_cards:
            if settled_by(now.view(now.to_move), card):
                assert totals(now.after_play(card), now.to_move) == {now.bids[now.to_move]}
                proved += 1
    assert proved >= 15


@pytest.mark.parametrize("part", range(3))
def test_reasons_name_both_choices_and_promise_only_what_is_proved(part):
    compared = 0
    for seed in range(part, 18, 3):
        chance = random.Random(seed)
        now = random_deal(seed, 3 + seed % 5, chance.randint(1, 5), ending=seed % 7 == 0)
        while not now.is_over:
            view = now.view(now.to_move)
            advice, holding = advise(view), Holding.of(view)
            for each in advice:
                text, picture = each.reason, each.picture
                assert not re.search(r"None|  |\.\.|[{}]|\b[Yy]ou (needs|has|is|makes)", text), text
                assert picture.count == advice[0].picture.count
                assert (each.choice, each.chance) in [(b.choice, b.made) for b in picture.bars]
                if "certain" in text:
                    assert is_sure(advice[0]) or settled_by(view, each.choice), text
                if each.idea and not each.as_good_as_best:
                    assert each.idea in HIDDEN_THEMES
                    assert str(advice[0].choice) in text
                    compared += 1
                for name, claim in re.findall(
                    r"(\w+[♠♥♦♣])[^.♠♥♦♣]* (is sure to win|cannot win)", text
                ):
                    assert holding.takes_trick(Card(name)) == (claim != "cannot win"), text
            now = after_choice(now, chance.choice(advice[:2]).choice)
    assert compared > 30


def test_cards_counted_as_sure_take_that_many_tricks_in_every_line_of_play():
    counted = 0
    for seed in range(150):
        now = random_position(seed, 3, 5, played=6 + seed % 3)
        seat = now.to_move
        if sure := [*Holding.of(now.view(seat)).count.values()].count("sure"):
            assert min(totals(now, seat)) >= now.tricks_won[seat] + sure
            counted += 1
    assert counted >= 10


def test_a_bid_below_the_sure_tricks_cannot_be_made():
    hands = ["2H 3H 4H 5H 6H", "7H 8H 9H TH JH", "2C 3C 4C 5C 6C", "AS 5D 4D 3D 2D"]
    now = played(hands, [2, 1, 1])
    assert reason(now, 0).startswith("The A♠ is a sure trick, so 0 is too low.")
    assert "he hook bars 1" in reason(now, 2)


def test_a_lone_side_two_cannot_win_unless_it_is_led():
    hands = ["2D", "2H", "3C"]
    assert settled_by(played(hands, []).view(0), 1) is None
    assert settled_by(played(hands, [0]).view(1), 0) is True
    assert settled_by(played(hands, [0, 0]).view(2), 0) is None


def test_king_and_queen_of_trumps_are_one_sure_trick_until_the_ace_is_turned():
    hands = ["KS QS 2D", "5H 4D 3C", "TH 7D 4C"]
    assert "at least one trick between them" in reason(played(hands, []), 0)
    assert "K♠ and Q♠ are sure tricks" in reason(Position.from_hands(hands, turned="AS"), 1)


def test_a_discard_that_keeps_the_sure_trick_is_certain_and_the_ruff_is_not():
    now = played(["8H 2C", "9H 3C", "AS QD"], [0, 0, 1], "8H 9H")
    assert "one trick, and the A♠ is a sure trick" in reason(now, "QD")
    assert "The Q♦ makes the bid certain" in reason(now, "QD")
    assert "on lead, with the spare Q♦ still to lose" in reason(now, "AS")


def test_a_low_duck_is_told_of_the_danger_that_it_keeps():
    now = played(["AH 3C 4C", "KH 2H 3D", "5H 6C 7C"], [1, 0, 0], "AH")
    assert "Ducking with the 2♥ keeps the K♥, which may be forced to win" in reason(now, "2H")
    assert "Duck with the K♥ while it cannot win" in reason(now, "2H")


def reasons(hand, **table):
    return {str(each.choice): each.reason for each in advise(View.from_hand(hand, **table))}


def test_a_card_that_wins_an_unwanted_trick_now_is_blamed_and_not_the_lower_one():
    said = reasons("7H JH 9D", players=3, seat=2, turned="7S", bids="1 0 0", played="9H 6H")
    assert "Playing the J♥ takes this trick, which is one too many" in said["J♥"]
    assert "keeps" not in said["J♥"]


def test_equal_cards_get_one_story():
    said = reasons("2H JH QH", players=4, seat=0, turned="7S", bids="0 1 1 0")
    assert said["J♥"].replace("J♥", "Q♥") == said["Q♥"]


def test_a_poor_discard_is_told_what_becomes_of_the_trump():
    now = played(["AD 2C 3H", "KD 3C 4H", "4S 7H 8H"], [1, 2, 1], "AD KD")
    assert "later the 4♠ may fall under a higher trump. Ruff with the 4♠ now" in reason(now, "7H")


def test_a_known_void_is_a_warning():
    now = played(["AH KH AS", "2D 3D 4D", "5H 6H 7C"], [3, 1, 0], "AH 2D 5H")
    assert "the K♥ may be ruffed, as West has shown out" in reason(now, "KH")


def test_one_hand_is_read_differently_after_high_and_low_bids():
    table = {"players": 4, "seat": 3, "turned": "3S"}
    low, high = (reasons("JS 6S KH 9D 4C", bids=bids, **table) for bids in ("0 1 0", "2 1 2"))
    assert low["1"].startswith("Three bids claim one of five, under their share, so expect spare")
    assert high["3"].startswith("Three bids claim five of five, over their share, so expect strong")


@pytest.mark.parametrize(
    ("scoring", "aim"),
    [("exact", "spoil"), ("tricks", "take more"), ("penalty", "no more"), ("squares", "no more")],
)
def test_a_lost_bid_is_played_for_the_scoring_in_force(scoring, aim):
    hands = ["AH KH 2C", "2H 3D 4D", "5H 6H 7C"]
    now = played(hands, [0, 0, 0], "AH 2H 5H", rules=Rules(scoring=scoring))
    assert aim in reason(now, "KH")


@pytest.mark.parametrize(
    ("scoring", "why"),
    [
        ({"per_trick": 10}, "the trick pays more than the bid, which is worth 5"),
        ({"per_trick_off": -1, "missed": 6, "zero": 1}, "a miss pays more than the bid"),
    ],
)
def test_a_card_that_gives_up_the_bid_for_points_says_so(scoring, why):
    rules = {"scoring": {"made": 5, "per_bid": 1} | scoring}
    table = {"players": 3, "seat": 2, "turned": "2S", "bids": "1 1 0", "played": "KH 5H"}
    said = reasons("AH 2H 3C", rules=rules, **table)
    assert next(iter(said)) == "A♥"
    for text in said.values():
        assert why in text
        assert text.endswith("though the 2♥ makes the bid more often.")


def test_a_bid_that_is_best_without_being_likeliest_says_what_each_pays():
    for text in reasons("JH", players=3, seat=0, turned="2S").values():
        assert "a bid of 1 scores 11 and a bid of 0 scores 10" in text
        assert "averages 5.3 points to 5.1, though a bid of 0 is made more often" in text
    assert "scores" not in "".join(reasons("AS", players=3, seat=0, turned="2S").values())


def test_a_bid_that_is_best_for_what_its_miss_scores_says_so():
    said = reasons(
        "7S", players=3, seat=0, turned="2S", rules={"scoring": {"made": 10, "per_trick": 8}}
    )
    assert next(iter(said)) == "0"
    assert "misses differ, and those after a bid of 0 score better" in said["0"]


def test_a_forehead_bid_counts_the_cards_that_would_win():
    now = Position.from_hands(["2D", "QS", "3H"], turned="2S", rules=Rules(forehead=True))
    assert "one of 49, and 2 of them would win against the Q♠ and 3♥" in reason(now, 1)


def test_another_players_reason_is_told_about_them():
    now = played(["AH 3C 4C", "KH 2H 3D", "5H 6C 7C"], [1, 0, 0], "AH")
    text = reason(now, "KH", names=["You", "Ben", "Cleo"])
    assert text.startswith("Ben wants no tricks.")
    assert not re.search(r"\b[Yy]our?\b", text)
