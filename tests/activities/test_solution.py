"""Walk a solution as a tree, and meet its other defence."""

import json
import random

import ohhell_tutor as oh
from ohhell_tutor._activities.puzzle.table import DecisionTable
from ohhell_tutor._puzzles.library import find
from ohhell_tutor._scene.scene import Click
from tests.clicking import buttons, choose, clicked, labels, press

WEST_CHOOSES = find("4bf370576f0f")
IF_IT_WINS = "If the 10♦ wins, get off lead with the 4♠ and win the rest."
IF_WEST_WINS = "If West wins, play the K♠ and win the rest."


def after_the_lead():
    return press(press(DecisionTable.at(WEST_CHOOSES), "Solution"), "Next card")


def on_show(table):
    return table.replay.moments[table.replay.step]


def what_ifs(table):
    rows = (block["rows"] for block in table.scene()["blocks"] if block.get("action") == "what-if")
    return [card["code"] for (row,) in rows for card in row["cards"]]


def test_a_case_is_played_on_the_table_up_to_its_answer():
    for case, answer in ((IF_IT_WINS, "4S"), (IF_WEST_WINS, "KS")):
        table = press(after_the_lead(), case)
        seat = WEST_CHOOSES.learner
        assert on_show(table).plays[-1] == (seat, oh.Card(answer))
        assert table.replay.moments[-1].tricks_won[seat] == WEST_CHOOSES.position.bids[seat]


def test_any_card_of_the_next_rival_can_be_asked_about():
    table = after_the_lead()
    assert {oh.Card(code) for code in what_ifs(table)} == set(on_show(table).legal_cards)
    for code in what_ifs(table):
        asked = clicked(table, "what-if", code)
        assert on_show(asked).plays[len(on_show(table).plays)].card == oh.Card(code)
    assert clicked(table, "what-if", "TD") is table


def test_any_walk_through_a_solution_ends_in_success():
    chance = random.Random(2)
    for puzzle in chance.sample(oh.load_puzzles(), 25):
        table = press(DecisionTable.at(puzzle), "Solution")
        for _ in range(12):
            scene = table.scene()
            json.dumps(scene)
            ways = [Click(b["action"], b.get("value")) for b in buttons(scene)]
            ways = [way for way in ways if way.action in ("case", "forward", "back", "trick")]
            table = clicked(
                table, chance.choice(ways + [Click("what-if", c) for c in what_ifs(table)])
            )
            end, seat = table.replay.moments[-1], table.replay.watched
            assert (end.tricks_won[seat] == end.bids[seat]) == (puzzle.target is None), puzzle.id


def solved(table):
    while table.outcome == "playing" and not table.judge.is_won:
        table = choose(table, oh.plan(table.now).choice)
    return press(table, "Finish the hand") if table.outcome == "playing" else table


def test_after_a_solve_the_others_try_their_other_defence_once():
    first = solved(DecisionTable.at(WEST_CHOOSES))
    again = press(first, "Try another defence")
    assert (again.now, again.outcome) == (WEST_CHOOSES.position, "playing")
    second = solved(again)
    assert second.outcome == "made"
    assert first.judge.moves[1].before.tricks_won != second.judge.moves[1].before.tricks_won
    assert "Try another defence" not in labels(second)
