"""At every step of a solution and of best play, the card that is named is the card played."""

import random
import re

import pytest

import ohhell_tutor as oh
from ohhell_tutor._activities.board.board_screens import Board
from ohhell_tutor._activities.puzzle.table import DecisionTable
from ohhell_tutor._engine.round import tricks_of, winning_play
from ohhell_tutor._pages.teacher.handouts import _solution
from ohhell_tutor._puzzles import library
from ohhell_tutor._puzzles.puzzle import make_puzzle
from ohhell_tutor._puzzles.referee import choices_between
from tests.clicking import choose, labels, press
from tests.coach.explained import CARD
from tests.deals import random_deal, random_position

REPORTED = ["882cf9d1fb13", "aad636a2de50", "5998aa5a734a"]


def seeded_puzzles():
    """Cards that make a bid, cards that break one, and bids."""
    for seed in range(60):
        now = random_position(seed, 3 + seed % 2, 4)
        yield make_puzzle(now, target=(now.to_move + 1) % now.players if seed % 2 else None)
    yield from (make_puzzle(random_deal(seed, 3, 4)) for seed in range(10))


POOLS = {
    "reported": lambda: map(library.find, REPORTED),
    "ladder": lambda: (library.find(each.id) for each in library.ladder()),
    "hard": lambda: (library.find(each.id) for each in library.select(level="hard")[::8]),
    "seeded": lambda: (puzzle for puzzle in seeded_puzzles() if puzzle.right),
}


def answer_at(plan, now):
    """The card that the words of this moment's case name, if they name one."""
    for case, branch in zip(plan.strategy.cases, plan.branches, strict=True):
        if case.card and any(turn.position == now for turn in case.turns):
            return re.findall(CARD, branch.text)[-1]
    return None


def check_reason(reason, before, end):
    """What a reason says of the play to come must happen between these two moments."""
    tricks = tricks_of(end)[len(before.plays) // before.players :]
    winners = {str(winning_play(trick, end.trump).card) for trick in tricks}
    leads = {str(trick[0].card) for trick in tricks}
    own_line = re.split(r"\b(?:If|After|Play the \S+ instead|Whatever|Unless|Otherwise)\b", reason)[
        0
    ]
    assert set(re.findall(rf"(?:[Tt]hen|[Yy]ou) leads? the ({CARD})", own_line)) <= leads, reason
    if hopes := re.search(r"aim to win with ([^.]*)", own_line, re.I):
        assert set(re.findall(CARD, hopes[1])) <= winners, reason


def check_solution(table):
    """Step to the end. Give the number of cards that a case named beforehand."""
    named, learner = 0, table.puzzle.learner
    while "Next card" in labels(table):
        was, table = table.replay, press(table, "Next card")
        now, shown = was.moments[was.step], table.replay
        if now.to_move != learner:
            continue
        (choice,) = choices_between(now, shown.moments[shown.step])
        if was.plan and (answer := answer_at(was.plan, now)):
            assert answer == str(choice), table.puzzle.id
            named += 1
        if shown.reason != was.reason:
            check_turn(shown, now)
    return named


def check_turn(solution, before):
    assert re.findall(rf"{CARD}|\d+", solution.reason)[0] == str(
        choices_between(before, solution.moments[-1])[0]
    )
    check_reason(solution.reason, before, solution.moments[-1])
    cases = [branch.text for branch in solution.plan.branches] if solution.plan else None
    for sentence in re.findall(r"(?:If|Whatever) [^.]*\.", solution.reason) if cases else ():
        assert sentence in cases


@pytest.mark.parametrize("pool", POOLS)
def test_the_solution_plays_the_card_that_it_names(pool):
    named = 0
    for puzzle in POOLS[pool]():
        table = press(DecisionTable.at(puzzle), "Solution")
        if puzzle.target is None or not puzzle.position.is_bidding:
            check_turn(table.replay, puzzle.position)
        named += check_solution(table)
    assert named > 2


@pytest.mark.parametrize("pool", ["reported", "seeded"])
def test_so_it_does_after_any_case_and_after_any_mistake(pool):
    for puzzle in POOLS[pool]():
        start, now = DecisionTable.at(puzzle), puzzle.position
        table = press(start, "Solution")
        for branch in table.replay.plan.branches if table.replay.plan else ():
            check_solution(press(table, branch.text))
        for wrong in sorted(set(now.legal_bids or now.legal_cards) - set(puzzle.right))[-2:]:
            table = press(choose(start, wrong), "Solution")
            cases = (
                [branch.text for branch in table.replay.plan.branches] if table.replay.plan else []
            )
            assert set(re.findall(r"If [^.]*\.", table.replay.first.verdict.remedy)) <= set(cases)
            check_solution(table)


@pytest.mark.parametrize("id", REPORTED)
def test_the_answer_key_and_a_printed_plan_have_the_solutions_cases_and_line(id):
    puzzle = library.find(id)
    key, solution = _solution(puzzle), press(DecisionTable.at(puzzle), "Solution").replay
    cases = [branch.text for branch in solution.plan.branches]
    assert [text for level, text in key.cases if not level] == cases
    assert key.tricks == tricks_of(solution.moments[-1])[-len(key.tricks) :]
    plan, turn = oh.plan(puzzle.position, target=puzzle.target, names=puzzle.names), 0
    for step, now in enumerate(solution.moments[:-1]):
        if now.to_move == puzzle.learner:
            plan = plan.after(choices_between(solution.moments[turn + 1], now)) if step else plan
            assert plan.choice == choices_between(now, solution.moments[-1])[0]
            turn = step


@pytest.mark.parametrize("id", REPORTED)
def test_a_solution_opened_part_way_goes_on_with_the_same_plan(id):
    puzzle = library.find(id)
    start = DecisionTable.at(puzzle)
    plan, table = press(start, "Solution").replay.plan, choose(start, puzzle.right[0])
    opened = press(table, "Solution").replay.moments
    assert answer_at(plan, table.now) == str(choices_between(*opened[:2])[0])


def marks(board):
    table = board.scene()["table"]
    cards = {oh.Card(c["code"]): c.get("mark") for seat in table["seats"] for c in seat["hand"]}
    return cards | {each["bid"]: each.get("mark") for each in table["bids"]}


def check_best_play(board):
    """Give the number of choices at which one was marked right and another wrong."""
    label, forks = "Follow best play from here", 0
    while label in labels(board):
        before, marked = board.study.now, marks(board)
        board, label = press(board, label), "Next card"
        study, text = board.study, board.scene()["status"]["text"]
        (choice,) = choices_between(before, study.now)
        assert marked[choice] == "good" or "good" not in marked.values()
        forks += {"good", "bad"} <= set(marked.values())
        cards = [each for each in study.verdict.line[1:] if isinstance(each, oh.Card)]
        ahead = [play.card for play in study.line[-1].plays[len(study.now.plays) :]]
        assert (cards == ahead) != ("That is a defence." in text)
        if study.worked and study.aim_at(before).target is None:
            assert cards == ahead
            check_reason(text, before, study.line[-1])
    assert board.study.now.is_over
    return forks


def test_best_play_never_plays_a_card_that_the_board_marks_wrong():
    hands = ["AS 9H 4D 3C", "KS QH 8D 2D", "7S 2H JD KC", "5S 10H AD 6C"]
    start = Board.start(oh.Position.from_hands(hands, trump="S", bids=[1, 1, 1, 0]))
    boards = [choose(start, card) for card in start.study.now.legal_cards]
    boards += [Board.start(random_position(seed, 3, 4)) for seed in range(12)]
    boards += [choose(Board.start(random_deal(seed, 3, 3)), 1) for seed in range(5)]
    chosen = random.Random(1).sample([*library.ladder(), *library.select(level="hard")], 8)
    puzzles = [library.find(each.id) for each in chosen]
    boards += [choose(Board.start(puzzle), puzzle.right[0]) for puzzle in puzzles]
    assert sum(map(check_best_play, boards)) > 30
