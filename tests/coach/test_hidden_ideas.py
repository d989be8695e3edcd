"""With the hands hidden, one idea is told, and only if it accounts for half of the gap."""

from dataclasses import replace

import numpy as np
import pytest

import ohhell_tutor as oh
from ohhell_tutor._coach.advice import outlooks
from ohhell_tutor._coach.estimate.hand_facts import Holding
from ohhell_tutor._coach.estimate.outlook import FATES
from ohhell_tutor._coach.estimate.what_ifs import contrast_of
from ohhell_tutor._puzzles import library
from tests.mistakes import GROUPS, is_brief, mistakes


def view_of(hand, players, seat, turned, bids="", played=""):
    return oh.View.from_hand(
        hand, players=players, seat=seat, turned=turned, bids=bids, played=played
    )


def advice_on(view, choice):
    return next(each for each in oh.advise(view) if str(each.choice) == choice)


@pytest.mark.parametrize(
    ("table", "choice", "idea", "words"),
    [
        (("AC 6C 3C TD 5D 2D", 4, 2, "JS", "2 2"), "1", "bid-less", "With the 3♣ to duck with"),
        (("9D 8D 4D 2D 3H JS", 4, 0, "KD"), "2", "trump-length", "three of your four trumps"),
        (("AD 3D QS 4S 8C 4C", 4, 3, "4D", "4 1 2"), "2", "read-the-bids", "strong rivals"),
        (("AC 3D 2D QH 5H", 4, 3, "TC", "2 1 1 2", "5S 9S JS"), "A♣", "the-winner-keeps", "Throw"),
        (("JC TH AS KS 2S", 4, 3, "TS", "2 2 1 3", "7D AD 9D"), "A♠", "take-your-chance", "cheap"),
        (("8C 9D 5H 7S 6S", 4, 0, "7D", "1 2 0 3"), "9♦", "wait-for-it", "keep the 9♦ to ruff"),
        (("KD QD JD AS KS QS", 4, 0, "AD", "6 0 0 1"), "A♠", "wait-for-it", "draw trumps first"),
        (("JC TH 6H TS 4S 2S", 4, 0, "7H", "1 1 1 1"), "J♣", "shed-it-early", "Lead the 6♥ now"),
    ],
)
def test_a_choice_is_told_its_idea(table, choice, idea, words):
    advice = advice_on(view_of(*table), choice)
    assert advice.idea == idea
    assert words in advice.reason


@pytest.mark.parametrize(
    ("table", "choice", "true", "misleading"),
    [
        (
            ("TC 8C 8D 7D 7H 2H QS", 3, 0, "3D", "2 2 2", "QS 3S AS JS"),
            "8♦",
            "on lead, where the 8♣ may take",
            "save",
        ),
        (
            ("KD 2D KS 6S KH", 4, 3, "3D", "1 1 0 2", "9H AH 3H KH 5C 2C"),
            "K♦",
            "with the spare 6♠ still to lose",
            "gains",
        ),
        (
            ("3C AD QD 6D 2S 2C", 4, 2, "5D", "1 2 3 1", "6C 3D 2C JC KH"),
            "A♦",
            "the 6♦ does better when a rival leads",
            "other cards",
        ),
        (
            ("JC QD 3D 5H AS QC", 4, 1, "TS", "1 1 1 1", "5C QC KS KC 4D 9D 9H"),
            "Q♦",
            "which is one too many",
            "likely",
        ),
        (
            ("4D QH TD KC 6D", 4, 3, "TH", "1 1 1 1", "JD 7D 3H TD 7S KC 4H 6S 3C 2C 5C 6D 4S"),
            "4♦",
            "West wants no more tricks",
            "only",
        ),
        (
            (
                "7D 5D 9S 7S AC 3S 3D",
                4,
                2,
                "3C",
                "3 0 1 1",
                "KC 5C AC 9C 3S JS AS 4S KH 2H 3D 8H AH 3H",
            ),
            "5♦",
            "the 9♠ faces three higher spades",
            "can beat",
        ),
        (
            ("QC QH TH JD 5H", 4, 2, "AD", "1 1 1 0", "KD TS JD 8D 3S 6C 5H 8S 3H 7H 4H"),
            "Q♥",
            "no simple rule",
            "takes this trick",
        ),
        (
            (
                "TD 2D KH TS 2S AH AD 8C",
                4,
                2,
                "6C",
                "1 3 3 2",
                "TH 9H AH 2H AD 7D 8D TC KC 8C 9C 2C AC",
            ),
            "2♠",
            "no simple rule",
            "guards",
        ),
        (("9C 2C AD 5H AS 3S", 4, 0, "7H", ""), "3", "even the A♠ is easy to lose", "and the A♠"),
        (("8D JH KS QS JS 9S", 4, 2, "6S", "1 2"), "3", "with the J♥ in reserve", "add up"),
        (("AC 5C 3C 2H AS 2S", 4, 2, "JD", "2 2"), "2", "may be ruffed or never led", "in doubt"),
        (("2C 9D AS KS TS 8S 5S", 4, 0, "KD"), "2", "ruffed in a five-card suit", "never led"),
        (
            ("3D AH 5H 3H KS QS 5S", 3, 2, "JD", "2 2 2", "QC 3C 3D"),
            "A♥",
            "the K♠ may then bring a trick too many",
            "extra",
        ),
        (
            ("AS KC KD 9C 3C 7D 7S", 3, 2, "2D", "2 2 4", "QS 6S AS KC 4C 6C KD 9D QD"),
            "9♣",
            "can wait, with the 3♣",
            "against five",
        ),
        (
            ("JC 3C JD 8D 2H 8S 5S", 3, 2, "5H", "3 1 1", "3D 7D JD"),
            "3♣",
            "a trump is best lost early",
            "extra",
        ),
        (
            ("JC AH 2D 8H 6H AS 5S", 4, 3, "5C", "3 1 1 3", "KC 4C TC JC QH 7H KH AH"),
            "A♠",
            "Keep the A♠ to regain the lead",
            "extra",
        ),
    ],
)
def test_a_reason_fits_its_hand_and_not_the_other_choice_too(table, choice, true, misleading):
    reason = advice_on(view_of(*table), choice).reason
    assert true in reason
    assert misleading not in reason


def test_after_low_bids_a_middle_card_that_is_counted_is_marked_as_doubtful():
    advice = advice_on(view_of("TC 7C 6D 5D 4H AS 3S", 3, 2, "JS", "2 1"), "2")
    assert "plus the 10♣" in advice.reason
    assert advice.picture.count[oh.Card("TC")] == "doubtful"


def test_a_jack_that_is_counted_among_three_players_is_marked_as_doubtful():
    advice = advice_on(view_of("JC 3C JD 8D 2H 8S 5S", 3, 2, "5H", "3 1"), "1")
    assert advice.picture.count[oh.Card("JD")] == "doubtful"


def test_a_split_that_favours_the_worse_card_is_not_told():
    played = "AS 8S 2S 3S KC 3C 8C 4C 2H 7H AH QH"
    view = view_of("2S 8C AH AD 2D KH 8H 6H", 4, 2, "5C", "2 1 3 1", played)
    assert advice_on(view, "A♦").idea != "doubtful-card-first"


def test_the_doubtful_card_comes_first_and_the_deals_are_split_by_whether_it_wins():
    view = view_of("7H 4H AS 7S 2S", 4, 2, "QS", "3 1 2 1", "AD 7D")
    advice = advice_on(view, "A♠")
    assert advice.idea == "doubtful-card-first"
    assert (
        "Try the 2♠ first: if it wins, lose the 7♠; if it loses, win with the 7♠" in advice.reason
    )
    wins, loses = advice.picture.split
    assert [each.hand[oh.Card("7S")] for each in (wins, loses)] == ["loser", "doubtful"]
    whole = wins.chance * wins.bars[1].made + loses.chance * loses.bars[1].made
    assert whole == pytest.approx(advice.chance, abs=0.02)


def test_where_no_idea_passes_the_coach_says_so_and_names_the_best():
    advice = advice_on(view_of("KC 2C 8D 4D QH 9H 3H", 3, 0, "4H", "3 3 0"), "K♣")
    assert advice.idea is None
    assert "no simple rule here, but the Q♥ works more often than the K♣" in advice.reason


def test_a_card_is_blamed_only_if_half_of_the_gap_lies_where_it_fares_differently():
    view = view_of("KH 2H 3D", 3, 1, "7S", "1 0 0", "AH")
    king, two = oh.Card("KH"), oh.Card("2H")
    trials = outlooks(view, 0)[0].trials
    assert contrast_of(trials, king, two).cards == (king,)
    # Let the king win as often, but only on layouts in which the choice made no difference.
    same = (trials.over(king) == 0) == (trials.over(two) == 0)
    fates = np.full_like(trials.fates, FATES.index("thrown"))
    fates[view.hand.index(king), trials.rows[two], same] = FATES.index("followed")
    assert contrast_of(replace(trials, fates=fates), king, two).cards == ()


def test_the_count_goes_by_the_hand():
    holding = Holding.of(view_of("AS 3S AH QD 9C", 4, 0, "7S"))
    assert " ".join(card.code for card in holding.likeliest) == "AS AH 3S QD 9C"
    assert [holding.count[card] for card in holding.likeliest] == [
        "sure",
        *["doubtful"] * 3,
        "loser",
    ]


def test_a_card_that_the_text_counts_on_or_fears_is_not_marked_as_a_loser():
    bare = advice_on(view_of("JC 8H 7S 4S 3S", 4, 3, "AD", "0 0 0"), "0")
    assert "Count the J♣" in bare.reason
    assert bare.picture.count[oh.Card("JC")] == "doubtful"
    played = "AS TS 9C 4S 8H 4D QH TH 6H 4H 8D 6D"
    low = advice_on(view_of("AS QH 6H 2C 2H", 4, 0, "4C", "2 1 1 0", played), "2♥")
    assert "the 2♥ too often takes an extra trick" in low.reason
    assert low.picture.count[oh.Card("2H")] == "doubtful"


def test_a_bid_that_the_network_rules_out_gets_every_layout_if_it_is_in_the_running():
    view = library.find("4cc3638df852").view
    for seed in range(3):
        advice = oh.advise(view, seed)
        assert {each.samples for each in advice if each.chance > 0.15} == {advice[0].samples}
    assert sum(each.chance > 0.15 for each in advice) > 1


def test_most_mistakes_on_fresh_deals_are_told_an_idea_in_few_words():
    drawn = mistakes(8, seed=0, sizes=[(4, 5)])
    for group in GROUPS:
        assert sum(advice.idea is not None for _, advice in drawn[group]) >= 6
        assert sum(is_brief(advice.reason) for _, advice in drawn[group]) >= 7
