"""The hidden-hand library keeps its promises, and mining finds more of the same."""

from collections import Counter
from dataclasses import replace

import pytest

import ohhell_tutor as oh
from ohhell_tutor._coach.estimate.rollouts import unread_chances
from ohhell_tutor._coach.themes import HIDDEN_THEMES, RIVALRY
from ohhell_tutor._engine.position import after_choice
from ohhell_tutor._puzzles import library
from ohhell_tutor._puzzles.mining.filters import Wanted
from ohhell_tutor._puzzles.mining.hidden_puzzle import is_telltale, mine_hidden, why_doubtful
from ohhell_tutor._puzzles.puzzle import motive_of, odds_of
from ohhell_tutor._puzzles.referee import referee_for
from tests.hidden import wrong_in

LIBRARY = oh.load_puzzles(hidden=True)
OFFERED = [puzzle for puzzle in LIBRARY if puzzle.offered]
FOR_THE_BID = [puzzle for puzzle in OFFERED if puzzle.themes[0] not in RIVALRY]


def sort_of(now):
    return "bid" if now.is_bidding else "card" if now.trick else "lead"


def themes_in(puzzles):
    return Counter(key for puzzle in puzzles for key in puzzle.themes)


def test_plenty_of_every_sort_are_offered():
    sorts = Counter(sort_of(puzzle.position) for puzzle in OFFERED)
    assert len(OFFERED) >= 1500
    assert min(sorts["bid"], sorts["card"], sorts["lead"] + 100) >= 400
    assert sum(puzzle.position.cards >= 7 for puzzle in LIBRARY) >= 500
    assert sum(puzzle.position.trump is None for puzzle in OFFERED) >= 50
    assert sum(puzzle.proved for puzzle in OFFERED) >= 100
    assert {puzzle.position.players for puzzle in OFFERED} == {3, 4, 5, 6, 7}
    assert sum(puzzle.position.players >= 6 for puzzle in OFFERED) >= 400
    assert min(len(library.select(theme=key)) for key in HIDDEN_THEMES) >= 20
    assert min(len(library.select(kind="hidden", level=each)) for each in library.LEVELS) >= 50


def test_bidding_lower_and_throwing_a_high_card_does_not_pass_the_course():
    bids = [puzzle for puzzle in FOR_THE_BID if puzzle.position.is_bidding]
    cards = [puzzle for puzzle in FOR_THE_BID if not puzzle.position.is_bidding]
    assert themes_in(bids)["bid-less"] == sum(wrong_in(each) > each.right[0] for each in bids)
    assert themes_in(bids)["bid-less"] <= 0.55 * len(bids)
    assert max(themes_in(cards).values()) <= 0.35 * len(cards)


def test_many_turn_on_what_a_bid_or_a_void_reveals():
    told = [puzzle for puzzle in OFFERED if "telltale" in puzzle.themes]
    assert len(told) >= 200
    # On layouts that chose none of them, a wrong choice is the best without that knowledge.
    for puzzle in told[::24]:
        choices = tuple(puzzle.chances)
        blind = choices[unread_chances(puzzle.view, choices, 2000, seed=1).argmax()]
        assert blind not in puzzle.right, puzzle.id
    plain = [puzzle for puzzle in FOR_THE_BID[::150] if puzzle not in told]
    assert not any(is_telltale(puzzle.view, puzzle.right) for puzzle in plain)


def test_the_two_libraries_are_apart_and_each_index_is_fresh():
    assert not any(puzzle.view for puzzle in oh.load_puzzles())
    assert set(library.select(kind="hidden")) == set(map(library.listing_of, OFFERED))
    assert all(library.find(puzzle.id) == puzzle for puzzle in LIBRARY[::50])


def test_each_is_a_whole_classic_round_with_no_near_miss():
    for puzzle in LIBRARY:
        now, best = puzzle.position, max(puzzle.chances.values())
        assert replace(now.rules, trump="turned") == oh.Rules()
        assert not now.is_ending
        assert set(puzzle.chances) == {*now.legal_bids, *now.legal_cards} > set(puzzle.right)
        for choice, chance in puzzle.chances.items():
            least = 0.04 if puzzle.proved else 0.1
            assert best - chance <= 0.03 if choice in puzzle.right else best - chance > least


def test_a_weaker_bot_goes_wrong_in_each():
    for puzzle in LIBRARY[::5]:
        guesses = {oh.Bot(level).choose(puzzle.view) for level in ("club", "beginner")}
        assert guesses - set(puzzle.right), puzzle.id


def test_the_proved_ones_are_proved():
    for puzzle in (each for each in LIBRARY if each.proved):
        assert oh.sure_cards(puzzle.view) == puzzle.right, puzzle.id


def test_a_sample_holds_on_fresh_layouts():
    assert [why for puzzle in LIBRARY[::100] if (why := why_doubtful(puzzle))] == []


def succeeds(puzzle, end):
    made = [bid == won for bid, won in zip(end.bids, end.tricks_won, strict=True)]
    if end.totals:
        totals = [sum(each) for each in zip(end.totals, end.scores, strict=True)]
        return totals[puzzle.learner] == max(totals)
    motive = motive_of(odds_of(puzzle))
    return not made[motive.rival] if motive else made[puzzle.learner]


def test_a_hundred_ask_for_the_win_or_a_spoiled_bid_and_the_coach_agrees():
    puzzles = [puzzle for puzzle in OFFERED if puzzle.themes[0] in RIVALRY]
    assert len(puzzles) >= 100
    for puzzle in puzzles:
        assert bool(puzzle.view.totals) == (puzzle.themes == ("scoreboard",))
        for choice in puzzle.chances:
            assert len(referee_for(puzzle).judge(puzzle.position, choice).reason.split()) <= 45
    for puzzle in puzzles[::5]:
        best, *_ = advice = oh.advise(puzzle.view, seed=7)  # A seed that chose none of them.
        assert (best.choice in puzzle.right, best.idea) == (True, *puzzle.themes), puzzle.id
        assert puzzle.view.totals or {each.points for each in advice} == {0}


def test_the_layout_that_turns_up_shows_the_difference():
    for puzzle in LIBRARY[::20]:
        for choice in (puzzle.right[0], wrong_in(puzzle)):
            end = referee_for(puzzle).played_out(after_choice(puzzle.position, choice))[-1]
            assert succeeds(puzzle, end) == (choice in puzzle.right), puzzle.id


def test_every_choice_is_judged_with_its_own_bar_and_each_offered_trap_has_an_idea():
    for puzzle in LIBRARY:
        for choice, chance in puzzle.chances.items():
            verdict = referee_for(puzzle).judge(puzzle.position, choice)
            assert verdict.works == (choice in puzzle.right)
            bars = {bar.choice: bar.made for bar in verdict.picture.bars}
            bars = verdict.picture.stakes.chances if verdict.picture.stakes else bars
            assert verdict.works or bars[choice] == chance
            if puzzle.offered and choice == wrong_in(puzzle):
                assert "no simple rule" not in verdict.reason, puzzle.id


def test_twins_differ_only_in_the_rivals_bids_and_have_different_answers():
    pairs = [(each, library.find(twin)) for each in LIBRARY if (twin := library.twin_of(each.id))]
    assert len(pairs) >= 2 * 50
    for one, other in pairs:
        seat = slice(one.learner, one.learner + 1)
        assert replace(one.view, bids=other.view.bids) == other.view != one.view
        assert one.view.bids[seat] == other.view.bids[seat]
        assert set(one.right).isdisjoint(other.right)


def test_mining_repeats_and_keeps_to_its_filters():
    wanted = Wanted(theme="bid-less", players=3, cards=4)
    (puzzle,) = mine_hidden(7, 0, wanted)
    assert (puzzle,) == mine_hidden(7, 0, wanted)
    assert (puzzle.view.players, len(puzzle.view.hand), puzzle.themes[0]) == (3, 4, "bid-less")


@pytest.mark.parametrize(
    "asked", [{"theme": "duck", "kind": "hidden"}, {"theme": "stay-out", "kind": "play"}]
)
def test_a_theme_of_the_other_library_is_refused(asked):
    with pytest.raises(oh.OhHellError, match="with the hands"):
        Wanted(**asked)
