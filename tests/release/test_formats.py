"""What users stored with a release opens whole in every later one.

docs/architecture.md lists the formats. Each format's own tests try its mistakes and its limits.
"""

import json
import re
import shutil
from dataclasses import astuple

import pytest

import ohhell_tutor as oh
from ohhell_tutor._activities.game.saved import house_rules, read_game
from ohhell_tutor._classroom.assignments import assignment_from_link, read_assignment
from ohhell_tutor._classroom.class_list import read_markbook
from ohhell_tutor._classroom.marks import reports_of
from ohhell_tutor._classroom.results import Pile, read_results
from ohhell_tutor._pages.challenge.deals import from_link as challenge_from_link
from ohhell_tutor._pages.challenge.deals import replayed
from ohhell_tutor._pages.pad.evening import read_evening
from ohhell_tutor._pages.router import Router, Setting
from ohhell_tutor._pages.teacher.assignment_form import read_draft
from ohhell_tutor._progress.course import background_of
from ohhell_tutor._progress.practice import begun_plan
from ohhell_tutor._progress.rounds import rounds_of, standing_of
from ohhell_tutor._progress.store.kept import Kept, read_kept
from ohhell_tutor._progress.store.record_files import read_record
from ohhell_tutor._progress.store.store import Store, records_folder, store_of
from ohhell_tutor._puzzles.formats.puzzle_links import from_link
from ohhell_tutor._puzzles.referee import referee_for
from ohhell_tutor._room.copies import Held, read_held
from ohhell_tutor._room.room import read_settings
from ohhell_tutor._room.tables import read_table
from tests.clicking import clicked
from tests.hidden import wrong_in
from tests.in_room import Classroom
from tests.manual_pages import page, rows
from tests.release.interface import PACKAGE, PINNED, SAMPLES

FORMATS = [
    (source, int(version), samples.split(", "))
    for _, version, source, samples in rows(page("architecture.md"), "Stored formats")
]
VERSION = re.compile(
    r"(?:^(?:(?:FOLDER_|LINK_)?FORMAT|VERSION) = "
    r'|JsonFormat\(\s*"[^"]*",\s*|indexedDB\.open\(\w+, )(\d+)',
    re.MULTILINE,
)


def text(name):
    return (SAMPLES / name).read_text("utf-8")


def record():
    return read_record((SAMPLES / "record-1.jsonl").read_bytes(), "sample")[0]


def assignment():
    return read_assignment(text("assignment-1.toml"))


def puzzle_file(name):
    queen, bid, ending = oh.load_puzzles(SAMPLES / name)
    assert (queen.id, bid.id, ending.id) == ("drop-the-queen", "c3470c42ffd1", "c28fafac0445")
    assert (queen.title, queen.rating, queen.names) == ("Zoë's queen", 900, ("Ana", "Ben", "Zoë"))


def hidden_puzzle_file(name):
    bid, lead = oh.load_puzzles(SAMPLES / name)
    assert (bid.id, bid.title, bid.right) == ("ca29e0743593", "Two trumps", (2,))
    assert (lead.id, lead.right, lead.chances[oh.Card("2S")]) == (
        "8163e3e323ae",
        (oh.Card("4H"),),
        0.09,
    )


def puzzle_file_with_ideas(name):
    puzzles = oh.load_puzzles(SAMPLES / name)
    bid, keeps, swing = (referee_for(p).judge(p.position, wrong_in(p)) for p in puzzles)
    assert bid.reason.startswith("Two bids claim nothing, so expect spare tricks.")
    assert "should win later anyway" in keeps.reason
    assert (len(swing.picture.bars), len(swing.picture.split)) == (2, 2)


def puzzle_file_with_motives(name):
    puzzles = oh.load_puzzles(SAMPLES / name)
    assert [each.position.totals for each in puzzles] == [None, (68, 42, 68, 51)]
    spoil, race = (referee_for(p).judge(p.position, wrong_in(p)).reason for p in puzzles)
    assert "give West a trick too many" in spoil
    assert "keep North short" in race


def puzzle_links(name):
    opened = [from_link(link).position for link in text(name).split()]
    assert opened == [each.position for each in oh.load_puzzles(SAMPLES / "format-1.toml")]


def progress_file(name):
    opened, damage = read_record((SAMPLES / name).read_bytes(), name)
    assert (opened.profile, damage) == ("Zoë", "")
    assert [each.outcome for each in opened.attempts] == ["missed", "hinted", "made", "made"]


def with_rounds(opened):
    hinted, clean = rounds_of(opened).by_id.values()
    assert (hinted.counts, clean.counts, opened.goes) == (False, True, 4)
    finished, seat, names, number = clean.played
    assert (names[seat], number, finished.cards, finished.rules.hook) == ("You", 2, 3, "off")
    assert finished.totals[seat] == hinted.played.finished.scores[hinted.played.seat]
    assert clean.grades.graded.gaps[0].kind == "overbid"
    assert standing_of(opened).losses == (clean.grades.graded.loss(),)


def with_today(name):
    opened, damage = read_record((SAMPLES / name).read_bytes(), name)
    assert (background_of(opened), damage) == ((True, 5, True), "")
    plan = begun_plan(opened, opened.attempts[-1].time)
    assert (plan.leak, plan.tally) == ("overbid", "1 of 6 done")
    assert plan.tasks[0] == ("review", "0016c26bdd9a", True)
    assert plan.tasks[-1] == ("lesson", "04-counting-your-tricks", False)


def folder(name):
    store = Store(shutil.copytree(SAMPLES / name, records_folder()))
    assert (store.profiles(), store.warning()) == (("", "Zoë"), "")
    assert store.record.attempts == record().attempts


def saved_game(name):
    game, players = read_game(text(name), name)
    assert [player.name for player in players] == ["Zoë", "West", "East"]
    assert game.totals() == (21, 1, 11)
    assert [card.code for card in game.now.hands[2]] == ["KH", "9D", "8C"]  # Dealt from the seed.


def game_with_house_rules(name):
    game, _ = read_game(text(name), name)
    assert (game.schedule, game.now.trump, game.rules.score(0, 1, 2)) == ((2, 3), None, -0.5)


def game_of_nine(name):
    game, players = read_game(text(name), name)
    assert (len(players), game.schedule, game.index) == (9, (2, 3, 2), 1)
    assert (game.rules.must_trump, game.rules.trump_lead) == (True, "broken")
    assert (len(game.rules.deck), game.rules.score(2, 1, 2)) == (32, -2)
    assert len(game.now.plays) == 11


def with_rules_of_play(puzzles):
    forced, locked = (each.position for each in puzzles)
    assert (forced.legal_cards, locked.legal_cards) == ((oh.Card("5S"),), (oh.Card("9H"),))
    assert (locked.players, locked.rules.lowest_rank, locked.rules.score(0, 0, 2)) == (2, 9, 12)


def in_browser(name):
    """A dashboard that has heard what a database holds. `tests/browser` runs the real upgrade."""
    stores = json.loads(text(name))["stores"]
    kept, records = stores["kept"], stores["records"]
    store_of.cache_clear()
    store = store_of(records_folder())
    store.kept.learn(
        Kept(f"{key}/first", held, version=1) if isinstance(held, str) else read_kept(held)
        for key, held in kept.items()
        if key
    )
    store.meet(records)
    store.resume(records["playing"])
    store.profile.take({key: records[key] for key in store.meet(records)})
    return Router.start(Setting(store=store))


def kept_rules(name):
    ((*_, rules, _),) = house_rules(in_browser(name).store)
    assert (rules.hand_sizes, rules.trump) == ((3, 3, 2), ("hearts", None))
    assert rules.score(1, 0, 3) == -0.5


def assignment_file(name):
    opened = read_assignment(text(name))
    assert (opened.id, opened.lessons) == ("b3a7e5259086", ("01-tricks",))
    assert [puzzle.id for puzzle in opened.puzzles] == ["ad5586cb9be7", "147c9750c4c4"]


def assignment_link(name):
    assert assignment_from_link(text(name)) == assignment()


def results_file(name):
    opened = read_results(text(name))
    assert (opened.name, opened.assignment) == ("Zoë 李", assignment())
    assert [each.outcome for each in opened.attempts] == ["missed", "hinted", "made"]


def markbook(name):
    book = read_markbook(text(name), name)
    (report,), _ = reports_of(Pile(book.hand_ins()))
    assert [(row.name, row.sources) for row in report.rows] == [("Zoë", ("1.json", "2.json"))]
    assert [each.name for each in report.learners if each.is_left_out] == ["Stray"]
    assert list(book.erased.values()) == [("5f0c1e7a9b3d2c48",)]


def table(name):
    opened = read_table(text(name), name).whole
    assert [seat.name for seat in opened.seats] == ["Zoë", "Ben", "Cy", "Bot 4"]
    assert (opened.place_of("token-of-Ben"), opened.awaited, opened.game.index) == (1, (1,), 1)
    assert (opened.seats[0].sealed_bid, opened.seats[2].has_stand_in) == (1, True)


def closed_table(name):
    listing = read_table(text(name), name)
    assert (listing.is_closed, listing.is_late, listing.sequel) == (True, False, "5e9be1000001")
    assert listing.owners == {"token-of-Ben": 1}
    assert listing.progress == listing.whole.progress == (2, 2)


def room_folder(name):
    opened = Classroom(shutil.copytree(SAMPLES / name, records_folder().with_name("room")))
    tables, hand_ins = opened.room.tables, opened.room.results.pile().hand_ins
    assert (opened.complaints, len(tables.in_set("a8e12866"))) == ([], 2)
    assert tables.get("93036427").rounds_played == 1
    work = {each.results.name: [go.outcome for go in each.results.attempts] for each in hand_ins}
    assert work == {"Zoë 李": ["made"], "Ben": ["missed"]}


def room_settings(name):
    assert read_settings(text(name), name) == assignment()


def held_attempts(name):
    assert read_held(text(name), name) == Held(record(), 1798700000.5, "given")


def draft(name):
    opened = read_draft(text(name))
    assert (opened.title, opened.lessons) == ("Week 1", ("01-tricks",))
    assert [puzzle.id for puzzle in opened.puzzles] == ["ad5586cb9be7"]


def browser(name):
    app = in_browser(name)
    assert (app.store.profiles(), app.store.warning()) == (("", "Zoë"), "")
    assert app.store.record.attempts == record().attempts

    def page(name, **keys):
        return clicked(app, "app/go", {"page": name, **keys}).started[name]

    assert page("game").sitting.game == read_game(text("game-1.json"), name)[0]
    assert page("teacher", step="choose").choosing.draft == read_draft(text("draft-1.json"))
    assert page("binder").form["repository"] == "https://github.com/OWNER/NAME"
    cell = oh.widgets.Game(players=["Ana", "Ben", "Zoë"], rules="kachuful", seed=7)
    assert cell.activity.sitting.game.now.bids == (0, 0), "The same cell must find its game."


def browser_with_versions(name):
    browser(name)
    (house,) = house_rules(store := in_browser(name).store)
    assert (house.name, [player.name for player in house.players]) == ("Gran's", ["Ana", "", "Ben"])
    assert store.kept.get("game/000000000002").text == ""


def challenge_link(name):
    sent = challenge_from_link(text(name))
    ((who, choices),) = map(astuple, sent.friends)
    ends = map(replayed, sent.deals, choices)
    assert (who, [end.scores[n % 4] for n, end in enumerate(ends)]) == ("Zoë", [0, 0, 12, 11, 13])


def kept_challenge(name):
    address = {"challenge": challenge_from_link(text("challenge-link-1.txt")).link()}
    scene = clicked(in_browser(name), "app/go", address).scene()
    (grid,) = (each for each in scene["blocks"] if each["kind"] == "grid")
    assert (scene["subtitle"], grid["head"][-1]) == ("Deal 2 of 5: 4 cards", "Zoë")
    assert [cell["note"] for cell in grid["rows"][0][1:]] == [
        "bid 0, took 1",
        "bid 1, took 2",
        "bid 1, took 2",
    ]


def score_pad(name):
    evening = read_evening(text(name), name)
    assert evening.standings() == {"Zoë": 22, "Jo": 12.5, "Ben": 10, "Cy": 0}
    assert (evening.waiting, evening.rounds[2].bids, evening.rounds[0].trump) == (2, [1], "hearts")


def kept_score_pad(name):
    scene = clicked(in_browser(name), "app/go", {"page": "pad"}).scene()
    assert scene["subtitle"] == "Round 3 of 3 · Jo deals"


def browser_profile(name):
    """Only a browser can open it, which `tests/browser/test_two_tabs.py` has one do."""
    (database,) = json.loads(text(name))["origins"][0]["indexedDB"]
    assert (database["name"], database["version"]) == ("ohhell-tutor", 2)


def folder_with_profiles(name):
    store = Store(shutil.copytree(SAMPLES / name, records_folder()))
    assert (store.profiles(), store.warning()) == (("", "Zoë"), "")
    assert (store.profile.id[:4], store.record) == ("zo-e", record())
    store.choose("Ben")
    assert store.profile.id.endswith("-2"), "An earlier Ben was deleted."


OPENERS = {
    "assignment-1.toml": assignment_file,
    "assignment-2.toml": lambda name: with_rules_of_play(read_assignment(text(name)).puzzles),
    "assignment-link-1.txt": assignment_link,
    "browser-2.json": browser,
    "browser-3.json": browser_with_versions,
    "browser-challenge-3.json": kept_challenge,
    "browser-pad-3.json": kept_score_pad,
    "browser-rules-2.json": kept_rules,
    "challenge-link-1.txt": challenge_link,
    "chromium-2.json": browser_profile,
    "draft-1.json": draft,
    "format-1.toml": puzzle_file,
    "format-2.toml": hidden_puzzle_file,
    "format-3.toml": puzzle_file_with_ideas,
    "format-motives-3.toml": puzzle_file_with_motives,
    "format-rules-3.toml": lambda name: with_rules_of_play(oh.load_puzzles(SAMPLES / name)),
    "game-1.json": saved_game,
    "game-2.json": game_with_house_rules,
    "game-3.json": game_of_nine,
    "link-1.txt": puzzle_links,
    "markbook-1.json": markbook,
    "pad-1.json": score_pad,
    "record-1.jsonl": progress_file,
    "record-2.jsonl": lambda name: with_rounds(read_record(text(name).encode(), name)[0]),
    "record-today-2.jsonl": with_today,
    "records-1": folder,
    "records-2": folder_with_profiles,
    "results-1.json": results_file,
    "room-1": room_folder,
    "room-held-1.json": held_attempts,
    "room-held-2.json": lambda name: with_rounds(read_held(text(name), name).record),
    "room-settings-1.json": room_settings,
    "table-1.json": table,
    "table-2.json": closed_table,
}


@pytest.mark.parametrize("name", OPENERS)
def test_a_sample_opens(name):
    OPENERS[name](name)


def test_every_version_in_the_code_is_listed():
    files = (file for pattern in ("*.py", "*.js") for file in PACKAGE.rglob(pattern))
    assert {(source, version) for source, version, _ in FORMATS} == {
        (file.relative_to(PACKAGE).as_posix(), int(version))
        for file in files
        for version in VERSION.findall(file.read_text("utf-8"))
    }


def test_every_format_has_a_sample_of_its_present_version():
    for source, version, samples in FORMATS:
        present = [name for name in samples if (SAMPLES / name).stem.endswith(f"-{version}")]
        assert present, f"Version {version} in {source} has no sample."


def test_every_sample_is_listed_and_opened():
    on_disk = {file.name for file in SAMPLES.glob("[!.]*")} - {PINNED.name, "library-ids.txt"}
    assert {name for *_, samples in FORMATS for name in samples} == on_disk == set(OPENERS)


def test_the_browser_samples_have_just_the_keys_and_stores_in_use():
    samples = [json.loads(file.read_bytes()) for file in SAMPLES.glob("browser-*.json")]
    kinds = {re.split("[-/]", key)[0] for each in samples for key in each["stores"]["kept"]}
    assert kinds - {""} == Router.start(Setting()).store.kept.kinds

    def named(script, pattern):
        return set(re.findall(pattern, (PACKAGE / "_web" / script).read_text("utf-8")))

    (prefix,) = named("host/looks.js", r'"localStorage", `([^$]*)')
    looks = {prefix + name for name in named("host/looks.js", r'chosen\("(\w+)"')}
    assert looks == {key for each in samples for key in each["localStorage"]}
    for each in samples:
        assert named("storage/database.js", r'DATABASE = "(.*)"') == {each["database"]}
        assert named("storage/database.js", r'(?:KEPT|RECORDS) = "(.*)"') >= each["stores"].keys()
        assert named("storage/record.js", r'PLAYING = "(.*)"') <= each["stores"]["records"].keys()
