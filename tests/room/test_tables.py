"""Tables for friends, through each player's own page."""

import json
import random
import secrets
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from ohhell_tutor._activities.game.players import Player
from ohhell_tutor._activities.game.sitting import Sitting
from ohhell_tutor._activities.game.table import GameTable
from ohhell_tutor._engine.game import GameSoFar
from ohhell_tutor._engine.rules import PRESETS, Rules
from ohhell_tutor._progress import practice
from ohhell_tutor._progress.store.kept import Kept
from ohhell_tutor._room import tables
from ohhell_tutor._room.tables import read_table, write_table
from ohhell_tutor._session import IDLE
from tests.clicking import buttons
from tests.games import graded
from tests.in_room import LINK, Classroom, cards_in, first_move, may_know, play_game, play_round

SECRET = {"bidding": "simultaneous", "hook": "off"}
VARIANTS = {
    **{name: {"preset": name} for name in PRESETS},
    "forehead": {"forehead": True},
    "secret bids": SECRET,
    "both, with seven": {**SECRET, "forehead": True, "players": "7"},
    "no bots": {"players": "3", "forehead": True},
}


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr(secrets, "randbits", random.Random(1).getrandbits)


@pytest.fixture
def classroom(tmp_path):
    return Classroom(tmp_path)


def blocks(device, kind):
    return [block for block in device.scene["blocks"] if block["kind"] == kind]


def badges(device):
    return {s["name"]: s["badge"] for s in device.scene["table"]["seats"] if "badge" in s}


def sealed(scene):
    return [seat["name"] for seat in scene["table"]["seats"] if seat.get("has_sealed")]


@pytest.mark.parametrize("variant", VARIANTS)
def test_no_frame_of_a_whole_game_holds_a_hidden_card_the_seed_or_a_token(classroom, variant):
    key, *devices = classroom.table("Ana", "Ben", "Cy", **VARIANTS[variant])
    onlooker = classroom.device("teacher").go("table", table=key)
    steps = 0
    while True:
        table = classroom.room.tables.get(key)
        for place, device in enumerate(devices):
            known = may_know(table.game, place)
            assert cards_in(device.frames) <= known
            if table.game.now.is_bidding:  # The search does find what may be seen.
                assert cards_in(device.scene) == known
            text = json.dumps(device.frames)
            assert str(table.game.seed) not in text
            assert "token-of" not in text
            device.frames.clear()
        if table.game.is_over:
            break
        device, steps = devices[table.awaited[-1]], steps + 1
        device.do(*first_move(device.scene) or ("deal",))
    assert steps > 6
    assert cards_in(onlooker.frames) == set()
    assert {device.scene["title"] for device in devices} == {"Game over"}


def test_the_variants_reach_the_table(classroom):
    key, ana, _ = classroom.table("Ana", "Ben", max_cards="1", **VARIANTS["both, with seven"])
    rules, table = classroom.room.tables.get(key).game.rules, ana.scene["table"]
    assert (rules.bidding, rules.forehead) == ("simultaneous", True)
    hidden = [seat["name"] for seat in table["seats"] if seat["hand"] == [{"code": None}]]
    assert (len(table["seats"]), hidden) == (7, ["Ana"])


def test_secret_bids_come_in_any_order_and_tell_nothing_until_all_are_in(monkeypatch):
    def seen_by_ana(bid):
        monkeypatch.setattr(secrets, "randbits", random.Random(2).getrandbits)
        _, ana, ben, cy = Classroom().table("Ana", "Ben", "Cy", **SECRET)
        cy.do("bid", bid)
        assert first_move(cy.scene) is None
        assert cy.scene["status"]["headline"] == "Waiting for Ana and Ben."
        assert (sealed(ana.scene), badges(ana)) == (["Cy"], {})
        frames = json.dumps(ana.frames)
        ana.do("bid", 1)
        ben.do("bid", 1)
        bids = {seat["name"]: seat["bid"] for seat in ana.scene["table"]["seats"]}
        assert (bids["Ana"], bids["Ben"], bids["Cy"]) == (1, 1, bid)
        return frames

    assert seen_by_ana(0) == seen_by_ana(2)


def test_a_secret_bid_shows_on_the_plate_of_one_who_is_away_and_on_a_shared_device(classroom):
    _, ana, ben = classroom.table("Ana", "Ben", **SECRET)
    ben.do("bid", 1).close()
    assert (sealed(ana.scene), badges(ana)) == (["Ben"], {"Ben": "away"})
    assert sealed(ana.do("bid", 0).scene) == []

    game = GameSoFar.start(Rules(bidding="simultaneous", hook="off"), 3, seed=1)
    shared = Sitting(GameTable.on_one_device(game.after(0), [Player(name) for name in "ABC"]))
    assert sealed(shared.scene()) == ["ABC"[game.to_move]]


def test_a_review_has_its_own_address_so_back_leads_to_the_table(classroom):
    key, ana = classroom.table("Ana")
    play_round(ana)
    table = ana.scene["address"]
    review = ana.press("Review this round").scene["address"]
    assert review == {**table, "review": "1"}
    assert ana.do("app/open", table).scene["title"] == "Round 1 of 2: 2 cards"
    assert ana.do("app/open", review).scene["title"] == "The review"
    assert ana.go("table", table=key, review="2").scene["address"] == table
    assert "table" not in classroom.device("ben").do("app/open", review).scene


def test_a_review_stays_still_while_the_table_goes_on_and_goes_with_its_seat(classroom):
    key, ana, ben = classroom.table("Ana", "Ben")
    play_round(ana, ben)
    ben.press("Next round").press("Review this round").frames.clear()
    play_round(ana.press("Next round"))
    assert (ben.scene["title"], "lead_up" in json.dumps(ben.frames)) == ("The review", False)
    classroom.device("new").go("table", table=key).press("I am Ben")
    ana.press("Give Ben the seat")
    assert "table" not in ben.scene


def test_the_friends_tab_leads_back_to_a_game_only_while_it_lasts(classroom):
    key, ana = classroom.table("Ana")
    assert ana.go("home").go("table").scene["address"]["table"] == key
    play_game(ana)
    assert ana.go("table").scene["title"] == "Play with friends"
    assert ana.press("Ana's table").scene["title"] == "Game over"


@pytest.mark.parametrize("players", "34567")
def test_a_sealed_bid_stands_when_a_bot_takes_the_seat(classroom, players):
    key, ana, ben = classroom.table("Ana", "Ben", max_cards="7", players=players, **SECRET)
    ben.do("bid", 7).press("Let a bot play for me")
    ana.do("bid", 0)
    game = classroom.room.tables.get(key).game
    assert (game.now.bids[game.seat(1, 0)], game.to_move) == (7, 0)


def test_the_invitation_holds_the_code_and_its_qr_code_is_whole(classroom):
    ana = classroom.device("ana")
    key = ana.open_table()
    (link,), (qr,) = blocks(ana, "link"), blocks(ana, "qr")
    assert link["url"] == f"{LINK}?page=table&table={key}"
    assert {len(row) for row in qr["rows"]} == {len(qr["rows"])}
    assert qr["rows"][0].startswith("11111110")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        (" ", "Type the name"),
        *((name, "confuse") for name in ("you", "bot 1", "Free", "A♠")),
        ("ANA", "Add an initial"),
        ("x" * 25, "too long"),
    ],
)
def test_a_name_that_will_not_do_is_kept_in_the_form(classroom, name, cause):
    ana = classroom.device("ana")
    ana.sit(key := ana.open_table(), "Ana")
    (field,) = classroom.device("ben").sit(key, name).scene["ask"][0]["fields"]
    assert cause in field["error"]
    assert field["value"] == name


def test_a_seat_is_its_devices_alone(classroom):
    key, ana, ben = classroom.table("Ana", "Ben")
    before, shown = classroom.room.tables.get(key), ben.scene["table"]
    ben.close()
    thief = classroom.device("thief").sit(key, "Ben")
    for click in (("bid", 0), ("table/unseat", 1), ("table/return",), ("table/ask_to_close",)):
        thief.do(*click).do("table/close")
    assert classroom.room.tables.get(key) is before
    assert cards_in(thief.frames) == set()
    assert badges(ana) == {"Ben": "away"}
    assert classroom.device(ben.token).go("table", table=key).scene["table"] == shown
    assert badges(ana) == {}


def test_a_move_out_of_turn_or_against_the_rules_changes_nothing(classroom):
    key, *devices = classroom.table("Ana", "Ben")
    table = classroom.room.tables.get(key)
    (mover,) = table.awaited
    devices[1 - mover].do("bid", 0).do("deal")
    assert devices[mover].send("bid", 9)["problem"]["kind"] == "refused"
    assert classroom.room.tables.get(key) is table


def test_a_bot_stands_in_until_the_seat_is_taken_back(classroom):
    key, ana, ben, cy = classroom.table("Ana", "Ben", "Cy")
    assert "Let a bot play for Cy" not in ben.labels
    cy.close()
    assert "Let a bot play for Cy" not in ben.labels  # It is for the host to say.
    ana.press("Let a bot play for Cy")
    assert badges(ben) == {"Cy": "bot"}
    play_round(ana, ben)
    cy = classroom.device(cy.token).go("table", table=key).press("Take my seat back")
    assert graded(cy.store).goes == 0  # The bot's mistakes are not Cy's.
    assert "A bot played for you" in cy.press("Review this round").text
    assert "A bot played for you" not in ben.press("Review this round").text
    for device in (cy, ben):
        device.press("Close the review")
    ana.close()
    ben.press("Let a bot play for Ana").press("Let a bot play for me")
    assert "Let a bot play for me" not in cy.labels
    play_game(cy)
    assert ben.scene["title"] == "Game over"


def test_hints_need_everyone(classroom):
    key, *devices = classroom.table("Ana", "Ben")
    mover = devices[classroom.room.tables.get(key).awaited[0]]
    for device in devices:
        assert "Hint" not in mover.labels
        assert mover.do("hint").scene["status"]["tone"] == "plain"
        device.press("Allow hints")
    assert mover.press("Hint").scene["status"]["tone"] == "hint"
    devices[0].press("Allow hints")
    assert mover.scene["status"]["tone"] == "plain"


def test_each_has_their_own_review_and_their_own_mistakes(classroom):
    key, ana, ben = classroom.table("Ana", "Ben", max_cards="4")
    while ana.scene["outcome"] == "playing":
        for device in (ana, ben):
            if move := first_move(device.scene):
                bids = [each["bid"] for each in device.scene["table"]["bids"] if each["enabled"]]
                device.do(*("bid", bids[-1]) if bids and device is ben else move)
    whose = ben.press("Review this round").scene["blocks"][-1]["buttons"]
    assert [each["label"] for each in whose if each["pressed"]] == ["Ben"]
    assert ana.do("review", [0, 1]).scene["title"] != "The review"
    while ben.send("sync", IDLE)["record"]["has_work"]:
        pass
    missed = [each for each in ben.store.record.attempts if each.kind == "puzzle"]
    assert missed[0].choices[0] in "34"  # The wild bid.
    assert not {each.subject for each in missed} & {a.subject for a in graded(ana.store).attempts}
    assert len(practice.queued(ben.store.record)) == len(missed)
    assert any(frame.get("changes") for frame in ben.frames)  # His browser was told.
    ana.press("Next round")
    assert ben.scene["ask"][0]["text"] == "The table is waiting for you."
    reloaded = classroom.device(ben.token, ben.store.record).go("table", table=key)
    assert graded(reloaded.store) == ben.store.record


def test_anothers_move_does_not_void_a_click_but_a_new_round_does(classroom):
    key, ana, ben = classroom.table("Ana", "Ben", **SECRET)
    turn = ana.session.turn
    ben.do("bid", 0)
    assert ana.session.turn > turn
    ana.send("bid", 1, turn)
    assert not classroom.room.tables.get(key).game.now.is_bidding
    play_round(ana, ben)
    turn = ana.press("Next round").session.turn
    ben.press("Next round")
    ana.send("bid", 1, turn)
    assert classroom.room.tables.get(key).awaited == (0, 1)


def test_a_rivals_cards_are_played_one_by_one(classroom):
    key, *devices = classroom.table("Ana", "Ben", players="5")
    mover = devices[classroom.room.tables.get(key).awaited[0]]
    (other,) = set(devices) - {mover}
    for device in (mover, other):
        device.do(*first_move(device.scene))
    moments = [*mover.scene["lead_up"], mover.scene["table"]]
    made = [sum(s["bid"] is not None for s in m["seats"]) + len(m["trick"]) for m in moments]
    assert len(made) > 1
    assert made == list(range(made[0], made[0] + len(made)))


def test_a_new_game_starts_when_everyone_wants_one(classroom):
    key, ana, ben = classroom.table("Ana", "Ben")
    play_game(ana, ben)
    assert ana.press("Play again").scene["title"] == "A table for friends"
    assert ben.scene["ask"][0]["text"] == "Waiting to play again: Ana."
    ben.press("Play again")
    assert ana.scene["title"] == ben.scene["title"] == "Round 1 of 2: 2 cards"
    old, new = (classroom.room.tables.get(each) for each in (key, ben.scene["address"]["table"]))
    assert (new.game.rules, new.level, new.owners) == (old.game.rules, old.level, old.owners)
    assert new.game.seed != old.game.seed


def test_playing_again_leaves_the_finished_game_to_those_who_have_gone(classroom, tmp_path):
    key, *devices = classroom.table("Ana", "Ben", "Cy")
    play_game(*devices)
    ana, ben, cy = devices
    pad = blocks(ana, "grid")
    ana.close(), ben.close()
    play_game(cy.press("Play again").press("Start the game"))
    assert cy.press("Play again").scene["title"] == "Round 1 of 2: 2 cards"
    later = Classroom(tmp_path)
    assert later.device(cy.token).go("table").labels.count("Cy's table") == 2
    ana = later.device(ana.token).go("table").press("Ana's table")
    assert (ana.scene["address"]["table"], blocks(ana, "grid")) == (key, pad)
    assert ana.press("Review this round").scene["title"] == "The review"


def test_a_new_game_does_not_wait_for_the_one_who_opened_it_and_left(classroom):
    _, ana, ben, cy = classroom.table("Ana", "Ben", "Cy")
    play_game(ana, ben, cy)
    ana.press("Play again")
    assert "Start the game" not in ben.press("Play again").labels
    ana.press("Leave my seat").close()
    assert ben.press("Start the game").scene["title"] == "Round 1 of 2: 2 cards"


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


def test_a_game_goes_on_after_a_restart_at_any_moment(tmp_path):
    classroom = Classroom(tmp_path)
    key, *devices = classroom.table("Zoë 李", "Ben", **SECRET)
    while not (table := classroom.room.tables.get(key)).game.is_over:
        classroom = Classroom(tmp_path)
        assert (classroom.room.tables.get(key), classroom.complaints) == (table, [])
        device = classroom.device(devices[table.awaited[0]].token).go("table")
        device.press("Zoë 李's table").do(*first_move(device.scene) or ("deal",))
    assert table.rounds_played == 2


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


def test_a_name_is_offered_from_the_profile_and_house_rules_from_the_browser(classroom):
    ana = classroom.device("ana")
    ana.store.choose("Ana")
    ana.store.kept.learn([Kept("rules/first", "hand_sizes=3 3", version=1)])
    ana.go("table").do("table/open", {})
    assert ana.scene["ask"][0]["fields"][0]["value"] == "Ana"
    assert "Cards in each round: 3 3." in ana.text
    assert [each for each in buttons(ana.scene) if each["action"] == "table/start"] == []


def test_a_table_that_is_a_day_old_is_offered_only_to_those_who_look_for_it(classroom):
    ana = classroom.device("ana")
    ana.sit(key := ana.open_table(), "Ana")
    assert "Ana's table" in classroom.device("ben").go("table").labels
    classroom.room.tables.step(key, lambda table: replace(table, opened=table.opened - 25 * 3600))
    assert "Ana's table" not in (cy := classroom.device("cy").go("table")).labels
    assert "I am Ana" in cy.press("Show earlier tables").press("Ana's table").labels
