"""Deals, rounds and matches, as a notebook uses them."""

import random
import re
import statistics
from collections import Counter
from random import choice
from random import random as fraction
from threading import Lock

import numpy as np
import pytest
from joblib import parallel_config
from numpy.random import randint

import ohhell_tutor as oh
from tests.house_rules import at_random


def first(view):
    return (view.legal_bids or view.legal_cards)[0]


class Last:
    def choose(self, view):
        return np.int64(view.legal_bids[-1]) if view.is_bidding else view.legal_cards[-1].code


def test_a_seed_fixes_the_deal_and_the_play():
    assert oh.deal(seed=3) == oh.deal(seed=3) != oh.deal(seed=4)
    table = ["club", at_random, Last(), oh.Bot("beginner")]
    rounds = [oh.play_round(oh.deal(), table, seed) for seed in (0, 0, 1)]
    assert rounds[0] == rounds[1] != rounds[2]
    results = zip(rounds[0].bids, rounds[0].tricks_won, strict=True)
    assert rounds[0].scores == tuple((10 + bid) * (bid == won) for bid, won in results)


def test_a_bot_sees_only_its_own_view_and_only_when_it_has_a_choice():
    seen = []
    oh.match({"spy": lambda view: seen.append(view) or first(view)}, deals=3)
    assert {type(view) for view in seen} == {oh.View}
    assert all(sum(map(bool, view.hands)) == 1 and view.hand for view in seen)
    assert min(len(view.legal_bids or view.legal_cards) for view in seen) == 2


def test_the_notebooks_own_random_numbers_are_left_alone():
    before = random.getstate(), np.random.get_state()[1].tolist()
    oh.match({"dice": at_random}, deals=2)
    assert (random.getstate(), np.random.get_state()[1].tolist()) == before


@pytest.mark.parametrize(("entrants", "players"), [(1, 3), (2, 4), (2, 5), (3, 4), (6, 4)])
def test_each_entrant_has_every_seat_once_in_each_deal(entrants, players):
    result = oh.match(dict.fromkeys("abcdef"[:entrants], first), players, cards=2, deals=5)
    sittings = Counter((row.deal, row.seat, row.entrant) for row in result.rows)
    assert (len(sittings), set(sittings.values())) == (5 * players * entrants, {1})
    assert result.gap("a", result.entrants[-1]).mean == 0


def test_margins_are_two_standard_errors_by_deal():
    result = oh.match({"club": "club", "dice": at_random}, cards=3, deals=60)

    def by_deal(name, column):
        rows = [row for row in result.rows if row.entrant == name]
        return np.array(
            [np.mean([getattr(r, column) for r in rows if r.deal == n]) for n in range(60)]
        )

    cases = [
        (result.points["club"], by_deal("club", "points")),
        (result.made["dice"], by_deal("dice", "made")),
        (result.gap("club", "dice"), by_deal("club", "points") - by_deal("dice", "points")),
    ]
    for estimate, values in cases:
        assert estimate.mean == pytest.approx(values.mean())
        assert estimate.margin == pytest.approx(2 * statistics.stdev(values) / 60**0.5)
    assert cases[2][0].mean > cases[2][0].margin


def test_deals_that_agree_by_luck_still_leave_a_margin_which_shrinks_with_more():
    def greedy(view):
        return (view.legal_bids or view.legal_cards)[-1]

    few, many = (oh.match({"a": greedy, "b": greedy}, 4, 9, deals) for deals in (2, 40))
    assert few.points["a"].mean == few.made["a"].mean == few.gap("a", "b").mean == 0
    assert few.points["a"].margin == few.gap("a", "b").margin > 3
    assert 0.3 < few.made["a"].margin <= 1
    assert 0 < many.gap("a", "b").margin < 0.5
    assert few.gap("a", "a") == (0, 0)


@pytest.mark.parametrize("deals", [2, 3, 6])
def test_the_margins_of_a_short_match_hold_19_times_in_20(deals):
    def figures(deals, seed):
        result = oh.match({"a": "beginner", "b": first}, 3, 2, deals, seed)
        return result.points["a"], result.made["a"], result.gap("a", "b")

    means, margins = np.array([figures(deals, seed) for seed in range(150)]).T
    held = abs(means - means.mean(axis=1, keepdims=True)) <= margins
    assert held.mean(axis=1).min() >= 0.92


def test_the_result_does_not_depend_on_the_jobs():
    entrants = {
        "module": lambda view: random.choice(view.legal_bids or view.legal_cards),
        "imported": lambda view: choice(view.legal_bids or view.legal_cards),
        "numpy": lambda view: np.random.choice(view.legal_bids or view.legal_cards),
        "built in": lambda view: min(view.legal_bids or view.legal_cards, key=lambda _: fraction()),
        "from numpy": lambda view: (view.legal_bids or view.legal_cards)[randint(2)],
        "beginner": "beginner",
    }
    for name in list(entrants)[:-1]:
        pair = {name: entrants[name], "beginner": "beginner"}
        assert oh.match(pair, deals=20, jobs=2).rows == oh.match(pair, deals=20).rows, name
    assert oh.match(entrants, deals=20, jobs=2).rows == oh.match(entrants, deals=20).rows


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("backend", ["loky", "multiprocessing"])
def test_a_match_runs_on_either_kind_of_process(backend):
    entrants, lock = {"dice": lambda view: at_random(view), "first": first}, Lock()
    with parallel_config(backend=backend):
        assert oh.match(entrants, deals=9, jobs=2).rows == oh.match(entrants, deals=9).rows
        with pytest.raises(oh.OhHellError, match="cannot be sent to another process"):
            oh.match({"locked": lambda view: lock and first(view)}, deals=9, jobs=2)


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(
    ("bot", "fault"),
    [
        (lambda view: 1 // 0, r"raised ZeroDivisionError: .* \(line \d+, in <lambda>\)"),
        (lambda view: None, "chose None, but must bid .* Is a return missing"),
        (lambda view: 9, "chose 9, but must bid 0, 1"),
        (lambda view: view.legal_bids[0] if view.is_bidding else view.hand[0], "but must play"),
    ],
)
def test_a_faulty_bot_is_named_with_the_seed_and_a_view_that_repeats_it(bot, fault, jobs):
    with pytest.raises(oh.OhHellError, match=f"The bot 'mine' .*{fault}") as caught:
        oh.match({"mine": bot, "club": "club"}, deals=50, seed=77, jobs=jobs)
    words, call = str(caught.value).splitlines()
    assert "seed 77" in words
    view = eval(call)
    assert view.to_move == view.seat
    if "must play" in fault:
        assert bot(view) not in view.legal_cards


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: oh.deal(7, 8), "7 players can be dealt from 1 to 7"),
        (lambda: oh.deal().scores, "Nobody scores until"),
        (lambda: oh.play_round(oh.deal(), ["club"] * 3), "4 hands"),
        (lambda: oh.play_round("AS KS", ["club"] * 3), "not a position"),
        (lambda: oh.match([first]), "Name the entrants"),
        (lambda: oh.match({"a": 3}), "The entrant 'a': 3 is not a player"),
        (lambda: oh.match({"a": Last}), r"Give one of them: Last\(\)"),
        (lambda: oh.match({"a": "expret"}), "Did you mean 'expert'"),
        (lambda: oh.match({"a": first}, deals=0), "from 1 to"),
        (lambda: oh.match({"a": first}, jobs=0), "jobs is 1 or more"),
        (lambda: oh.match({"a": first}, deals=1).gap("a", "b"), "'b' was not in this match"),
        (lambda: oh.review(oh.deal()), "only when its last trick"),
        (lambda: oh.review("AS"), "not a round"),
        (lambda: oh.generate_puzzles(count=0), "count runs from 1"),
    ],
)
def test_a_slip_is_explained(call, message):
    with pytest.raises(oh.OhHellError, match=message):
        call()


@pytest.mark.parametrize("deals", [1, 9])
def test_a_result_draws_a_bar_for_each_entrant_and_keeps_names_as_text(deals):
    result = oh.match({"<b>x</b>": first, "last": Last()}, deals=deals)
    picture = result._repr_html_()
    assert (picture.count("<circle"), "<b>x" in picture) == (2, False)
    assert all(0 <= float(x) <= 100 for x in re.findall(r'x[12]?="([^"]+)%"', picture))
    assert str(result.points["last"]) in str(result)


def test_a_review_adds_up_and_everything_draws_itself():
    done = oh.play_round(oh.deal(seed=1), [at_random, "club", "club", "club"])
    review, advice = oh.review(done, seat=0), oh.advise(oh.deal().view(0))
    assert review.worth + review.choices + review.luck == pytest.approx(done.scores[0])
    assert review.choices == -sum(each.cost for each in review.decisions) < 0
    for each in review.decisions:
        assert len(each.before.legal_bids or each.before.legal_cards) > 1
        assert (each.grade == "best", each.grade in ("slip", "mistake")) == (
            each.choice == each.best,
            each.cost > 0,
        )
    for shown, words in [(review, "Luck"), (advice, advice[0].reason[:12]), (advice[1], "short")]:
        assert words in str(shown)
        assert words in shown._repr_html_()
    assert "Trick 5" in done._repr_html_()


@pytest.mark.parametrize("rules", [None, {"trump": "dealer_card"}, {"scoring": {"made": 5}}])
def test_mined_puzzles_repeat_and_keep_to_what_was_asked(rules):
    puzzles = oh.generate_puzzles(count=3, players=3, cards=3, rules=rules)
    assert puzzles == oh.generate_puzzles(count=3, players=3, cards=3, rules=rules)
    assert len({each.id for each in puzzles}) == 3
    assert {each.position.rules for each in puzzles} == {oh.Rules(**rules or {})}
    assert all(each.right and each.position.players == 3 for each in puzzles)
