import subprocess
import sys
from dataclasses import replace
from itertools import product

import pytest

import ohhell_tutor as oh
from ohhell_tutor._coach.estimate.outlook import FATES, Contrast
from ohhell_tutor._puzzles.formats.puzzle_files import dump_puzzles
from ohhell_tutor._puzzles.formats.puzzle_links import from_link, to_link
from ohhell_tutor._puzzles.puzzle import face_up, odds_of
from ohhell_tutor._puzzles.reader import read_puzzles
from ohhell_tutor._puzzles.referee import referee_for
from tests.hidden import LOW_HEART, SAMPLE, TWO_TRUMPS, wrong_in

TEXT = SAMPLE.read_text("utf-8")


def test_the_figures_survive_a_file_and_a_link():
    assert read_puzzles(dump_puzzles([TWO_TRUMPS, LOW_HEART])) == (TWO_TRUMPS, LOW_HEART)
    assert from_link(to_link(LOW_HEART)) == LOW_HEART
    newest = oh.load_puzzles(SAMPLE.with_name("format-3.toml"))
    assert read_puzzles(dump_puzzles(newest)) == newest


def test_a_file_of_format_2_is_judged_as_before_and_its_contrasts_give_the_reason():
    bid, lead = (
        referee_for(each).judge(each.position, wrong_in(each)) for each in (TWO_TRUMPS, LOW_HEART)
    )
    assert (bid.works, lead.works) == (False, False)
    assert bid.reason.startswith("Bidding 1 means losing the 8♣")
    assert bid.reason.endswith("Count your two trumps: bid 2.")
    assert "Led now, the 10♥ too often takes an extra trick" in lead.reason


def test_any_contrast_that_a_file_may_hold_gives_a_sentence():
    cases = product((TWO_TRUMPS, LOW_HEART), ("over", "under"), FATES[::2], (False, True))
    for puzzle, miss, fate, flag in cases:
        for cards in (*([card] for card in puzzle.view.hand), puzzle.view.hand, ()):
            contrast = Contrast(miss, tuple(cards), fate, fate, flag, flag)
            odds = tuple(each._replace(contrast=contrast) for each in odds_of(puzzle))
            referee = referee_for(replace(puzzle, _odds=odds))
            assert all(referee.judge(puzzle.position, each).reason for each in puzzle.chances)
            assert all(referee.hints(puzzle.position))


def test_every_file_is_written_in_the_newest_format():
    assert dump_puzzles([face_up(LOW_HEART)]).startswith("format = 3")


def test_the_same_deal_face_up_is_another_puzzle():
    opened = face_up(TWO_TRUMPS)
    assert (opened.view, opened.chances, opened.proved) == (None, {}, False)
    assert opened.id != TWO_TRUMPS.id
    assert opened.right == oh.forcible_bids(opened.position, opened.learner)


def test_a_notebook_draws_only_what_the_learner_sees():
    drawn = [each._repr_html_() for each in (LOW_HEART, face_up(LOW_HEART))]
    assert ["ace of hearts" in html for html in drawn] == [False, True]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (", 0 = 0 }", " }", r"puzzle 1 .*chances: .*add 0"),
        ("2 = 75", "2 = 175", "from 0 to 100, not 175"),
        ("2 = 75", "2 = 100", "Only a sure card"),
        ("2 = 75", "2 = 0.75", "chances"),
        ("4H = 83", "4D = 83", r"puzzle 2, chances: 4♦ is not a legal choice"),
        ("chances = { 2 = 75, 1 = 45, 3 = 36, 4 = 3, 0 = 0 }", "chances = 75", "not a table"),
        ('card = "8C"', 'card = "9C"', "contrasts: The learner does not hold the 9♣"),
        ('fate = "beaten"', 'fate = "eaten"', "not a fate"),
        ('miss = "under", ', "", "a way to miss"),
        ("bids = [0]", "bids = [0]\nover = { 2 = 26 }", "over: 2 is made in 75 deals"),
        ('fate = "beaten"', 'keeps = "yes"', "true or false"),
        ('fate = "beaten"', "split = [1, 2]", "a card and 9 numbers"),
        ("bids = [0]", 'bids = [0]\ntarget = "Dev"', "target: With chances"),
    ],
)
def test_a_mistake_is_named_with_its_place(old, new, words):
    assert old in TEXT
    with pytest.raises(oh.OhHellError, match=words):
        read_puzzles(TEXT.replace(old, new, 1))


def test_judging_needs_no_numpy():
    code = """
import sys
sys.modules["numpy"] = None
from tests.hidden import BLIND, wrong_in
from tests.training import Learner
learner = Learner().open(puzzle=BLIND.id).press("Hint").choose(wrong_in(BLIND))
assert learner.scene["outcome"] == "missed"
assert learner.press("Retry").choose(BLIND.right[0]).scene["outcome"] == "made"
"""
    subprocess.run([sys.executable, "-c", code], check=True, cwd=SAMPLE.parents[2])
