"""With totals the coach plays to finish first, and once bust it plays to spoil."""

from dataclasses import replace

import numpy as np
import pytest

import ohhell_tutor as oh
from ohhell_tutor._coach.bots import view_as_python
from ohhell_tutor._coach.estimate.rollouts import played_out
from ohhell_tutor._coach.estimate.standings import firsts
from ohhell_tutor._coach.review import summary
from ohhell_tutor._engine.game import GameSoFar
from ohhell_tutor._puzzles import library
from ohhell_tutor._puzzles.formats.puzzle_files import dump_puzzles, read_file
from ohhell_tutor._puzzles.formats.puzzle_links import from_link, to_link
from ohhell_tutor._puzzles.mining.filters import Wanted
from ohhell_tutor._puzzles.mining.hidden_puzzle import posed_mistake
from ohhell_tutor._puzzles.puzzle import make_puzzle
from tests.hidden import leaks
from tests.training import Learner

BEHIND = oh.Position.from_hands(["KH", "3S", "4D"], turned="2S", bids=[1], totals=(100, 95, 60))
SPOIL, SCOREBOARD = (
    library.find(library.select(theme=key)[0].id) for key in ("spoil", "scoreboard")
)


def decisions(deal):
    moments = (now for now in played_out(deal) if len(now.legal_bids or now.legal_cards) > 1)
    return [now.view(now.to_move) for now in moments]


def test_a_game_gives_each_seat_its_total_and_a_lone_round_has_none():
    game = GameSoFar.start(oh.Rules(hand_sizes=(2, 1, 3)), 3, seed=1)
    assert (game.now.totals, game.now.rounds_to_come) == ((0, 0, 0), (1, 3))
    game = replace(game, rounds=played_out(game.now)[-1:]).next_round()
    view = played_out(game.now)[-2].view(0)
    assert view.totals == tuple(game.totals()[place] for place in game.places(1))
    assert (view.rounds_to_come, len(set(view.totals)) > 1) == ((3,), True)
    assert eval(view_as_python(game.now.view(0))) == game.now.view(0)
    lone = GameSoFar.start(oh.Rules(), 3, seed=1, cards=2).now
    best = oh.advise(lone.view(0))[0]
    assert (lone.totals, best.wins, best.wins_margin) == (None, None, None)
    assert best.table_points[0] == pytest.approx(best.points)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"totals": (1, 2)}, "Give 3 totals"),
        ({"totals": (1, 2, float("nan"))}, "A total cannot be"),
        ({"totals": 5}, "each seat's total"),
        ({"rounds_to_come": (1,)}, "needs totals"),
        ({"totals": (1, 2, 3), "rounds_to_come": (18,)}, "from 1 to 17"),
    ],
)
def test_impossible_standings_are_refused(given, message):
    with pytest.raises(oh.OhHellError, match=message):
        oh.View.from_hand("9H", players=3, seat=0, turned="7S", **given)


@pytest.mark.parametrize(
    ("lead", "later", "least", "most"),
    [(0, (), 1, 1), (-0.5, (), 0, 0), (23, (2, 1), 1, 1), (22, (2, 1), 0.9, 0.999)],
)
def test_a_tie_is_first_and_only_a_lead_that_cannot_be_passed_is_safe(lead, later, least, most):
    view = replace(BEHIND, totals=(100, 100 + lead, 0), rounds_to_come=later).view(1)
    assert least - 1e-9 <= firsts(view, np.zeros((3, 1)))[0] <= most + 1e-9


@pytest.mark.parametrize(
    "rules", [{}, {"forehead": True}, {"bidding": "simultaneous"}, {"trump": "dealer_card"}]
)
def test_one_card_odds_match_the_rounds_that_bots_play(rules):
    start = replace(oh.deal(3, 1, seed=3, rules=rules), totals=(100, 95, 99))
    now = start.after_bid(oh.Bot().choose(replace(start, totals=None).view(0)))
    advice, bot = oh.advise(now.view(1))[0], oh.Bot()
    ends = []
    for layout in oh.layouts(now.view(1), 300):
        deal = replace(layout, totals=None, bids=(), to_move=0)
        first = now.view(1).bids or [bot.choose(deal.view(0))]  # A secret bid goes by the card.
        ends.append(
            oh.play_round(deal.after_bid(*first).after_bid(advice.choice), [bot] * 3).scores
        )
    totals = np.add(ends, start.totals)
    assert advice.wins == pytest.approx((totals.max(axis=1) == totals[:, 1]).mean(), abs=0.07)
    assert advice.table_points == pytest.approx(np.mean(ends, axis=0), abs=0.9)


def test_the_expert_bids_for_the_win_and_the_review_charges_nothing():
    view = BEHIND.view(1)
    assert [oh.Bot().choose(each) for each in (view, replace(view, totals=None))] == [1, 0]
    bold, meek = (played_out(BEHIND.after_bid(bid))[-1] for bid in (1, 0))
    report = oh.review(bold, seat=1)
    assert (report.decisions[0].grade, report.cost) == ("best", 0)
    assert oh.review(replace(bold, totals=None), seat=1).cost > 1
    assert oh.assess([(bold, 1), (meek, 1)]).loss.mean == 0
    report = oh.review(meek, seat=1)
    assert (report.decisions[0].grade, report.cost) == ("slip", 0)
    assert summary(report).headline == "Good for points, but not for the win."
    assert "wins the game 41%" in repr(report)


def test_a_sure_winner_gives_up_nothing_and_one_who_cannot_win_plays_for_points():
    for totals, is_free in (((0, 100, 0), True), ((100, 0, 0), False)):
        done = played_out(replace(BEHIND, totals=totals).after_bid(1))[-1]
        (decision,) = oh.review(done, seat=1).decisions
        assert (decision.best, decision.cost == 0) == (0, is_free)


def test_early_in_a_game_the_order_is_that_of_points():
    early = {"totals": (11, 0, 10, 0), "rounds_to_come": oh.Rules(max_cards=7).schedule(4)[2:]}
    for view in decisions(oh.deal(4, 3, seed=2)):
        plain, placed = oh.advise(view), oh.advise(replace(view, **early))
        assert [(e.choice, e.points, e.margin) for e in plain] == [
            (e.choice, e.points, e.margin) for e in placed
        ]


def test_late_in_a_game_nothing_clearly_beats_the_first_choice():
    overruled = 0
    for view in (SCOREBOARD.view, *decisions(replace(oh.deal(3, 3), totals=(50, 55, 58)))):
        best, *others = advice = oh.advise(view)
        assert (best.margin, best.wins_margin, best.as_good_as_best) == (0, 0, True)
        assert all(each.wins - best.wins <= each.wins_margin + 0.005 for each in others)
        richest = max(advice, key=lambda each: each.points)
        if richest.points > best.points:
            overruled += 1
            assert best.wins - richest.wins > richest.wins_margin
            assert best.idea == richest.idea == "scoreboard"
            assert len(best.reason.split()) <= 45
    assert overruled


def test_a_bust_player_is_told_whose_bid_to_spoil_and_how():
    best, *others = oh.advise(SPOIL.view)
    rival = SPOIL.names[best.picture.stakes.rival]
    assert f"spoil {rival}'s bid" in best.reason
    assert f"Play the {best.choice}" in best.reason
    assert sum(best.table_points) == min(sum(each.table_points) for each in (best, *others))
    assert "0.0 points" not in str(oh.advise(SPOIL.view))


def test_a_puzzle_from_a_game_keeps_its_id_and_play_for_the_win_makes_none():
    assert make_puzzle(BEHIND) == make_puzzle(replace(BEHIND, totals=None))
    puzzles = (library.find(each.id) for each in library.select(theme="scoreboard"))
    puzzle = next(p for p in puzzles if posed_mistake(replace(p.position, totals=None), p.right[0]))
    assert posed_mistake(puzzle.position, puzzle.right[0]) is None


@pytest.mark.parametrize(
    ("puzzle", "asked"), [(SPOIL, "costs the others most"), (SCOREBOARD, "Play to finish first")]
)
def test_the_table_says_what_is_asked_and_a_link_keeps_it(puzzle, asked):
    assert from_link(to_link(puzzle)) == puzzle
    scene = Learner().open(puzzle=puzzle.id).scene
    assert asked in scene["goal"]
    assert not leaks(puzzle, scene)
    badges = [seat["badge"] for seat in scene["table"]["seats"] if "badge" in seat]
    assert badges == [f"{total} pts" for total in puzzle.position.totals or ()]


@pytest.mark.parametrize(
    ("puzzle", "old", "new", "message"),
    [
        (SCOREBOARD, "motives.", "# ", "motives: .*a motive for each wrong choice"),
        (SCOREBOARD, "totals = ", "# ", "motives: Add totals"),
        (SCOREBOARD, "totals = [", "totals = [1, ", "totals: Give . totals"),
        (SPOIL, 'way = "', 'way = "zz', "motives: .* is not a way"),
        (SPOIL, "rival = ", "rival = 9", "motives: There is no seat"),
    ],
)
def test_a_faulty_file_is_refused_at_its_key(puzzle, old, new, message):
    with pytest.raises(oh.OhHellError, match=message):
        read_file(dump_puzzles([puzzle]).replace(old, new), "A file")


def test_generate_says_that_it_makes_neither_sort():
    with pytest.raises(oh.OhHellError, match="Only the library has spoil puzzles"):
        Wanted(theme="spoil")
