import itertools
import re

import pytest

import ohhell_tutor as oh
from ohhell_tutor._activities.lesson.exercise import KINDS
from ohhell_tutor._progress.course import finished
from ohhell_tutor._progress.store.store import Store, records_folder, store_of
from ohhell_tutor.widgets import Choice, Game, Odds, PuzzleTable, Question
from tests.lessons.running import run_cell
from tests.manual_pages import blocks, page, rows

ANSWERS = {"Ace": "Aces are high.", "King": "One card beats it."}
DEAL = oh.Position.from_hands(["AH 2H", "KH QH", "4C 3C"], trump="S", bids=[1, 0, 0])
GUIDE = page("writing-lessons.md")


def test_the_widgets_of_a_page_all_save_to_whoever_is_playing():
    question = Question("Which wins?", ANSWERS, right="Ace", name="mine/ask")
    table = PuzzleTable(DEAL, target=1, name="mine/spoil")
    assert table.scene["title"] == "Break West's bid of 0"
    store_of(records_folder()).choose("Ana")
    question.press("answer", 0)
    table.press("play", "2H")
    saved = Store(records_folder()).record
    assert (saved.profile, set(finished(saved))) == ("Ana", {"mine/ask", "mine/spoil"})
    assert "Done before" in PuzzleTable(DEAL, target=1, name="mine/spoil").scene["subtitle"]


def test_a_lessons_round_has_no_menu_and_keeps_nothing():
    game = Game(cards=2, seed=1)
    game.press("bid", next(bid["bid"] for bid in game.scene["table"]["bids"] if bid["enabled"]))
    assert game.activity.kind is None
    assert "menu" not in str(game.scene)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Choice(DEAL, name="duck"), "'duck' cannot name an exercise"),
        (lambda: Choice(DEAL, name="mine/"), "cannot name"),
        (lambda: Choice(DEAL, name="mine/a\nb"), "cannot name"),
        (lambda: Choice(DEAL, name=5), "cannot name"),
        (lambda: Choice("AH 2H"), "not a position or a view"),
        (lambda: Choice(DEAL.view(1)), "the turn of seat 0"),
        (lambda: Question("?", ANSWERS, right="Ace", table="AH"), "must be a position or a view"),
        (lambda: PuzzleTable(DEAL, target=0), "Name another player"),
        (lambda: PuzzleTable(DEAL, count=2), "needs a theme"),
        (lambda: PuzzleTable(DEAL, theme="duck"), "chooses its own puzzles"),
        (lambda: PuzzleTable(theme="goose"), "no theme called 'goose'"),
        (lambda: PuzzleTable(theme=[]), "at least one theme"),
        (lambda: PuzzleTable(theme="duck", level="tough"), "a level"),
        (lambda: PuzzleTable(theme="duck", count=0), "1 or more"),
        (lambda: PuzzleTable(theme="duck", count=10**6), "Lower the count"),
        (lambda: Odds(DEAL, n=[1]), "not a function"),
        (lambda: Odds(lambda: DEAL), "at least one slider"),
        (lambda: Odds(lambda n: DEAL, n=[]), "'n' has no values"),
        (lambda: Odds(lambda n: DEAL, n=itertools.count()), "too many values"),
        (lambda: Odds(lambda n: DEAL, n="2H"), "needs a list of values"),
        (lambda: Odds(lambda n: DEAL, m=[1]), "m=1. TypeError"),
        (lambda: Odds(lambda n: {"A": 1 / n}, n=[0]), "n=0. ZeroDivisionError"),
        (lambda: Odds(lambda n: None, n=[0]), "It gave None"),
        (lambda: Odds(lambda n: {"A": n}, n=[40]), "from 0 to 1"),
        (lambda: Odds(lambda n: {"A": n}, n=[float("nan")]), "from 0 to 1"),
    ],
)
def test_an_authors_mistake_is_named(make, message):
    with pytest.raises(oh.OhHellError, match=message):
        make()


def test_the_guides_examples_run_and_show_each_widget_that_it_lists():
    names = {}
    shown = [run_cell(code, names) for code in blocks(GUIDE, "python")]
    widgets = [widget for widget in shown if widget is not None]
    listed = set(re.findall(r"^## (\w+)$", GUIDE, re.MULTILINE))
    assert {type(widget).__name__ for widget in widgets} == listed
    assert not any("no solution" in str(widget.scene) for widget in widgets)
    assert names["deal"].view(2) == names["view"]


def test_the_guide_lists_every_kind_of_drill():
    listed = [oh.widgets.Drill(kind).activity.task.kind for kind, _ in rows(GUIDE, "Drill")]
    assert listed == list(KINDS)
