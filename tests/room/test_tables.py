"""Tables for friends, through each player's own page."""

import json
import random
import secrets

import pytest

from ohhell_tutor._activities.game.players import Player
from ohhell_tutor._activities.game.sitting import Sitting
from ohhell_tutor._activities.game.table import GameTable
from ohhell_tutor._engine.game import GameSoFar
from ohhell_tutor._engine.rules import PRESETS, Rules
from ohhell_tutor._progress import practice
from ohhell_tutor._progress.store.kept import Kept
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
    "ten, by other laws": {
        "players": "10",
        "lowest_rank": "7",
        "must_trump": "True",
        "trump_lead": "broken",
    },
    "no bots": {"players": "3", "forehead": True},
}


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


def test_a_name_is_offered_from_the_profile_and_house_rules_from_the_browser(classroom):
    ana = classroom.device("ana")
    ana.store.choose("Ana")
    ana.store.kept.learn([Kept("rules/first", "hand_sizes=3 3", version=1)])
    ana.go("table").do("table/open", {})
    assert ana.scene["ask"][0]["fields"][0]["value"] == "Ana"
    assert "have 2 rounds, of 3 cards." in ana.text
    assert [each for each in buttons(ana.scene) if each["action"] == "table/start"] == []
