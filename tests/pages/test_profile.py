from dataclasses import replace
from itertools import pairwise

import pytest

from ohhell_tutor._engine.position import moments_up_to
from ohhell_tutor._pages.profile import ProfilePage
from ohhell_tutor._pages.router import PAGES, Page, Router, Setting
from ohhell_tutor._progress.practice import due as due_reviews
from ohhell_tutor._progress.record import Record
from ohhell_tutor._puzzles.formats.puzzle_links import from_link
from ohhell_tutor._puzzles.referee import choices_between
from ohhell_tutor._scene.activity import Download
from tests import games
from tests.attempts import Exercise, record_of, store_with
from tests.clicking import effect, press
from tests.homework import after, upload


@pytest.mark.parametrize(
    ("typed", "error"),
    [(" \u200b", "Type a name"), ("a" * 61, "up to 60"), ("ANA ", "Ana is"), ("guest", "Guest is")],
)
def test_a_name_that_will_not_do_stays_in_its_field(typed, error):
    store = store_with(Record("Ana"))
    (field,) = after(ProfilePage(store), named(typed)).scene()["blocks"][1]["fields"]
    assert (field["value"], error in field["error"], store.profiles()) == (typed, True, ("", "Ana"))


def named(name, **more):
    return "name", {"name": name, **more}


def page_of(record):
    return ProfilePage(store_with(record))


def file_of(record):
    return upload(effect(Download, page_of(record), "Download my progress").text)


@pytest.mark.parametrize(("playing", "bring", "numbers"), [("", 1, [1]), ("", 0, []), ("B", 1, [])])
def test_only_a_guests_progress_can_be_brought_along(playing, bring, numbers):
    page = after(page_of(record_of([1], playing)), named(" 李 ", bring=bool(bring)))
    assert page.store.record == record_of(numbers, "李")


def test_a_downloaded_file_opens_in_its_own_profile():
    record = record_of([1], "Zoë/B")
    file = effect(Download, page_of(record), "Download my progress")
    assert file.name == "oh-hell-progress-Zoë-B.jsonl"
    assert after(page_of(record_of([2], "Ben")), file_of(record)).store.record == record
    joined = after(page_of(record_of([2], "zoë/b")), file_of(record))
    assert joined.store.record == record_of([1, 2], "zoë/b")


def test_another_computers_guest_is_asked_for_a_name():
    page = page_of(record_of([2]))
    asking = after(page, file_of(record_of([1])))
    assert page.store.record == record_of([2])
    assert after(asking, named("Eve")).store.record == record_of([1], "Eve")
    page.store.choose("")
    assert page.store.record == record_of([2])


def test_a_refused_file_takes_the_last_success_off_the_screen():
    page = after(page_of(Record()), file_of(record_of([1], "Eve")), upload("no progress"))
    assert page.scene()["status"]["headline"] == "That file did not open."


def test_a_profile_is_renamed_but_not_to_anothers_name():
    page = after(page_of(record_of([2], "Ben")), named("Anna"), "Rename", named("ben"))
    assert "Ben is here already" in str(page.scene())
    assert after(page, named("Ana")).store.profiles() == ("", "Ana", "Ben")


def test_a_profile_is_deleted_only_after_a_question():
    page = after(page_of(record_of([1], "Ana")), ("sure/yes", None), "Delete", "No, keep it")
    assert page.store.record == record_of([1], "Ana")
    assert after(page, "Delete", "Yes, delete it").store.profiles() == ("",)


def test_pages_share_the_record_and_start_afresh_for_another_learner():
    app = Router.start(Setting(), {**PAGES, "drill": Page("Drill", lambda at: Exercise(at.store))})
    app = press(press(press(app, "Drill"), "Answer"), "Guest")
    assert "with 1 attempt " in app.scene()["goal"]
    app = after(app, named("Ana"))
    assert "drill" not in app.started
    assert press(press(app, "Drill"), "Ana").store.record == Record("Ana")


@pytest.mark.parametrize(
    ("players", "profile", "places"),
    [(3, "", [0]), (["Ana", "Ben", "beginner"], "ben", [1]), (["A", "B", "beginner"], "", [])],
)
def test_a_clear_mistake_in_a_game_comes_back_with_the_hands_hidden(players, profile, places):
    *_, last = games.pages(games.seated(players, 3, store_with(Record(profile)), max_cards=4))
    game, record = last.sitting.game, games.graded(last.store)
    assert len(last.sitting.own) == (1 if players == 3 else 2)
    faced = {
        replace(now, totals=None, rounds_to_come=()).view(now.to_move): (
            place,
            choices_between(now, then)[0],
        )
        for index, done in enumerate(game.rounds)
        for now, then in pairwise(moments_up_to(done))
        for place in range(3)
        if now.to_move == game.seat(place, index)
    }
    due = [from_link(review.deal) for review in due_reviews(record, 0)]
    assert {faced[puzzle.view][0] for puzzle in due} == set(places)
    for puzzle in due:
        assert puzzle.chances[faced[puzzle.view][1]] <= max(puzzle.chances.values()) - 0.1
