"""Puzzles with the hands hidden, in the trainer and in a class."""

import pytest

from ohhell_tutor import Card
from ohhell_tutor._classroom.assignments import (
    assignment_from_link,
    assignment_link,
    make_assignment,
    pick_puzzles,
)
from ohhell_tutor._pages.teacher.handouts import handout
from ohhell_tutor._progress.practice import streak_of
from ohhell_tutor._progress.rating import START, rating_of
from ohhell_tutor._progress.record import Grade
from ohhell_tutor._puzzles import library
from ohhell_tutor._puzzles.formats.puzzle_links import to_link
from tests.handing_in import hand_in, marked
from tests.hidden import BLIND, LOW_HEART, TWO_TRUMPS, leaks, wrong_in
from tests.homework import after, named, upload
from tests.screens import opened
from tests.training import DAY, Learner

WEEK = make_assignment("Blind", [], [LOW_HEART, TWO_TRUMPS, BLIND])


def at(puzzle):
    return Learner().open(deal=to_link(puzzle))


def record(learner):
    return learner.app.store.record


@pytest.mark.parametrize("listing", library.select(kind="hidden")[::60], ids=lambda each: each.id)
def test_no_other_hand_reaches_the_page_before_the_answer(listing):
    learner = Learner().open(puzzle=listing.id)
    for _ in range(4):
        assert leaks(learner.puzzle, learner.scene) == []
        learner.click("hint")
    assert leaks(learner.puzzle, learner.choose(wrong_in(learner.puzzle)).scene)
    assert leaks(learner.puzzle, learner.press("Retry").scene) == []


def test_the_table_shows_every_trick_so_far():
    (grid,) = (each for each in at(LOW_HEART).scene["blocks"] if each["kind"] == "grid")
    assert grid["head"] == ["", "West", "East", "You"]
    assert len(grid["rows"]) == 6
    led, won, _ = grid["rows"][0][1:]
    assert (led["means"], won["means"]) == ("Trick 1, West: 8♠, led", "Trick 1, East: J♦, won")
    assert not any("action" in cell for row in grid["rows"] for cell in row)


def test_a_wrong_choice_turns_up_one_layout_and_both_choices_can_be_played_out():
    learner = at(LOW_HEART).choose(Card("TH"))
    assert learner.scene["status"]["headline"] == "Not the 10♥."
    assert "the 10♥ too often takes an extra trick" in learner.text
    assert "one layout of many" in learner.text
    for card, first in (("4♥", "You lead the 4♥."), ("10♥", "You lead the 10♥.")):
        assert learner.press(f"Play out the {card}").scene["status"]["text"] == first
        while learner.button("Whole trick"):
            learner.press("Whole trick")
        assert "You bid 4 and took" in learner.scene["status"]["text"]
        assert "83%" in learner.text
    assert [each.outcome for each in record(learner).attempts] == ["missed"]


def test_the_solution_counts_as_shown():
    learner = at(TWO_TRUMPS).press("Solution")
    assert learner.scene["status"]["text"] == "You bid 2."
    assert [each.outcome for each in record(learner).attempts] == ["shown"]


def test_the_home_page_leads_to_them_and_they_have_a_rating_of_their_own():
    learner = Learner().open("home").press("Hidden-hand puzzle").solve()
    assert rating_of(record(learner)) == START
    assert rating_of(record(learner), "hidden-rated").value > START.value
    assert learner.press("Next puzzle").puzzle.view
    assert learner.reloaded().puzzle == learner.puzzle
    assert learner.press("Face up").puzzle.view is None
    assert "Your hidden-hand rating" in learner.open("progress").figures


def test_they_have_their_own_daily_puzzle_and_streak():
    learner = Learner().open(kind="hidden").press("Daily")
    assert learner.puzzle.view
    assert learner.puzzle == Learner().open(mode="daily", kind="hidden").puzzle
    assert "✓ Solved" in learner.solve().scene["subtitle"]
    learner.press("Streak").solve().press("Next puzzle").solve()
    assert (
        streak_of(record(learner), "hidden-streak").length,
        streak_of(record(learner)).length,
    ) == (2, 0)


@pytest.mark.parametrize("address", [{"puzzle": BLIND.id}, {"deal": to_link(LOW_HEART)}])
def test_a_miss_comes_back_for_review(address):
    learner = Learner().open(**address).miss()
    missed, learner.time = learner.puzzle, learner.time + DAY
    assert learner.open(mode="review").puzzle == missed


def test_a_theme_can_be_practised():
    puzzle = Learner().open(mode="theme").press("Wait for it").puzzle
    assert puzzle.view
    assert "wait-for-it" in puzzle.themes


def test_a_twin_is_offered_after_a_go():
    id = next(each.id for each in library.select(kind="hidden") if library.twin_of(each.id))
    learner, label = Learner().open(puzzle=id), "Try the same hand after other bids"
    assert learner.button(label) is None
    assert learner.solve().press(label).puzzle.id == library.twin_of(id)


def test_the_analysis_board_opens_the_layout_face_up():
    learner = at(LOW_HEART).solve().press("Analyse it")
    assert learner.scene["address"]["page"] == "board"
    assert leaks(LOW_HEART, learner.scene)


def test_an_open_hand_answer_that_is_worse_at_a_real_table_says_so_once_solved():
    learner = Learner().open(puzzle="b48e04ac8532")
    assert "At a real table" not in learner.text
    assert "With them hidden, the 6♦ makes the bid about" in learner.solve().text


def test_an_assignment_keeps_the_hands_hidden_on_screen_and_on_paper():
    assert assignment_from_link(assignment_link(WEEK)) == WEEK
    app = after(opened("assignment", assignment=assignment_link(WEEK)), named("Ana"), "Puzzle 1")
    assert leaks(LOW_HEART, app.scene()) == []
    assert after(app, ("play", "4H")).scene()["outcome"] == "made"
    sheet, key = (
        handout(make_assignment("One", [], [LOW_HEART]), kind).text.translate(
            {9825: "♥", 9826: "♦"}
        )
        for kind in ("worksheet", "key")
    )
    assert leaks(LOW_HEART, sheet) == []
    assert "J♦" in sheet
    assert "Right: 4♥." in key


def test_a_teacher_can_pick_a_mix():
    assert [bool(puzzle.view) for puzzle in pick_puzzles(["hidden"], "easy", 4, seed=0)] == [
        True
    ] * 4


def test_the_report_marks_them_by_the_figures_and_projects_a_mistake_unanswered():
    files = (
        hand_in("Ana", "made TH", "made 4H", assignment=WEEK),
        hand_in("Ben", "made 2", assignment=WEEK, puzzle=1),
    )
    (report,) = marked(*files)
    assert [row.grades[:2] for row in report.rows] == [
        (Grade.RETRIED, Grade.UNTRIED),
        (Grade.UNTRIED, Grade.FIRST_TRY),
    ]
    app = after(opened("report"), ("upload", upload(files[0].decode())[1]), "Mistakes and themes")
    scene = (app := after(app, ("report/project", 1))).scene()
    assert "press “Show me”" in scene["status"]["text"]
    assert "10♥" in after(app, "Show me").scene()["status"]["text"]
    assert after(app, "Hint", "Show me").scene()["outcome"] == "missed"
    assert scene["status"]["headline"] == "What is wrong with the 10♥?"
    assert leaks(LOW_HEART, scene) == []
