import json
from dataclasses import replace

import pytest

import ohhell_tutor as oh
from ohhell_tutor._activities.lesson import question
from ohhell_tutor._activities.lesson.exercise import Exercise, LessonPractice
from ohhell_tutor._activities.lesson.question import OddsExplorer, Quiz
from ohhell_tutor._activities.puzzle import judges
from ohhell_tutor._activities.puzzle.judges import CoachJudge
from ohhell_tutor._activities.puzzle.playlist import InOrder
from ohhell_tutor._activities.puzzle.table import DecisionTable
from ohhell_tutor._progress.course import finished
from ohhell_tutor._progress.record import Record
from ohhell_tutor._progress.store.store import Store
from ohhell_tutor._puzzles.reader import as_puzzles
from ohhell_tutor._puzzles.referee import referee_for
from tests.attempts import given
from tests.clicking import blocks, choose, clicked, labels, press
from tests.training import playing

BID = oh.View.from_hand("AS 9H 2C", players=4, seat=0, turned="7S")
KINGS = oh.Position.from_hands(["KH 2H KD", "5H 4D 8C", "TH 7D AC"], trump="S", bids=[1, 1, 0])
ASKING = Quiz.start("Which wins?", {"Ace": "Aces are high.", "King": "No."}, "Ace")


def sent(activity):
    return json.dumps(activity.scene(), ensure_ascii=False)


def outcomes(exercise):
    return sorted(each.outcome for each in exercise.store.record.attempts if each.kind == "lesson")


def solved(exercise):
    """Play the puzzle on the table to its end."""
    while (solving := exercise.task.table).outcome == "playing":
        exercise = choose(exercise, referee_for(solving.puzzle).right(solving.now)[0])
    return exercise


def asking(*question, **more):
    return DecisionTable(CoachJudge.start(*question, **more))


def slide(exploring, **places):
    return clicked(exploring, "slide", {name: str(at) for name, at in places.items()})


def bars(activity):
    drawn = (each for each in blocks(activity.scene()) if "choices" in each.get("label", ""))
    return [row["label"] for each in drawn for row in each.get("rows", ())]


def rows(activity):
    grid = next(block for block in activity.scene()["blocks"] if block["kind"] == "grid")
    return [[cell["text"] for cell in row] for row in grid["rows"]]


def test_the_coach_is_not_asked_before_the_learner_commits(monkeypatch):
    for module in (judges, question):
        monkeypatch.delattr(module, "advise")
    choosing = asking(KINGS, "Well?", "The secret.")
    exploring = OddsExplorer.start(lambda hand: hand, "", {"hand": {"Kings": KINGS}})
    for scene in (sent(choosing), sent(exploring)):
        assert "KH" in scene
        assert not any(told in scene for told in ("secret", "%", '"mark"', "5H", "AC"))


@pytest.mark.parametrize("view", [BID, KINGS.view(0)])
def test_a_choice_is_accepted_just_when_it_is_as_good_as_the_best(view):
    advice = oh.advise(view)
    assert {each.as_good_as_best for each in advice} == {True, False}
    for each in advice:
        then = choose(asking(view, afterword="The idea."), each.choice)
        assert then.outcome == ("made" if each.as_good_as_best else "missed")
        assert each.reason in then.scene()["status"]["text"]
        assert "The idea." in sent(then)
        assert len(bars(then)) == len(advice)


def test_cards_that_fare_alike_are_both_right():
    view = oh.View.from_hand("5D 4D", players=3, seat=1, trump="C", bids="1 0 0", played="KD")
    for card, other in (("5D", "4♦"), ("4D", "5♦")):
        then = choose(asking(view), card)
        assert then.outcome == "made"
        assert f"The {other} comes out about as well." in sent(then)


def test_a_choice_that_is_not_on_offer_changes_nothing():
    hooked = asking(oh.View.from_hand("AS", players=3, seat=2, trump="S", bids="0 0"))
    assert all(choose(hooked, each) is hooked for each in (1, 2, "AS"))


def test_an_exercise_records_its_first_miss_and_its_finish_once():
    exercise = Exercise.start(ASKING, "mine/ask", Store())
    for label, expected in [
        ("King", ["missed"]),
        ("King", ["missed"]),
        ("Ace", ["made", "missed"]),
    ]:
        exercise = press(exercise, label)
        assert outcomes(exercise) == expected
    assert outcomes(press(exercise, "Ace")) == ["made", "missed"]
    assert outcomes(press(press(Exercise.start(ASKING, "mine/ask", Store()), "Ace"), "King")) == [
        "made"
    ]
    assert outcomes(press(Exercise.start(ASKING, None, Store()), "Ace")) == []


def test_an_exercise_done_before_says_so_and_keeps_its_answer_back():
    fresh = Exercise.start(ASKING, "mine/ask", Store())
    done = press(fresh, "Ace")
    assert "subtitle" not in done.scene()
    assert fresh.scene() == {**ASKING.scene(), "subtitle": "✓ Done before", "answered": True}
    missed = press(Exercise.start(ASKING, "mine/ask", Store()), "King")
    assert Exercise.start(ASKING, "mine/ask", missed.store).scene() == {
        **ASKING.scene(),
        "answered": True,
    }


def test_the_next_learner_starts_afresh():
    done = press(Exercise.start(ASKING, "mine/ask", Store()), "Ace")
    handed = given(done, Record("Ben"))
    assert handed.scene() == {**ASKING.scene(), "answered": False}
    assert list(finished(press(handed, "Ace").store.record)) == ["mine/ask"]


def test_set_puzzles_are_done_when_each_is_solved_and_stay_out_of_the_reviews():
    puzzles = as_puzzles([KINGS, replace(KINGS, bids=(3, 1, 0))])
    exercise = Exercise.start(playing(InOrder(puzzles)), "mine/play", Store())
    for _ in range(2):
        exercise = press(solved(exercise), "Retry")
    assert outcomes(exercise) == ["part"]
    exercise = solved(press(exercise, "Next puzzle"))
    assert (outcomes(exercise), exercise.store.record.goes) == (["made", "part"], 2)


def test_practice_takes_its_themes_in_turn_and_goes_on_when_done():
    themes = ["duck", "under-ruff"]
    task = playing(LessonPractice(tuple(themes), 2, afterword="Well done."), seed=1)
    exercise = Exercise.start(task, "mine/practice", task.store)
    for count, theme in enumerate(themes):
        assert f"{count} of 2 solved" in sent(exercise)
        assert theme in exercise.task.puzzle.themes
        assert not finished(exercise.store.record)
        exercise = solved(exercise)
        assert ("Well done." in sent(exercise)) == bool(count)
        exercise = press(exercise, "One more" if count else "Next puzzle")
    assert exercise.scene()["outcome"] == "playing"
    assert [each.mode for each in exercise.store.record.attempts if each.kind == "puzzle"] == [
        "theme"
    ] * 2


def test_odds_follow_the_sliders():
    def one_card(card, players):
        return oh.View.from_hand(card, players=players, seat=0, turned="7S")

    exploring = OddsExplorer.start(one_card, "", {"card": ["2H", "7S"], "players": range(3, 8)})
    assert labels(exploring) == ["Show the odds"]
    five = slide(exploring, players=2)
    assert len(five.scene()["table"]["seats"]) == 5
    assert bars(five)[0].startswith(f"Bid 0, made {oh.advise(one_card('2H', 5))[0].chance:.0%}")
    assert slide(five, players=99) is five

    clash = slide(five, card=1)
    assert "card='7S', players=5. The 7♠ is the turned card" in clash.scene()["status"]["text"]
    assert clash.scene()["blocks"] == []
    assert "table" not in clash.scene()
    assert slide(clash, card=0).scene() == five.scene()


def test_chances_are_drawn_as_bars_once_asked_for():
    dice = OddsExplorer.start(lambda die: {"A one": 1 / die}, "", {"die": {"Coin": 2, "Huge": 999}})
    assert "A one" not in sent(dice)
    assert rows(slide(dice)) == [["A one", "50%"]]
    assert rows(slide(dice, die=1)) == [["A one", "<1%"]]
