"""One number for a player, and their leaks. `benchmarks/assessment.py` measures how surely."""

import json
from functools import cache
from math import inf

import pytest

import ohhell_tutor as oh
from ohhell_tutor._coach import gaps
from ohhell_tutor._coach.assessment import RECENT, assessment_of
from ohhell_tutor._coach.gaps import Gap, GradedRound, graded_round, kind_of
from ohhell_tutor._coach.wording.leaks import CIRCUMSTANCES, KINDS
from ohhell_tutor._engine.deal_checks import with_totals
from ohhell_tutor._progress.course import reading_named
from ohhell_tutor._puzzles import library
from tests.flaws import FLAWS, flawed, played, slips


def bid_round(cost=0.0, *when, cards=5, scale=1.0):
    """A made-up round, in which only the bid was a choice."""
    return GradedRound(4, cards, scale, (Gap(1, "overbid" * bool(cost), cost, ("bid", *when)),))


def added(rounds):
    return assessment_of({str(number): each for number, each in enumerate(rounds)})


def kinds(leaks):
    return [leak.kind for leak in leaks]


@cache
def with_flaw(flaw):
    # A flaw in bidding has a chance in every round. A grab or a duck seldom has one.
    sizes = [2] * 16 if flaw.endswith("bid") else [4] * (26 if flaw in ("grab", "duck") else 16)
    pairs = played(flawed(flaw, share=1), sizes, players=3)
    return pairs, oh.assess(pairs)


@pytest.mark.parametrize("flaw", FLAWS)
def test_a_planted_flaw_comes_first_with_examples_of_it(flaw):
    pairs, report = with_flaw(flaw)
    (leak,) = report.leaks
    assert leak.kind == flaw
    assert leak.cost.mean > max(leak.cost.margin, 0.2)
    costs = [graded.cost for _, graded in leak.examples]
    assert costs == sorted(costs, reverse=True)
    assert costs[-1] >= 0.5
    for (view, graded), slip in zip(leak.examples, leak.slips, strict=True):
        finished, seat = pairs[int(slip.round) - 1]
        assert (view, view.turned) == (graded.before.view(seat), finished.turned)
        assert graded.choice in slips(flaw, view, graded.best) or view.is_bidding
        assert not view.is_bidding or (graded.choice > graded.best) == (flaw == "overbid")


def test_the_expert_gives_up_next_to_nothing_and_has_no_leak():
    report = oh.assess(played("expert", [1, 2, 3] * 9))
    assert (report.level, report.leaks, report.seems_beginner) == ("expert", (), False)
    assert abs(report.loss.mean) < 0.1


def test_the_gap_is_measured_on_a_second_sample_so_it_can_be_below_zero():
    found = [gap for pair in played("club", [4] * 12) for gap in graded_round(*pair).gaps]
    assert min(gap.points for gap in found) < 0 < max(gap.points for gap in found)


def test_a_one_card_bid_costs_exactly_what_the_odds_say_however_the_cards_lie():
    def loss(hands):
        start = oh.Position.from_hands(hands, turned="2S")
        return oh.assess([(oh.play_round(start, [lambda view: 0, *["club"] * 3]), 0)]).loss

    one, zero = oh.advise(oh.View.from_hand("9S", players=4, seat=0, turned="2S"))
    lucky, unlucky = loss(["9S", "AS", "KD", "3C"]), loss(["9S", "4H", "KD", "3C"])
    assert lucky == unlucky == (round(one.points - zero.points, 2), inf)


def test_a_bid_made_to_win_the_game_costs_nothing():
    # A bid of 0 is worth more, but the leader will probably make one too, and stay ahead.
    start = oh.Position.from_hands(["9H", "4C", "5D"], turned="2S")
    last = with_totals(start, (50, 51, 0), ())
    players = [lambda view: 1, "club", "club"]
    for_points, for_the_win = (oh.play_round(each, players) for each in (start, last))
    assert oh.assess([(for_points, 0)]).loss.mean > 0.5
    assert oh.assess([(for_the_win, 0)]).loss.mean == 0


def test_a_round_is_graded_the_same_each_time_on_one_seed():
    (pair,) = played("beginner", [6])
    usual = graded_round(*pair)
    assert graded_round(*pair) == usual != graded_round(*pair, seed=1)
    assert json.loads(json.dumps(usual))[:2] == [4, 6]
    assert [gap.step for gap in usual.gaps] == [each.step for each in oh.review(*pair).decisions]


@pytest.mark.parametrize(
    ("choice", "best", "kind"),
    [
        ("AH", "2H", "grab"),
        ("2H", "KH", "duck"),
        ("2H", "5H", "wrong-card"),
        ("AH", "KH", "wrong-card"),
    ],
)
def test_a_card_is_judged_by_whether_it_goes_ahead(choice, best, kind):
    view = oh.View.from_hand(
        "AH KH 5H 2H", players=3, seat=1, turned="7S", bids="1 1 0", played="9H"
    )
    assert kind_of(view, oh.Card(choice), oh.Card(best)) == kind


def test_no_rounds_and_one_round_are_said_to_be_too_few():
    none, one = oh.assess([]), oh.assess(iter(played("beginner", [4])))
    assert (none.loss, none.leaks, none.level, none.trend) == ((0, inf), (), None, None)
    assert str(none) == "There is no round to assess yet."
    assert "no round to assess" in none._repr_html_()
    assert (one.loss.margin, one.leaks) == (inf, ())
    assert "too few to judge" in str(one)
    assert "inf" not in str(one) + one._repr_html_()


def test_a_report_prints_and_draws_its_leak():
    report = with_flaw("overbid")[1]
    assert f"{report.loss.mean:.1f} ± {report.loss.margin:.1f} points a round" in str(report)
    assert "You bid too high" in str(report)
    assert "You bid too high" in report._repr_html_()
    assert report.leaks[0].examples[0][0]._repr_html_() in report._repr_html_()


def test_bad_input_is_refused_with_its_place_before_any_grading(monkeypatch):
    (pair,) = played("club", [2])
    monkeypatch.setattr(gaps, "advice_for", None)
    for given, message in [
        (None, "Give a list of pairs"),
        (pair[0], "Give a list of pairs"),
        (pair, "Round 1: Give a pair"),
        ([pair, (oh.deal(), 0)], "Round 2: .* last trick"),
        ([pair, (pair[0], 4)], "Round 2: .*seat"),
        ([pair[::-1]], "Round 1: .* not a round"),
    ]:
        with pytest.raises(oh.OhHellError, match=message):
            oh.assess(given)
    with pytest.raises(oh.OhHellError, match="seed"):
        oh.assess([pair], seed="x")


def test_one_dear_slip_and_many_tiny_ones_are_no_leak():
    assert added([bid_round(9), *[bid_round()] * 25]).leaks == ()
    assert added([bid_round(0.15)] * 60).leaks == ()
    assert kinds(added([bid_round(0.25)] * 60).leaks) == ["overbid"]


def test_a_dear_slip_that_recurs_is_a_leak_though_it_skews_the_margin():
    slipped = [bid_round(12), *[bid_round()] * 11, bid_round(2), bid_round()]
    assert added(slipped).leaks == ()
    (leak,) = added([*slipped, *[bid_round()] * 12]).leaks
    assert leak.cost.mean / 2 < leak.cost.margin < leak.cost.mean == 14 / 26


@pytest.mark.parametrize(
    ("costs", "is_leak"),
    [
        ([2.1, 2.1], True),
        ([1.9, 1.9], False),  # That would be shown as 0.1 a round.
        ([9, 0.9], True),
        ([9, 0.4], False),  # One blunder, and what noise often costs.
        ([9, 0.9, -0.9], False),
        ([2.1, 2.1, *[0.6, -0.6] * 3], False),
    ],
)
def test_a_rare_slip_is_a_leak_if_it_recurs_and_stands_out_from_the_noise(costs, is_leak):
    report = added([*[bid_round()] * (26 - len(costs)), *map(bid_round, costs)])
    assert kinds(report.leaks) == ["overbid"] * is_leak
    assert "0.1 points" not in "".join(map(str, report.leaks))


def test_a_leak_names_its_circumstance_only_where_the_cost_gathers():
    (leak,) = added([bid_round(2.2, "high-bids"), bid_round(0, "low-bids")] * 13).leaks
    assert (
        leak.sentence == "You bid too high, mostly when others have bid a lot: 1.1 points a round."
    )
    assert leak.lesson == "09"
    (leak,) = added([bid_round(2.2, "high-bids"), bid_round(0, "high-bids")] * 13).leaks
    assert (leak.sentence, leak.lesson) == ("You bid too high: 1.1 points a round.", "04")


BAD, GOOD = [bid_round(3), bid_round()] * 7, [bid_round()] * 14


def test_a_leak_closes_after_two_clean_games_and_can_open_again():
    assert kinds(added(BAD + GOOD[:5]).leaks) == ["overbid"]
    report = added(BAD + GOOD)
    assert (kinds(report.leaks), kinds(report.closed)) == ([], ["overbid"])
    assert "this leak has closed" in str(report)
    assert report.trend.mean == -1.5
    again = added(BAD + GOOD + BAD)
    assert (kinds(again.leaks), kinds(again.closed)) == (["overbid"], [])


def test_a_rare_leak_is_not_closed_by_its_usual_lull():
    report = added([bid_round(5), *[bid_round()] * 11] * 8)
    assert (kinds(report.leaks), report.closed) == (["overbid"], ())


def test_rounds_without_a_lead_do_not_close_a_leak_in_leading():
    led = GradedRound(4, 5, 1.0, (Gap(5, "lead", 2.0, ("lead",)),))
    assert kinds(added([led] * 14 + GOOD).leaks) == ["lead"]


def test_a_level_takes_25_rounds_and_allows_for_the_hand_size_and_the_scoring():
    assert added([bid_round(1.0)] * 24).level is None
    assert added([bid_round(1.0, cards=7)] * 25).level == "club"
    assert added([bid_round(1.0, cards=2)] * 25).level == "beginner"
    assert added([bid_round(1.0, cards=7, scale=0.1)] * 25).level == "beginner"
    tenfold = {"scoring": {"made": 100, "per_bid": 10}}
    assert graded_round(*played("club", [2], rules=tenfold)[0]).scale == 10


def test_a_beginner_is_known_by_the_play_more_than_by_the_bids():
    grabbed = GradedRound(4, 5, 1.0, (Gap(6, "grab", 1.0, ("follow",)),))
    assert added([grabbed] * 6).seems_beginner
    assert not added([bid_round(1.0)] * 6).seems_beginner
    assert added([bid_round(3.0)] * 6).seems_beginner


def test_only_recent_rounds_count_with_or_without_a_choice():
    report = added(BAD + [bid_round(), GradedRound(4, 1, 1.0, ())] * (RECENT // 2))
    assert (report.rounds, report.loss.mean, report.closed) == (RECENT, 0, ())


def test_every_cure_is_a_lesson_and_puzzles_that_exist():
    keys = {kind.lesson for kind in KINDS.values()} | {key for _, key in CIRCUMSTANCES.values()}
    assert all(reading_named(key).exercises for key in keys - {""})
    for kind in KINDS.values():
        assert all(library.select(kind=library.HIDDEN, theme=theme) for theme in kind.themes)
