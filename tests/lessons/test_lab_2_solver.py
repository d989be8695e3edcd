"""The solver lab: each exercise with right and wrong code, and each number in the prose."""

from itertools import pairwise

import pytest

import ohhell_tutor as oh
from ohhell_tutor._engine.cards import winning_card
from ohhell_tutor._engine.round import playable
from tests.lessons.labs import Lab, series

ENDED = "if not any(state.hands):\n    return state.need == 0\n"
RESULTS = "results = [can_make(play(state, card)) for card in choices(state)]\n"
TEXT_ORDER = "return trick.index(max(trick, key=lambda c: (c[1] == trump, c[1] == trick[0][1], c)))"
FOLLOWING = "[card for card in hand if trick and suit(card) == suit(trick[0])]"


@pytest.fixture(scope="module")
def lab():
    return Lab("lab-2-solver")


def test_untouched_every_exercise_is_not_done_yet(lab):
    assert [scene["status"]["headline"] for scene in lab.untouched] == ["Not done yet."] * 7
    lab.says("seven exercises")


@pytest.mark.parametrize("number", range(1, 8))
def test_the_solution_passes_when_pasted(lab, number):
    assert lab.paste_solution(number)["outcome"] == "made"


@pytest.mark.parametrize(
    ("number", "body"),
    [
        (1, "import numpy\nreturn numpy.int8(our_winner(trick, trump))"),
        (2, f"return set({FOLLOWING} or hand)"),
        (3, ENDED + RESULTS + "return min(results) if state.mover else max(results)"),
        (4, "import numpy\nreturn ~numpy.isin(need, range(left + 1))"),
        (5, "yield from reversed(our_distinct(cards, others))"),
        (7, "import numpy\nreturn numpy.array(our_likeliest_first(winners, losers, wants))"),
    ],
)
def test_another_style_passes_and_serves_the_solver(lab, number, body):
    start = lab.State(lab.deal(3, 4, 1), "S", 1)
    lab.answer(number, "...")
    ours = lab.solve(start, lab.IDEAS)
    assert lab.answer(number, body)["outcome"] == "made"
    assert lab.solve(start, lab.IDEAS) == ours


@pytest.mark.parametrize(
    ("number", "body", "told"),
    [
        (1, TEXT_ORDER, "winner(('KH', 'AH', 'TH'), 'S')\n# gave:  2\n# right: 1"),
        (1, "return trick.index(max(trick, key=rank))", "winner(('5H', 'AD', '2H'), 'S')"),
        (1, "return max(trick, key=rank)", "gave a string, and the answer should be a number"),
        (2, f"return {FOLLOWING}", "('8C',))\n# gave:  []"),
        (2, "return [c for c in hand if c[1] == trick[0][1]] or hand", "IndexError"),
        (3, ENDED + RESULTS + "return any(results)", "# gave:  True\n# right: False"),
        (3, ENDED + RESULTS + "return all(results)", "# gave:  False\n# right: True"),
        (3, ENDED + "return can_make(state)", "kept calling itself"),
        (3, ENDED + RESULTS + "any(results)", "returned nothing"),
        (4, "return need > left", "hopeless(-1, 2)"),
        (4, "return need < 0 or need >= left", "hopeless(2, 2)"),
        (5, "return cards", "# right: ['9H'] in any order"),
        (5, "return [max(cards, key=rank)]", "distinct(('KH', 'JH'), ('QH',))"),
        (6, "return our_layout(hands).strip('/')", "# right: '/0120/120/12'"),
        (7, "return sorted(winners + losers, key=rank)", "('2H', '9H'), True)"),
    ],
)
def test_a_usual_mistake_is_named_and_does_not_spoil_later_steps(lab, number, body, told):
    scene = lab.answer(number, body)
    assert scene["outcome"] == "missed"
    assert told in scene["status"]["text"] + scene["blocks"][0]["text"]
    answers = [lab.solve(lab.State(lab.kings, "S", need), lab.IDEAS)[0] for need in range(4)]
    assert answers == [False, True, False, True]


def test_the_rules_are_the_engines(lab):
    suits = dict(zip("SHDC", oh.Suit, strict=True))
    for (trick, trump), right in lab.ex1.activity.task.cases:
        assert winning_card([*map(oh.Card, trick)], suits.get(trump)).code == trick[right]
    for (hand, trick), right in lab.ex2.activity.task.cases:
        allowed = playable(
            oh.deal(players=3, cards=1, seed=0), tuple(map(oh.Card, hand)), [*map(oh.Card, trick)]
        )
        assert {card.code for card in allowed} == right


def test_no_idea_changes_an_answer(lab):
    for seed in range(24):
        hands = lab.deal(3 + seed % 2, 3, seed)
        for need in range(4):
            state = lab.State(hands, [*"SHDC", None][seed % 5], need)
            assert lab.solve(state, lab.IDEAS)[0] == lab.referee(state)


def test_the_numbers_in_the_prose(lab):
    assert lab.showing("kings = (") == (1, 3)
    assert lab.showing("ideas=[]") == [False, True, False, True]
    assert lab.our_layout(lab.kings) == "/0120/120/12"
    lab.says("one trick or three, but not two", "seats 0, 1, 2 and 0", "four deals of five cards")
    assert [len(hands[0]) for hands in {state.hands for state in lab.problems}] == [5] * 4
    (nodes,) = series(lab.showing("cost = {}")).values()
    lab.says(
        f"cut {nodes[0]:,.0f} nodes to {nodes[-1]:,.0f}, about a tenth", "equals save the most"
    )
    assert round(nodes[0] / nodes[-1]) == 10
    saved = dict(zip(lab.IDEAS, (a - b for a, b in pairwise(nodes)), strict=True))
    assert min(saved.values()) > 0
    assert max(saved, key=saved.get) == "Equals"


def test_forgetting_the_cards_on_the_table_changes_an_answer(lab):
    forgetful = next(source for source in lab.code if "def candidates" in source)
    names = dict(lab.names)
    exec(forgetful.replace(":], trick)", ":], ())"), names)
    exec(next(source for source in lab.code if "def solve" in source), names)
    states = (lab.State(lab.deal(3, 3, seed), "S", need) for seed in range(50) for need in range(3))
    assert any(names["solve"](state, ["Equals"])[0] != lab.referee(state) for state in states)
