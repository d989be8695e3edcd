"""The panel beside every table: one main action, the move list, the picture, and who holds what."""

from functools import cache

import pytest

import ohhell_tutor as oh
from ohhell_tutor._activities.board.board_screens import Board
from ohhell_tutor._activities.puzzle.table import DecisionTable
from ohhell_tutor._activities.review import RoundReview
from ohhell_tutor._engine.position import after_plays
from ohhell_tutor._puzzles import library
from ohhell_tutor._puzzles.formats.puzzle_links import to_link
from ohhell_tutor._puzzles.puzzle import make_puzzle
from ohhell_tutor._scene.scene import Click
from tests import screens
from tests.clicking import blocks, buttons, choose, clicked, hand, labels, press
from tests.games import seated
from tests.hidden import BLIND, wrong_in
from tests.training import Learner

WHO = "Who holds what"
DEAL = oh.Position.from_hands(["8H 2C", "9H 3C", "AS QD"], trump="S", bids=[0, 0, 1])
RUFFED = after_plays(DEAL, ["8H", "9H", "AS", "QD", "2C", "3C"])
HANDS = ["5S 3H 7D 4D 7C", "KH QH 5H 3D QC", "KS QS 9S TD 4C", "JS 3S 2H 5D 5C"]
BARE_QUEEN = make_puzzle(oh.Position.from_hands(HANDS, trump="D", bids=[1, 1, 1, 1]))


def drawn(scene, label):
    found = (each for each in blocks(scene) if each["kind"] == "drawing")
    return [row for each in found if each["label"] == label for row in each["rows"]]


def partings(activity):
    rows = drawn(activity.scene(), "Where the lines part")
    return [Click(row["action"], row["value"]) for row in rows]


def listed(activity):
    rows = activity.scene()["line"]["moves"]["rows"]
    return [cell for row in rows for cell in row if "tags" in cell]


def trick(activity):
    return [play["code"] for play in activity.scene()["table"]["trick"]]


@pytest.mark.parametrize("page", ["puzzles", "game", "board", "kitchen", "vote", "challenge"])
def test_a_table_has_at_most_one_main_action(page):
    scenes = [app.scene() for _, app in screens.STATES[page]()]
    panels = [{**scene, "nav": []} for scene in scenes if "table" in scene]
    assert max(sum(each.get("primary", 0) for each in buttons(panel)) for panel in panels) == 1


def test_the_list_of_a_line_that_starts_within_a_trick():
    table = DecisionTable.at(make_puzzle(after_plays(DEAL, ["8H", "9H"])))
    table = press(choose(table, "AS"), "Show me")
    first, second = table.scene()["line"]["moves"]["rows"]
    assert [cell["text"] for cell in first] == ["Trick 1", "8♥", "9♥", "A♠"]
    assert [cell["tags"] for cell in first[1:]] == [["led"], [], ["won", "current"]]
    assert (first[3]["mark"], [cell.get("action") for cell in first]) == ("bad", [None] * 4)
    assert [cell["value"] for cell in second[1:]] == [3, 4, 2]
    assert trick(clicked(table, "jump", 3)) == ["QD", "2C"]
    for nonsense in (None, "2", -1, 5, True, 2.0):
        assert clicked(table, "jump", nonsense) is table


def test_every_bid_and_card_of_a_list_leads_to_itself():
    solution = press(DecisionTable.at(library.find(screens.FORKED)), "Solution")
    board = press(Board.start(), "Follow best play from here")
    for screen in (solution, board, RoundReview.start(RUFFED, 2, ("West", "East", "You"))):
        cells = [cell for cell in listed(screen) if "action" in cell]
        assert len(cells) >= 9
        for cell in cells:
            then = listed(clicked(screen, cell["action"], cell["value"]))
            assert [each["means"] for each in then if "current" in each["tags"]] == [cell["means"]]


def test_the_reviews_list_has_the_grades():
    review = RoundReview.start(RUFFED, 2, ("West", "East", "You"))
    _, ruff, forced = review.scene()["line"]["moves"]["rows"]
    assert (ruff[3]["mark"], ruff[4]["text"], forced[4]["text"]) == ("bad", "Mistake", "")
    assert (
        clicked(review, "jump", ruff[3]["value"]).scene() == press(review, "Next mistake").scene()
    )


@cache
def mistakes():
    """Wrong choices, each with the picture of its verdict."""
    puzzles = [BARE_QUEEN, *(library.find(each.id) for each in library.ladder()[::5])]
    found = []
    for puzzle in puzzles:
        now = puzzle.position
        wrong = [each for each in now.legal_bids or now.legal_cards if each not in puzzle.right]
        picture = oh.explain(now, wrong[0], names=puzzle.names, target=puzzle.target).picture
        found.append((puzzle, wrong[0], picture))
    return found


@pytest.mark.parametrize("start", [DecisionTable.at, Board.start], ids=["puzzle", "board"])
def test_a_parting_opens_its_line_at_that_trick_and_one_press_swaps(start):
    pairs = [each for each in mistakes() if len(each[2].partings) == 2]
    assert len(pairs) >= 10
    for puzzle, wrong, picture in pairs:
        screen = choose(start(puzzle), wrong)
        for number in (0, 1, 0, 1):
            screen = clicked(screen, partings(screen)[number])
            assert trick(screen) == [card.code for _, card in picture.partings[number].trick]
            rows = drawn(screen.scene(), "Where the lines part")
            assert [row["current"] for row in rows] == [number == 0, number == 1]
        assert trick(clicked(press(screen, "Step back"), partings(screen)[1])) == trick(screen)


def test_opening_the_right_line_after_a_miss_is_opening_the_solution():
    learner = Learner().open(deal=to_link(BARE_QUEEN)).choose(oh.Card("5S"))
    by_card = {each.value["choice"]: each.value for each in partings(learner.app)}
    for card, outcomes in (("5S", ["missed"]), *[("7C", ["missed", "shown"])] * 2):
        learner.click("parting", by_card[card])
        assert [each.outcome for each in learner.app.store.record.attempts] == outcomes


def test_a_card_is_struck_out_only_on_the_line_that_throws_it():
    def struck(table):
        return [play["code"] for play in table.scene()["table"]["trick"] if "struck" in play]

    missed = choose(DecisionTable.at(BARE_QUEEN), "5S")
    lines = {each.value["choice"]: clicked(missed, each) for each in partings(missed)}
    assert all("QC" in trick(line) for line in lines.values())
    assert (struck(lines["5S"]), struck(lines["7C"])) == (["QC"], [])


def test_after_a_right_card_the_rest_of_the_right_line_is_not_shown():
    table = choose(DecisionTable.at(BARE_QUEEN), "7C")
    assert not table.judge.is_won
    (wrong,) = partings(table)
    assert oh.Card(wrong.value["choice"]) not in BARE_QUEEN.right
    assert not any("standing" in card for card in hand(table))
    why = press(table, "Why the 7♣")
    assert ["standing" in card for card in hand(why)] == [True] * 5
    assert why.aside.moments[-1] == table.now


def test_the_first_hint_marks_the_hand_and_points_at_nothing():
    for puzzle in (BARE_QUEEN, BLIND):
        hinted = press(DecisionTable.at(puzzle), "Hint")
        assert all("standing" in card and "mark" not in card for card in hand(hinted))
        assert not hinted.scene()["table"]["arrows"]
        assert not any(each["kind"] == "drawing" for each in blocks(hinted.scene()))


def test_who_holds_what_is_a_hint_before_the_choice_and_free_after_it():
    asked = Learner().open(puzzle=BLIND.id).press(WHO)
    assert len(drawn(asked.scene, WHO)) == 3
    assert [each.outcome for each in asked.app.store.record.attempts] == ["hinted"]
    later = Learner().open(puzzle=BLIND.id).choose(wrong_in(BLIND)).press(WHO)
    assert drawn(later.scene, WHO) == drawn(asked.scene, WHO)
    assert [each.outcome for each in later.app.store.record.attempts] == ["missed"]
    assert Learner().open(mode="streak", kind="hidden").button(WHO) is None
    assert WHO not in labels(DecisionTable.at(BARE_QUEEN))


def test_who_holds_what_in_a_game_a_review_and_on_the_advice_page():
    game = press(seated(3, shape="down", max_cards=2), WHO)
    review = press(RoundReview.start(RUFFED, 2, ("West", "East", "You")), "Next mistake")
    advice = screens.sent(screens.opened("kitchen"), "Ask the coach")
    shown = (game, press(review, WHO), press(advice, WHO))
    assert [len(drawn(each.scene(), WHO)) for each in shown] == [2, 2, 3]
    assert not drawn(choose(game, game.sitting.game.now.legal_bids[0]).scene(), WHO)


def test_at_a_friends_table_it_waits_until_all_allow_hints():
    classroom = screens.Classroom()
    ana, ben = map(classroom.device, ("ana", "ben"))
    key = ana.open_table()
    ana.sit(key, "Ana"), ben.sit(key, "Ben").press("Allow hints"), ana.press("Start the game")
    assert not any(drawn(each.do("holdings").app.scene(), WHO) for each in (ana, ben))
    ana.press("Allow hints")
    assert any(drawn(each.do("holdings").app.scene(), WHO) for each in (ana, ben))
