"""What `pandas.DataFrame` makes of a list of results, for which it calls `asdict` on each."""

import pickle
from copy import deepcopy
from dataclasses import asdict, fields, is_dataclass, replace

import ohhell_tutor as oh
from tests.manual_pages import blocks, page
from tests.release.manual import EXPORTS, promised

DEAL = oh.Position.from_hands(["KH 2H KD", "5H 4D 8C", "TH 7D AC"], trump="S", bids="1 1 0")


def test_every_exported_class_has_only_documented_columns():
    classes = {name: each for name, each in EXPORTS.items() if is_dataclass(each)}
    columns = {f"{name}.{each.name}" for name in classes for each in fields(classes[name])}
    assert {"Advice.choice", "Puzzle.id", "Plan.choice", "GradedChoice.grade"} < columns
    assert columns - set(promised()) == set()


def test_each_column_holds_the_member_itself_and_copies_lose_nothing():
    done = oh.play_round(DEAL, ["beginner"] * 3)
    review, plan = oh.review(done), oh.plan(DEAL)
    result = oh.match({"none": lambda view: None}, deals=1, forfeit=True)
    results = [*oh.advise(DEAL.view(0)), review, *review.decisions, plan, *plan.branches]
    results += [oh.explain(DEAL, "KH"), oh.assess([]), result, *result.faults.values()]
    results += oh.generate_puzzles(count=1, players=3, cards=3)
    for each in results:
        row = asdict(each)
        assert row == {name: getattr(each, name) for name in row}
        assert str(replace(each)) == str(each)
    puzzle = results[-1]
    assert pickle.loads(pickle.dumps(puzzle)) == deepcopy(puzzle) == replace(puzzle) == puzzle


def test_the_manual_s_monte_carlo_bot_bids_its_sure_tricks_and_takes_one_that_it_needs():
    (code,) = (each for each in blocks(page("experiments.md"), "python") if "oh.layouts" in each)
    assert len(code.splitlines()) <= 16
    exec(code, names := {"oh": oh})
    view = oh.View.from_hand("AS KS", players=3, seat=0, turned="7S")
    assert names["monte_carlo"](view) == 2
    # It has bid all three tricks, so ducking this one is a sure miss.
    facts = {"players": 3, "seat": 2, "turned": "7S", "bids": "0 1 3", "played": "9H 5H"}
    view = oh.View.from_hand("2H QH AS", **facts)
    assert names["monte_carlo"](view) == oh.Card("QH")
