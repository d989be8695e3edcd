"""Every round is kept once, graded while the page is idle, and can be found again."""

import json
from dataclasses import replace

import pytest

import ohhell_tutor as oh
from ohhell_tutor._coach.gaps import graded_round
from ohhell_tutor._pages.router import Router, Setting
from ohhell_tutor._progress import practice
from ohhell_tutor._progress.rating import rating_history, theme_scores
from ohhell_tutor._progress.record import GRADES, Record
from ohhell_tutor._progress.rounds import Played, round_entry, rounds_of, standing_of
from ohhell_tutor._progress.store.record_files import read_record, write_record
from ohhell_tutor._progress.store.store import records_folder, store_of
from ohhell_tutor._session import IDLE, Session
from tests import games
from tests.attempts import store_with
from tests.clicking import blocks, clicked, press
from tests.homework import after
from tests.in_room import Classroom, play_game, play_round
from tests.screens import FROM_HOME, opened, sent

SHORT = {"shape": "down", "max_cards": 2}


def kept(store):
    return list(rounds_of(store.record).by_id.values())


def finished(page):
    return list(games.pages(page))[-1]


def block(scene, label):
    return next(each for each in blocks(scene) if each.get("label") == label)


@pytest.fixture(scope="module")
def wild():
    """The end of a graded game in which the learner bid as high as they could."""
    return games.overbid_game()


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"trump": "dealer_card", "bidding": "simultaneous", "hook": "off"},
        {"trump": ("hearts", None), "forehead": True, "scoring": {"made": 2.5}},
    ],
)
def test_history_gives_back_each_round_as_it_was_played(rules):
    game = finished(games.seated(store=store_of(records_folder()), **SHORT, **rules)).sitting.game
    store_of.cache_clear()
    assert oh.history() == tuple((now, game.seat(0, at)) for at, now in enumerate(game.rounds))
    assert [now.rounds_to_come for now, _ in oh.history()] == [(1,), ()]


def test_history_reads_any_profile_without_choosing_it():
    (store := store_of(records_folder())).choose("Zoë")
    finished(games.seated(store=store, **SHORT))
    store.choose("Ben")
    assert [len(oh.history(name)) for name in (None, "ZOË", "Guest")] == [0, 2, 0]
    assert store.profile.name == "Ben"
    with pytest.raises(oh.OhHellError, match=r"no profile 'Cy' here. Choose Guest, Ben or Zoë"):
        oh.history("Cy")
    with pytest.raises(oh.OhHellError, match="3 is not a name"):
        oh.history(3)


def test_a_game_played_twice_alike_is_kept_once_and_other_play_of_seen_cards_does_not_count():
    store = finished(games.seated(**SHORT)).store
    once = finished(games.seated(store=store, kind=None, **SHORT)).store.record
    assert (len(kept(store)), once.goes) == (2, 0)
    page = games.seated(store=store, kind=None, **SHORT)
    page = clicked(page, "bid", page.sitting.game.now.legal_bids[-1])
    while not page.sitting.game.now.is_over:
        page = clicked(page, replace(games.onward(page), time=5))
    assert [each.counts for each in kept(store)] == [True, True, False]


@pytest.mark.parametrize("label", ["Hint", "Who holds what"])
def test_help_outlasts_a_reload_and_marks_only_its_own_round(label):
    store = press(games.seated(**SHORT), label).store
    finished(games.seated(store=store, **SHORT))
    assert [each.counts for each in kept(store)] == [False, True]
    assert standing_of(games.graded(store)).rounds == 1


@pytest.mark.parametrize(("name", "places"), [("ben", [1, 1]), ("Cy", [])])
def test_on_a_shared_device_only_the_learners_own_seat_is_kept(name, places):
    page = games.seated(["Ana", "Ben", "bot"], store=store_with(Record(name)), **SHORT)
    game = finished(page).sitting.game
    seats = [each.played.seat for each in kept(page.store)]
    assert [game.places(index)[seat] for index, seat in enumerate(seats)] == places


def test_a_table_keeps_each_friends_own_rounds_and_the_room_copies_them(tmp_path):
    classroom = Classroom(tmp_path)
    key, ana, ben = classroom.table("Ana", "Ben")
    ana.store.choose("Ana")
    play_round(ana, ben)
    ana.press("Next round").press("Let a bot play for me")
    play_game(ben)
    assert [each.counts for each in kept(ben.store)] == [True, True]
    assert [each.counts for each in kept(ana.store)] == [True, False]
    (copy,) = Classroom(tmp_path).room.copies.all().values()
    assert copy.record == ana.store.record
    sibling = classroom.device(ana.token, Record("Cy")).go("table", table=key)
    assert ("Game over" in sibling.text, kept(sibling.store)) == (True, [])


def test_a_round_that_ended_while_the_page_was_shut_is_kept_on_return():
    classroom = Classroom()
    key, ana, ben = classroom.table("Ana", "Ben", max_cards="1", bidding="simultaneous", hook="off")
    ana.do("bid", 0).close()
    ben.do("bid", 0)
    assert kept(ana.store) == []
    assert (
        len(kept(classroom.device(ana.token, ana.store.record).go("table", table=key).store)) == 1
    )


def test_a_typed_round_is_kept_once_by_either_door_and_one_from_a_link_is_not():
    app = sent(opened("board", round="new"), "Open", text=FROM_HOME)
    link = app.scene()["address"]
    assert [each.played.seat for each in kept(app.store)] == [0]
    typed = {"hand": "KH 2H KD", "turned": "7S", "players": "3", "seat": "first", "bids": "1 1 0"}
    typed["played"] = FROM_HOME.rpartition(": ")[2]
    for form in (after(app, ("app/go", {"page": "kitchen"})), opened("kitchen")):
        app = press(sent(sent(form, "Clear"), "Ask the coach", **typed), "Review the whole round")
        assert (app.scene()["title"], len(kept(app.store))) == ("The review", 1)
    assert kept(opened(**link).store) == []


def test_idle_steps_grade_as_assess_does_and_never_void_a_click():
    over = finished(games.seated(**SHORT))
    session = Session(over, over.store)
    assert "2 rounds still to grade" in json.dumps(session.scene)
    steps = 1
    while session.answer({"action": "sync", "value": IDLE})["record"]["has_work"]:
        steps += 1
    assert steps > 4
    assert session.turn > 0
    assert "still to grade" not in json.dumps(session.scene)
    for each in kept(over.store):
        assert each.grades.graded == graded_round(each.played.finished, each.played.seat)
    assert session.answer({"turn": 0, "action": "menu"})["scene"]["title"] == "Play a game"


def test_two_tabs_that_grade_one_round_write_the_same_entries(wild):
    rounds = [each.entry for each in kept(wild.store)]
    other = games.graded(store_with(Record("", rounds)))
    assert len(other.merged(wild.store.record).attempts) == len(other.attempts)
    assert len(practice.queued(other)) == other.goes > 0


def test_the_report_adds_up_and_its_turning_points_open_on_the_decision(wild):
    figures = block(scene := wild.scene(), "Where your score came from")["figures"]
    *parts, score = (float(each["text"].replace("\N{MINUS SIGN}", "-")) for each in figures)
    assert sum(parts) == pytest.approx(score) == wild.sitting.game.totals()[0]
    when, choice, _ = block(scene, "Turning points")["rows"][0]
    verdict = clicked(wild, when["action"], when["value"]).scene()["status"]["headline"]
    assert verdict.lower().startswith(f"{choice['text']} was a mistake")


def test_an_export_brings_games_and_grades_and_a_review_has_an_address(wild):
    record, _ = read_record(write_record(wild.store.record).encode(), "export")
    app = opened("games", record)
    assert "Points given up in a round" in json.dumps(app.scene())
    ((game, *_),) = block(app.scene(), "Past games")["rows"]
    app = clicked(app, game["action"], game["value"])
    when, *_ = block(app.scene(), "Turning points")["rows"][0]
    review = clicked(app, when["action"], when["value"])
    assert "was a mistake" in review.scene()["status"]["headline"]
    assert opened(record=record, **review.scene()["address"]).scene() == review.scene()
    assert press(review, "Close the review").scene() == app.scene()
    assert clicked(review, "app/go", {"page": "games"}).scene()["title"] == "Your games"
    assert opened(**when["value"]).scene()["status"]["headline"] == "That is not here."


def test_earlier_games_come_ten_at_a_time(wild):
    played = kept(wild.store)[0].played
    entries = [round_entry(f"game{n}", Played(*played), "solo", n) for n in range(12)]
    app = opened("games", Record("", entries))
    assert len(block(app.scene(), "Past games")["rows"]) == 10
    assert len(block(press(app, "Show earlier games").scene(), "Past games")["rows"]) == 12


@pytest.mark.parametrize(
    "text", ["", "[]", "7", '{"seat": 9}', "[NaN,[4,5,1,[]]]", "[1,[4,5,1,[[1]]]]"]
)
def test_a_damaged_entry_harms_no_page_and_no_other_round(wild, text):
    first, second, *_ = kept(wild.store)
    spoilt = (first.entry, second.grading)
    entries = (
        each._replace(deal=text) if each in spoilt else each for each in wild.store.record.attempts
    )
    (store := store_of(records_folder())).add(*(e for e in entries if e != first.grading))
    assert sum(each.kind == GRADES for each in games.graded(store).attempts) == len(kept(store)) - 1
    with pytest.warns(UserWarning, match="1 round could not be read"):
        assert len(oh.history()) == len(kept(store)) - 1
    app = clicked(Router.start(Setting(store=store)), "app/go", {"page": "games"})
    app = clicked(app, "app/go", {"page": "games", "game": first.entry.subject})
    assert len(block(app.scene(), "Your rounds")["rows"]) == len(kept(store)) - 1


def test_rounds_alone_change_no_rating_streak_review_or_count(wild):
    entries = [each for each in wild.store.record.attempts if each.kind != "puzzle"]
    record = Record("", entries)
    assert (record.goes, practice.reviews(record), practice.streak_of(record).best) == (0, (), 0)
    assert (rating_history(record), theme_scores(record)) == ([], {})
