"""How tables are kept: through restarts and damage, until they are closed and deleted."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from ohhell_tutor._engine.game import GameSoFar
from ohhell_tutor._engine.rules import Rules
from ohhell_tutor._room import tables
from ohhell_tutor._room.tables import read_table, write_table
from tests.in_room import Classroom, first_move, play_game
from tests.room.test_tables import SECRET


def test_a_game_goes_on_after_a_restart_at_any_moment(tmp_path):
    classroom = Classroom(tmp_path)
    key, *devices = classroom.table("Zoë 李", "Ben", **SECRET)
    while not (table := classroom.room.tables.get(key)).game.is_over:
        classroom = Classroom(tmp_path)
        assert (classroom.room.tables.get(key), classroom.complaints) == (table, [])
        device = classroom.device(devices[table.awaited[0]].token).go("table")
        device.press("Zoë 李's table").do(*first_move(device.scene) or ("deal",))
    assert table.rounds_played == 2


@pytest.mark.parametrize("players", [2, 10])
def test_a_table_keeps_its_seats_and_its_rules_of_play(players):
    game = GameSoFar.start(Rules(must_trump=True, trump_lead="broken", lowest_rank=8), players, 1)
    table = tables.RoomTable.open("host", 0.0, "club", game).seating("host", "Zoë")
    assert read_table(write_table(table), "A file").whole == table


@pytest.mark.parametrize(
    ("before", "after", "cause"),
    [
        ('"format": 2', '"format": 9', "newer release"),
        ('"seats"', '"chairs"', '"seats" is missing'),
        ('"is_ready": false', '"is_ready": 0', "true or false"),
        ('"sealed_bid": null', '"sealed_bid": 77', "do not fit"),
        ('"token": "token-of-Ana"', '"token": ""', "do not fit"),
        ('"seed"', '"weed"', '"seed" is missing'),
        ("tutor table", "tutor cable", "no table"),
        ("}", "", "cut short"),
    ],
)
def test_a_damaged_file_is_named_and_left_alone(classroom, tmp_path, before, after, cause):
    key, _ = classroom.table("Ana")
    sound, _ = classroom.table("Ben")
    file = tmp_path / "tables" / f"{key}.json"
    file.write_text(text := file.read_text().replace(before, after, 1))
    again = Classroom(tmp_path)
    (complaint,) = again.complaints
    assert file.name in complaint
    assert cause in complaint
    assert (list(again.room.tables.all()), file.read_text()) == ([sound], text)


def test_play_goes_on_when_the_disk_fails(tmp_path):
    (tmp_path / "tables").write_text("A file, where the folder should be.")
    classroom = Classroom(tmp_path)
    key, ana = classroom.table("Ana")
    play_game(ana)
    (complaint,) = classroom.complaints
    assert "restart would lose" in complaint
    table = classroom.room.tables.get(key)
    assert read_table(write_table(table), "the file").whole == table
    assert table.game.is_over


def test_a_closed_table_lasts_until_each_player_has_deleted_it(classroom, tmp_path):
    key, ana, ben, cy = classroom.table("Ana", "Ben", "Cy")
    assert "Close the table" not in ben.labels
    ana.press("Close the table").press("No, go back")
    assert "table" in ana.scene
    assert ana.press("Close the table").press("Yes, close it").labels == ["Open the table"]
    play_game(ben, cy)
    assert ben.press("Delete this game").press("Yes, delete it").labels == ["Open the table"]
    cy = Classroom(tmp_path).device(cy.token).go("table").press("Ana's table")
    assert cy.scene["title"] == "Game over"
    cy.press("Delete this game").press("Yes, delete it")
    assert list((tmp_path / "tables").iterdir()) == []
    assert cy.go("table", table=key).scene["status"]["headline"] == "There is no such table."


def test_a_game_goes_on_when_its_last_person_has_deleted_it_and_another_returns(classroom):
    _, ana, ben = classroom.table("Ana", "Ben")
    ben.press("Let a bot play for me")
    ana.press("Close the table").press("Yes, close it")
    play_game(ben.press("Take my seat back"))
    assert ben.scene["title"] == "Game over"


def test_closing_a_set_removes_only_the_tables_where_nobody_played(classroom):
    teacher, ana = map(classroom.device, ("teacher", "ana"))
    key = teacher.open_table(copies="3")
    ana.sit(f"{key}-2", "Ana")
    teacher.press("Start every table").press("Close these tables").press("Yes, close it")
    assert (list(classroom.room.tables.all()), teacher.labels) == ([f"{key}-2"], ["Open the table"])
    assert "table" in ana.scene


def test_only_the_tables_in_use_are_limited_and_none_is_cleared_away(classroom, monkeypatch):
    monkeypatch.setattr(tables, "MOST_TABLES", 3)
    monkeypatch.setattr(tables, "MOST_IN_SET", 2)
    finished, ana = classroom.table("Ana")
    play_game(ana)
    old, _ = classroom.table("Cy")
    classroom.room.tables.step(old, lambda table: replace(table, opened=table.opened - 25 * 3600))
    ben = classroom.device("ben")
    ben.open_table(copies="2")
    assert "One person" in ben.go("table", table="all").send("table/open", {})["problem"]["text"]
    ana.open_table()
    assert "A room" in ana.go("table", table="all").send("table/open", {})["problem"]["text"]
    assert {finished, old} < classroom.room.tables.all().keys()


def test_old_games_are_listed_by_the_dozen_and_replayed_only_when_opened(classroom, tmp_path):
    key, ana = classroom.table("Ana")
    play_game(ana)
    table = classroom.room.tables.get(key)
    for number in range(1, 20):
        text = write_table(replace(table, opened=table.opened - number))
        (tmp_path / f"tables/{number}.json").write_text(text.replace("seed", "weed", number // 19))
    later = Classroom(tmp_path)
    ana = later.device(ana.token).go("table")
    assert ana.labels.count("Ana's table") == 12
    assert ana.press("Show earlier tables").labels.count("Ana's table") == 20
    assert later.complaints == []
    assert "damaged" in ana.press("Ana's table").scene["status"]["text"]
    assert ["19.json" in each for each in later.complaints] == [True]
    assert (tmp_path / "tables/19.json").exists()


def test_a_table_from_the_first_format_is_played_on(tmp_path):
    (tmp_path / "tables").mkdir()
    shutil.copy(Path(__file__).parents[1] / "samples/table-1.json", tmp_path / "tables/ab.json")
    classroom = Classroom(tmp_path)
    devices = [classroom.device(f"token-of-{name}").go("table") for name in ("Zoë", "Ben")]
    play_game(*(device.press("Zoë's table") for device in devices))
    assert Classroom(tmp_path).room.tables.get("ab").is_over


def test_a_table_that_is_a_day_old_is_offered_only_to_those_who_look_for_it(classroom):
    ana = classroom.device("ana")
    ana.sit(key := ana.open_table(), "Ana")
    assert "Ana's table" in classroom.device("ben").go("table").labels
    classroom.room.tables.step(key, lambda table: replace(table, opened=table.opened - 25 * 3600))
    assert "Ana's table" not in (cy := classroom.device("cy").go("table")).labels
    assert "I am Ana" in cy.press("Show earlier tables").press("Ana's table").labels
