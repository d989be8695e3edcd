"""What a host does: giving seats back, and running a set of tables with the same deals."""

import json

from tests.in_room import Classroom, cards_in, play_game, play_round
from tests.room.test_tables import blocks


def test_a_host_gives_a_seat_back_and_asking_alone_shows_nothing(classroom):
    earlier, ana, ben = classroom.table("Ana", "Ben")
    play_game(ana, ben)
    ana.press("Play again"), ben.press("Play again")
    key, hand = ben.scene["address"]["table"], cards_in(ben.scene)
    ben.close()
    new, other = (classroom.device(name).go("table").press("Ana's table") for name in "NO")
    for device in (new, other):
        device.frames.clear()
        device.press("I am Ben")
    real, false = ana.scene["ask"]
    assert real["label"][-5:-1] == blocks(new, "paragraph")[0]["heading"][-4:]
    for claim in (real, false):
        other.do("room/give_seat", claim["buttons"][0]["value"])
    assert cards_in([new.frames, other.frames]) == set()

    ana.press("Refuse")
    assert "did not give you Ben's seat" in other.text
    other.press("I am Ben")
    stale = ana.scene["ask"][1]["buttons"][0]["value"]
    ana.do("room/give_seat", real["buttons"][0]["value"]).do("room/give_seat", stale)
    assert (cards_in(new.scene), cards_in(other.frames)) == (hand, set())
    assert "asks for" not in ana.text
    assert "table" not in classroom.device(ben.token).go("table", table=key).scene
    play_game(ana, new)
    assert new.go("table", table=earlier).scene["title"] == "Game over"


def test_the_teachers_link_gives_back_every_seat_and_the_hosts_place(classroom, tmp_path):
    key, *_ = classroom.table("Ana", "Ben")
    moved = Classroom(tmp_path)
    ana, ben, teacher = (moved.device(name).go("table") for name in ("a", "b", "teacher"))
    ana.press("Ana's table").press("I am Ana")
    teacher.press("Give Ana the seat")
    ben.press("Ana's table").press("I am Ben")
    ana.press("Give Ben the seat")
    assert Classroom(tmp_path).room.tables.get(key).owners == {"a": 0, "b": 1}


def test_a_host_cannot_take_a_seat_by_asking_nor_give_one_at_anothers_table(classroom):
    ana, ben, new = map(classroom.device, ("ana", "ben", "new"))
    own, key = ben.open_table(), ana.open_table()
    ben.sit(own, "Ben").sit(key, "Ben")
    ana.press("Start the game").do("table/ask", 0)
    assert not classroom.room.claims.all()
    new.go("table", table=key).press("I am Ben")
    assert "open in another browser now" in ana.text
    ana.press("Give Ben the seat")
    assert [[*classroom.room.tables.get(each).owners] for each in (key, own)] == [["new"], ["ben"]]


def test_a_latecomer_takes_no_score_off_the_projector(classroom, tmp_path):
    teacher, ana, ben, cy = map(classroom.device, ("teacher", "ana", "ben", "cy"))
    key = teacher.open_table(copies="3")
    ana.sit(f"{key}-1", "Ana"), ben.sit(f"{key}-2", "Ben")
    teacher.press("Start every table")
    play_game(ana)
    assert "wait for a round to end at Table 2." in teacher.text
    play_game(ben)
    (grid,) = blocks(teacher, "grid")
    cy.sit(f"{key}-3", "Cy")
    assert blocks(teacher, "grid") == blocks(teacher.press("Start every table"), "grid") == [grid]
    assert "Seat by seat" not in cy.text
    play_round(cy)
    (later,) = blocks(Classroom(tmp_path).device("teacher").go("table", table=key), "grid")
    assert later["rows"][:2] == grid["rows"]
    assert later["rows"][2][0] == {"text": "Table 3", "note": "after 1 round"}


def test_a_host_reads_the_scores_or_plays_the_deals_but_not_in_that_order(classroom):
    host, ana, teacher, cy = map(classroom.device, ("host", "ana", "teacher", "cy"))
    key = host.open_table(copies="3")
    ana.sit(f"{key}-1", "Ana"), teacher.sit(f"{key}-2", "Mo")
    host.press("Start every table")
    play_round(ana)
    for device in (host, teacher, cy):
        device.go("table", table=f"{key}-1")
    assert ["Score pad" in each.text for each in (host, teacher, cy)] == [True, False, False]
    assert blocks(host, "grid")[0]["foot"] == blocks(ana, "grid")[-1]["foot"]
    assert "too late to sit" in host.sit(f"{key}-3", "Jo").scene["goal"]
    assert classroom.room.tables.get(f"{key}-3").owners == {}


def test_the_same_deals_are_compared_seat_by_seat_and_never_early(classroom):
    teacher, ana, ben = map(classroom.device, ("teacher", "ana", "ben"))
    key = teacher.open_table(copies="3")
    ana.sit(f"{key}-1", "Ana")
    assert "another table" in ana.sit(f"{key}-2", "Ana").text
    ana.go("table", table=f"{key}-1")
    ben.sit(f"{key}-2", "Ben").do("table/start")
    assert "table" not in ben.scene  # The first to sit cannot shut the rest out.
    teacher.press("Start every table")
    assert cards_in(ana.scene) == cards_in(ben.scene) != set()
    play_game(ana)
    assert "Play again" not in ana.labels
    assert not blocks(classroom.device("cy").go("table", table=key), "grid")
    assert not blocks(teacher, "grid")  # It is on the projector, and Ben has yet to play.
    assert not blocks(ben.go("table", table=key), "grid")
    play_round(ben.go("table", table=f"{key}-2"))
    one, two = (classroom.room.tables.get(f"{key}-{number}").game for number in (1, 2))

    def compared(device):
        (grid,) = (each for each in blocks(device, "grid") if "Seat by seat" in each["label"])
        return [tuple(int(cell["text"]) for cell in row[1:]) for row in grid["rows"]]

    assert compared(teacher) == compared(ben) == [one.totals(1), two.totals()]
    assert compared(ana) == [one.totals(), two.totals()]
    assert one.totals() != one.totals(1)
    assert '"mark"' not in json.dumps(blocks(ana, "grid")[1])  # Ben is a round behind.
