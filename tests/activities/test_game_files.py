"""Keeping, downloading and opening a game."""

import base64
import json
from dataclasses import dataclass
from pathlib import Path

import pytest

from ohhell_tutor import OhHellError, Rules
from ohhell_tutor._activities.cells.tables import Game, _kind
from ohhell_tutor._activities.game.page import GamePage
from ohhell_tutor._activities.game.players import read_players
from ohhell_tutor._activities.game.saved import FORMAT, read_game, write_game
from ohhell_tutor._activities.game.table import Seat
from ohhell_tutor._coach.bots import Bot
from ohhell_tutor._engine.cards import codes
from ohhell_tutor._progress.store.kept import Kept
from ohhell_tutor._progress.store.store import Store
from ohhell_tutor._scene.activity import Download
from tests.attempts import store_keeping
from tests.clicking import clicked, effect, press
from tests.games import pages, seated, step

SAMPLE = (Path(__file__).parents[1] / "samples" / "game-1.json").read_text(encoding="utf-8")
WRITTEN = write_game(*read_game(SAMPLE, ""))


def uploaded(page, data):
    sent = [{"name": "mine.json", "base64": base64.b64encode(data).decode()}]
    return clicked(page, "upload", sent)


def changed(**parts):
    return json.dumps(json.loads(SAMPLE) | parts)


def test_format_1_still_deals_the_same_cards_and_never_asks_a_bot(monkeypatch):
    monkeypatch.delattr(Bot, "choose")
    game, players = read_game(SAMPLE, "sample")
    assert [codes(hand) for hand in game.now.hands] == ["4S TD", "QS 3C", "KH 9D 8C"]
    assert (game.totals(), players[game.to_move].name) == ((21, 1, 11), "Zoë")
    assert read_game(write_game(game, players), "again") == (game, players)


@pytest.mark.parametrize("bidding", ["in_turn", "simultaneous"])
@pytest.mark.parametrize("players", [4, ["Ana", "bot", "Ben"]], ids=str)
def test_a_reload_at_any_moment_brings_back_the_same_game(players, bidding):
    played = [
        p for p in pages(seated(players, max_cards=2, forehead=True, bidding=bidding)) if p.kept
    ]
    assert len(played) >= 9
    for page in played:
        back = GamePage.start(store_keeping(page.kept))
        assert back.sitting.table == page.sitting.table
        assert back.sitting.holder == (0 if players == 4 else None)


def test_a_cells_game_gives_way_to_the_one_that_the_browser_kept():
    page = seated()
    assert page.store.kept.for_browser() == []
    page.store.kept.learn([Kept("game/first", SAMPLE, version=1)])
    assert clicked(page, "app/kept").sitting.game == read_game(SAMPLE, "")[0]


OWN_POINTS = {"made": 5, "per_bid": 1.5, "zero": 0, "per_trick_off": -1}
LISTED = {"hand_sizes": [3, 2, 1], "trump": ["hearts", "none"], "hook_from": 2}
ROUNDS = {"shape": "down", "min_cards": 2, "max_cards": 5, "skip_even_rounds": True}
BIDS = {"hook": "overbid", "bidding": "simultaneous", "zero_bonus": "by_cards"}
RELEASED_KINDS = {
    "game-2fa4b83c3cd1": {"players": 4},
    "game-139f76ef0a95": {"seed": 1},
    "game-ec4919871e98": {"level": "expert", "players": 3, "seed": 7},
    "game-cb1be2b55c3e": {"players": ["Ana", "Zoë O'Neil", "expert"], "rules": "kachuful"},
    "game-252b0227a06": {"rules": "classic"},
    "game-20440b7944ad": {"rules": "american"},
    "game-696678524ff5": {"rules": "devils_bridge", "seed": 2},
    "game-a11efac4abd4": {"rules": LISTED | {"scoring": OWN_POINTS}},
    "game-a8e1c5a13575": {"rules": ROUNDS | BIDS | {"trump": "dealer_card"}},
}


@pytest.mark.parametrize(("kind", "options"), RELEASED_KINDS.items())
def test_a_cell_finds_its_game_where_a_release_kept_it(kind, options, monkeypatch):
    store = store_keeping(Kept(f"{kind}/first", SAMPLE, version=1))
    monkeypatch.setattr(Game, "host_store", staticmethod(lambda: store))
    assert Game(**options).activity.sitting.game == read_game(SAMPLE, "")[0]


def test_a_new_field_of_the_players_or_the_rules_leaves_a_cells_key_alone():
    @dataclass(frozen=True)
    class LaterRules(Rules):
        jokers: int = 0

    players = read_players(4, "club")
    later = [Seat(each.name, each.bot, wants_hints=True) for each in players]
    assert RELEASED_KINDS[_kind(later, LaterRules(max_cards=7), None)] == {"players": 4}


def test_a_game_is_written_in_the_newest_format_even_if_the_first_would_do():
    assert (json.loads(SAMPLE)["format"], json.loads(WRITTEN)["format"]) == (1, FORMAT)


def test_a_kept_game_that_will_not_open_can_still_be_downloaded():
    newer = Kept("game/first", changed(format=99), version=1)
    page = GamePage.start(store_keeping(newer))
    assert "newer release" in page.scene()["status"]["text"]
    assert effect(Download, page, "Download this game").text == newer.text
    assert press(page, "Quick game").store.kept.get(newer.key) == newer


def test_a_download_opens_again():
    text = effect(Download, page := step(seated()), "Download this game").text
    assert uploaded(GamePage.start(Store()), text.encode()).sitting.game == page.sitting.game


@pytest.mark.parametrize(
    "data",
    [
        SAMPLE.encode("utf-8-sig"),
        SAMPLE.replace("\n", "\r\n").encode("utf-16"),
        SAMPLE.replace('"', "\u201d").encode("cp1252"),
    ],
    ids=["mark", "utf-16", "curly"],
)
def test_a_file_that_an_editor_has_saved_again_reads_the_same(data):
    assert uploaded(GamePage.start(Store()), data).kept.text == WRITTEN


def test_an_opened_file_is_kept_once_beside_the_game_under_way():
    page = playing = step(seated())
    for _ in range(2):
        page = uploaded(press(page, "New or saved game"), SAMPLE.encode())
    assert sorted(each.text for each in page.store.own("game")) == sorted(
        [playing.kept.text, WRITTEN]
    )


def test_a_file_is_known_again_when_its_game_was_kept_in_an_older_format():
    page = press(GamePage.start(store_keeping(Kept("game/first", SAMPLE))), "New or saved game")
    assert [each.text for each in uploaded(page, WRITTEN.encode()).store.own("game")] == [SAMPLE]


DAMAGE = {
    "empty": ("", "not a saved game"),
    "puzzle": ('trump = "spades"', "not a saved game"),
    "other JSON": ('{"format": 1}', "not a saved game"),
    "deep": ("[" * 100_000, "not a saved game"),
    "cut": (SAMPLE[:60], "cut short or changed at line 4"),
    "newer": (changed(format=4, extra=1), "A newer release.*format 4"),
    "no seed": (SAMPLE.replace('"seed": 2024,', ""), '"seed" is missing'),
    "two seeds": (SAMPLE.replace('"seed"', '"seed": 1, "seed"'), "'seed' is given twice"),
    "other seed": (changed(seed=7), r"Round 1 is damaged\. After 0 cards, \w+ cannot play the ..."),
    "gap": (changed(rounds=[{"bids": [], "played": ""}] * 2), "Round 2 is damaged"),
    "bid": (changed(rounds=[{"bids": [9], "played": ""}]), "Round 1 is damaged.*not 9"),
    "rule": (changed(rules={"hook": "of"}), "Did you mean 'off'"),
    "name": (SAMPLE.replace("Zoë", "\\ud800"), "is not a name"),
    "player": (changed(players=[1, 2, 3]), r"players\[0\]"),
}


@pytest.mark.parametrize(("text", "message"), DAMAGE.values(), ids=DAMAGE)
def test_a_bad_file_is_refused_by_name_and_cause(text, message):
    with pytest.raises(OhHellError, match=rf"^mine\.json: .*{message}"):
        uploaded(GamePage.start(Store()), text.encode())
